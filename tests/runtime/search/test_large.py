"""A large SQLite index is searched by bitmaps and sketches, and gives what the long way gives."""

import random
from itertools import count

import apsw
import numpy as np
import pytest

from tests.runtime.search.cities import add, ids, part, states
from tests.support import EX

WORDS = ["mill", "mills", "old", "forge", "gate", "quay", "north", "青", "ward", "x9"]


@pytest.fixture
def opened(cities, tmp_path):
    """Opens the same file each time, as another process would."""

    def store(name="db"):
        stores.append(opening.open_store(tmp_path / name, create=True, read_only=False))
        return stores[-1], stores[-1].index(0)

    opening, stores = part(cities, "store.opening"), []
    yield store
    for each in stores:
        each.close()


def filing(package, key, name="", text="", shelf="A", vectors=()):
    types = part(package, "store.index")
    item = types.Item("record", str(key), (name,), text, (shelf,))
    return types.Filing(types.Filed(item, name, text), [name], [v.tobytes() for v in vectors])


def keys(index, numbers):
    held = index.numbered(numbers)
    return [held[number].item.id for number in numbers]


def remove(index, filings):
    numbers = index.numbers_of(("record", each.filed.item.id) for each in filings)
    index.remove(dict(zip(numbers, filings, strict=True)))


