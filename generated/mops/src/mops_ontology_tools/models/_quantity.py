"""The model of https://example.org/mops/Quantity."""

from pydantic import Field

from .._runtime.models import xsd
from .._runtime.models.entity import Entity
from .._runtime.models.fields import with_fields
from .._runtime.units.models import units_by_name


@with_fields
class Quantity(Entity, frozen=True):
    """A number with its unit."""

    class_iri = "https://example.org/mops/Quantity"
    _units = units_by_name()

    unit: xsd.String = Field()
    value: xsd.Decimal = Field()
