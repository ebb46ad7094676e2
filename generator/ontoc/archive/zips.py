"""Zip files as mappings in memory. Nothing is ever extracted to disk."""

import io
import re
import stat
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ..runtime.errors import refusal

_UNSAFE = re.compile(r"(?:^|/)\.{0,2}(?:/|$)|[\\:\x00-\x1f]")
_MAX_PATH = 250
_REPACK = "get an undamaged copy from its author"


class Limits(NamedTuple):
    files: int
    megabytes: int
    """Of all the files, unpacked."""

    def hold(self, sizes: list[int], place: object) -> None:
        if len(sizes) > self.files or sum(sizes) > self.megabytes << 20:
            cause = f"it holds {len(sizes):,} files of {sum(sizes) >> 20:,} MB in all"
            limit = f"the limits are {self.files:,} files and {self.megabytes:,} MB"
            raise refusal("too-large", place, f"{cause}; {limit}")


def read_zip(path: Path, limits: Limits) -> dict[str, bytes]:
    """The files of a zip, once every name and size in it has been found sound."""
    try:
        limits.hold([path.stat().st_size], path)
        with ZipFile(path) as archive:
            limits.hold([entry.file_size for entry in archive.infolist()], path)
            files: dict[str, bytes] = {}
            for entry in _files(archive.infolist(), path):
                with archive.open(entry) as file:
                    files[entry.filename] = file.read(entry.file_size + 1)
            return files
    except (BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeDecodeError) as error:
        cause = f"this is no readable zip file: {str(error) or 'it ends early'}"
        raise refusal("broken-archive", path, cause, _REPACK) from None
    except OSError as error:
        raise refusal("unreadable", path, error.strerror or str(error)) from None


def _files(entries: list[ZipInfo], place: Path) -> list[ZipInfo]:
    seen: set[str] = set()
    for entry in entries:
        name = entry.orig_filename.removesuffix("/")
        if len(name) > _MAX_PATH or _UNSAFE.search(name) or stat.S_ISLNK(entry.external_attr >> 16):
            cause = f"{name!r:.200} is a link, is too long, or could lead outside the archive"
            raise refusal("unsafe-path", place, cause, _REPACK)
        if name.casefold() in seen:
            raise refusal("unsafe-path", place, f"it holds {name!r:.200} twice", _REPACK)
        seen.add(name.casefold())
        # The other methods unpack without bound, whatever size the entry declares.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise refusal("broken-archive", place, f"{name!r:.200} is not stored or deflated")
    files = [entry for entry in entries if not entry.is_dir()]
    folders = {
        entry.filename.casefold()[: end.start()]
        for entry in files
        for end in re.finditer("/", entry.filename.casefold())
    }
    if clash := next((e.filename for e in files if e.filename.casefold() in folders), None):
        raise refusal("unsafe-path", place, f"{clash!r:.200} is a file and a folder", _REPACK)
    return files


def zipped(files: Mapping[str, bytes]) -> bytes:
    """A zip whose bytes depend on the files alone."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = 3, (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()
