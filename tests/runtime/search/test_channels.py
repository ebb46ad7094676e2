"""A channel that is down is named, the others go on, and `health` shows each index."""

import socket
import sys

import pytest

from tests.runtime.search.cities import ONTOLOGY, add, ids, part, states, toy_model
from tests.stores import tamper
from tests.support import EX

IN_POSTGRESQL = {
    "DELETE FROM words1 WHERE name_words = 'old mill'": "DELETE FROM postings1 WHERE key = 'mill'",
    "DELETE FROM vectors1 WHERE number = 1": "DROP INDEX vectors1_nearest",
}


@pytest.fixture
def offline(monkeypatch):
    """Fails the test if anything so much as looks up a host."""
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("used the network"))


def test_without_the_extra_a_search_works_and_names_the_vector_channel(
    graph, cities, monkeypatch, offline
):
    for module in ("fastembed", "numpy", "huggingface_hub"):
        monkeypatch.setitem(sys.modules, module, None)
    add(graph, "mill", "Old Mill")
    graph.reindex()
    found = graph.search("mil")
    assert ("mill" in ids(found), found.degraded) == (True, ["vector"])
    assert "[search]" in found.reasons["vector"]
    assert (states(graph)["vector"], graph.health()["ok"]) == ("off", True)
    with pytest.raises(cities.InputError, match=r"pip install '.*\[search\]'"):
        graph.reindex("some/model")


@pytest.mark.slow
def test_only_a_reindex_may_download_a_model(graph, cities, models, offline):
    add(graph, "mill", "Old Mill")
    assert graph.search("old").degraded == ["vector"]
    models["nobody/absent"] = models["toy"]
    graph.reindex("nobody/absent")
    del models["nobody/absent"]
    found = graph.search("old")
    assert (ids(found), found.degraded) == (["mill"], ["vector"])
    with pytest.raises(cities.InputError, match="reindex --no-vectors"):
        add(graph, "forge", "Forge")
    assert (EX + "forge" in graph, states(graph)["vector"]) == (False, "down")
    graph.reindex(vectors=False)
    add(graph, "forge", "Forge")
    assert graph.health()["ok"]


def test_a_model_that_changed_under_its_name_is_not_mixed_with_the_old(cities, models, store):
    with cities.Graph(store) as graph:
        add(graph, "h", "Hospital")
        graph.reindex("toy")
    models["toy"] = toy_model("retrained")
    with cities.Graph(store) as graph:
        assert "has changed" in graph.search("clinic").reasons["vector"]
        graph.reindex()
        assert ids(graph.search("clinic", "Place")) == ["h"]


@pytest.mark.parametrize(
    ("table", "channel"), [("names", "exact"), ("words", "keyword"), ("vectors", "vector")]
)
def test_a_lost_index_is_named_and_a_reindex_repairs_it(graph, stores, table, channel):
    table = table if stores.is_sqlite else table.replace("words", "postings")
    add(graph, "one", "Old Mill")
    add(graph, "two", "Old Mill")
    graph.reindex("toy")
    tamper(graph, f"DROP TABLE {table}1")
    found = graph.search("old mill", "Place")
    assert (ids(found), found.degraded) == (["one", "two"], [channel])
    assert (states(graph)[channel], graph.health()["ok"]) == ("damaged", False)
    graph.reindex()
    assert (graph.search("old mill").degraded, graph.health()["ok"]) == ([], True)


@pytest.mark.parametrize(
    ("sql", "channel"),
    [
        ("DELETE FROM names1 WHERE name = 'old mill'", "exact"),
        ("INSERT INTO names1 VALUES ('stray', 1)", "exact"),
        ("DELETE FROM words1 WHERE name_words = 'old mill'", "keyword"),
        ("DELETE FROM vectors1 WHERE number = 1", "vector"),
        ("UPDATE facts SET value = 'New Mill' WHERE value = 'Old Mill'", "exact"),
        ("DELETE FROM facts", "keyword"),
        ("DROP TABLE items1; DROP TABLE shelves1", "exact"),
    ],
)
def test_health_finds_an_index_that_differs_from_the_data(graph, stores, sql, channel):
    sql = sql if stores.is_sqlite else IN_POSTGRESQL.get(sql, sql)
    add(graph, "one", "Old Mill")
    graph.reindex("toy")
    tamper(graph, sql)
    assert states(graph)[channel] == "damaged"
    graph.reindex()
    assert graph.health()["ok"]


def test_a_new_version_of_the_package_brings_the_index_up_to_date(cities, models, build, store):
    with cities.Graph(store) as graph:
        add(graph, "mill", "Old Mill", note="M-1")
        graph.reindex("toy")
    newer = build(
        ONTOLOGY.replace("can be visited", "has a postcode") + ":Place owl:hasKey (:note) ."
    )
    part(newer, "search.embedding")._loaded.update(models)
    with newer.Graph(store) as graph:
        assert graph.search("m-1").match == EX + "mill"
        found = graph.search("postcode")
        assert (ids(found)[0], found.degraded) == ("Place", ["vector"])
        assert states(graph) == {"exact": "ready", "keyword": "ready", "vector": "outdated"}
        graph.reindex()
        assert graph.search("postcode").degraded == []


def test_only_an_admin_of_a_writable_graph_may_reindex(cities, models, store):
    for options in ({"role": "writer"}, {"read_only": True}):
        with cities.Graph(store, **options) as graph, pytest.raises(cities.Refused):
            graph.reindex("toy")


@pytest.mark.slow
def test_a_real_model_finds_by_meaning(graph):
    add(graph, "garage", "Tow truck depot")
    graph.reindex("Xenova/all-MiniLM-L6-v2")
    add(graph, "school", "Primary school")
    add(graph, "ward", "Emergency ward")
    for text, wanted in (("vehicle recovery", "garage"), ("where children learn", "school")):
        found = graph.search(text, "Place")
        assert (ids(found)[0], found.hits[0].channels) == (wanted, ("vector",))
    assert graph.health()["ok"]
