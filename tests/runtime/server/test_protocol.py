"""MCP itself: the SDK's client against servers that are started here, on stdio and on loopback."""

import json
import os
import shutil
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import contextmanager
from threading import Timer

import anyio
import httpx2
import pytest
from mcp import Client, MCPError, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from tests.runtime.graphs import codes, environment, runtime
from tests.support import ROOT, SHARED, build_package, needs_shared, ontoc_command

ERAS = {"legacy": "2025-", "auto": "2026-"}


async def repair_the_catalyst(client, era):
    async def call(name, /, **arguments):
        result = await client.call_tool(name, arguments)
        assert json.loads(result.content[0].text) == result.structured_content
        assert bool(result.is_error) == ("violations" in result.structured_content)
        return result.structured_content

    assert client.protocol_version.startswith(ERAS[era])
    assert "create_Catalyst" in [tool.name for tool in (await client.list_tools()).tools]
    catalyst = {"name": "Pd/C", "support": "activated carbon"}
    [missing] = (await call("create_Catalyst", **catalyst))["violations"]
    assert missing["code"] == "min-count" and "metalLoading" in missing["hint"]
    made = await call("create_Catalyst", **catalyst, metalLoading={"value": 5, "unit": "wt%"})
    reaction = await call("create_Reaction", name="Hydrogenation")
    await call("link_catalyses", subject=made["id"], object=reaction["id"])
    entity = (await call("get", id=made["id"]))["entity"]
    assert made["created"] and entity["catalyses"] == [reaction["id"]]
    assert entity["metalLoading"] == {"type": "Loading", "unit": "wt%", "value": "5"}
    report = await call("audit")
    assert (report["violations_met"], report["violations_repaired"], report["failures"]) == (
        1,
        1,
        [],
    )
    with pytest.raises(MCPError) as caught:
        await client.call_tool("create_Unicorn", {})
    assert caught.value.code == -32602


def drive(server, era):
    async def run():
        async with Client(server, mode=era) as client:
            await repair_the_catalyst(client, era)

    anyio.run(run)


@pytest.mark.slow
def test_the_catalyst_is_repaired_against_an_installed_wheel_in_both_eras(tmp_path):
    def run(*command):
        return subprocess.run(
            list(map(str, command)), cwd=tmp_path, capture_output=True, text=True, check=False
        )

    assert (
        ontoc_command("build", ROOT / "schemas/mops", "-o", tmp_path / "mops", "--wheel").exit_code
        == 0
    )
    [wheel], uv = tmp_path.glob("mops/**/*.whl"), (sys.executable, "-m", "uv")
    program = tmp_path / "venv/bin/mops-ontology-tools"
    run(*uv, "venv", "venv", "--python", sys.executable).check_returncode()
    run(*uv, "pip", "install", "-p", "venv", wheel).check_returncode()
    assert run(program, "load", ROOT / "schemas/mops/data/valid/mop-1.yaml").returncode == 0
    assert "mops-ontology-tools[server]" in run(program, "serve").stderr
    run(*uv, "pip", "install", "-p", "venv", f"{wheel}[server]").check_returncode()
    for era in ERAS:
        arguments = ["serve", "--store", str(tmp_path / f"{era}.db")]
        drive(StdioServerParameters(command=str(program), args=arguments), era)
        assert run(program, "health", "--store", f"{era}.db").returncode == 0


@contextmanager
def serving(package, store, *options, **pipes):
    command = [sys.executable, "-m", package.name, "serve", "--store", store, *options]
    pipes = pipes or {"stderr": subprocess.PIPE}
    with subprocess.Popen(
        list(map(str, command)), env=environment(package), text=True, **pipes
    ) as server:
        watchdog = Timer(60, server.kill)
        watchdog.start()
        try:
            yield server
        finally:
            watchdog.cancel()
            server.kill()


def post(url, body, **headers):
    headers = {"Content-Type": "application/json", "Accept": "application/json", **headers}
    try:
        with urllib.request.urlopen(urllib.request.Request(url, body.encode(), headers)) as answer:
            return answer.status
    except urllib.error.HTTPError as error:
        return error.code
    except (urllib.error.URLError, ConnectionError):  # It hung up on a body that was too large.
        return 413


def message(number, method, **params):
    return json.dumps({"jsonrpc": "2.0", "id": number, "method": method, "params": params})


