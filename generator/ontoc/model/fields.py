"""The fields of each class."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import TypeAlias

from ..runtime.values import iris
from ..schema import expressions as ex
from ..schema.terms import Constraint
from .logic import Logic
from .properties import PropertyModel
from .sight import sight_of
from .types import ValueType, value_type
from .values import EVERYTHING

_Restrictions: TypeAlias = Mapping[str, tuple[Constraint, ...]]
"""The constraints of a class and its ancestors, by the paths that they follow."""


@dataclass(frozen=True, slots=True, eq=False)
class Field:
    """A property on a class. Classes that add nothing to it share one object."""

    property: PropertyModel
    type: ValueType
    range: ex.Expression
    """All that each value must satisfy."""
    counted: tuple[ex.AtLeast | ex.AtMost, ...]
    """The counts of particular values that this field decides by itself."""
    at_least: int
    asked: int
    """How many values a new entity needs, when no inverse can supply one yet."""
    at_most: int | None
    plural: bool
    exact: bool
    """Whether the type and the counts cover all that the entity alone shows of it."""

    def signature(self) -> tuple[object, ...]:
        """What its declaration says."""
        return self.type, self.at_least, self.at_most, self.plural


class FieldResolver:
    def __init__(self, logic: Logic, properties: Mapping[str, PropertyModel]) -> None:
        self._logic = logic
        self._properties = properties
        self.field = cache(self._field)
        self._sight = cache(lambda constraint: sight_of(constraint, logic))
        self._restrictions: dict[str, _Restrictions] = {}
        self._origins: dict[str, dict[str, str]] = {}
        """For each class and field, one of the topmost classes that it inherits the field from."""
        self._joined: dict[tuple[str, str], str] = {}
        for iri in logic.classes.depth:
            self._inherit(iri)
        self._plural = {
            (path, self._root(path, iri))
            for iri, term in logic.schema.classes.items()
            for path in term.slots
            if self._origins[iri][path] == iri and self._unshaped(iri, path).plural
        }

    def fields(self) -> dict[str, dict[str, Field]]:
        """The fields of each class, with types that narrow those of its parents."""
        wide: set[tuple[str, str]] = set()
        while True:
            fields: dict[str, dict[str, Field]] = {}
            before = len(wide)
            for iri in self._logic.classes.depth:
                fields[iri] = self._of_class(iri, fields, wide)
            if len(wide) == before:
                return fields

    def _inherit(self, iri: str) -> None:
        logic, term = self._logic, self._logic.schema.classes[iri]
        own: defaultdict[str, list[Constraint]] = defaultdict(list)
        for each in (iri, *term.equivalents, *([] if term.parents else [iris.THING])):
            for constraint in logic.of_class(each):
                for path in ex.own_paths(constraint.check):
                    own[path].append(constraint)
        if len(term.parents) == 1 and not own and not term.slots:
            self._restrictions[iri] = self._restrictions[term.parents[0]]
            self._origins[iri] = self._origins[term.parents[0]]
            return
        restrictions = dict(self._restrictions[term.parents[0]]) if term.parents else {}
        origins = dict(self._origins[term.parents[0]]) if term.parents else {}
        for source in (*(self._restrictions[parent] for parent in term.parents[1:]), own):
            for path, constraints in source.items():
                restrictions[path] = tuple(
                    dict.fromkeys((*restrictions.get(path, ()), *constraints))
                )
        for parent in term.parents[1:]:
            for path, origin in self._origins[parent].items():
                if origins.setdefault(path, origin) != origin:
                    one, other = self._root(path, origin), self._root(path, origins[path])
                    self._joined.update({(path, one): other} if one != other else {})
        for path in term.slots:
            origins.setdefault(path, iri)
        self._restrictions[iri], self._origins[iri] = restrictions, origins

    def _root(self, path: str, origin: str) -> str:
        """The class that stands for all those that share a descendant, and so a field's shape."""
        while (path, origin) in self._joined:
            origin = self._joined[path, origin]
        return origin

    def _of_class(
        self, iri: str, done: Mapping[str, dict[str, Field]], wide: set[tuple[str, str]]
    ) -> dict[str, Field]:
        term, origins = self._logic.schema.classes[iri], self._origins[iri]
        parents = [done[parent] for parent in term.parents]
        fields = parents[0] if parents else {}
        if len(parents) == 1 and origins is self._origins[term.parents[0]]:
            return fields
        fields = dict(fields)
        inherited = self._restrictions[term.parents[0]] if parents else {}
        changed = [
            p for p, found in self._restrictions[iri].items() if found is not inherited.get(p)
        ]
        affected = {
            sub for path in changed for sub in self._logic.paths.subs(path) if sub in origins
        }
        for parent in parents[1:]:
            affected.update(path for path, field in parent.items() if fields.get(path) is not field)
        for path in sorted(affected.union(term.slots)):
            above = [parent[path] for parent in parents if path in parent]
            plural = (path, self._root(path, origins[path])) in self._plural
            field = self._unshaped(iri, path, plural)
            fields[path] = self._narrowing(iri, field, above, wide)
        return fields

    def _unshaped(self, iri: str, path: str, plural: bool | None = None) -> Field:
        restrictions, logic = self._restrictions[iri], self._logic
        own = (each for above in logic.paths.supers(path) for each in restrictions.get(above, ()))
        at_home = logic.classes.implies(ex.IsA(iri), self._properties[path].domain)
        return self.field(path, tuple(dict.fromkeys(own)), at_home, plural)

    def _narrowing(
        self, iri: str, field: Field, above: list[Field], wide: set[tuple[str, str]]
    ) -> Field:
        """The field with a type that is within each parent's. If none is, the ancestors widen."""
        classes, path = self._logic.classes, field.property.term.iri
        widest = self.field(path, (), True, field.plural).type
        options = [field.type] if (iri, path) not in wide else []
        for option in (*options, *(each.type for each in above), widest):
            if all(option.within(each, classes) for each in (widest, *(f.type for f in above))):
                return field if option == field.type else replace(field, type=option, exact=False)
        wide.update((ancestor, path) for ancestor in classes.ancestors(iri))
        return field

    def _field(
        self, path: str, own: tuple[Constraint, ...], at_home: bool, plural: bool | None
    ) -> Field:
        """A field under these constraints of its class, which may or may not be in its domain."""
        logic, model = self._logic, self._properties[path]
        supers = logic.paths.supers(path)
        ranges = [
            c.check.of for c in own if isinstance(c.check, ex.Only) and c.check.path in supers
        ]
        allowed = ex.all_of([logic.signatures.range(path), *ranges])
        values = logic.values.of(allowed)
        usable = values if values.classes or values.data else model.values
        typed = value_type(usable if usable.classes or usable.data else EVERYTHING, model.form)
        exact = at_home and typed.exact and usable is values
        lows, asked, highs = [0], [0], list[int]()
        counted: list[ex.AtLeast | ex.AtMost] = []
        for constraint in (*own, *model.constraints):
            check = constraint.check
            if isinstance(check, ex.AtLeast | ex.AtMost) and check.path in supers:
                plain = logic.classes.implies(allowed, check.of)
                if isinstance(check, ex.AtMost):
                    highs += [check.count] if plain else []
                    counted += [] if plain else [check]
                    alone = len(logic.forward_subs(check.path)) == 1 and check.count > 0
                    covered = plain and alone
                else:
                    low, asks = self._minimum(path, check) if constraint in own else (0, 0)
                    lows.append(low)
                    asked.append(asks)
                    if asks and not plain and not logic.paths.is_composite(check.path):
                        counted.append(check)
                    covered = low == check.count and (plain or not self._shows(check.of))
            else:
                covered = isinstance(check, ex.Only) and check.path in supers
                covered |= constraint not in own and check in ex.conjuncts(model.domain)
            exact &= covered or not self._sight(constraint).refutes
        at_most = min(highs, default=None)
        plural = at_most is None or at_most > 1 if plural is None else plural
        exact &= plural or max(lows) <= 1
        return Field(
            model, typed, allowed, tuple(counted), max(lows), max(asked), at_most, plural, exact
        )

    def _minimum(self, path: str, check: ex.AtLeast) -> tuple[int, int]:
        """How many values a count needs in this very field: of any entity, and of a new one."""
        paths = self._logic.paths
        starts = paths.starts(check.path)
        if paths.may_loop(check.path) or [s for s in starts if not iris.is_inverse(s)] != [path]:
            return 0, 0
        count = min(check.count, 1) if paths.is_composite(check.path) else check.count
        return count if len(starts) == 1 else 0, count

    def _shows(self, values: ex.Expression) -> bool:
        """Whether a value by itself can fail an expression."""
        known = self._logic.values.of(values)
        return not known.exact or bool(known.data) or not known.classes


def differs(field: Field, inherited: Iterable[Field]) -> bool:
    """Whether a class has to declare a field, given what its parents have."""
    signatures = {each.signature() for each in inherited}
    return signatures != {field.signature()}
