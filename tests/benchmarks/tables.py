"""Ledgers and `sync` beside `load` of the same entities, and a live read beside the bare query.

python -m tests.benchmarks.tables [ledgers] [reads] [sync]
"""

import csv
import os
import random
import sys
import time
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa
from openpyxl import Workbook

from tests import postgres
from tests.benchmarks import measure
from tests.benchmarks.measure import ONTOC, checked, run, table
from tests.tabular import Database

LEDGER_ROWS, SYNCED_ROWS, MAKERS = 100_000, 1_000_000, 100
TITLES = ("sku", "name", "price", "stock", "since", "active", "maker")
TABLES = f"""
CREATE TABLE makers (code TEXT PRIMARY KEY);
CREATE TABLE items (sku TEXT PRIMARY KEY, name TEXT NOT NULL, price NUMERIC, stock INTEGER,
    since DATE, active BOOLEAN, maker TEXT REFERENCES makers);
INSERT INTO makers VALUES {", ".join(f"('M{n}')" for n in range(MAKERS))};
"""
LEDGER = """
ledgers:
  items:
    class: Item
    key: sku
    columns: {sku: sku, name: name, price: price, stock: stock, since: since, active: active}
    links: {maker: {columns: maker, to: makers}}
  makers: {class: Maker, key: maker, columns: {maker: code}}
"""


def rows(count):
    for n in range(count):
        price, since = Decimal(n % 99_991) / 100, date(2015, 1, 1) + timedelta(n % 3_000)
        yield f"A-{n:07}", f"Lamp {n}", price, n % 500, since, n % 2 == 0, f"M{n % MAKERS}"


def fill(database, count):
    database.run(TABLES)
    with database.connect() as connection:
        if database.is_sqlite:
            plain = (
                (*row[:2], float(row[2]), row[3], str(row[4]), *row[5:]) for row in rows(count)
            )
            connection.execute("BEGIN")
            connection.executemany("INSERT INTO items VALUES (?, ?, ?, ?, ?, ?, ?)", plain)
            connection.execute("COMMIT")
            return
        connection.execute("SET session_replication_role = replica")  # The keys need no check.
        with connection.cursor().copy("COPY items FROM STDIN") as copy:
            for row in rows(count):
                copy.write_row(row)


def write_files(folder):
    with (folder / "items.ttl").open("w") as file:
        file.write("@prefix : <https://example.org/bench/> .\n")
        file.write("@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .\n")
        file.writelines(f':M{n} a :Maker ; :code "M{n}" .\n' for n in range(MAKERS))
        file.writelines(
            f':{sku} a :Item ; :sku "{sku}" ; :name "{name}" ; :price {price:.2f} ; :stock {stock} '
            f'; :since "{since}"^^xsd:date ; :active {str(active).lower()} ; :maker :{maker} .\n'
            for sku, name, price, stock, since, active, maker in rows(LEDGER_ROWS)
        )
    german = (
        (*row[:2], f"{row[2]:.2f}".replace(".", ","), row[3], f"{row[4]:%d.%m.%Y}", *row[5:])
        for row in rows(LEDGER_ROWS)
    )
    for name, separator, lines in (("items", ",", rows(LEDGER_ROWS)), ("german", ";", german)):
        with (folder / f"{name}.csv").open("w", newline="") as file:
            csv.writer(file, delimiter=separator).writerow(TITLES)
            csv.writer(file, delimiter=separator).writerows(lines)


def write_workbook(path):
    book = Workbook(write_only=True)
    sheet = book.create_sheet("items")
    sheet.append(TITLES)
    for row in rows(LEDGER_ROWS):
        sheet.append(row)
    book.save(path)


