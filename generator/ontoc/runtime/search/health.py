"""The state of each index, and whether it agrees with the facts."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ..bulk import batches
from ..commands import counted
from ..errors import InputError
from ..service.states import Aliases
from ..store.index import DAMAGE, Index, lexicon_of, pages_of
from ..store.interface import Store
from ..values.forms import Json
from .engine import CHANNELS, Channel, reason_of
from .filing import BATCH, embedded_texts, exact_names, filed
from .indexer import (
    NO_VECTORS,
    OUTDATED,
    Indexer,
    all_nodes,
    entity_items,
    has_terms,
    is_outdated,
)

_TABLES: dict[Channel, str] = {"exact": "names", "keyword": "words", "vector": "vectors"}
_DIFFERS = "it does not agree with the data; `reindex` repairs it"


def index_states(store: Store, indexer: Indexer, aliases: Aliases, *, quick: bool) -> Json:
    """Each is `ready`, `off`, `outdated`, `down` or `damaged`. Unless `quick`, all is compared."""
    settings = indexer.settings()
    index, model = indexer.index(settings), settings.get("model") or None
    agrees = quick or _holds_the_entities(store, index, aliases)
    states: dict[str, Any] = {}
    for channel in CHANNELS:
        state, reason, entries = "ready", None, None
        try:
            entries = index.count(_TABLES[channel])
            if channel == "vector" and not indexer.embedder(settings):
                state, reason = "off", NO_VECTORS
            elif is_outdated(settings):
                state, reason = "outdated", OUTDATED
            elif not agrees or not (quick or _is_whole(channel, index, entries)):
                state, reason = "damaged", _DIFFERS
            elif channel == "vector" and not has_terms(settings):
                state, reason = "outdated", OUTDATED
        except DAMAGE as error:
            state, reason = "damaged", f"{error}; `reindex` repairs it"
        except InputError as error:
            state, reason = "down", reason_of(error)
        states[channel] = {"state": state, "entries": entries, "reason": reason}
    states["vector"]["model"] = model
    return states


def _holds_the_entities(store: Store, index: Index, aliases: Aliases) -> bool:
    count = 0
    try:
        for nodes in batches(all_nodes(store, aliases), BATCH):
            wanted = {filed(item) for item in entity_items(store, aliases, nodes).values() if item}
            if wanted != set(index.keyed("entity", nodes).values()):
                return False
            count += len(wanted)
        return count == len(index.ids("entity"))
    except DAMAGE:
        return False


def _is_whole(channel: Channel, index: Index, entries: int) -> bool:
    """Whether an index has an entry for each thing that the items call for, and no more."""
    if channel != "exact" and not index.is_consistent(_TABLES[channel]):
        return False
    pages = pages_of(index)
    if channel == "keyword":
        words = Counter[str]()
        for page in pages:
            words.update(lexicon_of(page.values()))
        sizes = index.count("items"), index.count("lexicon")
        return sizes == (entries, len(words)) and index.frequencies(words) == words
    for page in pages:
        if channel == "exact":
            names = [(name, n) for n, each in page.items() for name in exact_names(each.item)]
            entries -= len(names)
            is_whole = index.names_among(names) == set(names)
        else:
            wanted = Counter({n: len(embedded_texts(each.item)) for n, each in page.items()})
            entries -= wanted.total()
            is_whole = wanted == Counter({n: len(v) for n, v in index.vectors_of(page).items()})
        if not is_whole:
            return False
    return entries == 0


def are_sound(states: Any) -> bool:
    """Whether writes can go on, and searches can be trusted as far as they claim."""
    return all(own["state"] not in ("down", "damaged") for own in states.values())


def index_lines(states: Any) -> Iterator[str]:
    for channel, own in states.items():
        size = f", {counted(own['entries'], 'entry', 'entries')}" if own["entries"] else ""
        model = f", by {own['model']}" if own.get("model") else ""
        reason = f" ({own['reason']})" if own["reason"] else ""
        yield f"{channel} index: {own['state']}{size}{model}{reason}"
