"""JSON Schemas combined by and, or and not, in their shortest plain form."""

from collections.abc import Callable, Iterable
from typing import TypeAlias, cast

from ...schema.terms import digest
from ..languages.data import to_json

Keywords: TypeAlias = dict[str, object]
JsonSchema: TypeAlias = bool | Keywords

_FEW = 8
"""Up to this many schemas are sooner compared in pairs than by their text."""
_COMPARED = 24
"""Up to this many are searched for one that makes another needless."""
_READ_TOGETHER = frozenset(
    ("$ref", "if", "properties", "additionalProperties", "contains", "minContains", "maxContains")
)
"""Keywords that change the meaning of their neighbours, or that old readers take alone."""


def all_of(schemas: Iterable[JsonSchema]) -> JsonSchema:
    parts = _distinct(schemas, neutral=True)
    if False in parts:
        return False
    if len(parts) == 1:
        return parts[0] or True
    merged: Keywords = {}
    rest: list[JsonSchema] = []
    for part in cast("list[Keywords]", parts):
        clashes = any(key in merged and merged[key] != value for key, value in part.items())
        if clashes or (_READ_TOGETHER & part.keys() and _READ_TOGETHER & merged.keys()):
            rest.append(part)
        else:
            merged |= part
    if rest:
        merged["allOf"] = [*cast("list[JsonSchema]", merged.get("allOf", [])), *rest]
    return merged or True


def any_of(schemas: Iterable[JsonSchema]) -> JsonSchema:
    flat = (each for schema in schemas for each in alternatives(schema))
    parts = _distinct(flat, neutral=False)
    if True in parts or len(parts) < 2:
        return True in parts or (bool(parts) and parts[0])
    return {"anyOf": parts}


def alternatives(schema: JsonSchema) -> list[JsonSchema]:
    if isinstance(schema, dict) and len(schema) == 1 and "anyOf" in schema:
        return cast("list[JsonSchema]", schema["anyOf"])
    return [schema]


def narrowest(schemas: list[JsonSchema]) -> list[JsonSchema]:
    """Of a value's schemas that all hold, those that no other makes needless."""
    return _without(schemas, _covers)


def broadest(schemas: list[JsonSchema]) -> list[JsonSchema]:
    """The same for those of which any may hold."""
    return _without(schemas, lambda schema, other: _covers(other, schema))


def _without(
    schemas: list[JsonSchema], is_needless: Callable[[JsonSchema, JsonSchema], bool]
) -> list[JsonSchema]:
    kept: list[JsonSchema] = []
    for schema in schemas if len(schemas) <= _COMPARED else ():
        if not any(is_needless(schema, other) for other in kept):
            kept = [*(other for other in kept if not is_needless(other, schema)), schema]
    return kept or schemas


def _covers(broad: JsonSchema, narrow: JsonSchema) -> bool:
    """Whether one schema plainly accepts all that another does."""
    options = alternatives(broad)

    def is_covered(schema: JsonSchema) -> bool:
        kind = keywords(schema).get("type")
        wider = [{"type": kind}, {"type": "number" if kind == "integer" else kind}]
        return any(each in options for each in (schema, *wider))

    return len(options) <= _COMPARED and all(map(is_covered, alternatives(narrow)))


def negation(schema: JsonSchema) -> JsonSchema:
    if isinstance(schema, bool):
        return not schema
    return cast("JsonSchema", schema["not"]) if schema.keys() == {"not"} else {"not": schema}


def keywords(schema: JsonSchema) -> Keywords:
    """A schema as an object, to which more can be added."""
    return schema if isinstance(schema, dict) else {} if schema else {"not": {}}


def digest_of(schema: object, size: int = 5) -> str:
    """A name for a definition that depends on its content alone."""
    return digest(to_json(schema, indent=False).decode(), size)


def _distinct(schemas: Iterable[JsonSchema], *, neutral: bool) -> list[JsonSchema]:
    parts = [schema for schema in schemas if schema is not neutral]
    if len(parts) > _FEW:
        return list({repr(part): part for part in parts}.values())
    return [part for index, part in enumerate(parts) if parts.index(part) == index]
