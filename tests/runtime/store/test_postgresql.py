"""What is particular to a store in PostgreSQL: its URL, its roles, and a server that is away."""

import json
import os
import runpy
import shlex
import socket
import subprocess
import sys
from itertools import count

import psycopg
import pytest

from tests.postgres import PASSWORD, USER, programs
from tests.runtime.graphs import LAMP, codes, refusal, runtime
from tests.runtime.search.cities import toy_model
from tests.stores import tamper
from tests.support import ROOT
from tests.test_docs import blocks

SCARF = ROOT / "schemas/acme/data/valid/scarf.yaml"
SUPPLIER = {"type": "Supplier", "name": "Brightworks"}
_numbers = count(1)


@pytest.fixture
def url(schemas):
    return schemas.new()


@pytest.fixture
def server(schemas):
    return schemas.server


@pytest.fixture
def role(server):
    """A new role with no rights, whose name is its password."""
    name = f"role_{next(_numbers)}"
    server.run(f"CREATE ROLE {name} LOGIN PASSWORD '{name}'")
    return name


def as_role(url, role):
    return url.replace(f"{USER}:{PASSWORD}", f"{role}:{role}")


def schema_of(url):
    return url.rpartition("=")[2]


def refused(package, *arguments):
    """What a command says of input that it cannot use."""
    result = package.command(*arguments)
    assert result.exit_code == 2 and "s3cret" not in result.output, result.output
    return result.stderr


def problem(package, work, *arguments):
    with pytest.raises(package.InputError) as caught:
        work(*arguments)
    return caught.value.diagnostics[0]


def test_each_spelling_of_a_url_leads_to_the_same_store(acme, url, monkeypatch):
    ref = acme.Graph(url).add(SUPPLIER)
    monkeypatch.setenv("PGPASSWORD", PASSWORD)
    bare = url.replace(f":{PASSWORD}", "")
    for spelt in (
        url.replace("postgresql:", "postgres:"),
        url.replace("postgresql:", "postgresql+psycopg:") + "&sslmode=disable",
        url.replace("schema=", "options=-csearch_path%3D") + ",public",
        f"{bare}&password={PASSWORD}",
        f"{bare}\n",
    ):
        with acme.Graph(spelt, read_only=True) as graph:
            assert ref in graph and PASSWORD not in json.dumps(graph.health(quick=True))
    assert acme.command("health", "--store", url).stdout.startswith(f"{bare}: format 1,")


def test_graphs_share_a_database_with_each_other_and_with_other_tables(acme, mops, server, url):
    server.run("CREATE TABLE IF NOT EXISTS public.facts AS SELECT 1 AS own", "graphs")
    default = url.partition("?")[0]
    ref = acme.Graph(default).add(SUPPLIER)
    assert ref not in mops.Graph(url)
    assert server.run("SELECT DISTINCT subject FROM ontoc.facts", "graphs") == [(ref,)]
    assert "error[other-ontology]" in refused(mops, "health", "--store", default)
    assert "error[not-a-store]" in refused(
        acme, "load", SCARF, "--store", default + "?schema=public"
    )
    assert server.run("SELECT * FROM public.facts", "graphs") == [(1,)]


