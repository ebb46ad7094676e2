"""A JSON-LD context as a source, alone or beside an ontology."""

import pytest

from tests.support import EX, HEADER, SHARED, build_package, needs_shared, ontoc_command, tree

from .sources import built, written

CONTEXT = {
    "@context": [
        "base.jsonld",
        {
            "@vocab": EX,
            "id": "@id",
            "type": "@type",
            "Human": "ex:Person",
            "fullName": "ex:name",
            "age": {"@type": "xsd:nonNegativeInteger"},
            "friend": {"@id": "ex:knows", "@type": "@id"},
            "ranking": {"@id": "ex:knows", "@type": "@id", "@container": "@list"},
            "friendOf": {"@reverse": "ex:knows", "@type": "@id"},
        },
    ]
}
FILES = {
    "people.jsonld": CONTEXT,
    "base.jsonld": {"@context": {"ex": EX, "xsd": "http://www.w3.org/2001/XMLSchema#"}},
}
ADA = {"id": f"{EX}ada", "type": "Human", "fullName": "Ada", "age": 36}


@pytest.fixture(scope="module")
def people(tmp_path_factory):
    return built(tmp_path_factory.mktemp("people"), FILES)


def test_alone_it_gives_classes_keys_and_datatypes(people):
    assert people.models.__all__ == ["Human"]
    assert people.models.Human.class_iri == f"{EX}Person"
    assert people.properties.full_name.iri == f"{EX}name"
    assert people.errors(ADA) == []
    assert people.errors({**ADA, "age": -1}) == [("datatype", "ada", "age")]


@pytest.mark.parametrize("head", [{}, {"@context": "https://elsewhere.example/v1/people.jsonld"}])
def test_data_may_use_the_terms_that_only_the_source_has(people, head):
    document = {**head, **ADA, "ranking": [f"{EX}bob"], "friendOf": {"id": f"{EX}cy", "age": -1}}
    assert people.errors(document) == [("datatype", "cy", "age")]


def test_beside_an_ontology_it_gives_the_keys_and_the_ontology_the_constraints(tmp_path):
    turtle = ":Person a owl:Class . :age a owl:FunctionalProperty ; rdfs:domain :Person ;"
    turtle += " rdfs:range xsd:integer ."
    source = written(tmp_path, {**FILES, "people.ttl": HEADER + turtle})
    package = build_package(tmp_path / "out", source.with_name("people.ttl"), source)
    assert package.models.Human(age=-1).age == -1
    assert package.errors({**ADA, "age": [1, 2]}) == [("max-count", "ada", "age")]


def test_the_shipped_linkml_keeps_the_context(people, tmp_path):
    assert (
        ontoc_command("build", people.folder / "schema.linkml.yaml", "-o", tmp_path).exit_code == 0
    )
    assert (
        tree(tmp_path / "src" / people.name)["vocabulary.json"]
        == tree(people.folder)["vocabulary.json"]
    )


@pytest.mark.parametrize(
    ("context", "code"),
    [("https://example.org/far", "missing-context"), ({"a": 1}, "syntax"), ({}, "wrong-kind")],
)
def test_a_bad_context_is_an_error(tmp_path, context, code):
    source = written(tmp_path, {"c.jsonld": {"@context": context}})
    result = ontoc_command("build", source, "-o", tmp_path / "out")
    assert (result.exit_code, f"error[{code}] {source}" in result.stderr) == (2, True), (
        result.stderr
    )


@needs_shared
def test_the_examples_of_activity_streams_conform(tmp_path):
    folder = SHARED / "corpus/activitystreams-context"
    package = build_package(tmp_path, folder / "activitystreams.jsonld")
    paths = [*folder.glob("data/core-*.json"), *folder.glob("data/vocabulary-*.json")]
    assert len(paths) > 150
    refused = [path.name for path in paths if package.command("validate", path).exit_code]
    assert refused == ["vocabulary-ex196-jsonld.json"]  # It is not JSON.
    assert package.errors(folder / "data/invalid/number-as-actor.json")
