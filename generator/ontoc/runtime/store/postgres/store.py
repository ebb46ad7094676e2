"""The store that several processes share.

Writers take turns, by one lock, so each is checked against all that was committed before it.
Readers wait for nobody, and each sees one snapshot.
"""

import time
from collections.abc import Generator, Iterable
from contextlib import AbstractContextManager, contextmanager, suppress
from zlib import crc32

from ...bulk import batches
from ...errors import InputError, refusal
from ...values.terms import Triple
from ..database import WAIT_SECONDS, other_format
from ..index import Damaged, Index
from ..rows import ORIGINS
from ..tables import LAST_NUMBER
from .address import address_of
from .ahead import ReadingAhead
from .index import PostgresIndex
from .layout import DEFINITIONS, FORMAT, Schema, key

DEFAULT_SCHEMA = "ontoc"

_OLDEST = 13
_LOADED_AT_ONCE = 5_000
_READERS_SECONDS = 5
"""How long a replaced index waits for its readers, before it is left for the next time."""
_USUAL_AREAS = ("graph", "search")
_USUAL_SETTINGS = f"SELECT * FROM settings WHERE {key('area')} IN {_USUAL_AREAS} ORDER BY key"
_USUAL = (_USUAL_SETTINGS, LAST_NUMBER, ORIGINS)
"""What nearly every transaction asks."""
_SETTINGS = {
    # Each query is written for an index, and has to use it while the statistics lag as well.
    "enable_seqscan": "off",
    "enable_bitmapscan": "off",
    "plan_cache_mode": "force_generic_plan",
    "jit": "off",
    # A writer whose machine has vanished loses its turn before the next one gives up.
    "tcp_keepalives_idle": "10",
    "tcp_keepalives_interval": "5",
    "tcp_keepalives_count": "2",
}
_ABOUT = """SELECT current_setting('server_version_num')::int / 10000,
    current_setting('server_encoding'), current_setting('synchronous_commit'),
    (SELECT setting FROM pg_settings WHERE name = 'search_path' AND source = 'client')"""
_PRESENT = """SELECT relname::text, has_schema_privilege(space.oid, 'USAGE')
    FROM pg_namespace AS space LEFT JOIN pg_class ON relnamespace = space.oid WHERE nspname = ?1"""


