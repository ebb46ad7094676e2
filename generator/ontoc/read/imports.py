"""An ontology with all that it imports, found among local files and never on the network."""

import os.path
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import TypeAlias

from ..runtime.checking.facts import MemoryFacts
from ..runtime.errors import Diagnostic, InputError, refusal
from ..runtime.files.jsonld import LOCATION
from ..runtime.files.rdf import RdfReader, file_under
from ..runtime.files.text import read_bytes, read_text
from ..runtime.files.trees import parse_json
from ..runtime.values import iris
from ..runtime.values.forms import Json
from ..runtime.values.iris import OWL
from ..runtime.values.terms import Triple, spelling
from .catalogs import CATALOG, Catalog
from .downloads import Downloads
from .syntaxes.documents import read_document

_SUFFIXES = (
    *(".ttl", ".turtle", ".n3", ".trig", ".nt", ".nq", ".rdf", ".rdfs", ".xml", ".jsonld", ".json"),
    *(".owl", ".owx", ".ofn", ".omn", ".obo", ".shacl", ".txt"),
)
_BUILT_IN = frozenset(namespace.rstrip("#") for namespace in (iris.RDF, iris.RDFS, OWL, iris.XSD))
_HEADER = frozenset((iris.TYPE, OWL + "imports", OWL + "versionIRI"))
_ONTOLOGY = OWL + "Ontology"

Versions: TypeAlias = dict[frozenset[str], Path]
"""The files of one ontology, by their version IRIs."""


class MissingContext(InputError):
    """A JSON-LD file names a remote context, and no local file holds it."""

    def __init__(self, url: str, place: object = "") -> None:
        cause = f"no local file holds the JSON-LD context <{url}>"
        fix = f"list its file in {CATALOG}" if url.startswith("file:") else "run `ontoc fetch`"
        super().__init__(Diagnostic("missing-context", str(place), cause, fix))
        self.url = url


@dataclass
class Header:
    """What a file says of the ontologies in it."""

    ontologies: set[str] = field(default_factory=set)
    versions: set[tuple[str, str]] = field(default_factory=set)
    imports: set[str] = field(default_factory=set)
    importers: set[str] = field(default_factory=set)

    def watch(self, triples: Iterable[Triple]) -> Iterator[Triple]:
        for triple in triples:
            if triple[1] in _HEADER:
                subject, predicate, value = triple
                if predicate == iris.TYPE:
                    if value == _ONTOLOGY and not iris.is_blank(subject):
                        self.ontologies.add(subject)
                elif iris.is_iri(iri := spelling(value)[1].strip()):  # Some write it as text.
                    if predicate == OWL + "imports":
                        self.imports.add(iri)
                        self.importers.add(subject)
                    else:
                        self.versions.add((subject, iri))
            yield triple

    def own(self) -> list[str]:
        """The ontologies that the file holds. OWL 1 also gives that type to what it imports."""
        return sorted(self.ontologies - self.imports or self.ontologies & self.importers)

    def own_versions(self) -> frozenset[str]:
        own = self.own()
        return frozenset(_bare(version) for iri, version in self.versions if iri in own)

    def names(self) -> set[str]:
        """The IRIs by which the file can be imported."""
        return {*map(_bare, self.own()), *self.own_versions()}


@dataclass
class Closure:
    """The triples of some files and of their imports."""

    facts: MemoryFacts
    roots: list[str]
    """The IRIs of the ontologies that the files themselves hold."""
    unresolved: dict[str, Diagnostic]
    """Each import that is missing or broken, and why."""
    found: dict[str, Path]
    """The file of each import and of each remote context."""


