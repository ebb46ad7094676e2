"""A whole store in another place: moved between SQLite and PostgreSQL, or backed up."""

import os
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError, refusal
from ..search.filing import exact_names
from ..search.indexer import AREA, CHANGED
from ..store.database import Row
from ..store.index import DAMAGE, Filing, pages_of
from ..store.interface import Store
from ..store.opening import file_of, open_store
from .exporting import replacing
from .loading import Progress
from .pipeline import AREA as GRAPH
from .pipeline import Service


class Moved(NamedTuple):
    location: str
    facts: int
    transactions: int


def move(
    source: str, target: str, progress: Progress = lambda _stage, _done, _total: None
) -> Moved:
    """Copy all of a store to a place that is empty, or nothing. The source stays as it is."""
    with closing(open_store(source, create=False, read_only=True)) as old:
        with _receiving(target) as new:
            with old.reading():
                last = old.last_number()
                _copy(old, new, progress)
            with old.reading():
                if old.last_number() != last:
                    cause = "it was written to meanwhile, so nothing was moved"
                    fix = "stop its servers first; `backup` copies a store that is in use"
                    raise refusal("store-busy", old.location, cause, fix)
            facts = new.count()
        return Moved(file_of(target) or new.location, facts, last)


def backup(service: Service, target: Path) -> None:
    """Copy the store, with its history and its tokens, to a file that does not exist yet."""
    if file_of(target) is None:
        raise refusal("usage", "", "a backup is a file", "`move` copies a store into PostgreSQL")
    if target.exists():
        raise refusal("exists", target, "a backup never replaces a file", "name a new one")
    with service.lock:
        store = service.mapped.store if service.mapped else service.store
        if copy_file := getattr(store, "backup", None):  # SQLite's own way, page by page.
            with replacing(target) as partial:
                copy_file(partial)
        else:
            with _receiving(target) as new, store.reading():
                _copy(store, new, lambda _stage, _done, _total: None)


@contextmanager
def _receiving(location: str | os.PathLike[str]) -> Generator[Store, None, None]:
    """The transaction of an empty store. A new one comes to be only if that succeeds."""
    with ExitStack() as stack:
        if (file := file_of(location)) and not Path(file).exists():
            if file == ":memory:":
                raise refusal("usage", file, "nothing would be kept there", "name a file")
            # SQLite would take its writes for the new file's.
            if (log := Path(f"{file}-wal")).exists() and log.stat().st_size:
                raise refusal("exists", log, "an earlier store left it", "remove it")
            location = stack.enter_context(replacing(Path(file)))
        store = open_store(location, create=True, read_only=False, pending=True)
        stack.callback(store.close)
        with store.writing():
            if store.last_number() or store.rows.origins() or {*store.areas()} - {GRAPH, AREA}:
                fix = "name a new file, or another database or ?schema=NAME"
                raise refusal("exists", store.location, "this store is not empty", fix)
            store.migrate()
            yield store


def _copy(old: Store, new: Store, progress: Progress) -> None:
    def contents() -> Iterator[tuple[str, list[Row]]]:
        done, total = 0, old.count() + old.last_number()
        for table, rows in old.contents():
            yield table, rows
            progress("Copying", done := done + len(rows) * (table in ("facts", "log")), total)

    own = new.settings(AREA)
    for generation in filter(None, (own.get("generation", "0"), own.get("building"))):
        new.index(int(generation)).drop()
    new.replace(contents())
    try:
        _copy_index(old, new, int(own.get("latest", 0)) + 1, progress)
    except DAMAGE as error:
        raise _damaged(old, error) from None


def _copy_index(old: Store, new: Store, generation: int, progress: Progress) -> None:
    """Each store files the items in its own way. No text is embedded again."""
    settings = old.settings(AREA)
    source, target = old.index(int(settings.get("generation", 0))), new.index(generation)
    width = len(bytes.fromhex(settings.get("probe", ""))) // 4
    target.create(width)
    done, total = 0, source.count("items")
    for page in pages_of(source):
        vectors = source.vectors_of(page) if width else {}
        target.add([Filing(f, exact_names(f.item), vectors.get(n, ())) for n, f in page.items()])
        progress("Indexing", done := done + len(page), total)
    target.settle()
    target.finish()
    for key, value in (("generation", generation), ("latest", generation), ("building", "")):
        new.set(AREA, key, str(value))
    new.clear(CHANGED)


def _damaged(store: Store, error: Exception) -> InputError:
    cause = f"its search index cannot be copied ({error})"
    return refusal("store-damaged", store.location, cause, "run `reindex` first")
