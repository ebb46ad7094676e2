"""What the models of entities and of documents have in common: a way to and from RDF."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    import rdflib

    from ..values.terms import Triple


class InGraphs:
    __slots__ = ()

    def to_document(self) -> Mapping[str, object]:
        raise NotImplementedError

    @classmethod
    def _from_triples(cls, triples: "Iterable[Triple]", node: str | None) -> Self:
        raise NotImplementedError

    def to_graph(self) -> "rdflib.Graph":
        from .interop import graph_of

        return graph_of([self.to_document()])

    @classmethod
    def from_graph(cls, graph: "rdflib.Graph", id: str | None = None) -> Self:
        """Read an instance from a graph. `id` chooses it, if there are several of this class."""
        from .interop import graph_triples, node_of

        return cls._from_triples(graph_triples(graph), id and node_of(id))

    @classmethod
    def from_jsonld(cls, document: str | Mapping[str, object], id: str | None = None) -> Self:
        """Read an instance from any JSON-LD. `id` chooses it, if there are several."""
        from .interop import jsonld_triples

        return cls._from_triples(jsonld_triples(document), id)
