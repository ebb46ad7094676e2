"""Work on very many small things."""

import gc
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def batches(things: Iterable[T], size: int) -> Iterator[list[T]]:
    """The things in order, in lists of a size. Only the last may be shorter, and none is empty."""
    rest = iter(things)
    while batch := list(islice(rest, size)):
        yield batch


@contextmanager
def uncollected() -> Generator[None]:
    """For making millions of objects with no cycles, which collection would only scan again."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()
