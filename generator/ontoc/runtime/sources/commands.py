"""The `query` command."""

import json
import sys

import click

from ..commands import echo_json, format_option
from ..console.options import admin, echo_table, inspected, store_option, tell
from ..errors import Diagnostic, refusal
from ..files.text import decode
from ..values.forms import VALUE, is_document, is_list, listed


@click.command()
@click.argument("plan", default="{}")
@store_option
@format_option
def query(plan: str, store: str, style: str) -> None:
    """Run a query PLAN on a mapped database: JSON, or `-` for standard input.

    With no plan, list what can be asked for.
    """
    from ..files.trees import parse_json
    from .tool import query_tables

    text = decode(sys.stdin.buffer.read(), "plan") if plan == "-" else plan
    with inspected(store) as service:
        if not service.mapped:
            fix = "run `sync --mapping FILE`; `sparql` asks the graph itself"
            raise refusal("no-mapping", service.store.location, "no database is mapped", fix)
        result = query_tables(service, admin(), parse_json(text, "plan"))
    if style == "json" or "rows" not in result:
        return echo_json(result)
    rows = [row for row in listed(result["rows"]) if is_document(row)]
    echo_table([*rows[:1], *(map(_cell, row.values()) for row in rows)])
    for fault in filter(is_document, listed(result.get("faults"))):
        code, entity, message = (str(fault[key]) for key in ("code", "entity", "message"))
        tell(Diagnostic(code, entity, message, severity="warning"))
    if not rows:
        tell("No row matches.")
    if cursor := result.get("next_cursor"):
        fix = f'add "cursor": "{cursor}" to the plan'
        tell(Diagnostic("too-many-rows", "", "there are more", fix, "warning"))


def _cell(value: object) -> str:
    if is_list(value):
        return ", ".join(map(_cell, value))
    if is_document(value):
        return _cell(value.get(VALUE))
    return json.dumps(value) if isinstance(value, bool) else "" if value is None else str(value)
