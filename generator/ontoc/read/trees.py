"""Sources in JSON or YAML: which language each is in, and the schema of those of documents."""

from collections.abc import Sequence
from pathlib import Path

from ..linkml.documents import refuse_edits
from ..linkml.nodes import Node
from ..linkml.read import from_linkml, is_own
from ..runtime.errors import Diagnostic, refusal
from ..runtime.values.forms import Json
from ..schema.terms import Schema
from .contexts import is_context
from .json_schema.reader import is_json_schema, read_json_schema
from .json_schema.resources import is_yaml, load_tree
from .linkml.reader import read_linkml


def read_trees(
    trees: Sequence[tuple[Path, Json]], folders: Sequence[Path], allow_missing: bool
) -> tuple[Schema, list[Diagnostic]] | None:
    """The schema of JSON Schemas or of LinkML. Nothing if the sources are RDF and its contexts."""
    if all(is_json_schema(tree) and not _is_linkml(tree) for _, tree in trees):
        return read_json_schema(trees, folders)
    if any(is_yaml(path) or _is_linkml(tree) for path, tree in trees):
        return _linkml(trees, folders, allow_missing)
    if mixed := [path for path, tree in trees if is_json_schema(tree)]:
        raise refusal("usage", mixed[0], "a JSON Schema is built with others of its kind alone")
    return None


def tree_of(path: Path) -> Json:
    """The content of a file of JSON or YAML, unless it is a graph in JSON-LD."""
    tree = load_tree(path)
    linked = isinstance(tree, dict) and not tree.keys().isdisjoint(("@context", "@graph", "@id"))
    return None if linked and not is_context(tree) else tree


def is_rdf(path: Path) -> bool:
    """Whether a file of JSON or YAML is JSON-LD, or a context for it."""
    tree = tree_of(path)
    return not (is_yaml(path) or _is_linkml(tree) or is_json_schema(tree))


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
