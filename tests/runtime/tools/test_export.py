"""Tool definitions for each provider, against the rules that the providers publish."""

import json
import re

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate as validate_openapi

from tests.runtime.graphs import LAMP
from tests.support import ROOT, SHARED, build_package, needs_shared

LARGE = [needs_shared, pytest.mark.slow]
SOURCES = {
    "acme": (ROOT / "schemas/acme", []),
    "mops": (ROOT / "schemas/mops", []),
    "names": (SHARED / "awkward/names/ontology.ttl", [needs_shared]),
    "hierarchy": (SHARED / "awkward/hierarchy/ontology.ttl", [needs_shared]),
    "gist": (SHARED / "corpus/gist/gistCore.ttl", LARGE),
    "schemaorg": (SHARED / "corpus/schemaorg/schemaorg-current-https.ttl", LARGE),
}
COMPOSITION = {"allOf", "not", "if", "oneOf", "$ref", "$defs", "patternProperties", "contains"}


@pytest.fixture(
    scope="module",
    params=[pytest.param(path, id=name, marks=marks) for name, (path, marks) in SOURCES.items()],
)
def package(request, tmp_path_factory):
    return build_package(tmp_path_factory.mktemp("tools"), request.param)


def exported(package, provider, **options):
    """All the tools of a small ontology, and a sample of a large one's."""
    names = list(package.tool_definitions)
    return package.export_tools(provider, names[:: len(names) // 60 + 1], **options)


def parts(schema):
    yield schema
    inner = [
        *schema.get("properties", {}).values(),
        *schema.get("anyOf", ()),
        *schema.get("allOf", ()),
    ]
    for each in [*inner, *filter(None, [schema.get("items")])]:
        yield from parts(each)


def test_definitions_are_portable(package):
    assert all(
        re.fullmatch(r"[A-Za-z]\w{0,63}", name, re.ASCII) for name in package.tool_definitions
    )
    for tool in exported(package, "mcp")["tools"]:
        schema = tool["inputSchema"]
        assert (
            schema["type"] == "object"
            and not {"anyOf", *COMPOSITION} - {"patternProperties"} & schema.keys()
        )
        assert tool["description"] and len(tool["annotations"]) == 4
        for part in parts(schema):
            assert "$ref" not in part
            assert all(
                re.fullmatch(r"\w{1,64}", key, re.ASCII) for key in part.get("properties", ())
            )


def test_strict_and_gemini_forms_keep_to_their_subsets(package):
    for tool in exported(package, "openai", strict=True):
        for part in parts(tool["function"]["parameters"]) if tool["function"]["strict"] else ():
            assert not COMPOSITION & part.keys() and ("type" in part) != ("anyOf" in part)
            if part.get("type") == "object":
                assert (
                    part["required"] == list(part["properties"])
                    and part["additionalProperties"] is False
                )
    for tool in exported(package, "anthropic", strict=True):
        found = list(parts(tool["input_schema"])) if tool.get("strict") else []
        assert sum(len(p.get("properties", ())) - len(p.get("required", ())) for p in found) <= 24
        assert not any(
            {*COMPOSITION, "minimum", "maximum", "maxLength", "maxItems"} & p.keys() for p in found
        )
    for tool in exported(package, "gemini"):
        for part in parts(tool["parameters"]):
            assert (
                not {*COMPOSITION, "const", "exclusiveMinimum", "additionalProperties"}
                & part.keys()
            )
            assert isinstance(part.get("type", ""), str) and all(
                isinstance(v, str) for v in part.get("enum", ())
            )
            assert part.get("type") != "array" or "items" in part


def test_openapi_is_valid(package):
    names = list(package.tool_definitions)
    validate_openapi(package.export_tools("openapi", names[:: len(names) // 8 + 1]))


def test_what_a_strict_provider_sends_is_taken_and_what_it_cannot_enforce_still_holds(acme):
    [tool] = acme.export_tools("openai", ["create_PhysicalProduct"], strict=True)
    schema = tool["function"]["parameters"]
    arguments = dict.fromkeys(schema["properties"]) | LAMP
    assert tool["function"]["strict"] and Draft202012Validator(schema).is_valid(arguments)
    assert not Draft202012Validator(schema).is_valid(arguments | {"price": 0})
    assert acme.tools.create_PhysicalProduct.invoke(arguments).name == "Desk lamp"
    assert '"maxLength": 200' in schema["properties"]["name"]["description"]


def test_the_command_prints_them(acme):
    tools = json.loads(acme.command("tools", "link_*", "--for", "anthropic").stdout)
    assert [tool["name"] for tool in tools] == ["link_item", "link_suppliedBy", "link_supplies"]
    assert json.loads(acme.command("tools").stdout) == acme.json("tools.json")
    assert "too-many-tools" in acme.command("tools", "--for", "anthropic", "--strict").stderr
    slip = acme.command("tools", "create_Prodcut")
    assert slip.exit_code == 2 and "create_Product" in slip.stderr
