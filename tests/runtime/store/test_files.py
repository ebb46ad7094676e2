"""Loading, exporting, backups, and the store's own file."""

import json
import os
import sqlite3
from contextlib import closing

import pyoxigraph as ox
import pytest

from tests.runtime.graphs import LAMP, codes, faults, quads, refusal, runtime
from tests.support import EX, PREFIXES, ROOT, SHARED, build_package, needs_shared

VALID, INVALID = (ROOT / "schemas/acme/data" / name for name in ("valid", "invalid"))
OPEN = ":A a owl:Class . :v a owl:DatatypeProperty . :p a owl:ObjectProperty ."
ODD = r"""
:a a :A, other:Kind ; :v 1, 01, "1"^^xsd:int, 1.50, 1.5, 1e0, "", "é"@fr,
    "x"^^other:type, "\\u0041\"\n",
    "2024-02-29Z"^^xsd:date, "P1Y2M"^^xsd:duration, "P14M"^^xsd:duration,
    "0A"^^xsd:hexBinary, true ;
    :p [ a :A ; :p _:shared ], _:shared, <https://example.org/a#b#c> ; other:list ( 1 ( :a ) "x" ) .
_:shared a :A ; :p _:shared . :b owl:sameAs :a ; :v 2 . [] a :A .
"""


@pytest.fixture(params=["whole", "streamed"])
def reading(request, monkeypatch):
    """Makes a package read even the smallest file as it does a large one, or leaves it."""

    def choose(package):
        if request.param == "streamed":
            monkeypatch.setattr(runtime(package, "service.loading"), "STREAMED_FROM", 1)
            monkeypatch.setattr(runtime(package, "service.loading"), "FEW", 0)
        return package

    return choose


def test_load_then_export_gives_the_same_graph_term_for_term(build, reading, stores):
    package = reading(build(OPEN))
    graph, file = package.Graph(stores.private()), package.write(ODD)
    assert graph.load(file).facts == len(quads(PREFIXES + ODD))
    assert graph.load(file).facts == 0
    for name, syntax in (
        ("turtle", ox.RdfFormat.TURTLE),
        ("ntriples", ox.RdfFormat.TURTLE),
        ("rdfxml", ox.RdfFormat.RDF_XML),
        ("jsonld", ox.RdfFormat.JSON_LD),
    ):
        assert quads(graph.export(syntax=name), syntax) == quads(PREFIXES + ODD), name


@needs_shared
@pytest.mark.slow
@pytest.mark.parametrize("source", ["gist/gistCore.ttl", "ssn-sosa/ssn.ttl"])
def test_publishers_data_loads_just_when_it_validates_and_comes_back(source, tmp_path, stores):
    package = build_package(tmp_path, SHARED / "corpus" / source, existentials="warn")
    files = sorted((SHARED / "corpus" / source).parent.glob("data/**/*.ttl"))
    files = [file for file in files if package.command("validate", file).exit_code != 2]
    assert files
    for file in files:
        graph, found = package.Graph(stores.private()), package.violations(file)
        if codes(found):
            assert codes(refusal(package, graph.load, file)) == codes(found)
        graph.load(file, allow=[*codes(found), "class", "logic"])
        assert quads(graph.export()) == quads(file.read_bytes().decode("utf-8-sig")), file


def test_files_load_in_any_order_and_all_or_nothing(acme, reading, stores):
    store = "--store", stores.new()
    product = {
        "id": "acme:x",
        "type": "PhysicalProduct",
        **LAMP,
        "sku": "XXX-0001",
        "suppliedBy": "acme:woolhouse",
    }
    first = reading(acme).write(f"\ufeff\r\n{json.dumps(product)}\r\n", ".jsonl")
    refused = acme.command("load", first, VALID / "scarf.yaml", INVALID / "lamp.json", *store)
    assert refused.exit_code == 1 and "Nothing was loaded." in refused.stdout
    broken = acme.command("load", VALID / "scarf.yaml", acme.write(":a :b\n:c :d ."), *store)
    assert broken.exit_code == 2 and ".ttl:9:" in broken.stderr
    assert acme.command("load", VALID / "scarf.yaml", "--dry-run", *store).exit_code == 0
    assert not quads(acme.command("export", *store).stdout)
    loaded = acme.command("load", first, VALID / "scarf.yaml", *store, "--format", "json")
    assert (
        json.loads(loaded.stdout)["facts"]
        == len(quads(acme.command("export", *store).stdout))
        == 17
    )


