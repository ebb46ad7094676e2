"""Takes a graph through a package's models and back, and compares it value for value."""

import importlib
import json
from decimal import Decimal

import pyoxigraph as ox
import pytest
import rdflib
from rdflib.term import XSDToPython

from .evaluator import STRINGS

XSD = rdflib.XSD


def parsed(text, syntax="turtle"):
    """A graph whose literals keep their spelling."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rdflib, "NORMALIZE_LITERALS", False)
        return rdflib.Graph().parse(data=text, format=syntax)


def meaning(term):
    """A term, with one spelling for each value. rdflib works the values out."""
    if not isinstance(term, rdflib.Literal):
        return ox.BlankNode(term.encode().hex()) if isinstance(term, rdflib.BNode) else node(term)
    value, datatype = term.value, term.datatype or XSD.string
    if term.language:
        return ox.Literal(str(term), language=term.language)
    if type(value) in (int, Decimal):
        return ox.Literal(str(value.as_integer_ratio()), datatype=node(XSD.decimal))
    if datatype in {XSD[name] for name in STRINGS}:
        datatype = XSD.string
    if datatype in (XSD.dayTimeDuration, XSD.yearMonthDuration):
        datatype = XSD.duration
    if datatype in (XSD.dateTime, XSD.dateTimeStamp):
        value, datatype = XSDToPython[XSD.dateTime](str(term)), XSD.dateTime
    elif type(value) not in (bool, float, bytes):
        value = term
    return ox.Literal(str(value), datatype=node(datatype))


def node(iri):
    return ox.NamedNode(str(iri))


def statements(graph):
    dataset = ox.Dataset(ox.Quad(*map(meaning, triple)) for triple in graph)
    dataset.canonicalize(ox.CanonicalizationAlgorithm.UNSTABLE)
    return set(map(str, dataset))


def changes(package, graph):
    """What each trip adds to a valid graph or takes from it."""
    interop = importlib.import_module(f"{package.name}._runtime.models.interop")
    entities = interop.read_graph(graph)
    as_json = [type(each).model_validate_json(each.model_dump_json()) for each in entities]
    as_jsonld = parsed(json.dumps([each.to_jsonld() for each in entities]), "json-ld")
    trips = {
        "graph": interop.write_graph(entities),
        "JSON": interop.write_graph(as_json),
        "JSON-LD": as_jsonld,
    }
    if not any(isinstance(term, rdflib.BNode) for term in graph.all_nodes()):
        again = (type(each).from_jsonld(each.to_jsonld(), each.id) for each in entities)
        trips["from_jsonld"] = interop.write_graph(again)
    before = statements(graph)
    for name, result in trips.items():
        if changed := statements(result) ^ before:
            yield f"{name}: {sorted(changed)[:4]}"
    documents = [each.to_json() for each in entities]
    if faults := package.errors(documents, "--allow", "dangling-reference"):
        yield f"checkers: they refuse the JSON with {faults}"
