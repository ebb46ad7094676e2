"""Tools as typed callables, with no graph."""

import re
import subprocess
import sys
from decimal import Decimal

import pytest

from tests.runtime.graphs import ACME, LAMP, codes, environment, refusal, runtime
from tests.support import EX, MYPY

ANYWHERE = ":A a owl:Class .\n" + "".join(
    f":n{number} a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:range xsd:{kind} .\n"
    for number, kind in enumerate(["integer", "boolean"] * 10)
)


def test_create_gives_the_model_from_python_or_json_arguments(acme):
    create = acme.tools.create_PhysicalProduct
    made = create.invoke(LAMP | {"suppliedBy": "acme:s", "tags": None})
    assert (
        made
        == create(**LAMP, supplied_by=acme.Ref(ACME + "s"))
        == acme.models.PhysicalProduct(**LAMP, supplied_by="acme:s")
    )
    assert codes(refusal(acme, create.invoke, LAMP | {"price": 0, "colour": 1})) == [
        "bounds",
        "unknown-field",
    ]
    assert codes(refusal(acme, create.invoke, LAMP | {"type": "DigitalProduct"})) == ["disjoint"]
    assert create.definition == acme.tool_definitions["create_PhysicalProduct"]


def test_arguments_may_come_as_the_text_that_a_provider_gives(acme):
    assert acme.tools.create_Supplier.invoke('{"name": "S"}') == acme.models.Supplier(name="S")
    with pytest.raises(acme.Refused, match="arguments is not an object"):
        acme.tools.create_Supplier.invoke('{"name": ')


def test_link_and_update_give_changes_that_a_graph_applies(acme):
    tools, graph = acme.tools, acme.Graph()
    lamp, maker = (
        graph.add(tools.create_PhysicalProduct(**LAMP)),
        graph.add(tools.create_Supplier(name="A")),
    )
    price = tools.update_Product_price.invoke({"id": lamp, "value": "1.10"})
    assert price == acme.Change(lamp, ACME + "price", (Decimal("1.10"),), replaces=True)
    for change in (
        price,
        tools.link_suppliedBy(subject=lamp, object=maker),
        tools.update_Product_tags(id=lamp),
    ):
        graph.apply(change)
    assert (graph.get(lamp).price, graph.get(lamp).supplied_by) == (Decimal("1.10"), maker)


@pytest.mark.parametrize(
    ("tool", "arguments", "code"),
    [
        ("update_Product_price", {"id": "acme:a", "value": 0}, "bounds"),
        ("update_Product_price", {"id": "acme:a"}, "min-count"),
        ("update_Product_price", {"id": "no id", "value": 1}, "id"),
        ("update_Product_tags", {"id": "acme:a", "value": list("abcdefghijk")}, "max-count"),
        ("link_item", {"subject": "acme:a", "object": "no id"}, "id"),
        ("link_item", {"subject": "acme:a", "object": ["acme:b"]}, "id"),
        ("link_item", {"subject": "acme:a", "object": "acme:b", "why": 1}, "unknown-field"),
    ],
)
def test_a_change_is_refused_for_what_it_shows_by_itself(acme, tool, arguments, code):
    assert codes(refusal(acme, getattr(acme.tools, tool).invoke, arguments)) == [code]


def test_a_nested_value_is_judged_whole_also_as_json_text(mops):
    update = mops.tools.update_Catalyst_metalLoading
    assert codes(refusal(mops, update.invoke, {"id": "mops:c", "value": {"value": 5}})) == [
        "min-count"
    ]
    [loading] = update.invoke({"id": "mops:c", "value": '{"value": 5, "unit": "wt%"}'}).values
    assert loading.entity == mops.models.Loading(value=5, unit="wt%")


def test_an_entity_may_link_to_itself_unless_the_property_is_irreflexive(build):
    package = build("""
        :Item a owl:Class . :part a owl:ObjectProperty ; rdfs:domain :Item ; rdfs:range :Item .
        :boss a owl:ObjectProperty, owl:IrreflexiveProperty .""")
    itself = {"subject": EX + "a", "object": EX + "a"}
    assert package.tools.link_part.invoke(itself).values == (EX + "a",)
    assert codes(refusal(package, package.tools.link_boss.invoke, itself)) == ["irreflexive"]


