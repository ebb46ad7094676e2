"""Published data under published shapes: `python -m tests.benchmarks.shapes [--pyshacl]`.

The engines get the ontology as shapes and also beside the data, as its publishers run them. They
are spared Brick's imports, which these buildings do not use. Larger data is made of copies.
"""

import sys

import pyoxigraph as ox

from .engines import HEADER, RUST, beside
from .installed import built, scratch_folder
from .measure import CORPUS, table

BEES = "example-bee-population-dataset-series-modified.ttl"
CASES = [
    ("Brick, Soda Hall", "brick/Brick.ttl", "soda_brick.ttl", 1),
    ("Brick, Rice Hall", "brick/Brick.ttl", "rice_brick.ttl", 1),
    ("Brick, 20 Soda Halls", "brick/Brick.ttl", "soda_brick.ttl", 20),
    ("DCAT-AP, 5,000 series", "dcat-ap-shacl/dcat-ap-SHACL.ttl", BEES, 5_000),
]


def triples_in(path):
    return [quad.triple for quad in ox.parse(path=path, lenient=True, rename_blank_nodes=True)]


def copies(triples, count):
    """The triples again and again, each time with new names for what they describe."""
    described = {triple.subject for triple in triples}

    def renamed(term, number):
        return type(term)(f"{term.value}x{number}") if number and term in described else term

    return [ox.Triple(renamed(s, n), p, renamed(o, n)) for n in range(count) for s, p, o in triples]


def rows(scratch, cases, engines):
    ours, theirs = scratch / "data.ttl", scratch / "with-ontology.ttl"
    for name, source, data, count in cases:
        source = CORPUS / source
        triples = copies(triples_in(source.parent / "data" / data), count)
        ox.serialize(triples, ours)
        theirs.write_bytes(ours.read_bytes() + source.read_bytes())
        own = {triple.subject.value for triple in triples}
        package = built(source, scratch / source.stem, "--allow-missing-imports")
        yield from beside(
            name, package, ours, (theirs, source), engines=engines, is_own=own.__contains__
        )


if __name__ == "__main__":
    with scratch_folder() as folder:
        chosen = (CASES[:2], ["pySHACL"]) if "--pyshacl" in sys.argv else (CASES, RUST)
        table(HEADER, rows(folder, *chosen))
