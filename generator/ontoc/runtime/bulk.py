"""Work on very many small things."""

import gc
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import TypeVar

T = TypeVar("T")

AHEAD = 500


def batches(things: Iterable[T], size: int) -> Iterator[list[T]]:
    """The things in order, in lists of a size. If they raise, those before still come first."""
    rest = iter(things)
    while True:
        batch: list[T] = []
        try:
            batch += islice(rest, size)
        except Exception:
            yield from filter(None, [batch])
            raise
        if not batch:
            return
        yield batch


def read_ahead(things: Iterable[T]) -> Iterator[T]:
    """The same things, made many at a time. Two loops that take turns for each slow each other."""
    return chain.from_iterable(batches(things, AHEAD))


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
