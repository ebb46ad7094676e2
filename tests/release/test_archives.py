"""`ontoc pack`, and building from what it writes."""

import json
import struct
from hashlib import sha256
from zipfile import ZIP_BZIP2, ZipFile, ZipInfo

import pytest

from tests.release.pairs import SHOP, project, restriction, succeeds
from tests.support import ROOT, ontoc_command, tree

GUIDANCE = {
    "prompts/triage.md": "Ask for the sku.\n",
    "skills/pricing/SKILL.md": "Connect to postgresql://reader:${PASSWORD}@db/shop.\n",
    "rules.yaml": "Product:\n  fair:\n    text: Prices are fair.\n",
}
PRIVATE = {
    "data/customers.ttl": "PRIVATE",
    "bindings.yaml": "PRIVATE",
    ".env": "PRIVATE",
    "documents/report.md": "PRIVATE",
    "store.db": "PRIVATE",
    "prompts/.env": "PRIVATE",
    "skills/pricing/prices.csv": "PRIVATE",
    "skills/pricing/bindings.yaml": "PRIVATE",
}
VOCABULARY = {"red", "euro", "eur", "monday"}
INDIVIDUALS = f"""
:Customer a owl:Class . :Regular rdfs:subClassOf :Customer .
:Colour a owl:Class . :Unit a owl:Class .
:email a owl:DatatypeProperty ; rdfs:domain :Customer .
:symbol a owl:DatatypeProperty ; rdfs:domain :Unit .
:buyer a owl:ObjectProperty ; rdfs:range :Customer .
:colour a owl:ObjectProperty ; rdfs:range :Colour .
:currency a owl:ObjectProperty .
:Product rdfs:subClassOf {restriction(":currency", hasValue=":euro")} .
:Day rdfs:subClassOf <https://schema.org/Enumeration> . :monday a :Day ; :symbol "Mo" .
:euro owl:sameAs :eur . :eur a owl:NamedIndividual .
:red a :Colour . :gram a :Unit ; :symbol "g" . :euro :buyer :PRIVATE1 .
:PRIVATE1 a :Customer , {restriction(":email", minCardinality=1)} ; :email "PRIVATE@example.org" .
:PRIVATE2 a :Regular ; rdfs:label "PRIVATE" ; owl:differentFrom :PRIVATE1 .
[] a owl:NegativePropertyAssertion ; owl:sourceIndividual :euro ;
    owl:assertionProperty :buyer ; owl:targetIndividual :PRIVATE2 .
"""


def packed(folder, *options):
    result = succeeds("pack", folder, "-o", folder / "dist", *options)
    [path] = (folder / "dist").iterdir()
    with ZipFile(path) as archive:
        return path, {name: archive.read(name) for name in archive.namelist()}, result.stderr


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    return packed(project(tmp_path_factory.mktemp("shop"), SHOP, files=GUIDANCE | PRIVATE))


def test_what_it_holds(archive):
    path, files, warnings = archive
    assert path.name == "shop.ontology.zip"
    assert files.keys() == {"manifest.json", "schema.linkml.yaml", "names.lock", *GUIDANCE}
    assert not any(b"PRIVATE" in content for content in files.values())
    assert "prices.csv: it is left out" in warnings
    assert json.loads(files["manifest.json"])["files"] == {
        name: {"size": len(content), "sha256": sha256(content).hexdigest()}
        for name, content in files.items()
        if name != "manifest.json"
    }


def test_it_is_the_same_bytes_anywhere_and_when_packed_again(archive, tmp_path):
    windows = {name: "\ufeff" + text.replace("\n", "\r\n") for name, text in GUIDANCE.items()}
    path, *_ = packed(project(tmp_path, SHOP, files=windows))
    succeeds("pack", path, "-o", tmp_path / "again.zip")
    assert path.read_bytes() == (tmp_path / "again.zip").read_bytes() == archive[0].read_bytes()


@pytest.mark.parametrize("domain", ["acme", "mops", "traffic"])
def test_it_builds_the_package_that_its_sources_do(tmp_path, domain):
    succeeds("pack", ROOT / "schemas" / domain, "-o", tmp_path / "a.zip")
    succeeds("build", tmp_path / "a.zip", "-o", tmp_path / "unpacked")
    succeeds("build", ROOT / "schemas" / domain, "-o", tmp_path / "direct")
    assert tree(tmp_path / "unpacked") == tree(tmp_path / "direct")


def test_a_project_may_build_on_one(archive, tmp_path):
    folder = project(tmp_path, "", overlay="slots: {sku: {rename: code}}")
    (folder / "ontoc.toml").write_text(
        f'name = "outlet"\nsources = ["{archive[0]}"]\noverlay = "overlay.yaml"'
    )
    succeeds("build", folder)
    package = tree(folder / "build/outlet/src/outlet")
    assert b"    code: " in package["models/_product.py"]
    assert {name: package[name].decode() for name in GUIDANCE} == GUIDANCE


@pytest.mark.parametrize(
    ("options", "kept"),
    [([], VOCABULARY), (["--code-lists", "Unit"], VOCABULARY | {"gram"})],
)
def test_entities_in_the_sources_stay_behind_and_vocabulary_does_not(tmp_path, options, kept):
    folder = project(tmp_path, SHOP + INDIVIDUALS)
    succeeds("build", folder)
    path, files, warnings = packed(folder, *options)
    assert not any(b"private" in content.lower() for content in files.values())
    assert "warning[entities-left-out]" in warnings
    succeeds("build", path, "-o", tmp_path / "out")
    known = json.loads((tmp_path / "out/src/shop/individuals.json").read_bytes())["individuals"]
    assert {iri.rpartition("/")[2] for iri in known} == kept


