"""What search asks of a store: three indexes beside the facts, which keep what they are given."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol, TypeAlias

import apsw

Key: TypeAlias = tuple[str, str]
"""An item's kind and id."""

SHELVES = 1 << 20
"""An item's number ends in its shelf's, so a filter by class needs no join."""


class Damaged(Exception):
    """A table is gone."""


DAMAGE = (apsw.SQLError, apsw.CorruptError, Damaged)
"""What an index raises when a table of it is broken or gone. The transaction can go on."""


class Item(NamedTuple):
    """Something to be found. Its names, keys and classes hold no line break."""

    kind: str
    id: str
    names: tuple[str, ...] = ()
    """The first is its label."""
    text: str = ""
    classes: tuple[str, ...] = ()
    """The IRIs by which a filter finds it."""
    keys: tuple[str, ...] = ()
    """Like names, but codes, which have no meaning to embed."""


class Shelf(NamedTuple):
    """The items of one kind that state the same classes."""

    number: int
    kind: str
    classes: tuple[str, ...]


class Filed(NamedTuple):
    """An item as the indexes hold it. Words are folded, with a line for each name and key."""

    item: Item
    name_words: str
    text_words: str


class Filing(NamedTuple):
    """An item with what the other two indexes get."""

    filed: Filed
    exact: Collection[str]
    vectors: Sequence[bytes] = ()


def lexicon_of(items: Iterable[Filed]) -> Counter[str]:
    """For each word, how many of the items have it."""
    return Counter([word for _, one, other in items for word in set(f"{one} {other}".split())])


class Index(Protocol):
    """One generation of the indexes. Use it within a transaction of its store.

    It may keep what it has read, so take a new one once the store has had more `rollbacks`.
    Where a method takes `shelves`, None stands for all of them.
    """

    generation: int

    def create(self, width: int = 0) -> None:
        """Make its tables, for vectors of so many numbers, if it is to have any."""
        ...

    def drop(self) -> None: ...

    def add(self, filings: Sequence[Filing]) -> None:
        """File items that are absent."""
        ...

    def remove(self, filings: dict[int, Filing]) -> None:
        """Take out items, given by number and as they were filed."""
        ...

    def settle(self) -> None:
        """Follow a run of `add` with this. Until then searches are right, and may be slow."""
        ...

    def finish(self) -> None:
        """Follow the first filling with this. It may take long, and needs no writer's turn."""
        ...

    # Items

    def shelves(self, after: int = 0) -> list[Shelf]:
        """They are numbered from 1, and none is ever removed."""
        ...

    def numbers_of(self, keys: Iterable[Key]) -> list[int]: ...

    def numbered(self, numbers: Iterable[int]) -> dict[int, Filed]: ...

    def keyed(self, kind: str, ids: Iterable[str]) -> dict[int, Filed]: ...

    def after(self, number: int) -> dict[int, Filed]:
        """The next page of items."""
        ...

    def kinds(self) -> list[str]:
        """The kinds of its items. If their table is gone, it has none."""
        ...

    def ids(self, kind: str) -> list[str]: ...

    def size(self) -> int:
        """No fewer than there are items, at the cost of one seek."""
        ...

    def count(self, table: str) -> int:
        """The entries in `items`, `names`, `words` (one an item), `lexicon` or `vectors`."""
        ...

    def is_consistent(self, table: str) -> bool:
        """Whether all that it derives from its `words` or its `vectors` agrees with them."""
        ...

    # The exact index

    def named(self, name: str, shelves: Collection[int] | None, limit: int) -> list[int]: ...

    def names_among(self, names: Iterable[tuple[str, int]]) -> set[tuple[str, int]]:
        """Those that it has of some pairs of a name and an item."""
        ...

    # The keyword index

    def worded(
        self,
        words: Iterable[str],
        shelves: Collection[int] | None,
        limit: int,
        needed: Collection[str] = (),
    ) -> list[int]:
        """The items that have some of the words, and one of any that are `needed`, best first."""
        ...

    def called(
        self, groups: Iterable[Iterable[str]], shelves: Collection[int] | None, limit: int
    ) -> list[int]:
        """The latest items whose names have a word of each group. None is scored."""
        ...

    def frequencies(self, words: Iterable[str]) -> dict[str, int]: ...

    def beginning(self, start: str, limit: int) -> dict[str, int]:
        """The first words that begin so, with their frequencies."""
        ...

    def spelt(self, start: str, end: str, shortest: int, longest: int) -> dict[str, int]:
        """The words of some length that have this beginning or this end."""
        ...

    # The vector index

    def nearest(
        self, query: bytes, shelves: Collection[int] | None, limit: int, least: float
    ) -> dict[int, float]:
        """The closest items with their cosines, best first. None is below the `least`."""
        ...

    def cosines(self, query: bytes, items: Collection[int]) -> dict[int, float]:
        """The best cosine of each item that has a vector."""
        ...

    def vectors_of(self, items: Iterable[int]) -> dict[int, list[bytes]]:
        """The vectors of each item that has any, as they were filed."""
        ...


def pages_of(index: Index) -> Iterator[dict[int, Filed]]:
    """All the items of an index, in the order of their numbers."""
    after = 0
    while page := index.after(after):
        yield page
        after = max(page)