class PostgresStore(ReadingAhead):
    """See `Store`. A `pending` one is made by its first write, and only if that succeeds."""

    def __init__(self, url: str, *, create: bool, read_only: bool, pending: bool = False) -> None:
        address = address_of(url)
        self.location = address.shown
        self.format = FORMAT
        self.read_only = read_only
        self._session = Schema(address)
        super().__init__(self._session)
        self._schema = self._quoted = self._settings = ""
        self._identity = 0, 0
        self._is_absent = self._has_retired = False
        try:
            with self._plain_transaction():
                self._configure(address.schema)
                self._is_absent = not self._exists()
            if self._is_absent and not create:
                cause = f"there is no store in the schema `{self._schema}`"
                fix = "`load` or `serve` makes one, and ?schema=NAME names another schema"
                raise refusal("no-store", self.location, cause, fix)
            if not (self._is_absent and pending):
                with self._transaction(writes=self._is_absent):
                    [(may_write,)] = self._rows("SELECT has_table_privilege('ontoc', 'UPDATE')")
                self.read_only |= not may_write
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._session.close()

    def migrate(self) -> None:
        """There has been only one format."""

    # Opening

    def _configure(self, schema: str | None) -> None:
        [(version, encoding, commits, path)] = self._rows(_ABOUT)
        if version < _OLDEST:
            cause = f"this is PostgreSQL {version}, and a store needs {_OLDEST} or later"
            raise refusal("store-unusable", self.location, cause)
        if encoding not in ("UTF8", "SQL_ASCII"):
            cause = f"this database's encoding is {encoding}, which cannot hold all text"
            fix = "make one with `createdb --encoding UTF8 --template template0`"
            raise refusal("store-unusable", self.location, cause, fix)
        if path and not schema:
            [(schema,)] = self._rows("SELECT (parse_ident(?1))[1]", path.partition(",")[0])
        self._schema = schema or DEFAULT_SCHEMA
        [(self._quoted,)] = self._rows("SELECT quote_ident(?1)", self._schema)
        settings = _SETTINGS | {"search_path": self._quoted}
        settings |= {"synchronous_commit": "on"} if commits == "off" else {}
        # They are set for each transaction, since a pooler may give each another connection.
        self._settings = "".join(f"SET LOCAL {name} = {to}; " for name, to in settings.items())

    def _exists(self) -> bool:
        present = dict(self._rows(_PRESENT, self._schema))
        if not all(present.values()):
            fix = "connect as a role that has this right, or have the schema's owner grant it"
            raise refusal("store-denied", self.location, f"it may not use `{self._schema}`", fix)
        if "ontoc" not in present and any(present):
            cause = f"the schema `{self._schema}` has other tables, and is not a store"
            raise refusal("not-a-store", self.location, cause, "name another, by ?schema=NAME")
        return "ontoc" in present

    def _create(self) -> None:
        """Of several processes that start at once, one does."""
        list(self._rows("SELECT pg_advisory_xact_lock(?1)", crc32(self._schema.encode())))
        if self._exists():
            return
        if not list(self._rows(_PRESENT, self._schema)):
            self._rows(f"CREATE SCHEMA {self._quoted}")
        try:
            self._session.script(DEFINITIONS)
        except InputError as error:
            [problem] = error.diagnostics
            fix = f"have the database's owner run `CREATE SCHEMA {self._quoted} AUTHORIZATION ROLE`"
            is_denied = problem.code == "store-denied"
            raise InputError(problem._replace(fix=fix) if is_denied else problem) from None
        self.index(0).create()

    # Transactions

    def reading(self) -> AbstractContextManager[None]:
        return self._transaction(writes=False)

    def writing(self, seconds: float = WAIT_SECONDS) -> AbstractContextManager[None]:
        return self._transaction(writes=True, seconds=seconds)

    @contextmanager
    def _plain_transaction(self) -> Generator[None, None, None]:
        try:
            self._session.begin(f"BEGIN ISOLATION LEVEL READ COMMITTED; {self._settings}")
            yield
            self._session.commit()
        except BaseException:
            self._session.rollback()
            raise

    @contextmanager
    def _transaction(
        self, *, writes: bool, seconds: float = WAIT_SECONDS
    ) -> Generator[None, None, None]:
        session = self._session
        if session.in_transaction:
            if writes and not self._is_writing:
                raise RuntimeError("a write cannot begin within a read")
            yield
            return
        self._is_writing, self._has_retired = writes, False
        self._start_afresh()
        try:
            self._begin(seconds)
            yield
            session.commit()
        except BaseException as error:
            if session.has_written:
                self._forget()
            session.rollback()
            if isinstance(error, Damaged):
                fix = "`reindex` repairs a search index; restore anything else from a backup"
                raise refusal("store-damaged", self.location, str(error), fix) from None
            raise
        self._is_absent = False
        if self._has_retired:
            with suppress(InputError):
                self._drop_retired()

    def _forget(self) -> None:
        super()._forget()
        self.rollbacks += 1

    def _begin(self, seconds: float) -> None:
        session = self._session
        level = "READ COMMITTED" if self._is_writing else "REPEATABLE READ"
        start = f"""BEGIN ISOLATION LEVEL {level}{" READ ONLY" * self.read_only}; {self._settings}
            {_waiting(WAIT_SECONDS)};"""
        turn = f"{_waiting(seconds)}; LOCK TABLE ontoc IN EXCLUSIVE MODE; {_waiting(WAIT_SECONDS)};"
        turn *= self._is_writing
        if self._is_absent:
            session.begin(start)
            self._create()
            session.script(f"{turn} SAVEPOINT begun")
            self._catch_up_fully()
            return
        queries = ("SELECT format, tableoid::bigint FROM ontoc", self._newer_terms(), *_USUAL)
        try:
            [(found, table)], terms, *usual = session.begin(
                f"{start} {turn} SAVEPOINT begun; {'; '.join(queries)}"
            )
        except Damaged:  # The tables of another format may have other names.
            session.rollback()
            session.begin(start)
            self._check_format(*next(self._rows("SELECT format FROM ontoc")))
            raise
        self._check_format(found)
        session.answers = dict(zip(_USUAL, usual, strict=True))
        # After a restore or a failover, the store may be an earlier one than this has seen.
        if self._identity != (identity := (session.connections, table)):
            self._identity = identity
            self._catch_up_fully()
        else:
            self._learn(terms)

    def _check_format(self, found: int) -> None:
        if found != FORMAT:
            raise other_format(self.location, found, FORMAT)

    def _catch_up_fully(self) -> None:
        self._forget()
        super()._catch_up()

    def _catch_up(self) -> None:
        """The new terms came with the transaction's start."""

    # What differs from SQLite

    def settings(self, area: str) -> dict[str, str]:
        if area not in _USUAL_AREAS:
            return super().settings(area)
        rows = self._session.remembered(_USUAL_SETTINGS)
        return {name: value for own, name, value in rows if own == area}

    def load(self, number: int, triples: Iterable[Triple]) -> int:
        rows, new = self._encoded(triples, number), 0
        for batch in batches(rows, _LOADED_AT_ONCE):
            sql, columns = self._session.new_rows("facts", batch)
            counted = f"WITH added AS ({sql} RETURNING 1) SELECT count(*) FROM added"
            new += next(self._session.execute(counted, columns))[0]
        self._start_afresh()
        return new

    def index(self, generation: int) -> Index:
        return PostgresIndex(self._session, generation, self._retire)

    def _retire(self) -> None:
        self._has_retired = True

    def _drop_retired(self) -> None:
        """A table is gone even for older snapshots, so it has to outlast their transactions."""
        sql = """SELECT virtualtransaction FROM pg_locks
            WHERE relation = 'ontoc'::regclass AND granted AND pid != pg_backend_pid()"""
        deadline = time.monotonic() + _READERS_SECONDS
        with self._plain_transaction():
            self._rows(_waiting(_READERS_SECONDS))
            tables = [name for (name,) in self._rows("SELECT name FROM retired")]
            readers = set(self._rows(sql))
            while readers and time.monotonic() < deadline:
                time.sleep(0.02)
                readers &= set(self._rows(sql))
            if tables and not readers:
                self._rows(f"DROP TABLE IF EXISTS {', '.join(tables)}")
                self._rows("DELETE FROM retired WHERE name = ANY(?1)", tables)


def _waiting(seconds: float) -> str:
    return f"SET LOCAL lock_timeout = {seconds * 1_000:.0f}"
