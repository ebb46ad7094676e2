"""Precision, recall and F1 of a graph against a gold one, whose ids may all differ."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple, TypeAlias

from ..trees.terms import LAYOUT, POSITION
from ..values import iris
from ..values.forms import Json
from ..values.terms import Literal, Term, Triple
from ..vocabulary import vocabulary

_COMMON = 2_500
"""A value that would suggest more pairs than this is left to settle only what remains."""
_NO_FACTS = (iris.SAME_AS, LAYOUT, POSITION)

_Feature: TypeAlias = tuple[str, Term]


class Tally(NamedTuple):
    right: int
    found: int
    gold: int

    @property
    def precision(self) -> float:
        return self.right / self.found if self.found else 0.0

    @property
    def recall(self) -> float:
        return self.right / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.found + self.gold) if self.right else 0.0

    def to_json(self) -> dict[str, Json]:
        shares = {key: round(getattr(self, key), 4) for key in ("precision", "recall", "f1")}
        return {**shares, **self._asdict()}


class Score(NamedTuple):
    facts: Tally
    entities: Tally
    classes: dict[str, Tally]
    """The facts again, by the class of their subject."""

    def to_json(self) -> dict[str, Json]:
        classes: Json = {name: tally.to_json() for name, tally in self.classes.items()}
        return {**self.facts.to_json(), "entities": self.entities.to_json(), "classes": classes}

    def lines(self) -> Iterator[str]:
        rows = [("all facts", self.facts), ("entities", self.entities), *self.classes.items()]
        width = max(len(name) for name, _ in rows)
        yield f"{'':{width}}  precision  recall     F1  right  found   gold"
        for name, t in rows:
            shares = f"{t.precision:9.3f}  {t.recall:6.3f}  {t.f1:5.3f}"
            yield f"{name:{width}}  {shares}  {t.right:5}  {t.found:5}  {t.gold:5}"


class _Side:
    def __init__(self, triples: Iterable[Triple]) -> None:
        stated = (t for t in triples if t[1] not in _NO_FACTS and t[0] not in vocabulary().known)
        self.facts = set(map(_plain, stated))
        self.nodes = {subject for subject, _, _ in self.facts}
        self.types: defaultdict[str, set[Term]] = defaultdict(set)
        self.values: defaultdict[str, set[_Feature]] = defaultdict(set)
        self.links: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
        self.holders: defaultdict[_Feature, list[str]] = defaultdict(list)
        for subject, path, value in self.facts:
            if path == iris.TYPE:
                self.types[subject].add(value)
            elif isinstance(value, str) and value in self.nodes:
                self.links[subject].setdefault(path, []).append(value)
                self.links[value].setdefault(iris.inverse(path), []).append(subject)
            else:
                self.values[subject].add((path, value))
                self.holders[path, value].append(subject)

    def class_of(self, node: str) -> str:
        names = (vocabulary().class_name(str(iri)) for iri in self.types[node])
        return min(names, default="no class")


def _plain(triple: Triple) -> Triple:
    """A fact in one form, whichever of two inverse properties states it."""
    subject, path, value = triple
    if isinstance(value, Literal) or path == iris.TYPE:
        return triple
    paths = vocabulary().paths
    same = (each for each in paths.subs(path) if each in paths.supers(path))
    forms = [
        (value, iris.inverse(each), subject) if iris.is_inverse(each) else (subject, each, value)
        for each in same
    ]
    forms = [form for form in forms if form[0] not in vocabulary().known]
    return min(forms, key=lambda form: (form[1], form[0] != subject), default=triple)


def _aligned(found: _Side, gold: _Side) -> dict[str, str]:
    """Pair the entities one to one: first by id, then those with the rarest things in common.

    Each pair lends weight to its neighbours, so alike steps go with their own syntheses.
    """
    pairs: dict[str, str] = {}
    taken: set[str] = set()
    weights: defaultdict[tuple[str, str], float] = defaultdict(float)
    queue: list[tuple[float, str, str]] = []

    def suggest(ones: list[str], others: list[str]) -> None:
        count = len(ones) * len(others)
        for one, other in product(ones, others) if count <= _COMMON else ():
            if one not in pairs and other not in taken and are_kin(one, other):
                shared = len(found.values[one] & gold.values[other])
                weights[one, other] += 1 / count
                heapq.heappush(queue, (-weights[one, other] * (1 + shared), one, other))

    def are_kin(one: str, other: str) -> bool:
        above = (vocabulary().ancestors(tuple(t)) for t in (found.types[one], gold.types[other]))
        return len(frozenset[str].intersection(*above)) > 1 or not gold.types[other]

    def pair(one: str, other: str) -> None:
        pairs[one] = other
        taken.add(other)
        for path, neighbours in sorted(found.links[one].items()):
            suggest(neighbours, gold.links[other].get(path, []))

    def drain() -> None:
        while queue:
            _, one, other = heapq.heappop(queue)
            if one not in pairs and other not in taken:
                pair(one, other)

    for node in sorted(found.nodes & gold.nodes):
        if not iris.is_blank(node):
            pair(node, node)
    for feature in sorted(found.holders, key=repr):
        suggest(found.holders[feature], gold.holders.get(feature, []))
    drain()
    alike: defaultdict[object, list[str]] = defaultdict(list)
    for node in sorted(gold.nodes - taken):
        alike[frozenset(gold.types[node]), frozenset(gold.values[node])].append(node)
    for node in sorted(found.nodes):
        others = alike[frozenset(found.types[node]), frozenset(found.values[node])]
        while others and node not in pairs and found.values[node]:
            if (other := others.pop()) not in taken:
                pair(node, other)
                drain()
    return pairs


def score(found: Iterable[Triple], gold: Iterable[Triple]) -> Score:
    """A fact is right if the gold graph has it by value, of the entity that it is paired with."""
    ours, theirs = _Side(found), _Side(gold)
    pairs = _aligned(ours, theirs)

    def renamed(term: Term) -> Term | None:
        return pairs.get(term) if isinstance(term, str) and term in ours.nodes else term

    def class_of(node: str) -> str:
        return theirs.class_of(pairs[node]) if node in pairs else ours.class_of(node)

    hits = (s for s, path, v in ours.facts if (renamed(s), path, renamed(v)) in theirs.facts)
    counts = (
        Counter(map(class_of, hits)),
        Counter(class_of(subject) for subject, _, _ in ours.facts),
        Counter(theirs.class_of(subject) for subject, _, _ in theirs.facts),
    )
    typed = sum(ours.types[one] == theirs.types[other] for one, other in pairs.items())
    return Score(
        Tally(*(each.total() for each in counts)),
        Tally(typed, len(ours.nodes), len(theirs.nodes)),
        {name: Tally(*(each[name] for each in counts)) for name in sorted(counts[1] | counts[2])},
    )
