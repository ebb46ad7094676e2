"""Facets from their source form, checked against the datatype that they restrict."""

import re
from typing import cast, get_args

from ..runtime.values import iris
from ..runtime.values.datatypes import BUILTINS, space_of
from ..runtime.values.facets import matcher
from ..runtime.values.natives import MAX_DIGITS, decimal_text, exact_decimal
from ..runtime.values.temporal import MOMENTS
from ..runtime.values.terms import ILL_FORMED, Literal
from .expressions import Bound, BoundName, Facet, Language, Pattern, Size, SizeName

NUMERIC = (iris.DECIMAL, iris.DOUBLE, iris.FLOAT)
BINARY = (iris.XSD + "hexBinary", iris.XSD + "base64Binary")
ON_TIME_LINE = tuple(iris.XSD + name for name in MOMENTS)
ORDERED = (*NUMERIC, *ON_TIME_LINE, iris.DURATION)


class Unreadable(ValueError):
    """A part of a schema that has no meaning. The message says why."""


def facets_of(name: str, value: Literal, datatype: str) -> list[Facet]:
    """What an XSD facet, by its local name, asks of a datatype's values."""
    space = space_of(datatype)
    if name in get_args(BoundName):
        return [bound(cast("BoundName", name), value, datatype)]
    if name == "pattern":
        return [pattern(_from_xsd(value.lexical))]
    if name == "langRange":
        return [Language(value.lexical)]
    if name == "whiteSpace":  # It tells an XML parser how to read text, and constrains no value.
        return []
    if name == "explicitTimezone" and space in ON_TIME_LINE:
        zoned = "(?:Z|[+-][0-9]{2}:[0-9]{2})$"
        local = "^[^Z+]*(?:[^-][0-9]{2}:[0-9]{2}(?:\\.[0-9]+)?|[^:Z][0-9]{2})$|^[0-9]{2}:[0-9:.]+$"
        regex = {"required": zoned, "prohibited": local}.get(value.lexical)
        return [Pattern(regex)] if regex else []
    names = ("minLength", "maxLength") if name == "length" else (name,)
    if names[0] not in get_args(SizeName):
        raise Unreadable(f"{name} is not a facet")
    if (space != iris.DECIMAL) if "Digits" in name else space in (*ORDERED, iris.BOOLEAN):
        raise Unreadable(f"{name} does not apply to {iris.split(datatype)[1]}")
    return [Size(cast("SizeName", each), count(value)) for each in names]


def count(value: object) -> int:
    """A cardinality or a length."""
    text = value.lexical.strip() if isinstance(value, Literal) else ""
    if not re.fullmatch(r"\+?[0-9]{1,18}(?:\.0*)?", text):
        raise Unreadable(f"{text or value!s:.40} is not a whole number from 0 up")
    return int(text.partition(".")[0])


def bound(name: BoundName, value: Literal, datatype: str) -> Bound:
    """A bound in the value space of the datatype, however its author typed it."""
    space = space_of(datatype)
    if space not in ORDERED:
        raise Unreadable(f"{name} does not apply to {iris.split(datatype)[1]}")
    text = value.lexical.strip()
    if value.space != space:
        if space == iris.DECIMAL and (number := exact_decimal(text)) is not None:
            text = decimal_text(number)
        value = Literal(text, space)
    if value.space == ILL_FORMED or text == "NaN" or len(text) > MAX_DIGITS:
        example = BUILTINS[space].example
        raise Unreadable(f"the bound {text:.40} is not written like {example}")
    return Bound(name, value)


def pattern(regex: str) -> Pattern:
    """A pattern that the linear-time engine of the checkers can run."""
    from pydantic_core import SchemaError

    try:
        re.compile(regex)
        matcher(regex)
    except (re.error, SchemaError, OverflowError, RecursionError) as error:
        cause = str(error).strip().rpartition("\n")[2].strip()
        raise Unreadable(f"the pattern {regex:.60} cannot be run: {cause}") from None
    return Pattern(regex)


def _from_xsd(source: str) -> str:
    """An XSD pattern, which is anchored and has classes of its own, as a portable one."""
    if re.fullmatch(
        r"(?:[\w ,:;@/=|?*+(){}-]|\\[d.+*?()-]|\[\^?[\w .:@/+-]+\])*", source, re.ASCII
    ):
        return f"^(?:{source})$"  # These mean the same everywhere, and spare a slow import.
    from elementpath.regex import RegexError, translate_pattern

    # Authors used to other dialects add anchors, and never mean the characters themselves.
    if source.startswith("^") and re.search(r"(?<!\\)\$$", source):
        source = source[1:-1]

    def in_brackets(match: re.Match[str]) -> str:
        return f"[{match[0]}]" if match[0] in (r"\w", r"\W", r"\s", r"\S") else match[0]

    source = re.sub(r"\[(?:\\.|[^\]\\])*\]|\\.", in_brackets, source)
    try:
        regex = translate_pattern(
            source, lazy_quantifiers=False, back_references=False, anchors=False
        )
    except RegexError as error:
        raise Unreadable(f"the pattern {source:.60} is not XSD: {error}") from None
    return regex.removesuffix(r"(?!\n\Z)")
