"""What of a class's constraints pydantic can check by itself, as the compiler writes it down."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from .reports import Check


class Outline(NamedTuple):
    """A value is valid if it is of this kind, within these limits, and passes `rest`."""

    kind: str = ""
    """A scalar type of JSON Schema, `array` or `object`. With none, `options` or `rest` say all."""
    limits: Mapping[str, float | str] = {}
    """By pydantic's names."""
    among: Collection[str] = ()
    items: "Outline | None" = None
    """Of an array, or the values of an object that has no class."""
    model: str = ""
    """The class of an object."""
    options: "Sequence[Outline]" = ()
    """Each for another kind. `rest` is then for the kinds that have none."""
    rest: "Check | None" = None
    null: bool = False
    """Whether a null is valid too."""


class ClassOutline(NamedTuple):
    """An object is valid if each field fits its outline, and the whole passes `rest`."""

    fields: Mapping[str, Outline]
    required: Collection[str] = ()
    closed: bool = False
    rest: "Check | None" = None
