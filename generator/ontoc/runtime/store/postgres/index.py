"""The search indexes of a PostgreSQL store."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any

from ..index import SHELVES, Filing
from ..items import Items
from ..postings import Postings, Wording
from .layout import TEXT, Schema, key, keyless
from .vectors import Vectors

_TABLES = ("shelves", "items", "names", "lexicon", "postings", "vectors")
_DEFINITIONS = f"""
CREATE TABLE shelves{{g}} (number int PRIMARY KEY, kind {TEXT}, classes {TEXT});
CREATE TABLE items{{g}} (number bigint PRIMARY KEY, kind {TEXT}, id {TEXT}, names {TEXT},
    text {TEXT}, classes {TEXT}, keys {TEXT}, name_words {TEXT}, text_words {TEXT});
CREATE INDEX items{{g}}_by_id ON items{{g}} ({key("id")}, kind);
CREATE TABLE names{{g}} (name {TEXT}, item bigint);
CREATE INDEX names{{g}}_by_name ON names{{g}} ({key("name")}, item);
CREATE TABLE lexicon{{g}} (word {TEXT} PRIMARY KEY, backwards {TEXT}, items bigint)
    WITH (fillfactor = 80);
CREATE INDEX lexicon{{g}}_backwards ON lexicon{{g}} (backwards) WHERE backwards IS NOT NULL;
CREATE TABLE postings{{g}} (key {TEXT}, run int, places bytea, PRIMARY KEY (key, run))
    WITH (fillfactor = 50);
{keyless("names{g}")}
"""


class PostgresIndex(Items):
    """See `Index`. When one is dropped, `retire` is told to remove its tables after the commit."""

    _length = "length(convert_to(word, 'UTF8'), 'UTF8')"
    """It counts characters in a database without an encoding too."""

    def __init__(self, schema: Schema, generation: int, retire: Callable[[], None]) -> None:
        super().__init__(schema, generation)
        self._schema, self._retire = schema, retire
        self._postings = Postings(schema, generation)
        self._meanings = meanings = Vectors(schema, self._vectors)
        self.nearest, self.cosines = meanings.nearest, meanings.cosines
        self.vectors_of, self.finish = meanings.of, meanings.index

    def _often(self, sql: str) -> Iterable[Any]:
        return self._schema.remembered(sql)

    def create(self, width: int = 0) -> None:
        self._schema.script(_DEFINITIONS.format(g=self.generation))
        self._meanings.create(width)

    def drop(self) -> None:
        self._schema.insert("retired", [(f"{table}{self.generation}",) for table in _TABLES])
        self._retire()

    def add(self, filings: Sequence[Filing]) -> None:
        numbered = self._file(filings)
        self._postings.add(_wordings(numbered))
        self._meanings.add(numbered)

    def remove(self, filings: dict[int, Filing]) -> None:
        self._unfile(filings)
        self._postings.remove(_wordings(filings))

    def settle(self) -> None:
        """Nothing is ever left for later."""

    def kinds(self) -> list[str]:
        [(is_present,)] = self._rows("SELECT to_regclass(?1) IS NOT NULL", self._items)
        return self._kinds() if is_present else []

    def count(self, table: str) -> int:
        if table == "words":
            return self._count(f"{self._items} WHERE EXISTS (TABLE postings{self.generation})")
        return self._count(f"{table}{self.generation}")

    def is_consistent(self, table: str) -> bool:
        if table == "vectors":
            return self._meanings.are_indexed()
        sql = f"SELECT number, name_words, text_words FROM {self._items} ORDER BY number"
        return self._postings.agree_with(self._schema.stream(sql))

    def worded(
        self,
        words: Iterable[str],
        shelves: Collection[int] | None,
        limit: int,
        needed: Collection[str] = (),
    ) -> list[int]:
        return self._at(self._postings.worded(words, shelves, limit, needed, self.size()))

    def called(
        self, groups: Iterable[Iterable[str]], shelves: Collection[int] | None, limit: int
    ) -> list[int]:
        return self._at(self._postings.called(groups, shelves, limit))

    def _at(self, places: list[int]) -> list[int]:
        sql = f"""SELECT (SELECT number FROM {self._items}
                WHERE number >= place * {SHELVES} AND number < (place + 1) * {SHELVES})
            FROM unnest(?1::bigint[]) AS place"""
        return [number for (number,) in self._rows(sql, places) if number] if places else []


def _wordings(filings: dict[int, Filing]) -> Iterator[Wording]:
    return ((number, *filings[number].filed[1:]) for number in sorted(filings))
