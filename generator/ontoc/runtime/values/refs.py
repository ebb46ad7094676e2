"""References to entities."""

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Annotated, Generic, Never, Self, TypeGuard, TypeVar

if TYPE_CHECKING:
    from ..models.entity import Entity

T_co = TypeVar("T_co", bound="Entity", covariant=True)


class Ref(str, Generic[T_co]):
    """The IRI of an entity of class `T`: `Ref[Supplier]("https://example.org/s1")`."""

    __slots__ = ()

    @property
    def entity(self) -> T_co | None:
        """The entity itself, if it is nested in the one that refers to it."""
        return None

    if not TYPE_CHECKING:

        @classmethod
        @cache
        def __class_getitem__(cls, target):
            # Models name their targets in quotes, which pydantic must not try to import.
            if isinstance(target, TypeVar) or target is Never:
                return super().__class_getitem__(target)
            from ..models.references import Reference

            return Annotated[cls, Reference(target if isinstance(target, str) else "")]


class Nested(Ref[T_co]):
    """A reference that carries its entity, as one to a blank node does."""

    _entity: T_co

    def __new__(cls, entity: T_co) -> "Nested[T_co]":
        self = super().__new__(cls, entity.id or "_:")
        self._entity = entity
        return self

    @property
    def entity(self) -> T_co:
        return self._entity

    def __getnewargs__(self) -> tuple[T_co]:  # type: ignore[override]
        return (self._entity,)

    def __eq__(self, other: object) -> bool:
        if self._entity.id:
            return str.__eq__(self, other)
        return self._entity == getattr(other, "entity", None)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return str.__hash__(self)

    def __repr__(self) -> str:
        return repr(self._entity)


class RdfList(Ref[Never]):
    """An RDF list. Its `items` keep their order."""

    items: tuple[object, ...]

    def __new__(cls, items: Iterable[object] = ()) -> Self:
        self = super().__new__(cls, "_:")
        self.items = tuple(items)
        return self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RdfList) and self.items == other.items

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return len(self.items)

    def __repr__(self) -> str:
        return f"RdfList({list(self.items)!r})"


def is_ref(value: object) -> "TypeGuard[Ref[Entity]]":
    return isinstance(value, Ref)
