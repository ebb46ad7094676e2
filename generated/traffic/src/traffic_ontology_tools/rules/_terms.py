"""The ontology's constraints, as code."""

from collections.abc import Sequence

from .._runtime.checking.checker import Checker
from .._runtime.values.terms import (
    Literal,
    Term,
    as_decimal,
    as_integer,
    as_string,
    as_text,
)

AGENCY = "https://example.org/traffic/Agency"
CAMERA = "https://example.org/traffic/Camera"
HOSPITAL = "https://example.org/traffic/Hospital"
JUNCTION = "https://example.org/traffic/Junction"
RESCUE_STATION = "https://example.org/traffic/RescueStation"
ROUTE = "https://example.org/traffic/Route"
SEGMENT = "https://example.org/traffic/Segment"
OCCURRED_ON = "https://example.org/traffic/occurredOn"
CODE = "https://example.org/traffic/code"
ACCIDENT = "https://example.org/traffic/Accident"
NAME = "https://example.org/traffic/name"
NAMED = "https://example.org/traffic/Named"
ALIAS = "https://example.org/traffic/alias"
AVAILABLE = "https://example.org/traffic/available"
BOOLEAN = "http://www.w3.org/2001/XMLSchema#boolean"
BLOCKED_LANES = "https://example.org/traffic/blockedLanes"
CAPACITY_PER_HOUR = "https://example.org/traffic/capacityPerHour"
CHINESE_NAME = "https://example.org/traffic/chineseName"
DIRECTION = "https://example.org/traffic/direction"
ALLOWED = frozenset({Literal("northbound"), Literal("southbound")})
DIVERSION = "https://example.org/traffic/diversion"
END_KM = "https://example.org/traffic/endKm"
ENTRANCE = "https://example.org/traffic/entrance"
ETA_MINUTES = "https://example.org/traffic/etaMinutes"
EXIT = "https://example.org/traffic/exit"
HAS_CAMERA = "https://example.org/traffic/hasCamera"
HAS_JUNCTION = "https://example.org/traffic/hasJunction"
HAZARDOUS_LEAK = "https://example.org/traffic/hazardousLeak"
HEAVY_TOWING = "https://example.org/traffic/heavyTowing"
HEAVY_TRUCK = "https://example.org/traffic/heavyTruck"
INJURED = "https://example.org/traffic/injured"
KM = "https://example.org/traffic/km"
LANES = "https://example.org/traffic/lanes"
MANAGED_BY = "https://example.org/traffic/managedBy"
MEDICAL_COVERAGE = "https://example.org/traffic/medicalCoverage"
ONLINE = "https://example.org/traffic/online"
RESCUE_COVERAGE = "https://example.org/traffic/rescueCoverage"
SPREAD_TO_OTHER_SIDE = "https://example.org/traffic/spreadToOtherSide"
START_KM = "https://example.org/traffic/startKm"
STATUS = "https://example.org/traffic/status"
ALLOWED_2 = frozenset({Literal("available"), Literal("under construction"), Literal("closed")})
TRAUMA_CARE = "https://example.org/traffic/traumaCare"


def outline_of_accident(graph: Checker, node: str) -> None:
    if graph.is_a(node, AGENCY):
        graph.report(
            "disjoint",
            node,
            expected="an Agency",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )
    if graph.is_a(node, CAMERA):
        graph.report(
            "disjoint",
            node,
            expected="a Camera",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )
    if graph.is_a(node, HOSPITAL):
        graph.report(
            "disjoint",
            node,
            expected="a Hospital",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )
    if graph.is_a(node, JUNCTION):
        graph.report(
            "disjoint",
            node,
            expected="a Junction",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )
    if graph.is_a(node, RESCUE_STATION):
        graph.report(
            "disjoint",
            node,
            expected="a RescueStation",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )
    if graph.is_a(node, ROUTE):
        graph.report(
            "disjoint",
            node,
            expected="a Route",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )
    if graph.is_a(node, SEGMENT):
        graph.report(
            "disjoint",
            node,
            expected="a Segment",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )
    if not graph.values(node, OCCURRED_ON) and not graph.is_open(node, OCCURRED_ON):
        graph.report(
            "min-count",
            node,
            OCCURRED_ON,
            expected="at least 1 value",
            found=graph.values(node, OCCURRED_ON),
            source="traffic:Accident SubClassOf traffic:occurredOn exactly 1",
        )
    if len(graph.values(node, OCCURRED_ON)) > 1:
        graph.report(
            "max-count",
            node,
            OCCURRED_ON,
            expected="at most 1 value",
            found=graph.values(node, OCCURRED_ON),
            source="traffic:Accident SubClassOf traffic:occurredOn exactly 1",
        )
    if not graph.values(node, CODE) and not graph.is_open(node, CODE):
        graph.report(
            "min-count",
            node,
            CODE,
            expected="at least 1 value",
            found=graph.values(node, CODE),
            source="traffic:Accident SubClassOf traffic:code exactly 1",
        )
    if len(graph.values(node, CODE)) > 1:
        graph.report(
            "max-count",
            node,
            CODE,
            expected="at most 1 value",
            found=graph.values(node, CODE),
            source="traffic:Accident SubClassOf traffic:code exactly 1",
        )


