"""Prepares a release, and finds each reason to refuse it. See docs/releasing.md."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from packaging.version import Version

from ..build import Build, compile_package
from ..config import FROM_TAG, Options
from ..identity import normal_version
from ..output import build_distributions, replace_file
from ..repository import has_edits, tag_of_head
from ..runtime.errors import Diagnostic, InputError, refusal
from ..summary import unenforced
from .diff.changes import Bump, Kind
from .diff.compare import compare
from .diff.report import Report
from .diff.sides import Side, of_build, of_wheel, read_side
from .versions import bump_between, least_version

if TYPE_CHECKING:
    from pypi_simple import DistributionPackage

    from .index import Index

NOTES = "CHANGES.md"
_WAY_ON = "restate it, list its id under `exclude` in the overlay, or pass --allow-unenforced"


@dataclass(frozen=True)
class Release:
    build: Build
    files: Mapping[str, bytes]
    """The wheel and the sdist, by name."""
    report: Report | None
    """What has changed since the release before it, if there is one."""
    published: frozenset[str]
    """Those of its files that the index has already, byte for byte."""
    objections: list[Diagnostic]


def prepare(
    options: Options, index: "Index | None", previous: str, *, allow_unenforced: bool
) -> Release:
    """Compare with `previous` if it names a side, or else with what the index holds."""
    home = options.project or options.sources[0].parent
    tag = options.tag or tag_of_head(home)
    if options.version == FROM_TAG and not tag:
        cause = "the version comes from the tag, and this commit has none"
        raise refusal("no-tag", "", cause, "run `git tag v1.2.0`, or pass --tag")
    tagged = tag and normal_version(tag, "--tag")
    build = compile_package(replace(options, tag=tag, also=()))
    schema, files = build.model.schema, build_distributions(build.files)
    objections: list[Diagnostic] = []
    # With edits on top of it, a commit's tag is only that of the last release.
    if (
        tagged
        and Version(tagged) != Version(schema.version)
        and (options.tag or not has_edits(home))
    ):
        cause = f"the tag is {tag}, and the sources give the version {schema.version}"
        fix = f'make them agree, or set version = "{FROM_TAG}" in ontoc.toml'
        objections.append(Diagnostic("version-mismatch", "", cause, fix))
    version, releases = Version(schema.version), index.releases(schema.name) if index else {}
    same = releases.get(version, [])
    published = frozenset(each.filename for each in same if _is_ours(each, files))
    taken = len(published) < len(same)
    baseline = read_side(previous) if previous else None
    if index and not baseline:
        # If the version was left as it was, the changes since then say what it has to be.
        baseline = _fetched(index, same if taken else _predecessor(releases, version))
    report = None
    if baseline:
        report = Report(baseline.model.schema, schema, compare(baseline, of_build(build)))
    if taken:
        least = least_version(schema.version, report.bump if report else Bump.PATCH)
        cause = f"{schema.name} {schema.version} is published, with other content"
        objections.append(Diagnostic("version-taken", "", cause, f"release it as {least}"))
    elif report:
        objections += _of_bump(report)
    if options.strict or not allow_unenforced:
        objections += _of_enforcement(build, None if options.strict else report)
    return Release(build, files, report, published, objections)


def write_release(release: Release, folder: Path) -> list[Path]:
    """Write the wheel and the sdist, whose paths it gives, and the notes beside them."""
    version = release.build.model.schema.version
    notes = release.report.changelog() if release.report else f"## {version}\n\nThe first release."
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in {**release.files, NOTES: f"{notes}\n".encode()}.items():
        replace_file(folder / name, content)
    return [folder / name for name in release.files]


def _predecessor(
    releases: Mapping[Version, list["DistributionPackage"]], version: Version
) -> list["DistributionPackage"]:
    """The files of the release that users would come from: the last that they could get."""
    live = (v for v, files in releases.items() if not all(each.is_yanked for each in files))
    earlier = [each for each in live if each < version and not each.is_prerelease]
    return releases[max(earlier)] if earlier else []


def _fetched(index: "Index", files: list["DistributionPackage"]) -> Side | None:
    if not files:
        return None
    wheel = next((each for each in files if each.package_type == "wheel"), None)
    if wheel is None:
        cause = f"release {files[0].version} has no wheel to compare with"
        raise refusal("index-unreadable", index.url, cause, "give its sources with --previous")
    with TemporaryDirectory() as scratch:
        index.download(wheel, path := Path(scratch, "earlier.whl"))
        try:
            return of_wheel(path)
        except InputError as error:
            fix = "if the name is someone else's, choose another"
            raise InputError(
                *(each._replace(place=wheel.url, fix=each.fix or fix) for each in error.diagnostics)
            ) from None


def _is_ours(file: "DistributionPackage", files: Mapping[str, bytes]) -> bool:
    ours = files.get(file.filename)
    return ours is not None and file.digests.get("sha256") == sha256(ours).hexdigest()


def _of_bump(report: Report) -> Iterator[Diagnostic]:
    old, new = report.old.version, report.new.version
    needed = max(report.bump, Bump.PATCH)
    if bump_between(old, new) < needed:
        cause = f"the changes since {old} need a {needed} bump, and {new} is too small a one"
        fix = f"release it as {least_version(old, report.bump)}, or take back the changes above"
        yield Diagnostic("bump-too-small", "", cause, fix)


def _of_enforcement(build: Build, report: Report | None) -> Iterator[Diagnostic]:
    """Users would take a new axiom for a promise, so it must not be one that nothing keeps."""
    if report is None:
        for each in unenforced(build.ledger, "error"):
            yield each._replace(cause=f"{each.cause}: {each.fix}", fix=_WAY_ON)
    else:
        new = (change for change in report.changes if change.kind == Kind.UNENFORCED_ADDED)
        yield from (Diagnostic("not-enforced", "", str(change), _WAY_ON) for change in new)
