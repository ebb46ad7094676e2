"""Typed access to each property, on any entity."""

from typing import TYPE_CHECKING

from .._runtime.models import xsd
from .._runtime.models.properties import Property
from .._runtime.values.refs import Ref
from ..datatypes import Category

if TYPE_CHECKING:
    from ..models import Product, Supplier

category: Property[Category] = Property("https://example.org/acme/category")

item: Property[Ref["Product"]] = Property("https://example.org/acme/item")
"""A product in the order."""

name: Property[xsd.String] = Property("https://example.org/acme/name")
"""What it is called."""

order_number: Property[xsd.Integer] = Property("https://example.org/acme/orderNumber")

placed_on: Property[xsd.Date] = Property("https://example.org/acme/placedOn")

price: Property[xsd.Decimal] = Property("https://example.org/acme/price")
"""The price in euros."""

sku: Property[xsd.String] = Property("https://example.org/acme/sku")
"""The stock keeping unit, such as LMP-0042."""

supplied_by: Property[Ref["Supplier"]] = Property("https://example.org/acme/suppliedBy")
"""The one supplier of a product."""

supplies: Property[Ref["Product"]] = Property("https://example.org/acme/supplies")
"""A product that comes from this supplier."""

tags: Property[xsd.String] = Property("https://example.org/acme/tags")
"""Words to find it by."""

weight: Property[xsd.Decimal] = Property("https://example.org/acme/weight")
"""The weight in kilograms."""
