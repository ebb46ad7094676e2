"""The commands that search a stored graph, and that rebuild its indexes."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from ..commands import counted, echo_json, format_option
from ..errors import Diagnostic
from .options import (
    admin,
    echo_lines,
    inspected,
    names,
    opened,
    progress_bars,
    store_option,
    tell,
)

if TYPE_CHECKING:
    from ..service.searching import Found

_class_option = click.option("--class", "of_class", help="Only this class and those below it.")


# Text such as `-40 degrees` is no option.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("text", nargs=-1, required=True)
@store_option
@_class_option
@click.option(
    "--kind",
    "kinds",
    multiple=True,
    callback=names,
    help="entity, class, property, rule, tool or passage.",
)
@click.option("--limit", default=10, show_default=True, help="The most hits to give.")
@format_option
def search(
    text: tuple[str, ...],
    store: str,
    of_class: str | None,
    kinds: tuple[str, ...],
    limit: int,
    style: str,
) -> None:
    """Find entities, classes and rules by id, name, keyword or meaning."""
    from ..service.searching import search

    if mistaken := [word for word in text if word.startswith("--") and len(text) > 1]:
        raise click.NoSuchOption(mistaken[0])
    with inspected(store) as service:
        found = search(service, " ".join(text), of_class=of_class, kinds=kinds, limit=limit)
    if style == "json":
        return echo_json(found.to_json())
    echo_lines(_hit_lines(found))
    # No other channel could have bettered an exact match.
    for channel in () if found.match else found.degraded:
        tell(Diagnostic("degraded", channel, found.reasons[channel], severity="warning"))


def _hit_lines(found: "Found") -> Iterator[str]:
    if not found.match or len(found.hits) > 1:
        many = counted(len(found.hits), "candidate") + ", the likeliest first" * bool(
            found.hits[1:]
        )
        yield f"{many}:" if found.hits else "Nothing was found."
    for hit in found.hits:
        what = hit.class_name if hit.kind == "entity" else hit.kind
        what = f"rule of {hit.class_name}" if hit.kind == "rule" else what
        yield f"{hit.label or hit.id} ({what or hit.kind}; {', '.join(hit.channels)})"
        yield from (f"  {line}" for line in (hit.id, hit.excerpt) if line)


@click.command()
@store_option
@click.option("--model", help="An embedding model: a Hugging Face repository, or a folder.")
@click.option("--no-vectors", is_flag=True, help="Keep only the exact and keyword indexes.")
@format_option
def reindex(store: str, model: str | None, no_vectors: bool, style: str) -> None:
    """Rebuild the search indexes aside, and switch to them. This may download a model."""
    from ..search.health import index_lines
    from ..service.reindexing import reindex

    with opened(store) as service, progress_bars() as progress:
        states: Any = reindex(service, admin(), model, vectors=not no_vectors, progress=progress)
    echo_json({"indexes": states}) if style == "json" else echo_lines(index_lines(states))


COMMANDS = (reindex, search)
