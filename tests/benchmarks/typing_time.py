"""Type-checking a small service, from a cold cache: `python -m tests.benchmarks.typing_time`.

Each package is where an installed one would be, beside all that this environment has. From
schema.org's own file neverblink-linkml makes classes with next to no fields, as it does not read
`domainIncludes`. So it is also given our LinkML, from which its classes get the fields of ours.

Our service builds a model and stores it, where the peer's only names two classes. The last row of
each checker has no target: there our package gets the peer's service too.
"""

import json
import os
import sys
from itertools import count
from pathlib import Path

from .installed import built, scratch_folder
from .measure import CORPUS, best_of, checked, run, script, table

SOURCE = CORPUS / "schemaorg/schemaorg-current-https.ttl"
NEVERBLINK = """
import pathlib, sys, linkml_scala
source, out = map(pathlib.Path, sys.argv[1:])
linkml = source.read_text()
if source.suffix == ".ttl":
    linkml = linkml_scala.from_owl(linkml, input_format="ttl", schema_id="https://example.org/s")
out.mkdir()
(out / "py.typed").touch()
with linkml_scala.load_string(linkml) as schema:
    (out / "__init__.py").write_text(schema.pydantic())
"""
OURS = """
from built import Graph, Ref
from built.models import Organization, Person

def hire(graph: Graph, name: str, employer: Organization) -> Ref[Person]:
    return graph.add(Person(name=[name], works_for=[employer.ref]))
"""
THEIRS = """
from {} import Organization, Person

def hire(person: Person, employer: Organization) -> tuple[Person, Organization]:
    return person, employer
"""
PEERS = {"from_owl": "neverblink, from schema.org", "from_linkml": "neverblink, with our fields"}


def rows(scratch):
    site, caches = built(SOURCE, scratch / "out"), count()
    for name, source in zip(PEERS, (SOURCE, site / "built/schema.linkml.yaml"), strict=True):
        checked(run(script(NEVERBLINK, source, site / name)))
    os.chdir(scratch)
    services = {"built": OURS, "alike": THEIRS.format("built.models")}
    services |= {name: THEIRS.format(name) for name in PEERS}
    for name, text in services.items():
        Path(f"uses_{name}.py").write_text(text)
    Path("pyrightconfig.json").write_text(json.dumps({"typeCheckingMode": "strict"}))
    checkers = {
        "mypy --strict": lambda: ["mypy", "--strict", f"--cache-dir=cache-{next(caches)}"],
        "pyright": lambda: ["pyright", "--pythonpath", sys.executable],
    }

    def checking(command, name):
        return lambda: checked(
            run([sys.executable, "-m", *command(), f"uses_{name}.py"], path=site)
        )

    for checker, command in checkers.items():
        runs = best_of(2, **{name: checking(command, name) for name in services})
        for name, peer in PEERS.items():
            ratio = runs["built"].seconds / runs[name].seconds
            yield checker, peer, runs["built"], runs[name], f"{ratio:.2f}", "1.00"
        ours, theirs = runs["alike"], runs["from_owl"]
        peer = f"{PEERS['from_owl']}, on its service"
        yield checker, peer, ours, theirs, f"{ours.seconds / theirs.seconds:.2f}", ""


if __name__ == "__main__":
    with scratch_folder() as folder:
        header = ["Checker", "Peer", "ontoc", "The peer", "Our time / its", "Target"]
        table(header, rows(folder))
