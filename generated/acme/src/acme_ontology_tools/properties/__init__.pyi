# isort: skip_file
# pyright: reportDeprecated=false
# mypy: disable-error-code=deprecated
from ._properties import category as category
from ._properties import item as item
from ._properties import name as name
from ._properties import order_number as order_number
from ._properties import placed_on as placed_on
from ._properties import price as price
from ._properties import sku as sku
from ._properties import supplied_by as supplied_by
from ._properties import supplies as supplies
from ._properties import tags as tags
from ._properties import weight as weight
