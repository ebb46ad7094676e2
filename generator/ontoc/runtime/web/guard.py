"""Keeps other origins out, and keeps the page to its own scripts."""

from collections.abc import Callable

import anyio.to_thread
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..server.web import is_loopback
from ..service.views import fault
from .api import refusal_response

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
_HEADERS = {
    "content-security-policy": POLICY,
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


def _host_name(host: str) -> str:
    return host[1:].partition("]")[0] if host[:1] == "[" else host.partition(":")[0]


class SameOrigin:
    """Refuses what a browser sends on behalf of another origin. Another port is one too."""

    def __init__(self, app: ASGIApp, needs_tokens: Callable[[], bool]) -> None:
        self._app = app
        self._needs_tokens = needs_tokens

    async def _objection(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        # Any site can point a name of its own at loopback, and is then its own origin there.
        is_named = not is_loopback(_host_name(host))
        if is_named and not await anyio.to_thread.run_sync(self._needs_tokens):
            return "without tokens, this server answers only to localhost"
        if headers.get("origin", f"http://{host}") not in (f"http://{host}", f"https://{host}"):
            return "the request comes from another origin"
        # A link from elsewhere may open the page, which holds no data itself.
        is_own = headers.get("sec-fetch-site", "none") in ("same-origin", "none")
        return None if is_own or scope["path"] == "/" else "the request comes from another origin"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers["cache-control"] = "no-cache" if "etag" in headers else "no-store"
            await send(message)

        if scope["type"] != "http":
            return
        app = self._app
        if objection := await self._objection(scope):
            violation = fault("forbidden", "", objection, "open the address that `ui` printed")
            app = refusal_response({"violations": [violation.to_json()]})
        await app(scope, receive, send_guarded)
