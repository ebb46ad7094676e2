"""What SQLite and PostgreSQL have in common, so that a store's SQL is written once."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Protocol, TypeAlias

from ..errors import InputError, refusal

Row: TypeAlias = Sequence[Any]

WAIT_SECONDS = 30
"""How long a write waits for another one to end."""

ALL = 1 << 62
"""A limit that limits nothing."""


class Database(Protocol):
    """A connection. Parameters are written `?1`, and texts sort by their code points.

    An IRI or a name may be longer than PostgreSQL can index. So a query that finds or orders
    such a column takes that part of its SQL from `equal`, `among`, `key` or `first`.
    """

    by_value: str
    """What follows `FROM facts` in a query that has to use the index of values."""

    def execute(self, sql: str, parameters: Row = (), /) -> Iterator[Any]: ...

    def executemany(self, sql: str, rows: Iterable[Row], /) -> object: ...

    def stream(self, sql: str, parameters: Row = (), /) -> Iterator[Any]:
        """The rows of a query, however many, in bounded memory."""
        ...

    def insert(self, table: str, rows: Sequence[Row], conflicts: str = "") -> None:
        """Add rows. `conflicts` is an ON CONFLICT clause, which may meet each old row once."""
        ...

    def insert_new(self, table: str, rows: Sequence[Row]) -> None:
        """Add the `facts` or the `pairs` that are not there yet."""
        ...

    def key(self, text: str) -> str:
        """As much of a long text as an index holds."""
        ...

    def equal(self, column: str, text: str) -> str: ...

    def among(self, column: str, parameter: str, *, long: bool = False) -> str:
        """Whether a column has one of the values of a parameter that is a list."""
        ...

    def first(self, column: str, after: str, count: str) -> str:
        """The end of a query: a condition, for the next rows by a long column, in any order."""
        ...


def texts_in_order(
    database: Database, column: str, source: str, parameters: Row, after: str = ""
) -> Iterator[str]:
    """A column's distinct texts, in ever larger pages. `source` ends in `WHERE` or `AND`."""
    marks = f"?{len(parameters) + 1}", f"?{len(parameters) + 2}"
    sql, size = f"SELECT {column} FROM {source} {database.first(column, *marks)}", 32
    while page := sorted({text for (text,) in database.execute(sql, (*parameters, after, size))}):
        yield from page
        after, size = page[-1], min(size * 2, 8_192)


def busy(location: str) -> InputError:
    cause = f"another write has taken over {WAIT_SECONDS:g} seconds"
    return refusal("store-busy", location, cause, "try again when it has ended")


def other_format(location: str, found: int, own: int) -> InputError:
    cause = f"this store has format {found}, and this package reads format {own}"
    return refusal("store-format", location, cause, "use the package that wrote it")


def not_unicode(error: UnicodeEncodeError) -> InputError:
    return refusal("encoding", "", f"{error.object[:200]!a} is not Unicode text")
