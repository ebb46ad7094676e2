"""The diff over built folders, wheels, archives and revisions, and its forms of output."""

import json
import shutil
from dataclasses import dataclass, replace
from zipfile import ZipFile

import pytest

from ontoc.config import Options
from ontoc.release.diff.compare import compare
from ontoc.release.diff.sides import read_sides
from ontoc.schema.terms import Class
from tests.release.pairs import (
    SHOP,
    SKU_REQUIRED,
    UNENFORCEABLE,
    changes,
    diff,
    git,
    project,
    succeeds,
)
from tests.support import EX, HEADER, PREFIXES, SHARED, needs_shared, ontoc_command

REQUIRED = {"field-required Product.sku data python tools"}


@pytest.fixture(scope="module")
def forms(tmp_path_factory):
    """The shop before and after its sku became required, in each form that a diff takes."""

    def each_form(turtle, version):
        folder = project(tmp_path_factory.mktemp("shop"), turtle, config=f'version = "{version}"')
        succeeds("build", folder, "-o", folder / "out", "--wheel")
        succeeds("pack", folder, "-o", folder)
        return {
            "project": folder,
            "file": folder / "shop.ttl",
            "folder": folder / "out",
            "package": folder / "out/src/shop",
            "wheel": next(folder.glob("out/dist/*.whl")),
            "archive": folder / "shop.ontology.zip",
        }

    return each_form(SHOP, "1.0.0"), each_form(SHOP + SKU_REQUIRED, "1.1.0")


@pytest.mark.parametrize("form", ["project", "file", "folder", "package", "wheel", "archive"])
def test_each_form_gives_the_same_changes(forms, form):
    old, new = forms
    assert changes(diff(old[form], new[form])) == REQUIRED
    assert changes(diff(old[form], new["wheel"])) == REQUIRED
    assert diff(old["wheel"], old[form])["bump"] == "none"


def test_a_new_version_alone_is_no_change(forms, tmp_path):
    succeeds("build", forms[0]["project"], "--version", "1.0.1", "-o", tmp_path)
    assert diff(forms[0]["wheel"], tmp_path)["changes"] == []


def test_text(forms):
    result = ontoc_command("diff", *(each["project"] for each in forms))
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        "BREAKING",
        "",
        "Values now required [field-required] (breaks stored data, Python callers, tool callers)",
        "  Product.sku: now needs at least 1 value",
        "",
        "1 change, 1 breaking. Least bump: major, from 1.0.0 to 2.0.0.",
    ]


def test_a_changelog_is_headed_by_a_version_that_is_large_enough(forms):
    old, new = (each["project"] for each in forms)
    assert succeeds("diff", old, new, "--format", "changelog", "--exit-zero").stdout == (
        "## 2.0.0\n\n### Breaking\n\n"
        "- Values now required (breaks stored data, Python callers, tool callers)\n"
        "  - Product.sku: now needs at least 1 value\n"
    )


def test_the_ontologys_words_are_no_markup_in_a_changelog(forms, tmp_path):
    overlay = 'classes: {Product: {deprecated: "<img src=x> [a](b)\\n# c @all"}}'
    new = project(tmp_path, SHOP, overlay=overlay)
    text = succeeds("diff", forms[0]["project"], new, "--format", "changelog").stdout
    assert "  - Product: \\<img src=x\\> \\[a\\](b) \\# c \\@all\n" in text


@pytest.mark.parametrize(
    ("name", "text", "options", "failing"),
    [
        (
            "data.ttl",
            PREFIXES + ':a a :Product ; :sku "A" . :b a :Product . :bad a :Product ; :price "x" .',
            [],
            EX + "b",
        ),
        ("data.ttl", PREFIXES + '[] a :Product ; :price "x" . [] a :Product .', [], "_:b"),
        ("data.json", '[{"sku": "A"}, {"id": "ex:b"}]', ["--class", "Product"], EX + "b"),
    ],
    ids=["named", "blank", "json"],
)
def test_data_lists_only_what_conformed_and_would_not(
    forms, tmp_path, name, text, options, failing
):
    (tmp_path / name).write_text(text)
    report = diff(*(each["wheel"] for each in forms), "--data", tmp_path / name, *options)
    [entity] = report["entities"]
    assert entity["id"].startswith(failing)
    assert [(v["code"], v["path"]) for v in entity["violations"]] == [("min-count", EX + "sku")]


def test_broken_data_is_unusable(forms, tmp_path):
    (tmp_path / "data.ttl").write_text(":a a")
    result = ontoc_command("diff", *(f["file"] for f in forms), "--data", tmp_path / "data.ttl")
    assert result.exit_code == 2
    assert "data.ttl:1" in result.stderr


@pytest.fixture
def edited(forms, tmp_path):
    """A copy of the built shop in which a file's text is changed."""

    def edit(path, change):
        copy = tmp_path / f"copy-{len(list(tmp_path.iterdir()))}"
        shutil.copytree(forms[0]["package"], copy)
        (copy / path).write_text(change((copy / path).read_text(encoding="utf-8")), "utf-8")
        return copy

    return edit