def class_accident(graph: Checker, node: str) -> None:
    if twin := graph.twin(node, ACCIDENT, [CODE]):
        graph.report(
            "key",
            node,
            CODE,
            twin,
            expected="code",
            source="traffic:Accident HasKey traffic:code",
        )


def outline_of_agency(graph: Checker, node: str) -> None:
    if graph.is_a(node, CAMERA):
        graph.report(
            "disjoint",
            node,
            expected="a Camera",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )
    if graph.is_a(node, HOSPITAL):
        graph.report(
            "disjoint",
            node,
            expected="a Hospital",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )
    if graph.is_a(node, JUNCTION):
        graph.report(
            "disjoint",
            node,
            expected="a Junction",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )
    if graph.is_a(node, RESCUE_STATION):
        graph.report(
            "disjoint",
            node,
            expected="a RescueStation",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )
    if graph.is_a(node, ROUTE):
        graph.report(
            "disjoint",
            node,
            expected="a Route",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )
    if graph.is_a(node, SEGMENT):
        graph.report(
            "disjoint",
            node,
            expected="a Segment",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )


def outline_of_camera(graph: Checker, node: str) -> None:
    if graph.is_a(node, HOSPITAL):
        graph.report(
            "disjoint",
            node,
            expected="a Hospital",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )
    if graph.is_a(node, JUNCTION):
        graph.report(
            "disjoint",
            node,
            expected="a Junction",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )
    if graph.is_a(node, RESCUE_STATION):
        graph.report(
            "disjoint",
            node,
            expected="a RescueStation",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )
    if graph.is_a(node, ROUTE):
        graph.report(
            "disjoint",
            node,
            expected="a Route",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )
    if graph.is_a(node, SEGMENT):
        graph.report(
            "disjoint",
            node,
            expected="a Segment",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )


def outline_of_hospital(graph: Checker, node: str) -> None:
    if graph.is_a(node, JUNCTION):
        graph.report(
            "disjoint",
            node,
            expected="a Junction",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )
    if graph.is_a(node, RESCUE_STATION):
        graph.report(
            "disjoint",
            node,
            expected="a RescueStation",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )
    if graph.is_a(node, ROUTE):
        graph.report(
            "disjoint",
            node,
            expected="a Route",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )
    if graph.is_a(node, SEGMENT):
        graph.report(
            "disjoint",
            node,
            expected="a Segment",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )


def outline_of_junction(graph: Checker, node: str) -> None:
    if graph.is_a(node, RESCUE_STATION):
        graph.report(
            "disjoint",
            node,
            expected="a RescueStation",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )
    if graph.is_a(node, ROUTE):
        graph.report(
            "disjoint",
            node,
            expected="a Route",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )
    if graph.is_a(node, SEGMENT):
        graph.report(
            "disjoint",
            node,
            expected="a Segment",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )


def outline_of_named(graph: Checker, node: str) -> None:
    if not graph.values(node, NAME) and not graph.is_open(node, NAME):
        graph.report(
            "min-count",
            node,
            NAME,
            expected="at least 1 value",
            found=graph.values(node, NAME),
            source="traffic:Named SubClassOf traffic:name exactly 1",
        )
    if len(graph.values(node, NAME)) > 1:
        graph.report(
            "max-count",
            node,
            NAME,
            expected="at most 1 value",
            found=graph.values(node, NAME),
            source="traffic:Named SubClassOf traffic:name exactly 1",
        )


