"""Models hold every value as it was given, and give it back in each form."""

import copy
import json
import pickle
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import pytest
import rdflib
from pydantic import ValidationError
from rdflib.compare import isomorphic

from tests.support import EX, PREFIXES, ROOT, build_turtle, by_value

DATATYPES = {
    "string": ["", "a\nb", "事故 😀"],
    "token": ["a b"],
    "language": ["de-CH"],
    "NCName": ["a-b"],
    "anyURI": ["https://example.org/a b"],
    "boolean": ["true", "false"],
    "integer": ["0", "-7", "1" + "0" * 40],
    "unsignedByte": ["255"],
    "decimal": ["0.10000000000000000001", "-0.5", "12345678901234567890123456789012345.5"],
    "double": ["1.5", "2.0", "1e+300", "INF", "-INF", "NaN", "-0.0"],
    "float": ["0.1", "INF"],
    "date": ["2024-02-29", "2024-02-29Z", "2024-02-29+05:30", "-0044-03-15", "12345-01-01"],
    "dateTime": [
        "2024-02-29T13:45:00",
        "2024-02-29T13:45:00Z",
        "2024-02-29T13:45:00.123456789-08:00",
        "2024-02-29T24:00:00",
        "0000-01-01T00:00:00Z",
    ],
    "dateTimeStamp": ["2024-02-29T13:45:00+01:00"],
    "time": ["13:45:00", "13:45:00.000000001Z", "24:00:00"],
    "duration": ["P1Y2M", "-P3DT4H5M6.789012345S", "PT0S"],
    "dayTimeDuration": ["PT36H"],
    "yearMonthDuration": ["P14M"],
    "gYear": ["2024", "-0044Z"],
    "gYearMonth": ["2024-02"],
    "gMonthDay": ["--02-29"],
    "gMonth": ["--02"],
    "gDay": ["---31"],
    "hexBinary": ["0fB7", ""],
    "base64Binary": ["aGk="],
}
ILL_FORMED = {
    "token": "a  b",
    "language": "not a tag",
    "NCName": "a:b",
    "boolean": "yes",
    "integer": "1.5",
    "unsignedByte": "256",
    "decimal": "1e3",
    "double": "inf",
    "date": "2024-02-30",
    "dateTime": "2024-02-29 13:45:00",
    "dateTimeStamp": "2024-02-29T13:45:00",
    "time": "25:00:00",
    "duration": "P",
    "dayTimeDuration": "P1M",
    "yearMonthDuration": "P1D",
    "gYear": "24",
    "gMonthDay": "--02-30",
    "hexBinary": "abc",
    "base64Binary": "a",
}
ONTOLOGY = (
    "\n".join(
        f":{name} a owl:DatatypeProperty, owl:FunctionalProperty ; "
        f"rdfs:domain :Row ; rdfs:range xsd:{name} ."
        for name in DATATYPES
    )
    + """
:Row a owl:Class . :Special rdfs:subClassOf :Row . :Tagged a owl:Class .
:any a owl:DatatypeProperty ; rdfs:domain :Row .
:either a rdf:Property ; rdfs:domain :Row ;
    rdfs:range [ owl:unionOf ( xsd:string xsd:date :Row ) ] .
:caption a owl:DatatypeProperty ; rdfs:domain :Row ; rdfs:range rdf:langString .
:next a owl:ObjectProperty ; rdfs:domain :Row ; rdfs:range :Row .
:holds a owl:ObjectProperty ; rdfs:domain :Row .
:tag a owl:DatatypeProperty ; rdfs:domain :Tagged ; rdfs:range xsd:string .
:rank a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:range xsd:positiveInteger .
"""
)


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    return build_turtle(tmp_path_factory.mktemp("rows"), ONTOLOGY)


@pytest.fixture(autouse=True)
def exact_literals(monkeypatch):
    monkeypatch.setattr(rdflib, "NORMALIZE_LITERALS", False)


def graph_of(turtle):
    return rdflib.Graph().parse(data=PREFIXES + turtle)


