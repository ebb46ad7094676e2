"""Who is calling, and how the store is."""

import json
from collections.abc import Sequence
from functools import partial
from importlib import import_module

from ..agents.choice import Choice
from ..agents.library import KIND as PASSAGE
from ..agents.library import Library
from ..checking.violations import errors
from ..server.builtins import controls
from ..service.access import ROLES
from ..service.audit import Stamp, reported
from ..service.pipeline import Result
from ..sources import live
from ..tools.definitions import as_object
from ..values.forms import Json
from ..vocabulary import PACKAGE, vocabulary
from .calls import LANGUAGE, Call, Endpoint
from .labels import class_brief, entity_label, ontology_title

_READ = 2_000
"""How many of the log's latest entries the sources are gathered from."""
_AUDITED = 20_000
_SHOWN = 25
_VIOLATIONS = 100


def session(choice: Choice, call: Call) -> Result:
    writes = call.actor.role != "reader" and not call.service.store.read_only
    return {
        "title": ontology_title(),
        "package": vocabulary().tables["name"],
        "version": import_module(PACKAGE).__version__,
        "classes": len(vocabulary().classes),
        "actor": call.actor.name,
        "role": call.actor.role,
        "writes": writes,
        "documents": vocabulary().has_documents,
        "asks": choice.is_named,
        "provenance_argument": controls()["provenance"],
    }


def _tables(call: Call) -> list[Json]:
    """The mapped tables that the caller may read. Where a database is may hold its password."""
    mapping = json.loads(call.service.store.settings(live.AREA).get("mapping", "{}"))
    terms = vocabulary()
    return [
        {"name": name, "table": title, "class": iri and class_brief(iri, call.language)}
        for name, database in mapping.get("databases", {}).items()
        for title, table in database["tables"].items()
        if ROLES.index(table.get("role", "reader")) <= ROLES.index(call.actor.role)
        for iri in [terms.class_iri(table.get("class", ""))]
    ]


def check(call: Call) -> Result:
    """This reads the whole graph, so it is no part of a view, and is asked for."""
    call.actor.require("writer", "check the whole store")
    call.service.note_repairs()
    found = errors(call.service.check())
    return {"total": len(found), "violations": labelled(call, reported(found[:_VIOLATIONS]))}


def labelled(call: Call, violations: Sequence[Json]) -> list[Json]:
    """Violations, each with the label of its entity."""
    with call.reading() as view:
        return [
            each | {"label": entity_label(view, str(each["entity"]), call.language)}
            for each in map(as_object, violations)
        ]


def status(call: Call) -> Result:
    actor = call.actor
    with call.service.reading():
        store = call.service.store
        entries = list(store.entries(max(store.last_number() - _READ, 0)))
        documents: list[Json] = [each.to_json() for each in Library(store).sources()[-_SHOWN:]]
        tables, since = _tables(call), max(store.last_number() - _AUDITED, 0)
    # As in `audit`, only an admin sees what others did.
    entries = [each for each in entries if actor.role == "admin" or each.actor == actor.name]
    sources: dict[str, Result] = {}
    for entry in (each for each in reversed(entries) if each.accepted and each.source):
        source = str(entry.source).partition(f", from {PASSAGE}:")[0]
        seen = sources.setdefault(source, {"source": source, "time": entry.time, "facts": 0})
        seen["facts"] = int(str(seen["facts"])) + int(str(entry.details["added"]))
    log: list[Json] = [
        {
            **Stamp(*entry[:5])._asdict(),
            "accepted": entry.accepted,
            **{key: entry.details.get(key) for key in ("added", "removed", "codes")},
        }
        for entry in reversed(entries[-_SHOWN:])
    ]
    return {
        "health": call.tool("health"),
        "audit": call.tool("audit", since=since, limit=_SHOWN),
        "audit_since": since,
        "sources": list[Json](sources.values())[:_SHOWN],
        "documents": documents,
        "databases": tables,
        "log": log,
    }


def endpoints(choice: Choice) -> list[Endpoint]:
    who = "Tell the package, the caller and the role"
    return [
        Endpoint("GET", "/api/session", who, partial(session, choice), {}, {}),
        Endpoint(
            "GET", "/api/status", "Report health, sources and the audit", status, {}, LANGUAGE
        ),
        Endpoint("POST", "/api/check", "Check every stored entity", check, {}, LANGUAGE),
    ]
