"""The facts of the ontology's own individuals, which are part of every graph that is checked."""

from collections.abc import Iterator

from ...emit.phrases import Phrases, clipped
from ...model.logic import Logic
from ...model.resolve import Model
from ...runtime.values import iris
from ...runtime.values.paths import predicates
from ...runtime.values.terms import Term
from ...schema import expressions as ex
from ...schema.shapes import Query, Shape, nested
from .changes import Change, Kind
from .terms import name_of


def individual_changes(old: Model, new: Model) -> Iterator[Change]:
    before, after = old.schema.individuals, new.schema.individuals
    changed = [iri for iri in after if iri not in before or before[iri].facts != after[iri].facts]
    if not changed:
        return
    watched, manchester = _Watched(new.logic), Phrases(new).manchester

    def may_clash(iri: str, path: str, value: Term) -> bool:
        """Whether a further fact can make an entity of the user's fail."""
        if watched.has_queries and iri in before:
            return True
        if path == iris.TYPE:
            return iri in before and watched.is_class(str(value))
        # Data uses no new individual, so only what the two share can lead to one.
        shared = value not in after or value in before
        if path == iris.SAME_AS:
            return iri in before or shared
        used = any(iris.property_of(p) in old.properties for p in new.logic.paths.supers(path))
        seen_from_value = (
            shared and (used or value in before) and watched.is_path(iris.inverse(path))
        )
        leads_to_data = value in before and watched.leads_on(path)
        return seen_from_value or leads_to_data or (iri in before and watched.is_path(path))

    for iri in changed:
        name = name_of(new, after[iri])
        earlier, later = (_facts(model, iri) for model in (old, new))
        for path, value in earlier ^ later:
            fact = clipped(f"{manchester.path(path)} {manchester.term(value)}", 120)
            if (path, value) in earlier:
                if path != iris.TYPE or not _is_still(new, later, str(value)):
                    yield Change(Kind.INDIVIDUAL_CHANGED, name, f"no longer has {fact}", iri)
            elif may_clash(iri, path, value):
                yield Change(Kind.INDIVIDUAL_CHANGED, name, f"now has {fact}", iri)
            elif iri in before:
                yield Change(Kind.FACT_ADDED, name, term=iri)


def _facts(model: Model, iri: str) -> set[tuple[str, Term]]:
    term = model.schema.individuals.get(iri)
    return {(path, v) for path, values in (term.facts if term else {}).items() for v in values}


def _is_still(model: Model, facts: set[tuple[str, Term]], iri: str) -> bool:
    types = (str(value) for path, value in facts if path == iris.TYPE)
    return any(iri in model.logic.classes.ancestors(each) for each in types)


class _Watched:
    """The classes and paths of which more can break a constraint on some other entity."""

    def __init__(self, logic: Logic) -> None:
        self._logic = logic
        self._paths: set[str] = set()
        self._classes: set[str] = set()
        self._leading: set[str] = set()
        """The paths by which a constraint gets from one individual to links that data adds."""
        self.has_queries = any(rule.refuses for rule in logic.schema.rules)
        """Whether a query or a business rule could read any fact."""
        for term in logic.schema.properties.values():
            steps = [step for chain in term.chains for step in chain]
            self._paths.update(steps, map(iris.inverse, steps))
        for definition in logic.definitions:
            self._watch(definition.when)
        for constraint in logic.errors:
            on, check = constraint.on, constraint.check
            if not isinstance(on, ex.IsA) and not ex.subjects_of(on):
                self._watch(on)
            if self._is_exposed(check):
                self._watch(on)
                self._leading.update(ex.own_paths(on), ex.own_paths(check))
            if isinstance(check, Shape):
                self._watch_shape(check)
            elif isinstance(check, ex.Key):
                self._classes.add(check.iri)
                self._paths.update(check.paths, map(iris.inverse, check.paths))
            elif isinstance(check, ex.Only):
                # A known value out of range is the ontology's own fault, and not the data's.
                if not ex.is_monotone(check.of):
                    self._watch(check.of)
            elif isinstance(check, ex.Not) and isinstance(check.part, ex.IsA):
                continue
            elif not isinstance(check, ex.Expression) or not ex.is_monotone(check):
                self._watch(check)

    def _is_exposed(self, check: ex.Check) -> bool:
        """Whether data can make a known individual fail a check, by referring to one."""
        if isinstance(check, ex.Expression) and ex.is_monotone(check):
            return False
        if (
            isinstance(check, ex.Only)
            and ex.is_monotone(check.of)
            and not self._logic.is_supplied(check.path)
        ):
            return False
        paths = (path for part in ex.walk(check) for path in ex.own_paths(part))
        return any(map(self._logic.is_supplied, paths))

    def leads_on(self, path: str) -> bool:
        return not self._leading.isdisjoint(self._logic.paths.supers(path))

    def _watch(self, check: ex.Check) -> None:
        self._classes.update(ex.mentions(check))
        self._paths.update(path for part in ex.walk(check) for path in ex.own_paths(part))

    def _watch_shape(self, shape: Shape) -> None:
        self._classes.update(ex.mentions(shape))
        for part in nested(shape):
            self.has_queries |= any(isinstance(each, Query) for each in part.components)
            steps = list(predicates(part.path)) if part.path else []
            self._paths.update(
                steps, [] if isinstance(part.path, str) else map(iris.inverse, steps)
            )

    def is_class(self, iri: str) -> bool:
        return not self._classes.isdisjoint(self._logic.classes.ancestors(iri) - {iris.THING})

    def is_path(self, path: str) -> bool:
        paths = self._logic.paths
        return any(
            above in self._paths or paths.is_composite(above) for above in paths.supers(path)
        )
