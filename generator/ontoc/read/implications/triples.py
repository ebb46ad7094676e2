"""The `sh:TripleRule`s of SHACL's advanced features."""

from collections.abc import Iterator, Mapping, Sequence
from typing import cast, get_args

from ...runtime.values import iris
from ...runtime.values.iris import SH
from ...runtime.values.terms import Literal, Term, spelling
from ...schema import expressions as ex
from ...schema.facets import Unreadable, count
from ..owl.expressions import ExpressionReader
from ..owl.graph import OntologyGraph
from .horn import MAX_ATOMS, Argument, Atom, Implication, Is, Link, Variable
from .swrl import compared

_THIS = Variable("this")
_SILENT = (
    *("name", "description", "message", "severity", "order", "group", "rule", "path"),
    *("targetClass", "targetNode", "targetSubjectsOf", "targetObjectsOf", "deactivated"),
)


def triple_rules(
    graph: OntologyGraph, expressions: ExpressionReader, targets: Mapping[str, ex.Expression]
) -> Iterator[Implication]:
    """`targets` has the focus nodes of each shape."""
    for shape, rule in graph.pairs(SH + "rule"):
        on, reader = targets.get(shape, ex.NOTHING), _Reader(graph, expressions)
        if on != ex.NOTHING and not reader.is_off(shape) and not reader.is_off(str(rule)):
            yield reader.rule(shape, str(rule), on)


