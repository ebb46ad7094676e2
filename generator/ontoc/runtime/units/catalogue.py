"""Which known units a name stands for, and which of them a quantity allows."""

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from typing import cast

from ..checking.facts import MemoryFacts
from ..checking.inference import Inferred
from ..values import iris
from ..values.terms import Term
from ..vocabulary import Vocabulary, package_file
from .tables import PREFIXES, SYMBOLS, Kind, UnitNames

_WITH_IDS = 10
_SHOWN = 70


@cache
def unit_names() -> UnitNames:
    return cast("UnitNames", json.loads(package_file("units.json")))


class Catalogue:
    def __init__(self, terms: Vocabulary) -> None:
        self._terms = terms

    @cached_property
    def _known(self) -> Inferred:
        return Inferred(self._terms, MemoryFacts(self._terms.known_triples()))

    def kinds(self, classes: frozenset[str]) -> list[Kind]:
        table = self._terms.tables.get("units")
        return (
            [kind for iri in sorted(classes) for kind in table["kinds"].get(iri, ())]
            if table
            else []
        )

    def symbols(self, unit: str) -> list[str]:
        facts = self._terms.known.get(unit, {})
        return [
            each[0] for word in SYMBOLS for each in facts.get(word, ()) if isinstance(each, list)
        ]

    def fits(self, unit: str, kinds: Sequence[Kind]) -> bool:
        return all(self._fits(unit, kind) for kind in kinds)

    def _fits(self, unit: str, kind: Kind) -> bool:
        if "symbols" in kind:
            return not set(kind["symbols"]).isdisjoint(self.symbols(unit))
        if "classes" not in kind and "members" not in kind:
            return True
        types = self._known.types(unit)
        return unit in kind.get("members", ()) or not types.isdisjoint(kind.get("classes", ()))

    def allowed(self, kinds: Sequence[Kind]) -> list[str]:
        """Those without a prefix first."""
        known = self._terms.known
        units = (iri for iri in known if self.symbols(iri) and self.fits(iri, kinds))
        return sorted(
            units, key=lambda iri: (not known[iri].keys().isdisjoint(PREFIXES), len(iri), iri)
        )

    def named(self, text: str, *, loosely: bool) -> Iterator[list[str]]:
        """The units that a text may stand for, in groups, the surest first."""
        names = unit_names()
        for spelt in dict.fromkeys((text, *_respelt(text)) if loosely else (text,)):
            units = names["symbols"].get(spelt, [])
            yield [unit for unit in units if self.symbols(unit)[0] == spelt]
            yield units
            yield names["labels"].get(spelt.lower() if loosely else spelt, [])
        if loosely:  # A label may be plural, and a symbol never is: `ms` is no `m`.
            yield names["labels"].get(re.sub(r"(?<=\w{3})s\b", "", text.lower(), count=1), [])

    def shown(self, unit: str) -> str:
        short = self._terms.compact(unit)
        return f"{symbols[0]} ({short})" if (symbols := self.symbols(unit)) else short

    def listing(self, units: Sequence[str]) -> str:
        rest = dict.fromkeys(self.symbols(unit)[0] for unit in units[_WITH_IDS:_SHOWN])
        more = f" and {len(units) - _SHOWN:,} more" if len(units) > _SHOWN else ""
        return ", ".join([*map(self.shown, units[:_WITH_IDS]), *rest]) + more


def _respelt(text: str) -> tuple[str, str]:
    """In plain characters, and then with `l` for the litre, which the SI also lets be `L`."""
    plain = unicodedata.normalize("NFKC", text).strip()
    return plain, re.sub(r"L\b", "l", plain)


catalogue = lru_cache(4)(Catalogue)


def misfit(graph: Inferred, node: str, path: str, value: Term) -> tuple[str, str] | None:
    """The message and the hint for a refused value, if it is or holds a unit of another kind."""
    terms, units = graph.vocabulary, catalogue(graph.vocabulary)
    kinds = [kind for kind in units.kinds(graph.types(node)) if kind["route"][0] == path]
    for route in dict.fromkeys(tuple(kind["route"]) for kind in kinds if "symbols" not in kind):
        own, ends = [kind for kind in kinds if tuple(kind["route"]) == route], [value]
        for step in route[1:]:
            ends = [found for end in ends for found in graph.values(end, step)]
        for unit in ends:
            foreign = isinstance(unit, str) and (
                unit in terms.known or not graph.facts.outgoing(unit)
            )
            if foreign and not units.fits(str(unit), own) and (allowed := units.allowed(own)):
                stated = graph.facts.outgoing(node).get(iris.TYPE, ())
                holder = ", ".join(sorted(terms.class_name(str(iri)) for iri in stated))
                field = "/".join(map(terms.key, route))
                message = (
                    f"{field} is {units.shown(str(unit))}, which is no unit of {holder or 'it'}"
                )
                return message, f"use one of {units.listing(allowed)}"
    return None
