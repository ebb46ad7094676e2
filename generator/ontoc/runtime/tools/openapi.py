"""Tools as an OpenAPI document, and what the HTTP API's own document shares with it."""

from importlib import import_module

from ..checking.violations import Violation
from ..values.forms import Json
from ..vocabulary import PACKAGE, vocabulary
from .definitions import VALIDATE, Schema

_VIOLATION: Schema = {
    "type": "object",
    "properties": {name: {"type": ["string", "null"]} for name in Violation._fields},
}
VIOLATIONS: Schema = {
    "type": "object",
    "properties": {"violations": {"type": "array", "items": _VIOLATION}},
}
_RESULT: Schema = {
    "type": "object",
    "properties": {"id": {"type": "string"}, "created": {"type": "boolean"}},
}


def heading() -> Schema:
    version: str = import_module(PACKAGE).__version__
    return {"openapi": "3.1.0", "info": {"title": vocabulary().tables["name"], "version": version}}


def content(schema: Json) -> Schema:
    return {"content": {"application/json": {"schema": schema}}}


def openapi_of(tools: list[Schema]) -> Schema:
    return {
        **heading(),
        "paths": {f"/tools/{tool['name']}": {"post": _operation(tool)} for tool in tools},
        "components": {"schemas": {"Result": _RESULT, "Violations": VIOLATIONS}},
    }


def _operation(tool: Schema) -> Json:
    def response(description: str, schema: str) -> Json:
        return {"description": description, **content({"$ref": f"#/components/schemas/{schema}"})}

    return {
        "operationId": tool["name"],
        "summary": tool["title"],
        "description": tool["description"],
        "requestBody": {"required": True, **content(tool["inputSchema"])},
        "responses": {
            "200": response("Done.", "Violations" if tool["name"] == VALIDATE else "Result"),
            "422": response("Refused.", "Violations"),
        },
    }
