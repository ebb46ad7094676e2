"""The commands that look after a store, and keep it in step with others."""

import sys
from pathlib import Path
from typing import Any

import click

from ..checking.violations import Violation
from ..commands import FINE, VIOLATIONS, counted, echo_json, format_option, printable
from ..errors import Diagnostic, InputError, refusal
from ..reports import violation_text
from .options import (
    base_option,
    echo_lines,
    mapping_option,
    opened,
    progress_bars,
    store_option,
)


@click.command()
@store_option
@click.option("--quick", is_flag=True, help="Check neither the file nor the data.")
@format_option
def health(store: str, quick: bool, style: str) -> None:
    """Check the store's file and all its data, and show its state."""
    from ..search.health import index_lines
    from ..service.audit import health

    with opened(store) as service:
        state: dict[str, Any] = health(service, quick=quick)
    if style == "json":
        echo_json(state)
    else:
        echo_lines(
            [
                *(violation_text(Violation(**each)) for each in state["violations"]),
                *(f"damage: {line}" for line in state["damage"]),
                "{store}: format {format}, written by {package} {version}".format_map(state),
                "facts: {facts:,}; transactions and refusals: {transactions:,}".format_map(state),
                *index_lines(state["indexes"]),
                *(f"allowed as a warning: {code}" for code in state["allowed"]),
                *("{url}: {behind:,} behind".format_map(each) for each in state["endpoints"]),
                "Healthy." if state["ok"] else "Not healthy.",
            ]
        )
    sys.exit(FINE if state["ok"] else VIOLATIONS)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@store_option
def backup(file: Path, store: str) -> None:
    """Copy the store to a new SQLite FILE, even while a server writes to it."""
    from ..service.moving import backup

    with opened(store) as service:
        backup(service, file)
    echo_lines([f"Wrote {file}."])


@click.command()
@click.argument("target")
@store_option
def move(target: str, store: str) -> None:
    """Copy the whole store to an empty TARGET: a SQLite file, or a postgresql:// URL."""
    from ..service.moving import move

    with progress_bars() as progress:
        place, facts, transactions = move(store, target, progress)
    size = f"{counted(facts, 'fact')} and {counted(transactions, 'log entry', 'log entries')}"
    echo_lines([f"Moved {size} to {place}. Use that from now on: the old store is left as it was."])


@click.command()
@store_option
@mapping_option
@click.option("--endpoint", metavar="URL", help="A SPARQL update endpoint. It is remembered.")
@click.option("--graph", metavar="IRI", help="A named graph there, in place of the default one.")
@click.option("--again", is_flag=True, help="Send everything, as to an endpoint that is new.")
@click.option("--forget", is_flag=True, help="Stop publishing to the endpoint.")
@click.option("--every", type=click.FloatRange(0.05), metavar="SECONDS", help="Keep on, and retry.")
@base_option
@format_option
def sync(
    store: str,
    mapping: Path | None,
    endpoint: str | None,
    graph: str | None,
    again: bool,
    forget: bool,
    every: float | None,
    base: str | None,
    style: str,
) -> None:
    """Index the mapped databases, and send SPARQL endpoints what they have not had."""
    import time

    from ..service import outbox
    from ..sources.commands import sync_databases

    with opened(store, create=bool(mapping), base=base) as service:
        has_databases = bool(mapping or (service.mapped and not endpoint))
        targets = (
            [(endpoint, graph)] if endpoint else [each[:2] for each in outbox.endpoints(service)]
        )
        if not (targets or has_databases) or ((forget or graph) and not endpoint):
            fix = "name one with --endpoint URL, or databases with --mapping FILE"
            raise refusal("usage", "sync", "no endpoint is named", fix)
        if forget:
            return outbox.forget(service, *targets[0])
        while True:
            problems: list[Diagnostic] = []
            status = FINE
            if has_databases:
                quiet = bool(every and not mapping)
                synced = sync_databases(service, mapping, style, quiet=quiet)
                mapping, status = None, VIOLATIONS if synced.faults else FINE
                problems += synced.problems
            for url, named in targets:
                try:
                    sent = outbox.sync(service, url, named, again=again)
                    if sent or not every:
                        echo_lines([f"{url}: sent {counted(sent, 'fact')}, and it is up to date."])
                except InputError as error:
                    problems += error.diagnostics
            if problems and (not every or problems[0].code == "usage"):
                raise InputError(*problems)
            if not every:
                sys.exit(status)
            for problem in problems:
                click.echo(printable(str(problem)), err=True)
            again = False
            time.sleep(every)


COMMANDS = (backup, health, move, sync)
