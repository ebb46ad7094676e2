"""Every published schema of ../shared/corpus builds, and each of its models can validate."""

import csv
import warnings

import pytest

from tests.support import SHARED, build_package, needs_shared

pytestmark = needs_shared

INDEX = SHARED / "corpus/INDEX.tsv"
ENTRIES = (
    list(csv.DictReader(INDEX.read_text().splitlines(), delimiter="\t")) if INDEX.is_file() else []
)
MOST_MODELS = 500
"""Of a larger package, an even sample of this many is imported."""


def marked(entry):
    small = (SHARED / "corpus" / entry["main_file"]).stat().st_size < 250_000 and int(
        entry["classes"] or 0
    ) < 200
    return pytest.param(entry, id=entry["name"], marks=() if small else pytest.mark.slow)


@pytest.mark.parametrize("entry", [marked(entry) for entry in ENTRIES])
def test_it_builds_and_its_models_load(tmp_path, entry):
    lacking = entry["imports_absent"] != "0"
    source = SHARED / "corpus" / entry["main_file"]
    package = build_package(tmp_path, source, allow_missing_imports=lacking)
    names = package.models.__all__
    assert len(names) >= max(0.8 * int(entry["classes"] or 0), 1)
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        for name in names[:: len(names) // MOST_MODELS + 1]:
            model = getattr(package.models, name)
            model.model_rebuild()
            assert model.__pydantic_complete__
