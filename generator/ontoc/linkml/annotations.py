"""The annotation vocabulary: what LinkML has no metaslot for. See docs/linkml.md."""

import string
from collections.abc import Callable
from functools import cache
from typing import assert_never, cast, get_args
from urllib.parse import quote

from ..runtime.values import iris
from ..runtime.values.forms import Json
from ..runtime.values.paths import PropertyPath
from ..runtime.values.terms import Literal, Term
from ..schema import expressions as ex
from ..schema.facets import Unreadable, bound, facets_of, pattern
from ..schema.prefixes import Curies
from ..schema.shapes import VIOLATION, Component, OfValue, Query, Shape, is_well_formed
from .assertions import read_assertion, write_assertion
from .nodes import Node

FORMAT = 1
FACETS = (*get_args(ex.BoundName), *get_args(ex.SizeName), "langRange", "regex")


def as_uri(iri: str) -> str:
    return iri if iri.isascii() else quote(iri, safe=string.punctuation)


class AnnotationWriter:
    def __init__(self, curies: Curies) -> None:
        self.iri = curies.compact

    def uri(self, iri: str) -> str:
        """For a metaslot, where stock tools take ASCII alone."""
        return self.iri(as_uri(iri))

    def path(self, path: str) -> str:
        return "^" * iris.is_inverse(path) + self.iri(iris.property_of(path))

    def term(self, term: Term) -> Json:
        if isinstance(term, str):
            return self.iri(term)
        if term.datatype == iris.LANG_STRING and term.language:
            return {"text": term.lexical, "language": term.language}
        if term.datatype == iris.STRING:
            return {"text": term.lexical}
        return {"text": term.lexical, "datatype": self.iri(term.datatype)}

    def facet(self, facet: ex.Facet) -> Json:
        match facet:
            case ex.Bound(name, value):
                return {name: value.lexical}
            case ex.Size(size, count):
                return {size: count}
            case ex.Pattern(regex):
                return {"regex": regex}
            case ex.Language(wanted):
                return {"langRange": wanted}
            case _:
                assert_never(facet)

    def check(self, check: ex.Check) -> dict[str, Json]:
        match check:
            case ex.IsA(iri):
                return {"class": self.iri(iri)}
            case ex.Datatype(iri, facets):
                listed: list[Json] = [self.facet(facet) for facet in facets]
                return {"datatype": self.iri(iri)} | ({"facets": listed} if facets else {})
            case ex.OneOf(terms):
                return {"one_of": [self.term(term) for term in terms]}
            case ex.AllOf(parts) | ex.AnyOf(parts) | ex.ExactlyOne(parts):
                key = {ex.AllOf: "and", ex.AnyOf: "or", ex.ExactlyOne: "xor"}[type(check)]
                return {key: [self.check(part) for part in parts]}
            case ex.Not(part):
                return {"not": self.check(part)}
            case ex.AtLeast(path, count, of) | ex.AtMost(path, count, of):
                key = "min" if isinstance(check, ex.AtLeast) else "max"
                counted: dict[str, Json] = {key: count, "path": self.path(path)}
                return counted if of == ex.ANYTHING else counted | {"of": self.check(of)}
            case ex.Only(path, of):
                return {"only": self.check(of), "path": self.path(path)}
            case ex.Loop(path):
                return {"self": self.path(path)}
            case ex.Key(iri, paths):
                return {"key": [self.path(path) for path in paths], "among": self.iri(iri)}
            case ex.Apart(first, second):
                return {"apart": [self.path(first), self.path(second)]}
            case ex.Distinct(individuals):
                return {"distinct": [self.iri(iri) for iri in individuals]}
            case Shape():
                return {"shape": self._shape(check)}
            case ex.Holds(assertion, path):
                about: dict[str, Json] = {"path": self.path(path)} if path else {}
                return {"holds": write_assertion(assertion), **about}
            case _:
                assert_never(check)

    def _shape(self, shape: Shape | str) -> Json:
        if isinstance(shape, str):
            return self.iri(shape)
        return filled(
            {
                "name": shape.name and self.iri(shape.name),
                "path": shape.path and self._route(shape.path),
                "components": [self._component(each) for each in shape.components],
                "severity": shape.severity != VIOLATION and shape.severity,
                "messages": [self.term(message) for message in shape.messages],
            }
        )

    def _route(self, path: PropertyPath) -> Json:
        return (
            self.iri(path) if isinstance(path, str) else {path[0]: list(map(self._route, path[1]))}
        )

    def _component(self, component: Component | Query) -> Json:
        if isinstance(component, Component):
            terms, shapes = map(self.term, component.terms), map(self._shape, component.shapes)
            return filled({"name": component.name, "terms": list(terms), "shapes": list(shapes)})
        return filled(
            {
                "query": component.text,
                "component": component.component,
                "messages": [self.term(message) for message in component.messages],
                "bindings": {name: self.term(term) for name, term in component.bindings},
                "asks": component.asks,
                "constraint": component.name,
            }
        )


def filled(values: dict[str, Json]) -> dict[str, Json]:
    return {key: value for key, value in values.items() if value}


