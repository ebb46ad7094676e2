"""Typed access to each property, on any entity."""

from .._runtime.lazy import exports as _exports

_MODULES = """
category _properties
item _properties
name _properties
order_number _properties
placed_on _properties
price _properties
sku _properties
supplied_by _properties
supplies _properties
tags _properties
weight _properties
"""

__getattr__, __dir__ = _exports(__name__, _MODULES)
