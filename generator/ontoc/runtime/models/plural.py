"""Fields with several values."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias, TypeVar, get_args

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from ..values.forms import is_list

T_co = TypeVar("T_co", covariant=True)


class Unordered(tuple[T_co, ...]):
    """A property's values. A graph keeps no order among them, so equality ignores it."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        if not is_list(other) or len(self) != len(other):
            return False
        return tuple(other) == tuple(self) or _identities(self) == _identities(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(frozenset(self)) if self else hash(())


def _identities(values: Sequence[object]) -> set[object]:
    # Python takes True, 1 and 1.0 for one value, and 0.0 and -0.0. RDF does not.
    return {(repr(each),) if isinstance(each, bool | float) else each for each in values}


def unordered(values: list[object] | None) -> Unordered[object]:
    if values is None:
        return Unordered()
    if len({*values}) < len(values) and len(_identities(values)) < len(values):
        raise ValueError("a value is repeated")
    return Unordered(values)


_items: dict[object, CoreSchema] = {}
"""The schema for each type of item. Most of an ontology's fields have one of a few."""


class Count:
    """How many values a plural field takes."""

    def __init__(self, at_least: int | None = None, at_most: int | None = None) -> None:
        self._at_least = at_least
        self._at_most = at_most

    def __get_pydantic_core_schema__(
        self, source: type, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        [annotation] = get_args(source)
        if (item := _items.get(annotation)) is None:
            item = _items[annotation] = handler.generate_schema(annotation)
        items = core_schema.list_schema(item, min_length=self._at_least, max_length=self._at_most)
        written = core_schema.plain_serializer_function_ser_schema(list, return_schema=items)
        given = items if self._at_least else core_schema.nullable_schema(items)
        return core_schema.no_info_after_validator_function(unordered, given, serialization=written)


if TYPE_CHECKING:
    Many: TypeAlias = Sequence[T_co]
else:

    class Many(Sequence):
        """`Many[T]` is any number of them. An `Annotated` alias would take far longer to load."""

        __get_pydantic_core_schema__ = Count().__get_pydantic_core_schema__
