"""Items that are likely the same thing as a new one, told by their names."""

from collections.abc import Collection, Sequence

from ..store.index import Index, Item
from .filing import exact_names
from .ranking import query_words
from .text import has_unspaced, is_within, slips_allowed, words

_NAMES = 5
_CANDIDATES = 20
_ALIKE = 0.8


def likely_duplicates(index: Index, item: Item, shelves: Collection[int] | None) -> list[Item]:
    """Those on the shelves with the same name, and then those with nearly the same."""
    exact = [n for name in exact_names(item) for n in index.named(name, shelves, _CANDIDATES)]
    near = [n for name in item.names[:_NAMES] for n in _near(index, name, shelves)]
    own = [words(name) for name in item.names[:_NAMES]]
    scored: list[tuple[float, str, Item]] = []
    for number, (other, name_words, _) in index.numbered({*exact, *near}).items():
        theirs = [line.split() for line in name_words.split("\n")[: len(other.names)][:_NAMES]]
        best = max((likeness(mine, each) for mine in own for each in theirs), default=0.0)
        if other.id != item.id and (number in exact or best >= _ALIKE):
            scored.append((-best - (number in exact), other.id, other))
    return [other for _, _, other in sorted(scored)]


def _near(index: Index, name: str, shelves: Collection[int] | None) -> list[int]:
    """Items named with the rarest of these words. It scores none, so size costs it nothing."""
    typed = query_words(name, [index])
    if any(word.text.isdigit() and not word.items for word in typed):
        return []
    known = sorted((word for word in typed if word.items), key=lambda word: word.items)
    rare = [spelling for word in known if word.items <= _CANDIDATES for spelling in word.spellings]
    queries = [[word.spellings for word in known]] if known else []
    queries += [[rare]] if rare else []
    return [n for query in queries for n in index.called(query, shelves, _CANDIDATES)]


def likeness(one: Sequence[str], other: Sequence[str]) -> float:
    """The share of two names' words that pair up. `Gate 1` and `Gate 2` are not alike at all."""
    if one and "".join(one) == "".join(other):
        return 1.0
    if not one or not other or _marks(one) != _marks(other):
        return 0.0
    left, paired = list(other), 0
    for word in one:
        if twin := word if word in left else next((w for w in left if _are_twins(word, w)), None):
            left.remove(twin)
            paired += 1
    # A word that one name lacks matters less than a word in which they differ.
    if paired < min(len(one), len(other)) and not has_unspaced("".join(one)):
        return 0.0
    return 2 * paired / (len(one) + len(other))


def _marks(name: Sequence[str]) -> set[str]:
    """The numbers and single letters that tell the members of a series apart."""
    return {w for w in name if w.isascii() and (len(w) == 1 or not w.isalpha())} - {"s"}


def _are_twins(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    is_abbreviation = len(short) >= 3 and long.startswith(short)
    return is_abbreviation or is_within(one, other, min(slips_allowed(long), 1) * (len(long) > 4))
