"""Frozen values of which only one of each exists, so that hashing and comparing cost nothing."""

from typing import TYPE_CHECKING

from ..runtime.values.terms import Literal, spelling

_instances: dict[tuple[object, ...], object] = {}


def _exact(value: object) -> object:
    # Literals are equal by value, and which spelling came first must not decide the output.
    if isinstance(value, Literal):
        return spelling(value)
    if isinstance(value, tuple) and Literal in map(type, value):
        return tuple(map(_exact, value))
    return value


class _Interning(type):
    if not TYPE_CHECKING:

        def __call__(cls, *arguments, **named):
            exact = map(_exact, arguments) if cls.holds_literals else arguments
            call = None if named else (cls, *exact)
            found = _instances.get(call)
            if found is None:
                made = super().__call__(*arguments, **named)
                fields = (_exact(getattr(made, name)) for name in cls.__match_args__)
                found = _instances.setdefault((cls, *fields), made)
                if call:
                    _instances[call] = found
            return found


class Interned(metaclass=_Interning):
    """A base for dataclasses with `eq=False`: equal fields give the very same object."""

    __slots__ = ()
    holds_literals = True


class InternedPlainly(Interned):
    """The same, and quicker, where no field holds a literal."""

    __slots__ = ()
    holds_literals = False
