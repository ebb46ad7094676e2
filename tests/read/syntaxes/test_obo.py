"""The expected axioms are those of the OBO 1.4 specification's translation to OWL."""

import pytest

from tests.read.triples import graph, read, refused

OBO = "http://purl.obolibrary.org/obo/"
HEADER = "format-version: 1.4\nontology: x\n"
PREFIXES = f"Prefix(:=<{OBO}>) Prefix(x:=<{OBO}x#>)"
PREFIXES += " Prefix(in:=<http://www.geneontology.org/formats/oboInOwl#>)"
TERM, TYPEDEF = "[Term]\nid: X:1\n", "[Typedef]\nid: R:1\n"


def said(triples):
    """What is said, short of declarations and of the bookkeeping of ids."""
    kinds = ("#Class", "#ObjectProperty", "#AnnotationProperty", "#NamedIndividual")
    kept = (each for each in triples if not each[1].endswith(("#id", "FormatVersion")))
    return graph([each for each in kept if not str(each[2]).endswith(kinds)])


def note(predicate, value, subject=":X_1"):
    return f"AnnotationAssertion({predicate} {subject} {value})"


CASES = {
    TERM + "is_a: X:2 ! two\ndisjoint_from: NCBITaxon:a_b\nequivalent_to: https://e.org/A": (
        "SubClassOf(:X_1 :X_2) DisjointClasses(:X_1 :NCBITaxon#_a_b) "
        "EquivalentClasses(:X_1 <https://e.org/A>)"
    ),
    "idspace: X https://e.org/x/\n"
    + TERM
    + "is_a: plain": "SubClassOf(<https://e.org/x/1> x:plain)",
    TERM + "intersection_of: X:2\nintersection_of: part_of X:3\n"
    "[Typedef]\nid: part_of\nxref: BFO:0000050": (
        "EquivalentClasses(:X_1 ObjectIntersectionOf(:X_2 ObjectSomeValuesFrom(:BFO_0000050 :X_3)))"
        + note("in:hasDbXref", '"BFO:0000050"', ":BFO_0000050")
    ),
    TERM + "union_of: X:2\nunion_of: X:3": "EquivalentClasses(:X_1 ObjectUnionOf(:X_2 :X_3))",
    TERM + 'relationship: R:1 X:2 {cardinality="2", source="a } ! b"} ! two': (
        "SubClassOf(:X_1 ObjectExactCardinality(2 :R_1 :X_2))"
    ),
    TERM + "relationship: R:1 X:2 {minCardinality=1, maxCardinality=3}": (
        "SubClassOf(:X_1 ObjectIntersectionOf(ObjectMinCardinality(1 :R_1 :X_2) "
        "ObjectMaxCardinality(3 :R_1 :X_2)))"
    ),
    TERM + 'relationship: R:1 X:2 {cardinality="0"}\nrelationship: R:1 X:3 {all_only="true"}': (
        "SubClassOf(:X_1 ObjectAllValuesFrom(:R_1 ObjectComplementOf(:X_2))) "
        "SubClassOf(:X_1 ObjectAllValuesFrom(:R_1 :X_3))"
    ),
    TERM + 'is_a: X:2 {gci_relation="R:1", gci_filler="X:3"}': (
        "SubClassOf(ObjectIntersectionOf(:X_1 ObjectSomeValuesFrom(:R_1 :X_3)) :X_2)"
    ),
    TERM + "relationship: R:1 X:2\n" + TYPEDEF + "is_metadata_tag: true": (
        note(":R_1", ":X_2") + note("in:is_metadata_tag", '"true"', ":R_1")
    ),
    TYPEDEF + "is_a: R:2\ninverse_of: R:3\ndomain: X:1\nrange: X:2\nis_transitive: true\n"
    "transitive_over: R:2\nholds_over_chain: R:2 R:3\nis_symmetric: false": (
        "SubObjectPropertyOf(:R_1 :R_2) InverseObjectProperties(:R_1 :R_3) "
        "ObjectPropertyDomain(:R_1 :X_1) ObjectPropertyRange(:R_1 :X_2) "
        "TransitiveObjectProperty(:R_1) SubObjectPropertyOf(ObjectPropertyChain(:R_1 :R_2) :R_1) "
        "SubObjectPropertyOf(ObjectPropertyChain(:R_2 :R_3) :R_1)"
        + note("in:is_symmetric", '"false"', ":R_1")
    ),
    "[Instance]\nid: I:1\ninstance_of: X:1\nrelationship: R:1 I:2": (
        "ClassAssertion(:X_1 :I_1) ObjectPropertyAssertion(:R_1 :I_1 :I_2)"
    ),
    TERM + 'name: 5" {big} disc! \\! ! comment\ndef: "A \\"b\\" ! {c=d}\\ne." [X:9] {f="g"}\n'
    'synonym: "s" EXACT layperson []\nsynonym: "t" []\nproperty_value: P:1 "4" xsd:int': (
        note("rdfs:label", r'"5\" {big} disc! !"')
        + note(":IAO_0000115", '"A \\"b\\" ! {c=d}\ne."')
        + note("in:hasExactSynonym", '"s"')
        + note("in:hasRelatedSynonym", '"t"')
        + note(":P_1", '"4"^^xsd:int')
    ),
    TERM + "is_obsolete: true\nreplaced_by: X:2\nalt_id: X:0": (
        note("owl:deprecated", '"true"^^xsd:boolean')
        + note(":IAO_0100001", ":X_2")
        + note("in:hasAlternativeId", '"X:0"')
        + note("owl:deprecated", '"true"^^xsd:boolean', ":X_0")
        + note(":IAO_0100001", ":X_1", ":X_0")
    ),
    "data-version: releases/2\nimport: go\nimport: near.obo\nimport: https://e.org/a.owl": (
        f"<{OBO}x/releases/2/x.owl> Import(:go.owl) Import(<near.obo>) Import(<https://e.org/a.owl>)"
    ),
    r"owl-axioms: Prefix(a:=<a:b>)\n\nOntology(\nSubClassOf(a:1 ObjectHasSelf(a:2)))": (
        "SubClassOf(<a:b1> ObjectHasSelf(<a:b2>))"
    ),
}


