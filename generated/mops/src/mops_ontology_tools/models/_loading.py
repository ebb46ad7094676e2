"""The model of https://example.org/mops/Loading."""

from typing import Literal

from pydantic import Field

from .._runtime.models.fields import with_fields
from ..datatypes import Percentage
from ._quantity import Quantity


@with_fields
class Loading(Quantity, frozen=True):
    """Loading"""

    class_iri = "https://example.org/mops/Loading"

    unit: Literal["wt%", "mol%"] = Field()
    value: Percentage = Field()
