"""The model of https://example.org/mops/Quantity."""

from pydantic import Field

from .._runtime.models import xsd
from .._runtime.models.entity import Entity, Types


class Quantity(Entity, frozen=True):
    """A number with its unit."""

    class_iri = "https://example.org/mops/Quantity"

    type: Types = "Quantity"
    unit: xsd.String = Field()
    value: xsd.Decimal = Field()
