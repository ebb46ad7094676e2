"""PostgreSQL's indexes find what SQLite's do, and are used."""

import json
import random

import numpy as np
import pytest

from tests.runtime.graphs import LAMP, runtime
from tests.stores import tamper

pytestmark = pytest.mark.slow

STEMS = ["cross", "tow", "lift", "weld", "paint", "print", "pack", "cook", "build", "mill", "café"]
WORDS = [stem + ending for stem in STEMS for ending in ("", "ing", "er", "house")]
HAN = "青云山水救援站高速路桥东西"


def test_keyword_search_gives_like_results_on_both(acme, schemas):
    pick = random.Random(0)

    def name():
        if pick.random() < 0.5:
            return "".join(pick.sample(HAN, 5))
        return " ".join(pick.sample(WORDS, 4))

    names = sorted({name() for _ in range(300)})
    documents = ({"id": f"urn:{n}", "type": "Supplier", "name": v} for n, v in enumerate(names))
    file = acme.write("\n".join(map(json.dumps, documents)), ".jsonl")
    graphs, shared = (acme.Graph(), acme.Graph(schemas.new())), []
    for graph in graphs:
        graph.load(file)
    for number in pick.sample(range(len(names)), 40):
        # Without its last letter, a name is no exact match.
        found = [[h.id for h in g.search(names[number][:-1], "Supplier").hits] for g in graphs]
        assert all(f"urn:{number}" in each for each in found), names[number]
        shared.append(len({*found[0][:5]} & {*found[1][:5]}) / 5)
    assert np.mean(shared) > 0.85


def test_pgvectors_index_keeps_95_percent_of_the_nearest_ten_with_any_filter(
    acme, schemas, monkeypatch
):
    chance, types = np.random.default_rng(0), runtime(acme, "store.index")

    def around(centres):
        rows = (centres + 0.6 * chance.normal(size=centres.shape)).astype("<f4")
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)

    # The classes keep to topics of their own, so the nearest of one may lie far from a query.
    topics, own = chance.normal(size=(60, 48)), chance.integers(60, size=5_000)
    rows, classes = around(topics[own]), np.digitize(own, [1, 7])
    store = acme.Graph(schemas.new()).service.store
    with store.writing():
        (index := store.index(1)).create(48)
        items = (types.Item("entity", str(n), classes=(str(c),)) for n, c in enumerate(classes))
        filed = (types.Filed(item, "", "") for item in items)
        index.add([types.Filing(f, (), [r.tobytes()]) for f, r in zip(filed, rows, strict=True)])
        index.finish()
    monkeypatch.setattr(runtime(acme, "store.postgres.vectors"), "EXACT", 0)
    walks = "SELECT pg_stat_get_xact_numscans('vectors1_nearest'::regclass)"
    for wanted in (None, 0, 1, 2):
        with store.reading():
            shelves = [s.number for s in index.shelves() if s.classes == (str(wanted),)] or None
            [(before,)], found = store._rows(walks), []
            for query in around(topics[:30]):
                cosines = np.where((classes == wanted) | (wanted is None), rows @ query, -2)
                nearest = index.nearest(query.tobytes(), shelves, 10, -1)
                places = {number // types.SHELVES - 1 for number in nearest}
                found.append(len(places & {*np.argsort(-cosines)[:10]}) / 10)
            assert np.mean(found) >= 0.95 and list(store._rows(walks)) >= [(before + 30,)]


def test_no_call_reads_a_whole_table_while_the_statistics_lag(acme, schemas):
    graph = acme.Graph(schemas.new())
    store = graph.service.store
    pages = """SELECT sum(pg_stat_get_xact_blocks_fetched(oid))::int FROM pg_class
        WHERE relnamespace = current_schema::text::regnamespace"""

    def product(number):
        return {"type": "PhysicalProduct", **LAMP, "name": f"N{number}", "sku": f"ABC-{number:04}"}

    def pages_read(number):
        # The counts start again only between transactions, so one is held open around the calls.
        with store.writing():
            [(before,)] = store._rows(pages)
            ref = graph.add(product(number), idempotency_key=str(number))
            graph.set(ref, acme.properties.name, "Other")
            assert graph.search("othr", "Product").hits and graph.history(ref)
            assert graph.query(acme.models.Product).limit(1).refs()
            graph.delete(ref)
            return next(store._rows(pages))[0] - before

    tamper(graph, "ANALYZE facts, history, log, items0, names0, lexicon0, postings0")
    small = [pages_read(number) for number in (9_001, 9_002, 9_003)][-1]
    graph.load(acme.write("\n".join(json.dumps(product(n)) for n in range(4_000)), ".jsonl"))
    assert pages_read(9_004) < 2 * small
