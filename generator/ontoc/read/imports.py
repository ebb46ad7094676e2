"""An ontology with all that it imports, found among local files and never on the network."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote, urlsplit

from ..runtime.checking.facts import MemoryFacts
from ..runtime.errors import Diagnostic, InputError, refusal
from ..runtime.files.rdf import RdfReader
from ..runtime.files.rdfxml import parse_xml
from ..runtime.files.text import read_bytes, read_text
from ..runtime.files.trees import parse_json
from ..runtime.values import iris
from ..runtime.values.forms import Json
from ..runtime.values.iris import OWL
from ..runtime.values.terms import Triple
from .downloads import Downloads

CATALOG = "catalog-v001.xml"
_CATALOG_URI = "{urn:oasis:names:tc:entity:xmlns:xml:catalog}uri"
_SUFFIXES = (".ttl", ".owl", ".rdf", ".rdfs", ".xml", ".nt", ".nq", ".n3", ".trig", ".jsonld")
_BUILT_IN = frozenset(namespace.rstrip("#") for namespace in (iris.RDF, iris.RDFS, OWL, iris.XSD))
_HEADER = frozenset((iris.TYPE, OWL + "imports", OWL + "versionIRI"))


class MissingContext(InputError):
    """A JSON-LD file names a remote context, and no local file holds it."""

    def __init__(self, url: str) -> None:
        cause = f"the JSON-LD context <{url}> is remote, and no local file holds it"
        super().__init__(Diagnostic("missing-context", "", cause, "run `ontoc fetch`"))
        self.url = url


@dataclass
class Header:
    """What a file says of the ontologies in it."""

    ontologies: set[str] = field(default_factory=set)
    versions: set[str] = field(default_factory=set)
    imports: set[str] = field(default_factory=set)

    def watch(self, triples: Iterable[Triple]) -> Iterator[Triple]:
        for triple in triples:
            if triple[1] in _HEADER and isinstance(value := triple[2], str):
                if triple[1] != iris.TYPE:
                    (self.imports if triple[1] == OWL + "imports" else self.versions).add(value)
                elif value == OWL + "Ontology" and not iris.is_blank(triple[0]):
                    self.ontologies.add(triple[0])
            yield triple


@dataclass
class Closure:
    """The triples of some files and of their imports."""

    facts: MemoryFacts
    roots: list[str]
    """The IRIs of the ontologies that the files themselves hold."""
    unresolved: dict[str, Diagnostic]
    """Each import that is missing or broken, and why."""


class Library:
    """Where imports are looked for: catalogs, then downloads, then the files' own IRIs."""

    def __init__(self, sources: Sequence[Path], folders: Sequence[Path]) -> None:
        self._sources = sources
        self._folders = folders
        self._beside = list(dict.fromkeys(source.parent for source in sources))
        self.reader = RdfReader(self._context)

    def load(self) -> Closure:
        closure = Closure(MemoryFacts(), [], {})
        loaded = {_bare(iri) for iri in _BUILT_IN}
        seen = {source.resolve() for source in self._sources}
        wanted: list[tuple[str, Path]] = []

        def add(triples: Iterable[Triple], path: Path) -> Header:
            header = Header()
            closure.facts.add(header.watch(triples))
            loaded.update(map(_bare, header.ontologies | header.versions))
            wanted.extend((iri, path) for iri in sorted(header.imports))
            return header

        problems: list[Diagnostic] = []
        for source in self._sources:
            try:
                header = add(self._read(source), source)
                closure.roots += sorted(header.ontologies - header.imports or header.ontologies)
            except MissingContext:
                raise
            except InputError as error:
                problems += error.diagnostics
        if problems:
            raise InputError(*problems)
        while wanted:
            iri, importer = wanted.pop(0)
            if _bare(iri) in loaded:
                continue
            loaded.add(_bare(iri))
            path = self._find(iri, importer)
            if path is None:
                cause = f"<{iri}> is imported, and no local file declares it"
                fix = "run `ontoc fetch`, or point --imports at the folder that holds it"
                closure.unresolved[iri] = Diagnostic("missing-import", str(importer), cause, fix)
            elif path.resolve() not in seen:
                seen.add(path.resolve())
                try:
                    add(list(self._read(path)), path)
                except MissingContext:
                    raise
                except InputError as error:
                    place, cause = error.diagnostics[0][1:3]
                    cause = f"<{iri}> is imported, and this file of it is broken: {cause}"
                    closure.unresolved[iri] = Diagnostic("broken-import", place, cause, "repair it")
        return closure

    def _read(self, path: Path) -> Iterator[Triple]:
        triples = self.reader.read(path)
        first = next(triples, None)
        if first is None:
            raise refusal("empty", path, "this file holds no triples")
        yield first
        yield from triples

    def _find(self, iri: str, importer: Path) -> Path | None:
        if iri.startswith("file:"):
            beside = importer.parent / Path(unquote(urlsplit(iri).path)).name
            if beside.is_file():
                return beside
        return self._listed(iri) or self._declared.get(_bare(iri))

    def _listed(self, iri: str) -> Path | None:
        listed = self._catalog.get(_bare(iri))
        if listed and listed.is_file():
            return listed
        return next(filter(None, (each.file(iri) for each in self._downloads)), None)

    def _context(self, url: str) -> Json:
        path = self._listed(url)
        if path is None:
            raise MissingContext(url)
        return parse_json(read_text(path), path)

    @cached_property
    def _downloads(self) -> list[Downloads]:
        return [Downloads(folder) for folder in self._folders]

    @cached_property
    def _catalog(self) -> dict[str, Path]:
        entries: dict[str, Path] = {}
        for folder in (*self._beside, *self._folders):
            if (catalog := folder / CATALOG).is_file():
                for entry in parse_xml(read_bytes(catalog), catalog).iter(_CATALOG_URI):
                    name, target = entry.get("name"), urlsplit(entry.get("uri") or "")
                    if name and target.scheme in ("", "file"):
                        entries.setdefault(_bare(name), folder / unquote(target.path))
        return entries

    @cached_property
    def _declared(self) -> dict[str, Path]:
        """The ontology IRIs of the neighbouring files. A file that is not RDF declares none."""
        files = [path for folder in self._beside for path in sorted(folder.iterdir())]
        files += [path for folder in self._folders for path in sorted(folder.rglob("*"))]
        declared: dict[str, Path] = {}
        for path in files:
            if path.suffix.lower() in _SUFFIXES and path.is_file() and path not in self._sources:
                header = Header()
                try:
                    for _ in header.watch(self.reader.read(path)):
                        pass
                except InputError:
                    pass  # If its header was read and it is imported, its error is reported then.
                for iri in (*sorted(header.versions), *sorted(header.ontologies)):
                    declared.setdefault(_bare(iri), path)
        return declared


def _bare(iri: str) -> str:
    return iri.rstrip("#/")
