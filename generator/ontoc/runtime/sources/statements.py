"""The one writer of SQL for mapped databases. Names come from the mapping, and values are bound."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal, InvalidOperation
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias, cast

import sqlalchemy as sa

from ..values.terms import Term
from . import spellings
from .databases import Database, url_in
from .mapping import MOMENTS, NUMBERS, Field, Reference, Table
from .spec import DatabaseSpec, StoredTableSpec

Expression: TypeAlias = "sa.ColumnElement[Any]"


_WHOLE = re.compile(r"-?[1-9]\d{0,18}|0", re.ASCII).fullmatch
_PLAIN = re.compile(r"\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d:\d\d)?", re.ASCII).fullmatch


class Source:
    """A mapped database. Its URL is looked up when it is first needed."""

    def __init__(self, name: str, spec: DatabaseSpec, tables: Mapping[str, Table]) -> None:
        self.name, self.spec, self.tables = name, spec, tables

    @cached_property
    def database(self) -> Database:
        spec = self.spec
        return Database(self.name, url_in(spec.env) if spec.env else Path(spec.file or ""))

    def close(self) -> None:
        if "database" in self.__dict__:
            self.database.close()

    def spec_of(self, table: Table) -> StoredTableSpec:
        return self.spec.tables[table.name]

    def origin(self, table: Table, path: str = "") -> str:
        """What the index calls a table's ids, or one of its links."""
        return f"{self.name}\n{table.name}\n{path}"

    def alias(self, table: Table) -> sa.FromClause:
        """A table with the columns that the mapping names, and so with no other."""
        spec = self.spec_of(table)
        references = (r for t in self.tables.values() for r in (t.identity, *t.links.values()))
        theirs = (name for each in references if each.table == table.name for _, name in each.on)
        names = dict.fromkeys((*table.columns(), *theirs))
        columns: list[sa.ColumnClause[Any]] = [sa.column(sa.quoted_name(n, True)) for n in names]
        schema = sa.quoted_name(spec.schema_name, True) if spec.schema_name else None
        named = sa.table(sa.quoted_name(spec.table or table.name, True), *columns, schema=schema)
        return named.alias()


class Selection:
    """The `FROM` of one statement: a table, and those that are joined to it."""

    def __init__(self, source: Source, table: Table) -> None:
        self._source = source
        self.is_sqlite = source.database.is_sqlite
        self.root = self._joined = source.alias(table)
        self._aliases: dict[object, sa.FromClause] = {}

    def select(self, columns: Sequence[Expression]) -> "sa.Select[Any]":
        return sa.select(*columns).select_from(self._joined)

    def join(
        self, start: sa.FromClause, table: Table, on: Sequence[tuple[str, str]]
    ) -> sa.FromClause:
        if (key := (start, table, tuple(on))) not in self._aliases:
            other = self._aliases[key] = self._source.alias(table)
            condition = sa.and_(*(start.c[ours] == other.c[theirs] for ours, theirs in on))
            self._joined = self._joined.outerjoin(other, condition)
        return self._aliases[key]

    def parts(self, start: sa.FromClause, reference: Reference) -> list[Expression]:
        if reference.is_indirect:
            start = self.join(start, self._source.tables[reference.table], reference.on)
        return [start.c[part.column] for part in reference.parts]

    def shown(self, column: Expression, *, array: bool = False) -> Expression:
        """PostgreSQL sends text, since the driver refuses such values as an infinite date."""
        if self.is_sqlite:
            return column
        return sa.cast(column, sa.ARRAY(sa.Text) if array else sa.Text)

    def decoded(self, column: Expression, field: Field) -> tuple[Expression, Field]:
        """A column with its codes and its marks for no value replaced, and the field of that."""
        spec, text = field.spec, sa.cast(column, sa.Text)
        if spec.array or not (spec.values or spec.missing):
            return column, field
        if spec.values:
            column = sa.case(*((text == c, v) for c, v in spec.values.items()), else_=text)
            column = sa.cast(column, sa.Numeric) if field.kind in NUMBERS else column
        if spec.missing:
            column = sa.case((_is_among(text, spec.missing), sa.null()), else_=column)
        return column, replace(field, spec=spec.model_copy(update={"values": {}, "missing": ()}))

    def ordered(self, expression: Expression, field: Field) -> Expression:
        """A column or a parameter, in a form that compares as its values do."""
        if field.kind in NUMBERS:
            return sa.cast(expression, sa.Numeric)
        if not self.is_sqlite:
            return expression
        if field.kind in MOMENTS:
            return sa.func.julianday(expression)
        return sa.func.time(expression) if field.kind == "time" else expression

    def equals(self, column: Expression, field: Field, name: str) -> Expression:
        """A condition whose parameters `bound` gives."""
        column, field = self.decoded(column, field)
        if field.kind == "boolean" and not field.spec.array:
            word = sa.func.lower(sa.cast(column, sa.Text))
            truths = ((word == each, truth) for each, truth in spellings.TRUTHS.items())
            return sa.case(*truths) == parameter(name)
        if not self.is_sqlite:
            text = parameter(name)
            return text == sa.any_(column) if field.spec.array else column == text
        # A column with no declared type may hold either.
        as_stored = column.in_([parameter(name), parameter(f"{name}_native")])
        if field.kind not in (*MOMENTS, "time"):
            return as_stored
        # A moment has many spellings, and a value that is none, such as a Unix time, has just one.
        return as_stored | (self.ordered(column, field) == self.ordered(parameter(name), field))

    def matching(self, columns: Sequence[Expression], parts: Sequence[Field]) -> Expression:
        pairs = enumerate(zip(columns, parts, strict=True))
        return sa.and_(*(self.equals(column, part, f"k{index}") for index, (column, part) in pairs))


