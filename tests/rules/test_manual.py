"""The examples of the manual and of the template do what they say."""

import pytest

from tests.support import ROOT, build_package
from tests.test_docs import blocks

TRAFFIC = ROOT / "schemas/traffic"


def test_the_rules_of_the_manual(tmp_path):
    (tmp_path / "rules.yaml").write_text(blocks("docs/rules.md", "yaml")[0])
    package = build_package(tmp_path / "o", TRAFFIC / "traffic.ttl", rules=tmp_path / "rules.yaml")
    [violation] = package.violations(TRAFFIC / "data/invalid/more-lanes-than-the-road.yaml")
    assert violation["hint"] == "give at most 2"


def test_the_investigation_of_the_manual(traffic, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    [code], [commands], [shown] = (
        blocks("docs/investigating.md", kind) for kind in ("python", "sh", "text")
    )
    exec(code.replace("traffic_ontology_tools", traffic.name), {})  # noqa: S102
    for line in commands.replace("graph.db", str(tmp_path / "graph.db")).splitlines():
        printed = traffic.command(*line.split()[1:]).stdout
    assert shown in printed


@pytest.mark.parametrize("uncommented", [False, True])
def test_the_rules_of_the_template(with_rules, uncommented):
    template = ROOT / "copier-template"
    [starter] = (template / "ontology").iterdir()
    turtle = starter.read_text().partition('"1.0.0" .')[2]
    lines = (template / "rules.yaml").read_text().splitlines()
    package = with_rules(
        turtle, "\n".join([each[2:] for each in lines[2:]] if uncommented else lines)
    )
    data = ':p a :Product ; :name "P" ; :price 1 ; :suppliedBy :s . :s a :Supplier ; :name "S" .'
    assert package.errors(data) == [("rule", "p", "sku")] * uncommented
