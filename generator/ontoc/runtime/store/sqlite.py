"""The embedded store: one SQLite file."""

from collections.abc import Generator, Iterable
from contextlib import AbstractContextManager, contextmanager
from itertools import chain
from pathlib import Path
from typing import cast

import apsw

from ..bulk import batches
from ..values.terms import Triple
from .database import WAIT_SECONDS, not_unicode
from .facts import NODE, SAME_AS
from .files import BY_VALUE, FORMAT, connect, failure
from .index import Index
from .interface import Store
from .sqlite_index import SqliteIndex
from .sqlite_shortcuts import add_shortcuts
from .tables import Tables

_ROWS_AT_ONCE = 500


class SqliteStore(Tables):
    """See `Store`."""

    def __init__(self, location: str, *, create: bool, read_only: bool) -> None:
        self.location = location
        self.read_only = read_only
        self._file = connect(location, create=create, read_only=read_only)
        self.format: int = self._file.pragma("user_version")
        self._is_current = self.format == FORMAT
        super().__init__(self._file)

    def migrate(self) -> None:
        """Format 1 lacks only the shortcuts. A file that cannot be written goes without any."""
        if self._is_current:
            return
        read_only = self._file.readonly("main")
        with self.reading() if read_only else self.writing():
            if self._file.pragma("user_version") == 1:
                add_shortcuts(self._file, temporary=read_only)
                if not read_only:
                    self._file.pragma("user_version", FORMAT)
            self.format = self._file.pragma("user_version")
        self._is_current = True

    def reading(self) -> AbstractContextManager[None]:
        return self._transaction("BEGIN", WAIT_SECONDS)

    def writing(self, seconds: float = WAIT_SECONDS) -> AbstractContextManager[None]:
        return self._transaction("BEGIN IMMEDIATE", seconds)

    @contextmanager
    def _transaction(self, begin: str, seconds: float) -> Generator[None, None, None]:
        file, known = self._file, len(self._ids)
        try:
            if file.in_transaction:
                yield
                return
            file.set_busy_timeout(round(seconds * 1_000))
            file.execute(begin)
            self._is_writing = begin != "BEGIN"
            changes = file.total_changes()
            try:
                yield
                file.execute("COMMIT")
            except BaseException:
                self.rollbacks += file.total_changes() != changes
                if len(self._ids) != known:  # The numbers that it gave out are free again.
                    self._forget()
                if file.in_transaction:
                    file.execute("ROLLBACK")
                raise
            finally:
                self._is_writing = False
        except apsw.Error as error:
            raise failure(error, self.location) from None
        except UnicodeEncodeError as error:
            raise not_unicode(error) from None

    def load(self, number: int, triples: Iterable[Triple]) -> int:
        file, rows, new = self._file, self._encoded(triples, number), 0
        # Sorting once is far quicker than keeping the index in order row by row.
        if is_empty := not list(self._rows("SELECT 1 FROM facts LIMIT 1")):
            file.execute("DROP INDEX by_value")
        for batch in batches(rows, _ROWS_AT_ONCE):
            marks = ", ".join(["(?, ?, ?, ?, ?, ?)"] * len(batch))
            file.execute(f"INSERT OR IGNORE INTO facts VALUES {marks}", [*chain(*batch)])
            new += file.changes()
        if is_empty:
            file.execute(BY_VALUE)
        return new

    def same_as(self) -> list[tuple[str, str]]:
        where = f"WHERE predicate = {SAME_AS} AND kind = {NODE}"
        return list(self._rows(f"SELECT subject, value FROM facts INDEXED BY same_as {where}"))

    def index(self, generation: int) -> Index:
        return SqliteIndex(self._file, generation)

    def damage(self) -> list[str]:
        found = [line for (line,) in self._rows("PRAGMA quick_check") if line != "ok"]
        return found or super().damage()

    def backup(self, target: Path) -> None:
        try:
            copy = apsw.Connection(str(target))
            try:
                with copy.backup("main", cast("apsw.Connection", self._file), "main") as backup:
                    backup.step()
            finally:
                copy.close()
        except apsw.Error as error:
            raise failure(error, str(target)) from None

    def close(self) -> None:
        self._file.close()


_: type[Store] = SqliteStore  # It is opened where no type checker follows.
