"""What keeps a search quick once a SQLite index is large: bitmaps of words, sketches of vectors.

Both are derived from the index's other tables, in its transactions. A small index has neither.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from importlib.util import find_spec
from string import ascii_lowercase
from typing import TYPE_CHECKING, Any

from .database import Database
from .index import DAMAGE, SHELVES

if TYPE_CHECKING:
    from .postings import Postings, Wording
    from .sqlite_sketches import Sketches
    from .sqlite_vectors import Matrix

MANY_ITEMS = 25_000
MANY_VECTORS = 32_768
BLOCK = 1_024
"""How many vectors are sketched together. Those that fill no block yet are compared in full."""

_TABLES = ("settled", "postings", "sketches")
# `items` is the last number that the postings cover. `centre` is what sketches are relative to.
_DEFINITIONS = """
CREATE {temp} TABLE settled{g} (items INT, centre BLOB) STRICT;
INSERT INTO settled{g} VALUES (0, NULL);
CREATE {temp} TABLE postings{g} (key TEXT, run INT, places BLOB, UNIQUE (key, run)) STRICT;
CREATE {temp} TABLE sketches{g} (last INTEGER PRIMARY KEY, block BLOB) STRICT;
"""


class Shortcuts:
    def __init__(self, database: Database, generation: int) -> None:
        self._database, self._generation = database, generation
        self._settled, self._sketched = f"settled{generation}", f"sketches{generation}"
        self._items, self._vectors = f"items{generation}", f"vectors{generation}"
        self._sketches: Sketches | None = None
        self._matrix: Matrix | None = None

    def _rows(self, sql: str, *parameters: object) -> Iterator[Any]:
        return self._database.execute(sql, parameters)

    def _value(self, query: str, *parameters: object) -> Any:
        [(value,)] = self._rows(f"SELECT ({query})", *parameters)
        return value

    def _last(self, table: str) -> int:
        return int(self._value(f"SELECT max(rowid) FROM {table}") or 0)

    def create(self, *, temporary: bool = False) -> None:
        self._rows(_DEFINITIONS.format(g=self._generation, temp="TEMP" * temporary))

    def drop(self) -> None:
        for table in _TABLES:
            self._rows(f"DROP TABLE IF EXISTS {table}{self._generation}")

    def settle(self) -> None:
        self._post()
        self._sketch()

    def agree_with(self, table: str) -> bool:
        if table != "words":
            return self._sketches_agree()
        posted = self._posted()
        return not posted or self._postings.agree_with(self._wordings(0, posted))

    # Words

    def _posted(self) -> int:
        return int(self._value(f"SELECT items FROM {self._settled}") or 0)

    @cached_property
    def _postings(self) -> "Postings":
        from .postings import Postings

        return Postings(self._database, self._generation)

    def _wordings(self, after: int, until: int) -> Iterator["Wording"]:
        select = f"SELECT number, name_words, text_words FROM {self._items}"
        return self._rows(f"{select} WHERE number > ? AND number <= ? ORDER BY 1", after, until)

    def postings(self) -> "Postings | None":
        """The bitmaps, if they cover every item."""
        posted = self._posted()
        return self._postings if posted and posted == self._last(self._items) else None

    def _post(self) -> None:
        posted, last = self._posted(), self._last(self._items)
        if last > posted and (posted or last // SHELVES >= MANY_ITEMS):
            self._postings.add(self._wordings(posted, last))
            self._rows(f"UPDATE {self._settled} SET items = ?", last)

    def remove(self, items: Sequence["Wording"]) -> None:
        """Follow the removal of items. The places of the latest ones will be used again."""
        if posted := self._posted():
            self._postings.remove(item for item in items if item[0] <= posted)
            last = f"SELECT coalesce(max(number), 0) FROM {self._items} WHERE number <= ?"
            self._rows(f"UPDATE {self._settled} SET items = ({last})", posted)

    # Vectors

    def _centre(self) -> bytes | None:
        centre: bytes | None = self._value(f"SELECT centre FROM {self._settled}")
        return centre

    def _vectors_after(self, number: int, limit: int) -> list[tuple[int, int, bytes]]:
        sql = f"SELECT * FROM {self._vectors} WHERE number > ? ORDER BY number LIMIT ?"
        return list(self._rows(sql, number, limit))

    def _sketch(self) -> None:
        last = self._last(self._sketched)
        needed = BLOCK if last else MANY_VECTORS
        # Numbers may have gaps, so the first test only spares most writes the second.
        waiting = "SELECT count(*) FROM " + self._vectors + f" WHERE number > {last}" * bool(last)
        if self._last(self._vectors) - last < needed or self._value(waiting) < needed:
            return
        if not find_spec("numpy"):  # Without the extra, a store is still read and migrated.
            return
        from .sqlite_sketches import centre_of, sketched

        if not (centre := self._centre()):
            numbers = sorted(n for (n,) in self._rows(f"SELECT number FROM {self._vectors}"))
            sample = (self._vectors_after(n - 1, 1) for n in numbers[:: len(numbers) // BLOCK])
            centre = centre_of([vector for [(_, _, vector)] in sample])
            self._rows(f"UPDATE {self._settled} SET centre = ?", centre)
        while len(rows := self._vectors_after(last, BLOCK)) == BLOCK:
            last = rows[-1][0]
            self._rows(f"INSERT INTO {self._sketched} VALUES (?, ?)", last, sketched(rows, centre))

    def _followed(self) -> "Sketches | None":
        from .sqlite_sketches import Sketches

        if not self._sketches and (centre := self._centre()):
            self._sketches = Sketches(self._database, self._generation, centre, BLOCK)
        if self._sketches:
            self._sketches.follow()
        return self._sketches

    def nearest(
        self, query: bytes, shelves: Collection[int] | None, limit: int, least: float
    ) -> dict[int, float]:
        """The cosines of some items, among which are the nearest, or nearly all of them."""
        from .sqlite_vectors import Matrix

        sketches = self._followed()
        last = sketches.last if sketches else 0
        if not self._matrix or self._matrix.after != last:
            self._matrix = Matrix(self._database, self._generation, last)
        found = sketches.nearest(query, shelves, limit, least) if sketches else {}
        for item, cosine in self._matrix.nearest(query, shelves, limit, least).items():
            found[item] = max(cosine, found.get(item, cosine))
        return found

    def _sketches_agree(self) -> bool:
        if not (centre := self._centre()):
            return not self._last(self._sketched)
        from .sqlite_sketches import stands_for

        first = 0
        for last, block in self._rows(f"SELECT * FROM {self._sketched}"):
            rows = [row for row in self._vectors_after(first, BLOCK + 1) if row[0] <= last]
            if not stands_for(block, rows, centre, BLOCK):
                return False
            first = last
        return True


def add_shortcuts(database: Database, *, temporary: bool) -> None:
    """Give them to each generation of an older store. Temporary ones stay empty."""
    names = database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")
    numbers = {name.lstrip(ascii_lowercase) for (name,) in names}
    for generation in sorted(map(int, filter(str.isdigit, numbers))):
        shortcuts = Shortcuts(database, generation)
        shortcuts.create(temporary=temporary)
        with suppress(*DAMAGE):  # The store has to open, so that `reindex` can repair it.
            if not temporary:
                shortcuts.settle()
