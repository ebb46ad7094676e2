"""The model of https://example.org/traffic/Named."""

from pydantic import Field

from .._runtime.models import xsd
from .._runtime.models.entity import Entity, Types
from .._runtime.models.plural import Many


class Named(Entity, frozen=True):
    """Anything that people call by a name."""

    class_iri = "https://example.org/traffic/Named"

    type: Types = "Named"
    name: xsd.String = Field(description="The English name.")
    alias: Many[xsd.String] = ()
    chinese_name: xsd.String | None = Field(
        default=None,
        validation_alias="chineseName",
        serialization_alias="chineseName",
    )
