"""Published shapes and data: beside pySHACL, and beside the publishers' own labels."""

from collections import Counter

import pyshacl
import pytest
import rdflib
from rdflib import SH

from tests.support import SHARED, build_package, needs_shared

pytestmark = needs_shared

CORPUS = SHARED / "corpus"


def ours(package, files):
    results = (violation.result for violation in package.validate_files(files) if violation.result)
    return Counter((_name(each.focus), each.component, each.severity) for each in results)


def theirs(data, shapes):
    _, report, _ = pyshacl.validate(data, shacl_graph=shapes)
    keys = (SH.focusNode, SH.sourceConstraintComponent, SH.resultSeverity)
    rows = ([report.value(each, key) for key in keys] for each in report.objects(None, SH.result))
    return Counter(
        (_name(focus.n3().strip("<>")), str(kind), str(level)) for focus, kind, level in rows
    )


def _name(node):
    return "blank" if node.startswith("_:") else node


def test_dcat_ap_equals_pyshacl_on_its_shapes_and_on_ours(tmp_path):
    source = CORPUS / "dcat-ap-shacl/dcat-ap-SHACL.ttl"
    package = build_package(tmp_path, source)
    shapes = [rdflib.Graph().parse(each) for each in (source, package.folder / "shapes.ttl")]
    broken = (CORPUS / "BROKEN.tsv").read_text()
    files = [
        path for path in sorted(source.parent.glob("data/*.ttl")) if f"/{path.name}\t" not in broken
    ]
    assert len(files) == 13
    for path in files:
        data = rdflib.Graph().parse(path)
        assert ours(package, [path]) == theirs(data, shapes[0]) == theirs(data, shapes[1]), path


@pytest.mark.slowest
def test_brick_equals_pyshacl(tmp_path):
    package = build_package(tmp_path, CORPUS / "brick/Brick.ttl", allow_missing_imports=True)
    files = sorted((CORPUS / "brick/data").glob("*/*.ttl"))
    ontology, data = rdflib.Graph(), rdflib.Graph()
    for path in (CORPUS / "brick/Brick.ttl", *(CORPUS / "brick/imports").iterdir()):
        ontology.parse(path)
    for path in files:
        # rdflib tells "a" from "a"^^xsd:string, which RDF 1.1 makes one term.
        data.parse(data=path.read_text().replace("^^xsd:string", ""), format="turtle")
    # pySHACL would validate the ontology too, so it is aimed at the buildings' own nodes.
    facts = (rdflib.RDF.type, rdflib.RDFS.subClassOf, rdflib.OWL.deprecated)
    beside = (t for t in ontology if t[1] in facts or "eprecated" in t[1] or "isReplacedBy" in t[1])
    known = {_name(node.n3().strip("<>")) for node in ontology.subjects()} - {"blank"}
    whole = rdflib.Graph()
    whole += (triple for triple in beside if isinstance(triple[0], rdflib.URIRef))
    for node in set(whole.subjects()) - set(data.objects()):
        whole.remove((node, rdflib.RDF.type, None))
    expected = Counter(
        {key: n for key, n in theirs(whole + data, ontology).items() if key[0] not in known}
    )
    assert sum(expected.values()) > 30
    assert ours(package, files) == expected
    assert all(each.result or each.severity == "warning" for each in package.validate_files(files))


def test_uco_gets_its_publishers_labels(tmp_path):
    package = build_package(tmp_path, CORPUS / "uco/uco.ttl", allow_missing_imports=True)
    errors = {
        path.stem: [each for each in package.validate_files([path]) if each.severity == "error"]
        for path in (CORPUS / "uco/data").glob("*.json")
    }
    assert len(errors) == 38
    assert [name for name in errors if name.endswith("PASS") == bool(errors[name])] == ["co_PASS"]
    # That file's "0"^^xsd:positiveInteger is ill-formed, which SHACL says that sh:datatype refuses.
    assert {(each.code, each.value) for each in errors["co_PASS"]} == {("datatype", "0")}
