"""A store, with the current rows of its mapped databases among its facts."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from ..checking.violations import Violation
from ..errors import Diagnostic, refusal, require
from ..lazy import unfollowed
from ..service.states import Aliases, Draft, Joined, Snapshot, in_order
from ..service.tables import graph_tables
from ..service.views import fault
from ..store.interface import Description, Store
from ..values import iris
from ..values.terms import Term
from ..vocabulary import vocabulary

AREA = "sources"
FORMAT = "1"
"""That of the index, and of the settings that go with it."""

_SAMPLE = 16


class SyncedTable(NamedTuple):
    database: str
    table: str
    rows: int
    added: int
    removed: int
    relabelled: int
    links_added: int
    links_removed: int

    @property
    def has_changed(self) -> bool:
        return any(self[3:])


class Synced(NamedTuple):
    tables: list[SyncedTable]
    faults: list[Violation]
    """Rows that have no key, or share one."""
    problems: list[Diagnostic]
    """Why some databases could not be read. The index keeps what it had of those."""


class Mapped:
    """Stands in for a store. Its own facts, history and writes pass through unchanged."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.rows = store.rows
        self.reading, self.settings = store.reading, store.settings
        self._own = store.settings(AREA)
        self._catalogue: Any = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self.store, name)

    @property
    def catalogue(self) -> Any:
        """The `Catalogue` of the mapping."""
        if self._catalogue is None:
            if self._own["format"] != FORMAT:
                cause = f"its index of databases has format {self._own['format']}"
                raise refusal("store-format", self.store.location, cause, "run `sync --mapping`")
            require("sqlalchemy", "sql")
            self._catalogue = unfollowed("sources.catalogue").Catalogue(self._own)
        return self._catalogue

    def disconnected(self) -> Store:
        """Let go of the databases, and give the store itself."""
        for source in self._catalogue.sources if self._catalogue else ():
            source.close()
        return self.store

    def close(self) -> None:
        self.disconnected().close()

    def outgoing(self, node: str) -> Description:
        return self._beside(node, self.store.outgoing(node))

    def some_outgoing(self, node: str, limit: int) -> Description:
        return self._beside(node, self.store.some_outgoing(node, limit), limit)

    def _beside(self, node: str, stored: Description, limit: int = -1) -> Description:
        facts = {path: list(values) for path, values in stored.items()}
        for live in self.catalogue.tables:
            # A join table adds to an entity, and makes none.
            if node.startswith(live.table.identity.prefix) and (facts or not live.table.is_join):
                live.describe(node, facts, limit)
        return facts

    def incoming(self, node: str) -> Sequence[str]:
        found = self.store.incoming(node)
        mapped = (path for path in self.catalogue.referring if path not in found)
        return [*found, *(path for path in mapped if next(self._subjects(node, path, 1), None))]

    def subjects(self, value: Term, predicate: str, limit: int = -1) -> Sequence[str]:
        stored = self.store.subjects(value, predicate, limit)
        found = chain(stored, self._subjects(value, predicate, limit))
        # Its own facts may repeat a row's, so each side is asked for the whole limit.
        return list(dict.fromkeys(islice(found, None if limit < 0 else limit + len(stored))))

    def _subjects(self, value: Term, predicate: str, limit: int) -> Iterator[str]:
        catalogue = self.catalogue
        if predicate == iris.TYPE and isinstance(value, str):
            yield from self.instances(value)
        for live, field in catalogue.columns.get(predicate, ()):
            yield from live.holding(field, value, limit)
        for live, link in catalogue.links.get(predicate, ()):
            if not isinstance(value, str) or not value.startswith(link.prefix):
                continue
            if (origin := live.source.origin(live.table, predicate)) not in catalogue.unindexed:
                yield from live.linking(predicate, link, value, limit)
                continue
            # The database would read the whole table. What the index offers is confirmed by key.
            for node in self.rows.seconds(origin, value):
                live.describe(node, facts := dict[str, list[Term]]())
                if value in facts.get(predicate, ()):
                    yield node

    def instances(self, iri: str | None, after: str = "") -> Iterator[str]:
        return in_order([self.store.instances(iri, after), *self.rows.instances(iri, after)])

    def count(self, classes: Iterable[str] | None = None) -> int:
        if classes is None:
            return self.store.count()
        return sum(1 for _ in in_order(map(self.instances, classes)))

    def is_mapped(self, node: str) -> bool:
        return any(live.table.identity.texts(node) for live in self.catalogue.tables)

    def not_ours(self, draft: Draft) -> list[Violation]:
        """A fault for each property of which an edit would remove what a database holds."""
        touched = [
            (node, path, value)
            for node, path, value in draft.removed.values()
            if self.is_mapped(node) and value not in draft.outgoing(node).get(path, ())
        ]
        rows = {node: self._beside(node, {}) for node in dict.fromkeys(t[0] for t in touched)}
        theirs = ((node, path) for node, path, v in touched if v in rows[node].get(path, ()))
        hint, key = "change it in that database", vocabulary().key
        return [
            fault("read-only", node, f"its {key(path)} is read from a database", hint, path=path)
            for node, path in dict.fromkeys(theirs)
        ]

    def faults(self, nodes: Iterable[str], aliases: Aliases) -> list[Violation]:
        """How the rows behind some entities break the ontology at this moment."""
        facts = Joined(Snapshot(_Sampled(self)), aliases)
        mapped = (n for n in nodes if any(map(self.is_mapped, aliases.names(n))))
        found = facts.checker().check(node for node in mapped if facts.outgoing(node))
        hidden = self.catalogue.hidden
        return [
            each
            for each in found
            if not (each.code == "min-count" and each.path in hidden)
            and not (each.code == "dangling-reference" and self.catalogue.hides(each.value or ""))
        ]


class _Sampled:
    """Shows no more of a hub's links than any constraint counts, so that a check stays quick."""

    def __init__(self, store: Mapped) -> None:
        self._store = store
        self._most = graph_tables()["largest_count"] + _SAMPLE
        self.outgoing, self.incoming = store.outgoing, store.incoming
        self.instances = store.instances

    def subjects(self, value: Term, predicate: str, limit: int = -1) -> Sequence[str]:
        whole = iris.inverse(predicate) in graph_tables()["whole"] and isinstance(value, str)
        return self._store.subjects(value, predicate, limit if whole else self._most)
