"""`ontoc build --also`."""

import sqlite3

import pytest

from ontoc.also import TARGETS
from tests.release.pairs import succeeds
from tests.support import ROOT, ontoc_command, tree

ACME = ROOT / "schemas/acme"


def test_an_unknown_target_is_refused_before_anything_is_written(tmp_path):
    result = ontoc_command("build", ACME, "--also", "typscript", "-o", tmp_path)
    assert (result.exit_code, tree(tmp_path)) == (2, {})
    assert "did you mean `typescript`?" in result.stderr


def test_sql_makes_tables(tmp_path):
    succeeds("build", ACME, "--also", "sql", "-o", tmp_path)
    database = sqlite3.connect(":memory:")
    database.executescript((tmp_path / "also/sql/acme_ontology_tools.sql").read_text())
    required = {row[1] for row in database.execute("pragma table_info(Product)") if row[3]}
    assert required >= {"name", "price", "category"}
    assert "sku" not in required


@pytest.mark.slow
def test_each_target_names_the_classes_and_repeats_itself(tmp_path):
    options = [ACME, "--also", ",".join(TARGETS), "-o", tmp_path]
    succeeds("build", *options)
    for target in TARGETS:
        text = b"".join(tree(tmp_path / "also" / target).values()).lower()
        assert b"supplier" in text, target
    succeeds("build", *options, "--check")
    succeeds("build", ACME, "-o", tmp_path)
    assert not (tmp_path / "also").exists()
