"""The verdict on a document: as a value, in a file, or as the nodes of a graph."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, cast
from weakref import WeakKeyDictionary

from ..checking.violations import Violation
from ..errors import Diagnostic, InputError, refusal
from ..hierarchy import reachable
from ..values import iris
from ..values.forms import Json
from ..vocabulary import PACKAGE, vocabulary
from .reports import Check, faults_of, violations_of
from .terms import POSITION
from .values import designation, plain

if TYPE_CHECKING:
    from ..checking.checker import Checker
    from .graphs import TreeReader


@cache
def check_named(name: str) -> Check:
    return cast("Check", getattr(import_module(f"{PACKAGE}.rules._documents"), name))


def check(document: object, name: str, identifier: str = "") -> list[Violation]:
    """The violations of a model or a JSON value, by one function of `rules._documents`."""
    value = plain(document)
    faults = faults_of(check_named(name), value)
    if not faults:
        return []
    entity = value.get(identifier) if identifier and isinstance(value, dict) else None
    return violations_of(faults, entity if isinstance(entity, str) else "")


def check_designated(value: Json, key: str, checks: Mapping[str, str]) -> "Check | None":
    """The first of some checks whose class a document's designator names."""
    name = designation(value, key, checks)
    return check_named(name) if name else None


def check_of(iri: str) -> Check:
    return check_named(vocabulary().classes[iri].get("check", ""))


def trees_in(path: Path) -> list[Json] | None:
    """The documents in a file, or `None` if it holds RDF."""
    from ..files.rdf import looks_like_json
    from ..files.text import decode, read_bytes
    from ..files.trees import parse_json, parse_json_lines, parse_yaml

    data, suffix, terms = read_bytes(path), path.suffix.lower(), vocabulary()
    trees: list[Json]
    if suffix in (".yaml", ".yml"):
        trees = [tree for tree in parse_yaml(decode(data, path), path) if tree is not None]
    elif suffix in (".jsonl", ".ndjson"):
        trees = parse_json_lines(decode(data, path), path)
    elif suffix == ".jsonld" and "@context" not in terms.property_keyed:
        return None
    elif suffix in (".json", ".jsonld") or looks_like_json(data):
        trees = [parse_json(decode(data, path), path)]
        if isinstance(trees[0], dict) and trees[0].keys() == {"@context", "@graph"}:
            return None
    else:
        return None
    if terms.documents["lists"]:
        trees = [item for tree in trees for item in (tree if isinstance(tree, list) else [tree])]
    if not trees:
        raise refusal("empty", path, "this file holds no data")
    return trees


def class_of(tree: Json, path: object) -> str:
    """The class that a document's designator names, or else the root."""
    documents = vocabulary().documents
    for key, classes in documents["designators"].items():
        if iri := designation(tree, key, classes):
            return iri
    if not documents["root"]:
        cause = "the schema has no one root class"
        raise refusal("no-class", path, cause, "name the document's class with --class")
    return documents["root"]


def check_files(paths: Sequence[Path], iri: str | None) -> tuple[list[Violation], list[Path]]:
    """The violations in the files of documents, and the files that hold RDF instead.

    The `entity` of each is its file, with the document's number if the file has several.
    """
    found: list[Violation] = []
    graphs: list[Path] = []
    problems: list[Diagnostic] = []
    for path in paths:
        try:
            trees = trees_in(path)
            graphs += [path] * (trees is None)
            for number, tree in enumerate(trees or (), start=1):
                place = f"{path}#{number}" if trees and len(trees) > 1 else str(path)
                found += violations_of(
                    faults_of(check_of(iri or class_of(tree, path)), tree), place
                )
        except InputError as error:
            problems += [each._replace(place=each.place or str(path)) for each in error.diagnostics]
    if problems:
        raise InputError(*problems)
    return found, graphs


_readers: "WeakKeyDictionary[Checker, tuple[object, TreeReader]]" = WeakKeyDictionary()


@cache
def _nesting() -> frozenset[str]:
    return frozenset(iri for iri, entry in vocabulary().properties.items() if "inlined" in entry)


def check_node(graph: "Checker", node: str) -> None:
    """Check each document that a node is part of, unless this run has done so already."""
    from .graphs import TreeReader

    facts = graph.facts
    run, reader = _readers.get(graph, (None, None))
    if reader is None or run is not graph.violations:
        reader = TreeReader(facts.outgoing)
        _readers[graph] = graph.violations, reader

    def holders(each: str) -> Iterable[str]:
        paths = facts.incoming(each, _nesting())
        return [holder for path in paths for holder in facts.subjects(each, path)]

    above = [] if node in reader.covered else reachable([node], holders)
    for top in (*(each for each in above if not holders(each)), node):
        if top in reader.covered or (POSITION in facts.outgoing(top) and iris.is_blank(top)):
            continue
        models = reader.models(top)
        for model in models:
            faults = faults_of(check_named(model.class_check), reader.read(top, model))
            graph.violations += violations_of(faults, top)
        if not models and top == node:
            words = "it has no class of the schema", "give it one", vocabulary().tables["name"]
            graph.violations.append(Violation("no-class", "error", node, iris.TYPE, None, *words))
