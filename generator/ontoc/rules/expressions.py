"""The type checker. Only what it has a case for can reach the generated code."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import partial, reduce

from ..runtime.errors import suggestion
from ..schema.facets import Unreadable, pattern
from . import aggregates, operations
from .fields import Terms
from .operations import advice, apply, common, compared, contained
from .syntax import TEST_FOR_NONE, WRITTEN, Source, refused, timed_constant
from .tree import (
    BOOLEAN,
    INTEGER,
    TEXT,
    Apply,
    Constant,
    Each,
    Fault,
    Field,
    Function,
    Has,
    Instance,
    Kind,
    Loop,
    Node,
    Shape,
    Type,
    Variable,
    forbidden,
    junction,
    mistyped,
    negated,
    walk,
)

_OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
_CASTS = ("boolean", "integer", "number", "text", *WRITTEN)
_PAIRS = ("enumerate", "pairwise", "zip")
_CALLABLE = sorted(
    {*operations.FUNCTIONS, *aggregates.AGGREGATES, *_CASTS, *_PAIRS}
    | {"inverse", "isinstance", "range", "timedelta"}
)
_IN_PYTHON = {"bool": "boolean", "int": "integer", "float": "number", "str": "text"}
"""The casts under the names that a programmer would try first."""
_MOST_COMPARED = 3
_MOST_NODES = 5_000


@dataclass(frozen=True)
class Scope:
    """The variables in reach, and the classes that tests so far have shown entities to have."""

    terms: Terms
    variables: Mapping[str, Node]
    shown: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def binding(self, name: str, value: Node) -> "Scope":
        if name in self.variables and name != "_":
            raise Fault("rule-name", f"the name {name} is taken", "choose another")
        return replace(self, variables={**self.variables, name: value})

    def given(self, test: ast.expr, holds: bool = True) -> "Scope":
        """The scope in which a test is known to hold, or to fail."""
        match test:
            case ast.UnaryOp(ast.Not(), operand):
                return self.given(operand, not holds)
            case ast.BoolOp(operator, parts) if isinstance(operator, ast.And) == holds:
                return reduce(lambda scope, part: scope.given(part, holds), parts, self)
            case ast.Call(ast.Name("isinstance"), [subject, ast.Name(name)]) if holds:
                key = ast.dump(subject)
                classes = (*self.shown.get(key, ()), self.terms.classes[name])
                return replace(self, shown={**self.shown, key: classes})
            case _:
                return self


class Typing:
    """Checks the parts of one expression."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._left = _MOST_NODES

    def value(self, node: ast.expr, scope: Scope) -> Node:
        found = self._value(node, scope)
        if scope.shown and (classes := scope.shown.get(ast.dump(node))):
            return replace(found, type=replace(found.type, also=classes))
        return found

    def test(self, node: ast.expr, scope: Scope) -> Node:
        found = self.value(node, scope)
        if found.type.is_many:
            return Apply(BOOLEAN, "bool", "bool({0})", (found,))
        if found.type.kind != "boolean":
            cause = f"`{ast.unparse(node):.60}` is {found.type}, and not true or false"
            raise mistyped(cause, "compare it, or test that it is there with `is not None`")
        return found

    def _value(self, node: ast.expr, scope: Scope) -> Node:
        value = partial(self.value, scope=scope)
        match node:
            case ast.Constant():
                return self._source.constant(node)
            case ast.Name(name):
                return _named(name, scope)
            case ast.Attribute(ast.Call(ast.Name("inverse"), [subject], []), name):
                return scope.terms.inverse(self._entity(subject, scope), name)
            case ast.Attribute(subject, name):
                return _attribute(value(subject), name, scope.terms)
            case ast.UnaryOp(ast.Not(), operand):
                return negated(self.test(operand, scope))
            case ast.UnaryOp(ast.USub(), operand):
                return _negative(value(operand))
            case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
                return apply(_OPERATORS[type(operator)], value(left), value(right))
            case ast.BoolOp(connective, operands):
                every, parts = isinstance(connective, ast.And), list[Node]()
                for operand in operands:
                    parts.append(self.test(operand, scope))
                    scope = scope.given(operand, every)
                return junction(every, tuple(parts))
            case ast.Compare(first, operators, others) if len(others) <= _MOST_COMPARED:
                pairs = zip((first, *others), operators, others, strict=False)
                return junction(True, tuple(self._comparison(*each, scope) for each in pairs))
            case ast.IfExp(test, body, otherwise):
                condition = self.test(test, scope)
                one = self.value(body, scope.given(test))
                other = self.value(otherwise, scope.given(test, False))
                if not (joint := common(one.type, other.type)):
                    cause = f"one branch gives {one.type}, and the other {other.type}"
                    raise mistyped(cause, "give both one type")
                return Apply(joint, "if", "{1} if {0} else {2}", (condition, one, other))
            case ast.List(items) | ast.Tuple(items) | ast.Set(items):
                shape: Shape = "set" if isinstance(node, ast.Set) else "list"
                return aggregates.display([value(item) for item in items], shape)
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp():
                return self._comprehension(node, scope)
            case ast.Subscript(subject, index):
                return self._subscript(value(subject), index, scope)
            case ast.Call(ast.Name(name), arguments, keywords):
                return self._call(name, arguments, keywords, scope)
            case ast.Call(ast.Attribute(subject, name), arguments, []):
                return _method(name, value(subject), [value(each) for each in arguments])
            case _:
                raise refused(node)

    def _entity(self, node: ast.expr, scope: Scope) -> Node:
        found = self.value(node, scope)
        if found.type.kind != "entity" or found.type.is_many:
            cause = f"`{ast.unparse(node):.60}` is {found.type}, and not an entity"
            raise mistyped(cause, advice([found.type]) or "give self, or a link")
        return found

    def _comparison(
        self, left: ast.expr, operator: ast.cmpop, right: ast.expr, scope: Scope
    ) -> Node:
        first = self.value(left, scope)
        # The middle of `a < b < c` is written out twice, which nesting would multiply.
        self._left -= sum(1 for _ in walk(first))
        if self._left < 0:
            raise Fault("too-large", "it holds too many comparisons", "split it into rules")
        if isinstance(operator, ast.Is | ast.IsNot):
            if ast.unparse(right) != "None" or not isinstance(first, Field) or first.type.is_many:
                fix = "compare with ==, and test a plural field for no values with `not`"
                raise forbidden("`is`, but between a single field and None", fix)
            has = Has(first.of, first.path)
            return has if isinstance(operator, ast.IsNot) else negated(has)
        second = self.value(right, scope)
        if isinstance(operator, ast.In | ast.NotIn):
            found = contained(first, second)
            return found if isinstance(operator, ast.In) else negated(found)
        return compared(_OPERATORS[type(operator)], first, second)

    def _comprehension(
        self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp, scope: Scope
    ) -> Node:
        loops: list[Loop] = []
        for clause in node.generators:
            if clause.is_async or len(loops) == 4:
                raise forbidden("`async for`, or more than four `for` in a row")
            name, over, scope = self._loop(clause, scope)
            conditions: list[Node] = []
            for test in clause.ifs:
                conditions.append(self.test(test, scope))
                scope = scope.given(test)
            loops.append(
                Loop(name, over, junction(True, tuple(conditions)) if conditions else None)
            )
        item = self.value(node.elt, scope)
        if item.type.is_many:
            raise mistyped(f"each item would be {item.type}", advice([item.type]))
        shape: Shape = "list" if all(loop.over.type.shape == "list" for loop in loops) else "bag"
        shape = "set" if isinstance(node, ast.SetComp) else shape
        return Each(item.type.shaped(shape), tuple(loops), item)

    def _loop(self, clause: ast.comprehension, scope: Scope) -> tuple[str, Node, Scope]:
        match clause.target, clause.iter:
            case (ast.Name(name), values):
                over = self._several(values, scope)
                return name, over, scope.binding(name, Variable(over.type.shaped("one"), name))
            case (
                ast.Tuple([ast.Name(first), ast.Name(second)]),
                ast.Call(ast.Name("enumerate" | "pairwise" | "zip" as how), arguments, []),
            ):
                over, types = self._pairs(how, arguments, scope)
                name = f"{first}_and_{second}"
                pair = Variable(over.type, name)
                scope = scope.binding(name, pair)
                for index, part in enumerate((first, second)):
                    taken = Apply(types[index].shaped("one"), "part", f"{{0}}[{index}]", (pair,))
                    scope = scope.binding(part, taken)
                return name, over, scope
            case _:
                fix = "write `for x in …`, or `for a, b in` pairwise(…), zip(…) or enumerate(…)"
                raise forbidden(f"`for {ast.unparse(clause.target):.40} in` there", fix)

    def _several(self, node: ast.expr, scope: Scope) -> Node:
        found = self.value(node, scope)
        if not found.type.is_many:
            cause = f"`{ast.unparse(node):.60}` is {found.type}, so `for` cannot go through it"
            raise mistyped(cause, "use it as it is")
        if any(isinstance(part, Apply) and part.name == "[]" for part in walk(found)):
            listed = "list({0})" if found.type.shape == "set" else "{0}"
            return Apply(found.type, "counted", f"read.counted({listed})", (found,))
        return found

    def _pairs(
        self, how: str, arguments: Sequence[ast.expr], scope: Scope
    ) -> tuple[Node, list[Type]]:
        given = [self._several(each, scope) for each in arguments[: 1 + (how == "zip")]]
        given += [self.value(each, scope) for each in arguments[len(given) :]]
        match how, [each.type for each in given]:
            case ("pairwise", [items]) if items.shape == "list":
                code, types = "pairwise({0})", [items, items]
            case ("zip", [items, others]) if items.shape == others.shape == "list":
                code, types = "zip({0}, {1}, strict=False)", [items, others]
            case ("enumerate", [items, *start]) if items.shape == "list" and start in _STARTS:
                code, types = f"enumerate({{0}}{', {1}' * len(start)})", [INTEGER, items]
            case _:
                raise mistyped(f"`{how}` takes lists that have an order", _SORT)
        return Apply(given[0].type, how, code, tuple(given)), types

    def _subscript(self, whole: Node, index: ast.expr, scope: Scope) -> Node:
        if whole.type.shape != "list" and (whole.type.is_many or whole.type.kind != "text"):
            raise mistyped(f"{whole.type} cannot be indexed", _SORT)
        ends = [index.lower, index.upper] if isinstance(index, ast.Slice) else [index]
        given = [self.value(end, scope) for end in ends if end]
        stepped = isinstance(index, ast.Slice) and index.step
        if stepped or any(each.type.kind != "integer" or each.type.is_many for each in given):
            raise mistyped("an index is a whole number", "write [0], [-1] or [1:3]")
        result = whole.type if whole.type.is_many else TEXT
        if not isinstance(index, ast.Slice):
            return Apply(result.shaped("one"), "index", "item_at({0}, {1})", (whole, *given))
        lower, upper = "{1}" * bool(index.lower), f"{{{len(given)}}}" * bool(index.upper)
        return Apply(result, "slice", f"{{0}}[{lower}:{upper}]", (whole, *given))

    def _call(
        self, name: str, arguments: list[ast.expr], keywords: list[ast.keyword], scope: Scope
    ) -> Node:
        if name not in _CALLABLE:
            fix = (
                suggestion(_IN_PYTHON.get(name, name), _CALLABLE)
                or f"it may call {', '.join(_CALLABLE)}"
            )
            raise forbidden(f"the function {name}", fix)
        if name == "timedelta" and keywords and not arguments:
            if not {each.arg for each in keywords} <= operations.SECONDS.keys():
                raise forbidden("this in timedelta(…)", f"give {', '.join(operations.SECONDS)}")
            parts = (apply(str(each.arg), self.value(each.value, scope)) for each in keywords)
            return reduce(partial(apply, "+"), parts)
        for keyword in keywords:
            if keyword.arg not in aggregates.KEYWORDS.get(name, ()):
                raise forbidden(f"`{keyword.arg or '**'}=` in {name}(…)")
        if name in (*_PAIRS, "inverse", "timedelta"):
            raise forbidden(f"{name}(…) like this", f"write {_USAGE.get(name, _PAIRING % name)}")
        if name == "isinstance":
            return self._instance(arguments, scope)
        given = [self.value(each, scope) for each in arguments]
        if name in aggregates.AGGREGATES:
            named = {str(k.arg): self._keyword(k, given, scope) for k in keywords if given}
            return aggregates.aggregate(name, given, named)
        if name == "range":
            return aggregates.whole_range(given)
        if name == "matches":
            return _search(given)
        return _cast(name, given) if name in _CASTS else apply(name, *given)

    def _keyword(self, keyword: ast.keyword, given: Sequence[Node], scope: Scope) -> Node:
        if keyword.arg != "key":
            return self.value(keyword.value, scope)
        match keyword.value:
            case ast.Lambda(ast.arguments([], [ast.arg(name)], None, [], _, None, []), body):
                item = aggregates.display(given).type if len(given) > 1 else given[0].type
                key = self.value(body, scope.binding(name, Variable(item.shaped("one"), name)))
                return Function(key.type, name, key)
            case _:
                raise forbidden("this as a key", "write key=lambda x: x.…")

    def _instance(self, arguments: Sequence[ast.expr], scope: Scope) -> Node:
        if len(arguments) != 2:
            raise mistyped("`isinstance` takes an entity and a class", "write isinstance(x, Class)")
        subject, wanted = self._entity(arguments[0], scope), arguments[1]
        classes = scope.terms.classes
        names = [ast.unparse(each) for each in getattr(wanted, "elts", None) or [wanted]]
        for name in names:
            if name not in classes:
                raise Fault("unknown-class", f"there is no class {name}", suggestion(name, classes))
        return junction(False, tuple(Instance(subject, classes[name]) for name in names))


