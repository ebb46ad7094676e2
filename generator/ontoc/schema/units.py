"""QUDT says which units a quantity kind takes by facts, where OM-2 says it by classes."""

from collections.abc import Callable

from ..runtime.units.tables import QUANTITY_KIND, SYMBOLS
from . import expressions as ex
from .terms import Schema


def units_by_kind(schema: Schema, short: Callable[[str], str]) -> dict[str, ex.Expression]:
    """Each quantity kind, by IRI and by CURIE, as the range of its units."""
    units: dict[str, list[str]] = {}
    for iri, term in schema.individuals.items():
        for kind in term.facts.get(QUANTITY_KIND, ()) if term.facts.keys() & SYMBOLS else ():
            units.setdefault(str(kind), []).append(iri)
    return {
        name: ex.OneOf(tuple(own)) for kind, own in units.items() for name in (kind, short(kind))
    }
