"""Twice the ontology gives about twice the output, whatever its shape, with the same verdicts."""

import pytest

from ontoc.build import compile_package
from ontoc.config import Options
from tests.support import PREFIXES


def numbered(pattern, size):
    return " ".join(pattern.format(n=n, next=(n + 1) % size) for n in range(size))


def disjoint(size):
    members = numbered(":C{n}", size)
    classes = numbered(":C{n} rdfs:subClassOf :A .", size)
    return f"{classes} [] a owl:AllDisjointClasses ; owl:members ( {members} ) ."


def code_list(size):
    fields = numbered(":p{n} rdfs:domain :A ; rdfs:range :Code .", size // 20)
    return f"{fields} :Code owl:oneOf ( {numbered(':code{n}', size)} ) ."


def wide(size):
    return numbered(":p{n} a owl:DatatypeProperty ; rdfs:domain :A ; rdfs:range xsd:string .", size)


def union(size):
    either = f"[ owl:unionOf ( {numbered(':C{n}', size)} ) ]"
    return f":p rdfs:domain {either} ; rdfs:range {either} ."


def linked_shapes(size):
    return "@prefix sh: <http://www.w3.org/ns/shacl#> . " + numbered(
        ":S{n} sh:targetClass :C{n} ; sh:property [ sh:path :p{n} ; sh:node :S{next} ] .", size
    )


def emitted(folder, turtle):
    """The bytes that depend on the ontology. A tool is whole by itself, so tools repeat lists."""
    (folder / "o.ttl").write_text(PREFIXES + turtle)
    files = compile_package(Options(sources=(folder / "o.ttl",), output=folder / "out")).files
    own = (path for path in files if "/_runtime/" not in path and "/tools.json" not in path)
    return sum(len(files[path]) for path in own)


@pytest.mark.parametrize("ontology", [disjoint, code_list, wide, union, linked_shapes])
def test_the_output_grows_in_line(tmp_path, ontology):
    assert emitted(tmp_path, ontology(400)) < 2.2 * emitted(tmp_path, ontology(200))


def test_a_schema_refuses_two_of_many_disjoint_classes(build):
    package = build(disjoint(20) + ":Both rdfs:subClassOf :C1, :C2 . :D rdfs:subClassOf :C3 .")
    assert package.schema_accepts("C1", {})
    assert package.schema_accepts("C3", {"type": ["C3", "D", "A"]})
    assert not package.schema_accepts("C1", {"type": ["C1", "C2"]})
    assert not package.schema_accepts("C1", {"type": ["C1", "D"]})
    assert not package.schema_accepts("Both", {})


def test_a_schema_holds_each_field_to_a_long_list_of_values(build):
    words = numbered('"w{n}"', 120)
    package = build(
        code_list(120) + ":word a owl:FunctionalProperty ; rdfs:domain :A ; "
        f"rdfs:range [ a rdfs:Datatype ; owl:oneOf ( {words} ) ] ."
    )
    assert package.schema_accepts("A", {"p0": ["ex:code7"], "p1": ["ex:code119"], "word": "w3"})
    assert package.schema_accepts("A", {"word": None})
    assert not package.schema_accepts("A", {"p1": ["ex:code120"]})
    assert not package.schema_accepts("A", {"word": "w120"})


def test_the_checkers_hold_a_reference_to_a_union_that_no_type_names(build):
    package = build(union(120) + ":Other a owl:Class .")
    data = ":a a :C1 ; :p :b . :b a :C119 ; :p :c . :c a :Other ."
    assert package.errors(data) == [("class", "b", "p")]
    assert package.models.C1(p=["ex:b"]).to_json()["p"] == ["https://example.org/ex/b"]