def outline_of_rescue_station(graph: Checker, node: str) -> None:
    if graph.is_a(node, ROUTE):
        graph.report(
            "disjoint",
            node,
            expected="a Route",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )
    if graph.is_a(node, SEGMENT):
        graph.report(
            "disjoint",
            node,
            expected="a Segment",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )


def outline_of_route(graph: Checker, node: str) -> None:
    if graph.is_a(node, SEGMENT):
        graph.report(
            "disjoint",
            node,
            expected="a Segment",
            source="DisjointClasses traffic:Accident, traffic:Agency, traffic:Camera, traffic:Hospital, traffic:Junction, traffic:RescueStation, traffic:Route, traffic:Segment",
        )


def domain_of_alias(graph: Checker, node: str) -> None:
    if not graph.may_be(node, NAMED):
        graph.report(
            "domain",
            node,
            ALIAS,
            expected="a Named",
            source="traffic:alias Domain traffic:Named",
        )


def values_of_alias(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if as_string(value) is None:
            graph.report(
                "datatype",
                node,
                ALIAS,
                value,
                expected="an xsd:string",
                source="traffic:alias Range xsd:string",
            )


def domain_of_available(graph: Checker, node: str) -> None:
    if not graph.may_be(node, RESCUE_STATION):
        graph.report(
            "domain",
            node,
            AVAILABLE,
            expected="a RescueStation",
            source="traffic:available Domain traffic:RescueStation",
        )


def values_of_available(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if as_text(value, BOOLEAN) is None:
            graph.report(
                "datatype",
                node,
                AVAILABLE,
                value,
                expected="an xsd:boolean",
                source="traffic:available Range xsd:boolean",
            )
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            AVAILABLE,
            expected="at most 1 value",
            found=values,
            source="traffic:available is Functional",
        )


def domain_of_blocked_lanes(graph: Checker, node: str) -> None:
    if not graph.may_be(node, ACCIDENT):
        graph.report(
            "domain",
            node,
            BLOCKED_LANES,
            expected="an Accident",
            source="traffic:blockedLanes Domain traffic:Accident",
        )


def values_of_blocked_lanes(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if (integer := as_integer(value)) is None or integer < 0:
            graph.report(
                "datatype",
                node,
                BLOCKED_LANES,
                value,
                expected="an xsd:nonNegativeInteger",
                source="traffic:blockedLanes Range xsd:nonNegativeInteger",
            )
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            BLOCKED_LANES,
            expected="at most 1 value",
            found=values,
            source="traffic:blockedLanes is Functional",
        )


def domain_of_capacity_per_hour(graph: Checker, node: str) -> None:
    if not graph.may_be(node, ROUTE):
        graph.report(
            "domain",
            node,
            CAPACITY_PER_HOUR,
            expected="a Route",
            source="traffic:capacityPerHour Domain traffic:Route",
        )


def values_of_capacity_per_hour(
    graph: Checker,
    node: str,
    values: Sequence[Term],
) -> None:
    for value in values:
        if (integer := as_integer(value)) is None or integer < 0:
            graph.report(
                "datatype",
                node,
                CAPACITY_PER_HOUR,
                value,
                expected="an xsd:nonNegativeInteger",
                source="traffic:capacityPerHour Range xsd:nonNegativeInteger",
            )
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            CAPACITY_PER_HOUR,
            expected="at most 1 value",
            found=values,
            source="traffic:capacityPerHour is Functional",
        )


def domain_of_chinese_name(graph: Checker, node: str) -> None:
    if not graph.may_be(node, NAMED):
        graph.report(
            "domain",
            node,
            CHINESE_NAME,
            expected="a Named",
            source="traffic:chineseName Domain traffic:Named",
        )


def values_of_chinese_name(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if as_string(value) is None:
            graph.report(
                "datatype",
                node,
                CHINESE_NAME,
                value,
                expected="an xsd:string",
                source="traffic:chineseName Range xsd:string",
            )
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            CHINESE_NAME,
            expected="at most 1 value",
            found=values,
            source="traffic:chineseName is Functional",
        )