@pytest.mark.parametrize(
    "spelt",
    [
        "postgresql://ann:s3cret@s3cret@127.0.0.1/db",
        "postgresql://ann:s3cret/s3cret@127.0.0.1/db",
        "postgresql://ann:12/s3cret@127.0.0.1/db",
        "postgresql://ann:s3cret%zz@127.0.0.1/db",
        "postgresql://ann:s3cret",
        "postgresql:/ann:s3cret@127.0.0.1/db",
        "postgresql://ann:s3cret@127.0.0.1/db?s3cret=1",
        "postgresql://ann:s3cret@127.0.0.1/db?schema=a;b",
        "host=127.0.0.1 password=s3cret",
        "mysql://ann:s3cret@127.0.0.1/db",
    ],
)
def test_a_url_that_cannot_be_read_is_not_repeated(acme, spelt, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(psycopg, "connect", lambda **_: pytest.fail("it tried to connect"))
    assert "help:" in refused(acme, "load", SCARF, "--store", spelt)
    assert "help:" in refused(acme, "move", spelt, "--store", spelt)
    assert not list(tmp_path.iterdir())


def test_each_reason_that_a_store_cannot_be_opened_is_named(acme, server, url, role, monkeypatch):
    def said(place, command=("load", SCARF)):
        return refused(acme, *command, "--store", place)

    with socket.socket() as own:  # Nothing listens there for as long as this holds the port.
        own.bind(("127.0.0.1", 0))
        nobody = url.replace(str(server.port), str(own.getsockname()[1]))
        assert "error[store-unreachable]" in said(nobody)
    assert "error[store-denied]" in said(url.replace(PASSWORD, "s3cret-but-wrong"))
    assert 'database "typo" does not exist' in said(server.url("typo"))
    assert "error[no-store]" in said(url, ["export"])
    assert f"CREATE SCHEMA {schema_of(url)} AUTHORIZATION" in said(as_role(url, role))
    graph = acme.Graph(url)
    assert "error[store-denied]" in said(as_role(url, role))
    tamper(graph, "UPDATE ontoc SET format = 2; ALTER TABLE log RENAME TO journal")
    assert "has format 2, and this package reads format 1" in said(url)
    assert problem(acme, graph.add, SUPPLIER).code == "store-format"
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert f"pip install '{acme.ledger['name']}[postgresql]'" in said(url)


@pytest.mark.slow
def test_a_database_has_to_hold_all_text(acme, server):
    for encoding in ("LATIN1", "SQL_ASCII"):
        server.run(f"CREATE DATABASE {encoding} TEMPLATE template0 ENCODING {encoding}")
    assert "--encoding UTF8" in refused(acme, "load", SCARF, "--store", server.url("latin1"))
    with acme.Graph(server.url("sql_ascii")) as graph:
        ref = graph.add(SUPPLIER | {"id": "urn:" + "青" * 99, "name": "Завод 青云"})
        assert [hit.id for hit in graph.search("заовд", "Supplier").hits] == [ref]
        assert graph.get(ref).name == "Завод 青云" and graph.health()["ok"]


def test_roles_need_only_the_rights_that_the_manual_gives_them(acme, server, url):
    owner, [grants] = acme.Graph(url), blocks("docs/postgresql.md", "sql")
    ref = owner.add(SUPPLIER)
    for role in ("reader", "writer"):
        server.run(f"CREATE ROLE {role} LOGIN PASSWORD '{role}'")
    server.run(grants.replace("ontoc", schema_of(url)), "graphs")
    owner.reindex(vectors=False)
    with acme.Graph(as_role(url, "reader")) as reader:
        assert (reader.search("brightworks").match, reader.health()["ok"]) == (ref, True)
        assert reader.export() == owner.export()
        assert codes(refusal(acme, reader.add, SUPPLIER)) == ["read-only"]
    assert "store-denied" in refused(acme, "token", "add", "x", "--store", as_role(url, "reader"))
    with acme.Graph(as_role(url, "writer")) as writer:
        writer.load(SCARF)
        writer.delete(ref)
        assert problem(acme, lambda: writer.reindex(vectors=False)).code == "store-denied"
    assert ref not in owner and owner.health()["ok"]


def test_the_manuals_examples_run(acme, url, tmp_path, monkeypatch):
    def here(text):
        text = text.replace("postgresql://app@db.example/shop?schema=", url)
        return text.replace("postgresql://app@db.example/shop", url)

    monkeypatch.chdir(tmp_path)
    (tmp_path / "schemas").symlink_to(ROOT / "schemas")
    for line in "".join(blocks("docs/postgresql.md", "sh")).splitlines():
        assert acme.command(*shlex.split(here(line))[1:]).exit_code == 0, line
    [example] = blocks("docs/postgresql.md", "python")
    (tmp_path / "example.py").write_text(here(example).replace("acme_ontology_tools", acme.name))
    runpy.run_path("example.py")
    assert acme.Graph(url).search("woolhouse").match


@pytest.mark.slow
def test_a_store_can_be_dumped_restored_and_published(acme, server, url, role):
    graph = acme.Graph(url)
    server.run(f"CREATE PUBLICATION {role} FOR TABLES IN SCHEMA {schema_of(url)}", "graphs")
    graph.load(SCARF)
    graph.delete(graph.add(SUPPLIER | {"name": "a\0b"}))
    server.run(f"CREATE DATABASE {role}")
    only = "--schema", schema_of(url), "--no-publications"
    dump = subprocess.check_output([programs() / "pg_dump", *only, server.url("graphs")])
    restore = programs() / "psql", "--quiet", "--set=ON_ERROR_STOP=1", server.url(role)
    subprocess.run(restore, input=dump, check=True)
    with acme.Graph(url.replace("/graphs", f"/{role}")) as restored:
        assert (restored.export(), restored.audit()) == (graph.export(), graph.audit())
        assert restored.health()["ok"]


@pytest.mark.slow
def test_only_vectors_need_pgvector(acme, server, role, monkeypatch):
    monkeypatch.setattr(runtime(acme, "search.embedding"), "_loaded", {"toy": toy_model()})
    server.run(f"CREATE DATABASE {role} OWNER {role}")
    url = as_role(server.url(role), role)
    with acme.Graph(url) as graph:
        ref = graph.add(SUPPLIER)
        graph.reindex(vectors=False)
        assert (
            "have a superuser run `CREATE EXTENSION vector`"
            in problem(acme, graph.reindex, "toy").fix
        )
        if server.run("SELECT FROM pg_settings WHERE name = 'extension_control_path'"):
            server.run(f"ALTER DATABASE {role} SET extension_control_path = '/nowhere'")
            assert "install pgvector" in problem(acme, acme.Graph(url).reindex, "toy").fix
            server.run(f"ALTER DATABASE {role} RESET ALL")
        assert graph.search("brightworks").match == ref and graph.health()["ok"]
        server.run("CREATE SCHEMA extensions; CREATE EXTENSION vector SCHEMA extensions", role)
        server.run(f"GRANT USAGE ON SCHEMA extensions TO {role}", role)
        graph.reindex("toy")
        assert "vector" in graph.search("brightworks ltd", "Supplier").hits[0].channels


def test_a_read_sees_one_state_even_while_the_index_is_replaced(acme, url, monkeypatch):
    monkeypatch.setattr(runtime(acme, "store.postgres.store"), "_READERS_SECONDS", 0.05)
    reader, writer = acme.Graph(url), acme.Graph(url)
    ref = writer.add(SUPPLIER)
    with reader.service.reading():
        writer.delete(ref)
        writer.reindex(vectors=False)
        assert reader.search("brightworks").match == ref
    assert reader.search("brightworks").match is None


def test_a_lost_connection_comes_back_and_a_write_that_it_cut_is_not_half_kept(acme, server, url):
    graph = acme.Graph(url)
    ref = graph.add(SUPPLIER)
    server.disconnect("graphs")
    assert ref in graph

    def cut():
        with graph.transaction():
            graph.add(SUPPLIER)
            server.disconnect("graphs")
            with pytest.raises(acme.InputError):
                graph.add({"type": "PhysicalProduct", **LAMP})

    assert problem(acme, cut).code == "store-unreachable"
    assert graph.query(acme.Entity).refs() == [ref] and graph.health()["ok"]


def test_a_write_whose_answer_was_lost_says_so_and_may_be_sent_again(acme, server, url):
    graph = acme.Graph(url)
    die = "BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); RETURN NULL; END"
    server.run(
        f"""SET search_path = {schema_of(url)};
        CREATE FUNCTION die() RETURNS trigger LANGUAGE plpgsql AS $$ {die} $$;
        CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON log INITIALLY DEFERRED
        FOR EACH ROW EXECUTE FUNCTION die()""",
        "graphs",
    )
    fix = problem(acme, lambda: graph.add(SUPPLIER, idempotency_key="k")).fix
    assert fix.startswith("the write may have been kept")
    tamper(graph, "DROP TRIGGER at_commit ON log")
    assert graph.query(acme.Entity).refs() == []
    assert graph.add(SUPPLIER, idempotency_key="k") == graph.add(SUPPLIER, idempotency_key="k")


def test_a_process_forgets_what_it_knew_of_a_store_that_is_restored(acme, server, url, tmp_path):
    with acme.Graph(tmp_path / "earlier.db") as earlier:
        earlier.add({"type": "PhysicalProduct", **LAMP})
        facts = earlier.export()
    graph, names = acme.Graph(url), "SELECT ?n { ?s acme:name ?n }"
    graph.add(SUPPLIER | {"urn:other": 1})
    assert graph.sparql(names).rows and graph.search("brightworks").match
    server.run(f"DROP SCHEMA {schema_of(url)} CASCADE", "graphs")
    assert problem(acme, graph.export).code == "store-damaged"
    assert acme.command("move", url, "--store", tmp_path / "earlier.db").exit_code == 0
    assert graph.export() == facts and graph.search("lamp", "Product").hits
    assert [row["n"]["value"] for row in graph.sparql(names).rows] == ["Desk lamp"]
    graph.close()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_worker_takes_a_connection_of_its_own(acme, url):
    graph = acme.Graph(url)
    if (child := os.fork()) == 0:
        try:
            graph.add(SUPPLIER)
            graph.close()
        finally:
            os._exit(0)
    os.waitpid(child, 0)
    assert graph.query(acme.models.Supplier).count() == 1
    assert graph.service.store._session.connections == 1


def test_a_commit_is_durable_even_where_the_server_would_not_wait_for_the_disk(acme, url):
    store = acme.Graph(url + "&options=-csynchronous_commit%3Doff").service.store
    with store.writing():
        assert list(store._rows("SELECT current_setting('synchronous_commit')")) == [("on",)]


def test_round_trips_are_few_however_many_entities_are_read(acme, url, monkeypatch):
    graph, session, trips = acme.Graph(url), runtime(acme, "store.postgres.session").Session, []
    product = {"type": "PhysicalProduct", **LAMP, "suppliedBy": graph.add(SUPPLIER)}
    graph.add(product)
    for name, own in (("begin", session.begin), ("_send", session._send)):
        monkeypatch.setattr(session, name, lambda *a, own=own, **k: trips.append(1) or own(*a, **k))
    graph.add(product | {"sku": "LMP-0001", "tags": list("abcdefghij")})
    assert len(trips) <= 12
    many = (product | {"id": f"urn:p:{n}", "sku": f"MNY-{n:04}"} for n in range(300))
    graph.load(acme.write("\n".join(map(json.dumps, many)), ".jsonl"))
    order = {"type": "Order", "orderNumber": 1, "placedOn": "2027-01-02"}
    for work in (
        lambda: graph.add(order | {"item": [f"urn:p:{n}" for n in range(300)]}),
        lambda: graph.query(acme.models.Product).sum(acme.properties.price),
        lambda: list(graph.query(acme.models.Product)),
        graph.validate,
    ):
        trips.clear()
        work()
        assert len(trips) < 40
