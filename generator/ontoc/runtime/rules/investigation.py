"""An entity's neighbourhood and the outcome of each of its rules. Nothing is written."""

from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from ..checking.violations import Violation
from ..service.audit import reported
from ..service.pipeline import Service
from ..service.states import Joined, Snapshot
from ..service.views import View, fault, property_named, refuse
from ..store.interface import Description, Store
from ..tools.arguments import texts
from ..values import iris
from ..values.forms import Json
from ..values.terms import Literal, Term, spelling
from ..vocabulary import vocabulary
from .book import outcomes
from .outcomes import Outcome, json_value

DEPTH, MAX_DEPTH = 2, 6
SIZE, MAX_SIZE = 100, 2_000
RULE_VALUES = 10_000
"""How many values one rule may go through here. Past that, its outcome is `unknown`."""

_EDGES_A_NODE = 4
_VALUES = 20
_CHARACTERS = 1_000
NO_LINKS = (iris.TYPE, iris.SAME_AS)


class Node(NamedTuple):
    id: str
    classes: Sequence[str]
    """The names of those that it states. An entity that is described nowhere has none."""
    label: str | None
    distance: int
    values: dict[str, list[Json]]
    """Its literals, by field."""


class Edge(NamedTuple):
    subject: str
    property: str
    object: str


class Investigation(NamedTuple):
    nodes: Sequence[Node]
    """The entity first, and then the others by their distance."""
    edges: Sequence[Edge]
    rules: Sequence[Outcome]
    truncated: bool
    """Whether the size left out some of what lies within the depth."""
    faults: Sequence[Violation] = ()
    """How the database rows behind the nodes break the ontology."""

    def rule(self, name: str) -> Outcome:
        """The outcome of one rule, named with or without its class."""
        found = (each for each in self.rules if name in (each.rule, each.rule.partition(".")[2]))
        if (outcome := next(found, None)) is None:
            raise KeyError(name)
        return outcome

    def to_json(self) -> dict[str, Json]:
        return {
            "nodes": [
                {
                    "id": node.id,
                    "class": node.classes[0] if node.classes else None,
                    **({"classes": list[Json](node.classes)} if node.classes[1:] else {}),
                    "label": node.label,
                    "distance": node.distance,
                    "values": dict(node.values),
                }
                for node in self.nodes
            ],
            "edges": [dict(edge._asdict()) for edge in self.edges],
            "rules": [outcome.to_json() for outcome in self.rules],
            "truncated": self.truncated,
            **({"faults": reported(self.faults)} if self.faults else {}),
        }


class Glimpse:
    """A store that shows at most `limit` values of each path, so a hub costs no more than that."""

    def __init__(self, store: Store, limit: int) -> None:
        self._store = store
        self._limit = limit
        self.incoming = store.incoming
        self.instances = store.instances

    def outgoing(self, node: str) -> Description:
        return self._store.some_outgoing(node, self._limit)

    def subjects(self, value: Term, predicate: str, limit: int = -1) -> Sequence[str]:
        return self._store.subjects(value, predicate, self._limit if limit < 0 else limit)


def investigate(
    service: Service,
    name: str,
    *,
    depth: int = DEPTH,
    size: int = SIZE,
    relations: Sequence[str] = (),
) -> Investigation:
    """The bounds shape the subgraph alone: a rule reads what it needs, wherever that lies."""
    if not (0 <= depth <= MAX_DEPTH and 1 <= size <= MAX_SIZE):
        hint = f"give a depth from 0 to {MAX_DEPTH}, and a size from 1 to {MAX_SIZE:,}"
        refuse(fault("bounds", "", "the depth or the size is out of bounds", hint))
    with service.reading() as whole:

        def glimpse(limit: int) -> View:
            if service.is_editing:
                return whole
            return View(Joined(Snapshot(Glimpse(service.store, limit)), whole.facts.aliases))

        near = glimpse(max(size, _VALUES) + 1)
        node = near.find(name)
        walk = _Walk(near, _followed(texts(relations)), size)
        nodes = [_node(near, each, distance) for each, distance in walk.spread(node, depth).items()]
        judged = outcomes(glimpse(RULE_VALUES + 1).inferred, node, RULE_VALUES)
        faults = service.faults(each.id for each in nodes)[:_VALUES]
        return Investigation(nodes, sorted(walk.edges), judged, walk.truncated, faults)


def _followed(relations: Sequence[str]) -> set[str]:
    """The stated paths to follow: each relation both ways, or with `^` only backwards."""
    paths: list[str] = []
    for relation in relations:
        iri = property_named(relation.removeprefix("^"))
        paths += [iris.inverse(iri)] if relation[0] == "^" else [iri, iris.inverse(iri)]
    return {sub for path in paths for sub in vocabulary().paths.subs(path)}


class _Walk:
    def __init__(self, view: View, paths: set[str], size: int) -> None:
        self._facts = view.facts
        self._paths = paths
        self._size = size
        self.edges: set[Edge] = set()
        self.truncated = False

    def spread(self, start: str, depth: int) -> dict[str, int]:
        """Each node with its distance. Links take turns, so that a hub crowds out no other."""
        found, level = {start: 0}, [start]
        for distance in range(1, depth + 1):
            turns = zip_longest(*(links for node in level for links in self._links(node)))
            level = list[str]()
            for other, edge in (link for turn in turns for link in turn if link):
                if other not in found and len(found) < self._size:
                    found[other] = distance
                    # The data behind a code list or a unit has nothing else in common.
                    level += [other] * (other not in vocabulary().known)
                    self.edges.add(edge)
                elif other in found and len(self.edges) < _EDGES_A_NODE * self._size:
                    self.edges.add(edge)
                elif edge not in self.edges:
                    self.truncated = True
                    return found
        return found

    def _links(self, node: str) -> Iterator[Iterator[tuple[str, Edge]]]:
        stated = self._facts.outgoing(node)
        for path in sorted((*stated, *map(iris.inverse, self._facts.referring(node)))):
            if iris.property_of(path) not in NO_LINKS and (not self._paths or path in self._paths):
                yield self._along(node, path, stated)

    def _along(self, node: str, path: str, stated: Description) -> Iterator[tuple[str, Edge]]:
        iri, back = iris.property_of(path), iris.is_inverse(path)
        values = self._facts.subjects(node, iri) if back else stated[path]
        for other in sorted(value for value in values if isinstance(value, str)):
            yield other, Edge(other, iri, node) if back else Edge(node, iri, other)


def _node(view: View, node: str, distance: int) -> Node:
    terms, stated = vocabulary(), view.facts.outgoing(node)
    classes = sorted(terms.class_name(str(iri)) for iri in stated.get(iris.TYPE, ()))
    values: dict[str, list[Json]] = {}
    for path in sorted(stated):
        literals = sorted((v for v in stated[path] if isinstance(v, Literal)), key=spelling)
        if shown := [_clipped(path, each) for each in islice(literals, _VALUES)]:
            values[terms.key(path)] = shown
    return Node(node, classes, view.label(node), distance, values)


def _clipped(path: str, literal: Literal) -> Json:
    long = len(literal.lexical) > _CHARACTERS
    return literal.lexical[:_CHARACTERS] + "…" if long else json_value(path, literal)
