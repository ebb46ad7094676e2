"""The examples in the manual run, and say what is so."""

import re
import shlex
import subprocess
import sys

import pytest

from tests.support import ROOT, build_package

ACME = ROOT / "schemas/acme"


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL
    )


@pytest.mark.parametrize("page", ["README.md", "docs/models.md", "docs/validation.md"])
def test_the_python_examples_run(page, tmp_path):
    examples = blocks(page, "python")
    assert examples
    environment = {"PYTHONPATH": str(ROOT / "generated/acme/src")}
    subprocess.run(
        [sys.executable, "-c", "\n".join(examples)], env=environment, cwd=tmp_path, check=True
    )


def test_the_readme_shows_what_validate_prints(acme, monkeypatch):
    monkeypatch.chdir(ROOT)
    command, output = re.search(
        r"^\$ acme-ontology-tools (validate .*?)\n(.*)",
        blocks("README.md", "console")[0],
        re.MULTILINE | re.DOTALL,
    ).groups()
    printed = acme.command(*shlex.split(command)).stdout
    assert printed.replace(acme.ledger["name"], "acme-ontology-tools") == output


def test_the_overlay_example_does_what_it_says(tmp_path):
    (tmp_path / "overlay.yaml").write_text(blocks("docs/overlay.md", "yaml")[0])
    package = build_package(tmp_path / "out", ACME / "acme.ttl", overlay=tmp_path / "overlay.yaml")
    assert package.models.__all__ == ["Article", "Order", "PhysicalProduct", "Supplier"]
    article = {"id": "shop:a", "type": "Article", "name": "A", "price": 1, "category": "home"}
    faults = package.errors({**article, "tags": ["t" * 21], "weight": 501, "supplier": None})
    assert faults == [("bounds", "a", "weight"), ("length", "a", "tags"), ("min-count", "a", "sku")]


def test_the_shacl_example_gives_a_typed_model(tmp_path):
    (tmp_path / "people.ttl").write_text(blocks("docs/shacl.md", "turtle")[0])
    package = build_package(tmp_path / "out", tmp_path / "people.ttl")
    assert package.models.Person(name="Ada").name == "Ada"
    assert not package.model_accepts("Person", {})


def test_every_page_is_listed_and_every_link_leads_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = {
        (page, (page.parent / target).resolve())
        for page in pages
        for target in re.findall(r"\]\((?!https?:|\")([^)#]+)", page.read_text())
    }
    assert [link for link in links if not link[1].exists()] == []
    assert {page.resolve() for page in pages[1:]} <= {
        target for page, target in links if page == pages[0]
    }
