"""The rest of a store's tables, in either database: its log and its settings."""

import json
from collections.abc import Iterable, Iterator

from ..bulk import batches
from .database import Database, Row
from .facts import Facts
from .interface import Entry
from .rows import RowIndex

TABLES = ("terms", "facts", "history", "log", "settings", "origins", "pairs")
"""All but those of the search indexes. They have the same columns in both databases."""

LAST_NUMBER = "SELECT max(number) FROM log"

_AT_ONCE = 2_000
_SHOWN = 10
_UNLOGGED = f"""
SELECT number FROM (SELECT added AS number FROM facts UNION SELECT added FROM history
    UNION SELECT removed FROM history) AS used
WHERE NOT EXISTS (SELECT 1 FROM log WHERE log.number = used.number AND accepted = 1)
ORDER BY 1 LIMIT {_SHOWN}"""


class Tables(Facts):
    """See `Store`. It lacks only transactions and the search indexes."""

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self.rows = RowIndex(database)
        self.rollbacks = 0

    def append(self, entry: Entry) -> None:
        row = *entry[:5], int(entry.accepted), entry.token, json.dumps(entry.details)
        self._database.insert("log", [row])

    def last_number(self) -> int:
        [(number,)] = self._rows(LAST_NUMBER)
        return int(number or 0)

    def entries(self, after: int = 0, limit: int = -1) -> Iterator[Entry]:
        sql = "SELECT * FROM log WHERE number > ?1 ORDER BY number"
        if limit < 0:
            return map(_entry, self._database.stream(sql, (after,)))
        return map(_entry, self._rows(f"{sql} LIMIT ?2", after, limit))

    def entry_with(self, actor: str, token: str) -> Entry | None:
        equal = self._database.equal
        sql = f"SELECT * FROM log WHERE {equal('actor', '?1')} AND {equal('token', '?2')}"
        rows = list(self._rows(sql, actor, token))
        return _entry(rows[0]) if rows else None

    def settings(self, area: str) -> dict[str, str]:
        where = self._database.equal("area", "?1")
        return dict(self._rows(f"SELECT key, value FROM settings WHERE {where} ORDER BY 1", area))

    def set(self, area: str, key: str, value: str) -> None:
        equal = self._database.equal
        where = f"{equal('area', '?1')} AND {equal('key', '?2')}"
        self._rows(f"DELETE FROM settings WHERE {where}", area, key)
        self._database.insert("settings", [(area, key, value)])

    def clear(self, area: str) -> None:
        self._rows(f"DELETE FROM settings WHERE {self._database.equal('area', '?1')}", area)

    def areas(self) -> list[str]:
        return [area for (area,) in self._rows("SELECT DISTINCT area FROM settings ORDER BY 1")]

    def damage(self) -> list[str]:
        [(count,)] = self._rows("SELECT count(*) FROM log")
        lost = self.last_number() - count
        return [f"the log lacks {lost:,} of its entries"] * bool(lost) + [
            f"facts refer to transaction {number}, which the log does not have as accepted"
            for (number,) in self._rows(_UNLOGGED)
        ]

    def contents(self) -> Iterator[tuple[str, list[Row]]]:
        for table in TABLES:
            rows = self._database.stream(f"SELECT * FROM {table}")
            for batch in batches(rows, _AT_ONCE):
                yield table, batch

    def replace(self, contents: Iterable[tuple[str, list[Row]]]) -> None:
        for table in TABLES:
            self._rows(f"DELETE FROM {table}")
        self._forget()
        for table, rows in contents:
            self._database.insert(table, rows)


def _entry(row: Row) -> Entry:
    number, time, actor, action, source, accepted, token, details = row
    return Entry(number, time, actor, action, source, bool(accepted), token, json.loads(details))
