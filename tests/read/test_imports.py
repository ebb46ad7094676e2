import pytest

from ontoc.read.imports import Library
from ontoc.runtime.values.iris import OWL, RDF
from tests.read.triples import write
from tests.support import PREFIXES, ROOT, ontoc_command

E = "http://e.org/"


def ontology(path, name, *imports, version=None, marker=None):
    """An ontology with one class, by which to tell that it was loaded."""
    said = [f"owl:imports <{iri if '.' in iri else E + iri}>" for iri in imports]
    said += [f"owl:versionIRI <{E}{version}>"] * bool(version)
    header = " ; ".join([f"<{E}{name}> a owl:Ontology", *said])
    return write(path, f"{PREFIXES}{header} .\n<urn:mark:{marker or name}> a owl:Class .\n")


def catalog(folder, entries, name="catalog-v001.xml"):
    namespace = "urn:oasis:names:tc:entity:xmlns:xml:catalog"
    write(folder / name, f'<catalog prefer="public" xmlns="{namespace}">{entries}</catalog>')


def loaded(main, *folders):
    closure = Library([main], folders).load()
    assert not closure.unresolved
    return sorted(node[9:] for node in closure.facts.nodes if node.startswith("urn:mark:"))


def unresolved(main, *folders):
    [fault] = Library([main], folders).load().unresolved.values()
    return fault


@pytest.mark.parametrize(
    "entries",
    [
        f'<uri name="{E}lib/units" uri="my%20lib/units"/>',
        f'<uri name="{E}lib/units#" uri="my lib\\units"/>',
        f'<group id="Folder" xml:base=""><uri name="{E}lib/units" uri="my lib/units"/></group>',
        f'<group xml:base="my lib/"><uri name="{E}lib/units" uri="units"/></group>',
        (
            f'<group xml:base="x/y/"><uri xml:base="../../my lib/" '
            f'name="{E}lib/units" uri="units"/>'
            "</group>"
        ),
        (
            f'<rewriteURI uriStartString="{E}" rewritePrefix="wrong/"/>'
            f'<rewriteURI uriStartString="{E}lib/" rewritePrefix="my lib/"/>'
        ),
        '<uriSuffix uriSuffix="/units" uri="my lib/units"/>',
        f'<system systemId="{E}lib/units" uri="my lib/units"/>',
        '<nextCatalog catalog="catalog-v001.xml"/><nextCatalog catalog="my lib/next.xml"/>',
    ],
)
def test_a_catalog_comes_before_the_neighbours(tmp_path, entries):
    ontology(tmp_path / "my lib/units", "other-name", marker="listed")
    ontology(tmp_path / "units.ttl", "lib/units", marker="neighbour")
    catalog(tmp_path / "my lib", f'<uri name="{E}lib/units" uri="units"/>', "next.xml")
    catalog(tmp_path, entries)
    assert loaded(ontology(tmp_path / "main.ttl", "main", "lib/units")) == ["listed", "main"]


def test_an_import_has_a_catalog_and_neighbours_of_its_own(tmp_path):
    catalog(tmp_path, f'<uri name="{E}a" uri="lib/a.ttl"/>')
    catalog(tmp_path / "lib", f'<uri name="{E}b" uri="deep/b.ttl"/>')
    ontology(tmp_path / "lib/a.ttl", "a", "b", "c")
    ontology(tmp_path / "lib/deep/b.ttl", "b")
    ontology(tmp_path / "lib/c.ttl", "c")
    assert loaded(ontology(tmp_path / "main.ttl", "main", "a")) == ["a", "b", "c", "main"]


def test_neighbours_come_before_folders_and_junk_does_not_matter(tmp_path):
    ontology(tmp_path / "src/x.OWL", "a#", marker="near")
    ontology(tmp_path / "lib/a.ttl", "a", marker="far")
    ontology(tmp_path / "lib/deep/down/y.ttl", "b")
    for name in ("junk.owl", "junk.json", "junk.xml/inner"):
        write(tmp_path / "src" / name, b"\xff{")
    main = ontology(tmp_path / "src/main.ttl", "main", "a", "b", OWL)
    assert loaded(main, tmp_path / "lib", tmp_path / "absent") == ["b", "main", "near"]


def test_cycles_end(tmp_path):
    ontology(tmp_path / "a.ttl", "a", "b", "a")
    ontology(tmp_path / "b.ttl", "b", "main", "a")
    main = ontology(tmp_path / "main.ttl", "main", "a", "main")
    assert loaded(main) == ["a", "b", "main"]
    assert Library([main], []).load().roots == [E + "main"]


def test_a_version_iri_picks_its_version(tmp_path):
    for number in "12":
        ontology(tmp_path / f"v{number}.ttl", "a", version=f"a/{number}", marker=f"v{number}")
    main = tmp_path / "main.ttl"
    assert loaded(ontology(main, "main", "a/2")) == ["main", "v2"]
    assert unresolved(ontology(main, "main", "a/3")).code == "missing-import"
    fault = unresolved(ontology(main, "main", "a"))
    assert fault.code == "ambiguous-import"
    assert "v1.ttl" in fault.cause and "v2.ttl" in fault.cause


