"""The shapes of a SHACL source, written out again."""

from collections.abc import Iterator

from ...model.logic import Logic
from ...runtime.values import iris
from ...runtime.values.iris import SH
from ...runtime.values.paths import as_turtle
from ...schema import expressions as ex
from ...schema.shapes import VIOLATION, Component, Query, Shape
from ...schema.terms import digest
from ..languages import turtle

_LISTS = ("in", "languageIn", "and", "or", "xone")


class SourceShapes:
    def __init__(self, logic: Logic, terms: turtle.Terms) -> None:
        self._logic = logic
        self._terms = terms
        self._described: dict[str, dict[str, None]] = {}

    def described(self) -> dict[str, list[str]]:
        """Each shape or constraint component that has a subject, with what is said of it."""
        for constraint in self._logic.shapes:
            shape = constraint.check
            assert isinstance(shape, Shape)
            if constraint.severity == "error" and not self._logic.rests_on_rules(shape):
                name = (
                    self._terms.iri(shape.name)
                    if shape.name
                    else f"shape:source-{constraint.axiom}"
                )
                kind = "a sh:PropertyShape" if shape.path else "a sh:NodeShape"
                self._say(name, [kind, *self._targets(constraint.on), *self._statements(shape)])
        return {name: list(statements) for name, statements in sorted(self._described.items())}

    def _say(self, subject: str, statements: list[str]) -> None:
        self._described.setdefault(subject, {}).update(dict.fromkeys(statements))

    def _targets(self, on: ex.Expression) -> Iterator[str]:
        for target in ex.disjuncts(on):
            if isinstance(target, ex.IsA):
                yield f"sh:targetClass {self._terms.iri(target.iri)}"
            elif isinstance(target, ex.AtLeast):
                side = "Objects" if iris.is_inverse(target.path) else "Subjects"
                yield f"sh:target{side}Of {self._terms.iri(iris.property_of(target.path))}"
            elif isinstance(target, ex.OneOf):
                yield from (f"sh:targetNode {self._terms.term(term)}" for term in target.terms)

    def _statements(self, shape: Shape) -> list[str]:
        terms = self._terms
        statements = [f"sh:path {as_turtle(shape.path, terms.iri)}"] if shape.path else []
        statements += [f"sh:severity {terms.iri(shape.severity)}"] * (shape.severity != VIOLATION)
        statements += [f"sh:message {terms.term(message)}" for message in shape.messages]
        for each in shape.components:
            statements += self._core(each) if isinstance(each, Component) else self._query(each)
        return list(dict.fromkeys(statements))

    def _reference(self, shape: Shape | str) -> str:
        if isinstance(shape, str):
            return self._terms.iri(shape)
        if not shape.name:
            return turtle.node(self._statements(shape))
        self._say(self._terms.iri(shape.name), self._statements(shape) or ["a sh:NodeShape"])
        return self._terms.iri(shape.name)

    def _core(self, component: Component) -> list[str]:
        name, terms = component.name, [self._terms.term(term) for term in component.terms]
        shapes = [self._reference(shape) for shape in component.shapes]
        if name in _LISTS:
            return [f"sh:{name} {turtle.collection(terms or shapes)}"]
        if name == "closed":
            return ["sh:closed true", f"sh:ignoredProperties {turtle.collection(terms)}"]
        if name.startswith("qualified"):
            own, *siblings = shapes
            apart = turtle.node([f"sh:node {own}", *(f"sh:not {each}" for each in siblings)])
            return [f"sh:qualifiedValueShape {apart if siblings else own}", f"sh:{name} {terms[0]}"]
        first, *flags = terms or shapes or ["true"]
        return [f"sh:{name} {first}", *(f"sh:flags {each}" for each in flags)]

    def _query(self, query: Query) -> list[str]:
        body = [f"sh:{'ask' if query.asks else 'select'} {turtle.string(query.text)}"]
        body += [f"sh:message {self._terms.term(message)}" for message in query.messages]
        if query.component == SH + "SPARQLConstraintComponent":
            return [f"sh:sparql {turtle.node(body)}"]
        # Its path is written into the query, so each use is a component of its own.
        number = digest(query.text + repr([name for name, _ in query.bindings]))
        given = {
            turtle.full(f"urn:ontoc:parameter:{number}#{name}"): v for name, v in query.bindings
        }
        validator = turtle.node([f"a sh:SPARQL{'Ask' if query.asks else 'Select'}Validator", *body])
        roles = ["validator"] if query.asks else ["nodeValidator", "propertyValidator"]
        self._say(
            f"shape:component-{number}",
            [
                "a sh:ConstraintComponent",
                *(f"sh:parameter [ sh:path {path} ]" for path in given),
                *(f"sh:{role} {validator}" for role in roles),
            ],
        )
        return [f"{path} {self._terms.term(value)}" for path, value in given.items()]
