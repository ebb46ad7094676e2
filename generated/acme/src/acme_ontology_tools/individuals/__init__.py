"""References to the ontology's own individuals."""

from .._runtime.lazy import exports as _exports

_MODULES = """
"""

__getattr__, __dir__ = _exports(__name__, _MODULES)
