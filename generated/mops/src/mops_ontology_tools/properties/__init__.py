"""Typed access to each property, on any entity."""

from .._runtime.lazy import exports as _exports

_MODULES = """
action _properties
catalyses _properties
duration _properties
formula_notation _properties
has_step _properties
ligands _properties
metal_center _properties
metal_loading _properties
name _properties
order _properties
produces _properties
smiles _properties
solvent_system _properties
support _properties
temperature _properties
unit _properties
value _properties
yield_percent _properties
"""

__getattr__, __dir__ = _exports(__name__, _MODULES)
