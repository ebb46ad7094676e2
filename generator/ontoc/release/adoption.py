"""Brings into a project the sources that lie outside it, so that it builds on any machine."""

from dataclasses import replace
from pathlib import Path

import tomlkit

from ..build import read_domain
from ..config import CONFIG, IMPORTS, Options, configured
from ..output import replace_file
from ..read.downloads import Downloads
from ..read.imports import Library
from ..runtime.errors import Diagnostic, InputError, refusal
from ..runtime.files.rdf import base_of
from ..runtime.files.text import read_bytes, read_text

SOURCES = "ontology"


def adopt(project: Path) -> dict[Path, Path]:
    """Copy the files, and point the configuration at the copies. It gives each file's copy."""
    options = configured([project], Options())
    if options.project is None:
        raise refusal("no-source", project, f"this folder has no {CONFIG}")

    def is_outside(path: Path) -> bool:
        return not path.resolve().is_relative_to(project.resolve())

    copies = {path: project / SOURCES / path.name for path in filter(is_outside, options.sources)}
    if not copies:
        return {}
    read_domain(options)
    for source, copy in copies.items():
        twice = [*copies.values()].count(copy) > 1
        if twice or (copy.exists() and read_bytes(copy) != read_bytes(source)):
            raise refusal("output", copy, "another file has this name", "rename one of them")
    downloads = Downloads(project / IMPORTS)
    for iri, path in _imports(options).items():
        if is_outside(path) and path not in options.sources:
            copies[path] = downloads.save(iri, read_bytes(path), path.suffix, base_of(path))
    (project / SOURCES).mkdir(exist_ok=True)
    for source in filter(is_outside, options.sources):
        replace_file(copies[source], read_bytes(source))
    inside = tuple(copies.get(path, path) for path in options.sources)
    # The configuration changes only once the copies are seen to need nothing that stayed behind.
    try:
        read_domain(replace(options, sources=inside))
    except InputError as error:
        cause, fix = "the copies need files that stayed behind", "copy those here, and run it again"
        raise InputError(
            *error.diagnostics, Diagnostic("not-adopted", str(project / SOURCES), cause, fix)
        ) from None
    config = tomlkit.parse(read_text(project / CONFIG))
    config["sources"] = [
        path.resolve().relative_to(project.resolve()).as_posix() for path in inside
    ]
    replace_file(project / CONFIG, config.as_string().encode())
    return copies


def _imports(options: Options) -> dict[str, Path]:
    try:
        return Library(options.sources, options.import_folders).load().found
    except InputError:
        return {}  # The sources build, so they are an archive or in a language that is not RDF.
