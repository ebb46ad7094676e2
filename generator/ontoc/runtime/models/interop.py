"""Models to and from JSON-LD and `rdflib.Graph`."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast
from uuid import uuid4

from ..checking.facts import MemoryFacts
from ..documents.context import context, own_context, with_context
from ..documents.reading import DocumentReader
from ..documents.writing import DocumentWriter
from ..errors import refusal, require
from ..files.rdf import RdfReader
from ..files.trees import parse_json
from ..values import iris
from ..values.forms import DATATYPE, VALUE, Document, Json
from ..values.terms import Literal, Term, Triple
from ..vocabulary import vocabulary
from .entity import Entity
from .semantics import model_for

if TYPE_CHECKING:
    import rdflib

E = TypeVar("E", bound=Entity)
_SAFE_INTEGER = 2**53


def read_graph(graph: "rdflib.Graph") -> list[Entity]:
    """Every entity of a graph, each as the model of its most specific class."""
    documents = DocumentWriter(vocabulary(), graph_triples(graph)).documents()
    return [Entity.from_document(document) for document in documents]


def write_graph(entities: Iterable[Entity]) -> "rdflib.Graph":
    """The statements of these entities, and none that would have to be inferred."""
    return graph_of(entity.to_document() for entity in entities)


def graph_of(documents: Iterable[Document]) -> "rdflib.Graph":
    library = require("rdflib", "rdflib")
    terms = vocabulary()
    # Entities with no id must stay apart when two such graphs are added together.
    reader = DocumentReader(terms, stem=uuid4().hex)
    for document in documents:
        reader.read(document)

    def convert(term: Term) -> object:
        if isinstance(term, str):
            return library.BNode(term[2:]) if iris.is_blank(term) else library.URIRef(term)
        if term.datatype == iris.LANG_STRING:
            return library.Literal(term.lexical, lang=term.language)
        datatype = None if term.datatype == iris.STRING else term.datatype
        return library.Literal(term.lexical, datatype=datatype, normalize=False)

    graph = library.Graph()
    for namespace in terms.tables["namespaces"]:
        graph.bind(terms.compact(namespace + "x").partition(":")[0], namespace)
    for triple in reader.triples:
        graph.add(tuple(map(convert, triple)))
    return cast("rdflib.Graph", graph)


def graph_triples(graph: Iterable[object]) -> Iterator[Triple]:
    library = require("rdflib", "rdflib")
    for subject, predicate, value, *_ in cast("Iterable[tuple[str, ...]]", graph):
        term: Term = node_of(value)
        if isinstance(value, library.Literal):
            literal = cast("rdflib.Literal", value)
            term = Literal(str(literal), str(literal.datatype or iris.STRING), literal.language)
        yield node_of(subject), str(predicate), term


def node_of(node: str) -> str:
    return f"_:{node}" if type(node).__name__ == "BNode" else str(node)


def only_instance(nodes: list[str], model: type) -> str:
    if len(nodes) != 1:
        cause = f"the graph holds {len(nodes)} instances of {model.__name__}"
        raise refusal("ambiguous", "", cause, "choose one with `id`")
    return nodes[0]


def described(node: str, facts: MemoryFacts) -> str:
    if node not in facts.nodes:
        raise refusal("not-found", "", f"the graph says nothing about {node}")
    return node


def from_triples(model: type[E], triples: Iterable[Triple], node: str | None) -> E:
    terms = vocabulary()
    writer = DocumentWriter(terms, triples)
    if node is None:
        instances = [
            each
            for each in writer.facts.nodes
            if model.class_iri in terms.ancestors(tuple(writer.classes(each)))
        ]
        nodes = [each for each in instances if len(instances) == 1 or not writer.is_held(each)]
        if not nodes:  # In a cycle of blank nodes, each one is held by another.
            nodes = [str(each["id"]) for each in writer.documents() if each.get("id") in instances]
        node = only_instance(nodes, model)
    node = described(terms.expand(node), writer.facts)
    exact = model_for({"type": writer.classes(node)})
    chosen = exact if issubclass(exact, model) else model
    return chosen.model_validate(writer.document(node, chosen.class_iri))


def to_jsonld(entity: Entity) -> dict[str, Json]:
    used = {"@version", "xsd"}

    def prepare(value: Json, key: str) -> Json:
        used.add(key)
        if isinstance(value, dict):
            return {inner: prepare(item, inner) for inner, item in value.items()}
        if isinstance(value, list):
            return [prepare(item, key) for item in value]
        if key == "type":
            used.add(str(value))
        elif isinstance(value, int) and abs(value) >= _SAFE_INTEGER:
            # JSON-LD reads a number as a double, so a large one has to be text.
            return prepare({VALUE: str(value), DATATYPE: "xsd:integer"}, key)
        elif isinstance(value, float) and (form := _form(key)):
            return prepare({VALUE: repr(value), DATATYPE: form}, key)
        return value

    document = {key: prepare(value, key) for key, value in entity.to_json().items()}
    return {"@context": {key: term for key, term in context().items() if key in used}, **document}


def _form(key: str) -> str | None:
    terms = vocabulary()
    return terms.form(terms.property_iri(key) or key).coerced


def jsonld_triples(document: str | Document) -> Iterator[Triple]:
    place = Path("JSON-LD")
    tree = parse_json(document if isinstance(document, str) else json.dumps(document), place)
    return RdfReader(own_context).read_jsonld(with_context(tree), place)
