"""Exact names first. Unless they settle it, keywords and vectors together, re-ranked."""

import operator
from collections.abc import Callable, Collection, Generator, Hashable, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Literal as Constant
from typing import NamedTuple, TypeAlias, TypeVar

from ..bulk import batches
from ..errors import InputError, refusal
from ..store.index import DAMAGE, SHELVES, Filed, Index, Item, Key, Shelf
from ..store.opening import open_store
from . import ranking
from .embedding import Embedder
from .filing import BATCH, filings
from .text import fold, tidy

Channel: TypeAlias = Constant["exact", "keyword", "vector"]
Numbers = TypeVar("Numbers", bound=Collection[int])
CHANNELS: tuple[Channel, ...] = ("exact", "keyword", "vector")
ENTITIES = ("entity", "individual")

MAX_QUERY = 2_000
MAX_HITS = 1_000
LEAST_COSINE = 0.3
"""Some vector is always the nearest. Below this, it is no answer."""
_COMMON = 0.02
"""A word that a larger share of the items have is common."""
_DEPTH = 20
"""How many candidates each channel offers, at the least."""


class Source:
    """An index, with what is known of its shelves."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self._shelves: list[Shelf] = []
        self._kinds: set[str] = set()
        self._chosen: dict[Hashable, list[int] | None] = {}

    def shelves(self) -> list[Shelf]:
        if new := self.index.shelves(after=len(self._shelves)):
            self._shelves += new
            self._kinds.update(shelf.kind for shelf in new)
            self._chosen.clear()
        return self._shelves

    def kinds(self) -> set[str]:
        self.shelves()
        return self._kinds

    def choose(self, key: Hashable, is_wanted: Callable[[Shelf], bool]) -> list[int] | None:
        """Some shelves, or None for all. The answer is kept under the key."""
        shelves = self.shelves()
        if key not in self._chosen:
            chosen = [shelf.number for shelf in shelves if is_wanted(shelf)]
            self._chosen[key] = None if chosen and len(chosen) == len(shelves) else chosen
        return self._chosen[key]


def source_in_memory(items: Sequence[Item], embed: Embedder | None = None) -> Source:
    store = open_store(":memory:", create=True, read_only=False)
    index = store.index(0)
    with store.writing():
        for batch in batches(items, BATCH):
            index.add(filings(batch, embed))
    return Source(index)


class Scope(NamedTuple):
    """The part of a source to search: some shelves, or all."""

    source: Source
    shelves: Collection[int] | None = None
    ids: Sequence[Key] = ()
    """What the text may be the id of."""


@dataclass
class Candidate:
    filed: Filed
    channels: list[Channel]
    cosine: float = 0.0

    @property
    def item(self) -> Item:
        return self.filed.item


class Search:
    """One query. `reasons` tells why each channel that is down took no part."""

    def __init__(
        self,
        text: str,
        scopes: Sequence[Scope],
        model: Callable[[], Embedder | None],
        accepts: Callable[[Item], bool] = lambda _: True,
        channels: Collection[Channel] = CHANNELS,
    ) -> None:
        if len(text) > MAX_QUERY:
            cause = f"a search takes {MAX_QUERY:,} characters, and this has {len(text):,}"
            raise refusal("too-large", "", cause, "search for the words that matter")
        self.text = tidy(text.encode(errors="replace").decode())
        self.reasons: dict[Channel, str] = {}
        self.match: Item | None = None
        """The one thing that has this very id, key or name."""
        self._scopes = [scope for scope in scopes if scope.shelves is None or scope.shelves]
        self._model, self._accepts, self._channels = model, accepts, channels
        self._found: dict[tuple[int, int], Candidate | None] = {}
        self._words: list[ranking.Word] = []

    def run(self, limit: int) -> list[Candidate]:
        """The best candidates, the best first."""
        if not self.text:
            return []
        depth = max(limit, _DEPTH)
        if "exact" in self._channels:
            with self._channel("exact"):
                is_id = self._identified()
                if not is_id:  # An id is one thing's alone, whatever others are called.
                    self._named(depth)
                if len(exact := _distinct(self._candidates())) == 1:
                    self.match = exact[0].item
                    # Whoever types the name of a class may well be after its instances.
                    if is_id or self.match.kind in ENTITIES:
                        return exact
        with self._channel("keyword"):
            self._keyword(depth)
        with self._channel("vector"):  # A model takes seconds to load, so not before now.
            if "vector" in self._channels and (embed := self._model()):
                self._vector(embed([self.text])[0], depth)
        if len(self._channels) == len(self._scopes) == 1:
            return self._candidates()[:limit]
        return _distinct(self._reranked())[:limit]

    @contextmanager
    def _channel(self, channel: Channel) -> Generator[None, None, None]:
        try:
            yield
        except DAMAGE as error:
            self.reasons[channel] = f"its index is damaged ({error}); `reindex` repairs it"
        except InputError as error:
            self.reasons[channel] = reason_of(error)

    def _identified(self) -> bool:
        for place, (source, shelves, ids) in enumerate(self._scopes):
            held = source.index.numbers_of(ids)
            self._take("exact", place, [n for n in held if not shelves or n % SHELVES in shelves])
        return bool(self._candidates())

    def _named(self, depth: int) -> None:
        for place, (source, _, _) in enumerate(self._scopes):
            self._gather("exact", place, depth, partial(source.index.named, fold(self.text)))

    def _keyword(self, depth: int) -> None:
        self._words = ranking.query_words(self.text, [s.source.index for s in self._scopes])
        for place, scope in enumerate(self._scopes):
            if self._words and "keyword" in self._channels:
                index = scope.source.index
                self._gather("keyword", place, depth, partial(self._worded, index))
                # BM25 gives no weight to a word that half of the items have.
                if 2 * max(word.items for word in self._words) > index.size() > depth:
                    groups = [word.spellings for word in self._words if word.items]
                    self._take("keyword", place, index.called(groups, scope.shelves, depth))

    def _worded(self, index: Index, shelves: Collection[int] | None, limit: int) -> list[int]:
        """Scoring is the cost, so items with only common words wait until others are too few."""
        spellings = [each for word in self._words for each in word.spellings]
        most = max(_COMMON * index.size(), 10 * limit)
        rare = [word for word in self._words if word.items <= most]
        if len(rare) < len(self._words) and sum(word.items for word in rare) >= limit:
            needed = [each for word in rare for each in word.spellings]
            if len(found := index.worded(spellings, shelves, limit, needed)) == limit:
                return found
        return index.worded(spellings, shelves, limit)

    def _vector(self, query: bytes, depth: int) -> None:
        for place, scope in enumerate(self._scopes):
            index = scope.source.index
            nearest = partial(index.nearest, query, least=LEAST_COSINE)
            cosines = self._gather("vector", place, depth, nearest)
            own = {n: each for (at, n), each in self._found.items() if at == place and each}
            cosines |= index.cosines(query, own.keys() - cosines)
            for number, candidate in own.items():
                candidate.cosine = cosines.get(number, 0.0)

    def _gather(
        self,
        channel: Channel,
        place: int,
        depth: int,
        find: Callable[[Collection[int] | None, int], Numbers],
    ) -> Numbers:
        """Take a channel's best, and go deeper for as long as too few of them are accepted."""
        asked = depth
        while True:
            numbers = find(self._scopes[place].shelves, asked)
            if self._take(channel, place, numbers) >= depth or len(numbers) < asked:
                return numbers
            asked *= 4

    def _take(self, channel: Channel, place: int, numbers: Collection[int]) -> int:
        found = self._found
        new = [number for number in numbers if (place, number) not in found]
        held = self._scopes[place].source.index.numbered(new) if new else {}
        for number in new:
            filed = held.get(number)
            is_accepted = filed and self._accepts(filed.item)
            found[place, number] = Candidate(filed, []) if filed and is_accepted else None
        accepted = [each for number in numbers if (each := found[place, number])]
        for candidate in accepted:
            if channel not in candidate.channels:
                candidate.channels.append(channel)
        return len(accepted)

    def _candidates(self) -> list[Candidate]:
        return [each for each in self._found.values() if each]

    def signals(self) -> list[tuple[Candidate, ranking.Signals]]:
        """What the order of the candidates rests on."""
        size = sum(scope.source.index.size() for scope in self._scopes) if self._words else 0
        read = ranking.Reranker(self._words, size).signals
        return [(each, read(each.filed, each.cosine)) for each in self._candidates()]

    def _reranked(self) -> list[Candidate]:
        signals = self.signals()
        has_vectors = any(each.cosine for each, _ in signals)
        weights = ranking.WEIGHTS if has_vectors else ranking.WEIGHTS_WITHOUT_VECTORS

        def rank(pair: tuple[Candidate, ranking.Signals]) -> tuple[bool, bool, float, str]:
            candidate, own = pair
            item, is_exact = candidate.item, "exact" in candidate.channels
            as_typed = is_exact and self.text in (*item.names, *item.keys)
            return not is_exact, not as_typed, -sum(map(operator.mul, weights, own)), item.id

        return [candidate for candidate, _ in sorted(signals, key=rank)]


def _distinct(candidates: Sequence[Candidate]) -> list[Candidate]:
    """One for each id. The data may describe one of the ontology's own individuals again."""
    first: dict[str, Candidate] = {}
    for each in candidates:
        first.setdefault(each.item.id, each)
    return list(first.values())


def reason_of(error: InputError) -> str:
    code, place, cause, fix, _ = error.diagnostics[0]
    return f"{place}: " * (code == "no-model") + cause + f"; {fix}" * bool(fix)
