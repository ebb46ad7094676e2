"""Datatypes and enumerations as shapes that, like the checkers, go by value."""

import re
from typing import NamedTuple, assert_never

from ...runtime.values import iris
from ...runtime.values.datatypes import BUILTINS, base_of, is_whole, portable_pattern, space_of
from ...runtime.values.terms import Literal, Term
from ...schema import expressions as ex
from ...schema.facets import BINARY, NUMERIC
from ..languages import turtle

_COMPARABLE = (*NUMERIC, iris.DATE_TIME, iris.DATE, iris.TIME)
_PARSED = (*_COMPARABLE, iris.BOOLEAN, iris.STRING)
"""The spaces whose ill-formed literals engines refuse unaided."""


class Shape(NamedTuple):
    """What a shape states, as predicates with their objects. None means that anything conforms."""

    statements: tuple[str, ...] = ()
    exact: bool = True

    def node(self) -> str:
        return turtle.node(self.statements)


NEVER = ("sh:in ( )",)


def every(shapes: list[Shape]) -> Shape:
    shapes_with_content = [shape for shape in shapes if shape.statements]
    exact = all(shape.exact for shape in shapes)
    if len(shapes_with_content) < 2:
        return Shape(shapes_with_content[0].statements if shapes_with_content else (), exact)
    return Shape(
        (f"sh:and {turtle.collection(shape.node() for shape in shapes_with_content)}",), exact
    )


def some(shapes: list[Shape]) -> Shape:
    exact = all(shape.exact for shape in shapes)
    possible = [
        each for each in dict.fromkeys(shape.statements for shape in shapes) if each != NEVER
    ]
    if () in possible or len(possible) < 2:
        return Shape(() if () in possible else possible[0] if possible else NEVER, exact)
    return Shape((f"sh:or {turtle.collection(map(turtle.node, possible))}",), exact)


def opposite(shape: Shape) -> Shape:
    if shape.statements in ((), NEVER):
        return Shape(() if shape.statements else NEVER, shape.exact)
    return Shape((f"sh:not {shape.node()}",), shape.exact)


def unknown(wide: bool) -> Shape:
    """For what SHACL cannot say: a shape that accepts too much if `wide`, and else too little."""
    return Shape(() if wide else NEVER, exact=False)


class LiteralShapes:
    """It collects in `shared` the named shapes that the others refer to."""

    def __init__(self, terms: turtle.Terms) -> None:
        self._terms = terms
        self.shared: dict[str, Shape] = {}

    def datatype(self, datatype: ex.Datatype, wide: bool) -> Shape:
        iri = datatype.iri
        statements = list(self._typed(iri))
        if is_whole(iri):
            limits = {"minInclusive": BUILTINS[iri].low, "maxInclusive": BUILTINS[iri].high}
            statements += [
                f"sh:{name} {limit}" for name, limit in limits.items() if limit is not None
            ]
        facets = [self._facet(facet, iri) for facet in datatype.facets]
        if None in facets and not wide:
            return unknown(wide)
        # A shape may have each of these predicates once, so a second gets a shape of its own.
        for statement in filter(None, facets):
            repeated = any(each.split()[0] == statement.split()[0] for each in statements)
            statements.append(f"sh:node [ {statement} ]" if repeated else statement)
        return Shape(tuple(statements), None not in facets)

    def listed(self, terms: tuple[Term, ...], wide: bool) -> Shape:
        by_term = [
            term
            for term in terms
            if isinstance(term, str)
            or term.space not in BUILTINS
            or term.space in (iris.STRING, iris.XSD + "anyURI")
        ]
        options = (
            [Shape((f"sh:in {turtle.collection(map(self._terms.term, by_term))}",))]
            if by_term
            else []
        )
        for term in terms:
            if isinstance(term, Literal) and term not in by_term:
                options.append(self._equal_to(term, wide))
        return some(options)

    def _equal_to(self, term: Literal, wide: bool) -> Shape:
        if term.space == iris.BOOLEAN:
            spellings = ("true", "1") if term.value else ("false", "0")
            allowed = (self._terms.term(Literal(each, iris.BOOLEAN)) for each in spellings)
            return Shape((f"sh:in {turtle.collection(allowed)}",))
        bounds = (ex.Bound("minInclusive", term), ex.Bound("maxInclusive", term))
        if term.space in _COMPARABLE and term.lexical != "NaN" and term.datatype != iris.RATIONAL:
            return self.datatype(ex.Datatype(term.space, bounds), wide)
        written = Shape((f"sh:in ( {self._terms.term(term)} )",), exact=False)
        return Shape(self._typed(term.space), exact=False) if wide else written

    def _typed(self, datatype: str) -> tuple[str, ...]:
        """That a literal's value is in a datatype, short of a whole number's bounds."""
        if datatype == iris.ANY_LITERAL:
            return ("sh:nodeKind sh:Literal",)
        datatype = iris.INTEGER if is_whole(datatype) else datatype
        space = space_of(datatype)
        kin = [
            iri
            for iri, builtin in BUILTINS.items()
            if builtin.space == space and iri != iris.OWL + "real"
        ]
        pattern = portable_pattern(datatype) if datatype != space or space not in _PARSED else None
        lexical = (
            [f"sh:pattern {turtle.string(pattern)}"] if pattern and space != iris.DECIMAL else []
        )
        if len(kin) < 2:
            return (f"sh:datatype {self._terms.iri(datatype)}", *lexical)
        name = "shape:" + iris.split(datatype)[1]
        if name not in self.shared:
            options = [
                self._member(iri, datatype) for iri in sorted(kin, key=lambda iri: iri != datatype)
            ]
            self.shared[name] = Shape((*some(options).statements, *lexical))
        return (f"sh:node {name}",)

    def _member(self, iri: str, wanted: str) -> Shape:
        statements = [f"sh:datatype {self._terms.iri(iri)}"]
        if iri == iris.RATIONAL and base_of(wanted) in (iris.INTEGER, iris.DECIMAL):
            return Shape(NEVER)
        if iri == iris.DECIMAL and wanted == iris.INTEGER:
            statements.append(f"sh:pattern {turtle.string('^[+-]?[0-9]*([.]0*)?$')}")
        return Shape(tuple(statements))

    def _facet(self, facet: ex.Facet, datatype: str) -> str | None:
        space = space_of(datatype)
        match facet:
            case ex.Bound(name, value):
                comparable = space in _COMPARABLE and value.datatype != iris.RATIONAL
                return f"sh:{name} {self._terms.term(value)}" if comparable else None
            case ex.Size("minLength" | "maxLength" as size, count):
                factor = 2 if datatype == iris.XSD + "hexBinary" else None if space in BINARY else 1
                return factor and f"sh:{size} {count * factor}" or None
            case ex.Size(size, count):
                return f"sh:pattern {turtle.string(_digits(size, count))}" if count <= 100 else None
            case ex.Pattern(regex):
                return f"sh:pattern {turtle.string(regex)}"
            case ex.Language(wanted):
                plain = re.fullmatch("[A-Za-z0-9-]+", wanted)
                return (
                    f"sh:languageIn ( {turtle.string(wanted)} )"
                    if plain
                    else "sh:nodeKind sh:Literal"
                )
            case _:
                assert_never(facet)


def _digits(name: str, count: int) -> str:
    if name == "fractionDigits":
        return f"^[^.]*([.][0-9]{{0,{count}}}0*)?$"
    splits = (f"[0-9]{{0,{whole}}}([.][0-9]{{0,{count - whole}}}0*)?" for whole in range(count + 1))
    return f"^[+-]?0*({'|'.join(splits)})$"
