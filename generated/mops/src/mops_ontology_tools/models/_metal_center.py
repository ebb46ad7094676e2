"""The model of https://example.org/mops/MetalCenter."""

from pydantic import Field

from .._runtime.models import xsd
from .._runtime.models.entity import Types
from ._material import Material


class MetalCenter(Material, frozen=True):
    """The metal ion or cluster at a polyhedron's vertices."""

    class_iri = "https://example.org/mops/MetalCenter"

    type: Types = "MetalCenter"
    name: xsd.String = Field()