def _is_among(text: Expression, texts: Sequence[str]) -> Expression:
    return sa.or_(*(text == each for each in texts))


def parameter(name: str) -> Expression:
    """With no type of its own, it takes that of the column."""
    return sa.bindparam(name, type_=sa.types.NullType())


def bound(field: Field, text: str, name: str, *, is_sqlite: bool) -> dict[str, object]:
    """The parameters that stand for a value in XSD's spelling."""
    if is_sqlite:
        return {name: text, f"{name}_native": _native(field, text)}
    return {name: "\\x" + text if field.kind == "hexBinary" else text}


def bound_key(parts: Sequence[Field], texts: Sequence[str], is_sqlite: bool) -> dict[str, object]:
    found: dict[str, object] = {}
    for index, part in enumerate(parts):
        found |= bound(part, texts[index], f"k{index}", is_sqlite=is_sqlite)
    return found


def _native(field: Field, text: str) -> object:
    """A value as SQLite would keep it."""
    if _WHOLE(text) and -(2**63) <= (whole := int(text)) < 2**63:
        return whole
    try:
        if field.kind in NUMBERS:
            return float(text)
        return bytes.fromhex(text) if field.kind == "hexBinary" else text
    except ValueError:
        return text


def text_of(field: Field, value: object) -> str:
    """A column's value in XSD's spelling. One that has none stays, for the checkers to report."""
    kind = field.kind
    text = value.hex().upper() if isinstance(value, bytes) else str(value)
    if field.spec.values and text in field.spec.values:
        return field.spec.values[text]
    if kind == "string" or (kind in NUMBERS and text.isdigit()):
        return text
    if kind in ("double", "float"):
        return re.sub("(?i)inf(?:inity)?", "INF", text)
    if kind in NUMBERS:
        with suppress(InvalidOperation):
            number = Decimal(text)
            return spellings.plain(number) if abs(number.adjusted()) < 1_000 else text
    elif kind == "boolean":
        return spellings.TRUTHS.get(text.lower(), text)
    elif kind in MOMENTS:
        return _moment(text, kind)
    elif kind == "time":
        return spellings.time_of(text) or text
    return text.removeprefix("\\x").upper() if kind == "hexBinary" else text


def _moment(text: str, kind: str) -> str:
    if _PLAIN(text):
        text = text.replace(" ", "T")
    elif len(found := set(spellings.date_readings(text).values())) == 1:
        text = found.pop()
    else:
        return text
    if kind == "date":
        return text.removesuffix("T00:00:00")
    return text if "T" in text else f"{text}T00:00:00"


def terms_of(field: Field, value: object) -> list[Term]:
    """None for a null or a mark of no value, and several for an array."""
    if isinstance(value, list):
        return [term for each in cast("list[object]", value) for term in terms_of(field, each)]
    if value is None or (field.spec.missing and str(value) in field.spec.missing):
        return []
    return [field.term(text_of(field, value))]


def node_of(reference: Reference, values: Sequence[object]) -> str | None:
    """The entity that some columns name, unless one of them is null."""
    if None in values or not values:
        return None
    return reference.node(list(map(text_of, reference.parts, values)))
