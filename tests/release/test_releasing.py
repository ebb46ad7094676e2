"""`ontoc release`, against earlier builds and against a real index."""

import json
import tarfile
from itertools import count
from zipfile import ZipFile

import pytest

from ontoc.release.diff.changes import Bump
from ontoc.release.index import Index
from ontoc.release.versions import bump_between, least_version
from tests.release.indexes import CREDENTIALS, free_port, package_index
from tests.release.pairs import SHOP, SKU_REQUIRED, UNENFORCEABLE, git, project, succeeds
from tests.support import ontoc_command, tree

MORE = ":Supplier a owl:Class ."
REWORDED = ':Product rdfs:comment "For sale." .'
_numbers = count()


def stating(version):
    return f'<https://example.org/ex> owl:versionInfo "{version}" .'


def release(folder, *options):
    """The codes of the objections. With any, nothing may be written."""
    before = tree(folder)
    result = ontoc_command("release", folder, "--format", "json", *options)
    assert result.exit_code in (0, 1), result.output
    codes = [each["code"] for each in json.loads(result.stdout)["objections"]]
    assert result.exit_code == bool(codes)
    assert not codes or tree(folder) == before
    return codes


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    return project(tmp_path_factory.mktemp("first"), SHOP + stating("1.2.3"))


@pytest.mark.parametrize(
    ("old", "bump", "new"),
    [
        ("1.2.3", Bump.PATCH, "1.2.4"),
        ("1.2.3", Bump.MINOR, "1.3.0"),
        ("1.2.3", Bump.MAJOR, "2.0.0"),
        ("0.2.3", Bump.MINOR, "0.2.4"),
        ("0.2.3", Bump.MAJOR, "0.3.0"),
        ("29.0", Bump.MAJOR, "30.0.0"),
    ],
)
def test_versions(old, bump, new):
    assert least_version(old, bump) == new
    assert bump_between(old, new) == bump
    assert bump_between(new, old) == Bump.NONE


@pytest.mark.parametrize(
    ("change", "refused", "accepted"),
    [
        (SKU_REQUIRED, "1.99.0", "2.0.0rc1"),
        (MORE, "1.2.4", "1.3.0"),
        (REWORDED, "1.2.3", "1.2.4"),
        ("", "1.0.0", "5.0.0"),
    ],
)
def test_the_bump_must_be_as_large_as_the_change(tmp_path, first, change, refused, accepted):
    folder = project(tmp_path, SHOP + change)
    assert release(folder, "--previous", first, "--version", refused) == ["bump-too-small"]
    assert release(folder, "--previous", first, "--version", accepted) == []
    assert (folder / "dist/CHANGES.md").read_text().startswith(f"## {accepted}\n")


def test_a_new_constraint_must_be_enforced(tmp_path, first):
    folder = project(tmp_path / "a", SHOP + UNENFORCEABLE + stating("2.0.0"))
    assert release(folder, "--previous", first) == ["not-enforced"]
    assert release(folder, "--previous", first, "--allow-unenforced") == []
    succeeds("build", folder, "-o", tmp_path / "out")
    assert release(folder, "--previous", tmp_path / "out", "--version", "2.0.1") == []
    ledger = json.loads((tmp_path / "out/src/shop/ledger.json").read_bytes())
    [number] = [each["id"] for each in ledger["axioms"] if each["status"] == "declined"]
    (folder / "overlay.yaml").write_text(f"exclude: ['{number}']")
    assert release(folder, "--previous", first) == []


def tagged(folder, tag):
    git(folder, "init")
    git(folder, "add", ".")
    git(folder, "commit", "-m", "Start")
    if tag:
        git(folder, "tag", tag)
    return folder


@pytest.mark.parametrize(
    ("turtle", "config", "tag"),
    [
        (stating("3.1.0"), "", ""),
        (stating("Version 3.1.0, of May"), "", "v3.1.0"),
        (stating("9"), 'version = "3.1.0"', ""),
        (stating("9"), 'version = "tag"', "v3.1.0"),
        ("", "", "3.1.0"),
    ],
)
def test_one_version_everywhere(tmp_path, first, turtle, config, tag):
    folder = tagged(project(tmp_path, SHOP + turtle, config=config), tag)
    assert release(folder, "--previous", first) == []
    with ZipFile(folder / "dist/shop-3.1.0-py3-none-any.whl") as wheel:
        assert b"\nVersion: 3.1.0\n" in wheel.read("shop-3.1.0.dist-info/METADATA")
        assert b'__version__ = "3.1.0"' in wheel.read("shop/__init__.py")
        assert json.loads(wheel.read("shop/schema.json"))["$id"].endswith(":3.1.0")
        assert b'version: "3.1.0"' in wheel.read("shop/schema.linkml.yaml")