def domain_of_code(graph: Checker, node: str) -> None:
    if not graph.may_be(node, ACCIDENT):
        graph.report(
            "domain",
            node,
            CODE,
            expected="an Accident",
            source="traffic:code Domain traffic:Accident",
        )


def values_of_code(graph: Checker, node: str, values: Sequence[Term]) -> None:
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            CODE,
            expected="at most 1 value",
            found=values,
            source="traffic:code is Functional",
        )
    for value in values:
        if as_string(value) is None:
            graph.report(
                "datatype",
                node,
                CODE,
                value,
                expected="an xsd:string",
                source="traffic:code Range xsd:string",
            )


def domain_of_direction(graph: Checker, node: str) -> None:
    if not graph.may_be(node, ACCIDENT):
        graph.report(
            "domain",
            node,
            DIRECTION,
            expected="an Accident",
            source="traffic:direction Domain traffic:Accident",
        )


def values_of_direction(graph: Checker, node: str, values: Sequence[Term]) -> None:
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            DIRECTION,
            expected="at most 1 value",
            found=values,
            source="traffic:direction is Functional",
        )
    for value in values:
        if value not in ALLOWED:
            graph.report(
                "one-of",
                node,
                DIRECTION,
                value,
                expected="one of \"northbound\", \"southbound\"",
                found=ALLOWED,
                source="traffic:direction Range traffic:Direction",
            )


def domain_of_diversion(graph: Checker, node: str) -> None:
    if not graph.may_be(node, SEGMENT):
        graph.report(
            "domain",
            node,
            DIVERSION,
            expected="a Segment",
            source="traffic:diversion Domain traffic:Segment",
        )


def values_of_diversion(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if not graph.may_be(value, ROUTE):
            graph.report(
                "class",
                node,
                DIVERSION,
                value,
                expected="a Route",
                source="traffic:diversion Range traffic:Route",
            )


def domain_of_end_km(graph: Checker, node: str) -> None:
    if not graph.may_be(node, SEGMENT):
        graph.report(
            "domain",
            node,
            END_KM,
            expected="a Segment",
            source="traffic:endKm Domain traffic:Segment",
        )


def values_of_end_km(graph: Checker, node: str, values: Sequence[Term]) -> None:
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            END_KM,
            expected="at most 1 value",
            found=values,
            source="traffic:endKm is Functional",
        )
    for value in values:
        if as_decimal(value) is None:
            graph.report(
                "datatype",
                node,
                END_KM,
                value,
                expected="an xsd:decimal",
                source="traffic:endKm Range xsd:decimal",
            )


def domain_of_entrance(graph: Checker, node: str) -> None:
    if not graph.may_be(node, JUNCTION):
        graph.report(
            "domain",
            node,
            ENTRANCE,
            expected="a Junction",
            source="traffic:entrance Domain traffic:Junction",
        )


def values_of_entrance(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if as_text(value, BOOLEAN) is None:
            graph.report(
                "datatype",
                node,
                ENTRANCE,
                value,
                expected="an xsd:boolean",
                source="traffic:entrance Range xsd:boolean",
            )
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            ENTRANCE,
            expected="at most 1 value",
            found=values,
            source="traffic:entrance is Functional",
        )


def domain_of_eta_minutes(graph: Checker, node: str) -> None:
    if not graph.may_be(node, HOSPITAL) and not graph.may_be(node, RESCUE_STATION):
        graph.report(
            "domain",
            node,
            ETA_MINUTES,
            expected="a Hospital or a RescueStation",
            source="traffic:etaMinutes Domain traffic:Hospital or traffic:RescueStation",
        )


def values_of_eta_minutes(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if (integer := as_integer(value)) is None or integer < 0:
            graph.report(
                "datatype",
                node,
                ETA_MINUTES,
                value,
                expected="an xsd:nonNegativeInteger",
                source="traffic:etaMinutes Range xsd:nonNegativeInteger",
            )
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            ETA_MINUTES,
            expected="at most 1 value",
            found=values,
            source="traffic:etaMinutes is Functional",
        )


def domain_of_exit(graph: Checker, node: str) -> None:
    if not graph.may_be(node, JUNCTION):
        graph.report(
            "domain",
            node,
            EXIT,
            expected="a Junction",
            source="traffic:exit Domain traffic:Junction",
        )


