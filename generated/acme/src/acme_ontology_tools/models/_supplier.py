"""The model of https://example.org/acme/Supplier."""

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from .._runtime.models import xsd
from .._runtime.models.entity import Entity
from .._runtime.models.fields import optional, with_fields
from .._runtime.models.plural import Many
from .._runtime.values.refs import Ref

if TYPE_CHECKING:
    from ._product import Product


@with_fields
class Supplier(Entity, frozen=True):
    """A company that Acme buys from."""

    class_iri = "https://example.org/acme/Supplier"

    name: Annotated[xsd.String, xsd.Facets(max_length=200)] = Field(
        description="What it is called.",
    )
    supplies: Many[Ref["Product"]] = optional(
        (),
        description="A product that comes from this supplier.",
    )
