"""A second validator for a model, which takes the usual documents with next to no Python.

It is cut from the model's own schema: each of our Python functions gives way to the native
schema for the values that it merely passes or converts. What the shortcut does not take goes to
the model itself, which alone refuses.
"""

from datetime import date
from decimal import Decimal
from typing import Any

from pydantic_core import CoreSchema, SchemaValidator
from pydantic_core import core_schema as native

from ..values import iris
from ..values.datatypes import DECIMAL_PATTERN
from ..values.forms import Form
from ..values.refs import Ref
from . import xsd
from .entity import Entity, expand
from .plural import unordered
from .references import Reference, Values

_NOTHING = native.is_instance_schema(())
_TEXT = native.str_schema(strict=True)


def _text(pattern: str) -> CoreSchema:
    return native.str_schema(pattern=f"^(?:{pattern})$", strict=True)


_FULL_IRI = _text(iris.NODE_PATTERN.replace("_):", "_)://"))
_REFERENCE = native.no_info_after_validator_function(Ref, _FULL_IRI)
_DAY = native.no_info_after_validator_function(
    date.fromisoformat, _text("[0-9]{4}-[0-9]{2}-[0-9]{2}")
)


def shortcut(model: type[Entity]) -> SchemaValidator | None:
    """There is none for a model that has more to it than its fields, or is always checked."""
    own: Any = model.__pydantic_core_schema__
    schema, hooks = own.get("schema", {}), model.__pydantic_decorators__.model_validators
    if (
        len(hooks) > 1
        or "type" in model.checked_fields
        or schema.get("type") != "model"
        or model.__pydantic_custom_init__
        or model.__pydantic_post_init__
    ):
        return None
    fields: dict[str, Any] = {}
    for name, field in schema["schema"]["fields"].items():
        usual = _usual(field["schema"])
        if name == "type" or name in model.checked_fields:
            only = native.literal_schema([model.__name__]) if name == "type" else _NOTHING
            usual = {**usual, "schema": only} if usual["type"] == "default" else only
        fields[name] = {**field, "schema": usual}
    if fields["type"]["schema"].get("default") != model.__name__:
        return None
    inner = {**schema["schema"], "fields": fields, "extras_schema": _NOTHING}
    whole: Any = {**schema, "schema": inner}
    return SchemaValidator(whole, schema["config"])


def _usual(schema: Any) -> Any:
    match schema["type"]:
        case "str" | "bool" | "int" | "literal":
            return schema
        case "default" | "nullable":
            return {**schema, "schema": _usual(schema["schema"])}
        case "list":
            return {**schema, "strict": True, "items_schema": _usual(schema["items_schema"])}
        case "function-before" | "function-after" | "function-plain":
            return _in_place_of(schema["function"]["function"], schema)
        case _:
            return _NOTHING


def _in_place_of(function: Any, schema: Any) -> Any:
    inner = schema.get("schema")
    owner: Any = getattr(function, "__self__", None)
    if function is expand:
        return _FULL_IRI
    if function is unordered:
        return {**schema, "schema": _usual(inner)}
    if function is xsd.floating or (function is xsd.whole and inner["type"] == "int"):
        return inner
    if function is xsd.exact:
        lax: Any = {**inner, "strict": False}
        spelt = native.no_info_before_validator_function(repr, lax)
        text = native.chain_schema([_text(DECIMAL_PATTERN), lax])
        return _by_type({str: text, float: spelt, int: lax, Decimal: lax})
    if function is xsd.DAY.parse:
        return native.json_or_python_schema(_DAY, _by_type({str: _DAY, date: native.any_schema()}))
    if inner is None and getattr(function, "__module__", "") == xsd.__name__:
        return schema
    if type(owner) in (Values, Reference):
        return _of_form(owner.form, schema)
    return _NOTHING


def _of_form(form: Form, schema: Any) -> CoreSchema:
    """No entity nests in a shortcut, since each level would then be validated twice over."""
    if form.only_references:
        in_python = _by_type({str: _REFERENCE, Ref: _REFERENCE})
        return native.json_or_python_schema(_REFERENCE, in_python)
    choices = {str: _TEXT if form.keeps_text else schema, int: schema, float: schema, bool: schema}
    return _by_type({**choices, Ref: _REFERENCE} if form.references else choices)


def _by_type(choices: dict[Any, Any]) -> CoreSchema:
    """By a value's very class: a subclass of `str` may hold a nested entity."""
    return native.tagged_union_schema(choices, discriminator=type)
