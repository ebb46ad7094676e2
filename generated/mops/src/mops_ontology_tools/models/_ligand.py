"""The model of https://example.org/mops/Ligand."""

from pydantic import Field

from .._runtime.models import xsd
from .._runtime.models.fields import with_fields
from ..datatypes import Smiles
from ._material import Material


@with_fields
class Ligand(Material, frozen=True):
    """An organic molecule that links metal centres."""

    class_iri = "https://example.org/mops/Ligand"

    name: xsd.String = Field()
    smiles: Smiles = Field()
