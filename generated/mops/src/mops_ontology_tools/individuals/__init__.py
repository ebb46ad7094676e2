"""References to the ontology's own individuals."""

from .._runtime.lazy import exports as _exports

_MODULES = """
day _individuals
degree_celsius _individuals
hour _individuals
kelvin _individuals
minute _individuals
mole_percent _individuals
second _individuals
weight_percent _individuals
"""

__getattr__, __dir__ = _exports(__name__, _MODULES)
