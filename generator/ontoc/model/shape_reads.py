"""What SHACL shapes read of a graph, so that a write need not recheck all their targets."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from ..runtime.values import iris
from ..runtime.values.paths import PropertyPath
from ..schema import expressions as ex
from ..schema.shapes import PAIRS, Query, Shape
from ..schema.terms import Constraint

Route: TypeAlias = tuple[str, ...]

_MOST_READS = 2_000


class Read(NamedTuple):
    """The values of a path, or membership of a class, at the end of a route from the focus."""

    of_class: bool
    term: str
    route: Route


class _Unbounded(Exception):
    """No short list of routes covers all that a shape reads."""


_EVERY_PROPERTY = Read(False, "*", ())


class ShapeReads:
    def __init__(self, constraints: Iterable[Constraint]) -> None:
        self._parts: defaultdict[str, list[Shape]] = defaultdict(list)
        for constraint in constraints:
            if isinstance(shape := constraint.check, Shape) and shape.name:
                self._parts[shape.name].append(shape)
        self._known: dict[Shape | str, set[Read] | None] = {}

    def of(self, on: ex.Expression, shape: Shape) -> set[Read] | None:
        """The reads from each entity that aims a shape at its targets, if they can be listed."""
        found: set[Read] = set()
        try:
            for target in ex.disjuncts(on):
                if isinstance(target, ex.AtLeast) and iris.is_inverse(target.path):
                    # The objects of a property are checked along with its subjects.
                    route = (iris.property_of(target.path),)
                    found.update(_along(route), _beyond(route, self._reads(shape)))
                elif isinstance(target, ex.IsA | ex.AtLeast):
                    found |= self._reads(shape)
                else:
                    return None
        except _Unbounded:
            return None
        # An entity whose own facts change is rechecked in any case.
        found = {r for r in found - {_EVERY_PROPERTY} if r.route or iris.is_inverse(r.term)}
        return found if all(map(_can_be_traced, found)) else None

    def _reads(self, shape: Shape | str) -> set[Read]:
        if shape not in self._known:
            # A shape that leads back to itself meets this None.
            self._known[shape] = None
            if isinstance(shape, str):
                self._known[shape] = {r for part in self._parts[shape] for r in self._reads(part)}
            else:
                self._known[shape] = set(self._own(shape))
        found = self._known[shape]
        if found is None or len(found) > _MOST_READS:
            raise _Unbounded
        return found

    def _own(self, shape: Shape) -> Iterator[Read]:
        of_values: set[Read] = set()
        for component in shape.components:
            if isinstance(component, Query):
                raise _Unbounded
            if component.name == "class":
                of_values.add(Read(True, str(component.terms[0]), ()))
            elif component.name == "closed":
                of_values.add(_EVERY_PROPERTY)
            elif component.name in PAIRS:
                yield Read(False, str(component.terms[0]), ())
            of_values.update(*map(self._reads, component.shapes))
        for route in _routes(shape.path) if shape.path else [()]:
            yield from _along(route)
            yield from _beyond(route, of_values)


def _routes(path: PropertyPath) -> list[Route]:
    if isinstance(path, str):
        return [(path,)]
    operator, operands = path
    options = [_routes(operand) for operand in operands]
    if operator == "/":
        routes: list[Route] = [()]
        for tails in options:
            routes = [head + tail for head in routes for tail in tails]
            if len(routes) > _MOST_READS:
                raise _Unbounded
        return routes
    if operator == "^":
        return [tuple(map(iris.inverse, reversed(route))) for route in options[0]]
    if operator in "*+":
        raise _Unbounded
    return [*(route for each in options for route in each), *[()] * (operator == "?")]


def _along(route: Route) -> Iterator[Read]:
    return (Read(False, step, route[:index]) for index, step in enumerate(route))


def _beyond(route: Route, reads: Iterable[Read]) -> Iterator[Read]:
    return (read._replace(route=route + read.route) for read in reads)


def _can_be_traced(read: Read) -> bool:
    """Whether a change leads back along a route, which it does not by a class or a literal."""
    steps = read.route if read.of_class else (*read.route, read.term)
    backward = [iris.is_inverse(step) for step in steps]
    return (
        read.term != _EVERY_PROPERTY.term
        and iris.TYPE not in read.route
        and iris.inverse(iris.TYPE) not in steps
        and backward == sorted(backward, reverse=True)
    )
