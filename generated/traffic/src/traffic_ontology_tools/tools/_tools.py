"""A typed callable for each tool, with its `definition` and a `handler` hook."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from .. import models
from .._runtime.models import xsd
from .._runtime.tools.calls import CreateTool, ValidateTool, link, update
from .._runtime.values.forms import Document
from .._runtime.values.refs import Ref
from ..datatypes import Direction

if TYPE_CHECKING:
    from ..models import (
        Accident,
        Agency,
        Camera,
        Hospital,
        Junction,
        Named,
        RescueStation,
        Route,
        Segment,
    )

create_Accident = CreateTool("create_Accident", lambda: models.Accident)
"""Create an Accident. A crash on a motorway. Whatever is not yet known of it is left
out.
"""

create_Agency = CreateTool("create_Agency", lambda: models.Agency)
"""Create an Agency. A body that is responsible for a segment."""

create_Camera = CreateTool("create_Camera", lambda: models.Camera)
"""Create a Camera. A roadside camera."""

create_Hospital = CreateTool("create_Hospital", lambda: models.Hospital)
"""Create a Hospital. A hospital that serves a segment."""

create_Junction = CreateTool("create_Junction", lambda: models.Junction)
"""Create a Junction. A toll station or an interchange."""

create_Named = CreateTool("create_Named", lambda: models.Named)
"""Create a Named. Anything that people call by a name."""

create_RescueStation = CreateTool("create_RescueStation", lambda: models.RescueStation)
"""Create a RescueStation. A base of tow trucks."""

create_Route = CreateTool("create_Route", lambda: models.Route)
"""Create a Route. A road that can take a segment's traffic."""

create_Segment = CreateTool("create_Segment", lambda: models.Segment)
"""Create a Segment. A stretch of motorway, in both directions."""


@link("https://example.org/traffic/diversion")
def link_diversion(*, subject: Ref["Segment"], object: Ref["Route"]) -> None:
    """Add one diversion link between two entities."""


@link("https://example.org/traffic/hasCamera")
def link_hasCamera(*, subject: Ref["Segment"], object: Ref["Camera"]) -> None:
    """Add one hasCamera link between two entities."""


@link("https://example.org/traffic/hasJunction")
def link_hasJunction(*, subject: Ref["Segment"], object: Ref["Junction"]) -> None:
    """Add one hasJunction link between two entities."""


@link("https://example.org/traffic/managedBy")
def link_managedBy(*, subject: Ref["Segment"], object: Ref["Agency"]) -> None:
    """Add one managedBy link between two entities."""


@link("https://example.org/traffic/medicalCoverage")
def link_medicalCoverage(*, subject: Ref["Segment"], object: Ref["Hospital"]) -> None:
    """Add one medicalCoverage link between two entities."""


@link("https://example.org/traffic/occurredOn")
def link_occurredOn(*, subject: Ref["Accident"], object: Ref["Segment"]) -> None:
    """Add one occurredOn link between two entities."""


@link("https://example.org/traffic/rescueCoverage")
def link_rescueCoverage(
    *,
    subject: Ref["Segment"],
    object: Ref["RescueStation"],
) -> None:
    """Add one rescueCoverage link between two entities."""


@update(
    "https://example.org/traffic/blockedLanes",
    "https://example.org/traffic/Accident",
)
def update_Accident_blockedLanes(
    *,
    id: Ref["Accident"],
    value: xsd.Integer | None = None,
) -> None:
    """Replace the blockedLanes of an Accident."""


@update("https://example.org/traffic/code", "https://example.org/traffic/Accident")
def update_Accident_code(*, id: Ref["Accident"], value: xsd.String) -> None:
    """Replace the code of an Accident. The incident number, such as INC-QY-20260811-001."""


@update("https://example.org/traffic/direction", "https://example.org/traffic/Accident")
def update_Accident_direction(
    *,
    id: Ref["Accident"],
    value: Direction | None = None,
) -> None:
    """Replace the direction of an Accident."""


@update(
    "https://example.org/traffic/hazardousLeak",
    "https://example.org/traffic/Accident",
)
def update_Accident_hazardousLeak(
    *,
    id: Ref["Accident"],
    value: xsd.Boolean | None = None,
) -> None:
    """Replace the hazardousLeak of an Accident."""


