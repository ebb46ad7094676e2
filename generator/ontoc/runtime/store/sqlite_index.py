"""The search indexes of a SQLite store."""

import json
from collections.abc import Collection, Iterable, Sequence

from .database import Database
from .index import SHELVES, Filing
from .items import Items
from .sqlite_shortcuts import Shortcuts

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


class SqliteIndex(Items):
    """See `Index`."""

    def __init__(self, database: Database, generation: int) -> None:
        super().__init__(database, generation)
        self._shortcuts = Shortcuts(database, generation)
        self._words = f"words{generation}"

    def create(self, width: int = 0) -> None:
        self._rows(_DEFINITIONS.format(g=self.generation))
        self._shortcuts.create()

    def drop(self) -> None:
        self._shortcuts.drop()
        for table in _TABLES:
            self._rows(f"DROP TABLE IF EXISTS {table}{self.generation}")

    # Writing

    def add(self, filings: Sequence[Filing]) -> None:
        numbered = self._file(filings)
        self._rows(
            f"""INSERT INTO {self._words} (rowid, name_words, text_words)
            SELECT number, name_words, text_words FROM {self._items} WHERE number >= ?""",
            next(iter(numbered), None),
        )
        vectors = [(None, n, vector) for n, each in numbered.items() for vector in each.vectors]
        self._database.insert(self._vectors, vectors)

    def remove(self, filings: dict[int, Filing]) -> None:
        numbers = [(number,) for number in filings]
        self._database.executemany(f"DELETE FROM {self._words} WHERE rowid = ?", numbers)
        self._unfile(filings)
        self._shortcuts.remove([(n, *filings[n].filed[1:]) for n in sorted(filings)])

    def settle(self) -> None:
        self._shortcuts.settle()

    def finish(self) -> None:
        """`settle` has done it all."""

    # Reading items

    def kinds(self) -> list[str]:
        is_present = list(self._rows("SELECT 1 FROM sqlite_schema WHERE name = ?", self._items))
        return self._kinds() if is_present else []

    def count(self, table: str) -> int:
        # The keyword index reads its text from the items. Its own rows are those of its sizes.
        return self._count(f"{table}{self.generation}" + "_docsize" * (table == "words"))

    def is_consistent(self, table: str) -> bool:
        return self._shortcuts.agree_with(table)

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

    # The vector index

    def nearest(
        self, query: bytes, shelves: Collection[int] | None, limit: int, least: float
    ) -> dict[int, float]:
        found = self._shortcuts.nearest(query, shelves, limit, least)
        ranked = sorted((-cosine, item) for item, cosine in found.items() if cosine >= least)
        return {item: found[item] for _, item in ranked[:limit]}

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
