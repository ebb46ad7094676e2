"""`validate` beside SHACL engines: `python -m tests.benchmarks.validate [ENTITIES] [--pyshacl]`.

The engines get plain hand-written shapes for the same constraints, which they run faster than
ours. One entity in a thousand is bad, and each contender must find every one of them.
"""

import json
import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from .measure import ONTOC, best_of, checked, run, script, table

ACME = Path(__file__).parents[2] / "schemas/acme"
SHAPES = Path(__file__).with_name("acme-shapes.ttl")
HEAD = """\
@prefix : <https://example.org/acme/> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:PhysicalProduct rdfs:subClassOf :Product . :DigitalProduct rdfs:subClassOf :Product .
"""
ENGINES = {
    "shacl": "import sys, shacl; print(len(shacl.validate(*sys.argv[1:])))",
    "pyshifty": """
import pathlib, sys, shifty
data, shapes = (pathlib.Path(name) for name in sys.argv[1:])
print(len(shifty.validate_algebra(data, shapes, infer=False).violations))
""",
    "pySHACL": """
import sys, pyshacl, rdflib
_, report, _ = pyshacl.validate(sys.argv[1], shacl_graph=sys.argv[2])
print(len(set(report.subjects(rdflib.SH.focusNode))))
""",
}


def catalogue(size):
    """Turtle for suppliers, products and orders, and how many of them are bad."""
    draw = random.Random(1)
    suppliers, products = size // 20, size * 13 // 20
    lines = [f':s{n} a :Supplier ; :name "Supplier {n}" .' for n in range(suppliers)]
    for n in range(products):
        sku = "".join(chr(65 + n // 10_000 // 26**k % 26) for k in range(3)) + f"-{n % 10_000:04}"
        price = "0.0" if n % 650 == 0 else f"{draw.randint(1, 99_999) / 100:.2f}"
        lines.append(
            f':p{n} a :PhysicalProduct ; :name "Product {n}" ; :sku "{sku}" ; :price {price} ; '
            f':category "{draw.choice(["home", "clothing", "electronics"])}" ; '
            f':tags "t{draw.randrange(100)}", "u{draw.randrange(100)}" ; '
            f":weight {draw.randint(1, 999) / 10} ; :suppliedBy :s{draw.randrange(suppliers)} ."
        )
    for n in range(size - suppliers - products):
        day = f"2026-{draw.randint(1, 12):02}-{draw.randint(1, 28):02}"
        lines.append(
            f':o{n} a :Order ; :orderNumber {n + 1} ; :placedOn "{day}"^^xsd:date ; '
            f":item :p{draw.randrange(products)}, :p{draw.randrange(products)} ."
        )
    return HEAD + "\n".join(lines), len(range(0, products, 650))


def rows(size, scratch):
    data = scratch / "data.ttl"
    text, bad = catalogue(size)
    data.write_text(text)
    checked(run([*ONTOC, "build", ACME / "acme.ttl", "--name", "acme", "-o", scratch / "acme"]))
    command = [sys.executable, "-m", "acme", "validate", data, "--format", "json"]

    def engine(name):
        return lambda: run(script(ENGINES[name], data, SHAPES), limit=1_200)

    runs = best_of(
        3,
        ontoc=lambda: run(command, path=scratch / "acme/src"),
        shacl=engine("shacl"),
        pyshifty=engine("pyshifty"),
    )
    runs |= {"pySHACL": engine("pySHACL")()} if "--pyshacl" in sys.argv else {}
    ours = runs["ontoc"]
    for name, result in runs.items():
        found = len(json.loads(result.output)["violations"]) if result is ours else result.output
        verdict = "right" if str(found).strip() == str(bad) else f"wrong: {str(found)[-80:]!r}"
        yield name, result, f"{result.seconds / ours.seconds:.2f}", verdict


if __name__ == "__main__":
    entities = next((int(each) for each in sys.argv[1:] if each.isdigit()), 100_000)
    with TemporaryDirectory() as folder:
        header = [f"{entities:,} entities", "Run", "Its time / ours", "Verdict"]
        table(header, rows(entities, Path(folder)))
