"""The facts that follow from the stated ones, worked out on request and never stored."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias

from ..values.iris import THING, TYPE, property_of
from ..values.terms import Term
from ..vocabulary import Vocabulary
from .facts import Facts
from .plans import STATED, Steps, plans_for

_Goal: TypeAlias = tuple[Term, str]
"""A node and a path whose values are being sought."""

_NO_TYPES: frozenset[str] = frozenset()
_NO_FACTS: Mapping[str, Sequence[Term]] = {}


class Inferred:
    """A graph with its superclasses, super-properties, inverses, chains and defined classes.

    It remembers the classes that it has worked out, so it serves one state of the facts only.
    """

    def __init__(self, vocabulary: Vocabulary, facts: Facts) -> None:
        self.vocabulary = vocabulary
        self.facts = facts
        self.paths = vocabulary.paths
        self.plans = plans = plans_for(vocabulary)
        self._outgoing = facts.outgoing
        self._plain = plans.plain
        self._expansions = plans.expansions
        self._types: dict[Term, frozenset[str]] = {}
        self._defines = bool(vocabulary.tables["definitions"])
        self._pending: dict[str, None] = {}
        self._askers: defaultdict[str, set[str]] = defaultdict(set)
        self._asker: str | None = None

    def values(self, node: Term, path: str) -> Sequence[Term]:
        """The distinct values of a path."""
        if path in self._plain and isinstance(node, str):
            return self._outgoing(node).get(path, ())
        if self.paths.is_composite(path):
            return list(self._derive(node, path, self._expansions(path, True)))
        return self._stated(node, path)

    def walk(self, node: Term, path: str) -> Iterable[Term]:
        """The values of a path, found one at a time."""
        if self.paths.is_composite(path):
            return self._derive(node, path, self._expansions(path, True))
        return self.values(node, path)

    def steps(self, node: Term, path: str) -> Sequence[Term]:
        """The values short of transitivity: each further one is a step from some other node."""
        if self.paths.is_composite(path):
            return list(self._derive(node, "", self._expansions(path, False)))
        return self.values(node, path)

    def has(self, node: Term, path: str) -> bool:
        return any(True for _ in self.walk(node, path))

    def is_a(self, node: Term, iri: str) -> bool:
        return iri in self.types(node)

    def is_one_of(self, node: Term, terms: Collection[Term]) -> bool:
        if node in terms:
            return True
        return isinstance(node, str) and any(name in terms for name in self.facts.names(node))

    def types(self, node: Term) -> frozenset[str]:
        """All the classes of a node. A literal has none."""
        if not isinstance(node, str):
            return _NO_TYPES
        types = self._types.get(node)
        if types is None:
            stated = tuple(self._outgoing(node).get(TYPE, ()))
            types = self._types[node] = self.vocabulary.ancestors(stated)
            if self._defines and self.plans.definitions(types):
                self._pending[node] = None
                if self._asker is None:
                    self._classify()
                    return self._types[node]
        if self._asker is not None:
            self._askers[node].add(self._asker)
        return types

    def _classify(self) -> None:
        """Apply the definitions until no node gains a class.

        Definitions hold no negation, so a node can be judged on what is known so far, and
        again whenever a node that it asked about gains a class.
        """
        while self._pending:
            node = self._asker = self._pending.popitem()[0]
            types = self._types[node]
            candidates = self.plans.definitions(types)
            gained = tuple(iri for iri, holds in candidates if holds(self, node))
            if gained:
                self._types[node] = types | self.vocabulary.ancestors(gained)
                self._pending.update(dict.fromkeys((*self._askers[node], node)))
        self._asker = None
        self._askers.clear()

    def _stated(self, node: Term, path: str) -> Sequence[Term]:
        """The values that single triples give a path."""
        own = self._outgoing(node) if isinstance(node, str) else _NO_FACTS
        found = [
            values
            for sub in self.paths.subs(path)
            if (values := self.facts.subjects(node, sub[1:]) if sub[0] == "^" else own.get(sub))
        ]
        if len(found) == 1:
            return found[0]
        return list(dict.fromkeys(value for values in found for value in values))

    def _one_step(self, node: Term, path: str) -> Sequence[Term]:
        properties = self.vocabulary.properties
        for sub in self.paths.reflexive_subs(path):
            hosts = properties[property_of(sub)].get("reflexive_on", (THING,))
            if not self.types(node).isdisjoint(hosts):
                return [*self._stated(node, path), node]
        return self._stated(node, path)

    def _derive(self, node: Term, path: str, expansions: list[Steps]) -> Iterator[Term]:
        """Follow chains that may refer to themselves, solving each goal only once."""
        root: _Goal = node, path
        found: dict[_Goal, set[Term]] = {root: set()}
        waiting: defaultdict[_Goal, list[tuple[_Goal, Steps]]] = defaultdict(list)
        agenda: list[tuple[_Goal, Steps, Term]] = [(root, steps, node) for steps in expansions]
        seen: set[tuple[_Goal, Steps, Term]] = set()
        while agenda:
            item = goal, steps, at = agenda.pop()
            if item in seen:
                continue
            seen.add(item)
            if not steps:
                found[goal].add(at)
                agenda += [(asker, rest, at) for asker, rest in waiting[goal]]
                if goal == root:
                    yield at
                continue
            step, rest = steps[0], steps[1:]
            if step[0] == STATED or not self.paths.is_composite(step):
                values = self._one_step(at, step.removeprefix(STATED))
                agenda += [(goal, rest, value) for value in values]
                continue
            inner = at, step
            waiting[inner].append((goal, rest))
            if inner in found:
                agenda += [(goal, rest, value) for value in found[inner]]
            else:
                found[inner] = set()
                agenda += [(inner, each, at) for each in self._expansions(step, True)]
