"""Shapes as a source give the whole package."""

import pytest

from ontoc.runtime.errors import InputError
from tests.linkml.test_round_trip import assert_same_from_linkml
from tests.support import EX, HEADER, build_turtle

SH = "@prefix sh: <http://www.w3.org/ns/shacl#> .\n"
PEOPLE = (
    SH
    + """
:PersonShape a sh:NodeShape ; sh:targetClass :Person ; sh:node :Named ;
    sh:property [ sh:path :age ; sh:datatype xsd:integer ; sh:maxCount 1 ; sh:minInclusive 0 ] ,
        [ sh:path :status ; sh:in ( "new" "old" ) ; sh:maxCount 1 ] ,
        [ sh:path :knows ; sh:class :Person ] ,
        [ sh:path :born ; sh:datatype xsd:date ; sh:maxCount 1 ; sh:lessThan :died ] ,
        [ sh:path :died ; sh:datatype xsd:date ; sh:maxCount 1 ] ,
        [ sh:path :mail ; sh:pattern "@" ; sh:severity sh:Warning ;
          sh:message "An address has an @." ] ,
        [ sh:path [ sh:inversePath :knows ] ; sh:maxCount 1 ] ,
        [ sh:path ( :knows :age ) ; sh:maxInclusive 120 ] ;
    sh:sparql [ sh:message "{$this} knows itself." ;
        sh:select "SELECT $this WHERE { $this <https://example.org/ex/knows> $this }" ] .
:Named sh:property [ sh:path :name ; sh:datatype xsd:string ; sh:minCount 1 ; sh:maxCount 1 ] .
"""
)
ADA = ':ada a :Person ; :name "Ada" '


@pytest.fixture(scope="module")
def people(tmp_path_factory):
    return build_turtle(tmp_path_factory.mktemp("people"), PEOPLE)


@pytest.mark.parametrize(
    ("data", "errors"),
    [
        (ADA + '; :age 36 ; :status "new" ; :knows :bo . :bo a :Person ; :name "Bo" .', []),
        (":ada a :Person .", [("range", "ada", None)]),
        (ADA + '; :age "36"^^xsd:int .', [("datatype", "ada", "age")]),
        (ADA + "; :age 36, 36.0 .", [("datatype", "ada", "age"), ("max-count", "ada", "age")]),
        (ADA + "; :age -1 .", [("bounds", "ada", "age")]),
        (ADA + '; :status "odd" .', [("one-of", "ada", "status")]),
        (ADA + "; :knows :nobody .", [("dangling-reference", "ada", "knows")]),
        (ADA + "; :knows :ada .", [("sparql", "ada", None)]),
        (
            ADA + '; :born "1900-01-02"^^xsd:date ; :died "1900-01-01"^^xsd:date .',
            [("pair", "ada", "born")],
        ),
        (ADA + ". :x :knows :ada . :y :knows :ada .", [("max-count", "ada", "^knows")]),
        (":Pupil rdfs:subClassOf :Person . :ada a :Pupil .", [("range", "ada", None)]),
    ],
)
def test_validate_and_the_shipped_shapes_agree(people, data, errors):
    assert people.errors(data) == errors
    assert people.shacl_conforms(data) == (not errors)


def test_a_shapes_own_message_and_severity_are_used(people):
    [warning] = people.violations(ADA + '; :mail "ada" .')
    assert (warning["severity"], warning["message"]) == ("warning", "An address has an @.")
    [error] = people.violations(ADA + "; :knows :ada .")
    assert error["message"] == f"{EX}ada knows itself."


def test_shapes_give_typed_fields(people):
    ada = people.models.Person(id="ex:ada", name="Ada", age=36, knows=["ex:bo"], born="1815-12-10")
    assert (ada.born.year, ada.knows) == (1815, [EX + "bo"])
    assert people.models.Person.from_graph(ada.to_graph()) == ada
    assert people.schema_accepts("Person", ada.to_json())
    assert people.tool_schema_accepts("Person", ada.to_json())


