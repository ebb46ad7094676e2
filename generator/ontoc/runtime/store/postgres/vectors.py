"""The vectors of a PostgreSQL store, and pgvector's index of them."""

import json
import struct
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from math import isqrt
from typing import Any

from ...errors import InputError, refusal
from ..index import SHELVES, Filing
from .layout import Schema, as_table

EXACT = 4_000
"""Up to this many vectors are all compared with a query, which is as quick as the index."""

_OLDEST = (0, 8)
"""From this version, pgvector goes on searching until a filter has let enough through."""
_WIDEST = 4_000
"""pgvector indexes no longer vector."""
_GRAPH = "m = 24, ef_construction = 128"
"""With pgvector's defaults, no walk reaches some of the names that lie apart from the rest."""
_BREADTH, _MOST_BREADTH = 200, 1_000
"""How many candidates a walk of the index keeps. It grows with the root of the store's size."""
_MOST_MEMORY = 1 << 30
_WITHOUT = "or go without vectors, by `reindex --no-vectors`"


class Vectors:
    """A store that has no vectors needs no pgvector."""

    def __init__(self, schema: Schema, table: str) -> None:
        self._schema, self._table = schema, table

    def _rows(self, sql: str, *parameters: object) -> Iterator[Any]:
        return self._schema.execute(sql, parameters)

    def _pgvector(self) -> str:
        """The schema of its types, which is never searched, as it may hold anybody's tables."""
        schema = self._schema
        if not schema.pgvector:
            sql = """SELECT extnamespace::regnamespace::text, extversion FROM pg_extension
                WHERE extname = 'vector'"""
            [(name, version)] = list(self._rows(sql)) or self._install(sql)
            if tuple(map(int, version.split(".")[:2])) < _OLDEST:
                cause = f"vectors need pgvector {_OLDEST[0]}.{_OLDEST[1]}, and it has {version}"
                fix = f"upgrade it and run `ALTER EXTENSION vector UPDATE`, {_WITHOUT}"
                raise refusal("no-pgvector", schema.location, cause, fix)
            schema.pgvector = name
        return schema.pgvector

    def _install(self, then: str) -> Iterator[Any]:
        location = self._schema.location
        if not list(self._rows("SELECT FROM pg_available_extensions WHERE name = 'vector'")):
            fix = f"install pgvector on the server, {_WITHOUT}"
            raise refusal("no-pgvector", location, "vectors need pgvector, and it has none", fix)
        # In a store's own schema it would go with that, and take other stores' vectors along.
        self._rows("CREATE EXTENSION IF NOT EXISTS vector SCHEMA public")
        try:
            return self._rows(then)
        except InputError as error:
            cause = f"vectors need pgvector: {error.diagnostics[0].cause}"
            fix = f"have a superuser run `CREATE EXTENSION vector` in this database, {_WITHOUT}"
            raise refusal("no-pgvector", location, cause, fix) from None

    # Writing

    def create(self, width: int) -> None:
        table, self._schema.pgvector = self._table, ""
        kind = f"{self._pgvector()}.vector({width:d})" if width else "text"
        self._schema.script(
            f"""CREATE TABLE {table} (item bigint, place int, shelf int, vector {kind},
                PRIMARY KEY (item, place));
            ALTER TABLE {table} ALTER vector SET STORAGE MAIN;
            CREATE INDEX {table}_by_shelf ON {table} (shelf)"""
        )

    def _width(self) -> int:
        sql = "SELECT atttypmod FROM pg_attribute WHERE attrelid = ?1::regclass AND attname = ?2"
        [(width,)] = self._rows(sql, self._table, "vector")
        return int(width)

    def are_indexed(self) -> bool:
        [(has_index,)] = self._rows("SELECT to_regclass(?1) IS NOT NULL", f"{self._table}_nearest")
        return has_index or not 0 < self._width() <= _WIDEST

    def index(self) -> None:
        """It compares halves of the numbers, which halves its size and leaves the order."""
        if self.are_indexed():
            return
        table, pgvector, width = self._table, self._pgvector(), self._width()
        [(count,)] = self._rows(f"SELECT count(*) FROM {table}")
        # Once the graph no longer fits in this memory, the rest takes many times as long.
        memory = min(count * (2 * width + 1_000), _MOST_MEMORY) // 1_024
        [(usual,)] = self._rows(
            "SELECT setting::int FROM pg_settings WHERE name = 'maintenance_work_mem'"
        )
        # Workers would need as much shared memory, of which a container has little.
        self._schema.script(
            f"""SET LOCAL maintenance_work_mem = {max(memory, usual):d};
            SET LOCAL max_parallel_maintenance_workers = 0; SET LOCAL statement_timeout = 0;
            CREATE INDEX {table}_nearest ON {table}
            USING hnsw ((vector::{pgvector}.halfvec({width:d})) {pgvector}.halfvec_ip_ops)
            WITH ({_GRAPH})"""
        )

    def add(self, filings: dict[int, Filing]) -> None:
        rows = [
            (item, place, item % SHELVES, _text(vector))
            for item, each in filings.items()
            for place, vector in enumerate(each.vectors)
        ]
        if rows:
            source, columns = as_table(rows)
            sql = f"""INSERT INTO {self._table} SELECT a, b, c, d::{self._pgvector()}.vector
                FROM {source} AS new (a, b, c, d)"""
            self._rows(sql, *columns)

    # Reading

    def of(self, items: Iterable[int]) -> dict[int, list[bytes]]:
        found: dict[int, list[bytes]] = {}
        sql = f"SELECT item, vector::text FROM {self._table} WHERE item = ANY(?1) ORDER BY 1, place"
        for item, text in self._rows(sql, list(items)):
            numbers = json.loads(text, parse_int=float)
            found.setdefault(item, []).append(struct.pack(f"<{len(numbers)}f", *numbers))
        return found

    def _distance(self, kind: str = "vector") -> str:
        """The cosine with the first parameter, negated. That is parsed only once."""
        pgvector = self._pgvector()
        kind = f"{pgvector}.{kind}"
        return f"(vector::{kind} OPERATOR({pgvector}.<#>) (SELECT ?1::{kind}))"

    def cosines(self, query: bytes, items: Collection[int]) -> dict[int, float]:
        sql = f"""SELECT item, -min({self._distance()}) FROM {self._table}
            WHERE item = ANY(?2) GROUP BY item"""
        return dict(self._rows(sql, _text(query), list(items)))

    def nearest(
        self, query: bytes, shelves: Collection[int] | None, limit: int, least: float
    ) -> dict[int, float]:
        table, width, text = self._table, len(query) // 4, _text(query)
        chosen = [] if shelves is None else [list(shelves)]
        some = f"SELECT FROM {table} {'WHERE shelf = ANY(?1)' * len(chosen)} OFFSET {EXACT}"
        [(are_many, last)] = self._rows(
            f"SELECT EXISTS ({some}), (SELECT coalesce(max(item), 0) FROM {table})", *chosen
        )
        is_exact = width > _WIDEST or not are_many
        breadth = min(max(2 * isqrt(last // SHELVES), _BREADTH), _MOST_BREADTH)
        # An item has several vectors, and a walk that goes on for a filter gives them out of order.
        wanted = max(2 * limit, 0 if is_exact else breadth // 4)
        while True:
            if is_exact := is_exact or wanted > _MOST_BREADTH:
                shelf, order = "shelf", "2, 1"
            else:
                self._rows("SET LOCAL hnsw.iterative_scan = relaxed_order")
                self._rows(f"SET LOCAL hnsw.ef_search = {max(wanted, breadth):d}")
                shelf, order = "shelf + 0", self._distance(f"halfvec({width:d})")
            sql = f"""SELECT item, {self._distance()} FROM {table}
                {f"WHERE {shelf} = ANY(?3)" * len(chosen)} ORDER BY {order} LIMIT ?2"""
            rows = sorted((far, item) for item, far in self._rows(sql, text, wanted, *chosen))
            near = [(item, -far) for far, item in rows if -far >= least]
            if len(rows) < wanted and not is_exact:
                is_exact = True  # The walk gave up before it had found enough on these shelves.
            elif len(items := dict(near)) >= limit or len(near) < wanted:
                best = dict(reversed(near))
                return {item: best[item] for item in islice(items, limit)}
            else:
                wanted *= 4


def _text(vector: bytes) -> str:
    """Nine digits give back the very same 32 bits."""
    count = len(vector) // 4
    return f"[{','.join(['%.9g'] * count)}]" % struct.unpack(f"<{count}f", vector)
