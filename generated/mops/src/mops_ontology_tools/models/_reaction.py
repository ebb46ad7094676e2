"""The model of https://example.org/mops/Reaction."""

from pydantic import Field

from .._runtime.models import xsd
from .._runtime.models.entity import Entity, Types


class Reaction(Entity, frozen=True):
    """Reaction"""

    class_iri = "https://example.org/mops/Reaction"

    type: Types = "Reaction"
    name: xsd.String = Field()
