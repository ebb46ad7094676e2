"""The overlay: changes to a schema that leave its source untouched. See docs/overlay.md."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from ..linkml import builtins
from ..linkml.annotations import AnnotationReader
from ..linkml.constraints import CLASS_KEYS, SLOT_KEYS, ConstraintReader
from ..linkml.nodes import Node
from ..linkml.read import read_prefixes, resolver
from ..runtime.errors import Diagnostic, refusal, suggestion
from ..runtime.files.text import read_text
from ..runtime.files.trees import parse_yaml
from ..runtime.values import iris
from ..runtime.values.datatypes import BUILTINS, base_of
from ..schema import expressions as ex
from ..schema.hierarchy import ClassHierarchy, path_hierarchy
from ..schema.manchester import Manchester, term_namer
from ..schema.prefixes import Curies
from ..schema.slots import Signatures, attach_slots
from ..schema.terms import Constraint, Described, Schema, lowered
from ..schema.units import units_by_kind
from .additions import ADDED, LINKS, with_new_terms
from .documents import as_assertions, datatypes_of
from .loosening import Usage, loosenings
from .names import Lock, term_names
from .subset import without

T = TypeVar("T", bound=Described)

_LOWERED = "It is a warning, by the overlay."


def load_entries(path: Path, *, resolve: bool = True) -> Node:
    """An overlay or a file of rules. One that is blank would drop constraints in silence."""
    if not (text := read_text(path)).strip():
        fix = "restore it; or, if it is meant to have no entries, write a comment in it"
        raise refusal("empty", path, "this file is empty, as after a failed save", fix)
    documents = parse_yaml(text, path, resolve=resolve)
    if len(documents) > 1:
        raise refusal("syntax", path, "this holds several YAML documents", "take out each `---`")
    return Node(documents[0] if documents else None, path)


def load_overlay(path: Path) -> Node:
    return load_entries(path).only(("prefixes", "classes", "slots", "exclude", "warn"))


def apply_overlay(
    schema: Schema, overlay: Node, lock: Lock, warnings: list[Diagnostic]
) -> tuple[Schema, dict[str, str]]:
    """The schema as the overlay changes it, and the new name of each term that it renames.

    What it says to no effect is added to `warnings`.
    """
    schema, named = with_new_terms(schema, overlay, lock)
    applier = _Applier(schema, overlay, lock, named)
    schema = applier.apply()
    warnings += applier.warnings(schema)
    if schema.documents:
        schema = as_assertions(schema, schema.documents, named)
    return schema, named | applier.renames


class _Applier:
    def __init__(self, schema: Schema, overlay: Node, lock: Lock, new: dict[str, str]) -> None:
        self._schema = schema
        self._overlay = overlay
        self.renames: dict[str, str] = {}
        self._curies = curies = Curies({**schema.prefixes, **read_prefixes(overlay)})
        self._class_names = term_names(schema.classes, lock.sections["classes"])
        self._slot_names = term_names(schema.properties, lock.sections["properties"])
        self._class_names |= {name: iri for iri, name in new.items() if iri in schema.classes}
        self._slot_names |= {name: iri for iri, name in new.items() if iri in schema.properties}
        every_class = {**{iri: iri for iri in (*schema.classes, iris.THING)}, **self._class_names}
        every_slot = {**{iri: iri for iri in schema.properties}, **self._slot_names}
        self._of_class = resolver("class", every_class, curies)
        self._of_slot = resolver("slot", every_slot, curies)
        self._hierarchy, self._paths = (
            ClassHierarchy(schema.classes),
            path_hierarchy(schema.properties),
        )
        self._signatures = Signatures(schema.constraints, self._paths)
        self._ranges = self._named_ranges(lock)
        self._reader = ConstraintReader(
            AnnotationReader(curies, self._of_class, self._of_slot),
            Manchester(
                term_namer({**schema.properties, **schema.classes}, Curies(schema.prefixes))
            ),
            self._ranges,
            self._datatype_of,
            dict(schema.axioms),
        )

    def apply(self) -> Schema:
        schema, overlay = self._schema, self._overlay
        classes, properties = dict(schema.classes), dict(schema.properties)
        for name, node in overlay.entries("classes"):
            iri = self._of_class(overlay.node("classes"), name, name)
            self._reader.of_class(iri, node.only(CLASS_KEYS | {"rename", "class_uri", *LINKS}))
            slots = [self._of_slot(node, "slots", each) for each in node.texts("slots")]
            self._reader.constraints += [
                Constraint(ex.IsA(iri), ex.AtLeast(p, 0), "") for p in slots
            ]
            if iri in classes:
                classes[iri] = self._reworded(classes[iri], node)
        for name, node in overlay.entries("slots"):
            iri = self._of_slot(overlay.node("slots"), name, name)
            self._reader.of_slot(
                iri, node.only(SLOT_KEYS | {"rename", "inlined", "slot_uri", "is_a", "inverse"})
            )
            properties[iri] = self._reworded(properties[iri], node)
            if (inlined := node.flag("inlined")) is not None:
                if inlined and properties[iri].kind == "data":
                    raise node.error(
                        "inlined", "only entities can nest, and its values are literals"
                    )
                properties[iri] = replace(properties[iri], inlined=inlined)
        axioms = {
            number: axiom if number in schema.axioms else axiom._replace(note=ADDED)
            for number, axiom in self._reader.axioms.items()
        }
        constraints = tuple(dict.fromkeys((*schema.constraints, *self._reader.constraints)))
        schema = replace(
            schema, classes=classes, properties=properties, axioms=axioms, constraints=constraints
        )
        return self._exclude(self._warn(attach_slots(schema, self._hierarchy, self._paths)))

    def warnings(self, applied: Schema) -> Iterator[Diagnostic]:
        return loosenings(self._usages(), applied, self._schema.axioms, self._ranges)

    def _usages(self) -> Iterator[Usage]:
        overlay = self._overlay
        for name, node in overlay.entries("slots"):
            path = self._of_slot(overlay, "slots", name)
            yield Usage(node, path, {ex.AtLeast(path)})
        for name, node in overlay.entries("classes"):
            above = self._hierarchy.ancestors(self._of_class(overlay, "classes", name))
            for slot, usage in node.entries("slot_usage"):
                path = self._of_slot(node, "slot_usage", slot)
                yield Usage(usage, path, {ex.AtLeast(path), *map(ex.IsA, above)})

    def _named_ranges(self, lock: Lock) -> dict[str, ex.Expression]:
        schema, short = self._schema, self._curies.compact
        datatypes = (*BUILTINS, iris.LANG_STRING, *schema.datatypes)
        named = term_names(schema.datatypes, lock.sections["datatypes"])
        return {
            **units_by_kind(schema, short),
            **{name: ex.Datatype(iri) for iri in datatypes for name in (iri, short(iri))},
            **{name: ex.IsA(iri) for iri in schema.classes for name in (iri, short(iri))},
            **{name: ex.IsA(iri) for name, iri in self._class_names.items()},
            **{name: ex.Datatype(iri) for name, iri in (named | builtins.TYPES).items()},
        }

    def _datatype_of(self, path: str) -> str | None:
        """The one built-in datatype that a property's range gives its values."""
        pending, found = list(ex.conjuncts(self._signatures.range(path))), set[str]()
        found |= datatypes_of(self._schema, path)
        for part in pending:
            if isinstance(part, ex.Datatype) and part.iri in self._schema.datatypes:
                pending += ex.conjuncts(self._schema.datatypes[part.iri].definition)
            elif isinstance(part, ex.Datatype) and part.iri != iris.ANY_LITERAL:
                found.add(base_of(part.iri))
        return found.pop() if len(found) == 1 else None

    def _reworded(self, term: T, node: Node) -> T:
        if "rename" in node:
            self.renames[term.iri] = node.text("rename")
        return replace(
            term,
            label=node.text("title", term.label),
            aliases=tuple(sorted({*term.aliases, *node.texts("aliases")})),
            description=node.text("description", term.description).strip(),
            deprecated=node.text("deprecated", term.deprecated),
        )

    def _selected(self, schema: Schema, key: str, name: str) -> list[Constraint]:
        """The constraints that an axiom's id or text, or `Class.slot`, picks out."""
        numbers = {n for n, axiom in schema.axioms.items() if name in (n, axiom.text)}
        if numbers:
            return [each for each in schema.constraints if each.axiom in numbers]
        owner, dot, slot = name.rpartition(".")
        if not dot:
            fix = suggestion(name, [*self._class_names, *self._slot_names])
            raise self._overlay.error(
                key, f"there is no term or axiom {name}", fix or "see `ontoc explain`"
            )
        on = ex.IsA(self._of_class(self._overlay, key, owner))
        path = self._of_slot(self._overlay, key, slot)
        found = [
            each
            for each in schema.constraints
            if each.on == on and path in ex.own_paths(each.check)
        ]
        if not found:
            raise self._overlay.error(
                key, f"{owner} itself puts no constraint on {slot}", "see `ontoc explain`"
            )
        return found

    def _term(self, name: str) -> str | None:
        iri = self._class_names.get(name) or self._slot_names.get(name) or self._curies.expand(name)
        return iri if iri in self._schema.classes or iri in self._schema.properties else None

    def _names(self, key: str) -> Iterable[str]:
        # YAML reads an id that happens to be all digits as a number.
        return (
            f"{item:010}" if type(item) is int else str(item) for item in self._overlay.items(key)
        )

    def _warn(self, schema: Schema) -> Schema:
        chosen: set[Constraint] = set()
        for name in self._names("warn"):
            if iri := self._term(name):
                targets = (ex.IsA(iri), ex.AtLeast(iri), ex.AtLeast(iris.inverse(iri)))
                chosen.update(each for each in schema.constraints if each.on in targets)
            else:
                chosen.update(self._selected(schema, "warn", name))
        return lowered(schema, chosen, _LOWERED)

    def _exclude(self, schema: Schema) -> Schema:
        removed: set[str] = set()
        dropped: set[Constraint] = set()
        numbers: set[str] = set()
        for name in self._names("exclude"):
            if iri := self._term(name):
                leads = iri in schema.classes and self._hierarchy.leader(iri) == iri
                removed.update(self._hierarchy.descendants(iri) if leads else [iri])
                continue
            found = self._selected(schema, "exclude", name)
            named = {n for n, axiom in schema.axioms.items() if name in (n, axiom.text)}
            defined = {each.axiom for each in schema.definitions}
            if not found and not any(schema.axioms[n].declined or n in defined for n in named):
                raise self._overlay.error(
                    "exclude", f"{name} only feeds inference", "exclude its term"
                )
            dropped.update(found)
            numbers |= named
        smaller = replace(
            schema,
            constraints=tuple(each for each in schema.constraints if each not in dropped),
            definitions=tuple(each for each in schema.definitions if each.axiom not in numbers),
        )
        smaller = without(smaller, removed) if removed else smaller
        used = smaller.axioms_in_use()
        numbers |= schema.axioms_in_use() - used
        numbers |= {
            n for n, a in schema.axioms.items() if n not in used and removed.intersection(a.about)
        }
        excluded = {number: schema.axioms[number]._replace(excluded=True) for number in numbers}
        return replace(smaller, axioms={**schema.axioms, **excluded})