class AnnotationReader:
    """Each of `of_class` and `of_property` gives a term's IRI, or raises if there is none."""

    def __init__(
        self,
        curies: Curies,
        of_class: Callable[[Node, str, str], str],
        of_property: Callable[[Node, str, str], str],
    ) -> None:
        self._expand = curies.expand
        self._is_iri = cache(iris.is_iri)
        self.of_class = of_class
        self.of_property = of_property

    def iri(self, node: Node, key: str, name: str) -> str:
        iri = self._expand(name)
        if not self._is_iri(iri):
            raise node.error(key, f"{name!r:.80} is not an IRI")
        return iri

    def path(self, node: Node, key: str, name: str) -> str:
        return "^" * name.startswith("^") + self.of_property(node, key, name.removeprefix("^"))

    def paths(self, node: Node, key: str) -> tuple[str, ...]:
        return tuple(self.path(node, key, name) for name in node.texts(key))

    def terms(self, node: Node, key: str) -> tuple[Term, ...]:
        return tuple(
            self.iri(node, key, item)
            if isinstance(item, str)
            else self._literal(node.child(key, item))
            for item in node.items(key)
        )

    def _literal(self, node: Node) -> Literal:
        datatype = self.iri(node, "datatype", node.text("datatype", iris.STRING))
        return Literal(node.text("text", None), datatype, node.text("language") or None)

    def facets(self, node: Node, datatype: str) -> list[ex.Facet]:
        """The facets among the keys of a mapping."""
        found: list[ex.Facet] = []
        for key in node.values:
            try:
                if key in ("regex", "pattern"):
                    found.append(pattern(node.text(key)))
                elif name := _BOUNDS.get(key):
                    found.append(bound(name, Literal(node.scalar(key)), datatype))
                elif key in FACETS:
                    found += facets_of(key, Literal(node.scalar(key)), datatype)
            except Unreadable as reason:
                raise node.error(key, str(reason)) from None
        return found

    def check(self, node: Node) -> ex.Check:
        if "shape" in node.values:
            return self._shape(node.node("shape"))
        if "key" in node and (paths := self.paths(node, "key")):
            return ex.Key(self.of_class(node, "among", node.text("among", None)), paths)
        if len(pair := self.paths(node, "apart")) == 2:
            return ex.Apart(*pair)
        if "distinct" in node:
            return ex.Distinct(tuple(self.iri(node, "distinct", n) for n in node.texts("distinct")))
        if "holds" in node:
            return ex.Holds(read_assertion(node.node("holds")), *self.paths(node, "path")[:1])
        return self.expression(node)

    def expression(self, node: Node) -> ex.Expression:
        key = next((key for key in node.values if key not in ("path", "of", "facets")), "")
        match key:
            case "class":
                return ex.IsA(self.of_class(node, key, node.text(key)))
            case "datatype":
                iri = self.iri(node, key, node.text(key))
                listed = (each.only(FACETS) for each in node.nodes("facets"))
                return ex.Datatype(iri, tuple(f for each in listed for f in self.facets(each, iri)))
            case "one_of":
                return ex.OneOf(self.terms(node, key)) if node.items(key) else ex.NOTHING
            case "and" | "or" | "xor":
                parts = tuple(map(self.expression, node.nodes(key)))
                if key == "xor":
                    return ex.ExactlyOne(parts)
                return ex.AllOf(parts) if key == "and" else ex.AnyOf(parts)
            case "not":
                return ex.Not(self.expression(node.node(key)))
            case "min" | "max":
                of = self.expression(node.node("of")) if "of" in node else ex.ANYTHING
                kind = ex.AtLeast if key == "min" else ex.AtMost
                return kind(self._own_path(node, "path"), node.count(key) or 0, of)
            case "only":
                return ex.Only(self._own_path(node, "path"), self.expression(node.node(key)))
            case "self":
                return ex.Loop(self._own_path(node, key))
            case _:
                raise node.error(key, "this is not an expression", "see docs/linkml.md")

    def _shape(self, node: Node) -> Shape:
        node.only(("name", "path", "components", "severity", "messages"))
        return Shape(
            node.text("name") and self.iri(node, "name", node.text("name")),
            self._route(node, node.values["path"]) if "path" in node else None,
            tuple(map(self._component, node.nodes("components"))),
            self.iri(node, "severity", node.text("severity", VIOLATION)),
            self._messages(node),
        )

    def _route(self, node: Node, path: Json) -> PropertyPath:
        if isinstance(path, str):
            return self.iri(node, "path", path)
        step = node.child("path", path).only("/|^*+?")
        if len(step.values) != 1 or not step.items(operator := next(iter(step.values))):
            raise node.error("path", "expected one operator with its operands")
        return operator, tuple(self._route(step, each) for each in step.items(operator))

    def _messages(self, node: Node) -> tuple[Literal, ...]:
        return tuple(map(self._literal, node.nodes("messages")))

    def _component(self, node: Node) -> Component | Query:
        if "query" in node:
            bound = node.node("bindings")
            return Query(
                node.text("query"),
                self.iri(node, "component", node.text("component", None)),
                self._messages(node),
                tuple((name, term) for name in bound.values for term in self.terms(bound, name)),
                bool(node.flag("asks")),
                node.text("constraint") and self.iri(node, "constraint", node.text("constraint")),
            )
        shapes = (
            self.iri(node, "shapes", each)
            if isinstance(each, str)
            else self._shape(node.child("shapes", each))
            for each in node.items("shapes")
        )
        component = Component(
            cast("OfValue", node.text("name")), self.terms(node, "terms"), tuple(shapes)
        )
        if not is_well_formed(component):
            raise node.error("name", "this is no component of SHACL, or it lacks its parameters")
        return component

    def _own_path(self, node: Node, key: str) -> str:
        return self.path(node, key, node.text(key, None))


_BOUNDS: dict[str, ex.BoundName] = {
    "minimum_value": "minInclusive",
    "maximum_value": "maxInclusive",
}
