"""The options that several commands share."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from ..runtime.commands import printable
from ..runtime.console.options import names as names
from ..runtime.errors import Diagnostic

if TYPE_CHECKING:
    from ..config import Options

F = TypeVar("F", bound=Callable[..., object])

PATH = click.Path(path_type=Path)
FOLDER = click.Path(path_type=Path, file_okay=False)


sources_argument = click.argument("sources", nargs=-1, type=PATH, metavar="[SOURCE]...")
imports_option = click.option(
    "--imports", multiple=True, type=FOLDER, help="A folder of imported ontologies."
)


def reading(command: F) -> F:
    """The options that decide what schema the sources give."""
    return sources_argument(tailoring(command))


def tailoring(command: F) -> F:
    """The same, for a command that takes its sources in another way."""
    options = (
        click.option("--overlay", type=PATH, help="Changes to apply over the sources."),
        click.option("--rules", type=PATH, help="Business rules, as YAML."),
        imports_option,
        click.option(
            "--allow-missing-imports", is_flag=True, help="Go on without absent or broken imports."
        ),
        click.option(
            "--only",
            multiple=True,
            callback=names,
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


def given_options(given: dict[str, Any]) -> "Options":
    from ..config import Options

    return Options(**{key: value for key, value in given.items() if value})


def options_of(sources: tuple[Path, ...], given: dict[str, Any]) -> "Options":
    from ..config import configured

    return configured(sources, given_options(given))


def identity_options(command: F) -> F:
    name = click.option("--name", metavar="DIST", help="The name of the distribution.")
    version = click.option("--version", metavar="V", help="Its version, if not the ontology's own.")
    return name(version(command))


def warn(diagnostics: Iterable[Diagnostic]) -> None:
    for diagnostic in diagnostics:
        click.echo(printable(str(diagnostic)), err=True)
