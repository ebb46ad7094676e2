"""The server against an empty one on the same SDK: `python -m tests.benchmarks.server`."""

import json
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import anyio
from mcp import Client, StdioServerParameters

from tests.benchmarks.measure import CORPUS, table
from tests.benchmarks.store import product
from tests.support import ROOT, build_package

EMPTY = """
from mcp.server import MCPServer
server = MCPServer("empty")
@server.tool()
async def nothing() -> dict[str, str]:
    return {}
server.run()
"""
LARGE = {
    "schema.org": "schemaorg/schemaorg-current-https.ttl",
    "CCO": "cco/CommonCoreOntologiesMerged.ttl",
}
CALLS = 400


def empty():
    return StdioServerParameters(command=sys.executable, args=["-c", EMPTY])


def served(package):
    arguments = ["-m", package.name, "serve", "--store", str(package.folder.parent / "graph.db")]
    path = {"PYTHONPATH": str(package.folder.parent)}
    return StdioServerParameters(command=sys.executable, args=arguments, env=path)


async def calls(package):
    async with Client(empty()) as idle, Client(served(package)) as client:
        maker = (await client.call_tool("create_Supplier", {"name": "S"})).structured_content["id"]

        def new(number):
            return product(number) | {"suppliedBy": maker}

        contenders = {
            "an empty tool": lambda _: idle.call_tool("nothing", {}),
            "`get`": lambda _: client.call_tool("get", {"id": maker}),
            "a create, dry run": lambda n: client.call_tool(
                "create_PhysicalProduct", new(n) | {"dry_run": True}
            ),
            "a create, durable": lambda n: client.call_tool("create_PhysicalProduct", new(n)),
        }
        times = {name: [] for name in contenders}
        for number in range(CALLS):
            for name, call in contenders.items():
                start = time.perf_counter()
                assert not (await call(number)).is_error
                times[name].append(time.perf_counter() - start)
    return {name: statistics.median(each) for name, each in times.items()}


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
        idle = times["an empty tool"]
        rows = (
            [call, f"{each * 1e3:.2f} ms", f"{each / idle:.2f}"] for call, each in times.items()
        )
        table(["Call over stdio", "Median", "Ratio"], rows)
        table(
            ["Ontology", "Start-up", "Ratio to an empty server", "Tools listed", "Characters"],
            large(Path(name)),
        )


if __name__ == "__main__":
    main()
