"""The checkers. `check_<class>` gives the violations of an entity of that class."""

from .._runtime.checking.entities import Candidate, Surroundings, check
from .._runtime.checking.violations import Violation


def check_digital_product(
    entity: Candidate,
    graph: Surroundings = None,
) -> list[Violation]:
    """The violations of an entity as an instance of DigitalProduct."""
    return check(entity, "https://example.org/acme/DigitalProduct", graph)


def check_order(entity: Candidate, graph: Surroundings = None) -> list[Violation]:
    """The violations of an entity as an instance of Order."""
    return check(entity, "https://example.org/acme/Order", graph)


def check_physical_product(
    entity: Candidate,
    graph: Surroundings = None,
) -> list[Violation]:
    """The violations of an entity as an instance of PhysicalProduct."""
    return check(entity, "https://example.org/acme/PhysicalProduct", graph)


def check_product(entity: Candidate, graph: Surroundings = None) -> list[Violation]:
    """The violations of an entity as an instance of Product."""
    return check(entity, "https://example.org/acme/Product", graph)


def check_supplier(entity: Candidate, graph: Surroundings = None) -> list[Violation]:
    """The violations of an entity as an instance of Supplier."""
    return check(entity, "https://example.org/acme/Supplier", graph)
