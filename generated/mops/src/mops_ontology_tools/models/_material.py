"""The model of https://example.org/mops/Material."""

from .._runtime.models import xsd
from .._runtime.models.entity import Entity
from .._runtime.models.fields import optional, with_fields


@with_fields
class Material(Entity, frozen=True):
    """A chemical substance, or a part of one."""

    class_iri = "https://example.org/mops/Material"

    name: xsd.String | None = optional(None)