@pytest.mark.parametrize("fault", [{"name": None}, {"age": -1}, {"age": [1, 2]}, {"status": "odd"}])
def test_model_and_schemas_refuse_what_one_entity_shows(people, fault):
    document = {key: value for key, value in {"name": "Ada", **fault}.items() if value is not None}
    assert not people.model_accepts("Person", document)
    assert not people.schema_accepts("Person", document)
    assert not people.tool_schema_accepts("Person", document)


def test_a_model_compares_its_own_values_and_does_not_guess_at_the_graph(people):
    assert not people.model_accepts(
        "Person", {"name": "A", "born": "1900-01-02", "died": "1900-01-01"}
    )
    assert people.model_accepts("Person", {"name": "A", "knows": ["ex:anyone"], "mail": ["no at"]})


def test_a_closed_shape_and_a_recursive_one(build):
    package = build(
        SH
        + """:S sh:targetClass :Link ; sh:closed true ; sh:ignoredProperties ( rdf:type ) ;
            sh:property [ sh:path :next ; sh:node :S ; sh:maxCount 1 ] ."""
    )
    assert package.errors(":a a :Link ; :next :b . :b :next :a .") == []
    assert package.errors(":a a :Link ; :next :b . :b :odd 1 .") == [("range", "a", "next")]
    assert not package.model_accepts("Link", {"https://example.org/other/p": 1})


def test_axioms_and_shapes_both_hold(build):
    package = build(
        SH
        + """:A a owl:Class, sh:NodeShape ; sh:property [ sh:path :p ; sh:minCount 1 ] .
        :p a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:range xsd:integer ."""
    )
    assert package.errors(":a a :A .") == [("min-count", "a", "p")]
    assert package.errors(':a a :A ; :p 1, "x" .') == [
        ("datatype", "a", "p"),
        ("max-count", "a", "p"),
    ]


def test_where_a_shape_checks_the_same_thing_it_decides(build):
    package = build(
        SH
        + """:p a owl:DatatypeProperty ; rdfs:range xsd:integer .
        :S sh:targetSubjectsOf :p ; sh:path :p ; sh:datatype xsd:integer ;
            sh:severity sh:Warning ."""
    )
    assert [each["severity"] for each in package.violations(':a :p "x" .')] == ["warning"] * 2


def test_the_overlay_lowers_a_shape(build, people):
    [number] = (e["id"] for e in people.ledger["axioms"] if "ex:age datatype" in e["axiom"])
    package = build(PEOPLE, overlay=f'warn: ["{number}"]')
    assert [each["severity"] for each in package.violations(ADA + "; :age -1 .")] == ["warning"]
    assert package.model_accepts("Person", {"name": "Ada", "age": [-1]})
    assert package.shacl_conforms(ADA + "; :age -1 .")


def test_it_builds_the_same_from_its_linkml(tmp_path):
    (tmp_path / "people.ttl").write_text(HEADER + PEOPLE)
    assert_same_from_linkml(tmp_path, tmp_path / "people.ttl")


def test_a_pattern_that_could_hang_is_declined_and_a_slow_one_is_quick(build):
    package = build(
        SH
        + r""":S sh:targetClass :A ; sh:property [ sh:path :p ; sh:pattern "^(a+)+$" ] ,
            [ sh:path :q ; sh:pattern "(a)\\1" ] ."""
    )
    assert package.errors(f':a a :A ; :p "{"a" * 5_000}!" .') == [("pattern", "a", "p")]
    [declined] = (entry for entry in package.ledger["axioms"] if entry["status"] == "declined")
    assert "linear-time" in declined["reason"]


