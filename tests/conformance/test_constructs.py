"""The model-labelled cases of ../shared/constructs and ../shared/awkward, in every output."""

import re

import pytest
import rdflib
from rdflib.compare import isomorphic

from tests.support import ROOT, SHARED, build_package, by_value, classes_of, needs_shared

pytestmark = needs_shared

# For each case: the faults of its bad graph, and which outputs can see them in one entity alone.
ALL, MODEL, NONE = "model schema tool", "model", ""
CASES = {
    "allvaluesfrom": ([("class", "x", "opart")], NONE),
    "asymmetric": ([("asymmetric", "x", "above"), ("asymmetric", "y", "above")], NONE),
    "chain": ([("max-count", "x", "gran")], NONE),
    "class-range": ([("class", "x", "spare")], NONE),
    "complementof": ([("disjoint", "x", None)], ALL),
    "date": ([("datatype", "x", "born")], ALL),
    "decimal": ([("datatype", "x", "amount")], ALL),
    "disjointunion": ([("disjoint", "x", None)], ALL),
    "disjointwith": ([("disjoint", "x", None)], ALL),
    "duration": ([("datatype", "x", "lasts")], ALL),
    "equivalentclass": ([("min-count", "x", "kid")], ALL),
    "exact2": ([("max-count", "x", "pole")], ALL),
    "facet-excl": ([("bounds", "x", "price")], ALL),
    "facet-incl": ([("bounds", "x", "age")], ALL),
    "facet-length": ([("length", "x", "abbr")], ALL),
    "facet-pattern": ([("pattern", "x", "code")], ALL),
    "functional": ([("max-count", "x", "serial")], ALL),
    "haskey": ([("key", "x", "vin"), ("key", "y", "vin")], NONE),
    "hasvalue": ([("has-value", "x", "tier")], ALL),
    "int-range": ([("datatype", "x", "qty")], ALL),
    "inv-functional": ([("inverse-functional", "w1", "^mounts")], NONE),
    "inverseof": ([("max-count", "a", "owner")], NONE),
    "irreflexive": ([("irreflexive", "x", "boss")], MODEL),
    "langstring": ([("datatype", "x", "caption")], ALL),
    "max1": ([("max-count", "x", "motto")], ALL),
    "max2": ([("max-count", "x", "email")], ALL),
    "min1": ([("min-count", "x", "nick")], ALL),
    "min2": ([("min-count", "x", "phone")], ALL),
    "multi-inherit": ([("min-count", "x", "hull")], ALL),
    "oneof-data": ([("one-of", "x", "size")], ALL),
    "oneof-indiv": ([("one-of", "blue", None)], ALL),
    "py-keywords": ([("min-count", "x", "from")], ALL),
    "qual-max1": ([("max-count", "x", "mpart")], NONE),
    "qual-min2": ([("min-count", "x", "qpart")], NONE),
    "same-local-name": ([("domain", "x", "isbn"), ("min-count", "x", "sku")], ALL),
    "somevaluesfrom": ([("min-count", "x", "spart")], NONE),
    "subpropertyof": ([("datatype", "x", "topscore")], ALL),
    "union-domain": ([("domain", "x", "iban")], ALL),
    "union-range": ([("class", "x", "holds")], NONE),
    "hierarchy": ([("max-count", "both", "score")], ALL),
    "names": ([("datatype", "r", "last_name")], ALL),
}


def folder_of(case):
    return next(SHARED.glob(f"[ac][wo]*/{case}/ontology.ttl")).parent


@pytest.fixture(scope="module", params=CASES)
def case(request, tmp_path_factory):
    folder = folder_of(request.param)
    package = build_package(tmp_path_factory.mktemp("case"), folder / "ontology.ttl")
    return package, folder, *CASES[request.param]


def refusing(package, data):
    """The outputs that refuse some entity of a graph."""
    outputs = {
        "model": package.model_accepts,
        "schema": package.schema_accepts,
        "tool": package.tool_schema_accepts,
    }
    pairs = [(name, each) for each in package.documents(data) for name in classes_of(each)]
    return [output for output, accepts in outputs.items() if not all(accepts(*p) for p in pairs)]


def test_every_case_is_listed():
    folders = [*(SHARED / "constructs").iterdir(), *(SHARED / "awkward").iterdir()]
    assert {folder.name for folder in folders} == set(CASES)


def test_the_good_graph_passes_every_output_and_comes_back(case):
    package, folder, _, _ = case
    assert package.violations(folder / "good.ttl") == []
    assert package.shacl_conforms(folder / "good.ttl")
    assert refusing(package, folder / "good.ttl") == []
    graph = rdflib.Graph().parse(folder / "good.ttl")
    assert isomorphic(by_value(package.write_graph(package.read_graph(graph))), by_value(graph))


def test_the_bad_graph_is_refused_for_its_own_reason(case):
    package, folder, faults, seen_by = case
    assert package.errors(folder / "bad.ttl") == faults
    assert not package.shacl_conforms(folder / "bad.ttl")
    assert refusing(package, folder / "bad.ttl") == seen_by.split()


def test_the_ledger_agrees_with_what_the_outputs_do(case):
    package, folder, _, seen_by = case
    sources = {each["source"] for each in package.violations(folder / "bad.ttl")}
    entries = [entry for entry in package.ledger["axioms"] if entry["axiom"] in sources]
    assert len(entries) == len(sources)
    for output, name in {"model": "model", "json_schema": "schema", "tool_schema": "tool"}.items():
        extents = {entry["outputs"][output] for entry in entries}
        assert extents != {"none"} if name in seen_by else "full" not in extents
    assert {entry["outputs"]["shacl"] for entry in entries} == {"full"}


def test_the_documented_matrix_is_this_one():
    text = (ROOT / "docs/constructs.md").read_text()
    rows = re.findall(
        r"^\| `([\w-]+)` \| (.*?) \| yes \| (.*?) \| (.*?) \| (.*?) \|$", text, re.MULTILINE
    )
    documented = {
        name: (
            codes,
            " ".join(o for o, cell in zip(ALL.split(), cells, strict=True) if cell == "yes"),
        )
        for name, codes, *cells in rows
    }
    assert documented == {
        name: (", ".join(dict.fromkeys(f"`{code}`" for code, _, _ in faults)), seen_by)
        for name, (faults, seen_by) in CASES.items()
    }
