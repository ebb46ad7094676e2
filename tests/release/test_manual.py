"""The commands in the manual print what it shows. `...` stands for any lines."""

import re
import shlex

import pytest

from tests.release.pairs import SHOP, SKU_REQUIRED
from tests.support import HEADER, ROOT, ontoc_command

VERSION = '<https://example.org/ex> owl:versionInfo "{}" .'
FILES = {
    "shop-1.0.0.ttl": HEADER + SHOP + VERSION.format("1.0.0"),
    "shop.ttl": HEADER + SHOP + SKU_REQUIRED + VERSION.format("1.1.0"),
    "products.yaml": "[{id: 'ex:lamp', type: Product}, {id: 'ex:desk', type: Product, sku: D}]",
}


@pytest.mark.parametrize(
    "page", ["archives", "diff", "releasing", "site", pytest.param("also", marks=pytest.mark.slow)]
)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    manual = (ROOT / f"docs/{page}.md").read_text(encoding="utf-8")
    examples = re.findall(r"^\$ ontoc (.*)\n((?:(?!\$ |```).*\n)*)", manual, re.MULTILINE)
    assert examples
    for command, shown in examples:
        result = ontoc_command(*shlex.split(command))
        assert result.exit_code != 2, result.output
        pattern = ".*".join(map(re.escape, shown.split("...\n")))
        assert re.fullmatch(pattern, result.output, re.DOTALL), result.output
