"""The index of mapped databases in a store's SQLite file: identities, labels and links."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ..values import iris
from ..values.terms import Literal
from .files import Database

if TYPE_CHECKING:
    from .interface import Description

SEPARATOR = "\x1f"
"""It stands between the texts that name a row."""

_ORIGIN = "(SELECT id FROM origins WHERE name = ?1)"


class Difference(NamedTuple):
    """A pair that is to come or to go."""

    number: int
    first: str
    second: str
    is_added: bool


class RowIndex:
    """Named sets of pairs: a table's ids with their labels, or a link's targets with its subjects.

    A set's next content is staged beside the store, so that writers wait only for the difference.
    The meaning of a table's set is its class, and then the property of each text in a label.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    def _rows(self, sql: str, *parameters: object) -> Iterator[Any]:
        return self._database.execute(sql, parameters)

    def origins(self) -> dict[str, list[str]]:
        return {name: json.loads(m) for name, m in self._rows("SELECT name, meaning FROM origins")}

    def declare(self, origin: str, meaning: Sequence[str]) -> None:
        sql = "INSERT OR IGNORE INTO origins (name, meaning) VALUES (?, ?)"
        self._rows(sql, origin, json.dumps(meaning))

    def forget(self, origin: str) -> None:
        self._rows(f"DELETE FROM pairs WHERE origin = {_ORIGIN}", origin)
        self._rows("DELETE FROM origins WHERE name = ?", origin)

    # Following a database

    def clear_stages(self, count: int) -> None:
        for stage in range(count):
            self._rows(f"DROP TABLE IF EXISTS temp.staged_{stage}")
            self._rows(f"CREATE TABLE temp.staged_{stage} (first TEXT, second TEXT)")

    def stage(self, stage: int, pairs: Iterable[tuple[str, str]]) -> None:
        self._database.executemany(f"INSERT INTO temp.staged_{stage} VALUES (?, ?)", pairs)

    def compare(self, origin: str, stage: int) -> None:
        """Work out the differences between a set and what was staged for it."""
        self._rows(f"CREATE INDEX temp.sorted_{stage} ON staged_{stage} (first, second)")
        held = f"SELECT first, second FROM pairs WHERE origin = {_ORIGIN}"
        staged = f"SELECT first, second FROM temp.staged_{stage}"
        self._rows("DROP TABLE IF EXISTS temp.differences")
        self._rows(
            f"""CREATE TABLE temp.differences AS
            SELECT *, 0 AS is_added FROM ({held} EXCEPT {staged} ORDER BY 1, 2) UNION ALL
            SELECT *, 1 FROM ({staged} EXCEPT {held} ORDER BY 1, 2) ORDER BY 1, 3""",
            origin,
        )

    def repeated(self, stage: int, limit: int) -> list[str]:
        sql = f"SELECT first FROM temp.staged_{stage} GROUP BY 1 HAVING count(*) > 1 LIMIT ?"
        return [first for (first,) in self._rows(sql, limit)]

    def differences(self, after: int, limit: int) -> list[Difference]:
        sql = "SELECT rowid, * FROM temp.differences WHERE rowid > ? ORDER BY rowid LIMIT ?"
        return list(map(Difference._make, self._rows(sql, after, limit)))

    def tally(self) -> tuple[int, int, int]:
        """How many firsts only gain pairs, only lose them, and do both."""
        sql = """SELECT total(least), total(NOT most), total(least != most) FROM
            (SELECT min(is_added) AS least, max(is_added) AS most
            FROM temp.differences GROUP BY first)"""
        [(gained, lost, both)] = self._rows(sql)
        return int(gained), int(lost), int(both)

    def apply(self, origin: str, after: int, until: int) -> None:
        chosen = "FROM temp.differences WHERE rowid > ?2 AND rowid <= ?3 AND is_added ="
        gone = f"origin = {_ORIGIN} AND (first, second) IN (SELECT first, second {chosen} 0)"
        self._rows(f"DELETE FROM pairs WHERE {gone}", origin, after, until)
        new = f"SELECT {_ORIGIN}, first, second {chosen} 1"
        self._rows(f"INSERT OR IGNORE INTO pairs {new}", origin, after, until)

    # Reading

    def _firsts(self, origin: str, after: str) -> Iterator[str]:
        sql = f"""SELECT DISTINCT first FROM pairs WHERE origin = {_ORIGIN} AND first > ?2
            ORDER BY first LIMIT 256"""
        while page := [first for (first,) in self._rows(sql, origin, after)]:
            yield from page
            after = page[-1]

    def seconds(self, origin: str, first: str) -> Iterator[str]:
        sql = f"""SELECT second FROM pairs WHERE origin = {_ORIGIN} AND first = ?2 AND second > ?3
            ORDER BY second LIMIT 256"""
        after = ""
        while page := [second for (second,) in self._rows(sql, origin, first, after)]:
            yield from page
            after = page[-1]

    def instances(self, iri: str | None, after: str = "") -> list[Iterator[str]]:
        """For each table of a class, or of any, the ids that it had at the last sync, in order."""
        tables = ((name, meaning[0]) for name, meaning in self.origins().items() if meaning)
        return [self._firsts(name, after) for name, own in tables if iri in (None, own)]

    def labelled(
        self, nodes: Sequence[str], stored: dict[str, "Description"]
    ) -> dict[str, "Description"]:
        """Descriptions, with the classes and the labels that the nodes had at the last sync."""
        sql = f"""SELECT first, second FROM pairs
            WHERE origin = {_ORIGIN} AND first IN (SELECT value FROM json_each(?2))"""
        tables = {name: meaning for name, meaning in self.origins().items() if meaning}
        listed = json.dumps(nodes) if tables else ""
        for name, (iri, *paths) in tables.items():
            for node, label in self._rows(sql, name, listed):
                facts = stored[node] = dict(stored.get(node, {}))
                facts[iris.TYPE] = [*facts.get(iris.TYPE, ()), iri]
                for path, text in zip(paths, label.split(SEPARATOR), strict=False):
                    if text:
                        facts[path] = [*facts.get(path, ()), Literal(text)]
        return stored
