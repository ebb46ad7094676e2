"""Runs the generated checks that apply to an entity, and collects what they report."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from operator import itemgetter
from typing import TYPE_CHECKING, TypeAlias

from ..bulk import batches
from ..hierarchy import reachable
from ..units.catalogue import misfit
from ..values import iris
from ..values.terms import Term, spelling
from ..vocabulary import Vocabulary
from .facts import Facts, MemoryFacts
from .inference import Inferred
from .plans import PathCheck, Plan
from .violations import Severity, Violation
from .wording import words

if TYPE_CHECKING:
    from ..rules.reader import Reader
    from .shapes import Shapes

_Stated: TypeAlias = Mapping[str, Sequence[Term]]
_Entity: TypeAlias = tuple[str, _Stated, Plan]
_Outline: TypeAlias = tuple[object, ...]
"""An entity's plan, and how many values it has of each property."""

_BATCH, _FEW = 2_000, 8
"""How many entities are checked together, and how many it takes for that to save time."""
_OF_REFERENCES = ("class", "range", "one-of", "dangling-reference")


class Checker(Inferred):
    """Checks entities against a whole graph: what it does not state is false."""

    is_whole = True

    def __init__(self, vocabulary: Vocabulary, facts: Facts, *, allow_dangling: bool = False):
        super().__init__(vocabulary, facts)
        self.violations: list[Violation] = []
        self.watched = self.plans.watched
        self.restated: Container[str] = ()
        """The ontology's own individuals that the data describes too."""
        self._allow_dangling = allow_dangling
        self._passed: defaultdict[str, set[Term]] = defaultdict(set)
        self._at_fault: set[int] | None = None
        """While there is one, a report only adds the identity of its value to it."""
        self._in_memory = facts if isinstance(facts, MemoryFacts) else None
        self._words: dict[object, tuple[str, str]] = {}
        self._holders: dict[tuple[Term, str], frozenset[Term]] = {}

    def check(self, nodes: Iterable[str]) -> list[Violation]:
        """The violations of these nodes."""
        self.violations = []
        try:
            self._check(nodes)
        finally:
            # These refer back to the checker, and a cycle would keep the whole graph in memory.
            for helper in ("shapes", "reader"):
                self.__dict__.pop(helper, None)
        return list(dict.fromkeys(self.violations))

    def _check(self, nodes: Iterable[str]) -> None:
        watched, facts, plan_for, types = self.watched, self.facts, self.plans.plan, self.types
        passed: set[_Outline] = set()
        for batch in batches(nodes, _BATCH):
            entities: list[_Entity] = []
            for node in batch:
                stated = facts.outgoing(node)
                incoming = facts.incoming(node, watched) if watched else ()
                entities.append((node, stated, plan_for(types(node), tuple(stated), incoming)))
            is_worth_it = self.is_whole and len(batch) >= _FEW
            self._run(entities, self._doubted(entities) if is_worth_it else batch, passed)

    def _run(self, entities: list[_Entity], doubted: Container[str], passed: set[_Outline]) -> None:
        violations, by_name = self.violations, bool(self.vocabulary.tables["node_checks"])
        for node, stated, plan in entities:
            outline = plan, *map(len, stated.values())
            if outline not in passed or node in doubted:
                before = len(violations)
                for check in plan.of_outline:
                    check(self, node)
                for path, check_values in plan.of_values:
                    check_values(self, node, stated[path])
                if len(violations) == before:
                    passed.add(outline)
            for check in plan.of_node:
                check(self, node)
            for path, check_values in plan.of_stated:
                check_values(self, node, stated[path])
            for path, check_values in plan.of_inferred:
                if values := self.steps(node, path):
                    check_values(self, node, values)
            if by_name:
                for name in self.facts.names(node) or (node,):
                    for check in self.plans.of_name(name):
                        check(self, node)

    def _doubted(self, entities: list[_Entity]) -> set[str]:
        """The entities that have a value at fault.

        Each check of values runs once, on the distinct values that all the entities give it.
        """
        alike: defaultdict[Plan, list[_Stated]] = defaultdict(list)
        for _, stated, plan in entities:
            alike[plan].append(stated)
        columns: defaultdict[tuple[str, PathCheck], list[Term]] = defaultdict(list)
        for plan, group in alike.items():
            for pair in plan.of_values:
                columns[pair] += chain.from_iterable(map(itemgetter(pair[0]), group))
        doubted: set[str] = set()
        for (path, check), column in columns.items():
            # By identity, since values that are equal may be spelt apart, and are slow to hash.
            values = dict(zip(map(id, column), column, strict=True)).values()
            self._at_fault = at_fault = set[int]()
            check(self, entities[0][0], list(values))
            self._at_fault = None
            if at_fault:
                doubted.update(
                    node
                    for node, stated, _ in entities
                    if path in stated and not at_fault.isdisjoint(map(id, stated[path]))
                )
        return doubted

    @cached_property
    def shapes(self) -> "Shapes":
        from .shapes import Shapes

        return Shapes(self)

    @cached_property
    def reader(self) -> "Reader":
        from ..rules.reader import Reader

        return Reader(self)

    def is_known(self, node: str) -> bool:
        """Whether a node is the ontology's alone, and so no part of the data that shapes aim at."""
        return self.is_whole and node in self.vocabulary.known and node not in self.restated

    def may_be(self, node: Term, iri: str) -> bool:
        """Whether a node is, or for all that can be seen could be, an instance of a class."""
        if iri in (self._types.get(node) or self.types(node)):
            return True
        return self._allow_dangling and isinstance(node, str) and not self.is_described(node)

    def is_open(self, node: Term, path: str) -> bool:
        """Whether a path could have values that cannot be seen."""
        return False

    def is_described(self, node: str) -> bool:
        return bool(self.facts.outgoing(node))

    def states(self, node: str, iri: str) -> bool:
        """Whether a node itself uses this very class or property."""
        stated = self.facts.outgoing(node)
        return iri in stated or iri in stated.get(iris.TYPE, ())

    def twin(self, node: str, iri: str, key: Sequence[str]) -> str | None:
        """Another instance of a class that shares a value with this one on each path of a key."""
        if len(key) == 1 and key[0] in self._plain and self._is_unshared(node, key[0]):
            return None
        choices = [(iris.inverse(path), self.values(node, path)) for path in key]
        if len(choices) > 1:  # The search goes through the path that the fewest nodes share.
            choices.sort(key=lambda each: sum(len(self._holding(v, each[0])) for v in each[1]))
        back, values = choices.pop(0)
        for value in values:
            for other in self.values(value, back):
                if (
                    other != node
                    and isinstance(other, str)
                    and all(any(other in self._holding(v, p) for v in vs) for p, vs in choices)
                    and self.is_a(other, iri)
                ):
                    return other
        return None

    def _is_unshared(self, node: str, predicate: str) -> bool:
        """Whether it is quickly seen that no other node has a value of this one's."""
        repeated = self._in_memory.repeated(predicate) if self._in_memory else None
        if repeated is not None and not repeated:
            return True
        values = self._outgoing(node).get(predicate, ())
        if repeated:
            return all((v if isinstance(v, str) else v.value) not in repeated for v in values)
        return len(values) == 1 and len(self.facts.subjects(values[0], predicate)) == 1

    def _holding(self, value: Term, back: str) -> frozenset[Term]:
        if (value, back) not in self._holders:
            self._holders[value, back] = frozenset(self.values(value, back))
        return self._holders[value, back]

    def suspects(self, node: str, path: str, constraint: str) -> Iterator[Term]:
        """The values of a transitive path, short of those that have already passed a constraint.

        If the caller reports none of them, no walk for that constraint goes through them again.
        """
        passed, before = self._passed[constraint], len(self.violations)

        def onward(each: Term) -> list[Term]:
            return [value for value in self.steps(each, path) if value not in passed]

        values = reachable(onward(node), onward)
        yield from values
        if len(self.violations) == before:
            passed.update(values)

    def shared(self, node: str, first: str, second: str) -> list[Term]:
        """The values that two paths have in common."""
        cycles_only = second == iris.inverse(first) and self.paths.is_transitive(first)
        if cycles_only and not self.loops(node, first):
            return []
        values = self.values(node, first)
        others = set(self.values(node, second) if values else ())
        return [value for value in values if value in others] if others else []

    def other_name(self, node: str, names: Collection[str]) -> str | None:
        """A second one of these names that the node goes by."""
        own = sorted(name for name in self.facts.names(node) if name in names)
        return own[-1] if len(own) > 1 else None

    def words(
        self, code: str, path: str | None, value: Term | None, expected: str, found: Iterable[Term]
    ) -> tuple[str, str]:
        """The message and the hint for a fault, which large data is apt to repeat."""
        # The allowed values are a constant of the generated code, and may be thousands.
        listed = id(found) if code == "one-of" else tuple(map(spelling, found := list(found)))
        key = code, path, value and spelling(value), expected, listed
        if key not in self._words:
            terms = sorted(found, key=spelling)
            self._words[key] = words(code, path, value, expected, terms, self.vocabulary)
        return self._words[key]

    def report(
        self,
        code: str,
        node: str,
        path: str | None = None,
        value: Term | None = None,
        *,
        expected: str = "",
        found: Iterable[Term] = (),
        source: str,
        severity: Severity = "error",
    ) -> None:
        """Record a violation. `expected` says in words what the axiom asks for."""
        if self._at_fault is not None:
            self._at_fault.update([] if value is None else [id(value)])
            return
        if code == "class" and isinstance(value, str) and not self.is_described(value):
            code = "dangling-reference"
        elif code == "domain" and path and not self.is_described(node):
            # Only an inverse gives an undescribed node a value, and that value holds the link.
            referrer = str(self.steps(node, path)[0])
            code, node, path, value = "dangling-reference", referrer, iris.inverse(path), node
        if path and value is not None and path not in self._plain:
            # The repair has to be made where the value was given, which may be a sub-property.
            stated = self.facts.outgoing(node)
            path = next(
                (sub for sub in self.paths.subs(path) if value in stated.get(sub, ())), path
            )
        message, hint = self.words(code, path, value, expected, found)
        if path and value and "units" in self.vocabulary.tables and code in _OF_REFERENCES:
            message, hint = misfit(self, node, path, value) or (message, hint)
        text = None if value is None else spelling(value)[1]
        self.violations.append(Violation(code, severity, node, path, text, message, hint, source))


class LoneChecker(Checker):
    """Checks entities with no graph around them, and reports only what no graph could mend.

    Nothing refers yet to the entity named `fresh`, so no inverse can give it a value.
    """

    is_whole = False

    def __init__(self, vocabulary: Vocabulary, facts: Facts, *, fresh: str | None = None):
        super().__init__(vocabulary, facts)
        self._fresh = fresh

    def may_be(self, node: Term, iri: str) -> bool:
        if not isinstance(node, str):
            return False
        entry = self.vocabulary.classes.get(iri)
        if self.is_a(node, iri) or entry is None:
            return True
        if "members" in entry and not self.is_one_of(node, entry["members"]):
            return False
        return not self.is_described(node) or "gained" in entry or "members" in entry

    def is_open(self, node: Term, path: str) -> bool:
        if not isinstance(node, str) or not self.is_described(node):
            return isinstance(node, str)
        starts = self.paths.starts(path)
        forward = [start for start in starts if not iris.is_inverse(start)]
        if len(forward) < len(starts) and not (forward and node == self._fresh):
            return True
        stated = self.facts.outgoing(node)
        begun = self.paths.may_loop(path) or any(start in stated for start in forward)
        return begun and self.paths.is_composite(path)
