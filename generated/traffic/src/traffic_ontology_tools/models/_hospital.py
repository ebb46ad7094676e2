"""The model of https://example.org/traffic/Hospital."""

from typing import Annotated

from .._runtime.models import xsd
from .._runtime.models.fields import optional, with_fields
from ._named import Named


@with_fields
class Hospital(Named, frozen=True):
    """A hospital that serves a segment."""

    class_iri = "https://example.org/traffic/Hospital"

    eta_minutes: Annotated[xsd.Integer, xsd.Facets(ge=0)] | None = optional(
        None,
        key="etaMinutes",
        description="How long it takes to reach the segment.",
    )
    trauma_care: xsd.Boolean | None = optional(None, key="traumaCare")
