"""What the search indexes are alike in, in either database: items, their names and their words."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from .database import Database, Row
from .index import SHELVES, Filed, Filing, Item, Key, Shelf, lexicon_of

_LAST = "\U0010ffff"


class Items:
    """See `Index`. It lacks the tables themselves, the keyword index and the vectors."""

    _length = "length(word)"

    def __init__(self, database: Database, generation: int) -> None:
        self.generation = generation
        self._database = database
        self._shelf_numbers: dict[tuple[str, tuple[str, ...]], int] = {}
        self._shelves, self._items, self._names, self._lexicon, self._vectors = (
            f"{table}{generation}" for table in ("shelves", "items", "names", "lexicon", "vectors")
        )

    def _rows(self, sql: str, *parameters: object) -> Iterator[Any]:
        return self._database.execute(sql, parameters)

    def _often(self, sql: str) -> Iterable[Any]:
        """The rows of a query that a transaction asks many times."""
        return self._rows(sql)

    # Writing

    def _file(self, filings: Sequence[Filing]) -> dict[int, Filing]:
        """Add items with their names and their words, and give them by their numbers."""
        insert, first = self._database.insert, self.size() + 1
        kinds = [(each.filed.item.kind, each.filed.item.classes) for each in filings]
        shelves = self._shelf_numbers
        for kind in dict.fromkeys(kinds):
            shelves[kind] = shelves.get(kind) or self._shelf(*kind)
        numbered = {(first + n) * SHELVES + shelves[kinds[n]]: f for n, f in enumerate(filings)}
        insert(self._items, [_row(number, each.filed) for number, each in numbered.items()])
        insert(self._names, _names(numbered))
        self._count_words(filings, 1)
        return numbered

    def _unfile(self, filings: dict[int, Filing]) -> None:
        """Take out items with their names, their words and their vectors."""
        database, numbers = self._database, list(filings)
        self._rows(f"DELETE FROM {self._items} WHERE {database.among('number', '?1')}", numbers)
        self._rows(f"DELETE FROM {self._vectors} WHERE {database.among('item', '?1')}", numbers)
        database.executemany(
            f"DELETE FROM {self._names} WHERE {database.equal('name', '?1')} AND item = ?2",
            _names(filings),
        )
        unused = f"{database.among('word', '?1')} AND items <= 0"
        words = self._count_words(filings.values(), -1)
        self._rows(f"DELETE FROM {self._lexicon} WHERE {unused}", words)

    def _count_words(self, filings: Iterable[Filing], sign: int) -> list[str]:
        words = lexicon_of(each.filed for each in filings)
        self._database.insert(
            self._lexicon,
            [(word, word[::-1] if word.isalpha() else None, sign * n) for word, n in words.items()],
            f"ON CONFLICT (word) DO UPDATE SET items = {self._lexicon}.items + excluded.items",
        )
        return list(words)

    def _shelf(self, kind: str, classes: Sequence[str]) -> int:
        shelf = kind, "\n".join(classes)
        find = f"SELECT number FROM {self._shelves} WHERE kind = ?1 AND classes = ?2"
        add = f"""INSERT INTO {self._shelves}
            SELECT coalesce(max(number), 0) + 1, ?1, ?2 FROM {self._shelves} RETURNING number"""
        [(number,)] = list(self._rows(find, *shelf)) or self._rows(add, *shelf)
        return int(number)

    # Reading items

    def shelves(self, after: int = 0) -> list[Shelf]:
        rows = self._rows(f"SELECT * FROM {self._shelves} WHERE number > ?1 ORDER BY 1", after)
        return [Shelf(number, kind, _lines(classes)) for number, kind, classes in rows]

    def numbers_of(self, keys: Iterable[Key]) -> list[int]:
        among, found = self._database.among, list[int]()
        sql = f"""SELECT number FROM {self._items}
            WHERE {among("kind", "?1")} AND {self._database.equal("id", "?2")} ORDER BY kind"""
        for name, own in groupby(keys, itemgetter(1)):
            found += (number for (number,) in self._rows(sql, [kind for kind, _ in own], name))
        return found

    def numbered(self, numbers: Iterable[int]) -> dict[int, Filed]:
        return self._filed(self._database.among("number", "?1"), list(numbers))

    def keyed(self, kind: str, ids: Iterable[str]) -> dict[int, Filed]:
        among = self._database.among("id", "?2", long=True)
        return self._filed(f"kind = ?1 AND {among}", kind, list(ids))

    def after(self, number: int) -> dict[int, Filed]:
        return self._filed("number > ?1 ORDER BY number LIMIT 2000", number)

    def _kinds(self) -> list[str]:
        return [kind for (kind,) in self._rows(f"SELECT DISTINCT kind FROM {self._items}")]

    def ids(self, kind: str) -> list[str]:
        sql = f"SELECT id FROM {self._items} WHERE kind = ?1 ORDER BY id"
        return [id for (id,) in self._database.stream(sql, (kind,))]

    def _filed(self, where: str, *parameters: object) -> dict[int, Filed]:
        rows = self._rows(f"SELECT * FROM {self._items} WHERE {where}", *parameters)
        return {
            number: Filed(Item(kind, name, _lines(names), text, _lines(of), _lines(keys)), *words)
            for number, kind, name, names, text, of, keys, *words in rows
        }

    def size(self) -> int:
        [(last,)] = self._often(f"SELECT coalesce(max(number), 0) FROM {self._items}")
        return int(last // SHELVES)

    def _count(self, source: str) -> int:
        [(count,)] = self._rows(f"SELECT count(*) FROM {source}")
        return int(count)

    # The exact index

    def named(self, name: str, shelves: Collection[int] | None, limit: int) -> list[int]:
        database = self._database
        on = "" if shelves is None else f"AND {database.among(f'item % {SHELVES}', '?3')}"
        sql = f"""SELECT item FROM {self._names} WHERE {database.equal("name", "?1")} {on}
            ORDER BY item LIMIT ?2"""
        chosen = [] if shelves is None else [list(shelves)]
        return [item for (item,) in self._rows(sql, name, limit, *chosen)]

    def names_among(self, names: Iterable[tuple[str, int]]) -> set[tuple[str, int]]:
        wanted = set(names)
        where = self._database.among("name", "?1", long=True)
        sql = f"SELECT name, item FROM {self._names} WHERE {where} AND item BETWEEN ?2 AND ?3"
        texts, items = {name for name, _ in wanted}, [item for _, item in wanted] or [0]
        return wanted.intersection(self._rows(sql, list(texts), min(items), max(items)))

    # The words that items have

    def frequencies(self, words: Iterable[str]) -> dict[str, int]:
        sql = f"SELECT word, items FROM {self._lexicon} WHERE {self._database.among('word', '?1')}"
        return dict(self._rows(sql, list(words)))

    def beginning(self, start: str, limit: int) -> dict[str, int]:
        sql = f"""SELECT word, items FROM {self._lexicon} WHERE word > ?1 AND word < ?2
            ORDER BY word LIMIT ?3"""
        return dict(self._rows(sql, start, start + _LAST, limit))

    def spelt(self, start: str, end: str, shortest: int, longest: int) -> dict[str, int]:
        select = f"SELECT word, items FROM {self._lexicon} WHERE {self._length} BETWEEN ?1 AND ?2"
        sql = f"""{select} AND word >= ?3 AND word < ?4
            UNION ALL {select} AND backwards >= ?5 AND backwards < ?6"""
        bounds = start, start + _LAST, end[::-1], end[::-1] + _LAST
        return dict(self._rows(sql, shortest, longest, *bounds))


def _names(filings: dict[int, Filing]) -> list[Row]:
    return [(name, number) for number, each in filings.items() for name in each.exact]


def _row(number: int, filed: Filed) -> Row:
    (kind, name, names, text, classes, keys), name_words, text_words = filed
    lists = "\n".join(names), text, "\n".join(classes), "\n".join(keys)
    return number, kind, name, *lists, name_words, text_words


def _lines(text: str) -> tuple[str, ...]:
    return tuple(text.split("\n")) if text else ()
