"""Rules and mappings name terms, so they follow when a term is renamed or dropped."""

import json
import re
from collections.abc import Callable, Container, Iterator, Mapping
from typing import Any, NamedTuple

from ..service.identity import path_step
from ..sources.mapping import Problem, Table, databases_of, resolve
from ..sources.spec import LedgerSpec, MappingSpec
from ..vocabulary import vocabulary

_PATH = re.compile(
    r"(?:\b(?P<root>\w+)|(?<=[)\]])(?<!today\(\))(?<!now\(\)))(?P<steps>(?:\.\w+\b(?!\())+)"
)
"""Attributes in a row, as far as a method."""
_BOUND = re.compile(r"\b(?:for|lambda)\s+([\w\s,()]+?)\s*(?:\bin\b|:)")
_CLASS = re.compile(
    r"(?P<before>^['\"]?|\bisinstance\([^,\n]+,\s*)(?P<name>\w+)(?=['\"]?:|\s*\))", re.MULTILINE
)


class Renames(NamedTuple):
    """The new name for each old one that changes. That of a dropped term is None."""

    classes: dict[str, str | None]
    properties: dict[str, str | None]
    """By JSON key."""
    attributes: dict[str, str | None]
    """The properties again, by their names in Python."""


def renames(old_lock: str, new_lock: str, kept: Any) -> Renames:
    """From the names of two builds, and the vocabulary of the new one."""
    old, new = json.loads(old_lock), json.loads(new_lock)

    def changed(section: str, index: int) -> dict[str, str | None]:
        # A lock keeps the names of terms that are gone, so that no other takes them.
        now = {iri: new[section][iri][index] for iri in getattr(kept, section)}
        was = {iri: old[section][iri][index] for iri in getattr(vocabulary(), section)}
        return {name: now.get(iri) for iri, name in was.items() if now.get(iri) != name}

    return Renames(changed("classes", 0), changed("properties", 0), changed("properties", 1))


def plain_attributes(lock: str) -> set[str]:
    """The Python names of this build's properties that cannot lead to an entity."""
    names, entries = json.loads(lock)["properties"], vocabulary().properties
    return {
        names[iri][1]
        for iri, entry in entries.items()
        if "datatypes" in entry and "targets" not in entry
    }


def in_rules(text: str, names: Renames, plain: Container[str]) -> str:
    """A rule that reads a dropped term stays as it is, for the build to refuse.

    What follows an attribute in `plain` is a part of its value, as in `self.opened.year`.
    """
    variables = {"self", "it", *re.findall(r"\w+", " ".join(_BOUND.findall(text)))}

    def path(found: re.Match[str]) -> str:
        root, steps = found["root"] or "", found["steps"].split(".")
        if root and root not in variables:  # Such as `example.name`, in a text.
            return found[0]
        for index, step in enumerate(steps):
            steps[index] = names.attributes.get(step) or step
            if step in plain:
                break
        return root + ".".join(steps)

    def class_name(found: re.Match[str]) -> str:
        return found["before"] + (names.classes.get(found["name"]) or found["name"])

    return _CLASS.sub(class_name, _PATH.sub(path, text))


class Remapping(NamedTuple):
    names: Renames
    base: str
    has_entities: Callable[[str], bool]

    def change(self, tree: Any, spec: MappingSpec, problem: Problem) -> None:
        """Change a mapping in place. `spec` is what it says under the present ontology."""
        for name, tables in databases_of(spec, self.base, problem).items():
            self._change(tree["databases"][name]["tables"], tables)
        self._change(
            tree.get("ledgers") or {}, resolve(spec.ledgers, self.base, ["ledgers"], problem)
        )

    def _change(self, entries: Any, tables: Mapping[str, Table]) -> None:
        classes = self.names.classes
        moving = {f"{self.base}{path_step(old)}/" for old, new in classes.items() if new}
        dropped = {n for n, t in tables.items() if classes.get(t.spec.class_name or "", "") is None}

        def leads_nowhere(link: Any) -> bool:
            target = str(link["to"])
            return target in dropped if target in tables else classes.get(target, "") is None

        for name, entry in list(entries.items()):
            table = tables[str(name)]
            links: Any = entry.get("links") or {}
            if table.name in dropped or (table.is_join and leads_nowhere(entry["subject"])):
                del entries[name]
                continue
            # An id is made of its class's name, and those that are in use must stay.
            own = table.identity
            if not table.is_join and own.prefix in moving and self.has_entities(own.class_iri):
                entry["prefix"] = own.prefix
            if new := classes.get(entry.get("class")):
                entry["class"] = new
            unread = list(_in_columns(entry, self.names))
            for key, link in list(links.items()):
                if leads_nowhere(link) or self.names.properties.get(key, "") is None:
                    unread += _listed(links.pop(key)["columns"])
            for link in (*links.values(), *filter(None, [entry.get("subject")])):
                if link["to"] not in tables and classes.get(link["to"]):
                    link["to"] = classes[link["to"]]
            keys = self.names.properties
            links.update({keys[key]: links.pop(key) for key in list(links) if key in keys})
            if unread and isinstance(table.spec, LedgerSpec):
                entry["ignore"] = [*_listed(entry.get("ignore")), *unread]
            if table.is_join and not links and not entry.get("columns"):
                del entries[name]


def _listed(given: Any) -> list[Any]:
    return [given] if isinstance(given, str) else list(given or ())


def _in_columns(table: Any, names: Renames) -> Iterator[str]:
    """It yields the columns that it takes out."""
    columns: Any = table.get("columns") or {}
    for column, entry in list(columns.items()):
        key = entry if isinstance(entry, str) else entry["property"]
        if (new := names.properties.get(key, key)) is None:
            del columns[column]
            if column in (label := _listed(table.get("label"))):
                table["label"] = [each for each in label if each != column]
            yield column
        elif new != key and isinstance(entry, str):
            columns[column] = new
        elif new != key:
            columns[column]["property"] = new
