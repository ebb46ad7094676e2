"""Emitting some files on a second core, while the rest are emitted on the first."""

import os
import sys
import threading
from collections.abc import Callable, Generator
from contextlib import contextmanager, suppress
from typing import TypeAlias

Emitter: TypeAlias = Callable[[], dict[str, bytes]]


@contextmanager
def aside(emit: Emitter, *, worthwhile: bool) -> Generator[Emitter, None, None]:
    """Start a pure emitter, and give the function that waits for its files.

    A fork shares the model for free. It is safe only on Linux, and with no other thread.
    """
    if sys.platform != "linux" or not worthwhile or not _can_fork():
        yield emit
        return
    from multiprocessing import get_context

    context = get_context("fork")
    ours, theirs = context.Pipe(duplex=False)

    def work() -> None:
        with suppress(Exception, KeyboardInterrupt):
            theirs.send(emit())

    def files() -> dict[str, bytes]:
        try:
            return dict(ours.recv())
        except (EOFError, OSError):
            return emit()  # Whatever stopped the worker is raised here, where it is reported.

    with ours:
        worker = context.Process(target=work)
        with theirs:
            worker.start()
        try:
            yield files
        finally:
            worker.kill()
            worker.join()


def _can_fork() -> bool:
    from multiprocessing import current_process

    alone = threading.active_count() == 1 and not current_process().daemon
    return alone and (os.cpu_count() or 1) > 1
