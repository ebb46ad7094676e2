"""Taking one item of several, where there may be none to take."""

from collections.abc import Collection, Sequence
from typing import TypeVar

from .truth import Gap, Unknown

T = TypeVar("T")


def only(items: Collection[T]) -> T:
    if len(items) != 1:
        raise Unknown(Gap(f"one() is given {len(items) or 'no'} values"))
    return next(iter(items))


def filled(items: Collection[T]) -> Collection[T]:
    if not items:
        raise Unknown(Gap("there is no least or greatest of no values"))
    return items


def item_at(items: Sequence[T], index: int) -> T:
    if not -len(items) <= index < len(items):
        raise Unknown(Gap(f"an index lies outside {len(items)} values"))
    return items[index]
