"""Publishing to real SPARQL endpoints, each started here on loopback."""

import os
import shutil
import socket
import subprocess
import sysconfig
import time
import urllib.parse
import urllib.request
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pyoxigraph as ox
import pytest

from tests.runtime.graphs import runtime
from tests.support import EX

ONTOLOGY = ":A a owl:Class . :v a owl:DatatypeProperty . :p a owl:ObjectProperty ."
GRAPH = "https://example.org/published"
TEXT = 'x" } ; DROP ALL ; # \\u0022 \n é😀'


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def running(command, port, folder=None):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(list(map(str, command)), cwd=folder, **quiet) as server:
        try:
            for _ in range(1_200):
                with socket.socket() as probe:
                    if not probe.connect_ex(("127.0.0.1", port)):
                        break
                assert server.poll() is None
                time.sleep(0.05)
            yield
        finally:
            server.terminate()


def published(url, graph=None):
    """The endpoint's triples, with literals as it normalises them."""
    pattern = f"GRAPH <{graph}> {{ ?s ?p ?o }}" if graph else "?s ?p ?o"
    query = urllib.parse.urlencode({"query": f"SELECT ?s ?p ?o {{ {pattern} }}"})
    request = urllib.request.Request(
        f"{url}?{query}", headers={"Accept": "application/sparql-results+xml"}
    )
    with urllib.request.urlopen(request) as answer:
        rows = ox.parse_query_results(answer.read(), ox.QueryResultsFormat.XML)
        return plain(tuple(row) for row in rows)


def plain(triples):
    store = ox.Store()
    store.extend(ox.Quad(*triple) for triple in triples)
    return set(map(str, store))


def stored(graph):
    def named(term):
        is_blank = isinstance(term, ox.BlankNode)
        return (
            ox.NamedNode(f"{graph.health(quick=True)['base']}genid/{term.value}")
            if is_blank
            else term
        )

    return plain(map(named, quad.triple) for quad in ox.parse(graph.export(), ox.RdfFormat.TURTLE))


def fill(package, graph):
    many = "".join(f":n{number} a :A ; :v {number} .\n" for number in range(300))
    graph.load(
        package.write(
            f':a a :A ; :v 1.5, 1.50, "é"@fr, "2027-01-02"^^xsd:date ; :p [ a :A ; :v 2 ] . {many}'
        )
    )
    graph.link(EX + "a", package.properties.v, TEXT)


def change(package, graph):
    graph.set(EX + "a", package.properties.p)
    graph.set(EX + "a", package.properties.v, "new")
    graph.delete(EX + "n1")
    graph.merge(EX + "n2", EX + "n3")
    graph.revert(graph.health(quick=True)["transactions"] - 1)


def test_an_endpoint_that_goes_down_and_comes_back_misses_nothing(
    build, tmp_path, monkeypatch, stores
):
    package, port, store = build(ONTOLOGY), free_port(), stores.new()
    monkeypatch.setattr(runtime(package, "service.loading"), "FEW", 0)
    url, graph = f"http://127.0.0.1:{port}", package.Graph(store)
    program = shutil.which("oxigraph", path=sysconfig.get_path("scripts"))
    command = program, "serve", "--location", tmp_path / "oxigraph", "--bind", f"127.0.0.1:{port}"
    fill(package, graph)
    with running(command, port):
        first = package.command("sync", "--store", store, "--endpoint", url + "/update")
        assert first.exit_code == 0, first.output
        assert published(url + "/query") == stored(graph)
        assert graph.sync(url + "/update") == 0
    change(package, graph)
    down = package.command("sync", "--store", store)
    assert down.exit_code == 2 and "nothing is lost" in down.stderr
    assert graph.health()["endpoints"] == [{"url": url + "/update", "graph": None, "behind": 5}]
    with running(command, port):
        assert package.command("sync", "--store", store).exit_code == 0
        graph.sync(url + "/update", graph=GRAPH)
        assert published(url + "/query") == published(url + "/query", GRAPH) == stored(graph)
    package.command("sync", "--store", store, "--endpoint", url + "/update", "--forget")
    assert [each["graph"] for each in graph.health()["endpoints"]] == [GRAPH]


@pytest.mark.slow
def test_virtuoso_follows_too(build, tmp_path, monkeypatch, stores):
    program = shutil.which("virtuoso-t")
    if not program and not os.environ.get("CI"):
        pytest.skip("virtuoso-t is not on the PATH")
    package, port = build(ONTOLOGY), free_port()
    (tmp_path / "virtuoso.ini").write_text(
        "[Database]\nDatabaseFile = v.db\n"
        f"[Parameters]\nServerPort = 127.0.0.1:{free_port()}\nDisableUnixSocket = 1\n"
        f"[HTTPServer]\nServerPort = 127.0.0.1:{port}\nServerThreads = 4\n"
    )
    # A new database has this account, and asks for it by digest authentication.
    monkeypatch.setenv("SPARQL_USER", "dba")
    monkeypatch.setenv("SPARQL_PASSWORD", "dba")
    url, graph = f"http://127.0.0.1:{port}/sparql", package.Graph(stores.private())
    with running([program, "+foreground"], port, tmp_path):
        for write in (fill, change):
            write(package, graph)
            graph.sync(url + "-auth", graph=GRAPH)
            assert published(url, GRAPH) == stored(graph)


def test_a_redirect_is_not_taken_for_success(acme, stores):
    class Login(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(302)
            self.send_header("Location", "/login")
            self.end_headers()

    graph = acme.Graph(stores.private())
    graph.add(acme.models.Supplier(name="A"))
    with HTTPServer(("127.0.0.1", 0), Login) as server:
        Thread(target=server.handle_request, daemon=True).start()
        with pytest.raises(acme.InputError, match="answered 302"):
            graph.sync(f"http://127.0.0.1:{server.server_port}/update")
        with pytest.raises(acme.InputError, match="with no password"):
            graph.sync(f"http://ann:secret@127.0.0.1:{server.server_port}/update")
    assert [each["behind"] for each in graph.health()["endpoints"]] == [1]
