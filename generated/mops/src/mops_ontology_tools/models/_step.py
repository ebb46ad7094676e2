"""The model of https://example.org/mops/Step."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from .._runtime.models import xsd
from .._runtime.models.entity import Entity, Types
from .._runtime.models.references import Inlined

if TYPE_CHECKING:
    from ._temperature import Temperature
    from ._time_span import TimeSpan


class Step(Entity, frozen=True):
    """One operation of a synthesis."""

    class_iri = "https://example.org/mops/Step"

    type: Types = "Step"
    action: Literal["add", "dissolve", "stir", "heat", "cool", "filter", "wash", "dry"] = Field()
    order: Annotated[xsd.Integer, xsd.Facets(ge=1)] = Field(
        description="The step's number, counting from 1.",
    )
    duration: Inlined["TimeSpan"] | None = None
    temperature: Inlined["Temperature"] | None = None
