"""The functions of several values: counts, sums, extremes, sorting, ranges and quantifiers."""

from collections.abc import Mapping, Sequence

from .operations import advice, apply, common
from .tree import (
    BOOLEAN,
    INTEGER,
    NUMBER,
    TIMED,
    Apply,
    Constant,
    Each,
    Function,
    Node,
    Shape,
    Type,
    Variable,
    junction,
    mistyped,
    negated,
)

AGGREGATES = ("all", "any", "len", "list", "max", "mean", "min", "one", "set", "sorted", "sum")
KEYWORDS = {"sorted": ("key", "reverse"), "min": ("key", "default"), "max": ("key", "default")}


def display(items: Sequence[Node], shape: Shape = "list") -> Node:
    """`[a, b]` or `{a, b}`."""
    if not items:
        raise mistyped("an empty list has no type", "test for no values with `not`")
    joint: Type | None = items[0].type
    for item in items:
        joint = joint and common(joint, item.type)
    if joint is None or joint.is_many:
        raise mistyped("the items of a list are single values of one type", "make it two lists")
    code = ", ".join(f"{{{index}}}" for index in range(len(items)))
    ends = ("{{", "}}") if shape == "set" else "[]"
    return Apply(joint.shaped(shape), "[]", ends[0] + code + ends[1], tuple(items))


def whole_range(arguments: Sequence[Node]) -> Node:
    if not 0 < len(arguments) < 3 or any(each.type.kind != "integer" for each in arguments):
        raise mistyped("`range` takes one or two whole numbers", "write range(start, stop)")
    bounds = (Constant(INTEGER, 0), *arguments)[-2:]
    if any(each.type.is_many for each in bounds):
        raise mistyped("`range` takes single numbers", advice([each.type for each in bounds]))
    return Apply(INTEGER.shaped("list"), "range", "read.counted(range({0}, {1}))", bounds)


def aggregate(name: str, arguments: Sequence[Node], named: Mapping[str, Node]) -> Node:
    if name in ("min", "max") and len(arguments) > 1:
        arguments = [display(arguments)]
    if name == "len" and not any(each.type.is_many for each in arguments):
        return apply(name, *arguments)
    if len(arguments) != 1 or not arguments[0].type.is_many:
        given = " and ".join(str(each.type) for each in arguments) or "nothing"
        raise mistyped(f"`{name}` takes several values, and is given {given}", _SEVERAL)
    [items] = arguments
    item = items.type.shaped("one")

    def made(result: Type, code: str) -> Node:
        return Apply(result, name, code, (items,))

    match name, item.kind:
        case "len", _:
            return made(INTEGER, "len({0})")
        case "one", _:
            return made(item, "only({0})")
        case "list", _:
            return made(item.shaped("bag"), "list({0})") if items.type.shape == "set" else items
        case "set", _ if isinstance(items, Each):
            return Each(item.shaped("set"), items.loops, items.item)
        case "set", _:
            return made(item.shaped("set"), "set({0})")
        case "any" | "all", "boolean":
            return _quantified(name, items)
        case "sum", "integer" | "boolean":
            return made(INTEGER, "sum({0})")
        case "sum", "number":
            return made(NUMBER, "total({0})")
        case "sum", "duration":
            return made(item, "total_span({0})")
        case "mean", "integer" | "number":
            return made(NUMBER, "mean({0})")
        case "sorted" | "min" | "max", _:
            return _ordered(name, items, named)
        case _:
            fix = advice([item]) or f"say what to take of each: {name}(x.… for x in …)"
            raise mistyped(f"`{name}` does not take {items.type}", fix)


_SEVERAL = "give it a plural field, a list or a comprehension"


def _quantified(name: str, items: Node) -> Node:
    """Each loop is a test of its own, so that one unknown item does not hide a deciding one."""
    every = name == "all"

    def over(values: Node, variable: str, test: Node) -> Node:
        code = "every({0}, {1})" if every else "some({0}, {1})"
        return Apply(BOOLEAN, name, code, (values, Function(BOOLEAN, variable, test)))

    if not isinstance(items, Each):
        return over(items, "truth", Variable(BOOLEAN, "truth"))
    test = items.item
    for variable, values, condition in reversed(items.loops):
        if condition:
            test = junction(not every, (negated(condition) if every else condition, test))
        test = over(values, variable, test)
    return test


def _ordered(name: str, items: Node, named: Mapping[str, Node]) -> Node:
    item, key = items.type.shaped("one"), named.get("key")
    hold_ordered(key.type if key else item, f"say what to go by: {name}(…, key=lambda x: x.…)")
    arguments, values, more = [items], "{0}", ""
    if isinstance(key, Function):
        if key.type.kind in TIMED:
            timed = Apply(key.type, "key", "in_time_order({0})", (key.body,))
            key = Function(key.type, key.variable, timed)
        arguments.append(key)
        # Equal keys would otherwise come in the order in which a store happens to hold them.
        settled = items.type.shape == "list" or item.kind in (*TIMED, "term")
        values, more = "{0}" if settled else "sorted({0})", ", key={1}"
    elif item.kind in TIMED:
        more = ", key=in_time_order"
    if reverse := named.get("reverse"):
        if not isinstance(reverse, Constant) or reverse.type != BOOLEAN:
            raise mistyped("`reverse` is True or False", "write reverse=True")
        more += f", reverse={reverse.value}"
    if default := named.get("default"):
        if not (joint := common(item, default.type)):
            raise mistyped(f"the default is {default.type}, and not {item}", "give it that type")
        item, more = joint, f"{more}, default={{{len(arguments)}}}"
        arguments.append(default)
    elif name != "sorted":
        values = f"filled({values})"
    result = item.shaped("list") if name == "sorted" else item
    label = name if not reverse else "sorted in reverse"
    return Apply(result, label, f"{name}({values}{more})", tuple(arguments))


def hold_ordered(key: Type, fix: str) -> None:
    if key.is_many or key.kind in ("entity", "term"):
        raise mistyped(f"there is no order to go by in {key}", advice([key]) or fix)
