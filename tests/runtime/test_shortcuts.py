"""A model's shortcut gives just what the model itself gives."""

import json
from datetime import UTC, date, datetime
from decimal import Decimal
from importlib import import_module

import pytest
from pydantic import ValidationError, field_validator, model_validator

from tests.support import EX, build_turtle

RANGES = {
    "text": "xsd:string",
    "flag": "xsd:boolean",
    "whole": "xsd:positiveInteger",
    "exact": "xsd:decimal",
    "real": "xsd:double",
    "day": "xsd:date",
    "moment": "xsd:dateTime",
    "year": "xsd:gYear",
    "choice": "[ a rdfs:Datatype ; owl:oneOf (1 2) ]",
    "either": "[ a rdfs:Datatype ; owl:unionOf (xsd:string xsd:decimal) ]",
    "dated": "[ a rdfs:Datatype ; owl:unionOf (xsd:date xsd:integer) ]",
}
ONTOLOGY = """
:Item a owl:Class . :Other a owl:Class ; owl:disjointWith :Item .
:link a owl:ObjectProperty, owl:FunctionalProperty ; rdfs:domain :Item ; rdfs:range :Item .
:links a owl:ObjectProperty ; rdfs:domain :Item ; rdfs:range :Item .
:above a owl:ObjectProperty, owl:IrreflexiveProperty ; rdfs:domain :Item ; rdfs:range :Item .
""" + "".join(
    f":{name} a owl:DatatypeProperty, owl:FunctionalProperty ; "
    f"rdfs:domain :Item ; rdfs:range {of} .\n"
    for name, of in RANGES.items()
)
KEYS = [*RANGES, "link", "links", "above", "id", "type", "nothing", "urn:outside"]
JSON = [
    *(None, True, 0, 1, -1, 10**30, 1.0, -0.0, 2.5, 1e-7, 1e300, {}, {"id": EX + "b"}),
    *("", "a", "1", "1.50", "+.5", "1e3", " 1", "1_0", "NaN", "INF", "Item", "Other", "2024"),
    *("2024-02-29", "2023-02-29", "0000-01-01", "20240229", "2024-02-29Z", "2024-02-29T10:00:00"),
    *(EX + "a", EX + "a b", EX + "a\n", "ex:a", "_:a", "urn:a", {"type": "Item", "text": "t"}),
]


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    package = build_turtle(tmp_path_factory.mktemp("shortcuts"), ONTOLOGY)
    package.models.Item.model_validate({})
    return package


def outcome(validate, given, **options):
    try:
        entity = validate(given, **options)
    except ValidationError as error:
        return str(error)
    kinds = {name: type(value) for name, value in entity}
    return repr(entity), entity.to_json(), kinds, entity.model_fields_set, entity.model_extra


@pytest.mark.parametrize("key", KEYS)
def test_any_value_fares_as_it_does_with_an_option_that_rules_the_shortcut_out(package, key):
    item = package.models.Item
    nested = item(id=EX + "b", text="kept")
    python = [Decimal("1.50"), Decimal("NaN"), date(2024, 2, 29), datetime(2024, 2, 29, tzinfo=UTC)]
    python += [nested.ref, item(link=nested).link, b"a", float("inf")]
    for validate, values, written in (
        (item.model_validate, JSON + python, dict),
        (item.model_validate_json, JSON, json.dumps),
    ):
        for value in values:
            for each in (value, [value], [value, value]):
                given = written({"id": EX + "a", key: each})
                assert outcome(validate, given) == outcome(validate, given, context=None)


def test_the_shortcut_takes_a_usual_document(package):
    shortcut = import_module(f"{package.name}._runtime.models.shortcuts").shortcut
    document = {"id": EX + "a", "type": "Item", "text": "a", "flag": True, "whole": 1, "real": 0.5}
    document |= {"exact": "1.50", "day": "2024-02-29", "either": "a", "links": [EX + "b"]}
    assert shortcut(package.models.Item).validate_python(document).to_json() == document


def test_a_subclass_keeps_its_own_validators(package):
    class Shouting(package.models.Item, frozen=True):
        shout = field_validator("text")(lambda text: text.upper())

    class Named(package.models.Item, frozen=True):
        name_it = model_validator(mode="before")(lambda given: {**given, "text": "named"})

    for _ in range(3):
        assert Shouting.model_validate({"text": "a"}).text == "A"
        assert Named.model_validate({}).text == "named"


def test_a_deep_fault_is_found_in_one_pass(package):
    document = {"nothing": 1}
    for _ in range(40):
        document = {"link": document}
    with pytest.raises(ValidationError, match="no field nothing"):
        package.models.Item.model_validate(document)
