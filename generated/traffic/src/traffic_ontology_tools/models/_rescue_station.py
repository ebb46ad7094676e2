"""The model of https://example.org/traffic/RescueStation."""

from typing import Annotated

from pydantic import Field

from .._runtime.models import xsd
from .._runtime.models.entity import Types
from ._named import Named


class RescueStation(Named, frozen=True):
    """A base of tow trucks."""

    class_iri = "https://example.org/traffic/RescueStation"

    type: Types = "RescueStation"
    available: xsd.Boolean | None = Field(
        default=None,
        description="Whether it has a crew free now.",
    )
    eta_minutes: Annotated[xsd.Integer, xsd.Facets(ge=0)] | None = Field(
        default=None,
        validation_alias="etaMinutes",
        serialization_alias="etaMinutes",
        description="How long it takes to reach the segment.",
    )
    heavy_towing: xsd.Boolean | None = Field(
        default=None,
        validation_alias="heavyTowing",
        serialization_alias="heavyTowing",
        description="Whether it can tow a heavy truck.",
    )
