"""The answers for the accident on the Qingyun Expressway, from the rules alone."""

import json

import pytest
import yaml

from tests.support import ROOT, local

DATA = ROOT / "schemas/traffic/data/valid/qingyun.yaml"
ACCIDENT = "INC-QY-20260811-001"
ID = f"traffic:{ACCIDENT}"
SEGMENT = "qingyun-42-58"


def entities(changes=()):
    """The example's documents. A change is an entity, a field, and a value or `None` to remove."""
    documents = {d["id"].partition(":")[2]: d for d in yaml.safe_load(DATA.read_text("utf-8"))}
    for entity, field, value in changes:
        documents[entity][field] = value
    return list(documents.values())


def answer(traffic, rule, *changes):
    return getattr(traffic.rules, f"accident_{rule}")(ID, entities(changes))


def brief(outcome):
    return outcome.outcome, [local(each) for each in outcome.selected] or outcome.advice


@pytest.fixture(scope="module")
def store(traffic, tmp_path_factory):
    path = tmp_path_factory.mktemp("store") / "graph.db"
    assert traffic.command("load", DATA, "--store", path).exit_code == 0
    return path


TABLE = {
    "verify_with_cameras": ("holds", ["camera-49-8", "camera-51-0"]),
    "control_entrance": ("holds", ["north-toll-station"]),
    "guide_to_exit": ("holds", ["south-interchange"]),
    "close_one_direction": ("holds", "Close the northbound side for now."),
    "close_both_directions": ("not_applicable", None),
    "choose_rescue": ("holds", ["qingyun-heavy-rescue"]),
    "choose_hospital": ("holds", ["trauma-centre"]),
    "choose_diversions": ("holds", ["g312-east"]),
    "inform_the_public": ("prose", None),
}
CHANGES = [
    ("verify_with_cameras", "camera-49-8", "online", False, ("holds", ["camera-51-0"])),
    ("verify_with_cameras", "camera-51-0", "km", 53.21, ("holds", ["camera-49-8"])),
    ("verify_with_cameras", ACCIDENT, "km", 53.8, ("holds", ["camera-51-0", "camera-56-8"])),
    ("control_entrance", "south-interchange", "km", 50, ("holds", ["south-interchange"])),
    ("control_entrance", "north-toll-station", "entrance", False, ("fails", None)),
    ("control_entrance", ACCIDENT, "direction", "southbound", ("holds", ["south-interchange"])),
    ("guide_to_exit", "south-interchange", "exit", False, ("holds", ["yunxi-exit"])),
    ("guide_to_exit", ACCIDENT, "km", 56, ("holds", ["yunxi-exit"])),
    ("close_one_direction", ACCIDENT, "blockedLanes", 2, ("not_applicable", None)),
    ("close_one_direction", SEGMENT, "lanes", 5, ("not_applicable", None)),
    ("close_both_directions", ACCIDENT, "hazardousLeak", True,
     ("holds", "Close both directions.")),
    ("close_both_directions", ACCIDENT, "spreadToOtherSide", True,
     ("holds", "Close both directions.")),
    ("choose_rescue", ACCIDENT, "heavyTruck", False, ("not_applicable", None)),
    ("choose_rescue", "yunxi-light-rescue", "heavyTowing", True, ("holds", ["yunxi-light-rescue"])),
    ("choose_rescue", "qingyun-heavy-rescue", "available", False, ("fails", None)),
    ("choose_hospital", ACCIDENT, "injured", 0, ("not_applicable", None)),
    ("choose_hospital", "community-hospital", "traumaCare", True,
     ("holds", ["community-hospital"])),
    ("choose_diversions", "g312-east", "status", "closed", ("fails", None)),
    ("choose_diversions", "yunxi-connector", "status", "available",
     ("holds", ["g312-east", "yunxi-connector"])),
]  # fmt: skip


@pytest.mark.parametrize("rule", TABLE)
def test_each_row_of_the_table(traffic, rule):
    assert brief(answer(traffic, rule)) == TABLE[rule]


@pytest.mark.parametrize(("rule", "entity", "field", "value", "expected"), CHANGES)
def test_a_deciding_fact_changes_the_answer_and_is_named_when_missing(
    traffic, rule, entity, field, value, expected
):
    assert brief(answer(traffic, rule, (entity, field, value))) == expected != TABLE[rule]
    missing = answer(traffic, rule, (entity, field, None))
    whose = "" if entity == ACCIDENT else f" of traffic:{entity}"
    assert (missing.outcome, missing.causes) == ("unknown", [f"{field}{whose} is missing"])


def test_the_quickest_wins_and_a_missing_time_leaves_it_open(traffic):
    able = ("yunxi-light-rescue", "heavyTowing", True)
    slower = answer(traffic, "choose_rescue", able, ("yunxi-light-rescue", "etaMinutes", 9))
    assert brief(slower) == TABLE["choose_rescue"]
    assert slower.excluded[0].reason == (
        "it.eta_minutes is 9, against 8 for traffic:qingyun-heavy-rescue"
    )
    open_ = answer(traffic, "choose_rescue", able, ("yunxi-light-rescue", "etaMinutes", None))
    assert brief(open_) == ("unknown", None)
    assert all(reason.startswith("undecided") for _, reason in open_.excluded)


@pytest.mark.parametrize(
    ("rule", "changes"),
    [
        ("guide_to_exit", [("yunxi-exit", "exit", None)]),
        ("choose_rescue", [("yunxi-light-rescue", "available", None)]),
    ],
)
def test_a_missing_fact_that_cannot_matter_does_not(traffic, rule, changes):
    assert brief(answer(traffic, rule, *changes)) == TABLE[rule]


