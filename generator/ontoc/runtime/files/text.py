"""Files as bytes and as text."""

from codecs import BOM_UTF8
from pathlib import Path

from ..errors import InputError, refusal

MAX_DEPTH = 200
"""The deepest nesting that a Turtle, JSON or YAML file may have."""


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise refusal("unreadable", path, error.strerror or str(error)) from None


def decode(data: bytes, place: object) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        cause = "this is not UTF-8 text"
        raise refusal("encoding", f"{place}:{line}", cause, "save the file as UTF-8") from None


def utf8(data: bytes, place: object) -> bytes:
    """What `decode` accepts, without its byte order mark, for a parser that takes bytes."""
    if not data.isascii():
        decode(data, place)
    return data.removeprefix(BOM_UTF8)


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)


def place_at(place: object, text: str, offset: int, first_line: int = 1) -> str:
    """The file, line and column of an offset into a text."""
    line = first_line + text.count("\n", 0, offset)
    column = offset - text.rfind("\n", 0, offset)
    return f"{place}:{line}:{column}"


def too_deep(place: object, limit: int = MAX_DEPTH) -> InputError:
    return refusal("too-deep", place, f"this nests more than {limit} levels deep")