def values_of_exit(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if as_text(value, BOOLEAN) is None:
            graph.report(
                "datatype",
                node,
                EXIT,
                value,
                expected="an xsd:boolean",
                source="traffic:exit Range xsd:boolean",
            )
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            EXIT,
            expected="at most 1 value",
            found=values,
            source="traffic:exit is Functional",
        )


def domain_of_has_camera(graph: Checker, node: str) -> None:
    if not graph.may_be(node, SEGMENT):
        graph.report(
            "domain",
            node,
            HAS_CAMERA,
            expected="a Segment",
            source="traffic:hasCamera Domain traffic:Segment",
        )


def values_of_has_camera(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if not graph.may_be(value, CAMERA):
            graph.report(
                "class",
                node,
                HAS_CAMERA,
                value,
                expected="a Camera",
                source="traffic:hasCamera Range traffic:Camera",
            )


def domain_of_has_junction(graph: Checker, node: str) -> None:
    if not graph.may_be(node, SEGMENT):
        graph.report(
            "domain",
            node,
            HAS_JUNCTION,
            expected="a Segment",
            source="traffic:hasJunction Domain traffic:Segment",
        )


def values_of_has_junction(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if not graph.may_be(value, JUNCTION):
            graph.report(
                "class",
                node,
                HAS_JUNCTION,
                value,
                expected="a Junction",
                source="traffic:hasJunction Range traffic:Junction",
            )


def domain_of_hazardous_leak(graph: Checker, node: str) -> None:
    if not graph.may_be(node, ACCIDENT):
        graph.report(
            "domain",
            node,
            HAZARDOUS_LEAK,
            expected="an Accident",
            source="traffic:hazardousLeak Domain traffic:Accident",
        )


def values_of_hazardous_leak(graph: Checker, node: str, values: Sequence[Term]) -> None:
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            HAZARDOUS_LEAK,
            expected="at most 1 value",
            found=values,
            source="traffic:hazardousLeak is Functional",
        )
    for value in values:
        if as_text(value, BOOLEAN) is None:
            graph.report(
                "datatype",
                node,
                HAZARDOUS_LEAK,
                value,
                expected="an xsd:boolean",
                source="traffic:hazardousLeak Range xsd:boolean",
            )


def domain_of_heavy_towing(graph: Checker, node: str) -> None:
    if not graph.may_be(node, RESCUE_STATION):
        graph.report(
            "domain",
            node,
            HEAVY_TOWING,
            expected="a RescueStation",
            source="traffic:heavyTowing Domain traffic:RescueStation",
        )


def values_of_heavy_towing(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if as_text(value, BOOLEAN) is None:
            graph.report(
                "datatype",
                node,
                HEAVY_TOWING,
                value,
                expected="an xsd:boolean",
                source="traffic:heavyTowing Range xsd:boolean",
            )
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            HEAVY_TOWING,
            expected="at most 1 value",
            found=values,
            source="traffic:heavyTowing is Functional",
        )


def domain_of_heavy_truck(graph: Checker, node: str) -> None:
    if not graph.may_be(node, ACCIDENT):
        graph.report(
            "domain",
            node,
            HEAVY_TRUCK,
            expected="an Accident",
            source="traffic:heavyTruck Domain traffic:Accident",
        )


def values_of_heavy_truck(graph: Checker, node: str, values: Sequence[Term]) -> None:
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            HEAVY_TRUCK,
            expected="at most 1 value",
            found=values,
            source="traffic:heavyTruck is Functional",
        )
    for value in values:
        if as_text(value, BOOLEAN) is None:
            graph.report(
                "datatype",
                node,
                HEAVY_TRUCK,
                value,
                expected="an xsd:boolean",
                source="traffic:heavyTruck Range xsd:boolean",
            )


def domain_of_injured(graph: Checker, node: str) -> None:
    if not graph.may_be(node, ACCIDENT):
        graph.report(
            "domain",
            node,
            INJURED,
            expected="an Accident",
            source="traffic:injured Domain traffic:Accident",
        )


def values_of_injured(graph: Checker, node: str, values: Sequence[Term]) -> None:
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            INJURED,
            expected="at most 1 value",
            found=values,
            source="traffic:injured is Functional",
        )
    for value in values:
        if (integer := as_integer(value)) is None or integer < 0:
            graph.report(
                "datatype",
                node,
                INJURED,
                value,
                expected="an xsd:nonNegativeInteger",
                source="traffic:injured Range xsd:nonNegativeInteger",
            )


