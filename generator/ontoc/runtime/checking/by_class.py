"""The values that an entity has by its classes alone: itself, or those that rules give it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING

from ..hierarchy import reachable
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
    if iris.is_inverse(path) and node in _holders(graph.vocabulary, path[1:]):
        given = list(dict.fromkeys(_instances(graph, node, path[1:])))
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


def _instances(graph: "Inferred", value: Term, iri: str) -> Iterator[str]:
    """Those of the classes that are given a value."""
    terms, subjects = graph.vocabulary, graph.facts.subjects
    holders = _holders(terms, iri)[value]
    if any("gained" in terms.classes.get(each, ()) or each == iris.THING for each in holders):
        nodes = (n for stated in (*terms.classes, iris.THING) for n in subjects(stated, iris.TYPE))
        return (node for node in nodes if not graph.types(node).isdisjoint(holders))
    classes = reachable(holders, lambda each: terms.children.get(each, ()))
    return chain.from_iterable(subjects(stated, iris.TYPE) for stated in classes)


@lru_cache(64)
def _holders(vocabulary: Vocabulary, iri: str) -> dict[Term, list[str]]:
    """For each value of a property, the classes that are given it."""
    holders: dict[Term, list[str]] = {}
    entry = vocabulary.properties.get(iri)
    for holder, values in entry.get("given", {}).items() if entry else ():
        for value in values:
            holders.setdefault(known_term(value), []).append(holder)
    return holders
