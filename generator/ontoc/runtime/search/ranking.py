"""A query's words, and how well a candidate answers them."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ..store.index import Filed, Index
from .text import has_unspaced, is_within, slips_allowed, words

MAX_WORDS = 64
_VARIANTS = 6
_MANY_ITEMS = 100_000
_NAMES, _TEXT = 50, 50_000
"""How many names and characters of a candidate are read."""


class Word(NamedTuple):
    """A word of a query. If no item has it, its `spellings` are the words that it may mean."""

    text: str
    spellings: list[str]
    items: int
    """How many items have one of the spellings."""


def query_words(text: str, indexes: Sequence[Index]) -> list[Word]:
    """The words of a query. Of very many, the rarest that some item has."""
    typed = list(dict.fromkeys(words(text)))
    counts = _added([index.frequencies(typed) for index in indexes])
    if len(typed) > MAX_WORDS:
        typed = sorted(counts, key=counts.__getitem__)[:MAX_WORDS]
    found: list[Word] = []
    for word in typed:
        meant = {word: counts[word]} if word in counts else _meant(word, indexes)
        found.append(Word(word, list(dict.fromkeys([word, *meant])), sum(meant.values())))
    return found


def _added(counts: Sequence[dict[str, int]]) -> dict[str, int]:
    total = Counter[str]()
    for each in counts:
        total.update(each)
    return total


def _meant(word: str, indexes: Sequence[Index]) -> dict[str, int]:
    """The known words that are fewest slips away, and those that continue this one."""
    slips, size = slips_allowed(word), len(word)
    meant: dict[str, int] = {}
    if slips or (size == 3 and word.isalpha()):
        # One slip leaves one half of a word alone.
        half = (size - 1) // 2
        meant = _within(word, 1, indexes, (half, size - half - 1), size - 1 if slips else size + 1)
    if slips > 1 and not meant:
        # Two mostly leave one end alone. Among very many words, a short end has too many.
        end = 3 + (sum(index.size() for index in indexes) > _MANY_ITEMS)
        meant = _within(word, slips, indexes, (end, end), size - slips)
    if size >= 3 and not word.isdigit():
        meant |= _added([index.beginning(word, _VARIANTS) for index in indexes])
    return dict(sorted(meant.items(), key=lambda pair: -pair[1])[:_VARIANTS])


def _within(
    word: str, slips: int, indexes: Sequence[Index], ends: tuple[int, int], shortest: int
) -> dict[str, int]:
    """The known words within some slips, of those that share so many letters at either end."""
    shared, letters = (word[: ends[0]], word[-ends[1] :]), set(word)
    near = _added([index.spelt(*shared, shortest, len(word) + slips) for index in indexes])
    likely = [other for other in near if len(letters.symmetric_difference(other)) <= 2 * slips]
    return {other: near[other] for other in likely if is_within(word, other, slips)}


class Signals(NamedTuple):
    """Each is between 0 and 1. The same fields hold their weights."""

    cosine: float
    in_name: float
    """How much of the query, by the rarity of its words, one name has."""
    of_name: float
    """How much of that name the query has."""
    anywhere: float
    """How much of the query the item has, in its names or its text."""
    letters: float
    """The runs of three letters that the query and that name share."""


# Fitted to HPO's synonyms. Its labels come with no text, so the fit cannot tell `in_name` from
# `anywhere`. Their sum is given to the second, which lets a description win over half a name.
WEIGHTS = Signals(cosine=0.7, in_name=0.0, of_name=0.03, anywhere=0.08, letters=0.19)
WEIGHTS_WITHOUT_VECTORS = Signals(
    cosine=0.0, in_name=0.0, of_name=0.14, anywhere=0.43, letters=0.42
)


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """What the forms of a word mostly share, in any language that inflects at the end."""
    return word.removesuffix("s")[:6] if len(word) > 3 and word.isalpha() else word


class Reranker:
    """Reads each candidate against the query, whichever channel found it."""

    def __init__(self, query: Sequence[Word], size: int) -> None:
        rarities = [math.log(1 + (size + 1) / (word.items or size + 1)) for word in query]
        total = sum(rarities) or 1.0
        self._shares = [rarity / total for rarity in rarities]
        # A word that was typed as it stands has the last say on a stem.
        self._place = {stem(w): n for n, word in enumerate(query) for w in word.spellings}
        self._place |= {stem(word.text): n for n, word in enumerate(query)}
        line = f" {' '.join(word.text for word in query)} "
        self._runs = () if has_unspaced(line) else {line[n : n + 3] for n in range(len(line) - 2)}

    def signals(self, filed: Filed, cosine: float) -> Signals:
        place, shares, runs = self._place, self._shares, self._runs
        best, seen = (0.0, 0.0, 0.0), set[int]()
        for name in filed.name_words.split("\n", _NAMES)[:_NAMES]:
            own = list(map(stem, name.split()))
            matched = [place[each] for each in own if each in place]
            seen.update(matched)
            of_name = len(matched) / len(own) if matched else 0.0
            in_name = sum(map(shares.__getitem__, set(matched)))
            shared = sum(map(f" {name} ".__contains__, runs))
            letters = 2 * shared / (len(runs) + len(name)) if runs else (in_name + of_name) / 2
            if in_name + of_name + letters > sum(best):
                best = in_name, of_name, letters
        in_text = place.keys() & map(stem, filed.text_words[:_TEXT].split())
        seen.update(map(place.__getitem__, in_text))
        return Signals(cosine, best[0], best[1], sum(map(shares.__getitem__, seen)), best[2])
