"""The JSON Schema of one model, from the package's `schema.json`."""

import json
from collections.abc import Iterator
from functools import cache
from typing import cast
from urllib.parse import unquote

from ..hierarchy import reachable
from ..values.forms import Json
from ..vocabulary import package_file
from .values import plain

_MAX_INLINED = 2


@cache
def _definitions() -> dict[str, Json]:
    return cast("dict[str, Json]", json.loads(package_file("schema.json"))["$defs"])


def _target(schema: dict[str, Json]) -> str:
    reference = schema.get("$ref")
    name = unquote(reference.removeprefix("#/$defs/")) if isinstance(reference, str) else ""
    return name if name in _definitions() else ""


def _targets(schema: Json) -> Iterator[str]:
    if isinstance(schema, dict) and (name := _target(schema)):
        yield name
    if isinstance(schema, dict | list):
        for part in schema.values() if isinstance(schema, dict) else schema:
            yield from _targets(part)


def whole_schema(name: str) -> Json:
    """A class's schema, with the definitions that it needs."""
    definitions = _definitions()
    own = cast("dict[str, Json]", definitions[name])
    needed = reachable(_targets(own), lambda each: _targets(definitions[each]))
    shared: dict[str, Json] = {each: definitions[each] for each in sorted(needed)}
    return plain({**own, "$defs": shared} if shared else own)


def inlined_schema(name: str) -> Json:
    """The same with no reference, to stand within another schema. It is cut off at some depth."""

    def inlined(schema: Json, depth: int) -> Json:
        if isinstance(schema, list):
            return [inlined(part, depth) for part in schema]
        if not isinstance(schema, dict):
            return schema
        target = _target(schema)
        own = {k: inlined(v, depth) for k, v in schema.items() if not (target and k == "$ref")}
        if target and depth < _MAX_INLINED:
            return {"allOf": [inlined(_definitions()[target], depth + 1), own]}
        # What was cut off could turn these into refusals of valid documents.
        return {
            "anyOf" if key == "oneOf" and isinstance(part, list) else key: part
            for key, part in own.items()
            if key not in ("not", "if") or not any(_targets(schema[key]))
        }

    return inlined(_definitions()[name], 0)
