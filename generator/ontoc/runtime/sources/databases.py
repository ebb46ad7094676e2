"""Connections that can only read, with a time limit, and errors that hold no credential."""

import os
import re
import sqlite3
import time
from collections.abc import Generator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy import event
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError

from ..errors import InputError, refusal, require

SECONDS = 10
"""The time limit of one statement, other than those that `sync` streams."""

_CONNECT_SECONDS = 5
_BATCH = 5_000
_SETTINGS = (
    "SET default_transaction_read_only = on; SET DateStyle = ISO; SET TimeZone = UTC; "
    "SET IntervalStyle = iso_8601; SET bytea_output = hex; SET lock_timeout = '{0}s'; "
    "SET statement_timeout = '{0}s'"
)


class Statement(NamedTuple):
    """SQL as the driver takes it, with the parameters that are fixed."""

    text: str
    parameters: Mapping[str, object]


def url_in(variable: str) -> str:
    if not (url := os.environ.get(variable)):
        fix = f"set {variable} to the database's URL, such as postgresql://USER@HOST/NAME"
        raise refusal("no-credentials", variable, "this environment variable is not set", fix)
    return url


class Database:
    """SQLite or PostgreSQL. It connects when first asked. Use it from one thread at a time."""

    def __init__(self, name: str, location: str | Path) -> None:
        self.name = name
        self._deadline = 0.0
        self._connection: Any = None
        self._pooled: sa.PoolProxiedConnection | None = None
        self.url = url = self._parsed(location)
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self._failures: tuple[type[Exception], ...]
        if self.is_sqlite:
            self._failures = SQLAlchemyError, sqlite3.Error, OverflowError, UnicodeError
            self.engine = sa.create_engine(
                "sqlite://", creator=self._open_file, poolclass=sa.NullPool, paramstyle="named"
            )
        else:
            self._failures = SQLAlchemyError, require("psycopg", "sql").Error, UnicodeError
            defaults = {"connect_timeout": str(_CONNECT_SECONDS), "client_encoding": "utf8"}
            url = url.set(drivername="postgresql+psycopg", query={**defaults, **url.query})
            with self.guarded():
                self.engine = sa.create_engine(
                    url, poolclass=sa.NullPool, isolation_level="AUTOCOMMIT", hide_parameters=True
                )
            event.listen(self.engine, "connect", _restrict)

    def _parsed(self, location: str | Path) -> sa.URL:
        if isinstance(location, Path):
            return sa.URL.create("sqlite", database=str(location))
        fix = "write postgresql://USER:PASSWORD@HOST/NAME or sqlite:///FILE; an @ inside is %40"
        try:
            url = sa.make_url(re.sub("^postgres://", "postgresql://", location))
        except (ArgumentError, ValueError):
            raise refusal("database-url", self.name, "its URL cannot be read", fix) from None
        # With a bare @ in it, the rest of a password would be shown as the host.
        if url.get_backend_name() not in ("sqlite", "postgresql") or "@" in (url.host or ""):
            raise refusal("database-url", self.name, "this is no SQLite or PostgreSQL URL", fix)
        return url

    def _open_file(self) -> sqlite3.Connection:
        path = Path(self.url.database or "").absolute()
        if not path.is_file():
            fix = "correct its URL, or the `file` in the mapping, which counts from there"
            raise refusal("database", self.name, f"there is no SQLite file {path.name}", fix)
        connection = sqlite3.connect(
            f"{path.as_uri()}?mode=ro", SECONDS, uri=True, check_same_thread=False
        )
        connection.text_factory = partial(str, encoding="utf-8", errors="replace")
        connection.execute("PRAGMA query_only = ON")
        connection.set_progress_handler(lambda: 0 < self._deadline < time.monotonic(), 20_000)
        return connection

    def close(self) -> None:
        pooled, self._pooled, self._connection = self._pooled, None, None
        if pooled is not None:
            pooled.invalidate()

    def _connected(self) -> Any:
        if self._connection is None:
            self._pooled = self.engine.raw_connection()
            self._connection = self._pooled.driver_connection
        return self._connection

    def compiled(self, query: "sa.Select[Any]") -> Statement:
        compiled = query.compile(dialect=self.engine.dialect)
        return Statement(compiled.string, compiled.construct_params(_check=False) or {})

    def fetch(self, statement: Statement, given: Mapping[str, object]) -> list[Sequence[Any]]:
        """The rows of one statement, which is a read-only transaction of its own."""
        parameters, was_open = {**statement.parameters, **given}, self._connection is not None
        self._deadline = time.monotonic() + SECONDS
        try:
            return list(self._connected().execute(statement.text, parameters).fetchall())
        except self._failures as error:
            if was_open and getattr(self._connection, "broken", False):
                self.close()  # The server has restarted, or has dropped an idle connection.
                return self.fetch(statement, given)
            raise self._failure(error) from None

    def stream(
        self, statement: Statement, seconds: float = 0
    ) -> Generator[list[Sequence[Any]], None, None]:
        """The rows in batches, from a read-only transaction. With no `seconds`, in any time."""
        self.fetch(Statement("SELECT 1", {}), {})
        self._deadline = time.monotonic() + seconds if seconds else 0
        connection = self._connection
        with self.guarded():
            connection.execute("BEGIN" if self.is_sqlite else "BEGIN READ ONLY")
            try:
                if not self.is_sqlite:
                    connection.execute(f"SET LOCAL statement_timeout = {int(seconds * 1000)}")
                cursor = connection.cursor() if self.is_sqlite else connection.cursor("rows")
                try:
                    cursor.execute(statement.text, dict(statement.parameters))
                    while batch := cursor.fetchmany(_BATCH):
                        yield batch
                finally:
                    cursor.close()
            finally:
                with suppress(*self._failures):
                    connection.execute("ROLLBACK")

    @contextmanager
    def guarded(self) -> Generator[None, None, None]:
        """Turns the driver's errors into diagnostics."""
        try:
            yield
        except self._failures as error:
            raise self._failure(error) from None

    def _failure(self, error: BaseException) -> InputError:
        error = (error.orig or error) if isinstance(error, DBAPIError) else error
        state = str(getattr(error, "sqlstate", None) or "")
        cause = str(error).partition("\n")[0]
        if state == "57014" or cause == "interrupted":
            fix = "ask for less, or add an index to the database"
            return refusal("time-limit", self.name, "the database took too long", fix)
        if state.startswith("22") or isinstance(error, OverflowError | UnicodeError):
            return refusal("bad-value", self.name, f"a value does not fit its column: {cause}")
        if state.startswith("42") or cause.startswith("no such "):
            fix = "bring the mapping in line with the database, and run `sync --mapping`"
            return refusal("database-schema", self.name, cause, fix)
        self.close()
        url, settings = self.url, self.url.normalized_query
        secrets = (url.password, url.username, *settings.get("password", ()))
        for secret in filter(None, (*secrets, *settings.get("user", ()))):
            cause = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", "***", cause)
        fix = "see that it is running, and that its URL is right"
        return refusal("database", self.name, f"the database cannot be read: {cause}", fix)


def _restrict(connection: Any, _: object) -> None:
    connection.autocommit = True
    connection.execute(_SETTINGS.format(SECONDS))
