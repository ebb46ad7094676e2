"""Places for graphs, in each kind of store. A test that takes `stores` or `store` runs on both."""

import os
import re
from itertools import count

import pytest

from tests.postgres import has_pgvector

_numbers = count(1)
_LONG = re.compile("test_(sequences|durability|hubs)").search
_MORE_OF_THE_SAME = re.compile(
    "many_more|half_write.*200|test_constructs|no_argument_of_any_tool|postgresql-postgresql"
    "|a_fault_at_any_step.*(delete|merge|load|reindex)"
).search


class Files:
    is_sqlite = True

    def __init__(self, folder):
        self._folder = folder

    def new(self):
        return str(self._folder / f"graph-{next(_numbers)}.db")

    def private(self):
        """A place that only one `Graph` will open."""
        return ":memory:"


class Schemas:
    is_sqlite = False

    def __init__(self, server):
        self.server = server

    def new(self):
        return f"{self.server.url('graphs')}?schema=graph_{next(_numbers)}"

    private = new


def with_graphs(server):
    """Give a server a database whose locale sorts otherwise than code points do."""
    locale = "LOCALE_PROVIDER icu ICU_LOCALE 'en'"
    server.run(f"CREATE DATABASE graphs TEMPLATE template0 {locale} STRATEGY file_copy")
    return server


def need_pgvector():
    if not has_pgvector():
        reason = "PostgreSQL with pgvector is not on the PATH"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def graph_server(request):
    need_pgvector()
    return with_graphs(request.getfixturevalue("postgres"))


@pytest.fixture(scope="module")
def schemas(graph_server):
    yield Schemas(graph_server)
    # Most tests leave their graphs open.
    graph_server.disconnect("graphs")


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def stores(request, tmp_path_factory):
    if request.param == "sqlite":
        return Files(tmp_path_factory.mktemp("graphs"))
    return request.getfixturevalue("schemas")


def pace_on_postgresql(item):
    """A plain run tries it with the quick tests of the store itself, and CI with the others too.

    Only `--slow` adds those that take long, and differ from the rest only in their data.
    """
    given = getattr(item, "callspec", None)
    if not given or given.params.get("stores") != "postgresql":
        return None
    if _MORE_OF_THE_SAME(item.nodeid):
        return pytest.mark.slowest
    is_quick = item.path.parent.name == "store" and not _LONG(item.nodeid)
    return None if is_quick else pytest.mark.slow


@pytest.fixture
def store(stores):
    """A place that has no store yet."""
    return stores.new()


def tamper(graph, sql):
    """Change a graph's tables behind its back."""
    store = graph.service.store
    with store.writing():
        for statement in sql.split(";"):
            store._database.execute(statement)
