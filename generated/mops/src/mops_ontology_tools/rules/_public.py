"""The checkers. `check_<class>` gives the violations of an entity of that class."""

from .._runtime.checking.entities import Candidate, Surroundings, check
from .._runtime.checking.violations import Violation


def check_catalyst(entity: Candidate, graph: Surroundings = None) -> list[Violation]:
    """The violations of an entity as an instance of Catalyst."""
    return check(entity, "https://example.org/mops/Catalyst", graph)


def check_ligand(entity: Candidate, graph: Surroundings = None) -> list[Violation]:
    """The violations of an entity as an instance of Ligand."""
    return check(entity, "https://example.org/mops/Ligand", graph)


def check_loading(entity: Candidate, graph: Surroundings = None) -> list[Violation]:
    """The violations of an entity as an instance of Loading."""
    return check(entity, "https://example.org/mops/Loading", graph)


def check_material(entity: Candidate, graph: Surroundings = None) -> list[Violation]:
    """The violations of an entity as an instance of Material."""
    return check(entity, "https://example.org/mops/Material", graph)


def check_metal_center(
    entity: Candidate,
    graph: Surroundings = None,
) -> list[Violation]:
    """The violations of an entity as an instance of MetalCenter."""
    return check(entity, "https://example.org/mops/MetalCenter", graph)


def check_mop(entity: Candidate, graph: Surroundings = None) -> list[Violation]:
    """The violations of an entity as an instance of MOP."""
    return check(entity, "https://example.org/mops/MOP", graph)


def check_quantity(entity: Candidate, graph: Surroundings = None) -> list[Violation]:
    """The violations of an entity as an instance of Quantity."""
    return check(entity, "https://example.org/mops/Quantity", graph)


def check_reaction(entity: Candidate, graph: Surroundings = None) -> list[Violation]:
    """The violations of an entity as an instance of Reaction."""
    return check(entity, "https://example.org/mops/Reaction", graph)


def check_step(entity: Candidate, graph: Surroundings = None) -> list[Violation]:
    """The violations of an entity as an instance of Step."""
    return check(entity, "https://example.org/mops/Step", graph)


def check_synthesis(entity: Candidate, graph: Surroundings = None) -> list[Violation]:
    """The violations of an entity as an instance of Synthesis."""
    return check(entity, "https://example.org/mops/Synthesis", graph)


def check_temperature(entity: Candidate, graph: Surroundings = None) -> list[Violation]:
    """The violations of an entity as an instance of Temperature."""
    return check(entity, "https://example.org/mops/Temperature", graph)


def check_time_span(entity: Candidate, graph: Surroundings = None) -> list[Violation]:
    """The violations of an entity as an instance of TimeSpan."""
    return check(entity, "https://example.org/mops/TimeSpan", graph)


def check_unit(entity: Candidate, graph: Surroundings = None) -> list[Violation]:
    """The violations of an entity as an instance of Unit."""
    return check(entity, "https://example.org/mops/Unit", graph)
