"""Independent jobs, shared among a few processes.

A fork shares the model for free. It is safe only on Linux, and with no other thread.
"""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TypeVar, cast

T = TypeVar("T")

_MOST_WORKERS = 2
"""Each comes to hold a copy of much of the model, and no build has long jobs for more."""


def in_parallel(jobs: Sequence[Callable[[], T]], *, worthwhile: bool) -> list[T]:
    """The results of up to 256 jobs, any of which may be run twice.

    They start in their order, so put the long ones early. The first runs in this process,
    which spares its result the way through a pipe.
    """
    workers = _spare_cores() if worthwhile else 0
    if not workers:
        return [job() for job in jobs]
    reading, writing = os.pipe()
    with open(writing, "wb") as numbers:
        numbers.write(bytes(range(1, len(jobs))))
    with open(reading, "rb", buffering=0) as queue, ExitStack() as running:

        def share() -> dict[int, T]:
            return {number: jobs[number]() for [number] in iter(lambda: queue.read(1), b"")}

        others = [running.enter_context(_forked(share)) for _ in range(workers)]
        done = {0: jobs[0]()} | share()
        for other in others:
            done |= other() or {}
    # Whatever stopped a worker is raised again here, where it is reported.
    return [done[number] if number in done else job() for number, job in enumerate(jobs)]


def _spare_cores() -> int:
    if sys.platform != "linux" or threading.active_count() > 1:
        return 0
    return min(len(os.sched_getaffinity(0)) - 1, _MOST_WORKERS)


@contextmanager
def _forked(work: Callable[[], T]) -> Generator[Callable[[], T | None], None, None]:
    """Start some work, and give the function that waits for its result: none if it failed."""
    reading, writing = os.pipe()
    with open(reading, "rb") as ours:
        with open(writing, "wb") as theirs:
            if not (worker := os.fork()):
                try:
                    ours.close()
                    pickle.dump(work(), theirs, pickle.HIGHEST_PROTOCOL)
                    theirs.flush()
                finally:
                    os._exit(0)

        def result() -> T | None:
            try:
                return cast("T", pickle.load(ours))
            except (EOFError, pickle.UnpicklingError):
                return None

        try:
            yield result
        finally:
            os.kill(worker, signal.SIGKILL)
            os.waitpid(worker, 0)
