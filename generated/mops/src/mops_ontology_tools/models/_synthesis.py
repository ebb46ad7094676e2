"""The model of https://example.org/mops/Synthesis."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from .._runtime.models.entity import Entity
from .._runtime.models.fields import with_fields
from .._runtime.models.plural import Count
from .._runtime.models.references import Inlined
from .._runtime.values.refs import Ref

if TYPE_CHECKING:
    from ._mop import MOP
    from ._step import Step


@with_fields
class Synthesis(Entity, frozen=True):
    """The procedure that makes a polyhedron."""

    class_iri = "https://example.org/mops/Synthesis"
    checked_fields = frozenset({"type"})

    has_step: Annotated[Sequence[Inlined["Step"]], Count(at_least=1)] = Field(
        validation_alias="hasStep",
        serialization_alias="hasStep",
    )
    produces: Ref["MOP"] = Field()
