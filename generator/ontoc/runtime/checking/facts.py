"""Stated facts: the protocol through which checkers read a graph, and one held in memory."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Protocol

from ..hierarchy import reachable
from ..values.iris import SAME_AS, is_blank
from ..values.terms import Term, Triple, spelling

_NOTHING: Mapping[str, Sequence[Term]] = {}


class Facts(Protocol):
    """A graph as it was stated, with the nodes that `owl:sameAs` joins under one name."""

    def outgoing(self, node: str) -> Mapping[str, Sequence[Term]]:
        """A node's distinct values by property, `rdf:type` included. Empty if it is undescribed."""
        ...

    def incoming(self, node: str, among: frozenset[str]) -> tuple[str, ...]:
        """Those of the given properties that have the node as a value."""
        ...

    def subjects(self, value: Term, predicate: str) -> Sequence[str]:
        """The nodes that have this value for a property."""
        ...

    def names(self, node: str) -> Collection[str]:
        """The node's names if it has several, and else none."""
        ...

    def triples(self) -> Iterable[Triple]:
        """Everything, for a SPARQL constraint to query."""
        ...


class _Respelt(list[Term]):
    """Distinct values, some of which were stated in several spellings."""

    stated: Sequence[Term] = ()


def distinct(terms: Sequence[Term]) -> list[Term]:
    """Terms with each value once. `as_stated` still gives each of their spellings."""
    values = list(dict.fromkeys(terms))
    if len(values) == len(terms):
        return values
    spelt = {spelling(term): term for term in terms}
    if len(spelt) > len(values):
        values = _Respelt(values)
        values.stated = list(spelt.values())
    return values


def as_stated(values: Sequence[Term]) -> Sequence[Term]:
    return values.stated if isinstance(values, _Respelt) else values


class MemoryFacts:
    """Triples in memory. Each index from values to subjects is built when first asked for."""

    def __init__(self, triples: Iterable[Triple] = ()) -> None:
        self.nodes: dict[str, dict[str, list[Term]]] = {}
        self._names: dict[str, list[str]] = {}
        self._subjects: dict[str, dict[Term, list[str]]] = {}
        self._incoming: dict[frozenset[str], dict[Term, tuple[str, ...]]] = {}
        self._repeated: dict[str, set[object]] = {}
        self.predicates: set[str] = set()
        self.add(triples)

    def add(self, triples: Iterable[Triple]) -> None:
        """Add triples. Call `merge` after the last ones."""
        nodes, predicates = self.nodes, self.predicates
        plural: dict[int, tuple[dict[str, list[Term]], str]] = {}
        last, facts = "", dict[str, list[Term]]()
        for subject, predicate, value in triples:
            if subject is not last:
                last, facts = subject, nodes.setdefault(subject, {})
            if predicate in facts:
                values = facts[predicate]
                values.append(value)
                if len(values) > 2 or values[0] == value or type(values) is _Respelt:
                    plural[id(values)] = facts, predicate
            else:
                facts[predicate] = [value]
                predicates.add(predicate)
        for facts, predicate in plural.values():
            values = facts[predicate]
            facts[predicate] = distinct(
                [*values.stated, *values] if isinstance(values, _Respelt) else values
            )
        self._subjects.clear()
        self._incoming.clear()
        self._repeated.clear()

    def merge(self) -> dict[str, str]:
        """Join the nodes that `owl:sameAs` links, and return the name that each now goes by."""
        if SAME_AS not in self.predicates:
            return {}
        links: defaultdict[str, list[str]] = defaultdict(list)
        for node, facts in self.nodes.items():
            for other in facts.get(SAME_AS, ()):
                if isinstance(other, str):
                    links[node].append(other)
                    links[other].append(node)
        renamed: dict[str, str] = {}
        for node in links:
            if node not in renamed:
                names = reachable([node], links.__getitem__)
                chosen = min(names, key=lambda name: (is_blank(name), name))
                self._names[chosen] = names
                renamed.update(dict.fromkeys(names, chosen))
        changed = {name for name, chosen in renamed.items() if name != chosen}
        touched = {
            node: facts
            for node, facts in self.nodes.items()
            if node in renamed
            or any(v in changed for each in facts.values() for v in each if isinstance(v, str))
        }
        self.nodes = {
            renamed.get(node, node): {} if node in touched else facts
            for node, facts in self.nodes.items()
        }
        self.add(
            (renamed.get(s, s), p, renamed.get(o, o) if isinstance(o, str) else o)
            for s, p, o in triples_of(touched)
        )
        return renamed

    def outgoing(self, node: str) -> Mapping[str, Sequence[Term]]:
        return self.nodes.get(node, _NOTHING)

    def incoming(self, node: str, among: frozenset[str]) -> tuple[str, ...]:
        index = self._incoming.get(among)
        if index is None:
            index = self._incoming[among] = {}
            for predicate in sorted(among & self.predicates):
                for value in self.index(predicate):
                    index[value] = (*index.get(value, ()), predicate)
        return index.get(node, ())

    def subjects(self, value: Term, predicate: str) -> Sequence[str]:
        indexes = self._subjects
        index = indexes[predicate] if predicate in indexes else self.index(predicate)
        return index.get(value, ())

    def names(self, node: str) -> Collection[str]:
        return self._names.get(node, ())

    def triples(self) -> Iterable[Triple]:
        return triples_of(self.nodes)

    def values(self, predicate: str) -> Iterator[Term]:
        """Those of a property on every node, repeats included."""
        nodes = self.nodes.values() if predicate in self.predicates else ()
        return chain.from_iterable([facts[predicate] for facts in nodes if predicate in facts])

    def repeated(self, predicate: str) -> Collection[object]:
        """The nodes, and the `value`s of the literals, that several nodes may have for a property.

        It takes less to know than `subjects`.
        """
        if predicate not in self._repeated:
            values = [v if isinstance(v, str) else v.value for v in self.values(predicate)]
            uses = Counter(values if len(set(values)) < len(values) else ())
            self._repeated[predicate] = {each for each, count in uses.items() if count > 1}
        return self._repeated[predicate]

    def index(self, predicate: str) -> dict[Term, list[str]]:
        """The subjects of each value of a property."""
        if predicate not in self._subjects:
            index = self._subjects[predicate] = {}
            if predicate in self.predicates:
                for node, facts in self.nodes.items():
                    if predicate in facts:
                        for value in facts[predicate]:
                            index.setdefault(value, []).append(node)
        return self._subjects[predicate]


def triples_of(nodes: Mapping[str, Mapping[str, Sequence[Term]]]) -> Iterable[Triple]:
    return (
        (node, predicate, value)
        for node, facts in nodes.items()
        for predicate, values in facts.items()
        for value in as_stated(values)
    )
