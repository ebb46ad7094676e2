"""What an overlay or a subset means for a schema of documents."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from ..runtime.errors import refusal
from ..runtime.trees.values import text_of
from ..runtime.values import iris
from ..runtime.values.datatypes import base_of, is_whole, space_of
from ..runtime.values.natives import exact_number
from ..runtime.values.terms import Literal, Term, as_decimal, spelling
from ..schema import assertions as a
from ..schema import expressions as ex
from ..schema.documents import Documents, Layout
from ..schema.hierarchy import ClassHierarchy
from ..schema.terms import Constraint, Schema

_NULL, _ARRAY = a.Typed(("null",)), a.Typed(("array",))
_DATATYPES = {"string": iris.STRING, "integer": iris.INTEGER, "number": iris.DECIMAL}
_FORMATS = {iris.DATE: "date", iris.DATE_TIME: "xsd-date-time", iris.TIME: "xsd-time"}
_LIMITS: dict[str, a.LimitName] = {
    "minInclusive": "minimum",
    "minExclusive": "exclusiveMinimum",
    "maxInclusive": "maximum",
    "maxExclusive": "exclusiveMaximum",
}


class _Unfit(ValueError):
    """A constraint that has no meaning for a document."""


def datatypes_of(schema: Schema, path: str) -> set[str]:
    """The datatypes that the schema gives a property's values, through named scalars too."""
    held = [(each.on, each.check) for each in schema.constraints if isinstance(each.check, a.Holds)]
    parts = [part for _, check in held if check.path == path for part in a.walk(check.assertion)]
    named = {ex.IsA(part.iri) for part in parts if isinstance(part, a.Instance)}
    parts += [check.assertion for on, check in held if on in named]
    names = (name for part in parts if isinstance(part, a.Typed) for name in part.names)
    return {_DATATYPES[name] for name in names if name in _DATATYPES}


def as_assertions(schema: Schema, documents: Documents, new_keys: dict[str, str]) -> Schema:
    """A schema in which the overlay's constraints, written as for a graph, are on documents."""
    keys = {iri: new_keys.get(iri) or iris.split(iri)[1] for iri in schema.properties}
    layouts = {iri: Layout() for iri in schema.classes}
    documents = replace(
        documents, keys=keys | dict(documents.keys), layouts=layouts | dict(documents.layouts)
    )
    hierarchy, constraints = ClassHierarchy(schema.classes), list[Constraint]()
    for each in schema.constraints:
        if isinstance(each.check, a.Holds):
            constraints.append(each)
            continue
        path = next(ex.own_paths(each.check), "")
        try:
            parts = list(_assertions(each.check, documents.keys.get(path, "")))
        except _Unfit:
            cause = f"this cannot be asked of a document: {schema.axioms[each.axiom].text}"
            fix = "use counts, ranges, bounds, lengths, patterns and lists of values"
            raise refusal("invalid-value", "the overlay", cause, fix) from None
        if isinstance(each.on, ex.IsA):
            below = sorted(hierarchy.descendants(each.on.iri) & schema.classes.keys())
            owners = [
                i for i in below if i == each.on.iri or path in documents.layouts[i].overrides
            ]
        else:
            owners = [iri for iri, term in schema.classes.items() if path in term.slots]
        constraints += [
            each._replace(on=ex.IsA(iri), check=a.Holds(part, path))
            for iri in owners
            for part in parts
        ]
    return replace(schema, constraints=tuple(constraints), documents=documents)


def needed_below(schema: Schema, documents: Documents) -> dict[str, list[str]]:
    """The subclasses that a document may name in place of each class, and a subset must keep."""
    hierarchy = ClassHierarchy(schema.classes)
    designating = (iri for iri in schema.classes if documents.layouts[iri].designator)
    return {iri: sorted(hierarchy.descendants(iri)) for iri in designating}


def _assertions(check: ex.Check, key: str) -> Iterator[a.Assertion]:
    match check:
        case ex.AtLeast(_, count, of):
            yield a.Has(key)
            one = a.every([a.Fails(_NULL), _value(of)]) if count == 1 else a.NEVER
            many = (
                a.Count("minItems", count) if of == ex.ANYTHING else a.Contains(_value(of), count)
            )
            yield a.Member(
                key, a.When(_ARRAY, many, one) if count == 1 else a.every([_ARRAY, many])
            )
        case ex.AtMost(_, count, ex.ANYTHING):
            yield a.Member(key, a.Count("maxItems", count) if count else _NULL)
        case ex.Only(_, of):
            one = _value(of)
            yield a.Member(key, a.Some((_NULL, a.Some((one, a.every([_ARRAY, a.Items(one)]))))))
        case _:
            raise _Unfit


def _value(expression: ex.Check) -> a.Assertion:
    match expression:
        case ex.Datatype(iri, facets):
            return a.every([*_datatype(iri), *map(_facet, facets)])
        case ex.IsA(iri) if iri != iris.THING:
            return a.Instance(iri)
        case ex.OneOf(terms):
            return a.Among((*map(_text, terms),))
        case ex.AllOf(parts):
            return a.every(map(_value, parts))
        case ex.AnyOf(parts):
            return a.some(map(_value, parts))
        case ex.ExactlyOne(parts):
            return a.One((*map(_value, parts),))
        case ex.Not(part):
            return a.Fails(_value(part))
        case _:
            raise _Unfit


def _datatype(iri: str) -> list[a.Assertion]:
    if iri not in (
        *_DATATYPES.values(),
        *_FORMATS,
        iris.DOUBLE,
        iris.FLOAT,
        iris.BOOLEAN,
        iris.XSD + "anyURI",
    ):
        raise _Unfit
    numeric = space_of(iri) in (iris.DECIMAL, iris.DOUBLE, iris.FLOAT)
    name = "integer" if is_whole(iri) else "number" if numeric else "string"
    typed = a.Typed((cast("a.TypeName", "boolean" if base_of(iri) == iris.BOOLEAN else name),))
    return [typed, a.Format(_FORMATS[iri])] if iri in _FORMATS else [typed]


def _facet(facet: ex.Facet) -> a.Assertion:
    match facet:
        case ex.Bound(name, limit) if _text(limit)[0] != '"':
            return a.Limit(_LIMITS[name], _text(limit))
        case ex.Size("minLength" | "maxLength" as size, count):
            return a.Count(size, count)
        case ex.Pattern(regex):
            return a.Matches(regex)
        case _:
            raise _Unfit


def _text(term: Term) -> str:
    """A value as JSON text."""
    if isinstance(term, Literal) and isinstance(term.value, int | float):
        return text_of(term.value)
    number = as_decimal(term)
    return text_of(spelling(term)[1] if number is None else exact_number(str(number)))
