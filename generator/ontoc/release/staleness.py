"""Whether the output that a project has committed is what its sources give."""

from dataclasses import replace
from pathlib import Path

from ..build import Build, read_domain
from ..config import FROM_TAG, SCHEMA, Options, built_package
from ..output import has_lock, stale_files
from ..runtime.errors import Diagnostic
from ..tailor.names import LOCK


def as_committed(options: Options) -> Options:
    """The options that gave the output. A tag is made after its commit, so is never in it."""
    if options.version != FROM_TAG:
        return options
    package = built_package(options.output or read_domain(options).output)
    if package is None:
        return options
    built = read_domain(Options(sources=(package / SCHEMA,)))
    return replace(options, version=built.model.schema.version)


def stale_output(built: Build, project: Path | None) -> list[Diagnostic]:
    stale = {
        built.output / path: why for path, why in stale_files(built.output, built.files).items()
    }
    if project and not has_lock(project, built.files[LOCK]):
        stale[project / LOCK] = "lacks some names"
    return [Diagnostic("stale", str(path), f"it {why}") for path, why in stale.items()]
