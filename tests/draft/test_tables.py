"""A draft says what its tables say, always builds, and its mapping reads those very tables."""

import json
from datetime import date
from decimal import Decimal

import pytest

from tests.postgres import PASSWORD
from tests.support import local, ontoc_command, tree
from tests.tabular import ENGINES, Database, built, drafted, tool, workbook

SHOP = """
CREATE TABLE customers (
    id INTEGER PRIMARY KEY, email VARCHAR(40) NOT NULL UNIQUE, name TEXT,
    tier TEXT NOT NULL CHECK (tier IN ('gold', 'it''s silver')),
    referrer_id INTEGER REFERENCES customers
);
CREATE TABLE products (sku TEXT PRIMARY KEY, name TEXT NOT NULL,
    price NUMERIC(8, 2), picture BYTES);
CREATE TABLE orders (
    id INTEGER PRIMARY KEY, buyer TEXT NOT NULL REFERENCES customers (email), placed DATE
);
CREATE TABLE order_lines (
    order_id INTEGER REFERENCES orders, line INTEGER, sku TEXT NOT NULL REFERENCES products,
    PRIMARY KEY (order_id, line)
);
CREATE TABLE scans (
    order_id INTEGER, line INTEGER, at TIMESTAMP, PRIMARY KEY (order_id, line, at),
    FOREIGN KEY (order_id, line) REFERENCES order_lines
);
CREATE TABLE customer_products (
    customer_id INTEGER REFERENCES customers, product_id TEXT REFERENCES products,
    PRIMARY KEY (customer_id, product_id)
);
CREATE VIEW prices AS SELECT price FROM products;
INSERT INTO customers VALUES (1, 'a@example.org', 'Ada', 'gold', NULL),
    (2, 'b@example.org', NULL, 'it''s silver', 1);
INSERT INTO products VALUES ('007', 'Lamp', 19.90, NULL);
INSERT INTO orders VALUES (5, 'b@example.org', '2024-02-29');
INSERT INTO order_lines VALUES (5, 1, '007'), (5, 2, '007');
INSERT INTO scans VALUES (5, 2, '2024-03-01 10:00:00');
INSERT INTO customer_products VALUES (2, '007');
"""
AWKWARD = '''
CREATE TABLE "class" ("id" INTEGER PRIMARY KEY, "type" TEXT, "from" TEXT, "a b" TEXT, a_b INTEGER,
    "%s :x ""q""" TEXT, "1st" TEXT, "?" TEXT, model_config TEXT, ref TEXT, "on" TEXT);
CREATE TABLE "classes" ("class" INTEGER PRIMARY KEY REFERENCES "class", "Class Id" TEXT);
CREATE TABLE "客户" ("编号" TEXT PRIMARY KEY, "客户" TEXT, "名称" TEXT);
CREATE TABLE "Entity" ("x> . <y" TEXT PRIMARY KEY, "Größe" REAL);
CREATE TABLE "None" (n INTEGER PRIMARY KEY);
INSERT INTO "class" VALUES (1, 't', 'f', 'ab', 2, 'q', 'first', 'huh', 'm', 'r', 'o');
INSERT INTO "classes" VALUES (1, 'c');
INSERT INTO "客户" VALUES ('甲', '乙', '丙');
INSERT INTO "Entity" VALUES ('..', 1.5);
INSERT INTO "None" VALUES (-1);
'''


@pytest.fixture(params=ENGINES)
def database(request, tmp_path):
    return Database.new(request.param, request, tmp_path)


def synced(database, folder, monkeypatch, *options):
    [source] = drafted(folder, database.url, *options)["databases"].values()
    monkeypatch.setenv(source.get("env", "UNUSED"), database.url)
    package = built(folder)
    graph = package.Graph(base="urn:t:")
    assert graph.sync_databases(folder / "mapping.yaml")[1:] == ([], [])
    return package, graph


