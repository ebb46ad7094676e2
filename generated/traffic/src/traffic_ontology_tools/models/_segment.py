"""The model of https://example.org/traffic/Segment."""

from typing import TYPE_CHECKING, Annotated

from .._runtime.models import xsd
from .._runtime.models.fields import optional, with_fields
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


@with_fields
class Segment(Named, frozen=True):
    """motorway segment: A stretch of motorway, in both directions."""

    class_iri = "https://example.org/traffic/Segment"
    checked_fields = frozenset({"type"})

    diversion: Many[Ref["Route"]] = optional(())
    end_km: xsd.Decimal | None = optional(None, key="endKm")
    has_camera: Many[Ref["Camera"]] = optional((), key="hasCamera")
    has_junction: Many[Ref["Junction"]] = optional((), key="hasJunction")
    lanes: Annotated[xsd.Integer, xsd.Facets(ge=1)] | None = optional(
        None,
        description="How many lanes it has each way.",
    )
    managed_by: Many[Ref["Agency"]] = optional((), key="managedBy")
    medical_coverage: Many[Ref["Hospital"]] = optional((), key="medicalCoverage")
    rescue_coverage: Many[Ref["RescueStation"]] = optional((), key="rescueCoverage")
    start_km: xsd.Decimal | None = optional(None, key="startKm")
