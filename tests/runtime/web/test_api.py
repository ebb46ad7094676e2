"""The HTTP API: tools, roles, conflicts, origins and bad input."""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.runtime.web.serving import ACCIDENT, DATA, T, codes, runtime, serving
from tests.support import ROOT
from tests.test_docs import blocks

JSON = {"content-type": "application/json"}


def rpc(server, method, token=None, **params):
    body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    accept = {"accept": "application/json, text/event-stream"}
    return server.request("POST", "/mcp", token, accept, json=body)


def test_one_process_serves_the_page_the_api_and_mcp(server):
    assert "<main" in server.request("GET", "/").text
    library = server.request("GET", "/static/vis-network.min.js").text[:2000]
    assert "Permission is hereby granted" in library and "vis-network" in library
    created = server.tool("create_Agency", name="Fire brigade", provenance="radio")
    through_mcp = rpc(server, "tools/call", name="get", arguments={"id": created["id"]}).json()
    assert through_mcp["result"]["structuredContent"]["entity"]["name"] == "Fire brigade"
    status = server.get("status")
    assert [status["log"][0][key] for key in ("action", "source")] == ["create_Agency", "radio"]
    assert status["sources"][0]["facts"] == 2


def test_the_document_has_a_path_for_every_tool_that_mcp_lists(unchanging):
    paths = unchanging.request("GET", "/openapi.json").json()["paths"]
    for tool in rpc(unchanging, "tools/list").json()["result"]["tools"]:
        body = paths[f"/api/tools/{tool['name']}"]["post"]["requestBody"]
        assert body["content"]["application/json"]["schema"] == tool["inputSchema"]
    manual = (ROOT / "docs/http-api.md").read_text()
    assert [p for p in paths if not p.startswith("/api/tools/") and f"{p}`" not in manual] == []


def test_roles_hold_on_every_route(server):
    version = server.get("entity", id=ACCIDENT)["version"]
    reader, writer = server.token("ada", "reader"), server.token("bo", "writer")
    for path in ("/api/session", "/openapi.json", "/api/tools", "/api/entities"):
        assert server.request("GET", path).status_code == 401
        assert server.request("GET", path, reader).status_code == 200
    assert rpc(server, "tools/list").status_code == 401
    assert server.request("GET", "/").status_code == 200
    forbidden, entity = (403, ["forbidden"]), {"id": ACCIDENT, "version": version}
    assert codes(server.post("tools/create_Agency", reader, name="A")) == forbidden
    assert codes(server.edit(ACCIDENT, version, reader, injured=9)) == forbidden
    assert codes(server.request("DELETE", "/api/entity", reader, params=entity)) == forbidden
    assert codes(server.request("GET", "/api/ontology", writer)) == forbidden
    assert codes(server.post("ontology/apply", writer, version="x")) == forbidden
    assert server.edit(ACCIDENT, version, writer, injured=9).status_code == 200
    seen = server.request("GET", "/api/status", reader).json()
    assert {each["actor"] for each in seen["log"]} == {"ada"}


def test_a_read_only_server_writes_nothing(traffic, tmp_path):
    with serving(traffic, tmp_path / "graph.db", DATA, read_only=True) as server:
        assert server.get("session")["writes"] is False
        assert codes(server.edit(ACCIDENT, injured=9)) == (403, ["read-only"])
        assert server.post("tools/create_Agency", name="A").status_code == 404


def test_of_editors_who_read_the_same_version_only_one_wins(server):
    version = server.get("entity", id=ACCIDENT)["version"]

    def edit(injured):
        body = {"id": ACCIDENT, "version": version, "values": {"injured": injured}}
        with requests.Session() as own:
            own.trust_env = False
            return own.patch(server.url + "/api/entity", json=body, timeout=60).status_code

    with ThreadPoolExecutor(6) as pool:
        statuses = dict(zip(range(10, 16), pool.map(edit, range(10, 16)), strict=True))
    assert sorted(statuses.values()) == [200] + [409] * 5
    assert statuses[server.facts(ACCIDENT)["injured"]] == 200
    stale = server.request("DELETE", "/api/entity", params={"id": ACCIDENT, "version": version})
    assert codes(stale) == (409, ["conflict"])


