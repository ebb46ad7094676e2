import shutil

import pytest

from tests.runtime.web.serving import DATA, TRAFFIC, serving
from tests.support import build_package


@pytest.fixture(scope="session")
def traffic(tmp_path_factory):
    return build_package(tmp_path_factory.mktemp("traffic"), TRAFFIC)


@pytest.fixture
def server(traffic, tmp_path):
    with serving(traffic, tmp_path / "graph.db", DATA) as running:
        yield running


@pytest.fixture(scope="module")
def unchanging(traffic, tmp_path_factory):
    """A server for the tests that write nothing."""
    with serving(traffic, tmp_path_factory.mktemp("store") / "graph.db", DATA) as running:
        yield running


@pytest.fixture
def project(tmp_path):
    return shutil.copytree(TRAFFIC, tmp_path / "project")


@pytest.fixture
def editable(traffic, project, tmp_path):
    with serving(traffic, tmp_path / "graph.db", DATA, project=project, role="admin") as running:
        yield running
