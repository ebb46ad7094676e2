"""The example domains: their data, and their committed packages."""

import tomllib

import pytest

from ontoc.build import compile_package
from ontoc.config import Options, configured
from tests.support import ROOT, RUNTIME, build_package, tree

EXAMPLES = sorted(path.parent.name for path in ROOT.glob("schemas/*/ontoc.toml"))


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_committed_package_is_what_a_build_gives(name):
    built = compile_package(configured([ROOT / "schemas" / name], Options()))
    folder = ROOT / "generated" / name
    link = folder / "src" / built.model.package / "_runtime"
    assert link.resolve() == RUNTIME.resolve()
    committed = {path: text for path, text in tree(folder).items() if "/_runtime/" not in path}
    expected = {path: text for path, text in built.files.items() if "/_runtime/" not in path}
    del committed[".ontoc-files"]
    hatch = tomllib.loads(committed.pop("hatch.toml").decode())
    assert (folder / hatch["build"]["hooks"]["custom"]["path"]).samefile(ROOT / "hatch_build.py")
    stale = [path for path in committed | expected if committed.get(path) != expected.get(path)]
    assert stale == [], f"run `ontoc build schemas/{name} -o generated/{name}`"


@pytest.mark.parametrize("name", EXAMPLES)
def test_its_data_gets_the_verdict_of_its_folder(name, tmp_path):
    package = build_package(tmp_path, ROOT / "schemas" / name)
    files = sorted((ROOT / "schemas" / name / "data").glob("*valid/*"))
    verdicts = {path: "invalid" if package.errors(path) else "valid" for path in files}
    assert verdicts == {path: path.parent.name for path in files}
    assert set(verdicts.values()) == {"valid", "invalid"}
