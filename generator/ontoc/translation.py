"""The first half of a build: from source files to LinkML, tailored and named."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from .config import CONFIG, FROM_TAG, SCHEMA, Options
from .identity import identified
from .linkml.read import read_prefixes
from .linkml.write import to_linkml
from .parallel import in_parallel
from .runtime.errors import Diagnostic, InputError, refusal, suggestion
from .runtime.files.text import read_text
from .runtime.values.forms import Json
from .schema.prefixes import Curies
from .schema.rules import Rule
from .schema.terms import Schema
from .tailor.names import LOCK, Lock, allocate_names, term_names
from .tailor.overlay import apply_overlay, load_overlay

_OVERLAY = "overlay.yaml"


class Translation(NamedTuple):
    """All that the sources say, as plain data."""

    linkml: dict[str, Json]
    rules: tuple[Rule, ...]
    """These know their lines, as those in the LinkML do not."""
    lock: Lock
    guidance: Mapping[str, bytes]
    """The prompts and skills, by path."""
    output: Path
    warnings: list[Diagnostic]


def translate(options: Options) -> Translation:
    """Read the sources and tailor them. It raises `InputError` if they are unusable."""
    source = options.sources[0]
    home = options.project or source.parent
    lock = _lock(home) or (options.output and _lock(options.output))
    overlay = load_overlay(options.overlay) if options.overlay else None
    guidance, notes = _beside(options, home)
    if any(path.suffix.lower() == ".zip" for path in options.sources):
        from .archive.contents import read_archive
        from .read.owl.existentials import warn_of_all

        if len(options.sources) > 1:
            raise refusal("usage", source, "an archive is built alone", "add to it by an overlay")
        schema, packed_lock, packed = read_archive(source)
        schema = warn_of_all(schema) if options.existentials == "warn" else schema
        lock = (lock if options.project else None) or packed_lock
        guidance, warnings = {**packed, **guidance}, list[Diagnostic]()
    else:
        from .read.sources import read_sources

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
    schema, renames = apply_overlay(schema, overlay, lock, warnings) if overlay else (schema, {})
    schema = allocate_names(schema, lock, renames)
    if options.rules:
        from .rules.loading import with_rules

        schema = with_rules(schema, options.rules)
    if options.only:
        from .rules.loading import subset_with_rules

        schema = subset_with_rules(schema, classes_named(schema, options.only, "--only"))
    return Translation(to_linkml(schema), schema.rules, lock, guidance, output, warnings + notes)


def translate_during(job: Callable[[], object], options: Options) -> Translation:
    """The same, by a second process if there can be one, while this one does a job."""

    def attempt() -> Translation | InputError:
        try:
            return translate(options)
        except InputError as error:
            return InputError(*error.diagnostics)

    _, outcome = in_parallel([job, attempt], worthwhile=True)
    if isinstance(outcome, InputError):
        raise outcome
    assert isinstance(outcome, Translation)
    return outcome


def classes_named(schema: Schema, names: Iterable[str], option: str) -> list[str]:
    """The IRIs of the classes that an option lists by name, CURIE or IRI."""
    named, curies = term_names(schema.classes, {}), Curies(schema.prefixes)
    chosen = {name: named.get(name) or curies.expand(name) for name in names}
    for name, iri in chosen.items():
        if iri not in schema.classes:
            cause = f"there is no class {name}"
            raise refusal("unknown-class", option, cause, suggestion(name, named))
    return list(chosen.values())


def _beside(options: Options, home: Path) -> tuple[dict[str, bytes], list[Diagnostic]]:
    """The prompts and skills of a project, and a word on each file of it that goes unused."""
    if not options.project and options.sources[0].name != SCHEMA:
        return {}, []
    from .archive.guidance import read_guidance

    guidance, unused = read_guidance(home)
    if options.project and not options.overlay and (home / _OVERLAY).is_file():
        fix = f'add overlay = "{_OVERLAY}" to {CONFIG}'
        unused.append(
            Diagnostic("unused", str(home / _OVERLAY), "it is not applied", fix, "warning")
        )
    return guidance, unused


def _version(options: Options, home: Path) -> str:
    if options.version != FROM_TAG:
        return options.version
    from .repository import latest_tag

    return options.tag or latest_tag(home) or "0.0.0"


def _lock(folder: Path) -> Lock | None:
    path = folder / LOCK
    return Lock.parse(read_text(path), path) if path.is_file() else None
