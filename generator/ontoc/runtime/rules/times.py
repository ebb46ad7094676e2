"""Dates, times and durations in rules. They are exact to the microsecond."""

from calendar import monthrange
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from functools import cmp_to_key, reduce
from typing import NamedTuple, TypeVar

from ..values.temporal import Duration, Moment, kind_of, to_lexical
from .arithmetic import Number, divide, multiply
from .truth import Gap, Unknown

_Day = TypeVar("_Day", date, datetime)
_DAY = 86_400


class Span(NamedTuple):
    """A duration: whole months, and microseconds beside them."""

    months: int
    microseconds: int

    @staticmethod
    def of(duration: Duration) -> "Span":
        return Span(duration.months, in_seconds(duration.seconds).microseconds)

    def __str__(self) -> str:
        size = abs(self.microseconds)
        days, seconds = divmod(size // 10**6, _DAY)
        months = f"{abs(self.months)}M" if self.months else ""
        clock = f"{seconds // 3_600}H{seconds // 60 % 60}M{seconds % 60}.{size % 10**6:06}"
        clock = f"T{clock.rstrip('0').rstrip('.')}S" if size % (_DAY * 10**6) else ""
        return f"{'-' * (min(self) < 0)}P{months}{days}D{clock}"


def span(text: str) -> Span:
    return Span.of(Duration(text))


def in_seconds(count: Number, each: int = 1) -> Span:
    return Span(0, int(multiply(count, each * 10**6)))


def seconds_in(length: Span, each: int = 1) -> Number:
    if length.months:
        raise Unknown(Gap(f"{length} counts months, which have no fixed length"))
    return divide(length.microseconds, each * 10**6)


def joined(first: Span, second: Span) -> Span:
    return Span(first.months + second.months, first.microseconds + second.microseconds)


def total_span(spans: Iterable[Span]) -> Span:
    return reduce(joined, spans, Span(0, 0))


def scaled(length: Span, factor: Number) -> Span:
    months = multiply(length.months, factor)
    if months != int(months):
        raise Unknown(Gap("a part of a month has no fixed length"))
    return Span(int(months), int(multiply(length.microseconds, factor)))


def shifted(start: _Day, length: Span) -> _Day:
    """Months are added first, and a day that the month lacks becomes its last."""
    year, month = divmod(start.year * 12 + start.month - 1 + length.months, 12)
    try:
        day = min(start.day, monthrange(year, month + 1)[1])
        moved = start.replace(year=year, month=month + 1, day=day)
        return moved + timedelta(microseconds=length.microseconds)
    except (ValueError, OverflowError):
        raise Unknown(Gap("a date falls outside the years 1 to 9999")) from None


def between(end: _Day, start: _Day) -> Span:
    try:
        return Span(0, (end - start) // timedelta(microseconds=1))
    except TypeError:
        raise Unknown(Gap("only one of two moments has a time zone")) from None


def now() -> datetime:
    return datetime.now(UTC).astimezone()


def compare(left: datetime | time | Span, right: datetime | time | Span) -> int:
    """Less than, equal to or more than 0, in XSD's order, which leaves some pairs open."""
    if isinstance(left, Span) or isinstance(right, Span):
        assert isinstance(left, Span) and isinstance(right, Span)
        if left.months == right.months:
            return left.microseconds - right.microseconds
        # XSD orders two durations only if they agree from each of these four days.
        starts = (datetime(y, m, 1, tzinfo=UTC) for y, m in _TEST_MONTHS)
        signs = {compare(shifted(start, left), shifted(start, right)) for start in starts}
        if len(signs) == 1:
            return signs.pop()
        raise Unknown(Gap(f"which of {left} and {right} is longer depends on the month"))
    alike = (left.tzinfo is None) == (right.tzinfo is None)
    if alike and isinstance(left, datetime) and isinstance(right, datetime):
        return (left > right) - (left < right)
    first, second = (Moment(to_lexical(each), kind_of(each)) for each in (left, right))
    if first == second or first < second or second < first:
        return (second < first) - (first < second)
    raise Unknown(Gap(f"only one of {left} and {right} has a time zone"))


in_time_order = cmp_to_key(compare)
_TEST_MONTHS = ((1696, 9), (1697, 2), (1903, 3), (1903, 7))
