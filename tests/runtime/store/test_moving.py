"""A store in the other database is the same store."""

import random
from itertools import count, pairwise

import pytest

from tests.runtime.graphs import LAMP, codes, refusal, runtime
from tests.runtime.search.cities import toy_model
from tests.stores import tamper
from tests.support import EX, ROOT

DATA = sorted((ROOT / "schemas/acme/data/valid").iterdir())


@pytest.fixture
def models(acme, monkeypatch):
    monkeypatch.setattr(runtime(acme, "search.embedding"), "_loaded", {"toy": toy_model()})


def fill(acme, store, folder):
    """Something of each kind that a store keeps."""
    graph = acme.Graph(store, actor="ann", base="urn:shop:")
    graph.load(*DATA, allow=["dangling-reference"])
    graph.reindex("toy")
    maker = graph.add({"type": "Supplier", "name": "青云 car \0\1"}, idempotency_key="k")
    graph.merge(graph.add({"type": "Supplier", "name": "Brightworks"}), "acme:brightworks")
    graph.set("acme:lamp", acme.properties.name, "Reading lamp")
    refusal(acme, graph.add, {"type": "PhysicalProduct", **LAMP})
    (folder / "notes.md").write_text("# Notes\n\nThe scarf is knitted in Bergen.")
    for command in (("token", "add", "bob"), ("documents", folder / "notes.md")):
        assert acme.command(*command, "--store", store).exit_code == 0
    with graph.service.store.writing():
        graph.service.store.set("outbox", '["http://127.0.0.1:1/update", null]', "2")
        graph.service.store.rows.declare("links", [])
        graph.service.store._database.insert("pairs", [(1, "urn:a", "urn:b")])
    return graph, maker


def all_of(acme, store):
    with acme.Graph(store, read_only=True) as graph:
        state = graph.health()
        assert state.pop("store") and state.pop("format") and state["ok"]
        with graph.service.reading():
            tables = graph.service.store.contents()
            rows = {(table, row) for table, own in tables for row in own if row[0] != "search"}
            index = graph.service.indexer.index(graph.service.indexer.settings())
            items = index.after(0)
            vectors = {items[n]: own for n, own in index.vectors_of(items).items()}
        texts = "automobile", "青云", "knitting bergen", "lamp"
        found = [graph.search(text, limit=1).to_json() for text in texts]
        return (
            state,
            rows,
            vectors,
            found,
            graph.export(),
            graph.history("acme:lamp"),
            graph.audit(),
        )


def test_a_store_moves_there_and_back_with_all_that_it_holds(acme, models, schemas, tmp_path):
    places = tmp_path / "graph.db", schemas.new(), schemas.new(), tmp_path / "back.db"
    _, maker = fill(acme, places[0], tmp_path)
    before = all_of(acme, places[0])
    assert [each["hits"][0]["kind"] for each in before[3]] == ["entity"] * 2 + ["passage", "entity"]
    acme.Graph(places[2]).close()  # A server has been started there already.
    for source, target in pairwise(places):
        moved = acme.command("move", target, "--store", source)
        assert moved.stdout.startswith("Moved ") and "s3cret" not in moved.output
        assert all_of(acme, target) == all_of(acme, source) == before
    for place in places[1::2]:
        with acme.Graph(place, actor="ann") as graph:
            again = {"type": "Supplier", "name": "青云 car \0\1"}
            assert graph.add(again, idempotency_key="k") == maker
            graph.revert(5)
            assert graph.search("desk lamp").match and graph.health()["ok"]


def test_a_target_that_holds_anything_is_refused_and_left(acme, stores, tmp_path):
    source, with_facts, with_a_token = tmp_path / "graph.db", stores.new(), stores.new()
    acme.command("load", DATA[0], "--store", source)
    acme.command("load", DATA[1], "--store", with_facts)
    acme.command("token", "add", "bob", "--store", with_a_token)
    for target, shown in ((with_facts, ["export"]), (with_a_token, ["token", "list"])):
        before = acme.command(*shown, "--store", target).stdout
        result = acme.command("move", target, "--store", source)
        assert result.exit_code == 2 and "this store is not empty" in result.stderr
        assert acme.command(*shown, "--store", target).stdout == before != ""


