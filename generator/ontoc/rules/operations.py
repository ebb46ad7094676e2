"""The operators, functions and methods of single values: all that a rule can call on them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from ..runtime.errors import suggestion
from .tree import BOOLEAN, TIMED, Apply, Constant, Fault, Kind, Node, Type, mistyped

SECONDS = {"seconds": 1, "minutes": 60, "hours": 3_600, "days": 86_400, "weeks": 604_800}
_DAYS = ("date", "datetime")

# The name, the kinds of the arguments and of the result, and the code. The first that fits counts.
_TABLE = [
    *((name, "integer integer integer", f"{{0}} {name} {{1}}") for name in "+-*"),
    ("+", "number number number", "add({0}, {1})"),
    ("-", "number number number", "subtract({0}, {1})"),
    ("*", "number number number", "multiply({0}, {1})"),
    ("/", "number number number", "divide({0}, {1})"),
    ("//", "number number integer", "quotient({0}, {1})"),
    ("%", "integer integer integer", "int(remainder({0}, {1}))"),
    ("%", "number number number", "remainder({0}, {1})"),
    ("**", "number integer number", "power({0}, {1})"),
    ("-", "integer integer", "-{0}"),
    ("-", "number number", "subtract(0, {0})"),
    ("abs", "integer integer", "abs({0})"),
    ("abs", "number number", "magnitude({0})"),
    ("round", "number integer", "int(rounded({0}))"),
    ("round", "number integer number", "rounded({0}, {1})"),
    ("floor", "number integer", "floor({0})"),
    ("ceil", "number integer", "ceil({0})"),
    ("+", "text text text", "{0} + {1}"),
    ("in", "text text boolean", "{0} in {1}"),
    ("len", "text integer", "len({0})"),
    ("matches", "text text boolean", "matcher({1})({0})"),
    *((f".{name}()", "text text", f"{{0}}.{name}()") for name in ("lower", "upper", "strip")),
    (".startswith()", "text text boolean", "{0}.startswith({1})"),
    (".endswith()", "text text boolean", "{0}.endswith({1})"),
    (".count()", "text text integer", "{0}.count({1})"),
    *((name, "number duration", f"in_seconds({{0}}, {n})") for name, n in SECONDS.items()),
    ("months", "integer duration", "Span({0}, 0)"),
    ("years", "integer duration", "Span(12 * {0}, 0)"),
    ("today", "date", "now().date()"),
    ("now", "datetime", "now()"),
    *(("+", f"{day} duration {day}", "shifted({0}, {1})") for day in _DAYS),
    *(("+", f"duration {day} {day}", "shifted({1}, {0})") for day in _DAYS),
    *(("-", f"{day} duration {day}", "shifted({0}, scaled({1}, -1))") for day in _DAYS),
    *(("-", f"{day} {day} duration", "between({0}, {1})") for day in _DAYS),
    ("+", "duration duration duration", "joined({0}, {1})"),
    ("-", "duration duration duration", "joined({0}, scaled({1}, -1))"),
    ("-", "duration duration", "scaled({0}, -1)"),
    ("*", "duration number duration", "scaled({0}, {1})"),
    ("*", "number duration duration", "scaled({1}, {0})"),
    ("/", "duration number duration", "scaled({0}, divide(1, {1}))"),
    ("/", "duration duration number", "divide(seconds_in({0}), seconds_in({1}))"),
    ("abs", "duration duration", "in_seconds(magnitude(seconds_in({0})))"),
    (".days", "duration integer", "floor(seconds_in({0}, 86_400))"),
    (".total_seconds()", "duration number", "seconds_in({0})"),
    (".date()", "datetime date", "{0}.date()"),
    (".time()", "datetime time", "{0}.timetz()"),
    *(
        (f".{part}", f"{kind} integer", f"{{0}}.{part}")
        for kinds, parts in (
            (_DAYS, ("year", "month", "day", "weekday()")),
            (("datetime", "time"), ("hour", "minute", "second")),
        )
        for kind in kinds
        for part in parts
    ),
]
FUNCTIONS = frozenset(name for name, _, _ in _TABLE if name.isalpha()) - {"in"}
MAX_EXPONENT = 100


def apply(name: str, *arguments: Node) -> Node:
    """The operation of this name that takes these arguments."""
    types = [each.type for each in arguments]
    rows = [(kinds.split(), code) for each, kinds, code in _TABLE if each == name]
    if name in ("**", "round") and len(arguments) == 2:
        _hold_small(arguments[1], name)
    for (*taken, result), code in rows:
        if len(taken) == len(types) and all(map(_fits, types, taken)):
            return Apply(Type(cast("Kind", result)), name, code, arguments)
    if name[0] == "." and not any(_fits(types[0], kinds[0]) for kinds, _ in rows):
        own = [n[1:] for n, k, _ in _TABLE if n[0] == "." and _fits(types[0], k.split()[0])]
        fix = advice(types) or suggestion(name[1:], own) or f"it has {', '.join(own) or 'none'}"
        verb = "have" if types[0].shape == "bag" else "has"
        raise mistyped(f"{types[0]} {verb} no `{name[1:]}`", fix)
    takes = " or ".join(f"({', '.join(kinds[:-1])})" for kinds, _ in rows)
    given = " and ".join(map(str, types)) or "nothing"
    raise mistyped(f"`{name}` does not take {given}", advice(types) or f"it takes {takes}")


def _fits(given: Type, taken: str) -> bool:
    return not given.is_many and taken in (given.kind, given.kind == "integer" and "number")


def _hold_small(argument: Node, name: str) -> None:
    value = argument.value if isinstance(argument, Constant) else None
    if not isinstance(value, int) or abs(value) > MAX_EXPONENT:
        raise Fault(
            "rule-forbidden",
            f"what follows `{name}` could make a number grow without bound",
            f"write a whole number from -{MAX_EXPONENT} to {MAX_EXPONENT} there",
        )


def advice(types: Sequence[Type]) -> str:
    """How to mend the usual causes of a mismatch."""
    kinds = {each.kind for each in types}
    if any(each.is_many for each in types):
        return (
            "go through the values with `for`, take the only one with one(…), "
            "or make the field single in the overlay with `multivalued: false`"
        )
    if "term" in kinds:
        return "say what the field holds, with number(…), text(…) or date(…) around it"
    if kinds == {"entity", "text"}:
        return "name a known individual without quotes, or compare one of the entity's fields"
    if "text" in kinds and (timed := kinds & {"date", *TIMED}):
        return f'write a constant as {timed.pop()}("…")'
    if kinds == {"date", "datetime"}:
        return "take the day of the date and time, with .date()"
    return ""


def common(first: Type, second: Type) -> Type | None:
    """The type that holds the values of both, if there is one."""
    if first.shape != second.shape:
        return None
    if first.kind != second.kind:
        numeric = {first.kind, second.kind} == {"integer", "number"}
        return Type("number", first.shape) if numeric else None
    classes = tuple(dict.fromkeys((*first.classes, *second.classes)))
    return Type(first.kind, first.shape, classes, routes=first.routes | second.routes)


def compared(operator: str, left: Node, right: Node) -> Node:
    one, other = left.type, right.type
    both = common(one, other)
    if "bag" in (one.shape, other.shape) and one.is_many and other.is_many:
        raise mistyped("a plural field's values have no order", "compare sorted(…) or set(…)")
    if both is None or both.kind == "term":
        fix = advice([one, other]) or "give both sides one type"
        raise mistyped(f"`{operator}` cannot compare {one} with {other}", fix)
    if operator in ("==", "!="):
        hold_choice(left, right)
        hold_choice(right, left)
    elif both.shape == "list" or (both.shape == "one" and both.kind in ("entity", "boolean")):
        raise mistyped(f"`{operator}` finds no order in {both}", "compare with == or !=")
    timed = both.kind in TIMED and not both.is_many
    code = f"compare({{0}}, {{1}}) {operator} 0" if timed else f"{{0}} {operator} {{1}}"
    return Apply(BOOLEAN, operator, code, (left, right))


def contained(item: Node, whole: Node) -> Node:
    if not whole.type.is_many:
        return apply("in", item, whole)
    both = common(item.type, replace(whole.type, shape="one"))
    if both is None or both.kind == "term":
        fix = advice([item.type, whole.type.shaped("one")]) or "give both sides one type"
        raise mistyped(f"`in` cannot look for {item.type} in {whole.type}", fix)
    hold_choice(whole, item)
    for each in whole.arguments if isinstance(whole, Apply) and whole.name == "[]" else ():
        hold_choice(item, each)
    return Apply(BOOLEAN, "in", "{0} in {1}", (item, whole))


def hold_choice(field: Node, value: Node) -> None:
    """Refuse a comparison with a constant that the field can never hold."""
    choices = field.type.choices
    if choices and isinstance(value, Constant) and value.value not in choices:
        listed = [str(each) for each in choices]
        fix = suggestion(str(value.value), listed) or f"it is one of {', '.join(listed[:12])}"
        raise mistyped(f"the field is never {value.value!r}", fix)
