"""The model of https://example.org/mops/Catalyst."""

from typing import TYPE_CHECKING

from pydantic import Field

from .._runtime.models import xsd
from .._runtime.models.fields import optional, with_fields
from .._runtime.models.plural import Many
from .._runtime.models.references import Inlined
from .._runtime.values.refs import Ref
from ._material import Material

if TYPE_CHECKING:
    from ._loading import Loading
    from ._reaction import Reaction


@with_fields
class Catalyst(Material, frozen=True):
    """A metal on a support, which speeds up reactions."""

    class_iri = "https://example.org/mops/Catalyst"

    metal_loading: Inlined["Loading"] = Field(
        validation_alias="metalLoading",
        serialization_alias="metalLoading",
        description="How much of the catalyst is metal.",
    )
    name: xsd.String = Field()
    catalyses: Many[Ref["Reaction"]] = optional(())
    support: xsd.String | None = optional(
        None,
        description="What carries the metal, such as activated carbon.",
    )
