"""Expressions as Python conditions over a `Checker` named `graph`."""

from functools import cache
from typing import NamedTuple, assert_never

from ...model.resolve import Model
from ...runtime.values import iris
from ...runtime.values.datatypes import BUILTINS, is_whole, space_of
from ...runtime.values.temporal import Duration, Moment
from ...runtime.values.terms import Literal, Term
from ...schema import expressions as ex
from ...schema.facets import BINARY, NUMERIC, ON_TIME_LINE
from ...schema.spelling import snake
from ..languages import python as py
from .annotations import RUNTIME, number

_OR, _AND, _ATOM = range(3)
_JOINTS = {_OR: "or", _AND: "and"}
_ROOM = py.WIDTH - len("    if :")
_OPERATORS = {"minInclusive": ">=", "minExclusive": ">", "maxInclusive": "<=", "maxExclusive": "<"}
_OPPOSITES = {
    ">=": "<",
    ">": "<=",
    "<=": ">",
    "<": ">=",
    "==": "!=",
    "is not": "is",
    "in": "not in",
}


class Code(NamedTuple):
    text: str
    binds: int = _ATOM
    operands: tuple[str, ...] = ()
    """What its outermost `and` or `or` joins."""

    def after(self, keyword: str) -> str:
        """The condition after `if` or `return`, with an operand a line if it is long."""
        if len(self.text) <= _ROOM or not self.operands:
            return f"{keyword} {self.text}"
        lines = f"\n{py.INDENT}{_JOINTS[self.binds]} ".join(self.operands)
        return f"{keyword} (\n{py.INDENT}{lines}\n)"


TRUE, FALSE = Code("True"), Code("False")


def joined(parts: list[Code], *, every: bool) -> Code:
    """`and` if `every` part must hold, and else `or`."""
    neutral, decisive = (TRUE, FALSE) if every else (FALSE, TRUE)
    parts = [part for part in dict.fromkeys(parts) if part != neutral]
    if decisive in parts or len(parts) < 2:
        return decisive if decisive in parts else parts[0] if parts else neutral
    binds = _AND if every else _OR
    operands: list[str] = []
    for part in parts:
        if part.binds == binds:
            operands += part.operands or [part.text]
        else:
            operands.append(part.text if part.binds == _ATOM else f"({part.text})")
    return Code(f" {_JOINTS[binds]} ".join(operands), binds, tuple(operands))


def _call(text: str, holds: bool) -> Code:
    return Code(text if holds else f"not {text}")


def _compared(left: str, operator: str, right: object, holds: bool) -> Code:
    return Code(f"{left} {operator if holds else _OPPOSITES[operator]} {right}")


