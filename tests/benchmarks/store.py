"""Validated writes against bare SQLite: `python -m tests.benchmarks.store [ENTITIES]`."""

import shutil
import statistics
import sys
import time
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import apsw

from tests.benchmarks.measure import checked, run, table
from tests.support import ROOT, build_package

ACME = "https://example.org/acme/"
SUPPLIERS = 100
CREATES = 400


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
        "name": f"Product {number}",
        "sku": sku(number),
        "price": f"{number % 999}.5",
        "category": "home",
        "weight": number % 50,
        "suppliedBy": f"{ACME}s{number % SUPPLIERS}",
    }


def bare(path):
    """A connection to a copy of a store, as durable as the store's own."""
    database = apsw.Connection(str(path))
    database.execute("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA cache_size = -32000")
    return database


def insert(database, facts, log=()):
    with database:
        database.executemany("INSERT INTO facts VALUES (?, ?, ?, ?, ?, ?)", facts)
        database.executemany("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?)", log)


def timed(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def creates(package, small, large, folder):
    """The median seconds of a create in each store, and of the small one's rows with no checks."""
    shutil.copy(small, folder / "bare.db")
    plain, source, numbers = (
        bare(folder / "bare.db"),
        apsw.Connection(str(small)),
        count(50_000_000),
    )
    graphs = package.Graph(small), package.Graph(large)
    times = [], [], []
    for _ in range(CREATES):
        document = {"type": "PhysicalProduct", **product(next(numbers))}
        for graph, own in zip(graphs, times, strict=False):
            own.append(timed(graph.add, document))
        log = list(source.execute("SELECT * FROM log ORDER BY number DESC LIMIT 1"))
        subject = f"urn:bench:Product/{document['sku']}"
        facts = list(source.execute("SELECT * FROM facts WHERE subject = ?", [subject]))
        assert len(facts) == 7
        times[2].append(timed(insert, plain, facts, log))
    return map(statistics.median, times)


def raw_inserts(package, loaded, folder):
    """The seconds in which an empty store takes a loaded one's rows, with no parsing or checks."""
    package.Graph(folder / "raw.db").close()
    source, plain, seconds = apsw.Connection(str(loaded)), bare(folder / "raw.db"), 0
    plain.execute("BEGIN")
    # The rows come in the file's order, and reading them is not timed.
    order = "SELECT * FROM facts ORDER BY substr(subject, ?, 1) = 'p', length(subject), subject"
    rows = source.execute(order, [len(ACME) + 1])
    while batch := [row for _, row in zip(range(50_000), rows, strict=False)]:
        seconds += timed(plain.executemany, "INSERT INTO facts VALUES (?, ?, ?, ?, ?, ?)", batch)
    return seconds + timed(plain.execute, "COMMIT") + timed(plain.close)


def main(entities):
    with TemporaryDirectory() as name:
        folder, loads = Path(name), {}
        package = build_package(folder / "acme", ROOT / "schemas/acme", name="bench")
        for size in (1_000, entities // 10, entities):
            write_catalogue(folder / "data.ttl", size)
            command = ["-m", "bench", "load", folder / "data.ttl", "--store", folder / f"{size}.db"]
            loads[size] = checked(
                run([sys.executable, *command], path=package.folder.parent, limit=3_600)
            )
        raw = raw_inserts(package, folder / f"{entities}.db", folder)
        table(
            ["Entities", "`load`, whole process", "Raw inserts", "Share of their rate"],
            [
                [f"{entities // 10:,}", loads[entities // 10], "", ""],
                [
                    f"{entities:,}",
                    loads[entities],
                    f"{raw:.2f} s",
                    f"{raw / loads[entities].seconds:.2f}",
                ],
            ],
        )
        small, large, plain = creates(
            package, folder / "1000.db", folder / f"{entities}.db", folder
        )
        table(
            ["Durable create", "Median", "Ratio"],
            [
                ["bare SQLite, the same rows", f"{plain * 1e3:.2f} ms", ""],
                [
                    "`Graph.add` at 1,000 entities",
                    f"{small * 1e3:.2f} ms",
                    f"{small / plain:.2f} of bare",
                ],
                [
                    f"`Graph.add` at {entities:,}",
                    f"{large * 1e3:.2f} ms",
                    f"{large / small:.2f} of that",
                ],
            ],
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1_000_000)
