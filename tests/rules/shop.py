"""A small ontology with a field of each kind, for the tests of rules."""

import json
from importlib import import_module


def _single(domain, **ranges):
    return "".join(
        f":{name} a owl:FunctionalProperty ; rdfs:domain :{domain} ; rdfs:range {values} .\n"
        for name, values in ranges.items()
    )


SHOP = (
    """
:Order a owl:Class . :Line a owl:Class . :Customer a owl:Class . :Level a owl:Class .
:Rush a owl:Class ; rdfs:subClassOf :Order .
:Firm a owl:Class ; rdfs:subClassOf :Customer .
:gold a :Level ; :rank 3 . :bronze a :Level ; :rank 1 .
:line a owl:ObjectProperty ; rdfs:domain :Order ; rdfs:range :Line .
:tag a owl:DatatypeProperty ; rdfs:domain :Order ; rdfs:range xsd:string .
:note a owl:DatatypeProperty , owl:FunctionalProperty ; rdfs:domain :Order .
"""
    + _single(
        "Order",
        a="xsd:integer",
        b="xsd:integer",
        total="xsd:decimal",
        weight="xsd:double",
        paid="xsd:boolean",
        gift="xsd:boolean",
        code="xsd:string",
        placed="xsd:date",
        due="xsd:date",
        packed="xsd:dateTime",
        sent="xsd:dateTime",
        term="xsd:duration",
        customer=":Customer",
        state='[ a rdfs:Datatype ; owl:oneOf ( "open" "closed" ) ]',
    )
    + _single("Line", position="xsd:integer", price="xsd:decimal", quantity="xsd:integer")
    + _single("Customer", credit="xsd:decimal", level=":Level")
    + _single("Firm", vat="xsd:string")
    + _single("Level", rank="xsd:integer")
)


def requiring(expressions, on="Order"):
    """A `rules.yaml` whose rule `r0` requires the first expression, and so on."""
    rules = {f"r{n}": {"text": "It must.", "require": e} for n, e in enumerate(expressions)}
    return json.dumps({on: rules})


def facts_of(package, path):
    """A file's facts in memory, valid or not, with the ontology's own individuals."""

    def runtime(name):
        return import_module(f"{package.name}._runtime.{name}")

    triples = runtime("validation").DataReader().read([path])
    known = runtime("vocabulary").vocabulary().known_triples()
    return runtime("checking.facts").MemoryFacts([*triples, *known])
