import csv
import os
import random
import subprocess
import sys

import pyoxigraph as ox
import pytest

from ontoc.build import compile_package
from ontoc.config import Options
from ontoc.runtime.errors import InputError
from ontoc.runtime.values.iris import is_iri
from tests.read.syntaxes import test_obo
from tests.read.syntaxes import test_owl_syntaxes as owl
from tests.read.triples import read, refused, write
from tests.support import ROOT, SHARED, build_package, needs_shared, ontoc_command, tree

CORPUS = SHARED / "corpus"
RDF_SYNTAXES = (ox.RdfFormat.N_TRIPLES, ox.RdfFormat.RDF_XML, ox.RdfFormat.JSON_LD)


def compiled(path, **options):
    return compile_package(Options(sources=(path,), name="same", **options))


def models(path):
    return {name: text for name, text in compiled(path).files.items() if "/models/_" in name}


def test_rdf_syntaxes_and_triple_orders_give_the_same_bytes(tmp_path):
    source = write(tmp_path / "a.owl", owl.turtle(" . ".join(ttl for _, _, ttl in owl.AXIOMS)))
    expected = compiled(source).files
    quads = list(ox.parse(source.read_bytes(), ox.RdfFormat.TURTLE))
    for seed, syntax in enumerate(RDF_SYNTAXES):
        random.Random(seed).shuffle(quads)
        assert (
            compiled(write(tmp_path / "b.owl", ox.serialize(quads, format=syntax))).files
            == expected
        )


def test_owl_syntaxes_give_the_same_bytes(tmp_path):
    ofn, omn, ttl = zip(*owl.AXIOMS[:-3], strict=True)
    expected = compiled(write(tmp_path / "a.owl", owl.turtle(" . ".join(ttl)))).files
    for text in owl.functional("\n".join(ofn)), owl.manchester("\n".join(omn[::-1])):
        assert compiled(write(tmp_path / "b.owl", text)).files == expected


def test_hash_seeds_give_the_same_bytes(tmp_path):
    source = write(tmp_path / "a.owl", owl.functional("\n".join(ofn for ofn, _, _ in owl.AXIOMS)))
    for seed in "12":
        command = [sys.executable, "-m", "ontoc", "build", source, "-o", tmp_path / seed]
        settings = {"PYTHONHASHSEED": seed, "PYTHONPATH": str(ROOT / "generator")}
        subprocess.run(command, env={**os.environ, **settings}, check=True, capture_output=True)
    assert tree(tmp_path / "1") == tree(tmp_path / "2")


def damaged(text, chance):
    pieces = [*'<>()[]{}"\\:#@^,.!=_ \n\0²é', "&#10;", "//[", "not ", "\\u0020", '""', "[]", "null"]
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(text))
        other = chance.randrange(len(text))
        piece = chance.choice(
            ["", chance.choice(pieces), text[other : other + chance.randrange(30)]]
        )
        text = text[:start] + piece + text[start + chance.choice([0, 0, 1, 5, 20, 9_999]) :]
    return text


def samples():
    ofn, omn, ttl = zip(*owl.AXIOMS, strict=True)
    turtle = owl.turtle(" .\n".join(ttl))
    quads = list(ox.parse(turtle, ox.RdfFormat.TURTLE, rename_blank_nodes=False))[:30]
    return [
        turtle,
        *(ox.serialize(quads, format=syntax).decode() for syntax in RDF_SYNTAXES),
        owl.functional("\n".join(ofn)),
        owl.manchester("\n".join(omn)),
        owl.owlxml(
            '<HasKey>$A$p$d</HasKey><SubClassOf>$A<Class abbreviatedIRI=":B"/></SubClassOf>'
        ),
        test_obo.HEADER + "\n".join(reversed(test_obo.CASES)),
    ]


@pytest.mark.parametrize("number", range(8))
def test_a_damaged_file_is_refused_or_gives_usable_terms(tmp_path, number):
    text, chance, outcomes = samples()[number], random.Random(number), set()
    for _ in range(150):
        try:
            triples = read(tmp_path, damaged(text, chance))
        except InputError as error:
            outcomes.add("refused")
            assert error.diagnostics[0].place.startswith(str(tmp_path))
        else:
            outcomes.add("read")
            names = {term for triple in triples for term in triple if isinstance(term, str)}
            assert all(is_iri(name) or name.startswith("_:b") for name in names)
    assert outcomes == {"read", "refused"}


ODD_IRIS = ["http://e.org/a#b#c", "http://e.org/100%", "http://e.org/[1]", "http://e.org/a'b\u2028"]


