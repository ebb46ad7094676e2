"""The `rules` package: a module of checks for each class, and the functions that call them."""

from collections import defaultdict
from typing import TypeAlias

from ...model.documents import DocumentClass, DocumentSchema, Stated
from ...model.outlines import Narrowing
from ...schema import assertions as a
from ..languages import python as py
from ..phrases import clipped
from ..python.annotations import Symbols
from ..python.packages import lazy_package, shards
from .outlines import Outlines
from .phrases import Wording
from .statements import Site, Statements, block, check_name, is_tag

GRAPH_CHECK = "_graph:check_node"

_Table: TypeAlias = dict[str, list[Stated]]
"""What a class's `MEMBERS` checks of each key."""

_ABOUT = "The checkers. `check_<class>` gives the violations of a document of that class."
_MAX_SOURCE = 200
_FEW = 3
"""With more members than this, a class looks up the keys that a value has."""
_LOCALS = ("value", "at", "report", "key", "item", "index", "name", "count", "seen", "check")
# The same value may be tested twice, by two axioms.
_DIRECTIVE = (
    "# pyright: reportUnnecessaryIsInstance=false, reportUnnecessaryComparison=false\n"
    "# pyright: reportPrivateUsage=false\n"
    "# ruff: noqa: SIM102, RUF100"
)
_GRAPH = '''"""The check that a graph runs on each of its nodes."""

from .._runtime.trees.checking import check_node

__all__ = ["check_node"]
'''


def check_files(schema: DocumentSchema, symbols: Symbols) -> dict[str, str]:
    tables: dict[str, _Table] = {}
    wording, narrowing = Wording(schema), Narrowing(schema)
    files = {
        f"rules/_documents/{symbols.modules[iri]}.py": _ClassWriter(
            wording, symbols, of, tables
        ).text(narrowing)
        for iri, of in schema.classes.items()
    }
    homes = {check_name(schema, iri): symbols.modules[iri] for iri in schema.classes}
    about = "The constraints of each class, as code."
    files |= lazy_package("rules/_documents/", about, homes, depth=2)
    return files | {"rules/_graph.py": _GRAPH} | _entry_points(schema)


def _entry_points(schema: DocumentSchema) -> dict[str, str]:
    classes = {f"check_{of.term.names.snake}": of for of in schema.models.values()}
    homes = {
        n: "_public" + home.removeprefix("_check") for n, home in shards(classes, "check").items()
    }
    modules = {home: py.Module(_ABOUT) for home in homes.values()}
    for name, of in sorted(classes.items()):
        module = modules[homes[name]]
        returns = f" -> list[{module.use('.._runtime.checking.violations', 'Violation')}]:"
        arguments = ["entity", py.string(check_name(schema, of.term.iri))]
        arguments += [py.string(of.layout.identifier)] * bool(of.layout.identifier)
        about = (
            f"The violations of a model or a JSON value as {of.term.names.json}. It needs no graph."
        )
        lines = [
            py.call(f"def {name}", ["entity: object", "graph: object = None"], tail=returns),
            py.docstring(about),
            py.call(
                f"return {module.use('.._runtime.trees.checking', 'check')}", arguments, py.INDENT
            ),
        ]
        module.blocks.append("\n".join(lines))
    files = {f"rules/{home}.py": module.text() for home, module in modules.items()}
    return files | lazy_package("rules/", _ABOUT, homes)


def _member(stated: Stated) -> a.Member | None:
    match stated.assertion:
        case a.Member() as member:
            return member
        case a.Advised(a.Member(key, of)):
            return a.Member(key, a.Advised(of))
        case _:
            return None


