"""Killed writers, racing writers and full disks."""

import os
import random
import subprocess
import sys
import time

import pytest

from tests.runtime.graphs import LAMP, start

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and rlimits")

# The imports happen once, and each writer is a fork that reports its own process id.
WRITERS = """
import os
package.Graph().add({"type": "Supplier", "name": "warm"})
for line in sys.stdin:
    if os.fork() == 0:
        os.write(1, b"%d\\n" % os.getpid())
        graph = package.Graph(sys.argv[1])
        for number in range(int(line), int(line) + 1000):
            with graph.transaction():
                maker = graph.add({"id": f"urn:maker:{number}", "type": "Supplier", "name": "M"})
                graph.add({"id": f"urn:part:{number}", "type": "Product", "name": "P", "price": 1,
                           "category": "home", "tags": list("abcdefgh"), "suppliedBy": maker})
            os.write(1, b"%d\\n" % number)
        sys.stdin.read()
    os.wait()
    os.write(1, b"dead\\n")
"""


@pytest.mark.parametrize("kills", [15, pytest.param(200, marks=pytest.mark.slow)])
def test_kills_lose_no_acknowledged_write_and_leave_no_half_write(acme, stores, kills):
    kills = kills if stores.is_sqlite else min(kills, 40)  # There a kill is only a closed socket.
    pick, acknowledged, path = random.Random(kills), set(), stores.new()
    with start(acme, WRITERS, path, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        for turn in range(kills):
            print(turn * 1000, file=parent.stdin, flush=True)
            writer = int(parent.stdout.readline())
            # Some die as they open or recover the store, and the rest in the midst of writing.
            if turn % 3:
                acknowledged.add(int(parent.stdout.readline()))
            time.sleep(pick.uniform(0, 0.012))
            os.kill(writer, 9)
            acknowledged.update(map(int, iter(parent.stdout.readline, "dead\n")))
    with acme.Graph(path) as graph:
        makers, parts = (
            {int(ref.rpartition(":")[2]) for ref in graph.query(model).refs()}
            for model in (acme.models.Supplier, acme.models.Product)
        )
        assert acknowledged <= makers == parts and len(makers) <= len(acknowledged) + kills
        state = graph.health()
        assert state["ok"] and (state["facts"], state["transactions"]) == (
            15 * len(parts),
            len(parts),
        )


RACER = f"""
import os
package.Graph().add({{"type": "Supplier", "name": "warm"}})
gate, opener = os.pipe()
for racer in range(8):
    if os.fork() == 0:
        os.close(opener)
        os.read(gate, 1)
        graph = package.Graph(sys.argv[1])
        for key in range(10):
            own = {{"id": f"urn:{{racer}}:{{key}}"}} if key % 2 else {{"name": str(racer)}}
            try:
                graph.add({LAMP!r} | own | {{"type": "Product", "sku": f"KEY-000{{key}}"}})
                os.write(1, b"won %d\\n" % key)
            except package.Refused as refused:
                os.write(1, b"%s %d\\n" % (refused.violations[0].code.encode(), key))
        os._exit(0)
os.close(opener)
for _ in range(8):
    os.wait()
"""


def test_eight_writers_racing_for_one_key_give_one_winner(acme, store):
    lines = start(acme, RACER, store, stdout=subprocess.PIPE).communicate()[0]
    expected = [f"{word} {key}" for key in range(10) for word in ["won"] + ["key"] * 7]
    assert sorted(lines.splitlines()) == sorted(expected)
    with acme.Graph(store) as graph:
        assert graph.query(acme.models.Product).count() == 10 and graph.health()["ok"]


FILLER = """
import resource
graph, most = package.Graph(sys.argv[1]), resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, most[1]))
def add(**more):
    print(graph.add({"type": "Supplier", "name": "x" * 150, **more}))
try:
    for _ in range(5_000):
        add()
except package.InputError as error:
    print(error.diagnostics[0].code)
for attempt in (lambda: add(**{"urn:unseen": "y" * 99_000}), lambda: graph.load(sys.argv[2])):
    try:
        attempt()
    except package.InputError as error:
        print(error.diagnostics[0].code)
graph.query(package.Entity).count()
resource.setrlimit(resource.RLIMIT_FSIZE, most)
add(**{"urn:other": 1, "urn:unseen": 2})
"""


def test_a_full_disk_loses_nothing_and_writes_go_on_once_there_is_room(acme, tmp_path):
    many = "".join(f'{{"type": "Supplier", "name": "{number}"}}\n' for number in range(500))
    process = start(
        acme, FILLER, tmp_path / "graph.db", acme.write(many, ".jsonl"), stdout=subprocess.PIPE
    )
    *before, one, two, three, after = process.communicate()[0].split()
    assert before and [one, two, three] == ["store-full"] * 3
    with acme.Graph(tmp_path / "graph.db") as graph:
        assert graph.query(acme.models.Supplier).refs() == sorted([*before, after])
        assert graph.document(after)["urn:unseen"] == [2] and graph.health()["ok"]
