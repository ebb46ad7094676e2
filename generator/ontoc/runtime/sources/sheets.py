"""CSV files and Excel workbooks as rows of cells, read piece by piece."""

import codecs
import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeAlias

from ..errors import InputError, refusal, require
from ..lazy import unfollowed

Cell: TypeAlias = str | bool | Decimal | date | time | timedelta
"""An empty cell is an empty text."""
Row: TypeAlias = tuple[int, Sequence[Cell]]
"""Its number as a spreadsheet shows it, and its cells."""

TEXTS = (".csv", ".tsv")
WORKBOOKS = (".xlsx", ".xlsm")
SUFFIXES = (*TEXTS, *WORKBOOKS, ".xls", ".xlsb", ".ods")
HEADER_WITHIN = 100
"""The header is among this many of the first rows that are not empty."""

_SEPARATORS = "\t;|,"
_LONGEST_CELL = 3_000_000
_TOTAL = re.compile(
    r"(?i)(?:grand |sub-?)?(?:totals?|totale|totaal|sum|summe|gesamt|合计|总计|合計):?"
).fullmatch


class Sheet(NamedTuple):
    path: Path
    name: str
    """Empty for a CSV file."""
    rows: Callable[[], Iterator[Row]]
    """Reads, from the top, the rows that are not empty."""
    separator: str = ""

    @property
    def title(self) -> str:
        return self.name or self.path.stem

    def place(self, row: int = 0, column: int = -1, title: str = "") -> str:
        parts = (
            str(self.path),
            self.name and f"sheet {self.name}",
            row and f"row {row}",
            column >= 0 and f"column {letters(column)}" + f" ({title})" * bool(title),
        )
        return ", ".join(part for part in parts if part)

    def top(self) -> list[Row]:
        return list(islice(self.rows(), HEADER_WITHIN))

    def body(self, header: Row, on_total: Callable[[int], object]) -> Iterator[Row]:
        """The rows below a header, short of its repetitions and of a last row of sums."""
        last: Row | None = None
        for row in self.rows():
            if row[0] > header[0] and row[1] != header[1]:
                if last:
                    yield last
                last = row
        if last and _is_total(last[1], header[1]):
            on_total(last[0])
        elif last:
            yield last


def _is_total(cells: Sequence[Cell], titles: Sequence[Cell]) -> bool:
    label, *sums = (str(cell) for cell in cells if cell != "")
    has_gaps = len(sums) + 1 < sum(title != "" for title in titles)
    return bool(_TOTAL(label)) and has_gaps and not any(map(str.isalpha, "".join(sums)))


def letters(column: int) -> str:
    """A column's name in a spreadsheet, counting from 0."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def folded(title: object) -> str:
    """A title, whatever its letter case and spacing."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", str(title)).casefold())


def read_sheets(path: Path, encoding: str | None = None) -> list[list[Sheet]]:
    """For each sheet of a file, the ways to read it, with the likeliest first."""
    suffix = path.suffix.lower()
    if suffix in WORKBOOKS:
        require("openpyxl", "sql")
        book = unfollowed("sources.workbooks").Workbook(path)
        return [[Sheet(path, name, partial(book.rows, name))] for name in book.names]
    if suffix not in TEXTS:
        raise refusal("unreadable", path, f"{suffix} is not read", "save it as .xlsx or .csv")
    try:
        "".encode(codec := codecs.lookup(encoding or "utf-8").name)
    except LookupError:
        fix = "name one such as cp1252, gb18030 or utf-16"
        raise refusal("encoding", path, f"{encoding} is no encoding", fix) from None
    codec = "utf-8-sig" if codec == "utf-8" else codec
    ways = [Sheet(path, "", partial(_records, path, codec, each), each) for each in _SEPARATORS]
    lenient = {s.separator: _evenness(_records(path, codec, s.separator, False)) for s in ways}
    return [sorted(ways, key=lambda way: (-lenient[way.separator], _is_idle(way, lenient)))]


def _is_idle(way: Sheet, evenness: dict[str, int]) -> bool:
    """Where nothing separates, the file has one column, and is taken for an ordinary one."""
    return not evenness[way.separator] and way.separator != ","


def _evenness(rows: Iterator[Row]) -> int:
    """How many of the first rows have one same number of cells, above one."""
    widths = Counter(len(cells) for _, cells in islice(rows, HEADER_WITHIN))
    return max((count for width, count in widths.items() if width > 1), default=0)


def _records(path: Path, encoding: str, separator: str, strict: bool = True) -> Iterator[Row]:
    number = 0
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    try:
        with path.open(encoding=encoding) as file:
            # Excel takes a first line such as `sep=;` for an instruction, and shows no row for it.
            if not re.fullmatch(r'"?sep=."?\n', file.readline(10)):
                file.seek(0)
            reader = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=strict)
            for number, record in enumerate(reader, start=1):
                if any(cells := [cell.strip() for cell in record]):
                    yield number, cells
    except csv.Error as error:
        if strict:
            cause, fix = f"this is not CSV: {error}", "close each quotation mark, and double one"
            place = f"{path}, row {number + 1}"
            raise refusal("syntax", place, cause, f"{fix} that is inside a cell") from None
    except UnicodeError:
        raise _undecodable(path, encoding) from None
    except OSError as error:
        raise refusal("unreadable", path, error.strerror or str(error)) from None


def _undecodable(path: Path, encoding: str) -> InputError:
    cause = f"this is not {encoding.removesuffix('-sig').upper()} text"
    fix = "save it as CSV UTF-8, or name its `encoding`, such as cp1252, gb18030 or utf-16"
    return refusal("encoding", path, cause, fix)
