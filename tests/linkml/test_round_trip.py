"""LinkML is the intermediate form: a build from it alone is the same, and an edit to it counts."""

import pytest
import yaml

from ontoc.build import compile_package
from ontoc.config import Options, configured
from ontoc.emit.languages.data import to_yaml
from ontoc.runtime.files.trees import parse_yaml
from tests.support import ROOT, SHARED, build_package, needs_shared, ontoc_command


def compiled(tmp_path, source, **options):
    return compile_package(configured([source], Options(output=tmp_path / "none", **options))).files


def assert_same_from_linkml(tmp_path, source, **options):
    first = compiled(tmp_path, source, **options)
    [path] = (path for path in first if path.endswith("schema.linkml.yaml"))
    (tmp_path / "alone.yaml").write_bytes(first[path])
    second = compiled(tmp_path, tmp_path / "alone.yaml")
    # Prompts and skills lie beside the schema, and are no part of it.
    paths = (path for path in first | second if not {"prompts", "skills"} & {*path.split("/")})
    assert [path for path in paths if first.get(path) != second.get(path)] == []


@pytest.mark.parametrize("example", ["acme", "mops"])
def test_an_example_builds_the_same_from_its_linkml(tmp_path, example):
    assert_same_from_linkml(tmp_path, ROOT / "schemas" / example)


@needs_shared
@pytest.mark.parametrize(
    "source",
    [
        "awkward/names/ontology.ttl",
        "awkward/hierarchy/ontology.ttl",
        "corpus/owl2-primer/primer.rdfxml.xml",
        "corpus/pizza/pizza.owl",
        "corpus/gist/gistCore.ttl",
        "corpus/dcat3/dcat3.ttl",
        "corpus/zh-history/Event.owl",
        *(
            pytest.param(f"corpus/{name}", marks=pytest.mark.slow)
            for name in (
                "fibo-corporations/Corporations.rdf",
                "obo-ro/ro.owl",
                "om2/om-2.0.rdf",
                "schemaorg/schemaorg-current-https.ttl",
                "uco/uco.ttl",
            )
        ),
    ],
)
def test_a_real_ontology_does_too(tmp_path, source):
    assert_same_from_linkml(tmp_path, SHARED / source, allow_missing_imports=True)


def edited(acme, tmp_path, change):
    schema = yaml.safe_load((acme.folder / "schema.linkml.yaml").read_text())
    change(schema)
    (tmp_path / "edited.yaml").write_text(yaml.safe_dump(schema))
    return tmp_path / "edited.yaml"


def test_an_edited_metaslot_changes_the_package(acme, tmp_path):
    def change(schema):
        schema["slots"]["price"]["maximum_value"] = 100
        schema["classes"]["Product"]["slot_usage"]["sku"] = {"required": True}

    package = build_package(tmp_path / "out", edited(acme, tmp_path, change))
    product = {"id": "acme:p", "type": "Product", "name": "P", "category": "home", "price": 101}
    assert package.errors(product) == [("bounds", "p", "price"), ("min-count", "p", "sku")]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda s: s["slots"]["price"].update(minimum_valu=1), "did you mean `minimum_value`?"),
        (lambda s: s["slots"]["item"].update(range="Prodcut"), "did you mean `Product`?"),
        (lambda s: s["classes"]["Product"].update(is_a="DigitalProduct"), "its own ancestor"),
        (lambda s: s["slots"]["sku"].update(pattern="(a"), "cannot be run"),
        (lambda s: s["classes"].update({"../x": {"class_uri": "acme:x"}}), "cannot have the names"),
        (lambda s: s["annotations"]["ontoc"]["value"].update(format=2), "upgrade ontoc"),
    ],
)
def test_a_bad_edit_is_an_error(acme, tmp_path, change, message):
    result = ontoc_command("build", edited(acme, tmp_path, change), "-o", tmp_path / "out")
    assert (result.exit_code, message in result.stderr) == (2, True), result.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "text",
    [
        "no",
        "1e3",
        "0o17",
        "12:30",
        "~",
        "",
        " a",
        "a: b",
        "a #b",
        "-",
        "é\x85\u2028\ufeff\x00😀",
        "k" * 1100,
    ],
)
def test_any_text_stays_text_in_yaml(text):
    document = {text: text, "list": [text, {"k": text}], "in": {"annotations": {"k": text}}}
    assert yaml.safe_load(to_yaml(document)) == document
    assert parse_yaml(to_yaml(document).decode(), "") == [document]
