"""`validate` beside SHACL engines, each of which prints the focus nodes that it finds at fault."""

import json
import sys

from .measure import run, script

ENGINES = {
    "shacl": """
import sys, shacl
print(*{each.focus_node.strip("<>") for each in shacl.validate(*sys.argv[1:]).results})
""",
    "pyshifty": """
import pathlib, sys, shifty
report = shifty.validate_algebra(*map(pathlib.Path, sys.argv[1:]), infer=False)
print(*{each.focus_node.strip("<>") for each in report.violations})
""",
    "pySHACL": """
import sys, pyshacl, rdflib
_, report, _ = pyshacl.validate(sys.argv[1], shacl_graph=sys.argv[2])
print(*set(report.objects(None, rdflib.SH.focusNode)))
""",
}
RUST = ("shacl", "pyshifty")
TARGETS = {"shacl": 2, "pyshifty": 2, "pySHACL": 50}
HEADER = ["Data", "ontoc", "Engine", "Its run", "Its verdict", "Its time / ours", "Target"]
_STOPPED = 124


def _best(start):
    """The fastest of three runs, or of as many as begin within ten seconds."""
    runs = [start()]
    while len(runs) < 3 and sum(each.seconds for each in runs) < 10:
        runs.append(start())
    return min(runs)


def beside(name, package, data, theirs, *, engines=RUST, is_own=lambda node: True):
    """A row for each engine. One is stopped when it has taken well over its target's time.

    `theirs` is the data and the shapes for the engines. Their verdict is right if, among the nodes
    that are the data's own, they find those at fault that ours does.
    """
    command = [sys.executable, "-m", "built", "validate", data, "--format", "json"]
    ours = _best(lambda: run(command, path=package))
    if ours.status > 1:
        raise SystemExit(ours.output)
    found = json.loads(ours.output)["violations"]
    at_fault = set(
        filter(is_own, (each["entity"] for each in found if each["code"] != "deprecated"))
    )
    name = f"{name}; {len(at_fault):,} at fault"
    for engine in engines:
        limit = max(20, round(ours.seconds * TARGETS[engine] * (1.25 + (engine in RUST) / 4)))
        result = _best(lambda: run(script(ENGINES[engine], *theirs), limit=limit))  # noqa: B023
        nodes, ratio = set(filter(is_own, result.output.split())), result.seconds / ours.seconds
        verdict = "the same" if nodes == at_fault else f"{len(nodes):,} at fault"
        if result.status:
            verdict = "stopped" if result.status == _STOPPED else "failed"
        shown = f"{'over ' * (result.status == _STOPPED)}{ratio:.2f}"
        yield name, ours, engine, result, verdict, shown, TARGETS[engine]
