"""Tool definitions in each provider's dialect.

A keyword that a provider does not take moves into the description. The tool itself still
enforces it, since every call is validated against the ontology.
"""

import json
from collections.abc import Sequence
from typing import NamedTuple

from ..errors import refusal
from ..values.forms import Json
from .arguments import MORE, texts
from .definitions import (
    Schema,
    as_array,
    as_object,
    definition,
    grouped_arguments,
    matching,
    shipped,
)
from .openapi import openapi_of

PROVIDERS = ("mcp", "openai", "anthropic", "gemini", "openapi")

_STRUCTURE = ("type", "title", "description", "properties", "required", "items", "anyOf", "enum")
_BOUNDS = ("minimum", "maximum", "minItems", "maxItems")


class _Dialect(NamedTuple):
    keywords: frozenset[str]
    all_required: bool = False
    max_enum: int = 1_000


_OPENAI_STRICT = _Dialect(
    frozenset(
        (
            *_STRUCTURE,
            *_BOUNDS,
            "additionalProperties",
            "pattern",
            "exclusiveMinimum",
            "exclusiveMaximum",
        )
    ),
    all_required=True,
    max_enum=250,
)
_ANTHROPIC_STRICT = _Dialect(frozenset((*_STRUCTURE, "additionalProperties", "pattern")))
_GEMINI = _Dialect(frozenset((*_STRUCTURE, *_BOUNDS, "pattern", "minLength", "maxLength")))

MAX_TOOLS = {"openai": 128, "gemini": 512, "anthropic strict": 20}
"""How many tools one request may carry."""


def export_tools(provider: str = "mcp", names: Sequence[str] = (), *, strict: bool = False) -> Json:
    """The definitions of all tools, or of those that match the `names`, such as `create_*`.

    `mcp` and `openapi` give a document, and the others the list that a request takes.
    """
    tools = [definition(name) for name in matching(texts(names or "*"), shipped())]
    match provider:
        case "mcp":
            return {"tools": list(tools)}
        case "openai":
            return [{"type": "function", "function": _openai(tool, strict)} for tool in tools]
        case "anthropic":
            return [_anthropic(tool, strict) for tool in tools]
        case "gemini":
            return [{**_head(tool), "parameters": _fitted(_input(tool), _GEMINI)} for tool in tools]
        case "openapi":
            return openapi_of(tools)
        case _:
            raise refusal("usage", provider, f"the providers are {', '.join(PROVIDERS)}")


def _head(tool: Schema) -> Schema:
    return {"name": tool["name"], "description": tool["description"]}


def _input(tool: Schema) -> Schema:
    return as_object(tool["inputSchema"])


def _openai(tool: Schema, strict: bool) -> Schema:
    fitted = _fitted(_input(tool), _OPENAI_STRICT) if strict else {}
    # A tool past the limits of strict mode would fail the whole request, so it goes without.
    strict = strict and _depth(fitted) <= 10 and _count(fitted, "enum") <= 1_000
    return {**_head(tool), "parameters": fitted if strict else _input(tool), "strict": strict}


def _anthropic(tool: Schema, strict: bool) -> Schema:
    schema = _input(tool)
    fitted = _fitted(schema, _ANTHROPIC_STRICT) if strict else {}
    if not strict or _count(fitted, "properties") - _count(fitted, "required") > 24:
        return {**_head(tool), "input_schema": schema}
    return {**_head(tool), "input_schema": fitted, "strict": True}


def _parts(schema: Schema) -> list[Schema]:
    nested = [*as_object(schema.get("properties")).values(), *as_array(schema.get("anyOf"))]
    return [as_object(part) for part in (*nested, schema.get("items")) if part]


def _depth(schema: Schema) -> int:
    return (schema.get("type") in ("object", "array")) + max(map(_depth, _parts(schema)), default=0)


def _count(schema: Schema, keyword: str) -> int:
    own = schema.get(keyword)
    return (len(own) if isinstance(own, list | dict) else 0) + sum(
        _count(p, keyword) for p in _parts(schema)
    )


def _fitted(schema: Schema, dialect: _Dialect) -> Schema:
    """A schema within a dialect, which accepts all that the original does."""
    if schema.get("type") == "object" and "properties" not in schema:
        return {
            "type": "string",
            "description": f"{schema.get('description', '')} A JSON object, as text.".strip(),
        }
    if "patternProperties" in schema:
        schema = _with_more(schema)
    kept = {key: value for key, value in schema.items() if key in dialect.keywords}
    choices = as_array(kept.get("enum"))
    textual = dialect is not _GEMINI or all(isinstance(choice, str) for choice in choices)
    if len(choices) > dialect.max_enum or not textual:
        del kept["enum"]
    if "type" not in kept and "anyOf" not in kept:
        kept["anyOf"] = [{"type": name} for name in ("string", "number", "boolean")]
    elif "anyOf" in kept and "type" in kept:
        del kept["anyOf"]
    left = {key: value for key, value in schema.items() if key not in kept and key not in _UNSAID}
    if left and len(said := json.dumps(left, ensure_ascii=False)) < 400:
        kept["description"] = f"{kept.get('description', '')} It must also satisfy {said}".strip()
    if "items" in kept:
        kept["items"] = _fitted(as_object(kept["items"]), dialect)
    if "anyOf" in kept:
        kept["anyOf"] = [_fitted(as_object(option), dialect) for option in as_array(kept["anyOf"])]
    if "properties" in kept:
        required = as_array(kept.get("required"))
        properties = {
            key: _fitted(as_object(v), dialect) for key, v in as_object(kept["properties"]).items()
        }
        if dialect.all_required:
            properties = {
                key: v if key in required else _nullable(v) for key, v in properties.items()
            }
            kept["required"] = list(properties)
        kept["properties"] = dict(properties)
        kept |= (
            {"additionalProperties": False} if "additionalProperties" in dialect.keywords else {}
        )
    return kept


def _with_more(schema: Schema) -> Schema:
    """The properties that any entity may have, as one argument that holds them all."""
    keys = grouped_arguments(schema)
    more: Schema = {"type": "object", "description": f"Any of the fields {', '.join(keys)}."}
    rest = {key: value for key, value in schema.items() if key != "patternProperties"}
    return {**rest, "properties": {**as_object(schema["properties"]), MORE: more}}


_UNSAID = ("additionalProperties", "uniqueItems", "deprecated")


def _nullable(schema: Schema) -> Schema:
    words: Schema = {key: schema[key] for key in ("title", "description") if key in schema}
    rest: Schema = {key: value for key, value in schema.items() if key not in words}
    options = as_array(rest["anyOf"]) if rest.keys() == {"anyOf"} else [rest]
    return {**words, "anyOf": [*options, {"type": "null"}]}
