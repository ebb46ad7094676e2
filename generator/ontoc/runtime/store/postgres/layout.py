"""A store's tables in PostgreSQL, and the SQL that is particular to them."""

from collections.abc import Sequence

from ..database import Row
from ..facts import FIRST_TERMS, SAME_AS
from .session import Session

FORMAT = 1

TEXT = 'text COLLATE "C"'
"""It sorts by code points, whatever the database's locale."""

_COPIED_FROM = 100
"""From this many rows, COPY is worth its two more round trips."""


def key(text: str) -> str:
    """A row of a B-tree holds 2,704 bytes, and three such beginnings have at most 2,400."""
    return f"left({text}, 200)"


def keyless(*tables: str) -> str:
    """Without this, a database that publishes its changes refuses to delete from such tables."""
    return "".join(f"ALTER TABLE {table} REPLICA IDENTITY FULL;" for table in tables)


_FACT = f"subject {TEXT}, predicate int, value {TEXT}, kind int, lexical {TEXT}, added bigint"
# `ontoc` marks the schema as a store, and its lock is the writers' turn. As its row never
# changes, that lock does not get in the way of a vacuum. `retired` names the tables of search
# indexes that are no longer in use.
DEFINITIONS = f"""
CREATE TABLE ontoc AS SELECT {FORMAT} AS format;
CREATE TABLE retired (name {TEXT});
CREATE TABLE terms (id int PRIMARY KEY, name {TEXT});
{FIRST_TERMS};
CREATE TABLE facts ({_FACT});
CREATE INDEX by_subject ON facts ({key("subject")}, predicate, {key("value")});
CREATE INDEX by_value ON facts ({key("value")}, predicate, {key("subject")});
CREATE INDEX same_as ON facts (kind) WHERE predicate = {SAME_AS};
CREATE TABLE history ({_FACT}, removed bigint);
CREATE INDEX history_by_subject ON history ({key("subject")}, removed);
CREATE INDEX history_by_removal ON history (removed);
CREATE TABLE log (number bigint PRIMARY KEY, time {TEXT}, actor {TEXT}, action {TEXT},
    source {TEXT}, accepted int, token {TEXT}, details {TEXT});
CREATE INDEX by_token ON log ({key("token")}, {key("actor")}) WHERE token IS NOT NULL;
CREATE TABLE settings (area {TEXT}, key {TEXT}, value {TEXT});
CREATE INDEX by_area ON settings ({key("area")}, {key("key")});
CREATE TABLE origins (id int PRIMARY KEY, name {TEXT}, meaning {TEXT});
CREATE TABLE pairs (origin int, first {TEXT}, second {TEXT});
CREATE INDEX by_first ON pairs (origin, {key("first")}, {key("second")});
{keyless("retired", "facts", "history", "settings", "pairs")}
"""
_IDENTITIES = {
    "facts": ("subject", "predicate", "value", "kind", "lexical"),
    "pairs": ("origin", "first", "second"),
}
"""The first columns of a table, in which no two rows agree. They are too long to be its key."""
_TYPES: dict[type, str] = {str: "text", type(None): "text", int: "bigint", bytes: "bytea"}


class Schema(Session):
    """See `Database`."""

    by_value = ""
    pgvector = ""
    """The schema of that extension, once it has been needed."""

    def key(self, text: str) -> str:
        return key(text)

    def equal(self, column: str, text: str) -> str:
        return f"{key(column)} = {key(text)} AND {column} = {text}"

    def among(self, column: str, parameter: str, *, long: bool = False) -> str:
        if not long:
            return f"{column} = ANY({parameter})"
        # Neither half can be made a join, whose plan would rest on the table's statistics.
        listed = f"FROM unnest({parameter}::text[]) AS listed"
        return f"""{key(column)} = ANY(ARRAY(SELECT {key("listed")} {listed}))
            AND ({column} IN (SELECT listed COLLATE "C" {listed})) IS TRUE"""

    def first(self, column: str, after: str, count: str) -> str:
        return f"""{key(column)} >= {key(after)} AND {column} > {after}
            ORDER BY {key(column)} FETCH FIRST {count} ROWS WITH TIES"""

    def insert(self, table: str, rows: Sequence[Row], conflicts: str = "") -> None:
        if len(rows) >= _COPIED_FROM and not conflicts:
            self.copy(table, rows)
        elif rows:
            source, columns = as_table(rows)
            self.execute(f"INSERT INTO {table} SELECT * FROM {source} {conflicts}", columns)

    def insert_new(self, table: str, rows: Sequence[Row]) -> None:
        if rows:
            self.execute(*self.new_rows(table, rows))

    def new_rows(self, table: str, rows: Sequence[Row]) -> tuple[str, Row]:
        """The statement of `insert_new`, with its parameters."""
        names, (source, columns) = _IDENTITIES[table], as_table(list(dict.fromkeys(rows)))
        same = " AND ".join(
            self.equal(f"old.{name}", f"new.{name}")
            if isinstance(value, str)
            else f"old.{name} = new.{name}"
            for name, value in zip(names, rows[0], strict=False)
        )
        # The offset keeps it one seek for each row.
        return (
            f"""INSERT INTO {table} SELECT * FROM {source} AS new ({", ".join(names)})
            WHERE NOT EXISTS (SELECT FROM {table} AS old WHERE {same} OFFSET 0)""",
            columns,
        )


def as_table(rows: Sequence[Row]) -> tuple[str, Row]:
    """What a query reads the rows from, and its parameters: a list for each column."""
    types = (next(_TYPES[k] for k in _TYPES if isinstance(value, k)) for value in rows[0])
    arrays = ", ".join(f"?{place}::{name}[]" for place, name in enumerate(types, start=1))
    return f"unnest({arrays})", [list(column) for column in zip(*rows, strict=True)]
