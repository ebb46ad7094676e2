"""The text of a document, whatever its format."""

import io
import warnings
import zipfile
from collections.abc import Callable
from pathlib import Path

from ..errors import InputError, refusal, require
from ..files.text import decode, read_bytes, too_deep

MAX_BYTES = 200 << 20
MAX_CHARACTERS = 20_000_000
PAGE_BREAK = "\f"

_OLE = b"\xd0\xcf\x11\xe0"


def read_document(path: Path) -> str:
    """A document as plain text or Markdown. `PAGE_BREAK` ends each page but the last."""
    if path.is_file() and path.stat().st_size > MAX_BYTES:
        raise _too_large(path)
    data = read_bytes(path)
    if (reader := _READERS.get(path.suffix.lower())) is None:
        fix = f"save it as one of {', '.join(SUFFIXES)}"
        raise refusal("unknown-format", path, f"{path.suffix} files are not read", fix)
    text = reader(data, path) if data else ""
    if len(text) > MAX_CHARACTERS:
        raise _too_large(path)
    if not text.strip():
        raise refusal("empty", path, "it holds no text", "if it is a scan, run OCR on it first")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip(" \t\n")


def _too_large(path: Path) -> InputError:
    cause = f"a document has at most {MAX_BYTES >> 20} MB and {MAX_CHARACTERS:,} characters"
    return refusal("too-large", path, cause, "split it")


def _plain(data: bytes, path: Path) -> str:
    text = decode(data, path)
    if "\0" in text:
        raise refusal("encoding", path, "this is not UTF-8 text", "save the file as UTF-8")
    return text


def _html(markup: bytes | str, path: Path) -> str:
    """Markdown keeps the headings, the numbers of a list and the rows of a table."""
    converter = require("markdownify", "agent").MarkdownConverter(
        heading_style="ATX", escape_asterisks=False, escape_underscores=False, strip=["a", "img"]
    )
    with warnings.catch_warnings(action="ignore"):
        page = require("bs4", "agent").BeautifulSoup(markup, "lxml")
    for unseen in page.select("template, [hidden]"):
        unseen.extract()
    try:
        return str(converter.convert_soup(page)).strip()
    except RecursionError:
        raise too_deep(path) from None


def _word(data: bytes, path: Path) -> str:
    mammoth = require("mammoth", "agent")
    if data.startswith(_OLE):
        cause = "it has a password, or is in Word's old format"
        raise refusal("unreadable", path, cause, "save it as .docx with no password")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(each.file_size for each in archive.infolist())
        if size <= MAX_BYTES:
            page = mammoth.convert_to_html(io.BytesIO(data), convert_image=_no_image).value
            return _html(page, path)
    except InputError:
        raise
    except Exception as error:  # noqa: BLE001 (a damaged file fails at any depth of the library)
        raise refusal("unreadable", path, f"this is no sound Word file: {error}") from None
    raise _too_large(path)


def _no_image(_: object) -> list[object]:
    return []


def _pdf(data: bytes, path: Path) -> str:
    pdfium = require("pypdfium2", "agent")
    pages: list[str] = []
    size = 0
    try:
        with pdfium.PdfDocument(data) as document:
            for page in document:
                pages.append(page.get_textpage().get_text_range())
                page.close()
                if (size := size + len(pages[-1])) > MAX_CHARACTERS:
                    raise _too_large(path)
    except pdfium.PdfiumError as error:
        raise refusal("unreadable", path, f"this PDF cannot be opened: {error}") from None
    # PDFium joins the lines around a hyphen, and leaves this mark in its place.
    return PAGE_BREAK.join(page.replace("\ufffe", "-").replace(PAGE_BREAK, "\n") for page in pages)


_READERS: dict[str, Callable[[bytes, Path], str]] = {
    **dict.fromkeys(("", ".txt", ".text", ".md", ".markdown", ".rst"), _plain),
    **dict.fromkeys((".html", ".htm", ".xhtml"), _html),
    ".pdf": _pdf,
    ".docx": _word,
}
SUFFIXES = tuple(filter(None, _READERS))
