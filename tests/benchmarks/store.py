"""Validated writes against bare ones, in both stores: `python -m tests.benchmarks.store [SIZE]`."""

import multiprocessing
import sys
import time
from itertools import count, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import apsw
import psycopg

from tests import postgres
from tests.benchmarks.measure import checked, run, table
from tests.support import ROOT, build_package

ACME = "https://example.org/acme/"
SUPPLIERS = 100
SMALL = 1_000
CREATES = 300


def sku(number):
    letters = "".join(chr(65 + number // 10_000 // 26**place % 26) for place in range(3))
    return f"{letters}-{number % 10_000:04}"


def write_catalogue(path, entities):
    with path.open("w") as file:
        file.write(f"@prefix : <{ACME}> .\n")
        file.writelines(f':s{n} a :Supplier ; :name "Supplier {n}" .\n' for n in range(SUPPLIERS))
        file.writelines(
            f':p{n} a :PhysicalProduct ; :name "Product {n}" ; :sku "{sku(n)}" ;'
            f' :price {n % 999}.5 ; :category "home" ; :weight {n % 50} ;'
            f" :suppliedBy :s{n % SUPPLIERS} .\n"
            for n in range(entities - SUPPLIERS)
        )


def product(number):
    return {
        "type": "PhysicalProduct",
        "name": f"Product {number}",
        "sku": sku(number),
        "price": f"{number % 999}.5",
        "category": "home",
        "weight": number % 50,
        "suppliedBy": f"{ACME}s{number % SUPPLIERS}",
    }


class Sqlite:
    """Places for stores, and a bare connection to one that is as durable as its own."""

    def __init__(self, folder):
        self._folder = folder

    def place(self, name):
        return str(self._folder / f"{name}.db")

    def connect(self, name):
        self._bare = apsw.Connection(self.place(name))
        pragmas = "synchronous = FULL", "fullfsync = ON", "cache_size = -32000"
        self._bare.execute("".join(f"PRAGMA {each};" for each in pragmas))
        return self._bare

    def insert(self, table, rows):
        self._bare.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(rows[0]))})", rows)


class PostgreSQL:
    def __init__(self, server):
        self._url = server.socket_url()

    def place(self, name):
        return f"{self._url}&schema=s_{name}"

    def connect(self, name):
        self._bare = psycopg.connect(self._url, autocommit=True, options=f"-csearch_path=s_{name}")
        return self._bare

    def insert(self, table, rows):
        marks = ",".join(["%s"] * len(rows[0]))
        self._bare.cursor().executemany(f"INSERT INTO {table} VALUES ({marks})", rows)


def timed(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def raw_inserts(package, kind, loaded):
    """The seconds in which an empty store takes a loaded one's rows, with no parsing or checks."""
    package.Graph(kind.place("raw")).close()
    bare, seconds = kind.connect("raw"), 0
    bare.execute("BEGIN")
    # The rows come in the file's order, and reading them is not timed.
    order = "SELECT * FROM facts ORDER BY substr(subject, ?, 1) = 'p', length(subject), subject"
    rows = apsw.Connection(loaded).execute(order, [len(ACME) + 1])
    while batch := list(islice(rows, 50_000)):
        seconds += timed(kind.insert, "facts", batch)
    return seconds + timed(bare.execute, "COMMIT") + timed(bare.close)


def creates(package, kind, size):
    """The median seconds of a create in each store, and of the small one's rows with no checks."""
    graphs, numbers = [package.Graph(kind.place(n)) for n in (SMALL, size)], count(50_000_000)
    checked(load(package, kind, SMALL, "bare"))
    bare, store, times = kind.connect("bare"), graphs[0].service.store, ([], [], [])

    def insert(facts, log):
        bare.execute("BEGIN")
        kind.insert("facts", facts)
        kind.insert("log", log)
        bare.execute("COMMIT")

    for _ in range(CREATES):
        document = product(next(numbers))
        for graph, own in zip(graphs, times, strict=False):
            own.append(timed(graph.add, document))
        with store.reading():
            log = list(store._rows("SELECT * FROM log ORDER BY number DESC LIMIT 1"))
            subject = f"urn:bench:Product/{document['sku']}"
            facts = list(store._rows(f"SELECT * FROM facts WHERE {store._of_subject}", subject))
        assert len(facts) == 7
        times[2].append(timed(insert, facts, log))
    for graph in graphs:
        graph.close()
    return map(median, times)


def shared_rate(package, place, processes):
    """Creates a second, when several processes write at once."""

    def write(first):
        with package.Graph(place) as graph:
            for number in range(first, first + CREATES):
                graph.add(product(number))

    fork = multiprocessing.get_context("fork").Process
    writers = [fork(target=write, args=[60_000_000 + n * CREATES]) for n in range(processes)]
    seconds = timed(lambda: ([w.start() for w in writers], [w.join() for w in writers]))
    assert not any(each.exitcode for each in writers)
    return processes * CREATES / seconds


def command(package, *arguments):
    program = [sys.executable, "-m", "bench", *arguments]
    return run(program, path=package.folder.parent, limit=3_600)


def load(package, kind, size, name=None):
    data = package.folder.parents[2] / f"{size}.ttl"
    if not data.exists():
        write_catalogue(data, size)
    return command(package, "load", data, "--store", kind.place(name or size))


def figures(package, kind, other, size):
    small, large = (checked(load(package, kind, n)) for n in (SMALL, size))
    raw = raw_inserts(package, kind, Sqlite(package.folder.parents[2]).place(size))
    moved = checked(command(package, "move", other.place("moved"), "--store", kind.place(size)))
    few, many, bare = creates(package, kind, size)
    rate = shared_rate(package, kind.place(size), 4)
    return {
        f"`load` of {SMALL:,} entities, whole process": small,
        f"`load` of {size:,}": large,
        "Raw inserts of its facts": f"{raw:.2f} s",
        "`load`'s share of their rate (target 0.5)": f"{raw / large.seconds:.2f}",
        "`move` of it to the other store": moved,
        "Bare durable insert of a create's rows": f"{bare * 1e3:.2f} ms",
        f"`Graph.add` at {SMALL:,} entities": f"{few * 1e3:.2f} ms",
        "Times the bare insert (target 3)": f"{few / bare:.2f}",
        f"At {size:,}, times that at {SMALL:,} (target 2)": f"{many / few:.2f}",
        "Creates a second, by 4 processes at once": f"{rate:,.0f}",
    }


def main(size):
    with TemporaryDirectory() as name, postgres.running(durable=True) as server:
        package = build_package(Path(name) / "acme", ROOT / "schemas/acme", name="bench")
        kinds = Sqlite(Path(name)), PostgreSQL(server)
        one, other = figures(package, *kinds, size), figures(package, *kinds[::-1], size)
        table(["", "SQLite", "PostgreSQL"], ([name, one[name], other[name]] for name in one))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
