"""Typed access to a property on any entity, whether or not its class has a field for it."""

from collections.abc import Sequence
from typing import Generic, TypeVar, cast

from ..values.forms import listed
from ..vocabulary import vocabulary
from .deprecation import deprecated, warn_caller
from .entity import Entity
from .semantics import values_of

V = TypeVar("V")
E = TypeVar("E", bound=Entity)


class Property(Generic[V]):
    """A property whose values are of type `V`."""

    def __init__(self, iri: str) -> None:
        self.iri = iri

    @property
    def key(self) -> str:
        """Its key in JSON."""
        return vocabulary().key(self.iri)

    def get(self, entity: Entity) -> Sequence[V]:
        """The values that an entity states."""
        values = listed(entity.to_document().get(self.key))
        if self.key in (entity.model_extra or {}):
            values = [values_of(self.iri).typed(value) for value in values]
        return cast("Sequence[V]", tuple(values))

    def set(self, entity: E, *values: V) -> E:
        """A validated copy of an entity, with these values in place of the ones that it had."""
        shape = vocabulary().fields(entity.class_iri).get(self.iri)
        document = {key: value for key, value in entity.to_document().items() if key != self.key}
        if values:
            document[self.key] = values[0] if shape != "many" and len(values) == 1 else values
        return type(entity).model_validate(document)

    def __repr__(self) -> str:
        return f"Property({self.iri!r})"


class DeprecatedProperty(Property[V]):
    """A property that warns on each use."""

    def __init__(self, iri: str, message: str) -> None:
        super().__init__(iri)
        self.__deprecated__ = message

    @deprecated("The ontology deprecates this property.")
    def get(self, entity: Entity) -> Sequence[V]:
        warn_caller(self.__deprecated__)
        return super().get(entity)

    @deprecated("The ontology deprecates this property.")
    def set(self, entity: E, *values: V) -> E:
        warn_caller(self.__deprecated__)
        return super().set(entity, *values)
