"""The operations of an OpenAPI 3 description, as tools."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import httpx2
from pydantic import ValidationError

from ..errors import refusal, require
from ..files.text import read_text
from ..files.trees import parse_json, parse_yaml
from ..tools.definitions import Schema, as_array, as_object
from ..values.forms import Document, Json, is_document, is_list
from .catalogue import Failed, Offer, Server, is_plain_url

_METHODS = ("get", "head", "post", "put", "patch", "delete")
_RESERVED_HEADERS = ("accept", "authorization", "content-length", "content-type", "cookie", "host")
_SEPARATORS = {"spaceDelimited": " ", "pipeDelimited": "|"}
_HOLD_ONE = ("items", "additionalProperties", "not")
_HOLD_SEVERAL = ("allOf", "anyOf", "oneOf", "prefixItems")
_PLAIN = (
    *("type", "enum", "const", "required", "description", "pattern", "uniqueItems"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"),
    *("minLength", "maxLength", "minItems", "maxItems"),
)


class _Description:
    def __init__(self, path: Path) -> None:
        text = read_text(path)
        trees = [parse_json(text, path)] if text.lstrip()[:1] == "{" else parse_yaml(text, path)
        # Exact decimals become floats, which is what the schema libraries compare with.
        self.root = as_object(json.loads(json.dumps(next(iter(trees), None), default=float)))
        self.path = path
        if not str(self.root.get("openapi")).startswith("3."):
            raise refusal("wrong-kind", path, "this is no description in OpenAPI 3")

    def target(self, reference: Json) -> Json:
        if not str(reference).startswith("#/"):
            cause = f"it refers to {str(reference)[:200]}, which is outside the file"
            raise refusal("reference", self.path, cause, "bundle it into one file")
        found: Json = self.root
        for step in str(reference).split("/")[1:]:
            key = unquote(step).replace("~1", "/").replace("~0", "~")
            items = {str(n): item for n, item in enumerate(as_array(found))} or as_object(found)
            if key not in items:
                raise refusal("reference", self.path, f"there is no {str(reference)[:200]}")
            found = items[key]
        return found

    def followed(self, value: Json) -> Schema:
        for _ in range(20):
            if "$ref" not in as_object(value):
                return as_object(value)
            value = self.target(as_object(value)["$ref"])
        raise refusal("reference", self.path, "its references run in a circle")

    def standalone(self, schema: Json, unsent: str) -> Schema:
        """Plain JSON Schema with its own `$defs`. A property marked `unsent` is not required."""
        references: list[Json] = []

        def plain(node: Json) -> Json:
            if not isinstance(node, dict):
                return node if isinstance(node, bool) else {}
            made: Schema = {key: node[key] for key in _PLAIN if key in node}
            made |= {key: plain(node[key]) for key in _HOLD_ONE if key in node}
            made |= {k: [*map(plain, as_array(node[k]))] for k in _HOLD_SEVERAL if k in node}
            if properties := as_object(node.get("properties")):
                made["properties"] = {key: plain(each) for key, each in properties.items()}
                absent = [key for key in properties if as_object(properties[key]).get(unsent)]
                made["required"] = [k for k in as_array(node.get("required")) if k not in absent]
            if "$ref" in node:
                if node["$ref"] not in references:
                    references.append(node["$ref"])
                made["$ref"] = f"#/$defs/Type{references.index(node['$ref'])}"
            for flag, bound in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):
                if isinstance(made.get(flag), bool) and made.pop(flag) and bound in made:
                    made[flag] = made.pop(bound)
            return {"anyOf": [made, {"type": "null"}]} if node.get("nullable") is True else made

        root = as_object(plain(schema))
        # The list grows as it is gone through.
        named = {f"Type{n}": plain(self.target(each)) for n, each in enumerate(references)}
        return {**root, "$defs": named} if named else root

    def json_of(self, holder: Json) -> Json:
        """The schema of the JSON in a request body or a response."""
        content = as_object(self.followed(holder).get("content")).items()
        return next((as_object(c).get("schema", {}) for kind, c in content if "json" in kind), None)


def offers(name: str, server: Server, folder: Path) -> Iterator[Offer]:
    about = _Description(folder / str(server.openapi))
    for path, entry in as_object(about.root.get("paths")).items():
        item = about.followed(entry)
        for method in _METHODS:
            if method in item and path.startswith("/"):
                yield _offer(name, server, about, path, item, method)


def _offer(
    name: str, server: Server, about: _Description, path: str, item: Schema, method: str
) -> Offer:
    operation = as_object(item[method])
    title = operation.get("operationId") or "_".join((method, *re.findall(r"\w+", path)))
    words = dict.fromkeys(str(operation[k]) for k in ("summary", "description") if k in operation)
    declared = operation.get("x-read-only", method in ("get", "head"))
    is_read_only = declared is True and method in ("get", "head", "post")
    description = " ".join(words)[:1_000] or f"{method.upper()} {path}"
    if not is_read_only:
        return Offer(name, str(title), description, False, {}, {}, {})
    listed = (*as_array(item.get("parameters")), *as_array(operation.get("parameters")))
    parameters = {(str(p.get("in")), str(p.get("name"))): p for p in map(about.followed, listed)}
    fixed = {("header", key.lower()) for key in (*server.headers, *_RESERVED_HEADERS)}
    fixed |= {("query", key.lower()) for key in server.query}
    properties: Schema = {}
    required: list[Json] = []
    places: Schema = {}
    for (place, key), parameter in parameters.items():
        if place in ("path", "query", "header") and (place, key.lower()) not in fixed:
            argument = re.sub(r"[^A-Za-z0-9_]", "_", key)
            while argument in properties or argument == "body":
                argument += "_"
            told = {"description": parameter["description"]} if "description" in parameter else {}
            properties[argument] = as_object(parameter.get("schema")) | told
            required += [argument] * bool(parameter.get("required") or place == "path")
            style = str(parameter.get("style", "form" if place == "query" else "simple"))
            explodes = parameter.get("explode", style in ("form", "deepObject"))
            places[argument] = [place, key, style, explodes]
    if (body := about.json_of(operation.get("requestBody"))) is not None:
        properties["body"] = body
        required += ["body"] * bool(about.followed(operation["requestBody"]).get("required"))
    whole: Schema = {"type": "object", "properties": properties, "required": required}
    arguments = about.standalone(whole | {"additionalProperties": False}, "readOnly")
    arguments.setdefault("properties", {})
    responses = sorted(as_object(operation.get("responses")).items())
    success = next((about.json_of(each) for status, each in responses if status[:1] == "2"), None)
    url = server.url or _first_server(operation, item, about.root)
    if not is_plain_url(url):
        raise refusal("usage", about.path, "it names no server in full", "give the entry a `url`")
    route: Schema = {"method": method.upper(), "url": url.rstrip("/"), "path": path}
    result = about.standalone(success, "writeOnly")
    return Offer(
        name, str(title), description, True, arguments, result, {**route, "places": places}
    )


def _first_server(*levels: Schema) -> str:
    first = as_object(next((s for level in levels for s in as_array(level.get("servers"))), None))
    url = str(first.get("url", ""))
    for key, variable in as_object(first.get("variables")).items():
        url = url.replace(f"{{{key}}}", str(as_object(variable).get("default")))
    return url


def _text(value: object, separator: str = ",") -> str:
    if is_list(value):
        return separator.join(map(_text, value))
    if is_document(value):
        return separator.join(_text(each) for pair in value.items() for each in pair)
    return value if isinstance(value, str) else json.dumps(value)


def _request(offer: Offer, server: Server, arguments: Document) -> httpx2.Request:
    route: Any = offer.route
    path, headers = route["path"], {"accept": "application/json"} | server.filled(server.headers)
    fixed = server.filled(server.query)
    query: list[tuple[str, str]] = []
    for argument, (place, key, style, explodes) in route["places"].items():
        if (value := arguments.get(argument)) is None:
            continue
        if place == "path":
            # Some servers decode a slash before they route, so no step may be `..` even then.
            if not _text(value) or {".", ".."} & {*re.split(r"[/\\;]", _text(value))}:
                raise Failed("arguments", f"{argument} would lead to another path")
            path = path.replace(f"{{{key}}}", quote(_text(value), safe=","))
        elif place == "header":
            headers[key] = _text(value)
        elif explodes and is_list(value):
            query += [(key, _text(each)) for each in value]
        elif explodes and is_document(value):
            is_deep = style == "deepObject"
            query += [(f"{key}[{k}]" if is_deep else k, _text(v)) for k, v in value.items()]
        else:
            query.append((key, _text(value, _SEPARATORS.get(style, ","))))
    pairs = (*(pair for pair in query if pair[0] not in fixed), *fixed.items())
    url, body = route["url"] + path, arguments.get("body")
    return httpx2.Request(route["method"], url, params=pairs, headers=headers, json=body)


async def call(offer: Offer, server: Server, arguments: Document) -> Json:
    """No redirect is followed, so a call reaches only the server that was allowed."""
    request, body = _request(offer, server, arguments), bytearray()
    async with httpx2.AsyncClient(timeout=None, follow_redirects=False) as client:
        response = await client.send(request, stream=True)
        try:
            async for chunk in response.aiter_bytes():
                body += chunk
                if len(body) > server.size:
                    raise Failed("too-large", f"the answer has more than {server.size:,} bytes")
        finally:
            await response.aclose()
    text = body.decode(response.encoding or "utf-8", errors="replace").removeprefix("\ufeff")
    if not response.is_success:
        raise Failed("status", f"the server answered {response.status_code}: {text}")
    if response.status_code == 204:
        return None
    if not offer.result and "json" not in response.headers.get("content-type", ""):
        return text
    try:
        answer: Json = json.loads(text)
    except (ValueError, RecursionError):
        raise Failed("result", "the answer is not JSON") from None
    return answer


def check_payload(offer: Offer, payload: Json) -> None:
    """Hold an answer to the model that datamodel-code-generator makes of its schema."""
    generator = require("datamodel_code_generator", "agent")
    config = generator.GenerateConfig(
        input_file_type=generator.InputFileType.JsonSchema,
        untrusted_input=True,
        allow_remote_refs=False,
    )
    try:
        model = generator.generate_dynamic_module(offer.result, config=config).root_class
        model.model_validate_json(json.dumps(payload), strict=True)
    except generator.Error as error:
        raise Failed("schema", f"the schema of its answer is unusable: {error}") from None
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:5])
        raise Failed("result", f"the answer breaks its schema: {'; '.join(faults)}") from None
