"""A requirement as a SHACL-SPARQL constraint, which finds just the entities that surely fail it.

A missing value is an unbound variable, and so an error in whatever uses it. Each test is written
for the truth value that is wanted, and is false on an error: that is the rules' own logic.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import count
from typing import NamedTuple

from ...model.resolve import Model
from ...rules import tree
from ...rules.checked import CheckedRule
from ...runtime.values import iris
from ...runtime.values.datatypes import space_of
from ..languages import turtle
from ..shapes.paths import PropertyPaths, sparql

MAX_QUERY = 20_000

_COMPARISONS = {"==": "=", "!=": "!=", "<": "<", "<=": "<=", ">": ">", ">=": ">="}
_FUNCTIONS = {
    ("abs", "number"): "ABS({0})",
    ("floor", "number"): "FLOOR({0})",
    ("ceil", "number"): "CEIL({0})",
    **{(sign, "number"): f"({{0}} {sign} {{1}})" for sign in "+-*"},
    ("+", "text"): "CONCAT({0}, {1})",
    ("len", "text"): "STRLEN({0})",
    ("in", "text"): "CONTAINS({1}, {0})",
    (".lower()", "text"): "LCASE({0})",
    (".upper()", "text"): "UCASE({0})",
    (".startswith()", "text"): "STRSTARTS({0}, {1})",
    (".endswith()", "text"): "STRENDS({0}, {1})",
    ("matches", "text"): "REGEX({0}, {1})",
    (".id", "entity"): "STR({0})",
    **{(f".{p}", "datetime"): p.upper() + "({0})" for p in ("year", "month", "day")},
    (".year", "date"): f"<{iris.INTEGER}>(SUBSTR({{0}}, 1, 4))",
}
_UNKNOWN = "?unknown"
"""It is never bound."""
_IS_A = f"<{iris.TYPE}>/<{iris.SUBCLASS}>*"


class Query(NamedTuple):
    text: str
    """Empty if SPARQL cannot say it."""
    limit: str = ""
    """Why it finds only some of the failures, or none."""


class _Unsayable(Exception):
    pass


@dataclass
class _Group:
    """A group of patterns, and the rule's variables that it can see."""

    variables: dict[str, str]
    patterns: list[str] = field(default_factory=list)
    bound: dict[str, str] = field(default_factory=dict)

    def text(self, test: str) -> str:
        return f"{{ {' '.join(self.patterns)} FILTER({test}) }}"


def query_of(model: Model, rule: CheckedRule) -> Query:
    try:
        return _Translation(model).query(rule)
    except _Unsayable as reason:
        return Query("", f"SPARQL has no exact form for {reason}")


