"""The annotations of fields, and what they say of the values that nest in a document."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from types import UnionType
from typing import (
    TYPE_CHECKING,
    Annotated,
    Generic,
    Literal,
    NamedTuple,
    TypeAlias,
    TypeVar,
    Union,
    get_args,
    get_origin,
)

T_co = TypeVar("T_co", covariant=True)


class Target(NamedTuple):
    """The class whose instances a field nests or refers to."""

    name: str


class Ref(str, Generic[T_co]):
    """The identifier of an instance of `T`: `Ref[Study]("nmdc:sty-00-1")`."""

    __slots__ = ()

    if not TYPE_CHECKING:

        @classmethod
        @cache
        def __class_getitem__(cls, target):
            # Models name their targets in quotes, which pydantic must not try to import.
            return Annotated[cls, Target(getattr(target, "__name__", target))]


if TYPE_CHECKING:
    Inline: TypeAlias = Annotated[T_co, "inline"]
else:

    class Inline:
        """A nested model: `Inline["Address"]` is `Address`, imported when one is first met."""

        @classmethod
        @cache
        def __class_getitem__(cls, name):
            return Annotated[cls, Target(name)]


@dataclass(slots=True)
class Plan:
    """What a value may be, as far as models and graphs need to know."""

    models: list[str] = field(default_factory=list[str])
    items: "Plan | None" = None
    values: "Plan | None" = None
    """Of an object that has no class."""
    link: bool = False
    text: bool = False

    def take(self, annotation: object) -> "Plan":
        origin, arguments = get_origin(annotation), get_args(annotation)
        if origin in (Union, UnionType):
            for option in arguments:
                self.take(option)
        elif origin is Annotated and isinstance(arguments[-1], Target):
            if arguments[0] is Ref:
                self.link = self.text = True
            else:
                self.models.append(arguments[-1].name)
        elif origin is Sequence:
            self.items = (self.items or Plan()).take(arguments[0])
        elif origin is Mapping:
            self.values = (self.values or Plan()).take(arguments[1])
        elif annotation is str or origin is Literal:
            self.text = True
        return self

    @property
    def is_inert(self) -> bool:
        """Whether it holds no model and no reference, so that its values stay as they are."""
        inner = filter(None, (self.items, self.values))
        return not self.models and not self.link and all(each.is_inert for each in inner)


ANY = Plan()