@update("https://example.org/traffic/heavyTruck", "https://example.org/traffic/Accident")
def update_Accident_heavyTruck(
    *,
    id: Ref["Accident"],
    value: xsd.Boolean | None = None,
) -> None:
    """Replace the heavyTruck of an Accident. Whether a heavy truck has to be moved."""


@update("https://example.org/traffic/injured", "https://example.org/traffic/Accident")
def update_Accident_injured(
    *,
    id: Ref["Accident"],
    value: xsd.Integer | None = None,
) -> None:
    """Replace the injured of an Accident. How many people are, or may be, hurt."""


@update("https://example.org/traffic/km", "https://example.org/traffic/Accident")
def update_Accident_km(
    *,
    id: Ref["Accident"],
    value: xsd.Decimal | None = None,
) -> None:
    """Replace the km of an Accident. The kilometre post."""


@update("https://example.org/traffic/occurredOn", "https://example.org/traffic/Accident")
def update_Accident_occurredOn(*, id: Ref["Accident"], value: Ref["Segment"]) -> None:
    """Replace the occurredOn of an Accident."""


@update(
    "https://example.org/traffic/spreadToOtherSide",
    "https://example.org/traffic/Accident",
)
def update_Accident_spreadToOtherSide(
    *,
    id: Ref["Accident"],
    value: xsd.Boolean | None = None,
) -> None:
    """Replace the spreadToOtherSide of an Accident. Whether the other direction is
    affected.
    """


@update("https://example.org/traffic/km", "https://example.org/traffic/Camera")
def update_Camera_km(*, id: Ref["Camera"], value: xsd.Decimal | None = None) -> None:
    """Replace the km of a Camera. The kilometre post."""


@update("https://example.org/traffic/online", "https://example.org/traffic/Camera")
def update_Camera_online(
    *,
    id: Ref["Camera"],
    value: xsd.Boolean | None = None,
) -> None:
    """Replace the online of a Camera."""


@update("https://example.org/traffic/etaMinutes", "https://example.org/traffic/Hospital")
def update_Hospital_etaMinutes(
    *,
    id: Ref["Hospital"],
    value: xsd.Integer | None = None,
) -> None:
    """Replace the etaMinutes of a Hospital. How long it takes to reach the segment."""


@update("https://example.org/traffic/traumaCare", "https://example.org/traffic/Hospital")
def update_Hospital_traumaCare(
    *,
    id: Ref["Hospital"],
    value: xsd.Boolean | None = None,
) -> None:
    """Replace the traumaCare of a Hospital."""


@update("https://example.org/traffic/entrance", "https://example.org/traffic/Junction")
def update_Junction_entrance(
    *,
    id: Ref["Junction"],
    value: xsd.Boolean | None = None,
) -> None:
    """Replace the entrance of a Junction. Whether traffic can join here."""


@update("https://example.org/traffic/exit", "https://example.org/traffic/Junction")
def update_Junction_exit(
    *,
    id: Ref["Junction"],
    value: xsd.Boolean | None = None,
) -> None:
    """Replace the exit of a Junction. Whether traffic can leave here."""


@update("https://example.org/traffic/km", "https://example.org/traffic/Junction")
def update_Junction_km(
    *,
    id: Ref["Junction"],
    value: xsd.Decimal | None = None,
) -> None:
    """Replace the km of a Junction. The kilometre post."""


@update("https://example.org/traffic/alias", "https://example.org/traffic/Named")
def update_Named_alias(*, id: Ref["Named"], value: Sequence[xsd.String] = ()) -> None:
    """Replace the alias of a Named."""


@update("https://example.org/traffic/chineseName", "https://example.org/traffic/Named")
def update_Named_chineseName(
    *,
    id: Ref["Named"],
    value: xsd.String | None = None,
) -> None:
    """Replace the chineseName of a Named."""


@update("https://example.org/traffic/name", "https://example.org/traffic/Named")
def update_Named_name(*, id: Ref["Named"], value: xsd.String) -> None:
    """Replace the name of a Named. The English name."""


