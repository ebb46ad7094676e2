"""The Python type of a field's values."""

from dataclasses import dataclass
from decimal import Decimal

from ..runtime.values import iris
from ..runtime.values.datatypes import BUILTINS, base_of, is_whole, portable_pattern, space_of
from ..runtime.values.forms import Form
from ..runtime.values.terms import Literal, as_integer, as_string
from ..schema import expressions as ex
from ..schema.hierarchy import ClassHierarchy
from .values import Values

MAX_UNION = 100
"""A type that would name more classes is that of any entity, and the checkers hold it to them."""

_NAMES = {
    iris.STRING: "String",
    iris.BOOLEAN: "Boolean",
    iris.INTEGER: "Integer",
    iris.DECIMAL: "Decimal",
    iris.DOUBLE: "Double",
    iris.DATE: "Date",
    iris.DATE_TIME: "DateTime",
    iris.TIME: "Time",
    iris.DURATION: "Duration",
    iris.LANG_STRING: "LangString",
}


@dataclass(frozen=True, slots=True)
class ValueType:
    """A union of references to `classes` and of the types that `runtime.models.xsd` names."""

    classes: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    choices: tuple[str | int, ...] = ()
    """If there are any, the only values."""
    facets: tuple[ex.Facet, ...] = ()
    """Those that pydantic enforces itself, at most one of a kind."""
    lexical: str = ""
    """The datatype, where its values are kept as their text."""
    mixed: bool = False
    """Whether the property's form has to tell the members of the union apart."""
    exact: bool = True

    def within(self, other: "ValueType", hierarchy: ClassHierarchy) -> bool:
        """Whether a type checker takes this for a subtype of another."""
        if self == other:
            return True
        if other.choices and not (self.choices and set(self.choices) <= set(other.choices)):
            return False
        if "Value" not in other.names and not set(self.names) <= set(other.names):
            return False
        allowed = frozenset(other.classes)
        return all(not allowed.isdisjoint(hierarchy.ancestors(iri)) for iri in self.classes)


def value_type(values: Values, form: Form) -> ValueType:
    if len(values.classes) > MAX_UNION:
        values = Values((iris.THING,), values.data, exact=False)
    if form.only_references:
        return ValueType(values.classes, exact=values.exact)
    single = form.coerced or (iris.LANG_STRING if form.datatypes == (iris.LANG_STRING,) else None)
    if single and not values.classes and not form.references and (typed := _single(values, single)):
        return typed
    datatypes = values.datatypes()
    names = dict.fromkeys(name for iri in datatypes for name in _members(iri))
    plain = all(isinstance(each, ex.Datatype) and not each.facets for each in values.data)
    listed = {each.iri for each in values.data if isinstance(each, ex.Datatype)}
    whole = listed == set(form.datatypes) and bool(values.classes) == form.references
    return ValueType(
        values.classes,
        ("Value",) if "Value" in names else tuple(names),
        mixed=True,
        exact=values.exact and plain and whole,
    )


def _members(datatype: str) -> tuple[str, ...]:
    """The Python types that a datatype's values come as, beside values of other datatypes."""
    base = base_of(datatype)
    if base == iris.ANY_LITERAL:
        return ("Value",)
    if base in (iris.RATIONAL, iris.OWL + "real"):
        return "Integer", "Decimal", "Literal"
    if base == iris.DECIMAL:
        return "Integer", "Decimal"
    return (_NAMES.get(base, "Literal"),)


def _single(values: Values, datatype: str) -> ValueType | None:
    """The type, if all the values are of the one datatype that bare JSON values have."""
    base = base_of(datatype)
    own = values.datatypes()
    if (
        len(own) != 1
        or space_of(own[0]) != space_of(base)
        or (is_whole(base) and not is_whole(own[0]))
    ):
        return None
    name = "Double" if base == iris.FLOAT else _NAMES.get(base, "String")
    lexical = "" if base in _NAMES or base == iris.FLOAT else base
    match values.data:
        case (ex.OneOf(terms),) if base in (iris.STRING, iris.INTEGER):
            read = as_string if base == iris.STRING else as_integer
            choices = tuple(choice for term in terms if (choice := read(term)) is not None)
            return ValueType(names=(name,), choices=choices, exact=values.exact)
        case (ex.Datatype(iri, facets),):
            implied = _implied(iri) if base in (iris.STRING, iris.INTEGER, iris.DECIMAL) else ()
            native = _native((*implied, *facets), base)
            covered = base_of(iri) == base and (iri == base or bool(implied))
            exact = values.exact and covered and native is not None
            return ValueType(names=(name,), facets=native or (), lexical=lexical, exact=exact)
        case _:
            return ValueType(names=(name,), lexical=lexical, exact=False)


def _implied(datatype: str) -> tuple[ex.Facet, ...]:
    """The facets that make a built-in datatype out of its base."""
    builtin = BUILTINS[datatype]
    if builtin.space == iris.STRING and (regex := portable_pattern(datatype)):
        return (ex.Pattern(regex),)
    limits: dict[ex.BoundName, int | None] = {
        "minInclusive": builtin.low,
        "maxInclusive": builtin.high,
    }
    return tuple(
        ex.Bound(name, Literal(str(limit), iris.INTEGER))
        for name, limit in limits.items()
        if limit is not None
    )


def _native(facets: tuple[ex.Facet, ...], base: str) -> tuple[ex.Facet, ...] | None:
    """The tightest facet of each kind, if pydantic can enforce them all."""
    tightest: dict[str, tuple[ex.Facet, float | Decimal]] = {}
    for facet in facets:
        match facet:
            case ex.Bound(name, Literal(value=int() | float() | Decimal() as limit)) if base in (
                iris.DECIMAL,
                iris.DOUBLE,
            ) or (base == iris.INTEGER and limit == int(limit)):
                key = str(name)
            case ex.Size("minLength" | "maxLength" as size, limit) if base == iris.STRING:
                key = size
            case ex.Pattern() if base == iris.STRING and "pattern" not in tightest:
                key, limit = "pattern", 0
            case _:
                return None
        earlier = tightest.get(key)
        if earlier is None or (limit > earlier[1] if key.startswith("min") else limit < earlier[1]):
            tightest[key] = facet, limit
    return tuple(tightest[key][0] for key in sorted(tightest, reverse=True))
