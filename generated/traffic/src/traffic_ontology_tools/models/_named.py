"""The model of https://example.org/traffic/Named."""

from pydantic import Field

from .._runtime.models import xsd
from .._runtime.models.entity import Entity
from .._runtime.models.fields import optional, with_fields
from .._runtime.models.plural import Many


@with_fields
class Named(Entity, frozen=True):
    """Anything that people call by a name."""

    class_iri = "https://example.org/traffic/Named"

    name: xsd.String = Field(description="The English name.")
    alias: Many[xsd.String] = optional(())
    chinese_name: xsd.String | None = optional(None, key="chineseName")
