"""The keyword index of a large store: for each word, a bitmap of the items that have it.

FTS5 visits every match of a query. Bitmaps find the best ones by a few intersections, however
common the words are. An item goes by its place, which is its number without its shelf's.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from itertools import groupby, islice
from threading import Lock
from typing import Any, NamedTuple, TypeAlias

import apsw
from pyroaring import BitMap

from .database import Database
from .index import SHELVES

Wording: TypeAlias = tuple[int, str, str]
"""An item's number, with the words of its names and those of its text."""

RUN = 1 << 16
"""How many places one row covers, so that a write need not store a whole bitmap again."""
_LONGEST = 12
"""Labels of more words count as equally long."""
_IN_NAME, _IN_TEXT = 3.4, 2.0
"""What a word's rarity is multiplied by. They relate as the fields' weights do in BM25."""
_TEXT, _SHELF, _LENGTH = "text:{}".format, "shelf:{}".format, "length:{}".format
"""A word of a name is a key by itself. No word has a colon."""
_REMOVALS = "removals:"
"""The key of a bitmap that holds how often items were removed."""
_KEPT = 4_096
_stemming = Lock()


class _Word(NamedTuple):
    """The items that have a word."""

    in_name: BitMap
    in_text: BitMap
    """These do not have it in a name."""


class Postings:
    """The table `postings (key, run, places)` of one generation. Searches give places."""

    def __init__(self, database: Database, generation: int) -> None:
        self._database = database
        self._table, self._shelves = f"postings{generation}", f"shelves{generation}"
        self._select = f"SELECT key, places FROM {self._table} WHERE {database.among('key', '?1')}"
        self._state = f"""SELECT (SELECT coalesce(max(number), 0) FROM items{generation}),
            (SELECT max(number) FROM {self._shelves}),
            (SELECT places FROM {self._table} WHERE key = '{_REMOVALS}')"""
        self._last: int = 0
        self._run = self._last_shelf = 0
        self._removals: bytes | None = None
        self._earlier: dict[str, BitMap] = {}
        """What some keys have in the runs before the present one. Only a removal changes that."""
        self._whole: dict[str, BitMap] = {}

    # Writing. Items come in the order of their numbers.

    def add(self, items: Iterable[Wording]) -> None:
        self._change(items, BitMap.union)

    def remove(self, items: Iterable[Wording]) -> None:
        self._change(items, BitMap.difference)
        count = self._in_run([_REMOVALS], 0).get(_REMOVALS, [0])[0]
        self._store(0, {_REMOVALS: BitMap([(count + 1) % (1 << 32)])})

    def _change(self, items: Iterable[Wording], join: Callable[[BitMap, BitMap], BitMap]) -> None:
        for run, places in _by_run(items):
            held, none = self._in_run(places, run), BitMap()
            new = {key: join(held.get(key, none), BitMap(places[key])) for key in sorted(places)}
            self._store(run, new)

    def _store(self, run: int, bitmaps: dict[str, BitMap]) -> None:
        self._database.insert(
            self._table,
            [(key, run, each.serialize()) for key, each in bitmaps.items() if each],
            "ON CONFLICT (key, run) DO UPDATE SET places = excluded.places",
        )
        if emptied := [(key, run) for key, each in bitmaps.items() if not each]:
            sql = f"DELETE FROM {self._table} WHERE key = ?1 AND run = ?2"
            self._database.executemany(sql, emptied)

    def _in_run(self, keys: Iterable[str], run: int) -> dict[str, BitMap]:
        rows = self._database.execute(f"{self._select} AND run = ?2", (list(keys), run))
        return {key: _bitmap(blob) for key, blob in rows}

    def agree_with(self, items: Iterable[Wording]) -> bool:
        """Whether the bitmaps hold these items, and nothing else."""
        rows = 0
        for run, places in _by_run(items):
            rows += len(places)
            if self._in_run(places, run) != {key: BitMap(own) for key, own in places.items()}:
                return False
        sql = f"SELECT count(*) FROM {self._table} WHERE key != ?1"
        [(count,)] = self._database.execute(sql, (_REMOVALS,))
        return bool(count == rows)

    # Reading

    def worded(
        self,
        words: Iterable[str],
        shelves: Collection[int] | None,
        limit: int,
        needed: Collection[str],
        size: int,
    ) -> list[int]:
        """The items with the greatest sum of their words' rarities. Short labels win a tie."""
        self._catch_up()
        stems = _stems(" ".join(words))
        held = self._held([*stems, *map(_TEXT, stems)])
        found = {stem: _Word(held[stem], held[_TEXT(stem)]) for stem in stems}
        chosen = [found[stem] for stem in _stems(" ".join(needed))] or found.values()
        among = self._shelved(_union(each for word in chosen for each in word), shelves)
        weighed = [_weighed(word, size) for word in found.values() if any(word)]
        places: list[int] = []
        for tied in _by_score(weighed, among, limit):
            if (wanted := limit - len(places)) > 0:
                places += tied if len(tied) <= wanted else islice(self._by_length(tied), wanted)
        return places

    def called(
        self, groups: Iterable[Iterable[str]], shelves: Collection[int] | None, limit: int
    ) -> list[int]:
        """The latest items whose names have a word of each group."""
        self._catch_up()
        stems = [_stems(" ".join(group)) for group in groups]
        held = self._held([stem for group in stems for stem in group])
        having = sorted((_union(held[stem] for stem in group) for group in stems), key=len)
        found = self._shelved(BitMap.intersection(*having), shelves)
        return [found[-n] for n in range(1, min(limit, len(found)) + 1)]

    def _catch_up(self) -> None:
        """Forget what the writes since the last search may have changed."""
        [(last, self._last_shelf, removals)] = self._database.execute(self._state)
        run = last // SHELVES // RUN
        if (run, removals) != (self._run, self._removals) or len(self._earlier) > _KEPT:
            self._earlier.clear()
        if last != self._last or not self._earlier:
            self._whole.clear()
        self._last, self._run, self._removals = last, run, removals

    def _held(self, keys: list[str]) -> dict[str, BitMap]:
        earlier, whole = self._earlier, self._whole
        runs: dict[str, list[BitMap]] = {key: [] for key in keys if key not in earlier}
        if runs and self._run:
            sql = f"{self._select} AND run < ?2"
            for key, blob in self._database.execute(sql, (list(runs), self._run)):
                runs[key].append(_bitmap(blob))
        earlier.update((key, _union(own)) for key, own in runs.items())
        if new := [key for key in keys if key not in whole]:
            latest = self._in_run(new, self._run)
            whole.update((key, _union([earlier[key], latest.get(key, BitMap())])) for key in new)
        return {key: whole[key] for key in keys}

    def _shelved(self, places: BitMap, shelves: Collection[int] | None) -> BitMap:
        if shelves is None or not places:
            return places
        others = set(range(1, self._last_shelf + 1)).difference(shelves)
        by_others = len(others) < len(shelves)
        held = _union(self._held([_SHELF(n) for n in (others if by_others else shelves)]).values())
        return places - held if by_others else places & held

    def _by_length(self, places: BitMap) -> Iterator[int]:
        for key in map(_LENGTH, range(1, _LONGEST + 1)):
            yield from places & self._held([key])[key]


