"""Emitting some files on a second core, while the rest are emitted on the first."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Generator
from contextlib import contextmanager
from typing import TypeVar, cast

T = TypeVar("T")


@contextmanager
def aside(emit: Callable[[], T], *, worthwhile: bool) -> Generator[Callable[[], T], None, None]:
    """Start a pure emitter, and give the function that waits for its result.

    A fork shares the model for free. It is safe only on Linux, and with no other thread.
    """
    if sys.platform != "linux" or not worthwhile or not _can_fork():
        yield emit
        return
    reading, writing = os.pipe()
    with open(reading, "rb") as ours:
        with open(writing, "wb") as theirs:
            if not (worker := os.fork()):
                try:
                    ours.close()
                    theirs.write(pickle.dumps(emit()))
                    theirs.flush()
                finally:
                    os._exit(0)

        def result() -> T:
            try:
                return cast("T", pickle.load(ours))
            except (EOFError, pickle.UnpicklingError):
                return emit()  # Whatever stopped the worker is raised here, where it is reported.

        try:
            yield result
        finally:
            os.kill(worker, signal.SIGKILL)
            os.waitpid(worker, 0)


def _can_fork() -> bool:
    return threading.active_count() == 1 and (os.cpu_count() or 1) > 1
