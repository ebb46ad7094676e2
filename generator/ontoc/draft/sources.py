"""What the arguments of `ontoc draft` name: databases, ledgers or documents."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from ..runtime.agents import formats
from ..runtime.agents.texts import files_in
from ..runtime.errors import Diagnostic, refusal, require
from ..runtime.sources.sheets import SUFFIXES
from ..runtime.values.forms import Json
from ..schema.spelling import portable
from .ledgers import read_ledgers
from .outline import Source

_SQLITE = (".db", ".sqlite", ".sqlite3", ".db3")


def opened_up(given: str, *, wants_documents: bool) -> list[str]:
    """A folder stands for its ledgers, or else stays as it is and stands for its documents."""
    if not os.path.isdir(given):
        return [given]
    folder = Path(given)
    ledgers = [str(path) for path in files_in(folder, SUFFIXES)]
    is_of_documents = wants_documents and files_in(folder, formats.SUFFIXES)
    return [given] if is_of_documents or not ledgers else ledgers


def is_tabular(given: str) -> bool:
    if os.path.isdir(given):
        return False
    if "://" in given or given.startswith("env:"):
        return True
    if not os.path.isfile(given):
        # What is no file may be a connection string, which must not be repeated.
        place = "" if any(mark in given for mark in "=@") else given
        raise refusal("unreadable", place, "there is no such file", "name a file, or a URL")
    with open(given, "rb") as file:
        is_sqlite = file.read(16) == b"SQLite format 3\0"
    return is_sqlite or Path(given).suffix.lower() in (*SUFFIXES, *_SQLITE)


def read_sources(
    given: Sequence[str], output: Path, schemas: Sequence[str], spelling: Mapping[str, Json]
) -> tuple[list[Source], list[Diagnostic]]:
    files = [e for e in given if "://" not in e and Path(e).suffix.lower() in SUFFIXES]
    sources: list[Source] = []
    for each in dict.fromkeys(each for each in given if each not in files):
        sources.append(_database(each, output, schemas, [source.name for source in sources]))
    tables, notes = read_ledgers(list(map(Path, files)), spelling) if files else ((), [])
    sources += [Source("", tables)] if tables else []
    for source in sources:
        for table in (each for each in source.tables if not each.key and not each.is_join):
            cause = "it has no key, so " + (
                "only query plans read it" if source.place else "a row is known by all it holds"
            )
            fix = "name its `key` in the mapping, if it has one"
            notes.append(Diagnostic("no-key", table.name, cause, fix, "note"))
    return sources, notes


def _database(given: str, output: Path, schemas: Sequence[str], taken: Sequence[str]) -> Source:
    require("sqlalchemy", "sql")
    from ..runtime.sources.databases import Database, url_in
    from .databases import read_database

    variable = given.removeprefix("env:") if given.startswith("env:") and "/" not in given else ""
    location = url_in(variable) if variable else given if "://" in given else Path(given)
    database = Database(variable or ("the database" if "://" in given else given), location)
    stem = Path(database.url.database or "database").stem
    name = portable(stem).lower()
    while name in taken:
        name += "_2"
    place: dict[str, Json] = {"env": variable or f"{name.upper()}_URL"}
    if database.is_sqlite and not variable:
        file = Path(database.url.database or "").resolve()
        place = {"file": Path(os.path.relpath(file, output.resolve())).as_posix()}
    return Source(name, read_database(database, schemas), place)
