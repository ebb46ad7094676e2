"""The business rules of Accident."""

from decimal import Decimal

from .._runtime.rules.arithmetic import divide, magnitude, subtract
from .._runtime.rules.book import Context, Subject, judge
from .._runtime.rules.kinds import Advise, Require, Rule, Select
from .._runtime.rules.outcomes import Outcome, shown
from .._runtime.rules.reader import Reader, to_entity, to_text
from .._runtime.rules.selection import Selection, Where
from .._runtime.rules.truth import Unknown, both, either

ACCIDENT = "https://example.org/traffic/Accident"
OCCURRED_ON = "https://example.org/traffic/occurredOn"
START_KM = "https://example.org/traffic/startKm"
KM = "https://example.org/traffic/km"
END_KM = "https://example.org/traffic/endKm"
BLOCKED_LANES = "https://example.org/traffic/blockedLanes"
LANES = "https://example.org/traffic/lanes"
HAS_CAMERA = "https://example.org/traffic/hasCamera"
ONLINE = "https://example.org/traffic/online"
HAS_JUNCTION = "https://example.org/traffic/hasJunction"
ENTRANCE = "https://example.org/traffic/entrance"
DIRECTION = "https://example.org/traffic/direction"
EXIT = "https://example.org/traffic/exit"
N_0_75 = Decimal("0.75")
HAZARDOUS_LEAK = "https://example.org/traffic/hazardousLeak"
SPREAD_TO_OTHER_SIDE = "https://example.org/traffic/spreadToOtherSide"
HEAVY_TRUCK = "https://example.org/traffic/heavyTruck"
RESCUE_COVERAGE = "https://example.org/traffic/rescueCoverage"
HEAVY_TOWING = "https://example.org/traffic/heavyTowing"
AVAILABLE = "https://example.org/traffic/available"
ETA_MINUTES = "https://example.org/traffic/etaMinutes"
INJURED = "https://example.org/traffic/injured"
MEDICAL_COVERAGE = "https://example.org/traffic/medicalCoverage"
TRAUMA_CARE = "https://example.org/traffic/traumaCare"
DIVERSION = "https://example.org/traffic/diversion"
STATUS = "https://example.org/traffic/status"


def _lies_on_segment_holds(read: Reader, self: str) -> bool:
    """self.occurred_on.start_km <= self.km <= self.occurred_on.end_km"""
    try:
        return (
            (
                read.number(read.entity(self, OCCURRED_ON), START_KM)
                <= read.number(self, KM)
            )
            and (
                read.number(self, KM)
                <= read.number(read.entity(self, OCCURRED_ON), END_KM)
            )
        )
    except Unknown:
        return both(
            lambda: (
                read.number(read.entity(self, OCCURRED_ON), START_KM)
                <= read.number(self, KM)
            ),
            lambda: (
                read.number(self, KM)
                <= read.number(read.entity(self, OCCURRED_ON), END_KM)
            ),
        )


def _lies_on_segment_hint(read: Reader, self: str) -> str:
    return (
        "give a km from "
        + shown(read.number(read.entity(self, OCCURRED_ON), START_KM))
        + " to "
        + shown(read.number(read.entity(self, OCCURRED_ON), END_KM))
        + ", or another segment"
    )


RULE_LIES_ON_SEGMENT = Require(
    name="Accident.lies_on_segment",
    on=ACCIDENT,
    text="An accident lies within its segment.",
    require=_lies_on_segment_holds,
    hint=_lies_on_segment_hint,
    path=OCCURRED_ON,
)


def accident_lies_on_segment(entity: Subject, graph: Context = None) -> Outcome:
    """An accident lies within its segment."""
    return judge(RULE_LIES_ON_SEGMENT, entity, graph)


enforce_lies_on_segment = RULE_LIES_ON_SEGMENT.check


def _lanes_exist_holds(read: Reader, self: str) -> bool:
    """self.blocked_lanes <= self.occurred_on.lanes"""
    return (
        read.integer(self, BLOCKED_LANES)
        <= read.integer(read.entity(self, OCCURRED_ON), LANES)
    )


def _lanes_exist_hint(read: Reader, self: str) -> str:
    return "change the data so that self.blocked_lanes <= self.occurred_on.lanes"


RULE_LANES_EXIST = Require(
    name="Accident.lanes_exist",
    on=ACCIDENT,
    text="An accident blocks no more lanes than its segment has.",
    require=_lanes_exist_holds,
    hint=_lanes_exist_hint,
    path=BLOCKED_LANES,
)


