import gc
import os
import sys
from functools import partial

import pytest
from hypothesis import HealthCheck, settings

from tests.postgres import postgres  # noqa: F401
from tests.stores import graph_server, pace_on_postgresql, schemas, store, stores  # noqa: F401
from tests.support import ROOT, build_package, build_turtle

# Each built package imports the runtime anew, which without bytecode means compiling it anew.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests that take minutes")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if pace := pace_on_postgresql(item):
            item.add_marker(pace)
    if config.getoption("--slow"):
        return
    left_out = {"slowest"} if os.environ.get("CI") else {"slowest", "slow"}
    config.hook.pytest_deselected(items=[item for item in items if left_out & {*item.keywords}])
    items[:] = [item for item in items if not left_out & {*item.keywords}]


def pytest_runtest_teardown():
    # Imported packages are never freed, and each full collection would walk them all again.
    gc.freeze()


@pytest.fixture
def build(tmp_path):
    """Builds a package from Turtle."""
    return partial(build_turtle, tmp_path)


@pytest.fixture(scope="session")
def acme(tmp_path_factory):
    return build_package(tmp_path_factory.mktemp("acme"), ROOT / "schemas/acme")


@pytest.fixture(scope="session")
def mops(tmp_path_factory):
    return build_package(tmp_path_factory.mktemp("mops"), ROOT / "schemas/mops")
