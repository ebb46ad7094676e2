"""The model of https://example.org/mops/MOP."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from .._runtime.models import xsd
from .._runtime.models.fields import optional, with_fields
from .._runtime.models.plural import Count
from .._runtime.values.refs import Ref
from ..datatypes import Percentage
from ._material import Material

if TYPE_CHECKING:
    from ._ligand import Ligand
    from ._metal_center import MetalCenter


@with_fields
class MOP(Material, frozen=True):
    """A metal-organic polyhedron."""

    class_iri = "https://example.org/mops/MOP"

    formula_notation: xsd.String = Field(
        validation_alias="formulaNotation",
        serialization_alias="formulaNotation",
    )
    ligands: Annotated[Sequence[Ref["Ligand"]], Count(at_least=1)] = Field()
    metal_center: Ref["MetalCenter"] = Field(
        validation_alias="metalCenter",
        serialization_alias="metalCenter",
    )
    solvent_system: xsd.String | None = optional(
        None,
        key="solventSystem",
        description="The solvents that it is made in, such as DMF/ethanol.",
    )
    yield_percent: Percentage | None = optional(None, key="yieldPercent")
