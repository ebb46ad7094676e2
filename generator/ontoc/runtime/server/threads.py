"""Calls into the service from a server's event loop."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import anyio.to_thread

from ..service.access import Actor
from ..service.pipeline import Service
from ..values.forms import Document
from .toolbox import Reply, Toolbox
from .writing import Guard

_T = TypeVar("_T")


async def briefly(service: Service, work: Callable[[], _T]) -> _T:
    """A short read is done on the spot if the service is free, since a thread would cost as much.

    Other requests lose nothing by that: they would wait for the service's lock.
    """
    if not service.lock.acquire(blocking=False):
        return await anyio.to_thread.run_sync(work)
    try:
        return work()
    finally:
        service.lock.release()


async def reply(
    toolbox: Toolbox,
    name: str,
    arguments: Document,
    actor: Actor | None,
    guard: Guard | None = None,
) -> Reply:
    call = partial(toolbox.call, name, arguments, actor, guard)
    # A write may have to wait for another process, and meanwhile the reads must go on.
    if name == "get":
        return await briefly(toolbox.graph.service, call)
    return await anyio.to_thread.run_sync(call)
