"""Lets a model take a unit by its symbol or label."""

from pydantic import model_validator

from ..models.entity import Entity
from ..values.forms import is_document


def _resolved(cls: type[Entity], data: object) -> object:
    if not is_document(data):
        return data
    from ..vocabulary import vocabulary
    from .naming import UnitNaming

    naming = UnitNaming(vocabulary(), alone=True)
    document = naming.resolved(data, [cls.class_iri])
    if naming.faults:
        raise ValueError("; ".join(f"{fault.message}: {fault.hint}" for fault in naming.faults))
    return document


def units_by_name() -> object:
    """The validator, for the body of a model."""
    return model_validator(mode="before")(_resolved)
