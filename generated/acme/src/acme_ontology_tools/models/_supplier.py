"""The model of https://example.org/acme/Supplier."""

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from .._runtime.models import xsd
from .._runtime.models.entity import Entity, Types
from .._runtime.models.plural import Many
from .._runtime.values.refs import Ref

if TYPE_CHECKING:
    from ._product import Product


class Supplier(Entity, frozen=True):
    """A company that Acme buys from."""

    class_iri = "https://example.org/acme/Supplier"

    type: Types = "Supplier"
    name: Annotated[xsd.String, xsd.Facets(max_length=200)] = Field(
        description="What it is called.",
    )
    supplies: Many[Ref["Product"]] = Field(
        default=(),
        description="A product that comes from this supplier.",
    )
