"""The OpenAPI document, made from the same definitions that the requests are checked by."""

from collections.abc import Iterable

from ..server.catalogue import Catalogue
from ..server.writing import is_write
from ..tools.definitions import Schema, as_object
from ..tools.openapi import VIOLATIONS, content, heading
from ..values.forms import Json
from .calls import Endpoint, mapping, texts

TOOLS = "/api/tools"
MAX_SPELT_OUT = 500
"""With more tools than this, only the listed ones have a path of their own."""

_REFUSALS = {
    "400": "The body is not JSON.",
    "403": "The role, or the origin, may not do this.",
    "404": "There is no such entity or tool.",
    "409": "Someone else's change came first.",
    "413": "The request is too large.",
    "415": "The body is not sent as application/json.",
    "422": "The arguments or the resulting graph would be invalid.",
    "503": "The store cannot be reached now.",
}


def _operation(name: str, summary: Json, tag: str, parameters: list[Json], body: Json) -> Schema:
    codes = sorted((*_REFUSALS, "401"))
    refusals: Schema = {code: {"$ref": f"#/components/responses/{code}"} for code in codes}
    return {
        "operationId": name,
        "summary": summary,
        "tags": [tag],
        "parameters": parameters,
        **({"requestBody": {"required": True, **content(body)}} if body else {}),
        "responses": {"200": {"description": "Done.", **content({"type": "object"})}, **refusals},
    }


def _of_endpoint(endpoint: Endpoint) -> Schema:
    parameters: list[Json] = [
        {"name": key, "in": "query", "required": key in endpoint.required, "schema": schema}
        for key, schema in as_object(endpoint.schema["properties"]).items()
        if not endpoint.has_body
    ]
    name = endpoint.method.lower() + endpoint.path.replace("/", "_").replace("-", "_")
    body = endpoint.schema if endpoint.has_body else None
    return _operation(name, endpoint.summary, "views", parameters, body)


def _tool_paths(catalogue: Catalogue) -> dict[str, Schema]:
    names = catalogue.names()
    named: list[Json] = [
        {"name": "name", "in": "path", "required": True, "schema": {"type": "string"}}
    ]
    versions = texts("The version of each entity that the call changes, or `any`.") | {
        "maxItems": 1_000
    }
    versioned: list[Json] = [{"name": "version", "in": "query", "schema": versions}]
    arguments = mapping("As the tool's definition has them.")
    paths: dict[str, Schema] = {
        TOOLS: {"get": _operation("get_api_tools", "Name all the tools", "tools", [], None)},
        f"{TOOLS}/{{name}}": {
            "get": _operation("get_api_tool", "Give a tool's definition", "tools", named, None),
            "post": _operation(
                "post_api_tool", "Call any tool", "tools", named + versioned, arguments
            ),
        },
    }
    for name in names if len(names) <= MAX_SPELT_OUT else catalogue.listed:
        tool = catalogue.definition(name)
        parameters = versioned if is_write(name) or name == "call_tool" else []
        call = _operation(name, tool["title"], "tools", parameters, tool["inputSchema"])
        paths[f"{TOOLS}/{name}"] = {"post": call | {"description": tool["description"]}}
    return paths


def openapi(catalogue: Catalogue, endpoints: Iterable[Endpoint]) -> Schema:
    paths = _tool_paths(catalogue)
    for endpoint in endpoints:
        paths.setdefault(endpoint.path, {})[endpoint.method.lower()] = _of_endpoint(endpoint)
    refusal: Json = {"$ref": "#/components/schemas/Refusal"}
    return {
        **heading(),
        "security": [{"token": []}, {}],
        "paths": dict(paths),
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "responses": {
                "401": {"description": "The token is missing or revoked."},
                **{code: {"description": t, **content(refusal)} for code, t in _REFUSALS.items()},
            },
            "schemas": {"Refusal": {**VIOLATIONS, "required": ["violations"]}},
        },
    }
