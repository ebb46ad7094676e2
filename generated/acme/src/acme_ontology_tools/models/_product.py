"""The model of https://example.org/acme/Product."""

from collections.abc import Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from .._runtime.models import xsd
from .._runtime.models.entity import Entity
from .._runtime.models.fields import optional, with_fields
from .._runtime.models.plural import Count
from .._runtime.values.refs import Ref
from ..datatypes import Category

if TYPE_CHECKING:
    from ._supplier import Supplier


@with_fields
class Product(Entity, frozen=True):
    """Something that Acme sells."""

    class_iri = "https://example.org/acme/Product"

    category: Category = Field()
    name: Annotated[xsd.String, xsd.Facets(max_length=200)] = Field(
        description="What it is called.",
    )
    price: Annotated[xsd.Decimal, xsd.Facets(ge=Decimal("0.01"))] = Field(
        description="The price in euros.",
    )
    sku: Annotated[xsd.String, xsd.Facets(pattern="^(?:[A-Z]{3}-[0-9]{4})$")] | None = optional(
        None,
        description="The stock keeping unit, such as LMP-0042.",
    )
    supplied_by: Ref["Supplier"] | None = optional(
        None,
        key="suppliedBy",
        description="The one supplier of a product.",
    )
    tags: Annotated[Sequence[xsd.String], Count(at_most=10)] = optional(
        (),
        description="Words to find it by.",
    )
    weight: Annotated[xsd.Decimal, xsd.Facets(ge=Decimal(0))] | None = optional(
        None,
        description="The weight in kilograms.",
    )
