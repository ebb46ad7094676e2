"""Says what a later schema asks of data in the terms of an earlier one.

The data uses only the earlier terms. Under the later schema, each class may take in more
entities and each path more values, so a constraint can refuse more with no word of it changed.
They cannot take in fewer without a change that is reported as breaking by itself.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from ...model.logic import Logic
from ...runtime.hierarchy import reachable
from ...runtime.values import iris
from ...schema import expressions as ex


class Translation:
    """`narrow` is true only where the later expression is, and `wide` wherever it is."""

    def __init__(self, old: Logic, new: Logic) -> None:
        self._old, self._new = old, new
        self._joiners: dict[str, list[str]] = {}
        """For a class, the earlier classes that are newly below it."""
        for iri in old.schema.classes.keys() & new.schema.classes.keys():
            for above in new.classes.ancestors(iri) - old.classes.ancestors(iri):
                self._joiners.setdefault(above, []).append(iri)
        self._grown = set(self._joiners)
        self._sources = cache(self._sources_of)
        self._members = cache(self._members_of)
        self._widening: set[str] = set()
        self._spread_growth()

    def _spread_growth(self) -> None:
        old, before = self._old.gaining, -1
        for iri, definitions in self._new.gaining.items():
            if not {each.when for each in definitions} <= {each.when for each in old.get(iri, ())}:
                self._grown.add(iri)
        while before != len(self._grown):
            before = len(self._grown)
            self._sources.cache_clear()
            self._grown.update(
                iri
                for iri, definitions in self._new.gaining.items()
                if iri not in self._grown and not all(self.is_same(d.when) for d in definitions)
            )

    def has_grown(self) -> bool:
        """Whether any earlier class has taken in more."""
        return not self._grown.isdisjoint(self._old.schema.classes)

    def is_same(self, check: ex.Check) -> bool:
        """Whether each class and path in a check has the very members that it had."""
        classes = {*ex.mentions(check), *([check.iri] if isinstance(check, ex.Key) else [])}
        paths = (path for part in ex.walk(check) for path in ex.own_paths(part))
        return self._grown.isdisjoint(classes) and all(self._sources(p) == (p,) for p in paths)

    def wide(self, expression: ex.Expression) -> ex.Expression:
        match expression:
            case ex.IsA(iri):
                return self._wide_class(iri)
            case ex.AllOf(parts):
                return ex.all_of(map(self.wide, parts))
            case ex.AnyOf(parts):
                return ex.any_of(map(self.wide, parts))
            case ex.Not(part):
                return ex.negation(self.narrow(part))
            case ex.AtLeast(path, count, of) if count:
                sources, each = self._sources(path), self.wide(of)
                if sources is None or each == ex.NOTHING:
                    return ex.NOTHING if each == ex.NOTHING else self._starts(path)
                count = count if len(sources) == 1 else 1
                return ex.any_of(ex.AtLeast(source, count, each) for source in sources)
            case _:
                return expression if self.is_same(expression) else ex.ANYTHING

    def narrow(self, expression: ex.Expression) -> ex.Expression:
        match expression:
            case ex.IsA(iri):
                return self._members(iri)
            case ex.AllOf(parts):
                return ex.all_of(map(self.narrow, parts))
            case ex.AnyOf(parts):
                return ex.any_of(map(self.narrow, parts))
            case ex.Not(part):
                return ex.negation(self.wide(part))
            case ex.AtLeast(path, count, of) if count:
                return ex.any_of(ex.AtLeast(p, count, self.narrow(of)) for p in self._stated(path))
            case ex.AtLeast():
                return ex.ANYTHING
            case ex.Only(path, of) if (sources := self._sources(path)) is not None:
                return ex.all_of(ex.Only(source, self.narrow(of)) for source in sources)
            case ex.AtMost(path, count, of) if (sources := self._sources(path)) is not None:
                if len(sources) > 1 and count:
                    return ex.NOTHING
                return ex.all_of(ex.AtMost(source, count, self.wide(of)) for source in sources)
            case ex.ExactlyOne(parts) if all(map(self.is_same, parts)):
                return ex.ExactlyOne(tuple(p for p in parts if self.wide(p) != ex.NOTHING))
            case _:
                return expression if self.is_same(expression) else ex.NOTHING

    def check(self, check: ex.Check) -> ex.Check:
        """What the earlier schema has to guarantee, for a later check to pass."""
        if isinstance(check, ex.Expression):
            return self.narrow(check)
        if isinstance(check, ex.Key | ex.Apart) and () in map(self._sources, ex.own_paths(check)):
            return ex.ANYTHING
        if isinstance(check, ex.Distinct):
            known = tuple(i for i in check.individuals if i in self._old.schema.individuals)
            return replace(check, individuals=known) if len(known) > 1 else ex.ANYTHING
        return check if self.is_same(check) else ex.NOTHING

    def as_ranges(self, check: ex.Check) -> list[ex.Only] | None:
        """Earlier ranges that together would keep every value of a derived path within a check."""
        if not isinstance(check, ex.Only) or self._sources(check.path) is not None:
            return None
        back = iris.inverse(check.path)
        if self._new.paths.may_loop(back):
            return None
        ends = filter(self._is_old, map(iris.inverse, self._new.paths.starts(back)))
        return [ex.Only(end, self.narrow(check.of)) for end in ends]

    def _members_of(self, iri: str) -> ex.Expression:
        """The earlier classes whose instances are sure to be in a later class."""
        own = [iri] * (iri in self._old.schema.classes or iri not in self._new.schema.classes)
        below = self._old.classes.topmost(self._joiners.get(iri, ()))
        return ex.any_of(map(ex.IsA, (*own, *sorted(below))))

    def _wide_class(self, iri: str) -> ex.Expression:
        if iri not in self._grown or iri == iris.THING:
            return self._members(iri)
        if iri in self._widening:
            return ex.ENTITY
        self._widening.add(iri)
        earlier = {each.when for each in self._old.gaining.get(iri, ())}
        defined = [
            self.wide(each.when)
            for each in self._new.gaining.get(iri, ())
            if each.when not in earlier or not self.is_same(each.when)
        ]
        self._widening.remove(iri)
        return ex.any_of([self._members(iri), *defined])

    def _is_old(self, path: str) -> bool:
        iri = iris.property_of(path)
        return iri in self._old.schema.properties or iri not in self._new.schema.properties

    def _stated(self, path: str) -> tuple[str, ...]:
        """The earlier paths whose values count for a later one, less those already covered."""
        covered: set[str] = set()
        found: list[str] = []
        for sub in filter(self._is_old, self._new.paths.subs(path)):
            if sub not in covered:
                found.append(sub)
                covered.update(self._old.paths.subs(sub))
        return tuple(found)

    def _starts(self, path: str) -> ex.Expression:
        """What an entity needs, to have any value of a later path that is derived."""
        if self._new.paths.may_loop(path):
            return ex.ANYTHING
        return ex.any_of(map(ex.AtLeast, filter(self._is_old, self._new.paths.starts(path))))

    def _sources_of(self, path: str) -> tuple[str, ...] | None:
        """The earlier paths that give a later one all of its values, if they can be listed."""
        old, new = self._old.paths, self._new.paths
        if not new.is_composite(path):
            return self._stated(path)
        if self._starts(path) == ex.NOTHING:
            return ()
        used = reachable([path], lambda each: (*new.subs(each), *_steps(new.chains(each))))
        same = all(
            self._stated(each) == (each,)
            and set(new.chains(each)) <= set(old.chains(each))
            and set(new.transitive_subs(each)) <= set(old.transitive_subs(each))
            and all(
                sub in old.reflexive_subs(each) and self._loops_as_before(sub)
                for sub in new.reflexive_subs(each)
            )
            for each in used
            if self._is_old(each) or new.is_composite(each)
        )
        return (path,) if same and self._is_old(path) else None

    def _loops_as_before(self, path: str) -> bool:
        """A reflexive property holds of the entities that are in its domain and its range."""
        iri = iris.property_of(path)
        old, new = (
            ex.all_of([logic.signatures.domain(iri), logic.signatures.range(iri)])
            for logic in (self._old, self._new)
        )
        return old == new and self._grown.isdisjoint(ex.mentions(new))


def _steps(chains: Iterable[tuple[str, ...]]) -> Iterable[str]:
    return (step for chain in chains for step in chain)
