"""The model of https://example.org/mops/Reaction."""

from pydantic import Field

from .._runtime.models import xsd
from .._runtime.models.entity import Entity
from .._runtime.models.fields import with_fields


@with_fields
class Reaction(Entity, frozen=True):
    """Reaction"""

    class_iri = "https://example.org/mops/Reaction"

    name: xsd.String = Field()
