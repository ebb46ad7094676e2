"""Which of the generated functions apply to an entity. This depends on the vocabulary alone."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, TypeAlias, cast

from ..values import iris
from ..values.terms import Term
from ..vocabulary import Vocabulary
from .assertions import check_assertions, is_assertion

if TYPE_CHECKING:
    from .checker import Checker
    from .inference import Inferred

NodeCheck: TypeAlias = Callable[["Checker", str], None]
PathCheck: TypeAlias = Callable[["Checker", str, Sequence[Term]], None]
Membership: TypeAlias = Callable[["Inferred", str], bool]
Steps: TypeAlias = tuple[str, ...]

WHOLE_GRAPH = "urn:ontoc:graph"
"""Checking this name runs the checks that find their own focus nodes."""

STATED = "="
"""Marks a step that takes single triples only, though its path is composite."""

OF_VALUES = "values_of_"
"""How the name of a function begins that may go into a plan's `of_values`."""

_KEPT = 8_192
_BARE = frozenset((iris.THING, iris.OWL + "NamedIndividual"))


class Plan:
    """The checks for entities that have the same classes and the same properties."""

    def __init__(self) -> None:
        self.of_outline: list[NodeCheck] = []
        """What one such entity passes, all do that have as many values of each property."""
        self.of_values: list[tuple[str, PathCheck]] = []
        """These also ask for a number of values, and else judge each value by itself."""
        self.of_node: list[NodeCheck] = []
        self.of_stated: list[tuple[str, PathCheck]] = []
        self.of_inferred: list[tuple[str, PathCheck]] = []


class Plans:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._paths = paths = vocabulary.paths
        self._fed: dict[str, list[str]] = {}
        """For each stated path, the paths with checks to which it can give a value."""
        for path in {**vocabulary.tables["path_typing"], **vocabulary.tables["path_checks"]}:
            for start in (*paths.starts(path), *[iris.THING] * paths.may_loop(path)):
                self._fed.setdefault(start, []).append(path)
        self.watched = frozenset(start[1:] for start in self._fed if iris.is_inverse(start))
        """The properties whose values have checks of their own, by way of an inverse."""
        self.plain = {iri for iri in vocabulary.properties if paths.is_plain(iri)}
        """The properties that have just the values that are stated."""
        self.sources = cache(self._sources)
        self.plan = lru_cache(_KEPT)(self._plan)
        self.definitions = lru_cache(_KEPT)(self._definitions)
        self.expansions = lru_cache(_KEPT)(self._expansions)
        self.open_paths = lru_cache(_KEPT)(self._open_paths)

    def of_name(self, name: str) -> list[NodeCheck]:
        return self._node_checks(self._vocabulary.tables["node_checks"].get(name, ()))

    def _node_checks(self, names: Iterable[str]) -> list[NodeCheck]:
        return [cast("NodeCheck", self._vocabulary.function(name)) for name in dict.fromkeys(names)]

    def _plan(self, types: frozenset[str], outgoing: Steps, incoming: Steps) -> Plan:
        vocabulary, tables = self._vocabulary, self._vocabulary.tables
        starts = [*outgoing, *map(iris.inverse, incoming)]
        # owl:Thing means the ontology's entities, and not a file's header or a list's cells.
        if (
            any(iri in vocabulary.classes for iri in types)
            or any(iri in vocabulary.properties for iri in outgoing)
            or (iris.TYPE in outgoing and types <= _BARE)
        ):
            starts.append(iris.THING)
        else:
            types -= {iris.THING}
        plan, classes = Plan(), sorted(types)
        paths = dict.fromkeys(path for start in starts for path in self._fed.get(start, ()))
        typing = [*map(tables["class_typing"].get, classes), *map(tables["path_typing"].get, paths)]
        plan.of_outline = self._node_checks(filter(None, typing))
        plan.of_node = self._node_checks(
            name for iri in classes for name in tables["class_checks"].get(iri, ())
        )
        if is_assertion(types, outgoing):
            plan.of_node.append(check_assertions)
        for path in paths:
            sources = [sub for sub in self._paths.subs(path) if sub in starts]
            # An inverse is among the starts only if it is watched, which a source of this is.
            direct = sources == [path] and path in outgoing and not self._paths.is_composite(path)
            for name in tables["path_checks"].get(path, ()):
                check = cast("PathCheck", vocabulary.function(name))
                of_stated = plan.of_values if f":{OF_VALUES}" in name else plan.of_stated
                (of_stated if direct else plan.of_inferred).append((path, check))
        return plan

    def _sources(self, path: str) -> tuple[list[str], list[str], list[str]]:
        """The properties that count for a path: as stated, inverted, and by a node's classes."""
        subs = self._paths.subs(path)
        forward = [sub for sub in subs if not iris.is_inverse(sub)]
        backward = [sub[1:] for sub in subs if iris.is_inverse(sub)]
        return forward, backward, self._paths.reflexive_subs(path)

    def _definitions(self, types: frozenset[str]) -> list[tuple[str, Membership]]:
        """The classes that an instance of these could gain, each with the function that decides."""
        return [
            (iri, cast("Membership", self._vocabulary.function(function)))
            for trigger in sorted(types)
            for iri, function in self._vocabulary.tables["definitions"].get(trigger, ())
            if iri not in types
        ]

    @cached_property
    def _begun(self) -> dict[str, list[str]]:
        """For each stated path, all the paths to which it can give a value."""
        begun: dict[str, list[str]] = {}
        for iri in (*self._vocabulary.properties, *self._paths.guards):
            for path in (iri, iris.inverse(iri)):
                for start in (
                    *self._paths.starts(path),
                    *[iris.THING] * self._paths.may_loop(path),
                ):
                    begun.setdefault(start, []).append(path)
        return begun

    @cached_property
    def properties(self) -> frozenset[str]:
        return frozenset(self._vocabulary.properties)

    def _open_paths(self, outgoing: Steps, incoming: Steps) -> frozenset[str]:
        """The paths that can have a value on a node with these properties to and from it."""
        starts = (*outgoing, *map(iris.inverse, incoming), iris.THING)
        return frozenset(path for start in starts for path in self._begun.get(start, ()))

    def _expansions(self, path: str, transitively: bool, open_paths: frozenset[str]) -> list[Steps]:
        """The sequences of steps that can lead from a node to a value of a composite path."""
        paths = self._paths
        steps = [(STATED + path,), *paths.chains(path)]
        if transitively and paths.is_transitive(path):
            steps += [(path, *each) for each in steps]
        elif transitively:
            steps += [(sub,) for sub in paths.transitive_subs(path)]
        return [each for each in steps if each[0].removeprefix(STATED) in open_paths]


@lru_cache(4)
def plans_for(vocabulary: Vocabulary) -> Plans:
    return Plans(vocabulary)
