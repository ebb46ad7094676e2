"""Which outside tools agents may call, and the checks and the record of each call."""

import asyncio
import json
import os
import time
from collections.abc import Callable, Coroutine, Iterator
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast
from urllib.parse import quote, quote_plus

from jsonschema import Draft202012Validator, SchemaError
from jsonschema.validators import validator_for
from referencing import Registry
from referencing.exceptions import Unresolvable

from ..errors import InputError, refusal, suggestion
from ..service.access import Actor
from ..service.identity import digest, unique
from ..service.pipeline import Result, Service
from ..tools.definitions import Schema
from ..values.forms import Document, Json
from . import openapi, servers
from .catalogue import Failed, Offer, Server, read_servers

T = TypeVar("T")

FORMAT = 1
MAX_ARGUMENTS = 20_000

_ALLOWED, _CALLS = "outside tools", "outside calls"


class Standing(NamedTuple):
    name: str
    state: str
    """`allowed`, `not allowed`, `changed` since it was allowed, or `not read-only`."""
    description: str
    arguments: Schema


class Gate:
    """The servers of a catalogue file, under what an admin has allowed in a store."""

    def __init__(self, service: Service, catalogue: str | os.PathLike[str]) -> None:
        self._service = service
        self._folder = Path(catalogue).parent
        self.servers = read_servers(Path(catalogue))

    def offers(self, name: str) -> dict[str, Offer]:
        """What a server has now."""
        server = self.servers[name]
        try:
            if server.openapi:
                found = list(openapi.offers(name, server, self._folder))
            else:
                found = _within(server, servers.offers(name, server, self._folder))
        except Failed as failed:
            raise refusal(failed.args[0], name, _cause(failed, server)) from None
        return {offer.name: offer for offer in found}

    def standings(self, name: str) -> Iterator[Standing]:
        admissions, allowed = self._admissions(), self.allowed()
        for tool, offer in self.offers(name).items():
            state = "changed" if tool in admissions else "not allowed"
            state = "allowed" if allowed.get(tool) == offer else state
            state = state if offer.is_read_only else "not read-only"
            yield Standing(tool, state, offer.description, offer.arguments)

    def _admissions(self) -> dict[str, Any]:
        with self._service.reading():
            entries = self._service.store.settings(_ALLOWED)
        found = {name: json.loads(text) for name, text in entries.items() if text}
        return {name: entry for name, entry in found.items() if entry["format"] == FORMAT}

    def _mark(self, name: str) -> str:
        """It changes with where a server is and how it is reached, and not with its limits."""
        return digest(self.servers[name].model_dump_json(exclude={"seconds", "size"}))

    def allowed(self) -> dict[str, Offer]:
        """The tools that have entered, and whose server is still the one that was tried."""
        entries = ((Offer(*e["offer"]), e["server"]) for e in self._admissions().values())
        return {
            offer.name: offer
            for offer, mark in entries
            if offer.server in self.servers and mark == self._mark(offer.server)
        }

    def allow(self, actor: Actor, name: str, trial: Document) -> Result:
        """Let a read-only tool enter, if a call with the arguments `trial` passes."""
        actor.require("admin", "allow an outside tool")
        server = name.partition("__")[0]
        found = self.offers(server) if server in self.servers else {}
        if name not in found:
            fix = suggestion(name, found) or "`outside list` gives the names"
            raise refusal("unknown-tool", name, "the catalogue has no such tool", fix)
        if not (offer := found[name]).is_read_only:
            raise refusal("not-read-only", name, "its server does not declare it read-only")
        result = self._call(actor, offer, trial, "trial")
        if "error" in result:
            cause = f"the trial call failed: {result['message']}"
            raise refusal(str(result["error"]), name, cause, "it has not been allowed")
        entry = {"format": FORMAT, "offer": offer, "server": self._mark(server)}
        self._decide(actor, name, "allow", json.dumps(entry))
        return result

    def revoke(self, actor: Actor, name: str) -> None:
        actor.require("admin", "revoke an outside tool")
        if name not in (admissions := self._admissions()):
            raise refusal("not-found", name, "it is not allowed", suggestion(name, admissions))
        self._decide(actor, name, "revoke", "")

    def _decide(self, actor: Actor, name: str, action: str, entry: str) -> None:
        service = self._service
        with service.lock, service.store.writing():
            service.store.set(_ALLOWED, name, entry)
            self._record(_begun(actor, action, name) | {"outcome": "ok"})

    def call(self, actor: Actor, name: str, arguments: Document) -> Result:
        """`{"call", "result"}`, or else `{"error", "message"}`."""
        if offer := self.allowed().get(name):
            return self._call(actor, offer, arguments, "call")
        self._record(_begun(actor, "call", name[:200]) | {"outcome": "not-allowed"})
        return {"error": "not-allowed", "message": "no admin has allowed this tool"}

    def kit(self, actor: Actor) -> list[tuple[Schema, Callable[[Document], Result]]]:
        """The definition and the function of each allowed tool, for `ask`."""
        return [
            (
                {"name": name, "description": offer.description, "inputSchema": offer.arguments},
                partial(self.call, actor, name),
            )
            for name, offer in self.allowed().items()
        ]

    def _call(self, actor: Actor, offer: Offer, arguments: Document, action: str) -> Result:
        server, sent, start = self.servers[offer.server], json.dumps(arguments), time.monotonic()
        record = _begun(actor, action, offer.name)
        record["arguments"] = _redacted(sent, server)[:MAX_ARGUMENTS]
        # No call is made that could not be recorded.
        self._record(record | {"outcome": "begun"})
        result: Result
        try:
            if len(sent) > MAX_ARGUMENTS:
                raise Failed("arguments", f"they have more than {MAX_ARGUMENTS:,} characters")
            _hold(arguments, offer.arguments, "arguments")
            answer = self._answer(offer, server, arguments)
            size = len(json.dumps(answer, ensure_ascii=False, separators=(",", ":")))
            if size > server.size:
                raise Failed("too-large", f"the answer has more than {server.size:,} bytes")
            result = {"call": record["id"], "result": _cleaned(answer, server)}
            record |= {"outcome": "ok", "size": size}
        except Failed as failed:
            result = {"error": failed.args[0], "message": _cause(failed, server)}
            record |= {"outcome": result["error"], "message": result["message"]}
        self._record(record | {"seconds": round(time.monotonic() - start, 3)})
        return result

    def _answer(self, offer: Offer, server: Server, arguments: Document) -> Json:
        if not server.openapi:
            answer = _within(server, servers.call(offer, server, self._folder, arguments))
            _hold(answer, offer.result, "result")
            return answer
        if self.offers(offer.server).get(offer.name) != offer:
            raise Failed("changed", "its description has changed since it was allowed")
        answer = _within(server, openapi.call(offer, server, arguments))
        if offer.result:
            openapi.check_payload(offer, answer)
        return answer

    def _record(self, record: Result) -> None:
        service = self._service
        if service.store.read_only:
            cause = "calls of outside tools are recorded, and this store is open for reading only"
            raise refusal("read-only", service.store.location, cause)
        with service.lock, service.store.writing():
            service.store.set(_CALLS, str(record["id"]), json.dumps({"format": FORMAT, **record}))


