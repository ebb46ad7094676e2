"""Brings into a project the sources that lie outside it, so that it builds on any machine."""

from collections.abc import Sequence
from pathlib import Path

import tomlkit

from ..build import read_domain
from ..config import CONFIG, IMPORTS, Options, configured
from ..output import replace_file
from ..read.downloads import Downloads
from ..read.imports import Library
from ..runtime.errors import InputError, refusal
from ..runtime.files.text import read_bytes, read_text

SOURCES = "ontology"


class _Recording(Library):
    """A library that notes the file that it finds for each import and each context."""

    def __init__(self, sources: Sequence[Path], folders: Sequence[Path]) -> None:
        super().__init__(sources, folders)
        self.found: dict[str, Path | None] = {}

    def _find(self, iri: str, importer: Path) -> Path | None:
        self.found[iri] = super()._find(iri, importer)
        return self.found[iri]

    def _listed(self, iri: str) -> Path | None:
        self.found[iri] = super()._listed(iri)
        return self.found[iri]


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
    for iri, path in _imports(options).items():
        if is_outside(path) and path not in options.sources:
            copies[path] = Downloads(project / IMPORTS).save(iri, read_bytes(path), path.suffix)
    (project / SOURCES).mkdir(exist_ok=True)
    for source in filter(is_outside, options.sources):
        replace_file(copies[source], read_bytes(source))
    config = tomlkit.parse(read_text(project / CONFIG))
    inside = (copies.get(path, path).resolve() for path in options.sources)
    config["sources"] = [path.relative_to(project.resolve()).as_posix() for path in inside]
    replace_file(project / CONFIG, config.as_string().encode())
    return copies


def _imports(options: Options) -> dict[str, Path]:
    library = _Recording(options.sources, options.import_folders)
    try:
        library.load()
    except InputError:
        return {}  # The sources build, so they are an archive or in a language that is not RDF.
    return {iri: path for iri, path in library.found.items() if path}
