"""From tables to classes and properties, and to the mapping that leads back."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import inflection

from ..runtime.values import iris
from ..runtime.values.forms import Json
from ..schema.spelling import snake
from .outline import Column, ForeignKey, Glossary, Source, Table

_KEY_ENDING = re.compile(r"_(?:id|key|code|no|nr|number|ref|fk)$")
_NAMING = re.compile(r"(?:^|_)(?:name|title|label)$|名称|姓名").search
_SINGULAR = re.compile(r"(?:ss|us|is|a|(?:^|_)(?:alias|atlas|bias|canvas|gas|lens))$").search
_RESERVED = ("id", "type")


class Term(str):
    """A local name in a mapping, which stands for the name that the build gives the term."""

    __slots__ = ()


@dataclass
class Property:
    name: str
    label: str
    comment: str = ""
    domains: dict[str, None] = field(default_factory=dict)
    target: str = ""
    """The class that it leads to, unless it holds a column's values."""
    column: Column | None = None
    inverse_of: str = ""
    is_one_to_one: bool = False


@dataclass
class Class:
    name: str
    label: str
    comment: str
    keys: list[tuple[str, ...]] = field(default_factory=list)
    counts: dict[str, bool] = field(default_factory=dict)
    """For each property with at most one value, whether that is required."""
    lengths: dict[str, int] = field(default_factory=dict)


def _words(text: str, otherwise: str) -> str:
    words = snake(text).strip("_")
    return words if re.search(r"[^\W_]", text) and words else otherwise


def _camel(words: str) -> str:
    return re.sub(r"_(.)", lambda found: found[1].upper(), words)


def _singular(words: str) -> str:
    keeps = not words.isascii() or _SINGULAR(words)
    return words if keeps else inflection.singularize(words) or words


def _plural(words: str) -> str:
    return inflection.pluralize(words) if words.isascii() else words


