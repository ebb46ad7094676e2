"""A model for each class of the ontology."""

from .._runtime.lazy import exports as _exports

_MODULES = """
DigitalProduct _digital_product
Order _order
PhysicalProduct _physical_product
Product _product
Supplier _supplier
"""

__getattr__, __dir__ = _exports(__name__, _MODULES)
