"""A build's effects on disk, and its bytes."""

import os
import subprocess
import sys

import pytest

import ontoc.output
from tests.support import HEADER, ROOT, ontoc_command, tree

TWO = ":A a owl:Class . :B a owl:Class ."


@pytest.fixture
def build_to(tmp_path):
    def build(turtle, *options):
        (tmp_path / "o.ttl").write_text(HEADER + turtle, encoding="utf-8")
        return ontoc_command("build", tmp_path / "o.ttl", "-o", tmp_path / "out", *options)

    return build


def test_a_rebuild_touches_only_what_changes_and_deletes_only_its_own(build_to, tmp_path):
    build_to(TWO + ":C a owl:Class .")
    models = tmp_path / "out/src/ex_ontology_tools/models"
    (models / "_mine.py").write_text("mine")
    before = (models / "_a.py").stat()
    assert build_to(TWO).exit_code == 0
    assert not (models / "_c.py").exists()
    assert (models / "_mine.py").read_text() == "mine"
    assert (models / "_a.py").stat().st_mtime_ns == before.st_mtime_ns
    assert "(0 files changed)" in build_to(TWO).stdout


def test_after_a_change_to_one_class_each_file_that_is_touched_differs(build_to, tmp_path):
    def state():
        files = (path for path in (tmp_path / "out").rglob("*") if path.is_file())
        return {
            path: (path.stat().st_ino, path.stat().st_mtime_ns, path.read_bytes()) for path in files
        }

    build_to(TWO)
    before = state()
    build_to(TWO + ':A rdfs:comment "The first." .')
    touched = {path: now for path, now in state().items() if now != before[path]}
    assert [path for path, now in touched.items() if now[2] == before[path][2]] == []
    assert [path.name for path in touched if path.parent.name == "models"] == ["_a.py"]


def test_it_does_not_replace_a_file_that_it_did_not_write(build_to, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/pyproject.toml").write_text("mine")
    result = build_to(TWO)
    assert (result.exit_code, "ontoc did not write this" in result.stderr) == (2, True)
    assert tree(tmp_path / "out") == {"pyproject.toml": b"mine"}


def test_a_tampered_list_cannot_make_it_delete_outside_the_folder(build_to, tmp_path):
    build_to(TWO)
    (tmp_path / "precious").write_text("mine")
    (tmp_path / "out/link").symlink_to(tmp_path)
    with (tmp_path / "out/.ontoc-files").open("a") as listing:
        listing.write(f"../precious\nlink/precious\n{tmp_path}/precious\n")
    assert build_to(":A a owl:Class .").exit_code == 0
    assert (tmp_path / "precious").exists()


@pytest.mark.parametrize(
    ("turtle", "options", "status"),
    [
        (":A a owl:Class ; .. broken", [], 2),
        (":A rdfs:subClassOf [ a owl:Restriction ] .", ["--strict"], 1),
    ],
)
def test_a_failed_build_leaves_the_earlier_output_whole(
    build_to, tmp_path, turtle, options, status
):
    build_to(TWO)
    before = tree(tmp_path / "out")
    assert build_to(turtle, *options).exit_code == status
    assert tree(tmp_path / "out") == before


def test_so_does_a_full_disk(build_to, tmp_path, monkeypatch):
    build_to(TWO)
    before, write_all = tree(tmp_path / "out"), ontoc.output._write_all

    def run_out(folder, files):
        write_all(folder, dict(list(files.items())[:2]))
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(ontoc.output, "_write_all", run_out)
    result = build_to(":C a owl:Class .")
    assert (result.exit_code, "No space left" in result.stderr) == (2, True)
    assert tree(tmp_path / "out") == before


def test_the_bytes_do_not_depend_on_the_hash_seed(tmp_path):
    for seed in "12":
        command = [
            sys.executable,
            "-m",
            "ontoc",
            "build",
            ROOT / "schemas/mops",
            "-o",
            tmp_path / seed,
        ]
        subprocess.run(
            command, env={**os.environ, "PYTHONHASHSEED": seed}, check=True, capture_output=True
        )
    assert tree(tmp_path / "1") == tree(tmp_path / "2")


def test_no_text_of_an_ontology_becomes_code_or_a_path(build, tmp_path):
    text = (
        r"\"\"\"\nimport os; os.mkdir(\"ran\") # \\ {x} %s \u0000\u202e " + "''' ]] > </x> ../../up"
    )
    package = build(
        f"""<https://example.org/ex> rdfs:label "{text}" ; owl:versionInfo "{text}" .
        <https://example.org/ex/..%2F..%2Fup> a owl:Class .
        <https://example.org/ex/__import__('os')> a owl:Class .
        :X_0000001 a owl:Class ; rdfs:label "{text}" ; rdfs:comment "{text}" ; owl:deprecated true .
        :P_0000001 a owl:DatatypeProperty ; rdfs:label "{text}" ;
            rdfs:comment "{text}" ; rdfs:domain :A ;
            rdfs:range [ owl:oneOf ( "{text}" ) ] .
        :I_0000001 a :A ; rdfs:label "{text}" ."""
    )
    for name in ("models", "rules", "tools", "properties", "individuals"):
        module = getattr(package, name)
        assert all(getattr(module, each) is not None for each in module.__all__)
    valid = f':a a :A ; :P_0000001 "{text}" .'
    assert package.errors(valid) == []
    assert package.shacl_conforms(valid)
    assert package.errors(':a a :A ; :P_0000001 "{value}" .') == [("one-of", "a", "P_0000001")]
    assert not os.path.exists("ran")
    assert {path.name for path in package.folder.parents[2].iterdir()} == {"ontology.ttl", "out"}
