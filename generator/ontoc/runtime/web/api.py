"""Tools and endpoints as HTTP routes."""

from collections.abc import Awaitable, Callable, Sequence
from functools import cache, partial
from typing import Any

import anyio.to_thread
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ..checking.violations import Refused, errors
from ..errors import InputError
from ..files.text import decode
from ..files.trees import parse_json
from ..server.builtins import misfits
from ..server.threads import reply
from ..server.toolbox import Toolbox
from ..server.web import AWAY
from ..service.pipeline import Result
from ..service.views import fault, refuse
from ..tools.arguments import refuse_oversized
from ..tools.definitions import as_object
from ..trees.values import text_of
from ..values.forms import Document, Json
from .calls import Call, Endpoint
from .openapi import TOOLS, openapi
from .versions import Precondition

MAX_BODY = 16 * 2**20

_SHOWN = 200
_SMALL = 4_096
"""A body that is parsed sooner than it is handed to a thread."""
_STATUS = {
    "syntax": 400,
    "forbidden": 403,
    "read-only": 403,
    "not-found": 404,
    "unknown-tool": 404,
    "conflict": 409,
    "outdated": 409,
    "too-large": 413,
    "media-type": 415,
    **dict.fromkeys(AWAY, 503),
}


def json_response(content: Result, status: int = 200) -> Response:
    body = text_of(content).encode(errors="backslashreplace")
    return Response(body, status, media_type="application/json")


def refusal_response(content: dict[str, Any]) -> Response:
    found = (each for each in content["violations"] if each["severity"] == "error")
    statuses = {_STATUS.get(each["code"], 422) for each in found}
    return json_response(content, statuses.pop() if len(statuses) == 1 else 422)


def _refusing(answer: Callable[[Request], Awaitable[Response]]) -> Callable[..., object]:
    async def route(request: Request) -> Response:
        try:
            return await answer(request)
        except Refused as refused:
            found = errors(refused.violations)
        except InputError as error:
            # Where the store is, and as whom it is reached, is not for every caller to know.
            found = [
                fault(code, "" if code.startswith("store-") else place, cause, fix)
                for code, place, cause, fix, *_ in error.diagnostics
            ]
        return refusal_response({"violations": [each.to_json() for each in found[:_SHOWN]]})

    return route


async def _body(request: Request) -> Document:
    # No form on another site can send this type, and no script without asking first.
    if (
        request.headers.get("content-type", "").partition(";")[0].strip().lower()
        != "application/json"
    ):
        refuse(fault("media-type", "", "the body is not JSON", "send application/json"))
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > MAX_BODY:
            message = f"a body holds at most {MAX_BODY:,} bytes"
            refuse(fault("too-large", "", message, "split it, or use `load`"))
    text = decode(bytes(data), "the body") or "{}"
    parse = partial(parse_json, text, "the body")
    body = parse() if len(text) < _SMALL else await anyio.to_thread.run_sync(parse)
    if not isinstance(body, dict):
        refuse(fault("shape", "", "the body is not an object", "send the arguments by name"))
    return body


def _query(request: Request, endpoint: Endpoint) -> Document:
    """Each parameter as its schema's type. One that cannot be read so is left to be refused."""
    schemas, given = as_object(endpoint.schema["properties"]), request.query_params

    def read(key: str, text: str) -> Json:
        match as_object(schemas.get(key)).get("type"):
            case "array":
                return list[Json](given.getlist(key))
            case "integer" if text.isascii() and text.isdigit() and len(text) < 16:
                return int(text)
            case "boolean" if text in ("true", "false"):
                return text == "true"
            case _:
                return text

    return {key: read(key, text) for key, text in given.items()}


def api_routes(toolbox: Toolbox, endpoints: Sequence[Endpoint]) -> list[Route]:
    catalogue = toolbox.catalogue
    document = cache(partial(openapi, catalogue, endpoints))

    async def describe(_: Request) -> Response:
        return json_response(await anyio.to_thread.run_sync(document))

    async def names(_: Request) -> Response:
        return json_response({"tools": list[Json](catalogue.names())})

    async def tool(request: Request) -> Response:
        name: str = request.path_params["name"]
        if request.method != "POST":
            if name not in catalogue:
                refuse(fault("unknown-tool", "", "there is no such tool", f"see {TOOLS}"))
            return json_response(await anyio.to_thread.run_sync(catalogue.definition, name))
        actor = request.scope["actor"]
        guard = Precondition(actor, request.query_params.getlist("version"))
        content, is_error = await reply(toolbox, name, await _body(request), actor, guard)
        return refusal_response(content) if is_error else json_response(content)

    async def view(by_method: dict[str, Endpoint], request: Request) -> Response:
        endpoint = by_method["GET" if request.method == "HEAD" else request.method]
        arguments = await _body(request) if endpoint.has_body else _query(request, endpoint)
        refuse_oversized(arguments)
        if faults := misfits(arguments, endpoint.schema):
            raise Refused(faults)
        call = Call(toolbox, request.scope["actor"], arguments)
        return json_response(await anyio.to_thread.run_sync(endpoint.run, call))

    paths: dict[str, dict[str, Endpoint]] = {}
    for each in endpoints:
        paths.setdefault(each.path, {})[each.method] = each
    return [
        Route("/openapi.json", describe),
        Route(TOOLS, names),
        Route(f"{TOOLS}/{{name}}", _refusing(tool), methods=["GET", "POST"]),
        *(Route(p, _refusing(partial(view, on)), methods=list(on)) for p, on in paths.items()),
    ]
