"""Create, search and investigate as a store grows, and the recall of vector search there.

python -m tests.benchmarks.scale --keep DIR speed
python -m tests.benchmarks.scale --keep DIR recall
python -m tests.benchmarks.scale --keep DIR speed --postgresql --vectors none
python -m tests.benchmarks.scale --keep DIR --size 50000 speed --postgresql --vectors derived

The first run builds its stores in DIR, which takes about 20 minutes and 10 GB. The first on
PostgreSQL moves them into a server of its own there, with the default settings.
"""

import json
import os
import random
import re
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from functools import cached_property, partial
from http.client import HTTPConnection
from importlib import import_module
from itertools import islice
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import click
import numpy as np
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from tests import postgres
from tests.support import ROOT, build_package

from . import motorways
from .measure import table
from .motorways import T, as_rows
from .search import hpo

MODEL = "Xenova/all-MiniLM-L6-v2"
SMALL, REAL = 10_000, 50_000
MOST_RATIO, LEAST_RECALL = 2, 0.95


class Stores:
    """The traffic package, and its stores. Each is built when it is first asked for."""

    def __init__(self, scratch, folder):
        self.scratch, self.folder = scratch, folder
        self.package = build_package(scratch, ROOT / "schemas/traffic", name="traffic-at-scale")
        self.embedding = self.part("search.embedding")
        self.environment = {**os.environ, "PYTHONPATH": str(self.package.folder.parent)}
        self.program = [sys.executable, "-m", self.package.name]

    def part(self, module):
        return import_module(f"{self.package.name}._runtime.{module}")

    @cached_property
    def model(self):
        return self.embedding.load(MODEL, download=True)

    @cached_property
    def _stand_in(self):
        return motorways.derived(self.model)

    def _kept(self, name, fill):
        if not (path := self.folder / f"{name}.db").exists():
            click.echo(f"Building {path}", err=True)
            for stale in self.folder.glob(f"{name}.part*"):
                stale.unlink()
            fill(path.with_suffix(".part"))
            path.with_suffix(".part").rename(path)
        return path

    def _loaded(self, name, lines):
        def fill(path):
            with (data := self.scratch / f"{name}.ttl").open("w") as file:
                file.writelines(lines)
            with self.package.Graph(path) as graph:
                graph.load(data)

        return self._kept(name, fill)

    def _embedded(self, name, plain, *, real):
        def fill(path):
            shutil.copy(plain, path)
            model = self.model
            self.embedding._loaded[MODEL] = model if real else self._stand_in
            with self.package.Graph(path) as graph:
                graph.reindex(MODEL)
            self.embedding._loaded[MODEL] = model

        return self._kept(name, fill)

    def traffic(self, size, vectors):
        """`vectors` is `none`, `derived` or `real`."""
        plain = self._loaded(f"{size}-none", motorways.turtle(size))
        if vectors == "none":
            return plain
        return self._embedded(f"{size}-{vectors}", plain, real=vectors == "real")

    def in_sqlite(self, size, vectors):
        """The small store and a large one. Creates would make a kept small one grow."""
        small = shutil.copy(self.traffic(SMALL, vectors), self.scratch / "small.db")
        places = small, self.traffic(size, vectors)
        cache_files(places)
        return places

    def in_postgresql(self, server, size, vectors):
        """The same two, moved."""

        def moved(size, schema):
            url = f"{server.url()}?schema={schema}"
            if server.run(f"SELECT to_regnamespace('{schema}')") == [(None,)]:
                click.echo(f"Moving {size:,} entities to PostgreSQL", err=True)
                self.part("service.moving").move(str(self.traffic(size, vectors)), url)
                server.run("VACUUM")  # Or the server would start one amid the calls.
            return url

        server.run("DROP SCHEMA IF EXISTS small CASCADE")
        places = moved(SMALL, "small"), moved(size, f"large_{size}_{vectors}")
        cache_files((self.folder / "postgresql/data/base").glob("*/*"))
        return places

    def named(self, name, names):
        """A store with an entity for each name, and real vectors."""
        lines = (
            f"<{T}n{n}> a <{T}Agency> ; <{T}name> {json.dumps(each, ensure_ascii=False)} .\n"
            for n, each in enumerate(names)
        )
        return self._embedded(f"{name}-real", self._loaded(f"{name}-none", lines), real=True)


def cache_files(paths):
    """As on a server that has the memory for it, the system caches the files."""
    for path in paths:
        with open(path, "rb") as file, open(os.devnull, "wb") as nowhere:
            shutil.copyfileobj(file, nowhere, 1 << 20)


# Each interface gives a function that takes the name of a tool and its arguments.


@contextmanager
def python(stores, path):
    def call(tool, given):
        if tool == "search":
            return graph.search(given["text"], given.get("class_name")).to_json()
        if tool == "investigate":
            return graph.investigate(given["id"])
        return graph.add({"type": "Accident", **given})

    with stores.package.Graph(path) as graph:
        yield call


