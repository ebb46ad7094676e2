"""What people are told of fields and tools, whether the package is of a graph or of documents."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from ..model.documents import DocumentClass, DocumentField, DocumentSchema
from ..model.fields import Field
from ..model.json_types import JsonType
from ..model.resolve import Model
from ..model.tools import Create, Tool, Update, tools_of
from ..schema import assertions as a
from ..schema import expressions as ex
from ..schema.terms import Property
from .documents.phrases import phrase
from .documents.tools import DocumentTools
from .phrases import Phrases, clipped, summary
from .schemas.tools import ToolSchemas


class Row(NamedTuple):
    """A field."""

    term: Property
    key: str
    counts: str
    required: bool
    values: tuple[str | ex.IsA, ...]
    """Words, and the classes between them."""
    targets: tuple[str, ...]
    description: str


@dataclass
class Outline:
    own: dict[str, list[Row]] = field(default_factory=dict)
    inherited: dict[str, list[Row]] = field(default_factory=dict)
    anywhere: dict[str, Row] = field(default_factory=dict)
    """Each property that has an object of its own, as it is on any entity."""
    tools: defaultdict[str, list[tuple[str, str]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    """For a class or a property, the name and the description of each tool."""
    datatypes: set[str] = field(default_factory=set)
    """The classes that are importable as types, and have no model."""


def outline_of(model: Model) -> Outline:
    documents = model.schema.documents
    return _of_documents(DocumentSchema(model, documents)) if documents else _of_graph(model)


def _of_graph(model: Model) -> Outline:
    outline, phrases, words = Outline(), Phrases(model), ToolSchemas(model).words

    def option(part: ex.Expression) -> str | ex.IsA:
        if isinstance(part, ex.IsA) and part.iri in model.classes:
            return part
        return clipped(phrases.of(part), 300)

    @cache
    def row(of: Field) -> Row:
        term, most = of.property.term, "*" if of.at_most is None else of.at_most
        values = [
            piece
            for part in ex.conjuncts(of.range)
            for place, each in enumerate(ex.disjuncts(part) or [part])
            for piece in (" or " if place else "; and ", option(each))
        ]
        count = str(most) if most == of.at_least else f"{of.at_least}..{most}"
        said = tuple(values[1:] or ["anything"])
        return Row(
            term, term.names.json, count, bool(of.at_least), said, of.type.classes, summary(term)
        )

    for iri, of in model.classes.items():
        outline.own[iri] = [row(of.fields[path]) for path in of.declared]
        outline.inherited[iri] = [
            row(f) for path, f in of.fields.items() if path not in of.declared
        ]
    outline.anywhere = {iri: row(each) for iri, each in model.anywhere.items()}
    for tool in tools_of(model):
        for iri in _concerned(tool):
            outline.tools[iri].append((tool.name, words(tool)[1]))
    return outline


def _concerned(tool: Tool) -> Iterable[str]:
    if isinstance(tool, Create):
        return [tool.of.term.iri]
    slot = tool.field.property
    owners = [tool.of.term.iri] if isinstance(tool, Update) and tool.of else slot.hosts or ()
    return dict.fromkeys([slot.term.iri, *sorted(owners)])


def _of_documents(schema: DocumentSchema) -> Outline:
    outline = Outline(datatypes=schema.classes.keys() - schema.models.keys())

    def row(of: DocumentClass, one: DocumentField) -> Row:
        stated = (each.assertion for each in of.stated)
        asked = [each.of for each in stated if isinstance(each, a.Member) and each.key == one.key]
        said = phrase(a.every(asked), schema.name) if asked else " or ".join(sorted(one.type.kinds))
        count = "1" if one.required else "0..1"
        return Row(
            one.term, one.key, count, one.required, (said,), _targets(one.type), one.description
        )

    for iri, of in schema.classes.items():
        above = {r for p in of.term.parents for r in (*outline.own[p], *outline.inherited[p])}
        rows = [row(of, each) for each in of.fields.values()]
        outline.own[iri] = [each for each in rows if each not in above]
        outline.inherited[iri] = [each for each in rows if each in above]
    for tool in DocumentTools(schema).tools:
        iri = tool.of.term.iri
        outline.tools[iri].append((tool.name, f"Create {phrase(a.Instance(iri), schema.name)}."))
    return outline


def _targets(typed: JsonType) -> tuple[str, ...]:
    inner = (iri for each in (typed.items, typed.values) if each for iri in _targets(each))
    return (*typed.models, *typed.links, *inner)
