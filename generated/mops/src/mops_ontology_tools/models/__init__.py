"""A model for each class of the ontology."""

from .._runtime.lazy import exports as _exports

_MODULES = """
Catalyst _catalyst
Ligand _ligand
Loading _loading
MOP _mop
Material _material
MetalCenter _metal_center
Quantity _quantity
Reaction _reaction
Step _step
Synthesis _synthesis
Temperature _temperature
TimeSpan _time_span
Unit _unit
"""

__getattr__, __dir__ = _exports(__name__, _MODULES)
