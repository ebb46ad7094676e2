"""JSON Schema and OpenAPI as sources."""

import copy
import json
import pickle
import subprocess
import sys
from datetime import date
from decimal import Decimal

import pytest
from pydantic import BaseModel, ValidationError

from tests.support import ontoc_command

from .sources import ORDER, built, faults, written

DRAFT_7 = "http://json-schema.org/draft-07/schema#"
GOOD = {
    "lines": [{"sku": "a", "colour": "red", "price": 0.07, "parts": [{"sku": "b"}, {"sku": "b"}]}],
    "id": "o-1",
    "tags": ["x", "x"],
    "note": None,
    "ship-to": {"city": "Oslo"},
    "payment": {"days": 30, "kind": "invoice"},
    "extras": {"gift wrap": {"sku": "w"}},
}


def test_a_model_nests_typed_models_and_gives_the_document_back(orders):
    order = orders.models.Order.model_validate(GOOD)
    assert type(order.lines[0].parts[1]) is orders.models.Line
    assert type(order.payment) is orders.models.Invoice
    assert (order.ship_to.city, order.extras["gift wrap"].sku, order.type) == ("Oslo", "w", None)
    assert order.lines[0].model_extra == {"colour": "red"}
    assert order.model_dump_json() == json.dumps(GOOD, separators=(",", ":"))
    assert order.model_dump(include={"id": True, "lines": {0: {"sku"}}}) == {
        "lines": [{"sku": "a"}],
        "id": "o-1",
    }
    for same in (copy.deepcopy(order), pickle.loads(pickle.dumps(order))):
        assert (same, same.to_json()) == (order, GOOD)
    assert order.model_copy(update={"type": "trade"}).to_json() == {**GOOD, "type": "trade"}


def test_the_constructor_takes_python_names_models_and_dates(orders):
    models = orders.models
    order = models.Order(
        id="o-2",
        lines=(models.Line(sku="a", price=Decimal("1.50")),),
        ship_to=models.OrderShipTo(city="Oslo"),
        placed=date(2024, 2, 29),
        tags=None,
        note=None,
    )
    lines = [{"sku": "a", "price": 1.5}]
    expected = {"ship-to": {"city": "Oslo"}, "placed": "2024-02-29", "note": None}
    assert order.to_json() == {"id": "o-2", "lines": lines, **expected}


def test_a_model_works_within_the_users_own(orders):
    class Envelope(BaseModel):
        order: orders.models.Order

    assert json.loads(Envelope(order=GOOD).model_dump_json()) == {"order": GOOD}
    assert "lines" in json.dumps(Envelope.model_json_schema())
    with pytest.raises(ValidationError) as raised:
        Envelope(order={"id": "o-1", "lines": [{}]})
    assert [each["loc"] for each in raised.value.errors()] == [("order", "lines", 0, "sku")]


def test_a_long_number_keeps_its_digits(orders):
    text = '{"sku":"a","price":12345678901234567890.01}'
    line = orders.models.Line.model_validate_json(text)
    assert line.model_dump_json() == text
    assert orders.models.Line.from_graph(line.to_graph()).model_dump_json() == text


@pytest.mark.parametrize(
    ("change", "code", "path", "hint"),
    [
        ({"id": "o-١"}, "pattern", "/id", "give text that matches ^o-\\d+$"),
        ({"type": "retial"}, "one-of", "/type", "did you mean retail?"),
        ({"ship_to": {}}, "unknown-field", "/ship_to", "did you mean ship-to?"),
        ({"lines": [{}]}, "min-count", "/lines/0/sku", "give sku: text"),
        ({"lines": []}, "min-count", "/lines", "give at least 1 item"),
        ({"extras": {"a/b": 1}}, "datatype", "/extras/a~1b", "give an object"),
        (
            {"payment": {"days": 91, "kind": "invoice"}},
            "bounds",
            "/payment/days",
            "give at most 90",
        ),
    ],
)
def test_a_violation_has_a_pointer_and_a_repair(orders, change, code, path, hint):
    [found] = orders.violations({**GOOD, **change})
    assert (found["code"], found["path"], found["hint"]) == (code, path, hint)
    assert faults(orders.rules.check_order({**GOOD, **change})) == [(code, path)]


def test_a_format_refuses_in_draft_7_and_warns_in_2020(orders, tmp_path):
    [found] = orders.rules.check_order({**GOOD, "placed": "2023-02-29"})
    assert (found.code, found.severity) == ("format", "warning")
    older = built(tmp_path, {"day.json": {"$schema": DRAFT_7, "format": "date"}})
    assert faults(older.rules.check_day("2023-02-29")) == [("format", "")]