@pytest.mark.parametrize(
    ("statements", "message"),
    [
        (
            'sh:property [ sh:path :p ; sh:minCount "one" ]',
            r"ex/S>, at <.*ex/p>: sh:minCount takes",
        ),
        ("sh:property [ sh:path :p ; sh:mincount 1 ]", "did you mean `minCount`"),
        ("sh:property [ sh:minCount 1 ]", "no sh:path"),
        ("sh:property [ sh:path :p, :q ]", "needs one path"),
        ('sh:property [ sh:path "p" ]', "its path is a literal"),
        ("sh:nodeKind :IRI", "sh:nodeKind takes one of"),
        ("sh:datatype xsd:int, xsd:long", "several sh:datatype"),
        ('sh:pattern "("', "is malformed"),
        ("sh:in :notAList", "needs a list"),
        ('sh:closed "yes"', "takes true or false"),
        ('sh:sparql [ sh:select "SELECT $this WHERE {" ]', "its query is malformed"),
        (
            'sh:sparql [ sh:select "SELECT $this { SERVICE <urn:x> { $this ?p ?o } }" ]',
            "no SERVICE",
        ),
    ],
)
def test_an_ill_formed_shape_is_an_error_with_its_place(build, statements, message):
    with pytest.raises(InputError, match=message):
        build(f"{SH}:S sh:targetClass :A ; {statements} .")


AHEAD = '[ sh:pattern "^(?=a)" ]'


@pytest.mark.parametrize(
    "negation",
    [
        f"sh:not {AHEAD}",
        f"sh:not :Named . :Named sh:node {AHEAD}",
        f"sh:xone ( {AHEAD} [ sh:minLength 1 ] )",
        f"sh:qualifiedValueShape {AHEAD} ; sh:qualifiedMaxCount 0",
    ],
)
def test_a_declined_constraint_under_a_negation_refuses_no_good_data(build, negation):
    package = build(
        f"{SH} :S sh:targetClass :A ; sh:property :P . :P sh:path :p ; sh:maxCount 1 ; {negation} ."
    )
    assert package.errors(':x a :A ; :p "b" .') == []
    assert package.errors(':x a :A ; :p "b", "c" .') == [("max-count", "x", "p")]
    reasons = [entry.get("reason", "") for entry in package.ledger["axioms"]]
    assert any("rests on a shape that is not enforced in full" in each for each in reasons)


@pytest.mark.parametrize("use", ["sh:or other:List", "sh:in other:List", "sh:not other:Shape"])
def test_what_a_missing_import_may_hold_is_declined(build, use):
    shapes = f"{SH} :S sh:targetClass :A ; sh:property [ sh:path :p ; sh:minCount 1 ; {use} ] ."
    imports = "<https://example.org/ex> owl:imports <https://example.org/other> ."
    package = build(shapes + imports, allow_missing_imports=True)
    assert package.errors(":x a :A ; :p 1 . :y a :A .") == [("min-count", "y", "p")]
    declined = [e["axiom"] for e in package.ledger["axioms"] if e["status"] == "declined"]
    assert declined == ["A constraint of ex:p", "Import <https://example.org/other>"]


def test_an_ill_formed_shape_can_be_turned_off_as_its_error_says(build):
    shapes = f"{SH} :S sh:targetClass :A ; sh:property :P . :P sh:path :p ; sh:or other:List ."
    with pytest.raises(InputError, match=f"state `<{EX}P> sh:deactivated true`"):
        build(shapes)
    assert build(shapes + ":P sh:deactivated true .").errors(":x a :A ; :p 1 .") == []


@pytest.mark.parametrize(
    ("turtle", "overlay"),
    [
        (
            f"""{SH} :S sh:targetClass :A ;
            sh:property [ sh:path :end ; sh:datatype xsd:date ; sh:severity sh:Warning ] .""",
            None,
        ),
        (":end rdfs:domain :A ; rdfs:range xsd:date .", "warn: [end]"),
    ],
)
def test_a_datatype_that_only_warns_still_says_how_json_is_read(build, turtle, overlay):
    package = build(turtle, overlay=overlay)
    assert package.violations({"type": "A", "end": ["2026-01-01"]}) == []
    for value in ("soon", 3):
        [warning] = package.violations({"type": "A", "end": [value]})
        assert warning["severity"] == "warning"
        assert package.schema_accepts("A", {"end": [value]})
        assert package.models.A.model_validate({"end": [value]}).to_json()["end"]
