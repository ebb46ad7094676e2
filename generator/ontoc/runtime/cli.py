"""The command line of a generated package."""

import atexit
import gc
from importlib import import_module
from pathlib import Path

import click

from .bulk import uncollected
from .commands import Commands, echo_json
from .errors import Diagnostic
from .reports import contexts_of, data_options, echo_verdict
from .vocabulary import PACKAGE

_PROVIDERS = click.Choice(["mcp", "openai", "anthropic", "gemini", "openapi"])


class _PackageCommands(Commands):
    """Those of other modules are imported on demand, which spares a small `validate` a tenth."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        self._add_the_rest()
        return super().list_commands(ctx)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.commands:
            self._add_the_rest()
        return super().get_command(ctx, cmd_name)

    def _add_the_rest(self) -> None:
        from .agents import commands as agents
        from .console import facts, history, search, serving, upkeep
        from .rules.command import investigate
        from .sources.commands import query
        from .web.command import ui

        modules = facts, history, search, serving, upkeep, agents
        for command in (*(c for each in modules for c in each.COMMANDS), investigate, query, ui):
            self.add_command(command)


def _show_version(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        click.echo(import_module(PACKAGE).__version__)
        context.exit()


@click.group(cls=_PackageCommands)
@click.option(
    "--version", is_flag=True, expose_value=False, callback=_show_version, help="Show the version."
)
def main() -> None:
    """Work with data under this package's ontology."""


@main.command()
@data_options
@click.option(
    "--format",
    "style",
    type=click.Choice(["text", "json", "shacl"]),
    default="text",
    help="The form of the report. `shacl` is a standard sh:ValidationReport, in Turtle.",
)
def validate(
    files: tuple[Path, ...],
    default_class: str | None,
    allow: tuple[str, ...],
    context: tuple[str, ...],
    style: str,
) -> None:
    """Check FILES, as one graph: RDF, JSON-LD, JSON, JSON Lines or YAML."""
    atexit.register(gc.freeze)  # Or the interpreter would sweep all that is left, on its way out.
    with uncollected():
        from .validation import validate_files

        contexts = contexts_of(context)
        found = validate_files(files, default_class=default_class, contexts=contexts, allow=allow)
        echo_verdict(found, style)


@main.command()
@click.argument("names", nargs=-1)
@click.option("--for", "provider", type=_PROVIDERS, default="mcp", help="The dialect.")
@click.option("--strict", is_flag=True, help="Fit the provider's strict mode.")
def tools(names: tuple[str, ...], provider: str, strict: bool) -> None:
    """Print the definitions of the tools, or of those whose names match NAMES."""
    from .tools.export import MAX_TOOLS, export_tools

    exported = export_tools(provider, names, strict=strict)
    echo_json(exported)
    limit = MAX_TOOLS.get(f"{provider} strict" if strict else "") or MAX_TOOLS.get(provider)
    if limit and isinstance(exported, list) and len(exported) > limit:
        cause = f"one request takes {limit} tools, and these are {len(exported):,}"
        click.echo(
            Diagnostic("too-many-tools", "", cause, "choose some by name", "warning"), err=True
        )
