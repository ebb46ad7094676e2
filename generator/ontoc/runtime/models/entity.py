"""The base of every model.

What needs the vocabulary or the checkers is imported on use, to keep importing a model quick.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Annotated, ClassVar, Self, TypeAlias

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    model_serializer,
    model_validator,
)
from pydantic_core import SchemaValidator
from pydantic_core.core_schema import AnySchema, any_schema

from ..values.iris import NODE_PATTERN
from ..values.refs import Nested, Ref
from .exchange import InGraphs
from .fields import ModelClass, has_long_number, with_fields

if TYPE_CHECKING:
    from ..values.forms import Document, Json
    from ..values.terms import Triple

_NOTHING: tuple[object, ...] = (None, (), [])


class _Unchecked:
    def __get_pydantic_core_schema__(self, *_: object) -> AnySchema:
        return any_schema()


Types: TypeAlias = Annotated[str | Sequence[str], _Unchecked()]
"""The name of an entity's class, or those of its classes."""


def expand(name: str) -> str:
    """The IRI of a CURIE. A full IRI comes back without the vocabulary being loaded."""
    if "://" in name:
        return name
    from ..vocabulary import vocabulary

    return vocabulary().expand(name)


class _Shortcuts(dict["type[Entity]", SchemaValidator | None]):
    def __missing__(self, model: "type[Entity]") -> SchemaValidator | None:
        if not model.__pydantic_complete__:  # A model that is used just once needs none.
            return None
        from .shortcuts import shortcut

        return self.setdefault(model, shortcut(model))


_shortcuts = _Shortcuts()


@with_fields
class Entity(BaseModel, InGraphs, frozen=True, metaclass=ModelClass):
    """A thing in the graph.

    Keys that are not fields of its class are kept in `model_extra`: properties with no
    domain, those of its other types, and full IRIs from outside the ontology.
    """

    model_config = ConfigDict(
        extra="allow",
        defer_build=True,
        validate_by_name=True,
        serialize_by_alias=True,
        protected_namespaces=(),
    )

    class_iri: ClassVar[str] = "http://www.w3.org/2002/07/owl#Thing"
    checked_fields: ClassVar[frozenset[str]] = frozenset()
    """The fields with constraints beyond their types. A value in one runs the checkers."""

    id: Annotated[str, Field(pattern=NODE_PATTERN), AfterValidator(expand)] | None = Field(
        default=None, description="The entity's IRI."
    )
    type: Types = ()

    @property
    def ref(self) -> "Ref[Self]":
        """A reference to this entity. Without an id, the entity nests where it is referred to."""
        return Ref(self.id) if self.id else Nested(self)

    @model_validator(mode="after")
    def _check_beyond_types(self) -> Self:
        values, checked = self.__dict__, self.checked_fields
        if (
            self.__pydantic_extra__
            or values["type"] != self.__class__.__name__
            or (checked and any(values[name] not in _NOTHING for name in checked))
        ):
            from .semantics import settle

            settle(self)
        return self

    @model_serializer(mode="wrap")
    def _omit_absent(self, dump: Callable[[Self], dict[str, object]]):  # type: ignore[no-untyped-def]
        # A return annotation would replace the model's own schema in pydantic's JSON Schema.
        pairs = dump(self).items()
        return {key: value for key, value in pairs if value not in _NOTHING or key == "type"}

    if not TYPE_CHECKING:

        def __init_subclass__(cls, **options):
            super().__init_subclass__(**options)
            if "class_iri" in vars(cls) and "type" not in vars(cls):
                cls.type = cls.__name__

        @classmethod
        def model_validate(cls, obj, **options):
            if type(obj) is dict and not options and (quick := _shortcuts[cls]):
                try:
                    return quick.validate_python(obj)
                except ValidationError:
                    pass
            return super().model_validate(obj, **options)

        @classmethod
        def model_validate_json(cls, json_data, **options):
            if has_long_number(json_data):
                from .semantics import with_exact_numbers

                if (document := with_exact_numbers(json_data)) is not None:
                    return cls.model_validate(document, **options)
            elif not options and (quick := _shortcuts[cls]):
                try:
                    return quick.validate_json(json_data)
                except ValidationError:
                    pass
            return super().model_validate_json(json_data, **options)

    def may_be(self, *classes: str) -> bool:
        """Whether the entity is of one of the named classes, or a graph could make it so."""
        if any(base.__name__ in classes for base in self.__class__.__mro__ if base is not Entity):
            return True
        from .semantics import may_be

        return may_be(self, classes)

    def to_document(self) -> "Document":
        """The entity by its JSON keys, with its Python values as they are."""
        fields, values = self.__class__.model_fields, self.__dict__
        own = {
            fields[name].serialization_alias or name: value
            for name, value in values.items()
            if value not in _NOTHING or name == "type"
        }
        return {**own, **(self.__pydantic_extra__ or {})}

    @staticmethod
    def from_document(document: "Document", default_class: str | None = None) -> "Entity":
        """A document as the model of its own most specific class."""
        from .semantics import model_for

        return model_for(document, default_class).model_validate(document)

    def to_json(self) -> "dict[str, Json]":
        return self.model_dump(mode="json")

    def to_jsonld(self) -> "dict[str, Json]":
        """The JSON form, with the part of the context that it uses."""
        from .interop import to_jsonld

        return to_jsonld(self)

    @classmethod
    def _from_triples(cls, triples: "Iterable[Triple]", node: str | None) -> Self:
        from .interop import from_triples

        return from_triples(cls, triples, node)
