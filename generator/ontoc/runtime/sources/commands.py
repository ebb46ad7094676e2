"""What the command line does with mapped databases."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..checking.violations import Refused
from ..commands import counted, echo_json, format_option, printable
from ..console.options import echo_lines, opened, store_option
from ..errors import Diagnostic, InputError, require
from ..files.text import decode
from ..reports import violation_text
from ..values.forms import is_document, listed

if TYPE_CHECKING:
    from ..service.pipeline import Service
    from .live import Synced, SyncedTable


def sync_databases(
    service: "Service", mapping: Path | None, style: str, *, quiet: bool
) -> "Synced":
    """Sync and report. If `quiet`, only tables that changed are reported."""
    require("sqlalchemy", "sql")
    from ..service.access import Actor, local_user
    from .syncing import sync

    def progress(table: str, rows: int) -> None:
        if sys.stderr.isatty():
            click.echo(printable(f"{table}: {rows:,} rows") + "\x1b[K\r", nl=False, err=True)

    synced = sync(service, Actor(local_user(), "admin"), mapping, progress)
    tables = [each for each in synced.tables if each.has_changed or not quiet]
    if style == "json":
        faults = [each.to_json() for each in synced.faults]
        echo_json({"tables": [each._asdict() for each in tables], "violations": faults})
    elif tables:
        echo_lines([*map(_line, tables), *map(violation_text, synced.faults)])
    return synced


def _line(table: "SyncedTable") -> str:
    def changes() -> Iterator[str]:
        for name, count in zip(table._fields[3:], table[3:], strict=True):
            yield from [f"{count:,} {name.replace('_', ' ')}"] if count else []

    said = ", ".join(changes()) or "no change"
    return f"{table.database}.{table.table}: {counted(table.rows, 'row')}; {said}"


@click.command()
@click.argument("plan", default="{}")
@store_option
@format_option
def query(plan: str, store: str, style: str) -> None:
    """Run a query PLAN on a mapped database: JSON, or `-` for standard input.

    With no plan, list what can be asked for.
    """
    from ..files.trees import parse_json
    from ..service.access import Actor, local_user
    from .tool import query_tables

    text = decode(sys.stdin.buffer.read(), "plan") if plan == "-" else plan
    try:
        with opened(store) as service:
            result = query_tables(service, Actor(local_user(), "admin"), parse_json(text, "plan"))
    except Refused as refused:
        faults = (Diagnostic(v.code, "plan", v.message, v.hint) for v in refused.violations)
        raise InputError(*faults) from None
    rows = [row for row in listed(result.get("rows")) if is_document(row)]
    if style == "json" or "rows" not in result:
        return echo_json(result)
    cells = ([" ".join(str("" if v is None else v).split()) for v in r.values()] for r in rows)
    echo_lines("\t".join(line) for line in (*(list(row) for row in rows[:1]), *cells))
    if cursor := result.get("next_cursor"):
        fix = f'add "cursor": "{cursor}" to the plan'
        click.echo(Diagnostic("too-many-rows", "", "there are more", fix, "warning"), err=True)
