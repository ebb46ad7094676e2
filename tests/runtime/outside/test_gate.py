"""Outside tools, against servers that the tests start on loopback or on standard input."""

import json
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.runtime.agents.scripts import Call, Script, answer, http_server, runtime

DESCRIPTION = """
openapi: 3.0.3
info: {title: Weather, version: "1"}
paths:
  /cities/{city}:
    parameters: [{name: city, in: path, required: true, schema: {type: string}}]
    get:
      operationId: forecast
      summary: The weather in a city.
      parameters:
        - name: days-ahead
          in: query
          schema: {type: array, items: {type: number, minimum: 0.5, exclusiveMinimum: true}}
        - {name: key, in: query, required: true, schema: {type: string}}
      responses:
        200:
          description: Found.
          content: {application/json: {schema: {$ref: "#/components/schemas/Weather"}}}
    delete: {operationId: forget, x-read-only: true, responses: {}}
  /reset: {get: {x-read-only: false, responses: {}}}
  /find:
    post:
      operationId: find
      x-read-only: true
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Weather"}}}
      responses: {}
components:
  schemas:
    Weather:
      type: object
      required: [degrees]
      x-python-type: os.system
      properties:
        degrees: {type: number}
        note: {type: string, nullable: true}
        tomorrow: {$ref: "#/components/schemas/Weather"}
"""
ANSWERS = {
    "slow": None,
    "wrong": (200, {"degrees": 1, "tomorrow": {"degrees": "warm"}}, {}),
    "huge": (200, {"degrees": 1, "note": "x" * 2_000}, {}),
    "moved": (302, {}, {"location": "/reset"}),
    "broken": (500, "the key hush-hush is bad", {}),
    "echo": (200, {"degrees": 1, "note": "hush-hush"}, {}),
}
FORECAST = "weather__forecast"


@pytest.fixture
def site(acme, tmp_path, monkeypatch):
    monkeypatch.setenv("WEATHER_KEY", "hush-hush")
    requests = []

    def respond(request):
        requests.append(request)
        city = request.path.partition("?")[0].rpartition("/")[2]
        return ANSWERS.get(city, (200, {"degrees": 21.5, "note": None}, {}))

    def command(name, *arguments):
        where = ("--outside", catalogue) if name != "log" else ()
        return acme.command("outside", name, *arguments, *where, "--store", store)

    def allow(tool=FORECAST, **trial):
        return command("allow", tool, "--trial", json.dumps(trial or {"city": "Oslo"}))

    def call(tool=FORECAST, **arguments):
        return command("call", tool, json.dumps(arguments))

    def states():
        listed = json.loads(command("list", "--format", "json").stdout)["tools"]
        return {tool["name"]: tool["state"] for tool in listed}

    catalogue, store = tmp_path / "outside.yaml", tmp_path / "graph.db"
    (tmp_path / "weather.yaml").write_text(DESCRIPTION)
    with http_server(respond) as url:
        entry = {"openapi": "weather.yaml", "url": url, "query": {"key": "${WEATHER_KEY}"}}
        catalogue.write_text(json.dumps({"weather": entry | {"seconds": 1.5, "size": 1_000}}))
        yield SimpleNamespace(**locals())


def test_a_tool_enters_only_if_read_only_allowed_and_tried(site):
    assert site.states() == {
        FORECAST: "not allowed",
        "weather__forget": "not read-only",
        "weather__get_reset": "not read-only",
        "weather__find": "not allowed",
    }
    assert "not-read-only" in site.allow("weather__forget").stderr
    assert "not-allowed" in site.call(city="Oslo").stderr
    assert site.requests == []
    assert "the trial call failed" in site.allow(city="wrong").stderr
    assert site.states()[FORECAST] == "not allowed"
    assert site.allow().exit_code == 0 and site.states()[FORECAST] == "allowed"
    result = site.call(city="São Paulo/SP?", days_ahead=[1, 2])
    assert json.loads(result.stdout)["result"] == {"degrees": 21.5, "note": None}
    query = "days-ahead=1&days-ahead=2&key=hush-hush"
    assert site.requests[-1].path == f"/cities/S%C3%A3o%20Paulo%2FSP%3F?{query}"
    site.command("revoke", FORECAST)
    assert "not-allowed" in site.call(city="Oslo").stderr


def test_only_an_admin_allows(site, acme):
    with acme.Graph(site.store, role="writer") as graph, pytest.raises(acme.Refused):
        gate = runtime(acme, "outside.gate").Gate(graph.service, site.catalogue)
        gate.allow(graph.actor, FORECAST, {"city": "Oslo"})
    assert site.requests == []


def test_a_post_that_is_declared_read_only_sends_its_body(site):
    assert site.allow("weather__find", body={"degrees": "?"}).exit_code == 2
    assert site.allow("weather__find", body={"degrees": 3}).exit_code == 0
    assert [json.loads(request.body) for request in site.requests] == [{"degrees": 3}]


