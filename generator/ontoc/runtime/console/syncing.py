"""The command that keeps a store in step with its databases and its SPARQL endpoints."""

import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..commands import FINE, VIOLATIONS, counted, echo_json, format_option, printable
from ..errors import InputError, refusal, require
from ..lazy import unfollowed
from ..reports import violation_text
from .options import (
    admin,
    base_option,
    echo_lines,
    mapping_option,
    opened,
    store_option,
    tell,
)

if TYPE_CHECKING:
    from ..service.pipeline import Service
    from ..sources.live import Synced, SyncedTable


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
    from ..service import outbox
    from ..sources.live import Synced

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
            synced = _of_databases(service, mapping) if has_databases else Synced([], [], [])
            problems, sent = list(synced.problems), list[tuple[str, int]]()
            for url, named in targets:
                try:
                    sent.append((url, outbox.sync(service, url, named, again=again)))
                except InputError as error:
                    problems += error.diagnostics
            _report(synced, sent, style, only_news=bool(every and not mapping))
            if problems and (not every or problems[0].code == "usage"):
                raise InputError(*problems)
            if not every:
                sys.exit(VIOLATIONS if synced.faults else FINE)
            for problem in problems:
                tell(problem)
            mapping, again = None, False
            time.sleep(every)


def _of_databases(service: "Service", mapping: Path | None) -> "Synced":
    def progress(table: str, rows: int) -> None:
        if sys.stderr.isatty():
            click.echo(printable(f"{table}: {rows:,} rows") + "\x1b[K\r", nl=False, err=True)

    require("sqlalchemy", "sql")
    synced: Synced = unfollowed("sources.syncing").sync(service, admin(), mapping, progress)
    return synced


def _report(synced: "Synced", sent: list[tuple[str, int]], style: str, *, only_news: bool) -> None:
    tables = [each for each in synced.tables if each.has_changed or not only_news]
    sent = [(url, facts) for url, facts in sent if facts or not only_news]
    if style == "json":
        echo_json(
            {
                "tables": [each._asdict() for each in tables],
                "violations": [each.to_json() for each in synced.faults],
                "endpoints": [{"url": url, "sent": facts} for url, facts in sent],
            }
        )
        return
    echo_lines([*map(_line, tables), *map(violation_text, synced.faults if tables else ())])
    echo_lines(
        f"{url}: sent {counted(facts, 'fact')}, and it is up to date." for url, facts in sent
    )


def _line(table: "SyncedTable") -> str:
    rows = {"added": table.added, "removed": table.removed, "relabelled": table.relabelled}
    links = {"added": table.links_added, "removed": table.links_removed}
    changes = [f"{count:,} {verb}" for verb, count in rows.items() if count]
    changes += [f"{counted(count, 'link')} {verb}" for verb, count in links.items() if count]
    said = ", ".join(changes) or "no change"
    return f"{table.database}.{table.table}: {counted(table.rows, 'row')}; {said}"
