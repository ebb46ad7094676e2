"""The `ontoc` program."""

import atexit
import gc
import os
import sys
from contextlib import suppress

from .cli import main


def run() -> None:
    # A build makes many objects and frees few, so collection would only rescan them.
    gc.disable()
    statuses: list[int] = []
    atexit.register(_leave, statuses)  # The first to be registered is the last to run.
    try:
        main()
    except SystemExit as end:
        statuses += [end.code] if isinstance(end.code, int) else []
        raise


def _leave(statuses: list[int]) -> None:
    """End the process, where the interpreter would first free every object one by one."""
    with suppress(OSError, ValueError):  # Then the interpreter's own way out reports it.
        for status in statuses:
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(status)


if __name__ == "__main__":
    run()