def test_http_is_open_on_loopback_until_there_are_tokens_and_then_has_roles(mops, tmp_path, store):
    listing = message(1, "tools/list")

    def token(*arguments):
        return mops.command("token", *arguments, "--store", store).stdout.strip()

    async def call(secret, era, name, /, **arguments):
        async with (
            httpx2.AsyncClient(headers={"Authorization": f"Bearer {secret}"}) as http,
            Client(streamable_http_client(url, http_client=http), mode=era) as client,
        ):
            return (await client.call_tool(name, arguments)).structured_content

    with serving(mops, store, "--http", 0) as server:
        url = server.stderr.readline().split()[-1]
        assert url.startswith("http://127.0.0.1:")
        assert post(url, listing, Origin="https://example.org") == 403
        assert post(url, "{") == post(url, "[" * 100_000) == 400
        assert post(url, " " * 5_000_000) == 413
        drive(url, "auto")
        ann, bob = token("add", "ann", "--role", "writer"), token("add", "bob")
        assert post(url, listing) == post(url, listing, Authorization="Bearer wrong") == 401
        for era in ERAS:
            made = anyio.run(lambda era=era: call(ann, era, "create_Reaction", name="R"))
            denied = anyio.run(lambda era=era, made=made: call(bob, era, "delete", id=made["id"]))
            assert codes(denied["violations"]) == ["forbidden"]
        facts = anyio.run(lambda: call(bob, "auto", "history", id=made["id"]))["facts"]
        assert {fact["added"]["actor"] for fact in facts} == {"ann"}
        assert token("list") == "ann\twriter\nbob\treader"
        token("revoke", "ann"), token("revoke", "bob")
        assert post(url, listing, Authorization=f"Bearer {ann}") == post(url, listing) == 401
    mops.command("backup", tmp_path / "copy.db", "--store", store)
    assert ann.encode() not in (tmp_path / "copy.db").read_bytes()


def test_any_other_address_needs_tokens(acme):
    # The application is only built here. Nothing listens, and nothing is sent.
    toolbox, web = acme.Toolbox(acme.Graph()), runtime(acme, "server.web")
    for host in ("0.0.0.0", "::", ""):
        with pytest.raises(acme.InputError, match="no-tokens"):
            web.web_app(toolbox, host)


def test_the_stdio_server_goes_on_after_bad_messages_and_runs_a_file_of_handlers(acme, tmp_path):
    handlers = tmp_path / "handlers.py"
    handlers.write_text(
        f"from {acme.name} import tools\nprint('noise')\n"
        "tools.create_Supplier.handler(\n"
        "    lambda new: print(new) or new.model_copy(update={'name': 'Mine'}))"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with serving(acme, tmp_path / "graph.db", "--handlers", handlers, **pipes) as server:

        def ask(line):
            print(line, file=server.stdin, flush=True)
            return json.loads(server.stdout.readline())

        def create(arguments):
            return ask(
                message(2, "tools/call", name="create_Supplier", arguments="@").replace(
                    '"@"', arguments
                )
            )

        client = {"name": "test", "version": "1"}
        ask(
            message(
                1, "initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client
            )
        )
        print('{"jsonrpc": "2.0", "method": "notifications/initialized"}', file=server.stdin)
        print("{ not json, and so no request to answer", file=server.stdin)
        assert "error" in create("[]")
        assert "error" in create('{"name": ' + "[" * 50_000 + "]" * 50_000 + "}")
        for name in ("[" * 100 + "]" * 100, json.dumps("x" * 5_000_000)):
            assert create(f'{{"name": {name}}}')["result"]["isError"]
        assert create('{"name": "Theirs"}')["result"]["structuredContent"]["created"]
        server.stdin.close()
        assert server.wait(20) == 0
    assert [
        each.name for each in acme.Graph(tmp_path / "graph.db").query(acme.models.Supplier)
    ] == ["Mine"]


def test_a_long_list_of_tools_comes_in_pages(build):
    package = build("".join(f":C{number} a owl:Class .\n" for number in range(250)))

    async def names(*toolsets):
        server = runtime(package, "server.protocol").mcp_server(
            package.Toolbox(package.Graph(), toolsets)
        )
        async with Client(server) as client:
            pages = [await client.list_tools()]
            while pages[-1].next_cursor:
                pages.append(await client.list_tools(cursor=pages[-1].next_cursor))
            return [[tool.name for tool in page.tools] for page in pages]

    [few], (first, second) = anyio.run(names), anyio.run(names, "all")
    assert len(few) <= 60 and {*first, *second} == {*few, *package.tool_definitions}


@needs_shared
@pytest.mark.slow
@pytest.mark.parametrize(
    "source",
    [
        ROOT / "schemas/acme",
        ROOT / "schemas/mops",
        SHARED / "awkward/names/ontology.ttl",
        SHARED / "corpus/gist/gistCore.ttl",
    ],
    ids=["acme", "mops", "names", "gist"],
)
def test_the_official_inspector_finds_no_portability_errors(source, tmp_path):
    inspector = shutil.which("mcp-inspector")
    if not inspector and not os.environ.get("CI"):
        pytest.skip("mcp-inspector is not on the PATH")
    package = build_package(tmp_path, source)
    with serving(package, tmp_path / "graph.db", "--http", 0, "--toolset", "all") as server:
        url = server.stderr.readline().split()[-1]
        command = [inspector, "--cli", url, "--method", "tools/list", "--strict"]
        home = {**os.environ, "HOME": str(tmp_path)}
        done = subprocess.run(command, capture_output=True, text=True, env=home, check=False)
    assert done.returncode == 0, done.stderr
    assert "apply_batch" in done.stdout
