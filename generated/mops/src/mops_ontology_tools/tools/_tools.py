"""A typed callable for each tool, with its `definition` and a `handler` hook."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from .. import models
from .._runtime.models import xsd
from .._runtime.models.references import Inlined
from .._runtime.tools.calls import CreateTool, ValidateTool, link, update
from .._runtime.values.forms import Document
from .._runtime.values.refs import Ref
from ..datatypes import Percentage, Smiles

if TYPE_CHECKING:
    from ..models import (
        MOP,
        Catalyst,
        Ligand,
        Loading,
        Material,
        MetalCenter,
        Quantity,
        Reaction,
        Step,
        Synthesis,
        Temperature,
        TimeSpan,
    )

create_Catalyst = CreateTool("create_Catalyst", lambda: models.Catalyst)
"""Create a Catalyst. A metal on a support, which speeds up reactions."""

create_Ligand = CreateTool("create_Ligand", lambda: models.Ligand)
"""Create a Ligand. An organic molecule that links metal centres."""

create_Loading = CreateTool("create_Loading", lambda: models.Loading)
"""Create a Loading."""

create_MOP = CreateTool("create_MOP", lambda: models.MOP)
"""Create a MOP. A metal-organic polyhedron."""

create_Material = CreateTool("create_Material", lambda: models.Material)
"""Create a Material. A chemical substance, or a part of one."""

create_MetalCenter = CreateTool("create_MetalCenter", lambda: models.MetalCenter)
"""Create a MetalCenter. The metal ion or cluster at a polyhedron's vertices."""

create_Quantity = CreateTool("create_Quantity", lambda: models.Quantity)
"""Create a Quantity. A number with its unit."""

create_Reaction = CreateTool("create_Reaction", lambda: models.Reaction)
"""Create a Reaction."""

create_Step = CreateTool("create_Step", lambda: models.Step)
"""Create a Step. One operation of a synthesis."""

create_Synthesis = CreateTool("create_Synthesis", lambda: models.Synthesis)
"""Create a Synthesis. The procedure that makes a polyhedron."""

create_Temperature = CreateTool("create_Temperature", lambda: models.Temperature)
"""Create a Temperature."""

create_TimeSpan = CreateTool("create_TimeSpan", lambda: models.TimeSpan)
"""Create a TimeSpan."""

create_Unit = CreateTool("create_Unit", lambda: models.Unit)
"""Create a Unit. A unit of measure."""


@link("https://example.org/mops/catalyses")
def link_catalyses(*, subject: Ref["Catalyst"], object: Ref["Reaction"]) -> None:
    """Add one catalyses link between two entities."""


@link("https://example.org/mops/hasLigand")
def link_ligands(*, subject: Ref["MOP"], object: Ref["Ligand"]) -> None:
    """Add one ligands link between two entities."""


@link("https://example.org/mops/metalCenter")
def link_metalCenter(*, subject: Ref["MOP"], object: Ref["MetalCenter"]) -> None:
    """Add one metalCenter link between two entities."""


@link("https://example.org/mops/produces")
def link_produces(*, subject: Ref["Synthesis"], object: Ref["MOP"]) -> None:
    """Add one produces link between two entities."""


@update("https://example.org/mops/catalyses", "https://example.org/mops/Catalyst")
def update_Catalyst_catalyses(
    *,
    id: Ref["Catalyst"],
    value: Sequence[Ref["Reaction"]] = (),
) -> None:
    """Replace the catalyses of a Catalyst."""


@update("https://example.org/mops/metalLoading", "https://example.org/mops/Catalyst")
def update_Catalyst_metalLoading(
    *,
    id: Ref["Catalyst"],
    value: Inlined["Loading"],
) -> None:
    """Replace the metalLoading of a Catalyst. How much of the catalyst is metal."""


@update("https://example.org/mops/name", "https://example.org/mops/Catalyst")
def update_Catalyst_name(*, id: Ref["Catalyst"], value: xsd.String) -> None:
    """Replace the name of a Catalyst."""


@update("https://example.org/mops/support", "https://example.org/mops/Catalyst")
def update_Catalyst_support(
    *,
    id: Ref["Catalyst"],
    value: xsd.String | None = None,
) -> None:
    """Replace the support of a Catalyst. What carries the metal, such as activated carbon."""


@update("https://example.org/mops/name", "https://example.org/mops/Ligand")
def update_Ligand_name(*, id: Ref["Ligand"], value: xsd.String) -> None:
    """Replace the name of a Ligand."""


@update("https://example.org/mops/smiles", "https://example.org/mops/Ligand")
def update_Ligand_smiles(*, id: Ref["Ligand"], value: Smiles) -> None:
    """Replace the smiles of a Ligand."""


@update("https://example.org/mops/unit", "https://example.org/mops/Loading")
def update_Loading_unit(*, id: Ref["Loading"], value: Literal["wt%", "mol%"]) -> None:
    """Replace the unit of a Loading."""


