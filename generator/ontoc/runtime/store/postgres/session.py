"""A connection that comes back by itself, and spends few round trips on a transaction."""

import os
import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple, NoReturn

import psycopg
from psycopg import errors

from ...errors import InputError
from ..database import Row, not_unicode
from ..index import Damaged
from .address import Address
from .failures import failure, lost, unreachable
from .texts import ADAPTERS

_DEFAULTS = {
    "connect_timeout": "10",
    # A server that has vanished is given up within a minute, not after the system's two hours.
    "keepalives_idle": "20",
    "keepalives_interval": "10",
    "keepalives_count": "3",
    "tcp_user_timeout": "60000",
    "fallback_application_name": __name__.partition(".")[0],
}
_QUEUED = 500
_FETCHED = 2_000
_MISSING = errors.UndefinedTable, errors.UndefinedColumn


class _Statement(NamedTuple):
    text: bytes
    gives_rows: bool
    changes: bool


@lru_cache(1_000)
def _statement(sql: str) -> _Statement:
    is_query = sql.lstrip().startswith(("SELECT", "WITH RECURSIVE", "FETCH"))
    changes = not is_query and not sql.startswith(("DECLARE", "CLOSE", "SET", "COMMIT"))
    text = re.sub(r"\?(?=\d)", "$", sql).encode()
    return _Statement(text, is_query or "RETURNING" in sql, changes)


class Session:
    """Statements that give no rows wait, and travel with the next one that does, or the commit.

    Once one has failed, so does all the rest of its transaction, the commit included.
    """

    def __init__(self, address: Address) -> None:
        self.location = address.shown
        self.connections = 0
        """How many it has made."""
        self.in_transaction = False
        self.has_written = False
        self.answers: dict[str, list[Any]] = {}
        """The rows of some queries, until their table changes or the transaction ends."""
        self._options: dict[str, Any] = _DEFAULTS | address.options | {"client_encoding": "UTF8"}
        self._queue: list[tuple[_Statement, Row]] = []
        self._failure: Exception | None = None
        self._cursors = count()
        self._is_closed = False
        self._connect()

    def _connect(self) -> None:
        try:
            self._connection = psycopg.connect(
                autocommit=True, prepare_threshold=1, context=ADAPTERS, **self._options
            )
        except psycopg.Error as error:
            raise unreachable(error, self.location) from None
        self._connection.prepared_max = 300
        self._cursor = psycopg.RawCursor(self._connection)
        self._process = os.getpid()
        self.connections += 1

    def close(self) -> None:
        self._is_closed = True
        if self._process == os.getpid():
            self._connection.close()

    # Transactions

    def begin(self, script: str) -> list[list[Any]]:
        """Run statements that begin a transaction, in one trip. Gives the rows of each query."""
        known = self.connections
        if not self._is_closed and (self._connection.closed or self._process != os.getpid()):
            self._connect()
        self.in_transaction, self.has_written, self._failure = True, False, None
        try:
            with self._guarded():
                cursor = self._cursor.execute(script.encode(), prepare=False)
                found = [cursor.fetchall() if cursor.rownumber is not None else None]
                while cursor.nextset():
                    found.append(cursor.fetchall() if cursor.rownumber is not None else None)
                return [rows for rows in found if rows is not None]
        except InputError:
            # It may have ended long ago, as the server restarted. Nothing is done yet.
            if self._connection.broken and self.connections == known and not self._is_closed:
                return self.begin(script)
            raise

    def commit(self) -> None:
        self._queue.append((_statement("COMMIT"), ()))
        self._send(in_doubt=self.has_written)
        self.in_transaction = False
        self.answers.clear()

    def rollback(self) -> None:
        self.in_transaction = False
        self.answers.clear()
        self._queue.clear()
        # After a rollback, psycopg prepares every statement anew.
        is_clean = not self.has_written and not self._failure
        try:
            (self._connection.commit if is_clean else self._connection.rollback)()
        except psycopg.Error:
            self._connection.close()

    @contextmanager
    def _guarded(self, *, in_doubt: bool = False) -> Generator[None, None, None]:
        if not self.in_transaction:
            raise RuntimeError("a store is used within `reading` or `writing`")
        if self._failure:
            raise self._failure
        try:
            yield
        except UnicodeEncodeError as error:
            self._fail(not_unicode(error))
        except _MISSING as error:
            damage = Damaged(error.diag.message_primary)
            if not self.has_written:  # Then the transaction can go on, with the same snapshot.
                with suppress(psycopg.Error):
                    self._connection.execute("ROLLBACK TO begun", prepare=False)
                    raise damage from None
            self._fail(damage)
        except psycopg.Error as error:
            if self._connection.closed:
                self._fail(lost(error, self.location, in_doubt=in_doubt))
            self._fail(failure(error, self.location))
        except BaseException:  # An interrupt may have left some statements unsent.
            self._connection.close()
            raise

    def _fail(self, error: Exception) -> NoReturn:
        self._failure = error
        raise error from None

    # Statements

    def _send(self, *, in_doubt: bool = False) -> list[Any]:
        """Run what waits, and give the rows of the last statement."""
        queue, self._queue, cursor = self._queue, [], self._cursor
        with self._guarded(in_doubt=in_doubt):
            if len(queue) > 1:
                with self._connection.pipeline():
                    for statement, parameters in queue:
                        cursor = psycopg.RawCursor(self._connection)
                        cursor.execute(statement.text, parameters)
            elif queue:
                cursor.execute(queue[0][0].text, queue[0][1])
            return cursor.fetchall() if queue and queue[-1][0].gives_rows else []

    def _note_change(self, sql: str) -> None:
        self.has_written = True
        for query in [q for q in self.answers if q.partition(" FROM ")[2].split()[0] in sql]:
            del self.answers[query]

    def execute(self, sql: str, parameters: Row = (), /) -> Iterator[Any]:
        if sql in self.answers:
            return iter(self.answers[sql])
        self._queue.append((statement := _statement(sql), parameters))
        if statement.changes:
            self._note_change(sql)
        return iter(self._send() if statement.gives_rows or len(self._queue) >= _QUEUED else ())

    def remembered(self, sql: str) -> list[Any]:
        """The rows of a query of one table, which is run again only once that has changed."""
        rows = self.answers[sql] = list(self.execute(sql))
        return rows

    def executemany(self, sql: str, rows: Iterable[Row], /) -> None:
        for row in rows:
            self.execute(sql, row)

    def script(self, statements: str) -> None:
        for statement in filter(str.strip, statements.split(";")):
            self.execute(statement)
        self._send()

    def stream(self, sql: str, parameters: Row = (), /) -> Iterator[Any]:
        name = f"rows_{next(self._cursors)}"
        self.execute(f"DECLARE {name} NO SCROLL CURSOR FOR {sql}", parameters)
        while rows := list(self.execute(f"FETCH {_FETCHED} FROM {name}")):
            yield from rows
            if len(rows) < _FETCHED:
                break
        self.execute(f"CLOSE {name}")

    def copy(self, table: str, rows: Sequence[Row]) -> None:
        self._send()
        self._note_change(table)
        with self._guarded(), self._cursor.copy(f"COPY {table} FROM STDIN".encode()) as copy:
            for row in rows:
                copy.write_row(row)
