"""Source files, in whichever language they are, as one schema."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ..runtime.errors import Diagnostic, InputError, refusal
from ..runtime.values.forms import Json
from ..schema.terms import Axiom, Schema, digest
from .imports import Library
from .owl.existentials import warn_of_all
from .owl.graph import OntologyGraph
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
        schema, warnings = _read(sources, folders, prefixes, allow_missing_imports)
    except InputError as error:
        raise InputError(*(_placed(each, sources[0]) for each in error.diagnostics)) from None
    return warn_of_all(schema) if warn_of_existentials else schema, warnings


def _placed(diagnostic: Diagnostic, source: Path) -> Diagnostic:
    return diagnostic if diagnostic.place else diagnostic._replace(place=str(source))


def _read(
    sources: Sequence[Path],
    folders: Sequence[Path],
    prefixes: Mapping[str, str],
    allow_missing: bool,
) -> tuple[Schema, list[Diagnostic]]:
    if not any(map(is_tree, sources)):
        return _owl(sources, [], folders, prefixes, allow_missing)
    from .contexts import is_context
    from .trees import read_trees, tree_of

    trees = [(path, tree_of(path) if is_tree(path) else None) for path in sources]
    contexts = [(path, tree) for path, tree in trees if is_context(tree)]
    read = read_trees(trees, folders, allow_missing)
    return read or _owl(sources, contexts, folders, prefixes, allow_missing)


def is_tree(path: Path) -> bool:
    return path.suffix.lower() in (".json", ".jsonld", ".schema", ".yaml", ".yml")


def _owl(
    sources: Sequence[Path],
    contexts: Sequence[tuple[Path, Json]],
    folders: Sequence[Path],
    prefixes: Mapping[str, str],
    allow_missing: bool,
) -> tuple[Schema, list[Diagnostic]]:
    closure = Library([path for path in sources if path not in dict(contexts)], folders).load()
    context = None
    if contexts:
        from .contexts import Context

        context = Context(contexts, Library(sources, folders).context)
        closure.facts.add(context.declarations(closure.facts))
        prefixes = {**context.prefixes, **prefixes}
    if closure.unresolved and not allow_missing:
        way_on = "; or go on without its constraints, by --allow-missing-imports"
        raise InputError(
            *(each._replace(fix=each.fix + way_on) for each in closure.unresolved.values())
        )
    graph = OntologyGraph(closure.facts.nodes, lacks_imports=bool(closure.unresolved))
    schema = read_ontology(graph, closure.roots, prefixes)
    if not (schema.classes or schema.properties or schema.individuals or schema.axioms):
        cause = "it defines no class and no property"
        raise refusal(
            "wrong-kind", sources[0], cause, "give the ontology here, and its data to `validate`"
        )
    schema = context.applied(schema) if context else schema
    texts = (f"Import <{iri}>" for iri in closure.unresolved)
    absent = {digest(text): Axiom(text, (), "The build went on without it.") for text in texts}
    warnings = [each._replace(severity="warning") for each in closure.unresolved.values()]
    return replace(schema, axioms={**schema.axioms, **absent}), warnings
