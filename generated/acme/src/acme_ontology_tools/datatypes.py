"""The ontology's named datatypes and enumerations."""

from typing import Literal, TypeAlias

Category: TypeAlias = Literal["electronics", "clothing", "home"]
"""The department that sells a product."""
