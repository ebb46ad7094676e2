"""What a package of documents ships, under the tools that users bring."""

import json

import pytest
from jsonschema import Draft202012Validator

from tests.emit.test_typing import mypy_errors, pyright_errors, tool
from tests.support import ontoc_command, tree

from .sources import LAB, ORDER, written

USE = """\
from lab import Ref
from lab.models import Freezer, Sample
from orders.models import Line, Order

order = Order(id="o-1", lines=[Line(sku="a", price=1)], type="trade")
sku: str = order.lines[0].sku
Sample(id="lab:s1", freezer=Freezer(id="lab:t1").ref)
Sample(id="lab:s1", freezer=Ref[Freezer]("lab:t1"))
Order(id="o-1")  # wrong
Order(id="o-1", lines=[], type="retial")  # wrong
Order(id="o-1", lines=[order])  # wrong
Sample(id="lab:s1", freezer=Sample(id="lab:s2").ref)  # wrong
"""


@pytest.mark.parametrize("name", ["orders", "lab"])
def test_the_shipped_linkml_gives_the_same_bytes(request, name, tmp_path):
    package = request.getfixturevalue(name)
    again = tmp_path / "again"
    assert ontoc_command("build", package.folder / "schema.linkml.yaml", "-o", again).exit_code == 0
    ours = tree(again / "src" / package.name)
    assert {p: text for p, text in ours.items() if not p.startswith("_runtime/")} == tree(
        package.folder
    )


def test_an_edit_to_the_shipped_metaslots_is_refused(lab, tmp_path):
    text = (
        (lab.folder / "schema.linkml.yaml").read_text().replace("required: true", "required: false")
    )
    result = ontoc_command("build", written(tmp_path, {"a.yaml": text}), "-o", tmp_path / "out")
    assert (result.exit_code, "differs from its annotation" in result.stderr) == (2, True)


@pytest.mark.parametrize("name", ["orders", "lab"])
def test_the_schemas_are_valid(request, name):
    package = request.getfixturevalue(name)
    Draft202012Validator.check_schema(package.json("schema.json"))
    for definition in package.tool_definitions.values():
        Draft202012Validator.check_schema(definition["inputSchema"])
    assert package.export_tools("openai", strict=True)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["orders", "lab"])
def test_stock_linkml_tools_load_it(request, name):
    from linkml.generators.jsonschemagen import JsonSchemaGenerator
    from linkml.generators.pydanticgen import PydanticGenerator
    from linkml.linter.linter import Linter

    path = str(request.getfixturevalue(name).folder / "schema.linkml.yaml")
    assert [each.message for each in Linter.validate_schema(path)] == []
    assert "class " in PydanticGenerator(path).serialize()
    stock = Draft202012Validator(json.loads(JsonSchemaGenerator(path).serialize()))
    good, bad = {
        "orders": ({"id": "o-1", "lines": [{"sku": "a"}]}, {"id": "o-1", "lines": [{}]}),
        "lab": ({"freezers": [{"id": "lab:t1"}]}, {"freezers": [{"id": "lab:t1", "shelf": "x"}]}),
    }[name]
    assert (stock.is_valid(good), stock.is_valid(bad)) == (True, False)


@pytest.mark.slow
def test_the_code_is_clean_and_type_checkers_catch_mistakes(tmp_path):
    for name, files in (("orders", {"order.json": ORDER}), ("lab", {"lab.yaml": LAB})):
        result = ontoc_command(
            "build", written(tmp_path, files), "--name", name, "-o", tmp_path / f"{name}-out"
        )
        assert result.exit_code == 0
        (tmp_path / f"{name}-out/src" / name).rename(tmp_path / name)
    (tmp_path / "use.py").write_text(USE)
    wrong = {f"use.py:{n}" for n, line in enumerate(USE.splitlines(), 1) if line.endswith("wrong")}
    parts = [
        f"{name}/{part}" for name in ("orders", "lab") for part in ("models", "rules", "tools")
    ]
    for errors in (mypy_errors, pyright_errors):
        found = errors(tmp_path, "use.py", *parts, "lab/_runtime/trees")
        assert {
            ":".join(each.rpartition(f"{tmp_path}/")[2].split(":")[:2]) for each in found
        } == wrong, found
    assert "All checks passed" in tool(
        tmp_path, "ruff", "check", "--isolated", *parts, "lab/_runtime/trees"
    )


def test_explain_shows_each_key_as_its_class_has_it(tmp_path):
    schema = {"title": "Box", "required": ["size"], "properties": {"size": {"type": "integer"}}}
    (tmp_path / "box.json").write_text(json.dumps(schema))

    def fields(term):
        result = ontoc_command("explain", term, tmp_path / "box.json", "--format", "json")
        return json.loads(result.stdout)["fields"]

    assert fields("Box") == {"size": "1..1  a whole number"}
    assert fields("size") == {"Box.size": "1..1  a whole number"}
