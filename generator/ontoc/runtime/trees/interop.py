"""The models of documents to and from JSON-LD and `rdflib.Graph`."""

from collections.abc import Iterable
from itertools import count
from typing import TYPE_CHECKING, TypeVar

from ..checking.facts import MemoryFacts
from ..models import interop
from ..values import iris
from ..values.forms import Json
from ..values.terms import Term, Triple
from ..vocabulary import vocabulary
from .graphs import TreeReader, TreeWriter, node_named
from .models import DocumentModel
from .terms import POSITION

if TYPE_CHECKING:
    import rdflib

M = TypeVar("M", bound=DocumentModel)


def write_graph(documents: Iterable[DocumentModel]) -> "rdflib.Graph":
    """The statements of these documents."""
    return interop.graph_of(each.to_document() for each in documents)


def read_graph(graph: "rdflib.Graph") -> list[DocumentModel]:
    """Every document of a graph that nests in no other, each as the model of its class."""
    tops = top_documents(MemoryFacts(interop.graph_triples(graph)))
    return [model.model_validate(document) for _, model, document in tops]


def top_documents(facts: MemoryFacts) -> list[tuple[str, type[DocumentModel], Json]]:
    """The node, the model and the document of each instance that nests in no other."""
    reader = TreeReader(facts.outgoing)
    found: list[tuple[str, type[DocumentModel], Json]] = []
    nested: set[str] = set()
    for node in sorted(node for node, stated in facts.nodes.items() if POSITION not in stated):
        for model in reader.models(node)[:1]:
            reader.covered = set()
            found.append((node, model, reader.read(node, model)))
            nested |= reader.covered - {node}
    return [each for each in found if each[0] not in nested] or found[:1]


def from_triples(model: type[M], triples: Iterable[Triple], node: str | None) -> M:
    facts = MemoryFacts(triples)
    reader = TreeReader(facts.outgoing)
    if node is None:
        nodes = [n for n in facts.nodes if any(issubclass(m, model) for m in reader.models(n))]
        if len(nodes) > 1:
            nodes = [n for n, each, _ in top_documents(facts) if issubclass(each, model)] or nodes
        node = interop.only_instance(nodes, model)
    node = interop.described(node if node in facts.nodes else node_named(node) or node, facts)
    chosen = next((each for each in reader.models(node) if issubclass(each, model)), model)
    return chosen.model_validate(reader.read(node, chosen))


def to_jsonld(document: DocumentModel) -> dict[str, Json]:
    """Flattened JSON-LD, whose keys are the document's own where JSON-LD allows them."""
    triples: list[Triple] = []
    labels = (f"_:n{number}" for number in count(1))
    TreeWriter(triples, labels.__next__).write(document.to_document())
    terms = vocabulary()
    context: dict[str, Json] = {}

    def key_of(path: str) -> str:
        if path == iris.TYPE:
            return "@type"
        key = terms.key(path)
        # A term that ends like a namespace would turn into a prefix of the IRIs beside it.
        if key.replace("-", "_").isidentifier() and key not in ("urn", "http", "https"):
            context[key] = {"@id": path}
            return key
        return path

    def written(path: str, term: Term) -> Json:
        if isinstance(term, str):
            return term if path == iris.TYPE else {"@id": term}
        if term.datatype == iris.STRING:
            return term.lexical
        return {"@value": term.lexical, "@type": term.datatype}

    nodes: list[Json] = []
    for node, stated in MemoryFacts(triples).nodes.items():
        entry: dict[str, Json] = {"@id": node}
        for path, values in stated.items():
            items = [written(path, value) for value in values]
            entry[key_of(path)] = items if len(items) > 1 else items[0]
        nodes.append(entry)
    return {"@context": context, "@graph": nodes}