def domain_of_km(graph: Checker, node: str) -> None:
    if (
        not graph.may_be(node, ACCIDENT)
        and not graph.may_be(node, CAMERA)
        and not graph.may_be(node, JUNCTION)
    ):
        graph.report(
            "domain",
            node,
            KM,
            expected="an Accident or a Camera or a Junction",
            source="traffic:km Domain traffic:Accident or traffic:Camera or traffic:Junction",
        )


def values_of_km(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if as_decimal(value) is None:
            graph.report(
                "datatype",
                node,
                KM,
                value,
                expected="an xsd:decimal",
                source="traffic:km Range xsd:decimal",
            )
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            KM,
            expected="at most 1 value",
            found=values,
            source="traffic:km is Functional",
        )


def domain_of_lanes(graph: Checker, node: str) -> None:
    if not graph.may_be(node, SEGMENT):
        graph.report(
            "domain",
            node,
            LANES,
            expected="a Segment",
            source="traffic:lanes Domain traffic:Segment",
        )


def values_of_lanes(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if (integer := as_integer(value)) is None or integer < 1:
            graph.report(
                "datatype",
                node,
                LANES,
                value,
                expected="an xsd:positiveInteger",
                source="traffic:lanes Range xsd:positiveInteger",
            )
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            LANES,
            expected="at most 1 value",
            found=values,
            source="traffic:lanes is Functional",
        )


def domain_of_managed_by(graph: Checker, node: str) -> None:
    if not graph.may_be(node, SEGMENT):
        graph.report(
            "domain",
            node,
            MANAGED_BY,
            expected="a Segment",
            source="traffic:managedBy Domain traffic:Segment",
        )


def values_of_managed_by(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if not graph.may_be(value, AGENCY):
            graph.report(
                "class",
                node,
                MANAGED_BY,
                value,
                expected="an Agency",
                source="traffic:managedBy Range traffic:Agency",
            )


def domain_of_medical_coverage(graph: Checker, node: str) -> None:
    if not graph.may_be(node, SEGMENT):
        graph.report(
            "domain",
            node,
            MEDICAL_COVERAGE,
            expected="a Segment",
            source="traffic:medicalCoverage Domain traffic:Segment",
        )


def values_of_medical_coverage(
    graph: Checker,
    node: str,
    values: Sequence[Term],
) -> None:
    for value in values:
        if not graph.may_be(value, HOSPITAL):
            graph.report(
                "class",
                node,
                MEDICAL_COVERAGE,
                value,
                expected="a Hospital",
                source="traffic:medicalCoverage Range traffic:Hospital",
            )


def domain_of_name(graph: Checker, node: str) -> None:
    if not graph.may_be(node, NAMED):
        graph.report(
            "domain",
            node,
            NAME,
            expected="a Named",
            source="traffic:name Domain traffic:Named",
        )


def values_of_name(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if as_string(value) is None:
            graph.report(
                "datatype",
                node,
                NAME,
                value,
                expected="an xsd:string",
                source="traffic:name Range xsd:string",
            )
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            NAME,
            expected="at most 1 value",
            found=values,
            source="traffic:name is Functional",
        )


def domain_of_occurred_on(graph: Checker, node: str) -> None:
    if not graph.may_be(node, ACCIDENT):
        graph.report(
            "domain",
            node,
            OCCURRED_ON,
            expected="an Accident",
            source="traffic:occurredOn Domain traffic:Accident",
        )


def values_of_occurred_on(graph: Checker, node: str, values: Sequence[Term]) -> None:
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            OCCURRED_ON,
            expected="at most 1 value",
            found=values,
            source="traffic:occurredOn is Functional",
        )
    for value in values:
        if not graph.may_be(value, SEGMENT):
            graph.report(
                "class",
                node,
                OCCURRED_ON,
                value,
                expected="a Segment",
                source="traffic:occurredOn Range traffic:Segment",
            )


def domain_of_online(graph: Checker, node: str) -> None:
    if not graph.may_be(node, CAMERA):
        graph.report(
            "domain",
            node,
            ONLINE,
            expected="a Camera",
            source="traffic:online Domain traffic:Camera",
        )


