"""What a class's schema says beyond the schemas of its fields."""

from collections import defaultdict
from functools import cache

from ...model.fields import Field
from ...model.resolve import ClassModel, Model
from ...model.triggers import triggers
from ...runtime.values import iris
from ...schema import expressions as ex
from ...schema.terms import Constraint, disjoint_classes
from .entities import EntitySchemas
from .logic import JsonSchema, Keywords, all_of, any_of, digest_of, keywords, negation
from .values import reference


class EntityRules:
    """It collects in `definitions` the rules that classes share."""

    def __init__(self, model: Model, entities: EntitySchemas) -> None:
        self._logic = logic = model.logic
        self._entities = entities
        self.definitions: dict[str, JsonSchema] = {}
        self._on: defaultdict[str, list[Constraint]] = defaultdict(list)
        self._everywhere: list[Constraint] = []
        self._excluded: defaultdict[str, set[str]] = defaultdict(set)
        for constraint in logic.errors:
            self._file(constraint)
        named = (iri for group in self._on.values() for each in group for iri in _classes(each))
        self._relevant = frozenset((*self._on, *named))
        """Classes with the same ancestors among these have the same rules."""
        self._rule = cache(self._translated)
        self._rules = cache(self._inherited)
        self._domain = cache(self._in_domain)
        self._others = cache(self._not_of)
        self._notable: dict[int, tuple[list[str], list[Field]]] = {}

    def _file(self, constraint: Constraint) -> None:
        match constraint.on, constraint.check:
            case (ex.IsA(iri), ex.Not(ex.IsA(other))) if iris.THING not in (iri, other):
                self._excluded[iri].add(other)
                self._excluded[other].add(iri)
            case (on, check) if isinstance(check, ex.Expression) and not self._is_in_fields(
                constraint
            ):
                classes = [t.iri if isinstance(t, ex.IsA) else iris.THING for t in triggers(on)]
                if iris.THING in classes and not _classes(constraint):
                    self._everywhere.append(constraint)
                for iri in (
                    dict.fromkeys(classes)
                    if iris.THING not in classes or _classes(constraint)
                    else ()
                ):
                    self._on[iri].append(constraint)
            case _:
                pass

    def _is_in_fields(self, constraint: Constraint) -> bool:
        """Whether the schemas of the fields say all that a schema can of a constraint."""
        check, path = constraint.check, ex.subjects_of(constraint.on)
        if not path and (not isinstance(constraint.on, ex.IsA) or constraint.on == ex.ENTITY):
            return False
        if isinstance(check, ex.Only | ex.AtMost) and (not path or path == check.path):
            return len(self._logic.forward_subs(check.path)) < 2 or (
                bool(path) and isinstance(check, ex.Only)
            )
        if isinstance(check, ex.AtLeast) and not path:
            return self._logic.paths.starts(check.path) == [check.path]
        options = ex.disjuncts(check) if isinstance(check, ex.Expression) else ()
        return bool(path) and all(isinstance(part, ex.IsA) for part in options)

    def of_any(self) -> Keywords:
        """The rules for every entity, whatever its class."""
        rules = self._shared([self._rule(each, frozenset()) for each in self._everywhere])
        return {"allOf": rules} if rules else {}

    def of_class(self, model: ClassModel) -> list[JsonSchema]:
        known = self._logic.classes.ancestors(model.term.iri)
        away = [
            self._domain(field, known & set(ex.mentions(field.property.domain)))
            for field in self._fields(model)[1]
        ]
        return [*self._rules(known & self._relevant), *(rule for rule in away if rule is not True)]

    def required(self, model: ClassModel) -> list[str]:
        return self._fields(model)[0]

    def _fields(self, model: ClassModel) -> tuple[list[str], list[Field]]:
        """The required properties of a class, and the fields that may lie outside its domain."""
        if id(model.fields) not in self._notable:  # Most classes share their parent's very mapping.
            fields, implies = model.fields, self._logic.classes.implies
            loose = (field for field in fields.values() if not field.exact)
            self._notable[id(fields)] = (
                [path for path, field in fields.items() if field.at_least],
                [f for f in loose if not implies(ex.IsA(model.term.iri), f.property.domain)],
            )
        return self._notable[id(model.fields)]

    def of_type(self, iri: str) -> JsonSchema:
        """The values of `type` that an instance of a class may have."""
        known = self._logic.classes.ancestors(iri)
        excluded, others = self._others(frozenset(self._excluded.keys() & known))
        own = iri in self._logic.gaining or any_of(
            [self._entities.of_type(iri, wide=True), {"type": "null"}]
        )
        return keywords(all_of([own, others])) if excluded.isdisjoint(known) else False

    def _not_of(self, classes: frozenset[str]) -> tuple[frozenset[str], JsonSchema]:
        excluded = self._logic.classes.topmost(
            other for each in classes for other in self._excluded[each]
        )
        others = any_of(self._entities.of_type(other, wide=False) for other in sorted(excluded))
        return excluded, negation(others)

    def _inherited(self, known: frozenset[str]) -> list[JsonSchema]:
        constraints = dict.fromkeys(each for iri in sorted(known) for each in self._on.get(iri, ()))
        return self._shared([self._rule(each, _deciding(each, known)) for each in constraints])

    def _translated(self, constraint: Constraint, known: frozenset[str]) -> JsonSchema:
        applies = self._entities.of(constraint.on, known, wide=False).schema
        if applies is False:
            return True
        rule = any_of([negation(applies), self._entities.of(constraint.check, known).schema])
        return self._defined(rule)

    def _in_domain(self, field: Field, known: frozenset[str]) -> JsonSchema:
        return self._rule(
            Constraint(ex.AtLeast(field.property.term.iri), field.property.domain, ""), known
        )

    def _shared(self, rules: list[JsonSchema]) -> list[JsonSchema]:
        rules = [rule for rule in rules if rule is not True]
        return rules if len(rules) < 3 else [self._defined({"allOf": rules})]

    def _defined(self, rule: JsonSchema) -> JsonSchema:
        if isinstance(rule, bool):
            return rule
        name = f"_rule_{digest_of(rule)}"
        self.definitions[name] = rule
        return reference(name)


def _deciding(constraint: Constraint, known: frozenset[str]) -> frozenset[str]:
    """Those of an entity's classes that a constraint's rule has to be written for."""
    asked = known & _classes(constraint)
    # Many disjoint classes share one rule, which finds the entity's own among its types.
    return frozenset() if len(asked) < 2 and disjoint_classes(constraint) else asked


@cache
def _classes(constraint: Constraint) -> frozenset[str]:
    """The classes that a constraint asks about the entity itself."""
    return _asked(constraint.on) | _asked(constraint.check)


@cache
def _asked(check: ex.Check) -> frozenset[str]:
    if isinstance(check, ex.IsA):
        return frozenset([check.iri]) - {iris.THING}
    logical = isinstance(check, ex.AllOf | ex.AnyOf | ex.ExactlyOne | ex.Not)
    return frozenset[str]().union(*map(_asked, ex.children(check) if logical else ()))
