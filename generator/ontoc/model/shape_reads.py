"""What SHACL shapes read of a graph, so that a write need not recheck all their targets."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import cache
from typing import NamedTuple, TypeAlias

from ..runtime.hierarchy import components, reachable
from ..runtime.service.tables import ANY_PROPERTY, PART
from ..runtime.values import iris
from ..runtime.values.paths import PropertyPath
from ..schema import expressions as ex
from ..schema.shapes import PAIRS, Component, Query, Shape, core, nested
from ..schema.terms import Constraint, digest

Route: TypeAlias = tuple[str, ...]

_MOST_READS = 2_000


class Read(NamedTuple):
    """The values of a path, or membership of a class, at the end of a route from the focus."""

    of_class: bool
    term: str
    route: Route


class _Untraceable(Exception):
    """No short list of routes covers all that a shape reads."""


class ShapeReads:
    """A named shape and a repeated path are each a `PART`, so what they read is listed once."""

    def __init__(self, constraints: Iterable[Constraint]) -> None:
        self._named: defaultdict[str, list[Shape]] = defaultdict(list)
        for constraint in constraints:
            if isinstance(shape := constraint.check, Shape) and shape.name:
                self._named[PART + shape.name].append(shape)
        self._repeated: dict[str, set[Read]] = {}
        self._reads, self._of_part = cache(self._of_shape), cache(self._read_by)
        self._is_traceable: dict[str, bool] = {}
        self._listed: set[str] = set()

    def of(self, on: ex.Expression, shape: Shape) -> set[Read] | None:
        """The reads from each entity that aims a shape at its targets, if they can be listed.

        Those of a part come only with the first shape that leads to it.
        """
        found: set[Read] = set()
        try:
            for target in ex.disjuncts(on):
                if isinstance(target, ex.AtLeast) and iris.is_inverse(target.path):
                    # The objects of a property are checked along with its subjects.
                    found |= self._along(iris.property_of(target.path), self._reads(shape))
                elif isinstance(target, ex.IsA | ex.AtLeast):
                    found |= self._reads(shape)
                else:
                    return None
        except _Untraceable:
            return None
        self._judge(_parts_in(found))
        # An entity whose own facts change is rechecked in any case.
        found = {r for r in found if r.route or iris.is_inverse(r.term) or r.term.startswith(PART)}
        if not all(map(self._can_be_traced, found)):
            return None
        listed = self._listed
        new = reachable(_parts_in(found, listed), lambda p: _parts_in(self._of_part(p), listed))
        listed.update(new)
        return found.union(*(_beyond(part, self._of_part(part) or ()) for part in new))

    def _judge(self, parts: list[str]) -> None:
        """Work out which of these parts, and of those that they lead to, can be traced."""
        known = self._is_traceable
        unknown = (part for part in parts if part not in known)
        for cycle in components(unknown, lambda part: _parts_in(self._of_part(part), known)):
            known.update(dict.fromkeys(cycle, True))
            reads = list(map(self._of_part, cycle))
            is_traceable = (
                all(own is not None and all(map(self._can_be_traced, own)) for own in reads)
                # If a shape recurs under a negation, the order of the checks sways its verdict.
                and set(cycle).isdisjoint(each for part in cycle for each in self._denied_by(part))
            )
            known.update(dict.fromkeys(cycle, is_traceable))

    def _can_be_traced(self, read: Read) -> bool:
        """Whether a change leads back along a route, which it does not by way of a class."""
        return (
            self._is_traceable.get(read.term, True)
            and iris.TYPE not in read.route
            and iris.inverse(iris.TYPE) not in (*read.route, read.term)
        )

    def _denied_by(self, part: str) -> list[str]:
        inner = (each for shape in self._named[part] for each in nested(shape))
        denied = (s for each in inner for c in core(each) if _may_deny(c) for s in c.shapes)
        return _parts_in(read for shape in denied for read in self._reads(shape))

    def _read_by(self, part: str) -> set[Read] | None:
        if part in self._repeated:
            return self._repeated[part]
        try:
            return {read for shape in self._named[part] for read in self._reads(shape)}
        except _Untraceable:
            return None

    def _of_shape(self, shape: Shape | str) -> set[Read]:
        if isinstance(shape, str):
            return {Read(False, PART + shape, ())}
        own: set[Read] = set()
        of_values: set[Read] = set()
        for component in shape.components:
            if isinstance(component, Query):
                raise _Untraceable
            if component.name == "class":
                of_values.add(Read(True, str(component.terms[0]), ()))
            elif component.name == "closed":
                of_values.add(Read(False, ANY_PROPERTY, ()))
            elif component.name in PAIRS:
                own.add(Read(False, str(component.terms[0]), ()))
            of_values.update(*map(self._reads, component.shapes))
        return own | (self._along(shape.path, of_values) if shape.path else of_values)

    def _along(self, path: PropertyPath, then: set[Read], *, back: bool = False) -> set[Read]:
        """What is read on the way along a path, and then of each node that it leads to."""
        if len(then) > _MOST_READS:
            raise _Untraceable
        if isinstance(path, str):
            step = iris.inverse(path) if back else path
            return {Read(False, step, ()), *_beyond(step, then)}
        operator, operands = path
        if operator == "/":
            for operand in operands if back else reversed(operands):
                then = self._along(operand, then, back=back)
            return then
        if operator in "*+":
            part = PART + digest(repr((operands, back, sorted(then))), 10)
            again = {Read(False, part, ())}
            once = self._along(operands[0], again, back=back)
            self._repeated[part] = then | once
            return again if operator == "*" else once
        back ^= operator == "^"
        found = {read for operand in operands for read in self._along(operand, then, back=back)}
        return found | then if operator == "?" else found


def _may_deny(component: Component) -> bool:
    has_siblings = component.name == "qualifiedMinCount" and len(component.shapes) > 1
    return has_siblings or component.name in ("not", "xone", "qualifiedMaxCount")


def _parts_in(reads: Iterable[Read] | None, short_of: Container[str] = ()) -> list[str]:
    return [term for _, term, _ in reads or () if term.startswith(PART) and term not in short_of]


def _beyond(step: str, reads: Iterable[Read]) -> Iterator[Read]:
    return (read._replace(route=(step, *read.route)) for read in reads)
