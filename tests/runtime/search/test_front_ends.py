"""Search on the command line, as tools, and as the manual shows it."""

import json
import runpy
import shlex

import pytest

from tests.support import ROOT
from tests.test_docs import blocks

T = "https://example.org/traffic/"


@pytest.fixture(scope="module")
def store(motorway, stores):
    store = stores.new()
    with motorway.Graph(store) as graph:
        graph.load(*(ROOT / "schemas/traffic/data/valid").iterdir())
    return store


def test_the_command_gives_the_documented_json(motorway, store):
    result = motorway.command("search", "青云重型救援站", "--store", store, "--format", "json")
    report = json.loads(result.stdout)
    [hit] = report["hits"]
    assert [hit[key] for key in ("id", "class", "label", "channels")] == [
        T + "qingyun-heavy-rescue",
        "RescueStation",
        "Qingyun Heavy Rescue Station",
        ["exact"],
    ]
    assert (result.exit_code, report["degraded"]) == (0, ["vector"])


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["-49.8", "camera"], 0, "Camera at km 49.8"),
        (["xylophone"], 0, "Nothing was found."),
        (["camera", "--class", "Camra"], 2, "did you mean `Camera`?"),
        (["camera", "--limt", "3"], 2, "--limt"),
        (["quickest", "--kind", "rule", "--class", "Accident"], 0, "Accident.choose_rescue"),
    ],
)
def test_the_command_answers_in_words(motorway, store, arguments, status, said):
    result = motorway.command("search", *arguments, "--store", store)
    assert (result.exit_code, said in result.output) == (status, True), result.output


def test_the_tools_search_a_graph_that_is_read_only(motorway, store):
    with motorway.Graph(store, read_only=True, role="reader") as graph:
        toolbox = motorway.Toolbox(graph)
        hints = {tool["name"]: tool["annotations"] for tool in toolbox.definitions()}
        assert hints["search"]["readOnlyHint"] and hints["resolve"]["readOnlyHint"]
        found = toolbox.call("search", {"text": "the qingyun truck acident"}).content
        assert found["hits"][0]["id"] == T + "INC-QY-20260811-001"
        assert (
            toolbox.call("resolve", {"name": "北收费站"}).content["match"].endswith("toll-station")
        )
        assert toolbox.call("search", {"text": "x" * 3_000}).is_error
        tools = toolbox.call("find_tools", {"query": "create camera"}).content["tools"]
        assert "create_Camera" not in [tool["name"] for tool in tools]


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("create_Camera", "create_Camera"),
        ("creat a hospitl", "create_Hospital"),
        ("undo an earlier write", "revert"),
        ("创建医院", "create_Hospital"),
    ],
)
def test_find_tools_is_the_same_search(motorway, query, wanted, stores):
    found = (
        motorway.Toolbox(motorway.Graph(stores.private()))
        .call("find_tools", {"query": query})
        .content
    )
    assert found["tools"][0]["name"] == wanted


def test_the_manual_shows_what_happens(motorway, store, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    motorway.command("backup", "graph.db", "--store", store)
    for session in blocks("docs/search.md", "console")[0].split("$ traffic-ontology-tools ")[1:]:
        command, _, output = session.partition("\n")
        assert motorway.command(*shlex.split(command)).stdout == output
    for example in blocks("docs/search.md", "python"):
        (script := tmp_path / "example.py").write_text(
            example.replace("traffic_ontology_tools", motorway.name)
        )
        runpy.run_path(script)