def test_a_mended_runtime_is_a_patch(forms, edited):
    report = diff(forms[0]["wheel"], edited("_runtime/errors.py", lambda text: text + "# Mended\n"))
    assert (report["bump"], changes(report)) == ("patch", {"runtime-changed _runtime"})


@pytest.mark.parametrize(
    ("old", "new", "bump"),
    [
        ("1.2.3", "1.2.4", "patch"),
        ("1.2.3", "1.3.0", "minor"),
        ("1.2.3", "2.0.0", "major"),
        ("0.1.0", "0.2.0", "major"),
        ("1.3.0", "1.2.3", "major"),
    ],
)
def test_the_runtimes_own_version_counts(edited, old, new, bump):
    stamps = (json.dumps({"format": 1, "ontoc": version}) for version in (old, new))
    assert diff(*(edited("compiler.json", lambda _, s=s: s) for s in stamps))["bump"] == bump


def test_exports(forms, edited):
    more = edited("__init__.pyi", lambda text: text + "from ._runtime.x import Extra as Extra\n")
    assert changes(diff(forms[0]["wheel"], more)) == {"export-added Extra"}
    assert changes(diff(more, forms[0]["wheel"])) == {"export-removed Extra python"}


def test_other_generated_code_is_a_patch(forms, edited):
    report = diff(forms[0]["wheel"], edited("models/_product.py", lambda text: text + "\n"))
    assert (report["bump"], changes(report)) == ("patch", {"content-changed models/_product.py"})


def test_a_new_axiom_that_is_not_enforced(forms, tmp_path):
    report = diff(forms[0]["project"], project(tmp_path, SHOP + UNENFORCEABLE))
    assert [each["id"] for each in report["changes"]] == ["unenforced-added"]


def test_a_part_of_a_term_that_no_rule_judges_counts_as_breaking(forms):
    @dataclass(frozen=True, kw_only=True)
    class Richer(Class):
        colour: str

    def coloured(side, colour):
        schema = side.model.schema
        parts = {
            iri: {p: getattr(t, p) for p in t.__dataclass_fields__}
            for iri, t in schema.classes.items()
        }
        classes = {iri: Richer(**each, colour=colour) for iri, each in parts.items()}
        return replace(side, model=replace(side.model, schema=replace(schema, classes=classes)))

    old, new = read_sides(*[str(forms[0]["project"])] * 2, Options())
    [change] = compare(coloured(old, "red"), coloured(new, "blue"))
    assert (change.kind.id, str(change.bump)) == ("term-changed", "major")


def test_a_revision(tmp_path, monkeypatch):
    folder = project(tmp_path / "domain", SHOP)
    git(tmp_path, "init")
    git(tmp_path, "add", ".")
    git(tmp_path, "commit", "-m", "Start")
    project(folder, SHOP + SKU_REQUIRED)
    monkeypatch.chdir(folder)
    assert changes(diff("git:HEAD", ".")) == REQUIRED
    assert git(tmp_path, "status", "--short") == "M domain/shop.ttl"
    for revision in ("git:nowhere", "git:--help", "git:"):
        result = ontoc_command("diff", revision, ".")
        assert (result.exit_code, "unknown-revision" in result.stderr) == (2, True)


def test_files_with_no_ontology_iri_are_not_renamed_by_their_own_names(tmp_path):
    for name in ("old", "new"):
        (tmp_path / f"{name}.ttl").write_text(PREFIXES + SHOP)
    assert diff(tmp_path / "old.ttl", tmp_path / "new.ttl")["bump"] == "none"


def test_a_file_saved_on_windows_is_no_change(forms, tmp_path):
    text = (HEADER + SHOP).replace("\n", "\r\n")
    (tmp_path / "shop.ttl").write_bytes(text.encode("utf-8-sig"))
    assert diff(forms[0]["file"], tmp_path / "shop.ttl")["bump"] == "none"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("absent.whl", "unreadable"),
        ("text.whl", "broken-archive"),
        ("foreign.whl", "wrong-kind"),
        ("empty", "no-source"),
    ],
)
def test_unusable_sides(forms, tmp_path, name, code):
    (tmp_path / "text.whl").write_text("Not found")
    (tmp_path / "empty").mkdir()
    with ZipFile(tmp_path / "foreign.whl", "w") as wheel:
        wheel.writestr("six.py", "")
    result = ontoc_command("diff", tmp_path / name, forms[0]["file"])
    assert result.exit_code == 2
    assert result.stderr.startswith(f"error[{code}] {tmp_path / name}")


@needs_shared
@pytest.mark.slow
def test_schema_org_29_to_30():
    folder, name = SHARED / "corpus/schemaorg", "schemaorg-current-https.ttl"
    found = changes(diff(folder / "extra/29.0" / name, folder / name))
    # Each of these was read from the two Turtle files.
    assert found >= {
        "class-added ConferenceEvent",
        "property-added pronouns",
        "field-added LocalBusiness.floorLevel",
        "type-widened operatingSystem readers",
        "parent-removed Quantity data python tools readers",
    }
    assert not any(each.startswith(("class-removed", "term-renamed")) for each in found)
