"""A store's SQLite file: its format, and how it is opened."""

import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Protocol, cast

import apsw

from ..errors import InputError, refusal
from ..values import iris
from .sqlite_index import SqliteIndex

FORMAT = 1
APPLICATION = 0x4F4E5443
WAIT_SECONDS = 30
"""How long a write waits for another one to end."""

NODE, TYPE, SAME_AS = 0, 1, 2
"""Fixed numbers among the `terms`. No literal has the kind `NODE`."""

BY_VALUE = "CREATE INDEX by_value ON facts (value, predicate)"

# `kind` is a datatype or `@language`. `lexical` is empty where it would repeat `value`.
_FACT = "subject TEXT, predicate INT, value TEXT, kind INT, lexical TEXT, added INT"
_TABLES = f"""
CREATE TABLE terms (id INTEGER PRIMARY KEY, name TEXT UNIQUE);
INSERT INTO terms VALUES ({TYPE}, '{iris.TYPE}'), ({SAME_AS}, '{iris.SAME_AS}');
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


class Database(Protocol):
    """What is used of a connection. Before Python 3.12, apsw's own stubs leave some types open."""

    @property
    def in_transaction(self) -> bool: ...
    def execute(self, sql: str, parameters: Sequence[object] = (), /) -> Iterator[Any]: ...
    def executemany(self, sql: str, rows: Iterable[Sequence[object]], /) -> object: ...
    def pragma(self, name: str, value: str | int | None = None, /) -> Any: ...
    def changes(self) -> int: ...
    def total_changes(self) -> int: ...
    def last_insert_rowid(self) -> int: ...
    def close(self) -> None: ...


def connect(location: str, *, create: bool, read_only: bool) -> Database:
    """Open a store. Any other file is refused, and left as it was."""
    path = Path(location)
    size = path.stat().st_size if path.is_file() else 0
    if path.is_dir() or (not size and not create):
        cause = "this is a folder" if path.is_dir() else "there is no store here"
        raise refusal("no-store", location, cause, "name a file; `load` or `serve` makes one")
    flags = apsw.SQLITE_OPEN_READONLY if read_only else apsw.SQLITE_OPEN_READWRITE
    try:
        connection = apsw.Connection(location, flags | apsw.SQLITE_OPEN_CREATE * create)
        database = cast("Database", connection)
        try:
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


def _prepare(database: Database, location: str, *, is_new: bool) -> None:
    # A process that was killed while it made the store leaves a file that rolls back to nothing.
    if is_new or not (database.pragma("page_count") or Path(location).stat().st_size):
        database.execute("BEGIN IMMEDIATE")
        if not list(database.execute("SELECT 1 FROM sqlite_schema")):
            database.execute(_TABLES)
            SqliteIndex(database, 0).create()
        database.execute("COMMIT")
    if database.pragma("application_id") != APPLICATION:
        raise failure(apsw.NotADBError(), location)
    if (found := database.pragma("user_version")) != FORMAT:
        cause = f"this store has format {found}, and this package reads format {FORMAT}"
        raise refusal("store-format", location, cause, "use the package that wrote it")
    database.pragma("synchronous", "FULL")
    database.pragma("fullfsync", "ON")
    database.pragma("cache_size", -32_000)
    database.pragma("journal_size_limit", 64_000_000)


def _log_ahead(database: Database) -> None:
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
            code, cause = "store-busy", f"another write has taken over {WAIT_SECONDS} seconds"
            fix = "try again when it has ended"
        case apsw.CorruptError():
            code, cause, fix = "store-damaged", str(error), "restore it from a backup"
        case apsw.CantOpenError() | apsw.ReadOnlyError() | apsw.PermissionsError():
            code, cause = "store-unusable", str(error)
            fix = "see that its folder exists, and that you may write there"
        case _:
            code, cause, fix = "store-unusable", str(error), ""
    return refusal(code, location, cause, fix)
