"""The files of an archive, and the manifest that vouches for them."""

from collections.abc import Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from ..config import SCHEMA
from ..emit.languages.data import json_file, to_yaml
from ..linkml.nodes import Node
from ..linkml.read import from_linkml
from ..linkml.write import to_linkml
from ..runtime.errors import Diagnostic, InputError, refusal
from ..runtime.files.text import decode
from ..runtime.files.trees import parse_json, parse_yaml
from ..schema.terms import Schema
from ..tailor.names import LOCK, Lock
from .guidance import hold_size, is_guidance
from .zips import Limits, read_zip, zipped

FORMAT = 1
SUFFIX = ".ontology.zip"
MANIFEST = "manifest.json"
LIMITS = Limits(files=10_000, megabytes=256)


class Archive(NamedTuple):
    schema: Schema
    lock: Lock
    guidance: Mapping[str, bytes]


def shipped_schema(content: bytes, place: str) -> Schema:
    """The schema in the LinkML of an archive or a package."""
    documents = parse_yaml(decode(content, place), place)
    return from_linkml(documents[0] if documents else None, place)


def archive_bytes(archive: Archive) -> bytes:
    schema = archive.schema
    files = {SCHEMA: to_yaml(to_linkml(schema)), LOCK: archive.lock.text().encode()}
    files |= sorted(archive.guidance.items())
    LIMITS.hold([0, *map(len, files.values())], schema.name + SUFFIX)
    manifest = {
        "format": FORMAT,
        "name": schema.name,
        "version": schema.version,
        "ontology": schema.iri,
        "files": {
            name: {"size": len(content), "sha256": sha256(content).hexdigest()}
            for name, content in files.items()
        },
    }
    return zipped({MANIFEST: json_file(manifest), **files})


def read_archive(path: Path) -> Archive:
    """An archive whose every path, size and checksum is right. Any other is refused."""
    files = read_zip(path, LIMITS)
    if MANIFEST not in files:
        raise refusal("wrong-kind", path, f"it has no {MANIFEST}", "make it with `ontoc pack`")
    place = f"{path}/{MANIFEST}"
    manifest = Node(parse_json(decode(files.pop(MANIFEST), place), place), place)
    if manifest.count("format") != FORMAT:
        raise refusal("format", place, f"this is no archive of format {FORMAT}", "upgrade ontoc")
    if problems := list(_faults(dict(manifest.entries("files")), files, path)):
        raise InputError(*problems[:10])
    guidance = {name: content for name, content in files.items() if is_guidance(name)}
    for name, content in guidance.items():
        hold_size(len(content), f"{path}/{name}")
        decode(content, f"{path}/{name}")
    lock = Lock.parse(decode(files[LOCK], f"{path}/{LOCK}"), f"{path}/{LOCK}")
    return Archive(shipped_schema(files[SCHEMA], f"{path}/{SCHEMA}"), lock, guidance)


def _faults(
    listed: Mapping[str, Node], files: Mapping[str, bytes], path: Path
) -> Iterator[Diagnostic]:
    fix = "change the sources, not the archive, and run `ontoc pack` again"
    for name in sorted({*listed, *files, SCHEMA, LOCK}):
        code, cause = "broken-archive", ""
        if name not in files:
            cause = "the archive lacks this file"
        elif name not in listed:
            cause = "the manifest does not list this file"
        elif name not in (SCHEMA, LOCK) and not is_guidance(name):
            cause = "an archive holds no file of this kind"
        elif (listed[name].text("sha256"), listed[name].count("size")) != (
            sha256(files[name]).hexdigest(),
            len(files[name]),
        ):
            code, cause = "checksum", "its checksum or its size is not the one in the manifest"
        if cause:
            yield Diagnostic(code, f"{path}/{name:.200}", cause, fix)
