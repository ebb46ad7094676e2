"""The questions of the template, and the projects that it makes."""

import os
import re
import shutil
import subprocess
import sys
import tomllib

import copier
import pytest
from jinja2.sandbox import SandboxedEnvironment

from tests.release.pairs import SHOP, git, project, succeeds
from tests.support import HEADER, PREFIXES, ROOT, ontoc_command, tree
from tests.template.projects import commit, edit, repository


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    """Without git, which makes a copy several times quicker."""
    folder = tmp_path_factory.mktemp("template")
    shutil.copy(ROOT / "copier.yml", folder)
    shutil.copytree(ROOT / "copier-template", folder / "copier-template")
    return folder


def copied(template, folder, **answers):
    copier.run_copy(str(template), folder, answers, defaults=True, quiet=True)
    return folder


def settings(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


def examples_pass(folder):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    environment = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=False)
    return done.returncode == 0


@pytest.fixture(scope="module")
def starter(template, tmp_path_factory):
    return copied(template, tmp_path_factory.mktemp("starter") / "my-domain")


def test_the_defaults_give_a_project_whose_examples_are_tests(starter):
    assert succeeds("build", starter, "--strict").stdout.startswith(
        "my-domain-ontology-tools 1.0.0"
    )
    assert (
        "@prefix : <https://example.org/my-domain/>"
        in tree(starter)["ontology/my-domain.ttl"].decode()
    )
    assert examples_pass(starter)
    edit(starter / "examples/valid/catalogue.yaml", "24.90", "0")
    assert not examples_pass(starter)


def test_the_overlays_example_applies_to_the_starter(starter, tmp_path):
    lines = (starter / "overlay.yaml").read_text().splitlines()[2:]
    (tmp_path / "overlay.yaml").write_text("\n".join(line[2:] for line in lines))
    source = starter / "ontology/my-domain.ttl"
    assert (
        "1 class,"
        in succeeds(
            "build", source, "--overlay", tmp_path / "overlay.yaml", "-o", tmp_path / "o"
        ).stdout
    )


@pytest.mark.parametrize(
    ("folder", "name"),
    [
        ("My Domain_2", "my-domain"),
        ("acme-ontology-tools", "acme"),
        ("2024", "domain"),
        ("plant-7", "plant-7"),
    ],
)
def test_any_folder_gives_a_default_name(template, tmp_path, folder, name):
    config = settings(copied(template, tmp_path / folder) / "ontoc.toml")
    assert config["name"] == f"{name}-ontology-tools"


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        *(
            ("name", each)
            for each in ("", "Acme Corp", "1st", "a--b", "../x", 'a"', "a\n", "a" * 81)
        ),
        *(
            ("base_iri", each)
            for each in ("", "acme", "https://", "example.org/x/", "https://e.org/a b/")
        ),
        *(
            ("base_iri", each)
            for each in ("https://e.org/x", "https://e.org/>/", "https://e.org/%z/")
        ),
        ("ontology", "https://example.org/a.ttl"),
        ("ontology", "folder/"),
        ("index_url", "https://me:secret@example.org/simple/"),
    ],
)
def test_a_bad_answer_is_refused_at_its_question(template, tmp_path, question, answer):
    with pytest.raises(ValueError, match=f"question '{question}'"):
        copied(template, tmp_path / "out", **{question: answer})
    assert tree(tmp_path) == {}


@pytest.mark.parametrize(
    "iri", ["http://localhost:8080/a#", "https://例え.jp/語彙/", "urn:acme:", "https://acme.org/"]
)
def test_the_starter_builds_under_any_base(template, tmp_path, iri):
    succeeds("build", copied(template, tmp_path, name="acme", base_iri=iri))
    assert f'"{iri}Product"' in (tmp_path / "names.lock").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("origin", "requirement"),
    [
        ("gh:team/ontoc", "git+https://github.com/team/ontoc@abc"),
        ("git@example.org:team/ontoc.git", "git+ssh://git@example.org/team/ontoc.git@abc"),
        ("git+ssh://git@example.org/ontoc", "git+ssh://git@example.org/ontoc@abc"),
        ("https://me:token@example.org/ontoc.git", "git+https://example.org/ontoc.git@abc"),
        ("git+file:///srv/ontoc", "git+file:///srv/ontoc@abc"),
        ("/srv/my tools/ontoc", "file:///srv/my%20tools/ontoc"),
    ],
)
def test_ontoc_comes_from_where_the_template_did(origin, requirement):
    jinja = SandboxedEnvironment(extensions=["jinja2_ansible_filters.AnsibleCoreFiltersExtension"])
    text = jinja.from_string((ROOT / "copier-template/pyproject.toml.jinja").read_text()).render(
        _copier_answers={"_src_path": origin}, _copier_conf={"vcs_ref_hash": "abc"}, package="p"
    )
    environment = tomllib.loads(text)["tool"]["hatch"]["envs"]["default"]
    assert environment["dependencies"][0] == f"ontoc[release] @ {requirement}"


