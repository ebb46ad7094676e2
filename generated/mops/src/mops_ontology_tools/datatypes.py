"""The ontology's named datatypes and enumerations."""

from decimal import Decimal
from typing import Annotated, TypeAlias

from ._runtime.models import xsd

Percentage: TypeAlias = Annotated[xsd.Decimal, xsd.Facets(ge=Decimal(0), le=Decimal(100))]
"""A share of a hundred."""

Smiles: TypeAlias = Annotated[xsd.String, xsd.Facets(pattern="^(?:[#-%\\(-\\*\\+\\-\\./-:=@-\\\\\\]a-z]+)$")]
"""A molecule's structure in SMILES notation."""
