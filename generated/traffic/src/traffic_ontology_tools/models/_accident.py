"""The model of https://example.org/traffic/Accident."""

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from .._runtime.models import xsd
from .._runtime.models.fields import optional, with_fields
from .._runtime.values.refs import Ref
from ..datatypes import Direction
from ._named import Named

if TYPE_CHECKING:
    from ._segment import Segment


@with_fields
class Accident(Named, frozen=True):
    """A crash on a motorway. Whatever is not yet known of it is left out."""

    class_iri = "https://example.org/traffic/Accident"
    checked_fields = frozenset({"type"})

    code: xsd.String = Field(
        description="The incident number, such as INC-QY-20260811-001.",
    )
    occurred_on: Ref["Segment"] = Field(
        validation_alias="occurredOn",
        serialization_alias="occurredOn",
    )
    blocked_lanes: Annotated[xsd.Integer, xsd.Facets(ge=0)] | None = optional(
        None,
        key="blockedLanes",
    )
    direction: Direction | None = optional(None)
    hazardous_leak: xsd.Boolean | None = optional(None, key="hazardousLeak")
    heavy_truck: xsd.Boolean | None = optional(
        None,
        key="heavyTruck",
        description="Whether a heavy truck has to be moved.",
    )
    injured: Annotated[xsd.Integer, xsd.Facets(ge=0)] | None = optional(
        None,
        description="How many people are, or may be, hurt.",
    )
    km: xsd.Decimal | None = optional(None, description="The kilometre post.")
    spread_to_other_side: xsd.Boolean | None = optional(
        None,
        key="spreadToOtherSide",
        description="Whether the other direction is affected.",
    )
