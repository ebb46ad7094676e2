"""Ledgers as facts, and their faults by sheet, row and column."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ..checking.violations import Violation
from ..errors import Diagnostic, InputError, nearest, refusal
from ..service.identity import digest
from ..service.verdicts import MAX_VIOLATIONS
from ..values import iris
from ..values.terms import Term, Triple, spelling
from .cells import Ambiguous, Cells, Unreadable, pieces
from .mapping import Field, Reference, Table, resolve
from .sheets import Cell, Row, Sheet, folded, read_sheets
from .spec import LedgerSpec, MappingFile

_PLACES = 3
"""How many of the rows that describe an entity a violation names."""


class Ledgers:
    """Reads files through a mapping. A sheet goes with each entry whose columns it has."""

    def __init__(self, mapping: Path | None, base: str, first: Path) -> None:
        if mapping is None:
            fix = "name one with --mapping; `ontoc draft` writes one"
            raise refusal("no-mapping", first, "a ledger is read through a mapping", fix)
        file = MappingFile(mapping)
        self._specs = file.spec.ledgers
        self._tables = resolve(self._specs, base, ("ledgers",), file.problem)
        self._read: list[_Ledger] = []
        self._notes: list[Violation] = []
        if not self._specs:
            raise refusal("no-mapping", mapping, "it has no `ledgers`")

    def triples(self, path: Path) -> Iterator[Triple]:
        ledgers = self._ledgers(path)
        self._read += ledgers
        for ledger in ledgers:
            for _, facts in ledger.entities():
                yield from facts
        if problems := [each for ledger in ledgers for each in ledger.ambiguities.values()]:
            raise InputError(*problems)

    def _ledgers(self, path: Path) -> list["_Ledger"]:
        found: list[_Ledger] = []
        misses: dict[str, tuple[int, Diagnostic]] = {}
        failures: list[InputError] = []
        for encoding in dict.fromkeys(spec.encoding for spec in self._specs.values()):
            names = [name for name, spec in self._specs.items() if spec.encoding == encoding]
            try:
                for ways in read_sheets(path, encoding):
                    if all(each.sheet.name != ways[0].name for each in found):
                        found += self._matched(ways, names, misses)
            except InputError as error:
                if error.diagnostics[0].code != "encoding":
                    raise
                failures.append(error)
        if not found:
            closest = max(misses.values(), default=None)
            empty = refusal("header", path, "it has no rows")
            raise InputError(closest[1]) if closest else next(iter(failures), empty)
        for name in misses.keys() - {each.sheet.name for each in found}:
            share, miss = misses[name]
            if share >= 50:  # It was surely meant to be read.
                raise InputError(miss)
            message = "no ledger of the mapping fits it, and it is left out"
            self._notes.append(_left_out(f"{path}, sheet {name}", message, miss.cause))
        return found

    def _matched(
        self, ways: Sequence[Sheet], names: Sequence[str], misses: dict[str, tuple[int, Diagnostic]]
    ) -> list["_Ledger"]:
        for sheet in ways:
            try:
                top = [(row, set(map(folded, row[1]))) for row in sheet.top()]
            except InputError:
                if sheet is ways[0]:
                    raise
                continue
            found: list[_Ledger] = []
            nearly = 0
            for name in names if top else ():
                spec, table = self._specs[name], self._tables[name]
                if spec.sheet and folded(sheet.title) not in map(folded, spec.sheet):
                    continue
                wanted = set(map(folded, table.columns()))
                header, titles = max(top, key=lambda each: len(wanted & each[1]))
                if wanted <= titles:
                    found.append(_Ledger(sheet, header, table, spec))
                    continue
                nearly = max(nearly, len(wanted & titles))
                miss = 100 * len(wanted & titles) // len(wanted), _missing(sheet, header, table)
                misses[sheet.name] = max(misses.get(sheet.name, miss), miss, key=lambda m: m[0])
            # A sheet with a misspelt title is not taken for a ledger of fewer columns.
            if found and len({column for each in found for column in each.at.values()}) >= nearly:
                found = _likeliest(found)
                self._notes += _unmapped(found)
                return found
            if top and sheet.name not in misses:
                cause = "no ledger of the mapping is for a sheet of this name"
                misses[sheet.name] = 0, Diagnostic("header", sheet.place(), cause, "see `sheet`")
        return []

    def located(self, violations: Sequence[Violation]) -> list[Violation]:
        """The faults of the cells, and then the checkers' with the place of each."""
        own = [fault for ledger in self._read for fault in ledger.faults]
        told = {(each.entity, each.path) for each in own}
        rest = [v for v in violations if v.code != "min-count" or (v.entity, v.path) not in told]
        rows: dict[str, list[tuple[_Ledger, int, list[Triple]]]] = {v.entity: [] for v in rest}
        for ledger in self._read if rest else ():
            for number, facts in ledger.entities():
                if facts and (found := rows.get(facts[0][0])) is not None and len(found) < 50:
                    found.append((ledger, number, facts))

        def placed(each: Violation) -> Violation:
            holding = [
                row
                for row in rows[each.entity]
                if any(p == each.path and spelling(v)[1] == each.value for _, p, v in row[2])
            ]
            at = (holding or rows[each.entity])[:_PLACES]
            places = "; ".join(ledger.place(number, each.path) for ledger, number, _ in at)
            return each._replace(message=f"{places}: {each.message}") if places else each

        order = {node: found[0][1] for node, found in rows.items() if found}
        rest.sort(key=lambda each: order.get(each.entity, 0))
        return [*self._notes, *own, *map(placed, rest)]


