"""The tools of a graph, with no transport."""

import json
import re

import pytest
from jsonschema import Draft202012Validator

from tests.runtime.graphs import ACME, LAMP, Agent, calls, codes, faults, runtime
from tests.support import EX, ROOT, SHARED, build_package, needs_shared

WRITES = {
    "create_Supplier": {"name": "New"},
    "link_suppliedBy": {"subject": "acme:lamp", "object": "acme:brightworks"},
    "update_Product_price": {"id": "acme:lamp", "value": 5},
    "unlink": {"subject": "acme:lamp", "property": "tags", "object": "office"},
    "retype": {"id": "acme:manual", "add": ["Product"], "remove": ["DigitalProduct"]},
    "delete": {"id": "acme:order1"},
    "merge": {"keep": "acme:brightworks", "duplicate": "acme:twin"},
    "revert": {"transaction": 2},
    "apply_batch": {"operations": calls(("create_Supplier", {"name": "New"}))},
}


def stocked(acme, **options):
    agent = Agent(acme, **options)
    agent.graph.load(ROOT / "schemas/acme/data/valid/catalogue.ttl")
    agent.ok("create_Supplier", id="acme:twin", name="Brightworks")
    return agent


@pytest.fixture
def agent(acme, stores):
    return stocked(acme, store=stores.private())


@pytest.mark.parametrize("tool", WRITES)
def test_each_write_fits_its_schema_has_a_dry_run_and_can_be_resent(agent, tool):
    [schema] = (each["inputSchema"] for each in agent.toolbox.definitions() if each["name"] == tool)
    arguments = WRITES[tool] | {"idempotency_key": "once"}
    Draft202012Validator(schema).validate(arguments | {"dry_run": True})
    before = agent.graph.export(), agent.graph.audit()
    assert agent.ok(tool, **arguments, dry_run=True)["dry_run"]
    assert (agent.graph.export(), agent.graph.audit()) == before
    first, after = agent.ok(tool, **arguments), agent.graph.export()
    assert after != before[0]
    again = agent.ok("call_tool", name=tool, arguments=json.dumps(arguments))
    assert json.dumps(again) == json.dumps(first).replace("true", "false")
    assert agent.graph.export() == after


@pytest.mark.parametrize("tool", WRITES)
def test_no_route_leads_to_a_write_for_a_reader_or_on_a_read_only_server(acme, tool, store):
    stocked(acme, store=store)
    closed = Agent(acme, "all", store=store, read_only=True)
    reader = Agent(acme, store=store, role="reader")
    for agent, code in (closed, "unknown-tool"), (reader, "forbidden"):
        assert codes(agent.refused(tool, **WRITES[tool])) == [code]
        assert codes(agent.refused("call_tool", name=tool, arguments=WRITES[tool])) == [code]
    assert all(each["annotations"]["readOnlyHint"] for each in closed.toolbox.definitions())
    assert tool not in [each["name"] for each in closed.ok("find_tools", query=tool)["tools"]]


def test_a_refusal_lists_all_violations_at_once_with_hints(agent):
    wrong = LAMP | {
        "sku": "XXX-0001",
        "price": 0,
        "category": "hom",
        "suppliedBy": "acme:lamp",
        "tag": [],
    }
    found = agent.refused("create_PhysicalProduct", **wrong)
    assert codes(found) == ["bounds", "class", "one-of", "unknown-field"]
    hints = " ".join(each["hint"] for each in found)
    assert 'did you mean "home"' in hints and "did you mean tags" in hints


def test_a_tool_keeps_to_its_class_and_to_the_ontology(agent):
    assert "class" in codes(agent.refused("update_Supplier_name", id="acme:lamp", value="X"))
    assert codes(agent.refused("create_Supplier", name="X", **{"urn:other": 1})) == [
        "unknown-field"
    ]
    assert "disjoint" in codes(agent.refused("create_Supplier", name="X", type="Order"))
    assert codes(agent.refused("link_item", subject="acme:none", object="acme:lamp")) == [
        "not-found"
    ]
    assert not agent.ok("link_item", subject="acme:order1", object="acme:lamp")["changed"]
    assert agent.ok("update_Product_tags", id="acme:lamp")["changed"]
    assert "tags" not in agent.ok("get", id="acme:lamp")["entity"]


