"""Documents as graphs: in rdflib, in JSON-LD, under SHACL and in the store."""

import json

import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st

from .sources import built, faults
from .test_json_schema_sources import GOOD as ORDER
from .test_linkml_sources import FREEZER, GOOD, SAMPLE

LAB = rdflib.Namespace("https://example.org/lab/")
SCALARS = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(max_size=4)
)
VALUES = st.recursive(
    SCALARS,
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=3)
    ),
    max_leaves=10,
)


@settings(max_examples=60)
@given(VALUES)
def test_any_value_comes_back_as_it_was_written(orders, value):
    document = {"z": value, "sku": "a", "y": [value, value]}
    line = orders.models.Line.model_validate(document)
    for back in (type(line).from_graph(line.to_graph()), type(line).from_jsonld(line.to_jsonld())):
        assert json.dumps(back.to_json()) == json.dumps(document)


def test_an_identifier_is_the_iri_and_a_reference_is_a_link(lab):
    graph = lab.models.Lab.model_validate(GOOD).to_graph()
    assert (LAB.s1, LAB.freezer, LAB.t1) in graph
    assert (LAB.t1, rdflib.RDF.type, LAB.Freezer) in graph
    assert [each.to_json() for each in lab.read_graph(graph)] == [GOOD]
    assert lab.models.Thing.from_graph(graph, "lab:s1").to_json() == SAMPLE


def test_an_edited_graph_is_read_and_checked_as_it_now_is(lab):
    graph = lab.models.Lab.model_validate(GOOD).to_graph()
    path = lab.write(graph.serialize(format="nt"), ".nt")
    assert (lab.violations(path), lab.shacl_conforms(path)) == ([], True)
    graph.set((LAB.s1, LAB.state, rdflib.Literal("warm")))
    path = lab.write(graph.serialize(format="nt"), ".nt")
    assert [(each["code"], each["path"]) for each in lab.violations(path)] == [
        ("one-of", "/things/0/state")
    ]
    assert not lab.shacl_conforms(path)


def test_plain_rdf_with_no_layout_is_checked_too(lab):
    turtle = f"@prefix lab: <{LAB}> . lab:s1 a lab:Sample ; lab:state 'frozen' "
    assert lab.violations(turtle + "; lab:freezer lab:t1 .") == []
    assert [each["path"] for each in lab.violations(turtle + ".")] == ["/freezer"]


def test_the_store_keeps_documents_and_refuses_invalid_ones(orders, tmp_path):
    with orders.Graph(tmp_path / "store.db") as graph:
        ref = graph.add(orders.models.Order.model_validate(ORDER))
        assert json.dumps(graph.get(ref).to_json()) == json.dumps(ORDER)
        with pytest.raises(orders.Refused) as refused:
            graph.add({**ORDER, "lines": [{"sku": 1}]})
        assert faults(refused.value.violations) == [("datatype", "/lines/0/sku")]
        assert (graph.validate(), graph.query(orders.models.Order).count()) == ([], 1)
    exported = orders.command("export", "--store", tmp_path / "store.db", "--format", "jsonl")
    assert json.loads(exported.stdout) == ORDER


def test_a_change_to_a_nested_entity_rechecks_its_document(lab, tmp_path):
    other = {**FREEZER, "id": "lab:t2", "shelf": 2}
    with lab.Graph(tmp_path / "store.db") as graph:
        graph.add({"freezers": [FREEZER, other]})
        graph.update(lab.models.Freezer.model_validate({**other, "shelf": 3}))
        with pytest.raises(lab.Refused) as refused:
            graph.update(lab.models.Freezer.model_validate({**other, "shelf": 1}))
        assert faults(refused.value.violations) == [("duplicate-value", "/freezers/1")]
        assert graph.get("lab:t2").shelf == 3


def test_agents_create_and_read_documents(lab, tmp_path):
    with lab.Graph(tmp_path / "store.db") as graph:
        tools = lab.Toolbox(graph)
        assert tools.call("create_Sample", {"id": "lab:s1", "state": "frozen"}).is_error
        assert tools.call("create_Sample", SAMPLE).content["id"] == f"{LAB}s1"
        assert "frozen" in json.dumps(tools.call("get", {"id": "lab:s1"}).content)
        assert "freezer" in json.dumps(
            tools.call("describe_class", {"class_name": "Sample"}).content
        )


def test_search_finds_a_stored_document(lab, tmp_path):
    store = ("--store", tmp_path / "store.db")
    path = lab.write(json.dumps({**FREEZER, "name": "Big Bertha"}), ".json")
    assert lab.command("load", path, *store).exit_code == 0
    found = json.loads(lab.command("search", "Bertha", "--format", "json", *store).stdout)
    assert found["hits"][0]["id"] == f"{LAB}t1"


def test_shapes_state_a_long_list_of_values_once(tmp_path):
    code = {"$ref": "#/$defs/Code"}
    schema = {
        "title": "Trip",
        "type": "object",
        "properties": {"start": code, "end": code},
        "$defs": {"Code": {"enum": [f"c{number}" for number in range(150)]}},
    }
    trips = built(tmp_path, {"trip.json": schema})
    assert (trips.folder / "shapes.ttl").read_text().count('"c149"') == 1
    good = trips.models.Trip(start="c1", end="c149").to_graph().serialize()
    assert trips.shacl_conforms(trips.write(good))
    assert not trips.shacl_conforms(trips.write(good.replace("c149", "c150")))
