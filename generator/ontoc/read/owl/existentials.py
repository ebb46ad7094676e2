"""Requirements that would make an agent invent facts, lowered to warnings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from ...runtime.hierarchy import PathHierarchy, components
from ...runtime.values import iris
from ...schema import expressions as ex
from ...schema.hierarchy import ClassHierarchy
from ...schema.shapes import Shape
from ...schema.terms import Constraint, Schema, lowered

REGRESS = "It is a warning, because each value that it asks for would need another without end."
LOWERED = "It is a warning, by --existentials warn."


def asks_for_values(check: ex.Check) -> bool:
    """Whether a check can fail for want of a value."""
    match check:
        case ex.AtLeast(_, count):
            return count > 0
        case ex.AllOf() | ex.AnyOf() | ex.Only():
            return any(map(asks_for_values, ex.children(check)))
        case ex.Not(ex.Only() | ex.AtMost()):
            return True
        case _:
            return False


def _of_axioms(schema: Schema) -> list[Constraint]:
    """The constraints that come from OWL. A shape that asks for a value means it."""
    shapes = {each.axiom for each in schema.constraints if isinstance(each.check, Shape)}
    return [each for each in schema.constraints if each.axiom not in shapes]


def warn_of_all(schema: Schema) -> Schema:
    asking = {
        each
        for each in _of_axioms(schema)
        if each.severity == "error" and asks_for_values(each.check)
    }
    return lowered(schema, asking, LOWERED)


def warn_of_endless(schema: Schema, classes: ClassHierarchy, paths: PathHierarchy) -> Schema:
    """Lower the requirements that lead back to themselves, other than through an inverse."""
    return lowered(schema, _Regress(schema.constraints, classes, paths).endless(), REGRESS)


def is_open_world(schema: Schema) -> bool:
    """Whether an ontology asks for values in the manner of one that expects them to be unstated."""
    asking = [
        each
        for each in _of_axioms(schema)
        if isinstance(each.on, ex.IsA) and asks_for_values(each.check)
    ]
    linking = [
        each
        for each in asking
        if each.severity == "error"
        and any(
            iris.is_inverse(p) or schema.properties[p].kind == "object"
            for p in ex.own_paths(each.check)
        )
    ]
    endless = any(schema.axioms[each.axiom].note == REGRESS for each in asking)
    return len(linking) >= (5 if endless else 25)


class _Regress:
    def __init__(
        self, constraints: Sequence[Constraint], classes: ClassHierarchy, paths: PathHierarchy
    ) -> None:
        self._classes = classes
        self._paths = paths
        self._requirements = [
            each
            for each in constraints
            if isinstance(each.on, ex.IsA) and asks_for_values(each.check)
        ]
        self._nested: dict[ex.Expression, int] = {}
        self._of_class: defaultdict[str, list[int]] = defaultdict(list)
        for number, each in enumerate(self._requirements):
            self._of_class[_class_of(each)].append(number)
        self._ranges: defaultdict[tuple[str, str], list[ex.Expression]] = defaultdict(list)
        self._enumerated: set[str] = set()
        self._asked_of = cache(self._requirements_of)
        for each in constraints:
            on, check = _class_of(each), each.check
            if isinstance(check, ex.Only):
                self._ranges[on, check.path].append(check.of)
            elif isinstance(check, ex.OneOf) and on != iris.THING:
                self._enumerated.add(on)
            elif (path := ex.subjects_of(each.on)) and isinstance(check, ex.IsA | ex.AnyOf):
                self._ranges[on, iris.inverse(path)].append(check)
        self._ranged = {iri for iri, _ in self._ranges}

    def endless(self) -> set[Constraint]:
        stated = set(self._requirements)
        # The list grows on the way, by the requirements that are nested in others or in ranges.
        needs = [self._needs(each.check, _class_of(each)) for each in self._requirements]
        endless: set[Constraint] = set()
        for component in components(range(len(needs)), lambda number: _leaves(needs[number])):
            unmet = set(component)
            while met := [number for number in unmet if _can_meet(needs[number], unmet)]:
                unmet.difference_update(met)
            endless.update(self._requirements[number] for number in unmet)
        return endless & stated

    def _needs(self, check: ex.Check, owner: str) -> "_Needs":
        """The requirements that meeting a check brings with it, on the values that it asks for."""
        match check:
            case ex.AtLeast(path, count, of) if count:
                supers = self._paths.supers(path)
                above = sorted(self._classes.ancestors(owner) & self._ranged)
                ranges = [
                    each for iri in above for s in supers for each in self._ranges.get((iri, s), ())
                ]
                return self._of_value(ex.all_of([of, *ranges]), path, owner)
            case ex.AllOf(parts) | ex.AnyOf(parts):
                return isinstance(check, ex.AllOf), [self._needs(part, owner) for part in parts]
            case _:
                return True, []

    def _of_value(self, value: ex.Expression, path: str, owner: str) -> "_Needs":
        match value:
            case ex.IsA(iri):
                return True, [
                    number
                    for number in self._asked_of(iri)
                    if not self._closes(self._requirements[number].check, path, owner)
                ]
            case ex.AllOf(parts) if any(isinstance(part, ex.OneOf) for part in parts):
                return True, []
            case ex.AllOf(parts) | ex.AnyOf(parts):
                return isinstance(value, ex.AllOf), [self._of_value(p, path, owner) for p in parts]
            case ex.AtLeast() if not self._closes(value, path, owner):
                if value not in self._nested:
                    self._nested[value] = len(self._requirements)
                    self._requirements.append(Constraint(ex.ENTITY, value, ""))
                return True, [self._nested[value]]
            case _:
                return True, []

    def _requirements_of(self, iri: str) -> list[int]:
        """What a new instance of a class has to meet. A listed class has no new ones."""
        above = self._classes.ancestors(iri)
        numbers = (number for each in above for number in self._of_class.get(each, ()))
        return [] if above & self._enumerated else sorted(numbers)

    def _closes(self, check: ex.Check, path: str, owner: str) -> bool:
        """Whether the entity that asked for a value is itself what that value asks for."""
        if isinstance(check, ex.AnyOf):
            return any(self._closes(part, path, owner) for part in check.parts)
        if not isinstance(check, ex.AtLeast) or check.count > 1:
            return False
        back = self._paths.supers(iris.inverse(path))
        return check.path in back and self._classes.implies(ex.IsA(owner), check.of)


_Needs = tuple[bool, Sequence["int | _Needs"]]
"""Whether all of the parts are needed or any one will do, and the parts."""


def _leaves(needs: _Needs) -> Iterator[int]:
    for part in needs[1]:
        yield from [part] if isinstance(part, int) else _leaves(part)


def _can_meet(needs: _Needs, unmet: set[int]) -> bool:
    every, parts = needs
    met = (part not in unmet if isinstance(part, int) else _can_meet(part, unmet) for part in parts)
    return all(met) if every or not parts else any(met)


def _class_of(constraint: Constraint) -> str:
    return constraint.on.iri if isinstance(constraint.on, ex.IsA) else iris.THING
