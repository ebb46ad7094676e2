"""Query plans: checked against the mapping and the caller's role, and run as one SELECT."""

import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import Any

import sqlalchemy as sa

from ..errors import suggestion
from ..rules.outcomes import json_value
from ..server.pages import fitting, limit_of, offset_of, page
from ..service.access import Actor
from ..service.identity import digest
from ..service.pipeline import Result
from ..service.views import term_for
from ..values import iris
from ..values.forms import Document, Form, Json, is_document, listed
from ..values.terms import ILL_FORMED, Literal, spelling
from ..vocabulary import vocabulary
from .databases import SECONDS
from .mapping import MOMENTS, NUMBERS, Field, Table, bare_field
from .paths import Access, Paths, Value, refuse_plan
from .statements import (
    Expression,
    Source,
    bound,
    node_of,
    parameter,
    terms_of,
)

MAX_VALUES = 100
CHARACTERS = 2_000
"""A longer value is cut, by the database."""

_ORDERINGS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_FUNCTIONS: dict[str, Callable[[Any], Any]] = {
    "sum": sa.func.sum,
    "avg": sa.func.avg,
    "min": sa.func.min,
    "max": sa.func.max,
}


def run(sources: Sequence[Source], actor: Actor, plan: Document) -> Result:
    """The rows that a plan asks for. With no class and no table, what can be asked for."""
    accesses = [Access(source, actor) for source in sources]
    tables = [(a, table) for a in accesses for table in a.tables.values() if not table.is_join]
    name, wanted, terms = str(plan.get("class_name") or ""), plan.get("table"), vocabulary()
    if not name and not wanted:
        return page("tables", tables, lambda each: each[0].described(each[1]), plan)
    found = {
        f"{access.source.name}.{table.name}": (access, table)
        for access, table in tables
        if (not name or table.identity.class_iri == terms.class_iri(name))
        and wanted in (None, table.name, f"{access.source.name}.{table.name}")
    }
    if not found:
        names = (terms.class_name(table.identity.class_iri) for _, table in tables)
        hint = suggestion(name, names) or "call this tool with no arguments to see those that are"
        refuse_plan("unknown-class", "class_name", "no such table is mapped for your role", hint)
    if len(found) > 1:
        hint = f"name one as `table`: {', '.join(found)}"
        refuse_plan("ambiguous", "table", f"several tables hold {name or wanted}", hint)
    [(access, table)] = found.values()
    return _Plan(access, table).run(plan)


