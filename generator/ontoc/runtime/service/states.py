"""States of a graph: the stored one, one with changes on top, and either as a checker sees it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from heapq import merge
from itertools import groupby
from typing import TypeAlias

from ..checking.checker import Checker
from ..checking.facts import MemoryFacts, distinct, triples_of
from ..checking.graphs import beside
from ..hierarchy import reachable
from ..store.hubs import Hub
from ..store.interface import Description, Stated
from ..values import iris
from ..values.terms import Term, Triple, spelling
from ..vocabulary import vocabulary

Exact: TypeAlias = tuple[str, str, tuple[str, str, str]]
"""A triple as it is spelt."""

_CACHED = 50_000


def exact(triple: Triple) -> Exact:
    return triple[0], triple[1], spelling(triple[2])


def triples_about(node: str, description: Description) -> list[Triple]:
    return [(node, path, value) for path, values in description.items() for value in values]


def in_order(names: Iterable[Iterable[str]]) -> Iterator[str]:
    """Sorted runs of names as one, with each name once."""
    return (name for name, _ in groupby(merge(*names)))


@cache
def _known() -> tuple[MemoryFacts, frozenset[str]]:
    facts = MemoryFacts(vocabulary().known_triples())
    return facts, frozenset(facts.predicates)


class Snapshot:
    """The store within one transaction, with the ontology's own individuals beside it.

    The store is not asked about names that have a `fresh` beginning, since they were just made up.
    """

    def __init__(self, store: Stated, fresh: tuple[str, ...] = ()) -> None:
        self._store, self._fresh = store, fresh
        self._known, self._known_paths = _known()
        self._outgoing: dict[str, Description] = {}
        self._incoming: dict[str, Sequence[str]] = {}

    def outgoing(self, node: str) -> Description:
        found = self._outgoing.get(node)
        if found is not None:
            return found
        return (
            {} if node.startswith(self._fresh) else self._remember(node, self._store.outgoing(node))
        )

    def preload(self, nodes: Mapping[str, Description], referred: Mapping[str, list[str]]) -> None:
        """Take what the store holds of some nodes from a caller that has read it in bulk."""
        known = self._known.nodes
        self._outgoing = {node: facts for node, facts in nodes.items() if node not in known}
        self._incoming = {node: self._with_known(node, referred.get(node, ())) for node in nodes}

    def _remember(self, node: str, stored: Description) -> Description:
        if len(self._outgoing) > _CACHED:
            self._outgoing.clear()
        if own := self._known.outgoing(node):
            restated = triples_about(node, stored)
            both: dict[str, list[Term]] = {}
            for _, path, value in (*beside(restated, triples_about(node, own)), *restated):
                both.setdefault(path, []).append(value)
            stored = both
        self._outgoing[node] = stored
        return stored

    def incoming(self, node: str) -> Sequence[str]:
        found = self._incoming.get(node)
        if found is None:
            if node.startswith(self._fresh):
                return ()
            if len(self._incoming) > _CACHED:
                self._incoming.clear()
            found = self._incoming[node] = self._with_known(node, self._store.incoming(node))
        return found

    def _with_known(self, node: str, paths: Sequence[str]) -> Sequence[str]:
        own = self._known_paths and self._known.incoming(node, self._known_paths)
        return list(dict.fromkeys((*paths, *own))) if own else paths

    def subjects(self, value: Term, predicate: str, limit: int = -1) -> Sequence[str]:
        found = self._store.subjects(value, predicate, limit)
        if predicate in self._known_paths:
            return list(dict.fromkeys((*found, *self._known.subjects(value, predicate))))
        return found

    def instances(self, iri: str | None, after: str = "") -> Iterator[str]:
        own = self._known.subjects(iri, iris.TYPE) if iri else self._known.nodes
        return in_order([self._store.instances(iri, after), sorted(n for n in own if n > after)])


class Draft:
    """A state with changes that are not stored. `added` and `removed` hold their net effect."""

    def __init__(self, base: Stated) -> None:
        self.base = base
        self.added: dict[Exact, Triple] = {}
        self.removed: dict[Exact, Triple] = {}
        self.journal: list[tuple[bool, Triple]] = []
        self._nodes: dict[str, dict[str, list[Term]]] = {}
        self._gained: dict[Term, dict[str, dict[str, None]]] = {}
        self._lost: dict[tuple[Term, str], set[str]] = {}

    def add(self, triple: Triple) -> None:
        """Add a fact that is absent."""
        subject, path, value = triple
        self._own(subject).setdefault(path, []).append(value)
        self._gained.setdefault(value, {}).setdefault(path, {})[subject] = None
        if self.removed.pop(key := exact(triple), None) is None:
            self.added[key] = triple
        self.journal.append((True, triple))

    def remove(self, triple: Triple) -> None:
        """Remove a fact that is present."""
        subject, path, value = triple
        own, key = self._own(subject), exact(triple)
        values = own[path]
        index = values.index(value)
        while spelling(values[index]) != key[2]:
            index = values.index(value, index + 1)
        del values[index]
        if isinstance(value, str) or value not in values:
            self._gained.get(value, {}).get(path, {}).pop(subject, None)
            self._lost.setdefault((value, path), set()).add(subject)
        if not values:
            del own[path]
        if self.added.pop(key, None) is None:
            self.removed[key] = triple
        self.journal.append((False, triple))

    def undo(self, length: int) -> None:
        """Go back to when the journal was this long."""
        for was_added, triple in reversed(self.journal[length:]):
            (self.remove if was_added else self.add)(triple)
        del self.journal[length:]

    def _own(self, node: str) -> dict[str, list[Term]]:
        if node not in self._nodes:
            self._nodes[node] = {p: list(values) for p, values in self.base.outgoing(node).items()}
        return self._nodes[node]

    def outgoing(self, node: str) -> Description:
        found = self._nodes.get(node)
        return self.base.outgoing(node) if found is None else found

    def incoming(self, node: str) -> Sequence[str]:
        found = self.base.incoming(node)
        if self._lost:
            found = [p for p in found if (node, p) not in self._lost or self.subjects(node, p, 1)]
        if gained := self._gained.get(node):
            return list(dict.fromkeys((*found, *(path for path in gained if gained[path]))))
        return found

    def subjects(self, value: Term, predicate: str, limit: int = -1) -> Sequence[str]:
        lost: Collection[str] = self._lost.get((value, predicate), ())
        found = self.base.subjects(value, predicate, limit if limit < 0 else limit + len(lost))
        gained = self._gained.get(value, {}).get(predicate, ())
        if lost or gained:
            return list(dict.fromkeys((*(node for node in found if node not in lost), *gained)))
        return found

    def instances(self, iri: str | None, after: str = "") -> Iterator[str]:
        own = sorted(node for node in self._nodes if node > after)
        for node in in_order([self.base.instances(iri, after), own]):
            facts = self._nodes.get(node)
            if facts is None or (iri in facts.get(iris.TYPE, ()) if iri else facts):
                yield node


class Aliases:
    """The names that `owl:sameAs` joins. A group goes by the name that its links point to."""

    def __init__(self, links: Iterable[tuple[str, str]]) -> None:
        self.links = frozenset(links)
        self.chosen: dict[str, str] = {}
        self.groups: dict[str, list[str]] = {}
        neighbours: defaultdict[str, list[str]] = defaultdict(list)
        for one, other in self.links:
            neighbours[one].append(other)
            neighbours[other].append(one)
        sources, targets = {s for s, _ in self.links}, {o for _, o in self.links}
        known = vocabulary().known

        def rank(name: str) -> tuple[bool, bool, bool, bool, str]:
            return (
                name not in known,
                iris.is_blank(name),
                name in sources,
                name not in targets,
                name,
            )

        for node in neighbours:
            if node not in self.chosen:
                names = sorted(reachable([node], neighbours.__getitem__), key=rank)
                self.groups[names[0]] = names
                self.chosen.update(dict.fromkeys(names, names[0]))

    @staticmethod
    def beside_known(links: Iterable[tuple[str, str]]) -> "Aliases":
        own = _known()[0].index(iris.SAME_AS).items()
        return Aliases([*links, *((s, o) for o, nodes in own for s in nodes if isinstance(o, str))])

    def after(self, draft: Draft) -> "Aliases":
        """These, with the links that a draft has added and removed."""
        added, removed = links_in(draft.added.values()), links_in(draft.removed.values())
        return Aliases((self.links - removed) | added) if added or removed else self

    def resolve(self, node: str) -> str:
        return self.chosen.get(node, node)

    def term(self, term: Term) -> Term:
        return self.chosen.get(term, term) if isinstance(term, str) else term

    def names(self, node: str) -> Sequence[str]:
        """All the names of a resolved node."""
        return self.groups.get(node) or (node,)


def links_in(triples: Iterable[Triple]) -> set[tuple[str, str]]:
    return {(s, o) for s, path, o in triples if path == iris.SAME_AS and isinstance(o, str)}


class _Restated:
    """The ontology's own individuals that the data describes too."""

    def __init__(self, stated: Stated) -> None:
        self._stated = stated

    def __contains__(self, node: object) -> bool:
        return self._stated.outgoing(str(node)) != _known()[0].outgoing(str(node))


