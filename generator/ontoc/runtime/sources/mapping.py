"""A mapping in the ontology's terms: which property a column holds, and how a row is named."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias
from urllib.parse import unquote

from ..errors import Diagnostic, InputError, suggestion
from ..service.identity import path_step
from ..service.tables import graph_tables
from ..values import iris
from ..values.datatypes import base_of
from ..values.forms import Unquoted
from ..values.terms import Literal, Term
from ..vocabulary import vocabulary
from .spec import ColumnSpec, LinkSpec, MappingSpec, StoredTableSpec, TableSpec

Problem: TypeAlias = Callable[[Sequence[str], str, str], Diagnostic]
"""Words a fault of the mapping, from the keys that lead to it, its cause and its fix."""

NUMBERS = ("integer", "decimal", "double", "float")
MOMENTS = ("date", "dateTime")


@dataclass(frozen=True)
class Field:
    """A column, and what its values mean. One that only identifies has no path."""

    column: str
    path: str
    datatype: str
    """Empty where the property has several, or takes references."""
    spec: ColumnSpec

    @cached_property
    def kind(self) -> str:
        """The local name of the datatype whose spelling the values share."""
        return base_of(self.datatype).removeprefix(iris.XSD) if self.datatype else "string"

    @cached_property
    def is_reference(self) -> bool:
        """Whether its values are entities."""
        return bool(self.path) and vocabulary().form(self.path).only_references

    def term(self, text: str) -> Term:
        if self.spec.language:
            return Literal(text, language=self.spec.language)
        if self.datatype:
            return Literal(text, self.datatype)
        terms = vocabulary()
        if not (form := terms.form(self.path)).only_references:
            return form.read(Unquoted(text) if form.named[1:] else text)
        return terms.expand(text) if iris.is_iri(terms.expand(text)) else Literal(text)


@dataclass(frozen=True)
class Reference:
    """How a row names an entity: itself, or one that it links to."""

    class_iri: str
    prefix: str
    parts: tuple[Field, ...]
    table: str = ""
    """The table that it leads to, if that is of the same source."""
    on: tuple[tuple[str, str], ...] = ()
    """Each column, with the one that it matches there."""
    is_indirect: bool = False
    """Whether the parts are columns of that table, since the row holds another of its keys."""
    split: str | None = None

    def node(self, texts: Sequence[str]) -> str:
        return self.prefix + "/".join(map(path_step, texts))

    def texts(self, node: str) -> list[str] | None:
        """The values of the key, if the id has this form."""
        if not self.parts or not node.startswith(self.prefix):
            return None
        texts = list(map(unquote, node[len(self.prefix) :].split("/")))
        return texts if len(texts) == len(self.parts) and self.node(texts) == node else None


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    spec: TableSpec
    identity: Reference
    fields: tuple[Field, ...]
    links: Mapping[str, Reference]

    @property
    def is_join(self) -> bool:
        return self.spec.subject is not None

    def columns(self) -> list[str]:
        """All that it reads."""
        references = (self.spec.subject, *self.spec.links.values())
        linking = (name for link in references if link for name in link.columns)
        return list(dict.fromkeys((*self.spec.key, *self.spec.columns, *linking)))


def resolve(
    specs: Mapping[str, TableSpec], base: str, place: Sequence[str], problem: Problem
) -> dict[str, Table]:
    """The tables of one source. It raises `InputError` with all that does not fit the ontology."""
    resolver = _Resolver(specs, base, place, problem)
    tables = {name: resolver.table(name) for name in specs}
    if resolver.problems:
        raise InputError(*dict.fromkeys(resolver.problems))
    return tables


def databases_of(spec: MappingSpec, base: str, problem: Problem) -> dict[str, dict[str, Table]]:
    return {
        name: resolve(database.tables, base, ("databases", name, "tables"), problem)
        for name, database in spec.databases.items()
    }


def stored_problem(keys: Sequence[str], cause: str, _fix: str) -> Diagnostic:
    """The `Problem` of the copy of a mapping that a store keeps."""
    fix = "correct the mapping's file, and run `sync --mapping FILE`"
    return Diagnostic("mapping", "the store's mapping", f"{'.'.join(keys)}: {cause}", fix)


def keys_of(iri: str) -> Iterator[tuple[str, list[str]]]:
    """The keys that hold for a class, each with the class that declares it."""
    declared, above = graph_tables()["keys"], vocabulary().ancestors((iri,))
    return ((owner, key) for owner in declared if owner in above for key in declared[owner])


def bare_field(column: str, datatype: str = iris.STRING) -> Field:
    return Field(column, "", datatype, ColumnSpec(property=""))


def _field(column: str, path: str, spec: ColumnSpec | None = None) -> Field:
    if not path:
        return bare_field(column)
    datatype = vocabulary().form(path).coerced or ""
    return Field(column, path, datatype, spec or ColumnSpec(property=path))


class _Resolver:
    def __init__(
        self, specs: Mapping[str, TableSpec], base: str, place: Sequence[str], problem: Problem
    ) -> None:
        self._specs, self._base, self._place, self._problem = specs, base, place, problem
        self.problems: list[Diagnostic] = []

    def _refuse(self, keys: Sequence[str], cause: str, fix: str = "") -> None:
        self.problems.append(self._problem((*self._place, *keys), cause, fix))

    def table(self, name: str) -> Table:
        spec = self._specs[name]
        links = {
            self._property(key, (name, "links", key)): self._link(link, (name, "links", key))
            for key, link in spec.links.items()
        }
        subject = spec.subject and self._link(spec.subject, (name, "subject"))
        if isinstance(spec, StoredTableSpec):
            self._check_stored(name, spec)
        elif any(each.role != "reader" for each in spec.columns.values()):
            self._refuse((name, "columns"), "what is loaded has no `role`", "leave the column out")
        return Table(name, spec, subject or self._identity(name), self._fields(name), links)

    def _check_stored(self, name: str, spec: StoredTableSpec) -> None:
        for column in spec.label:
            if column not in spec.columns:
                fix = suggestion(column, spec.columns)
                self._refuse((name, "label"), f"{column} is not among the columns", fix)
        shown = [*spec.key, *spec.label, *(c for link in spec.links.values() for c in link.columns)]
        for column, entry in spec.columns.items():
            if entry.role != "reader" and column in shown:
                cause = "ids, labels and links show this column to all who see the table"
                self._refuse((name, "columns", column), cause, "give the table the `role`")
            if entry.split or entry.digits or entry.unit:
                self._refuse(
                    (name, "columns", column), "`split`, `digits` and `unit` are a ledger's"
                )

    def _property(self, key: str, keys: Sequence[str]) -> str:
        terms = vocabulary()
        iri = terms.property_iri(key) or ""
        if iri not in terms.properties and iri not in (iris.LABEL, iris.RDFS + "comment"):
            cause = f"the ontology has no property {key}"
            self._refuse(keys, cause, suggestion(key, terms.property_keyed))
        return iri

    def _class(self, name: str, keys: Sequence[str]) -> str:
        terms = vocabulary()
        if (iri := terms.class_iri(name) or "") not in terms.classes:
            fix = suggestion(name, (*terms.class_named, *self._specs))
            self._refuse(keys, f"the ontology has no class {name}", fix)
        return iri

    def _fields(self, name: str) -> tuple[Field, ...]:
        return tuple(
            _field(column, self._property(spec.property, (name, "columns", column)), spec)
            for column, spec in self._specs[name].columns.items()
        )

    def _identity(self, name: str) -> Reference:
        """A key that the ontology declares gives the id that any other way of writing would."""
        spec, terms = self._specs[name], vocabulary()
        owner = iri = self._class(spec.class_name or "", (name, "class"))
        fields = {field.column: field for field in self._fields(name)}
        parts = [fields.get(column) or bare_field(column) for column in spec.key]
        by_path = {part.path: part for part in parts}
        for declaring, key in keys_of(iri):
            if len(key) == len(parts) and by_path.keys() == set(key):
                owner, parts = declaring, [by_path[path] for path in key]
                break
        prefix = self._prefix(owner)
        if spec.prefix and not iris.is_iri((prefix := terms.expand(spec.prefix + "x")[:-1]) + "x"):
            self._refuse((name, "prefix"), "this does not begin an IRI")
        return Reference(iri, prefix, tuple(parts))

    def _prefix(self, iri: str) -> str:
        return f"{self._base}{path_step(vocabulary().class_name(iri))}/"

    def _link(self, link: LinkSpec, keys: Sequence[str]) -> Reference:
        if link.split and (link.columns[1:] or self._place[0] != "ledgers"):
            self._refuse(keys, "only one column of a ledger can be split")
        if (target := self._specs.get(link.to)) is None:
            return self._link_to_class(link, keys)
        if not target.key:
            self._refuse(keys, f"{link.to} has no key", "link to a table that has one")
            return Reference("", "", ())
        identity, references = self._identity(link.to), link.references or target.key
        if len(references) != len(link.columns):
            self._refuse(keys, f"the columns have to match {', '.join(references)}, one for one")
        on = tuple(zip(link.columns, references, strict=False))
        reference = replace(identity, table=link.to, on=on, split=link.split)
        own = {theirs: ours for ours, theirs in on}
        if own.keys() == set(target.key):
            parts = tuple(replace(part, column=own[part.column]) for part in identity.parts)
            return replace(reference, parts=parts)
        if not isinstance(target, StoredTableSpec):
            self._refuse(keys, f"a ledger links by the key of {link.to}", "drop `references`")
        elif target.role != "reader":
            self._refuse(keys, f"this would show the key of {link.to}, which has a `role`")
        return replace(reference, is_indirect=True)

    def _link_to_class(self, link: LinkSpec, keys: Sequence[str]) -> Reference:
        iri = self._class(link.to, keys)
        fitting = (each for each in keys_of(iri) if len(each[1]) == len(link.columns))
        owner, paths = next(fitting, (iri, [""] * len(link.columns)))
        if link.references:
            self._refuse(keys, "`references` are columns of a table", "name the table in `to`")
        plain = ("" if vocabulary().form(path).only_references else path for path in paths)
        parts = tuple(map(_field, link.columns, plain))
        return Reference(iri, self._prefix(owner), parts, split=link.split)