class Library:
    """Where imports are looked for: catalogs, then downloads, then the files' own IRIs."""

    def __init__(self, sources: Sequence[Path], folders: Sequence[Path]) -> None:
        self._sources = sources
        self._folders = folders
        self._beside = list(dict.fromkeys(source.parent for source in sources))
        self._catalog = cache(Catalog.of)
        self._index = cache(self._read_index)
        self._unreadable: dict[Path, str] = {}
        self._found: dict[str, Path] = {}
        self.reader = RdfReader(self.context)

    def load(self) -> Closure:
        closure = Closure(MemoryFacts(), [], {}, self._found)
        loaded = set(_BUILT_IN)
        seen: set[Path] = set()
        wanted: deque[tuple[str, Path]] = deque()

        def add(triples: Iterable[Triple], path: Path) -> Header:
            header = Header()
            closure.facts.add(header.watch(triples))
            loaded.update(header.names())
            wanted.extend((iri, path) for iri in sorted(header.imports))
            return header

        problems: list[Diagnostic] = []
        for source in self._sources:
            try:
                if source.resolve() not in seen:
                    seen.add(source.resolve())
                    closure.roots += add(self._read(source), source).own()
            except MissingContext:
                raise
            except InputError as error:
                problems += error.diagnostics
        if problems:
            raise InputError(*problems)
        missing: dict[str, Path] = {}
        while wanted:
            iri, importer = wanted.popleft()
            # A relative import means another file in each folder.
            if _bare(iri) in loaded and not file_under(importer.parent, iri):
                continue
            if (path := self._find(iri, importer)) is None:
                missing.setdefault(iri, importer)
                continue
            loaded.add(_bare(iri))
            self._found[iri] = path
            if path.resolve() not in seen:
                seen.add(path.resolve())
                self._beside += [path.parent] * (path.parent not in self._beside)
                try:
                    add(list(self._read(path)), path)
                except MissingContext:
                    raise
                except InputError as error:
                    closure.unresolved[iri] = _broken(iri, error.diagnostics[0])
        for iri, importer in missing.items():
            if _bare(iri) not in loaded and not _is_merged(iri, closure.facts):
                closure.unresolved[iri] = self._missing(iri, importer)
        return closure

    def _read(self, path: Path) -> Iterator[Triple]:
        base = self._base(path)
        try:
            triples = iter(read_document(read_bytes(path), path, self.reader, base))
            first = next(triples, None)
        except MissingContext as missing:
            raise MissingContext(missing.url, path) from None
        if first is None:
            raise refusal("empty", path, "this file holds no triples")
        yield first
        yield from triples

    def _find(self, iri: str, importer: Path) -> Path | None:
        if named := file_under(importer.parent, iri) or self._listed(iri):
            return named
        versions = self._holders(iri)
        # Among several versions, only a version IRI can choose.
        holders = (
            path for own, path in versions.items() if len(versions) == 1 or _bare(iri) in own
        )
        elsewhere = (file_under(folder, iri) for folder in (*self._beside, *self._folders))
        return next(filter(None, chain(holders, elsewhere)), None)

    def _holders(self, iri: str) -> Versions:
        """The files that declare an IRI in the first folder with any: one for each version."""
        indexes = map(self._index, (*self._beside, *self._folders))
        return next((index[_bare(iri)] for index in indexes if _bare(iri) in index), {})

    def _missing(self, iri: str, importer: Path) -> Diagnostic:
        if holders := self._holders(iri):
            files = ", ".join(sorted(map(str, holders.values())))
            cause = f"<{iri}> is imported, and several versions of it are at hand: {files}"
            fix = f"import one by its version IRI, or choose one in {CATALOG}"
            return Diagnostic("ambiguous-import", str(importer), cause, fix)
        cause = f"<{iri}> is imported, and no local file declares it"
        if listed := next(self._catalogued(iri), None):
            cause += f"; the catalog names {listed}, which is absent"
        stem = _bare(iri).rpartition("/")[2].partition(".")[0].lower()
        for path, place in self._unreadable.items():
            if path.stem.lower() == stem:
                cause += f"; {place} cannot be read"
        fix = "run `ontoc fetch`, or point --imports at the folder that holds it"
        return Diagnostic("missing-import", str(importer), cause, fix)

    def _catalogued(self, iri: str) -> Iterator[Path]:
        folders = (*self._beside, *self._folders)
        return filter(None, (self._catalog(folder).file(iri) for folder in folders))

    def _listed(self, iri: str) -> Path | None:
        listed = next(filter(os.path.isfile, self._catalogued(iri)), None)
        return listed or next(filter(None, (each.file(iri) for each in self._downloads)), None)

    def context(self, url: str) -> Json:
        """The local copy of a remote JSON-LD context."""
        path = self._listed(url)
        if path is None:
            raise MissingContext(url)
        self._found[url] = path
        context = parse_json(read_text(path), path)
        if isinstance(context, dict) and (base := self._base(path)):
            return {**context, LOCATION: base}
        return context

    def _base(self, path: Path) -> str:
        return next(filter(None, (each.base(path) for each in self._downloads)), "")

    @cached_property
    def _downloads(self) -> list[Downloads]:
        return [Downloads(folder) for folder in self._folders]

    def _read_index(self, folder: Path) -> dict[str, Versions]:
        """The files of a folder, by each IRI that they declare. Sound ones come first."""
        files = sorted(folder.rglob("*") if folder in self._folders else folder.glob("*"))
        headers = {
            path: self._header(path)
            for path in files
            if path.suffix.lower() in _SUFFIXES and path not in self._sources
        }
        index: dict[str, Versions] = {}
        for path in sorted(headers, key=self._unreadable.__contains__):
            for name in headers[path].names():
                index.setdefault(name, {}).setdefault(headers[path].own_versions(), path)
        return index

    def _header(self, path: Path) -> Header:
        """As much as can be read. If the file is imported, its error is reported then."""
        header = Header()
        try:
            # Data often lies beside an ontology, and may be far larger.
            if os.path.isfile(path) and (
                path.suffix.lower() in (".owl", ".obo") or b"Ontology" in read_bytes(path)
            ):
                deque(header.watch(self._read(path)), maxlen=0)
        except InputError as error:
            self._unreadable[path] = error.diagnostics[0].place
        return header


def _broken(iri: str, fault: Diagnostic) -> Diagnostic:
    cause = f"<{iri}> is imported, and this file of it is broken: {fault.cause}"
    return Diagnostic("broken-import", fault.place, cause, fault.fix or "repair it")


def _is_merged(iri: str, facts: MemoryFacts) -> bool:
    """Whether an import's own header is there, as in a file that joins several ontologies."""
    said = facts.outgoing(iri)
    return _ONTOLOGY in said.get(iris.TYPE, ()) and len(said) > 1


def _bare(iri: str) -> str:
    """An IRI without what leaves it the same ontology. The OBO library has two for each."""
    if iri.startswith("http://purl.obolibrary.org/obo/") and iri.endswith(".obo"):
        return iri.removesuffix(".obo") + ".owl"
    return iri.rstrip("#/")
