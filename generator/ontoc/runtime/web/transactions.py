"""What one transaction changed, for whoever is about to revert it."""

from collections.abc import Iterator
from itertools import islice

from ..service.audit import Stamp
from ..service.pipeline import Result
from ..service.views import fault, refuse
from ..store.interface import Entry, Store
from ..trees.terms import LAYOUT
from ..values.forms import Json, listed
from ..values.terms import Triple
from .calls import LANGUAGE, Call, Endpoint
from .glances import MANY
from .labels import entity_label, fact_label, value_brief

_SHOWN = 100


def _added(store: Store, entry: Entry) -> Iterator[Triple]:
    if "subjects" not in entry.details:
        return store.triples(entry.number)
    subjects = map(str, listed(entry.details["subjects"]))
    records = (record for node in subjects for record in store.records(node, MANY))
    return (record.triple for record in records if record.added == entry.number)


def transaction(call: Call) -> Result:
    number, language = int(call.text("number")), call.language
    with call.reading() as view:
        store = call.service.store
        entry = next(store.entries(number - 1, 1), None)
        if entry is None or not entry.accepted:
            hint = "take its number from a history"
            refuse(fault("not-found", "", f"there is no transaction {number}", hint))
        if entry.actor != call.actor.name:
            call.actor.require("admin", "see another's transaction")
        removed = (record.triple for record in store.removed(number - 1, number))
        found = [(triple, False) for triple in islice(removed, _SHOWN)]
        found += [(triple, True) for triple in islice(_added(store, entry), _SHOWN)]
        changes: dict[str, list[Json]] = {}
        for (node, path, value), added in sorted(found, key=lambda each: each[0][:2]):
            change: Result = {"added": added, "label": fact_label(path, language)}
            if path != LAYOUT:
                brief = value_brief(view, path, value, language)
                changes.setdefault(node, []).append(change | brief)
        counts = {key: int(str(entry.details[key])) for key in ("added", "removed")}
        return {
            **Stamp(*entry[:5])._asdict(),
            **counts,
            "entities": [
                {"id": node, "label": entity_label(view, node, language), "changes": own}
                for node, own in changes.items()
            ],
            "truncated": len(found) < sum(counts.values()),
        }


ENDPOINTS = (
    Endpoint(
        "GET",
        "/api/transaction",
        "Show what a transaction added and removed",
        transaction,
        {"number": {"type": "integer", "minimum": 1, "maximum": 2**53 - 1}},
        LANGUAGE,
    ),
)
