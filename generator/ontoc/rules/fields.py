"""What the names in a rule stand for in the ontology, and the types of fields."""

from collections.abc import Iterable
from functools import cached_property

from ..model import fields as modelled
from ..model.resolve import Model
from ..runtime.errors import suggestion
from ..runtime.values import iris
from ..runtime.values.datatypes import is_whole, space_of
from .tree import ELSEWHERE, Constant, Fault, Field, Kind, Node, Route, Shape, Type

_KINDS: dict[str, Kind] = {
    iris.BOOLEAN: "boolean",
    **dict.fromkeys((iris.DECIMAL, iris.DOUBLE, iris.FLOAT), "number"),
    iris.DATE: "date",
    iris.DATE_TIME: "datetime",
    iris.TIME: "time",
    iris.DURATION: "duration",
    iris.ANY_LITERAL: "term",
}


class Terms:
    def __init__(self, model: Model) -> None:
        self.model = model

    @cached_property
    def classes(self) -> dict[str, str]:
        return {term.names.json: iri for iri, term in self.model.schema.classes.items()}

    @cached_property
    def properties(self) -> dict[str, str]:
        """By attribute. The JSON key serves too."""
        terms = self.model.schema.properties.items()
        return {t.names.json: iri for iri, t in terms} | {t.names.snake: iri for iri, t in terms}

    @cached_property
    def individuals(self) -> dict[str, str]:
        return {term.names.snake: iri for iri, term in self.model.schema.individuals.items()}

    def individual(self, name: str) -> Node:
        iri = self.individuals[name]
        stated = self.model.schema.individuals[iri].facts.get(iris.TYPE, ())
        classes = tuple(str(each) for each in stated if each in self.model.classes)
        return Constant(
            Type("entity", classes=classes or (iris.THING,), routes=frozenset([ELSEWHERE])), iri
        )

    def field(self, of: Node, name: str) -> Field:
        """A field that the entity has, whichever of its possible classes it is of."""
        path = self.properties.get(name, "")
        shown = [self._on(iri, path) for iri in reversed(of.type.also)]
        own = [field for field in shown if field and field is not self.model.anywhere[path]]
        found = [*own[:1]] if own else [self._on(iri, path) for iri in of.type.classes]
        fields = [field for field in found if field]
        if len(fields) < len(found):
            raise self._unknown(of.type, name, path)
        values = [self.model.logic.values.of(field.range) for field in fields]
        classes = tuple(dict.fromkeys(iri for each in values for iri in each.classes))
        kinds = {_kind(iri) for each in values for iri in each.datatypes()}
        if iris.ANY_LITERAL in values[0].datatypes() and classes:
            # A property that is declared to take entities may have no range to say so.
            kinds = set() if fields[0].property.term.kind == "object" else kinds
        kinds |= {"entity"} if classes else set()
        kinds -= {"integer"} if "number" in kinds else set()
        kind = kinds.pop() if len(kinds) == 1 else "term"
        shape: Shape = "bag" if any(field.plural for field in fields) else "one"
        choices = fields[0].type.choices if len(fields) == 1 else ()
        return Field(Type(kind, shape, classes, (), choices, _onward(of, path)), of, path)

    def inverse(self, of: Node, name: str) -> Field:
        """The entities that have this one as a value."""
        model, iri = self.model, self.properties.get(name)
        if iri is None or not (ranges := model.properties[iri].values.classes):
            links = [t.term.names.snake for t in model.properties.values() if t.values.classes]
            raise Fault("unknown-field", f"there is no link {name}", suggestion(name, links))
        if not any(self._may_meet(a, b) for a in ranges for b in (*of.type.classes, *of.type.also)):
            cause = f"{name} refers to {self._names(ranges)}, not to {self._names(of.type.classes)}"
            raise Fault("rule-type", cause, "follow a link that ends at this class")
        hosts, path = model.properties[iri].hosts, iris.inverse(iri)
        classes = tuple(sorted(hosts or [iris.THING]))
        return Field(Type("entity", "bag", classes, routes=_onward(of, path)), of, path)

    def _may_meet(self, first: str, second: str) -> bool:
        below = self.model.logic.classes.descendants
        return iris.THING in (first, second) or not below(first).isdisjoint(below(second))

    def _on(self, iri: str, path: str) -> modelled.Field | None:
        model = self.model
        if iri in model.classes and path in model.classes[iri].fields:
            return model.classes[iri].fields[path]
        free = path in model.properties and model.properties[path].hosts is None
        return model.anywhere[path] if free else None

    def _unknown(self, of: Type, name: str, path: str) -> Fault:
        model, classes = self.model, (*of.classes, *of.also)
        own = [
            term.names.snake
            for iri, term in model.schema.properties.items()
            if any(self._on(each, iri) for each in classes)
        ]
        hosts = sorted(model.properties[path].hosts or ()) if path else []
        if hosts and any(self._may_meet(host, each) for host in hosts for each in classes):
            fix = (
                f"it is a field of {self._names(hosts)}: test isinstance(…, {model.name(hosts[0])})"
            )
        elif path and not set(classes).isdisjoint(model.properties[path].values.classes):
            fix = f"follow it backwards with inverse(…).{name}"
        else:
            fix = suggestion(name, own) or f"its fields are {', '.join(own[:20]) or 'none'}"
        return Fault("unknown-field", f"{self._names(of.classes)} has no field {name}", fix)

    def _names(self, classes: Iterable[str]) -> str:
        return " or ".join(list(map(self.model.name, classes))[:6])


def _kind(datatype: str) -> Kind:
    return "integer" if is_whole(datatype) else _KINDS.get(space_of(datatype), "text")


def _onward(of: Node, path: str) -> frozenset[Route]:
    return frozenset((*route, path) for route in of.type.routes)