@pytest.mark.parametrize(
    ("opens", "closes", "code"),
    [("[ :p ", " ]", "too-deep"), ("<<( :a :p ", " )>>", "wrong-kind")],
)
def test_runaway_nesting_in_a_large_file_is_refused(acme, opens, closes, code):
    file = acme.write(f':a :v "{")" * 300}" ;\n:p {opens * 200_000} :b {closes * 200_000} .')
    with pytest.raises(acme.InputError, match=rf"{code}.*\.ttl:9:"):
        acme.Graph().load(file)


def test_brackets_in_the_strings_of_a_large_file_are_text(acme, reading):
    name = "<<" + "(" * 150
    suppliers = (f'[] a acme:Supplier ; acme:name "{name}{n}" .' for n in range(3))
    file = acme.write(f"@prefix acme: <https://example.org/acme/> . {' '.join(suppliers)}")
    assert reading(acme).Graph().load(file).facts == 6


def test_validate_files_takes_paths_as_load_does(acme):
    file = INVALID / "lamp.json"
    assert acme.validate_files(str(file)) == acme.validate_files([file]) != []


def test_a_role_that_does_not_exist_is_refused(acme):
    with pytest.raises(acme.InputError, match="the roles are reader, writer, admin"):
        acme.Graph(role="root")


def test_validate_says_how_a_table_is_checked(acme):
    refused = acme.command("validate", acme.write("Order,Day\n1,Monday\n", ".csv"))
    assert refused.exit_code == 2 and "load --mapping FILE --dry-run" in refused.stderr


def test_a_load_is_checked_against_what_is_stored(acme, reading, stores):
    graph = reading(acme).Graph(stores.private())
    graph.load(VALID / "catalogue.ttl")
    twin = acme.write(json.dumps({"type": "PhysicalProduct", **LAMP}), ".json")
    assert codes(refusal(acme, graph.load, twin)) == ["key"]
    slip = acme.write("<https://example.org/acme/lamp> <https://example.org/acme/wieght> 1 .")
    assert codes(refusal(acme, graph.load, slip)) == ["unknown-field"]


def test_documents_with_no_id_get_one_and_load_once(acme, reading, stores):
    graph, file = (
        reading(acme).Graph(stores.private()),
        acme.write('{"name": "A"}\n{"name": "A"}\n', ".jsonl"),
    )
    assert [graph.load(file, default_class="Supplier").facts for _ in range(2)] == [4, 0]
    assert [ref[:4] for ref in graph.query(acme.models.Supplier).refs()] == ["urn:"] * 2
    copy = acme.Graph(stores.private())
    copy.load(acme.write(graph.export(syntax="jsonl"), ".jsonl"))
    assert quads(copy.export()) == quads(graph.export())


def test_an_allowed_fault_stays_allowed_in_that_store(acme, stores):
    graph = acme.Graph(stores.private())
    file = acme.write(
        json.dumps({"type": "PhysicalProduct", **LAMP, "suppliedBy": "acme:far"}), ".json"
    )
    assert codes(refusal(acme, graph.load, file)) == ["dangling-reference"]
    graph.load(file, allow=["dangling-reference"])
    assert graph.health()["ok"] and graph.health()["allowed"] == ["dangling-reference"]
    wrong = {"id": "acme:far", "type": "PhysicalProduct", **LAMP, "sku": "FAR-0001"}
    assert codes(refusal(acme, graph.add, wrong)) == ["class"]