@pytest.mark.parametrize("iri", ODD_IRIS)
def test_an_odd_iri_survives_in_every_role(build, iri):
    package = build(f"""
        <{iri}> a owl:Class . <{iri}p> a owl:ObjectProperty, owl:FunctionalProperty ;
        rdfs:domain <{iri}> ; rdfs:range [ owl:oneOf (<{iri}i>) ] . <{iri}i> a <{iri}> .""")
    assert package.errors(f"<{iri}x> a <{iri}> ; <{iri}p> <{iri}i> .") == []
    [violation] = package.violations(f"<{iri}x> a <{iri}> ; <{iri}p> <{iri}x> .")
    assert (violation["entity"], violation["path"]) == (iri + "x", iri + "p")


@needs_shared
@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("ssn-sosa/data/dht22.ttl", 115),
        ("ssn-sosa/data/ip68.ttl", 87),
        ("ssn-sosa/data/seismograph-sosa.ttl", 29),
        ("ssn-sosa/data/tree-height-sosa.ttl", 30),
        ("dcat-ap-shacl/data/example-bee-population-dataset-series-api.ttl", 20),
        ("dcat-ap-shacl/data/example-bee-population-dataset-series-combined.ttl", 32),
        ("zh-history/imports/Personage.owl", 9216),
        ("owl2-primer/extra/primer.turtle.rdf", 84),
        ("activitystreams-context/data/vocabulary-ex196-jsonld.json", 6),
        ("activitystreams-context/data/invalid/bad-character-set.json", 6),
    ],
)
def test_published_files_that_are_broken(tmp_path, name, line):
    assert refused(tmp_path, (CORPUS / name).read_bytes())[1] == line


@needs_shared
def test_schema_orgs_shapes_load_with_their_invalid_iris(tmp_path):
    triples = read(tmp_path, (CORPUS / "schemaorg/extra/30.0/schemaorg-shapes.shacl").read_bytes())
    assert any(subject.count("#") == 2 for subject, _, _ in triples)


@needs_shared
@pytest.mark.parametrize(
    "names",
    [
        ("pizza/pizza.owl", "pizza/extra/pizza.fss.owl"),
        ("prov-o/prov.ttl", "prov-o/extra/prov.ofn"),
        ("owl2-primer/extra/primer.functionalsyntax.txt", "owl2-primer/extra/primer.owlxml.xml"),
    ],
)
def test_published_ontologies_give_the_same_models_in_two_syntaxes(names):
    first, second = (models(CORPUS / name) for name in names)
    assert len(first) > 15
    assert first == second


@needs_shared
def test_a_broken_import_has_a_way_on(tmp_path):
    arguments = ("build", CORPUS / "zh-history/Event.owl", "-o", tmp_path)
    result = ontoc_command(*arguments)
    assert result.exit_code == 2
    assert "Personage.owl:9216" in result.stderr and "--allow-missing-imports" in result.stderr
    assert ontoc_command(*arguments, "--allow-missing-imports").exit_code == 0


@needs_shared
@pytest.mark.parametrize(
    ("name", "model", "least"),
    [
        ("owl2-primer/extra/primer.manchestersyntax.txt", "Grandfather", 20),
        ("vast-owx/ontology.owx", "Answer", 91),
        ("sbol-ofn/sbol.ofn", "ComponentDefinition", 92),
        pytest.param("oeo-omn/oeo.omn", "WindFarm", 1_542, marks=pytest.mark.slow),
        pytest.param("hpo-obo/hp.obo", "FootMass", 22_929, marks=pytest.mark.slowest),
    ],
)
def test_published_ontologies_build_and_import(tmp_path, name, model, least):
    package = build_package(tmp_path, CORPUS / name, allow_missing_imports="sbol" in name)
    assert len(package.models.__all__) >= least
    assert getattr(package.models, model).model_json_schema()["title"]


REASONS = {
    "DisjointClasses-002": "disjoint",
    "New-Feature-AsymmetricProperty-001": "asymmetric",
    "New-Feature-DisjointDataProperties-001": "disjoint-properties",
    "New-Feature-IrreflexiveProperty-001": "irreflexive",
    "New-Feature-Keys-006": "max-count",
    "New-Feature-NegativeDataPropertyAssertion-001": "forbidden-value",
    "New-Feature-NegativeObjectPropertyAssertion-001": "forbidden-value",
    "Plus_and_Minus_Zero_are_Distinct": "max-count",
    "functionality-clash": "max-count",
    "string-integer-clash": "datatype",
}


@needs_shared
def test_inconsistent_rl_cases_in_functional_syntax_are_caught():
    suite, found = SHARED / "suites/owl2", {}
    for case in csv.DictReader((suite / "INDEX.tsv").read_text().splitlines(), delimiter="\t"):
        if (
            "Inconsistency" in case["types"]
            and "RL" in case["profiles"]
            and ".ofn" in case["files"]
        ):
            ledger = compiled(suite / "cases" / case["id"] / "premise.ofn").ledger
            found[case["id"]] = {each["code"] for each in ledger["known_violations"]}
    assert found == {name: {code} for name, code in REASONS.items()}
