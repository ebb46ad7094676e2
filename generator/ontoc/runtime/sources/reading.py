"""One mapped table, read by key."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any

from ..errors import InputError
from ..values import iris
from ..values.terms import ILL_FORMED, Literal, Term, spelling
from .databases import Statement
from .mapping import Field, Reference, Table
from .statements import (
    Expression,
    Selection,
    Source,
    bound_key,
    node_of,
    parameter,
    terms_of,
    text_of,
)

_ALL = 2**62
_REMEMBERED = 2_000
_RECURRING = ("boolean", "date", "integer")


class Layout:
    """Where the id, the fields and the links of a table lie in the rows of a statement."""

    def __init__(self, source: Source, table: Table, fields: Sequence[Field]) -> None:
        self.selection = selection = Selection(source, table)
        self.columns: list[Expression] = []
        self.key = selection.parts(selection.root, table.identity)
        self.identity = self._place(self.key)
        self.fields = [
            (field, self._place([selection.root.c[field.column]], array=field.spec.array).start)
            for field in fields
        ]
        self.links = [
            (path, link, self._place(selection.parts(selection.root, link)))
            for path, link in table.links.items()
        ]

    def _place(self, columns: Sequence[Expression], *, array: bool = False) -> slice:
        start = len(self.columns)
        self.columns += [self.selection.shown(each, array=array).label(None) for each in columns]
        return slice(start, len(self.columns))


class LiveTable:
    """The part of a table that any reader may see. Statements are compiled when first used."""

    def __init__(self, source: Source, table: Table) -> None:
        self.source, self.table = source, table
        self.fields = [field for field in table.fields if field.spec.role == "reader"]
        self._finders: dict[str, Statement] = {}

    @cached_property
    def _by_key(self) -> tuple[Layout, Statement]:
        layout = Layout(self.source, self.table, self.fields)
        query = layout.selection.select(layout.columns)
        query = query.where(layout.selection.matching(layout.key, self.table.identity.parts))
        query = query.limit(parameter("most")) if self.table.is_join else query
        return layout, self.source.database.compiled(query)

    @cached_property
    def _readers(self) -> list[tuple[str, int, Callable[[Any], list[Term]]]]:
        """Codes, dates and truth values come again and again, and are parsed once."""
        remembering = lru_cache(_REMEMBERED, typed=True)
        return [
            (
                field.path,
                index,
                remembering(read) if field.kind in _RECURRING and not field.spec.array else read,
            )
            for field, index in self._by_key[0].fields
            for read in [partial(terms_of, field)]
        ]

    def _fetch(
        self, statement: Statement, parts: Sequence[Field], texts: Sequence[str], limit: int
    ) -> list[Sequence[Any]]:
        database = self.source.database
        given = bound_key(parts, texts, database.is_sqlite)
        given["most"] = _ALL if limit < 0 else limit
        try:
            return [] if "\0" in "".join(texts) else database.fetch(statement, given)
        except InputError as error:
            if error.diagnostics[0].code != "bad-value":
                raise
            return []  # No row has a value that its column could not hold.

    def describe(self, node: str, facts: dict[str, list[Term]], limit: int = -1) -> None:
        """Add to `facts` what the table says of an entity at this moment."""
        identity = self.table.identity
        if (texts := identity.texts(node)) is None:
            return
        layout, statement = self._by_key
        for row in self._fetch(statement, identity.parts, texts, limit):
            # A database may ignore letter case or leading zeros, and ids do not.
            if list(map(text_of, identity.parts, row)) != texts:
                continue
            if not self.table.is_join:
                facts.setdefault(iris.TYPE, []).append(identity.class_iri)
            for path, index, read in self._readers:
                if terms := read(row[index]):
                    facts.setdefault(path, []).extend(terms)
            for path, link, place in layout.links:
                if other := node_of(link, row[place]):
                    facts.setdefault(path, []).append(other)

    def holding(self, field: Field, value: Term, limit: int) -> Iterator[str]:
        """The entities that have a value in a column."""
        if isinstance(value, Literal) and value.space == ILL_FORMED:
            return iter(())

        def columns(selection: Selection) -> list[Expression]:
            return [selection.root.c[field.column]]

        text = spelling(value)[1]
        rows = self._find(f"column {field.column}", columns, [field], [text], limit)
        return (node for node, (held,) in rows if value in terms_of(field, held))

    def linking(self, path: str, link: Reference, node: str, limit: int) -> Iterator[str]:
        """The entities that link to one."""
        texts = link.texts(node) or []

        def columns(selection: Selection) -> list[Expression]:
            return selection.parts(selection.root, link)

        rows = self._find(path, columns, link.parts, texts, limit) if texts else ()
        return (subject for subject, held in rows if node_of(link, held) == node)

    def _find(
        self,
        name: str,
        columns: Callable[[Selection], list[Expression]],
        parts: Sequence[Field],
        texts: Sequence[str],
        limit: int,
    ) -> Iterator[tuple[str, Sequence[object]]]:
        identity = self.table.identity
        if name not in self._finders:
            selection = Selection(self.source, self.table)
            held, key = columns(selection), selection.parts(selection.root, identity)
            shown = [
                selection.shown(column, array=field.spec.array).label(None)
                for column, field in zip((*key, *held), (*identity.parts, *parts), strict=True)
            ]
            query = selection.select(shown).where(selection.matching(held, parts))
            self._finders[name] = self.source.database.compiled(query.limit(parameter("most")))
        size = len(identity.parts)
        for row in self._fetch(self._finders[name], parts, texts, limit):
            if node := node_of(identity, row[:size]):
                yield node, row[size:]