def records(service: Service, actor: Actor) -> list[Result]:
    """Each call, trial and decision, oldest first."""
    actor.require("admin", "read the audit")
    with service.reading():
        found: list[Result] = [*map(json.loads, service.store.settings(_CALLS).values())]
    return sorted(found, key=lambda record: str(record["time"]))


def _begun(actor: Actor, action: str, tool: str) -> Result:
    now = datetime.now(UTC).isoformat(timespec="microseconds")
    id = f"call:{unique()}"
    return {"id": id, "time": now, "actor": actor.name, "action": action, "tool": tool}


def _hold(value: Any, schema: Schema, what: str) -> None:
    kind: Any = validator_for(schema, Draft202012Validator)
    try:
        kind.check_schema(schema)
        # With a registry of its own, a validator fetches nothing.
        validator = kind(schema, registry=Registry[Any]())
        found = list(islice(cast("Iterator[Any]", validator.iter_errors(value)), 5))
    except (SchemaError, Unresolvable, RecursionError) as error:
        raise Failed("schema", f"its schema is unusable: {error}") from None
    if found:
        raise Failed(what, "; ".join(f"{each.json_path}: {each.message}" for each in found))


def _within(server: Server, work: Coroutine[Any, Any, T]) -> T:
    """The time limit covers all of it: starting, connecting, and the last byte."""
    try:
        return asyncio.run(asyncio.wait_for(work, server.seconds))
    except Exception as caught:  # noqa: BLE001 (each transport has errors of its own)
        error: BaseException = caught
        while isinstance(error, BaseExceptionGroup):
            error = cast("BaseExceptionGroup[BaseException]", error).exceptions[0]
        if isinstance(error, Failed | InputError):
            raise error from None
        if isinstance(error, TimeoutError):
            raise Failed("timeout", f"no answer came within {server.seconds:g} s") from None
        raise Failed("unreachable", f"{type(error).__name__}: {error}") from None


def _redacted(text: str, server: Server) -> str:
    for secret in server.secrets():
        for spelt in (secret, quote(secret, safe=""), quote_plus(secret), json.dumps(secret)[1:-1]):
            text = text.replace(spelt, "***")
    return text.encode(errors="replace").decode()


def _cleaned(value: Json, server: Server) -> Json:
    if isinstance(value, dict):
        return {_redacted(key, server): _cleaned(item, server) for key, item in value.items()}
    if isinstance(value, list):
        return [_cleaned(item, server) for item in value]
    return _redacted(value, server) if isinstance(value, str) else value


def _cause(failed: Failed, server: Server) -> str:
    return " ".join(_redacted(failed.args[1], server).split())[:500]
