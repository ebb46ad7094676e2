"""The classes that can have no instance, as far as their stated constraints plainly show."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import cache

from ..runtime.values import iris
from ..schema import expressions as ex
from .logic import Logic
from .values import DataOption


def empty_classes(logic: Logic) -> dict[str, str]:
    """Each such class, with the reason."""
    return _Emptiness(logic).classes()


class _Emptiness:
    def __init__(self, logic: Logic) -> None:
        self._logic = logic
        self._excluded: defaultdict[str, set[str]] = defaultdict(set)
        self._groups: list[frozenset[str]] = []
        self._restrictions: defaultdict[str, list[ex.AtLeast | ex.AtMost | ex.Only]] = defaultdict(
            list
        )
        self._empty: dict[str, str] = {}
        for constraint in logic.errors:
            match constraint.on, constraint.check:
                case (ex.IsA(iri), ex.Not(ex.IsA(other))):
                    self._excluded[iri].add(other)
                case (ex.IsA(iri), ex.NOTHING) if iri != iris.THING:
                    self._empty[iri] = "it is under owl:Nothing"
                case (ex.IsA(iri), ex.AtLeast() | ex.AtMost() | ex.Only() as check):
                    self._restrictions[iri].append(check)
                case (ex.AnyOf(parts), ex.ExactlyOne(same)) if parts == same:
                    self._groups.append(frozenset(_named(parts)))
                case _:
                    pass
        self._clash = cache(self._clash_among)

    def classes(self) -> dict[str, str]:
        needs: dict[str, Mapping[str, str]] = {}
        for iri in (
            self._logic.classes.depth
            if self._excluded or self._groups or self._restrictions or self._empty
            else ()
        ):
            reason, needs[iri] = self._examine(iri)
            if reason:
                self._empty.setdefault(iri, reason)
        while found := {
            iri: f"{why} {self._name(other)}, which can have no instance"
            for iri, needed in (needs.items() if self._empty else ())
            if iri not in self._empty
            for other, why in needed.items()
            if other in self._empty
        }:
            self._empty |= found
        return dict(sorted(self._empty.items()))

    def _examine(self, iri: str) -> tuple[str, dict[str, str]]:
        """Why a class is empty by itself, and the classes that it needs to have instances."""
        logic = self._logic
        needs = dict.fromkeys(logic.schema.classes[iri].parents, "it is under")
        above = logic.classes.ancestors(iri)
        if reason := self._clash(frozenset([iri])):
            return f"it is {reason}", needs
        # With one parent and nothing of its own, it is empty only if that parent is.
        if iri not in self._restrictions and iri not in self._excluded and len(needs) == 1:
            return "", needs
        checks = [
            check
            for each in sorted(above & self._restrictions.keys())
            for check in self._restrictions[each]
        ]
        for check in checks:
            if not isinstance(check, ex.AtLeast):
                continue
            supers, name = logic.paths.supers(check.path), self._name(iris.property_of(check.path))
            limits = [
                each for each in checks if not isinstance(each, ex.AtLeast) and each.path in supers
            ]
            limits += [
                c.check
                for path in supers
                for c in logic.of_path(path)
                if isinstance(c.check, ex.AtMost) and c.check.path == path
            ]
            ranges = [limit.of for limit in limits if isinstance(limit, ex.Only)]
            value = ex.all_of([check.of, logic.signatures.range(check.path), *ranges])
            for limit in limits:
                if (
                    isinstance(limit, ex.AtMost)
                    and limit.count < check.count
                    and logic.classes.implies(value, limit.of)
                ):
                    return f"it needs {check.count} of {name}, and allows {limit.count}", needs
            values = logic.values.of(value)
            if not values.classes and all(map(_is_empty, values.data)):
                return f"it needs a value of {name}, and none can fit", needs
            wanted = frozenset(_named(ex.conjuncts(value)))
            if reason := self._clash(wanted):
                return f"it needs a value of {name} that is {reason}", needs
            if reason := self._clash(
                frozenset([iri, *_named(ex.conjuncts(logic.signatures.domain(check.path)))])
            ):
                return f"it needs {name}, whose domain makes it {reason}", needs
            needs |= dict.fromkeys(sorted(wanted), f"it needs {name} to be")
        return "", needs

    def _clash_among(self, classes: frozenset[str]) -> str:
        above = frozenset[str]().union(*map(self._logic.classes.ancestors, classes))
        pairs = [
            [iri, other]
            for iri in above & self._excluded.keys()
            for other in self._excluded[iri] & above
        ]
        pairs += [sorted(shared)[:2] for group in self._groups if len(shared := group & above) > 1]
        if not pairs:
            return ""
        first, second = map(self._name, min(pairs))
        return f"both {first} and {second}, which are disjoint"

    def _name(self, iri: str) -> str:
        schema = self._logic.schema
        term = schema.classes.get(iri) or schema.properties.get(iri)
        return term.names.json if term else iri


def _named(parts: Iterable[ex.Expression]) -> list[str]:
    return [part.iri for part in parts if isinstance(part, ex.IsA)]


def _is_empty(option: DataOption) -> bool:
    facets = option.facets if isinstance(option, ex.Datatype) else ()
    bounds = [
        (facet.name, value)
        for facet in facets
        if isinstance(facet, ex.Bound)
        and isinstance(value := facet.value.value, int | float | Decimal)
    ]
    return any(
        low > high or (low == high and "Exclusive" in lower + upper)
        for lower, low in bounds
        for upper, high in bounds
        if lower.startswith("min") and upper.startswith("max")
    )