def assert_no_loss(package, turtle):
    """Take a graph through models, and those through each other form, and compare."""
    assert package.errors(turtle) == []
    graph = graph_of(turtle)
    entities = package.read_graph(graph)
    assert isomorphic(by_value(package.write_graph(entities)), by_value(graph))
    for entity in entities:
        model = type(entity)
        assert model.model_validate_json(entity.model_dump_json()) == entity
        assert model.model_validate(entity.model_dump()) == entity
        assert (
            pickle.loads(pickle.dumps(entity)).to_json()
            == copy.deepcopy(entity).to_json()
            == entity.to_json()
        )
        again = model.from_jsonld(json.dumps(entity.to_jsonld()))
        assert isomorphic(by_value(again.to_graph()), by_value(entity.to_graph()))
        assert model is package.Entity or package.schema_accepts(model.__name__, entity.to_json())
    assert package.errors([entity.to_json() for entity in entities]) == []
    return entities


@pytest.mark.parametrize(("name", "text"), [(n, t) for n in DATATYPES for t in DATATYPES[n]])
def test_each_datatype_comes_back_in_its_own_field_and_in_an_open_one(rows, name, text):
    literal = json.dumps(text, ensure_ascii=False) + f"^^xsd:{name}" * (name != "string")
    assert_no_loss(rows, f":r a :Row ; :{name} {literal} .")
    kept = name not in ("token", "language", "NCName", "dateTimeStamp") and "Duration" not in name
    assert_no_loss(rows, f":r a :Row ; :any {literal} ." if kept else ":r a :Row .")


@pytest.mark.parametrize(("name", "text"), ILL_FORMED.items())
def test_an_ill_formed_value_is_refused_by_every_output(rows, name, text):
    assert rows.errors(f':r a :Row ; :{name} "{text}"^^xsd:{name} .') == [("datatype", "r", name)]
    document = {"id": "ex:r", "type": "Row", name: text}
    assert rows.errors(document) == [("datatype", "r", name)]
    assert not rows.model_accepts("Row", document)
    assert not rows.schema_accepts("Row", document)


@pytest.mark.parametrize(
    "turtle",
    [
        ':r a :Row ; :caption "Hallo"@de, "Hello"@en-gb .',
        ':r a :Row ; :any 1, true, "1", "1.0"^^xsd:double, "x"^^other:custom, "a"@en .',
        ':r a :Row ; :either "2024-02-29", "2024-02-29"^^xsd:date, :r, [ a :Special ] .',
        (
            ':r a :Row, :Tagged, other:Kind ; :tag "t" ; :rank 2 ; '
            'other:p 1.5, other:o, [ other:q "x" ] .'
        ),
        ":r a :Row ; :next [ a :Special ; :next [ a :Row ; :integer 1 ] ] .",
        ":r a :Row ; :next [ a :Row ], [ a :Row ] .",
        ":r a :Row ; :next _:s . :q a :Row ; :next _:s . _:s a :Row ; :next [ a :Row ] .",
        "_:a a :Row ; :next _:b . _:b a :Row ; :next _:a .",
        ':r a :Row ; :holds ( :a [ a :Row ] ( :b ) ), () ; other:list ( 1 "two" 1 ) .',
        ':r other:about "an entity with no class" ; :rank 1 .',
    ],
)
def test_structure_comes_back(rows, turtle):
    assert_no_loss(rows, turtle)


def test_values_are_pythons_own(rows):
    row = rows.models.Row(
        date="2024-02-29Z",
        date_time="2024-02-29T13:45:00.123456789Z",
        decimal=0.1,
        integer=3.0,
        duration=timedelta(hours=36),
        caption=[rows.LangString("Hallo", "DE")],
    )
    assert isinstance(row.date, date)
    assert (row.date.year, row.date.day) == (2024, 29)
    assert row.date_time - datetime(2024, 2, 29, 13, 45, tzinfo=UTC) == timedelta(
        microseconds=123456
    )
    assert (row.decimal, row.integer, type(row.integer)) == (Decimal("0.1"), 3, int)
    assert row.duration == rows.Duration("PT36H")
    assert row.duration.to_timedelta() == timedelta(hours=36)
    assert row.caption == [rows.LangString("Hallo", "de")]


