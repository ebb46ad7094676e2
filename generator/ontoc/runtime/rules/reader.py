"""How a rule reads a graph: each field as a Python value, or else `Unknown`."""

from collections.abc import Callable, Container, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from fractions import Fraction
from math import isfinite
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ..values import iris
from ..values.temporal import Duration
from ..values.terms import ILL_FORMED, Literal, Term, as_integer
from .arithmetic import Number
from .times import Span
from .truth import Exhausted, Gap, Unknown

if TYPE_CHECKING:
    from ..checking.checker import Checker

T = TypeVar("T")

MAX_VALUES = 2_000_000
"""How many values of plural fields and ranges one rule may go through for one entity."""


class Reader:
    """Serves one rule on one entity at a time. The named kinds take a short way if they can."""

    __slots__ = ("_graph", "_outgoing", "_plain", "_values", "left")
    limit = MAX_VALUES

    def __init__(self, graph: "Checker") -> None:
        self._graph = graph
        self._outgoing = graph.facts.outgoing
        self._plain: Container[str] = graph.plans.plain
        self._values: Callable[[Term, str], Sequence[Term]] = graph.values
        self.left = self.limit
        """How many more values the rule may go through."""

    def entity(self, node: str, path: str) -> str:
        values = self._outgoing(node).get(path) if path in self._plain else None
        if values and len(values) == 1 and type(value := values[0]) is str:
            return value
        return self.one(node, path, to_entity)

    def integer(self, node: str, path: str) -> int:
        values = self._outgoing(node).get(path) if path in self._plain else None
        if (
            values
            and len(values) == 1
            and type(term := values[0]) is Literal
            and type(value := term.value) is int
        ):
            return value
        return self.one(node, path, to_integer)

    def number(self, node: str, path: str) -> Number:
        values = self._outgoing(node).get(path) if path in self._plain else None
        if values and len(values) == 1 and type(term := values[0]) is Literal:
            value = term.value
            if type(value) is Decimal or type(value) is int:
                return value
        return self.one(node, path, to_number)

    def boolean(self, node: str, path: str) -> bool:
        values = self._outgoing(node).get(path) if path in self._plain else None
        if (
            values
            and len(values) == 1
            and type(term := values[0]) is Literal
            and type(value := term.value) is bool
        ):
            return value
        return self.one(node, path, to_boolean)

    def one(self, node: str, path: str, convert: Callable[[Term], T | None]) -> T:
        values = self._values(node, path)
        if len(values) != 1:
            raise Unknown(Gap("has several values" if values else "is missing", node, path))
        if (value := convert(values[0])) is None:
            raise _unfit(node, path)
        return value

    def all(self, node: str, path: str, convert: Callable[[Term], T | None]) -> list[T]:
        """A plural field. With no values it is empty, so long as its entity can be seen."""
        values = self._values(node, path)
        if not (values and self._graph.is_whole):
            self._hold_closed(node, path, bool(values))
        self.left -= len(values)
        if self.left < 0:
            raise Exhausted(self.limit)
        found = [value for value in map(convert, values) if value is not None]
        if len(found) < len(values):
            raise _unfit(node, path)
        return found

    def has(self, node: str, path: str) -> bool:
        if self._values(node, path):
            return True
        self._hold_closed(node, path, False)
        return False

    def is_a(self, node: str, iri: str) -> bool:
        graph = self._graph
        if graph.is_a(node, iri):
            return True
        if graph.may_be(node, iri) or not graph.is_described(node):
            raise Unknown(Gap("is missing", node, iris.TYPE))
        return False

    def counted(self, items: Sequence[T]) -> list[T]:
        """Values that come from no field, charged like those that do."""
        self.left -= len(items[: self.left + 1])
        if self.left < 0:
            raise Exhausted(self.limit)
        return list(items)

    def _hold_closed(self, node: str, path: str, has_values: bool) -> None:
        graph = self._graph
        unseen = not (has_values or iris.is_inverse(path) or graph.is_described(node))
        if unseen or graph.is_open(node, path):
            raise Unknown(Gap("cannot be seen", node, path))


class Fact(NamedTuple):
    """The values that a rule found for a property of an entity. There may be none."""

    entity: str
    path: str
    values: Sequence[Term]


class Witness(Reader):
    """A reader that keeps what it has read."""

    def __init__(self, graph: "Checker", limit: int = MAX_VALUES) -> None:
        self.limit = limit
        super().__init__(graph)
        self._plain, self._values = (), self._noted
        self.facts: dict[tuple[Term, str], Fact] = {}
        self.lately: dict[tuple[Term, str], Fact] = {}
        """The same since it was last cleared."""

    def _noted(self, node: Term, path: str) -> Sequence[Term]:
        values = self._graph.values(node, path)
        self.facts[node, path] = self.lately[node, path] = Fact(str(node), path, values)
        return values

    def is_a(self, node: str, iri: str) -> bool:
        self._noted(node, iris.TYPE)
        return super().is_a(node, iri)


def _unfit(node: str, path: str) -> Unknown:
    return Unknown(Gap("has a value that the rule cannot use", node, path))


def to_term(term: Term) -> Term:
    return term


def to_entity(term: Term) -> str | None:
    return term if isinstance(term, str) else None


to_integer = as_integer


def to_number(term: Term) -> Number | None:
    """A floating number counts as the decimal that it is written as."""
    if isinstance(term, str) or isinstance(value := term.value, bool):
        return None
    if isinstance(value, float):
        return Decimal(repr(float(term.lexical))) if isfinite(value) else None
    return value if isinstance(value, int | Decimal | Fraction) else None


def to_boolean(term: Term) -> bool | None:
    return term.value if isinstance(term, Literal) and isinstance(term.value, bool) else None


def to_text(term: Term) -> str | None:
    if isinstance(term, str) or term.space == ILL_FORMED:
        return None
    return term.value if isinstance(term.value, str) else term.lexical


def to_date(term: Term) -> date | None:
    """The day as it is written, whatever its time zone."""
    return _parsed(term, iris.DATE, lambda text: date.fromisoformat(text[:10]))


def to_datetime(term: Term) -> datetime | None:
    def parse(text: str) -> datetime:
        moment = datetime.fromisoformat(text.replace("T24", "T00"))
        return moment + timedelta(days=1) if "T24" in text else moment

    return _parsed(term, iris.DATE_TIME, parse)


def to_time(term: Term) -> time | None:
    return _parsed(term, iris.TIME, lambda t: time.fromisoformat(t.replace("24:00:00", "00:00:00")))


def to_duration(term: Term) -> Span | None:
    value = None if isinstance(term, str) else term.value
    return Span.of(value) if isinstance(value, Duration) else None


def _parsed(term: Term, space: str, parse: Callable[[str], T]) -> T | None:
    try:
        return parse(term.lexical) if isinstance(term, Literal) and term.space == space else None
    except (ValueError, OverflowError):  # A year that Python cannot hold.
        return None
