"""Finding entities, and one entity with its facts, their sources and its history."""

from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import Any

from ..agents.library import Library
from ..server.reading import list_entities
from ..service import audit, searching
from ..service.pipeline import Result
from ..service.views import View
from ..store.interface import Store
from ..trees.terms import LAYOUT
from ..values import iris
from ..values.forms import Json
from ..values.terms import Term, spelling
from ..vocabulary import vocabulary
from .calls import ID, LANGUAGE, Call, Endpoint, text
from .glances import MANY, Glance, nested_in
from .labels import entity_brief, fact_label, value_brief
from .neighbourhood import links_of
from .versions import version_of

_VALUES = 50
_CHANGES = 200
_FOUND = 20
_RECORDS = 5 * MANY


def _stated(store: Store, view: View, node: str) -> list[audit.Fact]:
    """An entity's facts with their transactions, and the latest of those that were removed."""

    @cache
    def stamp(number: int) -> audit.Stamp:
        return audit.Stamp(*next(store.entries(number - 1, 1))[:5])

    aliases = view.facts.aliases
    records = (record for name in aliases.names(node) for record in store.records(name, _RECORDS))
    return [
        audit.Fact(path, aliases.term(value), stamp(added), stamp(removed) if removed else None)
        for (_, path, value), added, removed in records
        if path != LAYOUT
    ]


def _citations(call: Call, view: Glance, node: str) -> list[Json]:
    library, language = Library(call.service.store), call.language
    found = (c for each in (node, *nested_in(view, node)) for c in library.citations(view, each))
    return [
        {
            **citation.to_json(),
            **{key: passage.get(key) for key in ("document", "place", "current")},
            "label": fact_label(citation.path, language),
            "text": value_brief(view, citation.path, citation.value, language)["text"],
        }
        for citation in sorted(islice(found, MANY), key=lambda c: (c.passage, c.quote, c.path))
        if (passage := library.passage(citation.passage))
    ]


def _history(view: View, facts: Sequence[audit.Fact], language: str) -> list[Json]:
    """The latest transactions first, each with what it removed and added."""
    events = [(fact.removed, False, fact) for fact in facts if fact.removed]
    events += [(fact.added, True, fact) for fact in facts]
    events.sort(key=lambda each: (-each[0].transaction, each[2].property, each[1]))
    changes: dict[audit.Stamp, list[Json]] = {}
    for stamp, added, (path, value, _, _) in events[:_CHANGES]:
        change: Result = {"added": added, "label": fact_label(path, language)}
        changes.setdefault(stamp, []).append({**change, **value_brief(view, path, value, language)})
    return [{**stamp._asdict(), "changes": found} for stamp, found in changes.items()]


def entity_page(call: Call) -> Result:
    language, terms = call.language, vocabulary()
    with call.reading() as view:
        node = view.find(call.text("id"))
        mapped = call.service.mapped
        history = _stated(call.service.store, view, node)
        stamps = {(f.property, spelling(f.value)): f.added for f in history if not f.removed}

        def stated(path: str, value: Term) -> Json:
            stamp = stamps.get((path, spelling(value)))
            return {**value_brief(view, path, value, language), "added": stamp and stamp._asdict()}

        facts: list[Json] = [
            {
                "key": terms.key(path),
                "label": fact_label(path, language),
                "values": [stated(path, value) for value in values[:_VALUES]],
                "more": len(values) > _VALUES,
            }
            for path, values in sorted(view.facts.outgoing(node).items())
            if path not in (iris.TYPE, iris.SAME_AS, LAYOUT)
        ]
        referrers: list[Json] = [
            {
                "label": fact_label(links[0].path, language),
                "values": [
                    value_brief(view, "", link.subject, language) for link in links[:_FOUND]
                ],
                "more": len(links) > _FOUND,
            }
            for links in links_of(view, node, _FOUND + 1)
            if links and links[0].subject != node
        ]
        return {
            **entity_brief(view, node, language),
            "version": version_of(call.service.store, view, node),
            "read_only": node in terms.known,
            "in_database": bool(mapped and mapped.is_mapped(node)),
            "faults": audit.reported(call.service.faults([node] * view.is_whole([node]))[:_FOUND]),
            "facts": facts,
            "referrers": referrers,
            "citations": _citations(call, view, node),
            "history": _history(view, history, language),
        }


def find_entities(call: Call) -> Result:
    words, of_class = call.text("q").strip(), call.text("class")
    page: dict[str, Any] = {}
    if words:
        page = call.tool("search", text=words, class_name=of_class, kinds=["entity"], limit=_FOUND)
    with call.reading() as view:
        wanted = {"class_name": of_class, "limit": _FOUND, "cursor": call.text("cursor")}
        page = page if words else list_entities(view, wanted)
        found: Any = page["hits" if words else "entities"]
        nodes = (each["id"] for each in found)
        return {
            "entities": [entity_brief(view, node, call.language) for node in nodes],
            "next_cursor": page.get("next_cursor"),
            "degraded": page.get("degraded", []),
        }


def duplicates(call: Call) -> Result:
    with call.reading() as view:
        node = view.find(call.text("id"))
        found = (hit.id for hit in searching.duplicates(call.service, view, node))
        return {
            "entities": [entity_brief(view, each, call.language) for each in found if each != node]
        }


ENDPOINTS = (
    Endpoint(
        "GET", "/api/duplicates", "Find an entity's likely duplicates", duplicates, ID, LANGUAGE
    ),
    Endpoint(
        "GET",
        "/api/entities",
        "Search or list entities, with their labels",
        find_entities,
        {},
        {
            "q": text("What to search for. Omit it to list."),
            "class": text("Only entities of this class."),
            "cursor": text("The `next_cursor` of the list's page before."),
            **LANGUAGE,
        },
    ),
    Endpoint(
        "GET",
        "/api/entity",
        "Show an entity's facts, their sources and its history",
        entity_page,
        ID,
        LANGUAGE,
    ),
)
