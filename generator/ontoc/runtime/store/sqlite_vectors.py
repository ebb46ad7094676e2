"""An index's vectors in memory, where one product compares a query with them all."""

from collections.abc import Collection, Iterable

import numpy as np
from numpy.typing import NDArray

from ..bulk import batches
from .database import Database
from .index import SHELVES

_PIECE = 10_000


class Matrix:
    """Follows the vectors after some number. One that has gone is noticed when it wins."""

    def __init__(self, database: Database, generation: int, after: int) -> None:
        self.after = after
        self._database, self._table = database, f"vectors{generation}"
        self._size = 0
        self._numbers: NDArray[np.int64] = np.zeros(0, np.int64)
        self._items: NDArray[np.int64] = np.zeros(0, np.int64)
        self._rows: NDArray[np.float32] = np.zeros((0, 0), np.float32)

    def _follow(self) -> None:
        last = int(self._numbers[self._size - 1]) if self._size else self.after
        rows = self._database.execute(f"SELECT * FROM {self._table} WHERE number > ?", (last,))
        for piece in batches(rows, _PIECE):
            numbers, items, blobs = zip(*piece, strict=True)
            new = as_rows(blobs)
            if self._size + len(piece) > len(self._numbers):
                self._make_room(len(piece), new.shape[1])
            place = slice(self._size, self._size + len(piece))
            self._numbers[place], self._items[place], self._rows[place] = numbers, items, new
            self._size = place.stop

    def _make_room(self, more: int, width: int) -> None:
        """Keep only the vectors that the index still has, with room for all that it has."""
        sql = f"SELECT number FROM {self._table} WHERE number > ?"
        present = np.array([n for (n,) in self._database.execute(sql, (self.after,))], np.int64)
        kept = np.flatnonzero(np.isin(self._numbers[: self._size], present))
        room = max(len(present), len(kept) + more) * 5 // 4 + 64
        numbers, items = np.zeros(room, np.int64), np.zeros(room, np.int64)
        rows = np.zeros((room, width), np.float32)
        if size := len(kept):
            numbers[:size], items[:size] = self._numbers[kept], self._items[kept]
            rows[:size] = self._rows[kept]
        self._numbers, self._items, self._rows, self._size = numbers, items, rows, size

    def nearest(
        self, query: bytes, shelves: Collection[int] | None, limit: int, least: float
    ) -> dict[int, float]:
        """The cosines of some items, among which are the nearest."""
        self._follow()
        if not self._size:
            return {}
        scores = cosines_with(query, self._rows[: self._size])
        rows = np.flatnonzero(scores >= least)
        if shelves is not None:
            rows = rows[np.isin(self._items[rows] % SHELVES, list(shelves))]
        sql = f"SELECT number, item FROM {self._table} WHERE {self._database.among('number', '?1')}"
        wanted = 2 * limit
        while True:
            best = rows
            if len(rows) > wanted:
                best = rows[np.argpartition(scores[rows], -wanted)[-wanted:]]
            best = best[np.argsort(scores[best], kind="stable")]
            numbers: list[int] = self._numbers[best].tolist()
            owners: dict[int, int] = dict(self._database.execute(sql, (numbers,)))
            pairs = zip(numbers, scores[best].tolist(), strict=True)
            found = {owners[number]: cosine for number, cosine in pairs if number in owners}
            if len(found) >= limit or len(best) == len(rows):
                return found
            wanted *= 4


def as_rows(vectors: Collection[bytes]) -> NDArray[np.float32]:
    return np.frombuffer(b"".join(vectors), "<f4").reshape(len(vectors), -1)


def cosines_with(query: bytes, rows: NDArray[np.float32]) -> NDArray[np.float32]:
    # Row by row. One product would wake the threads of BLAS, which then contend with the model's.
    return np.asarray(np.vecdot(rows, np.frombuffer(query, "<f4")))


def best_cosine(query: bytes, vectors: Iterable[bytes]) -> float:
    asked = np.frombuffer(query, "<f4")
    return max(float(np.frombuffer(vector, "<f4") @ asked) for vector in vectors)
