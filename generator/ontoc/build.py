"""A build, from source files to the files of a project. Nothing here writes to disk."""

from dataclasses import dataclass
from pathlib import Path

from .config import Options
from .emit.ledger import Ledger
from .emit.project import emit_project
from .identity import identified
from .linkml.read import from_linkml, read_prefixes
from .linkml.write import to_linkml
from .model.resolve import Model, resolve
from .read.owl.existentials import is_open_world
from .read.sources import read_sources
from .runtime.errors import Diagnostic, refusal, suggestion
from .runtime.files.text import read_text
from .schema.prefixes import Curies
from .schema.terms import Schema
from .tailor.names import LOCK, Lock, allocate_names, term_names
from .tailor.overlay import apply_overlay, load_overlay
from .tailor.subset import subset


@dataclass(frozen=True)
class Build:
    model: Model
    files: dict[str, bytes]
    """By path, from the output folder."""
    ledger: Ledger
    output: Path
    warnings: list[Diagnostic]


def compile_package(options: Options) -> Build:
    """Compile the sources. It raises `InputError` if they are unusable."""
    schema, lock, output, warnings = _tailored(options)
    # Everything is emitted from the LinkML as it ships, so that it alone gives the same bytes.
    linkml = to_linkml(schema)
    model = resolve(from_linkml(linkml, options.sources[0]))
    project = emit_project(model, linkml)
    if not options.existentials and is_open_world(schema):
        cause = "the ontology asks for many links that documents seldom state"
        fix = "--existentials warn lowers them to warnings"
        warnings.append(Diagnostic("open-world", "", cause, fix, "note"))
    files = {**project.files, LOCK: lock.text().encode()}
    return Build(model, files, project.ledger, output, warnings)


def _tailored(options: Options) -> tuple[Schema, Lock, Path, list[Diagnostic]]:
    home = options.project or options.sources[0].parent
    lock = _lock(home) or (options.output and _lock(options.output))
    overlay = load_overlay(options.overlay) if options.overlay else None
    prefixes = {**(read_prefixes(overlay) if overlay else {}), **(lock.prefixes if lock else {})}
    schema, warnings = read_sources(
        options.sources,
        options.import_folders,
        prefixes,
        allow_missing_imports=options.allow_missing_imports,
        warn_of_existentials=options.existentials == "warn",
    )
    schema = identified(schema, options.name, options.version, options.sources[0])
    output = options.output or (options.project or Path()) / "build" / schema.name
    lock = lock or _lock(output) or Lock()
    schema, renames = apply_overlay(schema, overlay, lock) if overlay else (schema, {})
    schema = allocate_names(schema, lock, renames)
    return _subset(schema, options.only) if options.only else schema, lock, output, warnings


def _lock(folder: Path) -> Lock | None:
    path = folder / LOCK
    return Lock.parse(read_text(path), path) if path.is_file() else None


def _subset(schema: Schema, only: tuple[str, ...]) -> Schema:
    named, curies = term_names(schema.classes, {}), Curies(schema.prefixes)
    chosen = {name: named.get(name) or curies.expand(name) for name in only}
    for name, iri in chosen.items():
        if iri not in schema.classes:
            raise refusal(
                "unknown-class", "--only", f"there is no class {name}", suggestion(name, named)
            )
    return subset(schema, chosen.values())
