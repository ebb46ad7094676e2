"""What an endpoint is, what it is given, and how it uses a tool."""

from collections.abc import Callable, Generator
from contextlib import contextmanager
from typing import Any, NamedTuple

from ..checking.violations import Refused, Violation
from ..server.toolbox import Toolbox
from ..service.access import Actor
from ..service.pipeline import Result, Service
from ..tools.definitions import Schema
from ..values.forms import Document, listed
from .glances import Glance
from .labels import LANGUAGES


class Call(NamedTuple):
    """A request, with arguments that fit its endpoint's schema."""

    toolbox: Toolbox
    actor: Actor
    arguments: Document

    @property
    def service(self) -> Service:
        return self.toolbox.graph.service

    @property
    def language(self) -> str:
        return self.text("lang") or LANGUAGES[0]

    @contextmanager
    def reading(self) -> Generator[Glance, None, None]:
        """One state of the graph, in which no entity costs more than a screenful."""
        with self.service.reading() as whole:
            yield Glance(self.service.store, whole.facts.aliases)

    def text(self, key: str) -> str:
        return str(self.arguments.get(key) or "")

    def texts(self, key: str) -> list[str]:
        return [str(each) for each in listed(self.arguments.get(key))]

    def tool(self, name: str, **arguments: object) -> dict[str, Any]:
        """A tool's result, for the caller. Empty arguments are left out."""
        given = {key: value for key, value in arguments.items() if value != ""}
        reply = self.toolbox.call(name, given, self.actor)
        content: dict[str, Any] = reply.content
        if reply.is_error:
            raise Refused([Violation(**each) for each in content["violations"]])
        return content


class Endpoint(NamedTuple):
    """GET and DELETE take their arguments in the query, and the others as a JSON object."""

    method: str
    path: str
    summary: str
    run: Callable[[Call], Result]
    required: Schema
    optional: Schema

    @property
    def has_body(self) -> bool:
        return self.method not in ("GET", "DELETE")

    @property
    def schema(self) -> Schema:
        return {
            "type": "object",
            "properties": self.required | self.optional,
            "required": list(self.required),
            "additionalProperties": False,
        }


def text(description: str) -> Schema:
    return {"type": "string", "maxLength": 4_000, "description": description}


def texts(description: str) -> Schema:
    items: Schema = {"type": "string"}
    return {"type": "array", "items": items, "maxItems": 50, "description": description}


def mapping(description: str) -> Schema:
    return {"type": "object", "description": description}


LANGUAGE: Schema = {
    "lang": {"type": "string", "enum": list(LANGUAGES), "description": "That of the labels."}
}
ID: Schema = {"id": text("The entity's id.")}
