"""A rule's expression once it has been checked: a small closed set of typed nodes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal as Choice
from typing import NamedTuple, TypeAlias, assert_never, get_args

Kind: TypeAlias = Choice[
    "boolean",
    "integer",
    "number",
    "text",
    "date",
    "datetime",
    "time",
    "duration",
    "entity",
    "term",
]
"""A `term` is a value of a field that allows several of the others."""
KINDS: tuple[Kind, ...] = get_args(Kind)
Shape: TypeAlias = Choice["one", "bag", "list", "set"]
"""A `bag` is the values of a plural field, which have no order."""
Route: TypeAlias = tuple[str, ...]

ELSEWHERE: Route = ("",)
"""The route to a known individual, which does not start at the rule's entity."""
TIMED = ("datetime", "time", "duration")
"""The kinds in which two values may have no order."""


@dataclass(frozen=True, slots=True)
class Type:
    kind: Kind
    shape: Shape = "one"
    classes: tuple[str, ...] = ()
    """An entity is an instance of one of these."""
    also: tuple[str, ...] = ()
    """The classes that `isinstance` has shown it to have besides."""
    choices: tuple[str | int, ...] = ()
    routes: frozenset[Route] = frozenset()
    """The paths that can lead from the rule's entity to this one."""

    def shaped(self, shape: Shape) -> "Type":
        return replace(self, shape=shape)

    @property
    def is_many(self) -> bool:
        return self.shape != "one"

    def __str__(self) -> str:
        one, many = _WORDS[self.kind]
        if self.shape in ("one", "bag"):
            return f"several {many}" if self.is_many else one
        return f"a {self.shape} of {many}"


_WORDS = {
    "boolean": ("true or false", "truth values"),
    "integer": ("a whole number", "whole numbers"),
    "number": ("a number", "numbers"),
    "text": ("text", "texts"),
    "date": ("a date", "dates"),
    "datetime": ("a date and time", "dates with times"),
    "time": ("a time of day", "times of day"),
    "duration": ("a duration", "durations"),
    "entity": ("an entity", "entities"),
    "term": ("a value of no one datatype", "values of no one datatype"),
}
BOOLEAN, INTEGER, NUMBER, TEXT = Type("boolean"), Type("integer"), Type("number"), Type("text")


@dataclass(frozen=True, slots=True)
class Constant:
    type: Type
    value: bool | int | Decimal | str
    """An entity is its IRI, and a date, time or duration its text."""


@dataclass(frozen=True, slots=True)
class Variable:
    type: Type
    name: str


@dataclass(frozen=True, slots=True)
class Field:
    type: Type
    of: "Node"
    path: str
    is_cast: bool = False
    """Whether valid data may hold values of other kinds there."""


@dataclass(frozen=True, slots=True)
class Has:
    of: "Node"
    path: str
    type: Type = BOOLEAN


@dataclass(frozen=True, slots=True)
class Instance:
    of: "Node"
    iri: str
    type: Type = BOOLEAN


@dataclass(frozen=True, slots=True)
class Apply:
    """An operator or a function. `python` is its code, with `{0}` for the first argument."""

    type: Type
    name: str
    python: str
    arguments: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class Junction:
    """`and` if `every` part must hold, and else `or`."""

    every: bool
    parts: tuple["Node", ...]
    type: Type = BOOLEAN


@dataclass(frozen=True, slots=True)
class Function:
    """A function of one item: the key of a sort, or the test of `any` or `all`."""

    type: Type
    variable: str
    body: "Node"


class Loop(NamedTuple):
    variable: str
    over: "Node"
    condition: "Node | None"


@dataclass(frozen=True, slots=True)
class Each:
    """A comprehension."""

    type: Type
    loops: tuple[Loop, ...]
    item: "Node"


Node: TypeAlias = Constant | Variable | Field | Has | Instance | Apply | Junction | Function | Each


def negated(node: Node) -> Node:
    return Apply(BOOLEAN, "not", "not {0}", (node,))


def junction(every: bool, parts: tuple[Node, ...]) -> Node:
    return parts[0] if len(parts) == 1 else Junction(every, parts)


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Constant() | Variable():
            return ()
        case Field(of=part) | Has(of=part) | Instance(of=part) | Function(body=part):
            return (part,)
        case Apply(arguments=parts) | Junction(parts=parts):
            return parts
        case Each(_, loops, item):
            return (*(part for loop in loops for part in (loop.over, loop.condition) if part), item)
        case _:
            assert_never(node)


def walk(node: Node) -> Iterator[Node]:
    yield node
    for child in children(node):
        yield from walk(child)


class Fault(Exception):
    """What is wrong with an expression."""

    def __init__(self, code: str, cause: str, fix: str = "") -> None:
        self.code, self.cause, self.fix = code, cause, fix


def mistyped(cause: str, fix: str = "") -> Fault:
    return Fault("rule-type", cause, fix)


def forbidden(what: str, fix: str = "") -> Fault:
    return Fault("rule-forbidden", f"a rule cannot use {what}", fix or "see docs/rules.md")
