"""The W3C SHACL tests of ../shared/suites/shacl, compared result by result."""

import importlib
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
import rdflib
from rdflib import RDF, SH, BNode, Namespace

from ontoc.runtime.errors import InputError
from tests.support import SHARED, build_package, needs_shared

pytestmark = needs_shared

SUITE = SHARED / "suites/shacl"
MF = Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#")
SHT = Namespace("http://www.w3.org/ns/shacl-test#")
CASES = (
    [line.split("\t")[0] for line in (SUITE / "INDEX.tsv").read_text().splitlines()[1:]]
    if SUITE.is_dir()
    else []
)
DECLINED = "sparql/pre-binding/shapesGraph-001.ttl"
COMPARED = (
    SH.focusNode,
    SH.resultPath,
    SH.value,
    SH.resultSeverity,
    SH.sourceConstraintComponent,
    SH.sourceShape,
)


def outline(graph, term):
    """A term, where a blank node counts only as the path that it spells, if any."""
    if not isinstance(term, BNode):
        return term
    steps = (
        RDF.first,
        RDF.rest,
        SH.inversePath,
        SH.alternativePath,
        SH.zeroOrMorePath,
        SH.oneOrMorePath,
        SH.zeroOrOnePath,
    )
    return tuple(
        (step, outline(graph, value)) for step in steps for value in graph.objects(term, step)
    )


def results(graph, report):
    def of(result, key):
        term = graph.value(result, key)
        return outline(graph, term) if key == SH.resultPath or not isinstance(term, BNode) else ()

    return Counter(
        tuple(of(each, key) for key in COMPARED) for each in graph.objects(report, SH.result)
    )


@pytest.fixture(autouse=True)
def exact_literals(monkeypatch):
    monkeypatch.setattr(rdflib, "NORMALIZE_LITERALS", False)


def test_the_suite_is_whole():
    assert Counter(case.partition("/")[0] for case in CASES) == {"core": 98, "sparql": 23}


@pytest.mark.parametrize("case", CASES)
def test_case(tmp_path, case):
    path = SUITE / case
    manifest = rdflib.Graph().parse(path, publicID=f"file:///{path.name}")
    action, expected = (next(manifest.objects(None, key)) for key in (MF.action, MF.result))
    shapes, data = (
        path.with_name(Path(unquote(urlsplit(manifest.value(action, key)).path)).name)
        for key in (SHT.shapesGraph, SHT.dataGraph)
    )
    if expected == SHT.Failure:
        with pytest.raises(InputError, match="ill-formed-shape"):
            build_package(tmp_path, shapes, allow_missing_imports=True)
        return
    package = build_package(tmp_path, shapes, allow_missing_imports=True)
    if case == DECLINED:
        assert any("$shapesGraph" in entry.get("reason", "") for entry in package.ledger["axioms"])
        return
    report = importlib.import_module(f"{package.name}._runtime.checking.report").validation_report
    ours = rdflib.Graph().parse(data=report(package.validate_files([data])))
    found = ours.value(None, RDF.type, SH.ValidationReport)
    assert results(ours, found) == results(manifest, expected)
    assert ours.value(found, SH.conforms).value == manifest.value(expected, SH.conforms).value
    assert set(manifest.objects(None, SH.resultMessage)) <= set(
        ours.objects(None, SH.resultMessage)
    )
