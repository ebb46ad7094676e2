"""The words by which OM-2 and QUDT describe a unit, and what the compiler works out from them."""

from typing import NotRequired, TypedDict

OM = "http://www.ontology-of-units-of-measure.org/resource/om-2/"
QUDT = "http://qudt.org/schema/qudt/"

SYMBOLS = (OM + "symbol", QUDT + "symbol", OM + "alternativeSymbol", QUDT + "ucumCode")
"""The usual ones first."""
LABELS = (OM + "alternativeLabel", OM + "unofficialLabel", OM + "unofficialAbbreviation")
QUANTITY_KIND = QUDT + "hasQuantityKind"
PREFIXES = (OM + "hasPrefix", QUDT + "prefix")
UNIT_FACTS = frozenset((*SYMBOLS, *LABELS, *PREFIXES, QUANTITY_KIND))
"""An individual keeps these, though its ontology may take them for annotations."""


class Kind(TypedDict):
    """The units that may stand at the end of a route from a quantity. With no list, any may."""

    route: list[str]
    classes: NotRequired[list[str]]
    members: NotRequired[list[str]]
    symbols: NotRequired[list[str]]
    """For a field that holds a unit's symbol as text."""


class UnitTables(TypedDict):
    kinds: dict[str, list[Kind]]
    """By class. What holds of a property anywhere is under `owl:Thing`."""
    keys: dict[str, list[str]]
    """What each property on a route is called in a document."""


class UnitNames(TypedDict):
    """`units.json`, which is read only when a unit is named or refused."""

    format: int
    symbols: dict[str, list[str]]
    labels: dict[str, list[str]]
