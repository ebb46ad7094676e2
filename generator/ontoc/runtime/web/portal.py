"""The address that stays, while the version of the ontology behind it changes."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from threading import Lock
from typing import NamedTuple, Protocol

from starlette.types import Receive, Scope, Send

from ..agents.choice import Choice
from ..service.access import Role


class Settings(NamedTuple):
    store: str
    host: str = "127.0.0.1"
    role: Role = "writer"
    """That of callers without a token."""
    actor: str | None = None
    read_only: bool = False
    base: str | None = None
    toolsets: Sequence[str] = ()
    project: Path | None = None
    choice: Choice = Choice()
    """The model that answers questions."""


class Served(Protocol):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None: ...

    def close(self) -> None: ...


class Portal:
    """An ASGI application. A site that is replaced is closed after its last request."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.changing = Lock()
        """Held while a change to the ontology is built, checked or applied."""
        self._lock = Lock()
        self._sites: list[tuple[Served, Callable[[], None]]] = []
        self._requests = Counter[Served]()

    def switch(self, site: Served, discard: Callable[[], None] = lambda: None) -> None:
        """Serve this site from now on. `discard` is called once it has been closed."""
        with self._lock:
            self._sites.append((site, discard))
        self._retire(keep=1)

    def serves(self, site: Served) -> bool:
        with self._lock:
            return self._sites[-1][0] is site

    def close(self) -> None:
        self._retire(keep=0)

    def _retire(self, keep: int) -> None:
        with self._lock:
            older = self._sites[: len(self._sites) - keep]
            idle = [each for each in older if not self._requests[each[0]]]
            for each in idle:
                self._sites.remove(each)
                del self._requests[each[0]]
        for site, discard in idle:
            site.close()
            discard()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._lock:
            site = self._sites[-1][0]
            self._requests[site] += 1
        try:
            await site(scope, receive, send)
        finally:
            with self._lock:
                self._requests[site] -= 1
            self._retire(keep=1)
