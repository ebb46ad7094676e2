"""What the commands that read data share: their options, and the form of their verdict."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NoReturn, TypeVar

import click

from .checking.violations import Violation, errors
from .commands import FINE, VIOLATIONS, counted, echo_json, printable
from .errors import refusal
from .vocabulary import vocabulary

F = TypeVar("F", bound=Callable[..., object])

_MANY = 2_000
"""From this many violations on, a native JSON writer saves more than its import takes."""


def data_options(command: F) -> F:
    option = click.option
    for decorate in (
        option("--context", multiple=True, metavar="URL=FILE", help="A local JSON-LD context."),
        option(
            "--allow", multiple=True, metavar="CODE", help="Lower a kind of fault to a warning."
        ),
        option("--class", "default_class", metavar="CLASS", help="The class of untyped documents."),
        click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path)),
    ):
        command = decorate(command)
    return command


def contexts_of(options: Iterable[str]) -> dict[str, Path]:
    pairs = [pair.rpartition("=") for pair in options]
    if not all(url for url, _, _ in pairs):
        raise refusal("usage", "--context", "it takes URL=FILE")
    return {url.rstrip("/"): Path(file) for url, _, file in pairs}


def violation_text(violation: Violation) -> str:
    short = violation._replace(entity=vocabulary().compact(violation.entity))
    return f"{short}\n  from: {violation.source}"


def echo_verdict(
    violations: list[Violation], style: str, outcome: str = "", **more: object
) -> NoReturn:
    """Report and exit. Text ends with the `outcome`, and JSON holds `more`."""
    failed = len(errors(violations))
    if style == "json":
        report = {"conforms": not failed, "violations": [v.to_json() for v in violations], **more}
        if len(violations) < _MANY:
            echo_json(report)
        else:
            from pydantic_core import to_json

            click.echo(to_json(report, indent=2))
    elif style == "shacl":
        from .checking.report import validation_report

        click.echo(validation_report(violations).encode(), nl=False)
    else:
        warned = len(violations) - failed
        verdict = f"Does not conform: {counted(failed, 'error')}" if failed else "Conforms"
        verdict += f", with {counted(warned, 'warning')}." if warned else "."
        lines = [*map(violation_text, violations), f"{verdict} {outcome}".strip()]
        click.echo(printable("\n".join(lines)))
    sys.exit(VIOLATIONS if failed else FINE)