def test_an_edit_is_checked_whole_and_keeps_its_digits(server):
    assert codes(server.edit(ACCIDENT, injured=5, blockedLanes=9)) == (422, ["rule"])
    assert server.facts(ACCIDENT)["injured"] == 2
    assert server.edit(ACCIDENT, km="50.2000000000000000001", injured=None).status_code == 200
    facts = server.facts(ACCIDENT)
    assert (facts["km"], "injured" in facts) == ("50.2000000000000000001", False)
    changes = server.get("entity", id=ACCIDENT)["history"][0]["changes"]
    assert [(each["added"], each["text"]) for each in changes] == [
        (False, "2"),
        (False, "50.2"),
        (True, "50.2000000000000000001"),
    ]


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "https://example.org"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec-fetch-site": "same-site"},
        {"sec-fetch-site": "cross-site"},
        {"host": "example.org"},
        {"host": "127.0.0.1.example.org", "origin": "http://127.0.0.1.example.org"},
    ],
)
def test_another_origin_can_neither_read_nor_write(unchanging, headers):
    calls = ("GET", "/api/entities"), ("POST", "/api/tools/create_Agency"), ("POST", "/mcp")
    for method, path in (*calls, ("OPTIONS", "/api/entity"), ("GET", "/openapi.json")):
        response = unchanging.request(method, path, headers=headers, json={"name": "A"})
        assert codes(response) == (403, ["forbidden"])
        assert "access-control-allow-origin" not in response.headers


@pytest.mark.parametrize(
    ("body", "headers", "expected"),
    [
        ('{"id": "x"}', {"content-type": "text/plain"}, (415, ["media-type"])),
        ('{"id": ', JSON, (400, ["syntax"])),
        ("[1]", JSON, (422, ["shape"])),
        ('{"id": 1}', JSON, (422, ["shape"])),
        ('{"id": "urn:none"}', JSON, (404, ["not-found"])),
        ("[" * 5_000 + "]" * 5_000, JSON, (422, ["too-deep"])),
        (json.dumps({"id": "x" * 17 * 2**20}), JSON, (413, ["too-large"])),
    ],
    ids=range(7),
)
def test_a_bad_body_is_refused_with_its_cause(unchanging, body, headers, expected):
    assert codes(unchanging.request("POST", "/api/tools/get", None, headers, data=body)) == expected


def test_a_body_may_have_a_bom_and_crlf(unchanging):
    body = f'\ufeff{{\r\n"id": "{ACCIDENT}"\r\n}}\r\n'.encode()
    assert unchanging.request("POST", "/api/tools/get", None, JSON, data=body).status_code == 200


def test_a_bad_query_names_its_parameter(unchanging):
    response = unchanging.request("GET", "/api/neighbourhood", params={"hops": "99", "hop": "1"})
    assert {each["path"] for each in response.json()["violations"]} == {"hop", "hops"}
    assert codes(unchanging.request("GET", "/api/class?class=Acident")) == (422, ["unknown-class"])


def test_a_store_that_is_away_gives_503_and_no_address(server, traffic, monkeypatch):
    def away(*_):
        raise runtime(traffic, "errors").refusal("store-unreachable", "ada@db", "no answer")

    for module, name in (("web.entities", "list_entities"), ("server.web", "Tokens")):
        monkeypatch.setattr(runtime(traffic, module), name, away)
        response = server.request("GET", "/api/entities")
        assert codes(response) == (503, ["store-unreachable"]) and "ada" not in response.text


def test_any_other_host_needs_tokens(traffic, tmp_path):
    result = traffic.command("ui", "--store", tmp_path / "graph.db", "--host", "example.invalid")
    assert (result.exit_code, "error[no-tokens]" in result.output) == (2, True)


def test_the_examples_in_the_manual_run(server):
    [example] = blocks("docs/http-api.md", "python")
    exec(example.replace("http://127.0.0.1:8400", server.url), {})  # noqa: S102
    assert server.facts(T + "camera-49-8")["online"] is False


@pytest.mark.slow
def test_schemathesis_finds_no_server_error(traffic, tmp_path):
    from openapi_spec_validator import validate

    with serving(traffic, tmp_path / "graph.db", DATA, role="admin") as server:
        validate(server.request("GET", "/openapi.json").json())
        checks = "not_a_server_error,status_code_conformance,response_schema_conformance"
        command = [sys.executable, "-m", "schemathesis.cli", "run", server.url + "/openapi.json"]
        options = ["--checks", checks, "--phases", "fuzzing", "--max-examples", "5", "--seed", "1"]
        # The generated tools all run the same code, so those of one class stand for the rest.
        fewer = ["--exclude-path-regex", "/tools/(create|update|link)_(?!Accident|occurredOn)"]
        done = subprocess.run(
            [*command, *options, *fewer, "--suppress-health-check", "all"],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            check=False,
        )
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(re.search(r"Tested: (\d+)", done.stdout)[1]) > 40