def _likeliest(found: list["_Ledger"]) -> list["_Ledger"]:
    """An entry with only some of another's columns is for other sheets, unless its key links."""
    linked = {
        link.table
        for each in found
        for link in (each.table.identity, *each.links.values())
        if all(folded(ours) == folded(theirs) for ours, theirs in link.on)
    }
    return [
        each
        for each in found
        if each.table.name in linked
        or each.spec.sheet
        or not any(set(each.at.values()) < set(other.at.values()) for other in found)
    ]


def _missing(sheet: Sheet, header: Row, table: Table) -> Diagnostic:
    titles = [str(cell) for cell in header[1] if cell != ""]
    absent = [c for c in table.columns() if folded(c) not in set(map(folded, titles))]
    cause = f"no row has the titles of the ledger {table.name}: {', '.join(absent)} not found"
    near = nearest(absent[0], set(titles) - set(table.columns()))
    fix = f"is `{near}` meant to be `{absent[0]}`?" if near else "correct the titles or the mapping"
    return Diagnostic("header", sheet.place(header[0]), cause, fix)


def _unmapped(ledgers: Sequence["_Ledger"]) -> Iterator[Violation]:
    sheet, (number, titles) = ledgers[0].sheet, ledgers[0].header
    known = {folded(c) for each in ledgers for c in (*each.table.columns(), *each.spec.ignore)}
    for column, title in enumerate(titles):
        if title != "" and folded(title) not in known:
            place = sheet.place(number, column, str(title))
            yield _left_out(place, "this column is not loaded", "map it, or list it under `ignore`")


def _left_out(place: str, message: str, hint: str) -> Violation:
    return Violation("unmapped", "warning", place, None, None, message, hint, "the mapping")


