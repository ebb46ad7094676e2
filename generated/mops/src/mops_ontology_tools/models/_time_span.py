"""The model of https://example.org/mops/TimeSpan."""

from typing import Literal

from pydantic import Field

from .._runtime.models.entity import Types
from ._quantity import Quantity


class TimeSpan(Quantity, frozen=True):
    """TimeSpan"""

    class_iri = "https://example.org/mops/TimeSpan"
    checked_fields = frozenset({"type"})

    type: Types = "TimeSpan"
    unit: Literal["s", "min", "h", "d"] = Field()
