"""The model of https://example.org/traffic/Accident."""

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from .._runtime.models import xsd
from .._runtime.models.entity import Types
from .._runtime.values.refs import Ref
from ..datatypes import Direction
from ._named import Named

if TYPE_CHECKING:
    from ._segment import Segment


class Accident(Named, frozen=True):
    """A crash on a motorway. Whatever is not yet known of it is left out."""

    class_iri = "https://example.org/traffic/Accident"
    checked_fields = frozenset({"type"})

    type: Types = "Accident"
    code: xsd.String = Field(
        description="The incident number, such as INC-QY-20260811-001.",
    )
    occurred_on: Ref["Segment"] = Field(
        validation_alias="occurredOn",
        serialization_alias="occurredOn",
    )
    blocked_lanes: Annotated[xsd.Integer, xsd.Facets(ge=0)] | None = Field(
        default=None,
        validation_alias="blockedLanes",
        serialization_alias="blockedLanes",
    )
    direction: Direction | None = None
    hazardous_leak: xsd.Boolean | None = Field(
        default=None,
        validation_alias="hazardousLeak",
        serialization_alias="hazardousLeak",
    )
    heavy_truck: xsd.Boolean | None = Field(
        default=None,
        validation_alias="heavyTruck",
        serialization_alias="heavyTruck",
        description="Whether a heavy truck has to be moved.",
    )
    injured: Annotated[xsd.Integer, xsd.Facets(ge=0)] | None = Field(
        default=None,
        description="How many people are, or may be, hurt.",
    )
    km: xsd.Decimal | None = Field(default=None, description="The kilometre post.")
    spread_to_other_side: xsd.Boolean | None = Field(
        default=None,
        validation_alias="spreadToOtherSide",
        serialization_alias="spreadToOtherSide",
        description="Whether the other direction is affected.",
    )
