"""The `ui` command."""

import signal
import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..agents.options import model_options
from ..console.options import store_option, tell, tell_outdated
from ..console.serving import ROLES, import_handlers, server_options
from ..errors import refusal, require

if TYPE_CHECKING:
    from .portal import Portal, Settings


def open_portal(settings: "Settings") -> "Portal":
    """With a project, what is served is built from it, so that page and files agree."""
    from .builds import serve_project
    from .portal import Portal
    from .site import Site

    portal = Portal(settings)
    if settings.project is None:
        site = Site(portal)
        portal.switch(site)
    else:
        site = serve_project(portal, settings.project)
    tell_outdated(site.graph.service)
    return portal


@click.command()
@store_option
@click.option("--port", default=8400, show_default=True, type=click.IntRange(0, 65535))
@click.option(
    "--project",
    type=click.Path(path_type=Path, file_okay=False, exists=True, resolve_path=True),
    help="The folder of the ontology's ontoc.toml, so that admins can edit it.",
)
@click.option("--role", type=ROLES, help="Without a token: writer, or admin with --project.")
@click.option("--open/--no-open", "launch", default=None, help="Open the page in a browser.")
@server_options
@model_options
def ui(
    port: int,
    project: Path | None,
    role: Any,
    launch: bool | None,
    handlers: tuple[str, ...],
    **given: Any,
) -> None:
    """Serve the web page, with the HTTP API and MCP beside it."""
    require("mcp", "ui")
    require("ruamel.yaml", "ui")
    from ..server.web import listen
    from .portal import Settings

    if project and (handlers or given["read_only"]):
        cause = "it cannot go with " + ("--handlers" if handlers else "--read-only")
        raise refusal("usage", "--project", cause, "drop one of them")
    for name in handlers:
        import_handlers(name)

    def announce(url: str) -> None:
        tell(f"Serving {url}/ (API: {url}/openapi.json, MCP: {url}/mcp)")
        if sys.stderr.isatty() if launch is None else launch:
            click.launch(url)

    role = role or ("admin" if project else "writer")
    settings = Settings(role=role, project=project, **given)
    with closing(open_portal(settings)) as portal:
        # To be stopped is to exit, so that the store is closed and the build is removed.
        signal.signal(signal.SIGTERM, lambda _number, _frame: sys.exit())
        listen(portal, settings.host, port, announce)
