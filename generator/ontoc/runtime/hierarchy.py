"""What follows from the links between properties, for the compiler and the checkers alike."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import TypeVar

from .values.iris import inverse, is_inverse, property_of

T = TypeVar("T", bound=Hashable)


def reachable(starts: Iterable[T], successors: Callable[[T], Iterable[T]]) -> list[T]:
    """The starts and all that they lead to, each once, nearest first."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for item in found:
        for successor in successors(item):
            if successor not in seen:
                seen.add(successor)
                found.append(successor)  # The list is its own queue.
    return found


def components(nodes: Iterable[T], successors: Callable[[T], Iterable[T]]) -> Iterator[list[T]]:
    """The strongly connected components of a graph, each after all that it leads to."""
    order: dict[T, int] = {}
    done: set[T] = set()
    open_nodes: list[T] = []
    boundaries: list[int] = []
    for root in nodes:
        trail: list[tuple[T | None, Iterator[T]]] = [(None, iter([root]))]
        while trail:
            node, rest = trail[-1]
            for successor in rest:
                if successor not in order:
                    order[successor] = len(open_nodes)
                    boundaries.append(len(open_nodes))
                    open_nodes.append(successor)
                    trail.append((successor, iter(successors(successor))))
                    break
                while successor not in done and order[successor] < boundaries[-1]:
                    boundaries.pop()
            else:
                trail.pop()
                if node is not None and order[node] == boundaries[-1]:
                    component = open_nodes[boundaries.pop() :]
                    del open_nodes[-len(component) :]
                    done.update(component)
                    yield component


class PathHierarchy:
    """Sub-properties, inverses, chains and transitivity, over paths.

    Inverses and symmetry are parents too: `p` has the parent `^q` if `q` is its inverse, and
    `^p` if it is symmetric.
    """

    def __init__(
        self,
        parents: Mapping[str, Sequence[str]],
        chains: Mapping[str, Sequence[Sequence[str]]],
        transitive: Iterable[str],
        reflexive: Iterable[str],
        properties: Mapping[str, object],
    ) -> None:
        """`reflexive` also holds the properties to which a class alone gives a value."""
        self._parents: defaultdict[str, list[str]] = defaultdict(list)
        self._children: defaultdict[str, list[str]] = defaultdict(list)
        for iri, paths in parents.items():
            for path in paths:
                for child, parent in ((iri, path), (inverse(iri), inverse(path))):
                    self._parents[child].append(parent)
                    self._children[parent].append(child)
        self._chains = chains
        self._transitive = frozenset(transitive)
        steps = {property_of(step) for each in chains.values() for chain in each for step in chain}
        self.guards = frozenset(step for step in steps if step not in properties)
        """The classes that are steps of a chain: each leads from its instances to themselves."""
        self._reflexive = self.guards.union(reflexive)
        self.supers = cache(self._supers)
        self.subs = cache(self._subs)
        self.starts = cache(self._starts)
        self.chains = cache(self._chains_of)
        self.reflexive_subs = cache(self._reflexive_subs)
        self.is_transitive = cache(self._is_transitive)
        self.may_loop = cache(self._may_loop)
        self.is_walked = cache(self._is_walked)
        self.is_composite = cache(self._is_composite)

    def _supers(self, path: str) -> list[str]:
        """The path, and those that its values count for."""
        return reachable([path], lambda each: self._parents.get(each, ()))

    def _subs(self, path: str) -> list[str]:
        """The path, and those whose values count for it."""
        return reachable([path], lambda each: self._children.get(each, ()))

    def _chains_of(self, path: str) -> list[tuple[str, ...]]:
        """The chains that imply the path."""
        return [
            tuple(map(inverse, reversed(chain)) if is_inverse(sub) else chain)
            for sub in self.subs(path)
            for chain in self._chains.get(property_of(sub), ())
        ]

    def _starts(self, path: str) -> list[str]:
        """The stated paths, one of which a node needs before it can have a value of this one."""

        def firsts(each: str) -> list[str]:
            steps = [step for chain in self.chains(each) for step in self._leading(chain)]
            return [*self.subs(each), *(s for s in steps if property_of(s) not in self.guards)]

        return reachable([path], firsts)

    def _leading(self, chain: Sequence[str]) -> Sequence[str]:
        solid = (index for index, step in enumerate(chain) if not self.reflexive_subs(step))
        return chain[: next(solid, len(chain)) + 1]

    def _is_composite(self, path: str) -> bool:
        """Whether a value can follow from anything but one stated triple."""
        return self.is_walked(path) or bool(self.reflexive_subs(path))

    def _is_walked(self, path: str) -> bool:
        """Whether a value can lie more than one step away."""
        return bool(self.chains(path) or self.transitive_subs(path))

    def transitive_subs(self, path: str) -> list[str]:
        return [sub for sub in self.subs(path) if property_of(sub) in self._transitive]

    def _reflexive_subs(self, path: str) -> list[str]:
        return [sub for sub in self.subs(path) if property_of(sub) in self._reflexive]

    def is_plain(self, path: str) -> bool:
        """Whether a path has just the values that are stated for it."""
        own = path in self._children or path in self._chains or is_inverse(path)
        return not own and path not in self._transitive and path not in self._reflexive

    def _may_loop(self, path: str) -> bool:
        """Whether a node can have a value of the path and state nothing."""
        return any(self.reflexive_subs(start) for start in self.starts(path))

    def _is_transitive(self, path: str) -> bool:
        return any(sub in self.supers(path) for sub in self.transitive_subs(path))
