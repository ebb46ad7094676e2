"""A model's shortcut takes only what the checkers take, and gives just the model that they give."""

import copy
import json
import pickle
from datetime import date
from decimal import Decimal
from enum import StrEnum
from importlib import import_module
from random import Random
from types import MappingProxyType

import pytest
from jsonschema import Draft202012Validator
from pydantic import BaseModel, TypeAdapter, ValidationError

from tests.emit.test_typing import tool

from .sources import built

CLASSES, KEYS = 40, ["a", "b-c", "b_c", "type", ""]
TEXTS = ["", "a", "ab", "abc", "b", "é😀", "a\n", "2024-02-29"]
NUMBERS = [0, 1, 2, -1, 3, 1.0, 0.5, 1.5, 0.1, 0.30000000000000004, 10**20, 1e20]
SCALARS = [*TEXTS, *NUMBERS, None, True, False]
NO_JSON = [("a",), date(2024, 2, 29), Decimal("0.5"), float("nan"), b"a", "\ud800", {1: 2}]
NO_JSON += [StrEnum("Letter", ["a"]).a, MappingProxyType({"a": 1}), {"a"}]
NO_ARRAY = {"type": "string", "items": {"$ref": "#/$defs/Class0"}, "multipleOf": 2}
KEYWORDS = {
    "string": {
        "minLength": [1, 2],
        "maxLength": [1, 2],
        "pattern": ["^a", "b$", "^.{2}$"],
        "enum": [["a", "ab"], ["a", None, 1]],
    },
    "number": {
        **dict.fromkeys(["minimum", "exclusiveMinimum"], (0, 0.1, 1, 1.5, -0.5)),
        **dict.fromkeys(["maximum", "exclusiveMaximum"], (0.3, 1, 1.5, 2, 1e20)),
        "multipleOf": [0.5, 2],
        "const": [1],
    },
    "array": {"minItems": [1, 2], "maxItems": [1, 2], "uniqueItems": [True]},
    "object": {
        "minProperties": [2],
        "dependentRequired": [{"a": ["type"]}],
        "oneOf": [[{"required": ["a"]}, {"required": ["b-c"]}]],
        "propertyNames": [{"minLength": 1}],
        "patternProperties": [{"^b": {"type": "string"}}],
        "unevaluatedProperties": [False],
    },
}


def keywords(random, kind, chance):
    known = KEYWORDS.get("number" if kind == "integer" else kind, {})
    return {name: random.choice(each) for name, each in known.items() if random.random() < chance}


def value_schema(random, depth=0):
    if depth < 2 and random.random() < 0.2:
        parts = [value_schema(random, depth + 1) for _ in range(2)]
        parts[0] = random.choice([parts[0], {"type": "null"}])
        logic = random.choice(["anyOf", "oneOf", "allOf", "not"])
        return {"not": parts[0], **parts[1]} if logic == "not" else {logic: parts}
    kind = random.choice([*KEYWORDS, "integer", "boolean", "class", "named"])
    if kind == "class" or (kind == "named" and depth < 2):
        return {"$ref": f"#/$defs/{kind.title()}{random.randrange(CLASSES)}"}
    kind = kind.replace("named", "string")
    others = [sorted({kind, other}) for other in ("null", "object", "string")]
    schema = {"type": random.choice([kind] * 5 + others)}
    if kind == "array" and random.random() < 0.8:
        schema["items"] = value_schema(random, depth + 1)
    if kind == "object":
        values = value_schema(random, depth + 1)
        closed = {"patternProperties": {"^[ab]": values}, "additionalProperties": False}
        return schema | random.choice([{"additionalProperties": values}, closed])
    return {**(schema if random.random() < 0.9 else {}), **keywords(random, kind, 0.2)}


def class_schema(random, number):
    keys = random.sample(KEYS, random.randint(1, 4))
    wide = {f"k{n}": {"type": "string"} for n in range(9 * (number % 5 == 0))}
    schema = {"properties": {key: value_schema(random) for key in keys} | wide}
    optional = {
        "type": ("object", 0.9),
        "required": (random.sample(KEYS, 1), 0.3),
        "additionalProperties": (random.choice([False, False, {"type": "string"}]), 0.4),
        "allOf": ([{"$ref": f"#/$defs/Class{random.randrange(number or 1)}"}], 0.2 * bool(number)),
    }
    schema |= {name: each for name, (each, chance) in optional.items() if random.random() < chance}
    return schema | keywords(random, "object", 0.07)


