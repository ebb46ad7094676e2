"""Build time beside neverblink-linkml and the LinkML chain: `python -m tests.benchmarks.build`.

All of them start from the same N-Triples with no imports, and write models, JSON Schema and
SHACL to a fresh folder. `--chain` adds the LinkML chain, and `--wheels` the sizes of the wheels.
"""

import json
import re
import sys
from itertools import count
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

import pyoxigraph

from .measure import CORPUS, ONTOC, best_of, checked, run, script, table

SMALL = {"pizza": "pizza/pizza.owl", "gist": "gist/gistCore.ttl"}
"""Each has about 100 classes."""
LARGE = {
    "schema.org": "schemaorg/schemaorg-current-https.ttl",
    "OM-2": "om2/om-2.0.rdf",
    "Brick": "brick/Brick.ttl",
    "CCO": "cco/CommonCoreOntologiesMerged.ttl",
}
NEVERBLINK = """
import pathlib, sys, linkml_scala
text, out = pathlib.Path(sys.argv[1]).read_text(), pathlib.Path(sys.argv[2])
out.mkdir()
linkml = linkml_scala.from_owl(text, input_format="nt", schema_id="https://example.org/s")
(out / "schema.yaml").write_text(linkml)
with linkml_scala.load_string(linkml) as schema:
    for name in ("pydantic", "json_schema", "shacl"):
        (out / name).write_text(getattr(schema, name)())
"""
CHAIN = """
PATH=$(dirname "$3"):$PATH; cd "$2"
schemauto import-rdfs --format nt "$1" --output imported.yaml
gen-pydantic schema.yaml > models.py && gen-json-schema schema.yaml > schema.json &&
    gen-shacl schema.yaml > shapes.ttl
"""
"""The importer fails on these ontologies, or writes what the generators refuse. So they are given
our LinkML, without the annotations that they would only have to read past."""
CHAIN_LIMIT = 30
"""The chain is stopped at this many times our build."""

_folders = count()


def as_ntriples(source, target):
    syntax = (
        pyoxigraph.RdfFormat.TURTLE if source.suffix == ".ttl" else pyoxigraph.RdfFormat.RDF_XML
    )
    quads = pyoxigraph.parse(path=source, format=syntax, lenient=True)
    kept = (quad.triple for quad in quads if not quad.predicate.value.endswith("owl#imports"))
    pyoxigraph.serialize(kept, target, pyoxigraph.RdfFormat.N_TRIPLES)


def fresh(scratch):
    return scratch / str(next(_folders))


def compared(path, scratch):
    source = fresh(scratch).with_suffix(".nt")
    as_ntriples(CORPUS / path, source)

    def build(folder):
        return checked(run([*ONTOC, "build", source, "-o", folder]))

    ours, peer = best_of(
        5,
        ontoc=lambda: build(fresh(scratch)),
        neverblink=lambda: checked(run(script(NEVERBLINK, source, fresh(scratch)))),
    ).values()
    cells = [ours, peer, round(ours.seconds / peer.seconds, 2)]
    if "--chain" in sys.argv:
        build(folder := fresh(scratch))
        [shipped] = folder.glob("src/*/schema.linkml.yaml")
        bare = re.sub(r"(?m)^ +annotations: .*\n", "", shipped.read_text())
        (folder / "schema.yaml").write_text(bare.partition("\nannotations:")[0])
        command = ["bash", "-c", CHAIN, "-", source, folder, sys.executable]
        chain = run(command, limit=CHAIN_LIMIT * ours.seconds)
        outcome = {0: "", 124: ", stopped"}.get(chain.status, ", failed")
        cells.append(f"{chain.seconds / ours.seconds:.0f}{outcome}")
    return cells


def wheel(path, scratch):
    command = ["build", CORPUS / path, "-o", fresh(scratch), "--allow-missing-imports", "--wheel"]
    result = checked(run([*ONTOC, *command, "--format", "json"]))
    report, _ = json.JSONDecoder().raw_decode(result.output, result.output.index("{\n"))
    summary = report["summary"]
    terms = summary["classes"] + summary["properties"] + summary["individuals"]
    return [f"{terms:,}", f"{Path(report['wheel']).stat().st_size / 1e6:.2f} MB", result]


def main(scratch):
    chosen = LARGE if "--chain" in sys.argv else SMALL | LARGE
    rows = {name: compared(path, scratch) for name, path in chosen.items()}
    header = ["Ontology", "ontoc", "neverblink-linkml", "Our time / theirs"]
    header += ["LinkML chain / ours"] * ("--chain" in sys.argv)
    table(header, ([name, *cells] for name, cells in rows.items()))
    mean = geometric_mean(rows[name][2] for name in LARGE)
    print(
        f"Geometric mean of the large four: {mean:.2f}. The target is 0.5, and 2 for the small.\n"
    )
    if "--wheels" in sys.argv:
        sources = SMALL | LARGE | {"HPO": "hpo-obo/hp.obo"}
        header = ["Ontology", "Terms", "Wheel", "Build with the wheel"]
        table(header, ([name, *wheel(path, scratch)] for name, path in sources.items()))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder))
