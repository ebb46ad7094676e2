"""Provenance, the audit, and reverting."""

import json
from datetime import UTC, datetime

from tests.runtime.graphs import LAMP, Agent, codes, quads, refusal
from tests.support import ROOT


def test_each_fact_says_who_wrote_it_when_and_from_what(acme, stores):
    start, path = datetime.now(UTC).replace(microsecond=0), stores.new()
    ann, bob = Agent(acme, store=path, actor="ann"), Agent(acme, store=path, actor="bob")
    lamp = ann.ok("create_PhysicalProduct", **LAMP, provenance="catalogue.pdf")["id"]
    bob.ok("update_Product_price", id=lamp, value=19, provenance="sale.csv")
    old, new = (f for f in ann.ok("history", id=lamp)["facts"] if f["property"] == "price")
    assert (old["value"], old["added"]["actor"], old["added"]["source"]) == (
        "24.90",
        "ann",
        "catalogue.pdf",
    )
    assert old["removed"] == new["added"] and new["removed"] is None
    assert (new["added"]["actor"], new["added"]["action"]) == ("bob", "update_Product_price")
    assert start <= datetime.fromisoformat(new["added"]["time"]) <= datetime.now(UTC)
    text = acme.command("history", lamp, "--store", path).stdout
    assert text.endswith("by bob from sale.csv\n  - price 24.90\n  + price 19\n")


def test_the_audit_tells_repairs_from_failures(acme, store):
    agent = Agent(acme, store=store)
    agent.refused("create_PhysicalProduct", **LAMP | {"price": 0, "category": "hoem"})
    agent.refused("create_PhysicalProduct", **LAMP | {"name": "Rug", "sku": "rug"})
    agent.refused("create_Supplier", nmae="X", dry_run=True)
    agent.ok("create_PhysicalProduct", **LAMP)
    agent.graph.load(ROOT / "schemas/acme/data/valid/scarf.yaml")
    report = json.loads(acme.command("audit", "--store", store, "--format", "json").stdout)
    assert report["entities_created"] == 3
    assert (report["violations_met"], report["violations_repaired"]) == (3, 2)
    assert report["by_code"]["pattern"] == {"met": 1, "repaired": 0}
    assert [codes(each["violations"]) for each in report["failures"]] == [["pattern"]]
    assert "failures left: 1" in acme.command("audit", "--store", store).stdout


def test_transactions_revert_in_turn_and_never_over_later_work(acme, stores):
    agent = Agent(acme, store=stores.private())
    graph, states = agent.graph, [set()]

    def done(result):
        states.append(quads(graph.export()))
        return result

    done(graph.load(ROOT / "schemas/acme/data/valid/catalogue.ttl"))
    done(agent.ok("update_Product_price", id="acme:lamp", value=2))
    done(agent.ok("update_Product_price", id="acme:lamp", value=3))
    twin = done(agent.ok("create_Supplier", name="Brightworks"))["id"]
    done(agent.ok("merge", keep=twin, duplicate="acme:brightworks"))
    done(agent.ok("delete", id=twin, detach=True))
    assert codes(agent.refused("revert", transaction=2)) == ["conflict"]
    assert codes(agent.refused("revert", transaction=99)) == ["not-found"]
    for number in range(6, 0, -1):
        assert agent.ok("revert", transaction=number)["changed"]
        assert quads(graph.export()) == states[number - 1]
    assert not agent.ok("revert", transaction=1)["changed"]


def test_a_revert_is_checked_and_only_an_admin_undoes_anothers_work(acme, stores):
    path = stores.new()
    ann, bob = (acme.Graph(path, actor=name, role="writer") for name in ("ann", "bob"))
    maker = ann.add(acme.models.Supplier(name="A"))
    bob.add(acme.models.PhysicalProduct(**LAMP, supplied_by=maker))
    assert codes(refusal(acme, ann.revert, 1)) == ["referenced"]
    assert codes(refusal(acme, ann.revert, 2)) == codes(refusal(acme, ann.audit)) == ["forbidden"]
    assert acme.command("revert", 2, "--store", path).exit_code == 0
    ann.revert(1)
    assert not quads(bob.export())
