"""A typed callable for each tool, with its `definition` and a `handler` hook."""

from .._runtime.lazy import exports as _exports

_MODULES = """
create_Catalyst _tools
create_Ligand _tools
create_Loading _tools
create_MOP _tools
create_Material _tools
create_MetalCenter _tools
create_Quantity _tools
create_Reaction _tools
create_Step _tools
create_Synthesis _tools
create_Temperature _tools
create_TimeSpan _tools
create_Unit _tools
link_catalyses _tools
link_ligands _tools
link_metalCenter _tools
link_produces _tools
update_Catalyst_catalyses _tools
update_Catalyst_metalLoading _tools
update_Catalyst_name _tools
update_Catalyst_support _tools
update_Ligand_name _tools
update_Ligand_smiles _tools
update_Loading_unit _tools
update_Loading_value _tools
update_MOP_formulaNotation _tools
update_MOP_ligands _tools
update_MOP_metalCenter _tools
update_MOP_solventSystem _tools
update_MOP_yieldPercent _tools
update_Material_name _tools
update_MetalCenter_name _tools
update_Quantity_unit _tools
update_Quantity_value _tools
update_Reaction_name _tools
update_Step_action _tools
update_Step_duration _tools
update_Step_order _tools
update_Step_temperature _tools
update_Synthesis_hasStep _tools
update_Synthesis_produces _tools
update_Temperature_unit _tools
update_TimeSpan_unit _tools
validate_instance _tools
"""

__getattr__, __dir__ = _exports(__name__, _MODULES)