def drawn(random, schema, definitions, pool, depth=0):
    """A value that has a fair chance under a schema."""
    if random.random() < 0.04 or depth > 6:
        return random.choice([*pool, {}, []])
    options = schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf")
    if options and "properties" not in schema:
        return drawn(random, random.choice(options), definitions, pool, depth)
    if "$ref" in schema:
        return drawn(random, definitions[schema["$ref"][8:]], definitions, pool, depth)
    if "properties" in schema:
        known = schema["properties"]
        keys = [key for key in KEYS if random.random() < (0.6 if key in known else 0.1)]
        keys = random.sample(keys, len(keys)) + schema.get("required", [])
        return {k: drawn(random, known.get(k, {}), definitions, pool, depth + 1) for k in keys}
    if "additionalProperties" in schema:
        values = schema.get("patternProperties", {}).get("^[ab]") or schema["additionalProperties"]
        keys = random.sample(KEYS, random.randrange(3))
        return {key: drawn(random, values or {}, definitions, pool, depth + 1) for key in keys}
    kind = schema.get("type")
    if "array" in (kind if isinstance(kind, list) else [kind]):
        items, count = schema.get("items", {}), random.randrange(4)
        return [drawn(random, items, definitions, pool, depth + 1) for _ in range(count)]
    usual = {"string": TEXTS, "integer": NUMBERS[:7], "number": NUMBERS, "boolean": [True]}
    return random.choice(usual.get(str(kind), pool))


def anatomy(value):
    """All that a program could see of a value."""
    if isinstance(value, BaseModel):
        parts = vars(value), value.model_extra, value.__pydantic_private__, value.to_json()
        return type(value), sorted(value.model_fields_set), *map(anatomy, parts)
    if isinstance(value, dict | list):
        pairs = value.items() if isinstance(value, dict) else enumerate(value)
        return type(value), [(key, anatomy(item)) for key, item in pairs]
    return type(value), repr(value)


def by_shortcut(package, model, document):
    """The model, or `None` if the shortcut leaves the document to the checkers."""
    read = import_module(f"{package.name}._runtime.trees.shortcuts").shortcut(model)
    try:
        return read and read(document)
    except (ValueError, RecursionError):
        return None


def by_checkers(model, document):
    """The same the other way, which any mapping but a `dict` goes."""
    try:
        return model.model_validate(MappingProxyType(document))
    except ValidationError:
        return None


@pytest.fixture(scope="module")
def at_random(tmp_path_factory):
    """Definitions, and their package."""
    random = Random(8)
    definitions = {f"Class{n}": class_schema(random, n) for n in range(CLASSES)}
    definitions |= {f"Named{n}": value_schema(random, 2) for n in range(CLASSES)}
    definitions["Long"] = {"type": ["integer", "string", "boolean"], "maximum": 10**16}
    definitions["NoArray"] = {"type": "object", "properties": {"a": NO_ARRAY}}
    definitions["Free"] = {"type": "object", "patternProperties": {"^x-": {}}}
    source = {"all.json": {"$defs": definitions}}
    return definitions, built(tmp_path_factory.mktemp("random"), source)


def test_the_code_for_random_schemas_is_clean_for_ruff(at_random):
    options = ["--isolated", "--target-version=py311", "--output-format=concise", "--quiet"]
    assert tool(at_random[1].folder, "ruff", "check", *options, "models", "rules") == ""


def test_random_documents_of_random_schemas(at_random):
    random, (definitions, package) = Random(8), at_random
    taken = valid = 0
    for name in [f"Class{n}" for n in range(CLASSES)]:
        model = getattr(package.models, name)
        peer = Draft202012Validator({"$defs": definitions, "$ref": f"#/$defs/{name}"})
        for pool in [SCALARS] * 40 + [SCALARS + NO_JSON * 2] * 20:
            document = drawn(random, definitions[name], definitions, pool)
            if not isinstance(document, dict):
                continue
            quick, expected = by_shortcut(package, model, document), by_checkers(model, document)
            assert quick is None or anatomy(quick) == anatomy(expected), (name, document)
            # Python's `$` also matches before a last line break.
            if pool is SCALARS and "\\n" not in json.dumps(document):
                assert (expected is not None) == peer.is_valid(document), (name, document)
                taken, valid = taken + (quick is not None), valid + (expected is not None)
    assert taken > 0.75 * valid > 150


