"""What the page is given to draw."""

import json
import re

import pytest

from ontoc.runtime.tools.definitions import for_people
from tests.runtime.web.serving import ACCIDENT, T, serving
from tests.support import EX, RUNTIME, build_package, build_turtle

STATIC = RUNTIME / "web/static"


def labels(graph):
    return [node["label"] for node in graph["nodes"]]


def test_a_small_class_graph_has_every_relation(unchanging):
    edges = unchanging.get("class-graph")["edges"]
    targets = "Agency", "Camera", "Hospital", "Junction", "RescueStation", "Route"
    assert {(edge["from"], edge["to"]) for edge in edges} == {
        ("Accident", "Segment"),
        *(("Segment", target) for target in targets),
    }


def test_a_class_shows_its_properties_constraints_rules_and_tools(unchanging):
    about = unchanging.get("class", **{"class": "Accident", "lang": "zh"})
    assert about["label"] == "交通事故"
    required = {each["key"] for each in about["properties"] if each.get("required")}
    assert required == {"code", "name", "occurredOn"}
    assert any("HasKey" in text for text in about["constraints"])
    assert "Accident.choose_rescue" in [each["rule"] for each in about["rules"]]
    assert {"create_Accident", "update_Accident_injured"} <= set(about["tools"])
    assert "create_Camera" not in about["tools"]
    assert [each["name"] for each in unchanging.get("classes", q="事故")["classes"]] == ["Accident"]


def test_a_class_leads_where_it_has_narrowed_a_range_and_its_equals_are_no_parents(build, tmp_path):
    package = build("""
        :Part a owl:Class ; rdfs:label "零件"@zh . :Nut a owl:Class ; rdfs:subClassOf :Part .
        :Bolt a owl:Class ; rdfs:subClassOf :Part ; owl:disjointWith :Nut .
        :Screw a owl:Class ; owl:equivalentClass :Bolt .
        :fits a owl:ObjectProperty ; rdfs:domain :Part ; rdfs:range :Part .
        :Bolt rdfs:subClassOf
            [ a owl:Restriction ; owl:onProperty :fits ; owl:allValuesFrom :Nut ] .
    """)
    with serving(package, tmp_path / "graph.db") as server:
        about = server.get("class", **{"class": "Bolt"})
        edges = server.get("class-graph", **{"class": "Bolt"})["edges"]
        to_nut = server.get("class-graph", **{"class": "Nut"})["edges"]
    assert [(e["from"], *e["labels"]) for e in to_nut if e["to"] == "Nut"][:1] == [("Bolt", "fits")]
    assert {(e["to"], *e["labels"]) for e in edges if e["from"] == "Bolt"} == {
        ("Part",),
        ("Nut", "fits"),
    }
    kinds = "parents", "subclasses", "equivalents", "disjoint"
    assert [[e["label"] for e in about[k]] for k in kinds] == [["Part"], [], ["Screw"], ["Nut"]]
    assert "Bolt SubClassOf fits only Nut" in about["constraints"]


def test_a_neighbourhood_grows_by_hops_and_narrows_by_filters(unchanging):
    def around(**query):
        return unchanging.get("neighbourhood", id=ACCIDENT, **query)

    assert [node["hidden"] for node in around()["nodes"]] == [0, 14]
    assert len(around(hops=2)["nodes"]) == len(around(expand=T + "qingyun-42-58")["nodes"]) == 16
    cameras = ["Camera at km 49.8", "Camera at km 51.0", "Camera at km 56.8"]
    assert labels(around(hops=2, **{"class": "Camera"}))[2:] == cameras
    assert labels(around(hops=2, relation=["occurredOn", "hasCamera"]))[2:] == cameras
    assert labels(around(lang="zh")) == ["青云高速重型货车侧翻事故", "青云高速K42至K58路段"]


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    classes = "".join(f":C{n} a owl:Class ; rdfs:subClassOf :C{n // 6} .\n" for n in range(1, 60))
    properties = (
        ":to a owl:ObjectProperty . :rare a owl:ObjectProperty . :名称 a owl:DatatypeProperty ."
    )
    package = build_turtle(folder, f":C0 a owl:Class . {classes} {properties}")
    spokes = "".join(f":e{n} a :C1 ; :to :hub . :hub :to :e{n} .\n" for n in range(500))
    data = package.write(f':hub a :C2 ; :名称 "枢纽" . :z a :C3 ; :rare :hub . {spokes}')
    with serving(package, folder / "graph.db", data) as server:
        yield server