def test_validate_instance(acme):
    validate = acme.tools.validate_instance
    assert validate(class_name="PhysicalProduct", data=LAMP) == []
    assert codes(validate.invoke({"class_name": "Supplier", "data": "{}"})) == ["min-count"]
    assert codes(validate(class_name="Suplier", data={})) == ["unknown-class"]


def test_a_handler_sees_only_valid_calls(acme, monkeypatch):
    monkeypatch.setattr(runtime(acme, "tools.calls"), "HANDLERS", {})
    seen = []
    acme.tools.create_Supplier.handler(seen.append)
    refusal(acme, acme.tools.create_Supplier.invoke, {})
    assert [acme.tools.create_Supplier(name="A")] == seen


@pytest.mark.parametrize("count", [2, 20])
def test_a_property_with_no_domain_is_an_argument_with_its_constraints(build, count):
    package = build("".join(ANYWHERE.splitlines(keepends=True)[: count + 1]))
    for arguments, fits in (
        ({"n0": 1, "n1": True}, True),
        ({"n0": True}, False),
        ({"n00": 1}, False),
    ):
        assert package.tool_schema_accepts("A", arguments) == fits
    made = package.tools.create_A.invoke({"n0": 1, "_more": '{"n1": true}'})
    assert (package.properties.n0.get(made), package.properties.n1.get(made)) == ((1,), (True,))


USE = """
from decimal import Decimal
from typing import assert_type

from PACKAGE import Change, Graph, Ref, Violation, properties, tools
from PACKAGE.models import Order, PhysicalProduct, Product, Supplier

graph = Graph()
maker = graph.add(tools.create_Supplier(name="A"))
one = Decimal(1)
lamp = graph.add(tools.create_PhysicalProduct(name="L", price=one, category="home", weight=one))
assert_type(maker, Ref[Supplier])
assert_type(graph.get(lamp), PhysicalProduct)
assert_type(graph.get("acme:x", Order), Order)
assert_type(graph.query(Product).where(properties.price, ">", Decimal(1)).first(), Product | None)
assert_type(graph.query(Product).max(properties.price), Decimal | None)
assert_type(graph.traverse(lamp, properties.supplied_by), list[Ref[Supplier]])
assert_type(tools.link_suppliedBy(subject=lamp, object=maker), Change)
assert_type(tools.validate_instance(class_name="Order", data={}), list[Violation])
graph.link(lamp, properties.supplied_by, maker)
graph.set(lamp, properties.category, "clothing")
graph.link(lamp, properties.supplied_by, lamp)  # wrong
graph.set(lamp, properties.category, "food")  # wrong
graph.get(maker).price  # wrong
tools.link_suppliedBy(subject=maker, object=maker)  # wrong
tools.update_Product_category(id=lamp, value="food")  # wrong
tools.create_Supplier()  # wrong


@tools.create_Supplier.handler
def greet(new: Supplier) -> None:
    print(new.name)


tools.create_Order.handler(greet)  # wrong
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "checker",
    [MYPY, ["pyright", "--pythonpath", sys.executable]],
    ids=["mypy", "pyright"],
)
def test_type_checkers_catch_misuse_of_tools_and_of_the_graph(acme, tmp_path, checker):
    (tmp_path / "use.py").write_text("# pyright: strict" + USE.replace("PACKAGE", acme.name))
    command = [sys.executable, "-m", *checker, "use.py"]
    report = subprocess.run(
        command, cwd=tmp_path, env=environment(acme), capture_output=True, text=True, check=False
    ).stdout
    wrong = {number for number, line in enumerate(USE.splitlines(), 1) if line.endswith("# wrong")}
    assert set(map(int, re.findall(r"use\.py:(\d+):.*error", report))) == wrong, report
