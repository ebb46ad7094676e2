"""Files into a graph: all or nothing, in any order, and in bounded memory."""

import gc
import hashlib
import re
from codecs import BOM_UTF8
from collections.abc import Callable, Collection, Generator, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple, TypeAlias
from zlib import crc32

import pyoxigraph as ox

from ..bulk import AHEAD, batches
from ..checking.facts import MemoryFacts
from ..checking.graphs import located, unknown_terms
from ..checking.violations import Refused, Violation, errors, lowered
from ..errors import Diagnostic, InputError, refusal
from ..files.rdf import Terms, base_of, blank_labels
from ..files.text import decode
from ..files.trees import parse_json
from ..files.turtle import refuse_deep
from ..search.indexer import described
from ..sources.sheets import SUFFIXES as LEDGERS
from ..validation import DataReader
from ..values.terms import Triple
from ..vocabulary import vocabulary
from .identity import digest
from .pipeline import Request, Result, Service
from .states import Draft, Joined, Snapshot
from .verdicts import check_change

if TYPE_CHECKING:
    from ..sources.ledgers import Ledgers

Progress: TypeAlias = Callable[[str, int, int], object]
"""Is told the stage, how much of it is done, and how much there is."""

STREAMED_FROM = 1_000_000
"""The size in bytes from which a file is read piece by piece, if its syntax allows."""

FEW = 20_000
"""Up to this many new facts, only the entities that they can affect are checked."""
_PIECE = 5_000
_STREAMS = {
    **dict.fromkeys((".nt", ".ttl", ".trig"), ox.RdfFormat.TRIG),
    **dict.fromkeys((".nq", ".nquads"), ox.RdfFormat.N_QUADS),
}
_LINES = (".jsonl", ".ndjson")
_ITEM = re.compile(r"_:(?:[^.]*\.)?item-(\d+)").fullmatch
"""The label that the reader gives a document with no id, which the graph gives an IRI."""


class Loaded(NamedTuple):
    facts: int
    """How many were new."""
    transaction: int | None
    warnings: list[Violation]


class _Abandon(Exception):
    """Leaves a transaction unwritten."""


def source_of(paths: Sequence[Path]) -> str:
    """What provenance says of files: their names, which tell nothing of this machine."""
    return ", ".join(path.name for path in paths).encode(errors="replace").decode()


def load(
    service: Service,
    request: Request,
    paths: Sequence[Path],
    *,
    default_class: str | None = None,
    contexts: Mapping[str, Path] | None = None,
    allow: Collection[str] = (),
    mapping: Path | None = None,
    progress: Progress = lambda _stage, _done, _total: None,
) -> Loaded:
    """Add the facts of files. From now on, the codes in `allow` only warn in this store."""
    if service.is_editing:
        raise RuntimeError("a load is a transaction of its own, and cannot be part of another")
    loaded = Loaded(0, None, [])
    mark = crc32(ascii(request.source).encode())
    try:
        with service.writing(request, [(None, mark)]), _seldom_collected():
            store = service.store
            if not set(allow) <= set(service.allowed):
                request.actor.require("admin", "allow a kind of fault")
            files = _Files(service.settings["base"], default_class, contexts, progress, mapping)
            service.set("allow", " ".join(sorted({*service.allowed, *allow})))
            aliases, number = service.aliases(), store.last_number() + 1
            count = store.load(number, files.read(paths))
            service.note_links()
            # Only a check of the change can tell new faults from those that were there.
            few = files.first is not None and count <= FEW and number > 1
            only_change = service.settings["outdated"] or (few and not files.restates)
            found: list[Violation] = []
            if not only_change:
                checked, total = 0, store.count()

                def advance(more: int) -> None:
                    nonlocal checked
                    progress("Checking", checked := checked + more, total)

                found = service.check(advance)
            # A database may have changed under the facts that refer to its rows.
            if only_change or (service.mapped and errors(found)):
                added = _added(service, number, files.subjects())
                after, before = Snapshot(store), Draft(Snapshot(store))
                for triple in added:
                    before.remove(triple)
                states = Joined(before, aliases), Joined(after, service.aliases())
                found = check_change(store, *states, added, service.allowed)
                found += unknown_terms(vocabulary(), MemoryFacts(added))
            found = lowered((*files.violations, *found), service.allowed)
            found = located(found, MemoryFacts(files.first or ()), vocabulary())
            found = files.ledgers.located(found) if files.ledgers else found
            if errors(found):
                raise Refused(found)
            loaded = Loaded(count, None, found)
            if request.dry_run:
                raise _Abandon
            if count:
                nodes = described(files.first) if files.first else store.touched(number)
                service.indexer.follow(nodes, aliases, service.aliases())
                details: Result = {"added": count, "removed": 0, "marks": [mark]}
                details["created"] = store.born_in(number, files.subjects())
                if subjects := files.subjects():
                    details["subjects"] = list(subjects)
                loaded = Loaded(count, service.log(request, details), found)
    except _Abandon:
        pass
    return loaded


