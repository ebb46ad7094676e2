"""ontoc and its wheels, installed as users install them, outside the checkout."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.slow

BOTH = """
import importlib.util, json
from acme_ontology_tools import Ref as AcmeRef
from acme_ontology_tools.models import Supplier
from mops_ontology_tools import Ref as MopsRef
from mops_ontology_tools.models import Ligand
from mops_ontology_tools.rules import check_ligand
print(json.dumps({
    "ids": [Supplier(id="acme:s", name="S").id, Ligand(id="mops:l", name="L", smiles="CCO").id],
    "faults": [each.code for each in check_ligand({"name": "L", "smiles": "C O"})],
    "apart": AcmeRef is not MopsRef,
    "absent": [importlib.util.find_spec(name) is None for name in ("ontoc", "linkml_runtime")],
}))
"""


def run(folder, *command, status=0):
    result = subprocess.run(
        [str(each) for each in command], cwd=folder, capture_output=True, text=True, check=False
    )
    assert result.returncode == status, result.stdout + result.stderr
    return result.stdout + result.stderr


def environment(folder, *requirements):
    """A clean virtual environment's programs."""
    uv = [sys.executable, "-m", "uv"]
    run(folder.parent, *uv, "venv", "--python", sys.executable, folder)
    run(folder.parent, *uv, "pip", "install", "--python", folder / "bin/python", *requirements)
    return folder / "bin"


def test_from_its_wheel_ontoc_builds_wheels_that_stand_alone_and_together(tmp_path):
    run(ROOT, sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path / "dist")
    compiler = environment(tmp_path / "compiler", *(tmp_path / "dist").iterdir())
    for name in ("acme", "mops"):
        shutil.copytree(ROOT / "schemas" / name, tmp_path / name)
        run(tmp_path, compiler / "ontoc", "build", name, "--wheel")
    user = environment(tmp_path / "user", *tmp_path.glob("*/build/*/dist/*.whl"))
    assert json.loads(run(tmp_path, user / "python", "-c", BOTH)) == {
        "ids": ["https://example.org/acme/s", "https://example.org/mops/l"],
        "faults": ["pattern"],
        "apart": True,
        "absent": [True, True],
    }
    validate = [user / "acme-ontology-tools", "validate"]
    assert run(tmp_path, *validate, *tmp_path.glob("acme/data/valid/*")) == "Conforms.\n"
    assert "error[key]" in run(tmp_path, *validate, "acme/data/invalid/same-sku.ttl", status=1)
    no_rdflib = "from acme_ontology_tools.models import Supplier; Supplier(name='S').to_graph()"
    assert "pip install 'acme-ontology-tools[rdflib]'" in run(
        tmp_path, user / "python", "-c", no_rdflib, status=1
    )


def test_ontoc_and_a_committed_package_install_from_a_git_url(tmp_path):
    url = f"git+{ROOT.as_uri()}"
    programs = environment(tmp_path / "venv", url, f"{url}#subdirectory=generated/acme")
    run(tmp_path, programs / "ontoc", "build", ROOT / "schemas/acme/acme.ttl", "-o", "out")
    assert (tmp_path / "out/src/acme_ontology_tools/_runtime/cli.py").is_file()
    data = ROOT / "schemas/acme/data/valid/catalogue.ttl"
    assert run(tmp_path, programs / "acme-ontology-tools", "validate", data) == "Conforms.\n"
