"""SWRL rules, from their RDF form."""

from collections.abc import Iterator

from ...runtime.values import iris
from ...runtime.values.terms import Literal, Term, spelling
from ...schema import expressions as ex
from ...schema.facets import Unreadable, bound
from ..owl.expressions import ExpressionReader
from ..owl.graph import OntologyGraph
from ..owl.vocabulary import SWRL
from .horn import Argument, Atom, Implication, Is, Link, Variable

_BUILTINS = "http://www.w3.org/2003/11/swrlb#"
_ENABLED = "http://swrl.stanford.edu/ontologies/3.3/swrla.owl#isRuleEnabled"
_NUMBERS = (iris.DECIMAL, iris.DOUBLE, iris.FLOAT)
_BOUNDS: dict[str, tuple[tuple[ex.BoundName, ...], str]] = {
    "greaterThan": (("minExclusive",), "lessThan"),
    "greaterThanOrEqual": (("minInclusive",), "lessThanOrEqual"),
    "lessThan": (("maxExclusive",), "greaterThan"),
    "lessThanOrEqual": (("maxInclusive",), "greaterThanOrEqual"),
    "equal": (("minInclusive", "maxInclusive"), "equal"),
}
"""The facets of each comparison, and the comparison with its arguments swapped."""


def swrl_rules(graph: OntologyGraph, expressions: ExpressionReader) -> Iterator[Implication]:
    reader = _Reader(graph, expressions)
    return map(reader.rule, graph.typed.get(SWRL + "Imp", ()))


class _Reader:
    def __init__(self, graph: OntologyGraph, expressions: ExpressionReader) -> None:
        self._graph = graph
        self._expressions = expressions

    def rule(self, node: str) -> Implication:
        graph, words = self._graph, ["SWRL"]
        try:
            body, head = (graph.members(graph.one(node, SWRL + part)) for part in ("body", "head"))
            words += [f"{' ∧ '.join(map(self._text, body))} → {' ∧ '.join(map(self._text, head))}"]
            if any(spelling(flag)[1] in ("false", "0") for flag in graph.values(node, _ENABLED)):
                raise Unreadable("its author has turned it off")
            conditions, conclusions = list(map(self._atom, body)), list(map(self._atom, head))
            if not conclusions:  # A rule with no head says that its body never holds.
                conclusions = [Is(atom.subject, ex.NOTHING) for atom in conditions[:1]]
            implication = Implication([*words])
            for conclusion in conclusions:
                implication.conclude(conditions, conclusion)
            for below, above in implication.subsumptions:
                implication.words += ["; so", below, "SubClassOf", above]
        except Unreadable as reason:
            names = graph.texts(node, [iris.LABEL]) or [node] * (not iris.is_blank(node))
            words = words if words[1:] else ["SWRL", *names[:1]]
            return Implication([*words], declined=f"It is not run: {reason}.")
        return implication

    def _parts(self, atom: Term) -> tuple[str, Term | None, list[Term]]:
        """An atom's kind, its predicate and its arguments."""
        graph, node = self._graph, str(atom)
        kinds = (str(each).removeprefix(SWRL) for each in graph.values(node, iris.TYPE))
        kind = next((each for each in kinds if each.endswith("Atom")), "")
        words = ("classPredicate", "propertyPredicate", "dataRange", "builtin")
        predicate = next((v for word in words for v in graph.values(node, SWRL + word)), None)
        if listed := graph.values(node, SWRL + "arguments"):
            return kind, predicate, graph.members(listed[0])
        return kind, predicate, [v for n in "12" for v in graph.values(node, f"{SWRL}argument{n}")]

    def _text(self, atom: Term) -> str:
        kind, predicate, arguments = self._parts(atom)

        def name(term: Term) -> str:
            if isinstance(term, Literal):
                return term.lexical
            if iris.is_blank(term):
                return "[…]"
            local = iris.split(term)[1]
            labels = self._graph.texts(term, [iris.LABEL]) if iris.is_opaque(local) else []
            return f"'{labels[0]}'" if labels else "?" * self._is_variable(term) + local

        head = name(predicate) if predicate else kind.removesuffix("Atom")
        return f"{head}({', '.join(map(name, arguments))})"

    def _is_variable(self, term: Term) -> bool:
        return SWRL + "Variable" in self._graph.values(str(term), iris.TYPE)

    def _argument(self, term: Term) -> Argument:
        return Variable(str(term)) if self._is_variable(term) else self._expressions.value(term)

    def _atom(self, atom: Term) -> Atom:
        kind, predicate, terms = self._parts(atom)
        arguments, read = list(map(self._argument, terms)), self._expressions
        match kind, arguments:
            case ("ClassAtom" | "DataRangeAtom", [subject]) if predicate:
                return Is(subject, read.read(predicate, data=kind == "DataRangeAtom"))
            case ("IndividualPropertyAtom" | "DatavaluedPropertyAtom", [subject, value]) if (
                predicate
            ):
                return Link(subject, read.path(predicate), value)
            case ("BuiltinAtom", _):
                return _comparison(str(predicate).removeprefix(_BUILTINS), arguments)
            case _:
                raise Unreadable(f"it uses {self._text(atom)}")


def _comparison(name: str, arguments: list[Argument]) -> Atom:
    match arguments:
        case [Literal() as limit, Variable() as subject] if name in (*_BOUNDS, "notEqual"):
            return _comparison(_BOUNDS.get(name, ((), name))[1], [subject, limit])
        case [Variable() as subject, Literal() as limit] if name == "notEqual":
            return Is(subject, ex.Not(compared(_BOUNDS["equal"][0], limit)))
        case [Variable() as subject, Literal() as limit] if name in _BOUNDS:
            return Is(subject, compared(_BOUNDS[name][0], limit))
        case _:
            cause = "only a comparison of one variable with a constant is"
            raise Unreadable(
                f"it uses the built-in {iris.split(name)[1] or name}, and {cause} read"
            )


def compared(names: tuple[ex.BoundName, ...], limit: Literal) -> ex.Expression:
    """The values within bounds. A number compares with one of any numeric datatype."""
    if len(names) > 1 and limit.space not in _NUMBERS:
        return ex.OneOf((limit,))
    spaces = _NUMBERS if limit.space in _NUMBERS else (limit.space,)
    return ex.any_of(ex.Datatype(s, tuple(bound(n, limit, s) for n in names)) for s in spaces)
