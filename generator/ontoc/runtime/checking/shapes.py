"""What the checkers that were compiled from SHACL shapes run on."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, cast

from ..errors import refusal
from ..hierarchy import reachable
from ..values import iris
from ..values.facets import matcher
from ..values.iris import SH
from ..values.paths import PropertyPath, as_sparql
from ..values.temporal import Duration, Moment
from ..values.terms import ILL_FORMED, Literal, Term, spelling
from ..vocabulary import Vocabulary
from .by_class import ruled
from .facts import as_stated
from .violations import Severity, ShapeResult, Violation

if TYPE_CHECKING:
    from .checker import Checker
    from .sparql import Dataset, Query

ShapeCheck: TypeAlias = Callable[["Shapes", Term], None]
_Spelling: TypeAlias = str | tuple[str, str, str]


_CODES = {
    **dict.fromkeys(("MinInclusive", "MinExclusive", "MaxInclusive", "MaxExclusive"), "bounds"),
    **dict.fromkeys(("MinLength", "MaxLength"), "length"),
    **dict.fromkeys(("MinCount", "QualifiedMinCount"), "min-count"),
    **dict.fromkeys(("MaxCount", "QualifiedMaxCount"), "max-count"),
    **dict.fromkeys(("Equals", "LessThan", "LessThanOrEquals"), "pair"),
    **dict.fromkeys(("Not", "And", "Or", "Xone", "Node"), "range"),
    "Class": "class",
    "Datatype": "datatype",
    "NodeKind": "node-kind",
    "Pattern": "pattern",
    "LanguageIn": "language",
    "UniqueLang": "unique-language",
    "In": "one-of",
    "HasValue": "has-value",
    "Disjoint": "disjoint-properties",
    "Closed": "closed",
}
_NUMBERS = (int, float, Decimal, Fraction)


class Shape(NamedTuple):
    """What a result says of the shape that gave it."""

    name: str
    path: "PropertyPath | None"
    source: str
    severity: str = SH + "Violation"
    messages: tuple[Literal, ...] = ()


class _Fails(Exception):
    """Ends a test of conformance at its first fault."""


class Shapes:
    """One run of the shapes over the graph of a checker."""

    def __init__(self, graph: "Checker") -> None:
        self.graph = graph
        self.whole = graph.is_whole
        """If not, only what one entity's own values decide is checked."""
        self._facts = graph.facts
        self._ruled = ruled(graph.vocabulary)
        self._outgoing = graph.facts.outgoing
        self._aimed: defaultdict[ShapeCheck, set[_Spelling]] = defaultdict(set)
        self._verdicts: dict[tuple[ShapeCheck, _Spelling], bool] = {}
        self._open: set[tuple[ShapeCheck, _Spelling]] = set()
        self._assumed = False
        self._testing = 0
        self.named = cast("Callable[[str], ShapeCheck]", graph.vocabulary.function)

    def aim(self, check: ShapeCheck, nodes: Iterable[Term]) -> None:
        """Validate focus nodes, each once however many of a shape's targets pick it."""
        aimed = self._aimed[check]
        for node in nodes:
            if (key := _key(node)) not in aimed:
                aimed.add(key)
                try:
                    check(self, node)
                except RecursionError:
                    cause = f"a recursive shape leads too far from {spelling(node)[1]}"
                    raise refusal("too-deep", "", cause) from None

    def visit(self, check: ShapeCheck, node: Term) -> None:
        """Validate against a named shape. A node that it is being validated for already passes."""
        key = check, _key(node)
        if key in self._open:
            self._assumed = True
            return
        self._open.add(key)
        try:
            check(self, node)
        finally:
            self._open.remove(key)

    def conforms(self, check: ShapeCheck, node: Term) -> bool:
        key = check, _key(node)
        if key in self._verdicts:
            return self._verdicts[key]
        assumed, self._assumed = self._assumed, False
        self._testing += 1
        try:
            self.visit(check, node)
            verdict = True
        except _Fails:
            verdict = False
        finally:
            self._testing -= 1
        if not self._assumed or not self._open:
            self._verdicts[key] = verdict
        self._assumed |= assumed
        return verdict

    def used(self, node: Term) -> Container[str]:
        """The predicates that a node states."""
        return self._outgoing(node) if isinstance(node, str) else ()

    def stated(self, node: Term, predicate: str) -> Sequence[Term]:
        if predicate in self._ruled:
            return self.graph.values(node, predicate)
        if not isinstance(node, str) or not (values := self._outgoing(node).get(predicate)):
            return ()
        return as_stated(values)

    def _subjects(self, value: Term, predicate: str) -> Sequence[Term]:
        if predicate in self._ruled:
            return self.graph.values(value, iris.inverse(predicate))
        return self._facts.subjects(value, predicate)

    def follow(self, node: Term, path: PropertyPath) -> list[Term]:
        return list(self._follow([node], path, forward=True))

    def _follow(
        self, nodes: Sequence[Term], path: PropertyPath, *, forward: bool
    ) -> Sequence[Term]:
        if isinstance(path, str):
            step = self.stated if forward else self._subjects
            if len(nodes) == 1:
                return step(nodes[0], path)
            return _distinct(value for node in nodes for value in step(node, path))
        operator, operands = path
        if operator == "/":
            for operand in operands if forward else reversed(operands):
                nodes = self._follow(nodes, operand, forward=forward)
            return nodes
        if operator == "^":
            return self._follow(nodes, operands[0], forward=not forward)
        once: list[Term] = []
        for operand in operands:
            once += self._follow(nodes, operand, forward=forward)
        once = _distinct(once) if len(once) > 1 else once
        if operator in "*+":
            once = reachable(once, lambda node: self._follow([node], operands[0], forward=forward))
        return _distinct([*nodes, *once]) if operator in "*?" else once

    def others(self, node: Term, allowed: frozenset[str]) -> list[tuple[str, Term]]:
        """The statements of a node that a closed shape does not allow."""
        stated = self._facts.outgoing(node) if isinstance(node, str) else ()
        return [
            (each, v) for each in stated if each not in allowed for v in self.stated(node, each)
        ]

    @cached_property
    def dataset(self) -> "Dataset":
        from .sparql import Dataset

        return Dataset(self.graph)

    def query(self, shape: Shape, query: "Query", node: Term, values: Sequence[Term]) -> None:
        for value, path, messages in self.dataset.faults(query, shape, node, values):
            reported = shape._replace(path=path or shape.path, messages=messages or shape.messages)
            self.report(reported, query.component, node, value, constraint=query.name)

    def report(
        self,
        shape: Shape,
        component: str,
        node: Term,
        value: Term | None = None,
        *,
        expected: str = "",
        found: Iterable[Term] = (),
        path: str | None = None,
        constraint: str = "",
    ) -> None:
        """Record a result. `component` is a word of SHACL Core, such as `MinCount`, or an IRI."""
        if self._testing:
            raise _Fails
        graph, route = self.graph, path or shape.path
        code = _CODES.get(component, "sparql")
        text, shown = _path_texts(route, graph.vocabulary) if route else (None, None)
        if code == "class" and route and isinstance(value, str) and not graph.is_described(value):
            code = "dangling-reference"
        message, hint = graph.words(code, shown, value, expected, found)
        if (
            said := [each for each in shape.messages if (each.language or "en")[:2] == "en"]
            or shape.messages
        ):
            message = said[0].lexical
        iri = f"{SH}{component}ConstraintComponent" if component in _CODES else component
        result = ShapeResult(
            node,
            route,
            value,
            iri,
            shape.name,
            constraint,
            shape.severity,
            shape.messages,
            len(graph.violations),
        )
        severity: Severity = (
            "warning" if shape.severity in (SH + "Warning", SH + "Info") else "error"
        )
        offender = None if value is None else spelling(value)[1]
        graph.violations.append(
            Violation(
                code,
                severity,
                spelling(node)[1],
                text,
                offender,
                message,
                hint,
                shape.source,
                result,
            )
        )


