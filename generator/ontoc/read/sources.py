"""Source files, in whichever language they are, as one schema."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ..linkml.read import from_linkml
from ..runtime.errors import Diagnostic, InputError, refusal
from ..runtime.files.text import read_text
from ..runtime.files.trees import parse_yaml
from ..schema.terms import Axiom, Schema, digest
from .imports import Library
from .owl.existentials import warn_of_all
from .owl.ontology import read_ontology


def read_sources(
    sources: Sequence[Path],
    folders: Sequence[Path],
    prefixes: Mapping[str, str],
    *,
    allow_missing_imports: bool,
    warn_of_existentials: bool,
) -> tuple[Schema, list[Diagnostic]]:
    """The schema, and a warning for each import that it had to do without."""
    try:
        if any(path.suffix.lower() in (".yaml", ".yml") for path in sources):
            schema, warnings = _linkml(sources), list[Diagnostic]()
        else:
            schema, warnings = _owl(sources, folders, prefixes, allow_missing_imports)
    except InputError as error:
        raise InputError(*(_placed(each, sources[0]) for each in error.diagnostics)) from None
    return warn_of_all(schema) if warn_of_existentials else schema, warnings


def _placed(diagnostic: Diagnostic, source: Path) -> Diagnostic:
    return diagnostic if diagnostic.place else diagnostic._replace(place=str(source))


def _linkml(sources: Sequence[Path]) -> Schema:
    if len(sources) > 1:
        raise refusal("usage", sources[0], "a LinkML schema is built alone")
    documents = parse_yaml(read_text(sources[0]), sources[0])
    if len(documents) != 1 or not isinstance(documents[0], dict):
        raise refusal(
            "wrong-kind" if documents else "empty", sources[0], "this file holds no schema"
        )
    return from_linkml(documents[0], sources[0])


def _owl(
    sources: Sequence[Path],
    folders: Sequence[Path],
    prefixes: Mapping[str, str],
    allow_missing: bool,
) -> tuple[Schema, list[Diagnostic]]:
    closure = Library(sources, folders).load()
    if closure.unresolved and not allow_missing:
        way_on = "; or go on without its constraints, by --allow-missing-imports"
        raise InputError(
            *(each._replace(fix=each.fix + way_on) for each in closure.unresolved.values())
        )
    schema = read_ontology(closure.facts.nodes, closure.roots, prefixes)
    if not (schema.classes or schema.properties or schema.individuals or schema.axioms):
        cause = "it defines no class and no property"
        raise refusal(
            "wrong-kind", sources[0], cause, "give the ontology here, and its data to `validate`"
        )
    texts = (f"Import <{iri}>" for iri in closure.unresolved)
    absent = {digest(text): Axiom(text, (), "The build went on without it.") for text in texts}
    warnings = [each._replace(severity="warning") for each in closure.unresolved.values()]
    return replace(schema, axioms={**schema.axioms, **absent}), warnings
