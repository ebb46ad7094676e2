"""The MCP server over streamable HTTP, behind bearer tokens."""

import socket
from collections.abc import Callable
from functools import partial
from ipaddress import ip_address

import uvicorn
from mcp.server.transport_security import TransportSecuritySettings
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from ..errors import InputError, refusal
from ..service.access import Actor, Tokens
from ..service.pipeline import Service
from ..service.views import fault
from .protocol import mcp_server
from .threads import briefly
from .toolbox import Toolbox


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


AWAY = ("store-unreachable", "store-busy")
"""The codes of a store that may be back in a moment."""


class Patient:
    """Answers 503 while the store is away. The caller may be anyone, so it is told no more."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._app(scope, receive, send)
        except InputError as error:
            if (code := error.diagnostics[0].code) not in AWAY:
                raise
            violation = fault(code, "", "the store cannot be reached now", "try again")
            body = {"violations": [violation.to_json()]}
            await JSONResponse(body, 503, {"Retry-After": "1"})(scope, receive, send)


class Authenticated:
    """Lets a request through with its `actor` in the scope.

    Nobody needs a token on loopback until the first one is issued. From then on everybody does.
    """

    def __init__(self, app: ASGIApp, toolbox: Toolbox, *, local: bool) -> None:
        self._app = app
        self._graph = toolbox.graph
        self._local = local

    def _actor(self, authorization: str) -> Actor | None:
        service, (scheme, _, token) = self._graph.service, authorization.partition(" ")
        with service.lock:
            tokens = Tokens(service.store)
            if self._local and not tokens.were_issued():
                return self._graph.actor
            return tokens.holder(token.strip()) if scheme.lower() == "bearer" else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] != "lifespan":
            authorization = Headers(scope=scope).get("authorization", "")
            scope["actor"] = await briefly(self._graph.service, partial(self._actor, authorization))
            if scope["actor"] is None:
                body = {"error": "invalid_token", "error_description": "Send a bearer token."}
                app = JSONResponse(body, 401, {"WWW-Authenticate": "Bearer"})
        await app(scope, receive, send)


def require_tokens(service: Service, host: str) -> None:
    if not is_loopback(host) and not Tokens(service.store).holders():
        fix = "issue one with `token add NAME --role writer`, or listen on 127.0.0.1"
        raise refusal("no-tokens", host, "only loopback is served without tokens", fix)


def web_app(toolbox: Toolbox, host: str = "127.0.0.1") -> ASGIApp:
    """The ASGI application, with MCP at `/mcp`, for a server that listens on this host."""
    local = is_loopback(host)
    require_tokens(toolbox.graph.service, host)
    # A page in the user's browser can reach loopback, so there Host and Origin are checked too.
    hosts = [f"{name}:*" for name in ("127.0.0.1", "localhost", "[::1]", host)]
    security = TransportSecuritySettings(
        enable_dns_rebinding_protection=local,
        allowed_hosts=hosts,
        allowed_origins=[f"http://{name}" for name in hosts],
    )
    app = mcp_server(toolbox).streamable_http_app(
        json_response=True, stateless_http=True, transport_security=security
    )
    return Patient(Authenticated(app, toolbox, local=local))


def serve_http(toolbox: Toolbox, host: str, port: int, announce: Callable[[str], object]) -> None:
    listen(web_app(toolbox, host), host, port, lambda url: announce(f"{url}/mcp"))


def listen(app: ASGIApp, host: str, port: int, announce: Callable[[str], object]) -> None:
    """`announce` is given the URL once the server listens. Port 0 takes any free one."""
    six = ":" in host
    try:
        family = socket.AF_INET6 if six else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = error.strerror or str(error)
        raise refusal("address", f"{host}:{port}", cause, "choose another") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    announce(f"http://{f'[{host}]' if six else host}:{listener.getsockname()[1]}")
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
