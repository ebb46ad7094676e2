"""The examples in the pages on extracting and asking run, and say what is so."""

import json
import re
import shlex
import sys

import pytest

from ontoc.runtime.outside.catalogue import read_servers
from tests.runtime.agents.scripts import Call, Script
from tests.runtime.agents.test_extraction import WHOLE, WITHOUT_LOADING, synthesis
from tests.support import ROOT, build_package
from tests.test_docs import blocks

pytestmark = pytest.mark.slow

EXTRACTING, ASKING = "docs/extracting.md", "docs/asking.md"


@pytest.fixture(autouse=True)
def checkout(tmp_path, monkeypatch):
    (tmp_path / "schemas").symlink_to(ROOT / "schemas")
    monkeypatch.chdir(tmp_path)


def run_python(page, name, package, script, monkeypatch):
    monkeypatch.setitem(sys.modules, name, sys.modules[package.name])
    with script.served() as url:
        monkeypatch.setenv("ONTOC_BASE_URL", url)
        monkeypatch.setenv("ONTOC_MODEL", "mock")
        exec(blocks(page, "python")[0], names := {})  # noqa: S102
    return names


def test_the_one_command_measures_accuracy(mops):
    _, *words = shlex.split(blocks(EXTRACTING, "sh")[0].replace("\\\n", ""))
    with Script(WHOLE, synthesis(order=2)).served() as url:
        result = mops.command(*words, "--base-url", url)
    assert re.search(r"all facts +1.000 +1.000 +1.000 +43 +43 +43", result.stdout)


def test_a_run_prints_what_the_page_shows(mops):
    command, output = blocks(EXTRACTING, "console")[0].split("\n", 1)
    with Script(WITHOUT_LOADING, WHOLE).served() as url:
        result = mops.command(*shlex.split(command)[2:], "--base-url", url)
    printed = result.stdout.replace(mops.ledger["name"], "mops-ontology-tools")
    assert re.fullmatch(re.escape(output).replace("…", ".*"), printed), printed


def test_the_proposal_passes_from_python(mops, monkeypatch):
    script = Script(Call("submit", json.loads(blocks(EXTRACTING, "json")[0])))
    report = run_python(EXTRACTING, "mops_ontology_tools", mops, script, monkeypatch)["report"]
    assert (report.status, report.facts) == (0, 6)


def test_the_answer_passes_from_python(tmp_path, monkeypatch):
    traffic = build_package(tmp_path / "out", ROOT / "schemas/traffic")
    script = Script(Call("answer", json.loads(blocks(ASKING, "json")[0])))
    assert run_python(ASKING, "traffic_ontology_tools", traffic, script, monkeypatch)[
        "answer"
    ].answered


def test_the_catalogue_is_one(tmp_path):
    (tmp_path / "outside.yaml").write_text(blocks(ASKING, "yaml")[0])
    servers = read_servers(tmp_path / "outside.yaml")
    assert (servers["tickets"].seconds, servers["tickets"].size) == (10, 40_000)
