"""Source files, in whichever language they are, as one schema."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ..linkml.documents import refuse_edits
from ..linkml.nodes import Node
from ..linkml.read import from_linkml, is_own
from ..runtime.errors import Diagnostic, InputError, refusal
from ..runtime.values.forms import Json
from ..schema.terms import Axiom, Schema, digest
from .contexts import Context, is_context
from .imports import Library
from .json_schema.reader import is_json_schema, read_json_schema
from .json_schema.resources import load_tree
from .linkml.reader import read_linkml
from .owl.existentials import warn_of_all
from .owl.ontology import read_ontology

_YAML = (".yaml", ".yml")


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
        trees = [(path, _tree(path)) for path in sources]
        if all(is_json_schema(tree) and not _is_linkml(tree) for _, tree in trees):
            schema, warnings = read_json_schema(trees, folders)
        elif any(path.suffix.lower() in _YAML or _is_linkml(tree) for path, tree in trees):
            schema, warnings = _linkml(trees, folders, allow_missing_imports)
        elif mixed := [path for path, tree in trees if is_json_schema(tree)]:
            raise refusal("usage", mixed[0], "a JSON Schema is built with others of its kind alone")
        else:
            contexts = [(path, tree) for path, tree in trees if is_context(tree)]
            schema, warnings = _owl(sources, contexts, folders, prefixes, allow_missing_imports)
    except InputError as error:
        raise InputError(*(_placed(each, sources[0]) for each in error.diagnostics)) from None
    return warn_of_all(schema) if warn_of_existentials else schema, warnings


def _placed(diagnostic: Diagnostic, source: Path) -> Diagnostic:
    return diagnostic if diagnostic.place else diagnostic._replace(place=str(source))


def _tree(path: Path) -> Json:
    """The content of a file of JSON or YAML, unless it is a graph in JSON-LD."""
    if path.suffix.lower() not in (".json", ".jsonld", ".schema", *_YAML):
        return None
    tree = load_tree(path)
    linked = isinstance(tree, dict) and not tree.keys().isdisjoint(("@context", "@graph", "@id"))
    return None if linked and not is_context(tree) else tree


def _is_linkml(tree: Json) -> bool:
    if not isinstance(tree, dict) or "$schema" in tree or "openapi" in tree or "@context" in tree:
        return False
    return any(key in tree for key in ("classes", "slots", "enums", "types", "imports", "prefixes"))


def _linkml(
    trees: Sequence[tuple[Path, Json]], folders: Sequence[Path], allow_missing: bool
) -> tuple[Schema, list[Diagnostic]]:
    path, tree = trees[0]
    if len(trees) > 1:
        raise refusal(
            "usage", path, "a LinkML schema is built alone", "list the others in its imports"
        )
    if not isinstance(tree, dict):
        raise refusal("wrong-kind", path, "this file holds no schema")
    if not is_own(tree):
        return read_linkml(path, tree, folders, allow_missing=allow_missing)
    schema = from_linkml(tree, path)
    if schema.documents:
        refuse_edits(Node(tree, path), schema, schema.documents)
    return schema, []


def _owl(
    sources: Sequence[Path],
    contexts: Sequence[tuple[Path, Json]],
    folders: Sequence[Path],
    prefixes: Mapping[str, str],
    allow_missing: bool,
) -> tuple[Schema, list[Diagnostic]]:
    closure = Library([path for path in sources if path not in dict(contexts)], folders).load()
    context = Context(contexts, Library(sources, folders).context) if contexts else None
    if context:
        closure.facts.add(context.declarations(closure.facts))
        prefixes = {**context.prefixes, **prefixes}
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
    schema = context.applied(schema) if context else schema
    texts = (f"Import <{iri}>" for iri in closure.unresolved)
    absent = {digest(text): Axiom(text, (), "The build went on without it.") for text in texts}
    warnings = [each._replace(severity="warning") for each in closure.unresolved.values()]
    return replace(schema, axioms={**schema.axioms, **absent}), warnings
