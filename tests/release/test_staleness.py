"""`ontoc build --check`."""

import json

import pytest

from tests.release.pairs import SHOP, SKU_REQUIRED, git, project, succeeds
from tests.support import ontoc_command, tree

CONFIG = 'output = "package"'


@pytest.fixture
def built(tmp_path):
    succeeds("build", project(tmp_path, SHOP + ":Old a owl:Class .", config=CONFIG))
    return tmp_path


def stale(folder):
    before = tree(folder)
    result = ontoc_command("build", folder, "--check", "--format", "json")
    found = json.loads(result.stdout)["stale"]
    assert (result.exit_code, tree(folder)) == (bool(found), before)
    return {path.removeprefix(f"{folder}/"): why for path, why in found.items()}


def test_fresh_output_passes_even_with_a_lock_from_windows(built):
    (built / "names.lock").write_bytes((built / "names.lock").read_bytes().replace(b"\n", b"\r\n"))
    assert stale(built) == {}


def test_a_changed_source(built):
    project(built, SHOP + SKU_REQUIRED + ":New a owl:Class .", config=CONFIG)
    assert stale(built).items() >= {
        ("package/src/shop/models/_product.py", "it differs"),
        ("package/src/shop/models/_new.py", "it is missing"),
        ("package/src/shop/models/_old.py", "it is no longer built"),
        ("names.lock", "it lacks some names"),
    }
    assert "run `ontoc build`" in ontoc_command("build", built, "--check").stderr
    succeeds("build", built)
    assert stale(built) == {}


def test_an_edit_by_hand(built):
    (built / "package/src/shop/_runtime/errors.py").write_text("")
    assert stale(built) == {"package/src/shop/_runtime/errors.py": "it differs"}


def test_output_that_was_never_built(tmp_path):
    assert (
        stale(project(tmp_path, SHOP, config=CONFIG))["package/pyproject.toml"] == "it is missing"
    )


def test_a_tag_does_not_make_its_own_commit_stale(tmp_path):
    succeeds("build", project(tmp_path, SHOP, config=f'{CONFIG}\nversion = "tag"'))
    for command in (["init"], ["add", "."], ["commit", "-m", "Start"], ["tag", "v1.4.0"]):
        git(tmp_path, *command)
    assert stale(tmp_path) == {}
    assert succeeds("build", tmp_path).stdout.startswith("shop 1.4.0:")
