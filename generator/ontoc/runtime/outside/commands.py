"""The `outside` commands."""

from collections.abc import Callable, Generator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from ..commands import echo_json, format_option
from ..console.options import (
    actor_option,
    admin,
    echo_lines,
    echo_table,
    opened,
    store_option,
)
from ..errors import InputError, refusal, require

if TYPE_CHECKING:
    from ..values.forms import Document
    from .gate import Gate, Standing

F = TypeVar("F", bound=Callable[..., object])

VARIABLE = "ONTOC_OUTSIDE"


def catalogue_option(*, required: bool) -> Callable[[F], F]:
    about = f"The catalogue of outside tools. Or set {VARIABLE}."
    kind = click.Path(path_type=Path)
    names = "--outside", "catalogue"
    return click.option(*names, envvar=VARIABLE, required=required, type=kind, help=about)


@contextmanager
def _gate(store: str, catalogue: Path, *, create: bool = False) -> Generator["Gate", None, None]:
    require("mcp", "agent")
    from .gate import Gate

    with opened(store, create=create) as service:
        yield Gate(service, catalogue)


def _arguments(text: str) -> "Document":
    import json

    from ..files.trees import parse_json

    if not isinstance(parse_json(text, "the arguments"), dict):
        raise refusal("usage", "the arguments", "they are no JSON object")
    arguments: Document = json.loads(text)
    return arguments


@click.group()
def outside() -> None:
    """Manage the outside tools that `ask` may call."""


@outside.command("list")
@catalogue_option(required=True)
@store_option
@format_option
def list_tools(catalogue: Path, store: str, style: str) -> None:
    """Show each tool that the catalogue's servers have, and whether it is allowed."""
    problems: list[InputError] = []
    place = store if "://" in store or Path(store).exists() else ":memory:"
    with _gate(place, catalogue, create=True) as gate:
        found: list[Standing] = []
        for name in gate.servers:
            try:
                found += gate.standings(name)
            except InputError as error:
                problems.append(error)
    if style == "json":
        echo_json({"tools": [each._asdict() for each in found]})
    else:
        echo_table((each.name, each.state, each.description[:80]) for each in found)
    if problems:
        raise InputError(*(each for error in problems for each in error.diagnostics))


@outside.command()
@click.argument("tool")
@click.option("--trial", default="{}", metavar="JSON", help="The arguments of the trial call.")
@catalogue_option(required=True)
@store_option
@actor_option
def allow(tool: str, trial: str, catalogue: Path, store: str, actor: str | None) -> None:
    """Let `ask` call a read-only TOOL, if a trial call passes."""
    with _gate(store, catalogue, create=True) as gate:
        result = gate.allow(admin(actor), tool, _arguments(trial))
    echo_lines([f"Allowed {tool}. The trial gave: {str(result['result'])[:300]}"])


@outside.command()
@click.argument("tool")
@catalogue_option(required=True)
@store_option
@actor_option
def revoke(tool: str, catalogue: Path, store: str, actor: str | None) -> None:
    """Withdraw a TOOL, also from agents that are running."""
    with _gate(store, catalogue) as gate:
        gate.revoke(admin(actor), tool)


@outside.command()
@click.argument("tool")
@click.argument("arguments", default="{}")
@catalogue_option(required=True)
@store_option
@actor_option
def call(tool: str, arguments: str, catalogue: Path, store: str, actor: str | None) -> None:
    """Call an allowed TOOL with ARGUMENTS in JSON, as `ask` would."""
    with _gate(store, catalogue) as gate:
        result = gate.call(admin(actor), tool, _arguments(arguments))
    if "error" in result:
        raise refusal(str(result["error"]), tool, str(result["message"]))
    echo_json(result)


@outside.command()
@store_option
@format_option
def log(store: str, style: str) -> None:
    """Show each call, trial and decision."""
    require("mcp", "agent")
    from .gate import records

    with opened(store) as service:
        found = records(service, admin())
    if style == "json":
        return echo_json({"records": found})
    keys = "time", "actor", "action", "tool", "outcome", "arguments"
    echo_table([str(each.get(key, "")) for key in keys] for each in found)