def test_designators_references_and_mappings_of_linkml(lab):
    sample = {"type": "lab:Sample", "id": "lab:s1", "freezer": "lab:t1", "state": "frozen"}
    freezer = {"id": "lab:t1", "shelf": 2, "room": None}
    document = {"units": {"m": 1.0}, "things": [sample], "freezers": [freezer]}
    quick = by_shortcut(lab, lab.models.Lab, document)
    assert anatomy(quick) == anatomy(by_checkers(lab.models.Lab, document))
    assert (type(quick.things[0]), type(quick.things[0].freezer)) == (lab.models.Sample, lab.Ref)
    for spoilt in ({**sample, "freezer": None}, {**sample, "type": "lab:Thing"}, freezer, None):
        assert by_shortcut(lab, lab.models.Lab, {"things": [spoilt]}) is None


def test_an_array_at_the_root(tmp_path):
    item = {"type": "object", "properties": {"n": {"type": "integer"}}}
    package = built(tmp_path, {"rows.json": {"type": "array", "maxItems": 2, "items": item}})
    assert by_shortcut(package, package.models.Rows, [{"n": 1}]).root[0].n == 1
    assert by_shortcut(package, package.models.Rows, [{}] * 3) is None


def test_the_limit_on_nesting_holds(orders):
    def nested(levels):
        return {"sku": "a", "parts": [nested(levels - 1)] if levels else []}

    assert orders.models.Line.model_validate(nested(90)).to_json() == nested(90)
    circular = {"sku": "a"}
    circular |= {"parts": [circular], "left": circular, "right": circular}
    for document in (nested(101), {"sku": "a", "other": nested(101)}, circular):
        with pytest.raises(ValidationError, match="200 levels"):
            orders.models.Line.model_validate(document)


def test_a_model_shares_nothing_with_its_document_and_can_be_copied(orders):
    document = {"lines": [{"sku": "a", "more": [1]}], "tags": ["a"], "id": "o-1"}
    order, before = by_shortcut(orders, orders.models.Order, document), copy.deepcopy(document)
    document["tags"].clear()
    document["lines"][0]["more"].clear()
    assert json.dumps(order.to_json()) == json.dumps(before)
    for copied in (copy.copy(order), copy.deepcopy(order), pickle.loads(pickle.dumps(order))):
        assert (copied, copied.to_json()) == (order, before)
    assert order.model_copy(update={"note": None}).to_json() == {**before, "note": None}
    assert TypeAdapter(list[orders.models.Order]).validate_python([before]) == [order]


def test_a_subclass_gives_its_own_instances(orders):
    class Plain(orders.models.Line, frozen=True):
        pass

    class Slotted(orders.models.Line, frozen=True):
        __slots__ = ("memo",)

    class Wider(orders.models.Line, frozen=True):
        colour: str | None = None

    for model in (Plain, Slotted, Wider):
        assert type(model.model_validate({"sku": "a"})) is model
    assert Wider.model_validate({"sku": "a", "colour": "red"}).model_extra == {}


def test_the_code_grows_in_line_with_long_lists_chains_and_unions(tmp_path):
    def named(name):
        return {"$ref": f"#/$defs/{name}"}

    definitions = {f"Alias{n}": named(f"Alias{n + 1}") for n in range(150)}
    definitions["Alias150"] = {"enum": [f"value{n}" for n in range(100)]}
    definitions["Any"] = {"oneOf": [named(f"Kind{n}") for n in range(101)]}
    for n in range(101):
        fields = {"kind": {"const": n}, "child": named("Any"), "listed": named("Alias150")}
        definitions[f"Kind{n}"] = {"type": "object", "required": ["kind"], "properties": fields}
    definitions["Kind0"]["properties"]["far"] = named("Alias0")
    package = built(tmp_path, {"all.json": {"$defs": definitions}})
    code = "".join(path.read_text() for path in package.folder.glob("[mr]*/**/_kind1.py"))
    assert "Kind1" in code and "Kind99" not in code and "value99" not in code
    document = {"kind": 0, "far": "value1", "listed": "value99", "child": {"kind": 99}}
    assert type(by_shortcut(package, package.models.Kind0, document).child) is package.models.Kind99
    for key in ("far", "listed", "child"):
        assert not package.model_accepts("Kind0", {**document, key: "other"})
