"""Finding entities, and one entity with its facts, their sources and its history."""

from collections.abc import Sequence

from ..service import audit
from ..service.pipeline import Result
from ..service.views import View
from ..trees.terms import LAYOUT
from ..values import iris
from ..values.forms import Json
from ..values.terms import Literal, Term, spelling
from ..vocabulary import vocabulary
from .calls import ID, LANGUAGE, Call, Endpoint, text
from .editing import version_of
from .labels import class_label, entity_brief, entity_label, property_label
from .neighbourhood import links_of

_VALUES = 50
_CHARACTERS = 5_000
_CHANGES = 200
_FOUND = 20


def _value(view: View, path: str, term: Term, language: str) -> Result:
    if isinstance(term, Literal):
        cut = "…" * (len(term.lexical) > _CHARACTERS)
        return {"text": term.lexical[:_CHARACTERS] + cut, "language": term.language}
    if path == iris.TYPE:
        return {"text": class_label(term, language)}
    if not view.facts.outgoing(term):
        return {"text": term}
    return {"text": entity_label(view, term, language), "id": term}


def _label(path: str, language: str) -> str:
    return property_label(path, language) if path != iris.TYPE else "type"


def _history(view: View, facts: Sequence[audit.Fact], language: str) -> list[Json]:
    """The latest transactions first, each with what it removed and added."""
    events = [(fact.removed, False, fact) for fact in facts if fact.removed]
    events += [(fact.added, True, fact) for fact in facts]
    events.sort(key=lambda each: (-each[0].transaction, each[2].property, each[1]))
    changes: dict[audit.Stamp, list[Json]] = {}
    for stamp, added, (path, value, _, _) in events[:_CHANGES]:
        change: Result = {"added": added, "label": _label(path, language)}
        changes.setdefault(stamp, []).append({**change, **_value(view, path, value, language)})
    return [{**stamp._asdict(), "changes": found} for stamp, found in changes.items()]


def entity_page(call: Call) -> Result:
    language, terms = call.language, vocabulary()
    with call.service.reading() as view:
        node = view.find(call.text("id"))
        history = [f for f in audit.history(call.service, node) if f.property != LAYOUT]
        stamps = {(f.property, spelling(f.value)): f.added for f in history if not f.removed}

        def stated(path: str, value: Term) -> Json:
            stamp = stamps.get((path, spelling(value)))
            return {**_value(view, path, value, language), "added": stamp and stamp._asdict()}

        facts: list[Json] = [
            {
                "key": terms.key(path),
                "label": _label(path, language),
                "values": [stated(path, value) for value in values[:_VALUES]],
                "more": len(values) > _VALUES,
            }
            for path, values in sorted(view.facts.outgoing(node).items())
            if path not in (iris.TYPE, LAYOUT)
        ]
        referrers: list[Json] = [
            {
                "label": _label(links[0].path, language),
                "values": [_value(view, "", link.subject, language) for link in links[:_FOUND]],
                "more": len(links) > _FOUND,
            }
            for links in links_of(view, node, _FOUND + 1)
            if links and links[0].subject != node
        ]
        return {
            **entity_brief(view, node, language),
            "version": version_of(view, node),
            "read_only": node in terms.known,
            "facts": facts,
            "referrers": referrers,
            "citations": call.tool("citations", id=node)["citations"],
            "history": _history(view, history, language),
        }


def find_entities(call: Call) -> Result:
    words, of_class = call.text("q").strip(), call.text("class")
    if words:
        page = call.tool("search", text=words, class_name=of_class, kinds=["entity"], limit=_FOUND)
    else:
        page = call.tool("list", class_name=of_class, limit=_FOUND, cursor=call.text("cursor"))
    with call.service.reading() as view:
        nodes = (each["id"] for each in page["hits" if words else "entities"])
        return {
            "entities": [entity_brief(view, node, call.language) for node in nodes],
            "next_cursor": page.get("next_cursor"),
            "degraded": page.get("degraded", []),
        }


ENDPOINTS = (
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
