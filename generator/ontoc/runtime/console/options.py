"""The options that the commands share, and how they open a store and report."""

import sys
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from ..commands import counted, printable
from ..errors import Diagnostic

if TYPE_CHECKING:
    from ..service.pipeline import Request, Service

F = TypeVar("F", bound=Callable[..., object])


def store_option(command: F) -> F:
    about = "The store: a SQLite file, or a postgresql:// URL."
    return click.option("--store", default="graph.db", show_default=True, help=about)(command)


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


def tell_outdated(service: "Service") -> None:
    if service.outdated:
        cause = f"this version of the ontology finds {counted(len(service.outdated), 'violation')}"
        fix = "nothing was dropped: `health` lists them, and writes can repair them one by one"
        click.echo(Diagnostic("outdated", service.store.location, cause, fix, "warning"), err=True)


def request_of(actor: str | None, action: str, source: str | None, dry_run: bool) -> "Request":
    from ..service.access import Actor, local_user
    from ..service.pipeline import Request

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
