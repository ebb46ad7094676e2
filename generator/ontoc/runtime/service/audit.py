"""What the log tells: where each fact came from, and how writers fared."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from ..checking.violations import Violation, errors
from ..search.health import are_sound, index_states
from ..store.interface import Entry
from ..values import iris
from ..values.forms import Json, is_document, listed
from ..values.terms import Term, spelling
from ..vocabulary import vocabulary
from .outbox import endpoints
from .pipeline import Result, Service
from .views import not_found, refuse


class Stamp(NamedTuple):
    """A transaction: who made it, when, by what call, and from what source."""

    transaction: int
    time: str
    actor: str
    action: str
    source: str | None


class Fact(NamedTuple):
    """A statement about an entity, with when it was added and, if it was, removed."""

    property: str
    value: Term
    added: Stamp
    removed: Stamp | None

    def to_json(self) -> Result:
        terms, value = vocabulary(), self.value
        is_type = self.property == iris.TYPE and isinstance(value, str)
        written = value if isinstance(value, str) else terms.form(self.property).write(value)
        return {
            "property": "type" if is_type else terms.key(self.property),
            "value": terms.class_name(str(value)) if is_type else written,
            "added": self.added._asdict(),
            "removed": self.removed and self.removed._asdict(),
        }


def history(service: Service, name: str) -> list[Fact]:
    """All that has been stated of an entity, under any of its names, oldest first."""
    store = service.store

    @cache
    def stamp(number: int) -> Stamp:
        return Stamp(*next(store.entries(number - 1, 1))[:5])

    with service.reading() as view:
        aliases = view.facts.aliases
        node = aliases.resolve(vocabulary().expand(str.__str__(name)))
        records = [record for each in aliases.names(node) for record in store.records(each)]
        if not records and not view.facts.outgoing(node):
            refuse(not_found(node))
        records.sort(key=lambda each: (each.added, each.triple[1], spelling(each.triple[2])))
        return [
            Fact(path, value, stamp(added), stamp(removed) if removed else None)
            for (_, path, value), added, removed in records
        ]


def audit(service: Service, *, since: int = 0, actor: str | None = None) -> Result:
    """A report on the log after a transaction, of all actors or of one.

    A refusal is repaired once its actor has a write accepted that agrees with it in all that
    was not at fault.
    """
    totals, met, repaired = Counter[str](), Counter[str](), Counter[str]()
    waiting: dict[tuple[str, object], list[Entry]] = {}
    with service.reading():
        for entry in service.store.entries(since):
            if actor not in (None, entry.actor):
                continue
            marks = listed(entry.details.get("marks"))
            if not entry.accepted:
                totals["refusals"] += 1
                met.update(_codes(entry))
                key = marks[-1] if marks else entry.action
                waiting.setdefault((entry.actor, key), []).append(entry)
                continue
            totals.update(_counts(entry))
            for key in (*marks, entry.action) if waiting else ():
                for refusal in list(waiting.get((entry.actor, key), ())):
                    if set(listed(refusal.details["marks"])) <= set(marks):
                        waiting[entry.actor, key].remove(refusal)
                        totals["refusals_repaired"] += 1
                        repaired.update(_codes(refusal))
    names = "transactions", "entities_created", "facts_added", "facts_removed", "refusals"
    left = sorted((each for group in waiting.values() for each in group), key=lambda e: e.number)
    return {
        **{name: totals[name] for name in (*names, "refusals_repaired")},
        "violations_met": met.total(),
        "violations_repaired": repaired.total(),
        "by_code": {code: {"met": met[code], "repaired": repaired[code]} for code in sorted(met)},
        "failures": [
            {**Stamp(*entry[:5])._asdict(), "violations": entry.details["violations"]}
            for entry in left
        ],
    }


def _codes(entry: Entry) -> dict[str, int]:
    codes = entry.details["codes"]
    return {code: int(str(n)) for code, n in codes.items()} if is_document(codes) else {}


def _counts(entry: Entry) -> dict[str, int]:
    details = entry.details
    created = details.get("created", 0)
    return {
        "transactions": 1,
        "entities_created": len(created) if is_document(created) else int(str(created)),
        "facts_added": int(str(details["added"])),
        "facts_removed": int(str(details["removed"])),
    }


def health(service: Service, *, quick: bool = False) -> Result:
    """The state of a store. Unless `quick`, its files and all its data are checked."""
    store = service.store
    if not quick:
        service.note_repairs()
    with service.reading():
        damage = [] if quick else store.damage()
        found = [] if quick or damage else errors(service.check())
        conforms = not found and not (quick and service.settings.get("outdated"))
        indexes = index_states(store, service.indexer, service.aliases(), quick=quick)
        return {
            "ok": conforms and not damage and are_sound(indexes),
            "store": store.location,
            "format": store.format,
            **{key: service.settings.get(key) for key in ("package", "version", "base")},
            "facts": store.count(),
            "transactions": store.last_number(),
            "allowed": list(service.allowed),
            "damage": list[Json](damage),
            "indexes": indexes,
            "conforms": conforms,
            "violations": reported(found),
            "endpoints": [each._asdict() for each in endpoints(service)],
        }


def reported(violations: Iterable[Violation]) -> list[Json]:
    return [dict(each.to_json()) for each in violations]
