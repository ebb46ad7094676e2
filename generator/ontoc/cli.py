"""The `ontoc` command."""

import gc
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from . import __version__
from .runtime.commands import VIOLATIONS, Commands, counted, echo_json, format_option, printable
from .runtime.errors import Diagnostic

if TYPE_CHECKING:
    from .config import Options

F = TypeVar("F", bound=Callable[..., object])

_PATH = click.Path(path_type=Path)
_FOLDER = click.Path(path_type=Path, file_okay=False)


def _names(
    _context: click.Context, _parameter: click.Parameter, given: tuple[str, ...]
) -> tuple[str, ...]:
    return tuple(name.strip() for names in given for name in names.split(",") if name.strip())


_sources = click.argument("sources", nargs=-1, type=_PATH, metavar="[SOURCE]...")
_imports = click.option(
    "--imports", multiple=True, type=_FOLDER, help="A folder of imported ontologies."
)


def _reading(command: F) -> F:
    """The options that decide what schema the sources give."""
    options = (
        _sources,
        click.option("--overlay", type=_PATH, help="Changes to apply over the sources."),
        _imports,
        click.option(
            "--allow-missing-imports", is_flag=True, help="Go on without absent or broken imports."
        ),
        click.option(
            "--only",
            multiple=True,
            callback=_names,
            metavar="CLASS,...",
            help="These classes and what they need.",
        ),
        click.option(
            "--existentials",
            type=click.Choice(["require", "warn"]),
            help="Whether a missing value is an error.",
        ),
    )
    for option in reversed(options):
        command = option(command)
    return command


def _options(sources: tuple[Path, ...], given: dict[str, Any]) -> "Options":
    from .config import Options, configured

    return configured(sources, Options(**{key: value for key, value in given.items() if value}))


def _warn(diagnostics: Iterable[Diagnostic]) -> None:
    for diagnostic in diagnostics:
        click.echo(printable(str(diagnostic)), err=True)


@click.group(cls=Commands)
@click.version_option(__version__, message="ontoc %(version)s")
def main() -> None:
    """Compile ontologies into typed Python packages.

    A SOURCE is an ontology's file, or a folder with an ontoc.toml: by default this one.
    """
    gc.disable()  # A build makes many objects and frees few, so collection would only rescan them.
    click.get_current_context().call_on_close(gc.enable)


@main.command()
@_reading
@click.option("--name", metavar="DIST", help="The name of the distribution.")
@click.option("--version", metavar="V", help="Its version, if not the ontology's own.")
@click.option("-o", "--output", type=_PATH, metavar="DIR", help="The folder of the project.")
@click.option("--wheel", is_flag=True, help="Build its wheel too, into DIR/dist.")
@click.option("--strict", is_flag=True, help="Fail if any constraint is not enforced.")
@format_option
def build(sources: tuple[Path, ...], wheel: bool, style: str, **given: Any) -> None:
    """Compile an ontology into a package."""
    from .build import compile_package
    from .explain import findings, summary, unenforced
    from .output import build_wheel, keep_lock, write_project
    from .tailor.names import LOCK

    options = _options(sources, given)
    built = compile_package(options)
    if options.strict and (declined := unenforced(built.ledger, "error")):
        _warn([*built.warnings, *declined])
        sys.exit(VIOLATIONS)
    changed = write_project(built.output, built.files)
    if options.project:
        keep_lock(options.project, built.files[LOCK])
    made = build_wheel(built.output) if wheel else None
    _warn([*findings(built), *built.warnings])
    if style == "json":
        places = {"output": str(built.output), "wheel": made and str(made), "changed": changed}
        echo_json(
            {**places, **{key: value for key, value in built.ledger.items() if key != "axioms"}}
        )
        return
    click.echo(summary(built.ledger))
    click.echo(
        f"Wrote {built.output} ({counted(changed, 'file')} changed)"
        + (f"\nBuilt {made}" if made else "")
    )


@main.command()
@_sources
@_imports
def fetch(sources: tuple[Path, ...], **given: Any) -> None:
    """Download the imports and contexts that no local file holds."""
    from .read.fetch import fetch

    options = _options(sources, given)
    fetch(
        options.sources,
        options.import_folders,
        lambda url, path: click.echo(f"Fetched {url} as {path}"),
    )
    click.echo("Every import is at hand.")


@main.command()
@click.argument("term")
@_reading
@format_option
def explain(term: str, sources: tuple[Path, ...], style: str, **given: Any) -> None:
    """Show a class or a property: its fields, its axioms, and what enforces each.

    A SOURCE may also be the folder of a built package.
    """
    from .build import compile_package
    from .explain import explain, explanation_text

    explanation = explain(compile_package(_options(sources, given)), term)
    if style == "json":
        echo_json(explanation)
    else:
        click.echo(printable(explanation_text(explanation)))