@cache
def _porter() -> Any:
    connection = apsw.Connection(":memory:")
    return connection.fts5_tokenizer("porter", ["ascii"])


def _stems(words: str) -> list[str]:
    """The words as FTS5 files them."""
    text, why = words.encode(), apsw.FTS5_TOKENIZE_DOCUMENT
    with _stemming:
        stems: list[str] = _porter()(
            text, why, None, include_offsets=False, include_colocated=False
        )
    return stems


def _by_run(items: Iterable[Wording]) -> Iterator[tuple[int, dict[str, list[int]]]]:
    """For each run, the places that have each key."""
    for run, own in groupby(items, lambda item: item[0] // SHELVES // RUN):
        found: defaultdict[str, list[int]] = defaultdict(list)
        for number, names, text in own:
            place, shelf = divmod(number, SHELVES)
            in_name = set(_stems(names))
            in_text = map(_TEXT, set(_stems(text)) - in_name)
            length = min(len(names.partition("\n")[0].split()) or _LONGEST, _LONGEST)
            for key in (*in_name, *in_text, _SHELF(shelf), _LENGTH(length)):
                found[key].append(place)
        yield run, found


def _bitmap(blob: bytes) -> BitMap:
    try:
        return BitMap.deserialize(blob)
    except (ValueError, IndexError):
        raise apsw.CorruptError("a bitmap is malformed") from None


def _union(bitmaps: Iterable[BitMap]) -> BitMap:
    """It may be one of those given, so no bitmap is ever changed in place."""
    filled = [each for each in bitmaps if each]
    return filled[0] if len(filled) == 1 else BitMap.union(BitMap(), *filled)


def _weighed(word: _Word, size: int) -> list[tuple[int, BitMap]]:
    """What a word adds to the score of each item. Whole numbers leave few scores to tell apart."""
    rarity = math.log(1 + size / (len(word.in_name) + len(word.in_text)))
    weights = (math.ceil(rarity * _IN_NAME), math.ceil(rarity * _IN_TEXT))
    return [(weight, places) for weight, places in zip(weights, word, strict=True) if places]


def _by_score(words: list[list[tuple[int, BitMap]]], among: BitMap, limit: int) -> list[BitMap]:
    """The sets of items with the same score, from the best down to those that fill the limit.

    Each word splits the sets, the rarest first. One that can no longer catch up is dropped.
    """
    words = sorted(words, key=lambda word: -word[0][0])
    left, sets = sum(word[0][0] for word in words), {0: among}
    for word in words:
        left -= word[0][0]
        split: dict[int, BitMap] = {}
        for score, rest in sets.items():
            for weight, having in word:
                if gaining := rest & having:
                    _put(split, score + weight, gaining)
                    rest = rest - gaining
            if rest:
                _put(split, score, rest)
        least = _least(split, limit)
        sets = {score: own for score, own in split.items() if score + left >= least}
    return [sets[score] for score in sorted(sets, reverse=True)]


def _put(sets: dict[int, BitMap], score: int, places: BitMap) -> None:
    sets[score] = sets[score] | places if score in sets else places


def _least(sets: dict[int, BitMap], limit: int) -> int:
    """The score that the last item within the limit has."""
    for score in sorted(sets, reverse=True):
        if (limit := limit - len(sets[score])) <= 0:
            return score
    return 0