def test_a_tag_must_agree_with_the_sources(tmp_path, first):
    folder = tagged(project(tmp_path, SHOP + stating("2.0.0")), "v2.1.0")
    assert release(folder, "--previous", first) == ["version-mismatch"]
    project(folder, SHOP + stating("3.0.0"))
    assert release(folder, "--previous", first) == []
    assert release(folder, "--previous", first, "--tag", "v2.1.0") == ["version-mismatch"]


def test_a_version_from_the_tag_needs_one(tmp_path, first):
    folder = tagged(project(tmp_path, SHOP, config='version = "tag"'), "")
    result = ontoc_command("release", folder, "--previous", first)
    assert (result.exit_code, "error[no-tag]" in result.stderr) == (2, True)


def test_two_releases_are_the_same_bytes_and_hold_no_stray_file(tmp_path, first):
    one = project(tmp_path / "one", SHOP + stating("2.0.0"))
    other = project(tmp_path / "far/other", SHOP + stating("2.0.0"), files={".env": "KEY=1"})
    succeeds("build", other, "--wheel")
    assert release(one, "--previous", first) == release(other, "--previous", first) == []
    assert tree(one / "dist") == tree(other / "dist")
    assert tree(other / "build/shop/dist").items() <= tree(one / "dist").items()
    with tarfile.open(one / "dist/shop-2.0.0.tar.gz") as sdist:
        assert {name.split("/")[1] for name in sdist.getnames()} == {
            *("PKG-INFO", "README.md", "pyproject.toml", "src")
        }


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("index") / "packages"
    with package_index(folder, guarded="update,download,list") as url:
        yield url, folder


@pytest.fixture
def publish(index, tmp_path, monkeypatch):
    """Publishes versions of a package that has a name of its own."""
    for name, value in CREDENTIALS.items():
        monkeypatch.setenv(name, value)
    name, (url, held) = f"shop{next(_numbers)}", index

    def publish(version, change=""):
        turtle = SHOP + change + stating(version)
        folder = project(tmp_path, turtle, name=name, config=f'[publish]\nindex = "{url}"')
        return release(folder, "--publish")

    publish.held = lambda: sorted(path.name.removeprefix(name) for path in held.glob(f"{name}-*"))
    publish.remove = lambda ending: (held / f"{name}{ending}").unlink()
    return publish


def test_a_release_is_held_against_the_published_one_before_it(publish):
    assert publish("1.0.0") == []
    assert publish("1.0.0", MORE) == ["version-taken"]
    assert publish("1.1.0", SKU_REQUIRED) == ["bump-too-small"]
    assert publish.held() == ["-1.0.0-py3-none-any.whl", "-1.0.0.tar.gz"]
    assert publish("2.0.0", SKU_REQUIRED) == []
    assert publish("1.0.1", REWORDED) == []
    assert publish("2.0.1") == ["bump-too-small"]
    assert len(publish.held()) == 6


def test_an_upload_that_was_cut_short_can_be_run_again(publish):
    assert publish("1.0.0") == []
    publish.remove("-1.0.0.tar.gz")
    assert publish("1.0.0") == publish("1.0.0") == []
    assert publish.held() == ["-1.0.0-py3-none-any.whl", "-1.0.0.tar.gz"]


def test_a_first_release_may_hold_nothing_unenforced_either(publish):
    assert publish("1.0.0", UNENFORCEABLE) == ["not-enforced"]


def test_an_index_that_cannot_be_read_is_not_taken_for_an_empty_one(first, index, monkeypatch):
    monkeypatch.setenv("ONTOC_INDEX_PASSWORD", "mistyped")
    for url in (index[0], f"http://127.0.0.1:{free_port()}/simple/"):
        result = ontoc_command("release", first, "--index", url, "--publish")
        assert (result.exit_code, "error[index-unreadable]" in result.stderr) == (2, True)
        assert "mistyped" not in result.output
    assert not (first / "dist").exists()


@pytest.mark.parametrize(
    ("simple", "upload"),
    [
        ("", "http://127.0.0.1/"),
        ("http://me:secret@127.0.0.1/simple/", ""),
        ("127.0.0.1/simple/", ""),
        ("http://127.0.0.1/packages", ""),
    ],
)
def test_unusable_addresses(simple, upload):
    with pytest.raises(ValueError, match=r"error\[usage\]") as refusal:
        Index.at(simple, upload)
    assert "secret" not in str(refusal.value)


def test_the_upload_address_follows_from_the_index():
    assert Index.at("http://127.0.0.1/team/dev/+simple/", "").upload == "http://127.0.0.1/team/dev/"
    assert Index.at("http://127.0.0.1/pypi/simple", "").upload == "http://127.0.0.1/pypi/"
