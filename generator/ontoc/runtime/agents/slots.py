"""Fields in a package of documents, which have their kinds from a class and not from a property."""

from ..trees.fields import ANY, Plan
from ..trees.graphs import model_of, node_named
from ..trees.models import slots_of
from ..values.terms import Literal, Term
from ..vocabulary import vocabulary


def plan_of(iri: str, key: str) -> Plan:
    """What one value of a class's field may be."""
    slot = slots_of(model_of(iri)).get(key)
    return (slot.plan.items or slot.plan) if slot else ANY


def identifier_of(iri: str) -> str | None:
    """The key whose value names a class's instances."""
    return model_of(iri).identifier_key or None


def named_by(iri: str, path: str, term: Term) -> str | None:
    """The node that a value names, if it is an identifier."""
    is_identifier = vocabulary().key(path) == identifier_of(iri)
    return node_named(term.lexical) if is_identifier and isinstance(term, Literal) else None
