import pytest

from ontoc.runtime.errors import InputError
from tests.support import SHARED, build_package, needs_shared

TOWN = """
:Place a owl:Class . :Shop rdfs:subClassOf :Place ; owl:disjointWith :Park .
:Park rdfs:subClassOf :Place .
:Person a owl:Class ; rdfs:subClassOf [ owl:onProperty :age ; owl:minCardinality 1 ] .
:Tree a owl:Class .
:owner a owl:ObjectProperty ; rdfs:domain :Shop ; rdfs:range :Person ; rdfs:subPropertyOf :knownTo .
:knownTo a owl:FunctionalProperty .
:age a owl:DatatypeProperty ; rdfs:domain [ owl:unionOf ( :Person :Tree ) ] ;
    rdfs:range xsd:integer .
:note a owl:DatatypeProperty ; rdfs:range xsd:string .
:shade a owl:ObjectProperty ; rdfs:range :Tree .
:mayor a :Person ; :age 50 . :oak a :Tree .
"""


def test_it_keeps_what_the_classes_need_and_no_more(build):
    package = build(TOWN, only=("Shop",))
    assert package.models.__all__ == ["Person", "Place", "Shop"]
    assert package.properties.__all__ == ["age", "known_to", "note", "owner"]
    assert package.individuals.__all__ == ["mayor"]
    assert not any("Park" in entry["axiom"] for entry in package.ledger["axioms"])


@pytest.mark.parametrize(
    "data",
    [
        ":s a :Shop ; :owner :mayor .",
        ":s a :Shop ; :owner :p, :mayor . :p a :Person .",
        ':s a :Shop ; :age 3 ; :note 1 . :p a :Person ; :age "old" .',
    ],
)
def test_its_verdicts_are_those_of_the_whole(build, data):
    assert build(TOWN, only=("Shop",)).errors(data) == build(TOWN).errors(data)


def test_an_unknown_class_is_an_error(build):
    with pytest.raises(InputError, match="did you mean `Shop`"):
        build(TOWN, only=("Shpo",))


@needs_shared
def test_a_real_ontology_shrinks(tmp_path):
    package = build_package(tmp_path, SHARED / "corpus/pizza/pizza.owl", only=("Margherita",))
    assert {"Margherita", "MozzarellaTopping", "PizzaBase"} < set(package.models.__all__)
    assert "American" not in package.models.__all__
