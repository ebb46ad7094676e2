"""The facts and the three indexes change together, whatever fails and whoever is reading."""

import os
import subprocess
import sys
import threading
from itertools import count, pairwise

import apsw
import pytest

from tests.runtime.search.cities import add, ids, part, states, toy_model
from tests.support import EX, ROOT

NAMES = ("Alpha Mill", "Beta Forge", "Gamma Quay", "Delta Wharf")
READY = dict.fromkeys(("exact", "keyword", "vector"), "ready")


def stocked(package, store):
    graph = package.Graph(store)
    add(graph, "a", NAMES[0])
    add(graph, "b", alias=NAMES[1])
    graph.reindex("toy")
    return graph


def agreed(package, graph):
    """Who has each name. In one state of the store, the facts and each channel must say so."""
    search = part(package, "service.searching").search
    with graph.service.reading():
        stated = {name: [] for name in NAMES}
        for place in graph.query(package.models.Place):
            document = graph.document(place.id)
            for name in {document.get("name"), document.get("alias")} & {*NAMES}:
                stated[name].append(str(place.id))
        for channel in READY:
            for name in NAMES:
                found = search(graph.service, name, of_class="Place", channels=[channel])
                assert ([hit.id for hit in found.hits], found.degraded) == (stated[name], [])
    return stated


def rename_and_add(package, graph):
    with graph.transaction():
        graph.set(EX + "a", package.properties.name, NAMES[2])
        add(graph, "c", NAMES[3])


OPERATIONS = {
    "write": rename_and_add,
    "delete": lambda _, graph: graph.delete(EX + "a"),
    "merge": lambda _, graph: graph.merge(EX + "a", EX + "b"),
    "load": lambda package, graph: graph.load(package.write(f':c a :Place ; :name "{NAMES[2]}" .')),
    "reindex": lambda _, graph: graph.reindex("other"),
}
EACH = [pytest.param(n, marks=[pytest.mark.slow] * (n != "write")) for n in OPERATIONS]


def at_each_step(graph, models, step):
    """Call `step` before each SQL statement that is not a read, and each use of a model."""

    def traced(_cursor, sql, _bindings):
        if not sql.lstrip().startswith(("SELECT", "WITH RECURSIVE", "SET")) and sql != traced.last:
            traced.last = sql
            step()
        return True

    traced.last = ""
    database = graph.service.store._database
    if isinstance(database, apsw.Connection):
        database.exec_trace = traced
    else:
        own = type(database)
        database.execute = lambda sql, *more: (
            traced(0, sql, 0) and own.execute(database, sql, *more)
        )
        database.commit = lambda: traced(0, "COMMIT", 0) and own.commit(database)
    for name, model in (("toy", toy_model()), ("other", toy_model("other", 997))):
        models[name] = lambda texts, model=model: (step(), model(texts))[1]


@pytest.mark.parametrize("name", EACH)
def test_a_fault_at_any_step_leaves_all_as_it_was(cities, models, name, store):
    graph = stocked(cities, store)
    before = agreed(cities, graph), graph.health()["indexes"]
    for failing in count():
        steps = count()

        def step(steps=steps, failing=failing):
            if next(steps) == failing:
                raise apsw.FullError("the disk is full")

        at_each_step(graph, models, step)
        try:
            OPERATIONS[name](cities, graph)
            break
        except (cities.InputError, apsw.FullError):
            at_each_step(graph, models, lambda: None)
            now = agreed(cities, graph), graph.health()["indexes"]
            if now != before:  # Only the report of a finished reindex comes after its commit.
                assert name == "reindex"
                break
    at_each_step(graph, models, lambda: None)
    assert failing > 10
    assert (agreed(cities, graph), graph.health()["indexes"]) != before
    assert states(graph) == READY


@pytest.mark.parametrize("name", EACH)
def test_a_reader_sees_them_agree_at_every_step(cities, models, name, store):
    graph, seen = stocked(cities, store), []
    reader, turn = cities.Graph(store, read_only=True), threading.Lock()

    def read():
        if turn.acquire(blocking=False):  # The reader uses the models too.
            model = reader.health(quick=True)["indexes"]["vector"]["model"]
            seen.append((agreed(cities, reader), model))
            turn.release()

    at_each_step(graph, models, read)
    OPERATIONS[name](cities, graph)
    read()
    assert len(seen) > 10
    assert sum(one != other for one, other in pairwise(seen)) == 1


def test_writes_go_on_during_a_reindex_and_none_is_lost(cities, models, store):
    graph, writer = stocked(cities, store), cities.Graph(store)
    writes, model = [OPERATIONS["write"], OPERATIONS["merge"]], models["other"]

    def embed(texts):
        if writes and {NAMES[0], NAMES[2]} & {*texts}:
            writes.pop(0)(cities, writer)
        return model(texts)

    models["other"] = embed
    graph.reindex("other")
    assert not writes
    assert list(agreed(cities, writer).values()) == [[], [EX + "a"], [EX + "a"], [EX + "c"]]
    assert states(writer) == READY


def test_a_later_reindex_takes_the_place_of_an_earlier_one(cities, models, store):
    graph, model = stocked(cities, store), models["other"]

    def embed(texts):
        if NAMES[0] in texts:
            cities.Graph(store).reindex("toy")
        return model(texts)

    models["other"] = embed
    with pytest.raises(cities.InputError, match="another reindex has started"):
        graph.reindex("other")
    assert (states(graph), graph.health()["indexes"]["vector"]["model"]) == (READY, "toy")


def test_a_rolled_back_vector_is_not_remembered(cities, models, store):
    graph, item = stocked(cities, store), part(cities, "store.index").Item
    with pytest.raises(KeyboardInterrupt), graph.service.store.writing():
        graph.service.indexer.put([item("passage", "p", text="automobile")])
        assert ids(graph.search("car", kinds=["passage"])) == ["p"]
        raise KeyboardInterrupt
    add(graph, "h", "Hospital")
    assert (ids(graph.search("clinic", "Place")), ids(graph.search("car", "Place"))) == (["h"], [])


KILLED = """
import os, sys, itertools, importlib
from tests.runtime.search import test_atomicity as t
from tests.support import Package, Path
package = Package(Path(sys.argv[1])); importlib.import_module(package.name)
graph, steps = package.Graph(sys.argv[2]), itertools.count()
models = t.part(package, "search.embedding")._loaded
t.at_each_step(graph, models, lambda: next(steps) == int(sys.argv[4]) and os._exit(9))
t.OPERATIONS[sys.argv[3]](package, graph)
"""


@pytest.mark.slow
@pytest.mark.parametrize(("name", "step"), [("write", 12), ("reindex", 40)])
def test_a_killed_process_leaves_all_as_it_was(cities, models, name, step, store):
    graph = stocked(cities, store)
    before = agreed(cities, graph), graph.health()["indexes"]
    command = [sys.executable, "-c", KILLED, cities.folder, store, name, str(step)]
    path = os.pathsep.join(map(str, (cities.folder.parent, ROOT, ROOT / "generator")))
    assert subprocess.run(command, env={"PYTHONPATH": path}, check=False).returncode == 9
    assert (agreed(cities, graph), graph.health()["indexes"]) == before
    rename_and_add(cities, graph)
    graph.reindex("other")
    assert states(graph) == READY
    sql = "SELECT name FROM sqlite_schema"
    if "://" in store:
        sql = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema"
    with graph.service.reading():
        tables = graph.service.store._database.execute(sql)
        assert sum(name.startswith("items") for (name,) in tables) == 1