def values_of_online(graph: Checker, node: str, values: Sequence[Term]) -> None:
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            ONLINE,
            expected="at most 1 value",
            found=values,
            source="traffic:online is Functional",
        )
    for value in values:
        if as_text(value, BOOLEAN) is None:
            graph.report(
                "datatype",
                node,
                ONLINE,
                value,
                expected="an xsd:boolean",
                source="traffic:online Range xsd:boolean",
            )


def domain_of_rescue_coverage(graph: Checker, node: str) -> None:
    if not graph.may_be(node, SEGMENT):
        graph.report(
            "domain",
            node,
            RESCUE_COVERAGE,
            expected="a Segment",
            source="traffic:rescueCoverage Domain traffic:Segment",
        )


def values_of_rescue_coverage(
    graph: Checker,
    node: str,
    values: Sequence[Term],
) -> None:
    for value in values:
        if not graph.may_be(value, RESCUE_STATION):
            graph.report(
                "class",
                node,
                RESCUE_COVERAGE,
                value,
                expected="a RescueStation",
                source="traffic:rescueCoverage Range traffic:RescueStation",
            )


def domain_of_spread_to_other_side(graph: Checker, node: str) -> None:
    if not graph.may_be(node, ACCIDENT):
        graph.report(
            "domain",
            node,
            SPREAD_TO_OTHER_SIDE,
            expected="an Accident",
            source="traffic:spreadToOtherSide Domain traffic:Accident",
        )


def values_of_spread_to_other_side(
    graph: Checker,
    node: str,
    values: Sequence[Term],
) -> None:
    for value in values:
        if as_text(value, BOOLEAN) is None:
            graph.report(
                "datatype",
                node,
                SPREAD_TO_OTHER_SIDE,
                value,
                expected="an xsd:boolean",
                source="traffic:spreadToOtherSide Range xsd:boolean",
            )
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            SPREAD_TO_OTHER_SIDE,
            expected="at most 1 value",
            found=values,
            source="traffic:spreadToOtherSide is Functional",
        )


def domain_of_start_km(graph: Checker, node: str) -> None:
    if not graph.may_be(node, SEGMENT):
        graph.report(
            "domain",
            node,
            START_KM,
            expected="a Segment",
            source="traffic:startKm Domain traffic:Segment",
        )


def values_of_start_km(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if as_decimal(value) is None:
            graph.report(
                "datatype",
                node,
                START_KM,
                value,
                expected="an xsd:decimal",
                source="traffic:startKm Range xsd:decimal",
            )
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            START_KM,
            expected="at most 1 value",
            found=values,
            source="traffic:startKm is Functional",
        )


def domain_of_status(graph: Checker, node: str) -> None:
    if not graph.may_be(node, ROUTE):
        graph.report(
            "domain",
            node,
            STATUS,
            expected="a Route",
            source="traffic:status Domain traffic:Route",
        )


def values_of_status(graph: Checker, node: str, values: Sequence[Term]) -> None:
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            STATUS,
            expected="at most 1 value",
            found=values,
            source="traffic:status is Functional",
        )
    for value in values:
        if value not in ALLOWED_2:
            graph.report(
                "one-of",
                node,
                STATUS,
                value,
                expected="one of \"available\", \"under construction\", \"closed\"",
                found=ALLOWED_2,
                source="traffic:status Range {\"available\", \"under construction\", \"closed\"}",
            )


def domain_of_trauma_care(graph: Checker, node: str) -> None:
    if not graph.may_be(node, HOSPITAL):
        graph.report(
            "domain",
            node,
            TRAUMA_CARE,
            expected="a Hospital",
            source="traffic:traumaCare Domain traffic:Hospital",
        )


def values_of_trauma_care(graph: Checker, node: str, values: Sequence[Term]) -> None:
    for value in values:
        if as_text(value, BOOLEAN) is None:
            graph.report(
                "datatype",
                node,
                TRAUMA_CARE,
                value,
                expected="an xsd:boolean",
                source="traffic:traumaCare Range xsd:boolean",
            )
    if len(values) > 1:
        graph.report(
            "max-count",
            node,
            TRAUMA_CARE,
            expected="at most 1 value",
            found=values,
            source="traffic:traumaCare is Functional",
        )
