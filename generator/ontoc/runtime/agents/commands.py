"""The commands that bring in documents and answer questions."""

import sys
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..commands import FINE, VIOLATIONS, echo_json, format_option
from ..console.options import (
    actor_option,
    as_input_errors,
    base_option,
    echo_lines,
    inspected,
    names,
    opened,
    quiet_graph,
    request_of,
    store_option,
    tell,
    tell_outdated,
)
from ..errors import Diagnostic, InputError
from ..outside.commands import catalogue_option, outside
from .choice import PART_SIZE, Choice
from .options import model_options

if TYPE_CHECKING:
    from ..graph import Graph
    from ..service.pipeline import Service
    from ..values.terms import Triple
    from .scoring import Score

_PATH = click.Path(path_type=Path)


@contextmanager
def _graph(
    store: str, actor: str | None, base: str | None = None
) -> Generator["Graph", None, None]:
    with quiet_graph(store, actor=actor, base=base) as graph, as_input_errors(graph.service):
        yield graph


def _triples(files: tuple[Path, ...]) -> list["Triple"]:
    from ..validation import DataReader

    reader = DataReader()
    triples = list(reader.read(files))
    if faults := reader.violations:
        raise InputError(*(Diagnostic(v.code, v.entity, v.message, v.hint) for v in faults))
    return triples


def _scored(service: "Service", gold: list["Triple"]) -> "Score":
    from .scoring import score

    with service.reading() as view:
        return score(view.facts.triples(), gold)


@click.command()
@click.argument("documents", metavar="DOC...", nargs=-1, required=True, type=_PATH)
@store_option
@model_options
@click.option(
    "--class", "classes", multiple=True, callback=names, metavar="CLASS", help="What to look for."
)
@click.option("--again", is_flag=True, help="Also read the parts that have been read.")
@click.option(
    "--part-size",
    default=PART_SIZE,
    type=click.IntRange(1),
    show_default=True,
    help="The characters that the model reads at a time.",
)
@click.option("--gold", multiple=True, type=_PATH, help="A graph to score the result against.")
@actor_option
@base_option
@format_option
def extract(
    documents: tuple[Path, ...],
    store: str,
    choice: Choice,
    classes: tuple[str, ...],
    again: bool,
    part_size: int,
    gold: tuple[Path, ...],
    actor: str | None,
    base: str | None,
    style: str,
) -> None:
    """Add the facts in documents to the graph: text, Markdown, HTML, PDF or Word."""
    consultant, right = choice.consultant(), _triples(gold)
    from .extraction import Extraction

    with _graph(store, actor, base) as graph:
        tell_outdated(graph.service)
        report = Extraction(
            graph, consultant, classes=classes, again=again, part_size=part_size, tell=tell
        ).run(documents)
        scored = _scored(graph.service, right) if gold else None
    for problem in report.problems:
        tell(problem)
    if style == "json":
        echo_json(report.to_json() | ({"score": scored.to_json()} if scored else {}))
    else:
        echo_lines([*report.lines(), *(scored.lines() if scored else ())])
    sys.exit(report.status)


@click.command()
@click.argument("gold", nargs=-1, required=True, type=_PATH)
@store_option
@format_option
def score(gold: tuple[Path, ...], store: str, style: str) -> None:
    """Give the precision, recall and F1 of the graph against the files GOLD."""
    with opened(store) as service:
        scored = _scored(service, _triples(gold))
    echo_json(scored.to_json()) if style == "json" else echo_lines(scored.lines())


@click.command()
@click.argument("question")
@store_option
@model_options
@catalogue_option(required=False)
@actor_option
@format_option
def ask(
    question: str,
    store: str,
    choice: Choice,
    catalogue: Path | None,
    actor: str | None,
    style: str,
) -> None:
    """Answer a QUESTION from the graph, its rules and its documents, with citations."""
    with opened(store):  # A question makes no store.
        consultant = choice.consultant()
    from .asking import ask

    with _graph(store, actor) as graph:
        answer = ask(graph, question, consultant, outside=catalogue)
    echo_json(answer.to_json()) if style == "json" else echo_lines(answer.lines())
    sys.exit(FINE if answer.answered else VIOLATIONS)


@click.command()
@click.argument("documents", metavar="[DOC]...", nargs=-1, type=_PATH)
@store_option
@actor_option
@format_option
def documents(documents: tuple[Path, ...], store: str, actor: str | None, style: str) -> None:
    """List the documents that are registered. Any DOC is registered first, with no model."""
    from .library import Library, register
    from .texts import Text, documents_in

    problems: list[Diagnostic] = []
    request = request_of(actor, "register")
    with opened(store, create=bool(documents)) as service:
        for path in documents_in(documents):
            try:
                register(service, request, text := Text(path))
                for warning in text.warnings():
                    tell(warning)
            except InputError as error:
                if error.diagnostics[0].code == "missing-extra":
                    raise
                problems += error.diagnostics
        with service.reading():
            sources = Library(service.store).sources()
    if style == "json":
        echo_json({"documents": [source.to_json() for source in sources]})
    else:
        echo_lines(map(str, sources))
    if problems:
        raise InputError(*problems)


@click.command()
@click.argument("name", metavar="ID")
@store_option
@format_option
def cite(name: str, store: str, style: str) -> None:
    """Show the words on which each fact of an entity rests, or a passage's whole text."""
    from .library import KIND, cited, read_passage

    with inspected(store) as service:
        if name.startswith(f"{KIND}:"):
            passage = read_passage(service, name)
            return echo_json(passage) if style == "json" else echo_lines([str(passage["text"])])
        found = cited(service, name)
    if style == "json":
        return echo_json({"citations": found})
    form = '{property} {value}\n  "{quote}"\n  {document} {place} {passage}'
    lines = (
        form.format_map(c) + f"\n  derived: {c['derived']}" * bool(c["derived"]) for c in found
    )
    echo_lines(lines if found else ["No fact of it cites a document."])


COMMANDS = (ask, cite, documents, extract, outside, score)
