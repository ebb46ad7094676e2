import pytest

from tests.runtime.search.cities import ONTOLOGY, part, toy_model
from tests.support import ROOT, build_package, build_turtle


@pytest.fixture(scope="session")
def cities(tmp_path_factory):
    return build_turtle(tmp_path_factory.mktemp("cities"), ONTOLOGY)


@pytest.fixture(scope="session")
def motorway(tmp_path_factory):
    return build_package(tmp_path_factory.mktemp("motorway"), ROOT / "schemas/traffic")


@pytest.fixture
def large(cities, monkeypatch):
    """A SQLite index counts as large from its first item, and from its 64th vector."""
    for name, size in (("MANY_ITEMS", 1), ("MANY_VECTORS", 64), ("BLOCK", 64)):
        monkeypatch.setattr(part(cities, "store.sqlite_shortcuts"), name, size)
    monkeypatch.setattr(part(cities, "store.postings"), "RUN", 32)


@pytest.fixture
def models(cities, monkeypatch):
    """The models that this machine has."""
    loaded = {"toy": toy_model(), "other": toy_model("other", 997)}
    monkeypatch.setattr(part(cities, "search.embedding"), "_loaded", loaded)
    return loaded


@pytest.fixture
def graph(cities, models, stores):
    with cities.Graph(stores.private()) as graph:
        yield graph
