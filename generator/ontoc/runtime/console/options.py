"""The options that the commands share, and how they open a store and report."""

import sys
import warnings
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from ..commands import counted, printable
from ..errors import Diagnostic, InputError

if TYPE_CHECKING:
    from ..checking.violations import Violation
    from ..graph import Graph
    from ..service.access import Actor
    from ..service.pipeline import Request, Service

F = TypeVar("F", bound=Callable[..., object])


def store_option(command: F) -> F:
    about = "The store: a SQLite file, or a postgresql:// URL."
    return click.option("--store", default="graph.db", show_default=True, help=about)(command)


def names(
    _context: click.Context, _parameter: click.Parameter, given: tuple[str, ...]
) -> tuple[str, ...]:
    """The callback of an option that may be repeated, or may list its values with commas."""
    return tuple(name.strip() for listed in given for name in listed.split(",") if name.strip())


actor_option = click.option("--actor", help="The name under which writes are logged.")
mapping_option = click.option(
    "--mapping", type=click.Path(path_type=Path), help="How tables are read as entities."
)
base_option = click.option("--base", metavar="IRI", help="What new IRIs begin with, from now on.")
dry_run_option = click.option("--dry-run", is_flag=True, help="Check, and write nothing.")


@contextmanager
def opened(
    store: str, *, create: bool = False, base: str | None = None
) -> Generator["Service", None, None]:
    from ..service.pipeline import Service

    service = Service(store, create=create, base=base)
    try:
        tell_outdated(service)
        yield service
    finally:
        service.close()


def quiet_graph(store: str, **options: Any) -> "Graph":
    """A graph that leaves it to `tell_outdated` to warn."""
    from ..graph import Graph

    with warnings.catch_warnings(action="ignore"):
        return Graph(store, **options)


@contextmanager
def inspected(store: str) -> Generator["Service", None, None]:
    """A store for a command that only reads."""
    with opened(store) as service, as_input_errors(service):
        yield service


@contextmanager
def as_input_errors(service: "Service") -> Generator[None, None, None]:
    """Where no data is judged, a refusal is a fault in the command's arguments."""
    from ..checking.violations import Refused

    def worded(fault: "Violation") -> Diagnostic:
        is_absent = fault.code == "not-found" and fault.entity
        fix = _way_to(fault.entity, service) if is_absent else fault.hint
        return Diagnostic(fault.code, fault.entity, fault.message, fix)

    try:
        yield
    except Refused as refused:
        raise InputError(*map(worded, refused.violations)) from None


def _way_to(name: str, service: "Service") -> str:
    """People give an entity's name where its id is asked for."""
    from ..service.searching import search
    from ..vocabulary import vocabulary

    match = search(service, name, kinds=["entity"], channels=["exact"]).match
    return f"did you mean `{vocabulary().compact(match)}`?" if match else "`search` finds ids"


def tell_outdated(service: "Service") -> None:
    if service.outdated:
        cause = f"this version of the ontology finds {counted(len(service.outdated), 'violation')}"
        fix = "nothing was dropped: `health` lists them, and writes can repair them one by one"
        tell(Diagnostic("outdated", service.store.location, cause, fix, "warning"))


def admin(name: str | None = None) -> "Actor":
    """Whoever can run a command on a store has all of it."""
    from ..service.access import Actor, local_user

    return Actor(name or local_user(), "admin")


def request_of(
    actor: str | None, action: str, source: str | None = None, dry_run: bool = False
) -> "Request":
    from ..service.pipeline import Request

    return Request(admin(actor), action, source, dry_run)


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
    click.echo(printable("".join(f"{line}\n" for line in lines)), nl=False)


def echo_table(rows: Iterable[Iterable[str]]) -> None:
    """A line for each row, with tabs between its cells."""
    echo_lines("\t".join(" ".join(cell.split()) for cell in row) for row in rows)


def tell(line: object) -> None:
    click.echo(printable(str(line)), err=True)
