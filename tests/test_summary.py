"""What a build says to its user."""

from tests.support import HEADER, ontoc_command

SHAPE = """
@prefix sh: <http://www.w3.org/ns/shacl#> .
:S sh:targetClass :A ; sh:property [ sh:path :p ; sh:minCount 1 ; sh:class :A ] .
"""


def test_it_counts_what_an_output_enforces_in_part(tmp_path):
    (tmp_path / "o.ttl").write_text(HEADER + SHAPE)
    said = ontoc_command("build", tmp_path / "o.ttl", "-o", tmp_path / "out").stdout
    assert "In full (and in part), by output: checkers 1, model 0 (+1)," in said


def test_it_warns_of_an_overlay_that_the_project_does_not_name(tmp_path):
    (tmp_path / "o.ttl").write_text(HEADER + ":A a owl:Class .")
    (tmp_path / "overlay.yaml").write_text("classes: {A: {rename: B}}")
    config = tmp_path / "ontoc.toml"
    config.write_text('sources = ["o.ttl"]\n')
    assert "overlay.yaml: it is not applied" in ontoc_command("build", tmp_path).stderr
    config.write_text('sources = ["o.ttl"]\noverlay = "overlay.yaml"\n')
    assert ontoc_command("build", tmp_path).stderr == ""


def test_a_class_is_not_also_called_an_entity(tmp_path):
    node = "sh:nodeKind sh:BlankNodeOrIRI ; sh:class"
    (tmp_path / "o.ttl").write_text(HEADER + SHAPE.replace("sh:class", node))
    fields = ontoc_command("explain", "A", tmp_path / "o.ttl").stdout.partition("Fields\n")[2]
    assert fields.splitlines()[0].split() == ["p", "1..*", "an", "A"]
