"""An index's vectors in memory, where one product compares a query with them all."""

from collections.abc import Collection, Iterable
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from ..store.index import SHELVES, Index

_PIECE = 10_000


class Matrix:
    """Follows an index by reading what is new. A vector that has gone is noticed when it wins."""

    def __init__(self) -> None:
        self._size = 0
        self._numbers: NDArray[np.int64] = np.zeros(0, np.int64)
        self._items: NDArray[np.int64] = np.zeros(0, np.int64)
        self._rows: NDArray[np.float32] = np.zeros((0, 0), np.float32)

    def follow(self, index: Index) -> None:
        rows = index.vectors(int(self._numbers[self._size - 1]) if self._size else 0)
        while piece := list(islice(rows, _PIECE)):
            numbers, items, blobs = zip(*piece, strict=True)
            new = np.frombuffer(b"".join(blobs), "<f4").reshape(len(piece), -1)
            if self._size + len(piece) > len(self._numbers):
                self._make_room(index, len(piece), new.shape[1])
            place = slice(self._size, self._size + len(piece))
            self._numbers[place], self._items[place], self._rows[place] = numbers, items, new
            self._size = place.stop

    def _make_room(self, index: Index, more: int, width: int) -> None:
        """Keep only the vectors that the index still has, with room for all that it has."""
        present = np.array(index.all_vector_numbers(), np.int64)
        kept = np.flatnonzero(np.isin(self._numbers[: self._size], present))
        room = max(len(present), len(kept) + more) * 5 // 4 + 64
        numbers, items = np.zeros(room, np.int64), np.zeros(room, np.int64)
        rows = np.zeros((room, width), np.float32)
        if size := len(kept):
            numbers[:size], items[:size] = self._numbers[kept], self._items[kept]
            rows[:size] = self._rows[kept]
        self._numbers, self._items, self._rows, self._size = numbers, items, rows, size

    def compare(self, index: Index, query: bytes) -> "Closeness":
        self.follow(index)
        size, vector = self._size, np.frombuffer(query, "<f4")
        scores = self._rows[:size] @ vector if size else np.zeros(0, np.float32)
        return Closeness(index, self._numbers[:size], self._items[:size], scores)


class Closeness:
    """The cosine of each vector with one query."""

    def __init__(
        self,
        index: Index,
        numbers: NDArray[np.int64],
        items: NDArray[np.int64],
        scores: NDArray[np.float32],
    ) -> None:
        self._index, self._numbers, self._items, self._scores = index, numbers, items, scores

    def nearest(self, shelves: Collection[int] | None, limit: int, least: float) -> list[int]:
        """The items with the closest vectors, the best first."""
        rows = np.flatnonzero(self._scores >= least)
        if shelves is not None:
            rows = rows[np.isin(self._items[rows] % SHELVES, list(shelves))]
        wanted = 2 * limit
        while True:
            best = rows
            if len(rows) > wanted:
                best = rows[np.argpartition(self._scores[rows], -wanted)[-wanted:]]
            best = best[np.argsort(-self._scores[best], kind="stable")]
            numbers: list[int] = self._numbers[best].tolist()
            owners = self._index.vector_owners(numbers)
            items = list(dict.fromkeys(owners[n] for n in numbers if n in owners))
            if len(items) >= limit or len(best) == len(rows):
                return items[:limit]
            wanted *= 4

    def of(self, items: Iterable[int]) -> dict[int, float]:
        """The best cosine of each item that has a vector."""
        pairs = self._index.vector_numbers(items)
        rows = np.searchsorted(self._numbers, [number for number, _ in pairs])
        scores: list[float] = self._scores[rows].tolist()
        return {pair[1]: score for score, pair in sorted(zip(scores, pairs, strict=True))}


def are_alike(one: bytes, other: bytes) -> bool:
    """Whether one model can have made both vectors of a text, perhaps on two machines."""
    mine, theirs = np.frombuffer(one, "<f4"), np.frombuffer(other, "<f4")
    return len(mine) == len(theirs) and float(mine @ theirs) > 0.98
