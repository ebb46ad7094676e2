"""A schema of documents as LinkML, and back.

The annotations hold its constraints exactly. The metaslots say what they can of the same, for
stock tools, and are derived from the annotations.
"""

from collections import defaultdict
from typing import cast, get_args

from ..runtime.errors import refusal
from ..runtime.trees.values import from_text
from ..runtime.values.forms import Json
from ..schema import assertions as a
from ..schema import expressions as ex
from ..schema.documents import Documents, Layout, LayoutKind
from ..schema.prefixes import Curies
from ..schema.terms import Axiom, Class, Constraint, Described, Names, Property, Schema
from .annotations import FORMAT, as_uri, filled
from .assertions import read_assertion, write_assertion
from .elements import axioms_by_text, header_of, read_description
from .nodes import Node
from .ranges import Element, annotate

_TYPES = {"string": "string", "integer": "integer", "number": "double", "boolean": "boolean"}
_BOUNDS = {"minimum": "minimum_value", "maximum": "maximum_value"}
_COUNTS = {"minItems": "minimum_cardinality", "maxItems": "maximum_cardinality"}


def write_documents(schema: Schema, documents: Documents) -> Element:
    if schema.rules:
        cause = "rules.yaml applies to a graph's ontology, and this source describes documents"
        raise refusal("usage", "--rules", cause, "use the source's own rules or conditionals")
    return _Writer(schema, documents).document()


def refuse_edits(root: Node, schema: Schema, documents: Documents) -> None:
    """A metaslot that differs from the annotations would else be passed over in silence."""
    written = write_documents(schema, documents)
    for section in ("classes", "slots", "enums", "types"):
        expected = Node(written.get(section), "")
        for name, node in root.entries(section):
            if node.values != expected.node(name).values:
                fix = "change the source or an overlay, or remove the `ontoc` annotations"
                raise root.node(section).error(name, "it differs from its annotation", fix)


