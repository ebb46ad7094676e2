"""The facts that follow from the stated ones, worked out on request and never stored."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import TypeAlias

from ..hierarchy import components, reachable
from ..values.iris import SUBCLASS, TYPE
from ..values.terms import Term
from ..vocabulary import Vocabulary
from .by_class import by_class
from .facts import Facts
from .plans import STATED, Steps, plans_for

_Goal: TypeAlias = tuple[Term, str]
"""A node and a path whose values are being sought."""

_MOST_REMEMBERED = 1_000_000
"""How many derived values are kept for later use. A closure can be far larger than its graph."""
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
        self._open: dict[Term, frozenset[str]] = {}
        self._solved: dict[_Goal, Collection[Term]] = {}
        self._remembered = 0
        self._cyclic: defaultdict[str, dict[Term, bool]] = defaultdict(dict)
        self._types: dict[Term, frozenset[str]] = {}
        self._closures: dict[tuple[Term, ...], frozenset[str]] = {}
        self._defines = bool(vocabulary.tables["definitions"])
        self._pending: dict[str, None] = {}
        self._askers: defaultdict[str, set[str]] = defaultdict(set)
        self._asker: str | None = None

    def values(self, node: Term, path: str) -> Sequence[Term]:
        """The distinct values of a path."""
        if path in self._plain and isinstance(node, str):
            return self._outgoing(node).get(path, ())
        if self.paths.is_walked(path):
            return list(self._derive(node, path))
        return self._one_step(node, path)

    def walk(self, node: Term, path: str) -> Iterable[Term]:
        """The values of a path, found one at a time."""
        if self.paths.is_walked(path):
            return self._derive(node, path)
        return self.values(node, path)

    def steps(self, node: Term, path: str) -> Sequence[Term]:
        """The values short of transitivity: each further one is a step from some other node."""
        if self.paths.chains(path):
            return list(self._derive(node, path, transitively=False))
        return self._one_step(node, path)

    def has(self, node: Term, path: str) -> bool:
        return any(True for _ in self.walk(node, path))

    def loops(self, node: Term, path: str) -> bool:
        """Whether a node is its own value."""
        if not self.paths.is_transitive(path) or self._asker is not None:
            return node in self.walk(node, path)
        # One search for cycles serves every node that it meets, where a walk from each would not.
        cyclic = self._cyclic[path]

        def onward(each: Term) -> Sequence[Term]:
            return () if each in cyclic else self.steps(each, path)

        for group in components([] if node in cyclic else [node], onward):
            if group[0] not in cyclic:
                cyclic.update(dict.fromkeys(group, len(group) > 1 or group[0] in onward(group[0])))
        return cyclic[node]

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
            types = self._types[node] = self._closures.get(stated) or self._closure(stated)
            if self._defines and self.plans.definitions(types):
                self._pending[node] = None
                if self._asker is None:
                    self._classify()
                    return self._types[node]
        if self._asker is not None:
            self._askers[node].add(self._asker)
        return types

    def _closure(self, stated: tuple[Term, ...]) -> frozenset[str]:
        """Classes with all above them, by the ontology and by what the data says of its own."""

        def above(iri: Term) -> Iterable[Term]:
            known = self.vocabulary.ancestors((iri,))
            return [
                *known,
                *(self._outgoing(iri).get(SUBCLASS, ()) if isinstance(iri, str) else ()),
            ]

        types = self.vocabulary.ancestors(stated)
        if any(SUBCLASS in self._outgoing(iri) for iri in types):
            types = frozenset(
                iri for iri in reachable([*stated, *types], above) if isinstance(iri, str)
            )
        self._closures[stated] = types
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

    def _one_step(self, node: Term, path: str) -> Sequence[Term]:
        """The values that single triples give a path, and those that the node's classes do."""
        forward, backward, by_classes = self.plans.sources(path)
        own = self._outgoing(node) if isinstance(node, str) else _NO_FACTS
        found: list[Sequence[Term]] = []
        for iri in forward:
            if iri in own:
                found.append(own[iri])
        for iri in backward:
            if values := self.facts.subjects(node, iri):
                found.append(values)
        for sub in by_classes:
            if implied := by_class(self, node, sub):
                found.append(implied)
        if len(found) < 2:
            return found[0] if found else ()
        return list(dict.fromkeys(chain.from_iterable(found)))

    def _open_paths(self, node: Term) -> frozenset[str]:
        found = self._open.get(node)
        if found is None:
            if not isinstance(node, str):  # Only a key looks back from a literal.
                return self.plans.open_paths((), tuple(self.plans.properties))
            incoming = self.facts.incoming(node, self.plans.properties)
            found = self._open[node] = self.plans.open_paths(tuple(self._outgoing(node)), incoming)
        return found

    def _derive(self, node: Term, path: str, *, transitively: bool = True) -> Iterator[Term]:
        """Follow chains that may refer to themselves, solving each goal only once."""
        root: _Goal = node, path if transitively else STATED + path
        if root in self._solved:
            yield from self._solved[root]
            return
        expansions, open_paths = self.plans.expansions, self._open_paths
        found: dict[_Goal, dict[Term, None]] = {root: {}}
        waiting: defaultdict[_Goal, list[tuple[_Goal, Steps]]] = defaultdict(list)
        agenda = [(root, each, node) for each in expansions(path, transitively, open_paths(node))]
        seen: set[tuple[_Goal, Steps, Term]] = set()
        while agenda:
            item = goal, steps, at = agenda.pop()
            if item in seen:
                continue
            seen.add(item)
            if not steps:
                found[goal][at] = None
                agenda += [(asker, rest, at) for asker, rest in waiting[goal]]
                if goal == root:
                    yield at
                continue
            step, rest = steps[0].removeprefix(STATED), steps[1:]
            inner = at, step
            if step not in open_paths(at):
                continue
            if step != steps[0] or not self.paths.is_composite(step):
                agenda += [(goal, rest, value) for value in self._one_step(at, step)]
            elif inner in self._solved:
                agenda += [(goal, rest, value) for value in self._solved[inner]]
            else:
                waiting[inner].append((goal, rest))
                agenda += [(goal, rest, value) for value in found.get(inner, ())]
                if inner not in found:
                    found[inner] = {}
                    agenda += [(inner, each, at) for each in expansions(step, True, open_paths(at))]
        self._remember(found)

    def _remember(self, solved: Mapping[_Goal, Collection[Term]]) -> None:
        if self._asker is None:  # While classes are still being gained, so may reflexive values be.
            self._remembered += sum(map(len, solved.values())) + len(solved)
            if self._remembered > _MOST_REMEMBERED:
                self._solved, self._remembered = {}, 0
            self._solved.update(solved)
