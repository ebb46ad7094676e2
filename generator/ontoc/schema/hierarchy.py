"""What the class and property hierarchies imply."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from typing import TypeAlias

from ..runtime.errors import refusal
from ..runtime.hierarchy import PathHierarchy, reachable
from ..runtime.values import iris
from ..runtime.values.datatypes import BUILTINS, is_whole, space_of
from ..runtime.values.terms import Literal, has_datatype
from .expressions import ENTITY, LITERAL, AllOf, AnyOf, Datatype, Expression, IsA, OneOf
from .terms import Class, Property

MAX_ANCESTRY = 100
"""The most levels of subclasses. Python imports a model's parents recursively."""
MAX_SUPERS = 200
"""The most properties that the values of one may count for, inverses included."""

Hosts: TypeAlias = frozenset[str] | None
"""The topmost classes that are sure to be in some set of entities, or `None` for any class."""


def path_hierarchy(properties: Mapping[str, Property]) -> PathHierarchy:
    each = properties.values()
    paths = PathHierarchy(
        {term.iri: term.parents for term in each if term.parents},
        {term.iri: term.chains for term in each if term.chains},
        (term.iri for term in each if term.transitive),
        (term.iri for term in each if term.reflexive or term.given),
        properties,
    )
    for iri, term in properties.items():
        if term.parents and len(paths.supers(iri)) > MAX_SUPERS:
            raise refusal("too-deep", "", f"<{iri}> lies under more than {MAX_SUPERS} properties")
    return paths


class ClassHierarchy:
    def __init__(self, classes: Mapping[str, Class]) -> None:
        self.children: defaultdict[str, list[str]] = defaultdict(list)
        self._leader = {other: iri for iri, term in classes.items() for other in term.equivalents}
        for iri, term in classes.items():
            for parent in term.parents:
                self.children[parent].append(iri)
        self.depth: dict[str, int] = {}
        """Each class, after its parents, with the length of its longest line of ancestors."""
        self._ancestors: dict[str, frozenset[str]] = {}
        waiting = {iri: len(term.parents) for iri, term in classes.items()}
        ready = [iri for iri, parents in waiting.items() if not parents]
        for iri in ready:  # The list is its own queue.
            self._place(classes[iri])
            for child in self.children.get(iri, ()):
                waiting[child] -= 1
                ready += [] if waiting[child] else [child]
        self.descendants = cache(self._descendants)
        self.hosts = cache(self._hosts)
        self.implies = cache(self._implies)

    def _place(self, term: Class) -> None:
        ancestors, depth = frozenset((term.iri, iris.THING, *term.equivalents)), 0
        for parent in term.parents:
            ancestors, depth = self._ancestors[parent] | ancestors, max(depth, self.depth[parent])
        if depth == MAX_ANCESTRY:
            cause = f"<{term.iri}> lies more than {MAX_ANCESTRY} subclasses deep"
            raise refusal("too-deep", "", cause)
        self._ancestors[term.iri], self.depth[term.iri] = ancestors, depth + 1

    def leader(self, iri: str) -> str:
        """The one of a set of equivalent classes that is the parent of the others."""
        return self._leader.get(iri, iri)

    def ancestors(self, iri: str) -> frozenset[str]:
        """The class itself and all above it, `owl:Thing` included."""
        return self._ancestors.get(iri) or frozenset((iri, iris.THING))

    def _descendants(self, iri: str) -> frozenset[str]:
        return frozenset(reachable([self.leader(iri)], lambda each: self.children.get(each, ())))

    def topmost(self, classes: Iterable[str]) -> frozenset[str]:
        leaders = frozenset(map(self.leader, classes))
        return frozenset(iri for iri in leaders if len(self.ancestors(iri) & leaders) == 1)

    def _hosts(self, expression: Expression) -> Hosts:
        match expression:
            case IsA(iri) if iri != iris.THING:
                return frozenset((self.leader(iri),))
            case AnyOf(parts):
                each = [self.hosts(part) for part in parts]
                if None in each:
                    return None
                return self.topmost(iri for hosts in each for iri in hosts or ())
            case AllOf(parts):
                bounded = [hosts for part in parts if (hosts := self.hosts(part)) is not None]
                if len(bounded) < 2:
                    return bounded[0] if bounded else None
                below = (frozenset().union(*map(self.descendants, hosts)) for hosts in bounded)
                return self.topmost(frozenset.intersection(*below))
            case _:
                return None

    def _implies(self, known: Expression, wanted: Expression) -> bool:
        """Whether one expression plainly implies another. `False` also means "cannot tell"."""
        match known, wanted:
            case _ if known == wanted:
                return True
            case (_, AllOf(parts)):
                return all(self.implies(known, part) for part in parts)
            case (AnyOf(parts), _):
                return all(self.implies(part, wanted) for part in parts)
            case (AllOf(parts), _) if any(self.implies(part, wanted) for part in parts):
                return True
            case (IsA(iri), AnyOf()) if not self.ancestors(iri).isdisjoint(_listed(wanted)):
                return True
            case (_, AnyOf(parts)):
                return any(self.implies(known, part) for part in parts)
            case (IsA(iri), IsA(other)):
                return other in self.ancestors(iri)
            case (Datatype(iri, facets), Datatype(other, wanted_facets)):
                return includes(other, iri) and set(wanted_facets) <= set(facets)
            case (OneOf(terms), Datatype(other, ())):
                return all(has_datatype(term, other) for term in terms)
            case (OneOf(terms), _):
                return wanted == ENTITY and not any(isinstance(term, Literal) for term in terms)
            case _:
                return False


@cache
def _listed(union: AnyOf) -> frozenset[str]:
    return frozenset(part.iri for part in union.parts if isinstance(part, IsA))


def includes(outer: str, inner: str) -> bool:
    """Whether each value of one datatype is a value of another."""
    if outer in (inner, LITERAL.iri):
        return True
    if space_of(outer) != space_of(inner):
        return False
    if not is_whole(outer):
        rational = (iris.RATIONAL, iris.OWL + "real")
        return outer in rational or (outer == space_of(inner) and inner not in rational)
    wide, narrow = BUILTINS[outer], BUILTINS[inner]
    return (
        narrow.whole
        and (wide.low is None or (narrow.low is not None and narrow.low >= wide.low))
        and (wide.high is None or (narrow.high is not None and narrow.high <= wide.high))
    )