_STARTS: tuple[list[Type], ...] = ([], [INTEGER])
_SORT = "a plural field has no order: give it one with sorted(…, key=lambda x: x.…)"
_PAIRING = "for a, b in %s(…)"
_USAGE = {"inverse": "inverse(self).field", "timedelta": "timedelta(days=1, hours=2)"}


def _named(name: str, scope: Scope) -> Node:
    terms = scope.terms
    if name in scope.variables:
        return scope.variables[name]
    if name in ("true", "false"):
        return Constant(BOOLEAN, name == "true")
    if name in terms.individuals:
        return terms.individual(name)
    if name in terms.properties:
        fix = f"did you mean `self.{name}`?"
    elif name.lower() in ("null", "none", "nil"):
        fix = TEST_FOR_NONE
    elif name in terms.classes:
        fix = f"test for a class with isinstance(…, {name})"
    else:
        fix = suggestion(name, [*scope.variables, *terms.individuals]) or "put text in quotes"
    raise Fault("rule-name", f"nothing is called {name} here", fix)


def _attribute(subject: Node, name: str, terms: Terms) -> Node:
    if name.startswith("_"):
        raise forbidden(f"the attribute {name}", "read a field of the ontology")
    if subject.type.kind != "entity" or subject.type.is_many:
        return apply(f".{name}", subject)
    return Apply(TEXT, ".id", "{0}", (subject,)) if name == "id" else terms.field(subject, name)