class _Writer:
    def __init__(self, schema: Schema, documents: Documents) -> None:
        self._schema, self._documents = schema, documents
        self._short = Curies(schema.prefixes).compact
        self._own: defaultdict[str, list[tuple[a.Holds, Constraint]]] = defaultdict(list)
        for each in schema.constraints:
            if isinstance(each.on, ex.IsA) and isinstance(each.check, a.Holds):
                self._own[each.on.iri].append((each.check, each))
        names = {term.names.json for term in schema.classes.values()}
        self._anything = next(
            n for n in ("Any" + "_" * n for n in range(len(names) + 1)) if n not in names
        )

    def document(self) -> Element:
        schema, documents = self._schema, self._documents
        sections: dict[str, Element] = {"classes": {self._anything: {"class_uri": "linkml:Any"}}}
        for term in sorted(schema.classes.values(), key=lambda term: term.names.json):
            section, element = self._element(term)
            sections.setdefault(section, {})[term.names.json] = element
        slots = sorted(schema.properties.values(), key=lambda term: term.names.json)
        header: Element = {
            **header_of(schema, ""),
            **dict(sorted(sections.items())),
            "slots": {term.names.json: self._slot(term) for term in slots},
        }
        axioms = axioms_by_text(schema)
        return annotate(
            filled(header),
            format=FORMAT,
            iri=schema.iri,
            documents={
                "language": documents.language,
                "prefixes": dict(sorted(documents.prefixes.items())),
            },
            namespaces=list(schema.namespaces),
            axioms=[self._axiom(number, axiom) for number, axiom in axioms],
        )

    def _axiom(self, number: str, axiom: Axiom) -> Element:
        about: list[Json] = [self._short(iri) for iri in axiom.about]
        reasons: Element = {
            "declined": axiom.declined,
            "note": axiom.note,
            "excluded": axiom.excluded,
        }
        return filled({"id": number, "text": axiom.text, "about": about, **reasons})

    def _described(self, term: Described, native: Element, **more: Json) -> Element:
        words: Element = {"title": term.label, "aliases": list(term.aliases)}
        words |= {"description": term.description, "deprecated": term.deprecated}
        names: Json = [term.names.snake, term.names.portable]
        return annotate(filled(words | native), iri=term.iri, names=names, **more)

    def _slot(self, term: Property) -> Element:
        key = self._documents.keys[term.iri]
        native: Element = {"slot_uri": self._short(as_uri(term.iri)), "range": self._anything}
        native["alias"] = key if key != term.names.json else None
        return self._described(term, native, key=key, nests=term.inlined or None)

    def _element(self, term: Class) -> tuple[str, Element]:
        layout = self._documents.layouts[term.iri]
        if layout.kind != "datatype":
            section, native = "classes", self._class(term, layout)
        elif texts := self._choices(term.iri):
            section, native = "enums", {"permissible_values": {text: {} for text in texts}}
        else:
            section, native = "types", self._values(self._errors(term.iri))
            base = native.pop("range")
            native["typeof"] = base if base in _TYPES.values() else "string"
        constraints: list[Json] = [
            filled(
                {
                    "holds": write_assertion(check.assertion),
                    "axiom": each.axiom,
                    "path": check.path and self._slot_name(check.path),
                    "warns": each.severity == "warning",
                }
            )
            for check, each in self._own[term.iri]
        ]
        return section, self._described(
            term,
            native,
            kind=layout.kind,
            identifier=layout.identifier or None,
            designator=layout.designator or None,
            designations=list(layout.designations),
            overrides=[
                self._slot_name(iri) for iri in layout.overrides if iri in self._schema.properties
            ],
            descriptions=dict(layout.descriptions),
            constraints=constraints,
        )

    def _slot_name(self, iri: str) -> str:
        return self._schema.properties[iri].names.json

    def _errors(self, iri: str) -> list[a.Assertion]:
        return [check.assertion for check, each in self._own[iri] if each.severity == "error"]

    def _choices(self, iri: str) -> list[str]:
        listed = next((p.texts for p in self._errors(iri) if isinstance(p, a.Among)), ())
        texts = [text for text in map(from_text, listed) if text and isinstance(text, str)]
        return texts if len(texts) == len(listed) else []

    def _class(self, term: Class, layout: Layout) -> Element:
        usages: defaultdict[str, Element] = defaultdict(dict)
        for check, each in self._own[term.iri]:
            assertion = check.assertion
            if isinstance(assertion, a.Has) and check.path:
                usages[self._slot_name(check.path)][
                    "required" if each.severity == "error" else "recommended"
                ] = True
            elif isinstance(assertion, a.Member) and check.path and each.severity == "error":
                usage = usages[self._slot_name(check.path)]
                usage |= {**self._values([assertion.of]), **usage}
                usage |= filled({"identifier": assertion.key == layout.identifier})
                if assertion.key == layout.designator:
                    by_iri = any(":" in text for text in layout.designations)
                    usage |= {
                        "designates_type": True,
                        "range": "uriorcurie" if by_iri else "string",
                    }
        parents: list[Json] = [self._schema.classes[iri].names.json for iri in term.parents]
        return {
            "class_uri": self._short(as_uri(term.iri)),
            "is_a": parents[0] if parents else None,
            "mixins": parents[1:],
            "abstract": layout.abstract,
            "tree_root": term.iri == self._documents.root,
            "slots": [self._slot_name(iri) for iri in term.slots],
            "slot_usage": dict(usages),
        }

    def _values(self, parts: list[a.Assertion]) -> Element:
        """The metaslots that say no more than some assertions about one value do."""
        native: Element = {"range": self._anything}
        for part in parts:
            match part:
                case a.Every(inner):
                    parts += inner
                case a.Some((a.Typed(("null",)), inner_part)):
                    parts.append(inner_part)
                case a.Typed((name,)) if name in _TYPES and native["range"] == self._anything:
                    native["range"] = _TYPES[name]
                case a.Items(of, 0) if a.Typed(("array",)) in parts:
                    inner_slot = self._values([of])
                    native |= {} if "multivalued" in inner_slot else inner_slot
                    native |= {
                        "multivalued": True,
                        **filled({"inlined_as_list": native.get("inlined")}),
                    }
                case a.Keyed(_, _, of):
                    native |= {**self._values([of]), "multivalued": True}
                case a.Instance(iri) if self._documents.layouts[iri].kind != "value":
                    native["range"] = self._schema.classes[iri].names.json
                    native |= filled({"inlined": self._documents.layouts[iri].kind == "object"})
                case a.Link(iri):
                    native |= {"range": self._schema.classes[iri].names.json, "inlined": False}
                case a.Matches(regex):
                    native["pattern"] = regex
                case a.Limit(limit, number) if limit in _BOUNDS and number.lstrip("-").isdigit():
                    native[_BOUNDS[limit]] = int(number)
                case a.Count(counted, count) if counted in _COUNTS:
                    native[_COUNTS[counted]] = count
                case _:
                    pass
        return native