def test_keys_links_nullability_and_enums_carry_over(database, tmp_path, monkeypatch):
    database.run(SHOP.replace("BYTES", "BLOB" if database.is_sqlite else "BYTEA"))
    package, graph = synced(database, tmp_path / "shop", monkeypatch)
    assert PASSWORD.encode() not in b"".join(tree(tmp_path / "shop").values())
    assert package.models.__all__ == ["Customer", "Order", "OrderLine", "Price", "Product", "Scan"]
    with graph:
        scan = graph.query(package.models.Scan).first()
        line = graph.get(scan.order_line)
        order, product = (
            graph.get(line.order),
            graph.get(line.product),
        )
        buyer = graph.get(order.buyer)
        assert (line.id, line.line, order.placed) == ("urn:t:OrderLine/5/2", 2, date(2024, 2, 29))
        assert (product.sku, product.price, buyer.tier) == ("007", Decimal("19.9"), "it's silver")
        assert (buyer.referrer, list(buyer.products)) == ("urn:t:Customer/1", [product.id])
        assert graph.values(buyer.id, package.properties.orders) == [order.id]
        [row] = tool(package, graph, "query_tables", class_name="Price")["rows"]
        assert row["price"] == "19.9"
    customer = {"type": "Customer", "customerId": 1, "email": "e" * 41}
    faults = package.errors(
        [{**customer, "id": "urn:a", "tier": "tin"}, {**customer, "id": "urn:b"}]
    )
    assert {(code, path) for code, _, path in faults if code != "key"} == {
        ("one-of", "tier"),
        ("min-count", "tier"),
        *([] if database.is_sqlite else [("length", "email")]),
    }
    assert "key" in {code for code, _, _ in faults}


def test_awkward_names_build_and_every_value_is_read(database, tmp_path, monkeypatch):
    database.run(AWKWARD)
    package, graph = synced(database, tmp_path / "odd", monkeypatch)
    with graph:
        refs = graph.query(package.Entity).refs()
        assert len(refs) == 5 and all(graph.get(ref) for ref in refs)
        values = {
            v for ref in refs for key, v in graph.document(ref).items() if key not in ("id", "type")
        }
    expected = {1, 2, -1, 1.5, "ab", "first", "huh", "..", *"tfqmroc甲乙丙"}
    assert {each for each in values if not str(each).startswith("urn:")} == expected


@pytest.mark.slow
def test_the_types_of_postgresql(postgres, tmp_path, monkeypatch):
    database = Database(postgres.emptied())
    database.run("""
        CREATE SCHEMA lab; CREATE TYPE mood AS ENUM ('calm', 'cross'); CREATE DOMAIN qty AS integer;
        CREATE TABLE lab.runs (
            id uuid PRIMARY KEY, mood mood, n qty, tags text[], took interval, at timestamptz,
            clock time, raw bytea, doc jsonb, ratio float8, code char(5), spot point
        ) PARTITION BY HASH (id);
        CREATE TABLE lab.runs_0 PARTITION OF lab.runs FOR VALUES WITH (MODULUS 1, REMAINDER 0);
        COMMENT ON COLUMN lab.runs.n IS 'How many "trials".';
        INSERT INTO lab.runs VALUES ('00000000-0000-0000-0000-000000000001', 'calm', 3, '{a,"b,c"}',
            '1 day 2 hours', '2024-01-01 12:00:00.5+02', '09:30', '\\xbeef', '{"k": 1}', 'Infinity',
            'ab', '(1,2)');
    """)
    package, graph = synced(database, tmp_path / "lab", monkeypatch, "--schema", "lab")
    assert package.models.__all__ == ["Run"]
    assert (
        package.models.Run.model_fields["n"]
        and "trials" in (tmp_path / "lab/ontology.ttl").read_text()
    )
    with graph:
        [ref] = graph.query(package.models.Run).refs()
        assert graph.faults(ref) == [] and "urn:t:Run/no-uuid" not in graph
        document = graph.document(ref)
        where = [
            {"property": "tags", "op": "=", "value": "b,c"},
            {"property": "mood", "op": "=", "value": "calm"},
        ]
        [row] = tool(package, graph, "query_tables", class_name="Run", where=where)["rows"]
    expected = {
        "mood": "calm",
        "n": 3,
        "tags": ["a", "b,c"],
        "took": "P1DT2H",
        "clock": "09:30:00",
        "at": "2024-01-01T10:00:00.5Z",
        "raw": "BEEF",
        "doc": '{"k": 1}',
        "ratio": "INF",
        "code": "ab",
        "spot": "(1,2)",
    }
    assert {key: document[key] for key in expected} == expected == {k: row[k] for k in expected}


