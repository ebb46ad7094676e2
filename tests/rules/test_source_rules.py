"""SWRL rules and SHACL triple rules feed the inference. Expected facts follow from each rule."""

import pytest

from ontoc.build import compile_package
from ontoc.config import Options, configured
from tests.support import EX, SHARED, build_package, build_turtle, local, needs_shared, tree

FAMILY = f"""
Prefix(:=<{EX}>)
Prefix(b:=<http://www.w3.org/2003/11/swrlb#>)
Ontology(<https://example.org/ex>
SubClassOf(:Man :Person)
SubClassOf(:Adult DataMinCardinality(1 :name))
SubClassOf(:Person ObjectMaxCardinality(1 :uncle))
SubClassOf(:Heir ObjectMinCardinality(1 :uncle))
DLSafeRule(
  Body(ClassAtom(:Person Variable(:x)) DataPropertyAtom(:age Variable(:x) Variable(:a))
       BuiltInAtom(b:lessThan "17"^^xsd:integer Variable(:a)))
  Head(ClassAtom(:Adult Variable(:x))))
DLSafeRule(
  Body(ObjectPropertyAtom(:parent Variable(:x) Variable(:y))
       ObjectPropertyAtom(:sibling Variable(:z) Variable(:y)) ClassAtom(:Man Variable(:z)))
  Head(ObjectPropertyAtom(:uncle Variable(:x) Variable(:z))))
DLSafeRule(
  Body(ClassAtom(:Man Variable(:x)) ObjectPropertyAtom(:parent Variable(:y) Variable(:x)))
  Head(ObjectPropertyAtom(:fathered Variable(:x) Variable(:y))))
DLSafeRule(Body(ClassAtom(:Adult Variable(:x))) Head(DataPropertyAtom(:votes Variable(:x) "yes")))
DLSafeRule(Body(ObjectPropertyAtom(:parent Variable(:x) Variable(:x))) Head())
DLSafeRule(
  Body(DataPropertyAtom(:age Variable(:x) Variable(:a))
       BuiltInAtom(b:add Variable(:n) Variable(:a) Variable(:a)))
  Head(DataPropertyAtom(:double Variable(:x) Variable(:n))))
DLSafeRule(
  Body(ObjectPropertyAtom(:parent Variable(:x) Variable(:y))
       ObjectPropertyAtom(:sibling Variable(:x) Variable(:y)))
  Head(ClassAtom(:Man Variable(:x))))
)
"""
SHAPES = """
@prefix sh: <http://www.w3.org/ns/shacl#> .
:Sensor a owl:Class , sh:NodeShape ;
  sh:rule [ a sh:TripleRule ; sh:subject sh:this ; sh:predicate :tag ; sh:object :measuring ] ,
    [ a sh:TripleRule ; sh:subject sh:this ; sh:predicate :building ;
      sh:object [ sh:path ( :room [ sh:inversePath :holds ] ) ] ] ,
    [ a sh:TripleRule ; sh:subject sh:this ; sh:predicate rdf:type ; sh:object :Hot ;
      sh:condition [ sh:property [ sh:path :reading ; sh:minCount 1 ; sh:minExclusive 50 ] ] ] ,
    [ a sh:TripleRule ; sh:deactivated true ;
      sh:subject sh:this ; sh:predicate :tag ; sh:object :off ] ,
    [ a sh:SPARQLRule ; sh:construct "CONSTRUCT { $this a $this } WHERE {}" ] ;
  sh:property [ sh:path :building ; sh:minCount 1 ] , [ sh:path :tag ; sh:hasValue :measuring ] .
:Hot a owl:Class , sh:NodeShape ; sh:property [ sh:path :alarm ; sh:minCount 1 ] .
:Probe a owl:Class ; rdfs:subClassOf :Sensor .
:Place a owl:Class .
"""


@pytest.fixture(scope="module")
def family(tmp_path_factory):
    folder = tmp_path_factory.mktemp("family")
    (folder / "family.ofn").write_text(FAMILY)
    return build_package(folder / "out", folder / "family.ofn")


@pytest.fixture(scope="module")
def sensors(tmp_path_factory):
    return build_turtle(tmp_path_factory.mktemp("sensors"), SHAPES)


KIN = ":kid a :Person ; :parent :mum . :mum a :Person . :u1 a :Man ; :sibling :mum . "


@pytest.mark.parametrize(
    ("data", "errors"),
    [
        (":p a :Person ; :age 17 .", []),
        (":p a :Person ; :age 18 .", [("min-count", "p", "name")]),
        (":p a :Man ; :age 17.5e0 .", [("min-count", "p", "name")]),
        (KIN + ":u2 a :Person ; :sibling :mum .", []),
        (KIN + ":u2 a :Man ; :sibling :mum .", [("max-count", "kid", "uncle")]),
        (KIN + ":kid a :Heir .", []),
        (":kid a :Heir .", [("min-count", "kid", "uncle")]),
        (":p a :Person ; :parent :p .", [("logic", "p", None)]),
    ],
)
def test_swrl_conclusions_are_checked(family, data, errors):
    assert family.errors(data) == errors


