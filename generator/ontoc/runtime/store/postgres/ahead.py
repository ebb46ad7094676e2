"""Reads what is likely to be asked next along with what is asked, since each query is a trip."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ...bulk import batches
from ...values import iris
from ...values.terms import Term, Triple
from ..database import Database, Row
from ..hubs import MANY, Hub
from ..interface import Description
from ..keys import value_key
from ..tables import Tables

_FIRST, _MOST = 16, 1_024
"""How many nodes of a group are read ahead at first, and at the most."""
_ROWS = 50_000
"""Reading ahead is given up at this many rows, as beside a hub. No more nodes are kept either."""
_USUAL = 64
"""Nodes that have more facts on average are read one by one."""
_HABITS = 32
_SCANNED = 2_000


class _Group:
    """Nodes that are mostly wanted together. The more of them are, the more are read at once."""

    def __init__(self, nodes: Iterable[str]) -> None:
        self._rest, self._size = iter(nodes), _FIRST

    def take(self) -> list[str]:
        size, self._size = self._size, min(2 * self._size, _MOST)
        return list(islice(self._rest, size))


class ReadingAhead(Tables):
    """All that it has read ahead is dropped by a write, and at the start of a transaction."""

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._absent: dict[str, bool] = {}
        """Nodes that had no facts, and whether they were asked for again, as classes are."""
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._groups: dict[str, _Group] = {}
        self._held: dict[str, Description] = {}
        self._habits = [node for node, is_habit in self._absent.items() if is_habit]
        self._scanned: list[tuple[str, dict[str, list[Term]]]] = []
        self._holders: dict[int, dict[str, list[Row]]] = {}

    def change(self, number: int, added: Iterable[Triple], removed: Iterable[Triple]) -> None:
        super().change(number, added, removed)
        self._start_afresh()

    def expect(self, nodes: Sequence[str]) -> None:
        if len(self._groups) > _ROWS:
            self._groups.clear()
        if 1 < len(nodes) <= _ROWS:
            self._groups |= dict.fromkeys(nodes, _Group(nodes))

    def _many(self, columns: str, where: str, most: int, *parameters: object) -> list[Row] | None:
        """The rows in order, unless there are too many."""
        sql = f"SELECT {columns} FROM facts WHERE {where} LIMIT ?{len(parameters) + 1}"
        rows = list(self._rows(sql, *parameters, most))
        return sorted(rows) if len(rows) < most else None

    def outgoing(self, node: str) -> Description:
        found = self._ahead(node)
        return self._noted(node, super().outgoing(node) if found is None else found)

    def some_outgoing(self, node: str, limit: int) -> Description:
        if (found := self._ahead(node)) is None:
            return self._noted(node, super().some_outgoing(node, limit))
        return self._noted(node, {path: values[:limit] for path, values in found.items()})

    def _ahead(self, node: str) -> Description | None:
        if node not in self._held:
            self._read_around(node)
        return self._held.pop(node, None)

    def _noted(self, node: str, found: Description) -> Description:
        """Learn from a description what is likely to be asked next."""
        if found:
            self._absent.pop(node, None)
            self.expect(() if isinstance(found, Hub) else _references([found]))
        else:
            self._absent[node] = self._absent.pop(node, None) is not None
            if len(self._absent) > _HABITS:
                del self._absent[next(iter(self._absent))]
        return found

    def _read_around(self, node: str) -> None:
        group, others, self._habits = self._groups.get(node), self._habits, []
        if not (others := [*others, *(group.take() if group else ())]):
            return
        where = self._database.among("subject", "?1", long=True)
        most = min(MANY + _USUAL * len(others), _ROWS)
        rows = self._many("subject, predicate, value, kind, lexical", where, most, [node, *others])
        if rows is not None:
            found: dict[str, dict[str, list[Term]]] = {each: {} for each in (node, *others)}
            for subject, predicate, *term in rows:
                found[subject].setdefault(self._name(predicate), []).append(self._term(*term))
            self._held = {**(self._held if len(self._held) < _ROWS else {}), **found}

    def instances(self, iri: str | None, after: str = "") -> Iterator[str]:
        names, size = super().instances(iri, after), 32
        while page := list(islice(names, size)):
            self.expect(page)
            yield from page
            size = min(2 * size, 8_192)

    def subjects(self, value: Term, predicate: str, limit: int = -1) -> Sequence[str]:
        found = super().subjects(value, predicate, limit)
        self.expect(found)
        return found

    def descriptions(self) -> Iterator[tuple[str, dict[str, list[Term]]]]:
        every = super().descriptions()
        for page in batches(every, _SCANNED):
            self._scanned, self._holders = page, {}
            self.expect(_references(facts for _, facts in page))
            yield from page

    def _having(self, value: str, path: int, limit: int, *, is_node: bool) -> Iterable[Row]:
        """A check that looks up one entity's key, or its referrers, will look up those of all."""
        if self._scanned and path not in self._holders:
            name = self._name(path)
            own = (each for _, facts in self._scanned for each in facts.get(name, ()))
            values = {each if isinstance(each, str) else value_key(each) for each in own}
            values = values if value in values else {node for node, _ in self._scanned}
            where = f"{self._database.among('value', '?1', long=True)} AND predicate = ?2"
            rows = self._many("subject, kind, lexical, value", where, _ROWS, list(values), path)
            held = self._holders[path] = {each: list[Row]() for each in values if rows is not None}
            for row in rows or ():
                held[row[3]].append(row[:3])
        if (rows := self._holders.get(path, {}).get(value)) is None:
            return super()._having(value, path, limit, is_node=is_node)
        return [row for row in rows if (not row[1]) == is_node][:limit]


def _references(descriptions: Iterable[Description]) -> list[str]:
    lists = (own for facts in descriptions for path, own in facts.items() if path != iris.TYPE)
    return list({value: None for own in lists for value in own if isinstance(value, str)})
