"""The constraints of a SHACL source.

They keep SHACL's own semantics, which differ from OWL's: values are the stated ones, and terms
are equal only if they are spelt alike.
"""

from collections.abc import Iterator
from typing import Literal as Constant
from typing import TypeAlias, get_args

from ..runtime.values.iris import SH
from ..runtime.values.paths import PropertyPath, predicates
from ..runtime.values.terms import Literal, Term, spelling
from .interning import Interned

VIOLATION = SH + "Violation"

PAIRS = ("equals", "disjoint", "lessThan", "lessThanOrEquals")

OfValue: TypeAlias = Constant[
    "class",
    "datatype",
    "nodeKind",
    "minInclusive",
    "minExclusive",
    "maxInclusive",
    "maxExclusive",
    "minLength",
    "maxLength",
    "pattern",
    "languageIn",
    "in",
    "not",
    "and",
    "or",
    "xone",
    "node",
]
"""The components that each value passes or fails by itself."""

OfValues: TypeAlias = Constant[
    "minCount",
    "maxCount",
    "hasValue",
    "uniqueLang",
    "equals",
    "disjoint",
    "lessThan",
    "lessThanOrEquals",
    "qualifiedMinCount",
    "qualifiedMaxCount",
    "closed",
    "property",
]


class Component(Interned):
    """One constraint of SHACL Core, by the name of its parameter.

    A `pattern` has its flags as a second term, and `closed` has every allowed predicate. A
    qualified count has its own shape first, and then the siblings that a value must not match.
    """

    name: OfValue | OfValues
    terms: tuple[Term, ...] = ()
    shapes: tuple["Shape | str", ...] = ()
    """Each is spelt out, or is the name of a shape."""


class Query(Interned):
    """A SPARQL constraint: a SELECT whose rows are faults, or an ASK that each value must pass."""

    text: str
    component: str = SH + "SPARQLConstraintComponent"
    messages: tuple[Literal, ...] = ()
    bindings: tuple[tuple[str, Term], ...] = ()
    asks: bool = False
    name: str = ""


class Shape(Interned):
    """A shape, or a part of one: all the parts with one `name` make up the shape of that name."""

    name: str
    """Its IRI, or nothing if it is blank."""
    path: "PropertyPath | None"
    components: tuple[Component | Query, ...]
    severity: str = VIOLATION
    messages: tuple[Literal, ...] = ()


def nested(shape: Shape) -> Iterator[Shape]:
    """A shape, and those that are spelt out within it."""
    yield shape
    for component in shape.components:
        for inner in component.shapes if isinstance(component, Component) else ():
            if isinstance(inner, Shape):
                yield from nested(inner)


def core(shape: Shape) -> Iterator[Component]:
    return (each for each in shape.components if isinstance(each, Component))


def shape_terms(shape: Shape) -> Iterator[str]:
    """The classes and the properties that a shape names, short of those in its queries."""
    for inner in nested(shape):
        yield from predicates(inner.path) if inner.path else ()
        yield from (str(each.terms[0]) for each in core(inner) if each.name in ("class", *PAIRS))


def number(component: Component) -> int:
    """The parameter of a count or of a length."""
    [term] = component.terms
    assert isinstance(term, Literal)
    return int(term.lexical)


def is_well_formed(component: Component) -> bool:
    """Whether a component has the parameters that its name calls for."""
    name, terms, shapes = component.name, component.terms, component.shapes
    if name not in (*get_args(OfValue), *get_args(OfValues)):
        return False
    if name.endswith(("Count", "Length")):
        counted = len(terms) == 1 and spelling(terms[0])[1].isdecimal()
        return counted and isinstance(terms[0], Literal) and bool(shapes) == ("qualified" in name)
    if name in ("not", "node", "property"):
        return len(shapes) == 1
    return bool(terms) or name in ("and", "or", "xone", "in", "languageIn", "uniqueLang", "closed")
