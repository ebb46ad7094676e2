"""Validation and JSON for fields that hold entities, or both entities and literals."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Annotated, TypeAlias, TypeVar

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema, core_schema

from ..values import iris
from ..values.forms import (
    LIST,
    ONLY_REFERENCES,
    VALUE,
    Form,
    Json,
    is_document,
    is_list,
)
from ..values.natives import to_literal
from ..values.refs import Nested, RdfList, Ref, is_ref
from ..values.terms import Literal, has_datatype
from .entity import Entity, expand

_PREFIXES = {"xsd": iris.XSD, "rdf": iris.RDF}


def json_form(write: Callable[..., object]) -> core_schema.SerSchema:
    return core_schema.plain_serializer_function_ser_schema(write, when_used="json")


class Values:
    """Reads and writes the values of one form. Entities among them are of one of `targets`."""

    def __init__(self, form: Form, targets: str = "") -> None:
        self.form = form
        self._targets = [name for name in targets.split(" | ") if name]

    def __get_pydantic_core_schema__(
        self, source: type, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        written = core_schema.plain_serializer_function_ser_schema(self._serialize, info_arg=True)
        return core_schema.no_info_plain_validator_function(self.read, serialization=written)

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        return {"type": ["string", "object"]} if self.form.only_references else {}

    def read(self, value: object, *, checked: bool = True) -> object:
        """The Python value for a JSON or Python one."""
        form = self.form
        if is_ref(value) and value.entity is not None:
            return self.read(value.entity, checked=checked)
        if isinstance(value, RdfList):
            return value
        if is_ref(value) or (isinstance(value, str) and form.only_references):
            return self._reference(str(value), checked)
        if is_document(value) and len(value) == 1:
            if is_list(items := value.get(LIST)):
                return RdfList(self.read(item, checked=False) for item in items)
            if "id" in value:
                return self._reference(value["id"], checked)
        if isinstance(value, Entity) or (is_document(value) and VALUE not in value):
            if checked and not form.references:
                raise ValueError("expected a plain value, not an entity")
            return Nested(self.entity(value, checked=checked))
        literal = form.read(value, expand)
        if checked and not form.allows(literal):
            names = [iris.split(datatype)[1] for datatype in form.datatypes]
            raise ValueError("expected " + " or ".join(names + ["a reference"] * form.references))
        return form.native(literal)

    def typed(self, value: object) -> object:
        """The value that a field of this form would hold, where `read` gives one of any form."""
        native, datatype = self.read(value, checked=False), self.form.coerced
        if datatype and isinstance(native, Literal) and has_datatype(native, datatype):
            return float(native.lexical) if datatype == iris.FLOAT else native.lexical
        return native

    def entity(self, value: object, *, checked: bool = True) -> Entity:
        """A nested entity, as the model of its own class."""
        if not isinstance(value, Entity):
            if not is_document(value):
                raise ValueError("expected a nested entity")
            default = self._targets[0] if len(self._targets) == 1 else None
            value = Entity.from_document(value, default)
        if checked and self._targets and not value.may_be(*self._targets):
            raise ValueError(f"expected an entity of class {' or '.join(self._targets)}")
        return value

    def write(self, value: object) -> Json:
        """The JSON for a Python value that `read` gave."""
        if isinstance(value, RdfList):
            return {LIST: [self.write(item) for item in value.items]}
        entity = value if isinstance(value, Entity) else getattr(value, "entity", None)
        if isinstance(entity, Entity):
            return entity.to_json()
        if is_ref(value):
            iri = str(value)
            return iri if self.form.only_references else {"id": iri}
        return self.form.write(to_literal(value))

    def _reference(self, text: object, checked: bool) -> "Ref[Entity]":
        if checked and not self.form.references:
            raise ValueError("expected a plain value, not a reference")
        if not isinstance(text, str) or not iris.is_node(text):
            raise ValueError("expected an IRI or a CURIE")
        return Ref(expand(text))

    def _serialize(self, value: object, info: core_schema.SerializationInfo[object]) -> object:
        if info.mode_is_json():
            return self.write(value)
        entity = value if isinstance(value, Entity) else getattr(value, "entity", None)
        return entity.model_dump() if isinstance(entity, Entity) else value


class Reference(Values):
    """What `Ref["Supplier"]` stands for at run time."""

    def __init__(self, targets: str) -> None:
        super().__init__(ONLY_REFERENCES, targets)

    def read(self, value: object, *, checked: bool = True) -> object:
        if type(value) is str and "://" in value and iris.is_node(value):
            reference: Ref[Entity] = Ref(value)
            return reference
        return super().read(value, checked=checked)


@cache
def mixed(*datatypes: str, references: str | None = None) -> Values:
    """For a field whose values are of several kinds. A datatype may be under `xsd:` or `rdf:`."""
    parts = (each.partition(":") for each in datatypes)
    expanded = tuple(_PREFIXES.get(prefix, prefix + colon) + rest for prefix, colon, rest in parts)
    return Values(Form(expanded, references is not None), references or "")


T = TypeVar("T", bound=Entity)

if TYPE_CHECKING:
    Inlined: TypeAlias = Annotated[T, "nested"]
else:

    class Inlined(Values):
        """`Inlined["Step"]` is a `Step`, whose module loads only when a value needs it."""

        def __class_getitem__(cls, targets):
            return Annotated[Entity, cls(ONLY_REFERENCES, targets)]

        def read(self, value, *, checked=True):
            return self.entity(getattr(value, "entity", None) or value, checked=checked)
