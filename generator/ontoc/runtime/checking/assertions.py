"""What data can itself deny, in OWL's own words: `owl:differentFrom` and the like."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from ..values import iris
from ..values.iris import OWL
from ..values.terms import Term

if TYPE_CHECKING:
    from .checker import Checker

_DIFFERENT, _SOURCE = OWL + "differentFrom", OWL + "sourceIndividual"
_CLASSES = frozenset((iris.NOTHING, OWL + "AllDifferent"))
_PROPERTIES = frozenset((_DIFFERENT, _SOURCE))


def is_assertion(types: Iterable[str], properties: Iterable[str]) -> bool:
    """Whether `check_assertions` has anything to ask of a node."""
    return not (_CLASSES.isdisjoint(types) and _PROPERTIES.isdisjoint(properties))


def check_assertions(graph: "Checker", node: str) -> None:
    facts = graph.facts.outgoing(node)
    if graph.is_a(node, iris.NOTHING):
        graph.report("disjoint", node, expected="owl:Nothing", source="owl:Nothing is empty")
    if node in facts.get(_DIFFERENT, ()):
        _report_same(graph, node, "owl:differentFrom")
    if graph.is_a(node, OWL + "AllDifferent"):
        for head in (*facts.get(OWL + "members", ()), *facts.get(OWL + "distinctMembers", ())):
            seen: set[Term] = set()
            for member in _members(graph, head):
                if member in seen and isinstance(member, str):
                    _report_same(graph, member, "owl:AllDifferent")
                seen.add(member)
    _check_denial(graph, facts)


def _report_same(graph: "Checker", node: str, source: str) -> None:
    other = max(graph.facts.names(node), default=node)
    graph.report("different", node, value=other, source=source)


def _check_denial(graph: "Checker", facts: Mapping[str, Sequence[Term]]) -> None:
    denied = (*facts.get(OWL + "targetIndividual", ()), *facts.get(OWL + "targetValue", ()))
    for subject in facts.get(_SOURCE, ()):
        for path in facts.get(OWL + "assertionProperty", ()):
            if not isinstance(subject, str) or not isinstance(path, str):
                continue
            for value in graph.values(subject, path):
                if value in denied:
                    source = "owl:NegativePropertyAssertion"
                    graph.report("forbidden-value", subject, path, value, source=source)


def _members(graph: "Checker", cell: Term) -> list[Term]:
    members: list[Term] = []
    seen: set[str] = set()
    while isinstance(cell, str) and cell not in seen:
        seen.add(cell)
        facts = graph.facts.outgoing(cell)
        members += facts.get(iris.FIRST, ())
        cell = next(iter(facts.get(iris.REST, ())), iris.NIL)
    return members