@lru_cache(4_096)
def _path_texts(path: PropertyPath, vocabulary: Vocabulary) -> tuple[str, str]:
    """A path as a violation holds it, and as its message shows it."""
    if isinstance(path, str) or (path[0] == "^" and isinstance(path[1][0], str)):
        return as_sparql(path, str), as_sparql(path, str)
    return as_sparql(path, lambda iri: f"<{iri}>"), as_sparql(path, vocabulary.compact)


def _key(term: Term) -> _Spelling:
    return term if isinstance(term, str) else spelling(term)


def _distinct(terms: Iterable[Term]) -> list[Term]:
    return list({_key(term): term for term in terms}.values())


def spellings(*terms: Term) -> frozenset[_Spelling]:
    return frozenset(map(spelling, terms))


def missing(terms: Iterable[Term], others: Iterable[Term]) -> list[Term]:
    """The terms that are not among the others."""
    present = spellings(*others)
    return [term for term in terms if spelling(term) not in present]


def is_typed(term: Term, datatype: str) -> bool:
    return isinstance(term, Literal) and term.datatype == datatype and term.space != ILL_FORMED


def node_kind(term: Term) -> str:
    return "Literal" if isinstance(term, Literal) else "BlankNode" if iris.is_blank(term) else "IRI"


def has_length(term: Term, *, at_least: int = 0, at_most: float = float("inf")) -> bool:
    if isinstance(term, Literal):
        return at_least <= len(term.lexical) <= at_most
    return not iris.is_blank(term) and at_least <= len(term) <= at_most


def has_pattern(term: Term, pattern: str) -> bool:
    if isinstance(term, Literal):
        return matcher(pattern)(term.lexical)
    return not iris.is_blank(term) and matcher(pattern)(term)


def repeated_languages(terms: Iterable[Term]) -> list[str]:
    uses = Counter(term.language for term in terms if isinstance(term, Literal))
    return [language for language, count in uses.items() if language and count > 1]


def is_less(first: Term, second: Term, *, or_equal: bool = False) -> bool:
    """SPARQL's `<` or `<=`, where values that cannot be compared are not less."""
    if not isinstance(first, Literal) or not isinstance(second, Literal):
        return False
    one, other, alike = first.value, second.value, first.space == second.space
    if isinstance(one, _NUMBERS) and isinstance(other, _NUMBERS):
        if isinstance(one, float) or isinstance(other, float):
            one, other = float(one), float(other)
        comparable = (first.space == iris.BOOLEAN) == (second.space == iris.BOOLEAN)
        return comparable and (one <= other if or_equal else one < other)
    if isinstance(one, Moment) and isinstance(other, Moment):
        return alike and (one <= other if or_equal else one < other)
    if isinstance(one, Duration) and isinstance(other, Duration):
        return one <= other if or_equal else one < other
    texts = alike and first.space == iris.STRING
    return texts and (
        first.lexical <= second.lexical if or_equal else first.lexical < second.lexical
    )
