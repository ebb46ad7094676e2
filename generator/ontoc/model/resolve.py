"""The model: everything that the emitters need to know, worked out once."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from ..runtime.values import iris
from ..schema import expressions as ex
from ..schema.prefixes import Curies
from ..schema.terms import Class, Constraint, Schema, disjoint_classes
from .bases import python_bases
from .emptiness import empty_classes
from .fields import Field, FieldResolver, differs
from .logic import Logic
from .properties import PropertyModel, resolve_properties
from .sight import sight_of
from .triggers import triggers
from .units import Units, find_units

ALWAYS = "type"
"""In `checked`, the field that every entity has."""


@dataclass(frozen=True, slots=True)
class ClassModel:
    term: Class
    bases: list[str]
    fields: Mapping[str, Field]
    declared: list[str]
    """The properties of the fields that it adds or narrows."""
    checked: frozenset[str]
    """The attributes whose constraints go beyond their types."""


@dataclass(frozen=True)
class Model:
    schema: Schema
    logic: Logic
    curies: Curies
    classes: Mapping[str, ClassModel]
    """Each after its parents."""
    properties: Mapping[str, PropertyModel]
    anywhere: Mapping[str, Field]
    """Each property as it is on an entity whose class says nothing of it."""
    empty: Mapping[str, str]
    """The classes that can have no instance, and why."""
    units: Units

    @property
    def package(self) -> str:
        return self.schema.name.replace("-", "_")

    def name(self, iri: str) -> str:
        """What a term is called in JSON, or else its CURIE."""
        return self._names.get(iri) or self.curies.compact(iri)

    @cached_property
    def _names(self) -> dict[str, str]:
        terms = {**self.schema.datatypes, **self.schema.properties, **self.schema.classes}
        return {iri: term.names.json for iri, term in terms.items()}


def resolve(schema: Schema) -> Model:
    logic = Logic(schema)
    properties = resolve_properties(logic)
    resolver = FieldResolver(logic, properties)
    fields = resolver.fields()
    bases = python_bases(schema.classes, logic.classes)
    empty = empty_classes(logic)
    watched = _watched(logic)
    classes: dict[str, ClassModel] = {}
    for iri in logic.classes.depth:
        term, own = schema.classes[iri], fields[iri]
        parents = [classes[parent] for parent in bases[iri]]
        inherited = [parent.fields for parent in parents]
        changed = _changed(own, inherited)
        declared = [
            p for p in changed if differs(own[p], (each[p] for each in inherited if p in each))
        ]
        checked = frozenset[str]().union(*(parent.checked for parent in parents))
        paths = {p for p in changed if not own[p].exact}
        for each in logic.classes.ancestors(iri) & watched.keys():
            paths.update(path for path in watched[each] if path in own or path == ALWAYS)
        checked |= {ALWAYS if p == ALWAYS else own[p].property.term.names.snake for p in paths}
        if iri in empty or ALWAYS in checked:
            checked = frozenset([ALWAYS])
        classes[iri] = ClassModel(term, bases[iri], own, declared, checked)
    anywhere = {iri: resolver.field(iri, (), True, None) for iri in properties}
    curies, units = Curies(schema.prefixes), find_units(logic, properties)
    return Model(schema, logic, curies, classes, properties, anywhere, empty, units)


def _changed(own: Mapping[str, Field], inherited: list[Mapping[str, Field]]) -> list[str]:
    """The properties whose field is not the very one that each parent with such a field has."""
    if len(inherited) == 1:
        [above] = inherited
        return [] if own is above else [path for path in own if own[path] is not above.get(path)]
    return [
        path for path in own if {each[path] for each in inherited if path in each} != {own[path]}
    ]


def _watched(logic: Logic) -> dict[str, set[str]]:
    """For each class, the properties whose values can break what no single field expresses."""
    watched: defaultdict[str, set[str]] = defaultdict(set)

    def watch(on: ex.Expression, paths: set[str]) -> None:
        for trigger in triggers(on):
            watched[trigger.iri if isinstance(trigger, ex.IsA) else iris.THING].update(paths)

    def followed(expression: ex.Expression) -> set[str]:
        return {sub for path in ex.own_paths(expression) for sub in logic.forward_subs(path)}

    for definition in logic.definitions:
        if sight_of(Constraint(definition.when, ex.NOTHING, ""), logic).refutes:
            watch(definition.when, followed(definition.when))
    for constraint in logic.errors:
        if not _is_left_to_fields(constraint, logic) and sight_of(constraint, logic).refutes:
            needed = (part for part in ex.conjuncts(constraint.on) if isinstance(part, ex.AtLeast))
            watch(constraint.on, next(map(followed, needed), {ALWAYS}))
    for rule in logic.schema.rules:
        if rule.refuses:
            watched[rule.on].add(ALWAYS)
    return watched


def _is_left_to_fields(constraint: Constraint, logic: Logic) -> bool:
    """Whether a field accounts for a constraint, or only a further type or key can break it."""
    match constraint.on, constraint.check:
        case (ex.IsA(), ex.Only() | ex.AtMost() | ex.Not(ex.IsA())) | (ex.OneOf(), _):
            return True
        case (ex.IsA(iri), ex.AtLeast(path)):
            return iri != iris.THING and logic.paths.starts(path) == [path]
        case (ex.AnyOf(), ex.ExactlyOne()):
            return bool(disjoint_classes(constraint))
        case _:
            return ex.subjects_of(constraint.on) is not None
