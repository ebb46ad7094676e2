"""A typed callable for each tool, with its `definition` and a `handler` hook."""

from .._runtime.lazy import exports as _exports

_MODULES = """
create_DigitalProduct _tools
create_Order _tools
create_PhysicalProduct _tools
create_Product _tools
create_Supplier _tools
link_item _tools
link_suppliedBy _tools
link_supplies _tools
update_Order_item _tools
update_Order_orderNumber _tools
update_Order_placedOn _tools
update_PhysicalProduct_weight _tools
update_Product_category _tools
update_Product_name _tools
update_Product_price _tools
update_Product_sku _tools
update_Product_suppliedBy _tools
update_Product_tags _tools
update_Product_weight _tools
update_Supplier_name _tools
update_Supplier_supplies _tools
validate_instance _tools
"""

__getattr__, __dir__ = _exports(__name__, _MODULES)
