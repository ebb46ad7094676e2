"""The facts that follow from the stated ones, worked out on request and never stored."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache
from typing import Self, TypeAlias, cast

from ..values.iris import THING, TYPE, property_of
from ..values.terms import Term
from ..vocabulary import Vocabulary
from .facts import Facts

_Goal: TypeAlias = tuple[Term, str]
"""A node and a path whose values are being sought."""
_Steps: TypeAlias = tuple[str, ...]

_STATED = "="
"""Marks a step that takes single triples only, though its path is composite."""
_NO_TYPES: frozenset[str] = frozenset()


class Inferred:
    """A graph with its superclasses, super-properties, inverses, chains and defined classes."""

    def __init__(self, vocabulary: Vocabulary, facts: Facts) -> None:
        self.vocabulary = vocabulary
        self.facts = facts
        self.paths = paths = vocabulary.paths
        self._outgoing = facts.outgoing
        self._is_plain = cache(lambda path: paths.subs(path) == [path] and path[0] != "^")
        self._direct: set[str] = set()
        self._types: dict[Term, frozenset[str]] = {}
        self._definitions = vocabulary.tables["definitions"]
        self._candidates = cache(self._definitions_for)
        self._expansions = cache(self._expand)
        self._pending: dict[str, None] = {}
        self._askers: defaultdict[str, set[str]] = defaultdict(set)
        self._asker: str | None = None

    def values(self, node: Term, path: str) -> Sequence[Term]:
        """The distinct values of a path."""
        if path in self._direct and isinstance(node, str):
            return self._outgoing(node).get(path, ())
        if self.paths.is_composite(path):
            return list(self._derive(node, path, self._expansions(path, True)))
        if self._is_plain(path):
            self._direct.add(path)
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
            if self._definitions and self._candidates(types):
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
            gained = tuple(iri for iri, holds in self._candidates(types) if holds(self, node))
            if gained:
                self._types[node] = types | self.vocabulary.ancestors(gained)
                self._pending.update(dict.fromkeys((*self._askers[node], node)))
        self._asker = None
        self._askers.clear()

    def _definitions_for(
        self, types: frozenset[str]
    ) -> list[tuple[str, Callable[[Self, str], bool]]]:
        return [
            (iri, cast("Callable[[Self, str], bool]", self.vocabulary.function(function)))
            for trigger in sorted(types)
            for iri, function in self._definitions.get(trigger, ())
            if iri not in types
        ]

    def _stated(self, node: Term, path: str) -> Sequence[Term]:
        """The values that single triples give a path."""
        own = self._outgoing(node) if isinstance(node, str) else {}
        found = [
            values
            for sub in self.paths.subs(path)
            if (values := self.facts.subjects(node, sub[1:]) if sub[0] == "^" else own.get(sub))
        ]
        if len(found) == 1:
            return found[0]
        return list(dict.fromkeys(value for values in found for value in values))

    def _expand(self, path: str, transitively: bool) -> list[_Steps]:
        """The sequences of steps that lead to a value of a composite path."""
        steps = [(_STATED + path,), *self.paths.chains(path)]
        if not transitively:
            return steps
        if self.paths.is_transitive(path):
            return steps + [(path, *each) for each in steps]
        return steps + [(sub,) for sub in self.paths.transitive_subs(path)]

    def _one_step(self, node: Term, path: str) -> Sequence[Term]:
        properties = self.vocabulary.properties
        for sub in self.paths.reflexive_subs(path):
            hosts = properties[property_of(sub)].get("reflexive_on", (THING,))
            if not self.types(node).isdisjoint(hosts):
                return [*self._stated(node, path), node]
        return self._stated(node, path)

    def _derive(self, node: Term, path: str, expansions: list[_Steps]) -> Iterator[Term]:
        """Follow chains that may refer to themselves, solving each goal only once."""
        root: _Goal = node, path
        found: dict[_Goal, set[Term]] = {root: set()}
        waiting: defaultdict[_Goal, list[tuple[_Goal, _Steps]]] = defaultdict(list)
        agenda: list[tuple[_Goal, _Steps, Term]] = [(root, steps, node) for steps in expansions]
        seen: set[tuple[_Goal, _Steps, Term]] = set()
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
            if step[0] == _STATED or not self.paths.is_composite(step):
                values = self._one_step(at, step.removeprefix(_STATED))
                agenda += [(goal, rest, value) for value in values]
                continue
            inner = at, step
            waiting[inner].append((goal, rest))
            if inner in found:
                agenda += [(goal, rest, value) for value in found[inner]]
            else:
                found[inner] = set()
                agenda += [(inner, each, at) for each in self._expansions(step, True)]
