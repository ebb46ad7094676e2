"""A document as numbered passages, and as the parts that a model reads one at a time."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from ..errors import Diagnostic, require
from .formats import PAGE_BREAK, SUFFIXES, read_document
from .quotations import Wording, numbers_in

PASSAGE_SIZE = 1_200

_LIST_NUMBER = re.compile(r"\d+[.):、]\W*\Z")


class Passage(NamedTuple):
    id: str
    number: int
    start: int
    text: str
    place: str
    """Its page, or its line in a plain text, if the document has such."""


class Quotation(NamedTuple):
    """Words as the document has them."""

    passage: Passage
    """The one in which they begin."""
    text: str
    lead: str
    """The number of the list item that they begin."""

    def has_number(self, number: object) -> bool:
        return number in numbers_in(self.text) | numbers_in(self.lead)

    def has_digits(self, number: int) -> bool:
        """Whether some run of digits is the number, as the day is in `03.04.2026`."""
        return number in map(int, re.findall(r"\d{1,2}", self.text))


def files_in(folder: Path, suffixes: Sequence[str]) -> list[Path]:
    """Those at any depth that are not hidden. Office keeps `~$name.docx` beside an open file."""
    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in suffixes and not path.is_dir()
        if not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    ]


def documents_in(paths: Iterable[Path]) -> list[Path]:
    """The paths, with each folder replaced by the documents in it, if it has any."""
    found = ((files_in(path, SUFFIXES) if path.is_dir() else []) or [path] for path in paths)
    return list(dict.fromkeys(path for group in found for path in group))


def short_digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


class Text:
    """A document that has been read. Its id follows from its text alone."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = path.name.encode(errors="replace").decode()
        self.text = read_document(path)
        self.id = short_digest(self.text)
        self.passages = list(self._split())
        self._starts = [passage.start for passage in self.passages]

    def _split(self) -> Iterator[Passage]:
        splitter = require("semantic_text_splitter", "agent").TextSplitter(PASSAGE_SIZE)
        suffix = self.path.suffix.lower()
        has_lines = suffix not in (".docx", ".html", ".htm", ".xhtml")
        number, offset, line, counted = 0, 0, 1, 0
        for page, text in enumerate(self.text.split(PAGE_BREAK), start=1):
            for start, words in splitter.chunk_indices(text):
                number, start = number + 1, offset + start
                line, counted = line + self.text.count("\n", counted, start), start
                place = f"page {page}" if suffix == ".pdf" else f"line {line}" * has_lines
                yield Passage(f"passage:{self.id}:{number}", number, start, words, place)
            offset += len(text) + 1

    def warnings(self) -> list[Diagnostic]:
        pages = enumerate(self.text.split(PAGE_BREAK), start=1)
        blank = [str(number) for number, text in pages if not text.strip()]
        if not blank or self.path.suffix.lower() != ".pdf":
            return []
        cause = f"these pages hold no text: {', '.join(blank[:50])}{', ...' * (len(blank) > 50)}"
        fix = "if they are scans, run OCR on them"
        return [Diagnostic("no-text", str(self.path), cause, fix, "warning")]

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.text)

    def quoted(self, words: str, near: Sequence[Passage] = ()) -> Quotation | None:
        """Where the words stand: among the passages `near`, if they stand there."""
        spans = self.wording.spans
        span = next(spans(words, *_bounds(near)), None) if near else None
        if (span := span or next(spans(words), None)) is None:
            return None
        start, end = span
        lead = _LIST_NUMBER.search(self.text[max(start - 12, 0) : start])
        return Quotation(self._passage_at(start), self.text[start:end], lead[0] if lead else "")

    def passages_with(self, words: str) -> Iterator[Passage]:
        return (self._passage_at(start) for start, _ in self.wording.spans(words))

    def _passage_at(self, offset: int) -> Passage:
        return self.passages[bisect_right(self._starts, offset) - 1]

    def body(self, part: Sequence[Passage]) -> str:
        return self.text[slice(*_bounds(part))]

    def shown(self, part: Sequence[Passage]) -> str:
        """A part as a model sees it, after the passage that leads up to it."""
        # The mark follows from the text, so the text cannot hold it and close the frame early.
        tag, first = f"document-{self.id[:8]}", part[0].number
        head = f"Passages {first} to {part[-1].number} of {len(self.passages)} in {self.name}"
        text = f"{head}:\n<{tag}>\n{self.body(part)}\n</{tag}>"
        if first == 1:
            return text
        before = self.passages[first - 2].text
        return f"What comes before, only as context:\n<{tag}>\n{before}\n</{tag}>\n\n{text}"


def _bounds(part: Sequence[Passage]) -> tuple[int, int]:
    return part[0].start, part[-1].start + len(part[-1].text)


def parts(passages: Iterable[Passage], size: int) -> list[list[Passage]]:
    """Runs of neighbouring passages, each of at most `size` characters or else of one passage."""
    runs: list[list[Passage]] = []
    length = 0
    for passage in passages:
        length += len(passage.text)
        if not runs or length > size or runs[-1][-1].number != passage.number - 1:
            runs.append([])
            length = len(passage.text)
        runs[-1].append(passage)
    return runs
