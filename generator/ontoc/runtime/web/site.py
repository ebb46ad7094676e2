"""One store under one version of the ontology: its page, its API and MCP."""

from contextlib import suppress
from pathlib import Path
from typing import cast

import anyio.to_thread
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route, Router
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from ..agents.choice import Choice
from ..checking.violations import errors
from ..console.options import quiet_graph
from ..errors import InputError, refusal
from ..server.protocol import mcp_server
from ..server.threads import briefly
from ..server.toolbox import Toolbox
from ..server.web import Authenticated, Patient, is_loopback, require_tokens
from ..service.access import Actor, Tokens
from ..service.audit import reported
from ..service.pipeline import Request as Write
from ..service.pipeline import Service
from ..sources.live import Mapped
from ..store.interface import Store
from ..values.forms import Json
from . import (
    classes,
    editing,
    entities,
    forms,
    neighbourhood,
    questions,
    status,
    transactions,
)
from .api import api_routes
from .builds import serve_project
from .guard import SameOrigin
from .ontology import OntologyEditor
from .portal import Portal
from .project import Project

_STATIC = Path(__file__).with_name("static")
_LIBRARY = _STATIC / "vis-network.min.js"
_AREA = "page"
_PARTS = (classes, entities, neighbourhood, forms, editing, transactions)


class _Remapped(Mapped):
    def __init__(self, store: Store, mapping: str) -> None:
        super().__init__(store)
        self._own["mapping"] = mapping


def violations_in(store: str, mapping: str = "") -> list[Json]:
    """The errors that this version of the ontology finds in a store. Nothing is written.

    `mapping` stands in for the store's own.
    """
    service = Service(store, create=False, read_only=True)
    try:
        if mapping and service.mapped:
            service.mapped = _Remapped(service.mapped.disconnected(), mapping)
            service.store, service.outdated = cast("Store", service.mapped), []
        return reported(service.outdated or errors(service.check()))
    finally:
        service.close()


class _Mcp:
    """MCP is served without sessions, so that no state outlives a request or a switch."""

    def __init__(self, toolbox: Toolbox) -> None:
        self._server = mcp_server(toolbox)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        manager = StreamableHTTPSessionManager(self._server, json_response=True, stateless=True)
        async with manager.run():
            await manager.handle_request(scope, receive, send)


class Site:
    """An ASGI application. To make one is to have this version take over the store."""

    def __init__(self, portal: Portal) -> None:
        if not _LIBRARY.is_file():
            fix = "install ontoc with pip, which fetches it, and build this package again"
            raise refusal("missing-file", _LIBRARY, "the graph library is not there", fix)
        settings = portal.settings
        self.graph = graph = quiet_graph(
            settings.store,
            actor=settings.actor,
            role=settings.role,
            read_only=settings.read_only,
            base=settings.base,
        )
        require_tokens(graph.service, settings.host)
        self._portal, self._followed = portal, self._applied()
        self._local = is_loopback(settings.host)
        toolbox, editor = Toolbox(graph, settings.toolsets), OntologyEditor(portal)
        # The settings may come from another build, whose errors this one would not know.
        choice = Choice(*settings.choice)
        endpoints = [
            *status.endpoints(choice),
            *(each for part in _PARTS for each in part.ENDPOINTS),
            *questions.endpoints(choice),
            *editor.endpoints(),
        ]
        mcp = Route("/mcp", _Mcp(toolbox), methods=["POST"])
        private = Router([*api_routes(toolbox, endpoints), mcp], redirect_slashes=False)

        def page(_: Request) -> Response:
            return FileResponse(_STATIC / "index.html")

        routes = [Route("/", page), Mount("/static", StaticFiles(directory=_STATIC))]
        rest = Authenticated(private, toolbox, local=self._local)
        self._app = SameOrigin(Router(routes, False, rest), self._needs_tokens)

    def _needs_tokens(self) -> bool:
        with self.graph.service.lock:
            return not self._local or Tokens(self.graph.service.store).were_issued()

    def _applied(self) -> str:
        """The version of the project that any process last applied to this store."""
        service = self.graph.service
        with service.lock, service.store.reading():
            return service.store.settings(_AREA).get("project", "")

    def _follow(self, folder: Path) -> bool:
        """Whether this site is no longer served, since another process has applied a change."""
        with self._portal.changing:
            if self._portal.serves(self) and (applied := self._applied()) != self._followed:
                # With other files than that process had, it could only take the store from it.
                with suppress(InputError):
                    if Project(folder).version == applied:
                        serve_project(self._portal, folder)
                self._followed = applied
            return not self._portal.serves(self)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await Patient(self._serve)(scope, receive, send)

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        folder = self._portal.settings.project
        is_replaced = False
        if folder and await briefly(self.graph.service, self._applied) != self._followed:
            is_replaced = await anyio.to_thread.run_sync(self._follow, folder)
        await (self._portal if is_replaced else self._app)(scope, receive, send)

    def log_switch(self, actor: Actor, files: str, version: str) -> None:
        service, request = self.graph.service, Write(actor, "change the ontology", files)
        with service.lock, service.store.writing():
            service.log(request, {"added": 0, "removed": 0})
            service.store.set(_AREA, "project", version)
        self._followed = version

    def close(self) -> None:
        self.graph.close()
