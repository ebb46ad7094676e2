"""Whom a change can affect, found by walking back along the routes that constraints read."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TypeAlias

from ..hierarchy import reachable
from ..values import iris
from ..values.terms import Term, Triple
from ..vocabulary import vocabulary
from .states import Joined, links_in, triples_about
from .tables import ANY_PROPERTY, DIRECTLY, PART, graph_tables

_Reader: TypeAlias = tuple[tuple[str, ...], str]
"""A route, and what changes at its start: a path's values, a part, `_CHECK` or `_CLASSIFY`."""

_CHECK, _CLASSIFY = "check", "classify"
_CLASS = "a "
"""Before a class's IRI, membership of it. Alone, membership of any class."""
_SOURCE = iris.OWL + "sourceIndividual"


def _reader(route: list[str], target: str) -> _Reader:
    is_of_part = route and route[0].startswith(PART)
    return (tuple(route[1:]), route[0]) if is_of_part else (tuple(route), target)


class _Readers:
    """Who reads each path and class. This depends on the ontology alone."""

    def __init__(self) -> None:
        tables, self._paths = graph_tables(), vocabulary().paths
        self._of: defaultdict[str, list[_Reader]] = defaultdict(list)
        for target, reads in ((_CHECK, tables["checks"]), (_CLASSIFY, tables["definitions"])):
            for mark, terms in (("", reads["paths"]), (_CLASS, reads["classes"])):
                for term, routes in terms.items():
                    self._of[mark + term] += [_reader(route, target) for route in routes]
        self.classes = [term for term in self._of if term.startswith(_CLASS)]
        reachable((*tables["checks"]["paths"], *tables["definitions"]["paths"]), self._derive)
        whole = reachable(tables["whole"], self._parts)
        self.whole = {sub for path in whole for sub in self._paths.subs(path)}
        """The stated paths whose values must all be seen."""
        self.by_gate = cache(self._by_gate)
        self.fed_by = cache(self._fed_by)

    def _parts(self, path: str) -> list[str]:
        chains = self._paths.chains(path)
        return [*self._paths.transitive_subs(path), *(step for each in chains for step in each)]

    def _derive(self, path: str) -> list[str]:
        """Note what the values of a composite path follow from."""
        paths = self._paths
        if path[0] == DIRECTLY or not paths.is_composite(path):
            return []
        for chain in paths.chains(path):
            for index, step in enumerate(chain):
                self._of[step].append((chain[:index], path))
        for sub in paths.transitive_subs(path):
            self._of[sub].append(((DIRECTLY + sub,) if sub == path else (), path))
        if paths.reflexive_subs(path):
            self._of[_CLASS].append(((), path))
        return self._parts(path)

    def _fed_by(self, stated: str) -> list[str]:
        above = self._paths.supers(stated)
        terms = [term for path in above for term in (path, DIRECTLY + path)]
        terms += [ANY_PROPERTY] * (not iris.is_inverse(stated))
        return [term for term in terms if term in self._of]

    def _by_gate(self, term: str) -> dict[str, list[_Reader]]:
        """A term's readers, by the stated path that a node needs before a route can reach it."""
        gates: dict[str, list[_Reader]] = {}
        for route, target in self._of.get(term, ()):
            back = route and iris.inverse(route[-1].removeprefix(DIRECTLY))
            for gate in (
                self._paths.starts(back) if back and not self._paths.may_loop(back) else [""]
            ):
                gates.setdefault(gate, []).append((route, target))
        return gates


readers = cache(_Readers)


