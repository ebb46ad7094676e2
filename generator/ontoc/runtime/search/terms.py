"""The package's own terms, rules and tools, as items."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NotRequired, TypedDict, cast

from ..checking.facts import MemoryFacts
from ..rules.entries import RuleEntry, rule_entries
from ..service.tables import graph_tables
from ..store.index import Item
from ..tools.definitions import Schema, shipped
from ..values import iris
from ..vocabulary import package_file, vocabulary
from .entities import entity_item
from .text import spaced, tidy

KINDS = ("individual", "class", "property", "rule", "tool")


class TermEntry(TypedDict):
    """A line of `terms.json`."""

    kind: str
    id: str
    names: NotRequired[list[str]]
    """Its label, which may be empty, and its aliases."""
    text: NotRequired[str]


@cache
def _entries() -> list[TermEntry]:
    return cast("list[TermEntry]", json.loads(package_file("terms.json"))["terms"])


@cache
def _known() -> MemoryFacts:
    return MemoryFacts(vocabulary().known_triples())


def term_items(kind: str) -> Iterator[Item]:
    if kind == "tool":
        names = {entry["id"]: entry.get("names", []) for entry in _entries()}
        actions = graph_tables()["tools"].items()
        return (tool_item(shipped()[name], names.get(iri, ())) for name, (_, iri, *_) in actions)
    if kind == "rule":
        return map(_rule_item, rule_entries())
    if kind == "individual" and not vocabulary().known:
        return iter(())
    return (_item(entry) for entry in _entries() if entry["kind"] == kind)


def _rule_item(rule: RuleEntry) -> Item:
    own, source = rule["rule"].partition(".")[2], rule["source"]
    text = rule["text"] + f" ({source})" * bool(source)
    return Item("rule", rule["rule"], (spaced(own),), text, (rule["on"],), (own,))


def _item(entry: TermEntry) -> Item:
    terms, kind, name = vocabulary(), entry["kind"], entry["id"]
    names, text = [tidy(each) for each in entry.get("names", ())], entry.get("text", "")
    local = iris.split(name)[1]
    if kind == "individual":
        stated = entity_item(name, _known().outgoing, names) or Item(kind, name)
        keys = _once([*stated.keys, local], stated.names)
        return stated._replace(kind=kind, text=f"{text}\n{stated.text}".strip(), keys=keys)
    short = terms.class_name(name) if kind == "class" else terms.key(name)
    called = _once([(names[0] if names else "") or spaced(short), *names[1:]])
    return Item(kind, name, called, text, (), _once([short, spaced(short), local], called))


def _once(names: list[str], beside: tuple[str, ...] = ()) -> tuple[str, ...]:
    taken = {"", *(name.lower() for name in beside)}
    return tuple(name for name in dict.fromkeys(names) if name.lower() not in taken)


def tool_item(tool: Schema, aliases: Sequence[str] = ()) -> Item:
    """`aliases` are the names of its class or property."""
    name, title = str(tool["name"]), tidy(str(tool["title"]))
    text = "\n".join([str(tool["description"]), *(each for each in aliases if each not in title)])
    return Item("tool", name, (title,), text, (), _once([spaced(name)]))
