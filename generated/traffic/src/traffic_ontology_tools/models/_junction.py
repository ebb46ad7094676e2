"""The model of https://example.org/traffic/Junction."""

from pydantic import Field

from .._runtime.models import xsd
from .._runtime.models.entity import Types
from ._named import Named


class Junction(Named, frozen=True):
    """A toll station or an interchange."""

    class_iri = "https://example.org/traffic/Junction"

    type: Types = "Junction"
    entrance: xsd.Boolean | None = Field(
        default=None,
        description="Whether traffic can join here.",
    )
    exit: xsd.Boolean | None = Field(
        default=None,
        description="Whether traffic can leave here.",
    )
    km: xsd.Decimal | None = Field(default=None, description="The kilometre post.")
