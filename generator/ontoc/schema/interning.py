"""Frozen values of which only one of each exists, so that hashing and comparing cost nothing."""

from dataclasses import FrozenInstanceError, dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, NoReturn, dataclass_transform

from ..runtime.values.terms import Literal, spelling

_instances: dict[tuple[object, ...], object] = {}


def _exact(value: object) -> object:
    # Literals are equal by value, and which spelling came first must not decide the output.
    if isinstance(value, Literal):
        return spelling(value)
    if isinstance(value, tuple) and Literal in map(type, value):
        return tuple(map(_exact, value))
    return value


def _the_one(kind: Any, /, *values: object, **named: object) -> object:
    names = kind.__match_args__
    for name in names[len(values) :]:
        values += (named.pop(name) if name in named else getattr(kind, name),)
    if named or len(values) > len(names):
        raise TypeError(f"{kind.__name__} takes {', '.join(names)}")
    key = (kind, *(map(_exact, values) if kind.holds_literals else values))
    found = _instances.get(key)
    if found is None:
        found = _instances[key] = object.__new__(kind)
        vars(found).update(zip(names, values, strict=True))
    return found


@cache
def _spelt_out(value: object) -> str:
    """Kept, since values are sorted by it."""
    fields = (f"{name}={field!r}" for name, field in vars(value).items())
    return f"{type(value).__qualname__}({', '.join(fields)})"


@dataclass_transform(frozen_default=True, eq_default=False)
class Interned:
    """A subclass is a frozen dataclass whose equal fields give the very same object.

    The methods are written here once: generating them for each class would slow every start.
    """

    holds_literals = True

    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__
        dataclass(init=False, repr=False, eq=False)(cls)

    def __repr__(self) -> str:
        return _spelt_out(self)

    if not TYPE_CHECKING:
        __new__ = _the_one

        def __setattr__(self, name: str, _: object) -> NoReturn:
            raise FrozenInstanceError(name)


class InternedPlainly(Interned):
    """The same, and quicker, where no field holds a literal."""

    holds_literals = False

    if not TYPE_CHECKING:
        __new__ = cache(_the_one)
