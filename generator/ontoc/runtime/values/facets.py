"""The facets that take more than a comparison."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import cache

from .terms import Literal, Term, as_decimal


@cache
def matcher(pattern: str) -> Callable[[str], bool]:
    """A search for a pattern in linear time, by the engine that the models use too."""
    from pydantic_core import SchemaValidator, core_schema

    return SchemaValidator(core_schema.str_schema(pattern=pattern)).isinstance_python


def matches(term: Term, pattern: str) -> bool:
    return isinstance(term, Literal) and matcher(pattern)(term.lexical)


def in_language(term: Term, wanted: str) -> bool:
    """Whether a literal's language tag falls in a basic language range, such as `en` or `*`."""
    if isinstance(term, str) or not term.language:
        return False
    return wanted == "*" or f"{term.language}-".startswith(f"{wanted.lower()}-")


def total_digits(term: Term) -> int:
    whole, fraction = _digits(term)
    return max(len(whole + fraction), 1)


def fraction_digits(term: Term) -> int:
    return len(_digits(term)[1])


def _digits(term: Term) -> tuple[str, str]:
    whole, _, fraction = format(Decimal(as_decimal(term) or 0), "f").lstrip("-").partition(".")
    return whole.lstrip("0"), fraction.rstrip("0")


def with_flags(pattern: str, flags: str) -> str:
    """A pattern with XPath's flags written into it."""
    if "q" in flags:
        pattern, flags = re.sub(r"([\\.+*?()|\[\]{}^$])", r"\\\1", pattern), flags.replace("x", "")
    inline = "".join(sorted(set(flags) - {"q"}))
    return f"(?{inline}){pattern}" if inline else pattern
