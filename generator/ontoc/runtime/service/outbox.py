"""Publishing to a SPARQL 1.1 endpoint. The log is the outbox, where each endpoint has a place."""

import json
import os
import urllib.request as http
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from http.client import HTTPException
from itertools import islice
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit

import pyoxigraph as ox

from ..errors import refusal
from ..store.interface import Store
from ..values import iris
from ..values.forms import listed
from ..values.terms import Triple
from .pipeline import Service
from .states import triples_about
from .terms import triple_text

_AREA = "outbox"
_TRANSACTIONS = 500
_TRIPLES = 400
"""Virtuoso refuses an update that is much larger."""
_WAIT_SECONDS = 60


class Changes(NamedTuple):
    """Remove these and then add those, and a copy has caught up. Doing it twice does no harm.

    `present` holds all the facts of each entity that changed, since a copy may take `1.5` and
    `1.50` for one term and remove both.
    """

    removed: Iterable[Triple]
    present: Iterable[Triple]
    until: int


def changes(store: Store, after: int) -> Iterator[Changes]:
    """What happened after a transaction, some transactions at a time."""
    while entries := list(store.entries(after, _TRANSACTIONS)):
        accepted, until = [entry for entry in entries if entry.accepted], entries[-1].number
        named = (node for entry in accepted for node in listed(entry.details.get("subjects")))
        loads = [entry.number for entry in accepted if "subjects" not in entry.details]
        removed = (record.triple for record in store.removed(after, until))
        yield Changes(removed, _present(store, dict.fromkeys(map(str, named)), loads), until)
        after = until


def _present(store: Store, nodes: Iterable[str], loads: list[int]) -> Iterator[Triple]:
    for number in loads:
        yield from store.triples(number)
    for node in nodes:
        yield from triples_about(node, store.outgoing(node))


class Endpoint(NamedTuple):
    url: str
    graph: str | None
    behind: int
    """How many entries of the log it has not had."""


def endpoints(service: Service) -> list[Endpoint]:
    store = service.store
    with service.reading():
        last, places = store.last_number(), store.settings(_AREA).items()
        pairs = ((json.loads(key), int(place)) for key, place in places if place)
        return [Endpoint(url, graph, last - place) for (url, graph), place in pairs]


def forget(service: Service, url: str, graph: str | None) -> None:
    with service.lock, service.store.writing():
        if (url, graph) not in (each[:2] for each in endpoints(service)):
            raise refusal(
                "not-found", url, "nothing is published there", "`health` lists the endpoints"
            )
        service.store.set(_AREA, json.dumps([url, graph]), "")


def sync(service: Service, url: str, graph: str | None = None, *, again: bool = False) -> int:
    """Send what the endpoint has not had, or all `again`, and return how many facts that took."""
    send, store, key = _sender(url), service.store, json.dumps([url, graph])
    if graph is not None and not iris.is_iri(graph):
        raise refusal("usage", graph, "a graph is named by an IRI")
    if service.is_editing or store.read_only:
        raise RuntimeError("a sync records its progress, in transactions of its own")
    with service.lock, store.writing():
        place = 0 if again else int(store.settings(_AREA).get(key) or 0)
        store.set(_AREA, key, str(place))
    sent = 0
    while True:
        with service.reading():
            if (step := next(changes(store, place), None)) is None:
                return sent
            for update, size in _updates(step, graph, service.settings["base"]):
                send(update)
                sent += size
        with service.lock, store.writing():
            # Two syncs at once may each have undone a part of the other's work.
            alone = store.settings(_AREA)[key] == str(place)
            place = step.until if alone else min(place, int(store.settings(_AREA)[key] or 0))
            store.set(_AREA, key, str(place))
        if not alone:
            raise refusal("store-busy", url, "another sync is sending there", "run one at a time")


def _updates(step: Changes, graph: str | None, base: str) -> Iterator[tuple[str, int]]:
    @lru_cache(10_000)
    def node(name: str) -> str:
        # No later update could name a blank node, and no endpoint takes a broken IRI.
        try:
            return str(ox.NamedNode(f"{base}genid/{name[2:]}" if iris.is_blank(name) else name))
        except ValueError:
            return f"<{base}iri/{quote(name, safe='')}>"

    operations: list[str] = []
    size = 0
    for verb, triples in (("DELETE", step.removed), ("INSERT", step.present)):
        lines = (triple_text(triple, node) for triple in triples)
        while piece := list(islice(lines, _TRIPLES - size)):
            data = f"GRAPH <{graph}> {{\n{''.join(piece)}}}" if graph else "".join(piece)
            operations.append(f"{verb} DATA {{\n{data}}}")
            if (size := size + len(piece)) == _TRIPLES:
                yield " ;\n".join(operations), size
                operations, size = [], 0
    if operations:
        yield " ;\n".join(operations), size


def _sender(url: str) -> Callable[[str], None]:
    try:
        parts = urlsplit(url)
        is_usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_usable = False
    if not is_usable or "@" in urlsplit(url).netloc or not iris.is_iri(url):
        fix = "put credentials in SPARQL_USER and SPARQL_PASSWORD, or in SPARQL_TOKEN"
        raise refusal("usage", "the endpoint", "it takes an http(s) URL with no password", fix)
    passwords = http.HTTPPasswordMgrWithDefaultRealm()
    if user := os.environ.get("SPARQL_USER"):
        passwords.add_password(None, url, user, os.environ.get("SPARQL_PASSWORD", ""))
    # It has no handler for redirects, which would turn an update into a GET that succeeds.
    opener = http.OpenerDirector()
    for handler in (
        http.ProxyHandler(),
        http.HTTPHandler(),
        http.HTTPSHandler(),
        http.HTTPDigestAuthHandler(passwords),
        http.HTTPBasicAuthHandler(passwords),
        http.HTTPDefaultErrorHandler(),
        http.HTTPErrorProcessor(),
    ):
        opener.add_handler(handler)
    headers = {"Content-Type": "application/sparql-update; charset=utf-8"}
    if token := os.environ.get("SPARQL_TOKEN"):
        headers["Authorization"] = f"Bearer {token}"

    def send(update: str) -> None:
        fix = "nothing is lost: run `sync` again when it takes updates"
        try:
            opener.open(http.Request(url, update.encode(), headers), timeout=_WAIT_SECONDS).close()
        except HTTPError as error:
            said = " ".join(error.read(300).decode(errors="replace").split())
            raise refusal("endpoint", url, f"it answered {error.code}: {said}", fix) from None
        except (OSError, HTTPException, ValueError) as error:
            cause = f"it cannot be reached: {getattr(error, 'reason', error)}"
            raise refusal("endpoint", url, cause, fix) from None

    return send
