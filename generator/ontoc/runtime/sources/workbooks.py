"""The cells of an Excel workbook, with the values that Excel shows."""

import pickle
import re
import warnings
import weakref
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from decimal import Decimal
from io import SEEK_END, BytesIO
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, TypeAlias
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils.cell import coordinate_to_tuple

from ..errors import InputError, refusal
from ..files.text import read_bytes
from .sheets import HEADER_WITHIN, Cell, Row

MAX_BYTES = 2 << 30
"""The most that a workbook may unpack to."""
UNCALCULATED = "#UNCALCULATED!"

_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+):([A-Z]+\d+)"')
_NO_RESULT = re.compile(rb'<c r="([A-Z]+\d+)"(?: s="\d+")?><f[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_PADDED = re.compile(r"0(?:[\\\- ]*0)+").fullmatch

_Survey: TypeAlias = tuple[dict[int, list[tuple[int, int]]], dict[int, set[int]]]


class Workbook:
    """Its packed bytes and its shared texts are in memory, and its sheets are streamed."""

    def __init__(self, path: Path) -> None:
        self._path, content = path, BytesIO(read_bytes(path))
        self._surveys: dict[str, _Survey] = {}
        self._spool = TemporaryFile()  # noqa: SIM115 It lasts as long as the workbook.
        weakref.finalize(self, self._spool.close)
        self._kept: dict[str, list[int]] = {}
        """For a sheet, where each piece of its rows begins in the spool."""
        with self._guarded(), warnings.catch_warnings(action="ignore"):  # They are about styles.
            if sum(each.file_size for each in ZipFile(content).infolist()) > MAX_BYTES:
                raise refusal("too-large", path, "it unpacks to more than 2 GB", "save it as CSV")
            self._book: Any = load_workbook(
                content, read_only=True, data_only=True, keep_links=False
            )
        self.names: list[str] = [sheet.title for sheet in self._book.worksheets]

    @contextmanager
    def _guarded(self) -> Generator[None, None, None]:
        try:
            yield
        except InputError:
            raise
        except Exception as error:  # noqa: BLE001 The reader has no one error for a damaged file.
            cause = f"this is no workbook, or it is damaged or has a password ({error})"
            raise refusal("unreadable", self._path, cause, "save it again as .xlsx") from None

    def rows(self, name: str) -> Iterator[Row]:
        """Parsing is slow, and a load may go through a sheet often: so a whole pass is kept."""
        if name in self._kept:
            for start in self._kept[name]:
                self._spool.seek(start)
                yield from pickle.load(self._spool)
            return
        parsed, starts = self._parsed(name), list[int]()
        while piece := list(islice(parsed, HEADER_WITHIN)):
            starts.append(self._spool.seek(0, SEEK_END))
            pickle.dump(piece, self._spool)
            yield from piece
        self._kept[name] = starts

    def _parsed(self, name: str) -> Iterator[Row]:
        """A cell that is merged downwards gives its value to each row that it spans."""
        with self._guarded():
            sheet = self._book[name]
            sheet.reset_dimensions()  # Some programs record too small a size.
            if name not in self._surveys:
                with sheet._get_source() as source:
                    self._surveys[name] = _survey(source)
            spans, uncalculated = self._surveys[name]
            carried: dict[int, tuple[int, Cell]] = {}
            for number, row in enumerate(sheet.rows, start=1):
                cells = [_value(cell) for cell in row]
                for column in uncalculated.get(number, ()):
                    _put(cells, column, UNCALCULATED)
                if not any(cell != "" for cell in cells):
                    continue
                for column, (last, value) in carried.items():
                    if number <= last:
                        _put(cells, column, value)
                for column, last in spans.get(number, ()):
                    carried[column] = last, cells[column] if column < len(cells) else ""
                yield number, cells


def _put(cells: list[Cell], column: int, value: Cell) -> None:
    cells += [""] * (column + 1 - len(cells))
    cells[column] = value


def _survey(source: IO[bytes]) -> _Survey:
    """By row, the merged cells and the formulas with no result. The reader shows neither."""
    spans: dict[int, list[tuple[int, int]]] = {}
    uncalculated: dict[int, set[int]] = {}
    text = b""
    while piece := source.read(1 << 20):
        text = text[-10_000:] + piece
        for first, last in _MERGED.findall(text):
            row, column = coordinate_to_tuple(first.decode())
            spans.setdefault(row, []).append((column - 1, coordinate_to_tuple(last.decode())[0]))
        for name in _NO_RESULT.findall(text) if b"</f>" in text else ():
            row, column = coordinate_to_tuple(name.decode())
            uncalculated.setdefault(row, set()).add(column - 1)
    return spans, uncalculated


def _value(cell: Any) -> Cell:
    value: Cell | int | float | None = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return value
    if isinstance(value, float) and not value.is_integer():
        return Decimal(f"{value:.15g}")  # Excel shows no more, and so hides binary rounding.
    whole, shown = int(value), str(cell.number_format)
    if shown[:1] == "0" and whole >= 0 and _PADDED(shown):
        digits = str(whole).zfill(shown.count("0"))
        if len(digits) == shown.count("0"):
            return shown.replace("\\", "").replace("0", "{}").format(*digits)
    return Decimal(whole)
