"""Typed access to each property, on any entity."""

from typing import TYPE_CHECKING, Literal

from .._runtime.models import xsd
from .._runtime.models.properties import Property
from .._runtime.values.refs import Ref
from ..datatypes import Percentage, Smiles

if TYPE_CHECKING:
    from ..models import (
        MOP,
        Ligand,
        Loading,
        MetalCenter,
        Reaction,
        Step,
        Temperature,
        TimeSpan,
    )

action: Property[Literal["add", "dissolve", "stir", "heat", "cool", "filter", "wash", "dry"]] = Property(
    "https://example.org/mops/action",
)

catalyses: Property[Ref["Reaction"]] = Property("https://example.org/mops/catalyses")

duration: Property[Ref["TimeSpan"]] = Property("https://example.org/mops/duration")

formula_notation: Property[xsd.String] = Property(
    "https://example.org/mops/formulaNotation",
)

has_step: Property[Ref["Step"]] = Property("https://example.org/mops/hasStep")

ligands: Property[Ref["Ligand"]] = Property("https://example.org/mops/hasLigand")

metal_center: Property[Ref["MetalCenter"]] = Property(
    "https://example.org/mops/metalCenter",
)

metal_loading: Property[Ref["Loading"]] = Property(
    "https://example.org/mops/metalLoading",
)
"""How much of the catalyst is metal."""

name: Property[xsd.String] = Property("https://example.org/mops/name")

order: Property[xsd.Integer] = Property("https://example.org/mops/order")
"""The step's number, counting from 1."""

produces: Property[Ref["MOP"]] = Property("https://example.org/mops/produces")

smiles: Property[Smiles] = Property("https://example.org/mops/smiles")

solvent_system: Property[xsd.String] = Property(
    "https://example.org/mops/solventSystem",
)
"""The solvents that it is made in, such as DMF/ethanol."""

support: Property[xsd.String] = Property("https://example.org/mops/support")
"""What carries the metal, such as activated carbon."""

temperature: Property[Ref["Temperature"]] = Property(
    "https://example.org/mops/temperature",
)

unit: Property[xsd.String] = Property("https://example.org/mops/unit")

value: Property[xsd.Decimal] = Property("https://example.org/mops/value")

yield_percent: Property[Percentage] = Property("https://example.org/mops/yieldPercent")
