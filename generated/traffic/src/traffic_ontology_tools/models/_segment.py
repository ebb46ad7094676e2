"""The model of https://example.org/traffic/Segment."""

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from .._runtime.models import xsd
from .._runtime.models.entity import Types
from .._runtime.models.plural import Many
from .._runtime.values.refs import Ref
from ._named import Named

if TYPE_CHECKING:
    from ._agency import Agency
    from ._camera import Camera
    from ._hospital import Hospital
    from ._junction import Junction
    from ._rescue_station import RescueStation
    from ._route import Route


class Segment(Named, frozen=True):
    """motorway segment: A stretch of motorway, in both directions."""

    class_iri = "https://example.org/traffic/Segment"
    checked_fields = frozenset({"type"})

    type: Types = "Segment"
    diversion: Many[Ref["Route"]] = ()
    end_km: xsd.Decimal | None = Field(
        default=None,
        validation_alias="endKm",
        serialization_alias="endKm",
    )
    has_camera: Many[Ref["Camera"]] = Field(
        default=(),
        validation_alias="hasCamera",
        serialization_alias="hasCamera",
    )
    has_junction: Many[Ref["Junction"]] = Field(
        default=(),
        validation_alias="hasJunction",
        serialization_alias="hasJunction",
    )
    lanes: Annotated[xsd.Integer, xsd.Facets(ge=1)] | None = Field(
        default=None,
        description="How many lanes it has each way.",
    )
    managed_by: Many[Ref["Agency"]] = Field(
        default=(),
        validation_alias="managedBy",
        serialization_alias="managedBy",
    )
    medical_coverage: Many[Ref["Hospital"]] = Field(
        default=(),
        validation_alias="medicalCoverage",
        serialization_alias="medicalCoverage",
    )
    rescue_coverage: Many[Ref["RescueStation"]] = Field(
        default=(),
        validation_alias="rescueCoverage",
        serialization_alias="rescueCoverage",
    )
    start_km: xsd.Decimal | None = Field(
        default=None,
        validation_alias="startKm",
        serialization_alias="startKm",
    )
