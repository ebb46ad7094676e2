# isort: skip_file
# pyright: reportDeprecated=false
# mypy: disable-error-code=deprecated
from ._tools import create_DigitalProduct as create_DigitalProduct
from ._tools import create_Order as create_Order
from ._tools import create_PhysicalProduct as create_PhysicalProduct
from ._tools import create_Product as create_Product
from ._tools import create_Supplier as create_Supplier
from ._tools import link_item as link_item
from ._tools import link_suppliedBy as link_suppliedBy
from ._tools import link_supplies as link_supplies
from ._tools import update_Order_item as update_Order_item
from ._tools import update_Order_orderNumber as update_Order_orderNumber
from ._tools import update_Order_placedOn as update_Order_placedOn
from ._tools import update_PhysicalProduct_weight as update_PhysicalProduct_weight
from ._tools import update_Product_category as update_Product_category
from ._tools import update_Product_name as update_Product_name
from ._tools import update_Product_price as update_Product_price
from ._tools import update_Product_sku as update_Product_sku
from ._tools import update_Product_suppliedBy as update_Product_suppliedBy
from ._tools import update_Product_tags as update_Product_tags
from ._tools import update_Product_weight as update_Product_weight
from ._tools import update_Supplier_name as update_Supplier_name
from ._tools import update_Supplier_supplies as update_Supplier_supplies
from ._tools import validate_instance as validate_instance
