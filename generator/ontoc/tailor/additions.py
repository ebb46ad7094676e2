"""The classes, the properties and the links among them that an overlay adds."""

from collections.abc import Mapping
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from ..linkml.builtins import TYPES
from ..linkml.nodes import Node
from ..linkml.read import read_prefixes, resolver
from ..runtime.errors import nearest
from ..runtime.values import iris
from ..schema.prefixes import Curies
from ..schema.terms import Axiom, Class, Kind, Property, Schema, digest
from .names import Lock, term_names

LINKS = ("is_a", "mixins")
ADDED = "It comes from the overlay."


def with_new_terms(schema: Schema, overlay: Node, lock: Lock) -> tuple[Schema, dict[str, str]]:
    """The schema with the entries that have a `class_uri` or a `slot_uri`, and their names."""
    curies = Curies({**schema.prefixes, **read_prefixes(overlay)})
    classes, properties = dict(schema.classes), dict(schema.properties)
    new_classes = _declared(overlay, "classes", "class_uri", curies, {*properties})
    new_slots = _declared(overlay, "slots", "slot_uri", curies, {*classes, *new_classes.values()})
    classes = {iri: Class(iri=iri) for iri in new_classes.values()} | classes
    class_names = term_names(classes, lock.sections["classes"]) | new_classes
    for name, iri in new_slots.items():
        kind = _kind(overlay.node("slots").node(name), class_names, curies, schema)
        properties.setdefault(iri, Property(iri=iri, kind=kind))
    slot_names = term_names(properties, lock.sections["properties"]) | new_slots
    _hold_known(overlay, "classes", "class_uri", class_names, curies)
    _hold_known(overlay, "slots", "slot_uri", slot_names, curies)
    of_class = resolver("class", {**{iri: iri for iri in classes}, **class_names}, curies)
    of_slot = resolver("slot", {**{iri: iri for iri in properties}, **slot_names}, curies)
    axioms = dict(schema.axioms)

    def state(below: str, word: str, above: str) -> None:
        text = f"{curies.compact(below)} {word} {curies.compact(above)}"
        axioms.setdefault(digest(text), Axiom(text, (below,), note=ADDED))

    def link(below: str, above: str) -> None:
        parents = tuple(sorted({*properties[below].parents, above}))
        properties[below] = replace(properties[below], parents=parents)

    for name, node in overlay.entries("classes"):
        for parent in (of_class(node, key, each) for key in LINKS for each in node.texts(key)):
            iri = of_class(overlay.node("classes"), name, name)
            classes[iri] = replace(
                classes[iri], parents=tuple(sorted({*classes[iri].parents, parent}))
            )
            state(iri, "SubClassOf", parent)
    for name, node in overlay.entries("slots"):
        iri = of_slot(overlay.node("slots"), name, name)
        for parent in (of_slot(node, "is_a", each) for each in node.texts("is_a")):
            link(iri, parent)
            state(iri, "SubPropertyOf", parent)
        for other in (of_slot(node, "inverse", each) for each in node.texts("inverse")):
            link(iri, iris.inverse(other))
            link(other, iris.inverse(iri))
            state(iri, "InverseOf", other)
    try:
        TopologicalSorter({iri: term.parents for iri, term in classes.items()}).prepare()
    except CycleError as error:
        raise overlay.error("classes", f"<{error.args[1][0]}> would be its own ancestor") from None
    classes, properties = dict(sorted(classes.items())), dict(sorted(properties.items()))
    schema = replace(schema, classes=classes, properties=properties, axioms=axioms)
    return schema, {iri: name for named in (new_classes, new_slots) for name, iri in named.items()}


def _declared(
    overlay: Node, section: str, key: str, curies: Curies, taken: set[str]
) -> dict[str, str]:
    declared: dict[str, str] = {}
    for name, node in overlay.entries(section):
        if key in node:
            iri = curies.expand(node.text(key))
            if not iris.is_iri(iri) or iri in taken or iri in declared.values():
                raise node.error(key, "it needs an IRI or a CURIE that no other term has")
            declared[name] = iri
    return declared


def _hold_known(
    overlay: Node, section: str, key: str, named: Mapping[str, str], curies: Curies
) -> None:
    """An entry under a name like no other was most likely meant to add a term."""
    entries = overlay.node(section)
    for name in entries.values:
        if name not in named and not iris.is_iri(curies.expand(name)) and not nearest(name, named):
            cause = f"there is no {key.removesuffix('_uri')} {name}"
            raise entries.error(name, cause, f"to add one, give it a `{key}`")


def _kind(node: Node, classes: dict[str, str], curies: Curies, schema: Schema) -> Kind:
    name = node.text("range")
    if name and name not in TYPES and (name in classes or curies.expand(name) in schema.classes):
        return "object"
    return "data" if name else "any"
