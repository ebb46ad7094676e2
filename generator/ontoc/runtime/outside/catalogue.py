"""The catalogue file: the outside servers, and how each is reached.

It is a file and not part of the store, so that opening a store can start no program.
"""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from string import Template
from typing import NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from ..errors import Diagnostic, InputError, refusal
from ..files.text import read_text
from ..files.trees import parse_yaml
from ..service.identity import digest
from ..settings import mistakes
from ..tools.definitions import Schema
from ..values.forms import Json

_LONGEST_NAME = 64


class Failed(Exception):
    """A call came to nothing. Its arguments are a code and the cause."""


class Server(BaseModel):
    """Values in `headers`, `query` and `env` may name environment variables, as `${NAME}`."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    openapi: str | None = None
    url: str | None = None
    mcp: str | list[str] | None = Field(None, min_length=1)
    headers: dict[str, str] = {}
    query: dict[str, str] = {}
    env: dict[str, str] = {}
    seconds: float = Field(10, gt=0, le=600)
    size: int = Field(40_000, gt=0, le=10_000_000)

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if (self.openapi is None) == (self.mcp is None) or (self.mcp and self.url):
            raise ValueError("give `openapi` and perhaps its `url`, or else `mcp`")
        for url in (self.url, self.mcp):
            if isinstance(url, str) and not is_plain_url(url):
                raise ValueError("a URL begins with http:// or https://, and has no query or user")
        return self

    def filled(self, values: Mapping[str, str]) -> dict[str, str]:
        try:
            return {key: Template(text).substitute(os.environ) for key, text in values.items()}
        except KeyError as error:
            raise Failed("credential", f"{error.args[0]} is not set") from None
        except ValueError:
            raise Failed("credential", "write a variable as ${NAME}, and a dollar as $$") from None

    def secrets(self) -> list[str]:
        texts = (*self.headers.values(), *self.query.values(), *self.env.values())
        names = (name for text in texts for name in Template(text).get_identifiers())
        return sorted({os.environ.get(name, "").strip() for name in names} - {""}, key=len)[::-1]


def is_plain_url(url: str) -> bool:
    return re.fullmatch(r"https?://[^\s/@?#{}]+(?:/[^\s?#{}]*)?", url) is not None


class Offer(NamedTuple):
    """A tool that a server has."""

    server: str
    operation: str
    description: str
    is_read_only: bool
    """Whether the server declares it so."""
    arguments: Schema
    result: Schema
    route: Schema
    """How an OpenAPI operation is called."""

    @property
    def name(self) -> str:
        """A name that model providers take, and that no tool of the graph's has."""
        whole = f"{self.server}__{self.operation}"
        name = re.sub("[^A-Za-z0-9_]", "_", whole)
        is_lossy = len(name) > _LONGEST_NAME or not whole.isascii()
        return f"{name[: _LONGEST_NAME - 9]}_{digest(whole)[:8]}" if is_lossy else name


def read_servers(path: Path) -> dict[str, Server]:
    entries: Json = next(iter(parse_yaml(read_text(path), path)), None)
    if not isinstance(entries, dict):
        raise refusal("wrong-kind", path, "a catalogue maps the name of each server to its entry")
    servers: dict[str, Server] = {}
    problems: list[Diagnostic] = []
    for name, entry in entries.items():
        if not re.fullmatch("[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)*", name) or len(name) > 24:
            cause = f"{name}: a server's name has up to 24 letters, digits and single `_`"
            problems.append(Diagnostic("usage", str(path), cause))
        try:
            servers[name] = Server.model_validate(entry)
        except ValidationError as error:
            for keys, cause, fix in mistakes(error, [Server]):
                where = ".".join((name, *keys[:1]))
                problems.append(Diagnostic("usage", str(path), f"{where}: {cause}", fix))
    if problems:
        raise InputError(*problems)
    return servers