def accident_lanes_exist(entity: Subject, graph: Context = None) -> Outcome:
    """An accident blocks no more lanes than its segment has."""
    return judge(RULE_LANES_EXIST, entity, graph)


enforce_lanes_exist = RULE_LANES_EXIST.check


def _verify_with_cameras_among(read: Reader, self: str) -> list[str]:
    """self.occurred_on.has_camera"""
    return read.all(read.entity(self, OCCURRED_ON), HAS_CAMERA, to_entity)


def _verify_with_cameras_where(read: Reader, self: str, it: str) -> bool:
    """it.online"""
    return read.boolean(it, ONLINE)


def _verify_with_cameras_reason(read: Reader, self: str, it: str) -> str:
    return "It is offline."


def _verify_with_cameras_where_2(read: Reader, self: str, it: str) -> bool:
    """abs(it.km - self.km) <= 3"""
    return magnitude(subtract(read.number(it, KM), read.number(self, KM))) <= 3


def _verify_with_cameras_reason_2(read: Reader, self: str, it: str) -> str:
    return (
        "It is "
        + shown(magnitude(subtract(read.number(it, KM), read.number(self, KM))))
        + " km away."
    )


RULE_VERIFY_WITH_CAMERAS = Select(
    name="Accident.verify_with_cameras",
    on=ACCIDENT,
    text="Verify the report with the online cameras within 3 km.",
    source="Incident manual, 2.1",
    select=_verify_with_cameras_among,
    by=Selection(
        where=[
            Where("it.online", _verify_with_cameras_where, _verify_with_cameras_reason),
            Where(
                "abs(it.km - self.km) <= 3",
                _verify_with_cameras_where_2,
                _verify_with_cameras_reason_2,
            ),
        ],
    ),
)


def accident_verify_with_cameras(entity: Subject, graph: Context = None) -> Outcome:
    """Verify the report with the online cameras within 3 km.

    Source: Incident manual, 2.1
    """
    return judge(RULE_VERIFY_WITH_CAMERAS, entity, graph)


def _control_entrance_among(read: Reader, self: str) -> list[str]:
    """self.occurred_on.has_junction"""
    return read.all(read.entity(self, OCCURRED_ON), HAS_JUNCTION, to_entity)


def _control_entrance_where(read: Reader, self: str, it: str) -> bool:
    """it.entrance"""
    return read.boolean(it, ENTRANCE)


def _control_entrance_reason(read: Reader, self: str, it: str) -> str:
    return "It has no entrance."


def _control_entrance_where_2(read: Reader, self: str, it: str) -> bool:
    """it.km < self.km if self.direction == "northbound" else it.km > self.km"""
    return (
        (read.number(it, KM) < read.number(self, KM))
        if (read.one(self, DIRECTION, to_text) == "northbound")
        else (read.number(it, KM) > read.number(self, KM))
    )


def _control_entrance_reason_2(read: Reader, self: str, it: str) -> str:
    return "It is not upstream."


def _control_entrance_order(read: Reader, self: str, it: str) -> tuple[object, ...]:
    """abs(it.km - self.km)"""
    return (magnitude(subtract(read.number(it, KM), read.number(self, KM))),)


RULE_CONTROL_ENTRANCE = Select(
    name="Accident.control_entrance",
    on=ACCIDENT,
    text="Hold traffic at the nearest entrance upstream.",
    source="Incident manual, 3.1",
    select=_control_entrance_among,
    by=Selection(
        where=[
            Where("it.entrance", _control_entrance_where, _control_entrance_reason),
            Where(
                "it.km < self.km if self.direction == \"northbound\" else it.km > self.km",
                _control_entrance_where_2,
                _control_entrance_reason_2,
            ),
        ],
        order_by=_control_entrance_order,
        order="abs(it.km - self.km)",
        keep=1,
    ),
)


def accident_control_entrance(entity: Subject, graph: Context = None) -> Outcome:
    """Hold traffic at the nearest entrance upstream.

    Source: Incident manual, 3.1
    """
    return judge(RULE_CONTROL_ENTRANCE, entity, graph)


def _guide_to_exit_among(read: Reader, self: str) -> list[str]:
    """self.occurred_on.has_junction"""
    return read.all(read.entity(self, OCCURRED_ON), HAS_JUNCTION, to_entity)


