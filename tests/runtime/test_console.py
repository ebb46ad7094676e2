"""What the commands say to someone who has got one wrong."""

import json

import pytest

from tests.support import ROOT


@pytest.fixture
def run(acme, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert acme.command("load", ROOT / "schemas/acme/data/valid/catalogue.ttl").exit_code == 0
    return acme.command


@pytest.mark.parametrize("command", ["investigate", "history", "cite"])
def test_a_name_in_place_of_an_id_gets_the_id(run, command):
    result = run(command, "Desk lamp")
    assert (result.exit_code, "help: did you mean `acme:lamp`?" in result.stderr) == (2, True)
    assert "help: `search` finds ids" in run(command, "acme:nothing").stderr


def test_only_a_search_that_could_have_done_better_warns(run):
    assert run("search", "Desk lamp").stderr == ""
    assert run("search", "desk").stderr.startswith("warning[degraded] vector")


def test_an_empty_list_is_no_line(run):
    assert run("token", "list").stdout == run("documents").stdout == ""


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--host", "localhost"], "help: add --http PORT"),
        (["--toolset", "create,Suplier"], "did you mean `Supplier`?"),
        (["--handlers", "mine.py"], "mine.py:2: ZeroDivisionError"),
        (["--handlers", "absent"], "help: name a .py file or an installed module"),
    ],
)
def test_a_server_that_cannot_start_says_why(run, tmp_path, arguments, said):
    (tmp_path / "mine.py").write_text("import json\n1 / 0\n")
    result = run("serve", *arguments)
    assert (result.exit_code, said in result.stderr) == (2, True), result.stderr


def test_sync_reports_endpoints_in_json_too(acme, run, monkeypatch):
    monkeypatch.setattr(f"{acme.name}._runtime.service.outbox.sync", lambda *_, again: 3)
    report = json.loads(run("sync", "--endpoint", "http://localhost/", "--format=json").stdout)
    assert report["endpoints"] == [{"url": "http://localhost/", "sent": 3}]
