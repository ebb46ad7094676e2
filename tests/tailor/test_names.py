import json

import pytest

from tests.support import EX, HEADER, SHARED, build_package, needs_shared, ontoc_command


def built(tmp_path, turtle):
    """Build a project again, and give its lock."""
    (tmp_path / "ontoc.toml").write_text('sources = ["o.ttl"]')
    (tmp_path / "o.ttl").write_text(HEADER + turtle)
    assert ontoc_command("build", tmp_path).exit_code == 0
    return json.loads((tmp_path / "names.lock").read_text())


def test_a_new_term_never_renames_an_old_one(tmp_path):
    old = "other:Item a owl:Class . other:size a owl:DatatypeProperty . :Anchor a owl:Class ."
    first = built(tmp_path, old)
    assert first["classes"]["https://example.org/other/Item"][0] == "Item"
    second = built(tmp_path, old + ":Item a owl:Class . :size a owl:DatatypeProperty .")
    assert first["classes"].items() <= second["classes"].items()
    assert first["properties"].items() <= second["properties"].items()
    assert second["classes"][EX + "Item"][0] == "Item2"


def test_a_retired_name_is_not_given_to_another_term(tmp_path):
    built(tmp_path, ":Anchor a owl:Class . other:Item a owl:Class .")
    assert built(tmp_path, ":Item a owl:Class .")["classes"][EX + "Item"][0] == "Item2"


def test_a_changed_label_does_not_rename_an_opaque_term(tmp_path):
    built(tmp_path, ':X_0000001 a owl:Class ; rdfs:label "cell culture" .')
    lock = built(tmp_path, ':X_0000001 a owl:Class ; rdfs:label "tissue" .')
    assert lock["classes"][EX + "X_0000001"] == ["CellCulture", "cell_culture", "CellCulture"]


@pytest.mark.parametrize("names", [["x; import os", "a", "A"], ["A", "../a", "A"], ["A", "a"]])
def test_a_lock_cannot_bring_in_code_or_a_path(tmp_path, names):
    lock = built(tmp_path, ":A a owl:Class .")
    lock["classes"][EX + "A"] = names
    (tmp_path / "names.lock").write_text(json.dumps(lock))
    assert ontoc_command("build", tmp_path).exit_code == 2


@needs_shared
def test_awkward_names(tmp_path):
    package = build_package(tmp_path, SHARED / "awkward/names/ontology.ttl")
    assert sorted(package.models.__all__) == sorted(
        [
            *(
                "N2DSketch",
                "FeesCosts",
                "None_",
                "Field",
                "Ref",
                "Sequence",
                "Entity",
                "Url",
                "URL",
            ),
            *("Con", "Record", "OtherRecord", "事故", "CellCulture"),
        ]
    )
    fields = package.models.Record.model_fields
    keys = {field.serialization_alias or name: name for name, field in fields.items()}
    assert {
        key: keys[key] for key in ("id", "names_id", "names_type", "yield", "ref", "_hidden")
    } == {
        "id": "id",
        "names_id": "names_id",
        "names_type": "names_type",
        "yield": "yield_",
        "ref": "ref_",
        "_hidden": "hidden",
    }
    assert (keys["last_name"], keys["lastName"]) == ("last_name", "last_name_2")
    assert package.models.Record.__doc__.split() == [
        "Ends",
        "a",
        "docstring",
        '"""',
        "and",
        "holds",
        "C:\\new\\users,",
        "{braces},",
        "{{",
        "jinja",
        "}},",
        "<b>markup</b>",
        "and",
        "a",
        "last",
        "backslash",
        "\\",
    ]
    files = [path.name.lower() for path in (package.folder / "models").glob("*.py")]
    assert len(set(files)) == len(files)
