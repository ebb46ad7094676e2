"""The server against an empty one on the same SDK: `python -m tests.benchmarks.server`."""

import json
import socket
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import anyio
from mcp import Client, StdioServerParameters

from tests.benchmarks.measure import CORPUS, table
from tests.benchmarks.store import product
from tests.support import ROOT, build_package

EMPTY = """
import sys
from mcp.server import MCPServer
server = MCPServer("empty", log_level="WARNING")
@server.tool()
async def nothing() -> dict[str, str]:
    return {}
if port := sys.argv[1:]:
    options = {"json_response": True, "stateless_http": True}
    server.run("streamable-http", port=int(port[0]), **options)
else:
    server.run()
"""
LARGE = {
    "schema.org": "schemaorg/schemaorg-current-https.ttl",
    "CCO": "cco/CommonCoreOntologiesMerged.ttl",
}
CALLS = 400
NUMBERS = count()


def empty():
    return StdioServerParameters(command=sys.executable, args=["-c", EMPTY])


def served(package, command="serve", *options):
    store = str(package.folder.parent / "graph.db")
    arguments = ["-m", package.name, command, "--store", store, *options]
    path = {"PYTHONPATH": str(package.folder.parent)}
    return StdioServerParameters(command=sys.executable, args=arguments, env=path)


@contextmanager
def listening(server):
    """The URL of a server whose last argument is to be its port."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [server.command, *server.args, str(port)]
    with subprocess.Popen(command, env=server.env, stderr=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


def over_mcp(client):
    async def call(name, arguments):
        result = await client.call_tool(name, arguments)
        assert not result.is_error
        return result.structured_content

    return call


def over_api(url):
    connection = HTTPConnection(url.removeprefix("http://"))

    async def call(name, arguments):
        headers = {"content-type": "application/json"}
        connection.request("POST", f"/api/tools/{name}", json.dumps(arguments), headers)
        response = connection.getresponse()
        assert response.status == 200
        return json.load(response)

    return call


async def medians(idle, call):
    """The seconds of an empty tool, a `get`, a dry run and a durable create. They take turns."""
    maker = (await call("create_Supplier", {"name": "S"}))["id"]
    times = [[], [], [], []]
    for _ in range(CALLS):
        new = product(next(NUMBERS)) | {"suppliedBy": maker}
        turns = (
            idle("nothing", {}),
            call("get", {"id": maker}),
            call("create_PhysicalProduct", new | {"dry_run": True}),
            call("create_PhysicalProduct", new),
        )
        for taken, turn in zip(times, turns, strict=True):
            start = time.perf_counter()
            await turn
            taken.append(time.perf_counter() - start)
    return list(map(statistics.median, times))


async def calls(package):
    async with Client(empty()) as idle, Client(served(package)) as client:
        found = {"MCP, stdio": await medians(over_mcp(idle), over_mcp(client))}
    with listening(empty()) as bare:
        async with Client(f"{bare}/mcp") as idle:
            with listening(served(package, "serve", "--http")) as url:
                async with Client(f"{url}/mcp") as client:
                    found["MCP, `serve --http`"] = await medians(over_mcp(idle), over_mcp(client))
            with listening(served(package, "ui", "--port")) as url:
                async with Client(f"{url}/mcp") as client:
                    found["MCP, `ui`"] = await medians(over_mcp(idle), over_mcp(client))
                found["HTTP API"] = await medians(over_mcp(idle), over_api(url))
    return found


async def start_up(server):
    """The seconds until the tools are listed, and that list."""
    start = time.perf_counter()
    async with Client(server) as client:
        tools = (await client.list_tools()).tools
        seconds = time.perf_counter() - start
    return seconds, [tool.model_dump(by_alias=True, exclude_none=True) for tool in tools]


def large(folder):
    for name, source in LARGE.items():
        package = build_package(folder / name, CORPUS / source)
        rounds = [
            [anyio.run(start_up, each) for each in (empty(), served(package))] for _ in range(4)
        ]
        idle, own = (min(seconds for seconds, _ in side) for side in zip(*rounds, strict=True))
        tools = rounds[0][1][1]
        yield name, f"{own:.2f} s", f"{own / idle:.2f}", len(tools), f"{len(json.dumps(tools)):,}"


def main():
    with TemporaryDirectory() as name:
        times = anyio.run(calls, build_package(Path(name) / "acme", ROOT / "schemas/acme"))
        rows = (
            [way, f"{idle * 1e3:.2f} ms", *(f"{each / idle:.2f}" for each in own), "1.5"]
            for way, (idle, *own) in times.items()
        )
        table(["Way in", "An empty MCP tool", "`get`", "Dry run", "Durable create", "Target"], rows)
        table(
            [
                "Ontology",
                "Start-up",
                "Ratio to an empty server (target 1.5)",
                "Tools listed",
                "Characters",
            ],
            large(Path(name)),
        )


if __name__ == "__main__":
    main()
