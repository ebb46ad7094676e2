"""How a model declares its fields, in the way that type checkers read most quickly.

Mypy gives each pydantic class a constructor and a copy of every field that it inherits, and
weighs each `Field()` against six overloads. Over a large ontology that takes most of its time.
"""

from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

from pydantic import BaseModel, Field
from pydantic_core import SchemaValidator
from pydantic_core.core_schema import str_schema

T = TypeVar("T")

_LONG_NUMBER = r"[\[:,][ \t\r\n]*-?[0-9](?:[0-9.]{15}|[0-9.]*[eE])"
has_long_number = SchemaValidator(str_schema(pattern=_LONG_NUMBER)).isinstance_python
"""Whether JSON text holds a number that pydantic's parser could round."""

if TYPE_CHECKING:
    from pydantic._internal._model_construction import ModelMetaclass

    class ModelClass(ModelMetaclass):
        """Under this metaclass, mypy lets a class inherit its constructor."""

else:
    ModelClass = type(BaseModel)


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(Field,))
def with_fields(model: type[T]) -> type[T]:
    """Tell type checkers that a model has fields which its first base lacks."""
    return model


def optional(default: object, *, key: str | None = None, description: str | None = None) -> Any:
    """A field that may be absent. Its `key` in JSON is its own name, unless one is given."""
    names: dict[str, Any] = (
        {} if key is None else {"validation_alias": key, "serialization_alias": key}
    )
    return Field(default, description=description, **names)