class _Reader:
    def __init__(self, graph: OntologyGraph, expressions: ExpressionReader) -> None:
        self._graph = graph
        self._expressions = expressions
        self._links: list[Atom] = []
        self._parts = 0

    def _of(self, node: Term, word: str) -> Sequence[Term]:
        values = self._graph.values(str(node), SH + word)
        return sorted(values, key=spelling) if len(values) > 1 else values

    def is_off(self, node: str) -> bool:
        return any(spelling(flag)[1] in ("true", "1") for flag in self._of(node, "deactivated"))

    def rule(self, shape: str, rule: str, on: ex.Expression) -> Implication:
        graph = self._graph
        try:
            if not self._of(rule, "predicate"):
                raise Unreadable("only triple rules are, and it is a SPARQL or JavaScript rule")
            predicate = graph.one(rule, SH + "predicate")
            conditions = [self._condition(each) for each in self._of(rule, "condition")]
            subject, shown = self._node(graph.one(rule, SH + "subject"))
            if predicate == iris.TYPE:
                of = graph.one(rule, SH + "object")
                if not isinstance(of, str) or iris.is_blank(of):
                    raise Unreadable("the class that it gives is not a constant")
                head: Atom = Is(subject, self._expressions.read(of))
                said: list[str | ex.Check] = ["a", ex.IsA(of)]
            else:
                value, more = self._node(graph.one(rule, SH + "object"))
                head = Link(subject, self._expressions.path(predicate), value)
                said = [iris.split(str(predicate))[1], *more]
            for each in ex.mentions(on):
                self._declare(each, on)
            when = ex.all_of([on, *conditions])
            implication = Implication(["TripleRule", when, "→", *shown, *said])
            # Each class that a shape aims at gives a chain of its own.
            for target in ex.disjuncts(on):
                implication.conclude(
                    [Is(_THIS, ex.all_of([target, *conditions])), *self._links], head
                )
        except Unreadable as reason:
            name: str | ex.Check = "a blank shape" if iris.is_blank(shape) else ex.IsA(shape)
            about = [shape] * (not iris.is_blank(shape))
            return Implication(["A rule of", name], about, declined=f"It is not run: {reason}.")
        return implication

    def _declare(self, iri: str, on: ex.Expression) -> None:
        if ex.IsA(iri) in ex.disjuncts(on):
            self._expressions.read(iri)
        elif {ex.AtLeast(iri), ex.AtLeast(iris.inverse(iri))} & set(ex.disjuncts(on)):
            self._expressions.path(iri)

    def _node(self, term: Term) -> tuple[Argument, list[str | ex.Check]]:
        """A node expression: the focus node, a constant, or the values of a path from one."""
        if term == SH + "this":
            return _THIS, ["this"]
        if isinstance(term, Literal) or not iris.is_blank(term):
            value = self._expressions.value(term)
            return value, [ex.OneOf((value,))]
        self._spend()
        if not self._of(term, "path"):
            raise Unreadable("it has a node expression that is no constant and no path")
        at, shown = self._node(next(iter(self._of(term, "nodes")), SH + "this"))
        for step in self._steps(self._graph.one(term, SH + "path")):
            following = Variable(f"v{len(self._links)}")
            self._links.append(Link(at, step, following))
            name = "^" * iris.is_inverse(step) + iris.split(step)[1]
            at, shown = (
                following,
                [*shown[:-1], f"{shown[-1]}/{name}"]
                if isinstance(shown[-1], str)
                else [*shown, name],
            )
        return at, shown

    def _spend(self) -> None:
        self._parts += 1
        if self._parts > 4 * MAX_ATOMS:
            raise Unreadable("it is too large, or refers to itself")

    def _steps(self, path: Term) -> list[str]:
        self._spend()
        if not isinstance(path, str) or not iris.is_blank(path):
            return [self._expressions.path(path)]
        if inverted := self._of(path, "inversePath"):
            return [iris.inverse(step) for step in reversed(self._steps(inverted[0]))]
        if not self._graph.values(path, iris.FIRST):
            raise Unreadable("it has a path with alternatives or repetition")
        return [step for each in self._graph.members(path) for step in self._steps(each)]

    def _condition(self, shape: Term) -> ex.Expression:
        """A shape as an expression, where one says the same."""
        self._spend()
        words = sorted(
            w.removeprefix(SH) for w in self._graph.nodes.get(str(shape), ()) if w.startswith(SH)
        )
        if self.is_off(str(shape)):
            return ex.ANYTHING
        pairs = [(w, value) for w in words if w not in _SILENT for value in self._of(shape, w)]
        if not self._of(shape, "path"):
            whole = ex.all_of(self._of_value(word, value) for word, value in pairs)
        else:
            path, *rest = self._steps(self._graph.one(str(shape), SH + "path"))
            if rest:
                raise Unreadable("a condition follows a path of several steps")
            whole = ex.all_of(self._of_values(shape, path, word, value) for word, value in pairs)
        if not ex.is_settled(whole):
            raise Unreadable("a condition limits links, so that inference could undo it")
        return whole

    def _of_values(self, shape: Term, path: str, word: str, value: Term) -> ex.Expression:
        if word == "hasValue":
            return ex.AtLeast(path, 1, ex.OneOf((self._expressions.value(value),)))
        if word == "qualifiedValueShape":
            return ex.ANYTHING
        if word in ("minCount", "maxCount", "qualifiedMinCount", "qualifiedMaxCount"):
            qualifiers = self._of(shape, "qualifiedValueShape") if word[0] == "q" else []
            kind = ex.AtLeast if word.endswith("inCount") else ex.AtMost
            return kind(path, count(value), ex.all_of(map(self._condition, qualifiers)))
        return ex.Only(path, self._of_value(word, value))

    def _of_value(self, word: str, value: Term) -> ex.Expression:
        read, members = self._expressions, self._graph.members
        match word:
            case "class" | "datatype":
                return read.read(value, data=word == "datatype")
            case "property" | "node":
                return self._condition(value)
            case "and" | "or":
                combine = ex.all_of if word == "and" else ex.any_of
                return combine(map(self._condition, members(value)))
            case "not":
                return ex.negation(self._condition(value))
            case "in" | "hasValue":
                return ex.OneOf(tuple(map(read.value, members(value) if word == "in" else [value])))
            case _ if word in get_args(ex.BoundName) and isinstance(value, Literal):
                return compared((cast("ex.BoundName", word),), value)
            case _:
                raise Unreadable(f"a condition uses sh:{word}")