class Conditions:
    """Writes conditions into one module.

    A checker may see only part of a graph, so an expression can be neither surely true nor
    surely false. With `surely`, a condition is true only if no unseen fact could change that.
    """

    def __init__(self, model: Model, module: py.Module) -> None:
        self._model = model
        self._module = module
        self.name = cache(self._name)
        self.test = cache(self._test)

    def _name(self, iri: str) -> str:
        """The module constant for a class's IRI, or for a path."""
        own = iris.property_of(iri)
        term = self._model.schema.classes.get(own) or self._model.schema.properties.get(own)
        stem = (term.names.snake if term else snake(iris.split(own)[1])).upper().rstrip("_")
        stem = stem if stem.isidentifier() and stem.isascii() else "TERM"
        return self._module.constant("INVERSE_" * iris.is_inverse(iri) + stem, py.string(iri))

    def terms(self, terms: tuple[Term, ...], stem: str = "ALLOWED") -> str:
        items = [self.term(term) for term in terms]
        return self._module.constant(stem, py.call("frozenset(", items, ends="{}", tail=")"))

    def _test(
        self,
        expression: ex.Expression,
        node: str,
        holds: bool,
        *,
        surely: bool = True,
        depth: int = 0,
    ) -> Code:
        """Whether the expression is true of `node`, or if not `holds`, false of it."""

        def of_parts(parts: tuple[ex.Expression, ...], holds: bool, surely: bool) -> list[Code]:
            return [self.test(part, node, holds, surely=surely, depth=depth) for part in parts]

        match expression:
            case _ if node == "node" and ex.ENTITY in ex.disjuncts(expression):
                return TRUE if holds else FALSE  # Only a value can be a literal.
            case ex.IsA(iris.THING):
                return _call(f"isinstance({node}, str)", holds)
            case ex.IsA(iri):
                return _call(
                    f"graph.{'is_a' if holds == surely else 'may_be'}({node}, {self.name(iri)})",
                    holds,
                )
            case ex.OneOf(terms) if ex.is_data(expression):
                return _compared(node, "in", self.terms(terms), holds)
            case ex.OneOf(terms):
                return _call(f"graph.is_one_of({node}, {self.terms(terms)})", holds)
            case ex.Datatype():
                return joined(
                    [code for _, code in self.stages(expression, node, holds)], every=holds
                )
            case ex.AllOf(parts) | ex.AnyOf(parts):
                return joined(
                    of_parts(parts, holds, surely), every=isinstance(expression, ex.AllOf) == holds
                )
            case ex.ExactlyOne(parts):
                # Too few are true, going by all that may be, or too many, going by the sure ones.
                few, many = (
                    _sum(of_parts(parts, True, each)) for each in (holds == surely, holds != surely)
                )
                return joined(
                    [_compared(few, ">=", 1, holds), _compared(many, "<=", 1, holds)], every=holds
                )
            case ex.Not(part):
                return self.test(part, node, not holds, surely=surely, depth=depth)
            case ex.AtLeast(path, count, of):
                return self._at_least(node, path, count, of, holds, surely, depth)
            case ex.AtMost(path, count, of):
                return self._at_least(node, path, count + 1, of, not holds, surely, depth)
            case ex.Only(path, of):
                return self._at_least(node, path, 1, ex.negation(of), not holds, surely, depth)
            case ex.Loop(path):
                seen = _call(f"graph.loops({node}, {self.name(path)})", holds)
                return self._unless_open(seen, node, path, holds, surely)
            case _:
                assert_never(expression)

    def _at_least(
        self,
        node: str,
        path: str,
        count: int,
        of: ex.Expression,
        holds: bool,
        surely: bool,
        depth: int,
    ) -> Code:
        value = "value" if not depth else f"value_{depth + 1}"
        fits = self.test(of, value, True, surely=holds == surely, depth=depth + 1)
        if not count or fits == FALSE:
            return TRUE if holds == (not count) else FALSE
        where = f"({node}, {self.name(path)})"
        if fits != TRUE and count == 1:
            seen = _call(f"any({fits.text} for {value} in graph.walk{where})", holds)
        elif fits != TRUE:
            seen = _compared(
                f"sum(1 for {value} in graph.walk{where} if {fits.text})", ">=", count, holds
            )
        elif count == 1:
            seen = _call(
                f"graph.{'has' if self._model.logic.paths.is_composite(path) else 'values'}{where}",
                holds,
            )
            seen = Code(f"bool({seen.text})") if holds and "values" in seen.text else seen
        else:
            seen = _compared(f"len(graph.values{where})", ">=", count, holds)
        return self._unless_open(seen, node, path, holds, surely)

    def _unless_open(self, seen: Code, node: str, path: str, holds: bool, surely: bool) -> Code:
        """Add that unseen values could make true what the seen ones do not."""
        if holds == surely:
            return seen
        return joined(
            [seen, _call(f"graph.is_open({node}, {self.name(path)})", holds)], every=not holds
        )

    def stages(self, datatype: ex.Datatype, node: str, holds: bool) -> list[tuple[str, Code]]:
        """The tests of a datatype in their order, each with the code of its violation."""
        iri, facets = datatype.iri, datatype.facets
        whole = BUILTINS[iri] if is_whole(iri) else None
        limits = [(">=", whole.low), ("<=", whole.high)] if whole else []
        limits = [(operator, limit) for operator, limit in limits if limit is not None]
        reader, variable = self._reader(iri, node)
        needs_value = any(
            isinstance(f, ex.Bound) or (isinstance(f, ex.Size) and "Length" in f.name)
            for f in facets
        )
        subject = f"({variable} := {reader})" if needs_value or limits else reader
        typed = [_compared(subject, "is not", None, holds)]
        typed += [_compared(variable, operator, limit, holds) for operator, limit in limits]
        grouped: dict[str, list[Code]] = {"datatype": typed}
        for facet in facets:
            grouped.setdefault(facet_code(facet), []).append(
                self._facet(facet, node, variable, iri, holds)
            )
        return [(code, joined(parts, every=holds)) for code, parts in grouped.items()]

    def _reader(self, datatype: str, node: str) -> tuple[str, str]:
        """The call that gives a term's value or `None`, and a name for that value."""
        space = space_of(datatype)
        if datatype in (iris.STRING, iris.DECIMAL) or is_whole(datatype):
            kind = (
                "string" if space == iris.STRING else "integer" if is_whole(datatype) else "decimal"
            )
            arguments = node
        else:
            kinds = {
                **dict.fromkeys(NUMERIC, "number"),
                **dict.fromkeys(ON_TIME_LINE, "moment"),
                **dict.fromkeys(BINARY, "bytes"),
                iris.DURATION: "duration",
            }
            kind, arguments = kinds.get(space, "text"), f"{node}, {self.name(datatype)}"
        function = self._module.use(f"{RUNTIME}.values.terms", f"as_{kind}")
        return f"{function}({arguments})", "octets" if kind == "bytes" else kind

    def _facet(self, facet: ex.Facet, node: str, variable: str, datatype: str, holds: bool) -> Code:
        def helper(name: str) -> str:
            return self._module.use(f"{RUNTIME}.values.facets", name)

        match facet:
            case ex.Bound(name, value) if space_of(datatype) == iris.DECIMAL:
                return _compared(variable, _OPERATORS[name], self._bound(value), holds)
            case ex.Bound(name, value):  # NaN, and moments with no zone, are neither less nor more.
                within = f"{variable} {_OPERATORS[name]} {self._bound(value)}"
                return Code(within if holds else f"not {within}")
            case ex.Size("minLength" | "maxLength" as size, count):
                return _compared(
                    f"len({variable})", ">=" if size == "minLength" else "<=", count, holds
                )
            case ex.Size(size, count):
                return _compared(f"{helper(snake(size))}({node})", "<=", count, holds)
            case ex.Pattern(regex):
                pattern = self._module.constant("PATTERN", py.string(regex))
                return _call(f"{helper('matches')}({node}, {pattern})", holds)
            case ex.Language(wanted):
                return _call(f"{helper('in_language')}({node}, {py.string(wanted)})", holds)
            case _:
                assert_never(facet)

    def _bound(self, literal: Literal) -> str:
        temporal = f"{RUNTIME}.values.temporal"
        if isinstance(literal.value, Moment):
            kind = py.string(iris.split(literal.space)[1])
            text = f"{self._module.use(temporal, 'Moment')}({py.string(literal.lexical)}, {kind})"
        elif isinstance(literal.value, Duration):
            text = f"{self._module.use(temporal, 'Duration')}({py.string(literal.lexical)})"
        else:
            text = number(literal, self._module)
        return self._module.constant("BOUND", text) if "(" in text else text

    def term(self, term: Term) -> str:
        if isinstance(term, str):
            return py.string(term)
        arguments = [py.string(term.lexical)]
        if term.datatype == iris.LANG_STRING and term.language:
            arguments.append(f"language={py.string(term.language)}")
        elif term.datatype != iris.STRING:
            arguments.append(self.name(term.datatype))
        return f"{self._module.use(f'{RUNTIME}.values.terms', 'Literal')}({', '.join(arguments)})"


def _sum(parts: list[Code]) -> str:
    return f"sum([{', '.join(part.text for part in parts)}])"


def facet_code(facet: ex.Facet) -> str:
    match facet:
        case ex.Bound():
            return "bounds"
        case ex.Size(name):
            return "length" if "Length" in name else "digits"
        case ex.Pattern():
            return "pattern"
        case ex.Language():
            return "language"
        case _:
            assert_never(facet)
