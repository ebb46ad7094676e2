"""`ask`, searchable documents, and a domain's prompts and skills."""

import json
import shutil
import sqlite3
from contextlib import closing

import anyio
import pytest

from tests.runtime.agents.scripts import Call, Script, answer, runtime
from tests.support import ROOT, build_package, ontoc_command

TRAFFIC = ROOT / "schemas/traffic"
POLICY = "Cones are set out 200 m before a closure."
ACCIDENT = "INC-QY-20260811-001"


@pytest.fixture(scope="module")
def traffic(tmp_path_factory):
    folder = shutil.copytree(TRAFFIC, tmp_path_factory.mktemp("traffic") / "project")
    (folder / "skills/towing").mkdir()
    (folder / "skills/towing/SKILL.md").write_bytes(
        b"\xef\xbb\xbf---\r\nname: towing\r\ndescription: Tow.\r\n---\r\nSee weights.md."
    )
    (folder / "skills/towing/weights.md").write_text("A heavy truck weighs 12 t.")
    (folder / "prompts/ask.md").write_text("Give places in kilometres.")
    (folder / "prompts/extract.md").write_text("Lanes count from the left.")
    return build_package(folder / "out", folder)


@pytest.fixture
def store(traffic, tmp_path):
    (tmp_path / "manual.md").write_text(f"# Closures\n\n{POLICY} They stay until it ends.")
    option = "--store", tmp_path / "graph.db"
    assert traffic.command("load", TRAFFIC / "data/valid/qingyun.yaml", *option).exit_code == 0
    assert traffic.command("documents", tmp_path / "manual.md", *option).exit_code == 0
    return option[1]


@pytest.fixture
def graph(traffic, store):
    with traffic.Graph(store) as graph:
        yield graph


@pytest.fixture
def ask(traffic, graph):
    return lambda script: traffic.ask(graph, "What now?", choice=traffic.Choice(script.model()))


def first_hit(heard):
    return json.loads(heard)["hits"][0]["id"]


def test_a_policy_is_answered_from_a_passage(ask):
    script = Script(
        Call("search", {"text": "where are cones set out", "kinds": ["passage"]}),
        lambda heard: Call("read_passage", {"id": first_hit(heard)}),
        lambda heard: answer("200 m.", ("passage", json.loads(heard)["id"], POLICY.lower())),
    )
    [cited] = ask(script).citations
    assert (cited.kind, cited.label, cited.text) == ("passage", "manual.md, line 1", POLICY)


def test_a_state_is_answered_from_entities_and_rules_through_a_server(traffic, store, graph):
    def conclude(heard):
        [rule] = [r for r in json.loads(heard)["rules"] if r["rule"].endswith("choose_rescue")]
        return answer("Send Qingyun.", ("rule", rule["rule"]), ("entity", rule["selected"][0]))

    script = Script(
        Call("search", {"text": ACCIDENT}),
        lambda heard: Call("investigate", {"id": first_hit(heard)}),
        conclude,
    )
    before = graph.health()["transactions"]
    with script.served() as url:
        result = traffic.command("ask", "Who?", "--store", store, "--base-url", url, "--model", "m")
    assert result.stderr == ""
    lines = result.stdout.splitlines()
    assert (result.exit_code, lines[0]) == (0, "Send Qingyun.")
    assert lines[2].startswith("rule Accident.choose_rescue") and "heavy" in lines[2]
    assert lines[3].startswith("entity ") and "qingyun" in lines[3].lower()
    assert graph.health()["transactions"] == before


def test_no_tool_writes(ask, traffic, graph):
    accident, before = graph.search(ACCIDENT).match, graph.export()
    script = Script(
        Call("delete", {"id": accident}),
        Call("sparql", {"query": "DELETE WHERE { ?s ?p ?o }"}),
        answer("I cannot.", answered=False),
    )
    assert not ask(script).answered
    assert "call_tool" not in script.tools
    assert not any(map(runtime(traffic, "server.writing").is_write, script.tools))
    assert graph.export() == before


@pytest.mark.parametrize(
    ("citation", "said"),
    [
        (("entity", "traffic:nothing"), "there is no such entity"),
        (("rule", "Accident.run_away"), "there is no such rule"),
        (("passage", "passage:0:1"), "there is no such passage"),
        (("passage", None, "Cones are set out 100 m"), "it does not say"),
        (("row", "traffic:nothing"), "no tool has returned it"),
        (("call", "call:1"), "no tool has returned it"),
        (None, "the answer cites nothing"),
    ],
)
def test_an_answer_with_a_false_citation_is_withheld(ask, graph, citation, said):
    passage = graph.search("cones").hits[0].id
    citations = [[each or passage for each in citation]] if citation else []
    found = ask(script := Script(answer("Trust me.", *citations)))
    assert said in script.heard[1] and len(script.heard) == 5
    assert not found.answered and said in found.answer and "Trust" not in found.answer


