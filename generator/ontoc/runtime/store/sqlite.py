"""The embedded store: one SQLite file."""

import json
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from itertools import chain, groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import Any, TypeAlias, cast

import apsw

from ..errors import refusal
from ..values import iris
from ..values.terms import Literal, Term, Triple
from .files import BY_VALUE, FORMAT, NODE, SAME_AS, TYPE, connect, failure
from .index import Index
from .interface import Description, Entry, Record
from .keys import value_key
from .rows import RowIndex
from .sqlite_index import SqliteIndex

_Row: TypeAlias = tuple[str, int, str, int, str, int]

_FACT = "subject, predicate, value, kind, lexical"
_EXACTLY = f"({_FACT}) = (?1, ?2, ?3, ?4, ?5)"
_MARKS = "(?, ?, ?, ?, ?, ?)"
_INSERT = "INSERT OR IGNORE INTO facts VALUES "
_ROWS_AT_ONCE = 500
_LITERALS = 10_000
# One seek for each property, however many nodes refer by it.
_INCOMING = f"""
WITH RECURSIVE found(id) AS (
    VALUES (0) UNION ALL
    SELECT (SELECT predicate FROM facts INDEXED BY by_value
        WHERE value = ?1 AND predicate > id AND kind = {NODE} ORDER BY predicate LIMIT 1)
    FROM found WHERE id IS NOT NULL
) SELECT id FROM found WHERE id > 0"""
_IDS = "(SELECT terms.id FROM json_each(?{}) CROSS JOIN terms ON name = value)"
_WORDING = f"""SELECT {_FACT} FROM facts WHERE subject IN (SELECT value FROM json_each(?1))
    AND CASE kind WHEN {NODE} THEN predicate = {TYPE} OR value GLOB '_:*'
    ELSE kind NOT IN {_IDS.format(3)} OR predicate IN {_IDS.format(2)} END"""
_MEASURES = json.dumps(
    [iris.XSD + name for name in ("boolean", "date", "dateTime", "decimal", "double", "float")]
)


