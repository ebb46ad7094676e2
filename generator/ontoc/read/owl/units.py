"""Units as members of the classes that define them.

OM-2 never says that the millilitre is a unit of volume. It follows from a definition with `only`
and `max`, which no entity of the data can be shown to meet. But all that is true of a unit is in
the ontology, so there it can be worked out once.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from ...runtime.units.tables import SYMBOLS
from ...runtime.values import iris
from ...runtime.values.terms import Term
from ...schema import expressions as ex
from ...schema.hierarchy import ClassHierarchy
from ...schema.terms import Individual
from .findings import Statement


def with_unit_classes(
    individuals: Mapping[str, Individual], statements: Iterable[Statement], classes: ClassHierarchy
) -> dict[str, Individual]:
    """The individuals, where each unit states the classes whose definitions it meets."""
    units = [iri for iri, term in individuals.items() if not term.facts.keys().isdisjoint(SYMBOLS)]
    known = _Known(individuals, units, classes)
    definitions = list(_definitions(statements)) if units else []
    # One definition may rest on another, as a gram per prefixed litre does.
    while gains := [
        (unit, iri)
        for iri, definition in definitions
        for unit in known.candidates(definition)
        if not known.meets(unit, ex.IsA(iri)) and known.meets(unit, definition)
    ]:
        for unit, iri in gains:
            known.add(unit, iri)
    return known.individuals


def _definitions(statements: Iterable[Statement]) -> Iterator[tuple[str, ex.Expression]]:
    """Those from which the checkers infer nothing."""
    for statement in statements:
        match statement.words:
            case [ex.IsA(iri), "EquivalentTo", ex.AllOf() as whole] if not ex.is_monotone(whole):
                yield iri, whole
            case _:
                pass


class _Known:
    def __init__(
        self, individuals: Mapping[str, Individual], units: list[str], classes: ClassHierarchy
    ) -> None:
        self.individuals = dict(individuals)
        self._classes = classes
        self._having: defaultdict[tuple[str, Term | None], set[str]] = defaultdict(set)
        for unit in units:
            for path, values in individuals[unit].facts.items():
                for value in (None, *values):
                    self._having[path, value].add(unit)

    def candidates(self, definition: ex.Expression) -> set[str]:
        """The units that have what it asks for. One that asks for nothing would take them all."""
        having = [
            self._having[part.path, _sole_value(part.of)]
            for part in ex.conjuncts(definition)
            if isinstance(part, ex.AtLeast) and part.count
        ]
        return set.intersection(*sorted(having, key=len)) if having else set()

    def add(self, unit: str, iri: str) -> None:
        term = self.individuals[unit]
        types = sorted({*map(str, term.facts[iris.TYPE]), iri} - {iris.THING})
        self.individuals[unit] = replace(term, facts={**term.facts, iris.TYPE: tuple(types)})

    def meets(self, node: Term, expression: ex.Expression) -> bool:
        """Whether the stated facts show it. Where they may not tell, they do not."""
        term = self.individuals.get(node) if isinstance(node, str) else None
        facts = term.facts if term else {}
        match expression:
            case ex.IsA(iri):
                return any(iri in self._classes.ancestors(str(c)) for c in facts.get(iris.TYPE, ()))
            case ex.OneOf(terms):
                return node in terms
            case ex.AllOf(parts):
                return all(self.meets(node, part) for part in parts)
            case ex.AnyOf(parts):
                return any(self.meets(node, part) for part in parts)
            case ex.AtLeast(path, count, of):
                return sum(self.meets(value, of) for value in facts.get(path, ())) >= count
            case ex.AtMost(path, count) if term and not iris.is_inverse(path):
                return len(facts.get(path, ())) <= count
            case ex.Only(path, of) if term and not iris.is_inverse(path):
                return all(self.meets(value, of) for value in facts.get(path, ()))
            case _:
                return False


def _sole_value(of: ex.Expression) -> Term | None:
    return of.terms[0] if isinstance(of, ex.OneOf) and len(of.terms) == 1 else None