def test_the_command_gives_the_table_with_reasons_and_writes_nothing(traffic, store):
    before = store.read_bytes()
    report = json.loads(
        traffic.command("investigate", ID, "--store", store, "--format", "json").stdout
    )
    rules = {rule["rule"].removeprefix("Accident."): rule for rule in report["rules"]}
    assert {
        name: (
            rules[name]["outcome"],
            [*map(local, rules[name]["selected"])] or rules[name]["advice"],
        )
        for name in TABLE
    } == TABLE
    reasons = {local(e["id"]): e["reason"] for rule in rules.values() for e in rule["excluded"]}
    assert reasons["camera-56-8"] == "It is 6.6 km away."
    assert reasons["yunxi-light-rescue"] == "`it.heavy_towing` is false: heavyTowing is false"
    assert reasons["yunxi-connector"].endswith('status is "under construction"')
    facts = {local(f["path"]): f["values"] for f in rules["close_one_direction"]["facts"]}
    assert (facts["blockedLanes"], facts["lanes"]) == ([3], [4])
    assert rules["close_one_direction"]["source"] == "Incident manual, 4.2"
    assert {local(node["id"]) for node in report["nodes"]} == {
        d["id"].partition(":")[2] for d in entities()
    }
    assert (len(report["edges"]), report["truncated"]) == (15, False)
    assert store.read_bytes() == before


def test_the_command_is_readable_by_default(traffic, store):
    text = traffic.command("investigate", ID, "--store", store).stdout
    assert "selected: Qingyun Heavy Rescue Station (traffic:qingyun-heavy-rescue)" in text
    assert "Accident.close_both_directions: not applicable" in text


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["traffic:nothing"], "there is no such entity"),
        ([ID, "--relation", "occuredOn"], "did you mean `occurredOn`?"),
        ([ID, "--depth", "99"], "a depth from 0 to 6"),
        ([ID, "--size", "0"], "a size from 1 to"),
    ],
)
def test_the_command_refuses_bad_input(traffic, store, arguments, said):
    result = traffic.command("investigate", *arguments, "--store", store)
    assert result.exit_code == 2
    assert said in result.stderr


def test_python_and_a_read_only_tool_give_the_same(traffic, store):
    with traffic.Graph(store, read_only=True) as graph:
        found, toolbox = graph.investigate(ID), traffic.Toolbox(graph)
        [tool] = [each for each in toolbox.definitions() if each["name"] == "investigate"]
        assert tool["annotations"]["readOnlyHint"]
        assert toolbox.call("investigate", {"id": ID}) == (found.to_json(), False)
        assert brief(found.rule("choose_hospital")) == TABLE["choose_hospital"]
        assert brief(traffic.rules.accident_choose_hospital(ID, graph)) == TABLE["choose_hospital"]


def test_depth_size_and_relations_bound_the_evidence_and_not_the_rules(traffic, store):
    with traffic.Graph(store) as graph:
        whole = graph.investigate(ID)
        for bounds, size, truncated in [
            ({"depth": 0}, 1, False),
            ({"depth": 1}, 2, False),
            ({"size": 8}, 8, True),
            ({"relations": ["occurredOn", "hasCamera"]}, 5, False),
            ({"relations": ["^occurredOn"]}, 1, False),
        ]:
            found = graph.investigate(ID, **bounds)
            assert (len(found.nodes), found.truncated) == (size, truncated)
            assert {end for e in found.edges for end in e[::2]} <= {n.id for n in found.nodes}
            assert found.rules == whole.rules
        assert len({edge.property for edge in graph.investigate(ID, size=8).edges}) == 7


def test_a_hub_gives_a_bounded_answer(traffic, monkeypatch):
    from importlib import import_module

    monkeypatch.setattr(
        import_module(f"{traffic.name}._runtime.rules.investigation"), "RULE_VALUES", 300
    )
    cameras = [
        {"id": f"traffic:c{n}", "type": "Camera", "name": "x" * 900, "km": 50, "online": True}
        for n in range(400)
    ]
    changed = entities([(SEGMENT, "hasCamera", [each["id"] for each in cameras])])
    with traffic.Graph() as graph:
        graph.load(traffic.write(json.dumps(changed + cameras), ".json"))
        found = graph.investigate(ID)
        assert (len(found.nodes), found.truncated) == (100, True)
        assert "Qingyun Trauma Centre" in {node.label for node in found.nodes}
        assert found.rule("verify_with_cameras").causes == ["it goes through more than 300 values"]
        assert brief(found.rule("choose_rescue")) == TABLE["choose_rescue"]
        content, _ = traffic.Toolbox(graph).call("investigate", {"id": ID})
        assert len(json.dumps(content, separators=(",", ":"), ensure_ascii=False)) <= 40_000
        assert content["rules"] == found.to_json()["rules"]


def test_the_invalid_sample_breaks_both_requirements(traffic):
    path = ROOT / "schemas/traffic/data/invalid/more-lanes-than-the-road.yaml"
    found = {v["source"]: v for v in traffic.violations(path)}
    assert found["the rule Accident.lanes_exist"]["message"].endswith(
        "Here blockedLanes is 3; lanes of traffic:ring-road is 2"
    )
    assert found["the rule Accident.lies_on_segment"]["hint"].startswith("give a km from 0 to 12")
    assert len(found) == 2
