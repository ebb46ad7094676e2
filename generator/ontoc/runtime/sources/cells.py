"""The value that a ledger's cell stands for. What could be read in two ways is never guessed."""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import NoReturn

from ..values.natives import to_literal
from . import spellings
from .individuals import individuals_called
from .mapping import MOMENTS, NUMBERS, Field
from .sheets import Cell, Row
from .spec import LedgerSpec
from .spellings import Readings

_CUT = re.compile(r"\d[.,]\d+E\+\d\d").fullmatch
_SIMPLE = re.compile(r"-?[1-9]\d{0,17}(?:\.\d?[1-9])?|0", re.ASCII).fullmatch


class Unreadable(ValueError):
    """A cell holds no value of its column's kind."""

    def __init__(self, cause: str, fix: str) -> None:
        super().__init__(cause, fix)
        self.cause, self.fix = cause, fix


class Ambiguous(Unreadable):
    """A cell has two readings, and nothing in its sheet settles which is meant."""


class Cells:
    """Reads one sheet. A spelling with two readings takes the one that its column bears out."""

    def __init__(
        self,
        spec: LedgerSpec,
        separator: str,
        fields: Mapping[int, Field],
        rows: Callable[[], Iterable[Row]],
    ) -> None:
        self._spec, self._separator, self._fields, self._rows = spec, separator, fields, rows
        self._pattern = spec.dates if "%" in (spec.dates or "") else None
        self._evidence: dict[int, set[str]] = {}
        self._currencies: dict[int, str] = {}

    def text(self, field: Field, column: int, cell: Cell) -> str:
        """The XSD spelling of a cell that is not empty. It raises `Unreadable`."""
        kind, spec = field.kind, field.spec
        is_number = isinstance(cell, Decimal)
        if not isinstance(cell, str):
            cell = _spelt(cell, kind)
        if spec.values and cell in spec.values:
            return spec.values[cell]
        if cell[0] == "#" and spellings.is_error(cell):
            fix = "repair its formula, and save the file in a spreadsheet program"
            raise Unreadable(f"the cell shows {cell} in place of a value", fix)
        if kind in NUMBERS:
            return cell if is_number or _SIMPLE(cell) else self._number(field, column, cell)
        if kind in MOMENTS:
            return self._day(field, column, cell)
        if kind == "boolean":
            fix = "write true or false, or list this word under the column's `values`"
            return spellings.TRUTHS.get(cell.lower()) or _fail(cell, "neither true nor false", fix)
        if kind == "time":
            return spellings.time_of(cell) or _fail(cell, "no time of day", "write it like 14:30")
        if field.is_reference and (found := individuals_called(cell, field.path)):
            if found[1:]:
                fix = "write the id, or say under the column's `values` which one is meant"
                _fail(cell, f"the name of {' and '.join(found[:3])}", fix)
            return found[0]
        if "E+" in cell and _CUT(cell):
            fix = "format the column as text, and enter it again"
            _fail(cell, "a long number whose digits a spreadsheet has cut off", fix)
        return cell.zfill(spec.digits) if spec.digits and cell.isdigit() else cell

    def _number(self, field: Field, column: int, cell: str) -> str:
        if (symbol := spellings.CURRENCY.search(cell)) and (
            first := self._currencies.setdefault(column, symbol[0])
        ) != symbol[0]:
            _fail(cell, f"not in {first}, as the column is", "keep to one currency")
        if not (readings := self._readings(field, cell)):
            fix = "correct it, or list it under the column's `missing`, or name the column's `unit`"
            _fail(cell, "no number", fix)
        return self._chosen(cell, readings, column, self._spec.decimal)

    def _day(self, field: Field, column: int, cell: str) -> str:
        if not (readings := self._readings(field, cell)):
            if spellings.has_short_year(cell):
                fix = "write four digits, or give the ledger a pattern, such as `dates: '%d/%m/%y'`"
                raise Ambiguous(f"{cell!r:.60} does not say its century", fix)
            _fail(cell, "no date", "write it like 2024-03-31")
        declared = None if self._pattern else self._spec.dates
        day, _, clock = self._chosen(cell, readings, column, declared).partition("T")
        if field.kind == "dateTime":
            return f"{day}T{clock or '00:00:00'}"
        if clock not in ("", "00:00:00", "00:00:00Z"):
            _fail(cell, "a time as well as a date", "drop the time, or map it to a dateTime")
        return day

    def _readings(self, field: Field, cell: str) -> Readings:
        if field.kind in MOMENTS:
            return spellings.date_readings(cell, self._pattern)
        unit = field.spec.unit
        return spellings.number_readings(cell.removesuffix(unit).removeprefix(unit).strip())

    def _chosen(self, cell: str, readings: Readings, column: int, declared: str | None) -> str:
        first, *others = readings.values()
        if not others or others == [first]:
            return first
        evidence = self._evidence = self._evidence or self._gathered()
        conventions = {*evidence[column], declared or ""} & readings.keys()
        conventions = conventions or set[str]().union(*evidence.values()) & readings.keys()
        if not conventions and self._separator == "," and "." in cell and "." in readings:
            conventions = {"."}  # A spreadsheet that separates by commas has decimal points.
        if not conventions and "dmy" in readings and re.match(r"\d+\.", cell):
            conventions = {"dmy"}  # No country puts the month first with full stops.
        if len(conventions) == 1:
            return readings[str(conventions.pop())]
        option = "`dates: dmy` or `dates: mdy`" if "dmy" in readings else "`decimal: '.'` or `','`"
        fix = "spell all values in one way" if conventions else f"give the ledger {option}"
        raise Ambiguous(f"{cell!r:.60} may mean {first} or {others[0]}", fix)

    def _gathered(self) -> dict[int, set[str]]:
        """For each column, the conventions without which some cell of it could not be read."""
        fields = [(i, f) for i, f in self._fields.items() if f.kind in (*NUMBERS, *MOMENTS)]
        evidence = {column: set[str]() for column in self._fields}
        for _, cells in self._rows():
            for column, field in fields:
                cell = cells[column] if column < len(cells) else ""
                if isinstance(cell, str) and cell and not cell.isdigit():
                    for piece in pieces(cell, field.spec.split):
                        if len(readings := self._readings(field, str(piece))) == 1:
                            evidence[column].update(readings)
        return evidence


def pieces(cell: Cell, split: str | None) -> Iterable[Cell]:
    if split and isinstance(cell, str):
        return filter(None, map(str.strip, cell.split(split)))
    return (cell,)


def _spelt(cell: bool | Decimal | date | time | timedelta, kind: str) -> str:
    """The text of a cell to which a workbook gives a type."""
    match cell:
        case Decimal():
            if kind == "string" and abs(cell) >= 10**15:
                return f"{cell:.5E}"  # Excel keeps 15 digits.
            if kind in MOMENTS:
                _fail(str(cell), "a number, and no date", "format the cell as a date")
            return spellings.plain(cell)
        case datetime() if kind not in NUMBERS:
            return cell.isoformat().removesuffix("T00:00:00")
        case date() if kind in NUMBERS:
            _fail(str(cell), "a date, and no number", "format the cell as a number")
        case _:
            return to_literal(cell).lexical


def _fail(cell: str, what: str, fix: str) -> NoReturn:
    raise Unreadable(f"{cell!r:.60} is {what}", fix)
