"""What is searchable of an entity: its names, its keys and its other text."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Literal as Constant
from urllib.parse import unquote

from ..hierarchy import reachable
from ..service.identity import blanks_below
from ..service.tables import graph_tables
from ..store.index import Item
from ..store.interface import Description
from ..values import iris
from ..values.terms import Literal
from ..vocabulary import vocabulary
from .text import spaced, tidy

MAX_NAME = 500
"""A longer name counts as text."""
MAX_TEXT = 200_000

_LABELS = ("label", "pref label", "name", "title", "full name", "display name", "名称", "名字")
_NAMING = re.compile(
    r"(\b(names?|labels?|titles?|alias(es)?|synonyms?|nick(name)?|acronym|abbreviation|symbol"
    r"|aka|known as|nom|nombre|nome|naam|bezeichnung|titel|titre)|[名称]|标题)( [a-z]{2})?$|^name "
).search
_PARTS = re.compile(r"\b(first|last|given|family|middle|sur) ?name$").search
_CODING = re.compile(r"\b(id|identifier|code|notation)$|编号$").search
_MINTED = re.compile("[0-9a-f]{20}").search
_TEXTUAL = (iris.STRING, iris.LANG_STRING)

Role = Constant["label", "name", "part", "key", "text"]


@cache
def role_of(path: str) -> Role:
    """Told by the keys, and by what a property or one above it is called."""
    terms = vocabulary()
    entries = terms.properties
    above = reachable([path], lambda p: entries[p].get("parents", ()) if p in entries else ())
    called = [iris.split(each)[1] for each in above] + [terms.key(each) for each in above]
    names = [spaced(name).lower().removeprefix("has ") for name in called]
    if any(map(_PARTS, names)):
        return "part"
    if names[0] in _LABELS or names[len(above)] in _LABELS:
        return "label"
    if any(map(_NAMING, names)):
        return "name"
    keys = (key for declared in graph_tables()["keys"].values() for key in declared)
    return "key" if [path] in keys or any(map(_CODING, names)) else "text"


def entity_item(
    node: str, outgoing: Callable[[str], Description], labels: Sequence[str] = ()
) -> Item | None:
    """The item for an entity, with the text of the blank nodes that nest in it."""
    facts = outgoing(node)
    found: dict[Role, list[str]] = {"label": [], "name": [], "part": [], "key": [], "text": []}
    nests = False
    for path, values in facts.items():
        role = role_of(path)
        for value in values:
            if isinstance(value, str):
                nests = nests or value[:2] == "_:"
            elif role == "key" or value.space in _TEXTUAL:
                found[role if len(value.lexical) <= MAX_NAME else "text"].append(value.lexical)
    if not facts and not labels:
        return None
    parts = sorted(found["part"]) if len(found["part"]) < 2 else [_whole_name(facts)]
    names = _tidied(labels, sorted(found["label"]), parts, sorted(found["name"]))
    keys, texts = _tidied(sorted(found["key"])), sorted(found["text"])
    if nests:
        texts += _nested_texts(node, outgoing)
    if not names and not keys and node[:2] != "_:" and not _MINTED(node):
        names = _tidied([spaced(unquote(iris.split(node)[1]))])
    classes = sorted([iri for iri in facts.get(iris.TYPE, ()) if isinstance(iri, str)])
    return Item("entity", node, names, "\n".join(texts)[:MAX_TEXT], tuple(classes), keys)


def _tidied(*lists: Sequence[str]) -> tuple[str, ...]:
    return tuple({name: None for names in lists for each in names if (name := tidy(each))})


def _whole_name(facts: Description) -> str:
    def order(path: str) -> tuple[bool, bool, str]:
        name = vocabulary().key(path).lower()
        return not re.search("first|given", name), "middle" not in name, path

    paths = sorted((path for path in facts if role_of(path) == "part"), key=order)
    parts = (sorted(v.lexical for v in facts[path] if isinstance(v, Literal)) for path in paths)
    return " ".join(part for own in parts for part in own)[:MAX_NAME]


def _nested_texts(node: str, outgoing: Callable[[str], Description]) -> list[str]:
    nested = (outgoing(each).values() for each in blanks_below(outgoing, node)[1:])
    values = (value for description in nested for values in description for value in values)
    return sorted({v.lexical for v in values if isinstance(v, Literal) and v.space in _TEXTUAL})