def _guide_to_exit_where(read: Reader, self: str, it: str) -> bool:
    """it.exit"""
    return read.boolean(it, EXIT)


def _guide_to_exit_reason(read: Reader, self: str, it: str) -> str:
    return "It has no exit."


def _guide_to_exit_where_2(read: Reader, self: str, it: str) -> bool:
    """it.km > self.km if self.direction == "northbound" else it.km < self.km"""
    return (
        (read.number(it, KM) > read.number(self, KM))
        if (read.one(self, DIRECTION, to_text) == "northbound")
        else (read.number(it, KM) < read.number(self, KM))
    )


def _guide_to_exit_reason_2(read: Reader, self: str, it: str) -> str:
    return "It is not downstream."


def _guide_to_exit_order(read: Reader, self: str, it: str) -> tuple[object, ...]:
    """abs(it.km - self.km)"""
    return (magnitude(subtract(read.number(it, KM), read.number(self, KM))),)


RULE_GUIDE_TO_EXIT = Select(
    name="Accident.guide_to_exit",
    on=ACCIDENT,
    text="Clear traffic through the nearest exit downstream.",
    source="Incident manual, 3.2",
    select=_guide_to_exit_among,
    by=Selection(
        where=[
            Where("it.exit", _guide_to_exit_where, _guide_to_exit_reason),
            Where(
                "it.km > self.km if self.direction == \"northbound\" else it.km < self.km",
                _guide_to_exit_where_2,
                _guide_to_exit_reason_2,
            ),
        ],
        order_by=_guide_to_exit_order,
        order="abs(it.km - self.km)",
        keep=1,
    ),
)


def accident_guide_to_exit(entity: Subject, graph: Context = None) -> Outcome:
    """Clear traffic through the nearest exit downstream.

    Source: Incident manual, 3.2
    """
    return judge(RULE_GUIDE_TO_EXIT, entity, graph)


def _close_one_direction_when(read: Reader, self: str) -> bool:
    """self.blocked_lanes / self.occurred_on.lanes >= 0.75"""
    return (
        divide(
            read.integer(self, BLOCKED_LANES),
            read.integer(read.entity(self, OCCURRED_ON), LANES),
        )
        >= N_0_75
    )


def _close_one_direction_advice(read: Reader, self: str) -> str:
    return "Close the " + read.one(self, DIRECTION, to_text) + " side for now."


RULE_CLOSE_ONE_DIRECTION = Advise(
    name="Accident.close_one_direction",
    on=ACCIDENT,
    text="Close the affected direction when three quarters of its lanes are blocked.",
    source="Incident manual, 4.2",
    when=_close_one_direction_when,
    advise=_close_one_direction_advice,
)


def accident_close_one_direction(entity: Subject, graph: Context = None) -> Outcome:
    """Close the affected direction when three quarters of its lanes are blocked.

    Source: Incident manual, 4.2
    """
    return judge(RULE_CLOSE_ONE_DIRECTION, entity, graph)


def _close_both_directions_when(read: Reader, self: str) -> bool:
    """self.hazardous_leak or self.spread_to_other_side"""
    try:
        return (
            read.boolean(self, HAZARDOUS_LEAK)
            or read.boolean(self, SPREAD_TO_OTHER_SIDE)
        )
    except Unknown:
        return either(
            lambda: read.boolean(self, HAZARDOUS_LEAK),
            lambda: read.boolean(self, SPREAD_TO_OTHER_SIDE),
        )


def _close_both_directions_advice(read: Reader, self: str) -> str:
    return "Close both directions."


RULE_CLOSE_BOTH_DIRECTIONS = Advise(
    name="Accident.close_both_directions",
    on=ACCIDENT,
    text="Close both directions only on a hazardous leak, or if the accident spreads to the other side.",
    source="Incident manual, 4.3",
    when=_close_both_directions_when,
    advise=_close_both_directions_advice,
)


def accident_close_both_directions(entity: Subject, graph: Context = None) -> Outcome:
    """Close both directions only on a hazardous leak, or if the accident spreads to the
    other side.

    Source: Incident manual, 4.3
    """
    return judge(RULE_CLOSE_BOTH_DIRECTIONS, entity, graph)


def _choose_rescue_when(read: Reader, self: str) -> bool:
    """self.heavy_truck"""
    return read.boolean(self, HEAVY_TRUCK)