@contextmanager
def mcp(stores, path):
    def call(tool, given):
        result = portal.call(client.call_tool, tool, given)
        assert not result.is_error, result
        return result.structured_content

    command, *arguments = [*stores.program, "serve", "--store", str(path)]
    server = StdioServerParameters(command=command, args=arguments, env=stores.environment)
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server)) as client,
    ):
        yield call


@contextmanager
def http(stores, path):
    def call(tool, given):
        headers = {"Content-Type": "application/json"}
        connection.request("POST", f"/api/tools/{tool}", json.dumps(given).encode(), headers)
        answer = connection.getresponse()
        result = json.load(answer)
        assert answer.status < 300, result
        return result

    command = [*stores.program, "ui", "--store", path, "--port", "0", "--no-open"]
    with subprocess.Popen(command, env=stores.environment, stderr=subprocess.PIPE) as server:
        try:
            address = re.search(r"http://([^/]+)", server.stderr.readline().decode())[1]
            connection = HTTPConnection(address)
            yield call
        finally:
            server.terminate()


@contextmanager
def cli(stores, path):
    def call(tool, given):
        if tool == "search":
            within = ["--class", given["class_name"]] if "class_name" in given else []
            arguments = ["search", given["text"], *within]
        elif tool == "investigate":
            arguments = ["investigate", given["id"]]
        else:
            document = {"id": T + given["code"], "type": "Accident", **given}
            arguments = ["load", stores.package.write(json.dumps(document), ".json")]
        command = [*stores.program, *arguments, "--store", path, "--format", "json"]
        return json.loads(subprocess.check_output(command, env=stores.environment))

    yield call


INTERFACES = {"Python": python, "MCP": mcp, "HTTP": http, "CLI": cli}


def calls(size, count, seed):
    """For each case some calls, each with the entity that it should find. None comes twice."""
    chance, sizes = random.Random(seed), motorways.counts(size)

    def created(segment):
        facts = {"name": motorways.name(chance), "code": f"NEW-{time.time_ns()}", "km": 3}
        return "create_Accident", {**facts, "occurredOn": f"{T}Segment-{segment}"}, None

    def investigated(name):
        return "investigate", {"id": T + name}, None

    yield "create", [created(chance.randrange(sizes["Segment"])) for _ in range(count)]
    yield "create: beside the hub", [created(0) for _ in range(count)]
    for kind, queries in motorways.queries(size, count, seed).items():
        given = (({"text": t} | ({"class_name": c} if c else {}), of) for t, c, of in queries)
        yield f"search: {kind}", [("search", *each) for each in given]
    accidents = chance.sample(range(sizes["Accident"]), count)
    yield "investigate", [investigated(f"Accident-{number}") for number in accidents]
    yield "investigate: the hub", [investigated("Segment-0")] * count


def timed(callers, sizes, count, seed):
    """For each case and size, the seconds of each call, and whether each found its entity."""
    results = {}
    for cases in zip(*(calls(size, count, seed) for size in sizes), strict=True):
        own = results[cases[0][0]] = [([], []) for _ in sizes]
        for turn in zip(*(each for _, each in cases), strict=True):
            for call, (tool, given, wanted), (times, found) in zip(callers, turn, own, strict=True):
                start = time.perf_counter()
                result = call(tool, given)
                times.append(time.perf_counter() - start)
                if wanted:
                    found.append(any(hit["id"] == wanted for hit in result["hits"]))
    return results


def compared(small, large):
    ratio = median(large) / median(small)
    verdict = "met" if ratio <= MOST_RATIO else "MISSED"
    times = (f"{1e3 * median(each):,.2f} ms" for each in (small, large))
    return *times, f"{ratio:.2f}×", f"{MOST_RATIO}×, {verdict}", f"{mean(large) / mean(small):.2f}×"


def speeds(stores, interface, paths, sizes, vectors, count):
    with ExitStack() as stack:
        callers = [stack.enter_context(INTERFACES[interface](stores, path)) for path in paths]
        if interface != "CLI":  # The CLI's rows have the start-up in them.
            timed(callers, sizes, 1, time.time_ns())
        results = timed(callers, sizes, count, time.time_ns())
    for work in ("create", "search", "investigate"):
        cases = {case: own for case, own in results.items() if case.startswith(work)}
        times = ([t for own in cases.values() for t in own[n][0]] for n in range(2))
        yield interface, vectors, f"**{work}**", *compared(*times), ""
        for case, (one, other) in cases.items() if interface == "Python" else ():
            found = f"{mean(one[1]):.2f}, {mean(other[1]):.2f}" if one[1] else ""
            yield interface, vectors, case, *compared(one[0], other[0]), found


@click.group()
@click.option("--keep", type=click.Path(path_type=Path), help="A folder to keep the stores in.")
@click.option("--size", default=1_000_000, help="The entities of the large store.")
@click.pass_context
def main(context, keep, size):
    scratch = Path(context.with_resource(TemporaryDirectory()))
    (keep or scratch).mkdir(exist_ok=True)
    context.obj = Stores(scratch, keep or scratch), size


