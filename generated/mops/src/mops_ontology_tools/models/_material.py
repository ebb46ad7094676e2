"""The model of https://example.org/mops/Material."""

from .._runtime.models import xsd
from .._runtime.models.entity import Entity, Types


class Material(Entity, frozen=True):
    """A chemical substance, or a part of one."""

    class_iri = "https://example.org/mops/Material"

    type: Types = "Material"
    name: xsd.String | None = None