def test_a_false_citation_can_be_repaired(ask):
    script = Script(
        answer("Close it.", ("rule", "close")),
        Call("list_rules", {"class_name": "Accident"}),
        answer("Close it.", ("rule", "close_one_direction")),
    )
    assert [each.id for each in ask(script).citations] == ["Accident.close_one_direction"]
    assert "Segment.runs_forward" not in script.heard[2]


def test_only_the_latest_version_of_a_document_is_searched(traffic, store, graph, tmp_path):
    [old] = graph.search("cones", kinds=["passage"]).hits
    (tmp_path / "manual.md").write_text(POLICY.replace("200", "300"))
    listed = traffic.command("documents", tmp_path / "manual.md", "none.pdf", "--store", store)
    assert listed.exit_code == 2 and "since replaced" in listed.stdout.splitlines()[0]
    [new] = graph.search("cones", kinds=["passage"]).hits
    assert "300 m" in new.text
    assert "200 m" in traffic.command("cite", old.id, "--store", store).stdout


def test_guidance_reaches_the_agent_that_it_is_for(ask):
    script = Script(Call("read_skill", {"path": "skills/towing/weights.md"}), "?")
    ask(script)
    given = ("places in kilometres", "say why each candidate", "See weights.md")
    assert all(words in script.instructions for words in given)
    assert not any(words in script.instructions for words in ("from the left", "{{", "12 t"))
    assert "12 t" in script.heard[1]


def test_long_skills_are_only_named(ask, traffic, monkeypatch):
    monkeypatch.setattr(runtime(traffic, "agents.guidance"), "INLINE", 10)
    ask(script := Script("?"))
    assert "- skills/towing/SKILL.md: Tow." in script.instructions
    assert "See weights.md" not in script.instructions


def test_prompts_and_skills_are_served_over_mcp(traffic, graph):
    from mcp import Client, MCPError

    async def use():
        server = runtime(traffic, "server.protocol").mcp_server(traffic.Toolbox(graph))
        async with Client(server) as client:
            names = [each.name for each in (await client.list_prompts()).prompts]
            skills = ["skills/investigate-accident", "skills/towing"]
            assert names == ["ask", "briefing", "extract", *skills]
            [message] = (await client.get_prompt("briefing", {"accident": "A-1"})).messages
            assert message.content.text.startswith("Investigate the accident A-1, and")
            assert "12 t" in (await client.get_prompt("skills/towing")).messages[1].content.text
            with pytest.raises(MCPError, match="needs accident"):
                await client.get_prompt("briefing")

    anyio.run(use)


@pytest.mark.slow
def test_a_slip_in_front_matter_fails_the_build(tmp_path):
    folder = shutil.copytree(TRAFFIC, tmp_path / "project")
    (folder / "prompts/a.md").write_text("---\nfor: asking\n---\nText")
    result = ontoc_command("build", folder, "-o", tmp_path / "out")
    assert result.exit_code == 2 and "a.md: `for` takes extract, ask" in result.stderr


@pytest.mark.slow
def test_a_row_of_a_database_and_a_total_are_cited(tmp_path):
    with closing(sqlite3.connect(tmp_path / "shop.db")) as database:
        database.executescript(
            "CREATE TABLE item (sku TEXT PRIMARY KEY, stock INT); INSERT INTO item VALUES ('a', 3)"
        )
    assert ontoc_command("draft", tmp_path / "shop.db", "-o", tmp_path / "shop").exit_code == 0
    shop, store = build_package(tmp_path / "out", tmp_path / "shop"), tmp_path / "graph.db"
    synced = shop.command("sync", "--mapping", tmp_path / "shop/mapping.yaml", "--store", store)
    assert synced.exit_code == 0

    def conclude(heard):
        result = json.loads(heard)
        return answer("3.", ("row", result["rows"][0]["id"]), ("call", result["call"]))

    script = Script(Call("query_tables", {"class_name": "Item"}), conclude)
    with shop.Graph(store, role="reader") as graph:
        row, call = shop.ask(graph, "Stock?", choice=shop.Choice(script.model())).citations
    assert (json.loads(row.text)["stock"], call.label) == (3, "query_tables")
