"""The model of https://example.org/mops/Unit."""

from .._runtime.models.entity import Entity


class Unit(Entity, frozen=True):
    """A unit of measure."""

    class_iri = "https://example.org/mops/Unit"