@update("https://example.org/mops/value", "https://example.org/mops/Loading")
def update_Loading_value(*, id: Ref["Loading"], value: Percentage) -> None:
    """Replace the value of a Loading."""


@update("https://example.org/mops/formulaNotation", "https://example.org/mops/MOP")
def update_MOP_formulaNotation(*, id: Ref["MOP"], value: xsd.String) -> None:
    """Replace the formulaNotation of a MOP."""


@update("https://example.org/mops/hasLigand", "https://example.org/mops/MOP")
def update_MOP_ligands(*, id: Ref["MOP"], value: Sequence[Ref["Ligand"]]) -> None:
    """Replace the ligands of a MOP."""


@update("https://example.org/mops/metalCenter", "https://example.org/mops/MOP")
def update_MOP_metalCenter(*, id: Ref["MOP"], value: Ref["MetalCenter"]) -> None:
    """Replace the metalCenter of a MOP."""


@update("https://example.org/mops/solventSystem", "https://example.org/mops/MOP")
def update_MOP_solventSystem(
    *,
    id: Ref["MOP"],
    value: xsd.String | None = None,
) -> None:
    """Replace the solventSystem of a MOP. The solvents that it is made in, such as
    DMF/ethanol.
    """


@update("https://example.org/mops/yieldPercent", "https://example.org/mops/MOP")
def update_MOP_yieldPercent(*, id: Ref["MOP"], value: Percentage | None = None) -> None:
    """Replace the yieldPercent of a MOP."""


@update("https://example.org/mops/name", "https://example.org/mops/Material")
def update_Material_name(
    *,
    id: Ref["Material"],
    value: xsd.String | None = None,
) -> None:
    """Replace the name of a Material."""


@update("https://example.org/mops/name", "https://example.org/mops/MetalCenter")
def update_MetalCenter_name(*, id: Ref["MetalCenter"], value: xsd.String) -> None:
    """Replace the name of a MetalCenter."""


@update("https://example.org/mops/unit", "https://example.org/mops/Quantity")
def update_Quantity_unit(*, id: Ref["Quantity"], value: xsd.String) -> None:
    """Replace the unit of a Quantity."""


@update("https://example.org/mops/value", "https://example.org/mops/Quantity")
def update_Quantity_value(*, id: Ref["Quantity"], value: xsd.Decimal) -> None:
    """Replace the value of a Quantity."""


@update("https://example.org/mops/name", "https://example.org/mops/Reaction")
def update_Reaction_name(*, id: Ref["Reaction"], value: xsd.String) -> None:
    """Replace the name of a Reaction."""


@update("https://example.org/mops/action", "https://example.org/mops/Step")
def update_Step_action(
    *,
    id: Ref["Step"],
    value: Literal["add", "dissolve", "stir", "heat", "cool", "filter", "wash", "dry"],
) -> None:
    """Replace the action of a Step."""


@update("https://example.org/mops/duration", "https://example.org/mops/Step")
def update_Step_duration(
    *,
    id: Ref["Step"],
    value: Inlined["TimeSpan"] | None = None,
) -> None:
    """Replace the duration of a Step."""


@update("https://example.org/mops/order", "https://example.org/mops/Step")
def update_Step_order(*, id: Ref["Step"], value: xsd.Integer) -> None:
    """Replace the order of a Step. The step's number, counting from 1."""


@update("https://example.org/mops/temperature", "https://example.org/mops/Step")
def update_Step_temperature(
    *,
    id: Ref["Step"],
    value: Inlined["Temperature"] | None = None,
) -> None:
    """Replace the temperature of a Step."""


@update("https://example.org/mops/hasStep", "https://example.org/mops/Synthesis")
def update_Synthesis_hasStep(
    *,
    id: Ref["Synthesis"],
    value: Sequence[Inlined["Step"]],
) -> None:
    """Replace the hasStep of a Synthesis."""


@update("https://example.org/mops/produces", "https://example.org/mops/Synthesis")
def update_Synthesis_produces(*, id: Ref["Synthesis"], value: Ref["MOP"]) -> None:
    """Replace the produces of a Synthesis."""


@update("https://example.org/mops/unit", "https://example.org/mops/Temperature")
def update_Temperature_unit(
    *,
    id: Ref["Temperature"],
    value: Literal["°C", "K"],
) -> None:
    """Replace the unit of a Temperature."""


@update("https://example.org/mops/unit", "https://example.org/mops/TimeSpan")
def update_TimeSpan_unit(
    *,
    id: Ref["TimeSpan"],
    value: Literal["s", "min", "h", "d"],
) -> None:
    """Replace the unit of a TimeSpan."""


@ValidateTool
def validate_instance(*, class_name: str, data: Document) -> None:
    """Check an entity's own values against its class, and write nothing."""
