"""The shipped LinkML is real LinkML: stock tools load it, and enforce what they are able to."""

import json

import pyshacl
import pytest
import rdflib
from jsonschema import Draft202012Validator
from linkml.generators.jsonschemagen import JsonSchemaGenerator
from linkml.generators.shaclgen import ShaclGenerator
from linkml.linter.linter import Linter
from linkml_runtime import SchemaView

from tests.support import SHARED, build_package, classes_of, needs_shared

PLAIN = (
    *("exact2", "facet-incl", "facet-pattern", "functional", "int-range", "max1", "max2", "min1"),
    *("min2", "multi-inherit", "oneof-data", "oneof-indiv", "py-keywords", "subpropertyof"),
)
IN_SHACL_ALONE = ("allvaluesfrom", "class-range", "date", "decimal", "union-range")


def linkml_of(package):
    return str(package.folder / "schema.linkml.yaml")


def problems(package):
    return [problem.message for problem in Linter.validate_schema(linkml_of(package))]


def test_it_passes_the_metamodel_and_loads(acme, mops):
    assert problems(acme) == problems(mops) == []
    view = SchemaView(linkml_of(acme))
    price = view.induced_slot("price", "PhysicalProduct")
    assert (price.required, price.multivalued, price.range) == (True, False, "decimal")
    assert price.minimum_value == 0.01
    assert list(view.get_enum("Category").permissible_values) == ["electronics", "clothing", "home"]


@needs_shared
@pytest.mark.parametrize(
    "source",
    [
        "awkward/names/ontology.ttl",
        "awkward/hierarchy/ontology.ttl",
        "corpus/owl2-primer/primer.rdfxml.xml",
        "corpus/pizza/pizza.owl",
        pytest.param("corpus/gist/gistCore.ttl", marks=pytest.mark.slow),
        pytest.param("corpus/fibo-corporations/Corporations.rdf", marks=pytest.mark.slowest),
    ],
)
def test_that_of_a_real_ontology_does_too(tmp_path, source):
    package = build_package(tmp_path, SHARED / source)
    assert problems(package) == []
    assert set(package.models.__all__) < set(SchemaView(linkml_of(package)).all_classes())
    stock = json.loads(JsonSchemaGenerator(linkml_of(package)).serialize())
    Draft202012Validator.check_schema(stock)
    assert len(rdflib.Graph().parse(data=ShaclGenerator(linkml_of(package)).serialize())) > 0


@needs_shared
@pytest.mark.parametrize("case", [*PLAIN, *IN_SHACL_ALONE])
def test_stock_generators_enforce_the_plain_constraints(tmp_path, case):
    folder = SHARED / "constructs" / case
    package = build_package(tmp_path, folder / "ontology.ttl")
    shapes = rdflib.Graph().parse(data=ShaclGenerator(linkml_of(package)).serialize())
    schema = json.loads(JsonSchemaGenerator(linkml_of(package)).serialize())

    def in_shacl(name):
        return pyshacl.validate(rdflib.Graph().parse(folder / name), shacl_graph=shapes)[0]

    def in_json_schema(name):
        return all(
            Draft202012Validator({**schema, "$ref": f"#/$defs/{of}"}).is_valid(document)
            for document in package.documents(folder / name)
            for of in classes_of(document)
        )

    assert in_shacl("good.ttl")
    assert not in_shacl("bad.ttl")
    if case in PLAIN:
        assert in_json_schema("good.ttl")
        assert not in_json_schema("bad.ttl")