class Affected:
    """The entities to recheck after a change.

    Only the new state is walked. A route that the change broke starts with a stretch that is
    whole, and ends that stretch at a fact that changed.
    """

    def __init__(self, before: Joined, after: Joined, *, allow_dangling: bool) -> None:
        self.nodes: dict[str, None] = {}
        self.retyped: set[str] = set()
        self.through: defaultdict[str, set[str]] = defaultdict(set)
        """For each node, the neighbours by way of which the change reaches it."""
        self._before, self._after = before, after
        self._old, self._new = before.checker(), after.checker()
        self._allow_dangling = allow_dangling
        self._readers = readers()
        self._seen: set[tuple[str, Term]] = set()
        self._agenda: list[tuple[str, Term]] = []

    def follow(self, changed: list[Triple]) -> None:
        before, after = self._before.aliases, self._after.aliases
        if links := links_in(changed):
            names = (n for link in links for end in link for n in before.names(before.resolve(end)))
            for node in dict.fromkeys(map(after.resolve, names)):
                changed = [*changed, *self._around(node)]
                self._retype(node, self._readers.classes)
        for subject, path, value in changed:
            self._edge(after.resolve(subject), path, after.term(value))
        while self._agenda:
            self._spread(*self._agenda.pop())

    def assertions(self, changed: list[Triple], *, denials: bool) -> Iterator[str]:
        """The nodes whose `owl:AllDifferent` or negative assertion the change could break."""
        facts, terms = self._after, vocabulary()
        if any(path in (iris.SAME_AS, iris.FIRST, iris.REST) for _, path, _ in changed):
            yield from facts.subjects(iris.OWL + "AllDifferent", iris.TYPE)
        if denials:
            for node in (*self.nodes, *self.through):
                yield from facts.subjects(node, _SOURCE)
            for path in filter(terms.paths.is_composite, terms.properties):
                yield from facts.subjects(path, iris.OWL + "assertionProperty")

    def _around(self, node: str) -> list[Triple]:
        facts = self._after
        inward = ((s, p, node) for p in facts.referring(node) for s in facts.subjects(node, p))
        return [*triples_about(node, facts.outgoing(node)), *inward]

    def _edge(self, subject: str, path: str, value: Term) -> None:
        self.nodes[subject] = None
        if path == iris.TYPE or self._allow_dangling:
            self._touch(_CLASSIFY, subject)
        for term in self._readers.fed_by(path):
            self._touch(term, subject)
        if path != iris.TYPE:
            self._pass(value, subject)
            for term in self._readers.fed_by(iris.inverse(path)):
                self._touch(term, value)

    def _pass(self, node: Term, neighbour: Term) -> None:
        if isinstance(node, str) and isinstance(neighbour, str):
            self.through[node].add(neighbour)

    def _touch(self, term: str, node: Term) -> None:
        if (term, node) not in self._seen:
            self._seen.add((term, node))
            self._agenda.append((term, node))

    def _retype(self, node: str, terms: Iterable[str]) -> None:
        self.nodes[node] = None
        self.retyped.add(node)
        for term in (_CLASS, *terms):
            self._touch(term, node)

    def _spread(self, term: str, node: Term) -> None:
        """A literal is never checked, but a route may lead through one."""
        if term == _CHECK and isinstance(node, str):
            self.nodes[node] = None
        elif term == _CLASSIFY and isinstance(node, str):
            old, new = self._old, self._new
            if self._allow_dangling and old.is_described(node) != new.is_described(node):
                self._retype(node, self._readers.classes)
            elif differing := old.types(node) ^ new.types(node):
                self._retype(node, (_CLASS + iri for iri in sorted(differing)))
        elif gates := self._readers.by_gate(term):
            facts, opened = self._after, [""]
            if not isinstance(node, str):
                opened += gates
            elif len(gates) > ("" in gates):
                opened += [*facts.outgoing(node), *map(iris.inverse, facts.referring(node))]
            for route, target in dict.fromkeys(r for gate in opened for r in gates.get(gate, ())):
                for start in self._starts(route, node):
                    self._touch(target, start)

    def _starts(self, route: tuple[str, ...], end: Term) -> Iterable[Term]:
        """The nodes from which a route leads to this one."""
        level = {end: None}
        for step in reversed(route):
            follow = self._new.steps if step[0] == DIRECTLY else self._new.values
            back = iris.inverse(step.removeprefix(DIRECTLY))
            pairs = [(node, at) for at in level for node in follow(at, back)]
            for node, at in pairs:
                self._pass(node, at)
            level = dict.fromkeys(node for node, _ in pairs)
        return level
