"""A small JSON Schema and a small LinkML schema, and packages built from text."""

import json
from itertools import count

from tests.support import build_package

ORDER = {
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "title": "Order",
    "type": "object",
    "required": ["id", "lines"],
    "additionalProperties": False,
    "properties": {
        "id": {"type": "string", "pattern": "^o-\\d+$"},
        "type": {"enum": ["retail", "trade"]},
        "ship-to": {"type": "object", "properties": {"city": {"type": "string"}}},
        "lines": {"type": "array", "items": {"$ref": "#/$defs/line"}, "minItems": 1},
        "tags": {"type": "array", "items": {"type": "string"}},
        "note": {"type": ["string", "null"]},
        "placed": {"type": "string", "format": "date"},
        "payment": {"oneOf": [{"$ref": "#/$defs/card"}, {"$ref": "#/$defs/invoice"}]},
        "extras": {"type": "object", "additionalProperties": {"$ref": "#/$defs/line"}},
    },
    "$defs": {
        "line": {
            "type": "object",
            "required": ["sku"],
            "properties": {
                "sku": {"type": "string"},
                "price": {"type": "number", "multipleOf": 0.01},
                "str": {"type": "string"},
                "parts": {"type": "array", "items": {"$ref": "#/$defs/line"}},
            },
        },
        "card": {
            "type": "object",
            "required": ["kind", "number"],
            "properties": {"kind": {"const": "card"}, "number": {"type": "string"}},
        },
        "invoice": {
            "type": "object",
            "required": ["kind", "days"],
            "properties": {
                "kind": {"const": "invoice"},
                "days": {"type": "integer", "maximum": 90},
            },
        },
    },
}

LAB = """
id: https://example.org/lab
name: lab
prefixes:
  lab: https://example.org/lab/
  linkml: https://w3id.org/linkml/
default_prefix: lab
imports: [linkml:types]
settings:
  serial: "[0-9]+"
enums:
  State:
    permissible_values: {fresh: , frozen: Kept at -80}
types:
  Percent: {typeof: float, minimum_value: 0, maximum_value: 100}
slots:
  id: {identifier: true, range: uriorcurie}
  type: {designates_type: true, range: uriorcurie}
  name: {}
classes:
  Thing:
    abstract: true
    slots: [id, type, name]
    slot_usage:
      id: {pattern: "^lab:t"}
  Dated:
    mixin: true
    attributes:
      taken on: {range: date}
  Sample:
    is_a: Thing
    mixins: [Dated]
    attributes:
      state: {range: State}
      freezer: {range: Freezer}
      purity: {range: Percent}
      amount: {any_of: [{range: integer}, {range: State}]}
    slot_usage:
      id:
        structured_pattern: {syntax: "lab:s{serial}", interpolated: true}
    rules:
      - preconditions: {slot_conditions: {state: {equals_string: frozen}}}
        postconditions: {slot_conditions: {freezer: {required: true}}}
  Freezer:
    is_a: Thing
    attributes:
      room: {}
      shelf: {range: integer}
    unique_keys:
      place: {unique_key_slots: [room, shelf]}
  Unit:
    attributes:
      symbol: {key: true}
      factor: {range: float, required: true}
  Lab:
    tree_root: true
    attributes:
      things: {range: Thing, multivalued: true, inlined_as_list: true}
      freezers: {range: Freezer, multivalued: true, inlined_as_list: true}
      units: {range: Unit, multivalued: true, inlined: true}
"""

_numbers = count(1)


def written(folder, files):
    """Write sources into a folder of their own, and return the path of the first."""
    folder = folder / f"sources-{next(_numbers)}"
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str) else json.dumps(content, indent=2)
        (folder / name).write_text(text, encoding="utf-8")
    return folder / next(iter(files))


def built(folder, files, **options):
    source = written(folder, files)
    if "overlay.yaml" in files:
        options["overlay"] = source.parent / "overlay.yaml"
    return build_package(source.parent / "out", source, **options)


def faults(violations):
    return [(each.code, each.path) for each in violations if each.severity == "error"]
