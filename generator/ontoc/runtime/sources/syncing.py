"""Brings the index of a store's mapped databases up to date, table by table."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

import sqlalchemy as sa

from ..errors import Diagnostic, InputError, refusal
from ..search.roles import role_of
from ..service.access import Actor
from ..service.identity import unique
from ..service.pipeline import Request, Service
from ..service.views import fault
from ..store.rows import SEPARATOR
from ..values import iris
from .catalogue import Catalogue
from .live import AREA, FORMAT, Synced, SyncedTable
from .mapping import Field, Table, databases_of
from .reading import Layout, LiveTable
from .spec import MappingFile
from .statements import Source, node_of, text_of

SMALL = 20_000
"""A table of up to this many rows is searched in its database, whatever indexes it has."""

_LABEL = 200
_AT_ONCE = 20_000
_REPEATED = 20


def sync(
    service: Service,
    actor: Actor,
    mapping: Path | None = None,
    progress: Callable[[str, int], object] = lambda _table, _rows: None,
) -> Synced:
    """A `mapping` replaces the store's, unless it does not fit the ontology or its databases."""
    actor.require("admin", "sync databases")
    request = Request(actor, "sync")
    with service.reading():
        settings = service.store.settings(AREA)
        base = settings.get("base") or service.settings["base"]
    if mapping:
        file = MappingFile(mapping)
        databases_of(file.spec, base, file.problem)
        if not file.spec.databases and not settings:
            raise refusal("no-mapping", mapping, "it has no `databases`", "`load` reads ledgers")
        text = file.spec.model_dump_json(by_alias=True, exclude_defaults=True, exclude={"ledgers"})
        settings |= {"format": FORMAT, "base": base, "mapping": text}
    elif not settings:
        raise refusal("no-mapping", "", "no database is mapped", "name a file with --mapping")
    catalogue, synced = Catalogue(settings), Synced([], [], [])
    try:
        reached = [source for source in catalogue.sources if _answers(source, synced.problems)]
        misfits = any(each.code == "database-schema" for each in synced.problems)
        if mapping and synced.problems and (misfits or not reached):
            raise InputError(*synced.problems)
        with service.writing(request, []):
            _record(service, request, settings)
        _adopt(service, request, catalogue)
        for live in catalogue.tables:
            try:
                if live.source in reached:
                    _sync_table(service, request, live, synced, progress)
                    _note_indexes(catalogue, live, synced.tables[-1].rows)
            except InputError as error:
                synced.problems.extend(error.diagnostics)
                reached.remove(live.source)
        with service.writing(request, []):
            _record(service, request, {"unindexed": json.dumps(sorted(catalogue.unindexed))})
    finally:
        for source in catalogue.sources:
            source.close()
    return synced


def _record(service: Service, request: Request, settings: dict[str, str]) -> None:
    """Keep what has changed, and have every process read the mapping again."""
    stored = service.store.settings(AREA)
    for key in (key for key in settings if stored.get(key) != settings[key]):
        service.store.set(AREA, key, settings[key])
        service.set("mapping", unique())
        if key == "mapping":
            service.log(request, {"added": 0, "removed": 0, "marks": [], "subjects": []})


def _answers(source: Source, problems: list[Diagnostic]) -> bool:
    """Whether a database is there, with every table and column that the mapping names."""
    known = len(problems)
    for table in source.tables.values():
        try:
            layout = Layout(source, table, table.fields)
            query = layout.selection.select(layout.columns or [sa.null()]).limit(0)
            source.database.fetch(source.database.compiled(query), {})
        except InputError as error:
            [problem] = error.diagnostics
            if problem.code != "database-schema":
                problems.append(problem)
                return False
            cause = problem.cause.replace(f"{source.spec_of(table).table or table.name}_1.", "")
            problems.append(problem._replace(place=f"{source.name}, {table.name}", cause=cause))
    return len(problems) == known


def _naming(live: LiveTable) -> list[Field]:
    """The fields by which a search finds a row."""
    named = (*live.source.spec_of(live.table).label, *live.table.spec.key)
    return [f for name in dict.fromkeys(named) for f in live.fields if f.column == name]


def _origins(live: LiveTable) -> dict[str, list[str]]:
    """The sets of the index that a table fills, each with its meaning."""
    table, labels = live.table, live.source.spec_of(live.table).label
    classes = (table.identity.class_iri,)
    paths = [
        iris.LABEL if f.column in labels and role_of(f.path, classes) == "text" else f.path
        for f in _naming(live)
    ]
    own = {live.source.origin(table): [] if table.is_join else [table.identity.class_iri, *paths]}
    return own | {live.source.origin(table, path): [] for path in table.links}


