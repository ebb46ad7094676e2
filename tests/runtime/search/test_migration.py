"""A store that release 0.1.0 wrote opens whole, and gains what a large store needs.

That release's code made the file: a hospital, a mill that was renamed, a forge that was deleted
and 100 gates, with the toy model's vectors.
"""

import gzip
import sys
from contextlib import closing
from pathlib import Path

import apsw
import pytest

from tests.runtime.search.cities import add, ids, states
from tests.support import EX

READY = dict.fromkeys(("exact", "keyword", "vector"), "ready")


@pytest.fixture
def released(tmp_path):
    packed = Path(__file__).with_name("released-0.1.0.db.gz")
    (tmp_path / "graph.db").write_bytes(gzip.decompress(packed.read_bytes()))
    return tmp_path / "graph.db"


def sql(path, statement):
    with closing(apsw.Connection(str(path))) as database:
        return database.execute(statement).fetchall()


def assert_searchable(graph):
    assert ids(graph.search("clinic", "Place")) == ["ward"]
    assert ids(graph.search("watter", "Place")) == ids(graph.search("青云", "Place")) == ["mill"]
    assert ids(graph.search("gates 42", "Place"))[0] == "gate42"
    assert ids(graph.search("forge", "Place")) == []


@pytest.mark.usefixtures("models", "large")
def test_it_is_migrated_with_all_that_it_holds(cities, released):
    tables = [f"SELECT * FROM {table}" for table in ("facts", "history", "log", "vectors1")]
    before = [sql(released, table) for table in tables]
    with cities.Graph(released) as graph:
        assert_searchable(graph)
        assert [sql(released, table) for table in tables] == before
        assert sql(released, "PRAGMA user_version") == [(2,)]
        assert sql(released, "SELECT items > 0, centre NOTNULL FROM settled1") == [(1, 1)]
        add(graph, "quay", "North Quay")
        graph.delete(EX + "gate42")
        found = ids(graph.search("quay 42", "Place"))
        assert found[0] == "quay" and "gate42" not in found
        assert graph.health()["ok"]
        graph.reindex()
        assert states(graph) == READY


@pytest.mark.usefixtures("models", "large")
def test_a_reader_leaves_it_as_it_was_and_follows_a_writer_that_migrates_it(cities, released):
    before = released.read_bytes()
    with cities.Graph(released, read_only=True) as reader:
        assert_searchable(reader)
        assert released.read_bytes() == before
        with cities.Graph(released) as writer:
            add(writer, "quay", "North Quay")
        assert ids(reader.search("quay", "Place")) == ["quay"]


@pytest.mark.usefixtures("models", "large")
def test_it_is_migrated_without_the_extra(cities, released, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "numpy", None)
        cities.Graph(released).close()
    with cities.Graph(released) as graph:
        assert_searchable(graph)
        add(graph, "quay", "North Quay")
    assert sql(released, "SELECT count(*) FROM sketches1") == [(2,)]


@pytest.mark.usefixtures("models", "large")
def test_it_opens_with_a_lost_index_which_a_reindex_repairs(cities, released):
    sql(released, "DROP TABLE items1")
    with cities.Graph(released) as graph:
        graph.reindex()
        assert_searchable(graph)


def test_the_package_of_another_ontology_leaves_it_as_it_was(motorway, released):
    before = released.read_bytes()
    with pytest.raises(motorway.InputError, match="other-ontology"):
        motorway.Graph(released)
    assert released.read_bytes() == before


@pytest.mark.slow
@pytest.mark.usefixtures("models")
def test_it_moves_to_postgresql_and_is_left_as_it_was(cities, released, schemas):
    before, url = released.read_bytes(), schemas.new()
    assert cities.command("move", url, "--store", released).exit_code == 0
    assert released.read_bytes() == before
    with cities.Graph(url) as graph, cities.Graph(released) as old:
        assert_searchable(graph)
        assert (graph.export(), graph.audit()) == (old.export(), old.audit())
        assert graph.history(EX + "mill") == old.history(EX + "mill") and graph.health()["ok"]