@pytest.mark.parametrize("obo", CASES, ids=range(len(CASES)))
def test_translation(tmp_path, obo):
    expected = said(read(tmp_path, f"{PREFIXES} Ontology(:x.owl {CASES[obo]})"))
    assert said(read(tmp_path, HEADER + obo)) == expected
    saved = "\ufeff! A comment\n" + HEADER + obo
    assert said(read(tmp_path, saved.replace("\n", " \r\n\r\n"))) == expected


def test_any_tag_may_start_the_header(tmp_path):
    text = "date: 01:02:2020 10:00\nsaved-by: me\n" + HEADER + TERM
    assert read(tmp_path, text)[0][0] == OBO + "x.owl"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("just words", "tag: value"),
        ("[Trem]", "did you mean `Term`"),
        ("[Term]", "needs one `id`"),
        ("id: X:2", "needs one `id`"),
        ("is_a:", "takes 1"),
        ("relationship: X:2", "takes 2"),
        ("relationship: R:1 X:2 {cardinality=many}", "whole number"),
        ('def: "open []', "two quotes"),
        ("is_obsolete: yes", "true or false"),
        ("intersection_of: X:2", "single"),
    ],
)
def test_errors_have_their_line_and_cause(tmp_path, line, words):
    code, at, message = refused(tmp_path, HEADER + TERM + line)
    assert (code, at) == ("syntax", 5)
    assert words in message


def test_runaway_nesting_in_the_embedded_axioms_is_refused(tmp_path):
    text = HEADER + "owl-axioms: Ontology(" + "SubClassOf(" * 50_000
    assert refused(tmp_path, text)[:2] == ("too-deep", 3)
