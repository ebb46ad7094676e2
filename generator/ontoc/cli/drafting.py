"""The command that proposes an ontology."""

import re
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..runtime.agents.choice import Choice
from ..runtime.agents.options import model_options
from ..runtime.commands import UNUSABLE, counted, printable
from ..runtime.errors import refusal, require
from ..runtime.values import iris
from .options import FOLDER, names, warn

if TYPE_CHECKING:
    from ..draft.folder import Heading


def _dates(_context: click.Context, _parameter: click.Parameter, given: str | None) -> str | None:
    if given and given not in ("dmy", "mdy") and "%" not in given:
        raise click.BadParameter("give dmy, mdy, or a pattern such as %d/%m/%y")
    return given


@click.command()
@click.argument("sources", nargs=-1, required=True, metavar="URL|FILE...")
@click.option("-o", "--output", type=FOLDER, required=True, metavar="DIR", help="A new project.")
@click.option("--name", metavar="DIST", help="The name of the distribution.")
@click.option("--namespace", metavar="IRI", help="What the IRIs of its terms begin with.")
@click.option("--schema", multiple=True, callback=names, help="Not the database's default one.")
@click.option("--encoding", help="That of the CSV files, if not UTF-8.")
@click.option("--decimal", type=click.Choice([".", ","]), help="The ledgers' decimal mark.")
@click.option("--dates", callback=_dates, help="The ledgers' dates: dmy, mdy or a pattern.")
@click.option("--explain-names", is_flag=True, help="Have a model name cryptic tables and columns.")
@model_options
def draft(
    sources: tuple[str, ...],
    output: Path,
    name: str | None,
    namespace: str | None,
    schema: tuple[str, ...],
    explain_names: bool,
    choice: Choice,
    **spelling: Any,
) -> None:
    """Propose an ontology for review, from databases, CSV and Excel files, or documents.

    A database is a SQLite file, a URL, or env:NAME for the variable that holds its URL.
    A folder stands for its CSV and Excel files or, with a model, for its documents.
    """
    from ..draft import folder
    from ..draft.sources import is_tabular, opened_up, read_sources
    from ..schema.spelling import portable

    word = re.sub("_+", "-", portable(output.resolve().name)).strip("-").lower()
    name, namespace = name or f"{word}-ontology-tools", namespace or f"https://example.org/{word}/"
    if not iris.is_iri(namespace) or namespace[-1] not in "/#":
        raise refusal("usage", "--namespace", "this is no IRI that ends in / or #")
    folder.refuse_to_replace(output)
    heading = folder.Heading(name, namespace)
    wants_documents = choice.is_named and not explain_names
    sources = tuple(e for each in sources for e in opened_up(each, wants_documents=wants_documents))
    tabular = list(map(is_tabular, sources))
    if not any(tabular):
        return _from_documents(sources, output, heading, choice)
    if not all(tabular):
        fix = "draft from each kind into a folder of its own"
        raise refusal("usage", "draft", "some of these are tables, and some are not", fix)
    require("inflection", "sql")
    from ..draft.design import Design
    from ..draft.project import files_of

    consultant = choice.consultant() if explain_names or choice.model else None
    given = {key: value for key, value in spelling.items() if value}
    found, notes = read_sources(sources, output, schema, given)
    glossary = {}
    if consultant:
        from ..draft.naming import glossary_of

        glossary = glossary_of([table for source in found for table in source.tables], consultant)
    design = Design(found, glossary)
    folder.write_draft(output, files_of(design, heading))
    warn(notes)
    classes = counted(len(design.classes), "class", "classes")
    properties = counted(len(design.properties), "property", "properties")
    variables = [each.place["env"] for each in found if each.place and "env" in each.place]
    lines = [
        f"Drafted {classes} and {properties} in {output}.",
        *(
            [f"A model proposed {counted(len(glossary), 'name')}: {consultant.cost}."]
            if consultant
            else []
        ),
        f"Review {folder.ONTOLOGY} and {folder.MAPPING}, {_next_step(output)}",
        *(f"The mapping takes the database's URL from {each}." for each in variables),
    ]
    click.echo(printable("\n".join(lines)))


def _next_step(output: Path) -> str:
    return f"then run `ontoc build {shlex.quote(str(output))}`."


def _from_documents(
    sources: tuple[str, ...], output: Path, heading: "Heading", choice: Choice
) -> None:
    consultant = choice.consultant()
    from ..draft.documents import Drafting
    from ..draft.folder import write_draft

    drafting = Drafting(consultant, lambda line: click.echo(printable(line), err=True))
    outline = drafting.run(map(Path, sources))
    write_draft(output, outline.files(heading))
    warn(drafting.problems)
    click.echo(printable(f"Drafted {outline} in {output}: {consultant.cost}."))
    click.echo(printable(f"Review it, {_next_step(output)}"))
    if any(each.severity == "error" for each in drafting.problems):
        sys.exit(UNUSABLE)