def test_typing_an_import_does_not_load_it(tmp_path):
    text = f"<{E}main> a owl:Ontology ; owl:imports <{E}a> . <{E}a> a owl:Ontology ."
    main = write(tmp_path / "main.ttl", PREFIXES + text)
    assert unresolved(main).code == "missing-import"
    ontology(tmp_path / "a.ttl", "a")
    assert loaded(main) == ["a"]


def test_a_merged_file_holds_its_own_imports(tmp_path):
    text = f"<{E}m> a owl:Ontology ; owl:imports <{E}a> . <{E}a> a owl:Ontology ; rdfs:label 'A' ."
    assert loaded(write(tmp_path / "main.ttl", PREFIXES + text)) == []


def test_relative_imports_start_from_their_importer(tmp_path):
    ontology(tmp_path / "common.ttl", "outer")
    ontology(tmp_path / "sub/common.ttl", "inner")
    ontology(tmp_path / "sub/a.ttl", "a", "common.ttl")
    ontology(tmp_path / "moved.owl", "moved")
    imports = ("sub/a.ttl", "common.ttl", "file:/C:/Users/me/moved.owl")
    main = ontology(tmp_path / "main.ttl", "main", *imports)
    assert loaded(main) == ["a", "inner", "main", "moved", "outer"]


def test_an_iri_cannot_lead_out_of_the_folders(tmp_path):
    outside = ontology(tmp_path / "outside.ttl", "outside")
    catalog(tmp_path / "src", f'<rewriteURI uriStartString="{E}" rewritePrefix="./"/>')
    for iri in (outside.as_uri(), "file:///%2E%2E/outside.ttl", E + "%2E%2E/outside.ttl"):
        assert unresolved(ontology(tmp_path / "src/m.ttl", "m", iri)).code == "missing-import"


def test_imports_cross_all_syntaxes(tmp_path):
    obo = "http://purl.obolibrary.org/obo/"
    files = {
        "main": f"Ontology(<{E}main> Import(<{E}b>) Declaration(Class(<urn:mark:ofn>)))",
        "b": f"Ontology: <{E}b> Import: <{E}c/1> Class: <urn:mark:omn>",
        "c": f'<Ontology xmlns="{OWL}" ontologyIRI="{E}c" versionIRI="{E}c/1">'
        f'<Import>{obo}d.obo</Import><Declaration><Class IRI="urn:mark:owx"/></Declaration>'
        "</Ontology>",
        "d": "ontology: d\nimport: e\n[Term]\nid: urn:mark:obo",
        "e": f'<Ontology xmlns="{OWL}" xmlns:r="{RDF}" r:about="{obo}e.owl">'
        f'<imports r:resource="{E}f"/></Ontology>',
    }
    for name, text in files.items():
        write(tmp_path / f"{name}.owl", text)
    ontology(tmp_path / "f.owl", "f", "main")
    assert loaded(tmp_path / "main.owl") == ["f", "obo", "ofn", "omn", "owx"]


def test_a_missing_import_says_what_came_near(tmp_path):
    catalog(tmp_path, f'<uri name="{E}units" uri="gone.ttl"/>')
    write(tmp_path / "units.ttl", "\n:broken a owl:Ontology")
    cause = unresolved(ontology(tmp_path / "main.ttl", "main", "units")).cause
    assert "gone.ttl, which is absent" in cause
    assert "units.ttl:2:1 cannot be read" in cause


def test_missing_and_broken_imports_stop_a_build_unless_allowed(tmp_path):
    broken = ontology(tmp_path / "a.ttl", "a")
    write(broken, broken.read_text() + "oops")
    arguments = ("build", ontology(tmp_path / "m.ttl", "m", "a", "b"), "-o", tmp_path / "out")
    result = ontoc_command(*arguments)
    assert result.exit_code == 2
    for words in ("[broken-import]", "a.ttl:10:1", "[missing-import]", "--allow-missing-imports"):
        assert words in result.stderr
    result = ontoc_command(*arguments, "--allow-missing-imports")
    assert result.exit_code == 0
    assert "1 class" in result.stdout  # Nothing of the broken file is taken.


@pytest.mark.parametrize("text", ["", " \n", "# Nothing yet\n", "{}", "[]", "\ufeff"])
def test_an_empty_source_is_refused(tmp_path, text):
    result = ontoc_command("build", write(tmp_path / "a.owl", text), "-o", tmp_path / "out")
    assert result.exit_code == 2
    assert f"error[empty] {tmp_path / 'a.owl'}" in result.stderr


def test_the_catalog_of_the_manual(tmp_path):
    manual = (ROOT / "docs/sources.md").read_text(encoding="utf-8")
    write(tmp_path / "catalog-v001.xml", manual.split("```xml\n")[1].split("```")[0])
    ontology(tmp_path / "vendor/units.ttl", "units")
    ontology(tmp_path / "vendor/parts/bolts.ttl", "bolts")
    imports = ("https://example.org/units", "https://example.org/parts/bolts.ttl")
    assert loaded(ontology(tmp_path / "plant.ttl", "plant", *imports)) == [
        "bolts",
        "plant",
        "units",
    ]
