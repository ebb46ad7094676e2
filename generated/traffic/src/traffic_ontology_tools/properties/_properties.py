"""Typed access to each property, on any entity."""

from typing import TYPE_CHECKING, Literal

from .._runtime.models import xsd
from .._runtime.models.properties import Property
from .._runtime.values.refs import Ref
from ..datatypes import Direction

if TYPE_CHECKING:
    from ..models import (
        Agency,
        Camera,
        Hospital,
        Junction,
        RescueStation,
        Route,
        Segment,
    )

alias: Property[xsd.String] = Property("https://example.org/traffic/alias")

available: Property[xsd.Boolean] = Property("https://example.org/traffic/available")
"""Whether it has a crew free now."""

blocked_lanes: Property[xsd.Integer] = Property(
    "https://example.org/traffic/blockedLanes",
)

capacity_per_hour: Property[xsd.Integer] = Property(
    "https://example.org/traffic/capacityPerHour",
)
"""How many vehicles an hour it takes."""

chinese_name: Property[xsd.String] = Property("https://example.org/traffic/chineseName")

code: Property[xsd.String] = Property("https://example.org/traffic/code")
"""The incident number, such as INC-QY-20260811-001."""

direction: Property[Direction] = Property("https://example.org/traffic/direction")

diversion: Property[Ref["Route"]] = Property("https://example.org/traffic/diversion")

end_km: Property[xsd.Decimal] = Property("https://example.org/traffic/endKm")

entrance: Property[xsd.Boolean] = Property("https://example.org/traffic/entrance")
"""Whether traffic can join here."""

eta_minutes: Property[xsd.Integer] = Property("https://example.org/traffic/etaMinutes")
"""How long it takes to reach the segment."""

exit: Property[xsd.Boolean] = Property("https://example.org/traffic/exit")
"""Whether traffic can leave here."""

has_camera: Property[Ref["Camera"]] = Property("https://example.org/traffic/hasCamera")

has_junction: Property[Ref["Junction"]] = Property(
    "https://example.org/traffic/hasJunction",
)

hazardous_leak: Property[xsd.Boolean] = Property(
    "https://example.org/traffic/hazardousLeak",
)

heavy_towing: Property[xsd.Boolean] = Property(
    "https://example.org/traffic/heavyTowing",
)
"""Whether it can tow a heavy truck."""

heavy_truck: Property[xsd.Boolean] = Property("https://example.org/traffic/heavyTruck")
"""Whether a heavy truck has to be moved."""

injured: Property[xsd.Integer] = Property("https://example.org/traffic/injured")
"""How many people are, or may be, hurt."""

km: Property[xsd.Decimal] = Property("https://example.org/traffic/km")
"""The kilometre post."""

lanes: Property[xsd.Integer] = Property("https://example.org/traffic/lanes")
"""How many lanes it has each way."""

managed_by: Property[Ref["Agency"]] = Property("https://example.org/traffic/managedBy")

medical_coverage: Property[Ref["Hospital"]] = Property(
    "https://example.org/traffic/medicalCoverage",
)

name: Property[xsd.String] = Property("https://example.org/traffic/name")
"""The English name."""

occurred_on: Property[Ref["Segment"]] = Property(
    "https://example.org/traffic/occurredOn",
)

online: Property[xsd.Boolean] = Property("https://example.org/traffic/online")

rescue_coverage: Property[Ref["RescueStation"]] = Property(
    "https://example.org/traffic/rescueCoverage",
)

spread_to_other_side: Property[xsd.Boolean] = Property(
    "https://example.org/traffic/spreadToOtherSide",
)
"""Whether the other direction is affected."""

start_km: Property[xsd.Decimal] = Property("https://example.org/traffic/startKm")

status: Property[Literal["available", "under construction", "closed"]] = Property(
    "https://example.org/traffic/status",
)

trauma_care: Property[xsd.Boolean] = Property("https://example.org/traffic/traumaCare")