def test_a_move_that_fails_at_any_step_leaves_no_store(acme, store, tmp_path):
    source, move = tmp_path / "graph.db", runtime(acme, "service.moving").move
    acme.command("load", *DATA, "--store", source)
    for failing in count():
        steps = count()

        def progress(*_, steps=steps, failing=failing):
            if next(steps) == failing:
                raise KeyboardInterrupt

        try:
            move(str(source), store, progress)
            break
        except KeyboardInterrupt:
            assert "error[no-store]" in acme.command("health", "--store", store).stderr
    assert failing > 3 and acme.command("health", "--store", store).exit_code == 0


def test_a_move_is_given_up_if_a_write_would_be_left_behind(acme, store, tmp_path):
    graph, move = acme.Graph(store), runtime(acme, "service.moving").move
    with pytest.raises(acme.InputError, match="stop its servers first"):
        move(
            store, str(tmp_path / "new.db"), lambda *_: graph.add({"type": "Supplier", "name": "A"})
        )
    tamper(graph, "DROP TABLE items0")
    assert (
        "run `reindex` first" in acme.command("move", tmp_path / "new.db", "--store", store).stderr
    )
    assert not list(tmp_path.iterdir())


def test_names_and_values_of_any_length_and_script_sort_and_are_found_alike(build, store, tmp_path):
    package = build(":A a owl:Class . :v a owl:DatatypeProperty . :p a owl:ObjectProperty .")
    pick = random.Random(0)
    long = "".join(chr(pick.randrange(0x20000, 0x2A000)) for _ in range(900))  # Incompressible.
    ends = ["a", "B", "a-b", "ab", "é", "Z", "_", *(f"{long}{n}" for n in range(40)), long[:200]]
    names, texts = (
        [EX + end for end in ends],
        [long, long + "x", "\0", "\1", "\1\1", "\1\2\0", "\\"],
    )
    graph = package.Graph(store, actor=long)
    with graph.transaction(source=long + "\0"):
        for name in names:
            graph.add({"id": name, "type": "A", "p": [names[-2]], f"urn:{long}": 1})
        for name in names[7:10]:
            graph.set(name, package.properties.v, *texts)
    label = {"type": "A", "http://www.w3.org/2000/01/rdf-schema#label": long[::-4]}
    named = graph.add(label, idempotency_key=long)
    twin = graph.add(label, idempotency_key=long + "x")
    assert graph.add(label, idempotency_key=long) == named != twin
    assert graph.search(long[::-4], "A").hits[0].id in (named, twin)
    query = graph.query(package.models.A)
    assert query.refs()[: len(names)] == sorted(names)
    assert query.where(package.properties.v, "=", long + "x").refs() == names[7:10]
    assert sorted(graph.document(names[8])["v"]) == sorted(texts)
    assert codes(refusal(package, graph.delete, names[-2])) == ["referenced"]
    graph.delete(names[8])
    assert names[8] not in graph and names[9] in graph and graph.health()["ok"]
    assert {fact.added.source for fact in graph.history(names[8])} == {long + "\0"}
    graph.backup(tmp_path / "copy.db")
    assert package.Graph(tmp_path / "copy.db").export() == graph.export()


def test_a_few_records_of_a_node_are_its_latest(acme, store):
    graph = acme.Graph(store)
    ref = graph.add({"type": "Supplier", "name": "0"})
    for number in range(1, 5):
        graph.set(ref, acme.properties.name, str(number))
    with graph.service.reading():
        assert [each.removed for each in graph.service.store.records(ref, 1)] == [5, None]
