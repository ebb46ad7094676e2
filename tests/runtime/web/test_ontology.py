"""Changing the ontology of a running server."""

import sys
from decimal import Decimal

import pytest

from ontoc.runtime.errors import InputError
from ontoc.runtime.web.project import Project
from tests.runtime.web.serving import ACCIDENT, T, codes
from tests.support import ontoc_command, tree

RULE = {"text": "At most one is hurt.", "require": "self.injured <= 1"}


@pytest.mark.parametrize("bom", ["", "\ufeff"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("indent", ["", "  "])
def test_a_change_leaves_the_rest_of_a_file_as_it_was(project, bom, newline, indent):
    lines = ["# Ours.", "A:", "  r:", "    text: 'x'  # why", "    where:", f"    {indent}- it.a"]
    (project / "rules.yaml").write_bytes((bom + newline.join([*lines, ""])).encode())
    patch = {"A": {"r": {"text": "x"}, "s": {"text": "是: no", "keep": Decimal("1.50")}}}
    [edit] = Project(project).edits({"rules": patch}).values()
    assert edit.after.split(newline) == [*lines, "  s:", "    text: '是: no'", "    keep: 1.50", ""]


def test_a_first_overlay_is_named_in_the_configuration(project):
    edits = Project(project).edits({"overlay": {"exclude": ["Route"]}, "rules": {"None": None}})
    assert edits["overlay"].after == "exclude:\n  - Route\n"
    assert edits["config"].after == 'overlay = "overlay.yaml"\n' + edits["config"].before
    assert "rules" not in edits


def test_an_overlay_of_only_comments_keeps_them(project):
    (project / "ontoc.toml").write_text('sources = ["traffic.ttl"]\noverlay = "own.yaml"\n')
    (project / "own.yaml").write_text("# See the manual.\n")
    [edit] = Project(project).edits({"overlay": {"warn": ["km"]}}).values()
    assert (edit.path.name, edit.after) == ("own.yaml", "# See the manual.\nwarn:\n  - km\n")


def test_a_broken_file_is_reported_with_its_place(project):
    (project / "rules.yaml").write_text("A: [\n")
    with pytest.raises(InputError, match="rules.yaml"):
        Project(project).edits({"rules": {"B": {"r": {"text": "x"}}}})


def test_without_a_project_the_refusal_says_how_to_name_one(traffic, tmp_path):
    result = traffic.command("ui", "--store", tmp_path / "graph.db", "--project", tmp_path)
    assert (result.exit_code, "has no ontoc.toml" in result.output) == (2, True)


@pytest.mark.slow
def test_a_change_is_previewed_refused_and_then_applied(editable, project, tmp_path):
    server, before = editable, tree(project)
    change = {
        "version": server.get("ontology")["version"],
        "rules": {"Accident": {"few_hurt": RULE}},
        "overlay": {
            "classes": {"Drone": {"class_uri": T + "Drone", "is_a": "Named"}},
            "slots": {
                "watches": {"slot_uri": T + "watches", "domain": "Drone", "range": "Segment"}
            },
        },
    }
    preview = server.post("ontology/preview", **change).json()
    assert "+    require: self.injured <= 1" in preview["diff"].splitlines()
    assert not [line for line in preview["diff"].splitlines() if line[:2] == "- "]
    assert [each["entity"] for each in preview["breaks"]] == [ACCIDENT]
    assert preview["warnings"] == []
    looser = {
        "version": change["version"],
        "overlay": {"slots": {"injured": {"multivalued": True}}},
    }
    [warning] = server.post("ontology/preview", **looser).json()["warnings"]
    assert warning.startswith("overlay.yaml:") and "injured" in warning
    assert codes(server.post("ontology/apply", **change)) == (422, ["breaks"])
    assert tree(project) == before

    applied = server.post("ontology/apply", **change, accept=preview["breaks_digest"])
    assert set(applied.json()["saved"]) == {
        "overlay.yaml",
        "rules.yaml",
        "ontoc.toml",
        "names.lock",
    }
    assert not server.get("status")["health"]["ok"]
    assert [each["entity"] for each in server.post("check").json()["violations"]] == [ACCIDENT]
    assert server.edit(ACCIDENT, injured=1).status_code == 200
    assert server.post("check").json()["total"] == 0 and server.get("status")["health"]["ok"]
    assert codes(server.edit(ACCIDENT, injured=3)) == (422, ["rule"])
    assert server.tool("create_Drone", name="D1", watches=[T + "qingyun-42-58"])["created"]
    assert codes(server.post("ontology/apply", **change)) == (409, ["conflict"])
    saved = tree(project)
    assert ontoc_command("build", project, "-o", tmp_path / "out").exit_code == 0
    assert tree(project) == saved


@pytest.mark.slow
def test_a_failure_at_any_step_leaves_the_old_state_serving(editable, project, monkeypatch):
    server, before = editable, tree(project)
    version = server.get("ontology")["version"]

    def apply(require):
        rules = {"Accident": {"new": {"text": "New.", "require": require}}}
        response = server.post("ontology/apply", version=version, rules=rules)
        assert tree(project) == before
        assert server.edit(ACCIDENT, injured=server.facts(ACCIDENT)["injured"] + 1).ok
        return response

    [violation] = apply("self.injurd < 9").json()["violations"]
    assert violation["message"].startswith("rules.yaml:") and "injured" in violation["hint"]

    # The last step fails, when the files are saved and the new version has taken the store.
    def fail(*_):
        raise ValueError("the disk is full")

    name = max(n for n in sys.modules if n.startswith("_build_") and n.endswith(".builds"))
    build = sys.modules[name].Build
    site = build.site.fget
    monkeypatch.setattr(
        build,
        "site",
        property(lambda self: setattr(site(self).Site, "log_switch", fail) or site(self)),
    )
    assert codes(apply("self.injured < 9")) == (422, ["switch"])
    assert "Accident.new" not in str(server.get("class", **{"class": "Accident"})["rules"])
