"""The commands that read an ontology and make something of it."""

import sys
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import click

from ..runtime.commands import FINE, VIOLATIONS, counted, echo_json, format_option, printable
from ..runtime.errors import Diagnostic, refusal
from .options import (
    FOLDER,
    PATH,
    identity_options,
    imports_option,
    names,
    options_of,
    reading,
    sources_argument,
    warn,
)

if TYPE_CHECKING:
    from ..build import Build
    from ..config import Options


@click.command()
@reading
@identity_options
@click.option("-o", "--output", type=PATH, metavar="DIR", help="The folder of the project.")
@click.option("--wheel", is_flag=True, help="Build its wheel too, into DIR/dist.")
@click.option("--strict", is_flag=True, help="Fail if any constraint is not enforced.")
@click.option("--check", is_flag=True, help="Write nothing, and fail if DIR is out of date.")
@click.option("--no-lock", is_flag=True, help="Leave the project's names.lock as it is.")
@click.option(
    "--also", multiple=True, callback=names, metavar="TARGET", help="A stock LinkML generator."
)
@format_option
def build(
    sources: tuple[Path, ...], wheel: bool, check: bool, no_lock: bool, style: str, **given: Any
) -> None:
    """Compile an ontology into a package."""
    options = options_of(sources, given)
    if check:
        from ..release.staleness import as_committed

        if wheel:
            raise refusal("usage", "--check", "it writes nothing, and so no wheel", "drop --wheel")
        options = as_committed(options)
    built = _compiled(options)

    from ..output import build_wheel, keep_lock, write_project
    from ..summary import findings, summary, unenforced
    from ..tailor.names import LOCK

    if options.strict and (declined := unenforced(built.ledger, "error")):
        warn([*built.warnings, *declined])
        sys.exit(VIOLATIONS)
    if check:
        _report_stale(built, options.project, style)
    changed = write_project(built.output, built.files)
    if options.project and not no_lock:
        keep_lock(options.project, built.files[LOCK])
    made = build_wheel(built.output) if wheel else None
    warn([*findings(built), *built.warnings])
    if style == "json":
        places = {"output": str(built.output), "wheel": made and str(made), "changed": changed}
        echo_json(
            {**places, **{key: value for key, value in built.ledger.items() if key != "axioms"}}
        )
        return
    click.echo(summary(built.ledger))
    click.echo(
        f"Wrote {built.output} ({counted(changed, 'file')} changed)"
        + (f"\nBuilt {made}" if made else "")
    )


def _compiled(options: "Options") -> "Build":
    """Loading the emitters takes as long as reading a small ontology, so both go on at once."""
    from ..translation import translate_during

    later = ("ontoc.build", "ontoc.output", "ontoc.summary")
    translation = translate_during(lambda: list(map(import_module, later)), options)

    from ..build import compile_package

    return compile_package(options, translation)


def _report_stale(built: "Build", project: Path | None, style: str) -> NoReturn:
    from ..release.staleness import stale_output

    stale, output = stale_output(built, project), built.output
    if style == "json":
        echo_json({"output": str(output), "stale": {each.place: each.cause for each in stale}})
    elif stale:
        total = f"{counted(len(stale), 'file')} out of date"
        warn([*stale[:10], Diagnostic("stale", "", total, "run `ontoc build`, and commit")])
    else:
        click.echo(f"{output} is up to date.")
    sys.exit(VIOLATIONS if stale else FINE)


@click.command()
@sources_argument
@imports_option
def fetch(sources: tuple[Path, ...], **given: Any) -> None:
    """Download the imports and contexts that no local file holds."""
    from ..read.fetch import fetch

    options = options_of(sources, given)
    fetch(
        options.sources,
        options.import_folders,
        lambda url, path: click.echo(f"Fetched {url} as {path}"),
    )
    click.echo("Every import is at hand.")


@click.command()
@click.argument("term")
@reading
@format_option
def explain(term: str, sources: tuple[Path, ...], style: str, **given: Any) -> None:
    """Show a class or a property: its fields, its axioms, and what enforces each.

    A SOURCE may also be the folder of a built package.
    """
    built = _compiled(options_of(sources, given))

    from ..explain import explain, explanation_text

    explanation = explain(built, term)
    if style == "json":
        echo_json(explanation)
    else:
        click.echo(printable(explanation_text(explanation)))


@click.command()
@reading
@identity_options
@click.option("-o", "--output", "folder", type=PATH, metavar="DIR", help="The site's folder.")
def docs(sources: tuple[Path, ...], folder: Path | None, **given: Any) -> None:
    """Write a static site with a page for each class and each property."""
    from ..build import compile_package
    from ..emit.site.pages import site_files
    from ..output import write_project

    options = replace(options_of(sources, given), also=())
    built = compile_package(options)
    folder = folder or (options.project or Path()) / "site"
    write_project(folder, site_files(built.model, built.ledger))
    warn(built.warnings)
    click.echo(f"Wrote {folder / 'index.html'}")


@click.command()
@reading
@identity_options
@click.option("-o", "--output", "target", type=PATH, help="A folder, or a file ending in .zip.")
@click.option(
    "--code-lists",
    multiple=True,
    callback=names,
    metavar="CLASS,...",
    help="Classes whose individuals are vocabulary, and are kept.",
)
def pack(sources: tuple[Path, ...], target: Path | None, **given: Any) -> None:
    """Write NAME.ontology.zip: the ontology, its rules, prompts and skills, and no data."""
    from ..release.packing import pack

    written, warnings = pack(options_of(sources, given), target or Path())
    warn(warnings)
    click.echo(f"Wrote {written}")


@click.command()
@click.argument("project", type=FOLDER, default=".")
def adopt(project: Path) -> None:
    """Copy into a project the sources and imports that lie outside it."""
    from ..release.adoption import adopt

    for source, copy in adopt(project).items():
        click.echo(f"Copied {source} to {copy}")
    click.echo("Every source is in the project.")
