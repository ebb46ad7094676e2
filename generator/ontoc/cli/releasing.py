"""The commands that go from one version to the next."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..runtime.commands import FINE, VIOLATIONS, echo_json, format_option, printable
from ..runtime.errors import require
from .options import (
    FOLDER,
    PATH,
    given_options,
    identity_options,
    options_of,
    reading,
    tailoring,
    warn,
)

if TYPE_CHECKING:
    from ..release.releasing import Release


@click.command()
@click.argument("old")
@click.argument("new")
@tailoring
@click.option("--data", multiple=True, type=PATH, help="List its entities that would then fail.")
@click.option("--class", "default_class", metavar="CLASS", help="The class of untyped documents.")
@click.option(
    "--format",
    "style",
    type=click.Choice(["text", "json", "changelog"]),
    default="text",
    help="How to report.",
)
@click.option("--exit-zero", is_flag=True, help="Do not fail for breaking changes.")
def diff(
    old: str,
    new: str,
    data: tuple[Path, ...],
    default_class: str | None,
    style: str,
    exit_zero: bool,
    **given: Any,
) -> None:
    """Show what changed from OLD to NEW, whom it breaks, and the least version bump.

    Each is a source, an archive, a built folder, a wheel, or git:REVISION for this project
    as it was then.
    """
    from ..release.diff.changes import Bump
    from ..release.diff.compare import compare
    from ..release.diff.data import newly_failing
    from ..release.diff.report import Report
    from ..release.diff.sides import read_sides

    before, after = read_sides(old, new, given_options(given))
    entities = newly_failing(before.model, after.model, data, default_class or "") if data else None
    report = Report(before.model.schema, after.model.schema, compare(before, after), entities)
    if style == "json":
        echo_json(report.json())
    else:
        click.echo(printable(report.text() if style == "text" else report.changelog()))
    breaks = report.bump == Bump.MAJOR or entities
    sys.exit(VIOLATIONS if breaks and not exit_zero else FINE)


@click.command()
@reading
@identity_options
@click.option("--tag", help="The tag being released, if it is not on the checked-out commit.")
@click.option(
    "--index", envvar="ONTOC_INDEX_URL", metavar="URL", help="Its simple API, if not PyPI's."
)
@click.option("--upload", envvar="ONTOC_UPLOAD_URL", metavar="URL", help="Where it takes uploads.")
@click.option("--previous", metavar="OLD", help="Compare with this, not with the index's release.")
@click.option("--allow-unenforced", is_flag=True, help="Accept new axioms that are not enforced.")
@click.option("--dist", type=FOLDER, help="The folder for the wheel, the sdist and the notes.")
@click.option("--publish/--no-publish", help="Upload them, if nothing speaks against it.")
@format_option
def release(
    sources: tuple[Path, ...],
    previous: str | None,
    allow_unenforced: bool,
    dist: Path | None,
    publish: bool,
    style: str,
    **given: Any,
) -> None:
    """Build the wheel and the sdist, unless their version would hide a change."""
    from ..release.releasing import prepare, write_release

    options, index = options_of(sources, given), None
    if publish or not previous:
        require("pypi_simple", "release")
        from ..release.index import Index

        index = Index.at(options.index, options.upload)
    made = prepare(options, index, previous or "", allow_unenforced=allow_unenforced)
    if made.report and style == "text":
        click.echo(printable(made.report.text()))
    warn([*made.build.warnings, *made.objections])
    files = (
        [] if made.objections else write_release(made, dist or (options.project or Path()) / "dist")
    )
    if index and publish and (missing := [f for f in files if f.name not in made.published]):
        require("uv", "release")
        index.publish(missing)
    _announce(made, files, publish, style)
    sys.exit(VIOLATIONS if made.objections else FINE)


def _announce(made: "Release", files: list[Path], publish: bool, style: str) -> None:
    schema = made.build.model.schema
    if style == "json":
        echo_json(
            {
                "name": schema.name,
                "version": schema.version,
                "files": list(map(str, files)),
                "published": publish and bool(files),
                "objections": [each._asdict() for each in made.objections],
                "diff": made.report and made.report.json(),
            }
        )
    elif files:
        state = "Published" if publish else "Ready to publish"
        first = "" if made.report else ", its first release"
        click.echo("\n".join(f"Built {path}" for path in files))
        click.echo(f"{state} {schema.name} {schema.version}{first}.")
