"""Assertions in the annotation vocabulary: `{kind: {field: value}}`."""

import dataclasses
from collections.abc import Callable
from functools import cache
from typing import Literal as Constant
from typing import cast, get_args, get_origin, get_type_hints

from ..runtime.errors import suggestion
from ..runtime.values.forms import Json
from ..schema.assertions import Assertion
from ..schema.spelling import snake
from .nodes import Node

_KINDS: dict[str, type] = {snake(kind.__name__): kind for kind in get_args(Assertion)}
_NAMES = {kind: name for name, kind in _KINDS.items()}
_EMPTY_TEXT: Json = {"text": ""}


@cache
def write_assertion(assertion: Assertion) -> dict[str, Json]:
    fields = ((each, getattr(assertion, each.name)) for each in dataclasses.fields(assertion))
    stated = {each.name: _written(value) for each, value in fields if value != each.default}
    return {_NAMES[type(assertion)]: stated}


def _written(value: object) -> Json:
    if isinstance(value, tuple):
        # LinkML's loader refuses a list that holds anything empty.
        return [_written(item) or _EMPTY_TEXT for item in value]
    return write_assertion(value) if isinstance(value, Assertion) else cast("Json", value)


def read_assertion(node: Node) -> Assertion:
    name = next(iter(node.values), "")
    if len(node.values) != 1 or name not in _KINDS:
        raise node.error(name, "this is not an assertion", suggestion(name, _KINDS))
    hints = _hints(name)
    given = node.node(name).only(hints)
    fields = {key: _read(value, hints[key], given, key) for key, value in given.values.items()}
    try:
        return cast("Callable[..., Assertion]", _KINDS[name])(**fields)
    except TypeError:
        raise node.error(name, f"it needs {' and '.join(hints)}") from None


@cache
def _hints(name: str) -> dict[str, object]:
    return get_type_hints(_KINDS[name])


def _read(value: Json, hint: object, node: Node, key: str) -> object:
    origin, options = get_origin(hint), get_args(hint)
    if origin is tuple and isinstance(value, list):
        return tuple(_read("" if v == _EMPTY_TEXT else v, options[0], node, key) for v in value)
    if isinstance(value, dict) and hint == Assertion:
        return read_assertion(node.child(key, value))
    if value in options if origin is Constant else type(value) in (hint, *options):
        return value
    raise node.error(key, f"{value!r:.60} does not belong here", "see docs/linkml.md")
