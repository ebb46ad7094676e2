import pytest

from tests.support import ROOT, build_package, build_turtle


@pytest.fixture(scope="session")
def traffic(tmp_path_factory):
    return build_package(tmp_path_factory.mktemp("traffic"), ROOT / "schemas/traffic")


@pytest.fixture(scope="session")
def with_rules(tmp_path_factory):
    """Builds a package from Turtle and the text of a `rules.yaml`."""

    def build(turtle, rules, **options):
        folder = tmp_path_factory.mktemp("ruled")
        (folder / "rules.yaml").write_text(rules, encoding="utf-8")
        return build_turtle(folder, turtle, rules=folder / "rules.yaml", **options)

    return build
