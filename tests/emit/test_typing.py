"""Packages pass strict checkers as they are emitted, and so catch their users' mistakes."""

import json
import re
import subprocess
import sys

import pytest

from tests.support import MYPY, ROOT, SHARED, needs_shared, ontoc_command

SERVICE = """
from datetime import date
from decimal import Decimal

from acme_ontology_tools import Ref, Violation, properties
from acme_ontology_tools.models import Order, PhysicalProduct, Product, Supplier
from acme_ontology_tools.rules import check_product

supplier = Supplier(id="acme:s", name="S")
one = Decimal(1)
lamp = PhysicalProduct(name="Lamp", price=one, category="home", weight=one,
                       supplied_by=supplier.ref)
as_product: Ref[Product] = lamp.ref
weight: Decimal = lamp.weight
violations: list[Violation] = check_product(lamp)
tags: list[str] = list(properties.tags.get(lamp))
Order(order_number=1, placed_on=date(2027, 1, 2), item=[lamp.ref])

Order(order_number=1, placed_on=date(2027, 1, 2), item=[supplier.ref])  # wrong reference
Product(name="Lamp", price=one, category="home", supplied_by=lamp.ref)  # wrong reference
Product(name="Lamp", category="home")  # wrong: a missing field
PhysicalProduct(name="Lamp", price=one, category="home")  # wrong: a field that it makes required
Product(name="Lamp", price=one, category="garden")  # wrong enum value
properties.tags.set(lamp, 3)  # wrong type
lamp.name = "Other"  # wrong: frozen
"""


def tool(folder, *arguments):
    command = [sys.executable, "-m", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False).stdout


def mypy_errors(folder, *paths):
    output = tool(folder, *MYPY, "--no-error-summary", *paths)
    return [line for line in output.splitlines() if ": note:" not in line]


def pyright_errors(folder, *paths, exclude=("**/_runtime",)):
    settings = {"typeCheckingMode": "strict", "pythonVersion": "3.11", "exclude": exclude}
    (folder / "pyrightconfig.json").write_text(json.dumps(settings))
    output = tool(folder, "pyright", "--outputjson", "--pythonpath", sys.executable, *paths)
    report = json.loads(output)
    assert report["summary"]["filesAnalyzed"] > 0
    return [
        f"{each['file']}:{each['range']['start']['line'] + 1}: {each['message']}"
        for each in report["generalDiagnostics"]
    ]


def built_together(folder, sources):
    """Put several packages in one folder, so that each checker starts only once."""
    (folder / "src").mkdir()
    for number, source in enumerate(sources):
        name = [] if source.is_dir() else ["--name", f"real{number}"]
        options = ["-o", folder / str(number), "--allow-missing-imports", *name]
        assert ontoc_command("build", source, *options).exit_code == 0
        for package in (folder / str(number) / "src").iterdir():
            package.rename(folder / "src" / package.name)
    return folder / "src"


def assert_clean(folder):
    assert (
        tool(folder, "ruff", "check", "--isolated", "--target-version=py311", "--quiet", ".") == ""
    )
    assert mypy_errors(folder, ".") == []
    assert pyright_errors(folder) == []


@pytest.mark.slow
def test_the_runtime_is_clean_for_pyright(tmp_path):
    assert pyright_errors(built_together(tmp_path, [ROOT / "schemas/acme"]), exclude=()) == []


@pytest.mark.slow
def test_the_examples_are_clean(tmp_path):
    assert_clean(built_together(tmp_path, sorted((ROOT / "schemas").iterdir())))


@needs_shared
@pytest.mark.slow
def test_real_ontologies_are_clean(tmp_path):
    sources = [
        "awkward/names/ontology.ttl",
        "awkward/hierarchy/ontology.ttl",
        "corpus/owl2-primer/primer.rdfxml.xml",
        "corpus/fibo-corporations/Corporations.rdf",
        "corpus/schemaorg/schemaorg-current-https.ttl",
    ]
    assert_clean(built_together(tmp_path, [SHARED / source for source in sources]))


@pytest.mark.parametrize("errors", [mypy_errors, pyright_errors])
def test_a_service_has_a_type_error_on_each_wrong_line_and_no_other(tmp_path, errors):
    folder = built_together(tmp_path, [ROOT / "schemas/acme"])
    (folder / "service.py").write_text(SERVICE)
    places = (re.search(r"(\w+\.pyi?):(\d+):", line) for line in errors(folder, "service.py"))
    wrong = (n for n, line in enumerate(SERVICE.split("\n"), start=1) if "# wrong" in line)
    assert {(place[1], int(place[2])) for place in places} == {("service.py", n) for n in wrong}
