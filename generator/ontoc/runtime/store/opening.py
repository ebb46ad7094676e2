"""The store for a location."""

import os
import re
from typing import cast

from ..errors import InputError, refusal, require
from ..lazy import unfollowed
from .interface import Store

_POSTGRESQL = re.compile(r"\s*postgres(ql)?(\+\w+)?:", re.IGNORECASE).match
_KEYWORDS = re.compile(r"(?:^|\s)(?:host|dbname|password)\s*=").search


def file_of(location: str | os.PathLike[str]) -> str | None:
    """The path in a location, or None if it names a PostgreSQL database."""
    place = os.fspath(location).removeprefix("sqlite:///")
    if _POSTGRESQL(place):
        return None
    if "://" in place or not place or _KEYWORDS(place):
        # The rest of a URL may hold a password.
        kind = place.partition("//")[0] * ("://" in place and not _KEYWORDS(place))
        fix = "give the path of a SQLite file, or postgresql://USER@HOST/NAME"
        raise refusal("no-store", kind, "no store is of this kind", fix)
    return place


def open_store(
    location: str | os.PathLike[str], *, create: bool, read_only: bool, pending: bool = False
) -> Store:
    """Open a file, `:memory:`, or a `sqlite:///` or `postgresql://` URL.

    In PostgreSQL, a new store that is `pending` is made only as a part of its first write.
    """
    create = create and not read_only
    if file := file_of(location):
        opened = unfollowed("store.sqlite").SqliteStore
        return cast("Store", opened(file, create=create, read_only=read_only))
    require("psycopg", "postgresql")
    opened = unfollowed("store.postgres.store").PostgresStore
    url = os.fspath(location).strip()
    return cast("Store", opened(url, create=create, read_only=read_only, pending=pending))


def exists(location: str) -> bool:
    """Whether there is anything at a location, be it no store."""
    if file := file_of(location):
        return os.path.exists(file)
    try:
        open_store(location, create=False, read_only=True).close()
    except InputError as error:
        return error.diagnostics[0].code != "no-store"
    return True
