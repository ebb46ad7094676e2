"""The values that an entity has by its classes alone: itself, or those that rules give it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from ..values import iris
from ..values.terms import Term
from ..vocabulary import Vocabulary, known_term

if TYPE_CHECKING:
    from .inference import Inferred


@lru_cache(4)
def ruled(vocabulary: Vocabulary) -> frozenset[str]:
    """The properties to which a rule of the source gives values."""
    return frozenset(iri for iri, entry in vocabulary.properties.items() if "ruled" in entry)


def by_class(graph: "Inferred", node: Term, path: str) -> Iterator[Term]:
    iri, types = iris.property_of(path), graph.types(node)
    entry = graph.vocabulary.properties.get(iri)
    if not types.isdisjoint(entry.get("reflexive_on", ()) if entry else [iri]):
        yield node
    if entry and (given := entry.get("given")):
        if path == iri:
            yield from (
                known_term(value) for each in sorted(types) for value in given.get(each, ())
            )
            return
        for holder, stating in _holders(graph.vocabulary, iri).get(node, ()):
            nodes = (each for stated in stating for each in graph.facts.subjects(stated, iris.TYPE))
            yield from (each for each in nodes if graph.is_a(each, holder))


@lru_cache(64)
def _holders(vocabulary: Vocabulary, iri: str) -> dict[Term, list[tuple[str, list[str]]]]:
    """For a value, each class that is given it, with the classes that an instance may state."""
    given, every = vocabulary.properties[iri].get("given", {}), [*vocabulary.classes, iris.THING]
    below: dict[str, list[str]] = {}
    for each in every:
        for above in vocabulary.ancestors((each,)).intersection(given):
            below.setdefault(above, []).append(each)
    holders: dict[Term, list[tuple[str, list[str]]]] = {}
    for holder, values in given.items():
        stating = every if "gained" in vocabulary.classes.get(holder, ()) else below[holder]
        for value in values:
            holders.setdefault(known_term(value), []).append((holder, stating))
    return holders
