"""Files as bytes and as text."""

from pathlib import Path

from ..errors import refusal

MAX_DEPTH = 200
"""The deepest nesting that a JSON or YAML file may have."""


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


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)
