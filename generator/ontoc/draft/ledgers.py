"""The outline of CSV files and Excel sheets, from their headers and all their values."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, time, timedelta
from decimal import Decimal
from pathlib import Path

from ..runtime.errors import Diagnostic, refusal
from ..runtime.sources import spellings
from ..runtime.sources.sheets import Cell, Row, Sheet, folded, read_sheets
from ..runtime.values import iris
from ..runtime.values.forms import Json
from ..schema.spelling import snake
from .outline import Column, ForeignKey, Table

_MISSING = ("n/a", "na", "null", "none", "nan", "-", "--", "–", "—", "?", "\\n")
_IDENTIFIES = re.compile(
    r"(?:^|_)(?:id|key|code|sku|no|nr|number|ref|isbn|ean|uuid)$|nummer$|编号|编码|代码|单号"
).search
_MOST_CHOICES = 8
_ROWS_A_CHOICE = 10

Values = Counter[Cell]


def read_ledgers(
    paths: Sequence[Path], options: Mapping[str, Json]
) -> tuple[tuple[Table, ...], list[Diagnostic]]:
    """Sheets with the same columns make one table, if their names differ only by a date."""
    found: dict[tuple[frozenset[str], str], tuple[str, dict[str, Values], list[Json]]] = {}
    notes: list[Diagnostic] = []
    for path in paths:
        sheets = [ways[0] for ways in read_sheets(path, str(options.get("encoding") or ""))]
        for sheet in sheets:
            if not (header := _header(sheet)):
                cause = "it has no row of titles, and is left out"
                notes.append(Diagnostic("no-header", sheet.place(), cause, "", "warning"))
                continue
            titles = _titles(sheet, header)
            is_named = sheet.name and not re.fullmatch(r"(?i)(sheet|tabelle|feuil)\d*", sheet.name)
            name = sheet.name if is_named else path.stem
            series = _undated(name)
            # In a code such as SAP's `KNA1`, the digit counts nothing.
            is_whole = folded(name) == folded(series) or re.fullmatch("[A-Z]+[0-9]", name)
            name = name if is_whole else series or path.stem
            while name in (each for each, _, _ in found.values()):
                name += "_"
            fresh = {title: Values() for title in titles.values()}
            kind = frozenset(map(folded, fresh)), series
            _, values, members = found.setdefault(kind, (name, fresh, []))
            counts = {folded(title): each for title, each in values.items()}
            columns = [(index, counts[folded(title)]) for index, title in titles.items()]
            members.append(sheet.title)
            for _, cells in sheet.body(header, lambda _: None):
                for index, count in columns:
                    count[cells[index] if index < len(cells) else ""] += 1
    if not found:
        raise refusal(
            "no-header", paths[0], "no row of titles was found", "give the columns titles"
        )
    values_of = {name: values for name, values, _ in found.values()}
    alike = Counter(titles for titles, _ in found)
    tables = [
        _table(name, values, {**options, "sheet": members} if alike[titles] > 1 else options)
        for (titles, _), (name, values, members) in found.items()
    ]
    return tuple(_linked(table, tables, values_of) for table in tables), notes


def _undated(name: str) -> str:
    words = re.findall(r"[^\W\d_]+", re.sub(r"q\d|[年月日]", " ", name.lower()))
    return " ".join(word for word in words if spellings.month_number(word) == word)


def _header(sheet: Sheet) -> Row | None:
    """The first row of words that is about as wide as the table. Titles above it are narrower."""
    top = sheet.top()
    widths = [sum(cell != "" for cell in cells) for _, cells in top]
    if widths == [1]:  # A sheet with one cell is a remark.
        return None
    usual = max(Counter(widths).items(), key=lambda each: each[0] * each[1], default=(0, 0))[0]
    for row, width in zip(top, widths, strict=True):
        if width >= usual or width > max(2, usual - 2):
            words = sum(_kind(cell) in ("string", "boolean") for cell in row[1] if cell != "")
            return row if words and (words * 2 >= width or len(set(row[1])) >= width > 2) else None
    return None


def _titles(sheet: Sheet, header: Row) -> dict[int, str]:
    titles = {index: " ".join(str(cell).split()) for index, cell in enumerate(header[1])}
    titles = {index: title for index, title in titles.items() if title}
    seen: set[str] = set()
    for index, title in titles.items():
        if folded(title) in seen:
            place = sheet.place(header[0], index, title)
            raise refusal("header", place, "an earlier column has this title", "rename one")
        seen.add(folded(title))
    return titles


def _kind(cell: Cell) -> str:
    match cell:
        case bool():
            return "boolean"
        case Decimal():
            return "integer" if cell == int(cell) else "decimal"
        case date():
            return "dateTime" if re.search(r"T.*[1-9]", cell.isoformat()) else "date"
        case time():
            return "time"
        case timedelta():
            return "duration"
    # A postcode, a telephone number or a card number only looks like a quantity.
    if re.fullmatch(r"0\d+|\+\d[\d ]{7,}|\d{13,}|\d+[Ee]\d+", cell):
        return "string"
    if numbers := spellings.number_readings(cell):
        whole = not re.search(r"[.,](?!\d{3}\b)", cell) and "." not in "".join(numbers.values())
        return "integer" if whole else "decimal"
    if days := spellings.date_readings(cell):
        return "dateTime" if re.search(r"T.*[1-9]", "".join(list(days.values())[:1])) else "date"
    if spellings.time_of(cell):
        return "time"
    return "boolean" if len(cell) > 1 and cell.lower() in spellings.TRUTHS else "string"


def _column(title: str, values: Values, pattern: str) -> Column:
    gaps = sorted(cell for cell in values if isinstance(cell, str) and cell.lower() in _MISSING)
    cells = [c for c in values if c != "" and c not in gaps and not spellings.is_error(str(c))]
    kinds: set[str] = set()
    for cell in cells:
        fits = "%" in pattern and isinstance(cell, str) and spellings.date_readings(cell, pattern)
        kinds.add(_kind(fits["dmy"] if fits else cell))
        if "string" in kinds:
            break
    kinds -= {"integer"} if "decimal" in kinds else {"date"} if "dateTime" in kinds else set()
    kind = kinds.pop() if len(kinds) == 1 else "string"
    if {str(cell).lower() for cell in cells} in ({"y", "n"}, {"是", "否"}):
        kind = "boolean"
    column = Column(name=title, datatype=iris.XSD + kind, required=bool(values) and not values[""])
    if kind != "string":
        missing: dict[str, Json] = {"missing": list(gaps)} if gaps else {}
        return replace(column, required=column.required and not gaps, options=missing)
    texts = sorted({str(cell) for cell in values} - {""})
    if texts and all(map(str.isdigit, texts)):
        is_even = len(set(map(len, texts))) == 1 and texts[0][0] == "0" and len(texts[0]) <= 100
        return replace(column, options={"digits": len(texts[0])} if is_even else {})
    repeats = values.total() - values[""] >= _ROWS_A_CHOICE * len(texts)
    is_list = repeats and 1 < len(texts) <= _MOST_CHOICES and all(type(c) is str for c in values)
    return replace(column, choices=tuple(texts) if is_list else ())


def _table(name: str, values: dict[str, Values], options: Mapping[str, Json]) -> Table:
    pattern = str(options.get("dates") or "")
    columns = tuple(_column(title, each, pattern) for title, each in values.items())
    unique = [
        column.name
        for column in columns
        if column.required
        and column.datatype in (iris.STRING, iris.XSD + "integer")
        and max(values[column.name].values()) == 1
    ]
    keys = [title for title in unique if _IDENTIFIES(snake(title))]
    if columns[0].name in unique and (columns[0].datatype == iris.STRING and not keys):
        keys = [columns[0].name]
    return Table(name=name, columns=columns, key=tuple(keys[:1]), options=options)


def _linked(table: Table, tables: list[Table], values: dict[str, dict[str, Values]]) -> Table:
    """A column is a link if it is named for another table or its key, and holds only its keys."""

    def targets(column: Column) -> Iterator[ForeignKey]:
        own = {str(cell) for cell in values[table.name][column.name]} - {""}
        for other in tables:
            if other is not table and other.key and own and (column.name,) != table.key:
                title, key = folded(column.name), folded(other.key[0])
                is_named = title.startswith(folded(other.name)[:-2] or " ") or key == title != "id"
                if is_named and own <= set(map(str, values[other.name][other.key[0]])):
                    yield ForeignKey((column.name,), other.name, other.key)

    found = (next(targets(column), None) for column in table.columns)
    return replace(table, foreign_keys=tuple(key for key in found if key))
