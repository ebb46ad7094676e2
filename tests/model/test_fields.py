"""Which fields a class has, their shapes, and hierarchies that Python finds hard."""

import random
from itertools import combinations

from tests.support import EX


def restricted(name, on, how):
    return f":{name} rdfs:subClassOf [ owl:onProperty :{on} ; owl:{how} ] .\n"


def test_classes_that_share_a_descendant_give_a_field_one_shape(build):
    text = "".join(restricted(name, "p", "maxCardinality 1") for name in ("One", "Alone"))
    text += restricted("Many", "p", "minCardinality 0") + ":Both rdfs:subClassOf :One, :Many ."
    models = build(text + ":p a owl:DatatypeProperty ; rdfs:range xsd:string .").models
    assert models.Alone(p="a").p == "a"
    assert models.One(p=["a"]).p == models.Both(p=["a"]).p == ["a"]


def test_a_value_that_inference_could_supply_is_optional_and_still_required(build):
    package = build(
        restricted("Asset", "owner", "minCardinality 1")
        + ":owner a owl:ObjectProperty ; owl:inverseOf :owns ; rdfs:range :Owner ."
    )
    assert package.model_accepts("Asset", {})
    assert package.schema_accepts("Asset", {})
    assert not package.tool_schema_accepts("Asset", {})
    assert package.errors(":a a :Asset .") == [("min-count", "a", "owner")]
    assert package.errors(":a a :Asset . :o a :Owner ; :owns :a .") == []


def test_domains_that_no_class_satisfies_are_a_union(build):
    package = build(
        """:p a owl:DatatypeProperty ; rdfs:domain :A, :B .
        :q a owl:DatatypeProperty ; rdfs:domain :A, :C .
        :AC rdfs:subClassOf :A, :C ."""
    )
    fields = {
        name: set(getattr(package.models, name).model_fields) - {"id", "type"}
        for name in ("A", "B", "C", "AC")
    }
    assert fields == {"A": {"p"}, "B": {"p"}, "C": set(), "AC": {"p", "q"}}
    assert package.errors(":a a :A ; :p 1 ; :q 1 .") == [("domain", "a", "q")]
    assert any("union" in entry.get("note", "") for entry in package.ledger["axioms"])


def test_a_requirement_without_end_is_a_warning(build):
    package = build(
        restricted("Person", "parent", "someValuesFrom :Person")
        + restricted("Order", "buyer", "someValuesFrom :Person")
    )
    found = {
        (each["entity"], each["severity"])
        for each in package.violations(":p a :Person . :o a :Order .")
    }
    assert found == {(EX + "p", "warning"), (EX + "o", "error")}


def test_existentials_can_all_be_lowered(build):
    package = build(restricted("Order", "buyer", "cardinality 1"), existentials="warn")
    assert [each["severity"] for each in package.violations(":o a :Order .")] == ["warning"]
    assert package.errors(":o a :Order ; :buyer :a, :b .") == [("max-count", "o", "buyer")]


def test_any_hierarchy_imports(build):
    draw = random.Random(3)
    names = [f"C{draw.randrange(1000)}x{number}" for number in range(60)]
    links = [pair for pair in combinations(names, 2) if draw.random() < 0.08]
    models = build(
        "\n".join(f":{child} rdfs:subClassOf :{parent} ." for parent, child in links)
    ).models
    assert all(
        issubclass(getattr(models, child), getattr(models, parent)) for parent, child in links
    )
