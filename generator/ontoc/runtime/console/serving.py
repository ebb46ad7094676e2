"""The commands that offer a graph to clients, and let them in."""

import sys
from collections.abc import Callable
from typing import Any, TypeVar

import click

from ..errors import refusal, require
from .options import (
    actor_option,
    base_option,
    echo_lines,
    names,
    opened,
    quiet_graph,
    store_option,
    tell,
    tell_outdated,
)

F = TypeVar("F", bound=Callable[..., object])

_LOOPBACK = "127.0.0.1"
ROLES = click.Choice(["reader", "writer", "admin"])


@click.group()
def token() -> None:
    """Manage the tokens that HTTP clients present."""


@token.command("add")
@click.argument("name")
@click.option("--role", type=ROLES, default="reader", show_default=True)
@store_option
def add_token(name: str, role: Any, store: str) -> None:
    """Issue a token, and print it this once. Its holder's writes are logged under NAME."""
    from ..service.access import Actor, Tokens

    with opened(store, create=True) as service:
        click.echo(Tokens(service.store).issue(Actor(name, role)))


@token.command("list")
@store_option
def list_tokens(store: str) -> None:
    """Show who holds a token."""
    from ..service.access import Tokens

    with opened(store) as service:
        echo_lines(f"{name}\t{role}" for name, role in Tokens(service.store).holders())


@token.command("revoke")
@click.argument("name")
@store_option
def revoke_token(name: str, store: str) -> None:
    """Withdraw the token of NAME, also from servers that are running."""
    from ..service.access import Tokens

    with opened(store) as service:
        Tokens(service.store).revoke(name)


def server_options(command: F) -> F:
    """The options that `serve` and `ui` share."""
    toolsets = "Tools to list: create, link, update, all, none, a class, or a pattern of names."
    hosts = "Any other needs tokens."
    options = (
        click.option("--host", default=_LOOPBACK, show_default=True, help=hosts),
        click.option("--read-only", is_flag=True, help="Have no tool that writes."),
        click.option("--toolset", "toolsets", multiple=True, callback=names, help=toolsets),
        click.option("--handlers", multiple=True, metavar="MODULE|FILE", help="Your own handlers."),
        actor_option,
        base_option,
    )
    for option in reversed(options):
        command = option(command)
    return command


@click.command()
@store_option
@click.option("--http", "port", type=click.IntRange(0, 65535), metavar="PORT", help="Not stdio.")
@click.option("--role", type=ROLES, default="writer", show_default=True, help="Without a token.")
@server_options
def serve(
    store: str,
    port: int | None,
    host: str,
    read_only: bool,
    toolsets: tuple[str, ...],
    handlers: tuple[str, ...],
    role: Any,
    actor: str | None,
    base: str | None,
) -> None:
    """Offer the graph's tools over MCP."""
    if port is None and host != _LOOPBACK:
        raise refusal("usage", "--host", "standard input has no address", "add --http PORT")
    require("mcp", "server")
    from ..server.protocol import serve_stdio
    from ..server.toolbox import Toolbox

    for name in handlers:
        import_handlers(name)
    with quiet_graph(store, actor=actor, role=role, read_only=read_only, base=base) as graph:
        tell_outdated(graph.service)
        toolbox = Toolbox(graph, toolsets)
        if port is None:
            return serve_stdio(toolbox)
        from ..server.web import serve_http

        serve_http(toolbox, host, port, lambda url: tell(f"Serving {url}"))


def import_handlers(name: str) -> None:
    import runpy
    import traceback
    from contextlib import redirect_stdout
    from importlib import import_module

    try:
        # Standard output is the protocol's.
        with redirect_stdout(sys.stderr):
            runpy.run_path(name) if name.endswith(".py") else import_module(name)
    except Exception as error:  # noqa: BLE001 (the user's code may raise anything)
        # A module is run as `<module>`, and the first that is so is the user's.
        frames = traceback.extract_tb(error.__traceback__)
        own = next((each for each in frames if each.name == "<module>"), None)
        place = f"{own.filename}:{own.lineno}" if own else name
        is_absent = not own and not isinstance(error, SyntaxError)
        fix = "name a .py file or an installed module" * is_absent
        raise refusal("handlers", place, f"{type(error).__name__}: {error}", fix) from None


COMMANDS = (serve, token)
