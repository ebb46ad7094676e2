"""A new generation of the indexes: built aside while others read and write, then switched to."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from importlib.util import find_spec
from itertools import groupby

from ..bulk import batches
from ..errors import InputError, refusal
from ..search import embedding, terms
from ..search.embedding import Embedder
from ..search.filing import BATCH, embedded_texts, update, vectors_in
from ..search.health import index_states
from ..search.indexer import AREA, CHANGED, PROBE, all_nodes, editions, entity_items
from ..store.index import DAMAGE, Item
from ..values.forms import Json
from .access import Actor
from .loading import Progress
from .pipeline import Request, Service

_EMBEDDED_AT_ONCE = 256
_UNSETTLED = 30_000
_ROUNDS = 5
"""How often it catches up with other writers before it makes them wait for the rest."""


def reindex(
    service: Service,
    actor: Actor,
    model: str | None = None,
    *,
    vectors: bool = True,
    progress: Progress = lambda _stage, _done, _total: None,
) -> Json:
    """Rebuild all three indexes, and give their states. This alone may download a model.

    Without a `model`, it is the store's own, or else the default if `[search]` is installed.
    """
    if service.is_editing:
        raise RuntimeError("a reindex cannot be part of a transaction")
    if model and not vectors:
        raise refusal("usage", model, "a model is named, and no vectors are wanted")
    request = Request(actor, "reindex")
    with service.writing(request, []):
        actor.require("admin", "reindex")
        name = model or service.indexer.settings().get("model")
    name = name or (embedding.DEFAULT_MODEL if find_spec("fastembed") else "")
    name = embedding.model_name(name) if vectors and name else ""
    build = _Build(service, request, name)
    try:
        build.fill(progress)
        for _ in range(_ROUNDS):
            if not build.catch_up():
                break
        build.switch()
    except BaseException:
        with suppress(InputError):
            build.abandon()
        raise
    with service.reading():
        return index_states(service.store, service.indexer, service.aliases(), quick=True)


class _Build:
    """Each step is a short transaction, and texts are embedded outside them."""

    def __init__(self, service: Service, request: Request, model: str) -> None:
        self._service, self._store, self._request = service, service.store, request
        self._embed: Embedder | None = embedding.load(model, download=True) if model else None
        probe = self._embed([PROBE])[0] if self._embed else b""
        self._own = {"model": model, "probe": probe.hex()}
        with service.writing(request, []):
            settings = service.indexer.settings()
            self._old = service.indexer.index(settings)
            if unfinished := settings.get("building"):
                self._store.index(int(unfinished)).drop()
            self._new = self._store.index(int(settings.get("latest", 0)) + 1)
            self._new.create(len(probe) // 4)
            self._number = str(self._new.generation)
            self._set({"building": self._number, "latest": self._number})
            self._store.clear(CHANGED)
        self._unsettled = 0
        self._has_same_model = False
        with suppress(InputError):
            self._has_same_model = self._embed is service.indexer.embedder(settings)

    def _set(self, settings: Mapping[str, str]) -> None:
        for key, value in settings.items():
            self._store.set(AREA, key, value)

    @contextmanager
    def _step(self, *, writes: bool) -> Generator[None, None, None]:
        service = self._service
        with service.writing(self._request, []) if writes else service.reading():
            if service.indexer.settings().get("building") != self._number:
                cause = "another reindex has started, and takes this one's place"
                raise refusal("superseded", self._store.location, cause)
            yield

    def fill(self, progress: Progress) -> None:
        size = _EMBEDDED_AT_ONCE if self._embed else BATCH
        with self._step(writes=False):
            nodes = list(all_nodes(self._store, self._service.aliases()))
            ids = {"entity": nodes} | self._records()
        known = {kind: {item.id: item for item in terms.term_items(kind)} for kind in terms.KINDS}
        done, total = 0, sum(map(len, (*ids.values(), *known.values())))
        for kind, names in (*ids.items(), *known.items()):
            for batch in batches(names, size):
                own = {name: known[kind][name] for name in batch} if kind in known else {}
                self._copy(kind, own.copy if own else partial(self._items, kind, batch))
                progress("Indexing", done := done + len(batch), total)
        with self._step(writes=False):
            self._new.finish()

    def _records(self) -> dict[str, list[str]]:
        """The ids of the items of other kinds, which only the old generation has."""
        kinds = set(self._old.kinds()) - {"entity", *terms.KINDS}
        return {kind: self._old.ids(kind) for kind in sorted(kinds)}

    def _items(self, kind: str, ids: Sequence[str]) -> Mapping[str, Item | None]:
        if kind == "entity":
            return entity_items(self._store, self._service.aliases(), ids)
        held = {each.item.id: each.item for each in self._old.keyed(kind, ids).values()}
        return {name: held.get(name) for name in ids}

    def _copy(self, kind: str, read: Callable[[], Mapping[str, Item | None]]) -> None:
        made: dict[str, bytes] = {}
        with self._step(writes=False):
            wanted = read()
            if self._embed and self._has_same_model:
                with suppress(*DAMAGE):
                    made = vectors_in(self._old, self._old.keyed(kind, wanted))
        texts = (text for item in wanted.values() if item for text in embedded_texts(item))
        if self._embed and (new := [text for text in dict.fromkeys(texts) if text not in made]):
            made.update(zip(new, self._embed(new), strict=True))
        with self._step(writes=True):
            update(self._new, kind, wanted, self._embed, made)
            self._unsettled += len(wanted)
            if self._unsettled >= _UNSETTLED:
                self._new.settle()
                self._unsettled = 0

    def catch_up(self) -> bool:
        """Copy again what others have written meanwhile, and tell whether there was any."""
        with self._step(writes=True):
            changed = self._store.settings(CHANGED)
            self._store.clear(CHANGED)
        for kind, ids in _by_kind(changed):
            self._copy(kind, partial(self._items, kind, ids))
        return bool(changed)

    def switch(self) -> None:
        with self._step(writes=True):
            self.catch_up()
            self._new.settle()
            self._old.drop()
            self._set({**self._own, **editions(), "generation": self._number, "building": ""})

    def abandon(self) -> None:
        with self._step(writes=True):
            self._new.drop()
            self._set({"building": ""})
            self._store.clear(CHANGED)


def _by_kind(changed: Iterable[str]) -> Iterator[tuple[str, list[str]]]:
    pairs = sorted(key.partition("\n")[::2] for key in changed)
    for kind, own in groupby(pairs, lambda pair: pair[0]):
        yield from ((kind, ids) for ids in batches((name for _, name in own), _EMBEDDED_AT_ONCE))
