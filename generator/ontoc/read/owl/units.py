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
    if not units:
        return dict(individuals)
    known = _Known(individuals, units, classes)
    waiting = definitions = list(_definitions(statements))
    gained: defaultdict[str, set[str]] = defaultdict(set)
    while waiting:
        grown: set[str] = set()
        for iri, definition in waiting:
            for unit in known.meeting(definition, known.units - known.members[iri]):
                gained[str(unit)].add(iri)
                grown |= known.add(unit, iri)
        # One definition may rest on another, as a gram per prefixed litre does.
        waiting = [each for each in definitions if not grown.isdisjoint(ex.mentions(each[1]))]
    return {**individuals, **{iri: _typed(individuals[iri], gained[iri]) for iri in gained}}


def _definitions(statements: Iterable[Statement]) -> Iterator[tuple[str, ex.Expression]]:
    """Those from which the checkers infer nothing. One that needs no value would take any unit."""
    for statement in statements:
        match statement.words:
            case [ex.IsA(iri), "EquivalentTo", ex.AllOf(parts) as whole]:
                needs = any(isinstance(part, ex.AtLeast) and part.count for part in parts)
                yield from [(iri, whole)] * (needs and not ex.is_monotone(whole))
            case _:
                pass


def _typed(term: Individual, classes: set[str]) -> Individual:
    types = sorted({*map(str, term.facts.get(iris.TYPE, ())), *classes} - {iris.THING})
    return replace(term, facts={**term.facts, iris.TYPE: tuple(types)})


class _Known:
    """Works on sets of individuals, since thousands of units meet hundreds of definitions."""

    def __init__(
        self, individuals: Mapping[str, Individual], units: list[str], classes: ClassHierarchy
    ) -> None:
        self.units = set[Term](units)
        self.members: defaultdict[str, set[Term]] = defaultdict(set)
        self._classes = classes
        self._values: defaultdict[str, dict[Term, tuple[Term, ...]]] = defaultdict(dict)
        for node, term in individuals.items():
            for path, values in term.facts.items():
                self._values[path][node] = values
            for iri in term.facts.get(iris.TYPE, ()):
                self.add(node, str(iri))

    def add(self, node: Term, iri: str) -> frozenset[str]:
        """It gives the classes that the node is then of."""
        above = self._classes.ancestors(iri)
        for each in above:
            self.members[each].add(node)
        return above

    def meeting(self, expression: ex.Expression, nodes: set[Term]) -> set[Term]:
        """Those of which the stated facts show it. Where they may not tell, they do not."""
        match expression:
            case ex.ANYTHING:
                return nodes
            case ex.IsA(iri):
                return nodes & self.members[iri]
            case ex.OneOf(terms):
                return nodes.intersection(terms)
            case ex.AllOf(parts):
                for part in sorted(parts, key=_is_unselective):
                    nodes = self.meeting(part, nodes)
                return nodes
            case ex.AnyOf(parts):
                return set[Term]().union(*(self.meeting(part, nodes) for part in parts))
            case ex.AtLeast(path, count, of) if count:
                values = self._values[path]
                nodes = values.keys() & nodes
                fit = self._fitting(of, path, nodes)
                return {node for node in nodes if len(fit.intersection(values[node])) >= count}
            case ex.AtMost(path, count) if not iris.is_inverse(path):
                return {node for node in nodes if len(self._values[path].get(node, ())) <= count}
            case ex.Only(path, of) if not iris.is_inverse(path):
                fit = self._fitting(of, path, nodes)
                return {node for node in nodes if fit.issuperset(self._values[path].get(node, ()))}
            case _:
                return set()

    def _fitting(self, of: ex.Expression, path: str, nodes: set[Term]) -> set[Term]:
        values = self._values[path]
        return self.meeting(of, {value for node in nodes for value in values.get(node, ())})


def _is_unselective(part: ex.Expression) -> bool:
    return not isinstance(part, ex.AtLeast) or part.of == ex.ANYTHING
