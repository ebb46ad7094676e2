"""Under SHACL shapes, a write rechecks only whom it can affect, and misses no one."""

import random
from importlib import import_module

import pytest

from tests.support import EX, build_turtle

TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
TERMS = """@prefix sh: <http://www.w3.org/ns/shacl#> .
:A a owl:Class . :B a owl:Class . :C a owl:Class ; rdfs:subClassOf :B .
:p a owl:ObjectProperty . :q a owl:ObjectProperty . :r a owl:ObjectProperty .
:d a owl:DatatypeProperty .
"""
NODES = [f"{EX}n{number}" for number in range(5)]


def draw_shapes(pick):
    def link():
        return pick.choice([":p", ":q", ":r"])

    def path():
        back = f"[ sh:inversePath {link()} ]"
        either = f"[ sh:alternativePath ( {link()} {back} ) ]"
        maybe = f"[ sh:zeroOrOnePath {link()} ]"
        steps = [f"( {link()} {link()} )", f"( {back} {link()} )"]
        steps += [f"( {link()} {back} )", "( :d [ sh:inversePath :d ] )"]
        inner = pick.choice([link(), back, either, *steps])
        repeated = [f"[ sh:{kind}OrMorePath {inner} ]" for kind in ("zero", "one")]
        repeated += [f"[ sh:inversePath ( {pick.choice(repeated)} {link()} ) ]"]
        return pick.choice([link(), link(), back, either, maybe, *steps, *repeated])

    def of_node(depth):
        kind = f"sh:class :{pick.choice('ABC')}"
        if not depth:
            return pick.choice([kind, f"sh:not [ {kind} ]"])
        inner = of_node(depth - 1)
        values = pick.choice(
            [
                inner,
                f"sh:maxCount {pick.randint(1, 2)}",
                f"sh:disjoint {link()}",
                f"sh:qualifiedValueShape [ {inner} ] ; sh:qualifiedMaxCount 1",
                "sh:node :Named",
                "sh:not :Named" if depth > 1 else inner,
                f"sh:closed true ; sh:ignoredProperties ( rdf:type :d :p {link()} )",
            ]
        )
        return f"sh:property [ sh:path {path()} ; {values} ]"

    targets = ["sh:targetClass :A", "sh:targetClass :B"]
    targets += [f"sh:targetSubjectsOf {link()}", f"sh:targetObjectsOf {link()}"]
    aimed = (f":S{n} {pick.choice(targets)} ; {of_node(pick.randint(1, 2))} .\n" for n in range(2))
    return f":Named {of_node(1)} ; {of_node(pick.randint(0, 1))} .\n" + "".join(aimed)


@pytest.mark.parametrize("seed", range(8))
def test_a_write_gets_the_verdict_of_the_whole_graph(seed, tmp_path):
    pick = random.Random(seed)
    package = build_turtle(tmp_path, TERMS + draw_shapes(pick))
    runtime = f"{package.name}._runtime"
    check_graph = import_module(f"{runtime}.checking.graphs").check_graph
    vocabulary = import_module(f"{runtime}.vocabulary").vocabulary()
    request = import_module(f"{runtime}.service.pipeline").Request
    literal = import_module(f"{runtime}.values.terms").Literal
    assert package.json("graph.json")["opaque"] == []
    graph, stored, verdicts = package.Graph(), set(), set()

    def write(triples):
        with graph.service.editing(request(graph.actor, "test")) as (edit, _):
            for triple in sorted(triples, key=str):
                (edit.draft.remove if triple in stored else edit.draft.add)(triple)

    described = {(node, TYPE, "http://www.w3.org/2002/07/owl#Thing") for node in NODES}
    write(described)
    stored |= described
    for _ in range(250):
        link = (pick.choice(NODES), EX + pick.choice("pqr"), pick.choice(NODES))
        kind = (pick.choice(NODES), TYPE, EX + pick.choice("ABC"))
        value = (pick.choice(NODES), EX + "d", literal(pick.choice("xyz")))
        old = pick.choice(sorted(stored, key=str))
        changed = {pick.choice([link, link, kind, value, old, old])} - described
        found = check_graph(vocabulary, sorted(stored ^ changed, key=str))
        valid = all(each.severity != "error" for each in found)
        verdicts.add(valid)
        if valid:
            write(changed)
            stored ^= changed
        else:
            with pytest.raises(package.Refused):
                write(changed)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("constraint", "opaque"),
    [
        ("sh:property [ sh:path ( :p :q ) ; sh:class :B ]", []),
        ("sh:closed true", []),
        ("sh:property [ sh:path :p ; sh:node [ sh:closed true ] ]", []),
        ("sh:property [ sh:path [ sh:oneOrMorePath :p ] ; sh:class :B ]", []),
        ("sh:property [ sh:path ( :p [ sh:inversePath :q ] ) ; sh:maxCount 1 ]", []),
        ("sh:property [ sh:path :p ; sh:node :S ]", []),
        ("sh:property [ sh:path :p ; sh:not :S ]", [EX + "A"]),
        (
            "sh:property [ sh:path ( rdf:type [ sh:inversePath rdf:type ] ) ; sh:maxCount 9 ]",
            [EX + "A"],
        ),
        (
            'sh:node :T . :T sh:node :S, :U . :U sh:sparql [ sh:select "SELECT $this {}" ]',
            [EX + "A"],
        ),
        ('sh:sparql [ sh:select "SELECT $this { $this ?p $this }" ]', [EX + "A"]),
    ],
)
def test_all_targets_are_rechecked_only_where_a_change_cannot_be_traced(
    constraint, opaque, tmp_path
):
    package = build_turtle(tmp_path, f"{TERMS}:S sh:targetClass :A ; {constraint} .")
    assert package.json("graph.json")["opaque"] == opaque
