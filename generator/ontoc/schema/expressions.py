"""The closed set of things that a constraint can say.

An expression is true or false of one node, be it an entity or a literal. Each emitter matches
on these types exhaustively, so a new one fails type checking until all of them handle it.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import Literal as Constant
from typing import TypeAlias, assert_never

from ..runtime.values import iris
from ..runtime.values.terms import Literal, Term
from . import assertions
from .assertions import Holds as Holds
from .interning import Interned, InternedPlainly
from .shapes import Shape, shape_terms

BoundName: TypeAlias = Constant["minInclusive", "minExclusive", "maxInclusive", "maxExclusive"]
SizeName: TypeAlias = Constant["minLength", "maxLength", "totalDigits", "fractionDigits"]


class Bound(Interned):
    name: BoundName
    value: Literal


class Size(Interned):
    name: SizeName
    value: int


class Pattern(Interned):
    """A search for a regular expression that Python, Rust, ECMAScript and XPath all read."""

    regex: str


class Language(Interned):
    range: str


Facet: TypeAlias = Bound | Size | Pattern | Language


class Datatype(InternedPlainly):
    """A literal whose value is in a datatype, and within the facets."""

    iri: str
    facets: tuple[Facet, ...] = ()


class IsA(InternedPlainly):
    """An instance of a class."""

    iri: str


class OneOf(Interned):
    terms: tuple[Term, ...]


class AllOf(InternedPlainly):
    parts: tuple["Expression", ...]


class AnyOf(InternedPlainly):
    parts: tuple["Expression", ...]


class ExactlyOne(InternedPlainly):
    parts: tuple["Expression", ...]


class Not(InternedPlainly):
    part: "Expression"


ANYTHING = AllOf(())
NOTHING = AnyOf(())
ENTITY = IsA(iris.THING)
LITERAL = Datatype(iris.ANY_LITERAL)


class AtLeast(InternedPlainly):
    """At least `count` values of a path satisfy `of`."""

    path: str
    count: int = 1
    of: "Expression" = ANYTHING


class AtMost(InternedPlainly):
    path: str
    count: int = 1
    of: "Expression" = ANYTHING


class Only(InternedPlainly):
    """Every value of a path satisfies `of`."""

    path: str
    of: "Expression"


class Loop(InternedPlainly):
    """The entity is its own value."""

    path: str


Expression: TypeAlias = (
    Datatype | IsA | OneOf | AllOf | AnyOf | ExactlyOne | Not | AtLeast | AtMost | Only | Loop
)


class Key(Interned):
    """No other instance of the class shares a value on each of the paths."""

    iri: str
    paths: tuple[str, ...]


class Apart(Interned):
    """Two paths share no value."""

    first: str
    second: str


class Distinct(Interned):
    """`owl:sameAs` joins no two of these individuals."""

    individuals: tuple[str, ...]


Check: TypeAlias = Expression | Key | Apart | Distinct | Shape | Holds
"""What a constraint asks. Only an expression nests in another."""


def all_of(parts: Iterable[Expression]) -> Expression:
    return _all_of(*parts)


@cache
def _all_of(*parts: Expression) -> Expression:
    flat = tuple(dict.fromkeys(each for part in parts for each in conjuncts(part)))
    if NOTHING in flat:
        return NOTHING
    return flat[0] if len(flat) == 1 else AllOf(flat)


def any_of(parts: Iterable[Expression]) -> Expression:
    return _any_of(*parts)


@cache
def _any_of(*parts: Expression) -> Expression:
    flat = tuple(dict.fromkeys(each for part in parts for each in disjuncts(part)))
    if ANYTHING in flat:
        return ANYTHING
    return flat[0] if len(flat) == 1 else AnyOf(flat)


def negation(expression: Expression) -> Expression:
    if isinstance(expression, Not):
        return expression.part
    if expression in (ANYTHING, NOTHING):
        return NOTHING if expression == ANYTHING else ANYTHING
    return Not(expression)


def conjuncts(expression: Expression) -> tuple[Expression, ...]:
    return expression.parts if isinstance(expression, AllOf) else (expression,)


def disjuncts(expression: Expression) -> tuple[Expression, ...]:
    return expression.parts if isinstance(expression, AnyOf) else (expression,)


@cache
def children(check: Check) -> tuple[Expression, ...]:
    match check:
        case (
            Datatype() | IsA() | OneOf() | Loop() | Key() | Apart() | Distinct() | Shape() | Holds()
        ):
            return ()
        case AllOf(parts) | AnyOf(parts) | ExactlyOne(parts):
            return parts
        case Not(part) | AtLeast(of=part) | AtMost(of=part) | Only(of=part):
            return (part,)
        case _:
            assert_never(check)


def walk(check: Check) -> Iterator[Check]:
    yield check
    for child in children(check):
        yield from walk(child)


def rewrite(expression: Expression, change: Callable[[Expression], Expression]) -> Expression:
    """Apply a change to every part of an expression, innermost first."""
    match expression:
        case Datatype() | IsA() | OneOf() | Loop():
            return change(expression)
        case AllOf(parts):
            return change(all_of(rewrite(part, change) for part in parts))
        case AnyOf(parts):
            return change(any_of(rewrite(part, change) for part in parts))
        case ExactlyOne(parts):
            return change(ExactlyOne(tuple(rewrite(part, change) for part in parts)))
        case Not(part):
            return change(negation(rewrite(part, change)))
        case AtLeast() | AtMost() | Only():
            return change(replace(expression, of=rewrite(expression.of, change)))
        case _:
            assert_never(expression)


def own_paths(check: Check) -> Iterator[str]:
    """The paths that a check follows from its own node, and not from that node's values."""
    match check:
        case AtLeast(path) | AtMost(path) | Only(path) | Loop(path):
            yield path
        case Key(_, paths):
            yield from paths
        case Apart(first, second):
            yield from (first, second)
        case Holds(_, path) if path:
            yield path
        case _:
            for child in children(check):
                yield from own_paths(child)


