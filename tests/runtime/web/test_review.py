"""Reviewing what `ontoc draft` wrote: its mapping and its rules follow the terms."""

import json
import sqlite3
from contextlib import closing

import pytest
import yaml

from ontoc.runtime.web.renames import Renames, in_rules
from tests.draft.test_documents import PEOPLE, REQUESTS, draft  # noqa: F401
from tests.draft.test_tables import SHOP
from tests.runtime.web.serving import serving
from tests.support import build_package, ontoc_command


def applied(server, **patches):
    change = {"version": server.get("ontology")["version"], **patches}
    response = server.post("ontology/apply", **change)
    assert response.ok, response.text
    return response.json()["saved"]


def test_rules_follow_a_rename_and_their_words_stay():
    names = Renames({"Firm": "Company", "Gone": None}, {}, {"a": "b", "b": "a", "gone": None})
    rule = "{}:\n  a:\n    text: A Firm, a b.\n    when: isinstance(self.{}, {}) and x[0].{}.gone\n"
    before, after = (
        rule.format("Firm", "a", "Firm", "b"),
        rule.format("Company", "b", "Company", "a"),
    )
    assert in_rules(before, names, ()) == after


def test_a_dotted_word_in_a_text_is_no_property():
    rule = "self.{0} == 'example.name' and all(x.{0} != 'a.b.name' for x in self.parts)"
    names = Renames({}, {}, {"name": "title"})
    assert in_rules(rule.format("name"), names, ()) == rule.format("title")


def test_the_parts_of_a_date_are_no_properties():
    names = Renames({}, {}, {"year": "vintage", "date": "bottled"})
    rule = "self.{0} <= self.lot.{1}.year <= today().year and one(x).{0} and self.at.date()"
    before, after = rule.format("year", "date"), rule.format("vintage", "bottled")
    assert in_rules(before, names, {"year", "date", "at"}) == after


@pytest.mark.slow
def test_a_draft_of_tables_is_reviewed_and_its_rows_stay_readable(tmp_path):
    with closing(sqlite3.connect(tmp_path / "shop.db")) as database:
        database.executescript(SHOP.replace("BYTES", "BLOB"))
    (tmp_path / "depots.csv").write_text("Depot no,Town,Remark\nD1,Ayr,x\nD2,Ely,y\n")
    project, store = tmp_path / "shop", tmp_path / "graph.db"
    ontoc_command("draft", tmp_path / "shop.db", tmp_path / "depots.csv", "-o", project)
    (project / "rules.yaml").write_text(
        "Customer:\n  r:\n    text: T.\n    require: self.tier == 'gold' or self.customer_id > 1\n"
    )
    package, mapping = build_package(tmp_path / "out", project), project / "mapping.yaml"
    assert package.command("sync", "--mapping", mapping, "--store", store).exit_code == 0
    with serving(package, store, project=project, role="admin") as server:
        assert {
            "name": "shop",
            "table": "orders",
            "class": {"name": "Order", "label": "Order"},
        } in (server.get("status")["databases"])
        [ada] = server.get("entities", q="Ada")["entities"]
        overlay = {
            "classes": {"Customer": {"rename": "Client"}, "Depot": {"rename": "Store"}},
            "slots": {"tier": {"rename": "loyaltyLevel"}, "buyer": {"rename": "client"}},
            "exclude": ["Scan", "name", "remark", "referrer"],
        }
        assert {"mapping.yaml", "rules.yaml"} <= set(applied(server, overlay=overlay))
        facts = server.facts(ada["id"])
        assert (facts["type"], facts["loyaltyLevel"], "name" in facts) == ("Client", "gold", False)
        [order] = server.tool("list", class_name="Order", full=True)["entities"]
        assert order["client"] == ada["id"][:-1] + "2"
        assert server.get("investigation", id=ada["id"])["rules"][0]["outcome"] == "holds"
        assert len(server.get("entities")["entities"]) == 6
    assert [each["ignore"] for each in yaml.safe_load(mapping.read_text())["ledgers"].values()] == [
        ["Remark"]
    ]
    reviewed, options = (
        build_package(tmp_path / "new", project),
        ("--mapping", mapping, "--store", store),
    )
    assert reviewed.command("load", tmp_path / "depots.csv", *options).exit_code == 0
    synced = json.loads(reviewed.command("sync", *options, "--format", "json").stdout)
    assert synced["violations"] == []
    with reviewed.Graph(store) as graph:
        assert graph.document(ada["id"])["type"] == "Client"


@pytest.mark.slow
def test_a_draft_of_documents_is_reviewed_with_its_rules(draft, traffic, tmp_path):  # noqa: F811
    draft(PEOPLE, REQUESTS)
    # With a project, any package's `ui` serves a build of that.
    with serving(traffic, tmp_path / "graph.db", project=tmp_path / "hr", role="admin") as server:
        overlay = {"classes": {"LeaveRequest": {"rename": "Leave"}}, "exclude": ["Manager"]}
        applied(server, overlay=overlay)
        assert [each["name"] for each in server.get("ontology")["classes"]] == ["Employee", "Leave"]
        [rule] = server.get("class", **{"class": "Leave"})["rules"]
        assert (rule["rule"], rule["text"]) == ("Leave.notice", "Ask early.")
