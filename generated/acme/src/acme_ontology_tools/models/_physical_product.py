"""The model of https://example.org/acme/PhysicalProduct."""

from decimal import Decimal
from typing import Annotated

from pydantic import Field

from .._runtime.models import xsd
from .._runtime.models.fields import with_fields
from ._product import Product


@with_fields
class PhysicalProduct(Product, frozen=True):
    """A product that is shipped, and so has a weight."""

    class_iri = "https://example.org/acme/PhysicalProduct"

    weight: Annotated[xsd.Decimal, xsd.Facets(ge=Decimal(0))] = Field(
        description="The weight in kilograms.",
    )
