"""Arithmetic that never rounds: in decimals where they are exact, and else in fractions."""

import operator
from collections.abc import Callable, Collection, Iterable
from decimal import Context, Decimal, DivisionByZero, Inexact, InvalidOperation
from fractions import Fraction
from functools import reduce
from math import floor
from typing import TypeAlias

from .truth import Gap, Unknown

Number: TypeAlias = int | Decimal | Fraction

MAX_BITS = 16_384
"""The size of a result's numerator or denominator: about 4,900 digits."""

_DECIMALS = Context(38, Emin=-999, Emax=999, traps=[Inexact, DivisionByZero, InvalidOperation])
_PLAIN = (int, Decimal)
_BY_ZERO = Gap("division by zero")


def _exact(
    of_decimals: Callable[[int | Decimal, int | Decimal], Decimal],
    of_fractions: Callable[[Fraction, Fraction], Fraction],
) -> Callable[[Number, Number], Number]:
    def apply(left: Number, right: Number) -> Number:
        if isinstance(left, _PLAIN) and isinstance(right, _PLAIN):
            try:
                return of_decimals(left, right)
            except ArithmeticError:
                pass
        try:
            return _held(of_fractions(Fraction(left), Fraction(right)))
        except ZeroDivisionError:
            raise Unknown(_BY_ZERO) from None

    return apply


def _held(result: Fraction) -> Fraction:
    if max(result.numerator.bit_length(), result.denominator.bit_length()) > MAX_BITS:
        raise Unknown(Gap("a number grows past 4,900 digits"))
    return result


add = _exact(_DECIMALS.add, operator.add)
subtract = _exact(_DECIMALS.subtract, operator.sub)
multiply = _exact(_DECIMALS.multiply, operator.mul)
divide = _exact(_DECIMALS.divide, lambda first, second: first / second)


def magnitude(number: Number) -> Number:
    if isinstance(number, Decimal):
        return number.copy_abs()
    return -number if number < 0 else number


def quotient(left: Number, right: Number) -> int:
    return floor(divide(left, right))


def remainder(left: Number, right: Number) -> Number:
    return subtract(left, multiply(quotient(left, right), right))


def power(base: Number, exponent: int) -> Number:
    result = reduce(multiply, [1, *[base] * abs(exponent)])
    return result if exponent >= 0 else divide(1, result)


def rounded(number: Number, places: int = 0) -> Number:
    """To the nearest, and a half away from zero."""
    whole = floor(abs(Fraction(number)) * Fraction(10) ** places + Fraction(1, 2))
    return multiply(-whole if number < 0 else whole, Decimal(f"1e{-places}"))


def total(numbers: Iterable[Number]) -> Number:
    return reduce(add, [0, *numbers])


def mean(numbers: Collection[Number]) -> Number:
    return divide(total(numbers), len(numbers))


def number_text(number: Number) -> str:
    """A number for people. One that no short decimal holds is marked as near."""
    if isinstance(number, Fraction):
        near = Context(12).divide(number.numerator, number.denominator)
        return ("" if near == number else "about ") + format(near, "f")
    return format(Decimal(number), "f")
