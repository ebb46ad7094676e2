"""The `investigate` command."""

import click

from ..checking.violations import Refused
from ..commands import echo_json, format_option, printable
from ..console.options import opened, store_option
from ..errors import Diagnostic, InputError


@click.command()
@click.argument("entity", metavar="ID")
@store_option
@click.option("--depth", default=2, show_default=True, help="How many links away to go.")
@click.option("--size", default=100, show_default=True, help="The most entities to show.")
@click.option("--relation", multiple=True, metavar="NAME", help="Follow only these links.")
@format_option
def investigate(
    entity: str, store: str, depth: int, size: int, relation: tuple[str, ...], style: str
) -> None:
    """Show what each rule says of an entity, with the evidence. Nothing is written."""
    from . import investigation, reporting

    names = [name.strip() for each in relation for name in each.split(",") if name.strip()]
    try:
        with opened(store) as service:
            found = investigation.investigate(
                service, entity, depth=depth, size=size, relations=names
            )
    except Refused as refused:
        faults = (Diagnostic(v.code, v.entity, v.message, v.hint) for v in refused.violations)
        raise InputError(*faults) from None
    if style == "json":
        echo_json(found.to_json())
    else:
        click.echo(printable("\n".join(reporting.as_text(found))))
