"""Hand-written LinkML as a source."""

import pytest

from tests.support import ontoc_command

from .sources import LAB, built, faults, written

SAMPLE = {"id": "lab:s1", "type": "lab:Sample", "state": "frozen", "freezer": "lab:t1"}
FREEZER = {"id": "lab:t1", "type": "lab:Freezer", "room": "A", "shelf": 1}
GOOD = {"things": [SAMPLE, FREEZER], "units": {"g": {"factor": 1}, "kg": 1000.0}}
HEAD = "id: https://example.org/a\nname: a\nimports: [linkml:types]\n"


def test_the_designator_chooses_the_model_and_a_key_names_an_entry(lab):
    whole = lab.models.Lab.model_validate(GOOD)
    sample = whole.things[0]
    assert type(sample) is lab.models.Sample
    assert isinstance(sample, lab.models.Dated) and isinstance(sample.freezer, lab.Ref)
    assert whole.things[1].ref == sample.freezer
    assert (whole.units["g"].symbol, whole.units["kg"]) == ("g", 1000.0)
    assert whole.to_json() == GOOD
    assert lab.schema_accepts("Lab", GOOD)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"id": "lab:t1"}, ("pattern", "/things/0/id")),
        ({"id": "lab:s1x"}, ("pattern", "/things/0/id")),
        ({"freezer": None}, ("forbidden-value", "/things/0/freezer")),
        ({"freezer": FREEZER}, ("datatype", "/things/0/freezer")),
        ({"taken_on": "2023-02-30"}, ("format", "/things/0/taken_on")),
        ({"purity": 101}, ("bounds", "/things/0/purity")),
        ({"amount": 1.5}, ("logic", "/things/0/amount")),
        ({"room": "A"}, ("unknown-field", "/things/0/room")),
    ],
)
def test_each_feature_refuses_in_every_output(lab, change, expected):
    document = {"things": [{**SAMPLE, **change}]}
    assert faults(lab.rules.check_lab(document)) == [expected]
    assert not lab.model_accepts("Lab", document)
    assert expected[0] == "format" or not lab.schema_accepts("Lab", document)


@pytest.mark.parametrize(
    ("document", "expected"),
    [
        (
            {"things": [{"id": "lab:t1", "type": "lab:Thing"}]},
            ("forbidden-value", "/things/0/type"),
        ),
        ({"things": [{"id": "lab:t1", "type": "lab:Unit"}]}, ("one-of", "/things/0/type")),
        ({"things": [SAMPLE, SAMPLE]}, ("duplicate-value", "/things/1")),
        ({"freezers": [FREEZER, {**FREEZER, "id": "lab:t2"}]}, ("duplicate-value", "/freezers/1")),
        ({"units": {"g": None}}, ("min-count", "/units/g/factor")),
        ({"units": {"g": "heavy"}}, ("datatype", "/units/g/factor")),
        ({"things": SAMPLE}, ("datatype", "/things")),
    ],
)
def test_collections(lab, document, expected):
    assert faults(lab.rules.check_lab(document)) == [expected]


def test_validate_needs_no_class_for_the_root_or_a_designated_document(lab):
    assert lab.violations(GOOD) == lab.violations([SAMPLE, FREEZER]) == []
    assert (
        lab.violations(lab.write("id: lab:s1\ntype: lab:Sample\ntaken_on: 2024-02-29\n", ".yaml"))
        == []
    )


def test_imports_are_found_beside_the_schema(tmp_path):
    files = {
        "a.yaml": HEAD.replace("types]", "types, parts/b]")
        + "classes: {A: {is_a: B, tree_root: true}}",
        "parts/b.yaml": "id: https://example.org/b\nname: b\nimports: [../a]\n"
        "classes: {B: {attributes: {n: {range: integer}}}}",
    }
    assert faults(built(tmp_path, files).rules.check_a({"n": "1"})) == [("datatype", "/n")]


def test_class_expressions_open_classes_and_derived_enums(tmp_path):
    source = f"""{HEAD}
enums:
  Few: {{permissible_values: [a, b]}}
  More: {{inherits: [Few], permissible_values: [c], minus: [{{permissible_values: [a]}}]}}
classes:
  Contact:
    extra_slots: {{allowed: true}}
    attributes: {{mail: , phone: , kind: {{range: More}}}}
    exactly_one_of:
      - slot_conditions: {{mail: {{required: true}}}}
      - slot_conditions: {{phone: {{required: true}}}}
"""
    check = built(tmp_path, {"a.yaml": source}).rules.check_contact
    documents = [
        {"mail": "m", "x": 1, "kind": "b"},
        {"mail": "m", "phone": "p"},
        {},
        {"mail": "m", "kind": "a"},
    ]
    assert [bool(check(each)) for each in documents] == [False, True, True, True]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("slots:\n  n:\n    requred: true", ["bad.yaml:6", "did you mean `required`"]),
        ("clases: {}", ["bad.yaml:4", "did you mean `classes`"]),
        ("classes:\n  A:\n    rules:\n    - precondition: {}", ["bad.yaml:7", "`preconditions`"]),
        ("classes:\n  A:\n    attributes:\n      n: {range: intger}", ["bad.yaml:7", "`integer`"]),
        ("classes:\n  A: {slots: [nam]}\nslots: {name: }", ["bad.yaml:5", "`name`"]),
        ("classes:\n  A: {is_a: B}\n  B: {is_a: A}", ["its own ancestor"]),
        ("classes:\n  A: {attributes: {n: {required: maybe}}}", ["expected true or false"]),
        ("classes:\n  A: {attributes: {n: {pattern: '(a'}}}", ["not a regular expression"]),
    ],
)
def test_a_bad_schema_is_an_error_with_its_place(tmp_path, body, words):
    result = ontoc_command(
        "build", written(tmp_path, {"bad.yaml": HEAD + body}), "-o", tmp_path / "out"
    )
    assert result.exit_code == 2
    assert [word for word in words if word not in result.stderr] == []


def test_a_missing_import_is_an_error(tmp_path):
    source = written(
        tmp_path, {"a.yaml": HEAD.replace("types]", "types, core]") + "classes: {A: }"}
    )
    result = ontoc_command("build", source, "-o", tmp_path / "out")
    assert (result.exit_code, "missing-import" in result.stderr) == (2, True)


def test_an_overlay_reaches_a_subclass_that_overrides_the_slot(tmp_path):
    overlay = "classes: {Thing: {slot_usage: {id: {range: string, maxLength: 6}}}}"
    package = built(tmp_path, {"lab.yaml": LAB, "overlay.yaml": overlay})
    assert faults(package.rules.check_sample({"id": "lab:s12"})) == [("length", "/id")]


def test_only_keeps_the_subclasses_that_a_document_may_name(tmp_path):
    package = built(tmp_path, {"lab.yaml": LAB}, only=("Thing",))
    assert package.rules.check_thing(SAMPLE) == []
    assert "Lab" not in package.models.__all__
