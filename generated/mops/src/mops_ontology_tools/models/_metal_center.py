"""The model of https://example.org/mops/MetalCenter."""

from pydantic import Field

from .._runtime.models import xsd
from .._runtime.models.fields import with_fields
from ._material import Material


@with_fields
class MetalCenter(Material, frozen=True):
    """The metal ion or cluster at a polyhedron's vertices."""

    class_iri = "https://example.org/mops/MetalCenter"

    name: xsd.String = Field()