def read_documents(root: Node, prefixes: dict[str, str]) -> Schema:
    annotation, expand = root.annotation(), Curies(prefixes).expand
    slots = dict(root.entries("slots"))
    elements = {
        name: node
        for section in ("classes", "enums", "types")
        for name, node in root.entries(section)
        if "annotations" in node
    }
    iri_of = {name: node.annotation().text("iri", None) for name, node in elements.items()}
    path_of = {name: node.annotation().text("iri", None) for name, node in slots.items()}
    known = set(iri_of.values())

    def look_up(node: Node, key: str, among: dict[str, str]) -> tuple[str, ...]:
        if unknown := [name for name in node.texts(key) if name not in among]:
            raise node.error(key, f"there is no {unknown[0]}")
        return tuple(among[name] for name in node.texts(key))

    axioms = {
        node.text("id", None): Axiom(
            node.text("text", None),
            tuple(map(expand, node.texts("about"))),
            node.text("declined"),
            node.text("note"),
            bool(node.flag("excluded")),
        )
        for node in annotation.nodes("axioms")
    }
    classes: dict[str, Class] = {}
    layouts: dict[str, Layout] = {}
    constraints: list[Constraint] = []
    for name, node in sorted(elements.items()):
        iri, own = iri_of[name], node.annotation()
        parents = look_up(node, "is_a", iri_of) + look_up(node, "mixins", iri_of)
        classes[iri] = Class(
            **read_description(iri, node),
            names=_names(name, own),
            parents=parents,
            slots=look_up(node, "slots", path_of),
        )
        if own.text("kind") not in get_args(LayoutKind):
            raise own.error("kind", "expected object, value or datatype")
        notes = own.node("descriptions")
        layouts[iri] = Layout(
            kind=cast("LayoutKind", own.text("kind")),
            abstract=bool(node.flag("abstract")),
            identifier=own.text("identifier"),
            designator=own.text("designator"),
            designations=tuple(own.texts("designations")),
            overrides=look_up(own, "overrides", path_of),
            descriptions={key: notes.text(key) for key in notes.values},
        )
        for each in own.nodes("constraints"):
            assertion, axiom = read_assertion(each.node("holds")), each.text("axiom")
            if (
                axiom not in axioms
                or not axiom.isalnum()
                or not known.issuperset(a.mentions(assertion))
            ):
                raise each.error("holds", "it names an axiom or a class that is not there")
            check = a.Holds(assertion, *look_up(each, "path", path_of)[:1])
            constraints.append(
                Constraint(ex.IsA(iri), check, axiom, "warning" if each.flag("warns") else "error")
            )
    properties = {
        path_of[name]: Property(
            **read_description(path_of[name], node),
            names=_names(name, node.annotation()),
            inlined=bool(node.annotation().flag("nests")),
        )
        for name, node in slots.items()
    }
    about = annotation.node("documents")
    return Schema(
        iri=annotation.text("iri", None),
        name=root.text("name", None),
        version=root.text("version"),
        title=root.text("title"),
        description=root.text("description"),
        license=root.text("license"),
        prefixes=prefixes,
        namespaces=tuple(annotation.texts("namespaces")),
        classes=classes,
        properties=properties,
        datatypes={},
        individuals={},
        axioms=axioms,
        constraints=tuple(constraints),
        definitions=(),
        documents=Documents(
            language="LinkML" if about.text("language") == "LinkML" else "JSON Schema",
            root=next(
                (iri_of[name] for name, node in elements.items() if node.flag("tree_root")), ""
            ),
            keys={path_of[name]: node.annotation().text("key") for name, node in slots.items()},
            layouts=layouts,
            prefixes={
                prefix: about.node("prefixes").text(prefix)
                for prefix in about.node("prefixes").values
            },
        ),
    )


def _names(name: str, annotation: Node) -> Names:
    if len(others := annotation.texts("names")) != 2:
        raise annotation.error("names", "expected a name for Python and one for tools")
    return Names(name, *others)
