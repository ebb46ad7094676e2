"""Versions of entities, by which a write is refused if another came first."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NoReturn

from ..service.access import Actor
from ..service.edits import Edit
from ..service.identity import digest
from ..service.states import exact, triples_about
from ..service.tables import graph_tables
from ..service.views import View, fault, refuse
from ..store.interface import Record, Store
from ..values.forms import Document
from ..vocabulary import vocabulary
from .glances import Glance, nested_in

ANY = "any"
"""In place of a version, it overwrites whatever is there."""

_SUBJECTS = {"link": ("subject",), "unlink": ("subject",), "merge": ("keep", "duplicate")}
"""The arguments that name what a tool changes, where that is not `id`."""


def _content(view: View, node: str) -> str:
    family = (node, *nested_in(view, node))
    facts = (t for each in family for t in triples_about(each, view.facts.outgoing(each)))
    return digest(json.dumps(sorted(map(exact, facts))))


def version_of(store: Store, view: Glance, node: str) -> str:
    """It changes with any fact of the entity, or of one that nests in it.

    A hub is too large to read for that, so its version is the moment at which it was seen.
    """
    if view.is_whole((node, *nested_in(view, node))):
        return _content(view, node)
    return f"{digest(node)}-{store.last_number()}"


def _records(edit: Edit, nodes: Iterable[str]) -> Iterator[Record]:
    names = (name for node in nodes for name in edit.before.aliases.names(node))
    return (record for name in names for record in edit.store.records(name))


def _latest(records: Iterable[Record]) -> int:
    return max((each.removed or each.added for each in records), default=0)


def _conflict(node: str, message: str, hint: str, path: str | None = None) -> NoReturn:
    refuse(fault("conflict", node, message, hint, path=path))


def require_version(edit: Edit, node: str, versions: Sequence[str]) -> None:
    """Refuse unless one of the versions is the entity's, as it was before the edit."""
    view = View(edit.before)
    if ANY in versions or _content(view, node) in versions:
        return
    moments = (re.fullmatch(rf"{digest(node)}-([0-9]{{1,18}})", each) for each in versions)
    seen = max((int(each[1]) for each in moments if each), default=None)
    if seen is None or _latest(_records(edit, (node, *nested_in(view, node)))) > seen:
        message = "someone has changed this entity since you read it"
        _conflict(node, message, "read it again, and redo your change")


class Precondition:
    """What a write tool is held to over HTTP.

    With versions, each entity that it changes must have one of them. Without, it may not
    overwrite what another has written, since nothing shows that the caller has seen that.
    """

    def __init__(self, actor: Actor, versions: Sequence[str]) -> None:
        self._actor = actor
        self._versions = versions
        self._current: set[str] = set()

    def __call__(self, edit: Edit, tool: str, arguments: Document) -> None:
        kind, *terms = graph_tables()["tools"].get(tool, [tool])
        for key in () if kind in ("create", "revert") else _SUBJECTS.get(kind, ("id",)):
            node = edit.before.aliases.resolve(vocabulary().expand(str(arguments[key])))
            if node in self._current or not edit.before.outgoing(node):
                continue
            if self._versions:
                require_version(edit, node, self._versions)
                self._current.add(node)
            elif kind in ("update", "delete"):
                self._refuse_overwriting(edit, node, terms[:1])

    def _refuse_overwriting(self, edit: Edit, node: str, paths: Sequence[str]) -> None:
        by_path: dict[str, list[Record]] = {}
        for record in _records(edit, [node]):
            by_path.setdefault(record.triple[1], []).append(record)
        # Nobody can have read the entity before it was there.
        born = min((each.added for found in by_path.values() for each in found), default=0)
        for path in paths or by_path:
            nested = _records(edit, nested_in(View(edit.before), node, [path]))
            if (number := _latest((*by_path.get(path, ()), *nested))) <= born:
                continue
            if next(edit.store.entries(number - 1, 1)).actor != self._actor.name:
                message = f"someone else changed {vocabulary().key(path)}, in transaction {number}"
                hint = "read the entity from /api/entity, and send its version as `?version=`"
                _conflict(node, message, hint, path)
