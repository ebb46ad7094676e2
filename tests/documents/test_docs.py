"""The examples on the pages about sources of documents run."""

import subprocess
import sys

import pytest

from tests.support import ontoc_command
from tests.test_docs import blocks


@pytest.mark.parametrize(
    ("page", "language", "source", "name"),
    [
        ("json-schema", "json", "order.schema.json", "orders"),
        ("linkml-sources", "yaml", "lab.yaml", "lab"),
        ("contexts", "json", "people.jsonld", "people"),
    ],
)
def test_the_example_runs(tmp_path, page, language, source, name):
    (tmp_path / source).write_text(blocks(f"docs/{page}.md", language)[0])
    assert (
        ontoc_command("build", tmp_path / source, "--name", name, "-o", tmp_path / "out").exit_code
        == 0
    )
    [example] = blocks(f"docs/{page}.md", "python")
    subprocess.run([sys.executable, "-c", example], cwd=tmp_path / "out/src", check=True)
