"""The commands on a stored graph. Each imports what it needs, so that `validate` starts fast."""

import sys
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from .checking.violations import Refused, Violation
from .commands import FINE, VIOLATIONS, counted, echo_json, format_option, printable
from .errors import Diagnostic, InputError, refusal, require
from .reports import contexts_of, data_options, echo_verdict, violation_text

if TYPE_CHECKING:
    from .service.pipeline import Request, Service

F = TypeVar("F", bound=Callable[..., object])

_ROLES = click.Choice(["reader", "writer", "admin"])
_SYNTAXES = click.Choice(["turtle", "ntriples", "jsonld", "rdfxml", "jsonl"])


def store_option(command: F) -> F:
    about = "The store: a SQLite file, or a postgresql:// URL."
    return click.option("--store", default="graph.db", show_default=True, help=about)(command)


actor_option = click.option("--actor", help="The name under which writes are logged.")
_mapping_option = click.option(
    "--mapping", type=click.Path(path_type=Path), help="How tables are read as entities."
)
base_option = click.option("--base", metavar="IRI", help="What new IRIs begin with, from now on.")
_dry_run_option = click.option("--dry-run", is_flag=True, help="Check, and write nothing.")


@contextmanager
def opened(
    store: str, *, create: bool = False, base: str | None = None
) -> Generator["Service", None, None]:
    from .service.pipeline import Service

    service = Service(store, create=create, base=base)
    try:
        tell_outdated(service)
        yield service
    finally:
        service.close()


def tell_outdated(service: "Service") -> None:
    if service.outdated:
        cause = f"this version of the ontology finds {counted(len(service.outdated), 'violation')}"
        fix = "nothing was dropped: `health` lists them, and writes can repair them one by one"
        click.echo(Diagnostic("outdated", service.store.location, cause, fix, "warning"), err=True)


def _request(actor: str | None, action: str, source: str | None, dry_run: bool) -> "Request":
    from .service.access import Actor, local_user
    from .service.pipeline import Request

    return Request(Actor(actor or local_user(), "admin"), action, source, dry_run)


@contextmanager
def progress_bars() -> Generator[Callable[[str, int, int], None], None, None]:
    """Shows a bar for each stage, where standard error is a terminal."""
    bars: dict[str, Any] = {}
    with ExitStack() as stack:

        def show(stage: str, done: int, total: int) -> None:
            if stage not in bars:
                stack.close()
                hidden = not sys.stderr.isatty()
                bar = click.progressbar(length=total, label=stage, file=sys.stderr, hidden=hidden)
                bars[stage] = stack.enter_context(bar)
            bars[stage].update(done - bars[stage].pos)

        yield show


def echo_lines(lines: Iterable[str]) -> None:
    click.echo(printable("\n".join(lines)))


@click.command()
@data_options
@store_option
@_mapping_option
@click.option("--source", help="Where the facts come from, if not simply these files.")
@actor_option
@base_option
@_dry_run_option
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
    from .service import loading
    from .store.opening import exists

    request = _request(actor, "load", source or loading.source_of(files), dry_run)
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
    from .service import exporting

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
    from .files.text import decode
    from .service.sparql import Sparql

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
        cells = (
            [" ".join(row[n]["value"].split()) if n in row else "" for n in names] for row in found
        )
        echo_lines("\t".join(line) for line in (names, *cells))
    if truncated:
        cause = f"these are only the first {len(found):,}"
        click.echo(Diagnostic("too-many-rows", "", cause, "raise --rows", "warning"), err=True)


@click.command()
@click.argument("entity")
@store_option
@format_option
def history(entity: str, store: str, style: str) -> None:
    """Show who wrote each fact of ENTITY, when, and from what source."""
    from .service import audit

    try:
        with opened(store) as service:
            facts = audit.history(service, entity)
    except Refused:
        raise refusal("not-found", entity, "the graph has never had this entity") from None
    if style == "json":
        return echo_json({"facts": [fact.to_json() for fact in facts]})
    events = [(s, sign, f) for f in facts for sign, s in (("+", f.added), ("-", f.removed)) if s]
    last = None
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
@_dry_run_option
@format_option
def revert(transaction: int, store: str, actor: str | None, dry_run: bool, style: str) -> None:
    """Undo a TRANSACTION, by a new one that is checked like any other."""
    from .service import removals

    request = _request(actor, "revert", None, dry_run)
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
    from .service.audit import audit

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


