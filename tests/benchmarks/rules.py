"""Rules beside the same logic by hand, and investigations and creates as a hub grows.

python -m tests.benchmarks.rules
"""

import json
import tempfile
from decimal import Decimal
from functools import partial
from importlib import import_module
from pathlib import Path
from timeit import timeit
from uuid import uuid4

from tests.benchmarks.measure import table
from tests.rules.shop import facts_of
from tests.support import ROOT, build_package

T, M = "https://example.org/traffic/", "https://example.org/mops/"
EXAMPLE = ROOT / "schemas/traffic/data/valid/qingyun.yaml"
ACCIDENT = T + "INC-QY-20260811-001"
ON, BLOCKED, LANES, KM, START, END = (
    T + name for name in ("occurredOn", "blockedLanes", "lanes", "km", "startKm", "endKm")
)
STEP, ORDER = M + "hasStep", M + "order"
SHARE = Decimal("0.75")


# By hand, over the same graph. As in a rule, a missing fact gives no verdict.


def lanes_exist(graph, node):
    blocked, roads = graph.values(node, BLOCKED), graph.values(node, ON)
    if len(blocked) == len(roads) == 1 and len(lanes := graph.values(roads[0], LANES)) == 1:
        return blocked[0].value <= lanes[0].value
    return None


def lies_on_segment(graph, node):
    km, roads = graph.values(node, KM), graph.values(node, ON)
    if len(km) == len(roads) == 1:
        start, end = graph.values(roads[0], START), graph.values(roads[0], END)
        if len(start) == len(end) == 1:
            return start[0].value <= km[0].value <= end[0].value
    return None


def three_quarters(graph, node):
    blocked, roads = graph.values(node, BLOCKED), graph.values(node, ON)
    if len(blocked) == len(roads) == 1 and len(lanes := graph.values(roads[0], LANES)) == 1:
        return Decimal(blocked[0].value) / lanes[0].value >= SHARE if lanes[0].value else None
    return None


def steps_numbered(graph, node):
    orders = [graph.values(step, ORDER) for step in graph.values(node, STEP)]
    if all(len(each) == 1 for each in orders):
        return sorted(each[0].value for each in orders) == list(range(1, len(orders) + 1))
    return None


def fastest(*calls, number):
    """The best time of each call. They take turns, so that a busy spell slows them all."""
    rounds = [[timeit(call, number=number) / number for call in calls] for _ in range(25)]
    return map(min, zip(*rounds, strict=True))


def rule_row(package, facts, name, node, by_hand):
    def runtime(module):
        return import_module(f"{package.name}._runtime.{module}")

    terms = runtime("vocabulary").vocabulary()
    graph = runtime("checking.checker").Checker(terms, facts)
    [entry] = [each for each in package.json("rules.json")["rules"] if each["rule"] == name]
    rule = terms.function(entry["object"])
    run = getattr(rule, "check", None) or (lambda graph, node: rule.when(graph.reader, node))
    assert by_hand(graph, node)
    assert rule.outcome(graph, node).outcome == "holds"
    ours, theirs = fastest(lambda: run(graph, node), lambda: by_hand(graph, node), number=2_000)
    return f"`{name}`", f"{ours * 1e6:.2f} µs", f"{theirs * 1e6:.2f} µs", f"{ours / theirs:.2f}×"


def stored(traffic, folder, size, hub):
    """The example beside more entities, which link to its segment if it is to be a hub."""
    graph = traffic.Graph(folder / f"{size}-{hub}.db")
    lines = [f"@prefix t: <{T}> .", 't:far a t:Segment ; t:name "Far" .']
    road = "t:qingyun-42-58" if hub else "t:far"
    for n in range(size):
        if hub == "outgoing":
            lines.append(f't:c{n} a t:Camera ; t:name "C" ; t:km 1 . {road} t:hasCamera t:c{n} .')
        else:
            lines.append(f't:a{n} a t:Accident ; t:name "A" ; t:code "{n}" ; t:occurredOn {road} .')
    graph.load(EXAMPLE, traffic.write("\n".join(lines)))
    return graph


def investigate(graph):
    graph.investigate(ACCIDENT)


def create(graph):
    facts = {"name": "New", "code": str(uuid4()), "occurredOn": T + "qingyun-42-58", "km": 50}
    graph.add({"type": "Accident", **facts})


def main(folder):
    traffic, mops = (build_package(folder / n, ROOT / "schemas" / n) for n in ("traffic", "mops"))
    road = facts_of(traffic, EXAMPLE)
    steps = [{"order": n, "action": "stir"} for n in range(10, 0, -1)]
    synthesis = {"id": M + "s", "type": "Synthesis", "hasStep": steps}
    recipe = facts_of(mops, mops.write(json.dumps(synthesis), ".json"))
    cases = [
        (traffic, road, "Accident.lanes_exist", ACCIDENT, lanes_exist),
        (traffic, road, "Accident.lies_on_segment", ACCIDENT, lies_on_segment),
        (traffic, road, "Accident.close_one_direction", ACCIDENT, three_quarters),
        (mops, recipe, "Synthesis.steps_numbered", M + "s", steps_numbered),
    ]
    table(["Rule", "Generated", "By hand", "Ratio"], (rule_row(*case) for case in cases))

    def rows():
        for hub in (None, "incoming", "outgoing"):
            graphs = [stored(traffic, folder, size, hub) for size in (10_000, 100_000)]
            where = f"each an {hub} link of the segment" if hub else "elsewhere in the graph"
            for work in (investigate, create):
                small, large = fastest(*(partial(work, graph) for graph in graphs), number=1)
                times = (f"{each * 1e3:.1f} ms" for each in (small, large))
                yield where, work.__name__, *times, f"{large / small:.2f}×"
            for graph in graphs:
                graph.close()

    table(["Further entities", "Work", "10,000", "100,000", "Ratio"], rows())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
