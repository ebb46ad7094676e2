"""The verdict on one entity, alone or within a graph."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, cast

from ..documents.reading import DocumentReader, as_document
from ..lazy import unfollowed
from ..values import iris
from ..values.forms import Document
from ..values.terms import Triple
from ..vocabulary import Vocabulary, vocabulary
from .checker import LoneChecker
from .facts import MemoryFacts
from .graphs import check_graph
from .violations import Violation

if TYPE_CHECKING:
    import rdflib

    from ..models.entity import Entity


class Stored(Protocol):
    """A `Graph`."""

    @property
    def service(self) -> Any: ...


Candidate: TypeAlias = "Entity | Document"
"""A model, or a document that need not be valid."""
Surroundings: TypeAlias = "Stored | rdflib.Graph | Iterable[Entity | Document] | None"
"""The rest of the graph: a `Graph`, an `rdflib.Graph`, or entities."""


def check(entity: Candidate, iri: str, graph: Surroundings) -> list[Violation]:
    """The violations of an entity that is taken to be an instance of the class `iri`."""
    terms = vocabulary()
    reader = DocumentReader(terms)
    node = reader.read(document_of(entity), iri)
    own = [*reader.triples, (node, iris.TYPE, iri)]
    faults = list(reader.violations)
    if graph is None:
        return faults + _check_lone(terms, own)
    if hasattr(graph, "service"):
        with cast("Stored", graph).service.reading() as view:
            found: list[Violation] = unfollowed("service.verdicts").check_in_place(view.facts, own)
        return faults + found
    described = dict.fromkeys(subject for subject, _, _ in own)
    # The entity as it is given replaces what the graph holds of it.
    others = (triple for triple in triples_in(graph, reader) if triple[0] not in described)
    return faults + check_graph(terms, [*own, *others], only=described)


def check_alone(
    terms: Vocabulary, document: Document, *, fresh: bool = False, closed: bool = False
) -> list[Violation]:
    """The violations that a document shows by itself. Nothing refers yet to a `fresh` one."""
    reader = DocumentReader(terms, closed=closed)
    node = reader.read(document)
    return reader.violations + _check_lone(terms, reader.triples, node if fresh else None)


def _check_lone(
    terms: Vocabulary, triples: Iterable[Triple], fresh: str | None = None
) -> list[Violation]:
    facts = MemoryFacts(triples)
    fresh = facts.merge().get(fresh or "", fresh)
    return LoneChecker(terms, facts, fresh=fresh).check(list(facts.nodes))


def document_of(entity: object) -> Document:
    document = as_document(entity)
    if document is None:
        raise TypeError(f"expected a model or a mapping, not {type(entity).__name__}")
    return document


def triples_in(given: Surroundings, reader: DocumentReader) -> Iterable[Triple]:
    """Those of a graph that is not stored."""
    graph = cast("Iterable[object]", given)
    if hasattr(graph, "namespace_manager"):
        from ..models.interop import graph_triples

        return graph_triples(graph)
    reader.triples = []
    for entity in graph:
        reader.read(document_of(entity))
    return reader.triples
