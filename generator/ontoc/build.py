"""A build, from source files to the files of a project. Nothing here writes to the output."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from . import __version__
from .archive.guidance import read_guidance, refuse_credentials
from .config import FROM_TAG, RULES, SCHEMA, Options
from .emit.languages.data import json_file, to_yaml
from .emit.ledger import Ledger
from .emit.project import emit_project
from .identity import identified
from .linkml.read import from_linkml, read_prefixes
from .linkml.rules import rules_element
from .linkml.write import to_linkml
from .model.resolve import Model, resolve
from .read.owl.existentials import is_open_world, warn_of_all
from .read.sources import read_sources
from .rules.checked import check_rules
from .rules.loading import subset_with_rules, with_rules
from .runtime.errors import Diagnostic, refusal, suggestion
from .runtime.files.text import read_text
from .runtime.values.forms import Json
from .schema.prefixes import Curies
from .schema.terms import Schema
from .tailor.names import LOCK, Lock, allocate_names, term_names
from .tailor.overlay import apply_overlay, load_overlay

COMPILER = "compiler.json"
"""The file of a package that says which ontoc wrote it, and so which runtime it embeds."""
COMPILER_FORMAT = 1


@dataclass(frozen=True)
class Domain:
    """All that the sources say, before any file is emitted from it."""

    model: Model
    linkml: Mapping[str, Json]
    lock: Lock
    guidance: Mapping[str, bytes]
    """The rules, prompts and skills, by path."""
    output: Path
    warnings: list[Diagnostic]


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
    targets: list[str] = []
    if options.also:
        from .also import further_files, known_targets

        targets = known_targets(options.also)
    domain = read_domain(options)
    model, warnings = domain.model, list(domain.warnings)
    project, package = emit_project(model, domain.linkml), f"src/{model.package}"
    if not options.existentials and is_open_world(model.schema):
        cause = "the ontology asks for many links that documents seldom state"
        fix = "--existentials warn lowers them to warnings"
        warnings.append(Diagnostic("open-world", "", cause, fix, "note"))
    files = {
        **project.files,
        **{f"{package}/{path}": content for path, content in domain.guidance.items()},
        f"{package}/{COMPILER}": json_file({"format": COMPILER_FORMAT, "ontoc": __version__}),
        LOCK: domain.lock.text().encode(),
    }
    if targets:
        files |= further_files(targets, files[f"{package}/{SCHEMA}"], model.package)
    return Build(model, files, project.ledger, domain.output, warnings)


def read_domain(options: Options) -> Domain:
    """Read the sources, tailor them and resolve them."""
    source = options.sources[0]
    home = options.project or source.parent
    lock = _lock(home) or (options.output and _lock(options.output))
    overlay = load_overlay(options.overlay) if options.overlay else None
    owned = options.project or source.name == SCHEMA
    guidance, left_out = read_guidance(home) if owned else ({}, [])
    if any(path.suffix.lower() == ".zip" for path in options.sources):
        from .archive.contents import read_archive

        if len(options.sources) > 1:
            raise refusal("usage", source, "an archive is built alone", "add to it by an overlay")
        schema, packed_lock, packed = read_archive(source)
        schema = warn_of_all(schema) if options.existentials == "warn" else schema
        lock = (lock if options.project else None) or packed_lock
        guidance, warnings = {**packed, **guidance}, list[Diagnostic]()
    else:
        schema, warnings = read_sources(
            options.sources,
            options.import_folders,
            {**(read_prefixes(overlay) if overlay else {}), **(lock.prefixes if lock else {})},
            allow_missing_imports=options.allow_missing_imports,
            warn_of_existentials=options.existentials == "warn",
        )
    schema = identified(schema, options.name, _version(options, home), source, options.tag)
    output = options.output or (options.project or Path()) / "build" / schema.name
    lock = lock or _lock(output) or Lock()
    schema, renames = apply_overlay(schema, overlay, lock) if overlay else (schema, {})
    schema = allocate_names(schema, lock, renames)
    schema = with_rules(schema, options.rules) if options.rules else schema
    if options.only:
        schema = subset_with_rules(schema, classes_named(schema, options.only, "--only"))
    # Everything is emitted from the LinkML as it ships, so that it alone gives the same bytes.
    linkml = to_linkml(schema)
    model = resolve(from_linkml(linkml, source))
    check_rules(model, schema.rules)  # These know their lines, as those of the model do not.
    guidance = {path: content for path, content in guidance.items() if path != RULES}
    guidance |= (
        {RULES: to_yaml(rules_element(schema.rules, schema.classes))} if schema.rules else {}
    )
    refuse_credentials({RULES: guidance.get(RULES, b"")})
    return Domain(model, linkml, lock, guidance, output, warnings + left_out)


def classes_named(schema: Schema, names: Iterable[str], option: str) -> list[str]:
    """The IRIs of the classes that an option lists by name, CURIE or IRI."""
    named, curies = term_names(schema.classes, {}), Curies(schema.prefixes)
    chosen = {name: named.get(name) or curies.expand(name) for name in names}
    for name, iri in chosen.items():
        if iri not in schema.classes:
            cause = f"there is no class {name}"
            raise refusal("unknown-class", option, cause, suggestion(name, named))
    return list(chosen.values())


def _version(options: Options, home: Path) -> str:
    if options.version != FROM_TAG:
        return options.version
    from .repository import latest_tag

    return options.tag or latest_tag(home) or "0.0.0"


def _lock(folder: Path) -> Lock | None:
    path = folder / LOCK
    return Lock.parse(read_text(path), path) if path.is_file() else None
