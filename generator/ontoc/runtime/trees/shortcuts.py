"""A way from a usual document to its model, on which pydantic's core does most of the checking.

It follows the outline of each class, and runs a checker only on what that leaves over. It takes
nothing but plain JSON, and raises `ValueError` or `RecursionError` for a document that it does
not take, which may still be valid: only the checkers refuse.
"""

import math
import sys
from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeAlias

from pydantic_core import CoreSchema, SchemaValidator
from pydantic_core import core_schema as native

from ..values.forms import Json
from .checking import check_named
from .fields import ANY, Plan, Ref
from .models import DocumentModel, ValueModel, built, model_named, slots_of
from .outlines import ClassOutline, Outline
from .reports import Check, Report, faults_of
from .values import designation

Read: TypeAlias = Callable[[Any], Any]

_MAX_DEPTH = 24
"""How deep outlines are followed, and free JSON below them. Each depth has its own validators."""
_MAX_DEFAULTS = 8
"""With more optional fields, one merge fills in the absent ones sooner than a default for each."""
_MAX_ORDERS = 64
_NOTHING = native.is_instance_schema(())
_TEXT = native.str_schema(strict=True)
_CLASSES: dict[str, list[type]] = {
    "string": [str],
    "boolean": [bool],
    "integer": [int],
    "number": [int, float],
    "array": [list],
    "object": [dict],
}
_ALL_CLASSES = [type(None), *(each for classes in _CLASSES.values() for each in classes)]
_INWARDS = {"ge": math.ceil, "gt": math.floor, "le": math.floor, "lt": math.ceil}
"""How a bound becomes a whole one that holds of the same integers."""


class _Blank(DocumentModel, frozen=True):
    """What a model is while it is filled: to assign to a slot is far quicker than any call."""

    __setattr__, __delattr__ = object.__setattr__, object.__delattr__


def shortcut(model: type[DocumentModel]) -> Read | None:
    """There is none for a class with no outline, nor for a subclass that adds fields or slots."""
    outline = _outline_of(model)
    if not outline or outline.fields.keys() != slots_of(model).keys():
        return None
    if model.__basicsize__ != _Blank.__basicsize__:
        return None
    read = _Reader(lambda: model, 0).read
    return (lambda value: read({"root": value})) if issubclass(model, ValueModel) else read


@cache
def _outline_of(model: type[DocumentModel]) -> ClassOutline | None:
    outline = getattr(sys.modules[check_named(model.class_check).__module__], "outline", None)
    return outline() if outline else None


@cache
def _reader(name: str, depth: int) -> Read:
    return _Reader(partial(model_named, name), depth).read


class _Reader:
    """Reads the objects of one class at one depth. The class is loaded when the first comes."""

    def __init__(self, load: Callable[[], type[DocumentModel]], depth: int) -> None:
        self._load, self._depth = load, depth
        self._divert: Read | None = self._prepare
        """Gives the model of an object that is to be read in another way."""
        self._orders: set[tuple[str, ...]] = set()
        """Some that keys have come in, all of which were fields."""

    def read(self, document: Any) -> object:
        if self._divert and (other := self._divert(document)) is not None:
            return other
        validate = self._values
        instance: Any = _new(_Blank)
        instance.__dict__ = validate(document)
        instance._order = order = tuple(document)
        instance.__pydantic_extra__ = {} if order in self._orders else self._extra(document)
        instance.__pydantic_private__ = None
        instance.__class__ = self._model
        if self._rest:
            _require(self._rest, document, Report())
        return instance

    def _prepare(self, document: object) -> object:
        model = self._model = self._load()
        if self._depth < _MAX_DEPTH and (outline := _outline_of(model)):
            self._values = SchemaValidator(_fields(model, outline, self._depth)).validate_python
            self._outline, self._rest = outline, outline.rest
            self._designator = model.designator_key, model.designated
            self._divert = self._as_designated if model.designated else None
        else:
            self._divert = self._without_outline
        return self.read(document)

    def _without_outline(self, document: Json) -> object:
        check, plan = check_named(self._model.class_check), Plan([self._model.__name__])
        if isinstance(document, dict):
            return _by_checker(check, plan, document)
        raise ValueError("it is no object")

    def _as_designated(self, document: Json) -> object:
        key, classes = self._designator
        name = designation(document, key, classes)
        if not name or model_named(name) is self._model:
            return None
        return _reader(name, self._depth)(document)

    def _extra(self, document: dict[str, object]) -> object:
        fields = self._outline.fields
        if document.keys() <= fields.keys():
            if len(self._orders) < _MAX_ORDERS:
                self._orders.add(tuple(document))
            return {}
        if self._outline.closed:
            raise ValueError("a key is no field")
        return _copier()({key: value for key, value in document.items() if key not in fields})


