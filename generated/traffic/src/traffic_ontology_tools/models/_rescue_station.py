"""The model of https://example.org/traffic/RescueStation."""

from typing import Annotated

from .._runtime.models import xsd
from .._runtime.models.fields import optional, with_fields
from ._named import Named


@with_fields
class RescueStation(Named, frozen=True):
    """A base of tow trucks."""

    class_iri = "https://example.org/traffic/RescueStation"

    available: xsd.Boolean | None = optional(
        None,
        description="Whether it has a crew free now.",
    )
    eta_minutes: Annotated[xsd.Integer, xsd.Facets(ge=0)] | None = optional(
        None,
        key="etaMinutes",
        description="How long it takes to reach the segment.",
    )
    heavy_towing: xsd.Boolean | None = optional(
        None,
        key="heavyTowing",
        description="Whether it can tow a heavy truck.",
    )