def test_a_backup_is_a_store_and_replaces_nothing(acme, tmp_path, stores):
    store, copy = stores.new(), tmp_path / "copy.db"
    with acme.Graph(store) as graph:
        graph.load(VALID / "catalogue.ttl")
        assert acme.command("backup", copy, "--store", store).exit_code == 0
        with acme.Graph(copy) as restored:
            assert (restored.export(), restored.audit()) == (graph.export(), graph.audit())
        assert acme.command("backup", copy, "--store", store).exit_code == 2
        over = acme.command("export", "-o", copy, "--format", "turtle", "--store", copy)
        assert over.exit_code == 2
        assert graph.health()["ok"]


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(statement)


@pytest.mark.parametrize("kind", ["text", "byte", "database", "newer", "foreign"])
def test_a_file_that_is_no_store_of_ours_is_refused_untouched(acme, mops, tmp_path, kind):
    path = tmp_path / "graph.db"
    if kind in ("text", "byte"):
        path.write_text("notes\n" * 200 if kind == "text" else "x")
    elif kind == "database":
        sql(path, "CREATE TABLE customers (name)")
    else:
        (mops if kind == "foreign" else acme).Graph(path).close()
        sql(path, f"PRAGMA user_version = {2 + (kind == 'newer')}")
    before = path.read_bytes()
    result = acme.command("load", VALID / "scarf.yaml", "--store", path)
    code = {"newer": "store-format", "foreign": "other-ontology"}.get(kind, "not-a-store")
    assert result.exit_code == 2 and f"error[{code}]" in result.stderr
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("command", ["export", "health", "audit", "serve --read-only"])
def test_a_command_that_reads_makes_no_store(acme, store, command):
    assert acme.command("load", VALID / "scarf.yaml", "--dry-run", "--store", store).exit_code == 0
    for _ in range(2):
        result = acme.command(*command.split(), "--store", store)
        assert result.exit_code == 2 and "no-store" in result.stderr and not os.path.exists(store)


def test_health_finds_a_damaged_file(acme, tmp_path):
    path = tmp_path / "graph.db"
    acme.command("load", VALID / "catalogue.ttl", "--store", path)
    assert acme.command("health", "--store", path).exit_code == 0
    with path.open("r+b") as file:
        file.seek(4096 * 3)
        file.write(b"\xff" * 4096)
    result = acme.command("health", "--store", path)
    assert result.exit_code in (1, 2) and "damage" in result.output


def test_a_newer_package_reports_what_no_longer_conforms_and_drops_nothing(build, stores):
    path, stricter = stores.new(), ":v a owl:FunctionalProperty ."
    old, new = build(OPEN, version="1.0.0"), build(OPEN + stricter, version="2.0.0")
    earlier = old.Graph(path)
    earlier.load(old.write(":a a :A ; :v 1, 2 . :b a :A ; :v 3, 4 ."))
    with pytest.warns(UserWarning, match="2 violations"):
        graph = new.Graph(path)
    assert graph.export() == earlier.export() and graph.document(EX + "a")["v"] == [1, 2]
    assert faults(graph.validate()) == [("max-count", "a", "v"), ("max-count", "b", "v")]
    with pytest.raises(old.InputError, match="2.0.0 has since taken over"):
        earlier.add({"type": "A"})
    assert new.command("health", "--quick", "--store", path).exit_code == 1
    graph.link(EX + "a", new.properties.p, EX + "b")
    graph.load(new.write(":c a :A ; :p :a ."))
    assert codes(refusal(new, graph.link, EX + "a", new.properties.v, 5)) == ["max-count"]
    for name in "ab":
        graph.set(EX + name, new.properties.v, 1)
    assert graph.health()["ok"] and graph.health(quick=True)["ok"]
    assert graph.health()["version"] == "2.0.0"