def _negative(operand: Node) -> Node:
    if isinstance(operand, Constant) and operand.type.kind in ("integer", "number"):
        value = operand.value
        negative = value.copy_negate() if isinstance(value, Decimal) else -int(value)
        return Constant(operand.type, negative)
    return apply("-", operand)


def _method(name: str, subject: Node, arguments: Sequence[Node]) -> Node:
    if name != "split" or subject.type.kind != "text" or subject.type.is_many:
        return apply(f".{name}()", subject, *arguments)
    if len(arguments) > 1 or not all(map(_is_separator, arguments)):
        raise mistyped("`split` takes a separator in quotes, or none", 'write .split(",")')
    code = f"read.counted({{0}}.split({'{1}' * len(arguments)}))"
    return Apply(TEXT.shaped("list"), "split", code, (subject, *arguments))


def _is_separator(node: Node) -> bool:
    return isinstance(node, Constant) and node.type == TEXT and bool(node.value)


def _search(given: Sequence[Node]) -> Node:
    found = apply("matches", *given)
    if not isinstance(regex := given[1], Constant):
        raise forbidden("a pattern that comes from data", "write the pattern in quotes")
    try:
        pattern(str(regex.value))
    except Unreadable as reason:
        raise mistyped(str(reason), "write it without look-around or back-references") from None
    return found


def _cast(kind: Kind, given: Sequence[Node]) -> Node:
    """A constant date or duration, or a field of no one datatype read as one kind."""
    match given:
        case [Constant(type, str(text))] if type == TEXT and kind in WRITTEN:
            return timed_constant(kind, text)
        case [Constant(_, int(y)), Constant(_, int(m)), Constant(_, int(d))] if kind == "date":
            return timed_constant(kind, f"{y:04}-{m:02}-{d:02}")
        case [Field(type, of, path)] if type.kind == "term":
            return Field(Type(kind, type.shape), of, path, is_cast=True)
        case [value] if value.type.kind in (kind, kind == "number" and "integer"):
            return value
        case _:
            cause = f"`{kind}` converts nothing: it takes a field of no one datatype"
            raise mistyped(cause + ", or a constant" * (kind in WRITTEN), "leave it out")