class _Translation:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._paths = PropertyPaths(model.logic)
        self._names: Iterator[str] = (f"?v{number}" for number in count(1))
        self._top = _Group({"self": "$this"})
        self._limit = ""
        self._aggregating = False

    def query(self, rule: CheckedRule) -> Query:
        assert rule.require
        top = self._top
        tests = [self._sure(rule.when, True, top)] if rule.when else []
        tests.append(self._sure(rule.require, False, top))
        if rule.written.on in self._model.logic.gaining:
            self._limit = "a shape does not see the instances that a definition gives the class"
        lines = "".join(f"  {line}\n" for line in (*top.patterns, f"FILTER({' && '.join(tests)})"))
        if len(lines) > MAX_QUERY:
            raise _Unsayable("a rule of this size")
        return Query(f"SELECT DISTINCT $this WHERE {{\n{lines}}}", self._limit)

    def _sure(self, node: tree.Node, holds: bool, group: _Group) -> str:
        """Whether a test is surely true, or if not `holds`, surely false. It is never an error."""
        match node:
            case tree.Junction(every, parts):
                tests = (self._sure(part, holds, group) for part in parts)
                return f"({(' && ' if every == holds else ' || ').join(tests)})"
            case tree.Apply(_, "not", _, (part,)):
                return self._sure(part, not holds, group)
            case tree.Apply(_, "if", _, (condition, *branches)):
                ways = (
                    f"({self._sure(condition, taken, group)} && {self._sure(branch, holds, group)})"
                    for taken, branch in zip((True, False), branches, strict=True)
                )
                return f"({' || '.join(ways)})"
            case tree.Apply(_, "any" | "all" as name, _, (values, tree.Function(_, item, body))):
                return self._quantified(values, item, body, name == "all", holds, group)
            case tree.Apply(_, "bool", _, (tree.Field() as values,)):
                return self._quantified(values, "", _TRUE, False, holds, group)
            case tree.Apply(_, "bool", _, (values,)):
                test = f"({self._aggregate('len', values)} > 0)"
            case tree.Apply(_, "in", _, (item, tree.Field(type) as values)) if type.is_many:
                same = _equal(item, tree.Variable(type.shaped("one"), ""))
                known = self._defined(item, group)
                return f"({known} && {self._quantified(values, '', same, False, holds, group)})"
            case tree.Apply(_, "in", _, (item, tree.Apply(_, "[]", _, options))):
                known = " && ".join(self._defined(each, group) for each in (item, *options))
                any_equal = tree.Junction(False, tuple(_equal(item, each) for each in options))
                return f"({known} && {self._sure(any_equal, holds, group)})"
            case tree.Has(subject, path):
                found = f"EXISTS {{ {self._reach(subject, group, self._path(path))} [] }}"
                return found if holds else f"({self._seen(subject, path, group)} && NOT {found})"
            case tree.Instance(subject, iri):
                if iri in self._model.logic.gaining:
                    raise _Unsayable("a class that a definition adds to")
                found = f"EXISTS {{ {self._reach(subject, group, _IS_A)} {turtle.full(iri)} }}"
                return found if holds else f"({self._seen(subject, iri, group)} && NOT {found})"
            case tree.Apply(_, name, _, (left, right)) if name in _COMPARISONS:
                test = self._comparison(name, left, right, group)
            case _:
                test = self._value(node, group)
        return f"COALESCE({'' if holds else '!'}{test}, false)"

    def _defined(self, node: tree.Node, group: _Group) -> str:
        value = self._value(node, group)
        return "true" if isinstance(node, tree.Constant) else f"COALESCE({value} = {value}, false)"

    def _quantified(
        self, values: tree.Node, item: str, body: tree.Node, every: bool, holds: bool, group: _Group
    ) -> str:
        inner, seen = self._loop(values, item, group)
        test = self._sure(body, holds, inner)
        if every != holds:
            return f"EXISTS {inner.text(test)}"
        return f"({seen} && NOT EXISTS {inner.text(f'!({test})')})"

    def _loop(self, values: tree.Node, item: str, group: _Group) -> tuple[_Group, str]:
        """A group that goes through a plural field, and the test that the field can be seen."""
        if not isinstance(values, tree.Field):
            raise _Unsayable("a loop over anything but a field")
        name = next(self._names)
        pattern = f"{self._reach(values.of, group, self._path(values.path))} {name} ."
        inner = _Group({**group.variables, item: self._typed(name, values)}, [pattern])
        return inner, self._seen(values.of, values.path, group)

    def _path(self, path: str) -> str:
        if (exact := self._paths.exact(path)) is None:
            raise _Unsayable(f"the inference behind {self._model.name(iris.property_of(path))}")
        return sparql(exact)

    def _reach(self, subject: tree.Node, group: _Group, *steps: str) -> str:
        """A subject and a path to follow from it. The subject is bound, whatever is missing."""
        match subject:
            case tree.Field(_, holder, path):
                return self._reach(holder, group, self._path(path), *steps)
            case tree.Variable() | tree.Constant():
                return f"{self._value(subject, group)} {'/'.join(steps)}"
            case _:
                raise _Unsayable("a field of a computed entity")

    def _seen(self, subject: tree.Node, path: str, group: _Group) -> str:
        if isinstance(subject, tree.Variable) and (subject.name == "self" or iris.is_inverse(path)):
            return "true"
        start, described = self._reach(subject, group), f"{next(self._names)} []"
        if not isinstance(subject, tree.Field):
            return f"EXISTS {{ {start}{described} }}"
        return f"EXISTS {{ {start} [{'' if iris.is_inverse(path) else f' {described} '}] }}"

    def _typed(self, name: str, node: tree.Field) -> str:
        """A variable's value as the rule reads it."""
        kind = node.type.kind
        if node.is_cast and kind != "number":
            raise _Unsayable("a field of no one datatype")
        if kind in ("text", "date"):
            return f"STR({name})" if kind == "text" else f"SUBSTR(STR({name}), 1, 10)"
        if kind == "number":
            datatypes = self._model.properties[node.path].form.datatypes
            if node.is_cast or any(space_of(each) != iris.DECIMAL for each in datatypes):
                self._limit = "SPARQL reads no number with an exponent as an exact decimal"
                return f"IF(isNumeric({name}), <{iris.DECIMAL}>(STR({name})), {_UNKNOWN})"
        if kind in ("time", "duration", "term"):
            raise _Unsayable(str(node.type))
        return name

    def _value(self, node: tree.Node, group: _Group) -> str:
        match node:
            case tree.Constant():
                return _constant(node)
            case tree.Variable(_, name) if name in group.variables:
                return group.variables[name]
            case tree.Field(type, subject, path) if not type.is_many:
                start = self._reach(subject, group, self._path(path))
                if start not in group.bound:
                    group.bound[start] = next(self._names)
                    group.patterns.append(f"OPTIONAL {{ {start} {group.bound[start]} }}")
                return self._typed(group.bound[start], node)
            case tree.Apply(_, "len" | "sum" | "min" | "max" as name, _, (values,)) if (
                values.type.is_many
            ):
                return self._aggregate(name, values)
            case tree.Apply(_, "-", _, (operand,)) if operand.type.kind != "duration":
                return f"(0 - {self._value(operand, group)})"
            case tree.Apply(_, "if", _, (test, one, other)):
                return self._choice(test, self._value(one, group), self._value(other, group), group)
            case tree.Apply(_, name, _, (first, *rest)) if code := _FUNCTIONS.get(
                (name, first.type.kind.replace("integer", "number"))
            ):
                return code.format(*(self._value(each, group) for each in (first, *rest)))
            case tree.Junction() | tree.Has() | tree.Instance():
                return self._choice(node, "true", "false", group)
            case tree.Apply(_, name) if name in ("not", "any", "all", "bool", *_COMPARISONS):
                return self._choice(node, "true", "false", group)
            case tree.Apply(_, name, _, arguments):
                raise _Unsayable(f"`{name}` of {' and '.join(str(a.type) for a in arguments)}")
            case _:
                raise _Unsayable("a list, or an aggregate within a loop")

    def _choice(self, test: tree.Node, one: str, other: str, group: _Group) -> str:
        true, false = (self._sure(test, holds, group) for holds in (True, False))
        if len(true) > MAX_QUERY:
            raise _Unsayable("a rule of this size")
        return f"IF({true}, {one}, IF({false}, {other}, {_UNKNOWN}))"

    def _comparison(self, name: str, left: tree.Node, right: tree.Node, group: _Group) -> str:
        sign = _COMPARISONS[name]

        def value(node: tree.Node) -> str:
            return self._value(node, group)

        # An engine rounds a quotient, so the other side is multiplied instead.
        for quotient, other, order in ((left, right, 1), (right, left, -1)):
            if isinstance(quotient, tree.Apply) and quotient.name == "/":
                above, below = map(value, quotient.arguments)
                one, two = (above, f"({value(other)} * {below})")[::order]
                negative = f"IF({below} < 0, {two} {sign} {one}, {_UNKNOWN})"
                return f"IF({below} > 0, {one} {sign} {two}, {negative})"
        if left.type.shape == "list" and name in ("==", "!="):
            return "!" * (name == "!=") + self._counts_up(left, right, value)
        one, two = value(left), value(right)
        if left.type.kind == "datetime":
            self._limit = (
                "SPARQL cannot compare a moment that has a time zone with one that has none"
            )
            return f'IF((TZ({one}) = "") = (TZ({two}) = ""), {one} {sign} {two}, {_UNKNOWN})'
        return f"({one} {sign} {two})"

    def _counts_up(
        self, left: tree.Node, right: tree.Node, value: Callable[[tree.Node], str]
    ) -> str:
        """`sorted(numbers) == list(range(start, stop))`, which needs no sorting."""
        match sorted((left, right), key=lambda side: getattr(side, "name", "")):
            case [
                tree.Apply(_, "range", _, bounds),
                tree.Apply(tree.Type("integer"), "sorted", _, (items,)),
            ]:
                start, stop = map(value, bounds)
                size, distinct, least, most = (
                    self._aggregate(name, items) for name in ("len", "distinct", "min", "max")
                )
                spread = f"{least} = {start} && {most} + 1 = {stop} && {size} = {stop} - {start}"
                return f"IF({size} = 0, {stop} <= {start}, {distinct} = {size} && {spread})"
            case _:
                raise _Unsayable("the order of a list")

    def _aggregate(self, name: str, values: tree.Node) -> str:
        """An aggregate over one of the entity's plural fields, worked out by a subquery."""
        if self._aggregating:
            raise _Unsayable("one aggregate within another")
        if values.type.shape == "set":
            if name != "len" or values.type.kind not in ("integer", "text", "entity", "date"):
                raise _Unsayable(f"`{name}` of {values.type}")
            name = "distinct"
            if isinstance(values, tree.Apply) and values.name == "set":
                [values] = values.arguments
        match values:
            case tree.Each(_, (tree.Loop(variable, over, condition),), item):
                pass
            case _:
                variable, over, condition = "", values, None
                item = tree.Variable(values.type.shaped("one"), "")
        if name in ("sum", "min", "max") and item.type.kind not in ("integer", "number"):
            raise _Unsayable(f"`{name}` of {values.type}")
        self._aggregating = True
        inner, seen = self._loop(over, variable, _Group({"self": "$this"}))
        each, *_ = (word for word in reversed(inner.patterns[0].split()) if word != ".")
        if name == "sum" and any(c in inner.patterns[0].partition(" ")[2] for c in "|*+"):
            raise _Unsayable("a sum over values that inference can give twice")
        value = self._value(item, inner)
        kept, dropped = (self._sure(condition or _TRUE, holds, inner) for holds in (True, False))
        decided = f"{dropped} || ({kept} && {self._defined(item, inner)})"
        self._aggregating = False
        # Adding 0 gives each whole number one spelling.
        same = f"({value} + 0)" if item.type.kind == "integer" else value
        counts = {"len": f"COUNT(DISTINCT {each})", "distinct": f"COUNT(DISTINCT {same})"}
        result = next(self._names)
        select = f"SELECT $this ({counts.get(name) or f'{name.upper()}({value})'} AS {result})"
        where = inner.text(f"{kept} && {self._defined(item, inner)}")
        self._top.patterns.append(f"OPTIONAL {{ {select} WHERE {where} GROUP BY $this }}")
        result = result if name in ("min", "max") else f"COALESCE({result}, 0)"
        return f"IF({seen} && NOT EXISTS {inner.text(f'!({decided})')}, {result}, {_UNKNOWN})"


_TRUE = tree.Constant(tree.BOOLEAN, True)


def _equal(left: tree.Node, right: tree.Node) -> tree.Node:
    return tree.Apply(tree.BOOLEAN, "==", "", (left, right))


def _constant(node: tree.Constant) -> str:
    kind, value = node.type.kind, node.value
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        digits = format(Decimal(value), "f")
        return f"(0 - {digits[1:]})" if digits[0] == "-" else digits
    if kind in ("time", "duration"):
        raise _Unsayable(str(node.type))
    if kind == "entity":
        return turtle.full(value)
    return turtle.string(value) + f"^^<{iris.DATE_TIME}>" * (kind == "datetime")
