"""The store for a location."""

import os

from ..errors import refusal
from .interface import Store
from .sqlite import SqliteStore


def open_store(location: str | os.PathLike[str], *, create: bool, read_only: bool) -> Store:
    """Open a file, a `sqlite:///` URL, or `:memory:`."""
    place = os.fspath(location).removeprefix("sqlite:///")
    if "://" in place or not place:
        # The rest of a URL may hold a password.
        fix = "give the path of a SQLite file"
        raise refusal("no-store", place.partition("//")[0], "no store is of this kind", fix)
    return SqliteStore(place, create=create and not read_only, read_only=read_only)