def _choose_rescue_among(read: Reader, self: str) -> list[str]:
    """self.occurred_on.rescue_coverage"""
    return read.all(read.entity(self, OCCURRED_ON), RESCUE_COVERAGE, to_entity)


def _choose_rescue_where(read: Reader, self: str, it: str) -> bool:
    """it.heavy_towing"""
    return read.boolean(it, HEAVY_TOWING)


def _choose_rescue_where_2(read: Reader, self: str, it: str) -> bool:
    """it.available"""
    return read.boolean(it, AVAILABLE)


def _choose_rescue_order(read: Reader, self: str, it: str) -> tuple[object, ...]:
    """it.eta_minutes"""
    return (read.integer(it, ETA_MINUTES),)


RULE_CHOOSE_RESCUE = Select(
    name="Accident.choose_rescue",
    on=ACCIDENT,
    text="A heavy truck needs an available station that can tow it; the quickest wins.",
    source="Incident manual, 5.1",
    when=_choose_rescue_when,
    select=_choose_rescue_among,
    by=Selection(
        where=[
            Where("it.heavy_towing", _choose_rescue_where),
            Where("it.available", _choose_rescue_where_2),
        ],
        order_by=_choose_rescue_order,
        order="it.eta_minutes",
        keep=1,
    ),
)


def accident_choose_rescue(entity: Subject, graph: Context = None) -> Outcome:
    """A heavy truck needs an available station that can tow it; the quickest wins.

    Source: Incident manual, 5.1
    """
    return judge(RULE_CHOOSE_RESCUE, entity, graph)


def _choose_hospital_when(read: Reader, self: str) -> bool:
    """self.injured > 0"""
    return read.integer(self, INJURED) > 0


def _choose_hospital_among(read: Reader, self: str) -> list[str]:
    """self.occurred_on.medical_coverage"""
    return read.all(read.entity(self, OCCURRED_ON), MEDICAL_COVERAGE, to_entity)


def _choose_hospital_where(read: Reader, self: str, it: str) -> bool:
    """it.trauma_care"""
    return read.boolean(it, TRAUMA_CARE)


def _choose_hospital_order(read: Reader, self: str, it: str) -> tuple[object, ...]:
    """it.eta_minutes"""
    return (read.integer(it, ETA_MINUTES),)


RULE_CHOOSE_HOSPITAL = Select(
    name="Accident.choose_hospital",
    on=ACCIDENT,
    text="Injuries need trauma care; the quickest wins.",
    source="Incident manual, 5.2",
    when=_choose_hospital_when,
    select=_choose_hospital_among,
    by=Selection(
        where=[
            Where("it.trauma_care", _choose_hospital_where),
        ],
        order_by=_choose_hospital_order,
        order="it.eta_minutes",
        keep=1,
    ),
)


def accident_choose_hospital(entity: Subject, graph: Context = None) -> Outcome:
    """Injuries need trauma care; the quickest wins.

    Source: Incident manual, 5.2
    """
    return judge(RULE_CHOOSE_HOSPITAL, entity, graph)


def _choose_diversions_among(read: Reader, self: str) -> list[str]:
    """self.occurred_on.diversion"""
    return read.all(read.entity(self, OCCURRED_ON), DIVERSION, to_entity)


def _choose_diversions_where(read: Reader, self: str, it: str) -> bool:
    """it.status == "available"
    """
    return read.one(it, STATUS, to_text) == "available"


RULE_CHOOSE_DIVERSIONS = Select(
    name="Accident.choose_diversions",
    on=ACCIDENT,
    text="Divert only onto available routes.",
    source="Incident manual, 6.1",
    select=_choose_diversions_among,
    by=Selection(
        where=[
            Where("it.status == \"available\"", _choose_diversions_where),
        ],
    ),
)


def accident_choose_diversions(entity: Subject, graph: Context = None) -> Outcome:
    """Divert only onto available routes.

    Source: Incident manual, 6.1
    """
    return judge(RULE_CHOOSE_DIVERSIONS, entity, graph)


RULE_INFORM_THE_PUBLIC = Rule(
    name="Accident.inform_the_public",
    on=ACCIDENT,
    text="Use judgment about a public notice.",
)


def accident_inform_the_public(entity: Subject, graph: Context = None) -> Outcome:
    """Use judgment about a public notice."""
    return judge(RULE_INFORM_THE_PUBLIC, entity, graph)
