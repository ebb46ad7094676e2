"""The model of https://example.org/traffic/Junction."""

from .._runtime.models import xsd
from .._runtime.models.fields import optional, with_fields
from ._named import Named


@with_fields
class Junction(Named, frozen=True):
    """A toll station or an interchange."""

    class_iri = "https://example.org/traffic/Junction"

    entrance: xsd.Boolean | None = optional(
        None,
        description="Whether traffic can join here.",
    )
    exit: xsd.Boolean | None = optional(
        None,
        description="Whether traffic can leave here.",
    )
    km: xsd.Decimal | None = optional(None, description="The kilometre post.")
