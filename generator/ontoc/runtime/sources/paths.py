"""What a caller may name in a query plan, and the columns that a path stands for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NoReturn

from ..errors import suggestion
from ..service.access import ROLES, Actor, Role
from ..service.views import refuse
from ..tools.arguments import bad_argument
from ..values.forms import Json
from ..vocabulary import vocabulary
from .mapping import Field, Reference, Table
from .statements import Expression, Selection, Source

MAX_STEPS = 3
"""How many links a path may follow."""
MAX_JOINS = 12


def refuse_plan(code: str, key: str, message: str, hint: str) -> NoReturn:
    refuse(bad_argument(code, key, message, hint))


def _may(actor: Actor, role: Role) -> bool:
    return ROLES.index(actor.role) >= ROLES.index(role)


class Access:
    """What a caller may read of a database. The rest is as if it were not mapped."""

    def __init__(self, source: Source, actor: Actor) -> None:
        self.source, self._actor = source, actor
        tables = source.tables.items()
        self.tables = {name: t for name, t in tables if _may(actor, source.spec_of(t).role)}

    def fields(self, table: Table) -> dict[str, Field]:
        key = vocabulary().key
        return {key(f.path): f for f in table.fields if _may(self._actor, f.spec.role)}

    def links(self, table: Table) -> dict[str, tuple[Table | None, Reference]]:
        """Each with the join table that it goes through, if it does."""
        key = vocabulary().key
        joins = (each for each in self.tables.values() if each.identity.table == table.name)
        return {
            key(path): (None if holder is table else holder, link)
            for holder in (*joins, table)
            for path, link in holder.links.items()
        }

    def described(self, table: Table) -> Json:
        name = vocabulary().class_name
        return {
            "class_name": name(table.identity.class_iri),
            "table": f"{self.source.name}.{table.name}",
            "fields": {key: field.kind for key, field in self.fields(table).items()},
            "links": {key: name(link.class_iri) for key, (_, link) in self.links(table).items()},
        }


@dataclass(frozen=True)
class Value:
    """What a path stands for: a column, or those that name an entity."""

    columns: Sequence[Expression]
    parts: Sequence[Field]
    reference: Reference | None = None
    fans: frozenset[str] = frozenset()
    """The links on its way that lead to many, and so multiply rows."""


class Paths:
    """Follows paths from one table, joining each link once."""

    def __init__(self, access: Access, table: Table) -> None:
        self._access, self._table = access, table
        self.selection = Selection(access.source, table)
        self._joins: set[str] = set()

    def value(self, path: str) -> Value:
        selection, access = self.selection, self._access
        table, at, fans = self._table, selection.root, frozenset[str]()
        if len(steps := path.split(".")) > MAX_STEPS + 1:
            message = f"a path follows at most {MAX_STEPS} links"
            refuse_plan("too-deep", path[:200], message, "shorten it")
        for count, step in enumerate(steps, start=1):
            links, is_last = access.links(table), count == len(steps)
            fields = access.fields(table) if is_last else {}
            if step in fields:
                column, field = selection.decoded(at.c[fields[step].column], fields[step])
                return Value([column], [field], None, fans)
            if is_last and step == "id" and (identity := table.identity).parts:
                return Value(selection.parts(at, identity), identity.parts, identity, fans)
            if step not in links:
                message = f"{table.name} has no {'field' if is_last else 'link'} {step[:200]}"
                known = (*fields, *links)
                hint = suggestion(step, known) or f"it has: {', '.join(known)}"
                refuse_plan("unknown-field", path[:200], message, hint)
            (join, link), way = links[step], ".".join(steps[:count])
            self._joins.update([way] if join or not is_last else [])
            if len(self._joins) > MAX_JOINS:
                message = f"a plan joins at most {MAX_JOINS} links"
                refuse_plan("too-large", path, message, "ask for less")
            if join:
                at = selection.join(at, join, [(theirs, ours) for ours, theirs in join.identity.on])
                fans |= {way}
            if is_last:
                return Value(selection.parts(at, link), link.parts, link, fans)
            if link.table not in access.tables:
                message = f"{step} leads out of what this database shows you"
                refuse_plan("unknown-field", path, message, f"select {step}, and get that entity")
            table = access.tables[link.table]
            at = selection.join(at, table, link.on)
        raise AssertionError(path)