class _Ledger:
    """One sheet under one entry of the mapping."""

    def __init__(self, sheet: Sheet, header: Row, table: Table, spec: LedgerSpec) -> None:
        self.sheet, self.header, self.table, self.spec = sheet, header, table, spec
        self.links = table.links
        self.faults: list[Violation] = []
        self.ambiguities: dict[int, Diagnostic] = {}
        titles = list(map(folded, header[1]))
        self.at = {name: titles.index(folded(name)) for name in table.columns()}
        for name, column in self.at.items():
            if titles.count(titles[column]) > 1:
                place = sheet.place(header[0], titles.index(titles[column], column + 1), name)
                raise refusal("header", place, "an earlier column has this title", "rename one")
        parts = (part for each in (table.identity, *table.links.values()) for part in each.parts)
        fields = {self.at[field.column]: field for field in (*parts, *table.fields)}
        self._cells = Cells(spec, sheet.separator, fields, lambda: sheet.body(header, bool))
        self._pending: list[tuple[str | None, int, Unreadable]] = []

    def place(self, number: int, path: str | None) -> str:
        names = [field.column for field in self.table.fields if field.path == path]
        names += [p.column for own, link in self.links.items() if own == path for p in link.parts]
        return self.sheet.place(number, self.at[names[0]] if names else -1, "".join(names[:1]))

    def entities(self) -> Iterator[tuple[int, list[Triple]]]:
        """Each row's number and facts. Its faults gather in `faults`."""
        table, identity, cell_text = self.table, self.table.identity, self._cells.text
        fields = [(field, self.at[field.column], field.spec) for field in table.fields]
        width = max(index for index, title in enumerate(self.header[1]) if title != "") + 1
        untitled = [index for index in range(width) if self.header[1][index] == ""]
        seen = Counter[str]()
        self.faults = []
        for number, cells in self.sheet.body(self.header, self._note_total):
            if len(cells) != width:
                cells = self._fitted(cells, width)
            for column in [each for each in untitled if cells[each] != ""]:
                untitled.remove(column)
                self._warn(self.sheet.place(number, column), "a column with no title is not loaded")
            values: list[tuple[str, Term]] = []
            for field, column, spec in fields:
                if (cell := cells[column]) != "" and cell not in spec.missing:
                    for piece in pieces(cell, spec.split):
                        try:
                            values.append((field.path, field.term(cell_text(field, column, piece))))
                        except Unreadable as error:
                            self._pending.append((field.path, column, error))
            for path, link in self.links.items():
                values += [(path, node) for node in self._nodes(link, cells, path)]
            if identity.parts:
                nodes = self._nodes(identity, cells, None)
            else:
                # Rows that are alike are told apart by their turn, so loading again adds none.
                seen[content := digest(repr(sorted((p, spelling(v)) for p, v in values)))] += 1
                nodes = [f"{identity.prefix}{content}-{seen[content]}"]
            if self._pending:
                self._report(number, nodes[0] if nodes else "")
            if not table.is_join:
                values.append((iris.TYPE, identity.class_iri))
            yield number, [(node, path, value) for node in nodes for path, value in values]

    def _fitted(self, cells: Sequence[Cell], width: int) -> Sequence[Cell]:
        beyond = next((i for i in range(width, len(cells)) if cells[i] != ""), None)
        if beyond is not None:
            fix = "give its column a title, or put quotes round a value that holds the separator"
            self._pending.append((None, beyond, Unreadable("this lies beyond the last title", fix)))
        return [*cells, *[""] * (width - len(cells))]

    def _nodes(self, reference: Reference, cells: Sequence[Cell], path: str | None) -> list[str]:
        columns = [self.at[part.column] for part in reference.parts]
        given = [cells[column] for column in columns]
        if "" in given:
            if path is None or any(cell != "" for cell in given):
                error = Unreadable("this is part of a key, and is empty", "fill it in")
                self._pending.append((path, columns[given.index("")], error))
            return []
        keys = ([c] for c in pieces(given[0], reference.split)) if reference.split else (given,)
        texts = [self._texts(reference.parts, columns, key, path) for key in keys]
        return [reference.node(each) for each in texts if each]

    def _texts(
        self, parts: Sequence[Field], columns: list[int], key: Iterable[Cell], path: str | None
    ) -> list[str]:
        texts: list[str] = []
        for part, column, cell in zip(parts, columns, key, strict=True):
            try:
                texts.append(self._cells.text(part, column, cell))
            except Unreadable as error:
                self._pending.append((path, column, error))
                return []
        return texts

    def _report(self, number: int, node: str) -> None:
        titles = self.header[1]
        for column, (path, error) in {c: (p, e) for p, c, e in reversed(self._pending)}.items():
            place = self.sheet.place(number, column, "".join(map(str, titles[column : column + 1])))
            if isinstance(error, Ambiguous):
                problem = Diagnostic("ambiguous", place, error.cause, error.fix)
                self.ambiguities.setdefault(column, problem)
            elif len(self.faults) < MAX_VIOLATIONS:
                said = f"{place}: {error.cause}", error.fix, "the mapping"
                self.faults.append(Violation("cell", "error", node or "a row", path, None, *said))
        self._pending.clear()

    def _note_total(self, number: int) -> None:
        self._warn(self.sheet.place(number), "this last row is taken for a total, and not loaded")

    def _warn(self, place: str, cause: str) -> None:
        self.faults.append(_left_out(place, cause, "change the sheet if it should be"))