@main.command()
@click.option("--interface", "interfaces", multiple=True, type=click.Choice(INTERFACES))
@click.option("--vectors", "kinds", multiple=True, type=click.Choice(["none", "derived"]))
@click.option("--calls", "count", default=40, help="For each case. The CLI makes one.")
@click.option("--postgresql", is_flag=True, help="In PostgreSQL, and by default only from Python.")
@click.pass_context
def speed(context, interfaces, kinds, count, postgresql):
    """Median times, with the two stores taking turns. Queries go through the real model."""
    stores, size = context.obj
    places = stores.in_sqlite
    if postgresql:
        server = context.with_resource(postgres.kept_in(stores.folder / "postgresql"))
        places, interfaces = partial(stores.in_postgresql, server), interfaces or ["Python"]
    rows = (
        row
        for vectors in kinds or ("none", "derived")
        for name in interfaces or INTERFACES
        for row in speeds(
            stores,
            name,
            places(size, vectors),
            (SMALL, size),
            vectors,
            1 if name == "CLI" else count,
        )
    )
    times = [f"{SMALL:,}", f"{size:,}", "Ratio", "Target", "Ratio of means"]
    table(["Interface", "Vectors", "Work", *times, "Its entity in the top 10"], rows)


@main.command()
@click.option("--queries", "count", default=50, help="For each kind of search.")
@click.pass_obj
def recall(chosen, count):
    """The share of the 10 nearest entities that a search finds. The model knows no Chinese."""
    stores, size = chosen

    def asked(size):
        kinds = motorways.queries(size, count, 0)
        return [each[:2] for kind in kinds if kind != "Chinese" for each in kinds[kind]]

    names = sorted({name for label, others in hpo().values() for name in (label, *others)})
    random.Random(0).shuffle(names)
    held_out, names = [(name, None) for name in names[: 8 * count]], names[2_000:]
    cases = [
        ("HPO's labels and synonyms", "real", stores.named("hpo", names), held_out),
        ("traffic", "real", stores.traffic(REAL, "real"), asked(REAL)),
        ("traffic", "derived", stores.traffic(REAL, "derived"), asked(REAL)),
        ("traffic", "derived", stores.traffic(size, "derived"), asked(size)),
    ]
    rows = ((*case[:2], *recalled(stores, *case[2:])) for case in cases)
    table(["Names", "Vectors", "Count", "Recall at 10", "Target", "With a class"], rows)


def recalled(stores, path, queries):
    search, least = (
        stores.part("service.searching").search,
        stores.part("search.engine").LEAST_COSINE,
    )
    asked = as_rows(stores.model([text for text, _ in queries]))
    with stores.package.Graph(path) as graph, graph.service.reading():
        index = graph.service.indexer.index(graph.service.indexer.settings())
        shares = {False: [], True: []}
        nearest = exhaustively(graph, index, asked, [within for _, within in queries])
        for (text, within), query, best in zip(queries, asked, nearest, strict=True):
            found = search(
                graph.service, text, of_class=within, kinds=["entity"], channels=["vector"]
            )
            numbers = index.numbers_of(("entity", hit.id) for hit in found.hits)
            cosines = index.cosines(query.tobytes(), numbers).values()
            if best := [cosine for cosine in best if cosine >= least + 1e-4]:
                # One that ties with the tenth is as right as the tenth.
                shares[bool(within)].append(
                    min(1, sum(c > best[-1] - 1e-5 for c in cosines) / len(best))
                )
        count = index.count("vectors")
    whole = mean(shares[False] + shares[True])
    target = f"{LEAST_RECALL}, {'met' if whole >= LEAST_RECALL else 'MISSED'}"
    return f"{count:,}", f"{whole:.3f}", target, f"{mean(shares[True]):.3f}" if shares[True] else ""


def exhaustively(graph, index, asked, classes):
    """For each query the cosines of its 10 nearest entities, by a product with every vector."""
    tables = f"vectors{index.generation} JOIN items{index.generation} AS items"
    sql = f"SELECT item, classes, vector FROM {tables} ON items.number = item WHERE kind = 'entity'"
    rows, best = graph.service.store._database.execute(sql), [{} for _ in asked]
    while piece := list(islice(rows, 50_000)):
        items, of, vectors = zip(*piece, strict=True)
        outside = {each: np.array(of) != T + each for each in set(classes) - {None}}
        for own, within, cosines in zip(best, classes, asked @ as_rows(vectors).T, strict=True):
            cosines[outside.get(within, [])] = -1
            for row in np.argpartition(cosines, -min(20, len(piece)))[-20:]:
                own[items[row]] = max(cosines[row], own.get(items[row], -1))
    return [sorted(own.values(), reverse=True)[:10] for own in best]


if __name__ == "__main__":
    main()
