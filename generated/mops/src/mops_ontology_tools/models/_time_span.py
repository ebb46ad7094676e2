"""The model of https://example.org/mops/TimeSpan."""

from typing import Literal

from pydantic import Field

from .._runtime.models.fields import with_fields
from ._quantity import Quantity


@with_fields
class TimeSpan(Quantity, frozen=True):
    """TimeSpan"""

    class_iri = "https://example.org/mops/TimeSpan"
    checked_fields = frozenset({"type"})

    unit: Literal["s", "min", "h", "d"] = Field()