@cache
def mentions(check: Check) -> tuple[str, ...]:
    """The classes, properties, datatypes and individuals that a check names."""
    return tuple(_mentions(check))


def _mentions(check: Check) -> Iterator[str]:
    for part in walk(check):
        match part:
            case IsA(iri) | Datatype(iri):
                yield iri
            case OneOf(terms):
                yield from (term for term in terms if isinstance(term, str))
            case Shape():
                yield from shape_terms(part)
            case Distinct(individuals):
                yield from individuals
            case Holds(assertion):
                yield from (*own_paths(part), *assertions.mentions(assertion))
            case AtLeast() | AtMost() | Only() | Loop() | Key() | Apart():
                yield from map(iris.property_of, own_paths(part))
            case _:
                pass


@cache
def is_data(expression: Expression) -> bool:
    """Whether an expression looks at a literal alone, and never at the graph."""
    if isinstance(expression, OneOf):
        return all(isinstance(term, Literal) for term in expression.terms)
    if isinstance(expression, AllOf | AnyOf | ExactlyOne | Not):
        return all(map(is_data, children(expression)))
    return isinstance(expression, Datatype)


def is_monotone(expression: Expression) -> bool:
    """Whether more facts can never make an expression false: no `not`, `only` or `max`."""
    if isinstance(expression, Not | ExactlyOne):
        return is_data(expression)
    if isinstance(expression, AtMost | Only):
        return False
    return all(map(is_monotone, children(expression)))


def is_settled(expression: Expression) -> bool:
    """Whether no class that is yet to be inferred can make an expression false."""
    if isinstance(expression, Not | ExactlyOne | AtMost | Only):
        return not any(isinstance(part, IsA) for part in walk(expression))
    return all(map(is_settled, children(expression)))


@cache
def subjects_of(expression: Expression) -> str | None:
    """The path, if an expression says no more than that a node has a value of it."""
    if isinstance(expression, AtLeast) and expression.count == 1 and expression.of == ANYTHING:
        return expression.path
    return None