@pytest.fixture
def existing(tmp_path):
    """A folder with an ontology, its imports, and a file that is none of them."""
    files = {
        "plant ü.ttl": HEADER + "<https://example.org/ex> owl:imports <urn:x:units> ." + SHOP,
        "units.ttl": PREFIXES + "<urn:x:units> a owl:Ontology ; owl:imports <more/si.ttl> .",
        "more/si.ttl": PREFIXES + "other:Unit a owl:Class .",
        "payroll.ttl": PREFIXES + ":boss :earns 1 .",
    }
    return project(tmp_path / "old", SHOP, files=files)


def test_an_existing_ontology_is_adopted_with_its_imports(template, existing, monkeypatch):
    monkeypatch.chdir(existing.parent)
    folder = copied(template, existing.parent / "plant", ontology="old/plant ü.ttl")
    assert "2 classes" in succeeds("build", folder).stdout
    succeeds("adopt", folder)
    shutil.rmtree(existing)
    succeeds("build", folder, "--check")
    assert not any(b":boss" in content for content in tree(folder).values())
    assert "# The version is" in (folder / "ontoc.toml").read_text(encoding="utf-8")
    assert examples_pass(folder)


def test_adopting_replaces_no_file(template, existing):
    folder = copied(template, existing.parent / "plant", ontology=str(existing / "shop.ttl"))
    (folder / "ontology").mkdir(exist_ok=True)
    (folder / "ontology/shop.ttl").write_text("Mine")
    before = tree(folder)
    assert (ontoc_command("adopt", folder).exit_code, tree(folder)) == (2, before)


def test_a_file_that_adopting_leaves_behind_is_named(template, existing):
    (existing / "order.json").write_text(
        '{"type": "object", "properties": {"to": {"$ref": "place.json"}}}'
    )
    (existing / "place.json").write_text('{"type": "object", "required": ["city"]}')
    folder = copied(template, existing.parent / "orders", ontology=str(existing / "order.json"))
    result = ontoc_command("adopt", folder)
    assert (result.exit_code, "place.json" in result.stderr) == (2, True)
    shutil.copy(existing / "place.json", folder / "ontology")
    succeeds("adopt", folder)
    assert settings(folder / "ontoc.toml")["sources"] == ["ontology/order.json"]
    succeeds("build", folder)
    assert examples_pass(folder)


def test_an_archive(template, existing):
    succeeds("pack", existing, "-o", existing)
    folder = copied(
        template, existing.parent / "outlet", ontology=str(existing / "shop.ontology.zip")
    )
    succeeds("adopt", folder)
    assert settings(folder / "ontoc.toml")["sources"] == ["ontology/shop.ontology.zip"]
    assert succeeds("build", folder).stdout.startswith("outlet-ontology-tools 0.1.0: 1 class")


def test_an_update_leaves_the_users_own_files_alone(tmp_path, existing):
    origin = repository(tmp_path / "origin", ["copier.yml", "copier-template"])
    folder = copied(origin, tmp_path / "plant", ontology=str(existing / "shop.ttl"))
    succeeds("adopt", folder)
    shutil.rmtree(folder / "examples")
    (folder / "overlay.yaml").write_text("warn: [Product]\n")
    git(folder, "init")
    commit(folder)
    edit(origin / "copier-template/overlay.yaml", "Changes", "Edits")
    edit(origin / "copier-template/ontoc.toml.jinja", '"package"', '"built"')
    edit(origin / "copier-template/.gitlab-ci.yml", "3.12", "3.13")
    commit(origin)
    copier.run_update(folder, defaults=True, overwrite=True, quiet=True)
    assert git(folder, "status", "--short").split() == [
        "M",
        ".copier-answers.yml",
        "M",
        ".gitlab-ci.yml",
    ]


def test_the_pipelines_run_only_scripts_that_exist(starter):
    scripts = settings(starter / "pyproject.toml")["tool"]["hatch"]["envs"]["default"]["scripts"]
    github = b"".join(tree(starter / ".github").values()).decode()
    for text in (github, (starter / ".gitlab-ci.yml").read_text()):
        used = set(re.findall(r"hatch run ([\w-]+)", text))
        assert {"check", "test", "type-check", "diff", "release"} <= used <= scripts.keys()


def test_the_workflows_pass_actionlint(starter):
    if not shutil.which("actionlint") and not os.environ.get("CI"):
        pytest.skip("actionlint is not installed")
    workflows = sorted(starter.glob(".github/workflows/*.yml"))
    assert len(workflows) == 2
    subprocess.run(["actionlint", *workflows], check=True)


def test_the_gitlab_pipeline_fits_gitlabs_schema(starter):
    command = ["check_jsonschema", "--builtin-schema", "vendor.gitlab-ci", ".gitlab-ci.yml"]
    subprocess.run([sys.executable, "-m", *command], cwd=starter, check=True)
