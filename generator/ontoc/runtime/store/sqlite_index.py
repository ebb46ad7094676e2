"""The search indexes of a SQLite store."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from .index import SHELVES, Filed, Filing, Item, Key, Shelf, lexicon_of
from .sqlite_shortcuts import Shortcuts

if TYPE_CHECKING:
    from .database import Database

_TABLES = ("shelves", "items", "names", "words", "lexicon", "vectors")
_DEFINITIONS = """
CREATE TABLE shelves{g} (number INTEGER PRIMARY KEY, kind TEXT, classes TEXT,
    UNIQUE (kind, classes)) STRICT;
CREATE TABLE items{g} (number INTEGER PRIMARY KEY, kind TEXT, id TEXT, names TEXT, text TEXT,
    classes TEXT, keys TEXT, name_words TEXT, text_words TEXT, UNIQUE (kind, id)) STRICT;
CREATE TABLE names{g} (name TEXT, item INT, PRIMARY KEY (name, item)) STRICT, WITHOUT ROWID;
CREATE VIRTUAL TABLE words{g} USING fts5 (name_words, text_words,
    content = items{g}, content_rowid = number, tokenize = 'porter ascii');
CREATE TABLE lexicon{g} (word TEXT PRIMARY KEY, backwards TEXT, items INT) STRICT, WITHOUT ROWID;
CREATE INDEX lexicon{g}_backwards ON lexicon{g} (backwards) WHERE backwards IS NOT NULL;
CREATE TABLE vectors{g} (number INTEGER PRIMARY KEY AUTOINCREMENT, item INT, vector BLOB) STRICT;
CREATE INDEX vectors{g}_by_item ON vectors{g} (item);
"""
_LISTED = "(SELECT value FROM json_each(?))"
_LAST = "\U0010ffff"


class SqliteIndex:
    """See `Index`."""

    def __init__(self, database: "Database", generation: int) -> None:
        self.generation = generation
        self._database = database
        self._shortcuts = Shortcuts(database, generation)
        self._shelves, self._items, self._names, self._words, self._lexicon, self._vectors = (
            f"{table}{generation}" for table in _TABLES
        )

    def _rows(self, sql: str, *parameters: str | int) -> Iterator[Any]:
        return self._database.execute(sql, parameters)

    def create(self) -> None:
        self._rows(_DEFINITIONS.format(g=self.generation))
        self._shortcuts.create()

    def drop(self) -> None:
        self._shortcuts.drop()
        for table in _TABLES:
            self._rows(f"DROP TABLE IF EXISTS {table}{self.generation}")

    # Writing

    def add(self, filings: Sequence[Filing]) -> None:
        [(last,)] = self._rows(f"SELECT coalesce(max(number), 0) FROM {self._items}")
        first, run = last // SHELVES + 1, self._database.executemany
        kinds = [(each.filed.item.kind, each.filed.item.classes) for each in filings]
        shelves = {kind: self._shelf(*kind) for kind in dict.fromkeys(kinds)}
        numbered = [((first + n) * SHELVES + shelves[kinds[n]], f) for n, f in enumerate(filings)]
        run(
            f"INSERT INTO {self._items} VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [_row(number, each.filed) for number, each in numbered],
        )
        self._rows(
            f"""INSERT INTO {self._words} (rowid, name_words, text_words)
            SELECT number, name_words, text_words FROM {self._items} WHERE number > ?""",
            last,
        )
        names = [(name, number) for number, each in numbered for name in each.exact]
        run(f"INSERT INTO {self._names} VALUES (?, ?)", names)
        vectors = [(number, vector) for number, each in numbered for vector in each.vectors]
        run(f"INSERT INTO {self._vectors} (item, vector) VALUES (?, ?)", vectors)
        words = lexicon_of(each.filed for each in filings).items()
        run(
            f"""INSERT INTO {self._lexicon} VALUES (?1, ?2, ?3)
            ON CONFLICT DO UPDATE SET items = items + ?3""",
            [(word, word[::-1] if word.isalpha() else None, count) for word, count in words],
        )

    def remove(self, filings: dict[int, Filing]) -> None:
        run, numbers = self._database.executemany, [(number,) for number in filings]
        run(f"DELETE FROM {self._words} WHERE rowid = ?", numbers)
        run(f"DELETE FROM {self._items} WHERE number = ?", numbers)
        run(f"DELETE FROM {self._vectors} WHERE item = ?", numbers)
        names = [(name, number) for number, each in filings.items() for name in each.exact]
        run(f"DELETE FROM {self._names} WHERE name = ? AND item = ?", names)
        words = list(lexicon_of(each.filed for each in filings.values()).items())
        run(f"DELETE FROM {self._lexicon} WHERE word = ? AND items <= ?", words)
        run(f"UPDATE {self._lexicon} SET items = items - ?2 WHERE word = ?1", words)
        self._shortcuts.remove([(n, *filings[n].filed[1:]) for n in sorted(filings)])

    def settle(self) -> None:
        self._shortcuts.settle()

    def _shelf(self, kind: str, classes: Sequence[str]) -> int:
        shelf = kind, "\n".join(classes)
        find = f"SELECT number FROM {self._shelves} WHERE kind = ? AND classes = ?"
        add = f"INSERT INTO {self._shelves} VALUES (NULL, ?, ?) RETURNING number"
        [(number,)] = list(self._rows(find, *shelf)) or self._rows(add, *shelf)
        return int(number)

    # Reading items

    def shelves(self, after: int = 0) -> list[Shelf]:
        rows = self._rows(f"SELECT * FROM {self._shelves} WHERE number > ?", after)
        return [Shelf(number, kind, _lines(classes)) for number, kind, classes in rows]

    def numbers_of(self, keys: Iterable[Key]) -> list[int]:
        sql = f"SELECT number FROM {self._items} WHERE kind = ? AND id = ?"
        return [number for key in keys for (number,) in self._rows(sql, *key)]

    def numbered(self, numbers: Iterable[int]) -> dict[int, Filed]:
        return self._filed(f"number IN {_LISTED}", json.dumps(list(numbers)))

    def keyed(self, kind: str, ids: Iterable[str]) -> dict[int, Filed]:
        return self._filed(f"kind = ? AND id IN {_LISTED}", kind, json.dumps(list(ids)))

    def after(self, number: int) -> dict[int, Filed]:
        return self._filed("number > ? ORDER BY number LIMIT 2000", number)

    def kinds(self) -> list[str]:
        if not list(self._rows("SELECT 1 FROM sqlite_schema WHERE name = ?", self._items)):
            return []
        return [kind for (kind,) in self._rows(f"SELECT DISTINCT kind FROM {self._items}")]

    def ids(self, kind: str) -> list[str]:
        return [id for (id,) in self._rows(f"SELECT id FROM {self._items} WHERE kind = ?", kind)]

    def _filed(self, where: str, *parameters: str | int) -> dict[int, Filed]:
        rows = self._rows(f"SELECT * FROM {self._items} WHERE {where}", *parameters)
        return {
            number: Filed(Item(kind, name, _lines(names), text, _lines(of), _lines(keys)), *words)
            for number, kind, name, names, text, of, keys, *words in rows
        }

    def size(self) -> int:
        [(last,)] = self._rows(f"SELECT coalesce(max(number), 0) FROM {self._items}")
        return int(last // SHELVES)

    def count(self, table: str) -> int:
        [(count,)] = self._rows(f"SELECT count(*) FROM {self._table(table)}")
        return int(count)

    def is_consistent(self, table: str) -> bool:
        return self._shortcuts.agree_with(table)

    def _table(self, table: str) -> str:
        # The keyword index reads its text from the items. Its own rows are those of its sizes.
        return f"{table}{self.generation}" + "_docsize" * (table == "words")

    # The exact index

    def named(self, name: str, shelves: Collection[int] | None, limit: int) -> list[int]:
        sql = f"SELECT item FROM {self._names} WHERE name = ? {_on('item', shelves)} LIMIT ?"
        return [item for (item,) in self._rows(sql, name, limit)]

    def has_name(self, name: str, item: int) -> bool:
        sql = f"SELECT 1 FROM {self._names} WHERE name = ? AND item = ?"
        return bool(list(self._rows(sql, name, item)))

    # The keyword index

    def worded(
        self,
        words: Iterable[str],
        shelves: Collection[int] | None,
        limit: int,
        needed: Collection[str] = (),
    ) -> list[int]:
        if postings := self._shortcuts.postings():
            return self._at(postings.worded(words, shelves, limit, needed, self.size()))
        matches = f"SELECT rowid FROM {self._words} WHERE {self._words} MATCH"
        among = f"AND +rowid IN ({matches} ?3)" if needed else "AND ?3 IS NOT NULL"
        sql = f"""{matches} ?1 {_on("rowid", shelves)} {among}
            ORDER BY bm25({self._words}, 4.0, 1.0) LIMIT ?2"""
        return [item for (item,) in self._rows(sql, _any_of(words), limit, _any_of(needed))]

    def called(
        self, groups: Iterable[Iterable[str]], shelves: Collection[int] | None, limit: int
    ) -> list[int]:
        if postings := self._shortcuts.postings():
            return self._at(postings.called(groups, shelves, limit))
        query = " AND ".join(f"({_any_of(group)})" for group in groups)
        sql = f"""SELECT rowid FROM {self._words} WHERE name_words MATCH ?
            {_on("rowid", shelves)} ORDER BY rowid DESC LIMIT ?"""
        return [item for (item,) in self._rows(sql, query, limit)]

    def _at(self, places: list[int]) -> list[int]:
        """The numbers of the items at some places, in their order."""
        sql = f"""SELECT number FROM json_each(?) AS place CROSS JOIN {self._items}
            ON number BETWEEN place.value * {SHELVES} AND (place.value + 1) * {SHELVES} - 1
            ORDER BY place.key"""
        return [number for (number,) in self._rows(sql, json.dumps(places))]

    def frequencies(self, words: Iterable[str]) -> dict[str, int]:
        sql = f"SELECT word, items FROM {self._lexicon} WHERE word IN {_LISTED}"
        return dict(self._rows(sql, json.dumps(list(words))))

    def beginning(self, start: str, limit: int) -> dict[str, int]:
        sql = f"SELECT word, items FROM {self._lexicon} WHERE word > ? AND word < ? LIMIT ?"
        return dict(self._rows(sql, start, start + _LAST, limit))

    def spelt(self, start: str, end: str, shortest: int, longest: int) -> dict[str, int]:
        select = f"SELECT word, items FROM {self._lexicon} WHERE length(word) BETWEEN ?1 AND ?2"
        sql = f"""{select} AND word >= ?3 AND word < ?3 || ?5
            UNION ALL {select} AND backwards >= ?4 AND backwards < ?4 || ?5"""
        return dict(self._rows(sql, shortest, longest, start, end[::-1], _LAST))

    # The vector index

    def nearest(
        self, query: bytes, shelves: Collection[int] | None, limit: int, least: float
    ) -> list[int]:
        found = self._shortcuts.nearest(query, shelves, limit, least)
        ranked = sorted((-cosine, item) for item, cosine in found.items() if cosine >= least)
        return [item for _, item in ranked[:limit]]

    def cosines(self, query: bytes, items: Collection[int]) -> dict[int, float]:
        from .sqlite_vectors import best_cosine

        return {item: best_cosine(query, own) for item, own in self.vectors_of(items).items()}

    def vectors_of(self, items: Iterable[int]) -> dict[int, list[bytes]]:
        found: dict[int, list[bytes]] = {}
        sql = f"SELECT item, vector FROM {self._vectors} WHERE item IN {_LISTED} ORDER BY number"
        for item, vector in self._rows(sql, json.dumps(list(items))):
            found.setdefault(item, []).append(vector)
        return found


def _any_of(words: Iterable[str]) -> str:
    """The one writer of FTS5 terms. Each word is quoted, so none is ever an operator."""
    return " OR ".join('"' + word.replace('"', '""') + '"' for word in words)


def _on(column: str, shelves: Collection[int] | None) -> str:
    if shelves is None:
        return ""
    return f"AND {column} % {SHELVES} IN ({', '.join(f'{shelf:d}' for shelf in shelves)})"


def _row(number: int, filed: Filed) -> tuple[object, ...]:
    (kind, name, names, text, classes, keys), name_words, text_words = filed
    lists = "\n".join(names), text, "\n".join(classes), "\n".join(keys)
    return number, kind, name, *lists, name_words, text_words


def _lines(text: str) -> tuple[str, ...]:
    return tuple(text.split("\n")) if text else ()