@click.command()
@store_option
@click.option("--quick", is_flag=True, help="Check neither the file nor the data.")
@format_option
def health(store: str, quick: bool, style: str) -> None:
    """Check the store's file and all its data, and show its state."""
    from .search.health import index_lines
    from .service.audit import health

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
    from .service.moving import backup

    with opened(store) as service:
        backup(service, file)
    echo_lines([f"Wrote {file}."])


@click.command()
@click.argument("target")
@store_option
def move(target: str, store: str) -> None:
    """Copy the whole store to an empty TARGET: a SQLite file, or a postgresql:// URL."""
    from .service.moving import move

    with progress_bars() as progress:
        place, facts, transactions = move(store, target, progress)
    size = f"{counted(facts, 'fact')} and {counted(transactions, 'log entry', 'log entries')}"
    echo_lines([f"Moved {size} to {place}. Use that from now on: the old store is left as it was."])


@click.command()
@store_option
@_mapping_option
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

    from .service import outbox
    from .sources.commands import sync_databases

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


@click.group()
def token() -> None:
    """Manage the tokens that HTTP clients present."""


@token.command("add")
@click.argument("name")
@click.option("--role", type=_ROLES, default="reader", show_default=True)
@store_option
def add_token(name: str, role: Any, store: str) -> None:
    """Issue a token, and print it this once. Its holder's writes are logged under NAME."""
    from .service.access import Actor, Tokens

    with opened(store, create=True) as service:
        click.echo(Tokens(service.store).issue(Actor(name, role)))


@token.command("list")
@store_option
def list_tokens(store: str) -> None:
    """Show who holds a token."""
    from .service.access import Tokens

    with opened(store) as service:
        echo_lines(f"{name}\t{role}" for name, role in Tokens(service.store).holders())


@token.command("revoke")
@click.argument("name")
@store_option
def revoke_token(name: str, store: str) -> None:
    """Withdraw the token of NAME, also from servers that are running."""
    from .service.access import Tokens

    with opened(store) as service:
        Tokens(service.store).revoke(name)


def server_options(command: F) -> F:
    """The options that `serve` and `ui` share."""
    toolsets = "Tools to list: create, link, update, all, none, a class, or a pattern of names."
    hosts = "Any other needs tokens."
    options = (
        click.option("--host", default="127.0.0.1", show_default=True, help=hosts),
        click.option("--read-only", is_flag=True, help="Have no tool that writes."),
        click.option("--toolset", multiple=True, help=toolsets),
        click.option("--handlers", multiple=True, metavar="MODULE|FILE", help="Your own handlers."),
        actor_option,
        base_option,
    )
    for option in reversed(options):
        command = option(command)
    return command


@click.command()
@store_option
@click.option("--http", "port", type=click.IntRange(0, 65535), metavar="PORT", help="Not stdio.")
@click.option("--role", type=_ROLES, default="writer", show_default=True, help="Without a token.")
@server_options
def serve(
    store: str,
    port: int | None,
    host: str,
    read_only: bool,
    toolset: tuple[str, ...],
    handlers: tuple[str, ...],
    role: Any,
    actor: str | None,
    base: str | None,
) -> None:
    """Offer the graph's tools over MCP."""
    import warnings

    require("mcp", "server")
    from .graph import Graph
    from .server.protocol import serve_stdio
    from .server.toolbox import Toolbox

    for name in handlers:
        import_handlers(name)
    with warnings.catch_warnings(action="ignore"):
        graph = Graph(store, actor=actor, role=role, read_only=read_only, base=base)
    with graph:
        tell_outdated(graph.service)
        toolbox = Toolbox(graph, [name for names in toolset for name in names.split(",")])
        if port is None:
            return serve_stdio(toolbox)
        from .server.web import serve_http

        serve_http(toolbox, host, port, lambda url: click.echo(f"Serving {url}", err=True))


def import_handlers(name: str) -> None:
    import runpy
    from contextlib import redirect_stdout
    from importlib import import_module

    try:
        # Standard output is the protocol's.
        with redirect_stdout(sys.stderr):
            runpy.run_path(name) if name.endswith(".py") else import_module(name)
    except (ImportError, SyntaxError) as error:
        raise refusal(
            "handlers", name, str(error), "name a .py file or an installed module"
        ) from None


COMMANDS = (audit, backup, export, health, history, load, move, revert, serve, sparql, sync, token)
