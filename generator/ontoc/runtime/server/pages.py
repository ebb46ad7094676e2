"""Results in pages that fit a model's context."""

import json
from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

from ..service.pipeline import Result
from ..service.views import refuse
from ..tools.arguments import bad_argument
from ..values.forms import Document, Json

T = TypeVar("T")

MAX_SIZE = 40_000
"""The characters of JSON in a page. Some clients take no result above 25,000 tokens."""


def size_of(value: Json) -> int:
    return len(json.dumps(value, ensure_ascii=False, separators=(",", ":")))


def fitting(items: Iterable[T], show: Callable[[T], Json], most: int) -> tuple[list[Json], bool]:
    """The first items that fit a page, at least one, and whether there are more."""
    shown: list[Json] = []
    size = 0
    for item in items:
        if len(shown) == most:
            return shown, True
        size += size_of(value := show(item))
        if shown and size > MAX_SIZE:
            return shown, True
        shown.append(value)
    return shown, False


def limit_of(arguments: Document, default: int) -> int:
    return int(str(arguments.get("limit") or default))


def offset_of(arguments: Document) -> int:
    cursor = str(arguments.get("cursor") or 0)
    if not cursor.isascii() or not cursor.isdigit() or len(cursor) > 15:
        refuse(bad_argument("shape", "cursor", "this is no cursor", "give the last `next_cursor`"))
    return int(cursor)


def page(
    key: str, items: Iterable[T], show: Callable[[T], Json], arguments: Document, default: int = 50
) -> Result:
    """The page that a call's `cursor` and `limit` ask for, where the cursor counts items."""
    cursor = offset_of(arguments)
    shown, more = fitting(islice(items, cursor, None), show, limit_of(arguments, default))
    return {key: shown, **({"next_cursor": str(cursor + len(shown))} if more else {})}
