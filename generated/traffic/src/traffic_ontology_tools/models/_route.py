"""The model of https://example.org/traffic/Route."""

from typing import Annotated, Literal

from pydantic import Field

from .._runtime.models import xsd
from .._runtime.models.entity import Types
from ._named import Named


class Route(Named, frozen=True):
    """diversion route: A road that can take a segment's traffic."""

    class_iri = "https://example.org/traffic/Route"

    type: Types = "Route"
    capacity_per_hour: Annotated[xsd.Integer, xsd.Facets(ge=0)] | None = Field(
        default=None,
        validation_alias="capacityPerHour",
        serialization_alias="capacityPerHour",
        description="How many vehicles an hour it takes.",
    )
    status: Literal["available", "under construction", "closed"] | None = None
