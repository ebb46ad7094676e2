"""When the diff says that stored data is safe, data that conformed still does."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontoc.config import Options
from ontoc.emit.languages.data import to_json
from ontoc.release.diff.changes import Party
from ontoc.release.diff.compare import compare
from ontoc.release.diff.sides import read_sides
from tests.release.pairs import one_of, project, restricted, restriction, union
from tests.support import build_package

CLASSES, LINKS, VALUES = [":A", ":B", ":C"], [":r", ":s"], [":p", ":q"]
DECLARED = """
@prefix sh: <http://www.w3.org/ns/shacl#> .
:A a owl:Class . :B a owl:Class . :C a owl:Class . :k a :A .
:r a owl:ObjectProperty . :s a owl:ObjectProperty .
:p a owl:DatatypeProperty . :q a owl:DatatypeProperty .
"""
# The later version may use these too, and the data never does.
NEW = ":N a owl:Class . :n a owl:ObjectProperty . :m a owl:DatatypeProperty ."
LITERALS = ["0", "1", "5", "1.5", '"a"', '"bb"', '"2020-01-01"^^xsd:date']
DATATYPES = [
    *("xsd:string", "xsd:integer", "xsd:decimal", "xsd:positiveInteger", "xsd:date"),
    *(restricted("integer", minInclusive=n) for n in (0, 1, 2)),
    *(restricted("decimal", maxExclusive=n) for n in (1, 5)),
    *(restricted("string", maxLength=n) for n in (1, 2)),
    *(one_of('"a"'), one_of('"a"', '"bb"'), one_of("1", "5")),
    "[ a rdfs:Datatype ; owl:unionOf ( xsd:string xsd:date ) ]",
]
RELATIONS = ["rdfs:subPropertyOf", "owl:inverseOf", "owl:propertyDisjointWith"]
SHAPES = [":S", ":T"]
COMPONENTS = [
    *("sh:datatype xsd:string", "sh:datatype xsd:integer", "sh:nodeKind sh:IRI"),
    *("sh:minInclusive 0", "sh:minInclusive 1", "sh:maxLength 1", "sh:maxLength 2"),
    *('sh:in ( "a" )', 'sh:in ( "a" 1 )'),
]
TRAITS = ["Functional", "InverseFunctional", "Transitive", "Symmetric", "Asymmetric"]


def axiom(choose, classes, links, values):
    def some_class(depth=0):
        options = [lambda: choose(classes)] * 5 + [
            lambda: union(choose(classes), choose(classes)),
            lambda: f"[ a owl:Class ; owl:complementOf {choose(classes)} ]",
            *[lambda: restrict(depth + 1)] * (depth < 2),
        ]
        return choose(options)()

    def restrict(depth=0):
        link = choose([*links, *links, f"[ owl:inverseOf {choose(links)} ]"])
        on, of = choose(
            [(link, lambda: some_class(depth)), (choose(values), lambda: choose(DATATYPES))]
        )
        return choose(
            [
                lambda: restriction(on, someValuesFrom=of()),
                lambda: restriction(on, allValuesFrom=of()),
                lambda: restriction(on, minCardinality=choose([0, 1, 2])),
                lambda: restriction(on, maxCardinality=choose([0, 1, 2, 3])),
                lambda: restriction(link, maxQualifiedCardinality=1, onClass=choose(classes)),
            ]
        )()

    c, d, r, s, p, q = (choose(each) for each in (classes, classes, links, links, values, values))
    return choose(
        [
            *[lambda: f"{c} rdfs:subClassOf {d} ."] * 2,
            *[lambda: f"{c} rdfs:subClassOf {restrict()} ."] * 4,
            lambda: f"{c} rdfs:subClassOf {some_class()} .",
            lambda: f"{c} owl:equivalentClass {some_class()} .",
            lambda: f"{c} owl:equivalentClass {restrict()} .",
            lambda: f"{c} owl:disjointWith {d} .",
            lambda: f"{c} owl:hasKey ( {choose([p, r])} ) .",
            lambda: f"{choose([p, r])} rdfs:domain {some_class()} .",
            lambda: f"{r} rdfs:range {some_class()} .",
            *[lambda: f"{p} rdfs:range {choose(DATATYPES)} ."] * 2,
            lambda: f"{r} a owl:{choose([*TRAITS, 'Reflexive', 'Irreflexive'])}Property .",
            lambda: f"{p} a owl:FunctionalProperty .",
            lambda: f"{p} rdfs:subPropertyOf {q} .",
            lambda: f"{r} {choose(RELATIONS)} {s} .",
            lambda: f"{r} owl:propertyChainAxiom ( {s} {choose(links)} ) .",
            lambda: f":k {choose([f'a {c}', f'{r} :k', f'{p} {choose(LITERALS)}'])} .",
        ]
    )()


def shape(choose, classes, links, values):
    """A statement about one of two named shapes, or about a shape with a target."""

    def of_values(depth):
        inner = [
            lambda: f"sh:node {choose(SHAPES)}",
            lambda: f"sh:not {choose([*SHAPES, f'[ {of_values(depth + 1)} ]'])}",
            lambda: (
                f"{choose(['sh:or', 'sh:xone'])} ( [ {of_values(depth + 1)} ] [ {of_values(2)} ] )"
            ),
        ]
        plain = [lambda: f"sh:class {choose(classes)}", *[lambda: choose(COMPONENTS)] * 3]
        return choose(plain + inner * (depth < 2))()

    path = choose([*links, *values, f"[ sh:inversePath {choose(links)} ]"])
    count = f"sh:{choose(['min', 'max', 'max'])}Count {choose([0, 1, 2])}"
    level = choose(["", "", "", "; sh:severity sh:Warning"])
    said = f"sh:property [ sh:path {path} ; {choose([count, of_values(0)])} {level} ]"
    return choose(
        [
            *[f"[] sh:targetClass {choose(classes)} ; {said} ."] * 3,
            f"[] sh:targetSubjectsOf {choose(links)} ; {said} .",
            f"[] sh:targetClass {choose(classes)} ; {of_values(0)} .",
            *[f"{choose(SHAPES)} {said} ."] * 2,
            f"{choose(SHAPES)} sh:targetClass {choose(classes)} .",
            f"{choose(classes)} rdfs:subClassOf {choose(classes)} .",
        ]
    )


def versions(chance, axiom):
    """An ontology, and the same with an axiom or two added, dropped or replaced."""
    choose = chance.choice
    before = [axiom(choose, CLASSES, LINKS, VALUES) for _ in range(chance.randint(1, 5))]
    terms = choose([(CLASSES, LINKS, VALUES), ([*CLASSES, ":N"], [*LINKS, ":n"], [*VALUES, ":m"])])
    added = [axiom(choose, *terms) for _ in range(choose([0, 1, 1, 2]))]
    added += [f":j a {choose(terms[0])} ; :r :k ; :p 1 ."] * (chance.random() < 0.1)
    kept = before[choose([0, 0, 1]) if added else 1 :]
    return DECLARED + "\n".join(before), DECLARED + NEW + "\n".join(kept + added)


def graph(chance):
    choose, nodes = chance.choice, [":x", ":y", ":z"][: chance.randint(1, 3)]
    types = [f"{node} a {choose(CLASSES)} ." for node in nodes if chance.random() < 0.9]
    facts = [
        f"{choose(nodes)} a {choose(CLASSES)} .",
        *(
            f"{choose(nodes)} {choose(LINKS)} {choose([*nodes, *nodes, ':k', ':w'])} ."
            for _ in "123"
        ),
        *(f"{choose(nodes)} {choose(VALUES)} {choose(LITERALS)} ." for _ in "123"),
    ]
    return "\n".join(types + chance.sample(facts, chance.randint(not types, 4)))


def conforms(package, path):
    return all(each.severity != "error" for each in package.validate_files([path]))


def trial(folder, chance, language, graphs=40):
    """How many graphs and documents conformed before a safe change. Each must conform after it."""
    before, after = versions(chance, language)
    sources = project(folder / "old", before), project(folder / "new", after)
    changes = compare(*read_sides(*map(str, sources), Options()))
    if any(Party.DATA in change.breaks for change in changes):
        return 0
    old, new = (build_package(source / "out", source) for source in sources)
    tried = 0
    for _ in range(graphs):
        path = old.write(graph(chance))
        if conforms(old, path):
            document = old.write(to_json(old.documents(path)).decode(), ".json")
            for each in [path, document] if conforms(old, document) else [path]:
                tried += 1
                assert conforms(new, each), f"{before}\n\n{after}\n\n{each.read_text()}"
    return tried


@pytest.mark.parametrize("language", [axiom, shape])
@pytest.mark.parametrize("pairs", [20, pytest.param(100, marks=pytest.mark.slow)])
def test_data_that_is_called_safe_is(tmp_path_factory, pairs, language):
    totals = Counter()

    @settings(max_examples=pairs)
    @given(st.integers(0, 2**32))
    def holds(seed):
        tried = trial(tmp_path_factory.mktemp("pair"), random.Random(seed + pairs), language)
        totals.update(safe=bool(tried), data=tried)

    holds()
    # A diff that called every change unsafe would pass the rest.
    assert totals["safe"] >= pairs // 6
    assert totals["data"] >= pairs * 5
