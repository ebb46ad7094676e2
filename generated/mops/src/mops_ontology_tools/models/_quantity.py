"""The model of https://example.org/mops/Quantity."""

from pydantic import Field

from .._runtime.models import xsd
from .._runtime.models.entity import Entity, Types
from .._runtime.units.models import units_by_name


class Quantity(Entity, frozen=True):
    """A number with its unit."""

    class_iri = "https://example.org/mops/Quantity"
    _units = units_by_name()

    type: Types = "Quantity"
    unit: xsd.String = Field()
    value: xsd.Decimal = Field()
