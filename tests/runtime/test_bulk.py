"""What is spared on many entities hides no fault of any one of them."""

import pytest

from ontoc.runtime.checking.sparql import binds_its_focus
from tests.support import EX, build_turtle

MANY = 2_100
ONTOLOGY = """
:Item a owl:Class ; owl:hasKey (:code) ;
    rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :size ; owl:minCardinality 1 ] ,
        [ a owl:Restriction ; owl:onProperty :tag ; owl:maxCardinality 2 ] .
:Box a owl:Class .
:code a owl:DatatypeProperty ; rdfs:range xsd:decimal .
:size a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:range xsd:positiveInteger .
:tag a owl:DatatypeProperty ; rdfs:domain :Item ; rdfs:range xsd:string .
:in a owl:ObjectProperty, owl:FunctionalProperty ; rdfs:range :Box .
:holds a owl:ObjectProperty ; owl:inverseOf :in .
"""
FAULTY = {
    "zero": (":size 0 ; :tag 'a', 'b' ; :in :box", "datatype"),
    "double": (":size 1e0 ; :tag 'a', 'b' ; :in :box", "datatype"),
    "second": (":size 1 ; :tag 'a', 2 ; :in :box", "datatype"),
    "three": (":size 1 ; :tag 'a', 'b', 'c' ; :in :box", "max-count"),
    "sizes": (":size 1, 2 ; :tag 'a', 'b' ; :in :box", "max-count"),
    "none": (":tag 'a', 'b' ; :in :box", "min-count"),
    "wrong": (":size 1 ; :tag 'a', 'b' ; :in :good1", "class"),
    "lost": (":size 1 ; :tag 'a', 'b' ; :in :nowhere", "dangling-reference"),
    "held": (":size 1 ; :tag 'a', 'b' ; :in :box . :other a :Box ; :holds :held", "max-count"),
}


def faults(package, turtle):
    found = package.validate_files([package.write(turtle)])
    return sorted((each.entity.removeprefix(EX), each.code) for each in found)


def test_each_fault_is_found_after_many_entities_that_look_alike(tmp_path):
    good = [
        f":good{n} a :Item ; :code {n} ; :size 1 ; :tag 'a', 'b' ; :in :box ." for n in range(MANY)
    ]
    bad = [
        f":{name} a :Item ; :code -{n + 1} ; {FAULTY[name][0]} ." for n, name in enumerate(FAULTY)
    ]
    twin = ":twin a :Item ; :code 7.0 ; :size 1, 01 ; :tag 'a', 'b' ; :in :box ."
    expected = [(name, code) for name, (_, code) in FAULTY.items()]
    expected += [("twin", "key"), ("good7", "key")]
    found = faults(
        build_turtle(tmp_path, ONTOLOGY), "\n".join([":box a :Box .", *good, *bad, twin])
    )
    assert found == sorted(expected)


SEVENS, OTHERS = range(0, 100, 7), [n for n in range(100) if n % 7]
QUERIES = [
    ("$this :flag true", True, SEVENS),
    ("$this a :Item . FILTER NOT EXISTS { $this :flag true }", True, OTHERS),
    ("$this :n ?n OPTIONAL { $this :flag ?f } FILTER (bound(?f))", True, SEVENS),
    ("$this :n ?n ; :next* $this ; :flag [] # { LIMIT\\n", True, SEVENS),
    ("FILTER NOT EXISTS { $this :flag true }", False, OTHERS),
    ("OPTIONAL { $this :flag ?f } FILTER (!bound(?f))", False, OTHERS),
    ("$this :flag true { FILTER (bound($this)) }", False, SEVENS),
    ("$this :flag true OPTIONAL { BIND ($this AS ?x) } FILTER (bound(?x))", False, SEVENS),
    ("$this :flag true } LIMIT 1 # ", False, SEVENS),
]


@pytest.mark.parametrize(("body", "at_once", "numbers"), QUERIES)
def test_a_query_gives_each_of_many_nodes_its_own_result(tmp_path, body, at_once, numbers):
    query = f"PREFIX : <{EX}> SELECT $this WHERE {{ {body} }}"
    assert binds_its_focus(query.replace("\\n", "\n")) == at_once
    package = build_turtle(
        tmp_path,
        "@prefix sh: <http://www.w3.org/ns/shacl#> . :Item a owl:Class ."
        f':Shape a sh:NodeShape ; sh:targetClass :Item ; sh:sparql [ sh:select "{query}" ] .',
    )
    data = [f":i{n} a :Item ; :n {n} {'; :flag true' * (n in SEVENS)} ." for n in range(100)]
    found = faults(package, "\n".join([*data, ":outsider :n 0 ; :flag true ."]))
    assert [name for name, code in found if code == "sparql"] == sorted(f"i{n}" for n in numbers)
