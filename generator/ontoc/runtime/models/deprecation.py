"""The marks of deprecated terms: one face for type checkers, and a warning at run time."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar
from warnings import warn

from pydantic import AfterValidator, Field

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

_INNER = ("pydantic", "importlib", __name__.partition(".")[0])


def warn_caller(message: str) -> None:
    """Warn at the caller's own line. Python hides a warning that points into a library."""
    frame, level = sys._getframe(), 1  # pyright: ignore[reportPrivateUsage]
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] in _INNER:
        frame, level = frame.f_back, level + 1
    warn(message, DeprecationWarning, stacklevel=level)


def deprecation(message: str) -> object:
    """The annotation of a field that warns when it is read, and when it is given a value."""

    def given(value: object) -> object:
        if value not in (None, (), []):
            warn_caller(message)
        return value

    field = Field(deprecated=message)
    field.metadata.append(AfterValidator(given))
    return field


if TYPE_CHECKING:
    from typing_extensions import deprecated

    class Deprecated(Generic[T_co]):
        """A field of type `T`. Only as a descriptor can one be marked."""

        @deprecated("The ontology deprecates this property.")
        def __get__(self, entity: object, owner: object = None) -> T_co: ...

        def __set__(self, entity: object, value: T_co) -> None: ...  # type: ignore[misc]

    def constant(value: Callable[[], T]) -> T:
        """Make a deprecated function a constant, since a variable cannot be marked."""
        return value()

else:

    class Deprecated:
        def __class_getitem__(cls, item):
            return item

    def deprecated(message):
        """Mark a function, or a model: its instances warn, and those of live subclasses do not."""

        def mark(marked):
            def model_post_init(self, context, /):
                if type(self) is marked:
                    warn_caller(message)

            marked.__deprecated__ = message
            if isinstance(marked, type):
                marked.model_post_init = model_post_init
                marked.__pydantic_post_init__ = "model_post_init"
            return marked

        return mark

    def constant(value):
        from ..lazy import OnEachAccess

        def read():
            warn_caller(value.__deprecated__)
            return value()

        return OnEachAccess(read)


__all__ = ["Deprecated", "constant", "deprecated", "deprecation", "warn_caller"]
