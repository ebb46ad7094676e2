"""What published ontologies and data leave undeclared, or spell loosely."""

import pytest

from ontoc.runtime.errors import InputError
from tests.support import EX, build_turtle

SH = "@prefix sh: <http://www.w3.org/ns/shacl#> .\n"


def test_a_term_that_is_only_used_as_a_type_is_a_class_in_its_own_namespace(tmp_path):
    package = build_turtle(
        tmp_path, ":A a owl:Class . :father a :Role . :me a <http://xmlns.com/foaf/0.1/Person> ."
    )
    assert sorted(package.models.__all__) == ["A", "Role"]


def test_the_history_of_a_schema_org_term_is_no_fact_about_it(tmp_path):
    package = build_turtle(
        tmp_path,
        """@prefix s: <https://schema.org/> .
        s:Event a rdfs:Class . s:Fee a rdfs:Class . s:source a rdf:Property ; rdfs:domain s:Event .
        s:ActivationFee a s:Fee ; s:source <https://example.org/issues/1> .""",
    )
    assert package.errors("<https://schema.org/x> a <https://schema.org/Fee> .") == []
    assert "issues/1" not in (package.folder / "shapes.ttl").read_text(encoding="utf-8")


def test_yaml_with_a_context_of_its_own_has_numbers(tmp_path):
    package = build_turtle(
        tmp_path, ":A a owl:Class . :n a owl:DatatypeProperty ; rdfs:range xsd:integer ."
    )
    text = f'"@context": {{"@version": 1.1, "@vocab": "{EX}"}}\n"@id": {EX}a\n"@type": A\nn: '
    assert package.errors(package.write(text + "4", ".yaml")) == []
    assert package.errors(package.write(text + '"4"', ".yaml")) == [("datatype", "a", "n")]


def test_a_query_and_a_report_take_an_iri_with_two_fragments(tmp_path):
    query = f"SELECT $this WHERE {{ $this <{EX}p> $this }}"
    package = build_turtle(
        tmp_path,
        SH + f':p a rdf:Property . :S sh:targetClass :A ; sh:sparql [ sh:select "{query}" ] .',
    )
    odd = f"<{EX}a#b#c>"
    assert package.errors(f"{odd} a :A ; :p :x .", "--allow", "dangling-reference") == []
    report = package.command(
        "validate", package.write(f"{odd} a :A ; :p {odd} ."), "--format=shacl"
    )
    assert f"sh:focusNode {odd}" in report.stdout


def test_a_model_keeps_the_datatype_that_only_a_shape_asks_for(tmp_path):
    package = build_turtle(
        tmp_path,
        SH
        + """:A a owl:Class . :B a owl:Class . :n a rdf:Property ; rdfs:domain :A .
        :S sh:targetSubjectsOf :n ;
            sh:property [ sh:path :n ; sh:datatype xsd:positiveInteger ] .""",
    )
    [document] = package.documents(':a a :A ; :n "1"^^xsd:positiveInteger .')
    graph = package.models.A.model_validate(document).to_graph()
    assert any(
        str(getattr(value, "datatype", "")).endswith("positiveInteger") for value in graph.objects()
    )


def test_a_node_that_only_a_link_gives_a_class_is_held_to_it(tmp_path):
    package = build_turtle(
        tmp_path,
        """:A a owl:Class . :p a owl:ObjectProperty . :s a owl:ObjectProperty .
        [ owl:onProperty [ owl:inverseOf :p ] ; owl:someValuesFrom :A ] rdfs:subClassOf :B .
        :B rdfs:subClassOf [ owl:onProperty :s ; owl:minCardinality 1 ] .""",
    )
    assert package.errors(":a a :A ; :p :x .") == [("min-count", "x", "s")]


def test_a_slip_in_a_word_of_owl_gets_the_word_with_its_prefix(build):
    package = build(':p a rdf:DatatypeProperty . :A a owl:Class ; rdfs:name "A" .')
    assert [entry["reason"] for entry in package.ledger["axioms"]] == [
        "OWL has no such word: did you mean `owl:DatatypeProperty`?",
        "OWL has no such word.",
    ]


def test_a_vast_line_of_subproperties_is_refused(build):
    line = " ".join(f":p{number} rdfs:subPropertyOf :p{number + 1} ." for number in range(1_000))
    with pytest.raises(InputError, match="p0> lies under more than 200 properties"):
        build(line)
