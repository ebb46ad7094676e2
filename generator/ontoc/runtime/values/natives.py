"""Literals as Python values."""

import math
import re
from datetime import date, time, timedelta
from decimal import Decimal
from typing import TypeAlias

from . import iris, temporal
from .datatypes import DECIMAL_PATTERN, base_of
from .temporal import Duration
from .terms import ILL_FORMED, Literal

MAX_DIGITS = 4_000
"""The most digits that a number may stand for, which keeps `1e999999999` from being spelt out."""


class LangString:
    """Text in a language: `LangString("Hallo", "de")`."""

    __slots__ = ("language", "text")

    def __init__(self, text: str, language: str) -> None:
        self.text = text
        self.language = language.lower()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, LangString):
            return NotImplemented
        return (self.text, self.language) == (other.text, other.language)

    def __hash__(self) -> int:
        return hash((self.text, self.language))

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"LangString({self.text!r}, {self.language!r})"


Native: TypeAlias = (
    str | bool | int | float | Decimal | date | time | Duration | LangString | Literal
)


def to_native(literal: Literal) -> Native:
    """The Python value of a literal, or the literal itself if no Python type stands for it."""
    value, lexical = literal.value, literal.lexical
    match base_of(literal.datatype) if literal.space != ILL_FORMED else None:
        case iris.STRING | iris.BOOLEAN | iris.INTEGER | iris.DECIMAL | iris.DOUBLE | iris.DURATION:
            assert isinstance(value, str | int | Decimal | float | Duration)
            return value
        case iris.LANG_STRING:
            return LangString(lexical, literal.language or "")
        case iris.DATE:
            return temporal.to_date(lexical)
        case iris.DATE_TIME:
            return temporal.to_datetime(lexical)
        case iris.TIME:
            return temporal.to_time(lexical)
        case _:
            return literal


def to_literal(value: object) -> Literal:
    """The literal that a Python value stands for, going by its type alone."""
    match value:
        case Literal():
            return value
        case str():
            return Literal(str(value))
        case bool():
            return Literal(str(value).lower(), iris.BOOLEAN)
        case int():
            return Literal(str(value), iris.INTEGER)
        case float():
            return Literal(floating_text(value), iris.DOUBLE)
        case Decimal():
            return Literal(decimal_text(value), iris.DECIMAL)
        case LangString():
            return Literal(value.text, iris.LANG_STRING, value.language)
        case date() | time():
            return Literal(temporal.to_lexical(value), iris.XSD + temporal.kind_of(value))
        case Duration():
            return Literal(value.lexical, iris.DURATION)
        case timedelta():
            return Literal(Duration(value).lexical, iris.DURATION)
        case _:
            raise ValueError(f"a {type(value).__name__} is not a value")


def decimal_text(value: Decimal) -> str:
    """A decimal without an exponent, as XSD wants it."""
    return format(value, "f") if abs(value.adjusted()) <= MAX_DIGITS else str(value)


def floating_text(value: float) -> str:
    if math.isfinite(value):
        return repr(value)
    return "NaN" if math.isnan(value) else "INF" if value > 0 else "-INF"


def exact_number(text: str) -> float | Decimal:
    """A JSON number with a fraction: a float if that loses no digit, and else a decimal."""
    number = float(text)
    if len(text) < 16 and "e" not in text.lower():
        return number
    exact = Decimal(text)
    return number if Decimal(repr(number)) == exact else exact


def exact_decimal(text: str) -> Decimal | None:
    """The finite number that a text stands for, with or without an exponent."""
    if re.fullmatch(f"{DECIMAL_PATTERN}(?:[eE][+-]?[0-9]{{1,4}})?", text):
        return Decimal(text)
    return None
