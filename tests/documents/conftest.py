import pytest

from .sources import LAB, ORDER, built


@pytest.fixture(scope="package")
def orders(tmp_path_factory):
    return built(tmp_path_factory.mktemp("orders"), {"order.schema.json": ORDER})


@pytest.fixture(scope="package")
def lab(tmp_path_factory):
    return built(tmp_path_factory.mktemp("lab"), {"lab.yaml": LAB})