@pytest.mark.usefixtures("large")
def test_bitmaps_find_what_fts5_finds_while_another_process_writes(cities, opened):
    (writer, written), (reader, read), (peer, fts5) = opened(), opened(), opened("peer")
    chance, held, names = random.Random(0), [], count()

    def some(most):
        return chance.sample(WORDS, chance.randint(1, most))

    for turn in range(25):
        new = [
            filing(cities, next(names), " ".join(some(3)), " ".join(some(2)), chance.choice("ABC"))
            for _ in range(chance.choice((0, 1, 30)) if turn else 9)
        ]
        # The latest go too, and their places are given out again.
        gone = [held.pop(chance.choice((-1, 0, len(held) // 2))) for _ in held[: turn % 3 * 2]]
        held += new
        with writer.writing(), peer.writing():
            for index in (written, fts5):
                remove(index, gone)
                index.add(new)
            written.settle()
        with reader.reading(), peer.reading():
            assert read._shortcuts.postings() and not fts5._shortcuts.postings()
            for shelves in (None, [1], [2, 3]):
                words, groups = some(4), [some(2), some(2)]
                for needed in ((), words[:1]):
                    asked = words, shelves, 1_000, needed
                    assert sorted(read.worded(*asked)) == sorted(fts5.worded(*asked))
                    best = read.worded(words, shelves, 3, needed)
                    assert len(best) == min(3, len(fts5.worded(*asked)))
                assert read.called(groups, shelves, 5) == fts5.called(groups, shelves, 5)
            assert read.is_consistent("words")


@pytest.mark.usefixtures("large")
def test_rare_words_names_and_short_labels_come_first(cities, opened):
    store, index = opened()
    wanted = [
        ("both", "old stone mill", ""),
        ("rare", "mill", ""),
        ("rare in text", "quay", "mill"),
        ("short", "old", ""),
    ]
    others = [(n, "old gate" if n % 2 else "new gate", "") for n in range(200)]
    with store.writing():
        index.add([filing(cities, *each) for each in (*others, *reversed(wanted))])
        index.settle()
        for limit in (1, 2, 4):
            found = keys(index, index.worded(["old", "mills"], None, limit))
            assert found == [key for key, _, _ in wanted[:limit]]


def unit(vectors):
    return (vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)).astype("<f4")


def clustered(chance, size, clusters, spread, width=100):
    """Vectors around some centres, which all lean one way, as a model's do."""
    centres = np.random.default_rng(0).standard_normal((clusters, width)) + 0.5
    noise = chance.standard_normal((size, width)) * spread
    return unit(centres[chance.integers(clusters, size=size)] + noise)


def recall(index, vectors, allowed, queries, shelves):
    found = []
    for query in queries:
        best = np.argsort(np.where(allowed, -(vectors @ query), 2))[:10]
        own = [
            int(key) for key in keys(index, [*index.nearest(query.tobytes(), shelves, 20, -1)][:10])
        ]
        assert len(own) == 10 and allowed[own].all()
        assert (np.diff(vectors[own] @ query) <= 1e-6).all()
        found.append(len({*own} & {*best}) / 10)
    return np.mean(found)


@pytest.mark.usefixtures("large")
@pytest.mark.parametrize(
    ("clusters", "spread"),
    [
        (3, 0.2),
        pytest.param(1, 3.0, marks=pytest.mark.slow),
        pytest.param(200, 1.0, marks=pytest.mark.slow),
    ],
)
def test_sketches_keep_recall_with_filters_and_removals(cities, opened, clusters, spread):
    (writer, written), (reader, read), chance = opened(), opened(), np.random.default_rng(1)
    vectors, queries = (clustered(chance, size, clusters, spread) for size in (6_000, 15))
    rare = np.arange(len(vectors)) % 40 == 1
    filings = [
        filing(cities, n, shelf="AB"[n % 40 == 1], vectors=[v]) for n, v in enumerate(vectors)
    ]
    present = np.zeros(len(vectors), bool)
    for start, stop in ((0, 1_000), (1_000, 1_100), (1_100, 6_000)):
        with writer.writing():
            written.add(filings[start:stop])
            written.settle()
            present[start:stop] = True
            best = np.flatnonzero(present)[np.argsort(-(vectors[present] @ queries[0]))[:300]]
            remove(written, [filings[n] for n in best])
            present[best] = False
        with reader.reading():
            assert recall(read, vectors, present, queries, None) >= 0.95
            assert recall(read, vectors, present & rare, queries, [2]) >= 0.95
    with reader.reading():
        assert read._shortcuts._sketches.last > 5_900 and read.is_consistent("vectors")


def test_a_small_index_is_exact(cities, opened):
    (store, index), chance = opened(), np.random.default_rng(1)
    vectors, queries = (clustered(chance, size, 1, 3.0) for size in (2_000, 15))
    with store.writing():
        index.add([filing(cities, n, vectors=[vector]) for n, vector in enumerate(vectors)])
        index.settle()
        assert recall(index, vectors, np.ones(len(vectors), bool), queries, None) == 1
        assert not index._shortcuts._sketches


@pytest.fixture
def gates(cities, models, large, tmp_path):
    with cities.Graph(tmp_path / "db") as graph:
        graph.load(cities.write("".join(f':g{n} a :Place ; :name "Gate {n}" .' for n in range(70))))
        graph.reindex("toy")
        yield graph


def test_a_fault_in_a_write_leaves_bitmaps_and_sketches_as_they_were(cities, gates):
    database = gates.service.store._database
    wards = cities.write("".join(f':w{n} a :Place ; :name "Clinic {n}" .' for n in range(70)))
    for table in ("postings", "settled", "sketches", "log"):

        def traced(_cursor, sql, _bindings, table=table):
            if sql.startswith((f"INSERT INTO {table}", f"UPDATE {table}")):
                raise apsw.FullError("the disk is full")
            return True

        database.exec_trace = traced
        with pytest.raises(cities.InputError, match="store-full"):
            gates.load(wards)
        database.exec_trace = None
        assert ids(gates.search("clinic", "Place")) == []
    add(gates, "quay", "North Quay")
    gates.load(wards)
    gates.delete(EX + "w7")
    assert ids(gates.search("infirmary 8", "Place"))[0] == "w8"
    assert "w7" not in ids(gates.search("clinic 7", "Place"))
    assert gates.health()["ok"]


@pytest.mark.parametrize(
    ("sql", "channel", "is_down"),
    [
        ("DELETE FROM postings1 WHERE key = 'gate'", "keyword", False),
        ("UPDATE postings1 SET places = x'00' WHERE key = 'gate'", "keyword", True),
        ("DROP TABLE postings1", "keyword", True),
        ("UPDATE sketches1 SET block = zeroblob(length(block))", "vector", False),
        ("UPDATE sketches1 SET block = x'00'", "vector", True),
    ],
)
def test_damage_is_named_and_a_reindex_repairs_it(gates, sql, channel, is_down):
    gates.service.store._database.execute(sql)
    assert gates.search("gate", "Place").degraded == [channel] * is_down
    assert [name for name, state in states(gates).items() if state != "ready"] == [channel]
    gates.reindex()
    assert gates.health()["ok"] and len(gates.search("gate", "Place").hits) == 10
