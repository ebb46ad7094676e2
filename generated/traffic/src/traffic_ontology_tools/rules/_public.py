"""The checkers. `check_<class>` gives the violations of an entity of that class."""

from .._runtime.checking.entities import Candidate, Surroundings, check
from .._runtime.checking.violations import Violation


def check_accident(entity: Candidate, graph: Surroundings = None) -> list[Violation]:
    """The violations of an entity as an instance of Accident."""
    return check(entity, "https://example.org/traffic/Accident", graph)


def check_agency(entity: Candidate, graph: Surroundings = None) -> list[Violation]:
    """The violations of an entity as an instance of Agency."""
    return check(entity, "https://example.org/traffic/Agency", graph)


def check_camera(entity: Candidate, graph: Surroundings = None) -> list[Violation]:
    """The violations of an entity as an instance of Camera."""
    return check(entity, "https://example.org/traffic/Camera", graph)


def check_hospital(entity: Candidate, graph: Surroundings = None) -> list[Violation]:
    """The violations of an entity as an instance of Hospital."""
    return check(entity, "https://example.org/traffic/Hospital", graph)


def check_junction(entity: Candidate, graph: Surroundings = None) -> list[Violation]:
    """The violations of an entity as an instance of Junction."""
    return check(entity, "https://example.org/traffic/Junction", graph)


def check_named(entity: Candidate, graph: Surroundings = None) -> list[Violation]:
    """The violations of an entity as an instance of Named."""
    return check(entity, "https://example.org/traffic/Named", graph)


def check_rescue_station(
    entity: Candidate,
    graph: Surroundings = None,
) -> list[Violation]:
    """The violations of an entity as an instance of RescueStation."""
    return check(entity, "https://example.org/traffic/RescueStation", graph)


def check_route(entity: Candidate, graph: Surroundings = None) -> list[Violation]:
    """The violations of an entity as an instance of Route."""
    return check(entity, "https://example.org/traffic/Route", graph)


def check_segment(entity: Candidate, graph: Surroundings = None) -> list[Violation]:
    """The violations of an entity as an instance of Segment."""
    return check(entity, "https://example.org/traffic/Segment", graph)
