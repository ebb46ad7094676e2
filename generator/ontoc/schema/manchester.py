"""Expressions as text, in the style of Manchester syntax."""

import json
from collections.abc import Callable, Mapping
from functools import cache
from typing import assert_never

from ..runtime.values import iris
from ..runtime.values.paths import as_sparql
from ..runtime.values.terms import Term
from . import expressions as ex
from .prefixes import Curies
from .shapes import VIOLATION, Component, Query, Shape
from .terms import Described

_COMPARISONS = {
    "minInclusive": ">=",
    "minExclusive": ">",
    "maxInclusive": "<=",
    "maxExclusive": "<",
}


def term_namer(terms: Mapping[str, Described], curies: Curies) -> Callable[[str], str]:
    """Names a term by its CURIE, with its label where the CURIE is only a serial number."""

    @cache
    def name(iri: str) -> str:
        short = curies.compact(iri)
        short = f"<{iri}>" if short == iri else short
        label = terms[iri].label if iri in terms else ""
        return f"{short}['{label}']" if label and iris.is_opaque(iris.split(iri)[1]) else short

    return name


class Manchester:
    """Writes expressions, with `name` saying what each IRI is called."""

    def __init__(self, name: Callable[[str], str]) -> None:
        self.name = name
        self.text = cache(self._text)

    def path(self, path: str) -> str:
        name = self.name(iris.property_of(path))
        return f"inverse {name}" if iris.is_inverse(path) else name

    def term(self, term: Term) -> str:
        if isinstance(term, str):
            return self.name(term)
        quoted = json.dumps(term.lexical, ensure_ascii=False)
        if term.language:
            return f"{quoted}@{term.language}"
        if term.datatype == iris.STRING:
            return quoted
        bare = term.datatype in (iris.INTEGER, iris.DECIMAL, iris.BOOLEAN) and term.space
        return term.lexical if bare else f"{quoted}^^{self.name(term.datatype)}"

    def _text(self, check: ex.Check) -> str:
        match check:
            case ex.IsA(iri) | ex.Datatype(iri, ()):
                return self.name(iri)
            case ex.Datatype(iri, facets):
                return f"{self.name(iri)}[{', '.join(map(self._facet, facets))}]"
            case ex.OneOf(terms):
                return "{" + ", ".join(map(self.term, terms)) + "}"
            case ex.AllOf((ex.AtLeast() as low, ex.AtMost() as high)) if _same_count(low, high):
                return self._count("exactly", low)
            case ex.AllOf(parts):
                return " and ".join(map(self.operand, parts)) or "anything"
            case ex.AnyOf(parts):
                return " or ".join(map(self.operand, parts)) or "owl:Nothing"
            case ex.ExactlyOne(parts):
                return f"exactly one of ({', '.join(map(self.text, parts))})"
            case ex.Not(part):
                return f"not {self.operand(part)}"
            case ex.AtLeast(path, 1, ex.OneOf((term,))):
                return f"{self.path(path)} value {self.term(term)}"
            case ex.AtLeast(path, 1, of) if of != ex.ANYTHING:
                return f"{self.path(path)} some {self.operand(of)}"
            case ex.AtLeast() | ex.AtMost():
                return self._count("min" if isinstance(check, ex.AtLeast) else "max", check)
            case ex.Only(path, of):
                return f"{self.path(path)} only {self.operand(of)}"
            case ex.Loop(path):
                return f"{self.path(path)} Self"
            case ex.Key(_, paths):
                return f"unique ({', '.join(map(self.path, paths))})"
            case ex.Apart(first, second):
                return f"{self.path(first)} apart from {self.path(second)}"
            case ex.Distinct(individuals):
                return f"distinct ({', '.join(map(self.name, individuals))})"
            case Shape():
                return self._shape(check)
            case ex.Holds(assertion):
                return repr(assertion)
            case _:
                assert_never(check)

    def _shape(self, shape: Shape | str) -> str:
        if isinstance(shape, str):
            return self.name(shape)
        path = [as_sparql(shape.path, self.name)] if shape.path else []
        level = [] if shape.severity == VIOLATION else [f"({self.name(shape.severity)})"]
        return " ".join([*path, ", ".join(map(self.component, shape.components)), *level]).strip()

    def component(self, component: Component | Query) -> str:
        if isinstance(component, Query):
            words = " ".join(
                component.text.split("\n", component.text.count("PREFIX "))[-1].split()
            )
            values = (f"${name} = {self.term(term)}" for name, term in component.bindings)
            return " ".join(["sparql", json.dumps(words, ensure_ascii=False), *values])
        if component.name == "property":
            return self._shape(component.shapes[0])
        inner = (
            self.name(s) if isinstance(s, str) else f"[{self._shape(s)}]" for s in component.shapes
        )
        return " ".join([component.name, *map(self.term, component.terms), *inner])

    def operand(self, expression: ex.Expression) -> str:
        """The text of an expression, in brackets unless it is a single word or group."""
        text = self.text(expression)
        simple = isinstance(expression, ex.IsA | ex.Datatype | ex.OneOf) or not ex.children(
            expression
        )
        return text if simple and not isinstance(expression, ex.Loop) else f"({text})"

    def _count(self, word: str, count: ex.AtLeast | ex.AtMost) -> str:
        of = "" if count.of == ex.ANYTHING else f" {self.operand(count.of)}"
        return f"{self.path(count.path)} {word} {count.count}{of}"

    def _facet(self, facet: ex.Facet) -> str:
        match facet:
            case ex.Bound(name, value):
                return f"{_COMPARISONS[name]} {self.term(value)}"
            case ex.Size(size, count):
                return f"{size} {count}"
            case ex.Pattern(regex):
                return f"pattern {json.dumps(regex, ensure_ascii=False)}"
            case ex.Language(wanted):
                return f"langRange {wanted}"
            case _:
                assert_never(facet)


def _same_count(low: ex.AtLeast, high: ex.AtMost) -> bool:
    return (low.path, low.count, low.of) == (high.path, high.count, high.of)