def microseconds(*readers, keys):
    """The median time of each reader. They take turns, so that a busy spell slows them all."""
    times = [[] for _ in readers]
    turns, shuffled = list(zip(readers, times, strict=True)), random.Random(1).sample
    for key in keys:
        for reader, own in shuffled(turns, len(turns)):
            start = time.perf_counter()
            reader(key)
            own.append(time.perf_counter() - start)
    return [sorted(own)[len(own) // 2] * 1e6 for own in times]


def reads(database, mapping):
    from bench import Graph

    os.environ["BENCH_URL"] = database.url
    engine = sa.create_engine(database.url.replace("postgresql:", "postgresql+psycopg:"))
    query = sa.text("SELECT * FROM items WHERE sku = :sku")
    direct = query.text if database.is_sqlite else query.text.replace(":sku", "%(sku)s")
    with Graph(base="urn:b:") as graph, engine.connect() as core, database.connect() as driver:
        graph.sync_databases(mapping)
        store = graph.service.mapped
        keys = [f"A-{n:07}" for n in random.Random(1).choices(range(10_000), k=3_000)]
        assert len(store.outgoing(f"urn:b:Item/{keys[0]}")) == len(TITLES) + 1
        return microseconds(
            lambda sku: store.outgoing(f"urn:b:Item/{sku}"),
            lambda sku: core.execute(query, {"sku": sku}).fetchall(),
            lambda sku: driver.execute(direct, {"sku": sku}).fetchall(),
            lambda sku: graph.document(f"urn:b:Item/{sku}"),
            keys=keys,
        )


def main(parts):
    measure.OFFLINE.clear()  # No peer runs here, and PostgreSQL is on loopback.
    with TemporaryDirectory() as place, postgres.running() as server:
        folder = Path(place)
        small = Database(f"sqlite:///{folder / 'small.db'}")
        fill(small, 10_000)
        os.environ["BENCH_URL"] = small.url
        checked(run([*ONTOC, "draft", "env:BENCH_URL", "-o", folder / "bench", "--name", "bench"]))
        checked(run([*ONTOC, "build", folder / "bench", "-o", folder / "out"]))
        mapping = folder / "bench/mapping.yaml"
        mapping.write_text(mapping.read_text() + LEDGER)
        sys.path.insert(0, str(folder / "out/src"))

        def command(store, *arguments):
            options = ("--store", folder / f"{store}.store", "--mapping", mapping)
            line = [sys.executable, "-m", "bench", *arguments, *options]
            before = sum(os.times()[2:4])
            result = checked(run(line, path=folder / "out/src", limit=3_600))
            return result, sum(os.times()[2:4]) - before

        def rates():
            write_files(folder)
            baseline = command("turtle", "load", folder / "items.ttl")

            def line(name, count, measured):
                (result, cpu), (base, base_cpu) = measured, baseline
                ratios = base.seconds / result.seconds, base_cpu / cpu
                shares = (f"{each * count / LEDGER_ROWS:.2f}" for each in ratios)
                return name, f"{count:,}", result, f"{cpu:.1f} s", *shares

            yield line("`load`, Turtle", LEDGER_ROWS, baseline)
            if "ledgers" in parts:
                write_workbook(folder / "items.xlsx")
                for name in ("items.csv", "german.csv", "items.xlsx"):
                    yield line(f"`load {name}`", LEDGER_ROWS, command(name, "load", folder / name))
            if "sync" in parts:
                fill(large := Database(server.emptied()), SYNCED_ROWS)
                os.environ["BENCH_URL"] = large.url
                for name in ("`sync`, PostgreSQL", "`sync` again"):
                    yield line(name, SYNCED_ROWS, command("synced", "sync"))

        def read_times():
            fill(remote := Database(server.emptied()), 10_000)
            for name, database in (("PostgreSQL", remote), ("SQLite", small)):
                live, core, driver, whole = reads(database, mapping)
                beside = (f"{each:.0f} µs ({live / each:.1f}×)" for each in (core, driver))
                yield name, f"{live:.0f} µs", *beside, f"{whole:.0f} µs"

        if "reads" in parts:
            header = ["Database", "Live read", "SQLAlchemy Core", "The driver", "`Graph.document`"]
            table(header, read_times())
        if "ledgers" in parts or "sync" in parts:
            header = ["Command", "Rows", "Whole process", "CPU", "Share of the rate", "By CPU"]
            table(header, rates())


if __name__ == "__main__":
    main(sys.argv[1:] or ["ledgers", "reads", "sync"])
