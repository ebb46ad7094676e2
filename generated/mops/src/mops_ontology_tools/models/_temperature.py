"""The model of https://example.org/mops/Temperature."""

from typing import Literal

from pydantic import Field

from .._runtime.models.fields import with_fields
from ._quantity import Quantity


@with_fields
class Temperature(Quantity, frozen=True):
    """Temperature"""

    class_iri = "https://example.org/mops/Temperature"
    checked_fields = frozenset({"type"})

    unit: Literal["°C", "K"] = Field()