def test_validate_reads_yaml_and_json_lines(orders):
    assert orders.violations(orders.write("id: o-1\nlines:\n- sku: a\n", ".yaml")) == []
    path = orders.write(json.dumps(GOOD) + '\n{"id": "o-2"}\n', ".jsonl")
    assert [(each["entity"], each["path"]) for each in orders.violations(path)] == [
        (f"{path}#2", "/lines")
    ]
    assert orders.violations({"sku": "a"}, "--class", "Line") == []


def test_a_tool_takes_portable_keys_and_refuses_with_violations(orders):
    tool = orders.tools.create_Order
    arguments = {"id": "o-1", "lines": ['{"sku": "a"}'], "ship_to": {"city": None}, "tags": None}
    assert tool.invoke(arguments).to_json() == {"id": "o-1", "lines": [{"sku": "a"}], "ship-to": {}}
    assert "$ref" not in json.dumps(tool.definition)
    assert tool.definition["inputSchema"]["required"] == ["id", "lines"]
    with pytest.raises(orders.Refused) as refused:
        tool(id="x", lines=[orders.models.Line(sku="a")])
    assert faults(refused.value.violations) == [("pattern", "/id")]
    found = orders.tools.validate_instance(class_name="Line", data={"sku": 1})
    assert faults(found) == [("datatype", "/sku")]


def test_references_cross_files_by_path_and_by_id(tmp_path):
    files = {
        "top.json": {
            "$id": "https://example.org/v1/top.json",
            "properties": {"a": {"$ref": "sub/a.yaml#/$defs/A"}, "b": {"$ref": "urn:x:b"}},
        },
        "sub/a.yaml": "$defs:\n  A: {type: integer}\n",
        "anything.json": {"$id": "urn:x:b", "type": "boolean"},
    }
    found = built(tmp_path, files).rules.check_top({"a": "1", "b": 1})
    assert faults(found) == [("datatype", "/a"), ("datatype", "/b")]


def test_openapi_3_0(tmp_path):
    source = """
openapi: 3.0.3
info: {title: Pets, version: 1.2.0}
paths:
  /pets:
    post:
      operationId: addPets
      requestBody:
        content:
          application/json:
            schema: {type: array, items: {$ref: "#/components/schemas/Cat"}}
components:
  schemas:
    Pet:
      type: object
      required: [name]
      properties:
        name: {type: string, nullable: true}
        age: {type: integer, format: int32, minimum: 0, exclusiveMinimum: true}
    Cat:
      allOf:
        - $ref: "#/components/schemas/Pet"
        - properties: {lives: {type: integer}}
"""
    package = built(tmp_path, {"api.yaml": source})
    [cat] = package.models.AddPetsRequest([{"name": None, "lives": 9}]).root
    assert isinstance(cat, package.models.Pet) and cat.lives == 9
    assert package.__version__ == "1.2.0"
    for age in (0, 2**31):
        assert faults(package.rules.check_cat({"name": "a", "age": age})) == [("bounds", "/age")]
    result = package.command("validate", package.write("{}", ".json"))
    assert (result.exit_code, "--class" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("schema", "words"),
    [
        (
            {"properties": {"a": {"$ref": "#/$defs/Adress"}}, "$defs": {"Address": {}}},
            ["bad.json:4", "did you mean `Address`"],
        ),
        ({"$ref": "https://example.org/far.json"}, ["unresolved-reference", "none is fetched"]),
        ({"type": "strng"}, ["bad.json:2", "#/type", "did you mean `string`"]),
        ({"properties": {"a": {"required": True}}}, ["#/properties/a/required", "list of keys"]),
        ({"properties": {"a": "string"}}, ["#/properties/a", "expected a schema"]),
        ({"pattern": "(a"}, ["#/pattern", "not a regular expression"]),
        ({"minLength": -1}, ["#/minLength"]),
        ({"allOf": [{"$ref": "#"}]}, ["refers to itself"]),
        ({"swagger": "2.0"}, ["OpenAPI 3"]),
    ],
)
def test_a_bad_schema_is_an_error_with_its_place(tmp_path, schema, words):
    result = ontoc_command("build", written(tmp_path, {"bad.json": schema}), "-o", tmp_path / "out")
    assert result.exit_code == 2
    assert [word for word in words if word not in result.stderr] == []


