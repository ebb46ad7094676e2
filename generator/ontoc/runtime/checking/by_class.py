"""The values that an entity has by its classes alone: itself, or those that rules give it."""

from collections.abc import Sequence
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


def by_class(graph: "Inferred", node: Term, path: str) -> Sequence[Term]:
    """The distinct values of one path."""
    is_own, given = _of_types(graph.vocabulary, graph.types(node), path)
    if iris.is_inverse(path) and (holders := _holders(graph.vocabulary, path[1:]).get(node)):
        found = (
            each
            for holder, stating in holders
            for stated in stating
            for each in graph.facts.subjects(stated, iris.TYPE)
            if graph.is_a(each, holder)
        )
        given = list(dict.fromkeys(found))
    return list(dict.fromkeys((node, *given))) if is_own else given


@lru_cache(8_192)
def _of_types(
    vocabulary: Vocabulary, types: frozenset[str], path: str
) -> tuple[bool, Sequence[Term]]:
    """Whether an instance of these classes is its own value, and the values that it is given."""
    iri = iris.property_of(path)
    entry = vocabulary.properties.get(iri)
    given = entry.get("given", {}) if entry and path == iri else {}
    values = (known_term(value) for each in sorted(types) for value in given.get(each, ()))
    is_own = not types.isdisjoint(entry.get("reflexive_on", ()) if entry else [iri])
    return is_own, list(dict.fromkeys(values))


@lru_cache(64)
def _holders(vocabulary: Vocabulary, iri: str) -> dict[Term, list[tuple[str, list[str]]]]:
    """For a value, each class that is given it, with the classes that an instance may state."""
    given = vocabulary.properties[iri].get("given") if iri in vocabulary.properties else None
    if not given:
        return {}
    every = [*vocabulary.classes, iris.THING]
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