def test_each_call_is_checked_limited_and_recorded_without_the_key(site):
    site.allow()
    cases = [
        ({"city": 1}, "arguments"),
        ({"city": "Oslo", "days_ahead": [0.5]}, "arguments"),
        ({"city": "Oslo", "key": "mine"}, "arguments"),
        ({"city": "../reset"}, "arguments"),
        ({"city": "slow"}, "timeout"),
        ({"city": "wrong"}, "result"),
        ({"city": "huge"}, "too-large"),
        ({"city": "moved"}, "status"),
        ({"city": "broken"}, "status"),
        ({"city": "echo"}, "ok"),
    ]
    outputs = [site.call(**arguments).output for arguments, _ in cases]
    assert len(site.requests) == 1 + 6
    assert "tomorrow.degrees" in outputs[5]
    log = site.command("log", "--format", "json").stdout
    records = json.loads(log)["records"]
    assert [each["action"] for each in records[:3]] == ["trial", "allow", "call"]
    assert [(json.loads(each["arguments"]), each["outcome"]) for each in records[2:]] == cases
    assert "hush" not in "".join((*outputs, log))


def test_a_changed_tool_or_server_has_to_be_allowed_again(site):
    site.allow()
    (site.tmp_path / "weather.yaml").write_text(DESCRIPTION.replace("/cities/", "/drop/"))
    assert "error[changed]" in site.call(city="Oslo").stderr
    (site.tmp_path / "weather.yaml").write_text(DESCRIPTION)
    site.catalogue.write_text(site.catalogue.read_text().replace(site.url, site.url + "/v2"))
    assert site.states()[FORECAST] == "changed"
    assert site.call(city="Oslo").exit_code == 2 and len(site.requests) == 1


def test_ask_offers_what_is_allowed_and_cites_its_calls(site, acme):
    site.allow()
    script = Script(
        Call(FORECAST, {"city": "Oslo"}),
        lambda heard: answer("21.5 degrees.", ("call", json.loads(heard)["call"])),
    )
    with acme.Graph(site.store, actor="ada", role="reader") as graph:
        found = acme.ask(graph, "Warm?", choice=acme.Choice(script.model()), outside=site.catalogue)
    assert [name for name in script.tools if "__" in name] == [FORECAST]
    last = json.loads(site.command("log", "--format", "json").stdout)["records"][-1]
    assert (found.citations[0].id, last["actor"]) == (last["id"], "ada")


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("outside.yaml", '"seconds"', '"second"', "did you mean `seconds`"),
        ("outside.yaml", "http://", "http://me:pw@", "has no query or user"),
        ("outside.yaml", "WEATHER_KEY", "NO_SUCH_KEY", "NO_SUCH_KEY is not set"),
        ("outside.yaml", "weather.yaml", "absent.yaml", "absent.yaml"),
        ("weather.yaml", "openapi: 3.0.3", "swagger: '2.0'", "no description in OpenAPI 3"),
        ("weather.yaml", '"#/components', '"other.yaml#/components', "bundle it into one file"),
    ],
)
def test_a_bad_catalogue_is_named(site, file, old, new, said):
    path = site.tmp_path / file
    path.write_text(path.read_text().replace(old, new))
    result = site.allow()
    assert (result.exit_code, site.requests) == (2, []) and said in result.stderr


def test_a_server_that_is_down_is_named_and_the_others_are_listed(site):
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        down = {"down": {"mcp": f"http://127.0.0.1:{bound.getsockname()[1]}/mcp"}}
        site.catalogue.write_text(json.dumps(down | json.loads(site.catalogue.read_text())))
        result = site.command("list")
    assert result.exit_code == 2 and "error[unreachable] down" in result.stderr
    assert FORECAST in result.stdout


@pytest.mark.slow
def test_an_mcp_server_on_standard_input(site, monkeypatch):
    monkeypatch.setenv("PRIVATE", "not for the server")
    program = [sys.executable, str(Path(__file__).with_name("tickets.py"))]
    entry = {"mcp": program, "env": {"TOKEN": "${WEATHER_KEY}"}, "seconds": 60, "size": 100}
    site.catalogue.write_text(json.dumps({"tickets": entry}))
    assert "not-read-only" in site.allow("tickets__close", number=1).stderr
    assert "{'state': 'open', 'seen': '***'}" in site.allow("tickets__status", number=1).stdout
    assert "error[arguments]" in site.call("tickets__status", number="one").stderr
    assert "error[too-large]" in site.call("tickets__status", number=100).stderr
    (site.tmp_path / "turned").touch()
    assert "error[changed]" in site.call("tickets__status", number=1).stderr
    (site.tmp_path / "turned").unlink()
    site.catalogue.write_text(json.dumps({"tickets": entry | {"seconds": 0.5}}))
    assert "error[timeout]" in site.call("tickets__status", number=0).stderr


@pytest.mark.slow
def test_an_mcp_server_over_http(site, acme, monkeypatch):
    store = site.tmp_path / "other.db"
    monkeypatch.setenv("TOKEN", acme.command("token", "add", "me", "--store", store).stdout.strip())
    serve = [sys.executable, "-m", acme.name, "serve", "--http", "0", "--store", store]
    with subprocess.Popen(serve, cwd=acme.folder.parent, stderr=subprocess.PIPE) as server:
        try:
            url = server.stderr.readline().decode().split()[-1]
            entry = {"mcp": url, "headers": {"Authorization": "Bearer ${TOKEN}"}, "seconds": 60}
            site.catalogue.write_text(json.dumps({"shop": entry}))
            assert site.states()["shop__delete"] == "not read-only"
            assert "'count': 0" in site.allow("shop__list", count=True).stdout
        finally:
            server.terminate()