def test_no_view_draws_more_than_a_screenful(large):
    classes = large.get("class-graph")
    assert (len(classes["nodes"]), classes["omitted"]) == (27, 33)
    for view, query in [
        ("neighbourhood", {}),
        ("neighbourhood", {"id": EX + "hub", "hops": 4}),
        ("neighbourhood", {"class": "C1"}),
        ("investigation", {"id": EX + "hub"}),
    ]:
        assert len(large.get(view, **query)["nodes"]) == 30
    hub = large.get("entity", id=EX + "hub")
    assert max(len(each["values"]) for each in hub["facts"] + hub["referrers"]) == 50


def test_a_crowded_relation_hides_no_other(large):
    graph = large.get("neighbourhood", id=EX + "hub")
    assert (labels(graph)[0], "z" in labels(graph)) == ("枢纽", True)
    assert graph["nodes"][0]["hidden_at_least"]


def test_a_form_has_the_properties_without_a_domain_that_are_used_or_asked_for(large):
    form = large.get("form", id=EX + "hub", add="rare")
    by_iri = {term["iri"]: key for key, term in form["terms"].items()}
    assert {EX + "名称", EX + "rare"} <= by_iri.keys()
    assert form["values"][by_iri[EX + "名称"]] == ["枢纽"]
    assert large.edit(EX + "z", **{by_iri[EX + "名称"]: ["末"]}).status_code == 200
    assert large.get("entity", id=EX + "z")["label"] == "末"


def test_the_views_work_on_a_package_of_documents(tmp_path):
    part = {"type": "object", "properties": {"n": {"type": "number"}}}
    fields = {"name": {"type": "string"}, "parts": {"type": "array", "items": part}}
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Kit"}
    (tmp_path / "kit.json").write_text(
        json.dumps(schema | {"type": "object", "properties": fields})
    )
    package = build_package(tmp_path / "out", tmp_path / "kit.json")
    with serving(package, tmp_path / "graph.db") as server:
        assert "Kit" in labels(server.get("class-graph"))
        about = server.get("class", **{"class": "Kit"})
        assert {each["key"] for each in about["properties"]} == {"name", "parts"}
        tool = server.get("form", **{"class": "Kit"})["create_tool"]
        kit = server.tool(tool, name="A", parts=[{"n": 1}, {"n": 2.1}])["id"]
        assert server.get("form", id=kit)["values"]["parts"] == [{"n": 1}, {"n": 2.1}]
        assert server.edit(kit, name="B").status_code == 200
        assert server.facts(kit) == {"name": "B", "parts": [{"n": 1}, {"n": 2.1}]}
        assert server.edit(kit, name=1).status_code == 422
        entity = server.get("entity", id=kit)
        assert (entity["label"], [each["key"] for each in entity["facts"]]) == (
            "B",
            ["name", "parts"],
        )
        assert len(server.get("neighbourhood", id=kit)["nodes"]) == 3


def test_a_document_that_is_no_object_has_a_class_page(tmp_path):
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Codes"}
    (tmp_path / "codes.json").write_text(
        json.dumps(schema | {"type": "array", "items": {"type": "string"}})
    )
    package = build_package(tmp_path / "out", tmp_path / "codes.json")
    with serving(package, tmp_path / "graph.db") as server:
        assert server.tool("describe_class", class_name="Codes")["fields"][0]["name"] == "root"
        assert server.get("class", **{"class": "Codes"})["tools"] == ["create_Codes"]


def test_every_word_of_the_page_has_its_chinese():
    scripts = "".join(path.read_text() for path in STATIC.glob("*.js") if ".min" not in path.name)
    chinese = dict(
        re.findall(r'^  "?(.+?)"?:\s+"(.*)",$', (STATIC / "chinese.js").read_text(), re.MULTILINE)
    )
    used = set(re.findall(r'\bt\(\s*"(.*?)"', scripts))
    assert len(used) > 100 and used - chinese.keys() == set()
    for english, translation in chinese.items():
        assert re.findall(r"\{\w+\}", english) == re.findall(r"\{\w+\}", translation)


def test_what_tools_tell_agents_is_left_out_and_the_rest_stays():
    wide = "It also takes the fields that any entity may have. A person (alive, or dead)."
    assert for_people(wide) == "A person (alive, or dead)."
    assert for_people("Its maker. The id is that of a Firm.") == "Its maker."


def test_an_entity_with_no_name_is_called_by_its_class_and_key(large):
    ids = {"urn:s:C1/5/a%20b": "C1 5/a b", EX + "7": "C1 7", "urn:s:" + "a1" * 12: "C1 …a1a1a1"}
    for id, label in ids.items():
        large.tool("create_C1", id=id)
        assert large.get("entity", id=id)["label"] == label