def test_a_long_json_number_keeps_its_digits(rows):
    row = rows.models.Row.model_validate_json(b'{"decimal": 0.10000000000000000001}')
    assert row.decimal == Decimal("0.10000000000000000001")


@pytest.mark.parametrize(
    "document",
    [
        {"integer": True},
        {"integer": "3"},
        {"boolean": 1},
        {"string": 1},
        {"date": "2023-02-29"},
        {"next": ["not an IRI"]},
        {"next": "ex:r"},
        {"next": ["ex:r", "ex:r"]},
        {"next": [{"type": "Tagged"}]},
        {"string": ["a"]},
        {"rank": 0},
        {"rank": [1, 2]},
        {"tag": ["t"]},
        {"strnig": "a"},
        {"id": "no IRI"},
        {"type": ["Row", "Rwo"]},
    ],
)
def test_model_and_validate_refuse_alike(rows, document):
    document = {"id": "ex:r", "type": "Row", **document}
    assert rows.errors(document) != []
    assert not rows.model_accepts("Row", document)


def test_an_entity_reads_as_the_model_of_each_of_its_classes(rows):
    graph = graph_of(':r a :Special, :Tagged ; :tag "t" ; :integer 1 .')
    as_row, as_tagged = (model.from_graph(graph) for model in (rows.models.Row, rows.models.Tagged))
    assert (type(as_row), as_row.integer, as_tagged.tag) == (rows.models.Special, 1, ["t"])
    assert isomorphic(as_row.to_graph(), graph)
    assert isomorphic(as_tagged.to_graph(), graph)
    with pytest.raises(ValidationError, match="is not a Tagged"):
        rows.models.Tagged(type="Row")


def test_from_graph_asks_which_entity_is_meant(rows):
    graph = graph_of(":a a :Row . :b a :Row .")
    with pytest.raises(rows.InputError, match="holds 2 instances of Row"):
        rows.models.Row.from_graph(graph)
    assert rows.models.Row.from_graph(graph, rdflib.URIRef(EX + "b")).id == EX + "b"


def test_a_property_with_no_domain_is_no_field_and_stays_typed(rows):
    rank, tagged = rows.properties.rank, rows.models.Tagged()
    assert "rank" not in type(tagged).model_fields
    assert (rank.get(tagged), rank.get(rank.set(tagged, 2))) == ((), (2,))
    assert rank.set(tagged, 2).to_json() == {"type": "Tagged", "rank": 2}
    with pytest.raises(ValidationError, match="positiveInteger"):
        rank.set(tagged, 0)


def test_an_entity_with_no_id_nests_where_it_is_referred_to(rows):
    inner = rows.models.Special(integer=1)
    outer = rows.models.Row(next=[inner.ref])
    assert outer.next[0].entity == inner
    assert outer.to_json() == {"type": "Row", "next": [{"type": "Special", "integer": 1}]}


def test_the_shipped_context_makes_a_dump_the_same_rdf(acme):
    graph = rdflib.Graph().parse(ROOT / "schemas/acme/data/valid/catalogue.ttl")
    documents = [entity.to_json() for entity in acme.read_graph(graph)]
    linked = json.dumps({**acme.json("context.jsonld"), "@graph": documents})
    assert isomorphic(
        by_value(rdflib.Graph().parse(data=linked, format="json-ld")), by_value(graph)
    )


def test_a_model_shows_its_constraints_to_pydantic(acme):
    properties = acme.models.Product.model_json_schema()["properties"]
    assert properties["name"]["maxLength"] == 200
    assert properties["category"]["enum"] == ["electronics", "clothing", "home"]
    assert properties["price"]["description"] == "The price in euros."
