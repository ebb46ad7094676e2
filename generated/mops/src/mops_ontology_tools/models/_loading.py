"""The model of https://example.org/mops/Loading."""

from typing import Literal

from pydantic import Field

from .._runtime.models.entity import Types
from ..datatypes import Percentage
from ._quantity import Quantity


class Loading(Quantity, frozen=True):
    """Loading"""

    class_iri = "https://example.org/mops/Loading"

    type: Types = "Loading"
    unit: Literal["wt%", "mol%"] = Field()
    value: Percentage = Field()
