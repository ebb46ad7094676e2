"""Logic with a third value. What cannot be told raises `Unknown`, unless the rest decides."""

from collections.abc import Callable, Iterable
from operator import call
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Gap(NamedTuple):
    """Why something cannot be told, and the fact that it is about, if there is one."""

    cause: str
    entity: str = ""
    path: str = ""


class Unknown(Exception):
    """The facts do not tell."""

    def __init__(self, *gaps: Gap) -> None:
        self.gaps = gaps


class Exhausted(Exception):
    """A rule has gone through more values than it may."""

    def __init__(self, limit: int) -> None:
        super().__init__(f"it goes through more than {limit:,} values")


def both(*tests: Callable[[], bool]) -> bool:
    """`and`: one false part decides, whatever is unknown."""
    rest = iter(tests)
    try:
        for test in rest:
            if not test():
                return False
    except Unknown as unknown:
        return not _meets(False, rest, call, *unknown.gaps)
    return True


def either(*tests: Callable[[], bool]) -> bool:
    """`or`: one true part decides, whatever is unknown."""
    rest = iter(tests)
    try:
        for test in rest:
            if test():
                return True
    except Unknown as unknown:
        return _meets(True, rest, call, *unknown.gaps)
    return False


def some(items: Iterable[T], test: Callable[[T], bool]) -> bool:
    return _meets(True, items, test)


def every(items: Iterable[T], test: Callable[[T], bool]) -> bool:
    return not _meets(False, items, test)


def _meets(verdict: bool, items: Iterable[T], test: Callable[[T], bool], *earlier: Gap) -> bool:
    gaps = list(earlier)
    for item in items:
        try:
            if test(item) is verdict:
                return True
        except Unknown as unknown:
            gaps += unknown.gaps
    if gaps:
        raise Unknown(*gaps)
    return False