def test_a_batch_creates_a_required_cycle_with_forward_references(build):
    agent = Agent(
        build("""
        :Team a owl:Class ; rdfs:subClassOf [ owl:onProperty :lead ; owl:cardinality 1 ] .
        :Lead a owl:Class ; rdfs:subClassOf [ owl:onProperty :leads ; owl:cardinality 1 ] .
        :lead a owl:ObjectProperty ; rdfs:range :Lead ; owl:inverseOf :leads .
        :leads a owl:ObjectProperty ; rdfs:range :Team . :knows a owl:ObjectProperty .""")
    )
    assert codes(agent.refused("create_Team")) == ["min-count"]
    operations = calls(
        ("link_knows", {"subject": "_:l", "object": "_:t"}),
        ("create_Team", {"id": "_:t", "lead": "_:l"}),
        ("create_Lead", {"id": "_:l", "leads": "_:t"}),
    )
    slips = calls(("link_knows", {"subject": "_:t", "object": "_:x"}), ("delete", {}), ("lst", {}))
    found = agent.refused("apply_batch", operations=operations + slips)
    assert ("dangling-reference", "_:t", "knows") in faults(found)
    assert {"operations[4]", "operations[5]"} <= {each["message"][:13] for each in found}
    ids = agent.ok("apply_batch", operations=operations)["ids"]
    assert agent.ok("get", id=ids["_:l"])["entity"]["knows"] == [ids["_:t"]]
    assert "_:" not in agent.graph.export()


def test_a_property_keeps_its_name_and_a_control_gives_way(build):
    agent = Agent(
        build(":A a owl:Class . :provenance a owl:DatatypeProperty, owl:FunctionalProperty .")
    )
    agent.ok("create_A", id=EX + "a", provenance="Paris", _provenance="a letter")
    fact = agent.ok("history", id=EX + "a")["facts"][-1]
    assert (fact["value"], fact["added"]["source"]) == ("Paris", "a letter")


