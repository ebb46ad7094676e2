"""The model of https://example.org/traffic/Route."""

from typing import Annotated, Literal

from .._runtime.models import xsd
from .._runtime.models.fields import optional, with_fields
from ._named import Named


@with_fields
class Route(Named, frozen=True):
    """diversion route: A road that can take a segment's traffic."""

    class_iri = "https://example.org/traffic/Route"

    capacity_per_hour: Annotated[xsd.Integer, xsd.Facets(ge=0)] | None = optional(
        None,
        key="capacityPerHour",
        description="How many vehicles an hour it takes.",
    )
    status: Literal["available", "under construction", "closed"] | None = optional(None)