_new = object.__new__


def _fields(model: type[DocumentModel], outline: ClassOutline, depth: int) -> CoreSchema:
    """It gives the values of a model's fields, by their names."""
    fields: dict[str, native.TypedDictField] = {}
    is_wide = len(outline.fields) - len(outline.required) > _MAX_DEFAULTS
    for key, slot in slots_of(model).items():
        schema = _schema(outline.fields[key], slot.plan, depth + 1)
        if key not in outline.required and not is_wide:
            schema = native.with_default_schema(schema, default=None)
        fields[slot.name] = native.typed_dict_field(
            schema,
            required=key in outline.required,
            validation_alias=None if key == slot.name else key,
        )
    given = native.typed_dict_schema(fields, strict=True)
    completed = native.no_info_after_validator_function(dict.fromkeys(fields).__or__, given)
    return completed if is_wide else given


def _schema(outline: Outline, plan: Plan, depth: int) -> CoreSchema:
    schema: CoreSchema
    if outline.kind:
        schema = _of_kind(outline, plan, depth)
        schema = _checked(schema, outline.rest) if outline.rest else schema
    else:
        schema = _calling(partial(_by_checker, outline.rest, plan))
    if outline.options:
        choices: Any = dict.fromkeys(_ALL_CLASSES, schema) if outline.rest else {}
        for option in outline.options:
            choices |= dict.fromkeys(_CLASSES[option.kind], _schema(option, plan, depth))
        schema = native.tagged_union_schema(choices, type)
    return native.nullable_schema(schema) if outline.null else schema


def _of_kind(outline: Outline, plan: Plan, depth: int) -> CoreSchema:
    limits: Any = outline.limits
    match outline.kind:
        case "string":
            text = (
                native.literal_schema(sorted(outline.among))
                if outline.among
                else native.str_schema(strict=True, **limits)
            )
            return native.no_info_after_validator_function(Ref, text) if plan.link else text
        case "boolean":
            return native.bool_schema(strict=True)
        case "integer":
            whole: Any = {name: _INWARDS[name](bound) for name, bound in limits.items()}
            return native.int_schema(strict=True, **whole)
        case "number":  # An integer stays one.
            integer = _of_kind(outline._replace(kind="integer"), plan, depth)
            floating = native.float_schema(allow_inf_nan=False, **limits)
            return native.tagged_union_schema({int: integer, float: floating}, type)
        case "array":
            items = _schema(outline.items or Outline(), plan.items or ANY, depth + 1)
            return native.list_schema(items, strict=True, fail_fast=True, **limits)
        case _ if outline.items and not plan.models:
            values = _schema(outline.items, plan.values or ANY, depth + 1)
            return native.dict_schema(_TEXT, values, strict=True)
        case _ if plan.models == [outline.model] and not plan.values:
            return _calling(_reader(outline.model, depth))
        case _:
            return _NOTHING


_calling = native.no_info_plain_validator_function


def _checked(schema: CoreSchema, check: Check) -> CoreSchema:
    """Has a checker look at each value that a schema takes, and so has found to be plain JSON."""
    validate = SchemaValidator(schema).validate_python

    def read(value: Json) -> object:
        result = validate(value)
        _require(check, value, Report())
        return result

    return _calling(read)


def _by_checker(check: "Check | None", plan: Plan, given: object) -> object:
    value, report = _copier()(given), Report()
    if check:
        _require(check, value, report)
    return built(plan, value, report)


def _require(check: Check, value: Json, report: Report) -> None:
    for fault in faults_of(check, value, report):
        if fault.severity == "error":
            raise ValueError("the checker refuses it")


@cache
def _copier(depth: int = 0) -> Read:
    """Copies plain JSON."""
    if depth > _MAX_DEPTH:  # Pydantic would note a `ValueError`, and go on through every branch.
        raise RecursionError
    scalars: Any = dict.fromkeys((str, int, bool, type(None)), native.any_schema())
    scalars[float] = native.float_schema(allow_inf_nan=False)
    deeper = _calling(lambda value: _copier(depth + 1)(value))
    item = native.tagged_union_schema({**scalars, list: deeper, dict: deeper}, type)
    lists = native.list_schema(item, fail_fast=True)
    dicts = native.dict_schema(_TEXT, item)
    value = native.tagged_union_schema({**scalars, list: lists, dict: dicts}, type)
    return SchemaValidator(value).validate_python
