"""The known individuals that are units, and the units that each kind of quantity allows."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from ..runtime.units.tables import LABELS, OM, QUDT, SYMBOLS, Kind, UnitNames, UnitTables
from ..runtime.values import iris
from ..runtime.values.terms import Literal, as_string
from ..schema import expressions as ex
from ..schema.terms import Individual
from .logic import Logic
from .properties import PropertyModel

FORMAT = 1
_UNIT_PROPERTIES = (OM + "hasUnit", QUDT + "hasUnit", QUDT + "unit")


@dataclass(frozen=True)
class Units:
    names: UnitNames
    tables: UnitTables
    fields: set[str] = field(default_factory=set)
    """The properties whose values are units, or their symbols as text."""

    def are_named_in(self, iri: str, fields: Collection[str]) -> bool:
        """Whether a class with these fields has a unit, or says which units its values have."""
        return any(path in fields for path in self.fields) or iri in self.tables["kinds"]

    def labels_of(self, symbols: tuple[str | int, ...]) -> list[str]:
        """The other texts that stand for these symbols."""
        units = {unit for each in symbols for unit in self.names["symbols"].get(str(each), ())}
        named = sorted({each for unit in units for each in self._texts_of[unit]})
        return [text for _, text in named if text not in symbols]

    @cached_property
    def _texts_of(self) -> dict[str, list[tuple[int, str]]]:
        """For each unit, the texts that name it, with their places among all texts."""
        texts: dict[str, list[tuple[int, str]]] = {}
        names = (*self.names["symbols"].items(), *self.names["labels"].items())
        for place, (text, units) in enumerate(names):
            for unit in units:
                texts.setdefault(unit, []).append((place, text))
        return texts


def _texts(individual: Individual, words: tuple[str, ...]) -> list[str]:
    values = (value for word in words for value in individual.facts.get(word, ()))
    return [value.lexical for value in values if isinstance(value, Literal)]


def find_units(logic: Logic, properties: Mapping[str, PropertyModel]) -> Units:
    """A unit is an individual with a symbol by OM-2 or QUDT."""
    units = Units(UnitNames(format=FORMAT, symbols={}, labels={}), UnitTables(kinds={}, keys={}))
    classes: set[str] = set()
    for iri, term in logic.schema.individuals.items():
        if symbols := _texts(term, SYMBOLS):
            labels = [term.label, *term.aliases, *_texts(term, LABELS)]
            for text in dict.fromkeys(symbols):
                units.names["symbols"].setdefault(text, []).append(iri)
            for text in dict.fromkeys(filter(None, (*labels, *map(str.lower, labels)))):
                units.names["labels"].setdefault(text, []).append(iri)
            classes.update(
                *(logic.classes.ancestors(str(c)) for c in term.facts.get(iris.TYPE, ()))
            )
    if not units.names["symbols"]:
        return units
    named = {iri for iri, each in properties.items() if _is_named_for_units(each)}
    for iri in sorted(named):
        of = properties[iri]
        ranged = not (classes - {iris.THING}).isdisjoint(of.values.classes)
        if of.form.only_references and (ranged or iri in _UNIT_PROPERTIES):
            _add(units, iris.THING, Kind(route=[iri]), properties)
    for constraint in logic.errors:
        on = iris.THING if ex.subjects_of(constraint.on) else getattr(constraint.on, "iri", None)
        for route, allowed in _ends(constraint.check) if on else ():
            if route[-1] in named and (kind := _kind(route, allowed, units, properties[route[-1]])):
                _add(units, str(on), kind, properties)
    _add_every_symbol(units)
    return units


def _is_named_for_units(of: PropertyModel) -> bool:
    """A size may be S, M or L with no siemens meant, and a unit may be another's numerator."""
    return "unit" in f"{iris.split(of.term.iri)[1]} {of.term.label}".lower()


def _ends(check: ex.Check) -> Iterator[tuple[list[str], ex.Expression]]:
    """What `only` says of the values at the end of each route."""
    if isinstance(check, ex.Only) and not iris.is_inverse(check.path):
        for part in ex.conjuncts(check.of):
            yield [check.path], part
            yield from (([check.path, *route], allowed) for route, allowed in _ends(part))


def _kind(route: list[str], allowed: ex.Expression, units: Units, of: PropertyModel) -> Kind | None:
    options = ex.disjuncts(allowed)
    if not options or not all(isinstance(each, ex.IsA | ex.OneOf) for each in options):
        return None
    listed = [term for each in options if isinstance(each, ex.OneOf) for term in each.terms]
    if not of.form.only_references:
        symbols = [text for term in listed if (text := as_string(term)) in units.names["symbols"]]
        whole = listed and len(symbols) == len(listed)
        return Kind(route=route, symbols=list(map(str, symbols))) if whole else None
    classes = [each.iri for each in options if isinstance(each, ex.IsA)]
    members = [term for term in listed if isinstance(term, str)]
    if route[-1] not in units.fields and not any(
        member in named for named in units.names["symbols"].values() for member in members[:1]
    ):
        return None
    return Kind(route=route, classes=classes, members=members)


def _add(units: Units, on: str, kind: Kind, properties: Mapping[str, PropertyModel]) -> None:
    units.fields.add(kind["route"][-1])
    units.tables["kinds"].setdefault(on, []).append(kind)
    for path in kind["route"]:
        names = properties[path].term.names
        units.tables["keys"][path] = list(dict.fromkeys((names.json, names.snake)))


def _add_every_symbol(units: Units) -> None:
    """Where an entity's class is not at hand, a text field takes the symbols of any class."""
    every: dict[str, dict[str, None]] = {}
    for kind in (kind for kinds in units.tables["kinds"].values() for kind in kinds):
        if "symbols" in kind:
            every.setdefault(kind["route"][-1], {}).update(dict.fromkeys(kind["symbols"]))
    for path, symbols in every.items():
        kinds = units.tables["kinds"].setdefault(iris.THING, [])
        kinds.append(Kind(route=[path], symbols=list(symbols)))
