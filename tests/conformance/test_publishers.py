"""The publishers' own instance data, through `validate` and through the models."""

import importlib
import json
import re
from collections import Counter

import pytest

from tests.support import SHARED, build_package, needs_shared

from .trips import changes, parsed

pytestmark = [needs_shared, pytest.mark.filterwarnings("ignore::DeprecationWarning")]

CORPUS = SHARED / "corpus"

# For each ontology: how many files conform, violate it and are unusable, and the codes of the
# errors. docs/conformance.md says why each kind is true of the data. Model-labelled.
PUBLISHED = {
    "ontomops/ontomops-ogm.ttl": ((1, 0, 0), ""),
    "gist/gistCore.ttl": ((0, 1, 0), "min-count"),
    "ssn-sosa/ssn.ttl": (
        (1, 17, 4),
        "class dangling-reference datatype domain max-count min-count",
    ),
    "dcat3/dcat3.ttl": ((8, 46, 0), "class dangling-reference datatype domain"),
    "fibo-corporations/Corporations.rdf": ((0, 2, 0), "class dangling-reference domain min-count"),
    "uco/uco.ttl": (
        (20, 18, 0),
        "class datatype domain inverse-functional max-count node-kind one-of range sparql",
    ),
    "brick/Brick.ttl": ((22, 5, 0), "class max-count min-count range"),
    "schemaorg/schemaorg-current-https.ttl": ((189, 22, 0), "class dangling-reference domain"),
}
QUICK = ("ontomops", "gist", "ssn-sosa")
LARGEST_TRIP = 50_000
"""Larger files, in bytes, are only validated, to keep the test short."""


def data_files(folder, scratch):
    if folder.name != "schemaorg":
        return sorted(path for path in (folder / "data").rglob("*") if path.is_file())
    examples = (folder / "data/examples.txt").read_text(encoding="utf-8")
    scripts = re.findall(r'<script type="application/ld\+json">(.*?)</script>', examples, re.DOTALL)
    paths = [scratch / f"example-{number}.jsonld" for number in range(len(scripts))]
    for path, script in zip(paths, scripts, strict=True):
        path.write_text(script, encoding="utf-8")
    return paths


def valid_part(package, path):
    """A file's triples, less the entities at fault until none is. References may dangle."""
    runtime = f"{package.name}._runtime"
    triples = list(importlib.import_module(f"{runtime}.validation").DataReader().read([path]))
    check_graph = importlib.import_module(f"{runtime}.checking.graphs").check_graph
    vocabulary = importlib.import_module(f"{runtime}.vocabulary").vocabulary()
    # Where a file forgot to declare a prefix, JSON cannot tell its IRI from the package's CURIE.
    triples = [
        t for t in triples if all(vocabulary.expand(x) == x for x in t if isinstance(x, str))
    ]
    while True:
        found = check_graph(vocabulary, triples, allow_dangling=True)
        faulty = {each.entity for each in found if each.severity == "error"}
        kept = [triple for triple in triples if faulty.isdisjoint((triple[0], triple[2]))]
        if len(kept) == len(triples):
            return triples
        triples = kept


def written(term):
    if isinstance(term, str):
        return term if term.startswith("_:") else f"<{term}>"
    suffix = f"@{term.language}" if term.language else f"^^<{term.datatype}>"
    return json.dumps(term.lexical, ensure_ascii=False) + suffix


def marked(source):
    mark = pytest.mark.slowest if source.startswith("brick") else pytest.mark.slow
    return pytest.param(source, marks=[] if source.startswith(QUICK) else [mark])


@pytest.mark.parametrize("source", [marked(source) for source in PUBLISHED])
def test_published_data_gets_its_verdict_and_survives_the_models(source, tmp_path):
    ontology = CORPUS / source
    package = build_package(tmp_path / "out", ontology, allow_missing_imports=True)
    statuses, codes, changed, carried = Counter(), Counter(), [], 0
    for path in data_files(ontology.parent, tmp_path):
        result = package.command("validate", path, "--format", "json")
        statuses[result.exit_code] += 1
        if result.exit_code == 2:
            assert re.search(rf"error\[syntax\] .*{path.name}:\d+", result.output)
            continue
        violations = json.loads(result.stdout)["violations"]
        codes.update(each["code"] for each in violations if each["severity"] == "error")
        if path.stat().st_size < LARGEST_TRIP and (triples := valid_part(package, path)):
            graph = parsed("".join(f"{' '.join(map(written, each))} .\n" for each in triples), "nt")
            changed += [f"{path.name}: {each}" for each in changes(package, graph)]
            carried += len(graph)
    print(f"{source}: exit statuses {dict(statuses)}, {dict(codes)}, {carried} triples carried")
    expected_statuses, expected_codes = PUBLISHED[source]
    assert tuple(statuses[status] for status in range(3)) == expected_statuses
    assert sorted(codes) == expected_codes.split()
    assert not changed, "\n".join(changed)
