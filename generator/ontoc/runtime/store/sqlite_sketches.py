"""Nearest vectors in a large store, by sketches of one bit for each dimension.

A search narrows three times: by a vote of the query's strongest dimensions, by the cosine that a
whole sketch suggests, and by the vectors themselves. Sketches need no training and are only ever
appended, so they commit with their vectors, and a process follows others by reading what is new.
"""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from math import gcd
from typing import Any, TypeAlias

import apsw
import numpy as np
from numpy.typing import NDArray

from .database import Database
from .index import SHELVES
from .sqlite_vectors import as_rows, cosines_with

Bits: TypeAlias = NDArray[np.uint64]
"""A bit for each sketch."""

_VOTERS = 48
"""An eighth of the dimensions vote, and no fewer than these."""
_VOTES_AN_ESTIMATE = 128
"""The vote on so many sketches takes as long as the estimate from one."""
_POOL = 32
"""How many sketches pass the vote for each vector that is read."""
_READ = 8
"""How many vectors are read at first, for each item that is wanted."""
_MOST_READ = 20_000
_FILTERS = 32
_PRECISION = 4
"""How many bits each number of a query keeps for the estimates, which is as good as all."""


def _layout(width: int, size: int) -> list[tuple[str, str, tuple[int, ...]]]:
    """A block of sketches. Its bits are there twice: by vector, and by dimension in `planes`."""
    return [
        ("numbers", "<i8", (size,)),
        ("shelves", "<i4", (size,)),
        ("scales", "<f4", (size,)),
        ("leans", "<f4", (size,)),
        ("codes", "u1", (size, (width + 7) // 8)),
        ("planes", "u1", (width, size // 8)),
    ]


def centre_of(vectors: Collection[bytes]) -> bytes:
    """Their mean. A text that many items share counts once."""
    return bytes(as_rows(dict.fromkeys(vectors)).mean(axis=0).astype("<f4").tobytes())


def sketched(rows: list[tuple[int, int, bytes]], centre: bytes) -> bytes:
    """A block for some vectors. A bit tells on which side of the centre a vector lies."""
    numbers, items, blobs = zip(*rows, strict=True)
    vectors, middle = as_rows(blobs), np.frombuffer(centre, "<f4")
    offsets = vectors - middle
    scales = (offsets * offsets).sum(axis=1) / np.abs(offsets).sum(axis=1).clip(1e-9)
    codes = np.packbits(offsets > 0, axis=1)
    planes = np.packbits(offsets.T > 0, axis=1)
    block = numbers, np.array(items) % SHELVES, scales, vectors @ middle, codes, planes
    return np.array(block, _layout(len(middle), len(rows))).tobytes()


def stands_for(blob: bytes, rows: list[tuple[int, int, bytes]], centre: bytes, size: int) -> bool:
    """Whether a block has a sketch of each of these vectors. It may have some of others too."""
    middle = np.frombuffer(centre, "<f4")
    layout = np.dtype(_layout(len(middle), size))
    if len(blob) != layout.itemsize or not rows:
        return len(blob) == layout.itemsize
    block, (numbers, items, vectors) = np.frombuffer(blob, layout)[0], zip(*rows, strict=True)
    own, bits = np.isin(block["numbers"], numbers), as_rows(vectors) - middle > 0
    return (
        np.array_equal(block["shelves"][own], np.array(items) % SHELVES)
        and np.array_equal(block["codes"][own], np.packbits(bits, axis=1))
        and np.array_equal(np.unpackbits(block["planes"], axis=1).T[own], bits)
    )


class Sketches:
    """An index's sketches in memory. A vector that has gone is noticed when it is to be read."""

    def __init__(self, database: Database, generation: int, centre: bytes, block: int) -> None:
        self._database, self._block = database, block
        self._table = f"sketches{generation}"
        self._select = f"""SELECT item, vector FROM vectors{generation}
            WHERE {database.among("number", "?1")}"""
        self._centre = np.frombuffer(centre, "<f4")
        self._layout = np.dtype(_layout(len(self._centre), block))
        self._filters: dict[frozenset[int] | None, Bits] = {}
        self._size = 0
        self._spare: Bits = np.zeros((0, 0), np.uint64)
        self._fields: dict[str, NDArray[Any]] = self._room_for(0)
        self.last = 0
        """The number of the last vector that has a sketch."""

    def _room_for(self, blocks: int) -> dict[str, NDArray[Any]]:
        layout = _layout(len(self._centre), blocks * self._block)
        return {name: np.zeros(shape, kind) for name, kind, shape in layout}

    def follow(self) -> None:
        sql, fields = f"SELECT last, block FROM {self._table} WHERE last > ?", self._fields
        for last, blob in self._database.execute(sql, (self.last,)):
            if len(blob) != self._layout.itemsize:
                raise apsw.CorruptError(f"a row of {self._table} is malformed")
            if self._size == len(fields["numbers"]):
                [(blocks,)] = self._database.execute(f"SELECT count(*) FROM {self._table}")
                self._fields, self._size, self.last = self._room_for(blocks * 9 // 8 + 8), 0, 0
                return self.follow()
            block = np.frombuffer(blob, self._layout)[0]
            start, stop = self._size, self._size + self._block
            for name in fields.keys() - {"planes"}:
                fields[name][start:stop] = block[name]
            fields["planes"][:, start // 8 : stop // 8] = block["planes"]
            self._size, self.last = stop, last
            self._filters.clear()

    def nearest(
        self, query: bytes, shelves: Collection[int] | None, limit: int, least: float
    ) -> dict[int, float]:
        """The cosines of some items, among which are nearly all of the nearest.

        It reads twice as many vectors for as long as the later half of them changes the best.
        That is how it keeps its recall where many are alike, and sketches tell little.
        """
        offset = np.frombuffer(query, "<f4") - self._centre
        likeliest = self._likeliest(offset, self._shelved(shelves), _READ * limit)
        found: dict[int, float] = {}
        read, more = 0, _READ * limit // 2
        while rows := list(islice(likeliest, more)):
            bar, better = max([least, *sorted(found.values(), reverse=True)[limit - 1 : limit]]), 0
            items, vectors = zip(*rows, strict=True)
            cosines: list[float] = cosines_with(query, as_rows(vectors)).tolist()
            for item, cosine in zip(items, cosines, strict=True):
                if cosine > found.get(item, -2.0):
                    found[item] = cosine
                    better += cosine > bar + 1e-6
            more = read = read + len(rows)
            if better <= limit // 10 or read >= max(_MOST_READ, 2 * _READ * limit):
                break
        return found

    def _shelved(self, shelves: Collection[int] | None) -> Bits:
        key = None if shelves is None else frozenset(shelves)
        if key not in self._filters:
            if len(self._filters) == _FILTERS:
                self._filters.clear()
            wanted = np.full(SHELVES, key is None)
            wanted[list(key or ())] = True
            own = wanted[self._fields["shelves"][: self._size]]
            self._filters[key] = np.packbits(own).view(np.uint64)
        return self._filters[key]

    def _likeliest(
        self, offset: NDArray[np.float32], among: Bits, expected: int
    ) -> Iterator[tuple[int, bytes]]:
        """Each vector that is still there, with its item, about in the order of their cosines."""
        are_few = _count(among) <= _POOL * expected + self._size // _VOTES_AN_ESTIMATE
        votes = [] if are_few else self._votes(offset)
        waiting, estimates = np.zeros(0, np.intp), np.zeros(0, np.float32)
        wanted, piece = expected, expected // 2
        while True:
            pool = among if are_few else _highest(votes, among, _POOL * wanted)
            among = among & ~pool
            new = _places(pool)
            waiting = np.concatenate((waiting, new))
            estimates = np.concatenate((estimates, self._estimates(new, offset)))
            if not len(waiting):
                return
            order = np.argpartition(-estimates, min(wanted, len(waiting)) - 1)
            now, later = order[:wanted], order[wanted:]
            numbers = self._fields["numbers"][waiting[now[np.argsort(-estimates[now])]]]
            waiting, estimates = waiting[later], estimates[later]
            for start in range(0, len(numbers), piece):
                listed = numbers[start : start + piece].tolist()
                yield from list(self._database.execute(self._select, (listed,)))
            wanted, expected = expected, 2 * expected

    def _votes(self, offset: NDArray[np.float32]) -> list[Bits]:
        """In how many of a query's strongest dimensions each sketch agrees with it."""
        words = self._size // 64
        planes: Bits = self._fields["planes"].view(np.uint64)[:, :words]
        strongest: list[int] = np.argsort(-np.abs(offset)).tolist()
        voters = strongest[: max(_VOTERS, len(offset) // 8)]
        if self._spare.shape != (shape := (2 * len(voters).bit_length() + 1, words)):
            self._spare = np.zeros(shape, np.uint64)
        return _counted(((planes[n], offset[n] > 0) for n in voters), list(self._spare))

    def _estimates(self, places: NDArray[np.intp], offset: NDArray[np.float32]) -> NDArray[Any]:
        """The cosines that sketches suggest, short of a term that is the same for all."""
        fields = self._fields
        word = f"u{gcd(8, fields['codes'].shape[1])}"
        codes = fields["codes"].view(word).take(places, axis=0).T.copy()
        agreement = np.zeros(len(places), np.float32)
        for weight, bits in _in_binary(offset):
            mask = np.packbits(bits).view(word)[:, None]
            shared = np.bitwise_count(codes & mask).sum(axis=0, dtype=np.uint16)
            agreement += np.float32(2 * weight) * shared - np.float32(weight * bits.sum())
        return np.asarray(agreement * fields["scales"][places] + fields["leans"][places])


def _in_binary(vector: NDArray[np.float32]) -> Iterator[tuple[float, NDArray[np.bool_]]]:
    """Rows of bits whose weighted sum is about the vector."""
    low, step = float(vector.min()), float(np.ptp(vector)) / (2**_PRECISION - 1) or 1.0
    levels = np.rint((vector - low) / step).astype(np.uint8)
    yield low, np.ones(len(vector), np.bool_)
    for digit in range(_PRECISION):
        yield step * 2**digit, levels >> digit & 1 > 0


def _count(bits: Bits) -> int:
    return int(np.bitwise_count(bits).sum())


def _places(bits: Bits) -> NDArray[np.intp]:
    """Where the bits are set. Few are, so only their own words are unpacked."""
    words = np.flatnonzero(bits != 0)
    within = np.flatnonzero(np.unpackbits(bits[words].view(np.uint8)).view(np.bool_))
    return np.asarray(words[within >> 6] * 64 + (within & 63))


def _counted(planes: Iterable[tuple[Bits, bool]], spare: list[Bits]) -> list[Bits]:
    """The binary digits, lowest first, of how many planes have the bit that is wanted of them.

    It works in the `spare` planes, two for each digit and one more. Fresh memory would be slower.
    """
    waiting: list[list[Bits]] = []

    def put(digit: int, plane: Bits) -> None:
        if digit == len(waiting):
            waiting.append([])
        waiting[digit].append(plane)
        if len(waiting[digit]) == 3:  # A full adder, in place.
            carry, other, total = waiting[digit]
            other ^= carry
            carry ^= total
            total ^= other
            carry |= other
            carry ^= total
            waiting[digit] = [total]
            spare.append(other)
            put(digit + 1, carry)

    for plane, wanted in planes:
        put(0, (np.positive if wanted else np.invert)(plane, out=spare.pop()))
    for digit, own in enumerate(waiting):
        if len(own) == 2:
            put(digit, np.bitwise_and(own[0], 0, out=spare.pop()))
    return [own[0] for own in waiting]


def _highest(digits: list[Bits], among: Bits, count: int) -> Bits:
    """Those with the highest counts: so many of them, or a few more."""
    above, level = np.zeros_like(among), among
    for digit in reversed(digits):
        having = level & digit
        if (size := _count(having)) >= count:
            level = having
        else:
            above, level, count = above | having, level ^ having, count - size
    ties = np.bitwise_count(level).cumsum()
    enough = int(ties.searchsorted(count)) + 1
    above[:enough] |= level[:enough]
    return above
