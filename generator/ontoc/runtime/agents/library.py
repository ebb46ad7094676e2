"""What a store keeps of documents: the sources, their passages, and the facts that cite them."""

import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, NamedTuple

from ..commands import counted
from ..errors import refusal
from ..hierarchy import reachable
from ..service.identity import digest
from ..service.pipeline import Request, Result, Service
from ..service.views import View, fault, is_inlined, refuse
from ..store.index import Item
from ..store.interface import Store
from ..values import iris
from ..values.forms import Json
from ..values.terms import Literal, Term, spelling
from ..vocabulary import vocabulary

if TYPE_CHECKING:
    from .texts import Passage, Text

FORMAT = 1
KIND = "passage"

_SOURCES = "documents"


class Source(NamedTuple):
    id: str
    name: str
    wording: str
    """A digest that copies in other formats share."""
    passages: int
    added: str
    actor: str
    paths: list[str]
    """Where it is the latest text that was read. None is left once it has been replaced."""

    def to_json(self) -> Result:
        shown = {key: getattr(self, key) for key in ("id", "name", "passages", "added", "actor")}
        return {**shown, "current": bool(self.paths)}

    def __str__(self) -> str:
        size = counted(self.passages, "passage")
        return f"{self.id}  {self.name}: {size}{', since replaced' * (not self.paths)}"


class Citation(NamedTuple):
    """The words on which a fact rests."""

    entity: str
    path: str
    value: Term
    passage: str
    quote: str
    derived: str | None
    """How the model came to a value that the words do not spell out."""

    def to_json(self) -> Result:
        terms, value = vocabulary(), self.value
        is_type = self.path == iris.TYPE
        written = value if isinstance(value, str) else terms.form(self.path).write(value)
        return {
            "entity": self.entity,
            "property": "type" if is_type else terms.key(self.path),
            "value": terms.class_name(str(value)) if is_type else written,
            "passage": self.passage,
            "quote": self.quote,
            "derived": self.derived,
        }


def source_of(passage: str) -> str:
    return passage.removeprefix(f"{KIND}:").partition(":")[0]


class Library:
    """Use it within one of the store's transactions."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def _all(self, area: str) -> dict[str, Any]:
        return {key: json.loads(value) for key, value in self._store.settings(area).items()}

    def _set(self, area: str, key: str, value: object) -> None:
        self._store.set(area, key, json.dumps(value))

    def _source(self, entry: dict[str, Any]) -> Source:
        if entry.pop("format") != FORMAT:
            cause = "its documents were registered by a later version"
            raise refusal("store-format", self._store.location, cause, "upgrade this package")
        return Source(**entry)

    def sources(self) -> list[Source]:
        found = (self.source(id) for id in self._store.settings(_SOURCES))
        return sorted(filter(None, found), key=lambda source: source.added)

    def source(self, id: str) -> Source | None:
        entry = self._all(f"document {id}").get("")
        return self._source(entry) if entry else None

    def put(self, source: Source) -> None:
        self._set(_SOURCES, source.id, source.name)
        for mark in (source.wording, *source.paths):
            self._set(f"documents of {mark}", source.id, True)
        self._set(f"document {source.id}", "", {"format": FORMAT, **source._asdict()})

    def akin(self, source: Source) -> list[str]:
        """The ids of a source, of its copies, and of its earlier versions."""
        marks = (source.wording, *source.paths)
        return sorted({id for mark in marks for id in self._store.settings(f"documents of {mark}")})

    def put_passage(self, passage: "Passage") -> None:
        self._set(passage.id, "", {"text": passage.text, "place": passage.place})

    def passage(self, id: str) -> Result | None:
        """A passage's text and place, with its neighbours' ids."""
        source = self.source(source_of(id)) if id.startswith(f"{KIND}:") and id.isascii() else None
        if not source or not (entry := self._all(id).get("")):
            return None
        stem, _, number = id.rpartition(":")
        beside = {"previous": int(number) - 1, "next": int(number) + 1}
        return {
            "id": id,
            "document": source.name,
            **entry,
            "current": bool(source.paths),
            **{key: f"{stem}:{n}" for key, n in beside.items() if 1 <= n <= source.passages},
        }

    def readings(self, source: str) -> list[Any]:
        """What came of each part, each time that it was read, oldest first."""
        return [reading for _, reading in sorted(self._all(f"readings {source}").items())]

    def note_reading(self, source: str, reading: Json) -> None:
        number = self._all(f"document {source}").get("readings", 0) + 1
        self._set(f"document {source}", "readings", number)
        self._set(f"readings {source}", f"{number:09}", reading)

    def cite(self, citations: Iterable[Citation]) -> None:
        for entity, path, value, *rest in citations:
            term = value if isinstance(value, str) else spelling(value)
            self._set(
                f"citations {entity}", digest(repr((path, term, rest[0]))), [path, term, *rest]
            )

    def citations(self, view: View, node: str) -> Iterator[Citation]:
        """Those of an entity's own facts that still hold."""
        for name in view.facts.aliases.names(node):
            for path, term, *rest in self._all(f"citations {name}").values():
                value = (
                    term if isinstance(term, str) else Literal(term[1], term[0], term[2] or None)
                )
                value = view.facts.aliases.term(value)
                if holds(view, node, path, value):
                    yield Citation(node, path, value, *rest)


