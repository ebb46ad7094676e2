"""Keeps a store's indexes in step with its facts, inside the transactions that change them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import chain
from zlib import crc32

from ..bulk import batches
from ..errors import InputError, refusal
from ..hierarchy import reachable
from ..lazy import unfollowed
from ..service.states import Aliases, Joined, Snapshot, in_order
from ..store.index import DAMAGE, Index, Item
from ..store.interface import Store
from ..values import iris
from ..values.terms import Triple
from ..vocabulary import package_file
from . import embedding
from .embedding import Embedder
from .engine import Source, reason_of, source_in_memory
from .entities import entity_item
from .filing import BATCH, update
from .roles import key_paths
from .terms import term_items
from .text import tidy

AREA = "search"
"""Its settings: the `generation` in use, one that is `building`, the `model` and its `probe`
vector, and the editions of the package for which `entities` and `terms` were indexed."""
CHANGED = "search-changed"
"""The items that were written while a new generation was being built."""
NO_VECTORS = "this store has no vectors; install the [search] extra and run `reindex`"
OUTDATED = "another version of the package made it; run `reindex`"
PROBE = "A sentence that tells one model from another."


@cache
def edition() -> str:
    """It changes when the items that the package makes of entities may."""
    return _checksum("vocabulary.json", "graph.json")


@cache
def _edition_of_terms() -> str:
    return _checksum("terms.json", "rules.json", "tools.json", "individuals.json") + edition()


def _checksum(*files: str) -> str:
    return "".join(f"{crc32(package_file(name)):08x}" for name in files)


def editions() -> dict[str, str]:
    """The settings of an index that holds all that this package would put in it."""
    return {"entities": edition(), "terms": _edition_of_terms()}


def is_outdated(settings: Mapping[str, str]) -> bool:
    return settings.get("entities") != edition()


def has_terms(settings: Mapping[str, str]) -> bool:
    """Only a reindex stores them, so that a large ontology does not slow a new store down."""
    return "terms" in settings and settings["terms"] == _edition_of_terms()


def entity_items(store: Store, aliases: Aliases, nodes: Collection[str]) -> dict[str, Item | None]:
    """What the index should hold for each node. A nested one needs a class and a name."""
    names = [name for node in nodes for name in aliases.names(node)]
    stored, snapshot = store.wording(names, key_paths()), Snapshot(store)
    stored = store.rows.labelled(names, stored)
    snapshot.preload(stored, {n: [*store.incoming(n)] for n in names if iris.is_blank(n)})
    facts = Joined(snapshot, aliases)

    def item(node: str) -> Item | None:
        if aliases.resolve(node) != node or not any(map(stored.get, aliases.names(node))):
            return None
        if iris.is_blank(node) and facts.referring(node):
            own = entity_item(node, lambda each: facts.outgoing(node) if each == node else {})
            return own if own and own.classes and (own.names or own.keys) else None
        return entity_item(node, facts.outgoing)

    return {node: item(node) for node in nodes}


def described(triples: Iterable[Triple]) -> list[str]:
    """The nodes whose items these facts may bear on. A link to a named node bears on none."""
    nodes: dict[str, None] = {}
    for subject, path, value in triples:
        if not isinstance(value, str) or path == iris.TYPE:
            nodes[subject] = None
        elif iris.is_blank(value):
            nodes[subject] = nodes[value] = None
    return list(nodes)


def all_nodes(store: Store, aliases: Aliases) -> Iterator[str]:
    return in_order([store.instances(None), *store.rows.instances(None), sorted(aliases.groups)])


class Indexer:
    """Use it within the store's transactions."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._source: tuple[tuple[int, int], Source] | None = None
        self._verified: tuple[str, str] | None = None
        self.unsaved = cache(_terms_in_memory)
        """The terms of some kinds, for a store that holds no index of this version's."""
        self.beside = lru_cache(maxsize=4)(source_in_memory)

    def settings(self) -> dict[str, str]:
        return self._store.settings(AREA)

    def index(self, settings: Mapping[str, str]) -> Index:
        return self.source(settings).index

    def source(self, settings: Mapping[str, str]) -> Source:
        """The index in use. What it keeps is read again if some may have been rolled back."""
        generation = int(settings.get("generation", 0))
        state = generation, self._store.rollbacks
        if not self._source or self._source[0] != state:
            self._source = state, Source(self._store.index(generation))
        return self._source[1]

    def embedder(self, settings: Mapping[str, str]) -> Embedder | None:
        """The model that made the store's vectors, if it has any. Nothing is downloaded."""
        if not (name := settings.get("model")):
            return None
        embed = embedding.load(name)
        if self._verified != (name, settings["probe"]):
            are_alike = unfollowed("search.vectors").are_alike
            if not are_alike(embed([PROBE])[0], bytes.fromhex(settings["probe"])):
                cause = "this model has changed since it made the store's vectors"
                raise refusal("no-model", name, cause, "run `reindex`")
            self._verified = name, settings["probe"]
        return embed

    def put(self, items: Iterable[Item]) -> None:
        """Index records that are not entities, each in place of any with its kind and id."""
        for batch in batches(items, BATCH):
            for kind in dict.fromkeys(item.kind for item in batch):
                own = (_on_single_lines(item) for item in batch if item.kind == kind)
                self._update(kind, {item.id: item for item in own})
        self.index(self.settings()).settle()

    def remove(self, kind: str, ids: Iterable[str]) -> None:
        for batch in batches(ids, BATCH):
            self._update(kind, dict.fromkeys(batch))

    def follow(self, nodes: Iterable[str], before: Aliases, after: Aliases) -> None:
        """Index the entities that a change to these nodes, or to the aliases, bears on."""
        names = () if before is after else sorted({*before.chosen, *after.chosen})
        moved = (name for name in names if _group(before, name) != _group(after, name))
        self._refresh(chain(nodes, moved), after)

    def _refresh(self, nodes: Iterable[str], aliases: Aliases) -> None:
        affected: Collection[str] = ()
        for batch in batches(nodes, BATCH):
            affected = self._with_holders(batch, aliases)
            self._update("entity", entity_items(self._store, aliases, affected))
        if affected:
            self.index(self.settings()).settle()

    def _with_holders(self, nodes: Sequence[str], aliases: Aliases) -> Collection[str]:
        facts = Joined(Snapshot(self._store), aliases)

        def holders(node: str) -> list[str]:
            if (name := aliases.resolve(node)) != node:
                return [name]
            paths = facts.referring(node) if iris.is_blank(node) else ()
            return [holder for path in paths for holder in facts.subjects(node, path)]

        return reachable(nodes, holders)

    def adopt(self, aliases: Aliases) -> None:
        """Index the entities again, if another version of the package made their items."""
        if is_outdated(self.settings()):
            # An index that is damaged, or lacks its model, stays and is marked as outdated.
            with suppress(InputError, *DAMAGE):
                self._refresh(all_nodes(self._store, aliases), aliases)
                self._store.set(AREA, "entities", edition())

    def _update(self, kind: str, wanted: Mapping[str, Item | None]) -> None:
        settings = self.settings()

        def embed(texts: Sequence[str]) -> list[bytes]:
            try:
                model = self.embedder(settings)
                return model(texts) if model else []
            except InputError as error:
                cause = f"this write needs vectors, and {reason_of(error)}"
                fix = "or drop the store's vectors, with `reindex --no-vectors`"
                raise refusal("no-model", self._store.location, cause, fix) from None

        update(self.index(settings), kind, wanted, embed if settings.get("model") else None)
        for name in wanted if settings.get("building") else ():
            self._store.set(CHANGED, f"{kind}\n{name}", "")


def _terms_in_memory(kinds: frozenset[str]) -> Source:
    return source_in_memory([item for kind in sorted(kinds) for item in term_items(kind)])


def _group(aliases: Aliases, node: str) -> Sequence[str]:
    return aliases.names(aliases.resolve(node))


def _on_single_lines(item: Item) -> Item:
    def lines(texts: Iterable[str]) -> tuple[str, ...]:
        return tuple(filter(None, map(tidy, texts)))

    return item._replace(names=lines(item.names), keys=lines(item.keys), classes=(*item.classes,))