class _ClassWriter:
    def __init__(
        self, wording: Wording, symbols: Symbols, of: DocumentClass, tables: dict[str, _Table]
    ) -> None:
        schema = wording.schema
        self._schema, self._symbols, self._of, self._tables = schema, symbols, of, tables
        self._name = check_name(schema, of.term.iri)
        about = f"The constraints of {of.term.names.json}."
        self._module = py.Module(about, [self._name, "MEMBERS", "outline", *_LOCALS])
        self._module.directives.append(_DIRECTIVE)
        self._write = Statements(wording, self._module)

    def text(self, narrowing: Narrowing) -> str:
        of, write = self._of, self._write
        members: defaultdict[str, list[Stated]] = defaultdict(list)
        for each in of.stated:
            if member := _member(each):
                members[member.key].append(each)
        is_wide = len(members) > _FEW
        rest = [
            each for each in of.stated if not (is_wide and _member(each)) or is_tag(each.assertion)
        ]
        loop = self._loop(members, rest) if is_wide else []
        beside = [each.assertion for group in members.values() for each in group] if is_wide else []
        parts = [(each.assertion, self._source(each)) for each in rest]
        body = write.together(parts, Site(""), beside=beside, members=loop)
        write.define(self._name, [*self._dispatch(), *body])
        if own := narrowing.split(of.term.iri):
            parents = {
                self._home(iri): parent
                for iri in of.term.parents
                if (parent := narrowing.split(iri)) and parent.fields.keys() <= own.fields.keys()
            }
            self._module.blocks.append(Outlines(narrowing, write).of_class(own, parents))
        return self._module.text()

    def _home(self, iri: str) -> str:
        return self._module.use(".", self._symbols.modules[iri])

    def _source(self, stated: Stated) -> str:
        text = clipped(self._schema.model.schema.axioms[stated.axiom].text, _MAX_SOURCE)
        return self._module.constant(f"_AXIOM_{stated.axiom.upper()}", py.string(text))

    def _dispatch(self) -> list[str]:
        """A document that names a subclass is held to that."""
        of, schema = self._of, self._schema
        below = {text: iri for text, iri in of.designated.items() if iri != of.term.iri}
        if not below:
            return []
        entries = [
            f"{py.string(t)}: {py.string(check_name(schema, iri))}" for t, iri in below.items()
        ]
        table = self._module.constant("_SUBCLASSES", py.call("", entries, ends="{}"))
        find = self._write.use("trees.checking", "check_designated")
        key = py.string(of.layout.designator)
        return block(
            f"if subclass := {find}(value, {key}, {table}):", ["return subclass(value, at, report)"]
        )

    def _loop(self, members: dict[str, list[Stated]], rest: list[Stated]) -> list[str]:
        """Check each key that is there. It takes from `rest` what it says of other keys."""
        write = self._write
        self._table(members)
        lines = block("if check := MEMBERS.get(key):", ["check(item, (at, key), report)"])
        for each in rest:
            other = each.assertion
            if (
                other is a.OtherMembers((*self._of.fields,), (), a.NEVER)
                and members.keys() == self._of.fields.keys()
            ):
                lines += block(
                    "else:", write.other(a.NEVER, Site(self._source(each)).below("key"), "MEMBERS")
                )
                rest.remove(each)
                break
        return block("for key, item in value.items():", lines)

    def _table(self, members: dict[str, list[Stated]]) -> None:
        module, write = self._module, self._write
        parents = [
            p
            for p in self._of.term.parents
            if p in self._tables and self._tables[p].keys() <= members.keys()
        ]
        inherited = {key: own for p in parents for key, own in self._tables[p].items()}
        entries = [f"**{self._home(p)}.MEMBERS" for p in parents]
        for key, stated in members.items():
            if inherited.get(key) != stated:
                own = ((_member(each), each) for each in stated)
                parts = [(p, self._source(each)) for m, each in own if m for p in a.conjuncts(m.of)]
                term = self._schema.properties.get(key)
                name = module.fresh(f"_of_{term.names.snake if term else 'key'}")
                write.note(a.every(part for part, _ in parts), name)
                entries.append(
                    f"{py.string(key)}: {write.define(name, write.together(parts, Site('')))}"
                )
        typed = f"MEMBERS: dict[str, {write.use('trees.reports', 'Check')}] = "
        module.blocks.append(py.call(typed, entries, ends="{}"))
        self._tables[self._of.term.iri] = members
