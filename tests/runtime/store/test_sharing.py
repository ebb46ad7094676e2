"""Many writers in several processes, with servers that die and a database that crashes."""

import json
import os
import random
import signal
import subprocess
import sys
import threading
import time
import urllib.request
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

import pytest

from tests.postgres import PASSWORD, running
from tests.runtime.graphs import codes, runtime, start
from tests.stores import need_pgvector, tamper
from tests.support import EX, build_turtle

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs fork")

ONTOLOGY = """
:Ticket a owl:Class ; owl:hasKey (:code) . :Guest a owl:Class . :Parcel a owl:Class .
:Room a owl:Class ; rdfs:subClassOf [ owl:onProperty :guest ; owl:maxCardinality 3 ] .
:Truck a owl:Class .
:code a owl:DatatypeProperty, owl:FunctionalProperty ; rdfs:domain :Ticket ; rdfs:range xsd:string .
:room a owl:ObjectProperty ; rdfs:domain :Guest ; rdfs:range :Room ; owl:inverseOf :guest .
:guest a owl:ObjectProperty ; rdfs:domain :Room ; rdfs:range :Guest .
:truck a owl:ObjectProperty ; rdfs:domain :Parcel ; rdfs:range :Truck ; owl:inverseOf :parcel .
:parcel a owl:ObjectProperty ; rdfs:domain :Truck ; rdfs:range :Parcel .
:weight a owl:DatatypeProperty, owl:FunctionalProperty ;
    rdfs:domain :Parcel ; rdfs:range xsd:integer .
:capacity a owl:DatatypeProperty, owl:FunctionalProperty ;
    rdfs:domain :Truck ; rdfs:range xsd:integer .
"""
RULES = """
Truck:
  not_overloaded:
    text: A truck carries no more than its capacity.
    require: sum(p.weight for p in self.parcel) <= self.capacity
"""
WRITERS = 32


@pytest.fixture(scope="module")
def depot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("depot")
    (folder / "rules.yaml").write_text(RULES)
    return build_turtle(folder, ONTOLOGY, rules=folder / "rules.yaml")


def stocked(depot, store, rounds):
    graph = depot.Graph(store)
    lines = (f":room{n} a :Room . :truck{n} a :Truck ; :capacity 50 .\n" for n in range(rounds))
    spare = """:spare a :Room ; :guest :ann . :ann a :Guest ; :room :spare .
        :van a :Truck ; :capacity 1 . :box a :Parcel ; :truck :van ; :weight 1 .
        :first a :Ticket ; :code "first" ."""
    graph.load(depot.write("".join(lines) + spare))
    return graph


def contested(turn):
    """Creates that all writers make: the graph has room for one, for three and for five."""
    return [
        ("Ticket", {"code": f"T{turn}"}),
        ("Guest", {"room": [f"{EX}room{turn}"]}),
        ("Parcel", {"truck": [f"{EX}truck{turn}"], "weight": 10}),
    ]


def verdicts(rounds):
    """What comes of them if writers take turns."""
    won = {"Ticket": (1, "key"), "Guest": (3, "max-count"), "Parcel": (5, "rule")}
    return Counter(
        {
            (kind, turn, verdict): count
            for turn in range(rounds)
            for kind, (room, code) in won.items()
            for verdict, count in (("ok", room), (code, WRITERS - room))
        }
    )


def assert_the_log_accounts_for_the_graph(graph):
    """Its numbers have no gap, and each entry has the very facts that it claims."""
    store = graph.service.store
    with graph.service.reading():
        entries, records = list(store.entries()), store.removed(0, store.last_number())
        assert [entry.number for entry in entries] == list(range(1, len(entries) + 1))
        assert [entry.time for entry in entries] == sorted(entry.time for entry in entries)
        assert not list(records)
        facts = Counter(r.added for node in store.instances(None) for r in store.records(node))
        assert facts == Counter({e.number: e.details["added"] for e in entries if e.accepted})
    state = graph.health()
    assert (state["ok"], state["damage"], graph.validate()) == (True, [], [])


