"""The commands that look after a store."""

import sys
from pathlib import Path
from typing import Any

import click

from ..checking.violations import Violation
from ..commands import FINE, VIOLATIONS, counted, echo_json, format_option
from ..reports import violation_text
from .options import (
    echo_lines,
    opened,
    progress_bars,
    store_option,
)
from .syncing import sync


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


COMMANDS = (backup, health, move, sync)
