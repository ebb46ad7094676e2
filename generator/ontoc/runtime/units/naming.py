"""A document in which units go by symbol or label, with each as its field takes it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..errors import nearest
from ..values import iris
from ..values.forms import Document, is_document, is_list, listed
from ..values.refs import is_ref
from ..vocabulary import Vocabulary
from .catalogue import catalogue, unit_names
from .tables import Kind


class Misnamed(NamedTuple):
    path: str
    value: str
    message: str
    hint: str


def _one_step_on(kind: Kind) -> Kind:
    onward = kind.copy()
    onward["route"] = kind["route"][1:]
    return onward


class UnitNaming:
    """A name that stands for no unit, or for several, is taken out and noted in `faults`.

    A unit of another kind is for the checkers to refuse, unless they see the document `alone`.
    """

    def __init__(self, terms: Vocabulary, *, alone: bool = False) -> None:
        self._alone = alone
        self._terms = terms
        self._units = catalogue(terms)
        self.faults: list[Misnamed] = []

    def resolved(
        self, document: Document, classes: Iterable[str], outer: Sequence[Kind] = ()
    ) -> Document:
        terms, table = self._terms, self._terms.tables.get("units")
        stated = (terms.class_iri(n) for n in listed(document.get("type")) if isinstance(n, str))
        own = terms.ancestors(tuple(filter(None, (*classes, *stated))))
        kinds = [*outer, *self._units.kinds(own)]
        for path in dict.fromkeys(kind["route"][0] for kind in kinds):
            for key in table["keys"][path] if table else ():
                if (given := document.get(key)) is not None:
                    onward = [kind for kind in kinds if kind["route"][0] == path]
                    values = [self._value(each, path, onward) for each in listed(given)]
                    kept = [value for value in values if value is not None]
                    document = {**document, key: kept if is_list(given) else values[0]}
        return document

    def _value(self, given: object, path: str, kinds: Sequence[Kind]) -> object:
        deeper = [_one_step_on(k) for k in kinds if k["route"][1:]]
        if is_document(given) and deeper:
            return self.resolved(given, (), deeper)
        here = [kind for kind in kinds if not kind["route"][1:]]
        if not here or not isinstance(given, str):
            return given
        if "symbols" in here[0]:
            return self._symbol(given, here)
        is_id = is_ref(given) or "://" in given
        found = given if is_id else self._unit(str(given), path, here)
        if self._alone and found and (unit := self._terms.expand(found)) in self._terms.known:
            self._hold_kind(unit, path, here)
        return found

    def _hold_kind(self, unit: str, path: str, kinds: Sequence[Kind]) -> None:
        units = self._units
        if not units.fits(unit, kinds):
            message = f"{self._terms.key(path)} is {units.shown(unit)}, a unit of another kind"
            hint = f"use one of {units.listing(units.allowed(kinds))}"
            self.faults.append(Misnamed(path, unit, message, hint))

    def _symbol(self, text: str, kinds: Sequence[Kind]) -> str:
        allowed = set[str].intersection(*(set(kind.get("symbols", ())) for kind in kinds))
        if text in allowed:
            return text
        for group in self._units.named(text, loosely=False):
            symbols = {each for unit in group for each in self._units.symbols(unit)} & allowed
            if len(symbols) == 1:
                return symbols.pop()
        return text

    def _unit(self, text: str, path: str, kinds: Sequence[Kind]) -> str | None:
        units, key = self._units, self._terms.key(path)
        groups = [group for group in units.named(text, loosely=True) if group]
        fitting = (found for g in groups if (found := [u for u in g if units.fits(u, kinds)]))
        found = next(fitting, groups[0][:1] if groups else [])
        if len(found) == 1 or (not found and iris.is_node(text)):
            return found[0] if found else text
        if found:
            message = f"{key} is {text!r}, which {len(found)} units are called"
            hint = f"give the id of one: {', '.join(map(self._terms.compact, found))}"
        else:
            allowed = units.allowed(kinds)
            labels = unit_names()["labels"].items()
            own = set(allowed)
            names = [label for label, named in labels if not own.isdisjoint(named)]
            # A symbol that is a letter away is another unit, often a thousand times as large.
            match = nearest(text, names)
            message = f"{key} is {text!r:.80}, which names no unit"
            hint = f"did you mean {match}? " * bool(match) + f"use one of {units.listing(allowed)}"
        self.faults.append(Misnamed(path, text, message, hint))
        return None
