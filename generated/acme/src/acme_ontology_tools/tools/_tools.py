"""A typed callable for each tool, with its `definition` and a `handler` hook."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .. import models
from .._runtime.models import xsd
from .._runtime.tools.calls import CreateTool, ValidateTool, link, update
from .._runtime.values.forms import Document
from .._runtime.values.refs import Ref
from ..datatypes import Category

if TYPE_CHECKING:
    from ..models import Order, PhysicalProduct, Product, Supplier

create_DigitalProduct = CreateTool(
    "create_DigitalProduct",
    lambda: models.DigitalProduct,
)
"""Create a DigitalProduct. A product that is downloaded."""

create_Order = CreateTool("create_Order", lambda: models.Order)
"""Create an Order. A customer's purchase of one or more products."""

create_PhysicalProduct = CreateTool(
    "create_PhysicalProduct",
    lambda: models.PhysicalProduct,
)
"""Create a PhysicalProduct. A product that is shipped, and so has a weight."""

create_Product = CreateTool("create_Product", lambda: models.Product)
"""Create a Product. Something that Acme sells."""

create_Supplier = CreateTool("create_Supplier", lambda: models.Supplier)
"""Create a Supplier. A company that Acme buys from."""


@link("https://example.org/acme/item")
def link_item(*, subject: Ref["Order"], object: Ref["Product"]) -> None:
    """Add one item link between two entities. A product in the order."""


@link("https://example.org/acme/suppliedBy")
def link_suppliedBy(*, subject: Ref["Product"], object: Ref["Supplier"]) -> None:
    """Add one suppliedBy link between two entities. The one supplier of a product."""


@link("https://example.org/acme/supplies")
def link_supplies(*, subject: Ref["Supplier"], object: Ref["Product"]) -> None:
    """Add one supplies link between two entities. A product that comes from this supplier."""


@update("https://example.org/acme/item", "https://example.org/acme/Order")
def update_Order_item(*, id: Ref["Order"], value: Sequence[Ref["Product"]]) -> None:
    """Replace the item of an Order. A product in the order."""


@update("https://example.org/acme/orderNumber", "https://example.org/acme/Order")
def update_Order_orderNumber(*, id: Ref["Order"], value: xsd.Integer) -> None:
    """Replace the orderNumber of an Order."""


@update("https://example.org/acme/placedOn", "https://example.org/acme/Order")
def update_Order_placedOn(*, id: Ref["Order"], value: xsd.Date) -> None:
    """Replace the placedOn of an Order."""


@update("https://example.org/acme/weight", "https://example.org/acme/PhysicalProduct")
def update_PhysicalProduct_weight(
    *,
    id: Ref["PhysicalProduct"],
    value: xsd.Decimal,
) -> None:
    """Replace the weight of a PhysicalProduct. The weight in kilograms."""


@update("https://example.org/acme/category", "https://example.org/acme/Product")
def update_Product_category(*, id: Ref["Product"], value: Category) -> None:
    """Replace the category of a Product."""


@update("https://example.org/acme/name", "https://example.org/acme/Product")
def update_Product_name(*, id: Ref["Product"], value: xsd.String) -> None:
    """Replace the name of a Product. What it is called."""


@update("https://example.org/acme/price", "https://example.org/acme/Product")
def update_Product_price(*, id: Ref["Product"], value: xsd.Decimal) -> None:
    """Replace the price of a Product. The price in euros."""


@update("https://example.org/acme/sku", "https://example.org/acme/Product")
def update_Product_sku(*, id: Ref["Product"], value: xsd.String | None = None) -> None:
    """Replace the sku of a Product. The stock keeping unit, such as LMP-0042."""


@update("https://example.org/acme/suppliedBy", "https://example.org/acme/Product")
def update_Product_suppliedBy(
    *,
    id: Ref["Product"],
    value: Ref["Supplier"] | None = None,
) -> None:
    """Replace the suppliedBy of a Product. The one supplier of a product."""


@update("https://example.org/acme/tags", "https://example.org/acme/Product")
def update_Product_tags(
    *,
    id: Ref["Product"],
    value: Sequence[xsd.String] = (),
) -> None:
    """Replace the tags of a Product. Words to find it by."""


@update("https://example.org/acme/weight", "https://example.org/acme/Product")
def update_Product_weight(
    *,
    id: Ref["Product"],
    value: xsd.Decimal | None = None,
) -> None:
    """Replace the weight of a Product. The weight in kilograms."""


@update("https://example.org/acme/name", "https://example.org/acme/Supplier")
def update_Supplier_name(*, id: Ref["Supplier"], value: xsd.String) -> None:
    """Replace the name of a Supplier. What it is called."""


@update("https://example.org/acme/supplies", "https://example.org/acme/Supplier")
def update_Supplier_supplies(
    *,
    id: Ref["Supplier"],
    value: Sequence[Ref["Product"]] = (),
) -> None:
    """Replace the supplies of a Supplier. A product that comes from this supplier."""


@ValidateTool
def validate_instance(*, class_name: str, data: Document) -> None:
    """Check an entity's own values against its class, and write nothing."""
