"""Field types for the XSD datatypes. Unlike pydantic's own, they round and drop nothing."""

import datetime as _datetime
import decimal as _decimal
import math
import re
from collections.abc import Callable
from typing import Annotated, TypeAlias, cast

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema, core_schema

from ..values import iris, natives, temporal, terms
from ..values.datatypes import BUILTINS, DECIMAL_PATTERN, LANGUAGE_PATTERN
from ..values.forms import LANGUAGE, NOT_FINITE, VALUE, is_document
from .references import json_form, mixed


class Converted:
    """Prepares input for a strict schema, and says how values are written to JSON."""

    def __init__(
        self, convert: Callable[[object], object], write: Callable[..., object] | None = None
    ) -> None:
        self._convert = convert
        self._write = write

    def __get_pydantic_core_schema__(
        self, source: type, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        inner = handler(source)
        if inner["type"] in ("int", "float", "decimal"):
            inner = _with(inner, {"strict": True})
        schema = core_schema.no_info_before_validator_function(self._convert, inner)
        if self._write:
            schema["serialization"] = json_form(self._write)
        return schema


class Parsed:
    """Validates with one function alone. In JSON the value is text, unless said otherwise."""

    def __init__(
        self,
        parse: Callable[[object], object],
        write: Callable[..., object],
        json_schema: dict[str, str],
    ) -> None:
        self.parse = parse
        self._write = write
        self._json_schema = json_schema

    def __get_pydantic_core_schema__(
        self, source: type, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        written = json_form(self._write)
        return core_schema.no_info_plain_validator_function(self.parse, serialization=written)

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        return dict(self._json_schema)


class Strict:
    """Takes a value only as its own JSON type: not `1` for true, nor bytes for text."""

    def __get_pydantic_core_schema__(
        self, source: type, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        return (
            core_schema.bool_schema(strict=True)
            if source is bool
            else core_schema.str_schema(strict=True)
        )


class Facets:
    """Bounds, lengths or a pattern, by the names that pydantic's `Field` has for them."""

    def __init__(self, **limits: object) -> None:
        self._limits = limits

    def __get_pydantic_core_schema__(
        self, source: type, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        # `Field` would check them in Python after the conversion. Within it, they run natively.
        schema = handler(source)
        if schema["type"] == "function-before":
            return _with(schema, {"schema": _with(schema["schema"], self._limits)})
        return _with(schema, self._limits)


def _with(schema: CoreSchema, settings: dict[str, object]) -> CoreSchema:
    changed: object = {**schema, **settings}
    return cast("CoreSchema", changed)


def whole(value: object) -> object:
    if type(value) is int:
        return value
    if isinstance(value, bool):
        raise ValueError("a boolean is not an integer")  # noqa: TRY004 - pydantic catches this type
    if isinstance(value, float | _decimal.Decimal):
        number = terms.as_integer(natives.to_literal(_decimal.Decimal(str(value))))
        return value if number is None else number
    return value


def exact(value: object) -> object:
    if isinstance(value, str):
        return _decimal.Decimal(value) if re.fullmatch(DECIMAL_PATTERN, value) else value
    if type(value) in (int, float):
        return _decimal.Decimal(repr(value))
    return value


def floating(value: object) -> object:
    if isinstance(value, _decimal.Decimal) or (isinstance(value, str) and value in NOT_FINITE):
        return math.nan if value == "NaN" else float(value)
    return value


def _floating_json(value: float) -> float | str:
    return value if math.isfinite(value) else natives.floating_text(value)


def _moment(kind: str, parse: Callable[[str], object]) -> Parsed:
    example = BUILTINS[iris.XSD + kind].example

    def convert(value: object) -> object:
        if isinstance(value, _datetime.date | _datetime.time) and temporal.kind_of(value) == kind:
            return value
        try:
            return parse(value if isinstance(value, str) else "")
        except ValueError:
            raise ValueError(f"expected an xsd:{kind}, such as {example}") from None

    json_format = "date-time" if kind == "dateTime" else kind
    return Parsed(convert, temporal.to_lexical, {"type": "string", "format": json_format})


def _duration(value: object) -> temporal.Duration:
    if isinstance(value, str | _datetime.timedelta):
        return temporal.Duration(value)
    if isinstance(value, temporal.Duration):
        return value
    raise ValueError("expected an xsd:duration, such as P1DT2H")


def _lang_string(value: object) -> natives.LangString:
    if isinstance(value, natives.LangString):
        value = _lang_json(value)
    if is_document(value) and len(value) == 2:
        text, tag = value.get(VALUE), value.get(LANGUAGE)
        if isinstance(text, str) and isinstance(tag, str) and re.fullmatch(LANGUAGE_PATTERN, tag):
            return natives.LangString(text, tag)
    raise ValueError(f'expected text with a language: {{"{VALUE}": …, "{LANGUAGE}": "en"}}')


def _lang_json(value: natives.LangString) -> dict[str, str]:
    return {VALUE: value.text, LANGUAGE: value.language}


def lexical(datatype: str) -> Parsed:
    """For a datatype that has no Python type: the value is its text."""

    def convert(value: object) -> str:
        if isinstance(value, str) and terms.has_datatype(terms.Literal(value, datatype), datatype):
            return value
        raise ValueError(f"expected the text of a {iris.split(datatype)[1]}")

    return Parsed(convert, str, {"type": "string"})


WHOLE = Converted(whole)
DAY = _moment("date", temporal.to_date)

String: TypeAlias = Annotated[str, Strict()]
Boolean: TypeAlias = Annotated[bool, Strict()]
Integer: TypeAlias = Annotated[int, WHOLE]
Decimal: TypeAlias = Annotated[_decimal.Decimal, Converted(exact, natives.decimal_text)]
Double: TypeAlias = Annotated[float, Converted(floating, _floating_json)]
Date: TypeAlias = Annotated[_datetime.date, DAY]
DateTime: TypeAlias = Annotated[_datetime.datetime, _moment("dateTime", temporal.to_datetime)]
Time: TypeAlias = Annotated[_datetime.time, _moment("time", temporal.to_time)]
Duration: TypeAlias = Annotated[
    temporal.Duration, Parsed(_duration, str, {"type": "string", "format": "duration"})
]
LangString: TypeAlias = Annotated[
    natives.LangString, Parsed(_lang_string, _lang_json, {"type": "object"})
]
Text: TypeAlias = Annotated[String | LangString, mixed("xsd:string", "rdf:langString")]
"""With a language or without."""
Literal: TypeAlias = terms.Literal
Value: TypeAlias = natives.Native
"""Any literal's Python value."""
