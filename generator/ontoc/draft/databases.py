"""The outline of a database, from its catalogue alone. No row is read."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql

from ..runtime.errors import refusal, suggestion
from ..runtime.sources.databases import Database
from ..runtime.values import iris
from ..runtime.values.forms import Json
from .outline import Column, ForeignKey, Table

_DATATYPES: tuple[tuple[Any, str], ...] = (
    (sa.Boolean, "boolean"),
    (sa.Integer, "integer"),
    (sa.Float, "double"),
    (sa.Numeric, "decimal"),
    (sa.DateTime, "dateTime"),
    (sa.Date, "date"),
    (sa.Time, "time"),
    (postgresql.INTERVAL, "duration"),
    (sa.LargeBinary, "hexBinary"),
)
_TEXT = r"'(?:[^']|'')*'"
_CAST = r"::[a-z ]+?(?:\[\])?(?= = |[,\])]|$)"
_CHOICE = re.compile(
    r"(?is)\(*[\"`\[]?([^\"`\[\]()]+?)[\"`\]]?\)*\s*(?:\bIN|=\s*ANY)\s*\(+\s*(?:ARRAY\[)?"
    rf"((?:\s*\(?(?:{_TEXT}|-?\d++)\)?\s*+,?)++)\]?\)*"
).fullmatch


def read_database(database: Database, schemas: Sequence[str]) -> tuple[Table, ...]:
    """The tables and views of some schemas, or of the default one."""
    with database.guarded(), warnings.catch_warnings(action="ignore"):  # Of unknown types.
        inspector = sa.inspect(database.engine)
        known = inspector.get_schema_names()
        for schema in set(schemas) - set(known):
            cause = f"there is no schema {schema}"
            raise refusal("usage", database.name, cause, suggestion(schema, known))
        chosen = [None if each == inspector.default_schema_name else each for each in schemas]
        tables = [t for schema in chosen or [None] for t in _tables(database, inspector, schema)]
    if not tables:
        fix = "" if database.is_sqlite else f"choose with --schema among {', '.join(known)}"
        raise refusal("empty", database.name, "it has no table", fix)
    by_name = {table.name.lower(): table for table in tables} | {t.name: t for t in tables}
    return tuple(replace(t, foreign_keys=tuple(_resolved(t, by_name))) for t in tables)


def _resolved(table: Table, tables: dict[str, Table]) -> Iterator[ForeignKey]:
    """The foreign keys that lead to entities. SQLite lets one be loosely spelt, or lead nowhere."""
    for key in dict.fromkeys(table.foreign_keys):
        if (target := tables.get(key.table) or tables.get(key.table.lower())) and target.key:
            references = _spelt(key.references or target.key, target.columns)
            if len(references) == len(key.columns):
                yield ForeignKey(_spelt(key.columns, table.columns), target.name, references)


def _spelt(names: Iterable[str | None], columns: Sequence[Column]) -> tuple[str, ...]:
    own = {each.name.lower(): each.name for each in columns} | {c.name: c.name for c in columns}
    found = (own.get(name or "") or own.get((name or "").lower()) for name in names)
    return tuple(name for name in found if name)


def _qualified(schema: str | None, name: str) -> str:
    return f"{schema}.{name}" if schema else name


def _tables(database: Database, inspector: sa.Inspector, schema: str | None) -> Iterator[Table]:
    every: dict[str, Any] = {"schema": schema, "kind": sa.engine.ObjectKind.ANY}
    columns = inspector.get_multi_columns(**every)
    primary = inspector.get_multi_pk_constraint(**every)
    foreign = inspector.get_multi_foreign_keys(**every)
    constraints = inspector.get_multi_unique_constraints(**every)
    checks = inspector.get_multi_check_constraints(**every)
    indexes = inspector.get_multi_indexes(**every, include_auto_indexes=True)
    comments = {} if database.is_sqlite else inspector.get_multi_table_comment(**every)
    for at in sorted(columns.keys() - _parts(database, schema), key=lambda at: at[1]):
        key = tuple(primary[at]["constrained_columns"]) if at in primary else ()
        choices = dict(filter(None, (_choices(each["sqltext"]) for each in checks.get(at, ()))))
        own = [_column(each, key, choices, database.is_sqlite) for each in columns[at]]
        groups: list[Sequence[str | None]] = [c["column_names"] for c in constraints.get(at, ())]
        groups += [
            index["column_names"]
            for index in indexes.get(at, ())
            if index["unique"] and not any("where" in o for o in index.get("dialect_options", ()))
        ]
        unique = sorted({_spelt(group, own) for group in groups if all(group)} - {key, ()})
        required = {column.name for column in own if column.required}
        options: dict[str, Json] = {"schema": schema, "table": at[1]} if schema else {}
        yield Table(
            name=_qualified(*at),
            columns=tuple(own),
            key=key or next((each for each in unique if required.issuperset(each)), ()),
            unique=tuple(unique),
            foreign_keys=tuple(
                ForeignKey(
                    tuple(each["constrained_columns"]),
                    _qualified(each["referred_schema"], each["referred_table"]),
                    tuple(each["referred_columns"]),
                )
                for each in foreign.get(at, ())
            ),
            comment=(comments[at]["text"] or "") if at in comments else "",
            options=options,
        )


def _parts(database: Database, schema: str | None) -> set[tuple[str | None, str]]:
    """The tables in which another keeps its rows: partitions, and those behind a virtual table."""
    query = """SELECT relname FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
        WHERE relispartition AND nspname = coalesce(:schema, current_schema())"""
    with database.engine.connect() as connection:
        if database.is_sqlite:
            listed = connection.execute(sa.text("PRAGMA table_list"))
            rows = listed.all() if listed.returns_rows else ()  # It came with SQLite 3.37.
            return {(schema, row.name) for row in rows if row.type == "shadow"}
        return {(schema, row[0]) for row in connection.execute(sa.text(query), {"schema": schema})}


def _choices(check: str) -> tuple[str, tuple[str, ...]] | None:
    """The column and the values of a check that only lists them."""
    bare = re.sub(f"({_TEXT})|{_CAST}", lambda found: found[1] or "", check.strip())
    if len(bare) > 20_000 or not (found := _CHOICE(bare)):
        return None
    values = re.findall(rf"{_TEXT}|-?\d+", found[2])
    texts = (value[1:-1].replace("''", "'") if value[0] == "'" else value for value in values)
    return found[1].strip().lower(), tuple(dict.fromkeys(texts))


def _column(
    column: Any, key: Sequence[str], checked: dict[str, tuple[str, ...]], is_sqlite: bool
) -> Column:
    name, kind = column["name"], column["type"]
    while isinstance(kind, postgresql.DOMAIN):
        kind = kind.data_type
    is_array = isinstance(kind, sa.ARRAY)
    kind = kind.item_type if is_array else kind
    datatype = next((local for each, local in _DATATYPES if isinstance(kind, each)), "string")
    choices = tuple(kind.enums) if isinstance(kind, sa.Enum) else checked.get(name.lower(), ())
    if is_sqlite and datatype == "integer" and set(choices) == {"0", "1"}:
        datatype = "boolean"
    is_listed = datatype == "string" or (
        datatype == "integer" and all(re.fullmatch(r"-?\d+", each) for each in choices)
    )
    # SQLite enforces no length, so its rows may well be longer.
    is_bounded = isinstance(kind, sa.String) and not choices and not is_sqlite
    return Column(
        name=name,
        datatype=iris.XSD + datatype,
        required=(name in key or not column["nullable"]) and not is_array,
        choices=choices if is_listed else (),
        max_length=kind.length if is_bounded else None,
        comment=column.get("comment") or "",
        options={"array": True} if is_array else {},
    )
