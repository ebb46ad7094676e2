"""What makes an entity the same one: the IRI that it is given, and its content."""

import os
import time
from collections.abc import Callable, Iterator
from functools import cache
from hashlib import blake2b
from urllib.parse import quote

from ..hierarchy import reachable
from ..store.interface import Description
from ..store.keys import value_key
from ..values import iris
from ..values.terms import Term
from ..vocabulary import vocabulary
from .tables import graph_tables


def digest(text: str) -> str:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=12).hexdigest()


def unique() -> str:
    """A name that no other has. Later ones sort later, which keeps writes close in an index."""
    return f"{time.time_ns() // 1_000_000:011x}{os.urandom(7).hex()}"


@cache
def _keys(classes: tuple[Term, ...]) -> list[tuple[str, list[str]]]:
    declared, above = graph_tables()["keys"], vocabulary().ancestors(classes)
    return [(iri, key) for iri in declared if iri in above for key in declared[iri]]


def key_of(facts: Description) -> tuple[str, list[str], list[Term]] | None:
    """The first key for which an entity has all the values: its class, its paths and those."""
    for iri, paths in _keys(tuple(facts.get(iris.TYPE, ()))):
        values = [min(facts[path], key=_text) for path in paths if facts.get(path)]
        if len(values) == len(paths) and not any(_is_blank(value) for value in values):
            return iri, paths, values
    return None


def minted(base: str, facts: Description) -> Iterator[str]:
    """IRIs for a new entity, the best first. One from a key is the same in any store."""
    name = vocabulary().class_name
    if key := key_of(facts):
        iri, _, values = key
        stem = base + "/".join(map(path_step, (name(iri), *map(_text, values))))
        yield stem
        yield from (f"{stem}@{number}" for number in range(2, 100))
    kind = quote(name(str(next(iter(facts.get(iris.TYPE, ())), "entity"))), safe="")
    yield f"{base}{kind}/{unique()}"


def path_step(text: str) -> str:
    """Any text as one step in an IRI's path, where `.` and `..` would mean something else."""
    if text.isascii() and text.replace("-", "").isalnum():
        return text
    return quote(text, safe="") if text.strip(".") else text.replace(".", "%2E")


def _text(term: Term) -> str:
    return term if isinstance(term, str) else value_key(term)


def _is_blank(term: Term) -> bool:
    return isinstance(term, str) and iris.is_blank(term)


def blanks_below(outgoing: Callable[[str], Description], node: str) -> list[str]:
    """A node and the blank nodes that nest in it, nearest first."""

    def held(each: str) -> Iterator[str]:
        return (str(v) for values in outgoing(each).values() for v in values if _is_blank(v))

    return reachable([node], held)


def content(outgoing: Callable[[str], Description], node: str) -> str:
    """A digest of an entity's values, whatever its own name and those of its blank nodes."""
    digests: dict[str, str] = {}

    def text(value: Term) -> str:
        if not isinstance(value, str):
            return f"{value.space} {value.language} {value_key(value)}"
        return "itself" if value == node else digests.get(value, "_" if _is_blank(value) else value)

    for each in reversed(blanks_below(outgoing, node)):
        facts = {(path, text(value)) for path, values in outgoing(each).items() for value in values}
        digests[each] = digest(repr(sorted(facts)))
    return digests[node]
