"""The checkers. `check_<class>` gives the violations of an entity of that class."""

from .._runtime.lazy import exports as _exports

_MODULES = """
check_catalyst _public
check_ligand _public
check_loading _public
check_material _public
check_metal_center _public
check_mop _public
check_quantity _public
check_reaction _public
check_step _public
check_synthesis _public
check_temperature _public
check_time_span _public
check_unit _public
synthesis_steps_numbered _rules_of_synthesis
temperature_above_absolute_zero _rules_of_temperature
time_span_not_negative _rules_of_time_span
"""

__getattr__, __dir__ = _exports(__name__, _MODULES)
