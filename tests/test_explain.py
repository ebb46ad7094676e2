import json

from tests.support import HEADER, ROOT, ontoc_command

ACME = ROOT / "schemas/acme"


def test_a_class_shows_its_fields_and_what_enforces_each_axiom():
    text = " ".join(ontoc_command("explain", "PhysicalProduct", ACME).stdout.split())
    assert "weight 1..1 an xsd:decimal of at least 0" in text
    assert "acme:Product HasKey acme:sku enforced by checkers, SHACL." in text
    assert (
        "acme:price Range xsd:decimal[>= 0.01] "
        "enforced by checkers, model, JSON Schema, tool schema, SHACL." in text
    )


def test_a_property_is_found_by_any_of_its_names_and_in_a_built_folder(acme):
    folder = acme.folder.parents[1]
    names = ("suppliedBy", "acme:suppliedBy", "https://example.org/acme/suppliedBy")
    [output] = {ontoc_command("explain", name, folder, "--format", "json").stdout for name in names}
    assert "acme:suppliedBy is Functional" in [
        entry["axiom"] for entry in json.loads(output)["axioms"]
    ]


def test_an_unknown_term_gets_the_nearest():
    result = ontoc_command("explain", "Prodcut", ACME)
    assert (result.exit_code, "did you mean `Product`?" in result.stderr) == (2, True)


def test_a_build_names_what_an_author_would_want_to_know(tmp_path):
    (tmp_path / "o.ttl").write_text(
        HEADER
        + """:A owl:disjointWith :B . :Both rdfs:subClassOf :A, :B . :x a :A, :B .
        :Needy rdfs:subClassOf [ owl:onProperty :p ; owl:someValuesFrom :Both ] .
        :A rdfs:subclassOf :C ."""
    )
    result = ontoc_command("build", tmp_path / "o.ttl", "-o", tmp_path / "out")
    assert result.exit_code == 0
    assert "1 not enforced" in result.stdout
    assert "did you mean `rdfs:subClassOf`?" in result.stderr
    assert "Both can have no instance: it is both A and B, which are disjoint" in result.stderr
    assert "Needy can have no instance: it needs" in result.stderr
    assert "warning[known-individual] ex:x: it must not be a B as well" in result.stderr


def test_a_link_that_an_inverse_may_state_is_still_needed_and_disjointness_comes_last(tmp_path):
    (tmp_path / "o.ttl").write_text(
        HEADER
        + """:Book owl:disjointWith :Loan . :loans owl:inverseOf :borrower .
        :Loan rdfs:subClassOf [ owl:onProperty :borrower ; owl:cardinality 1 ] .
        :borrower a owl:ObjectProperty ; rdfs:range :Member ."""
    )
    found = json.loads(ontoc_command("explain", "Loan", tmp_path / "o.ttl", "--format=json").stdout)
    assert found["fields"]["borrower"] == "1..1  a Member"
    assert found["axioms"][-1]["axiom"] == "ex:Book DisjointWith ex:Loan"
