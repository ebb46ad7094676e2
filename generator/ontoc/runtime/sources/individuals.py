"""The ontology's own individuals, by the names that a ledger's cells have for them."""

from functools import cache

from ..search.terms import term_items
from ..store.index import Item
from ..vocabulary import vocabulary

_LONGEST_SYMBOL = 3


def _folded(name: str) -> str:
    """Letter case is mere spelling in a word, and not in a symbol such as `mW`."""
    return name.casefold() if len(name) > _LONGEST_SYMBOL else name


@cache
def _by_name() -> dict[str, list[Item]]:
    named: dict[str, list[Item]] = {}
    for item in term_items("individual"):
        for name in set(map(_folded, (*item.names, *item.keys))):
            named.setdefault(name, []).append(item)
    return named


def individuals_called(name: str, path: str) -> list[str]:
    """Those with a label, an alias or a local name. Any in the property's range rule out others."""
    terms, found = vocabulary(), _by_name().get(_folded(name), [])
    targets = terms.properties[path].get("targets", ())
    fitting = [each for each in found if not terms.ancestors(each.classes).isdisjoint(targets)]
    return [each.id for each in fitting or found]
