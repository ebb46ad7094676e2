"""Packs a domain into an archive."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from ..archive.contents import SUFFIX, Archive, archive_bytes
from ..archive.entities import entities_of, without_entities
from ..build import read_domain
from ..config import Options
from ..model.resolve import Model
from ..output import replace_file
from ..runtime.commands import counted
from ..runtime.errors import Diagnostic, refusal
from ..runtime.values import iris
from ..translation import classes_named


def pack(options: Options, target: Path) -> tuple[Path, list[Diagnostic]]:
    """Write the archive to a file or into a folder. The warnings say what it leaves out."""
    domain = read_domain(options)
    model = domain.model
    entities = entities_of(model, classes_named(model.schema, options.code_lists, "--code-lists"))
    schema = without_entities(model.schema, entities)
    # The lock remembers every individual that the sources ever had, and so would name entities.
    names = {iri: term.names for iri, term in schema.individuals.items() if term.names.snake}
    lock = replace(domain.lock, sections={**domain.lock.sections, "individuals": names})
    content = archive_bytes(Archive(schema, lock, domain.guidance))
    path = target if target.suffix.lower() == ".zip" else target / (schema.name + SUFFIX)
    if path.resolve() in (source.resolve() for source in options.sources):
        raise refusal("output", path, "the archive would replace its source", "choose another -o")
    path.parent.mkdir(parents=True, exist_ok=True)
    replace_file(path, content)
    kept = {iri for iri, term in schema.individuals.items() if iris.TYPE in term.facts}
    warnings = list(domain.warnings)
    if kept:
        cause = f"it keeps {_census(model, kept)} as vocabulary"
        warnings.append(Diagnostic("individuals-kept", "", cause, "", "note"))
    if entities:
        cause = f"it leaves out {_census(model, entities)} as entities"
        fix = "if a class's individuals are vocabulary, such as units, name it in --code-lists"
        warnings.append(Diagnostic("entities-left-out", "", cause, fix, "warning"))
    return path, warnings


def _census(model: Model, individuals: set[str]) -> str:
    facts = (model.schema.individuals[iri].facts for iri in sorted(individuals))
    classes = Counter(model.name(str(iri)) for each in facts for iri in each[iris.TYPE])
    kinds = ", ".join(f"{name} {count:,}" for name, count in classes.most_common(8))
    return f"{counted(len(individuals), 'individual')} ({kinds})"
