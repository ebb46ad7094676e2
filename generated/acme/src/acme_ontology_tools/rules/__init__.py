"""The checkers. `check_<class>` gives the violations of an entity of that class."""

from .._runtime.lazy import exports as _exports

_MODULES = """
check_digital_product _public
check_order _public
check_physical_product _public
check_product _public
check_supplier _public
"""

__getattr__, __dir__ = _exports(__name__, _MODULES)
