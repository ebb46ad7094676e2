"""The kinds of rule. A package's `rules` fills them with its generated functions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from ..checking.violations import Severity, Violation
from ..vocabulary import Vocabulary
from .outcomes import Outcome, causes, told
from .reader import MAX_VALUES, Reader, Witness
from .selection import Selection
from .truth import Exhausted, Unknown

if TYPE_CHECKING:
    from ..checking.checker import Checker

Test: TypeAlias = Callable[[Reader, str], bool]
Wording: TypeAlias = Callable[[Reader, str], str]


@dataclass(frozen=True, kw_only=True)
class Rule:
    """By itself it is prose, which is shown and never run."""

    name: str
    on: str
    """The IRI of its class."""
    text: str
    source: str | None = None
    when: Test | None = None

    def outcome(self, graph: "Checker", node: str, limit: int = MAX_VALUES) -> Outcome:
        """What the rule says of an entity, going through at most `limit` values."""
        read, terms = Witness(graph, limit), graph.vocabulary
        found = Outcome(self.name, self.text, self.source, "not_applicable")
        try:
            if graph.is_a(node, self.on) and (not self.when or self.when(read, node)):
                found = self._applied(found, read, node, terms)
        except Unknown as unknown:
            found = found._replace(outcome="unknown", causes=causes(unknown.gaps, node, terms))
        except Exhausted as exhausted:
            found = found._replace(outcome="unknown", causes=[str(exhausted)])
        return found._replace(facts=list(read.facts.values()))

    def _applied(self, found: Outcome, read: Witness, node: str, terms: Vocabulary) -> Outcome:
        return found._replace(outcome="prose")


@dataclass(frozen=True, kw_only=True)
class Require(Rule):
    require: Test
    hint: Wording
    path: str | None = None
    """The entity's own field that the rule reads first."""
    severity: Severity = "error"

    def _applied(self, found: Outcome, read: Witness, node: str, terms: Vocabulary) -> Outcome:
        if self.require(read, node):
            return found._replace(outcome="holds")
        return found._replace(outcome="fails", advice=self._hint(read, node))

    def _hint(self, read: Reader, node: str) -> str:
        try:
            return self.hint(read, node)
        except Unknown:
            return self.text

    def check(self, graph: "Checker", node: str) -> None:
        """Report a violation if the rule surely fails, or is too costly to tell."""
        read = graph.reader
        read.left = MAX_VALUES
        try:
            if (self.when and not self.when(read, node)) or self.require(read, node):
                return
            witness = Witness(graph)
            self.require(witness, node)
            facts = told(witness.facts.values(), node, graph.vocabulary)
            code, hint = "rule", self._hint(Reader(graph), node)
            message = f"{self.text} Here {facts}" if facts else self.text
        except Unknown:
            return
        except Exhausted as exhausted:
            code, message = "too-large", f"{self.name} cannot be checked: {exhausted}"
            hint = "give the entity fewer links, or the rule fewer nested loops"
        source = f"the rule {self.name}" + (f" ({self.source})" if self.source else "")
        found = Violation(code, self.severity, node, self.path, None, message, hint, source)
        graph.violations.append(found)


@dataclass(frozen=True, kw_only=True)
class Advise(Rule):
    advise: Wording

    def _applied(self, found: Outcome, read: Witness, node: str, terms: Vocabulary) -> Outcome:
        return found._replace(outcome="holds", advice=self.advise(read, node))


@dataclass(frozen=True, kw_only=True)
class Select(Rule):
    select: Callable[[Reader, str], Sequence[str]]
    by: Selection
    advise: Wording | None = None

    def _applied(self, found: Outcome, read: Witness, node: str, terms: Vocabulary) -> Outcome:
        candidates = sorted(set(self.select(read, node)))
        selected, excluded, gaps = self.by.choose(read, node, candidates, terms)
        found = found._replace(selected=selected, excluded=excluded)
        if gaps:
            return found._replace(outcome="unknown", causes=causes(gaps, node, terms))
        advice = self.advise(read, node) if self.advise and selected else None
        return found._replace(outcome="holds" if selected else "fails", advice=advice)
