# isort: skip_file
# pyright: reportDeprecated=false
# mypy: disable-error-code=deprecated
from ._public import check_digital_product as check_digital_product
from ._public import check_order as check_order
from ._public import check_physical_product as check_physical_product
from ._public import check_product as check_product
from ._public import check_supplier as check_supplier
