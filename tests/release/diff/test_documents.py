"""The diff between two JSON Schemas."""

import json
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from tests.release.pairs import changes, diff, succeeds

WRITERS = "data python tools"
TEXT = {"type": "string"}


def order(*, required=(), closed=False, definitions=None, **properties):
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$id": "https://example.org/order",
        "title": "Order",
        "type": "object",
        "properties": properties,
        "required": list(required),
        "additionalProperties": not closed,
        "$defs": definitions or {},
    }


def between(folder, before, after):
    for name, schema in (("old", before), ("new", after)):
        (folder / name).mkdir()
        (folder / name / "order.json").write_text(json.dumps(schema))
    return diff(folder / "old/order.json", folder / "new/order.json")


PAIRS = {
    "nothing": (order(note=TEXT), order(note=TEXT), []),
    "an optional key": (
        order(note=TEXT, closed=True),
        order(note=TEXT, code=TEXT, closed=True),
        ["property-added code", "constraint-loosened Order"],
    ),
    "required": (
        order(note=TEXT),
        order(note=TEXT, required=["note"]),
        [f"field-required Order.note {WRITERS}"],
    ),
    "optional": (
        order(note=TEXT, required=["note"]),
        order(note=TEXT),
        ["field-optional Order.note readers", "constraint-loosened Order.note"],
    ),
    "longer": (
        order(note=TEXT | {"maxLength": 5}),
        order(note=TEXT | {"maxLength": 9}),
        ["constraint-loosened Order.note"],
    ),
    "shorter": (
        order(note=TEXT | {"maxLength": 9}),
        order(note=TEXT | {"maxLength": 5}),
        [f"range-narrowed Order.note {WRITERS}"],
    ),
    "a further type": (
        order(note=TEXT),
        order(note={"type": ["string", "integer"]}),
        ["type-widened Order.note readers", "constraint-loosened Order.note"],
    ),
    "closed": (
        order(note=TEXT),
        order(note=TEXT, closed=True),
        [f"constraint-added Order {WRITERS}"],
    ),
}


@pytest.mark.parametrize(("before", "after", "expected"), PAIRS.values(), ids=PAIRS)
def test_pair(tmp_path, before, after, expected):
    assert changes(between(tmp_path, before, after)) == set(expected)


def test_an_archive_and_a_site(tmp_path):
    between(tmp_path, *PAIRS["required"][:2])
    succeeds("pack", tmp_path / "new/order.json", "-o", tmp_path / "a.zip")
    assert diff(tmp_path / "new/order.json", tmp_path / "a.zip")["bump"] == "none"
    succeeds("docs", tmp_path / "a.zip", "-o", tmp_path / "site")
    page = (tmp_path / "site/classes/order.html").read_text(encoding="utf-8")
    assert "<td>1</td><td>text</td>" in page
    assert re.findall(r"<code>((?:create|update)_\w+)", page) == ["create_Order"]


LEAVES = [
    *({"type": each} for each in ("string", "integer", "number", ["string", "integer"])),
    *({"type": "integer", "minimum": n} for n in (0, 2)),
    *({"type": "string", "maxLength": n} for n in (1, 2)),
    *({"enum": ["a"]}, {"enum": ["a", 1]}, {"$ref": "#/$defs/Part"}, {}),
]
VALUES = ["a", "bb", "ccc", 1, 3, -1, 1.5, None, [], ["a"], [1, "bb"], {}, {"a": "a"}, {"a": 1}]


def value_schema(chance):
    one, other = chance.choices(LEAVES, k=2)
    nested = [
        {"type": "array", "items": one},
        {"not": one},
        {"anyOf": [one, other]},
        {"oneOf": [one, other]},
    ]
    return chance.choice([one] * 4 + nested)


def trial(folder, chance):
    """How many documents were valid before a safe change. The `jsonschema` package decides."""

    def parts():
        return {
            "a": value_schema(chance),
            "b": value_schema(chance),
            "required": chance.sample("ab", chance.choice([0, 0, 1])),
            "closed": chance.random() < 0.5,
            "definitions": {
                "Part": {
                    "type": "object",
                    "properties": {"a": chance.choice(LEAVES[:-2])},
                    "required": ["a"] * chance.randint(0, 1),
                }
            },
        }

    first, second = parts(), parts()
    key = chance.choice(list(first))
    before, after = order(**first), order(**{**first, key: second[key]})
    if any("data" in each["breaks"] for each in between(folder, before, after)["changes"]):
        return 0
    documents = (
        {key: chance.choice(VALUES) for key in chance.sample("abz", chance.randint(0, 2))}
        for _ in range(100)
    )
    valid = list(filter(Draft202012Validator(before).is_valid, documents))
    assert all(map(Draft202012Validator(after).is_valid, valid)), (before, after)
    return len(valid) * (before != after)


def test_documents_that_are_called_safe_are(tmp_path_factory):
    tried = []

    @settings(max_examples=60)
    @given(st.integers(0, 2**32))
    def holds(seed):
        tried.append(trial(tmp_path_factory.mktemp("pair"), random.Random(seed)))

    holds()
    assert sum(map(bool, tried)) >= 5
