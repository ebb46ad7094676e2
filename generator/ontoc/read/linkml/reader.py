"""The classes, types and enums of a LinkML schema, as a schema of documents."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from urllib.parse import quote

from ...linkml import builtins
from ...linkml.nodes import Node
from ...runtime.errors import Diagnostic, InputError, refusal
from ...runtime.trees.terms import key_iri
from ...runtime.values import iris
from ...runtime.values.forms import Json
from ...schema import assertions as a
from ...schema.documents import Layout
from ...schema.prefixes import Curies
from ...schema.spelling import pascal
from ...schema.terms import UNNAMED_ONTOLOGY, Class, Names, Schema
from ..documents import Assembly, distribution_for
from .expressions import OBJECT, Expressions, among
from .induction import Hierarchy, Induction, Slot, underscored
from .loading import Closure, Element, load, named

_TEXT = a.Typed(("string",))
_NUMBER = a.Typed(("number",))
_BASES: dict[str, a.Assertion] = {
    **dict.fromkeys(("int", "integer"), a.Typed(("integer",))),
    **dict.fromkeys(("bool", "boolean"), a.Typed(("boolean",))),
    **dict.fromkeys(("float", "double", "decimal"), _NUMBER),
    "xsddate": a.every([_TEXT, a.Format("date")]),
    "xsddatetime": a.every([_TEXT, a.Format("xsd-date-time")]),
    "xsdtime": a.every([_TEXT, a.Format("xsd-time")]),
    "uri": a.every([_TEXT, a.Format("iri")]),
    "ncname": a.every([_TEXT, a.Matches(r"^[\p{L}_][\p{L}\p{N}_.-]*$")]),
}
_OF_GRAPHS = "It is about a graph of entities, and a document is checked by itself."
_UNCHECKED = {
    **dict.fromkeys(
        (
            *("inverse", "symmetric", "asymmetric", "transitive", "reflexive", "irreflexive"),
            *("locally_reflexive", "transitive_form_of", "reflexive_transitive_form_of"),
            *("path_rule", "disjoint_with", "children_are_mutually_disjoint", "defining_slots"),
            "classification_rules",
        ),
        _OF_GRAPHS,
    ),
    **dict.fromkeys(
        ("values_from", "bindings", "reachable_from", "matches", "code_set", "concepts"),
        "Its values lie in an outside vocabulary, which a build does not fetch.",
    ),
    "domain": "A slot is allowed in the classes that list it, and in no other.",
}
_DYNAMIC = ("reachable_from", "matches", "code_set", "concepts")


def read_linkml(
    path: Path, tree: Json, folders: Sequence[Path], *, allow_missing: bool
) -> tuple[Schema, list[Diagnostic]]:
    closure = load(path, tree, folders)
    if closure.missing and not allow_missing:
        raise InputError(*closure.missing)
    try:
        schema = _Reader(closure).schema()
    except RecursionError:
        raise refusal("too-deep", path, "its elements inherit or nest too deep") from None
    if not schema.classes:
        raise refusal("wrong-kind", path, "it defines no class, type or enum")
    return schema, [each._replace(severity="warning") for each in closure.missing]


def _words(node: Node, key: str) -> str:
    """Prose, which YAML may have taken for a number or a truth value."""
    value = node.values.get(key)
    return "" if value is None or value is False else str(value).strip()


def _camel(name: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in re.split(r"[\s_,]+", name))


class _Reader:
    def __init__(self, closure: Closure) -> None:
        self._closure, self._assembly = closure, Assembly()
        self._induction = Induction(closure)
        self._types = Hierarchy("type", closure.elements["types"])
        self._enums = Hierarchy("enum", closure.elements["enums"])
        self._prefixes = closure.implied_prefixes() | closure.prefixes
        self._expand = Curies(self._prefixes).expand
        self._read = Expressions(closure, self._induction, self._assembly, self)
        self._iris: dict[Element, str] = {}
        self._fields: dict[str, dict[str, tuple[a.Assertion, ...]]] = {}
        self._listing: list[str] = []
        self._designations = cache(self._find_designations)

    def schema(self) -> Schema:
        closure, assembly, root = self._closure, self._assembly, self._closure.root
        classes = self._induction.classes
        scalars = [
            e
            for h in (self._types, self._enums)
            for e in h.elements.values()
            if not _is_standard(e)
        ]
        objects = [classes.elements[name] for name in classes.order if not self.is_anything(name)]
        for element in (*objects, *scalars):
            self._declare(element)
        problems: list[Diagnostic] = []
        for element in (*scalars, *objects):
            self._read.owner = self._iris[element]
            try:
                self._decline_unchecked(element.node, element.name)
                (self._class if element in objects else self._scalar_class)(element)
            except InputError as error:
                problems += error.diagnostics
        if problems:
            raise InputError(*dict.fromkeys(problems))
        self._read.owner = ""
        for name, element in self._induction.slots.elements.items():
            self._decline_unchecked(element.node, f"slot {name}")
        for missing in closure.missing:
            assembly.decline(missing.cause, "", "The build went on without it.")
        tops = [each for each in objects if each.node.flag("tree_root")]
        tops = [each for each in tops if each.schema is root] or tops or objects
        wanted = {p for each in (*objects, *scalars) for p in each.node.texts("id_prefixes")}
        used = {p: n for p, n in self._prefixes.items() if p in closure.prefixes or p in wanted}
        iri = self._expand(root.text("id"))
        schema = assembly.schema(
            iri if iris.is_iri(iri) else UNNAMED_ONTOLOGY,
            "LinkML",
            self._iris[tops[0]] if len(tops) == 1 else "",
            self._namespace(root),
            {prefix: namespace for prefix, namespace in used.items() if iris.is_iri(namespace)},
        )
        return replace(
            schema,
            name=distribution_for(_words(root, "name") or "linkml"),
            version=_words(root, "version"),
            title=_words(root, "title"),
            description=_words(root, "description"),
            license=_words(root, "license"),
        )

    def _namespace(self, schema: Node) -> str:
        prefix, iri = schema.text("default_prefix"), self._expand(schema.text("id"))
        namespace = self._prefixes.get(prefix) or (prefix if "://" in prefix else "")
        namespace = namespace or iri + "/" * (not iri.endswith(("/", "#")))
        return namespace if iris.is_iri(namespace) else "urn:ontoc:class:"

    def _uris(self, element: Element, key: str, local: str) -> list[str]:
        """An element's stated IRI, if it has one, and the one that its name gives it."""
        native = self._namespace(element.schema) + quote(local)
        stated = self._expand(element.node.text(key))
        return list(dict.fromkeys([stated, native] if iris.is_iri(stated) else [native]))

    def _declare(self, element: Element) -> None:
        node, taken = element.node, self._assembly.classes
        options = self._uris(element, "class_uri", _camel(element.name))
        iri = next((each for each in options if each not in taken), f"{options[-1]}_{len(taken)}")
        self._iris[element] = iri
        name = pascal(_camel(element.name))
        taken[iri] = Class(
            iri=iri,
            names=Names(name),
            label=_words(node, "title") or (element.name if element.name != name else ""),
            aliases=(*sorted({str(each) for each in node.items("aliases")}),),
            description=_words(node, "description"),
            deprecated=_words(node, "deprecated"),
        )

    def _decline_unchecked(self, node: Node, subject: str) -> None:
        for key in (each for each in node.values if each in _UNCHECKED and node.values[each]):
            self._read.decline(node, key, _UNCHECKED[key], subject)

    # What expressions ask

    def iri(self, name: str) -> str:
        return self._iris[self._induction.classes.elements[name]]

    def is_anything(self, name: str) -> bool:
        stated = self._induction.classes.elements[name].node.text("class_uri")
        return stated == "linkml:Any" or self._expand(stated) == builtins.ANY

    def scalar(self, name: str) -> a.Assertion | None:
        element = self._types.elements.get(name) or self._enums.elements.get(name)
        if element is None:
            return None
        return self._type(name) if _is_standard(element) else a.Instance(self._iris[element])

    def designations(self, name: str) -> tuple[str, ...]:
        return self._designations(name)

    def _find_designations(self, name: str) -> tuple[str, ...]:
        slot = self._induction.marked(name, "designates_type")
        if slot is None:
            return ()
        element, type_name = self._induction.classes.elements[name], self._read.range_of(slot)
        line = self._types.line(type_name) if type_name in self._types.elements else []
        if not {"uri", "uriorcurie", "curie"}.intersection(line):
            return (*dict.fromkeys((name, _camel(name))),)
        return (*self._spellings(element, "class_uri", _camel(name), full_only="uri" in line),)

    def slot_names(self, name: str) -> list[str]:
        element = self._induction.slots.elements[name]
        return [*self._spellings(element, "slot_uri", underscored(name)), underscored(name)]

    def _spellings(
        self, element: Element, key: str, local: str, *, full_only: bool = False
    ) -> list[str]:
        prefix = element.schema.text("default_prefix")
        short = [element.node.text(key), f"{prefix}:{local}" if prefix in self._prefixes else ""]
        spelt = [*([] if full_only else short), *self._uris(element, key, local)]
        return list(dict.fromkeys(filter(None, spelt)))

    def enumeration(self, node: Node, owner: str) -> a.Assertion:
        values = self._permitted(node)
        return _TEXT if values is None else a.every([_TEXT, among(values)])

    def _permitted(self, node: Node) -> list[str] | None:
        """The values of an enum, or nothing if they cannot be listed."""
        own = [text for text, _ in named(node, "permissible_values")]
        if any(key in node for key in _DYNAMIC[: 2 if own else None]):
            return None
        parts = [self._permitted(each) for each in node.nodes("include")]
        for name in (self._enums.find(node, "inherits", each) for each in node.texts("inherits")):
            if name in self._listing:
                raise node.error("inherits", f"{name} inherits from itself")
            self._listing.append(name)
            parts.append(self._permitted(self._enums.elements[name].node))
            self._listing.pop()
        if None in parts or not (own or parts):
            return None
        removed = {text for each in node.nodes("minus") for text in self._permitted(each) or ()}
        return [text for part in (own, *parts) for text in part or () if text not in removed]

    # Elements

    def _type(self, name: str) -> a.Assertion:
        slot = Slot({})
        for above in self._types.line(name):
            node = self._types.elements[above].node
            slot = slot.under(node, node.values)
        base = _BASES.get(slot.text("base").lower(), _TEXT)
        options = (
            self.scalar(self._types.find(slot["union_of"], "union_of", n))
            for n in slot["union_of"].texts("union_of")
        )
        if "union_of" in slot:
            base = a.some(filter(None, options))
        return a.every([base, self._read.value(Slot(slot.sources), slot)])

    def _scalar_class(self, element: Element) -> None:
        iri = self._iris[element]
        is_type = self._types.elements.get(element.name) is element
        said = self._type(element.name) if is_type else self.enumeration(element.node, iri)
        self._assembly.layouts[iri] = Layout(kind="datatype")
        for part in a.conjuncts(said):
            self._assembly.state(iri, part)

    def _class(self, element: Element) -> None:
        name, node, iri = element.name, element.node, self._iris[element]
        assembly, read, induction = self._assembly, self._read, self._induction
        slots, classes = induction.of[name], induction.classes
        parents = [
            each for each in dict.fromkeys(classes.parents[name]) if not self.is_anything(each)
        ]
        assembly.classes[iri] = replace(assembly.classes[iri], parents=(*map(self.iri, parents),))
        own = {"union_of", "any_of", "exactly_one_of"} & node.values.keys()
        if own and not (slots or parents or classes.children[name]):
            return self._union(element)
        fields = self._fields[name] = {slot.key: self._field(name, slot) for slot in slots.values()}
        overrides: list[str] = []
        assembly.state(iri, OBJECT)
        for slot in slots.values():
            path = self._property(slot)
            inherited = {
                part for each in parents for part in self._fields.get(each, {}).get(slot.key, ())
            }
            if inherited != set(fields[slot.key]):
                overrides += [path] * bool(inherited)
                for part in fields[slot.key]:
                    assembly.state(iri, part)
        above = (key for each in parents for key in self._fields.get(each, ()) if key not in fields)
        overrides += [assembly.property(key) for key in dict.fromkeys(above)]
        self._others(element)
        assembly.state(iri, read.of_class(node, slots))
        for number, rule in enumerate(node.nodes("rules"), start=1):
            for part in () if rule.flag("deactivated") else read.rule(rule, slots):
                assembly.state(iri, part, f"rule {_words(rule, 'title') or number}")
        for key in ("attributes", "slot_usage"):
            for each, usage in named(node, key):
                self._decline_unchecked(usage, f"{name}.{each}")
        if "union_of" in node:
            read.decline(node, "union_of", "Its members are classes of their own, which it is not.")
        naming, designator = (
            induction.marked(name, "identifier", "key"),
            induction.marked(name, "designates_type"),
        )
        words = {slot.key: _words(slot["description"], "description") for slot in slots.values()}
        assembly.layouts[iri] = Layout(
            abstract=bool(node.flag("abstract")),
            identifier=naming.key if naming else "",
            designator=designator.key if designator else "",
            designations=self.designations(name),
            overrides=(*overrides,),
            descriptions={
                k: t for k, t in words.items() if t != assembly.properties[k].description and t
            },
        )

    def _union(self, element: Element) -> None:
        """A class that is no more than a choice among others."""
        node, iri = element.node, self._iris[element]
        members: list[Json] = [{"is_a": name} for name in node.texts("union_of")]
        listed: Json = {"any_of": members}
        self._assembly.layouts[iri] = Layout(kind="value")
        for each in (node, node.child("union_of", listed)):
            self._assembly.state(iri, self._read.of_class(each, {}))

    def _others(self, element: Element) -> None:
        """What a class says of the keys that are none of its slots."""
        extra, iri = element.node.node("extra_slots"), self._iris[element]
        if "range_expression" in extra and extra.flag("allowed") is not False:
            slot = Slot.of(extra.node("range_expression"))
            keys = (*self._fields[element.name],)
            self._assembly.state(iri, a.OtherMembers(keys, (), self._read.value(slot, slot)))
        elif not extra.flag("allowed"):
            self._assembly.state(iri, a.Closed())

    def _field(self, name: str, slot: Slot) -> tuple[a.Assertion, ...]:
        parts, classes = self._read.field(slot), self._induction.classes
        node = classes.elements[name].node
        if slot.flag("designates_type"):
            said = among(
                [text for each in classes.descendants(name) for text in self.designations(each)]
            )
            if slot.flag("multivalued"):
                said = a.Contains(among(list(self.designations(name))))
            parts += (a.Member(slot.key, a.Some((a.Typed(("null",)), said))),)
        if (
            slot.flag("identifier")
            and node.flag("id_prefixes_are_closed")
            and (listed := node.texts("id_prefixes"))
        ):
            starts = [
                *(f"{each}:" for each in listed),
                *filter(None, map(self._prefixes.get, listed)),
            ]
            parts += (a.Member(slot.key, a.Matches(f"^(?:{'|'.join(map(re.escape, starts))})")),)
        return parts

    def _property(self, slot: Slot) -> str:
        assembly, element = self._assembly, slot.element
        if slot.key in assembly.properties or element is None:
            return assembly.property(slot.key)
        taken = {*assembly.classes, *(each.iri for each in assembly.properties.values()), iris.TYPE}
        options = self._uris(
            replace(element, node=slot["slot_uri"]), "slot_uri", underscored(element.name)
        )
        iri = next((each for each in options if each not in taken), key_iri(slot.key))
        words = (_words(element.node, key) for key in ("description", "deprecated"))
        return assembly.property(slot.key, iri, *words)


def _is_standard(element: Element) -> bool:
    return element.schema.values.get("id") == builtins.NAMESPACE + "types"