class Design:
    """Tables of several sources make one class if they agree in name and in key."""

    def __init__(self, sources: Sequence[Source], glossary: Glossary) -> None:
        self.classes: dict[str, Class] = {}
        self.properties: dict[str, Property] = {}
        self._glossary = glossary
        self._taken: set[str] = set()
        self._class_of: dict[tuple[str, str], Class] = {}
        self._stems: dict[str, str] = {}
        self._shared: dict[object, Property] = {}
        self._described: set[str] = set()
        tables = [(source, table) for source in sources for table in source.tables]
        referred = {(s.name, key.table) for s, table in tables for key in table.foreign_keys}
        joins = [(s, t) for s, t in tables if t.is_join and (s.name, t.name) not in referred]
        entities = [each for each in tables if each not in joins]
        self._name_classes(entities)
        self._kinds = Counter(
            words for words, _ in {self._kind(t, c) for _, t in entities for c in _own(t)}
        )
        self._kinds.update(self._link_words(t, key) for _, t in entities for key in t.foreign_keys)
        entries = {(s.name, t.name): self._entity(s, t) for s, t in entities}
        entries |= {(s.name, t.name): self._join(s, t) for s, t in joins}
        self._add_inverses()
        self.mapping: dict[str, Json] = {"format": 1}
        databases: dict[str, Json] = {}
        for source in sources:
            own: Json = {table.name: entries[source.name, table.name] for table in source.tables}
            if source.place is None:
                self.mapping["ledgers"] = own
            else:
                self.mapping["databases"] = databases
                databases[source.name] = {**source.place, "tables": own}

    def _free(self, *candidates: str, is_class: bool = False) -> str:
        numbered = (f"{candidates[-1]}_{number}" for number in range(2, 1_000_000))
        for words in (each for group in (candidates, numbered) for each in group):
            name = _camel(f"_{words}" if is_class else words)
            # Scripts with no capitals spell a class and a property alike.
            if (mark := name[0] + name[1:].casefold()) not in self._taken and name not in _RESERVED:
                self._taken.add(mark)
                return name
        raise AssertionError(candidates)

    def _said(self, table: Table, column: Column | None = None) -> tuple[str, str]:
        """The name and the comment of a table or a column, as the glossary has them if it does."""
        thing = column or table
        name = column.name if column else str(table.options.get("table") or table.name)
        better = self._glossary.get((table.name, column.name if column else ""))
        return (better.name, thing.comment or better.meaning) if better else (name, thing.comment)

    def _name_classes(self, tables: Sequence[tuple[Source, Table]]) -> None:
        same: dict[object, tuple[str, Class]] = {}
        for source, table in tables:
            name, comment = self._said(table)
            words = _singular(_words(name, "row"))
            key = [self._kind(table, c) for c in table.columns if c.name in table.key]
            owner, found = same.get(identity := (words, *key), (source.name, None))
            # Two databases number their rows each in its own way, so only a code is shared.
            if not found or owner == source.name or not any(k[0] == iris.STRING for _, k in key):
                local = self._free(words, f"{_words(source.name, 'other')}_{words}", is_class=True)
                found = self.classes[local] = Class(local, words.replace("_", " "), comment)
                same.setdefault(identity, (source.name, found))
                self._stems[local] = words
            self._class_of[source.name, table.name] = found

    def _kind(self, table: Table, column: Column) -> tuple[str, tuple[object, ...]]:
        """Columns of the same kind are one property."""
        name, comment = self._said(table, column)
        words = _words(name, "value")
        if words in _RESERVED:
            words = f"{_singular(_words(self._said(table)[0], 'row'))}_{words}"
        return words, (column.datatype, column.choices, "array" in column.options, comment)

    def _link_words(self, table: Table, key: ForeignKey) -> str:
        if len(key.columns) == 1:
            [column] = [each for each in table.columns if each.name == key.columns[0]]
            words = _KEY_ENDING.sub("", _words(self._said(table, column)[0], "id"))
            # A column that is called as the key it holds, such as `sku`, names no relation.
            if words not in _RESERVED and key.columns != key.references:
                return words
        better = self._glossary.get((key.table, ""))
        return _singular(_words(better.name if better else key.table.rpartition(".")[2], "row"))

    def _add(self, owner: Class, words: str, *, is_contested: bool = False) -> Property:
        own = f"{self._stems[owner.name]}_{words}"
        name = self._free(own) if is_contested else self._free(words, own)
        found = self.properties[name] = Property(name, words.replace("_", " "))
        found.domains[owner.name] = None
        return found

    def _entity(self, source: Source, table: Table) -> dict[str, Json]:
        owner = self._class_of[source.name, table.name]
        columns: dict[str, Json] = {}
        links: dict[str, Json] = {}
        counts: dict[str, bool] = {}
        covering: dict[str, tuple[str, ...]] = {}
        for column in _own(table):
            words, kind = self._kind(table, column)
            found = self._shared.get((words, kind))
            if not found or found.name in covering:
                found = self._add(owner, words, is_contested=self._kinds[words] > 1)
                found.column, found.comment = column, str(kind[-1])
                self._shared.setdefault((words, kind), found)
            found.domains[owner.name], covering[found.name] = None, (column.name,)
            if "array" not in column.options:
                counts[found.name] = column.required
            if column.max_length and owner.name not in self._described:
                owner.lengths[found.name] = column.max_length
            name = Term(found.name)
            columns[column.name] = {"property": name, **column.options} if column.options else name
        for key in table.foreign_keys:
            words = self._link_words(table, key)
            found = self._add(owner, words, is_contested=self._kinds[words] > 1)
            found.target = self._class_of[source.name, key.table].name
            found.is_one_to_one = set(key.columns) in map(set, (table.key, *table.unique))
            holders = [each for each in table.columns if each.name in key.columns]
            found.comment = self._said(table, holders[0])[1] if len(holders) == 1 else ""
            counts[found.name] = all(each.required for each in holders)
            covering[found.name] = key.columns
            links[Term(found.name)] = _link(source, key)
        for group in dict.fromkeys(filter(None, (table.key, *table.unique))):
            parts = {name: each for name, each in covering.items() if set(each) <= set(group)}
            covered = {name for each in parts.values() for name in each}
            if covered == set(group) and tuple(parts) not in owner.keys:
                owner.keys.append(tuple(parts))
        if owner.name in self._described:  # An entity may be in only one of its sources.
            both = {name: counts.get(name, False) and was for name, was in owner.counts.items()}
            counts = dict.fromkeys(counts, False) | both
        owner.counts = counts
        self._described.add(owner.name)
        names = (c.name for c in _own(table) if _NAMING(self._kind(table, c)[0]) and not c.options)
        entry: dict[str, Json] = {
            **table.options,
            "class": Term(owner.name),
            "key": _one_or_all(table.key),
            "label": _one_or_all(list(names)[:4]) if source.place and table.key else None,
            "columns": columns,
            "links": links,
        }
        return {key: value for key, value in entry.items() if value}

    def _join(self, source: Source, table: Table) -> dict[str, Json]:
        order = [column.name for column in table.columns]
        first, second = sorted(table.foreign_keys, key=lambda key: order.index(key.columns[0]))
        owner, target = (self._class_of[source.name, key.table] for key in (first, second))
        words, comment = self._said(table)
        # `segment_cameras` relates segments to cameras, while `diversion` names the relation.
        words = _words(words, "link")
        if all(self._stems[each.name][:-1] in words for each in (owner, target)):
            words = _plural(self._link_words(table, second))
        found = self._add(owner, words.removeprefix(f"{self._stems[owner.name]}_"))
        found.target, found.comment = target.name, comment
        links: Json = {Term(found.name): _link(source, second)}
        return {**table.options, "subject": _link(source, first), "links": links}

    def _add_inverses(self) -> None:
        """Rules follow a link backwards by its inverse."""
        links = [each for each in self.properties.values() if each.target]
        ends = Counter((*link.domains, link.target) for link in links)
        for link in links:
            [owner] = link.domains
            words = self._stems[owner] if link.is_one_to_one else _plural(self._stems[owner])
            if ends[owner, link.target] > 1 or owner == link.target:
                words += f"_by_{link.label.replace(' ', '_')}"
            found = self._add(self.classes[link.target], words)
            found.target, found.inverse_of = owner, link.name


def _own(table: Table) -> Iterator[Column]:
    """The columns that are more than a link. A key that is only partly one keeps its values."""
    for column in table.columns:
        links = [set(key.columns) for key in table.foreign_keys if column.name in key.columns]
        if not links or column.name in table.key and all(not k <= set(table.key) for k in links):
            yield column


def _one_or_all(names: Sequence[str]) -> Json:
    return names[0] if len(names) == 1 else list(names)


def _link(source: Source, key: ForeignKey) -> dict[str, Json]:
    link: dict[str, Json] = {"columns": _one_or_all(key.columns), "to": key.table}
    # With the columns that it refers to named, the link holds when the key is changed in review.
    return link | ({"references": _one_or_all(key.references)} if source.place else {})
