"""Small cases of the faults that random ontologies and published data have shown."""

import pytest

SDO = "@prefix schema: <https://schema.org/> .\n"
RECIPES = f"""{SDO}
:Action a owl:Class . :Recipe a owl:Class . :Tool a owl:Class .
:instrument a rdf:Property ; schema:domainIncludes :Action ; schema:rangeIncludes :Tool .
:ingredient a rdf:Property ; rdfs:subPropertyOf :instrument ;
    schema:domainIncludes :Recipe ; schema:rangeIncludes schema:Text .
"""


def test_a_range_that_asks_for_its_own_property_builds(build):
    package = build("""
        :p a owl:ObjectProperty ; rdfs:range [ owl:onProperty :p ; owl:someValuesFrom :B ] .
        :A rdfs:subClassOf [ owl:onProperty :p ; owl:minCardinality 1 ] .
    """)
    assert package.errors(":x :p :y . :y a :B .") == [("range", "x", "p")]


def test_shapes_ask_each_value_and_not_its_holder_for_no_loop(build):
    package = build(
        ":p a owl:ObjectProperty ; "
        "rdfs:range [ owl:complementOf [ owl:onProperty :p ; owl:hasSelf true ] ] ."
    )
    assert package.shacl_conforms(":x :p :y .")
    assert not package.shacl_conforms(":x :p :y . :y :p :y .")


@pytest.mark.parametrize(
    "allowed",
    [
        "owl:oneOf ( 1.0E30 )",
        "owl:onDatatype xsd:double ; owl:withRestrictions ( [ xsd:maxInclusive 1.0E30 ] )",
    ],
)
def test_a_schema_keeps_a_large_double_a_double(build, allowed):
    package = build(
        ":A a owl:Class . :d a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :A ; "
        f"rdfs:range [ a rdfs:Datatype ; {allowed} ] ."
    )
    for accepts in (package.schema_accepts, package.tool_schema_accepts):
        assert accepts("A", {"id": "ex:x", "d": 1e30})
        assert not accepts("A", {"id": "ex:x", "d": 2e30})


def test_a_property_includes_what_its_sub_properties_include(build):
    package = build(RECIPES)
    assert package.errors(':x a :Recipe ; :ingredient "egg" .') == []
    assert package.errors(':x a :Action ; :ingredient "egg" .') == [("domain", "x", "ingredient")]
    assert package.errors(":x a :Tool ; :instrument :x .") == [("domain", "x", "instrument")]


def test_a_reference_dangles_where_text_is_allowed_too(build):
    package = build(f"{SDO} :A a owl:Class . :p schema:rangeIncludes :A, schema:Text .")
    assert package.errors(":x :p :y .") == [("dangling-reference", "x", "p")]


@pytest.mark.parametrize("context", [{}, {"@context": "https://example.org/ex/"}])
def test_a_misspelt_key_of_json_ld_is_reported(build, context):
    package = build(":A a owl:Class . :name a owl:DatatypeProperty .")
    document = {**context, "@id": "ex:x", "@type": "A", "nname": "x"}
    assert package.errors([document]) == [("unknown-field", "x", "nname")]


def test_a_schema_holds_a_domain_that_is_no_named_class(build):
    package = build(
        ":A a owl:Class . :B a owl:Class . "
        ":d a owl:DatatypeProperty ; rdfs:domain [ owl:complementOf :B ] ."
    )
    assert package.schema_accepts("A", {"type": "A", "d": ["x"]})
    assert not package.schema_accepts("B", {"type": "B", "d": ["x"]})