class SqliteStore:
    """See `Store`."""

    def __init__(self, location: str, *, create: bool, read_only: bool) -> None:
        self.location = location
        self.format = FORMAT
        self.read_only = read_only
        self.rollbacks = 0
        self._database = connect(location, create=create, read_only=read_only)
        self.rows = RowIndex(self._database)
        self._ids: dict[str, int] = {}
        self._names: dict[int, str] = {}

    def reading(self) -> AbstractContextManager[None]:
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[None]:
        return self._transaction("BEGIN IMMEDIATE")

    @contextmanager
    def _transaction(self, begin: str) -> Generator[None, None, None]:
        database, known = self._database, len(self._ids)
        try:
            if database.in_transaction:
                yield
                return
            database.execute(begin)
            changes = database.total_changes()
            try:
                yield
                database.execute("COMMIT")
            except BaseException:
                self.rollbacks += database.total_changes() != changes
                if len(self._ids) != known:  # The numbers that it gave out are free again.
                    self._ids.clear()
                    self._names.clear()
                if database.in_transaction:
                    database.execute("ROLLBACK")
                raise
        except apsw.Error as error:
            raise failure(error, self.location) from None
        except UnicodeEncodeError as error:
            raise refusal("encoding", "", f"{error.object[:200]!a} is not Unicode text") from None

    def _rows(self, sql: str, *parameters: str | int | None) -> Iterator[Any]:
        return self._database.execute(sql, parameters)

    def _find(self, name: str) -> int | None:
        if name not in self._ids:
            for (number,) in self._rows("SELECT id FROM terms WHERE name = ?", name):
                self._ids[name], self._names[number] = number, name
        return self._ids.get(name)

    def _id(self, name: str) -> int:
        if (number := self._find(name)) is None:
            self._rows("INSERT INTO terms (name) VALUES (?)", name)
            number = self._ids[name] = self._database.last_insert_rowid()
        return number

    def _name(self, number: int) -> str:
        if number not in self._names:
            [(name,)] = self._rows("SELECT name FROM terms WHERE id = ?", number)
            self._ids[name], self._names[number] = number, name
        return self._names[number]

    def _term(self, value: str, kind: int, lexical: str) -> Term:
        if kind == NODE:
            return value
        name = self._names.get(kind) or self._name(kind)
        text = value if not lexical else lexical[1:]
        return Literal(text, language=name[1:]) if name[0] == "@" else Literal(text, name)

    def _encoded(self, triples: Iterable[Triple], number: int) -> Iterator[_Row]:
        ids = self._ids
        for subject, predicate, value in triples:
            path = ids.get(predicate) or self._id(predicate)
            if isinstance(value, str):
                yield subject, path, value, NODE, "", number
                continue
            kind, key = value.datatype, value_key(value)
            if value.language and kind == iris.LANG_STRING:
                kind = "@" + value.language
            lexical = "" if key == value.lexical else "=" + value.lexical
            yield subject, path, key, ids.get(kind) or self._id(kind), lexical, number

    def _triple(self, row: Sequence[Any]) -> Triple:
        return row[0], self._name(row[1]), self._term(row[2], row[3], row[4])

    def outgoing(self, node: str) -> Description:
        found: dict[str, list[Term]] = {}
        sql = "SELECT predicate, value, kind, lexical FROM facts WHERE subject = ?"
        for predicate, value, kind, lexical in self._rows(sql, node):
            found.setdefault(self._name(predicate), []).append(self._term(value, kind, lexical))
        return found

    def some_outgoing(self, node: str, limit: int) -> Description:
        found: dict[str, list[Term]] = {}
        where = "WHERE subject = ? AND predicate > ? ORDER BY predicate LIMIT ?"
        sql, after = f"SELECT predicate, value, kind, lexical FROM facts {where}", 0
        while rows := list(self._rows(sql, node, after, limit)):
            # The last property may be cut short, and is read again unless it has the whole page.
            cut = rows[-1][0] if len(rows) == limit and rows[0][0] != rows[-1][0] else None
            for predicate, *term in (row for row in rows if row[0] != cut):
                found.setdefault(self._name(after := predicate), []).append(self._term(*term))
            if len(rows) < limit:
                break
        return found

    def incoming(self, node: str) -> Sequence[str]:
        return [self._name(predicate) for (predicate,) in self._rows(_INCOMING, node)]

    def subjects(self, value: Term, predicate: str, limit: int = -1) -> Sequence[str]:
        if (path := self._find(predicate)) is None:
            return ()
        where = "FROM facts INDEXED BY by_value WHERE value = ? AND predicate = ? AND kind"
        if isinstance(value, str):
            rows = self._rows(f"SELECT subject {where} = {NODE} LIMIT ?", value, path, limit)
            return [subject for (subject,) in rows]
        key = value_key(value)
        rows = self._rows(f"SELECT subject, kind, lexical {where} != {NODE}", key, path)
        # The index has already found a plain string equal, unless its key is a digest.
        plain = self._ids.get(iris.STRING) if value.space == iris.STRING else None
        equal = {
            subject: None
            for subject, kind, lexical in rows
            if (kind == plain and not lexical and key == value.value)
            or self._term(key, kind, lexical) == value
        }
        return list(equal)

    def instances(self, iri: str | None, after: str = "") -> Iterator[str]:
        stating = f"INDEXED BY by_value WHERE value = ?3 AND predicate = {TYPE} AND kind = {NODE}"
        sql = f"""SELECT DISTINCT subject FROM facts {stating if iri else "WHERE ?3 IS NULL"}
            AND subject > ?1 ORDER BY subject LIMIT ?2"""
        size = 32
        while page := [subject for (subject,) in self._rows(sql, after, size, iri)]:
            yield from page
            after, size = page[-1], min(size * 2, 4_096)

    def change(self, number: int, added: Iterable[Triple], removed: Iterable[Triple]) -> None:
        if gone := list(self._encoded(removed, number)):
            keep = f"INSERT INTO history SELECT *, ?6 FROM facts WHERE {_EXACTLY}"
            self._database.executemany(keep, gone)
            self._database.executemany(f"DELETE FROM facts WHERE {_EXACTLY}", (r[:5] for r in gone))
        self._database.executemany(_INSERT + _MARKS, list(self._encoded(added, number)))

    def load(self, number: int, triples: Iterable[Triple]) -> int:
        database, rows, new = self._database, self._encoded(triples, number), 0
        # Sorting once is far quicker than keeping the index in order row by row.
        if is_empty := not list(self._rows("SELECT 1 FROM facts LIMIT 1")):
            database.execute("DROP INDEX by_value")
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            marks = ", ".join([_MARKS] * len(batch))
            database.execute(_INSERT + marks, list(chain.from_iterable(batch)))
            new += database.changes()
        if is_empty:
            database.execute(BY_VALUE)
        return new

    def triples(self, added_by: int | None = None) -> Iterator[Triple]:
        sql = f"SELECT {_FACT} FROM facts WHERE ?1 IS NULL OR added = ?1 ORDER BY subject"
        names, term = self._names, self._term
        for subject, predicate, value, kind, lexical in self._rows(sql, added_by):
            path = names.get(predicate) or self._name(predicate)
            yield subject, path, term(value, kind, lexical) if kind else value

    def descriptions(self) -> Iterator[tuple[str, dict[str, list[Term]]]]:
        names, literal = self._names, lru_cache(_LITERALS)(self._term)
        rows = self._rows(f"SELECT {_FACT} FROM facts ORDER BY subject")
        for node, own in groupby(rows, itemgetter(0)):
            facts: dict[str, list[Term]] = {}
            for _, predicate, value, kind, lexical in own:
                path = names.get(predicate) or self._name(predicate)
                facts.setdefault(path, []).append(literal(value, kind, lexical) if kind else value)
            yield node, facts

    def referred_to(self, first: str, last: str) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        sql = f"""SELECT DISTINCT value, predicate FROM facts INDEXED BY by_value
            WHERE value BETWEEN ? AND ? AND kind = {NODE}"""
        for node, predicate in self._rows(sql, first, last):
            found.setdefault(node, []).append(self._name(predicate))
        return found

    def records(self, node: str) -> list[Record]:
        sql = """SELECT * FROM history WHERE subject = ?1
            UNION ALL SELECT *, NULL FROM facts WHERE subject = ?1"""
        return [Record(self._triple(row), *row[5:]) for row in self._rows(sql, node)]

    def removed(self, after: int, until: int) -> Iterator[Record]:
        rows = self._rows("SELECT * FROM history WHERE removed > ? AND removed <= ?", after, until)
        return (Record(self._triple(row), *row[5:]) for row in rows)

    def same_as(self) -> list[tuple[str, str]]:
        where = f"WHERE predicate = {SAME_AS} AND kind = {NODE}"
        return list(self._rows(f"SELECT subject, value FROM facts INDEXED BY same_as {where}"))

    def uses(self, predicate: str) -> bool:
        return self._find(predicate) is not None

    def count(self, classes: Iterable[str] | None = None) -> int:
        if classes is None:
            [(number,)] = self._rows("SELECT count(*) FROM facts")
        else:
            sql = f"""SELECT count(DISTINCT subject) FROM facts INDEXED BY by_value
                WHERE value IN (SELECT value FROM json_each(?))
                AND predicate = {TYPE} AND kind = {NODE}"""
            [(number,)] = self._rows(sql, json.dumps(list(classes)))
        return int(number)

    def born_in(self, number: int, among: Sequence[str] | None) -> int:
        chosen = "?2 IS NULL" if among is None else "subject IN (SELECT value FROM json_each(?2))"
        sql = f"""SELECT count(*) FROM (SELECT 1 FROM facts WHERE {chosen} AND predicate = {TYPE}
            AND subject NOT GLOB '_:*' GROUP BY subject HAVING min(added) = ?1)"""
        [(born,)] = self._rows(sql, number, None if among is None else json.dumps(among))
        return int(born)

    def append(self, entry: Entry) -> None:
        sql = "INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        self._rows(sql, *entry[:-1], json.dumps(entry.details))

    def last_number(self) -> int:
        [(number,)] = self._rows("SELECT max(number) FROM log")
        return int(number or 0)

    def entries(self, after: int = 0, limit: int = -1) -> Iterator[Entry]:
        sql = "SELECT * FROM log WHERE number > ? ORDER BY number LIMIT ?"
        return map(_entry, self._rows(sql, after, limit))

    def entry_with(self, actor: str, token: str) -> Entry | None:
        rows = list(self._rows("SELECT * FROM log WHERE actor = ? AND token = ?", actor, token))
        return _entry(rows[0]) if rows else None

    def settings(self, area: str) -> dict[str, str]:
        return dict(self._rows("SELECT key, value FROM settings WHERE area = ?", area))

    def set(self, area: str, key: str, value: str) -> None:
        self._rows("INSERT OR REPLACE INTO settings VALUES (?, ?, ?)", area, key, value)

    def clear(self, area: str) -> None:
        self._rows("DELETE FROM settings WHERE area = ?", area)

    def index(self, generation: int) -> Index:
        return SqliteIndex(self._database, generation)

    def wording(self, nodes: Sequence[str], keys: Iterable[str]) -> dict[str, Description]:
        found: dict[str, dict[str, list[Term]]] = {node: {} for node in nodes}
        names = self._names
        rows = self._rows(_WORDING, json.dumps(nodes), json.dumps(list(keys)), _MEASURES)
        for node, predicate, value, kind, lexical in rows:
            term = self._term(value, kind, lexical) if kind else value
            found[node].setdefault(names.get(predicate) or self._name(predicate), []).append(term)
        return dict(found)

    def touched(self, number: int) -> Iterator[str]:
        sql = f"""SELECT DISTINCT subject FROM facts WHERE added = ?1 UNION ALL
            SELECT DISTINCT value FROM facts INDEXED BY by_value
            WHERE value GLOB '_:*' AND kind = {NODE} AND added = ?1"""
        return (node for (node,) in self._rows(sql, number))

    def damage(self) -> list[str]:
        return [line for (line,) in self._rows("PRAGMA quick_check") if line != "ok"]

    def backup(self, target: Path) -> None:
        try:
            copy = apsw.Connection(str(target))
            try:
                with copy.backup("main", cast("apsw.Connection", self._database), "main") as backup:
                    backup.step()
            finally:
                copy.close()
        except apsw.Error as error:
            raise failure(error, str(target)) from None

    def close(self) -> None:
        self._database.close()


def _entry(row: Sequence[Any]) -> Entry:
    number, time, actor, action, source, accepted, token, details = row
    return Entry(number, time, actor, action, source, bool(accepted), token, json.loads(details))
