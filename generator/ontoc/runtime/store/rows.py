"""The index of mapped databases in a store: identities, labels and links."""

import json
import secrets
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ..values import iris
from ..values.terms import Literal
from .database import Database, texts_in_order

if TYPE_CHECKING:
    from .interface import Description

SEPARATOR = "\x1f"
"""It stands between the texts that name a row."""

ORIGINS = "SELECT id, name, meaning FROM origins ORDER BY id"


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
        self._stages: list[str] = []
        self._differences = ""

    def _rows(self, sql: str, *parameters: object) -> Iterator[Any]:
        return self._database.execute(sql, parameters)

    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name, _ in self._rows(ORIGINS)}

    def _number(self, origin: str) -> int:
        return self._numbers().get(origin, 0)

    def origins(self) -> dict[str, list[str]]:
        return {name: json.loads(meaning) for _, name, meaning in self._rows(ORIGINS)}

    def declare(self, origin: str, meaning: Sequence[str]) -> None:
        if origin not in (numbers := self._numbers()):
            number = max(numbers.values(), default=0) + 1
            self._database.insert("origins", [(number, origin, json.dumps(meaning))])

    def forget(self, origin: str) -> None:
        number = self._number(origin)
        self._rows("DELETE FROM pairs WHERE origin = ?1", number)
        self._rows("DELETE FROM origins WHERE id = ?1", number)

    # Following a database

    def clear_stages(self, count: int) -> None:
        for table in filter(None, (*self._stages, self._differences)):
            self._rows(f"DROP TABLE IF EXISTS {table}")
        # With names of their own, they are never mistaken for those of a pooled connection.
        self._differences = f"staged_{secrets.token_hex(8)}"
        self._stages = [f"{self._differences}_{stage}" for stage in range(count)]
        for table in self._stages:
            self._rows(f"CREATE TEMP TABLE {table} AS SELECT first, second FROM pairs LIMIT 0")

    def stage(self, stage: int, pairs: Iterable[tuple[str, str]]) -> None:
        self._database.insert(self._stages[stage], list(pairs))

    def compare(self, origin: str, stage: int) -> None:
        """Work out the differences between a set and what was staged for it."""
        table = self._differences
        self._rows(f"DROP TABLE IF EXISTS {table}")
        self._rows(
            f"""CREATE TEMP TABLE {table} AS
            SELECT row_number() OVER (ORDER BY first, min(side), second) AS number,
                first, second, min(side) AS is_added
            FROM (SELECT first, second, 0 AS side FROM pairs WHERE origin = {self._number(origin):d}
                UNION ALL SELECT first, second, 1 FROM {self._stages[stage]}) AS sides
            GROUP BY first, second HAVING min(side) = max(side)"""
        )
        self._rows(f"CREATE INDEX {table}_in_order ON {table} (number)")

    def repeated(self, stage: int, limit: int) -> list[str]:
        sql = f"""SELECT first FROM {self._stages[stage]}
            GROUP BY 1 HAVING count(*) > 1 ORDER BY 1 LIMIT ?1"""
        return [first for (first,) in self._rows(sql, limit)]

    def differences(self, after: int, limit: int) -> list[Difference]:
        sql = f"SELECT * FROM {self._differences} WHERE number > ?1 AND number <= ?2 ORDER BY 1"
        return list(map(Difference._make, self._rows(sql, after, after + limit)))

    def tally(self) -> tuple[int, int, int]:
        """How many firsts only gain pairs, only lose them, and do both."""
        sql = f"""SELECT sum(low), sum(1 - high), sum(high - low) FROM
            (SELECT min(is_added) AS low, max(is_added) AS high
            FROM {self._differences} GROUP BY first) AS firsts"""
        [(gained, lost, both)] = self._rows(sql)
        return gained or 0, lost or 0, both or 0

    def apply(self, origin: str, differences: Sequence[Difference]) -> None:
        database, number = self._database, self._number(origin)
        if not number:  # Another sync has meanwhile taken it out of the mapping.
            return
        pair = f"{database.equal('first', '?2')} AND {database.equal('second', '?3')}"
        gone = ((number, *each[1:3]) for each in differences if not each.is_added)
        database.executemany(f"DELETE FROM pairs WHERE origin = ?1 AND {pair}", gone)
        database.insert_new("pairs", [(number, *d[1:3]) for d in differences if d.is_added])

    # Reading

    def _firsts(self, origin: str, after: str) -> Iterator[str]:
        source = "pairs WHERE origin = ?1 AND"
        return texts_in_order(self._database, "first", source, [self._number(origin)], after)

    def seconds(self, origin: str, first: str) -> Iterator[str]:
        source = f"pairs WHERE origin = ?1 AND {self._database.equal('first', '?2')} AND"
        return texts_in_order(self._database, "second", source, [self._number(origin), first])

    def instances(self, iri: str | None, after: str = "") -> list[Iterator[str]]:
        """For each table of a class, or of any, the ids that it had at the last sync, in order."""
        tables = ((name, meaning[0]) for name, meaning in self.origins().items() if meaning)
        return [self._firsts(name, after) for name, own in tables if iri in (None, own)]

    def labelled(
        self, nodes: Sequence[str], stored: dict[str, "Description"]
    ) -> dict[str, "Description"]:
        """Descriptions, with the classes and the labels that the nodes had at the last sync."""
        among, key = self._database.among("first", "?2", long=True), self._database.key
        # Before version 17, PostgreSQL may not use an index for a list beyond its first column.
        sql = f"""SELECT first, second FROM pairs WHERE origin = ?1 AND {among}
            AND {key("first")} BETWEEN {key("?3")} AND {key("?4")} ORDER BY 1, 2"""
        tables = {name: meaning for name, meaning in self.origins().items() if meaning}
        for name, (iri, *paths) in tables.items() if nodes else ():
            given = self._number(name), list(nodes), min(nodes), max(nodes)
            for node, label in self._rows(sql, *given):
                facts = stored[node] = dict(stored.get(node, {}))
                facts[iris.TYPE] = [*facts.get(iris.TYPE, ()), iri]
                for path, text in zip(paths, label.split(SEPARATOR), strict=False):
                    if text:
                        facts[path] = [*facts.get(path, ()), Literal(text)]
        return stored
