"""The model of https://example.org/traffic/Hospital."""

from typing import Annotated

from pydantic import Field

from .._runtime.models import xsd
from .._runtime.models.entity import Types
from ._named import Named


class Hospital(Named, frozen=True):
    """A hospital that serves a segment."""

    class_iri = "https://example.org/traffic/Hospital"

    type: Types = "Hospital"
    eta_minutes: Annotated[xsd.Integer, xsd.Facets(ge=0)] | None = Field(
        default=None,
        validation_alias="etaMinutes",
        serialization_alias="etaMinutes",
        description="How long it takes to reach the segment.",
    )
    trauma_care: xsd.Boolean | None = Field(
        default=None,
        validation_alias="traumaCare",
        serialization_alias="traumaCare",
    )
