"""The parts of a schema."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache
from hashlib import blake2b
from typing import Literal as Constant
from typing import NamedTuple, TypeAlias, TypedDict

from ..runtime.checking.violations import Severity
from ..runtime.values import iris
from ..runtime.values.terms import Term
from .documents import Documents
from .expressions import AnyOf, Check, ExactlyOne, Expression, IsA
from .rules import Rule

Kind: TypeAlias = Constant["object", "data", "any"]

UNNAMED_ONTOLOGY = "urn:ontoc:unnamed"
ANONYMOUS = iris.ANONYMOUS


class Names(NamedTuple):
    """What a term is called. They are empty until `tailor.names` hands them out."""

    json: str = ""
    """A property's key. For a class or a datatype, its name in Python too."""
    snake: str = ""
    """A property's attribute, an individual's constant, or the end of a class's `check_`."""
    portable: str = ""
    """The ASCII name that tools use."""


UNNAMED = Names()


class Description(TypedDict):
    """What a source says of any term, as arguments for one of the classes below."""

    iri: str
    label: str
    aliases: tuple[str, ...]
    description: str
    deprecated: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Described:
    iri: str
    names: Names = UNNAMED
    label: str = ""
    aliases: tuple[str, ...] = ()
    description: str = ""
    deprecated: str = ""
    """Why it is deprecated, or what replaces it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Class(Described):
    parents: tuple[str, ...] = ()
    """They form no cycle: of equivalent classes, one is the parent of the others."""
    equivalents: tuple[str, ...] = ()
    """Those others, on the one."""
    slots: tuple[str, ...] = ()
    """The properties that it, and so each subclass, has a field for."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Property(Described):
    kind: Kind = "any"
    parents: tuple[str, ...] = ()
    """The paths that its values count for: `^q` for an inverse `q`, and its own if symmetric."""
    chains: tuple[tuple[str, ...], ...] = ()
    """A step that is a class stays where it is, and goes on only from an instance."""
    transitive: bool = False
    reflexive: bool = False
    inlined: bool = False
    given: tuple[tuple[str, Term], ...] = ()
    """Each class whose instances a rule gives a value, with that value."""
    ruled: bool = False
    """Whether a rule of the source gives it values. Shapes see those too."""


@dataclass(frozen=True, slots=True, kw_only=True)
class NamedDatatype(Described):
    definition: Expression


@dataclass(frozen=True, slots=True, kw_only=True)
class Individual(Described):
    facts: Mapping[str, tuple[Term, ...]]
    """Its values by property, `rdf:type` included."""


class Axiom(NamedTuple):
    """A statement of the source, as the ledger lists it."""

    text: str
    about: tuple[str, ...]
    """The terms whose `explain` shows it."""
    declined: str = ""
    """Why it is not enforced at all."""
    note: str = ""
    """How it is read, where that is not plain."""
    excluded: bool = False
    """Whether the overlay leaves it out."""


class Constraint(NamedTuple):
    """Each entity that satisfies `on` must satisfy `check`."""

    on: Expression
    check: Check
    axiom: str
    """The id of the axiom that it comes from."""
    severity: Severity = "error"


@cache
def disjoint_classes(constraint: Constraint) -> frozenset[str]:
    """The classes, if all that a constraint says is that no two of several share an instance."""
    match constraint.on, constraint.check:
        case (AnyOf(parts), ExactlyOne(same)) if parts == same:
            named = frozenset(part.iri for part in parts if isinstance(part, IsA))
            return named if len(named) == len(parts) else frozenset()
        case _:
            return frozenset()


class Definition(NamedTuple):
    """Each entity that satisfies `when` is an instance of the class."""

    when: Expression
    iri: str
    axiom: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Schema:
    iri: str
    name: str
    """The name of the distribution."""
    version: str
    title: str = ""
    description: str = ""
    license: str = ""
    prefixes: Mapping[str, str]
    namespaces: tuple[str, ...]
    """The ontology's own namespaces, as opposed to those that it imports."""
    annotations: tuple[str, ...] = ()
    """The terms of those namespaces that data may use freely."""
    classes: Mapping[str, Class]
    properties: Mapping[str, Property]
    datatypes: Mapping[str, NamedDatatype]
    individuals: Mapping[str, Individual]
    axioms: Mapping[str, Axiom]
    constraints: tuple[Constraint, ...]
    definitions: tuple[Definition, ...]
    rules: tuple[Rule, ...] = ()
    context: str = ""
    """JSON text: the JSON-LD `@context` that is a source, and the `names` of its files."""
    documents: Documents | None = None
    """Set if the source describes documents, and not a graph."""

    def axioms_in_use(self) -> set[str]:
        """The ids of the axioms that give a constraint or a definition."""
        return {each.axiom for each in self.constraints} | {each.axiom for each in self.definitions}


def digest(text: str, size: int = 5) -> str:
    """A short id that depends on the text alone. An axiom's is that of its text."""
    return blake2b(text.encode(), digest_size=size).hexdigest()


def lowered(schema: Schema, chosen: Collection[Constraint], note: str) -> Schema:
    """The schema with some constraints as warnings, and the reason noted on their axioms."""
    if not chosen:
        return schema
    noted = {each.axiom: schema.axioms[each.axiom]._replace(note=note) for each in chosen}
    constraints = (c._replace(severity="warning") if c in chosen else c for c in schema.constraints)
    return replace(schema, constraints=tuple(constraints), axioms={**schema.axioms, **noted})