def test_a_misspelt_keyword_warns_and_is_in_the_ledger(tmp_path):
    source = written(tmp_path, {"a.json": {"type": "string", "maxLenght": 3}})
    result = ontoc_command("build", source, "-o", tmp_path / "out")
    assert (result.exit_code, "did you mean `maxLength`" in result.stderr) == (0, True)
    [ledger] = (tmp_path / "out").glob("src/*/ledger.json")
    declined = [
        e["axiom"] for e in json.loads(ledger.read_bytes())["axioms"] if e["status"] == "declined"
    ]
    assert declined == ["a.json#/maxLenght: 3"]


def test_a_declined_pattern_never_refuses_a_valid_document(tmp_path):
    twice = {"pattern": "^(a|b)\\1$"}
    members = {
        "yes": twice,
        "no": {"not": {"$ref": "#/$defs/t"}},
        "one": {"oneOf": [twice, {"const": "ab"}]},
    }
    package = built(tmp_path, {"p.json": {"properties": members, "$defs": {"t": twice}}})
    assert package.rules.check_p({"yes": "aa", "no": "ab", "one": "ab"}) == []
    assert faults(package.rules.check_p({"yes": "c"})) == [("pattern", "/yes")]
    assert package.ledger["summary"]["declined"] == 2


@pytest.mark.parametrize(
    ("regex", "good", "bad"),
    [
        ("^(?!x)(?=.*\\d)\\w+$", "a1", "x1"),
        ("^https?://(?!doi)", "http://a", "https://doi"),
        ("^[\\w-.[]+{$", "a-.[{", "é{"),
        ("^\\u00e9\\/\\p{Lu}$", "é/A", "é/a"),
        ("^(a+)+$", "aaa", "a" * 10_000 + "b"),
    ],
)
def test_patterns_are_ecmascripts_and_take_linear_time(tmp_path, regex, good, bad):
    package = built(tmp_path, {"p.json": {"pattern": regex}})
    assert [bool(package.rules.check_p(text)) for text in (good, bad, 1)] == [False, True, False]
    assert package.ledger["summary"]["declined"] == 0


def test_nested_alternatives_take_polynomial_time_and_depth_is_limited(tmp_path):
    options = [{"properties": {"next": {"$ref": "#"}}, "required": [key]} for key in "abcd"]
    package = built(tmp_path, {"n.json": {"anyOf": options}})
    document = {}
    for _ in range(60):
        document = {"next": document, "d": 1}
    assert len(faults(package.rules.check_n(document))) == 1
    for _ in range(200):
        document = {"next": document, "d": 1}
    with pytest.raises(package.InputError, match="too-deep"):
        package.rules.check_n(document)


def test_text_from_the_source_stays_text(tmp_path):
    keys = ['a"\n"""', "", "class", "model_config", "A", "a", "名", "{x}", "1", "root", "self"]
    members = {key: {"enum": [key, "\\"], "description": key + '"""\\'} for key in keys}
    package = built(
        tmp_path,
        {"t.json": {"title": 'T"""', "type": "object", "properties": members, "required": keys}},
    )
    document = {key: key for key in keys}
    instance = package.models.T.model_validate(document)
    assert package.models.T.from_graph(instance.to_graph()).to_json() == document
    assert (
        package.models.T(**{name: getattr(instance, name) for name in type(instance).model_fields})
        == instance
    )


def test_one_model_loads_no_other(orders):
    script = f"import sys; from {orders.name}.models import Order; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script],
        cwd=orders.folder.parent,
        capture_output=True,
        text=True,
        check=True,
    )
    ours = [name for name in loaded.stdout.split() if f"{orders.name}.models." in name]
    assert ours == [f"{orders.name}.models._order"]


def test_an_overlay_tightens_renames_lowers_and_excludes(tmp_path):
    overlay = """
classes:
  Line:
    rename: Item
    slot_usage:
      price: {required: true, minimum_value: 1}
warn: [Order.id]
exclude: [Order.type]
"""
    package = built(tmp_path, {"order.json": ORDER, "overlay.yaml": overlay})
    lines = [{"sku": "a"}, {"sku": "a", "price": 0.5}, {"sku": "a", "price": 1}]
    found = package.rules.check_order({"id": "x", "type": 7, "lines": lines})
    assert faults(found) == [("min-count", "/lines/0/price"), ("bounds", "/lines/1/price")]
    assert [each.path for each in found if each.severity == "warning"] == ["/id"]
    assert package.models.Item(sku="a", price=2).price == 2


def test_only_keeps_a_class_and_what_it_nests(tmp_path):
    assert built(tmp_path, {"order.json": ORDER}, only=("Line",)).models.__all__ == ["Line"]
