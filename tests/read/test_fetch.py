import json
import threading
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from ontoc.read import fetch
from ontoc.runtime.values.iris import OWL
from tests.read.triples import write
from tests.support import PREFIXES, ontoc_command


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        page = self.server.pages.get(self.path, (404, {}, ""))
        status, headers, body = (200, {}, page) if isinstance(page, str) else page
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.pages, server.asked = {}, []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def importing(folder, *urls):
    imports = ", ".join(f"<{url}>" for url in urls)
    text = f"<http://e.org/main> a owl:Ontology ; owl:imports {imports} . :Main a owl:Class ."
    return write(folder / "main.ttl", PREFIXES + text)


def build(main):
    return ontoc_command("build", main, "-o", main.parent / "out")


def classes(main):
    result = build(main)
    assert result.exit_code == 0, result.output
    [lock] = main.parent.glob("out/names.lock")
    return sorted(json.loads(lock.read_text())["classes"])


def test_imports_are_fetched_once_and_builds_stay_offline(tmp_path, server):
    server.pages = {
        "/a": (303, {"Location": "/v2/a.ttl"}, ""),
        "/v2/a.ttl": PREFIXES + "<> a owl:Ontology ; owl:imports <b> . <#A> a owl:Class .",
        "/v2/b": f"Ontology(<urn:b> Import(<{server.url}/a>) Declaration(Class(<urn:B>)))",
    }
    main = importing(tmp_path, server.url + "/a")
    assert "ontoc fetch" in build(main).stderr
    assert server.asked == []
    for _ in range(2):
        assert ontoc_command("fetch", main).exit_code == 0
    assert classes(main) == [server.url + "/v2/a.ttl#A", "https://example.org/ex/Main", "urn:B"]
    assert server.asked == ["/a", "/v2/a.ttl", "/v2/b"]
    entry = json.loads((tmp_path / "imports/imports.lock").read_text())["files"][server.url + "/a"]
    assert entry["sha256"] == sha256(server.pages["/v2/a.ttl"].encode()).hexdigest()


def test_contexts_are_fetched_with_those_that_they_name(tmp_path, server):
    link = '</ld/context>; rel="alternate"; type="application/ld+json"'
    server.pages = {
        "/": (200, {"Content-Type": "text/html", "Link": link}, "<html/>"),
        "/ld/context": '{"@context": ["more", {"id": "@id"}]}',
        "/ld/more": json.dumps({"@context": {"Class": OWL + "Class"}}),
    }
    document = {"@context": server.url + "/", "id": "http://e.org/A", "@type": "Class"}
    main = write(tmp_path / "main.jsonld", json.dumps(document))
    assert f"error[missing-context] {main}" in build(main).stderr
    assert ontoc_command("fetch", main).exit_code == 0
    assert classes(main) == ["http://e.org/A"]


def test_a_changed_file_is_refused_on_disk_and_at_the_server(tmp_path, server):
    server.pages = {"/a": PREFIXES + ":A a owl:Class ."}
    main = importing(tmp_path, server.url + "/a")
    ontoc_command("fetch", main)
    [saved] = tmp_path.glob("imports/*.ttl")
    write(saved, PREFIXES + ":B a owl:Class .")
    assert "error[checksum]" in build(main).stderr
    saved.unlink()
    assert ontoc_command("fetch", main).exit_code == 0
    saved.unlink()
    server.pages["/a"] += ":B a owl:Class ."
    assert "has changed" in ontoc_command("fetch", main).stderr
    assert not saved.exists()


@pytest.mark.parametrize(
    ("page", "words"),
    [
        ((404, {}, ""), "404"),
        ("<!DOCTYPE html><html><p>Sign in<br></html>", "web page"),
        ("", "no triples"),
        ('{"error": "not found"}', "no triples"),
        ((200, {"Content-Length": "900"}, "<a:a> <a:p> 1 ."), "broke off"),
        ("<a:a> <a:p> 1 .\n" * 100, "larger than"),
        ((302, {"Location": "/bad"}, ""), "302"),
        ((302, {"Location": "file:///absent.ttl"}, ""), "not allowed"),
    ],
)
def test_a_bad_download_is_named_and_the_others_are_kept(
    tmp_path, server, monkeypatch, page, words
):
    monkeypatch.setattr(fetch, "MAX_BYTES", 1_000)
    server.pages = {"/bad": page, "/good": PREFIXES + ":A a owl:Class ."}
    result = ontoc_command("fetch", importing(tmp_path, server.url + "/bad", server.url + "/good"))
    assert result.exit_code == 2
    assert f"{server.url}/bad" in result.stderr and words in result.stderr
    assert ["good" in path.name for path in tmp_path.glob("imports/*-*")] == [True]


def test_only_the_web_is_fetched(tmp_path):
    outside = write(tmp_path / "outside.ttl", "<a:a> <a:p> 1 .")
    result = ontoc_command("fetch", importing(tmp_path / "src", outside.as_uri(), "urn:x:y"))
    assert result.stderr.count("only http and https") == 2
    assert not (tmp_path / "src/imports").exists()


def test_a_url_does_not_choose_the_path_of_its_file(tmp_path, server):
    server.pages = {"/a?/../../../x": PREFIXES + ":A a owl:Class ."}
    main = importing(tmp_path, server.url + "/a?/../../../x")
    assert ontoc_command("fetch", main, "--imports", tmp_path / "lib").exit_code == 0
    assert {path.parent.name for path in tmp_path.rglob("*.ttl") if path != main} == {"lib"}


@pytest.mark.parametrize(
    "lock",
    [
        {"format": 99, "files": {}},
        {"format": 1, "files": {"a:b": {"file": "../main.ttl", "base": "a:b", "sha256": ""}}},
    ],
)
def test_a_bad_lock_is_refused(tmp_path, lock):
    write(tmp_path / "imports/imports.lock", json.dumps(lock))
    assert "error[lock]" in build(importing(tmp_path, "a:b")).stderr


@pytest.mark.parametrize(
    ("name", "text"),
    [("s.yaml", "id: https://example.org/s\nimports: [other]"), ("s.json", '{"type": "object"}')],
)
def test_a_schema_of_documents_is_told_that_nothing_is_fetched_for_it(tmp_path, name, text):
    result = ontoc_command("fetch", write(tmp_path / name, text))
    assert result.exit_code == 2
    assert "only the imports of RDF and OWL" in result.stderr