def test_ledgers_are_drafted_by_their_columns(tmp_path):
    (tmp_path / "suppliers.csv").write_text(
        "Suppliers 2024;;\n\nSupplier no;Name;Since\n007;Acme;31.01.2020\n012;Birch;\n"
    )
    titles = ["SKU", "Name", "Price", "Stock", "Supplier", "Kind", "On sale"]
    rows = [[f"A{n}", "Lamp", n + 0.5, n or "n/a", "007", "xy"[n % 2], "yes"] for n in range(20)]
    book = workbook(
        tmp_path / "a.xlsx", Products=[["Our range"], titles, *rows], Products2=[titles]
    )
    files = book, tmp_path / "suppliers.csv"
    ledgers = drafted(tmp_path / "shop", *files)["ledgers"]
    assert {name: each["key"] for name, each in ledgers.items()} == {
        "Products": "SKU",
        "suppliers": "Supplier no",
    }
    package = built(tmp_path / "shop")
    with package.Graph(base="urn:t:") as graph:
        assert graph.load(*files, mapping=tmp_path / "shop/mapping.yaml").warnings == []
        product = graph.get("urn:t:Product/A3")
        assert (product.price, product.stock, product.on_sale) == (Decimal("3.5"), 3, True)
        supplier = graph.get(product.supplier)
        assert (supplier.supplier_no, supplier.since) == ("007", date(2020, 1, 31))
    faults = package.violations({**product.to_document(), "kind": "z", "name": None, "price": 1})
    assert {local(each["path"]) for each in faults} == {"kind", "name", "supplier"}


def test_sheets_that_look_alike_are_kept_apart(tmp_path):
    texts = {
        "makers": "id,name\n1,Acme\n",
        "buyers": "id,name\n1,Ada\n",
        "kinds": "code,name\nk,Light\n",
        "parts Jan 2024": "code,name,kind,price\np1,Bulb,k,2\n",
        "parts Feb 2024": "code,name,kind,price\np2,Cord,k,3\n",
    }
    for name, text in texts.items():
        (tmp_path / f"{name}.csv").write_text(text)
    files, mapping = [tmp_path / f"{name}.csv" for name in texts], tmp_path / "a/mapping.yaml"
    drafted(tmp_path / "a", *files)
    package = built(tmp_path / "a")
    with package.Graph(base="urn:t:") as graph:
        graph.load(*files, mapping=mapping)
        refs = [ref.removeprefix("urn:t:") for ref in graph.query(package.Entity).refs()]
        assert refs == ["Buyer/1", "Kind/k", "Maker/1", "Part/p1", "Part/p2"]
        files[-1].write_text("code,name,kind,prise\np3,Plug,k,3\n")
        with pytest.raises(package.InputError, match="`prise` meant to be `price`"):
            graph.load(files[-1], mapping=mapping)


