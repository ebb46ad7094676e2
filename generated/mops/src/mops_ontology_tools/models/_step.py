"""The model of https://example.org/mops/Step."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from .._runtime.models import xsd
from .._runtime.models.entity import Entity
from .._runtime.models.fields import optional, with_fields
from .._runtime.models.references import Inlined

if TYPE_CHECKING:
    from ._temperature import Temperature
    from ._time_span import TimeSpan


@with_fields
class Step(Entity, frozen=True):
    """One operation of a synthesis."""

    class_iri = "https://example.org/mops/Step"

    action: Literal["add", "dissolve", "stir", "heat", "cool", "filter", "wash", "dry"] = Field()
    order: Annotated[xsd.Integer, xsd.Facets(ge=1)] = Field(
        description="The step's number, counting from 1.",
    )
    duration: Inlined["TimeSpan"] | None = optional(None)
    temperature: Inlined["Temperature"] | None = optional(None)
