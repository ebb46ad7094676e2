"""The `investigate` command."""

import click

from ..commands import echo_json, format_option
from ..console.options import echo_lines, inspected, names, store_option


@click.command()
@click.argument("entity", metavar="ID")
@store_option
@click.option("--depth", default=2, show_default=True, help="How many links away to go.")
@click.option("--size", default=100, show_default=True, help="The most entities to show.")
@click.option("--relation", multiple=True, callback=names, metavar="NAME", help="Only these links.")
@format_option
def investigate(
    entity: str, store: str, depth: int, size: int, relation: tuple[str, ...], style: str
) -> None:
    """Show what each rule says of an entity, with the evidence. Nothing is written."""
    from . import investigation, reporting

    with inspected(store) as service:
        found = investigation.investigate(
            service, entity, depth=depth, size=size, relations=relation
        )
    if style == "json":
        echo_json(found.to_json())
    else:
        echo_lines(reporting.as_text(found))
