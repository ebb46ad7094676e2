"""The examples of docs/tables.md and docs/drafting.md run."""

import json
import shlex

from tests.support import ontoc_command
from tests.tabular import Database
from tests.test_docs import blocks


def commands(page):
    return [shlex.split(line)[2:] for text in blocks(page, "console") for line in text.splitlines()]


def test_the_examples_run(acme, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SHOP_URL", url := f"sqlite:///{tmp_path / 'shop.db'}")
    Database(url).run("""
        CREATE TABLE products (sku TEXT PRIMARY KEY, title TEXT, price, kind TEXT, weight REAL);
        INSERT INTO products VALUES
            ('LAMP-1', 'Lamp', 19.9, 'H', 1), ('DESK-1', 'Desk', 80, 'H', 9),
            ('SOCK-1', 'Sock', 3, 'C', 0.1);
    """)
    (tmp_path / "suppliers.csv").write_text("Supplier no;Company;Notes\n007;Acme;late\n")
    (tmp_path / "mapping.yaml").write_text(blocks("docs/tables.md", "yaml")[0])
    for command in commands("docs/tables.md"):
        assert (result := acme.command(*command)).exit_code == 0, result.output
    answer = acme.command("query", blocks("docs/tables.md", "json")[0], "--format", "json").stdout
    assert [list(row.values())[:3] for row in json.loads(answer)["rows"]] == [["home", 2, "80"]]
    assert f"urn:{acme.ledger['name']}:Product/LAMP-1" in acme.command("search", "Lamp").stdout
    for command in commands("docs/drafting.md"):
        assert (result := ontoc_command(*command)).exit_code == 0, result.output
