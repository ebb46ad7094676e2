"""Checks as shapes. With `wide`, one that cannot be exact accepts more, and otherwise less."""

from functools import cache
from typing import assert_never

from ...model.resolve import Model
from ...runtime.hierarchy import components
from ...runtime.values import iris
from ...runtime.values.iris import RDFS
from ...schema import expressions as ex
from ...schema import shapes
from ..languages import turtle
from .literals import NEVER, LiteralShapes, Shape, every, opposite, some, unknown
from .paths import Either, PropertyPath, PropertyPaths, Repeated, reverse, shacl, sparql, then

_MAX_DEFINITIONS = 3
"""How deep definitions may rest on other definitions. Engines limit how deep shapes nest."""


class ExpressionShapes:
    def __init__(self, model: Model, terms: turtle.Terms) -> None:
        self._model = model
        self._logic = logic = model.logic
        self._terms = terms
        self.paths = PropertyPaths(logic)
        self.literals = LiteralShapes(terms)
        self.of = cache(self._of)
        self._depth: dict[str, int] = {}
        """For each class that definitions add to, how many others its shape rests on."""

        def rests_on(iri: str) -> list[str]:
            named = (
                each for definition in logic.gaining[iri] for each in ex.mentions(definition.when)
            )
            return [each for each in named if each in logic.gaining]

        for component in components(sorted(logic.gaining), rests_on):
            below = [
                self._depth.get(each, _MAX_DEFINITIONS)
                for iri in component
                for each in rests_on(iri)
            ]
            self._depth |= dict.fromkeys(component, 1 + max(below, default=0))

    def _of(self, check: ex.Check, wide: bool) -> Shape:
        match check:
            case ex.IsA(iris.THING):
                return Shape(("sh:nodeKind sh:BlankNodeOrIRI",))
            case ex.IsA(iri):
                return self._instance(iri, wide)
            case ex.Datatype():
                return self.literals.datatype(check, wide)
            case ex.OneOf(terms):
                return self.literals.listed(terms, wide)
            case ex.AllOf(parts):
                return every([self.of(part, wide) for part in parts])
            case ex.AnyOf(parts):
                return some([self.of(part, wide) for part in parts])
            case ex.ExactlyOne(parts):
                sure = [self.of(part, not wide) for part in parts]
                one = Shape((f"sh:xone {turtle.collection(each.node() for each in sure)}",))
                if all(each.exact for each in sure):
                    return one
                return every([self.of(ex.AnyOf(parts), wide), some([one, opposite(some(sure))])])
            case ex.Not(ex.Loop(path)):
                return self._no_loop(path, wide)
            case ex.Not(part):
                return opposite(self.of(part, not wide))
            case ex.AtLeast(path, count, of):
                return (
                    self._count(path, "Min", count, self.of(of, wide), wide) if count else Shape()
                )
            case ex.AtMost(path, count, of):
                return self._count(path, "Max", count, self.of(of, not wide), wide)
            case ex.Only(path, of):
                each = self.of(of, wide)
                if any(statement.startswith("sh:disjoint") for statement in each.statements):
                    # Beside a path it would compare with the holder's values, not each value's own.
                    each = each._replace(statements=(f"sh:node {each.node()}",))
                return (
                    self._on_values(path, each, wide, fewer_pass=True) if each.statements else each
                )
            case ex.Loop(path):
                return opposite(self._no_loop(path, not wide))
            case ex.Key():
                return self._key(check)
            case ex.Apart(first, second):
                return self._apart(first, second)
            case ex.Distinct(individuals):
                same = Repeated(Either((iris.SAME_AS, iris.inverse(iris.SAME_AS))), "*")
                return self._property(
                    same, _qualified("Max", 1, self.of(ex.OneOf(individuals), False))
                )
            case shapes.Shape():
                raise AssertionError("a source's shapes are written as they are")
            case ex.Holds():
                raise AssertionError("emit.documents compiles a schema of documents")
            case _:
                assert_never(check)

    def _instance(self, iri: str, wide: bool) -> Shape:
        stated = Shape((f"sh:class {self._terms.iri(iri)}",))
        if iri not in self._logic.gaining:
            return stated
        if self._depth[iri] > _MAX_DEFINITIONS:
            return Shape(
                ("sh:nodeKind sh:BlankNodeOrIRI",) if wide else stated.statements, exact=False
            )
        shape = some([stated, *(self.of(each.when, wide) for each in self._logic.gaining[iri])])
        stem = self._model.schema.classes[iri].names.portable
        name = f"shape:{'is' if shape.exact else 'may_be' if wide else 'surely'}-{stem}"
        self.literals.shared[name] = shape
        return Shape((f"sh:node {name}",), shape.exact) if shape.statements else shape

    def _property(self, path: PropertyPath, shape: Shape) -> Shape:
        statements = [f"sh:path {shacl(path, self._terms)}", *shape.statements]
        return Shape((f"sh:property {turtle.node(statements)}",), shape.exact)

    def _on_values(self, path: str, shape: Shape, wide: bool, *, fewer_pass: bool) -> Shape:
        """A shape on a path's values. With `fewer_pass`, leaving values out never makes it fail."""
        if exact := self.paths.exact(path):
            return self._property(exact, shape)
        if fewer_pass != wide:
            return unknown(wide)
        return self._property(self.paths.stated(path), shape._replace(exact=False))

    def _count(self, path: str, side: str, count: int, of: Shape, wide: bool) -> Shape:
        if of.statements == NEVER:
            return Shape(NEVER if side == "Min" else (), of.exact)
        return self._on_values(path, _qualified(side, count, of), wide, fewer_pass=side == "Max")

    def _no_loop(self, path: str, wide: bool) -> Shape:
        # On a node shape the value is the focus node itself, so this keeps it from its own values.
        names = dict.fromkeys(map(iris.property_of, self._logic.paths.subs(path)))
        stated = tuple(f"sh:disjoint {self._terms.iri(iri)}" for iri in names)
        if not self._logic.paths.is_composite(path):
            return Shape(stated)
        return Shape(stated, exact=False) if wide else unknown(wide)

    def whole_no_loop(self, path: str) -> Shape:
        """The same for a composite path. It takes SPARQL, which is kept out of nested shapes."""
        exact = self.paths.exact(path)
        return _select(f"$this {sparql(exact)} $this") if exact else self._no_loop(path, wide=True)

    def _apart(self, first: str, second: str) -> Shape:
        subs = self._logic.paths.subs
        for one, other in ((first, second), (second, first)):
            plain = not self._logic.paths.is_composite(one) and not any(
                map(iris.is_inverse, subs(one))
            )
            if plain and (exact := self.paths.exact(other)):
                return self._property(
                    exact, Shape(tuple(f"sh:disjoint {self._terms.iri(s)}" for s in subs(one)))
                )
        found = {path: self.paths.exact(path) for path in (first, second)}
        patterns = (
            f"$this {sparql(exact or self.paths.stated(p))} ?value ." for p, exact in found.items()
        )
        return _select(" ".join(patterns))._replace(exact=all(found.values()))

    def _key(self, key: ex.Key) -> Shape:
        found = [self.paths.exact(path) for path in key.paths]
        paths = [
            exact or self.paths.stated(path) for path, exact in zip(key.paths, found, strict=True)
        ]
        by_term = [self._is_by_term(path) for path in key.paths]
        if by_term == [True]:
            holders = _qualified(
                "Max", 1, self.of(ex.IsA(key.iri), False) if key.iri != iris.THING else Shape()
            )
            shape = self._property(then([paths[0], reverse(paths[0])]), holders)
            return shape._replace(exact=shape.exact and all(found))
        patterns: list[str] = []
        for number, (path, same) in enumerate(zip(paths, by_term, strict=True)):
            own, theirs = f"?value{number}", f"?value{number}" if same else f"?other{number}"
            patterns.append(f"$this {sparql(path)} {own} . ?twin {sparql(path)} {theirs} .")
            if not same:
                patterns.append(f"FILTER ({_same_value(own, theirs)})")
        if key.iri != iris.THING:
            patterns.append(f"?twin a/{turtle.full(RDFS + 'subClassOf')}* {turtle.full(key.iri)} .")
        shape = _select(" ".join([*patterns, "FILTER (?twin != $this)"]))
        return shape._replace(exact=all(found) and key.iri not in self._logic.gaining)

    def _is_by_term(self, path: str) -> bool:
        """Whether each value of a path has one spelling, so that no query has to compare them."""
        datatypes = () if iris.is_inverse(path) else self._model.properties[path].form.datatypes
        return set(datatypes) <= {iris.STRING, iris.LANG_STRING, iris.XSD + "anyURI"}


def _same_value(one: str, other: str) -> str:
    floating = f"({turtle.full(iris.DOUBLE)}, {turtle.full(iris.FLOAT)})"
    exact = " && ".join(f"datatype({each}) NOT IN {floating}" for each in (one, other))
    same_space = f"datatype({one}) = datatype({other}) || ({exact})"
    return f"{one} = {other} && (!isNumeric({one}) || {same_space})"


def _qualified(side: str, count: int, of: Shape) -> Shape:
    if not of.statements:
        return Shape((f"sh:{side.lower()}Count {count}",), of.exact)
    return Shape(
        (f"sh:qualifiedValueShape {of.node()}", f"sh:qualified{side}Count {count}"), of.exact
    )


def _select(pattern: str) -> Shape:
    query = turtle.string(f"SELECT DISTINCT $this WHERE {{ {pattern} }}")
    return Shape((f"sh:sparql [ sh:select {query} ]",))
