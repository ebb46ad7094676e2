"""RDF terms, and what a checker asks of one."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from .datatypes import BUILTINS, Number, Value, parser
from .iris import ANY_LITERAL, DECIMAL, DOUBLE, FLOAT, LANG_STRING, RDF, STRING, XSD
from .temporal import Duration, Moment

ILL_FORMED = ""
"""The space of a literal whose text its datatype does not allow."""

REMEMBERED = 10_000
"""How many literals a reader keeps for reuse. To look among more is slower than to read anew."""

_PLAIN_LITERAL = RDF + "PlainLiteral"


class Literal:
    """A literal as it was written. Two are equal when they stand for the same value."""

    __slots__ = ("datatype", "language", "lexical", "space", "value")

    def __init__(self, lexical: str, datatype: str = STRING, language: str | None = None) -> None:
        self.lexical = lexical
        self.datatype = datatype
        self.language = language
        self.space = datatype
        self.value: Value = lexical
        if language:
            self.datatype = self.space = LANG_STRING
            self.language = language.lower()
        elif datatype == STRING:
            pass
        elif builtin := BUILTINS.get(datatype):
            try:
                self.space, self.value = builtin.space, parser(datatype)(lexical)
            except ValueError:
                self.space = ILL_FORMED
        elif datatype == _PLAIN_LITERAL and "@" in lexical:
            self.value, _, tag = lexical.rpartition("@")
            self.space, self.language = (LANG_STRING, tag.lower()) if tag else (STRING, None)
        elif datatype in (LANG_STRING, _PLAIN_LITERAL):
            self.space = ILL_FORMED

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Literal) or self.space != other.space:
            return False
        if self.space in (DOUBLE, FLOAT):  # OWL tells 0 from -0, and takes NaN to be itself.
            return repr(self.value) == repr(other.value)
        if self.space == ILL_FORMED and self.datatype != other.datatype:
            return False
        return self.value == other.value and self.language == other.language

    def __hash__(self) -> int:
        return hash(self.value)

    def __repr__(self) -> str:
        if self.datatype == LANG_STRING:
            return f"Literal({self.lexical!r}, language={self.language!r})"
        return f"Literal({self.lexical!r}, {self.datatype!r})"


Term: TypeAlias = str | Literal
Triple: TypeAlias = tuple[str, str, Term]


def spelling(term: Term) -> tuple[str, str, str]:
    """A term as it was written, to sort by or to tell `1` from `01`."""
    if isinstance(term, str):
        return "", term, ""
    return term.datatype, term.lexical, term.language or ""


def has_datatype(term: Term, datatype: str) -> bool:
    """Whether a term's value belongs to a datatype, however it was typed."""
    if isinstance(term, str):
        return False
    builtin = BUILTINS.get(datatype)
    if builtin is None:
        return term.space != ILL_FORMED and datatype in (term.space, ANY_LITERAL)
    if term.space != builtin.space:
        return False
    if builtin.whole:
        number = as_integer(term)
        return number is not None and builtin.holds(number)
    if datatype == DECIMAL:
        return as_decimal(term) is not None
    if datatype in (term.datatype, builtin.space) or builtin.space == DECIMAL:
        return True
    if isinstance(term.value, Duration):
        return not (
            term.value.months if datatype == XSD + "dayTimeDuration" else term.value.seconds
        )
    return re.fullmatch(builtin.pattern or "", term.lexical) is not None


def as_string(term: Term) -> str | None:
    if isinstance(term, Literal) and term.space == STRING and isinstance(term.value, str):
        return term.value
    return None


def as_integer(term: Term) -> int | None:
    if isinstance(term, str) or term.space != DECIMAL:
        return None
    value = term.value
    if isinstance(value, int):
        return value
    return int(value) if isinstance(value, Decimal | Fraction) and value == int(value) else None


def as_decimal(term: Term) -> int | Decimal | None:
    if isinstance(term, str) or term.space != DECIMAL:
        return None
    value = term.value
    if isinstance(value, (int, Decimal)):
        return value
    assert isinstance(value, Fraction)
    places = value.denominator.bit_length()
    scaled = value * 10**places
    return Decimal(f"{scaled}e-{places}") if scaled.denominator == 1 else None


def as_text(term: Term, datatype: str) -> str | None:
    if isinstance(term, Literal) and has_datatype(term, datatype):
        return term.value if isinstance(term.value, str) else term.lexical
    return None


def as_number(term: Term, datatype: str) -> Number | None:
    value = _value(term, datatype)
    return value if isinstance(value, int | float | Decimal | Fraction) else None


def as_moment(term: Term, datatype: str) -> Moment | None:
    value = _value(term, datatype)
    return value if isinstance(value, Moment) else None


def as_duration(term: Term, datatype: str) -> Duration | None:
    value = _value(term, datatype)
    return value if isinstance(value, Duration) else None


def as_bytes(term: Term, datatype: str) -> bytes | None:
    value = _value(term, datatype)
    return value if isinstance(value, bytes) else None


def _value(term: Term, datatype: str) -> Value | None:
    return term.value if isinstance(term, Literal) and has_datatype(term, datatype) else None
