"""Real graphs, written through tools alone."""

import pyoxigraph as ox
import pytest
import rdflib
from rdflib.compare import isomorphic

from tests.conformance.test_constructs import CASES, folder_of
from tests.runtime.graphs import Agent, calls, codes, faults, quads, runtime
from tests.support import SHARED, build_package, by_value, classes_of, needs_shared

pytestmark = needs_shared


def as_operations(package, data):
    terms = runtime(package, "vocabulary").vocabulary()
    portable = {key: name for name, key in terms.tables["argument_keys"].items()}
    creates = {
        a[1]: name for name, a in package.json("graph.json")["tools"].items() if a[0] == "create"
    }
    operations = []
    for document in package.documents(data):
        first, *others = classes_of(document)
        arguments = {portable.get(k, k): v for k, v in document.items() if k != "type"}
        operations.append((creates[terms.class_named[first]], arguments))
        operations += [("retype", {"id": document["id"], "add": others})] * bool(others)
    return calls(*operations)


@pytest.mark.parametrize("case", CASES)
def test_the_good_graph_is_written_and_the_bad_one_refused_for_its_reason(case, tmp_path, stores):
    folder = folder_of(case)
    package = build_package(tmp_path, folder / "ontology.ttl")
    agent = Agent(package, store=stores.private())
    bad = agent.refused("apply_batch", operations=as_operations(package, folder / "bad.ttl"))
    assert faults(bad) == CASES[case][0]
    agent.ok("apply_batch", operations=as_operations(package, folder / "good.ttl"))
    written, good = (
        rdflib.Graph().parse(data=agent.graph.export()),
        rdflib.Graph().parse(folder / "good.ttl"),
    )
    for known in package.json("individuals.json")["individuals"]:
        good.remove((rdflib.URIRef(known), None, None))
    assert isomorphic(by_value(written), by_value(good))

    loaded = package.Graph(stores.private())
    with pytest.raises(package.Refused) as caught:
        loaded.load(folder / "bad.ttl")
    assert faults(caught.value.violations) == CASES[case][0]
    loaded.load(folder / "good.ttl")
    assert quads(loaded.export()) == quads((folder / "good.ttl").read_text())


def agent_for(tmp_path, source, **options):
    return Agent(build_package(tmp_path, SHARED / "corpus" / source, **options))


def stated(agent):
    return len(list(ox.parse(agent.graph.export(), ox.RdfFormat.TURTLE)))


def test_a_gist_person_takes_one_call_with_a_property_that_has_no_domain(tmp_path):
    agent = agent_for(tmp_path, "gist/gistCore.ttl", existentials="warn")
    [tool] = agent.ok("find_tools", query="create a person", limit=1)["tools"]
    assert tool["name"] == "create_Person"
    assert "name" in [
        f["name"] for f in agent.ok("describe_class", class_name="Person", limit=200)["fields"]
    ]
    made = agent.ok("call_tool", name="create_Person", arguments={"name": "Ada Lovelace"})
    assert made["created"] and stated(agent) == 2
    assert agent.ok("list", class_name="Person")["entities"][0]["label"] == "Ada Lovelace"
    assert codes(agent.refused("create_Person", name={"id": made["id"]})) == ["datatype"]


@pytest.mark.slow
def test_a_fibo_corporation_needs_only_what_is_known_of_it(tmp_path):
    agent = agent_for(tmp_path, "fibo-corporations/Corporations.rdf", existentials="warn")
    made = agent.ok("create_Corporation", hasLegalName=["Acme, Inc."])
    assert stated(agent) == 2
    assert any(each["path"].endswith("isIncorporatedIn") for each in made["warnings"])


def test_an_observation_comes_with_what_it_refers_to(tmp_path):
    agent = agent_for(tmp_path, "ssn-sosa/ssn.ttl", existentials="warn")
    observation = {
        "madeBySensor": "_:thermometer",
        "hasFeatureOfInterest": "_:room",
        "observedProperty": "_:temperature",
        "hasSimpleResult": [21.5],
        "resultTime": "2027-01-02T08:00:00Z",
    }
    operations = calls(
        ("create_Observation", observation),
        ("create_Sensor", {"id": "_:thermometer"}),
        ("create_FeatureOfInterest", {"id": "_:room"}),
        ("create_ObservableProperty", {"id": "_:temperature"}),
    )
    made = agent.ok("apply_batch", operations=operations)
    sensor = agent.ok("get", id=made["ids"]["_:thermometer"], inferred=True)
    assert sensor["inferred"]["madeObservation"] == [made["results"][0]["id"]]
    assert stated(agent) == 9


def test_the_refusals_lead_to_a_margherita(tmp_path):
    agent = agent_for(tmp_path, "pizza/pizza.owl")
    hints = " ".join(each["hint"] for each in agent.refused("create_Margherita"))
    assert all(
        word in hints for word in ("MozzarellaTopping", "TomatoTopping", "PizzaBase", "apply_batch")
    )
    italy = "http://www.co-ode.org/ontologies/pizza/pizza.owl#Italy"
    cheese = {"id": "_:cheese", "hasSpiciness": "_:mild", "hasCountryOfOrigin": [italy]}
    operations = calls(
        ("create_Margherita", {"hasBase": "_:base", "hasTopping": ["_:cheese", "_:tomato"]}),
        ("create_PizzaBase", {"id": "_:base"}),
        ("create_MozzarellaTopping", cheese),
        ("create_TomatoTopping", {"id": "_:tomato", "hasSpiciness": "_:mild"}),
        ("create_Mild", {"id": "_:mild"}),
    )
    pizza = agent.ok("apply_batch", operations=operations)["results"][0]["id"]
    assert [each["id"] for each in agent.ok("list", class_name="CheeseyPizza")["entities"]] == [
        pizza
    ]
    assert codes(agent.refused("delete", id=italy)) == ["read-only"]
    assert not codes(agent.graph.validate())
