"""The closed set of things that a constraint can say about a JSON value.

An expression sees an entity as sets of values. An assertion sees a document as it is written,
with its own keys, order and duplicates. As in JSON Schema, one about a kind of value, such as
a length of text, holds of every value of another kind.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Literal as Constant
from typing import TypeAlias, assert_never

from .interning import InternedPlainly

TypeName: TypeAlias = Constant["object", "array", "string", "integer", "number", "boolean", "null"]
LimitName: TypeAlias = Constant[
    "minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf"
]
CountName: TypeAlias = Constant[
    "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"
]


class Typed(InternedPlainly):
    names: tuple[TypeName, ...]


class Among(InternedPlainly):
    """One of these values, each given as its JSON text."""

    texts: tuple[str, ...]


class Limit(InternedPlainly):
    name: LimitName
    number: str


class Count(InternedPlainly):
    name: CountName
    count: int


class Matches(InternedPlainly):
    """Text in which a search for an ECMAScript pattern succeeds."""

    regex: str


class Format(InternedPlainly):
    name: str


class Link(InternedPlainly):
    """The id of an instance of a class, which may be described anywhere. It always holds."""

    iri: str


class Instance(InternedPlainly):
    """A value that satisfies all the constraints of a class."""

    iri: str


class Has(InternedPlainly):
    key: str


class Member(InternedPlainly):
    """The value of a key, if there is one, satisfies `of`."""

    key: str
    of: "Assertion"


class MatchingMembers(InternedPlainly):
    regex: str
    of: "Assertion"


class OtherMembers(InternedPlainly):
    """The values of the keys that are neither listed nor matched satisfy `of`."""

    keys: tuple[str, ...]
    regexes: tuple[str, ...]
    of: "Assertion"


class Closed(InternedPlainly):
    """No key but those of the class's fields, inherited or its own."""


class Keys(InternedPlainly):
    of: "Assertion"


class Keyed(InternedPlainly):
    """Objects by their identifiers. Each satisfies `of` once it has its own under `key`.

    An object may be given as the bare value of its field `short`, if there is one.
    """

    key: str
    short: str
    of: "Assertion"


class Prefix(InternedPlainly):
    """Each of the first items satisfies the part in its position."""

    parts: tuple["Assertion", ...]


class Items(InternedPlainly):
    of: "Assertion"
    start: int = 0


class Contains(InternedPlainly):
    of: "Assertion"
    least: int = 1
    most: int | None = None


class Unique(InternedPlainly):
    """No two items are equal or, with `keys`, have the same values for all of those."""

    keys: tuple[str, ...] = ()


class Unevaluated(InternedPlainly):
    """The members or items that the other parts of the same `Every` pass over satisfy `of`."""

    within: Constant["object", "array"]
    of: "Assertion"


class Every(InternedPlainly):
    parts: tuple["Assertion", ...]


class Some(InternedPlainly):
    parts: tuple["Assertion", ...]


class One(InternedPlainly):
    parts: tuple["Assertion", ...]


class Fails(InternedPlainly):
    of: "Assertion"


class When(InternedPlainly):
    condition: "Assertion"
    then: "Assertion"
    otherwise: "Assertion"


class Advised(InternedPlainly):
    """It always holds, and warns where `of` does not."""

    of: "Assertion"


Leaf: TypeAlias = (
    Typed | Among | Limit | Count | Matches | Format | Link | Instance | Has | Closed | Unique
)
OfValues: TypeAlias = (
    Member | MatchingMembers | OtherMembers | Keys | Keyed | Items | Contains | Unevaluated
)
"""The kinds whose `of` is about the values within a value."""
Assertion: TypeAlias = Leaf | OfValues | Prefix | Every | Some | One | Fails | When | Advised

ALWAYS = Every(())
NEVER = Some(())


class Holds(InternedPlainly):
    """An entity's document satisfies an assertion. `path` is the one property that it is about."""

    assertion: Assertion
    path: str = ""


def conjuncts(assertion: Assertion) -> tuple[Assertion, ...]:
    return assertion.parts if isinstance(assertion, Every) else (assertion,)


def every(parts: Iterable[Assertion]) -> Assertion:
    """The parts as one. An `Unevaluated` within one of them sees none of the others."""
    flat: dict[Assertion, None] = {}
    for part in parts:
        inner = conjuncts(part)
        sealed = isinstance(part, Every) and any(isinstance(each, Unevaluated) for each in inner)
        flat.update(dict.fromkeys([part] if sealed else inner))
    if NEVER in flat:
        return NEVER
    first = next(iter(flat), None)
    return (
        first
        if first and len(flat) == 1 and not isinstance(first, Unevaluated)
        else Every((*flat,))
    )


def some(parts: Iterable[Assertion]) -> Assertion:
    distinct = tuple(part for part in dict.fromkeys(parts) if part is not NEVER)
    return distinct[0] if len(distinct) == 1 else Some(distinct)


def children(assertion: Assertion) -> tuple[Assertion, ...]:
    if isinstance(assertion, Leaf):
        return ()
    if isinstance(assertion, OfValues | Fails | Advised):
        return (assertion.of,)
    if isinstance(assertion, Prefix | Every | Some | One):
        return assertion.parts
    if isinstance(assertion, When):
        return assertion.condition, assertion.then, assertion.otherwise
    assert_never(assertion)


def with_children(assertion: Assertion, change: Callable[[Assertion], Assertion]) -> Assertion:
    """An assertion with a change made to each of its direct parts."""
    if isinstance(assertion, Leaf):
        return assertion
    if isinstance(assertion, OfValues | Fails | Advised):
        return replace(assertion, of=change(assertion.of))
    parts = tuple(map(change, children(assertion)))
    if isinstance(assertion, When):
        return When(*parts)
    return every(parts) if isinstance(assertion, Every) else type(assertion)(parts)


def walk(assertion: Assertion) -> Iterator[Assertion]:
    yield assertion
    for child in children(assertion):
        yield from walk(child)


def in_place(assertion: Assertion) -> Iterator[Assertion]:
    """An assertion and those within it that are about the very same value."""
    yield assertion
    if not isinstance(assertion, OfValues | Prefix):
        for child in children(assertion):
            yield from in_place(child)


def mentions(assertion: Assertion) -> Iterator[str]:
    """The classes that an assertion names."""
    return (part.iri for part in walk(assertion) if isinstance(part, Instance | Link))
