"""Names resolve to what is known, and a create points out likely duplicates."""

import pytest

from tests.runtime.search.cities import add, ids
from tests.support import EX


@pytest.mark.parametrize(
    ("stored", "new", "is_likely"),
    [
        ("Acme Corporation", "ACME corporation", True),
        ("Acme Corporation", "Acme Corp.", True),
        ("Acme Corp", "Acme Corporation", True),
        ("Acme Corporation", "Acme Corporatoin", True),
        ("Société Générale", "Societe Generale SA", True),
        ("Stone, Bob", "Bob Stone", True),
        ("Blue-Bird Bakery", "Bluebird Bakery", True),
        ("青云重型救援站", "青云重型救援总站", True),
        ("青云重型救援站", "云溪轻型救援点", False),
        ("Gate 1", "Gate 2", False),
        ("Vitamin A", "Vitamin C", False),
        ("North Toll Station", "South Toll Station", False),
        ("The Royal North Shore Golf Club", "The Royal South Shore Golf Club", False),
        ("Acme Corporation", "Apex Corporation", False),
    ],
)
def test_a_create_points_out_likely_duplicates_and_still_creates(
    graph, cities, stored, new, is_likely
):
    add(graph, "old", stored, "Company")
    add(graph, "elsewhere", stored, "Person")
    reply = cities.Toolbox(graph).call("create_Company", {"name": new}).content
    likely = [{"id": EX + "old", "class": "Company", "label": stored}] if is_likely else None
    assert (reply["created"], reply.get("likely_duplicates")) == (True, likely), reply


def test_duplicates_can_be_asked_for_before_and_after_a_write(graph, cities):
    add(graph, "old", "St Mary", "Hospital")
    assert ids(graph.duplicates(cities.models.Place(name="St. Mary"))) == ["old"]
    assert ids(graph.duplicates(add(graph, "new", "St. Mary"))) == ["old"]
    assert ids(graph.duplicates({"type": "Unit", "name": "Kelvin"})) == ["kelvin"]
    reply = cities.Toolbox(graph).call("create_Hospital", {"name": "st mary", "dry_run": True})
    assert [each["id"] for each in reply.content["likely_duplicates"]] == [EX + "old", EX + "new"]


def test_a_name_resolves_to_an_entity_an_individual_a_class_or_a_property(graph):
    add(graph, "ada", "Ada", "Person")
    kinds = {"ADA": "entity", "K": "individual", "company": "class", "job title": "property"}
    found = {name: graph.resolve(name) for name in kinds}
    assert {name: each.hits[0].kind for name, each in found.items() if each.match} == kinds
    assert (graph.resolve("kelvn").match, ids(graph.resolve("kelvn"))) == (None, ["kelvin"])
    assert graph.resolve("Ada", "Unit").hits == []
