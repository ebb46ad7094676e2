"""Waiting for the writers' turn, without keeping this process's readers waiting too."""

import time
from collections.abc import Generator
from contextlib import ExitStack, contextmanager
from threading import Condition, RLock

from ..errors import InputError
from ..store import database
from ..store.interface import Store

_IN_LINE, _GLANCE, _PAUSE = 0.5, 0.001, 0.2
"""Seconds: in the store's own queue, of a look at whether it is free, and between such looks."""


class Turns:
    """Threads share one connection, and whoever waits in the store's queue holds it.

    That is fair while the queue moves. Behind one long write, such as a load, writers step aside.
    """

    def __init__(self) -> None:
        self.lock = RLock()
        self._pausing = Condition(self.lock)
        self._patience = _IN_LINE
        self._last = -1

    @contextmanager
    def writing(self, store: Store) -> Generator[None, None, None]:
        deadline = time.monotonic() + database.WAIT_SECONDS
        with self.lock, ExitStack() as stack:
            while True:
                try:
                    seconds = max(min(self._patience, deadline - time.monotonic()), _GLANCE)
                    stack.enter_context(store.writing(seconds))
                    break
                except InputError as error:
                    if error.diagnostics[0].code != "store-busy" or time.monotonic() > deadline:
                        raise
                self._after_waiting(store)
            self._patience = _IN_LINE
            yield

    def _after_waiting(self, store: Store) -> None:
        with store.reading():
            earlier, self._last = self._last, store.last_number()
        if self._last == earlier:
            self._patience = _GLANCE
            self._pausing.wait(_PAUSE)
        else:
            self._patience = max(2 * self._patience, _IN_LINE)
