"""`ontoc draft` from documents, with a mock server."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontoc.draft.documents import Additions, Outline
from ontoc.draft.folder import Heading
from tests.runtime.agents.scripts import Call, Script, Status
from tests.support import build_package, ontoc_command

STAFF = "Every employee has a staff number, and a manager is an employee."
LEAVE = 'A leave request is "open" or "granted", and needs two weeks\' notice.'


def kind(name, quote=STAFF, **more):
    return {"name": name, "meaning": f"A {name}.", "quote": quote, **more}


def attribute(name, of_class, takes, quote=STAFF, **more):
    return kind(name, quote, of_class=of_class, takes=takes, **more)


PEOPLE = {
    "classes": [kind("manager", parent="Employee"), kind("employee")],
    "properties": [attribute("staff number", "Employee", "text", required=True, identifies=True)],
}
REQUESTS = {
    "classes": [kind("leave request", LEAVE)],
    "properties": [
        attribute("state", "LeaveRequest", "text", LEAVE, choices=["open", "granted"]),
        attribute("made by", "leave request", "employee", LEAVE),
    ],
    "rules": [
        {"name": "notice", "of_class": "LeaveRequest", "text": "Ask early.", "quote": "two weeks"}
    ],
}


@pytest.fixture
def draft(tmp_path):
    (tmp_path / "staff.md").write_text(STAFF)
    (tmp_path / "leave.txt").write_text(f"\n{LEAVE}")

    def draft(*turns, documents=("staff.md", "leave.txt")):
        script = Script(*(Call("submit", t) if isinstance(t, dict) else t for t in turns))
        with script.served() as url:
            options = "-o", tmp_path / "hr", "--base-url", url, "--model", "mock"
            return ontoc_command("draft", *(tmp_path / d for d in documents), *options), script

    return draft


def test_a_draft_builds_and_gives_each_term_its_passage(draft, tmp_path):
    result, script = draft(PEOPLE, REQUESTS)
    assert result.exit_code == 0 and "3 classes, 3 properties and 1 rule" in result.stdout
    assert "- Employee: staffNumber (text)" in script.heard[1]
    assert f"staff.md, line 1: “{STAFF}”" in (tmp_path / "hr/ontology.ttl").read_text("utf-8")
    package = build_package(tmp_path / "out", tmp_path / "hr")
    [rule] = package.json("rules.json")["rules"]
    assert (rule["rule"], rule["source"]) == (
        "LeaveRequest.notice",
        "leave.txt, line 2: “two weeks”",
    )
    manager = {"id": "hr:ada", "type": "Manager"}
    request = {"id": "hr:r", "type": "LeaveRequest", "madeBy": "hr:ada", "state": "open"}
    assert package.errors([manager | {"staffNumber": "007"}, request]) == []
    faults = package.errors([manager, request | {"state": "lost"}])
    assert [path for _, _, path in faults] == ["staffNumber", "state"]


def test_what_never_passes_is_left_out(draft, tmp_path):
    faulty = {
        "classes": [*PEOPLE["classes"], kind("Robot", "We hire robots."), kind("A", parent="A")],
        "properties": [attribute("boss", "Employee", "Robot")],
    }
    result, script = draft(faulty, documents=["staff.md"])
    assert "Robot: the document does not say 'We hire robots.'" in script.heard[1]
    assert result.stderr.count("warning[left-out]") == 3 and "2 classes" in result.stdout
    assert build_package(tmp_path / "out", tmp_path / "hr").models.__all__ == [
        "Employee",
        "Manager",
    ]


@pytest.mark.slow
def test_an_unreadable_document_or_a_failing_model_keeps_what_was_drafted(draft, tmp_path):
    (tmp_path / "bad.pdf").write_text("not a PDF")
    result, _ = draft(PEOPLE, Status(401), documents=("bad.pdf", "staff.md", "leave.txt"))
    assert result.exit_code == 2 and "2 classes" in result.stdout
    assert "error[unreadable]" in result.stderr and "error[model-key]" in result.stderr


def test_an_empty_draft_is_not_written(draft, tmp_path):
    result, _ = draft({})
    assert result.exit_code == 2 and not (tmp_path / "hr").exists()


NAMES = st.sampled_from(
    [
        "id",
        "type",
        "None",
        "class",
        "Ref",
        "a b",
        "A_B",
        "1st",
        "员工",
        "é",
        "x>y",
        "_",
        "text",
        "ﬁ",
    ]
)
TEXTS = st.text('a "\\\n\0#:{}\x85\u2028中', max_size=6)
FLAGS = dict.fromkeys(("many", "required", "identifies"), st.booleans())


@pytest.mark.slow
@settings(max_examples=15)
@given(
    st.lists(st.tuples(NAMES, st.none() | NAMES, TEXTS), min_size=6, max_size=9),
    st.lists(
        st.tuples(NAMES, NAMES, NAMES, st.lists(TEXTS, max_size=1), st.fixed_dictionaries(FLAGS)),
        min_size=12,
        max_size=20,
    ),
    st.lists(st.tuples(NAMES, NAMES, TEXTS), min_size=4, max_size=8),
)
def test_a_draft_always_builds(classes, properties, rules):
    additions = Additions(
        classes=[kind("Thing"), *(kind(n, parent=p, meaning=t) for n, p, t in classes)],
        properties=[
            attribute(name, on, "text" if choices else takes, choices=choices, **flags)
            for name, on, takes, choices, flags in properties
        ],
        rules=[{"name": n, "of_class": on, "text": t + "   ", "quote": t} for n, on, t in rules],
    )
    outline = Outline()
    outline.add(additions, lambda words: f"a.txt: “{words}”")
    assert "ontology.ttl" in outline.files(Heading("a-ontology-tools", "https://example.org/a/"))
