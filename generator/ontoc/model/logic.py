"""A schema's constraints in their effective form, indexed, with what follows from them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property

from ..runtime.errors import refusal
from ..runtime.hierarchy import reachable
from ..runtime.values import iris
from ..runtime.values.terms import Term
from ..schema import expressions as ex
from ..schema.hierarchy import ClassHierarchy, path_hierarchy
from ..schema.implied import named_shapes
from ..schema.prefixes import Curies
from ..schema.rules import OF_A_SOURCE
from ..schema.shapes import Shape, shape_terms
from ..schema.slots import KIND_RANGES, Signatures
from ..schema.terms import Axiom, Constraint, Definition, Schema, digest
from .values import ValueAlgebra


class Logic:
    """Named datatypes are spelt out here, and each property's kind is a constraint like any."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.classes = ClassHierarchy(schema.classes)
        self.paths = path_hierarchy(schema.properties)
        self.axioms = dict(schema.axioms)
        self._expanding: list[str] = []
        self.expand = cache(self._expand)
        self._aliases = self._same_individuals()
        self.constraints = list(map(self._effective, schema.constraints))
        self.definitions = [
            each._replace(when=self.expand(each.when)) for each in schema.definitions
        ]
        self.constraints += self._kinds()
        self.errors = [each for each in self.constraints if each.severity == "error"]
        """The constraints that refuse data. Only these shape the models and the schemas."""
        self.shapes = [each for each in self.constraints if isinstance(each.check, Shape)]
        self.named_shapes = named_shapes(self.shapes)
        self.of_shapes = {each.axiom for each in self.shapes}
        """The axioms that are SHACL shapes. Their other constraints are only what they imply."""
        self.signatures = Signatures(self.errors, self.paths)
        self.on: defaultdict[ex.Expression, list[Constraint]] = defaultdict(list)
        for constraint in self.errors:
            self.on[constraint.on].append(constraint)
        self.members = self._members()
        """The instances of each class that lists them, itself or through an ancestor."""
        self.gaining: defaultdict[str, list[Definition]] = defaultdict(list)
        """For a class, the definitions that can add an instance to it."""
        for definition in self.definitions:
            for iri in self.classes.ancestors(definition.iri) - {iris.THING}:
                if not self.classes.implies(definition.when, ex.IsA(iri)):
                    self.gaining[iri].append(definition)
        self.gaining.default_factory = self.on.default_factory = None
        self.values = ValueAlgebra(self.classes, self.members)

    def rests_on_rules(self, shape: Shape) -> bool:
        """Whether a shape looks at a property or a class that a rule of the source adds to."""
        return bool(self._ruled) and not self._ruled.isdisjoint(shape_terms(shape))

    @cached_property
    def _ruled(self) -> set[str]:
        by_rule = (each for each in self.definitions if self.axioms[each.axiom].note == OF_A_SOURCE)
        gained = {iri for each in by_rule for iri in self.classes.ancestors(each.iri)}
        ruled = {iri for iri, term in self.schema.properties.items() if term.ruled}
        return ruled | (gained & self.gaining.keys())

    def of_class(self, iri: str) -> list[Constraint]:
        """The constraints that a class itself states."""
        return self.on.get(ex.IsA(iri), [])

    def of_path(self, path: str) -> list[Constraint]:
        """The constraints on whatever has a value of the path."""
        return self.on.get(ex.AtLeast(path), [])

    def forward_subs(self, path: str) -> list[str]:
        """The properties whose values on an entity itself count for a path."""
        return [sub for sub in self.paths.subs(path) if not iris.is_inverse(sub)]

    def is_supplied(self, path: str) -> bool:
        """Whether an entity can have a value of a path without stating anything."""
        return self.paths.may_loop(path) or any(map(iris.is_inverse, self.paths.starts(path)))

    def names_of(self, individual: Term) -> list[Term]:
        """An individual, and those that the ontology says are the same."""
        return reachable([individual], lambda name: self._aliases.get(name, ()))

    def _effective(self, constraint: Constraint) -> Constraint:
        if not self.schema.datatypes and not self._aliases:
            return constraint
        check = constraint.check
        check = self.expand(check) if isinstance(check, ex.Expression) else check
        return Constraint(self.expand(constraint.on), check, constraint.axiom, constraint.severity)

    def _expand(self, expression: ex.Expression) -> ex.Expression:
        if isinstance(expression, ex.Only):  # Many properties share one range.
            return ex.Only(expression.path, self.expand(expression.of))
        named = ex.mentions(expression)
        if self.schema.datatypes.keys().isdisjoint(named) and self._aliases.keys().isdisjoint(
            named
        ):
            return expression
        return ex.rewrite(expression, self._spelt_out)

    def _spelt_out(self, part: ex.Expression) -> ex.Expression:
        if isinstance(part, ex.OneOf) and self._aliases:
            return ex.OneOf(
                tuple(dict.fromkeys(n for term in part.terms for n in self.names_of(term)))
            )
        if not isinstance(part, ex.Datatype) or part.iri not in self.schema.datatypes:
            return part
        if part.iri in self._expanding:
            raise refusal("too-deep", "", f"the datatype <{part.iri}> is defined by itself")
        self._expanding.append(part.iri)
        definition = self.expand(self.schema.datatypes[part.iri].definition)
        self._expanding.pop()
        if isinstance(definition, ex.Datatype):
            return ex.Datatype(definition.iri, (*definition.facets, *part.facets))
        return definition

    def _same_individuals(self) -> dict[Term, list[Term]]:
        aliases: dict[Term, list[Term]] = {}
        for iri, individual in self.schema.individuals.items():
            for other in individual.facts.get(iris.SAME_AS, ()):
                aliases.setdefault(iri, []).append(other)
                aliases.setdefault(other, []).append(iri)
        return aliases

    def _kinds(self) -> Iterator[Constraint]:
        """An object property takes entities and a data property literals, if no range says so."""
        signatures = Signatures((c for c in self.constraints if c.severity == "error"), self.paths)
        curies, values = Curies(self.schema.prefixes), ValueAlgebra(self.classes, ())
        for iri, term in self.schema.properties.items():
            allowed = values.of(signatures.range(iri))
            # A range that is all of the other kind shows that the declaration is the slip.
            if term.kind != "any" and allowed.classes and allowed.data:
                kind = "an ObjectProperty" if term.kind == "object" else "a DatatypeProperty"
                text = f"{curies.compact(iri)} is {kind}"
                self.axioms[digest(text)] = Axiom(text, (iri,))
                yield Constraint(
                    ex.AtLeast(iri), ex.Only(iri, KIND_RANGES[term.kind]), digest(text)
                )

    def _members(self) -> dict[str, tuple[str, ...]]:
        members: dict[str, tuple[str, ...]] = {}
        for constraint in self.errors:
            if isinstance(on := constraint.on, ex.IsA) and isinstance(
                check := constraint.check, ex.OneOf
            ):
                listed = tuple(term for term in check.terms if isinstance(term, str))
                allowed = frozenset(listed)
                for iri in self.classes.descendants(on.iri) - {iris.THING}:
                    members[iri] = tuple(filter(allowed.__contains__, members.get(iri, listed)))
        return members
