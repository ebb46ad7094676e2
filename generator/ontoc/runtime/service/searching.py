"""Searching a stored graph, and the terms and rules of its ontology."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from ..documents.reading import DocumentReader
from ..errors import InputError, refusal, suggestion
from ..search import terms
from ..search.duplicates import likely_duplicates
from ..search.engine import (
    CHANNELS,
    ENTITIES,
    MAX_HITS,
    Channel,
    Scope,
    Search,
    Source,
)
from ..search.entities import entity_item
from ..search.indexer import NO_VECTORS, OUTDATED, Indexer, has_terms, is_outdated
from ..store.index import DAMAGE, Item, Shelf
from ..values import iris
from ..values.forms import Document, Json
from ..vocabulary import vocabulary
from .pipeline import Result, Service
from .states import Draft, Joined
from .views import View, candidate_classes, class_named, subclasses

NAMED = (*ENTITIES, "class", "property")
"""The kinds that a name can resolve to."""

_NEW_TERMS = "this version's terms and rules have no vectors yet; run `reindex`"
_ON_REQUEST = frozenset(("property", "tool"))
_EXCERPT = 300
_DUPLICATES = 5


class Hit(NamedTuple):
    """Where to look. It has no score, since facts come from the record."""

    id: str
    kind: str
    """`entity`, `individual` (one of the ontology's own), `class`, `property`, `rule` or other."""
    class_name: str | None
    """An entity's most specific class, a rule's class, or a class's own name."""
    label: str | None
    text: str
    channels: tuple[Channel, ...]

    def brief(self) -> Result:
        return {"id": self.id, "class": self.class_name, "label": self.label}

    def to_json(self) -> Result:
        shown: Result = {**self.brief(), "channels": list(self.channels), "kind": self.kind}
        return shown | ({"text": self.excerpt} if self.text else {})

    @property
    def excerpt(self) -> str:
        return " ".join(self.text[:_EXCERPT].split()) + "…" * (len(self.text) > _EXCERPT)


class Found(NamedTuple):
    hits: list[Hit]
    """The best first. Unless there is a `match`, they are candidates to choose among."""
    match: str | None
    """The id of the one thing that has this very id, key or name."""
    reasons: Mapping[Channel, str]
    """Why each channel that is down, wholly or in part, is."""

    @property
    def degraded(self) -> list[Channel]:
        return [channel for channel in CHANNELS if channel in self.reasons]

    def to_json(self) -> Result:
        return {
            "hits": [hit.to_json() for hit in self.hits],
            "match": self.match,
            "degraded": list[Json](self.degraded),
            "reasons": {channel: self.reasons[channel] for channel in self.degraded},
        }


def search(
    service: Service,
    text: str,
    *,
    of_class: str | None = None,
    kinds: Collection[str] = (),
    limit: int = 10,
    channels: Collection[Channel] = CHANNELS,
    beside: tuple[Item, ...] = (),
) -> Found:
    """Search what is committed, and the items `beside`. A class alone means its entities."""
    if not 1 <= limit <= MAX_HITS:
        raise refusal("usage", "limit", f"a search gives from 1 to {MAX_HITS:,} hits")
    iri = class_named(of_class) if of_class else None
    indexer = service.indexer
    with service.reading() as view:
        settings = indexer.settings()
        model = partial(indexer.embedder, settings)
        sources = _sources(indexer, settings, kinds, iri)
        if beside:
            embed = None
            with suppress(InputError):  # The vector channel will say so.
                embed = model()
            sources.append((indexer.beside(beside, embed), frozenset(i.kind for i in beside)))
        typed = text.strip().encode(errors="replace").decode().removeprefix("<").rstrip(">")
        node = view.facts.aliases.resolve(vocabulary().expand(typed))
        scopes = [
            Scope(
                source,
                source.choose((own, iri), partial(_may_hold, own, iri)),
                [] if " " in node else [(kind, node) for kind in sorted(own)],
            )
            for source, own in sources
        ]
        accepts = partial(_is_wanted, view, iri, service.is_editing)
        query = Search(text, scopes, model, accepts, channels)
        hits = [_hit(each.item, each.channels) for each in query.run(limit)]
    down = _standing_reasons(settings) | query.reasons
    reasons: dict[Channel, str] = {each: down[each] for each in down if each in channels}
    return Found(hits, query.match and query.match.id, reasons)


def resolve(service: Service, name: str, *, of_class: str | None = None, limit: int = 5) -> Found:
    """The entity or the term of the ontology that has a name, or else the likeliest ones."""
    return search(service, name, of_class=of_class, kinds=() if of_class else NAMED, limit=limit)


def duplicates_of(service: Service, entity: str | Document) -> list[Hit]:
    """The same as `duplicates`, for the id of a stored entity or for a document."""
    with service.reading() as view:
        if isinstance(entity, str):
            return duplicates(service, view, view.find(entity))
        reader, draft = DocumentReader(vocabulary()), Draft(view.facts.stated)
        node = reader.read(entity)
        for triple in reader.triples:
            draft.add(triple)
        return duplicates(service, View(Joined(draft, view.facts.aliases)), node)


def duplicates(service: Service, view: View, node: str) -> list[Hit]:
    """The stored entities and known individuals that a new entity is likely one of."""
    item = entity_item(node, view.facts.outgoing)
    if item is None or not (item.names or item.keys):
        return []
    found: list[Item] = []
    with suppress(*DAMAGE):
        for source, _ in _sources(service.indexer, service.indexer.settings(), ENTITIES, None):
            akin = source.choose(item.classes, partial(_is_akin, item.classes))
            found += likely_duplicates(source.index, item, akin) if akin != [] else ()
    present = {each.id: each for each in found if view.facts.outgoing(each.id)}
    return [_hit(each, ()) for each in present.values()][:_DUPLICATES]


def _is_akin(classes: tuple[str, ...], shelf: Shelf) -> bool:
    """Whether a class of one is a class of the other, or lies above one."""
    above = vocabulary().ancestors
    are_apart = above(classes).isdisjoint(shelf.classes) and above(shelf.classes).isdisjoint(
        classes
    )
    return shelf.kind in ENTITIES and not are_apart


def _sources(
    indexer: Indexer, settings: Mapping[str, str], kinds: Collection[str], iri: str | None
) -> list[tuple[Source, frozenset[str]]]:
    """Where the wanted kinds are: in the store, or for want of a reindex, in memory."""
    stored = indexer.source(settings)
    present = {"entity", *terms.KINDS, *stored.kinds()}
    for kind in kinds:
        if kind not in present and (hint := suggestion(kind, present)):
            raise refusal("usage", kind, "nothing is of this kind", hint)
    wanted = frozenset(kinds or (ENTITIES if iri else present - _ON_REQUEST))
    wanted |= {"individual"} if "entity" in wanted else set[str]()
    unsaved = wanted.intersection(() if has_terms(settings) else terms.KINDS)
    return [(stored, wanted - unsaved), *([(indexer.unsaved(unsaved), unsaved)] if unsaved else [])]


def _standing_reasons(settings: Mapping[str, str]) -> dict[Channel, str]:
    if is_outdated(settings):
        return dict.fromkeys(CHANNELS, OUTDATED)
    if not settings.get("model"):
        return {"vector": NO_VECTORS}
    return {} if has_terms(settings) else {"vector": _NEW_TERMS}


@cache
def _below(iri: str) -> tuple[frozenset[str], frozenset[str]]:
    """The classes whose instances surely are the class's, and those whose instances may be."""
    return frozenset(subclasses(iri)), frozenset(candidate_classes(iri))


def _may_hold(kinds: Collection[str], iri: str | None, shelf: Shelf) -> bool:
    _, kind, classes = shelf
    if kind not in kinds or iri is None or kind == "class":
        return kind in kinds
    if kind == "rule":
        return classes[0] in vocabulary().ancestors((iri,))
    return iris.THING in _below(iri)[1] or not _below(iri)[1].isdisjoint(classes)


def _is_wanted(view: View, iri: str | None, is_editing: bool, item: Item) -> bool:
    """What a shelf cannot tell: a class by definition, and what an open transaction deleted."""
    if item.kind == "class":
        return iri is None or item.id in _below(iri)[0]
    if item.kind not in ENTITIES:
        return True
    if is_editing and not view.facts.outgoing(item.id):
        return False
    is_stated = iri is None or not _below(iri)[0].isdisjoint(item.classes)
    return is_stated or view.inferred.is_a(item.id, iri or iris.THING)


def _hit(item: Item, channels: Sequence[Channel]) -> Hit:
    words = vocabulary()
    classes = (item.id,) if item.kind == "class" else item.classes
    deepest = max(classes, key=lambda iri: len(words.ancestors((iri,))), default=None)
    label = next(iter((*item.names, *item.keys)), None)
    name = deepest and words.class_name(deepest)
    return Hit(item.id, item.kind, name, label, item.text, tuple(channels))
