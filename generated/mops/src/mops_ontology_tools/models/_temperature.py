"""The model of https://example.org/mops/Temperature."""

from typing import Literal

from pydantic import Field

from .._runtime.models.entity import Types
from ._quantity import Quantity


class Temperature(Quantity, frozen=True):
    """Temperature"""

    class_iri = "https://example.org/mops/Temperature"
    checked_fields = frozenset({"type"})

    type: Types = "Temperature"
    unit: Literal["°C", "K"] = Field()
