"""A folder of downloaded imports and contexts, with their checksums."""

import json
import re
from hashlib import sha256
from pathlib import Path

from ..runtime.errors import refusal
from ..runtime.files.text import read_bytes, read_text
from ..runtime.files.trees import parse_json
from ..runtime.values.iris import is_iri

LOCK = "imports.lock"
FORMAT = 1


class Downloads:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = folder / LOCK
        self._entries: dict[str, dict[str, str]] = {}
        if self._lock.is_file():
            self._load()

    def file(self, url: str) -> Path | None:
        """The file that was downloaded for a URL, once its checksum has been verified."""
        entry = self._entries.get(url)
        if entry is None or not (path := self._folder / entry["file"]).is_file():
            return None
        if sha256(read_bytes(path)).hexdigest() != entry["sha256"]:
            cause = f"this is not the file that was fetched from <{url}>"
            raise refusal("checksum", path, cause, "delete it and run `ontoc fetch` again")
        return path

    def base(self, path: Path) -> str | None:
        """For a verified download, the URL that its relative IRIs start from."""
        for url, entry in self._entries.items():
            if entry["file"] == path.name and (own := self.file(url)) and own.samefile(path):
                return entry["base"]
        return None

    def save(self, url: str, data: bytes, suffix: str, base: str = "") -> Path:
        """Keep what was sent for `url`, which redirects may have led to `base`."""
        checksum = sha256(data).hexdigest()
        if url in self._entries and self._entries[url]["sha256"] != checksum:
            cause = f"<{url}> has changed since it was first fetched"
            raise refusal("checksum", self._lock, cause, "remove its entry to take the new content")
        words = re.findall("[A-Za-z0-9]+", url.partition("//")[2].removesuffix(suffix))
        stem = "-".join(words)[-60:].lstrip("-") or "import"
        name = f"{stem}-{sha256(url.encode()).hexdigest()[:8]}{suffix}"
        self._folder.mkdir(parents=True, exist_ok=True)
        _replace(self._folder / name, data)
        self._entries[url] = {"file": name, "base": base, "sha256": checksum}
        lock = {"format": FORMAT, "files": dict(sorted(self._entries.items()))}
        _replace(self._lock, json.dumps(lock, indent=2).encode() + b"\n")
        return self._folder / name

    def _load(self) -> None:
        match parse_json(read_text(self._lock), self._lock):
            case {"format": int(version), "files": dict(files)} if version == FORMAT:
                for url, entry in files.items():
                    match entry:
                        case {"file": str(name), "base": str(base), "sha256": str(checksum)} if (
                            re.fullmatch(r"[\w-][\w.-]{0,200}", name) and (not base or is_iri(base))
                        ):
                            self._entries[url] = {"file": name, "base": base, "sha256": checksum}
                        case _:
                            raise refusal("lock", self._lock, f"the entry for <{url}> is malformed")
            case _:
                cause = f"this is not an imports lock of format {FORMAT}"
                raise refusal(
                    "lock", self._lock, cause, "upgrade ontoc, or delete it and fetch again"
                )


def _replace(path: Path, data: bytes) -> None:
    partial = path.with_name(path.name + ".partial")
    partial.write_bytes(data)
    partial.replace(path)
