"""Standard output, as the wire that a server replies on."""

import os
import select
import sys
from collections.abc import Generator
from contextlib import contextmanager

import anyio


class _Replies(anyio.AsyncFile[str]):
    """The SDK takes two turns in a thread for each reply, which cost as much as a checked write.

    One that the pipe is sure to take at once needs neither.
    """

    async def write(self, b: str) -> int:
        if len(b.encode()) <= select.PIPE_BUF and select.select([], [self.wrapped], [], 0)[1]:
            self.wrapped.write(b)
            self.wrapped.flush()
        else:
            await super().write(b)
            await super().flush()
        return len(b)

    async def flush(self) -> None:
        """Each write has done so."""


@contextmanager
def replies() -> Generator[anyio.AsyncFile[str] | None, None, None]:
    """Meanwhile, whatever a handler prints goes to standard error. None leaves it to the SDK."""
    if os.name != "posix" or sys.stdout is not sys.__stdout__:
        yield None
        return
    with open(os.dup(1), "w", encoding="utf-8") as wire:
        os.dup2(2, 1)
        try:
            yield _Replies(wire)
        finally:
            print(end="", flush=True)
            os.dup2(wire.fileno(), 1)
