"""The commands on who wrote what."""

from typing import Any

import click

from ..checking.violations import Refused
from ..commands import echo_json, format_option
from ..reports import echo_verdict
from .options import (
    actor_option,
    dry_run_option,
    echo_lines,
    inspected,
    opened,
    request_of,
    store_option,
)


@click.command()
@click.argument("entity")
@store_option
@format_option
def history(entity: str, store: str, style: str) -> None:
    """Show who wrote each fact of ENTITY, when, and from what source."""
    from ..service import audit

    with inspected(store) as service:
        facts = audit.history(service, entity)
    if style == "json":
        return echo_json({"facts": [fact.to_json() for fact in facts]})
    events = [(s, sign, f) for f in facts for sign, s in (("+", f.added), ("-", f.removed)) if s]
    last = None
    echo_lines([] if facts else ["No fact of it was written to this store."])
    for stamp, sign, fact in sorted(
        events, key=lambda event: (event[0].transaction, event[1] == "+")
    ):
        if stamp != last:
            origin = f" from {stamp.source}" * bool(stamp.source)
            echo_lines(
                [f"{stamp.transaction}: {stamp.time} {stamp.action} by {stamp.actor}{origin}"]
            )
        last, shown = stamp, fact.to_json()
        echo_lines([f"  {sign} {shown['property']} {shown['value']}"])


@click.command()
@click.argument("transaction", type=click.IntRange(1, 2**53))
@store_option
@actor_option
@dry_run_option
@format_option
def revert(transaction: int, store: str, actor: str | None, dry_run: bool, style: str) -> None:
    """Undo a TRANSACTION, by a new one that is checked like any other."""
    from ..service import removals

    request = request_of(actor, "revert", None, dry_run)
    try:
        with opened(store) as service, service.editing(request) as (edit, receipt):
            changed = removals.revert(edit, transaction, request.actor).changed
    except Refused as refused:
        echo_verdict(refused.violations, style, "Nothing was reverted.")
    said = (
        f"Reverted, as transaction {receipt.transaction}." if changed else "It is undone already."
    )
    said = "It can be reverted." if dry_run and changed else said
    echo_verdict(receipt.warnings, style, said, transaction=receipt.transaction)


@click.command()
@store_option
@click.option(
    "--since", default=0, type=click.IntRange(0, 2**53), help="A transaction to start after."
)
@click.option("--actor", help="Only this one's writes.")
@format_option
def audit(store: str, since: int, actor: str | None, style: str) -> None:
    """Report entities created, violations met and repaired, and failures left."""
    from ..service.audit import audit

    with opened(store) as service:
        report: dict[str, Any] = audit(service, since=since, actor=actor)
    if style == "json":
        return echo_json(report)
    lines = [f"{key.replace('_', ' ')}: {n:,}" for key, n in report.items() if isinstance(n, int)]
    lines += [
        f"  {code}: {n['met']:,} met, {n['repaired']:,} repaired"
        for code, n in report["by_code"].items()
    ]
    lines.append(f"failures left: {len(report['failures']):,}")
    for failure in report["failures"]:
        lines.append("{transaction}: {time} {action} by {actor}".format_map(failure))
        lines += [f"  {each['code']}: {each['message']}" for each in failure["violations"]]
    echo_lines(lines)


COMMANDS = (audit, history, revert)
