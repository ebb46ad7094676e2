"""Build time beside neverblink-linkml and the LinkML chain: `python -m tests.benchmarks.build`.

All of them start from the same N-Triples with no imports, and write models, JSON Schema and
SHACL to a fresh folder. `--chain` adds the LinkML chain, which takes minutes.
"""

import sys
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pyoxigraph

from .measure import CORPUS, ONTOC, best_of, checked, run, script, table

ONTOLOGIES = {
    "gist": "gist/gistCore.ttl",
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
set -e; PATH=$(dirname "$3"):$PATH; mkdir "$2"; cd "$2"
schemauto import-rdfs --format nt "$1" --output schema.yaml
gen-pydantic schema.yaml > models.py; gen-json-schema schema.yaml > schema.json
gen-shacl schema.yaml > shapes.ttl
"""
CHAIN_LIMIT = 240

_folders = count()


def as_ntriples(source, target):
    quads = pyoxigraph.parse(path=source, lenient=True)
    kept = (quad.triple for quad in quads if not quad.predicate.value.endswith("owl#imports"))
    pyoxigraph.serialize(kept, target, pyoxigraph.RdfFormat.N_TRIPLES)


def row(name, scratch):
    source = scratch / f"{next(_folders)}.nt"
    as_ntriples(CORPUS / ONTOLOGIES[name], source)

    def fresh():
        return scratch / str(next(_folders))

    ours, peer = best_of(
        3,
        ontoc=lambda: checked(run([*ONTOC, "build", source, "-o", fresh()])),
        neverblink=lambda: checked(run(script(NEVERBLINK, source, fresh()))),
    ).values()
    cells = [name, ours, peer, f"{ours.seconds / peer.seconds:.2f}"]
    if "--chain" in sys.argv:
        chain = run(["bash", "-c", CHAIN, "-", source, fresh(), sys.executable], limit=CHAIN_LIMIT)
        outcome = {0: "", 124: " (stopped)"}.get(chain.status, " (failed)")
        cells += [
            f"{chain}{outcome}",
            f"{'over ' * bool(outcome)}{chain.seconds / ours.seconds:.0f}",
        ]
    return cells


if __name__ == "__main__":
    header = ["Ontology", "ontoc", "neverblink-linkml", "Our time / theirs"]
    header += ["LinkML chain", "Its time / ours"] * ("--chain" in sys.argv)
    chosen = [name for name in ONTOLOGIES if name in sys.argv] or ONTOLOGIES
    with TemporaryDirectory() as folder:
        table(header, (row(name, Path(folder)) for name in chosen))
