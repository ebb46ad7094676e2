"""A made-up catalogue, beside SHACL engines: `python -m tests.benchmarks.validate [ENTITIES]`.

The engines get plain hand-written shapes for the same constraints, which they run faster than
ours. `--pyshacl` runs that engine in place of the two in Rust. `--forms` tries other forms of the
data, at 100,000 entities unless told otherwise.
"""

import sys
from pathlib import Path

from . import catalogue
from .engines import HEADER, RUST, beside
from .installed import built, scratch_folder
from .measure import table

ACME = Path(__file__).parents[2] / "schemas/acme/acme.ttl"
SHAPES = Path(__file__).with_name("acme-shapes.ttl")
HIERARCHY = ":PhysicalProduct <http://www.w3.org/2000/01/rdf-schema#subClassOf> :Product .\n"


def rows(scratch, name, size, suffix=".ttl", *, one_bad_in=1_000, source=ACME, engines=RUST):
    data = scratch / f"data{suffix}"
    for_engines = data.with_suffix(".ttl") if suffix == ".jsonl" else data
    for path in {data, for_engines}:
        catalogue.write(path, size, one_bad_in, HIERARCHY)
    package = built(source, scratch / source.stem)
    yield from beside(f"{size:,}, {name}", package, data, (for_engines, SHAPES), engines=engines)


def forms(scratch, size):
    fastest = {"engines": RUST[:1]}
    yield from rows(scratch, "N-Triples", size, ".nt", **fastest)
    yield from rows(scratch, "JSON-LD", size, ".jsonld", **fastest)
    yield from rows(scratch, "JSON Lines, and Turtle for the engine", size, ".jsonl", **fastest)
    yield from rows(scratch, "Turtle", size, one_bad_in=2, **fastest)
    yield from rows(scratch, "Turtle, built from the shapes", size, source=SHAPES, **fastest)
    for smaller in (size // 10, size // 100):
        yield from rows(scratch, "Turtle", smaller, **fastest)


if __name__ == "__main__":
    entities = next((int(each) for each in sys.argv[1:] if each.isdigit()), 100_000)
    chosen = ["pySHACL"] if "--pyshacl" in sys.argv else RUST
    with scratch_folder() as folder:
        plain = rows(folder, "Turtle", entities, engines=chosen)
        table(HEADER, forms(folder, entities) if "--forms" in sys.argv else plain)