def holds(view: View, node: str, path: str, value: Term) -> bool:
    if path == iris.TYPE:
        return view.inferred.is_a(node, str(value))
    return value in view.inferred.values(node, path)


def register(service: Service, request: Request, text: "Text") -> Source:
    """Keep a document's passages, and have them searched in place of its earlier version's."""
    from .texts import short_digest

    library, path = Library(service.store), str(text.path.resolve())
    path = path.encode(errors="backslashreplace").decode()
    with service.writing(request, []):
        source = library.source(text.id)
        if source and path in source.paths:
            return source
        if source is None:
            now = datetime.now(UTC).isoformat(timespec="milliseconds")
            size, wording = len(text.passages), short_digest(text.wording.folded)
            source = Source(text.id, text.name, wording, size, now, request.actor.name, [])
            for passage in text.passages:
                library.put_passage(passage)
        if not source.paths:
            service.indexer.put([Item(KIND, p.id, names=(), text=p.text) for p in text.passages])
        earlier = library.source(service.store.settings(f"document at {path}").get("", ""))
        if earlier:
            paths = [each for each in earlier.paths if each != path]
            library.put(earlier._replace(paths=paths))
            if not paths:
                numbers = range(1, earlier.passages + 1)
                service.indexer.remove(KIND, [f"{KIND}:{earlier.id}:{n}" for n in numbers])
        service.store.set(f"document at {path}", "", source.id)
        library.put(source := source._replace(paths=[*source.paths, path]))
        return source


def read_passage(service: Service, id: str) -> Result:
    with service.reading():
        if passage := Library(service.store).passage(id):
            return passage
    refuse(fault("not-found", id[:200], "there is no such passage", "search gives their ids"))


def cited(service: Service, name: str) -> Sequence[Result]:
    """The citations of an entity and of what nests in it, each with its document and place."""
    library = Library(service.store)
    with service.reading() as view:

        def nested(node: str) -> Iterator[str]:
            for path, values in view.facts.outgoing(node).items():
                yield from (v for v in values if isinstance(v, str) and is_inlined(path))

        found: list[Result] = []
        for node in reachable([view.find(name)], nested):
            own = library.citations(view, node)
            for citation in sorted(own, key=lambda c: (c.path != iris.TYPE, c.path, c.passage)):
                passage = library.passage(citation.passage) or {}
                where = {key: passage.get(key) for key in ("document", "place", "current")}
                found.append(citation.to_json() | where)
        return found