RACE = """
import json, multiprocessing, os, threading, importlib
store, rounds = sys.argv[1], json.loads(sys.argv[2])
package.Graph().add({"type": "Room"})
if sys.argv[3:]:
    # The writers' turn is taken only after the checks.
    session = importlib.import_module(package.__name__ + "._runtime.store.postgres.session").Session
    service, lock = type(package.Graph().service), "LOCK TABLE ontoc IN EXCLUSIVE MODE;"
    begin, log = session.begin, service.log
    session.begin = lambda self, script: begin(self, script.replace(lock, ""))
    def late(self, *given, **named):
        self.store._session.script(lock)
        self.store._session.answers.clear()
        return log(self, *given, **named)
    service.log = late
context = multiprocessing.get_context("fork")
together = context.Barrier(32, timeout=30)

def write(name):
    with package.Graph(store, actor=name) as graph:
        for turn, creates in enumerate(rounds):
            for kind, fields in creates:
                together.wait()
                try:
                    graph.add({"id": f"urn:{kind}:{turn}:{name}", "type": kind, **fields})
                    verdict = "ok"
                except package.Refused as refused:
                    verdict = refused.violations[0].code
                except package.InputError as error:
                    verdict = error.diagnostics[0].code
                os.write(1, json.dumps([kind, turn, verdict]).encode() + b"\\n")

def process(number):
    threads = [threading.Thread(target=write, args=[f"{number}.{n}"]) for n in range(8)]
    [thread.start() for thread in threads], [thread.join() for thread in threads]

processes = [context.Process(target=process, args=[number]) for number in range(4)]
[each.start() for each in processes], [each.join() for each in processes]
"""


def race(depot, store, rounds, *options):
    creates = json.dumps([contested(turn) for turn in range(rounds)])
    lines = start(depot, RACE, store, creates, *options, stdout=subprocess.PIPE).communicate()[0]
    return Counter(tuple(json.loads(line)) for line in lines.splitlines())


@pytest.mark.slow
def test_32_writers_in_4_processes_race_on_keys_counts_and_a_rule(depot, store):
    graph = stocked(depot, store, 4)
    assert race(depot, store, 4) == verdicts(4)
    assert graph.audit()["entities_created"] == 5 + 4 * (2 + 1 + 3 + 5)
    assert_the_log_accounts_for_the_graph(graph)


@pytest.mark.slow
def test_that_race_breaks_all_three_if_writers_are_checked_out_of_turn(depot, schemas):
    graph = stocked(depot, store := schemas.new(), 2)
    assert race(depot, store, 2, "out of turn") != verdicts(2)
    assert codes(graph.validate()) == ["key", "max-count", "rule"]


def test_a_write_waits_for_its_turn_only_so_long(depot, store, monkeypatch):
    one, other = depot.Graph(store), depot.Graph(store)
    monkeypatch.setattr(runtime(depot, "store.database"), "WAIT_SECONDS", 0.05)
    with one.transaction():
        ref = one.add({"type": "Room"})
        assert ref not in other
        with pytest.raises(depot.InputError, match="store-busy"):
            other.add({"type": "Room"})
    other.delete(ref)
    assert ref not in one


def test_a_process_goes_on_reading_while_its_writers_wait_for_a_long_write(
    depot, store, monkeypatch
):
    monkeypatch.setattr(runtime(depot, "service.turns"), "_IN_LINE", 0.02)
    one, other = depot.Graph(store), depot.Graph(store)
    with ThreadPoolExecutor(3) as pool:
        with one.transaction():
            one.add({"id": "urn:long", "type": "Room"})
            writes = [pool.submit(other.add, {"type": "Room"}) for _ in range(3)]
            time.sleep(0.1)
            assert "urn:long" not in other and not any(each.done() for each in writes)
        made = [each.result() for each in writes]
    assert other.query(depot.Entity).refs() == sorted(["urn:long", *made])


def test_health_finds_a_log_that_does_not_account_for_the_facts(depot, store):
    graph = stocked(depot, store, 1)
    graph.add({"type": "Room"})
    assert_the_log_accounts_for_the_graph(graph)
    tamper(graph, "DELETE FROM log WHERE number = 1")
    assert (graph.health()["ok"], graph.health()["damage"]) == (
        False,
        [
            "the log lacks 1 of its entries",
            "facts refer to transaction 1, which the log does not have as accepted",
        ],
    )


