# isort: skip_file
# pyright: reportDeprecated=false
# mypy: disable-error-code=deprecated
from ._digital_product import DigitalProduct as DigitalProduct
from ._order import Order as Order
from ._physical_product import PhysicalProduct as PhysicalProduct
from ._product import Product as Product
from ._supplier import Supplier as Supplier
