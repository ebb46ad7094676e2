"""`terms.json`: the words by which a search finds the ontology's terms."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..model.resolve import Model
from ..schema.terms import Described
from .languages.data import json_lines

if TYPE_CHECKING:
    from ..runtime.search.terms import TermEntry


def terms_file(model: Model) -> bytes:
    return json_lines({"format": 1}, "terms", _entries(model))


def _entries(model: Model) -> Iterator["TermEntry"]:
    schema = model.schema
    yield from (_entry("class", term) for term in schema.classes.values())
    yield from (_entry("property", term) for term in schema.properties.values())
    yield from (_entry("individual", term) for term in schema.individuals.values())


def _entry(kind: str, term: Described) -> "TermEntry":
    entry: TermEntry = {"kind": kind, "id": term.iri}
    if term.label or term.aliases:
        entry["names"] = [term.label, *term.aliases]
    if term.description:
        entry["text"] = term.description
    return entry
