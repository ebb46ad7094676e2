"""A team's first two releases, by the commands that they would type, outside the checkout."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.release.indexes import CREDENTIALS, package_index
from tests.release.pairs import git, restriction
from tests.support import tree
from tests.template.projects import commit, edit, repository

NAME = "acme-ontology-tools"
SERVICE = """\
from decimal import Decimal

from acme_ontology_tools.models import Product

lamp = Product(name="Desk lamp", price=Decimal("24.90"))
print(lamp.name)
"""


@pytest.mark.slow
def test_from_the_template_to_a_second_major_release(tmp_path):
    scripts = Path(sys.executable).parent
    domain, service, packages = tmp_path / "my-domain", tmp_path / "service", tmp_path / "packages"
    outer = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    outer |= {**CREDENTIALS, "HATCH_DATA_DIR": str(tmp_path / "hatch")}

    def run(*command, cwd=domain, status=0, env=outer):
        done = subprocess.run(
            [*map(str, command)], cwd=cwd, env=env, capture_output=True, text=True, check=False
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    def hatch(*script, status=0):
        return run(scripts / "hatch", "run", *script, status=status)

    def published():
        return sorted(path.name for path in packages.glob("acme*.whl"))

    def install(index):
        # With no configuration and no variables of its own, pip knows this index alone.
        alone = {key: value for key, value in outer.items() if not key.startswith("PIP_")}
        command = ["--python", python, "install", "--no-compile", "-U", "--index-url", index, NAME]
        run(sys.executable, "-m", "pip", *command, env={**alone, "PIP_CONFIG_FILE": os.devnull})

    def type_check(status):
        command = ["--strict", "--python-executable", python, "service.py"]
        return run(scripts / "mypy", *command, cwd=service, status=status)

    origin, python = repository(tmp_path / "ontoc.git"), tmp_path / "venv/bin/python"
    with package_index(packages) as index:
        answers = ["--defaults", "-d", "name=acme", "-d", f"index_url={index}"]
        run(scripts / "copier", "copy", *answers, f"git+{origin.as_uri()}", domain, cwd=tmp_path)
        hatch("build")
        assert "4 passed" in hatch("test")
        assert "no issues" in hatch("type-check")
        hatch("docs")
        assert (domain / "site/classes/product.html").is_file()
        git(domain, "init")
        commit(domain)
        git(domain, "tag", "v1.0.0")
        assert f"Published {NAME} 1.0.0" in hatch("release")

        # Like any private index, this one also holds what the package depends on.
        [wheel] = packages.glob("acme*.whl")
        run(sys.executable, "-m", "pip", "download", "--quiet", "--dest", packages, wheel)
        run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
        install(index)
        service.mkdir()
        (service / "service.py").write_text(SERVICE)
        assert run(python, "service.py", cwd=service) == "Desk lamp\n"
        assert "No module named 'ontoc'" in run(python, "-c", "import ontoc", status=1)
        type_check(status=0)

        ontology = domain / "ontology/acme.ttl"
        required = f":Product rdfs:subClassOf {restriction(':sku', minCardinality=1)} .\n"
        edit(ontology, ":Supplier a", f"{required}\n:Supplier a")
        edit(ontology, '"1.0.0"', '"1.1.0"')
        assert "error[stale]" in hatch("check", status=1)
        assert "Product.sku" in hatch("diff", "git:v1.0.0", "--format", "changelog")
        commit(domain)
        refusal = hatch("release", status=1)
        assert "error[bump-too-small]" in refusal
        assert "release it as 2.0.0" in refusal
        assert published() == ["acme_ontology_tools-1.0.0-py3-none-any.whl"]

        edit(ontology, '"1.1.0"', '"2.0.0"')
        assert f"Published {NAME} 2.0.0" in hatch("release", "--tag", "v2.0.0")
        install(index)
        assert 'service.py:5: error: Missing named argument "sku"' in type_check(status=1)

    edit(domain / "README.md", "## Change it", "Ask the data team first.\n\n## Change it")
    edit(domain / "pyproject.toml", '    "pytest",', '    "pytest",\n    "ruff",')
    commit(domain)
    own = tree(domain / "ontology")
    edit(origin / "copier-template/README.md.jinja", "## Release it", "## Publish it")
    commit(origin)
    run(scripts / "copier", "update", "--defaults")
    readme, tools = ((domain / name).read_text() for name in ("README.md", "pyproject.toml"))
    assert "Ask the data team first." in readme
    assert "## Publish it" in readme
    assert '"ruff"' in tools
    assert f"@{git(origin, 'rev-parse', 'HEAD')}" in tools
    assert tree(domain / "ontology") == own
    assert "up to date" in hatch("check")
