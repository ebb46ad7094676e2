"""Bounds on decimals that are written as JSON strings, which only a pattern can hold."""

from decimal import Decimal

from ...schema.expressions import BoundName

MAX_DIGITS = 40
_FRACTION = r"(?:\.[0-9]*)?"
_ANY = r"[0-9]*(?:\.[0-9]*)?"


def bound_pattern(name: BoundName, bound: Decimal) -> str | None:
    """A pattern that, of all well-formed decimals, matches those within a bound."""
    whole, _, fraction = format(bound.copy_abs(), "f").partition(".")
    whole, fraction = whole.lstrip("0"), fraction.rstrip("0")
    if len(whole + fraction) > MAX_DIGITS:
        return None
    at_least, inclusive = name.startswith("min"), name.endswith("Inclusive")
    # Towards zero from the bound lie the smaller sizes of its own sign, and all of the other sign.
    negative = bound < 0 or (bound == 0 and not at_least)
    own, other = ("-", r"\+?") if negative else (r"\+?", "-")
    outwards = at_least != negative
    sizes = _larger(whole, fraction) if outwards else _smaller(whole, fraction)
    equal = [_equal(whole, fraction)] * inclusive
    options = [f"{own}0*(?:{'|'.join([*sizes, *equal])})"]
    if not outwards:
        options.append(other + _ANY)
    elif bound == 0 and inclusive:
        options.append(f"{other}0*{equal[0]}")
    return f"^(?:{'|'.join(options)})$"


def _equal(whole: str, fraction: str) -> str:
    return rf"{whole}\.{fraction}0*" if fraction else rf"{whole}(?:\.0*)?"


def _digits(count: int) -> str:
    return "[0-9]" * count if count < 2 else f"[0-9]{{{count}}}"


def _larger(whole: str, fraction: str) -> list[str]:
    options = [f"[1-9][0-9]{{{len(whole)},}}{_FRACTION}"]
    for index, digit in enumerate(whole):
        if digit < "9":
            rest = _digits(len(whole) - index - 1)
            options.append(f"{whole[:index]}[{int(digit) + 1}-9]{rest}{_FRACTION}")
    for index, digit in enumerate(fraction):
        if digit < "9":
            options.append(rf"{whole}\.{fraction[:index]}[{int(digit) + 1}-9][0-9]*")
    return [*options, rf"{whole}\.{fraction}0*[1-9][0-9]*"]


def _smaller(whole: str, fraction: str) -> list[str]:
    options = [f"[0-9]{{0,{len(whole) - 1}}}{_FRACTION}"] if whole else []
    for index, digit in enumerate(whole):
        if digit > "0":
            rest = _digits(len(whole) - index - 1)
            options.append(f"{whole[:index]}[0-{int(digit) - 1}]{rest}{_FRACTION}")
    for index, digit in enumerate(fraction):
        if digit > "0":
            options.append(rf"{whole}\.{fraction[:index]}(?:[0-{int(digit) - 1}][0-9]*|0*)")
    return [*options, *[whole] * bool(fraction)]