def _once_each(facts: Description) -> Description:
    if type(facts) is Hub:
        return Hub(facts, lambda path: distinct(facts[path]))
    for values in facts.values():
        if len(values) > 1 and len(set(values)) < len(values):
            return {path: distinct(each) for path, each in facts.items()}
    return facts


class Joined:
    """The `Facts` of one state: equal values count once, and aliases go by one name."""

    def __init__(self, stated: Stated, aliases: Aliases) -> None:
        self.stated = stated
        self.aliases = aliases
        self.was_read_whole = False
        self._outgoing: dict[str, Description] = {}

    def checker(self, *, allow_dangling: bool = False) -> Checker:
        checker = Checker(vocabulary(), self, allow_dangling=allow_dangling)
        checker.restated = _Restated(self.stated)
        return checker

    def nodes(self) -> Iterator[str]:
        """All that are described, each once."""
        names = in_order([self.stated.instances(None), sorted(self.aliases.groups)])
        return (name for name in names if self.aliases.resolve(name) == name)

    def triples(self) -> Iterator[Triple]:
        self.was_read_whole = True
        return (t for node in self.nodes() for t in triples_of({node: self.outgoing(node)}))

    def outgoing(self, node: str) -> Description:
        found = self._outgoing.get(node)
        if found is None:
            found = self._joined(node) if self.aliases.chosen else self.stated.outgoing(node)
            found = self._outgoing[node] = _once_each(found)
        return found

    def _joined(self, node: str) -> Description:
        own, term = list(map(self.stated.outgoing, self.aliases.names(node))), self.aliases.term
        paths = [path for facts in own for path in facts]

        def values(path: str) -> list[Term]:
            return [term(value) for facts in own for value in facts.get(path, ())]

        if any(type(facts) is Hub for facts in own):
            return Hub(paths, values)
        return {path: values(path) for path in paths}

    def referring(self, node: str) -> Sequence[str]:
        """All the properties that have the node as a value."""
        if node not in self.aliases.groups:
            return self.stated.incoming(node)
        return sorted({p for name in self.aliases.names(node) for p in self.stated.incoming(name)})

    def incoming(self, node: str, among: frozenset[str]) -> tuple[str, ...]:
        return tuple(filter(among.__contains__, self.referring(node)))

    def subjects(self, value: Term, predicate: str, limit: int = -1) -> Sequence[str]:
        aliases = self.aliases
        if not aliases.chosen:
            return self.stated.subjects(value, predicate, limit)
        names = aliases.names(value) if isinstance(value, str) else (value,)
        # Several of the subjects found may be names of one.
        limit += len(aliases.chosen) * (limit >= 0)
        found = (node for name in names for node in self.stated.subjects(name, predicate, limit))
        return list(dict.fromkeys(map(aliases.resolve, found)))

    def names(self, node: str) -> Collection[str]:
        return self.aliases.groups.get(node, ())
