"""The files of a package of documents that differ from those of a graph's."""

from dataclasses import replace

from ...model.documents import DocumentSchema
from ...model.resolve import Model
from ...runtime.service.tables import GraphTables, Reads
from ...runtime.trees.terms import KEYS
from ...runtime.trees.values import text_of
from ...runtime.values import iris
from ...runtime.values.forms import Json
from ...runtime.vocabulary import ClassEntry, DocumentTables, PropertyEntry, Tables
from ...schema import assertions as a
from ...schema.documents import Documents
from ...schema.terms import Constraint, digest
from ...schema.widening import Widening
from ..languages.data import json_file, json_lines
from ..ledger import OUTPUTS, Extent, Ledger, LedgerWriter
from ..python.annotations import Symbols
from ..python.exports import EXPORTS
from ..rules.outputs import RuleOutputs
from ..search import terms_file
from .checks import GRAPH_CHECK, check_files
from .models import model_files
from .schemas import schema_file, widening_for
from .shapes import DocumentShapes
from .statements import check_name
from .tools import DocumentTools, argument_names, is_portable_assertion

_OF_GRAPHS = ("Change", "Duration", "Entity", "LangString", "Literal", "RdfList")
DOCUMENT_EXPORTS = {
    **{name: module for name, module in EXPORTS.items() if name not in _OF_GRAPHS},
    "DocumentModel": "trees.models",
    "Ref": "trees.fields",
    "read_graph": "trees.interop",
    "write_graph": "trees.interop",
}

_WHY_NOT = {
    "json_schema": "no keyword says all of it, or a validator need not assert that keyword",
    "tool_schema": "providers take few keywords and no recursion; each call is checked in full",
    "shacl": "a graph shows no order, no repeats and no empty array",
}


def document_outputs(model: Model, documents: Documents) -> tuple[dict[str, bytes], Ledger]:
    schema, symbols = DocumentSchema(model, documents), Symbols(model)
    tools, shapes, widening = DocumentTools(schema), DocumentShapes(schema), widening_for(schema)
    sources = {**model_files(schema, symbols), **check_files(schema, symbols), **tools.files()}
    definitions = ",\n".join(map(text_of, tools.definitions()))
    named = {iri: of.term for iri, of in schema.models.items()}
    data = {
        "schema.json": schema_file(schema, widening),
        "tools.json": f'{{"tools": [\n{definitions}\n]}}\n'.encode(),
        "shapes.ttl": shapes.file(),
        "context.jsonld": json_file(_context(schema)),
        "vocabulary.json": json_file(_vocabulary(schema)),
        "graph.json": json_file(_graph(schema, tools)),
        "terms.json": terms_file(replace(model, schema=replace(model.schema, classes=named))),
        "rules.json": RuleOutputs(symbols).file(),
        "individuals.json": json_lines({}, "individuals", {}),
    }
    ledger = _Ledger(model, shapes, widening).ledger([])
    for entry in ledger["axioms"]:
        if entry["status"] == "enforced" and "limits" in entry:
            entry["limits"] = {output: _WHY_NOT[output] for output in entry["limits"]}
    return {**{path: text.encode() for path, text in sources.items()}, **data}, ledger


class _Ledger(LedgerWriter):
    def __init__(self, model: Model, shapes: DocumentShapes, widening: Widening) -> None:
        self._model, self._shaped, self._widening = model, shapes.of, widening

    def _extents(self, constraint: Constraint) -> dict[str, Extent]:
        extents: dict[str, Extent] = {**dict.fromkeys(OUTPUTS, "none"), "checkers": "full"}
        if constraint.severity == "error" and isinstance(constraint.check, a.Holds):
            assertion = constraint.check.assertion
            extents["model"] = "full"
            extents["json_schema"] = "full" if self._widening.is_exact(assertion) else "partial"
            seen: Extent = (
                "partial"
                if isinstance(assertion, a.Member | a.Instance | a.OtherMembers)
                else "none"
            )
            extents["tool_schema"] = "full" if is_portable_assertion(assertion) else seen
            if self._shaped.get(constraint.axiom):
                extents["shacl"] = "full" if isinstance(assertion, a.Has) else "partial"
        return extents


def _vocabulary(schema: DocumentSchema) -> Tables:
    source, documents = schema.model.schema, schema.documents
    properties = {term.iri: PropertyEntry(key=key) for key, term in schema.properties.items()}
    for term in source.properties.values():
        if term.inlined:
            properties[term.iri]["inlined"] = properties[term.iri]["references"] = True
    classes: dict[str, ClassEntry] = {}
    designators: dict[str, dict[str, str]] = {}
    for iri, of in reversed(schema.models.items()):
        entry = classes[iri] = ClassEntry(name=of.term.names.json, check=check_name(schema, iri))
        if of.term.parents:
            entry["parents"] = list(of.term.parents)
        above = [schema.classes[parent].fields for parent in of.term.parents]
        own = [f for key, f in of.fields.items() if not any(key in each for each in above)]
        entry["fields"] = {f.term.iri: "many" if f.type.items else "one" for f in own}
        for field in own:
            if (field.type.items or field.type).links:
                properties[field.term.iri]["references"] = True
        if of.layout.designator:
            designators.setdefault(of.layout.designator, {}).update(
                dict.fromkeys(of.layout.designations, iri)
            )
    return Tables(
        name=source.name,
        prefixes=dict(source.prefixes),
        namespaces=list(source.namespaces),
        annotations=[],
        argument_keys={name: key for key, name in argument_names(schema).items() if name != key},
        class_checks={iris.THING: [GRAPH_CHECK]},
        path_checks={},
        class_typing={},
        path_typing={},
        node_checks={},
        definitions={},
        properties=properties,
        classes=classes,
        documents=DocumentTables(
            root=documents.root,
            lists=documents.language == "LinkML",
            prefixes=dict(documents.prefixes),
            designators=designators,
        ),
    )


def _graph(schema: DocumentSchema, tools: DocumentTools) -> GraphTables:
    """A change to any node of a document rechecks the whole of it, so nothing else is read."""
    source = schema.model.schema
    return GraphTables(
        ontology=source.iri,
        fingerprint=digest(" ".join(sorted(c.axiom + c.severity for c in source.constraints)), 10),
        checks=Reads(paths={}, classes={}),
        definitions=Reads(paths={}, classes={}),
        opaque=[],
        whole=[iris.inverse(iri) for iri, term in source.properties.items() if term.inlined],
        largest_count=1,
        keys={},
        tools={tool.name: ["create", tool.of.term.iri] for tool in tools.tools},
    )


def _context(schema: DocumentSchema) -> dict[str, Json]:
    """The context under which a document reads as the main triples of its graph."""
    fields = [field for of in schema.models.values() for field in of.fields.values()]
    links = {field.key for field in fields if (field.type.items or field.type).links}
    terms: dict[str, Json] = {
        key: {"@id": term.iri, "@type": "@id"} if key in links else {"@id": term.iri}
        for key, term in schema.properties.items()
        if key and not any(mark in key for mark in "@:/")
    }
    identifiers = {of.layout.identifier for of in schema.models.values()} & terms.keys()
    terms |= dict.fromkeys(identifiers, "@id")
    prefixes = schema.documents.prefixes.items()
    named: dict[str, Json] = {
        p: {"@id": iri, "@prefix": True} for p, iri in prefixes if p not in terms
    }
    return {"@context": {"@version": 1.1, "@vocab": KEYS, **named, **dict(sorted(terms.items()))}}
