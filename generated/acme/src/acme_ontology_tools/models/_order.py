"""The model of https://example.org/acme/Order."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from .._runtime.models import xsd
from .._runtime.models.entity import Entity
from .._runtime.models.fields import with_fields
from .._runtime.models.plural import Count
from .._runtime.values.refs import Ref

if TYPE_CHECKING:
    from ._product import Product


@with_fields
class Order(Entity, frozen=True):
    """A customer's purchase of one or more products."""

    class_iri = "https://example.org/acme/Order"

    item: Annotated[Sequence[Ref["Product"]], Count(at_least=1)] = Field(
        description="A product in the order.",
    )
    order_number: Annotated[xsd.Integer, xsd.Facets(ge=1)] = Field(
        validation_alias="orderNumber",
        serialization_alias="orderNumber",
    )
    placed_on: xsd.Date = Field(
        validation_alias="placedOn",
        serialization_alias="placedOn",
    )
