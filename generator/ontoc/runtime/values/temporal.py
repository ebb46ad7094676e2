"""Dates, times and durations as XSD orders them, and as Python values that lose nothing."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import MAXYEAR, MINYEAR, date, datetime, time, timedelta
from decimal import MAX_PREC, Context, Decimal
from functools import cache
from typing import Self, SupportsIndex, TypeVar

_YEAR = "(?P<year>-?(?:[1-9][0-9]{4,}|[0-9]{4}))"
_MONTH = "(?P<month>0[1-9]|1[0-2])"
_DAY = "(?P<day>0[1-9]|[12][0-9]|3[01])"
_MONTH_DAY = (
    "(?P<both>(?:0[1-9]|1[0-2])-(?:0[1-9]|[12][0-9])|(?:0[13-9]|1[0-2])-30|(?:0[13578]|1[02])-31)"
)
_CLOCK = r"(?P<clock>(?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](?:\.[0-9]+)?|24:00:00(?:\.0+)?)"
_ZONE = "(?P<zone>Z|[+-](?:(?:0[0-9]|1[0-3]):[0-5][0-9]|14:00))"

MOMENTS = {
    "dateTime": f"{_YEAR}-{_MONTH_DAY}T{_CLOCK}{_ZONE}?",
    "dateTimeStamp": f"{_YEAR}-{_MONTH_DAY}T{_CLOCK}{_ZONE}",
    "date": f"{_YEAR}-{_MONTH_DAY}{_ZONE}?",
    "time": f"{_CLOCK}{_ZONE}?",
    "gYear": f"{_YEAR}{_ZONE}?",
    "gYearMonth": f"{_YEAR}-{_MONTH}{_ZONE}?",
    "gMonth": f"--{_MONTH}{_ZONE}?",
    "gMonthDay": f"--{_MONTH_DAY}{_ZONE}?",
    "gDay": f"---{_DAY}{_ZONE}?",
}
"""The lexical space of each XSD datatype on the time line."""

_SECONDS = r"[0-9]+(?:\.[0-9]+)?S"
_YEAR_MONTH = "(?:[0-9]+Y(?:[0-9]+M)?|[0-9]+M)"
_TIME = f"T(?:[0-9]+H(?:[0-9]+M)?(?:{_SECONDS})?|[0-9]+M(?:{_SECONDS})?|{_SECONDS})"
_DAY_TIME = f"(?:[0-9]+D(?:{_TIME})?|{_TIME})"

DURATIONS = {
    "duration": f"-?P(?:{_YEAR_MONTH}{_DAY_TIME}?|{_DAY_TIME})",
    "yearMonthDuration": f"-?P{_YEAR_MONTH}",
    "dayTimeDuration": f"-?P{_DAY_TIME}",
}

_EXACT = Context(prec=MAX_PREC)
_DAY_SECONDS = 86_400
_WIDEST_ZONE = 14 * 3_600


def _day_number(year: int, month: int, day: int) -> int:
    # The calendar repeats every 400 years, which lets `date` count days in any year.
    cycles, year = divmod(year, 400)
    return date(year + 400, month, day).toordinal() + cycles * 146_097


@cache
def _reader(datatype: str) -> Callable[[str], re.Match[str] | None]:
    return re.compile(MOMENTS[datatype]).fullmatch


class Moment:
    """A point on the time line. One without a time zone lies anywhere within 14 hours."""

    __slots__ = ("_datatype", "_lexical", "_seconds", "zoned")

    def __init__(self, lexical: str, datatype: str = "dateTime") -> None:
        match = _reader(datatype)(lexical)
        if match is None:
            raise ValueError(f"{lexical!r} is not an xsd:{datatype}")
        self._lexical, self._datatype, self.zoned = lexical, datatype, bool(match["zone"])
        self._seconds: int | Decimal | None = None
        if "-02-29" in lexical or len(lexical) > 40:  # Only these can still be out of range.
            self._seconds = self._counted()

    @property
    def seconds(self) -> int | Decimal:
        """Its place on the line, which most moments in a graph are never asked for."""
        if self._seconds is None:
            self._seconds = self._counted()
        return self._seconds

    def _counted(self) -> int | Decimal:
        match = _reader(self._datatype)(self._lexical)
        assert match is not None
        part = match.groupdict().get
        month, day = part("month") or "1", part("day") or "1"
        if both := part("both"):
            month, day = both.split("-")
        seconds = _day_number(int(part("year") or 1972), int(month), int(day)) * _DAY_SECONDS
        fraction = ""
        if clock := part("clock"):
            hours = int(clock[:2]) % (24 if self._datatype == "time" else 25)
            seconds += hours * 3_600 + int(clock[3:5]) * 60 + int(clock[6:8])
            fraction = clock[8:]
        if (zone := part("zone")) and zone != "Z":
            seconds -= int(zone[0] + "1") * (int(zone[1:3]) * 3_600 + int(zone[4:]) * 60)
        return _EXACT.add(seconds, Decimal(fraction)) if fraction else seconds

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Moment):
            return NotImplemented
        return self.zoned == other.zoned and self.seconds == other.seconds

    def __hash__(self) -> int:
        return hash(self.seconds)

    def __lt__(self, other: Self) -> bool:
        doubt = 0 if self.zoned == other.zoned else _WIDEST_ZONE
        return _EXACT.add(self.seconds, doubt) < other.seconds

    def __le__(self, other: Self) -> bool:
        return self == other or self < other


class Duration:
    """An `xsd:duration`, such as `Duration("P1Y2M")`: whole months, and seconds beside them."""

    def __init__(self, value: str | timedelta) -> None:
        if isinstance(value, timedelta):
            size = abs(value)
            fraction = f".{size.microseconds:06}" if size.microseconds else ""
            value = f"{'-' * (value.days < 0)}P{size.days}DT{size.seconds}{fraction}S"
        if not re.fullmatch(DURATIONS["duration"], value):
            raise ValueError(f"{value!r} is not an xsd:duration, such as P1DT2H")
        days, _, clock = value.partition("T")
        sign = -1 if value[0] == "-" else 1
        calendar = {unit: int(count) for count, unit in re.findall(r"(\d+)(\D)", days)}
        seconds = Decimal(calendar.get("D", 0) * _DAY_SECONDS)
        for count, unit in re.findall(r"([\d.]+)(\D)", clock):
            seconds = _EXACT.fma(Decimal(count), {"H": 3_600, "M": 60, "S": 1}[unit], seconds)
        self.lexical = value
        self.months = sign * (calendar.get("Y", 0) * 12 + calendar.get("M", 0))
        self.seconds = _EXACT.multiply(seconds, sign)

    def to_timedelta(self) -> timedelta:
        """The same length as a `timedelta`. Months have no fixed length, so they raise."""
        if self.months:
            raise ValueError(f"{self} counts months, which a timedelta cannot hold")
        return timedelta(microseconds=int(self.seconds * 1_000_000))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Duration):
            return NotImplemented
        return self.months == other.months and self.seconds == other.seconds

    def __hash__(self) -> int:
        return hash((self.months, self.seconds))

    def __lt__(self, other: Self) -> bool:
        # XSD orders two durations only if they agree from each of these four months.
        starts = (1696 * 12 + 8, 1697 * 12 + 1, 1903 * 12 + 2, 1903 * 12 + 6)
        return all(self._end(start) < other._end(start) for start in starts)

    def __le__(self, other: Self) -> bool:
        return self == other or self < other

    def _end(self, start: int) -> Decimal:
        year, month = divmod(start + self.months, 12)
        return _EXACT.add(_day_number(year, month + 1, 1) * _DAY_SECONDS, self.seconds)

    def __str__(self) -> str:
        return self.lexical

    def __repr__(self) -> str:
        return f"Duration({self.lexical!r})"


class _Exact:
    """Keeps what Python's own type would drop: a date's zone, nanoseconds, a year BC."""

    lexical = ""

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[object, ...]:
        return *super().__reduce_ex__(protocol)[:2], {"lexical": self.lexical}

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.lexical!r})" if self.lexical else super().__repr__()

    def __eq__(self, other: object) -> bool:
        if not isinstance(self, date | time) or not isinstance(other, date | time):
            return NotImplemented
        kind = kind_of(self)
        return kind == kind_of(other) and Moment(to_lexical(self), kind) == Moment(
            to_lexical(other), kind
        )

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return super().__hash__()


class ExactDate(_Exact, date):
    """A date whose `lexical` says more than `date` can."""


class ExactDateTime(_Exact, datetime):
    """A date and time whose `lexical` says more than `datetime` can."""


class ExactTime(_Exact, time):
    """A time whose `lexical` says more than `time` can."""


_Plain = TypeVar("_Plain", date, datetime, time)


def kind_of(value: date | time) -> str:
    """The local name of the XSD datatype that a Python value belongs to."""
    if isinstance(value, datetime):
        return "dateTime"
    return "date" if isinstance(value, date) else "time"


def to_lexical(value: date | time) -> str:
    if isinstance(value, _Exact) and value.lexical:
        return value.lexical
    return value.isoformat().replace("+00:00", "Z")


def to_date(lexical: str) -> date:
    return _plain(date, lexical) or _exact(ExactDate, lexical, "date")


def to_datetime(lexical: str) -> datetime:
    return _plain(datetime, lexical) or _exact(ExactDateTime, lexical, "dateTime")


def to_time(lexical: str) -> time:
    return _plain(time, lexical) or _exact(ExactTime, lexical, "time")


def _plain(kind: type[_Plain], lexical: str) -> _Plain | None:
    with suppress(ValueError):
        value = kind.fromisoformat(lexical)
        if to_lexical(value) == lexical and (kind is date or _fits(value, lexical)):
            return value
    return None


def _fits(value: date | time, lexical: str) -> bool:
    return _reader(kind_of(value))(lexical) is not None


_Kept = TypeVar("_Kept", ExactDate, ExactDateTime, ExactTime)


def _exact(kind: type[_Kept], lexical: str, datatype: str) -> _Kept:
    """The nearest value that Python can hold, with the text beside it."""
    Moment(lexical, datatype)
    part = _reader(datatype)(lexical)
    assert part is not None
    text = part.groupdict().get
    day = date.min
    if year := text("year"):
        held = MINYEAR <= int(year) <= MAXYEAR
        edge = date.min if int(year) < MINYEAR else date.max
        day = date.fromisoformat(f"{year}-{text('both')}") if held else edge
    clock = text("clock") or ""
    if clock.startswith("24"):
        clock, day = "00:00:00", day + timedelta(days=day < date.max)
    clock += text("zone") or ""
    nearest = {"date": f"{day}", "dateTime": f"{day}T{clock}", "time": clock}[datatype]
    value = kind.fromisoformat(nearest)
    value.lexical = lexical
    return value
