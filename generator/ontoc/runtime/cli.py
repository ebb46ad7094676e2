"""The command line of a generated package."""

import sys
from importlib import import_module
from pathlib import Path

import click

from .checking.violations import Violation, errors
from .commands import FINE, VIOLATIONS, Commands, counted, echo_json, format_option, printable
from .errors import Diagnostic, refusal
from .tools.export import MAX_TOOLS, PROVIDERS, export_tools
from .vocabulary import PACKAGE, vocabulary


def _show_version(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        click.echo(import_module(PACKAGE).__version__)
        context.exit()


@click.group(cls=Commands)
@click.option(
    "--version", is_flag=True, expose_value=False, callback=_show_version, help="Show the version."
)
def main() -> None:
    """Work with data under this package's ontology."""


@main.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--class", "default_class", metavar="CLASS", help="The class of untyped documents.")
@click.option(
    "--allow", multiple=True, metavar="CODE", help="Lower one kind of fault to a warning."
)
@click.option("--context", multiple=True, metavar="URL=FILE", help="A local JSON-LD context.")
@format_option
def validate(
    files: tuple[Path, ...],
    default_class: str | None,
    allow: tuple[str, ...],
    context: tuple[str, ...],
    style: str,
) -> None:
    """Check FILES, as one graph: RDF, JSON-LD, JSON, JSON Lines or YAML."""
    from .validation import validate_files

    pairs = [pair.rpartition("=") for pair in context]
    if not all(url for url, _, _ in pairs):
        raise refusal("usage", "--context", "it takes URL=FILE")
    contexts = {url.rstrip("/"): Path(file) for url, _, file in pairs}
    violations = validate_files(files, default_class=default_class, contexts=contexts, allow=allow)
    failed = len(errors(violations))
    if style == "json":
        echo_json({"conforms": not failed, "violations": [each.to_json() for each in violations]})
    else:
        warned = len(violations) - failed
        verdict = f"Does not conform: {counted(failed, 'error')}" if failed else "Conforms"
        verdict += f", with {counted(warned, 'warning')}." if warned else "."
        click.echo(printable("\n".join([*map(_text, violations), verdict])))
    sys.exit(VIOLATIONS if failed else FINE)


def _text(violation: Violation) -> str:
    short = violation._replace(entity=vocabulary().compact(violation.entity))
    return f"{short}\n  from: {violation.source}"


@main.command()
@click.argument("names", nargs=-1)
@click.option("--for", "provider", type=click.Choice(PROVIDERS), default="mcp", help="The dialect.")
@click.option("--strict", is_flag=True, help="Fit the provider's strict mode.")
def tools(names: tuple[str, ...], provider: str, strict: bool) -> None:
    """Print the definitions of the tools, or of those whose names match NAMES."""
    exported = export_tools(provider, names, strict=strict)
    echo_json(exported)
    limit = MAX_TOOLS.get(f"{provider} strict" if strict else "") or MAX_TOOLS.get(provider)
    if limit and isinstance(exported, list) and len(exported) > limit:
        cause = f"one request takes {limit} tools, and these are {len(exported):,}"
        click.echo(
            Diagnostic("too-many-tools", "", cause, "choose some by name", "warning"), err=True
        )