def _adopt(service: Service, request: Request, catalogue: Catalogue) -> None:
    """Empty what the mapping no longer has, or now means otherwise."""
    wanted = {name: m for live in catalogue.tables for name, m in _origins(live).items()}
    rows = service.store.rows
    with service.reading():
        stale = {name: m for name, m in rows.origins().items() if wanted.get(name) != m}
    for origin, meaning in stale.items():
        with service.reading():
            rows.clear_stages(1)
        _follow(service, request, origin, 0, is_searched=bool(meaning))
    with service.writing(request, []):
        for origin in stale:
            rows.forget(origin)
        for origin, meaning in wanted.items():
            rows.declare(origin, meaning)


def _follow(
    service: Service, request: Request, origin: str, stage: int, *, is_searched: bool
) -> tuple[int, int]:
    """Make a set what was staged, in short transactions. Gives how many pairs came and went."""
    rows, done, added = service.store.rows, 0, 0
    with service.reading():
        rows.compare(origin, stage)
    while True:
        with service.writing(request, []):
            if not (batch := rows.differences(done, _AT_ONCE)):
                return added, done - added
            rows.apply(origin, batch)
            done = batch[-1].number
            added += sum(each.is_added for each in batch)
            if is_searched:
                aliases = service.aliases()
                service.indexer.follow((each.first for each in batch), aliases, aliases)


def _sync_table(
    service: Service,
    request: Request,
    live: LiveTable,
    synced: Synced,
    progress: Callable[[str, int], object],
) -> None:
    source, table, identity = live.source, live.table, live.table.identity
    layout, rows = Layout(source, table, _naming(live)), service.store.rows
    own, *origins = _origins(live)
    statement = source.database.compiled(layout.selection.select(layout.columns))
    read = keyless = 0

    def label(row: Sequence[object]) -> str:
        texts = ("" if row[i] is None else text_of(f, row[i])[:_LABEL] for f, i in layout.fields)
        return SEPARATOR.join(texts)

    with service.reading():
        rows.clear_stages(1 + len(origins))
    for batch in source.database.stream(statement):
        nodes = [(node, row) for row in batch if (node := node_of(identity, row[layout.identity]))]
        read, keyless = read + len(batch), keyless + len(batch) - len(nodes)
        with service.reading():
            rows.stage(0, () if table.is_join else ((node, label(row)) for node, row in nodes))
            for stage, (_, link, at) in enumerate(layout.links, start=1):
                rows.stage(stage, ((to, n) for n, row in nodes if (to := node_of(link, row[at]))))
        progress(table.name, read)
    links = [_follow(service, request, o, n, is_searched=False) for n, o in enumerate(origins, 1)]
    _follow(service, request, own, 0, is_searched=True)
    with service.reading():
        changes, repeated = rows.tally(), rows.repeated(0, _REPEATED)
        rows.clear_stages(0)
    linked = sum(added for added, _ in links), sum(removed for _, removed in links)
    synced.tables.append(SyncedTable(source.name, table.name, read, *changes, *linked))
    where = f"{source.name}, {table.name}"
    if keyless:
        message = f"{where}: the key is null in {keyless:,} of the rows, which are left out"
        synced.faults.append(fault("no-key", "", message, "fill it in, or map another key"))
    for node in repeated:
        message = f"{where}: several rows have this key, and are read as one entity"
        synced.faults.append(fault("key", node, message, "map a key that tells them apart"))


def _note_indexes(catalogue: Catalogue, live: LiveTable, size: int) -> None:
    source, table = live.source, live.table
    leading = _leading_columns(source, table) if table.links and size > SMALL else None
    for path, link in table.links.items():
        columns = {ours for ours, _ in link.on} or {part.column for part in link.parts}
        is_slow = leading is not None and columns.isdisjoint(leading)
        (catalogue.unindexed.add if is_slow else catalogue.unindexed.discard)(
            source.origin(table, path)
        )


def _leading_columns(source: Source, table: Table) -> set[str | None]:
    spec = source.spec_of(table)
    name, schema = spec.table or table.name, spec.schema_name
    with source.database.guarded():
        inspector = sa.inspect(source.database.engine)
        indexes = inspector.get_indexes(name, schema, include_auto_indexes=True)
        key = inspector.get_pk_constraint(name, schema)["constrained_columns"]
    return {*key[:1], *(index["column_names"][0] for index in indexes)}