def test_the_shapes_accept_what_a_rule_mends(family):
    assert family.shacl_conforms(KIN + ":kid a :Heir . :u2 a :Person ; :sibling :mum .")


def test_a_store_infers_on_request_and_rechecks_on_a_change_of_class(family):
    with family.Graph() as graph:
        graph.load(family.write(KIN + ':u2 a :Person ; :sibling :mum ; :age 40 ; :name "U" .'))
        graph.add({"id": "ex:baby", "type": "Person", "parent": ["ex:u1", "ex:u2"]})
        of = family.properties
        assert graph.values("ex:kid", of.uncle) == [EX + "u1"]
        assert [graph.values(each, of.fathered) for each in ("ex:u1", "ex:u2")] == [
            [EX + "baby"],
            [],
        ]
        assert [graph.values(each, of.votes) for each in ("ex:u1", "ex:u2")] == [[], ["yes"]]
        assert "uncle" not in graph.export()
        with pytest.raises(family.Refused, match="uncle"):
            graph.add_type(EX + "u2", family.models.Man)


def test_the_ledger_says_why_a_rule_is_not_run(family, sensors):
    def declined(package):
        return sorted(e["reason"] for e in package.ledger["axioms"] if e["status"] == "declined")

    first, second = declined(family)
    assert "the built-in add" in first
    assert "reach one variable in two ways" in second
    [only] = declined(sensors)
    assert "SPARQL" in only


SITED = ":s a :Probe ; :room :r . :r a :Place . :b a :Place ; :holds :r . "


@pytest.mark.parametrize(
    ("data", "errors"),
    [
        (SITED + ":s :reading 50 .", []),
        (SITED + ":s :reading 50.5 .", [("min-count", "s", "alarm")]),
        (":s a :Probe ; :room :r . :r a :Place .", [("min-count", "s", "building")]),
    ],
)
def test_shapes_see_what_triple_rules_conclude(sensors, data, errors):
    assert sensors.errors(data) == errors


@pytest.mark.slow
@pytest.mark.parametrize("data", [SITED, SITED + ":s :reading 51 .", ":s a :Sensor ."])
def test_pyshacl_with_its_own_rules_agrees(sensors, data):
    import pyshacl
    import rdflib

    source = rdflib.Graph().parse(sensors.folder.parents[2] / "ontology.ttl")
    graph = rdflib.Graph().parse(sensors.write(data))
    graph += source.triples((None, rdflib.RDFS.subClassOf, None))
    conforms = pyshacl.validate(graph, shacl_graph=source, advanced=True)[0]
    assert conforms == (not sensors.errors(data))
    assert sensors.shacl_conforms(data) or not conforms


def test_a_model_does_not_ask_for_what_a_rule_could_supply(sensors):
    assert sensors.model_accepts("Probe", {"id": "ex:s", "room": [{"id": "ex:r"}]})


def test_a_store_follows_triple_rules(sensors):
    with sensors.Graph() as graph:
        graph.load(sensors.write(SITED))
        assert graph.referrers("ex:measuring", sensors.properties.tag) == [EX + "s"]
        with pytest.raises(sensors.Refused, match="building"):
            graph.delete(EX + "b")


@pytest.mark.parametrize("name", ["family", "sensors"])
def test_they_travel_in_the_linkml(request, name, tmp_path):
    package = request.getfixturevalue(name)
    again = compile_package(configured([package.folder], Options(output=tmp_path)))
    for path, content in tree(package.folder).items():
        assert again.files[f"src/{package.name}/{path}"] == content, path


@needs_shared
@pytest.mark.slow
def test_the_relation_ontologys_rules(tmp_path):
    ro = build_package(tmp_path, SHARED / "corpus/obo-ro/ro.owl", existentials="warn")
    rules = [entry for entry in ro.ledger["axioms"] if entry["axiom"].startswith("SWRL")]
    assert len(rules) == 25
    # Three have two atoms over the same two variables.
    assert sum(entry["status"] == "declined" for entry in rules) == 3
    data = """@prefix obo: <http://purl.obolibrary.org/obo/> .
    :e a obo:BFO_0000040 ; obo:RO_0000053 :role , :quality .
    :role a obo:BFO_0000023 . :quality a obo:BFO_0000019 ."""
    with ro.Graph() as graph:
        graph.load(ro.write(data))
        assert [local(each) for each in graph.values(EX + "e", ro.properties.has_role)] == ["role"]


def test_a_write_is_held_to_a_limit_on_the_holders_of_a_given_value(build):
    package = build("""@prefix sh: <http://www.w3.org/ns/shacl#> .
    :holds a owl:ObjectProperty , owl:InverseFunctionalProperty .
    :holds rdfs:range :Jewel . :crown a :Jewel .
    :King a owl:Class , sh:NodeShape ;
      sh:rule [ a sh:TripleRule ; sh:subject sh:this ;
        sh:predicate :holds ; sh:object :crown ] .""")
    assert package.errors(":a a :King .") == []
    assert package.errors(":a a :King . :b a :King .") == [
        ("inverse-functional", "crown", "^holds")
    ]
    with package.Graph() as graph:
        graph.add({"id": "ex:a", "type": "King"})
        with pytest.raises(package.Refused):
            graph.add({"id": "ex:b", "type": "King"})