def test_handlers_run_after_the_checks_and_what_they_return_is_checked_too(
    acme, agent, monkeypatch
):
    monkeypatch.setattr(runtime(acme, "server.writing"), "HANDLERS", handlers := {})
    monkeypatch.setattr(runtime(acme, "tools.calls"), "HANDLERS", handlers)
    seen = []

    @acme.tools.create_Supplier.handler
    def shout(supplier):
        seen.append(supplier.name)
        return supplier.model_copy(
            update={"name": supplier.name.upper() * (1 // len(supplier.name) + 1)}
        )

    @acme.tools.update_Product_price.handler
    def discount(change):
        return change._replace(values=(change.values[0] - 1,))

    assert codes(agent.refused("create_Supplier", name="a", supplies=["acme:none"])) == [
        "dangling-reference"
    ]
    agent.ok("create_Supplier", name="dry", dry_run=True)
    made = agent.ok("apply_batch", operations=calls(("create_Supplier", {"name": "new"})))
    assert agent.graph.get(made["results"][0]["id"]).name == "NEW" and seen == ["new"]
    assert codes(agent.refused("create_Supplier", name="ß" * 150)) == ["length"]
    assert codes(agent.refused("create_Supplier", name="")) == ["handler"]
    agent.ok("update_Product_price", id="acme:lamp", value=10)
    assert agent.graph.get("acme:lamp").price == 9
    assert codes(agent.refused("update_Product_price", id="acme:lamp", value=1)) == ["bounds"]


def test_reading_tools(agent):
    where = [{"property": "price", "op": "<", "value": 10}, {"property": "^item", "op": "exists"}]
    cheap = agent.ok("list", class_name="Product", where=where, count=True)
    brief = {"id": ACME + "manual", "type": "DigitalProduct", "label": "Wiring handbook"}
    assert cheap == {"entities": [brief], "count": 1}
    lamp = agent.ok("get", id="acme:lamp", inferred=True)
    assert lamp["inferred"] == {"type": ["Product"], "suppliedBy": [ACME + "brightworks"]}
    assert lamp["referred_to_by"] == {"supplies": 1, "item": 1}
    near = agent.ok("traverse", id="acme:order1", properties=["item", "suppliedBy"], depth=2)
    assert [each["distance"] for each in near["entities"]] == [1, 1, 2]
    assert agent.ok("sparql", query="SELECT ?p { acme:manual acme:price ?p }")["rows"] == [
        {"p": "4.5"}
    ]
    about = agent.ok("describe_class", class_name="PhysicalProduct")
    assert (about["parents"], about["keys"]) == (["Product"], [["sku"]])
    assert {f["name"] for f in about["fields"] if f.get("required")} == {
        "name",
        "price",
        "category",
        "weight",
    }
    assert "did you mean `Product`" in agent.refused("list", class_name="Prodcut")[0]["hint"]
    verdict = agent.ok("validate_instance", class_name="Supplier", data={})
    assert not verdict["conforms"] and codes(verdict["violations"]) == ["min-count"]


def test_results_come_in_pages_that_miss_and_repeat_nothing(acme, stores):
    agent = Agent(acme, store=stores.private())
    names = [f"{number:0200}" for number in range(450)]
    agent.ok("apply_batch", operations=calls(*(("create_Supplier", {"name": n}) for n in names)))
    seen, cursor = [], None
    while True:
        page = agent.ok("list", class_name="Supplier", limit=200, full=True, cursor=cursor)
        assert len(json.dumps(page)) < 45_000
        seen += [each["name"] for each in page["entities"]]
        if not (cursor := page.get("next_cursor")):
            break
        agent.ok("delete", id=cursor)
    assert sorted(seen) == names


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


@pytest.mark.parametrize(
    ("tool", "arguments", "code"),
    [
        ("create_Supplier", {"name": nested(5_000)}, "too-deep"),
        ("create_Supplier", {"name": "x" * 5_000_000}, "too-large"),
        ("create_Supplier", {"name": [0] * 200_000}, "too-large"),
        ("call_tool", {"name": "get", "arguments": "[" * 100_000}, "shape"),
        ("call_tool", {"name": "call_tool", "arguments": {"name": "get"}}, "shape"),
        ("apply_batch", {"operations": calls(("delete", {"id": "acme:twin"})) * 1_001}, "shape"),
        ("apply_batch", {"operations": calls(("apply_batch", {"operations": []}))}, "unknown-tool"),
        ("delete", {"id": "acme:twin", "dry_run": "yes"}, "shape"),
        ("delete", {"id": "acme:twin", "dryrun": True}, "unknown-field"),
        ("history", {"id": "acme:lamp", "cursor": "x"}, "shape"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_call_gets_a_clear_error(agent, tool, arguments, code):
    assert codes(agent.refused(tool, **arguments)) == [code]


ODD = [
    None,
    True,
    -1,
    1.5,
    float("nan"),
    10**30,
    "",
    " ",
    "^",
    "_:",
    "\0",
    "\ud800",
    "a:b",
    "acme:lamp",
]
ODD += [[], [None], [[1]], ["^"], {}, {"id": 1}, {"_value": 1}, {"_list": 1}, [{}], {"type": {}}]


def test_no_argument_of_any_tool_can_raise_or_spoil_the_graph(agent):
    usual = {"id": "acme:lamp", "subject": "acme:lamp", "query": "ASK {}", "name": "get"}
    for tool in agent.toolbox.definitions():
        name, schema = tool["name"], tool["inputSchema"]
        if name.startswith("update_") and name not in ("update_Product_tags", "update_Order_item"):
            continue
        base = WRITES.get(name) or {
            key: usual.get(key, "Product") for key in schema.get("required", ())
        }
        for key in schema["properties"]:
            for value in ODD:
                if key == "where":
                    value = [
                        {"property": "price", "op": "<", "value": value},
                        {"property": value, "op": "="},
                    ]
                content, _ = agent.toolbox.call(name, base | {key: value})
                json.dumps(content, ensure_ascii=False, allow_nan=False).encode()
    assert agent.graph.health()["ok"] and agent.graph.audit()["refusals"]


def test_toolsets_choose_what_is_listed_and_the_rest_can_be_called(acme):
    def generated(*toolsets):
        names = (each["name"] for each in Agent(acme, *toolsets).toolbox.definitions())
        return {name for name in names if re.match("create_|link_|update_", name)}

    assert generated() == generated("all") == set(acme.tool_definitions) - {"validate_instance"}
    assert generated("link", "*_weight") == {
        *("link_item", "link_suppliedBy", "link_supplies"),
        *("update_Product_weight", "update_PhysicalProduct_weight"),
    }
    assert generated("Supplier") == {
        "create_Supplier",
        "link_supplies",
        "update_Supplier_name",
        "update_Supplier_supplies",
    }
    assert not generated("none")
    assert Agent(acme, "none").ok("call_tool", name="create_Supplier", arguments={"name": "A"})[
        "created"
    ]
    with pytest.raises(acme.InputError, match="unknown-tool"):
        generated("Suplier")


@needs_shared
@pytest.mark.slow
def test_schema_org_lists_few_tools_and_the_rest_are_found(tmp_path):
    package = build_package(tmp_path, SHARED / "corpus/schemaorg/schemaorg-current-https.ttl")
    agent = Agent(package)
    listed = agent.toolbox.definitions()
    # No tokenizer in use makes tokens of fewer than three characters of such JSON.
    assert len(listed) <= 60 and len(json.dumps(listed)) / 3 < 15_000
    assert (package.folder / "tools.json").stat().st_size < 16_000_000
    [found] = agent.ok("find_tools", query="create recipe", limit=1)["tools"]
    served = agent.toolbox.catalogue.definition("create_Recipe")["inputSchema"]
    assert (
        "$ref" not in json.dumps(served)
        and served["properties"].keys() == found["inputSchema"]["properties"].keys()
    )
    for schema in found["inputSchema"], served:
        assert Draft202012Validator(schema).is_valid({"name": ["Soup"], "isFamilyFriendly": [True]})
        assert not Draft202012Validator(schema).is_valid({"isFamilyFriendly": ["maybe"]})
    assert agent.ok("call_tool", name="create_Recipe", arguments={"name": ["Soup"]})["created"]
    assert agent.refused(
        "call_tool", name="create_Recipe", arguments={"isFamilyFriendly": ["maybe"]}
    )


def test_a_list_of_whole_documents_has_their_ids_and_comes_in_pages(tmp_path):
    schema = {"title": "Note", "type": "object", "properties": {"text": {"type": "string"}}}
    (tmp_path / "note.schema.json").write_text(json.dumps(schema))
    agent = Agent(build_package(tmp_path / "out", tmp_path / "note.schema.json"))
    texts = {agent.ok("create_Note", text=text)["id"]: text for text in "ab"}
    first = agent.ok("list", full=True, limit=1)
    pages = first, agent.ok("list", full=True, cursor=first["next_cursor"])
    assert {page["ids"][0]: page["entities"][0]["text"] for page in pages} == texts


def test_arguments_may_be_json_text_and_one_name_may_stand_for_a_list(acme, agent):
    assert agent.toolbox.call("create_Supplier", '{"name": "New"}').content["created"]
    assert codes(agent.toolbox.call("create_Supplier", '{"name": ').content["violations"]) == [
        "shape"
    ]
    assert acme.Toolbox(agent.graph, "link_item").definitions()[-1]["name"] == "link_item"
    assert len(acme.export_tools("anthropic", "create_*")) == 5
    [edge] = agent.graph.investigate("acme:lamp", depth=1, relations="suppliedBy").edges
    assert ACME + "brightworks" in edge


@pytest.mark.parametrize(("field", "value"), [("placedOn", "1/2/2027"), ("price", "cheap")])
def test_a_filter_that_nothing_could_pass_is_refused(agent, field, value):
    where = [{"property": field, "op": ">", "value": value}]
    assert codes(agent.refused("list", where=where)) == ["datatype"]
    assert agent.ok("list", where=[{"property": "orderNumber", "op": ">", "value": 0.5}])[
        "entities"
    ]
