"""A store's facts and their history, in either database."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import groupby
from operator import itemgetter
from typing import Any, TypeAlias

from ..values import iris
from ..values.terms import Literal, Term, Triple
from .database import ALL, Database, Row, texts_in_order
from .hubs import MANY, Hub
from .interface import Description, Record
from .keys import value_key

FactRow: TypeAlias = tuple[str, int, str, int, str, int]
"""The `kind` is a datatype or `@language`. The `lexical` is empty where it would repeat `value`."""

NODE, TYPE, SAME_AS = 0, 1, 2
"""Fixed numbers among the `terms`. No literal has the kind `NODE`."""

FIRST_TERMS = f"INSERT INTO terms VALUES ({TYPE}, '{iris.TYPE}'), ({SAME_AS}, '{iris.SAME_AS}')"

_OBJECT = "predicate, value, kind, lexical"
_FACT = f"subject, {_OBJECT}"
_LITERALS = 10_000
_MEASURES = [
    iris.XSD + name for name in ("boolean", "date", "dateTime", "decimal", "double", "float")
]


def _is_blank(text: str) -> str:
    return f"({text} >= '_:' AND {text} < '_;')"


class Facts:
    """See `Store`. Properties and datatypes are kept as numbers, which never change."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._is_writing = False
        self._ids: dict[str, int] = {}
        self._names: dict[int, str] = {}
        self._by_value = f"facts {database.by_value}"
        self._of_subject, self._of_value = (database.equal(c, "?1") for c in ("subject", "value"))
        order = dict.fromkeys((database.key("subject"), "subject", _OBJECT))
        self._in_order = f"ORDER BY {', '.join(order)}"

    def _rows(self, sql: str, *parameters: object) -> Iterator[Any]:
        return self._database.execute(sql, parameters)

    # Terms

    def _newer_terms(self) -> str:
        return f"SELECT id, name FROM terms WHERE id > {len(self._names):d}"

    def _learn(self, terms: Iterable[tuple[int, str]]) -> None:
        for number, name in terms:
            self._ids[name], self._names[number] = number, name

    def _catch_up(self) -> None:
        self._learn(self._rows(self._newer_terms()))

    def _forget(self) -> None:
        self._ids.clear()
        self._names.clear()

    def _find(self, name: str) -> int | None:
        if name not in self._ids:
            self._catch_up()
        return self._ids.get(name)

    def _id(self, name: str) -> int:
        if (number := self._find(name)) is None:
            new = [(number := len(self._names) + 1, name)]
            self._database.insert("terms", new)
            self._learn(new)
        return number

    def _name(self, number: int) -> str:
        if number not in self._names:
            self._catch_up()
        return self._names[number]

    def _term(self, value: str, kind: int, lexical: str) -> Term:
        if kind == NODE:
            return value
        name = self._names.get(kind) or self._name(kind)
        text = value if not lexical else lexical[1:]
        return Literal(text, language=name[1:]) if name[0] == "@" else Literal(text, name)

    def _encoded(self, triples: Iterable[Triple], number: int) -> Iterator[FactRow]:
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

    def _record(self, row: Row) -> Record:
        return Record((row[0], self._name(row[1]), self._term(*row[2:5])), *row[5:])

    # One node

    def outgoing(self, node: str) -> Description:
        if not self._is_writing:
            return self._whole(node)
        some = self._some(node, MANY)
        if all(len(values) < MANY for values in some.values()):
            return some
        whole = cache(partial(self._whole, node))
        return Hub(some, lambda path: some[path] if len(some[path]) < MANY else whole()[path])

    def _whole(self, node: str) -> Description:
        found: dict[str, list[Term]] = {}
        sql = f"SELECT {_OBJECT} FROM facts WHERE {self._of_subject} ORDER BY {_OBJECT}"
        for predicate, value, kind, lexical in self._rows(sql, node):
            found.setdefault(self._name(predicate), []).append(self._term(value, kind, lexical))
        return found

    def some_outgoing(self, node: str, limit: int) -> Description:
        return self._some(node, limit)

    def _some(self, node: str, limit: int) -> Description:
        found: dict[str, list[Term]] = {}
        sql = f"""SELECT {_OBJECT} FROM facts WHERE {self._of_subject} AND predicate > ?2
            ORDER BY predicate, {self._database.key("value")} LIMIT ?3"""
        after = 0
        while rows := list(self._rows(sql, node, after, limit)):
            # The last property may be cut short, and is read again unless it has the whole page.
            cut = rows[-1][0] if len(rows) == limit and rows[0][0] != rows[-1][0] else None
            for predicate, *term in (row for row in rows if row[0] != cut):
                found.setdefault(self._name(after := predicate), []).append(self._term(*term))
            if len(rows) < limit:
                break
        return found

    def incoming(self, node: str) -> Sequence[str]:
        # One seek for each property, however many nodes refer by it.
        sql = f"""WITH RECURSIVE found(id) AS (
            VALUES (0) UNION ALL
            SELECT (SELECT predicate FROM {self._by_value} WHERE {self._of_value}
                AND predicate > id AND kind = {NODE} ORDER BY predicate LIMIT 1)
            FROM found WHERE id IS NOT NULL
        ) SELECT id FROM found WHERE id > 0"""
        return [self._name(predicate) for (predicate,) in self._rows(sql, node)]

    def subjects(self, value: Term, predicate: str, limit: int = -1) -> Sequence[str]:
        if (path := self._find(predicate)) is None:
            return ()
        if isinstance(value, str):
            rows = self._having(value, path, ALL if limit < 0 else limit, is_node=True)
            return [row[0] for row in rows]
        rows = self._having(key := value_key(value), path, ALL, is_node=False)
        # The index has already found a plain string equal, unless its key is a digest.
        plain = self._ids.get(iris.STRING) if value.space == iris.STRING else None
        equal = {
            subject: None
            for subject, kind, lexical in rows
            if (kind == plain and not lexical and key == value.value)
            or self._term(key, kind, lexical) == value
        }
        return list(equal)

    def _having(self, value: str, path: int, limit: int, *, is_node: bool) -> Iterable[Row]:
        """The subject, kind and lexical of the facts that have a node, or a literal's key."""
        sql = f"""SELECT subject, kind, lexical FROM {self._by_value} WHERE {self._of_value}
            AND predicate = ?2 AND kind {"=" if is_node else "!="} {NODE}
            ORDER BY {self._database.key("subject")} LIMIT ?3"""
        return self._rows(sql, value, path, limit)

    def expect(self, nodes: Sequence[str]) -> None:
        """Only a database that is far away gains by this."""

    def records(self, node: str, limit: int = -1) -> list[Record]:
        order = f"predicate, {self._database.key('value')}"
        sql = f"""SELECT * FROM (SELECT * FROM history WHERE {self._of_subject}
                ORDER BY removed DESC LIMIT ?2) AS gone
            UNION ALL SELECT * FROM (SELECT *, CAST(NULL AS bigint) FROM facts
                WHERE {self._of_subject} ORDER BY {order} LIMIT ?2) AS present"""
        return list(map(self._record, self._rows(sql, node, ALL if limit < 0 else limit)))

    # Writing

    def change(self, number: int, added: Iterable[Triple], removed: Iterable[Triple]) -> None:
        database = self._database
        if gone := list(self._encoded(removed, number)):
            exactly = f"""facts WHERE {self._of_subject} AND predicate = ?2
                AND {database.equal("value", "?3")} AND kind = ?4 AND lexical = ?5"""
            database.executemany(f"INSERT INTO history SELECT *, ?6 FROM {exactly}", gone)
            database.executemany(f"DELETE FROM {exactly}", (row[:5] for row in gone))
        database.insert_new("facts", list(self._encoded(added, number)))

    # Many nodes

    def instances(self, iri: str | None, after: str = "") -> Iterator[str]:
        stating = f"WHERE {self._of_value} AND predicate = {TYPE} AND kind = {NODE} AND"
        source = f"{self._by_value} {stating}" if iri else "facts WHERE"
        return texts_in_order(self._database, "subject", source, [iri] if iri else [], after)

    def triples(self, added_by: int | None = None) -> Iterator[Triple]:
        where = "" if added_by is None else f"WHERE added = {added_by:d}"
        rows = self._database.stream(f"SELECT {_FACT} FROM facts {where} {self._in_order}")
        names, term = self._names, self._term
        for subject, predicate, value, kind, lexical in rows:
            path = names.get(predicate) or self._name(predicate)
            yield subject, path, term(value, kind, lexical) if kind else value

    def descriptions(self) -> Iterator[tuple[str, dict[str, list[Term]]]]:
        names, literal = self._names, lru_cache(_LITERALS)(self._term)
        rows = self._database.stream(f"SELECT {_FACT} FROM facts {self._in_order}")
        for node, own in groupby(rows, itemgetter(0)):
            facts: dict[str, list[Term]] = {}
            for _, predicate, value, kind, lexical in own:
                path = names.get(predicate) or self._name(predicate)
                facts.setdefault(path, []).append(literal(value, kind, lexical) if kind else value)
            yield node, facts

    def referred_to(self, first: str, last: str) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        key = self._database.key
        sql = f"""SELECT DISTINCT value, predicate FROM {self._by_value} WHERE kind = {NODE}
            AND {key("value")} BETWEEN {key("?1")} AND {key("?2")} ORDER BY 1, 2"""
        for node, predicate in self._rows(sql, first, last):
            found.setdefault(node, []).append(self._name(predicate))
        return found

    def removed(self, after: int, until: int) -> Iterator[Record]:
        sql = "SELECT * FROM history WHERE removed > ?1 AND removed <= ?2"
        return map(self._record, self._database.stream(sql, (after, until)))

    def same_as(self) -> list[tuple[str, str]]:
        sql = f"SELECT subject, value FROM facts WHERE predicate = {SAME_AS} AND kind = {NODE}"
        return list(self._rows(sql))

    def uses(self, predicate: str) -> bool:
        return self._find(predicate) is not None

    def count(self, classes: Iterable[str] | None = None) -> int:
        if classes is None:
            [(number,)] = self._rows("SELECT count(*) FROM facts")
        else:
            sql = f"""SELECT count(DISTINCT subject) FROM {self._by_value}
                WHERE {self._database.among("value", "?1", long=True)}
                AND predicate = {TYPE} AND kind = {NODE}"""
            [(number,)] = self._rows(sql, list(classes))
        return int(number)

    def born_in(self, number: int, among: Sequence[str] | None) -> int:
        chosen = "TRUE" if among is None else self._database.among("subject", "?2", long=True)
        sql = f"""SELECT count(*) FROM (SELECT 1 FROM facts WHERE {chosen} AND predicate = {TYPE}
            AND NOT {_is_blank("subject")} GROUP BY subject HAVING min(added) = ?1) AS born"""
        [(born,)] = self._rows(sql, number, *([] if among is None else [list(among)]))
        return int(born)

    def wording(self, nodes: Sequence[str], keys: Iterable[str]) -> dict[str, Description]:
        self._catch_up()
        among, ids = self._database.among, self._ids
        sql = f"""SELECT {_FACT} FROM facts WHERE {among("subject", "?1", long=True)}
            AND CASE kind WHEN {NODE} THEN predicate = {TYPE} OR {_is_blank("value")}
            ELSE NOT {among("kind", "?2")} OR {among("predicate", "?3")} END ORDER BY {_FACT}"""
        numbers = ([ids[name] for name in names if name in ids] for names in (_MEASURES, keys))
        found: dict[str, dict[str, list[Term]]] = {node: {} for node in nodes}
        for node, predicate, value, kind, lexical in self._rows(sql, list(nodes), *numbers):
            term = self._term(value, kind, lexical) if kind else value
            found[node].setdefault(self._names[predicate], []).append(term)
        return dict(found)

    def touched(self, number: int) -> Iterator[str]:
        sql = f"""SELECT * FROM (
                SELECT DISTINCT subject FROM facts WHERE added = ?1 ORDER BY 1) AS described
            UNION ALL SELECT DISTINCT value FROM {self._by_value}
            WHERE {_is_blank(self._database.key("value"))} AND kind = {NODE} AND added = ?1"""
        return (node for (node,) in self._database.stream(sql, (number,)))
