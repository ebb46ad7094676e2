"""What the service asks of a store. A store keeps facts and their history, and judges nothing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol, TypeAlias

from ..values.forms import Json
from ..values.terms import Term, Triple
from .database import WAIT_SECONDS, Row
from .index import Index
from .rows import RowIndex

Description: TypeAlias = Mapping[str, Sequence[Term]]
"""A node's values by property."""


class Stated(Protocol):
    """Facts exactly as they were written: `1` and `01` are two, and no names are joined."""

    def outgoing(self, node: str) -> Description: ...

    def incoming(self, node: str) -> Sequence[str]:
        """The properties that have the node as a value."""
        ...

    def subjects(self, value: Term, predicate: str, limit: int = -1) -> Sequence[str]:
        """The nodes that have an equal value for a property: all, or any `limit` of them."""
        ...

    def instances(self, iri: str | None, after: str = "") -> Iterator[str]:
        """The nodes that state a class, or all described nodes, in the order of their names."""
        ...


class Entry(NamedTuple):
    """A line of the log: a transaction, or the refusal of one."""

    number: int
    time: str
    actor: str
    action: str
    source: str | None
    accepted: bool
    token: str | None
    """The caller's idempotency key."""
    details: dict[str, Json]


class Record(NamedTuple):
    """A fact, with the transactions that added it and, if one has, removed it."""

    triple: Triple
    added: int
    removed: int | None


class Store(Stated, Protocol):
    """Use it from one thread at a time, and within `reading` or `writing`.

    It raises `InputError` when the disk or the database fails it.
    """

    location: str
    format: int
    read_only: bool
    rows: RowIndex
    """The index of mapped databases, which shares the store's transactions."""
    rollbacks: int
    """How often what it had shown may have been undone, as by a transaction that failed."""

    def migrate(self) -> None:
        """Bring an earlier format up to date, before any write or search."""
        ...

    def reading(self) -> AbstractContextManager[None]:
        """One unchanging state. Inside another transaction, it is that one's."""
        ...

    def writing(self, seconds: float = WAIT_SECONDS) -> AbstractContextManager[None]:
        """The only writer's transaction. It is durable once left, and undone by an exception.

        It waits so long for its turn, and then raises `store-busy`.
        """
        ...

    def change(self, number: int, added: Iterable[Triple], removed: Iterable[Triple]) -> None:
        """Apply a transaction's facts. Those that go are kept as history."""
        ...

    def load(self, number: int, triples: Iterable[Triple]) -> int:
        """Add any number of facts, and return how many were new."""
        ...

    def triples(self, added_by: int | None = None) -> Iterator[Triple]:
        """The present facts, with those of each subject together."""
        ...

    def descriptions(self) -> Iterator[tuple[str, dict[str, list[Term]]]]:
        """Each node with its facts, in the order of their names."""
        ...

    def referred_to(self, first: str, last: str) -> dict[str, list[str]]:
        """`incoming` for all the nodes in a range of names that have any."""
        ...

    def records(self, node: str, limit: int = -1) -> list[Record]:
        """All ever stated of a node, or `limit` of its facts and the `limit` last removed."""
        ...

    def removed(self, after: int, until: int) -> Iterator[Record]:
        """The facts that a range of transactions removed."""
        ...

    def some_outgoing(self, node: str, limit: int) -> Description:
        """A node's values, with at most `limit` for each property."""
        ...

    def expect(self, nodes: Sequence[str]) -> None:
        """A hint that `outgoing` is about to be asked of these nodes."""
        ...

    def same_as(self) -> list[tuple[str, str]]:
        """The `owl:sameAs` links."""
        ...

    def uses(self, predicate: str) -> bool:
        """Whether a property has ever been stated."""
        ...

    def count(self, classes: Iterable[str] | None = None) -> int:
        """How many nodes state one of the classes, or how many facts there are."""
        ...

    def born_in(self, number: int, among: Sequence[str] | None) -> int:
        """How many named entities have all their types from one transaction."""
        ...

    def append(self, entry: Entry) -> None: ...

    def last_number(self) -> int: ...

    def entries(self, after: int = 0, limit: int = -1) -> Iterator[Entry]: ...

    def entry_with(self, actor: str, token: str) -> Entry | None: ...

    def settings(self, area: str) -> dict[str, str]: ...

    def set(self, area: str, key: str, value: str) -> None: ...

    def clear(self, area: str) -> None: ...

    def areas(self) -> list[str]:
        """Those that have any settings."""
        ...

    def index(self, generation: int) -> Index:
        """The search indexes, which share the store's transactions."""
        ...

    def wording(self, nodes: Sequence[str], keys: Iterable[str]) -> dict[str, Description]:
        """The facts of nodes, short of links to named nodes and of measures that are no `keys`."""
        ...

    def touched(self, number: int) -> Iterator[str]:
        """The subjects of the facts that a transaction added, and the blank nodes among values."""
        ...

    def damage(self) -> list[str]:
        """What is wrong with its files, and where its facts and its log do not agree."""
        ...

    def contents(self) -> Iterator[tuple[str, list[Row]]]:
        """All that it holds but the search indexes, some rows of a table at a time."""
        ...

    def replace(self, contents: Iterable[tuple[str, list[Row]]]) -> None:
        """Take another store's `contents` in place of its own."""
        ...

    def close(self) -> None: ...
