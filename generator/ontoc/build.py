"""A build, from source files to the files of a project. Nothing here writes to the output."""

from collections.abc import Generator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from . import __version__
from .archive.guidance import refuse_credentials
from .config import RULES, SCHEMA, Options
from .emit.languages.data import json_file, to_yaml
from .emit.ledger import Ledger
from .emit.project import emit_project
from .linkml.read import from_linkml
from .linkml.rules import rules_element
from .model.resolve import Model, resolve
from .read.owl.existentials import is_open_world
from .rules.checked import check_rules
from .runtime.errors import Diagnostic, refusal
from .runtime.values.forms import Json
from .tailor.names import LOCK, Lock
from .translation import Translation, translate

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


def compile_package(options: Options, translation: Translation | None = None) -> Build:
    """Compile the sources, or their translation. It raises `InputError` if they are unusable."""
    targets: list[str] = []
    if options.also:
        from .also import further_files, known_targets

        targets = known_targets(options.also)
    domain = read_domain(options, translation)
    model, warnings = domain.model, list(domain.warnings)
    with _within_depth(options):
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


def read_domain(options: Options, translation: Translation | None = None) -> Domain:
    """Read the sources, tailor them and resolve them."""
    linkml, rules, lock, guidance, output, warnings = translation or translate(options)
    # Everything is emitted from the LinkML as it ships, so that it alone gives the same bytes.
    with _within_depth(options):
        model = resolve(from_linkml(linkml, options.sources[0]))
    check_rules(model, rules)
    guidance = {path: content for path, content in guidance.items() if path != RULES}
    guidance |= {RULES: to_yaml(rules_element(rules, model.schema.classes))} if rules else {}
    refuse_credentials({RULES: guidance.get(RULES, b"")})
    return Domain(model, linkml, lock, guidance, output, warnings)


@contextmanager
def _within_depth(options: Options) -> Generator[None]:
    """The readers limit how deep one definition nests, but a chain of them has no such end."""
    try:
        yield
    except RecursionError:
        cause = "its definitions rest on one another in a chain of hundreds"
        raise refusal("too-deep", options.sources[0], cause) from None