class _Plan:
    def __init__(self, access: Access, table: Table) -> None:
        self._access, self._table = access, table
        self._paths = Paths(access, table)
        self._selection = self._paths.selection
        self._is_sqlite = self._selection.is_sqlite
        self._parameters: dict[str, object] = {}

    def run(self, plan: Document) -> Result:
        groups = {path: self._paths.value(path) for path in map(str, listed(plan.get("group_by")))}
        totals = dict(self._total(each) for each in _documents(plan, "aggregates"))
        is_summary = bool(groups or totals)
        paths = list(map(str, listed(plan.get("select"))))
        if is_summary and not set(paths) <= groups.keys():
            refuse_plan(
                "shape", "select", "a summary shows only its groups", "move these to group_by"
            )
        shown = groups | totals if is_summary else self._shown(paths)
        _refuse_double_counting(groups, totals)
        conditions = [self._filter(each) for each in _documents(plan, "where")]
        ranks = [
            rank
            for key in listed(plan.get("order_by"))
            for rank in self._rank(key, shown, is_summary)
        ]
        # Pages follow on from each other only in an order that leaves no ties.
        settling = groups if is_summary else {"id": shown["id"]} if "id" in shown else {}
        plural = [value for value in shown.values() if value.fans and not is_summary]
        ranks += [column for value in (*settling.values(), *plural) for column in value.columns]
        columns = [c for value in shown.values() for c in self._fetched(value)]
        limit, offset = limit_of(plan, 50), offset_of(plan)
        query = self._selection.select(columns).where(*conditions).order_by(*ranks)
        query = query.group_by(*(column for value in groups.values() for column in value.columns))
        database = self._access.source.database
        statement = database.compiled(query.limit(limit + 1).offset(offset))
        statement = statement._replace(parameters={**statement.parameters, **self._parameters})
        with closing(database.stream(statement, SECONDS)) as batches:
            found = next(batches, list[Sequence[object]]())
        origin = f"{self._access.source.name}.{self._table.name}"
        rows, more = fitting(found, lambda row: self._row(origin, row, shown), limit)
        cursor = {"next_cursor": str(offset + len(rows))} if more else {}
        return {"table": origin, "rows": rows, **cursor}

    def _shown(self, paths: Sequence[str]) -> dict[str, Value]:
        own = [key for key, (join, _) in self._access.links(self._table).items() if not join]
        paths = paths or [*self._access.fields(self._table), *own]
        return {
            p: self._paths.value(p) for p in (*["id"] * bool(self._table.identity.parts), *paths)
        }

    def _fetched(self, value: Value) -> Iterator[Expression]:
        for column, part in zip(value.columns, value.parts, strict=True):
            shown = self._selection.shown(column, array=part.spec.array)
            is_long = part.kind in ("string", "hexBinary") and not part.spec.array
            cut = sa.func.substr(shown, 1, CHARACTERS + 2)
            yield (cut if is_long and not value.reference else shown).label(None)

    def _single(self, path: str, value: Value, purpose: str) -> tuple[Expression, Field]:
        if value.reference or value.parts[0].spec.array:
            refuse_plan("shape", path, f"{path} cannot be {purpose}", "name a field with one value")
        return value.columns[0], value.parts[0]

    def _total(self, asked: Document) -> tuple[str, Value]:
        function, path = str(asked["function"]), str(asked.get("property") or "")
        name = f"{function}({path})" if path else function
        value = self._paths.value(path) if path or function != "count" else Value([], [])
        if function == "count":
            count = sa.func.count(*value.columns[:1])
            return name, Value([count], [bare_field("", iris.INTEGER)], None, value.fans)
        column, field = self._single(path, value, "aggregated")
        if field.kind not in (
            NUMBERS if function in ("sum", "avg") else (*NUMBERS, *MOMENTS, "time", "string")
        ):
            refuse_plan(
                "shape", path, f"{path} has no {function}", "name a field that holds numbers"
            )
        total = _FUNCTIONS[function](
            sa.cast(column, sa.Numeric) if field.kind in NUMBERS else column
        )
        if function in ("min", "max"):
            return name, Value([total], [field], None, value.fans)
        if field.kind == "decimal" and self._is_sqlite:
            total = sa.func.round(total, 10)  # It adds in binary.
        datatype = iris.DECIMAL if field.kind in ("integer", "decimal") else iris.DOUBLE
        return name, Value([total], [bare_field("", datatype)], None, value.fans)

    def _rank(self, key: object, shown: dict[str, Value], is_summary: bool) -> list[Expression]:
        path = str(key).removeprefix("-")
        if is_summary and path not in shown:
            hint = f"order by one of {', '.join(shown)}"
            refuse_plan("shape", "order_by", f"the summary does not show {path[:200]}", hint)
        value = shown.get(path) or self._paths.value(path)
        if not value.fans <= {fan for each in shown.values() for fan in each.fans}:
            refuse_plan("shape", "order_by", f"{path} has many values", "select it too")
        ordered = map(self._selection.ordered, value.columns, value.parts)
        return [(each.asc() if path == key else each.desc()).nulls_last() for each in ordered]

    def _filter(self, asked: Document) -> Expression:
        """Some value of the path compares so. For `!=`, none is equal."""
        path, comparison, given = str(asked["property"]), str(asked["op"]), asked.get("value")
        given = asked.get("values") if given is None else given
        apart = Paths(self._access, self._table)
        if (value := apart.value(path)).fans:
            # Asked apart, a link to many repeats no row.
            pairs = zip(apart.value("id").columns, self._paths.value("id").columns, strict=True)
            met = self._condition(path, value, comparison, given)
            rows = apart.selection.select([sa.null()]).where(met, *(a == b for a, b in pairs))
            holds: Expression = rows.exists()
        else:
            holds = self._condition(path, self._paths.value(path), comparison, given)
        is_negated = comparison == "!=" or (comparison == "exists" and given is False)
        return sa.not_(sa.func.coalesce(holds, sa.false())) if is_negated else holds

    def _condition(self, path: str, value: Value, comparison: str, given: object) -> Expression:
        if comparison == "exists":
            return sa.and_(*(column.is_not(None) for column in value.columns))
        if given is None or given == []:
            refuse_plan("shape", path, f"{comparison} takes a value", "give one, or use exists")
        if comparison in ("=", "!=", "in"):
            if len(listed(given)) > MAX_VALUES:
                refuse_plan(
                    "too-large", path, f"a condition takes {MAX_VALUES} values", "give fewer"
                )
            return sa.or_(*(self._equal(path, value, each) for each in listed(given)))
        column, field = self._single(path, value, f"compared by {comparison}")
        if field.kind in ("boolean", "hexBinary"):
            refuse_plan("shape", path, f"{path} has no order", "compare it by =")
        name = f"v{len(self._parameters)}"
        if comparison == "contains":
            escaped = _storable(path, str(given)).replace("/", "//").replace("%", "/%")
            self._parameters[name] = "%" + escaped.replace("_", "/_") + "%"
            return sa.cast(column, sa.Text).ilike(parameter(name), escape="/")
        self._parameters[name] = self._text(path, field, given)
        ordered = self._selection.ordered
        # Beside a number, a column compares as one, and so keeps the use of its index.
        column = column if field.kind in NUMBERS else ordered(column, field)
        result: Expression = _ORDERINGS[comparison](column, ordered(parameter(name), field))
        return result

    def _equal(self, path: str, value: Value, given: object) -> Expression:
        if not value.reference:
            texts: Sequence[str] | None = [self._text(path, value.parts[0], given)]
        elif (
            texts := value.reference.texts(vocabulary().expand(_storable(path, str(given))))
        ) is None:
            hint = f"give an id such as {value.reference.prefix}…"
            refuse_plan("shape", path, f"{given!r:.200} is no id that {path} could have", hint)
        conditions: list[Expression] = []
        for column, part, text in zip(value.columns, value.parts, texts or (), strict=True):
            name = f"v{len(self._parameters)}"
            self._parameters |= bound(part, _storable(path, text), name, is_sqlite=self._is_sqlite)
            conditions.append(self._selection.equals(column, part, name))
        return sa.and_(*conditions)

    def _text(self, path: str, field: Field, given: object) -> str:
        text = spelling(term_for(field.path, given))[1]
        if field.kind == "dateTime" and len(text) == len("2024-03-31"):
            text += "T00:00:00"
        datatype = iris.XSD + ("decimal" if field.kind == "integer" else field.kind)
        if field.kind != "string" and Literal(text, datatype).space == ILL_FORMED:
            refuse_plan(
                "datatype", path, f"{given!r:.200} is no {field.kind}", f"give a {field.kind}"
            )
        return _storable(path, text)

    def _row(self, origin: str, row: Sequence[object], shown: dict[str, Value]) -> Json:
        found: dict[str, Json] = {}
        start = 0
        for key, value in shown.items():
            cells, field = row[start : start + len(value.parts)], value.parts[0]
            start += len(cells)
            if value.reference:
                found[key] = node_of(value.reference, cells)
                continue
            values = [_shown(field, term) for term in terms_of(field, cells[0])[:100]]
            found[key] = values if field.spec.array else next(iter(values), None)
        if not found.get("id"):  # An answer can then cite a summary's row too.
            found = {**found, "id": f"{origin}#{digest(repr((list(shown), row)))}"}
        return found


def _refuse_double_counting(groups: dict[str, Value], totals: dict[str, Value]) -> None:
    grouped = {fan for value in groups.values() for fan in value.fans}
    fans = {fan for value in totals.values() for fan in value.fans} - grouped
    for name, value in totals.items():
        if not name.startswith(("min", "max")) and (others := fans - value.fans):
            message = f"{name} would count a row once for each of its {min(others)}"
            refuse_plan("shape", "aggregates", message, "ask for these in plans of their own")


def _shown(field: Field, term: str | Literal) -> Json:
    if isinstance(term, str):
        return term
    if len(term.lexical) > CHARACTERS:
        return term.lexical[:CHARACTERS] + "…"
    return (
        json_value(field.path, term) if field.path else Form((field.datatype,), False).write(term)
    )


def _storable(path: str, text: str) -> str:
    if "\0" in text:
        refuse_plan("shape", path, "a value cannot hold a NUL character", "take it out")
    return text


def _documents(plan: Document, key: str) -> list[Document]:
    return [each for each in listed(plan.get(key)) if is_document(each)]