@update(
    "https://example.org/traffic/available",
    "https://example.org/traffic/RescueStation",
)
def update_RescueStation_available(
    *,
    id: Ref["RescueStation"],
    value: xsd.Boolean | None = None,
) -> None:
    """Replace the available of a RescueStation. Whether it has a crew free now."""


@update(
    "https://example.org/traffic/etaMinutes",
    "https://example.org/traffic/RescueStation",
)
def update_RescueStation_etaMinutes(
    *,
    id: Ref["RescueStation"],
    value: xsd.Integer | None = None,
) -> None:
    """Replace the etaMinutes of a RescueStation. How long it takes to reach the segment."""


@update(
    "https://example.org/traffic/heavyTowing",
    "https://example.org/traffic/RescueStation",
)
def update_RescueStation_heavyTowing(
    *,
    id: Ref["RescueStation"],
    value: xsd.Boolean | None = None,
) -> None:
    """Replace the heavyTowing of a RescueStation. Whether it can tow a heavy truck."""


@update(
    "https://example.org/traffic/capacityPerHour",
    "https://example.org/traffic/Route",
)
def update_Route_capacityPerHour(
    *,
    id: Ref["Route"],
    value: xsd.Integer | None = None,
) -> None:
    """Replace the capacityPerHour of a Route. How many vehicles an hour it takes."""


@update("https://example.org/traffic/status", "https://example.org/traffic/Route")
def update_Route_status(
    *,
    id: Ref["Route"],
    value: Literal["available", "under construction", "closed"] | None = None,
) -> None:
    """Replace the status of a Route."""


@update("https://example.org/traffic/diversion", "https://example.org/traffic/Segment")
def update_Segment_diversion(
    *,
    id: Ref["Segment"],
    value: Sequence[Ref["Route"]] = (),
) -> None:
    """Replace the diversion of a Segment."""


@update("https://example.org/traffic/endKm", "https://example.org/traffic/Segment")
def update_Segment_endKm(
    *,
    id: Ref["Segment"],
    value: xsd.Decimal | None = None,
) -> None:
    """Replace the endKm of a Segment."""


@update("https://example.org/traffic/hasCamera", "https://example.org/traffic/Segment")
def update_Segment_hasCamera(
    *,
    id: Ref["Segment"],
    value: Sequence[Ref["Camera"]] = (),
) -> None:
    """Replace the hasCamera of a Segment."""


@update("https://example.org/traffic/hasJunction", "https://example.org/traffic/Segment")
def update_Segment_hasJunction(
    *,
    id: Ref["Segment"],
    value: Sequence[Ref["Junction"]] = (),
) -> None:
    """Replace the hasJunction of a Segment."""


@update("https://example.org/traffic/lanes", "https://example.org/traffic/Segment")
def update_Segment_lanes(
    *,
    id: Ref["Segment"],
    value: xsd.Integer | None = None,
) -> None:
    """Replace the lanes of a Segment. How many lanes it has each way."""


@update("https://example.org/traffic/managedBy", "https://example.org/traffic/Segment")
def update_Segment_managedBy(
    *,
    id: Ref["Segment"],
    value: Sequence[Ref["Agency"]] = (),
) -> None:
    """Replace the managedBy of a Segment."""


@update(
    "https://example.org/traffic/medicalCoverage",
    "https://example.org/traffic/Segment",
)
def update_Segment_medicalCoverage(
    *,
    id: Ref["Segment"],
    value: Sequence[Ref["Hospital"]] = (),
) -> None:
    """Replace the medicalCoverage of a Segment."""


@update(
    "https://example.org/traffic/rescueCoverage",
    "https://example.org/traffic/Segment",
)
def update_Segment_rescueCoverage(
    *,
    id: Ref["Segment"],
    value: Sequence[Ref["RescueStation"]] = (),
) -> None:
    """Replace the rescueCoverage of a Segment."""


@update("https://example.org/traffic/startKm", "https://example.org/traffic/Segment")
def update_Segment_startKm(
    *,
    id: Ref["Segment"],
    value: xsd.Decimal | None = None,
) -> None:
    """Replace the startKm of a Segment."""


@ValidateTool
def validate_instance(*, class_name: str, data: Document) -> None:
    """Check an entity's own values against its class, and write nothing."""
