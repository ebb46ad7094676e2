"""Who is calling, and how the store is."""

import json
import os
from functools import partial
from importlib import import_module

from ..agents.choice import MODEL, Choice
from ..agents.library import Library
from ..server.builtins import controls
from ..service.audit import Stamp
from ..service.pipeline import Result
from ..sources import live
from ..values.forms import Json
from ..vocabulary import PACKAGE, vocabulary
from .calls import Call, Endpoint
from .labels import ontology_title

_READ = 2_000
"""How many of the log's latest entries the sources are gathered from."""
_SHOWN = 25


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
        "asks": bool(choice.model or os.environ.get(MODEL)),
        "provenance_argument": controls()["provenance"],
    }


def status(call: Call) -> Result:
    store, actor = call.service.store, call.actor
    with call.service.reading():
        entries = list(store.entries(max(store.last_number() - _READ, 0)))
        documents: list[Json] = [each.to_json() for each in Library(store).sources()[-_SHOWN:]]
        mapping = json.loads(store.settings(live.AREA).get("mapping", "{}"))
    # As in `audit`, only an admin sees what others did.
    entries = [each for each in entries if actor.role == "admin" or each.actor == actor.name]
    sources: dict[str, Result] = {}
    for entry in (each for each in reversed(entries) if each.accepted and each.source):
        source = str(entry.source)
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
        "audit": call.tool("audit", limit=_SHOWN),
        "sources": list[Json](sources.values())[:_SHOWN],
        "documents": documents,
        # Where a database is may hold its password, so only its name is told.
        "databases": [{"name": name} for name in mapping.get("databases", ())],
        "log": log,
    }


def endpoints(choice: Choice) -> list[Endpoint]:
    who = "Tell the package, the caller and the role"
    return [
        Endpoint("GET", "/api/session", who, partial(session, choice), {}, {}),
        Endpoint("GET", "/api/status", "Report health, sources and the audit", status, {}, {}),
    ]