@contextmanager
def _seldom_collected() -> Generator[None, None, None]:
    """At its usual pace, the collector scans each piece of a file many times before it is freed."""
    usual = gc.get_threshold()
    gc.set_threshold(usual[0] and max(usual[0], 50_000), *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _added(service: Service, number: int, nodes: list[str] | None) -> list[Triple]:
    store = service.store
    if nodes is None:
        return list(store.triples(number))
    records = (r for node in nodes for r in store.records(node))
    return [record.triple for record in records if record.added == number]


class _Files:
    """Reads files so that the same one gives the same nodes, and loading it again adds nothing."""

    def __init__(
        self,
        base: str,
        default_class: str | None,
        contexts: Mapping[str, Path] | None,
        progress: Progress,
        mapping: Path | None,
    ) -> None:
        self._mapping = mapping
        self.ledgers: Ledgers | None = None
        self._base, self._progress = base, progress
        self._reader = partial(DataReader, default_class, contexts)
        self._done = self._size = 0
        self.violations: list[Violation] = []
        self.first: list[Triple] | None = []
        """All that was read, for as long as that is little."""

    @property
    def restates(self) -> bool:
        known = vocabulary().known
        return any(subject in known for subject, _, _ in self.first or ())

    def subjects(self) -> list[str] | None:
        return None if self.first is None else list(dict.fromkeys(t[0] for t in self.first))

    def read(self, paths: Sequence[Path]) -> Iterator[Triple]:
        problems: list[Diagnostic] = []
        self._size = sum(path.stat().st_size for path in paths if path.is_file())
        for path in paths:
            try:
                for piece in self._pieces(path):
                    if self.first is not None:
                        self.first = [*self.first, *piece] if len(self.first) < FEW else None
                    yield from piece
            except InputError as error:
                problems += [d._replace(place=d.place or str(path)) for d in error.diagnostics]
            except OSError as error:
                problems.append(Diagnostic("unreadable", str(path), error.strerror or str(error)))
        if problems:
            raise InputError(*problems)

    def _pieces(self, path: Path) -> Iterator[list[Triple]]:
        if not path.is_file() and path.exists() and not path.is_dir():
            raise refusal("unreadable", path, "a pipe cannot be loaded", "save it to a file")
        with path.open("rb") as file:
            stem = hashlib.file_digest(file, "sha256").hexdigest()[:20]
            size = file.tell()
            file.seek(0)
            file.seek(len(BOM_UTF8) if file.read(len(BOM_UTF8)) == BOM_UTF8 else 0)
            triples = self._triples(file, path, stem, streamed=size >= STREAMED_FROM)
            for piece in batches(triples, _PIECE):
                yield piece
                self._progress("Reading", self._done + file.tell(), self._size)
            self._done += size

    def _triples(
        self, file: BinaryIO, path: Path, stem: str, *, streamed: bool
    ) -> Iterator[Triple]:
        suffix, reader = path.suffix.lower(), self._reader()

        def named(node: str) -> str:
            if node[:2] != "_:":
                return node
            if item := _ITEM(node):
                return f"{self._base}item/{stem}-{item[1]}"
            return f"_:f{stem}{node[2:] if node[2:].isalnum() and node.isascii() else digest(node)}"

        if suffix in LEDGERS:
            from ..sources.ledgers import Ledgers

            self.ledgers = self.ledgers or Ledgers(self._mapping, self._base, path)
            yield from self.ledgers.triples(path)
            return
        if streamed and suffix in _STREAMS:
            # The reader of whole files is more lenient, and has better words for an error.
            # It numbers blank nodes alike, so what is read twice is stored once.
            with suppress(SyntaxError, MemoryError):
                yield from chain.from_iterable(_stream(file, path, _STREAMS[suffix], named))
                return
        read = (
            _by_lines(reader, file, path) if streamed and suffix in _LINES else reader.read([path])
        )
        for subject, predicate, value in read:
            yield named(subject), predicate, named(value) if isinstance(value, str) else value
        self.violations += [each._replace(entity=named(each.entity)) for each in reader.violations]


def _by_lines(reader: DataReader, file: BinaryIO, path: Path) -> Iterator[Triple]:
    lines = ((number, line) for number, line in enumerate(file, start=1) if line.strip())
    return reader.read_items((parse_json(decode(line, path), path, n) for n, line in lines), path)


def _stream(
    file: BinaryIO, path: Path, syntax: ox.RdfFormat, named: Callable[[str], str]
) -> Iterator[Iterator[Triple]]:
    refuse_deep(file, path)
    terms = Terms(map(named, blank_labels()).__next__)
    for quads in batches(ox.parse(file, syntax, base_iri=base_of(path)), AHEAD):
        yield terms.triples(quads)
        terms.forget()
