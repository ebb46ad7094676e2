"""The commands that put facts in and get them out."""

import sys
from pathlib import Path
from typing import Any

import click

from ..checking.violations import Refused
from ..commands import counted, echo_json, format_option
from ..errors import Diagnostic
from ..reports import contexts_of, data_options, echo_verdict
from .options import (
    actor_option,
    base_option,
    dry_run_option,
    echo_table,
    mapping_option,
    opened,
    progress_bars,
    request_of,
    store_option,
    tell,
)

_SYNTAXES = click.Choice(["turtle", "ntriples", "jsonld", "rdfxml", "jsonl"])


@click.command()
@data_options
@store_option
@mapping_option
@click.option("--source", help="Where the facts come from, if not simply these files.")
@actor_option
@base_option
@dry_run_option
@format_option
def load(
    files: tuple[Path, ...],
    default_class: str | None,
    allow: tuple[str, ...],
    context: tuple[str, ...],
    store: str,
    mapping: Path | None,
    source: str | None,
    actor: str | None,
    base: str | None,
    dry_run: bool,
    style: str,
) -> None:
    """Add FILES to the graph: all of them, or nothing."""
    from ..service import loading
    from ..store.opening import exists

    request = request_of(actor, "load", source or loading.source_of(files), dry_run)
    options: dict[str, Any] = {"default_class": default_class, "contexts": contexts_of(context)}
    place = ":memory:" if dry_run and not exists(store) else store
    try:
        with opened(place, create=True, base=base) as service, progress_bars() as progress:
            loaded = loading.load(
                service, request, files, allow=allow, mapping=mapping, progress=progress, **options
            )
    except Refused as refused:
        echo_verdict(refused.violations, style, "Nothing was loaded.")
    said = f"{'Would load' if dry_run else 'Loaded'} {counted(loaded.facts, 'new fact')}"
    said += f", as transaction {loaded.transaction}." if loaded.transaction else "."
    echo_verdict(loaded.warnings, style, said, facts=loaded.facts, transaction=loaded.transaction)


@click.command()
@store_option
@click.option("-o", "--output", type=click.Path(path_type=Path), help="A file to write.")
@click.option("--format", "syntax", type=_SYNTAXES, help="Turtle, or what the file's suffix says.")
def export(store: str, output: Path | None, syntax: str | None) -> None:
    """Write the graph, term for term."""
    from ..service import exporting

    with opened(store) as service:
        if output:
            exporting.export_file(service, output, syntax)
        else:
            exporting.export(service, sys.stdout.buffer, syntax or "turtle")


@click.command()
@click.argument("query")
@store_option
@click.option("--seconds", default=10.0, show_default=True, help="The time limit.")
@click.option("--rows", default=10_000, type=click.IntRange(1), help="The most rows to give.")
@format_option
def sparql(query: str, store: str, seconds: float, rows: int, style: str) -> None:
    """Run a read-only SPARQL QUERY. `-` reads it from standard input."""
    from ..files.text import decode
    from ..service.sparql import Sparql

    text = decode(sys.stdin.buffer.read(), "query") if query == "-" else query
    with opened(store) as service:
        engine = Sparql(service)
        try:
            names, found, truncated = engine.query(text, seconds=seconds, rows=rows)
        finally:
            engine.close()
    if style == "json":
        echo_json({"head": {"vars": names}, "results": {"bindings": found}, "truncated": truncated})
    else:
        echo_table(
            [names, *([row[n]["value"] if n in row else "" for n in names] for row in found)]
        )
    if truncated:
        cause = f"these are only the first {len(found):,}"
        tell(Diagnostic("too-many-rows", "", cause, "raise --rows", "warning"))


COMMANDS = (export, load, sparql)
