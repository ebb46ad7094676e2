"""Assertions in the annotation vocabulary: `{kind: [its fields, in order]}`."""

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


@cache
def write_assertion(assertion: Assertion) -> dict[str, Json]:
    values = (getattr(assertion, field.name) for field in dataclasses.fields(assertion))
    return {_NAMES[type(assertion)]: [_written(value) for value in values]}


def _written(value: object) -> Json:
    if isinstance(value, tuple):
        return [_written(item) for item in value]
    return write_assertion(value) if isinstance(value, Assertion) else cast("Json", value)


def read_assertion(node: Node) -> Assertion:
    name = next(iter(node.values), "")
    if len(node.values) != 1 or name not in _KINDS:
        raise node.error(name, "this is not an assertion", suggestion(name, _KINDS))
    hints, given = _hints(name), node.items(name)
    if len(given) != len(hints):
        raise node.error(name, f"expected a list of {len(hints)} values")
    kind = cast("Callable[..., Assertion]", _KINDS[name])
    return kind(*(_read(value, hint, node, name) for value, hint in zip(given, hints, strict=True)))


@cache
def _hints(name: str) -> list[object]:
    return list(get_type_hints(_KINDS[name]).values())


def _read(value: Json, hint: object, node: Node, key: str) -> object:
    origin, options = get_origin(hint), get_args(hint)
    if origin is tuple and isinstance(value, list):
        return tuple(_read(item, options[0], node, key) for item in value)
    if isinstance(value, dict) and hint == Assertion:
        return read_assertion(node.child(key, value))
    if value in options if origin is Constant else type(value) in (hint, *options):
        return value
    raise node.error(key, f"{value!r:.60} does not belong here", "see docs/linkml.md")
