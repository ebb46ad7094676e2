"""An agent reads a tool's schema on every turn, so it says each thing once."""

import pytest

INTEGERS = "xsd:integer xsd:int xsd:byte xsd:negativeInteger xsd:unsignedLong"
ONTOLOGY = f"""
:A a owl:Class .
:literal a owl:DatatypeProperty ; rdfs:range rdfs:Literal .
:count a owl:FunctionalProperty ; rdfs:subPropertyOf :literal ; rdfs:domain :A ;
    rdfs:range xsd:integer .
:whole a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :A ;
    rdfs:range [ a rdfs:Datatype ; owl:unionOf ( {INTEGERS} ) ] .
:small a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :A ;
    rdfs:range [ a rdfs:Datatype ; owl:unionOf ( xsd:byte xsd:unsignedByte ) ] .
"""


@pytest.fixture
def package(build):
    return build(ONTOLOGY)


@pytest.mark.parametrize("name", ["count", "whole"])
def test_a_range_that_another_implies_is_left_out(package, name):
    arguments = package.tool_definitions["create_A"]["inputSchema"]["properties"]
    assert arguments[name] == {"type": "integer"}
    assert package.schema_accepts("A", {name: -7})
    assert not package.schema_accepts("A", {name: "seven"})


@pytest.mark.parametrize(
    ("value", "fits"), [(-128, True), (255, True), (-129, False), (256, False)]
)
def test_ranges_that_only_overlap_both_stay(package, value, fits):
    assert package.schema_accepts("A", {"small": value}) is fits


def test_a_wide_union_is_checked_in_short_lines_and_with_no_needless_test(build):
    classes = " ".join(f":Class{number}" for number in range(30))
    package = build(
        f":p rdfs:domain [ owl:unionOf ( {classes} ) ] . "
        f":q rdfs:domain [ owl:unionOf ( {classes} owl:Thing ) ] . :Other a owl:Class ."
    )
    assert package.errors(":a a :Class29 ; :p 1 . :b a :Other ; :p 1 ; :q 1 .") == [
        ("domain", "b", "p")
    ]
    code = (package.folder / "rules/_terms.py").read_text()
    assert "isinstance(node" not in code
    assert max(len(line) for line in code.splitlines() if "graph.may_be" in line) <= 88