def test_links_are_not_followed(tmp_path):
    folder = project(tmp_path / "shop", SHOP, files=GUIDANCE)
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/a.md").write_text("PRIVATE")
    (folder / "prompts/linked.md").symlink_to(tmp_path / "notes/a.md")
    (folder / "skills/linked").symlink_to(tmp_path / "notes")
    assert not any(b"PRIVATE" in content for content in packed(folder)[1].values())


@pytest.mark.parametrize("secret", ["mysql://root:hunter2@db/x", "-----BEGIN RSA PRIVATE KEY-----"])
def test_a_credential_in_a_prompt_is_refused(tmp_path, secret):
    project(tmp_path, SHOP, files={"prompts/a.md": f"Use\n{secret}\n"})
    result = ontoc_command("pack", tmp_path, "-o", tmp_path / "dist")
    assert result.exit_code == 2
    assert f"error[credential] {tmp_path}/prompts/a.md:2" in result.stderr
    assert secret not in result.output
    assert not (tmp_path / "dist").exists()


def listed(files, name, content):
    """The files with one more, for which the manifest vouches."""
    manifest = json.loads(files["manifest.json"])
    manifest["files"][name] = {"size": len(content), "sha256": sha256(content).hexdigest()}
    return {**files, name: content, "manifest.json": json.dumps(manifest)}


def entry(name, **attributes):
    info = ZipInfo(name)
    for key, value in attributes.items():
        setattr(info, key, value)
    return info


def without(files, name):
    return {key: content for key, content in files.items() if key != name}


DAMAGE = {
    "a parent": (lambda f: listed(f, "prompts/../../../x.md", b"x"), "unsafe-path"),
    "an absolute path": (lambda f: listed(f, "/prompts/x.md", b"x"), "unsafe-path"),
    "backslashes": (lambda f: listed(f, "prompts\\..\\..\\x.md", b"x"), "unsafe-path"),
    "a drive": (lambda f: listed(f, "C:x.md", b"x"), "unsafe-path"),
    "a link": (
        lambda f: {**f, entry("prompts/l.md", external_attr=0o120777 << 16): "x"},
        "unsafe-path",
    ),
    "one name twice": (lambda f: listed(f, "prompts/TRIAGE.md", b"x"), "unsafe-path"),
    "a file that is a folder too": (
        lambda f: listed(f, "prompts/triage.md/a.md", b"x"),
        "unsafe-path",
    ),
    "a changed file": (lambda f: {**f, "prompts/triage.md": b"Ask for the SKU.\n"}, "checksum"),
    "an unlisted file": (lambda f: {**f, "prompts/more.md": b"x"}, "broken-archive"),
    "a missing file": (lambda f: without(f, "rules.yaml"), "broken-archive"),
    "code": (lambda f: listed(f, "skills/run.py", b"x"), "broken-archive"),
    "bzip2": (
        lambda f: {**f, entry("prompts/b.md", compress_type=ZIP_BZIP2): "x"},
        "broken-archive",
    ),
    "no manifest": (lambda f: without(f, "manifest.json"), "wrong-kind"),
    "a later format": (lambda f: {**f, "manifest.json": '{"format": 2}'}, "format"),
    "a manifest that is a list": (lambda f: {**f, "manifest.json": "[1]"}, "invalid-value"),
    "an empty schema": (lambda f: listed(f, "schema.linkml.yaml", b""), "wrong-kind"),
    "a huge prompt": (lambda f: listed(f, "prompts/x.md", b" " * 5_000_000), "too-large"),
    "too many files": (lambda f: {f"prompts/{n}.md": "" for n in range(10_001)}, "too-large"),
}


def refusal_of(path):
    result = ontoc_command("build", path, "-o", path.parent / "a/b/out")
    assert result.exit_code == 2
    assert list(path.parent.iterdir()) == [path]
    return result.stderr


@pytest.mark.parametrize(("damage", "code"), DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_archive_is_refused_and_nothing_is_written(archive, tmp_path, damage, code):
    with ZipFile(path := tmp_path / "x.ontology.zip", "w") as damaged:
        for name, content in damage(archive[1]).items():
            damaged.writestr(name, content)
    assert refusal_of(path).startswith(f"error[{code}] {path}")


@pytest.mark.parametrize(("size", "code"), [(4_000_000_000, "too-large"), (10, "broken-archive")])
def test_a_declared_size_that_is_absurd_or_false(archive, tmp_path, size, code):
    content = bytearray(archive[0].read_bytes())
    struct.pack_into("<I", content, content.index(b"PK\x01\x02") + 24, size)
    (tmp_path / "x.zip").write_bytes(content)
    assert refusal_of(tmp_path / "x.zip").startswith(f"error[{code}]")


def test_an_archive_that_is_cut_short(archive, tmp_path):
    (tmp_path / "x.zip").write_bytes(archive[0].read_bytes()[:-40])
    assert refusal_of(tmp_path / "x.zip").startswith("error[broken-archive]")
