"""A store's SQLite file: its format, and how it is opened."""

import json
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Protocol, cast

import apsw

from ..errors import InputError, refusal
from .database import WAIT_SECONDS, Database, Row, busy, other_format
from .facts import FIRST_TERMS, SAME_AS
from .sqlite_index import SqliteIndex

FORMAT = 2
APPLICATION = 0x4F4E5443

BY_VALUE = "CREATE INDEX by_value ON facts (value, predicate)"

_FACT = "subject TEXT, predicate INT, value TEXT, kind INT, lexical TEXT, added INT"
_TABLES = f"""
CREATE TABLE terms (id INTEGER PRIMARY KEY, name TEXT UNIQUE);
{FIRST_TERMS};
CREATE TABLE facts ({_FACT}, PRIMARY KEY (subject, predicate, value, kind, lexical))
    STRICT, WITHOUT ROWID;
{BY_VALUE};
CREATE INDEX same_as ON facts (value) WHERE predicate = {SAME_AS};
CREATE TABLE history ({_FACT}, removed INT) STRICT;
CREATE INDEX history_by_subject ON history (subject);
CREATE INDEX history_by_removal ON history (removed);
CREATE TABLE log (number INTEGER PRIMARY KEY, time TEXT, actor TEXT, action TEXT,
    source TEXT, accepted INT, token TEXT, details TEXT) STRICT;
CREATE UNIQUE INDEX by_token ON log (actor, token) WHERE token IS NOT NULL;
CREATE TABLE settings (area TEXT, key TEXT, value TEXT, PRIMARY KEY (area, key))
    STRICT, WITHOUT ROWID;
CREATE TABLE origins (id INTEGER PRIMARY KEY, name TEXT UNIQUE, meaning TEXT) STRICT;
CREATE TABLE pairs (origin INT, first TEXT, second TEXT, PRIMARY KEY (origin, first, second))
    STRICT, WITHOUT ROWID;
PRAGMA application_id = {APPLICATION};
PRAGMA user_version = {FORMAT};
"""


class File(Database, Protocol):
    """What is used of a connection. Before Python 3.12, apsw's own stubs leave some types open."""

    @property
    def in_transaction(self) -> bool: ...
    def pragma(self, name: str, value: str | int | None = None, /) -> Any: ...
    def changes(self) -> int: ...
    def total_changes(self) -> int: ...
    def readonly(self, name: str, /) -> bool: ...
    def set_busy_timeout(self, milliseconds: int, /) -> None: ...
    def close(self) -> None: ...


class _Connection(apsw.Connection):
    """See `Database`. SQLite indexes a text of any length, and reads rows only as asked."""

    by_value = "INDEXED BY by_value"

    def stream(self, sql: str, parameters: Row = (), /) -> Iterator[Any]:
        return cast("File", self).execute(sql, parameters)

    def insert(self, table: str, rows: Sequence[Row], conflicts: str = "") -> None:
        if rows:
            sql = f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))}) {conflicts}"
            cast("File", self).executemany(sql, rows)

    def insert_new(self, table: str, rows: Sequence[Row]) -> None:
        self.insert(table, rows, "ON CONFLICT DO NOTHING")

    def key(self, text: str) -> str:
        return text

    def equal(self, column: str, text: str) -> str:
        return f"{column} = {text}"

    def among(self, column: str, parameter: str, *, long: bool = False) -> str:
        return f"{column} IN (SELECT value FROM json_each({parameter}))"

    def first(self, column: str, after: str, count: str) -> str:
        return f"{column} > {after} GROUP BY {column} ORDER BY {column} LIMIT {count}"


def _as_json(_cursor: object, _place: int, values: object) -> str:
    return json.dumps(values)


def connect(location: str, *, create: bool, read_only: bool) -> File:
    """Open a store. Any other file is refused, and left as it was."""
    path = Path(location)
    size = path.stat().st_size if path.is_file() else 0
    if path.is_dir() or (not size and not create):
        cause = "this is a folder" if path.is_dir() else "there is no store here"
        raise refusal("no-store", location, cause, "name a file; `load` or `serve` makes one")
    flags = apsw.SQLITE_OPEN_READONLY if read_only else apsw.SQLITE_OPEN_READWRITE
    try:
        connection = _Connection(location, flags | apsw.SQLITE_OPEN_CREATE * create)
        database = cast("File", connection)
        try:
            connection.convert_binding = _as_json
            connection.set_busy_timeout(WAIT_SECONDS * 1000)
            # Without this, a partial index makes SQLite plan a query again for each parameter.
            connection.config(apsw.SQLITE_DBCONFIG_ENABLE_QPSG, 1)
            _prepare(database, location, is_new=not size)
            if not connection.readonly("main"):
                _log_ahead(database)
        except BaseException:
            database.close()
            raise
    except apsw.Error as error:
        raise failure(error, location) from None
    return database


def _prepare(database: File, location: str, *, is_new: bool) -> None:
    # A process that was killed while it made the store leaves a file that rolls back to nothing.
    if is_new or not (database.pragma("page_count") or Path(location).stat().st_size):
        database.execute("BEGIN IMMEDIATE")
        if not list(database.execute("SELECT 1 FROM sqlite_schema")):
            database.execute(_TABLES)
            SqliteIndex(database, 0).create()
        database.execute("COMMIT")
    if database.pragma("application_id") != APPLICATION:
        raise failure(apsw.NotADBError(), location)
    if (found := database.pragma("user_version")) not in (1, FORMAT):
        raise other_format(location, found, FORMAT)
    database.pragma("synchronous", "FULL")
    database.pragma("fullfsync", "ON")
    database.pragma("cache_size", -32_000)
    database.pragma("journal_size_limit", 64_000_000)


def _log_ahead(database: File) -> None:
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            database.pragma("journal_mode", "WAL")
            break
        except apsw.BusyError:  # This one change does not wait for other connections.
            if time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def failure(error: apsw.Error, location: str) -> InputError:
    """What one of SQLite's errors means to a user."""
    match error:
        case apsw.NotADBError():
            code, cause, fix = "not-a-store", "this file is not a store", "name another file"
        case apsw.FullError() | apsw.IOError():
            code, cause = "store-full", f"the disk is full or failing ({error})"
            fix = "make room and try again; all that was acknowledged is kept"
        case apsw.BusyError():
            return busy(location)
        case apsw.CorruptError():
            code, cause, fix = "store-damaged", str(error), "restore it from a backup"
        case apsw.CantOpenError() | apsw.ReadOnlyError() | apsw.PermissionsError():
            code, cause = "store-unusable", str(error)
            fix = "see that its folder exists, and that you may write there"
        case _:
            code, cause, fix = "store-unusable", str(error), ""
    return refusal(code, location, cause, fix)
