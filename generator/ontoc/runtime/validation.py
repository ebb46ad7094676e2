"""The verdict on files of data."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from os import PathLike
from pathlib import Path

from .bulk import AHEAD, batches, uncollected
from .checking.graphs import check_graph
from .checking.violations import Violation, lowered
from .documents.context import needs_source_context, own_context, with_context
from .documents.reading import DocumentReader
from .errors import Diagnostic, InputError, refusal, suggestion
from .files.rdf import RdfReader, looks_like_json
from .files.text import decode, read_bytes, read_text
from .files.trees import parse_json, parse_json_lines, parse_yaml, resolved
from .values.forms import Json
from .values.terms import Triple
from .vocabulary import vocabulary

_YAML = (".yaml", ".yml")


class DataReader:
    """Reads files of any supported kind as one graph."""

    def __init__(
        self, default_class: str | None = None, contexts: Mapping[str, Path] | None = None
    ) -> None:
        terms = vocabulary()
        self.default_class = default_class and terms.class_iri(default_class)
        if default_class and self.default_class not in terms.classes:
            fix = suggestion(default_class, terms.class_named)
            raise refusal("unknown-class", "--class", f"there is no class {default_class}", fix)
        self._contexts = contexts or {}
        self._rdf = RdfReader(self._context)
        self._documents = DocumentReader(terms)
        self.violations = self._documents.violations
        """The faults in the JSON form of the documents read so far."""

    def read(self, paths: Sequence[Path]) -> Iterator[Triple]:
        """The triples of all the files. It raises after the last one, if any was unusable."""
        return chain.from_iterable(self._batches(paths))

    def _batches(self, paths: Sequence[Path]) -> Iterator[list[Triple]]:
        problems: list[Diagnostic] = []
        for number, path in enumerate(paths, start=1):
            self._documents.scope = f"file{number}" if len(paths) > 1 else "file"
            try:
                triples = batches(self._file(path), AHEAD)
                first = next(triples, list[Triple]())
                if not first and not self.violations:
                    raise refusal("empty", path, "this file holds no data")
                yield first
                yield from triples
            except InputError as error:
                problems += _faults_of(path, error)
        if problems:
            raise InputError(*problems)

    def _file(self, path: Path) -> Iterator[Triple]:
        data, suffix = read_bytes(path), path.suffix.lower()
        if vocabulary().has_documents:
            from .trees.checking import trees_in

            if (trees := trees_in(path)) is not None:
                return self.read_items(trees, path)
            if suffix in (".json", ".jsonld"):
                return self._rdf.read_jsonld(parse_json(decode(data, path), path), path)
        if suffix in _YAML:
            return self._trees(parse_yaml(decode(data, path), path, resolve=False), path)
        if suffix in (".jsonl", ".ndjson"):
            return self._trees(parse_json_lines(decode(data, path), path), path)
        if suffix in (".json", ".jsonld") or looks_like_json(data):
            return self._trees([parse_json(decode(data, path), path)], path)
        return self._rdf.read(path, data)

    def _trees(self, trees: list[Json], path: Path) -> Iterator[Triple]:
        items = [item for tree in trees for item in (tree if isinstance(tree, list) else [tree])]
        return self.read_items(items, path)

    def read_items(self, items: Iterable[Json], path: Path) -> Iterator[Triple]:
        """The triples of a file's documents, as they come."""
        linked: list[Json] = []
        of_documents, is_yaml = vocabulary().has_documents, path.suffix.lower() in _YAML
        for number, item in enumerate(items, start=1):
            if of_documents:
                from .trees.checking import class_of
                from .trees.graphs import Tree, model_of

                self._documents.read(
                    Tree(model_of(self.default_class or class_of(item, path)), item)
                )
                yield from self._documents.triples
                self._documents.triples.clear()
                continue
            if item is None:
                continue
            if not isinstance(item, dict):
                raise refusal("wrong-kind", path, f"item {number} is not an object")
            if _has_keyword(item) or needs_source_context(item):
                # Under a context of its own, no property says what a bare scalar is.
                linked.append(resolved(item) if is_yaml and "@context" in item else item)
            elif "type" in item or self.default_class:
                named = {**item, "id": f"_:item-{number}"} if item.get("id") is None else item
                self._documents.read(named, self.default_class)
                yield from self._documents.triples
                self._documents.triples.clear()
            else:
                fix = "give it a `type`, or name its class with --class"
                raise refusal("no-class", path, f"item {number} has no type", fix)
        if linked:
            yield from self._rdf.read_jsonld(with_context(linked), path)

    def _context(self, url: str) -> Json:
        path = self._contexts.get(url) or self._contexts.get(url.rstrip("/"))
        return parse_json(read_text(path), path) if path else own_context(url)


def _faults_of(path: Path, error: InputError) -> list[Diagnostic]:
    from .sources.sheets import SUFFIXES

    is_not_rdf = error.diagnostics[0].code in ("syntax", "encoding")
    if is_not_rdf and path.suffix.lower() in SUFFIXES:
        fix = "check it by `load --mapping FILE --dry-run`"
        return [Diagnostic("wrong-kind", str(path), "a table is read through a mapping", fix)]
    return [each._replace(place=each.place or str(path)) for each in error.diagnostics]


def _has_keyword(item: Mapping[str, Json]) -> bool:
    return "@" in "".join(item) and any(key.startswith("@") for key in item)


def validate_files(
    paths: str | PathLike[str] | Sequence[str | PathLike[str]],
    *,
    default_class: str | None = None,
    contexts: Mapping[str, Path] | None = None,
    allow: Collection[str] = (),
) -> list[Violation]:
    """The violations in files that make one graph. Those with a code in `allow` only warn."""
    files = [Path(each) for each in ([paths] if isinstance(paths, str | PathLike) else paths)]
    reader = DataReader(default_class, contexts)
    with uncollected():
        dangling = "dangling-reference" in allow
        found: list[Violation] = []
        if vocabulary().has_documents:
            from .trees.checking import check_files

            found, files = check_files(files, reader.default_class)
        if files:
            found += check_graph(vocabulary(), reader.read(files), allow_dangling=dangling)
    return lowered((*reader.violations, *found), allow)