@pytest.mark.slow
def test_a_model_names_what_is_cryptic_and_sees_no_row(tmp_path):
    from pydantic_ai.messages import ModelResponse, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    from ontoc.draft.design import Design
    from ontoc.draft.folder import Heading
    from ontoc.draft.naming import glossary_of
    from ontoc.draft.project import files_of
    from ontoc.draft.sources import read_sources
    from ontoc.runtime.agents.choice import Choice

    (tmp_path / "KNA1.csv").write_text("KUNNR,ORT01\nK-1,Ulm\n")
    good = [
        {"table": "KNA1", "name": "customer", "meaning": "Someone who buys."},
        {"table": "KNA1", "column": "ORT01", "name": 'city" .', "meaning": 'Where "they" are.'},
    ]
    replies, prompts = iter([[{**good[0], "table": "KNB1"}], good]), []

    def reply(messages, _):
        prompts.append(str(messages))
        return ModelResponse([ToolCallPart("submit", json.dumps({"names": next(replies)}))])

    sources, _ = read_sources([str(tmp_path / "KNA1.csv")], tmp_path, (), {})
    glossary = glossary_of(sources[0].tables, Choice(model=FunctionModel(reply)).consultant())
    files = files_of(Design(sources, glossary), Heading("sap", "https://example.org/sap/"))
    assert b"class: Customer" in files["mapping.yaml"] and b"ORT01: city" in files["mapping.yaml"]
    assert b"Someone who buys." in files["ontology.ttl"]
    assert "not in the outline" in prompts[1] and "Ulm" not in "".join(prompts)


def test_bad_input_is_named_and_nothing_is_written(tmp_path, monkeypatch):
    monkeypatch.delenv("ONTOC_MODEL", raising=False)
    (tmp_path / "a.csv").write_text("a,b\n1,2\n")
    (tmp_path / "numbers.csv").write_text("1,2\n3,4\n")
    (tmp_path / "text.db").write_text("no database " * 50)
    for arguments, code in (
        ([tmp_path / "absent.db"], "unreadable"),
        ([f"sqlite:///{tmp_path}/absent.db"], "database"),
        ([tmp_path / "text.db"], "database"),
        ([tmp_path / "numbers.csv"], "no-header"),
        (["env:ONTOC_NOT_SET"], "no-credentials"),
        ([f"oracle://u:{PASSWORD}@127.0.0.1/x"], "database-url"),
        ([f"postgresql://u:{PASSWORD}@/x?host={tmp_path}"], "database"),
        ([f"host=127.0.0.1 password={PASSWORD}"], "unreadable"),
        ([tmp_path / "a.csv", "--explain-names"], "no-model"),
    ):
        result = ontoc_command("draft", *arguments, "-o", tmp_path / "out")
        assert result.exit_code == 2 and f"error[{code}]" in result.stderr, result.output
        assert PASSWORD not in result.output
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.csv", "numbers.csv", "text.db"]
    drafted(tmp_path / "out", tmp_path / "a.csv")
    assert (
        "error[exists]" in ontoc_command("draft", tmp_path / "a.csv", "-o", tmp_path / "out").stderr
    )


def test_what_holds_no_records_of_its_own_is_no_class(tmp_path):
    Database(f"sqlite:///{tmp_path / 'notes.db'}").run("CREATE VIRTUAL TABLE notes USING fts5(a)")
    book = workbook(tmp_path / "a.xlsx", Staff=[["Name"], ["Ada"]], About=[["Keep this current."]])
    mapping = drafted(tmp_path / "out", tmp_path / "notes.db", book)
    assert list(mapping["databases"]["notes"]["tables"]) == ["notes"]
    assert list(mapping["ledgers"]) == ["Staff"]


def test_a_folder_stands_for_its_ledgers_unless_a_model_is_named(tmp_path, monkeypatch):
    monkeypatch.delenv("ONTOC_MODEL", raising=False)
    (folder := tmp_path / "exports").mkdir()
    for name in ("orders.csv", "README.md", "~$open.xlsx"):
        (folder / name).write_text("code,total\nA,1\n")
    result = ontoc_command("draft", folder, "-o", tmp_path / "my shop")
    assert "Drafted 1 class" in result.stdout
    assert f"`ontoc build '{tmp_path}/my shop'`" in result.stdout
    result = ontoc_command("draft", folder, "-o", tmp_path / "out", "--model", "unknown")
    assert "error[no-model] unknown" in result.stderr