# The imports happen once, and each server is a fork that reports its own process id.
SERVERS = """
import importlib, os
main = importlib.import_module(package.__name__ + "._runtime.cli").main
importlib.import_module(package.__name__ + "._runtime.server.web")
for _ in sys.stdin:
    if os.fork() == 0:
        os.write(2, b"%d " % os.getpid())
        main(["serve", "--store", sys.argv[1], "--http", "0", "--toolset", "all"])
"""


class Fleet:
    """Servers on one store, and a client that tries them in turn until one has answered."""

    def __init__(self, depot, store):
        self.servers, self.troubles, self.answers = {}, Counter(), []
        self._deadline = time.monotonic() + 90
        pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
        self._parent = start(depot, SERVERS, store, start_new_session=True, **pipes)
        self.log = []
        for _ in range(4):
            print(file=self._parent.stdin, flush=True)
            process, _, url = self._parent.stderr.readline().split()
            self.servers[url] = int(process)
        self._reader = threading.Thread(target=lambda: self.log.extend(self._parent.stderr))
        self._reader.start()

    def close(self):
        os.killpg(self._parent.pid, signal.SIGKILL)
        self._parent.wait()
        self._reader.join()

    def post(self, url, tool, arguments):
        call = {"name": tool, "arguments": arguments}
        body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call})
        kinds = {"Content-Type": "application/json", "Accept": "application/json"}
        request = urllib.request.Request(url, body.encode(), kinds)
        with urllib.request.urlopen(request, timeout=60) as response:
            return json.load(response)["result"]["structuredContent"]

    def call(self, pick, tool, arguments):
        while time.monotonic() < self._deadline:
            try:
                answer = self.post(pick.choice(list(self.servers)), tool, arguments)
                trouble = [c for c in codes(answer.get("violations", ())) if "store" in c]
            except (OSError, HTTPException) as error:
                trouble = [getattr(error, "code", "no answer")]
            if not trouble:
                self.answers.append(answer)
                return answer
            self.troubles.update(trouble)
            time.sleep(0.2)
        raise TimeoutError(self.troubles)

    def wait_for(self, answers):
        while len(self.answers) < answers:
            assert time.monotonic() < self._deadline, self.troubles
            time.sleep(0.005)


@pytest.mark.slow
def test_nothing_acknowledged_is_lost_when_a_server_is_killed_and_the_database_crashes(depot):
    need_pgvector()
    rounds = 3

    def write(writer):
        pick, made = random.Random(writer), []
        for turn in range(rounds):
            for kind, fields in [*contested(turn), ("Room", {})]:
                arguments = {**fields, "idempotency_key": f"{kind} {turn} {writer}"}
                arguments |= {"id": f"urn:{turn}:{writer}"} if kind == "Ticket" else {}
                answer = fleet.call(pick, f"create_{kind}", arguments)
                made.append((kind, turn, arguments, answer))
        return made

    with running() as server:
        graph, fleet = stocked(depot, server.url(), rounds), Fleet(depot, server.url())
        killed, *survivors = fleet.servers
        try:
            with ThreadPoolExecutor(WRITERS) as pool:
                results = pool.map(write, range(WRITERS))
                fleet.wait_for(100)
                os.kill(fleet.servers[killed], signal.SIGKILL)
                for answers, mode in ((200, "immediate"), (300, "fast")):
                    fleet.wait_for(answers)
                    server.stop(mode)
                    time.sleep(0.3)
                    server.start()
                made = [each for own in results for each in own]
            kept = [(kind, sent, answer["id"]) for kind, _, sent, answer in made if "id" in answer]
            for number, (kind, sent, name) in enumerate(kept):
                assert fleet.post(survivors[number % 3], f"create_{kind}", sent)["id"] == name
        finally:
            fleet.close()
        assert "no answer" in fleet.troubles and fleet.troubles[503]
        assert fleet.troubles.keys() <= {"no answer", "store-unreachable", 503}
        assert not [line for line in fleet.log if "Traceback" in line or PASSWORD in line]
        found = Counter((k, t, *(codes(a.get("violations", ())) or ["ok"])) for k, t, _, a in made)
        assert found == verdicts(rounds) + Counter({("Room", t, "ok"): 32 for t in range(rounds)})
        stored = {ref for ref in graph.query(depot.Entity).refs() if not ref.startswith(EX)}
        assert sorted(stored) == sorted(name for _, _, name in kept)
        assert_the_log_accounts_for_the_graph(graph)
