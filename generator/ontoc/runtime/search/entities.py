"""What is searchable of an entity: its names, its keys and its other text."""

import re
from collections.abc import Callable, Iterable, Sequence
from urllib.parse import unquote

from ..service.identity import blanks_below
from ..store.index import Item
from ..store.interface import Description
from ..values import iris
from ..values.terms import Literal
from .roles import Role, role_of
from .text import spaced, tidy

MAX_NAME = 500
"""A longer name counts as text."""

_MINTED = re.compile("[0-9a-f]{20}").search
_TEXTUAL = (iris.STRING, iris.LANG_STRING)
_PARTS: tuple[Role, ...] = ("given", "middle", "family")


def entity_item(
    node: str, outgoing: Callable[[str], Description], labels: Sequence[str] = ()
) -> Item | None:
    """The item for an entity, with the text of the blank nodes that nest in it."""
    facts = outgoing(node)
    if not facts and not labels:
        return None
    classes = tuple(sorted([iri for iri in facts.get(iris.TYPE, ()) if isinstance(iri, str)]))
    found: dict[Role, list[str]] = {}
    nests = False
    for path, values in facts.items():
        role = role_of(path, classes)
        for value in values:
            if isinstance(value, str):
                nests = nests or value[:2] == "_:"
            elif role == "key" or value.space in _TEXTUAL:
                is_short = len(value.lexical) <= MAX_NAME
                found.setdefault(role if is_short else "text", []).append(value.lexical)
    for each in found.values():
        each.sort()
    names = [*labels, *found.pop("label", ()), *found.pop("name", ())]
    keys, texts = _tidied(found.pop("key", ())), found.pop("text", [])
    if found:
        # Half of a person's name is no name, unless there is no other.
        whole = " ".join(part for role in _PARTS for part in found.get(role, ()))
        (names if len(found) > 1 or not names else texts).append(whole)
    if nests:
        texts += _nested_texts(node, outgoing)
    if not names and not keys and node[:2] != "_:" and not _MINTED(node):
        names = [spaced(unquote(iris.split(node)[1]))]
    return Item("entity", node, _tidied(names), "\n".join(texts), classes, keys)


def _tidied(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(tidy, names))))


def _nested_texts(node: str, outgoing: Callable[[str], Description]) -> list[str]:
    nested = (outgoing(each).values() for each in blanks_below(outgoing, node)[1:])
    values = (value for description in nested for values in description for value in values)
    return sorted({v.lexical for v in values if isinstance(v, Literal) and v.space in _TEXTUAL})
