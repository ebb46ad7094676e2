"""`shapes.ttl`: the shapes, with the class hierarchy and the individuals that they rest on."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import starmap

from ...model.resolve import Model
from ...model.triggers import Trigger, is_implied, triggers
from ...runtime.hierarchy import reachable
from ...runtime.values import iris
from ...runtime.values.iris import SH
from ...schema import expressions as ex
from ...schema.terms import Constraint, digest
from ..languages import turtle
from .expressions import ExpressionShapes
from .literals import Shape, opposite, some
from .sources import SourceShapes


class Shapes:
    """`excused` holds, for an axiom, the ontology's own individuals that break it."""

    def __init__(self, model: Model, excused: Mapping[str, Collection[str]]) -> None:
        self._model = model
        self._logic = model.logic
        self._terms = turtle.Terms(model.curies)
        self._shapes = ExpressionShapes(model, self._terms)
        self._excused = excused
        axioms = (each for each in model.logic.errors if each.axiom not in model.logic.of_shapes)
        self.of = {constraint: self._constraint(constraint) for constraint in axioms}

    def file(self, of_rules: Iterable[str] = ()) -> bytes:
        schema = self._model.schema
        prefixes = {**schema.prefixes, "sh": SH, "shape": f"urn:ontoc:{schema.name}:shape:"}
        header = [f"@prefix {name}: {turtle.full(iri)} ." for name, iri in sorted(prefixes.items())]
        grouped: defaultdict[ex.Expression, list[Constraint]] = defaultdict(list)
        for constraint, shape in self.of.items():
            if shape.statements:
                grouped[constraint.on].append(constraint)
        shapes = [text for on, group in grouped.items() for text in self._node_shapes(on, group)]
        shared = sorted(self._shapes.literals.shared.items())
        sections = [
            "# Give an engine this file as the shapes, and also beside the data.\n"
            + "\n".join(header),
            *sorted(shapes),
            *of_rules,
            *starmap(turtle.described, SourceShapes(self._logic, self._terms).described().items()),
            *(
                turtle.described(name, ["a sh:NodeShape", *shape.statements])
                for name, shape in shared
            ),
            "\n".join(self._hierarchy()),
            *self._individuals(),
        ]
        return "\n\n".join(filter(None, sections)).encode() + b"\n"

    def _constraint(self, constraint: Constraint) -> Shape:
        on, check, shapes = constraint.on, constraint.check, self._shapes
        aimed = self._is_aimed(on, check)
        applies = Shape() if aimed else shapes.of(on, False)
        loop = check.part if isinstance(check, ex.Not) else None
        if isinstance(loop, ex.Loop) and self._logic.paths.is_composite(loop.path) and aimed:
            shape = shapes.whole_no_loop(loop.path)
        else:
            shape = shapes.of(check, True)
        excused = sorted(self._excused.get(constraint.axiom, ()))
        options = [
            opposite(applies),
            *([shapes.of(ex.OneOf(tuple(excused)), True)] if excused else []),
            shape,
        ]
        whole = some(options)
        return whole._replace(exact=whole.exact and all(map(self._reaches, triggers(on))))

    def _is_aimed(self, on: ex.Expression, check: ex.Check) -> bool:
        """Whether each node that the targets pick may be held to the check."""
        path = ex.subjects_of(on)
        if (
            path
            and isinstance(check, ex.Only | ex.AtMost | ex.Key | ex.Apart | ex.Not)
            and path in ex.own_paths(check)
        ):
            return not isinstance(check, ex.Not) or isinstance(
                check.part, ex.Loop
            )  # With no value, these hold.
        return is_implied(on) and not any(map(self._is_inferred, triggers(on)))

    def _is_inferred(self, trigger: Trigger) -> bool:
        if isinstance(trigger, ex.AtLeast):
            return bool(self._logic.paths.chains(trigger.path)) or self._logic.paths.may_loop(
                trigger.path
            )
        return isinstance(trigger, ex.IsA) and trigger.iri in self._logic.gaining

    def _reaches(self, trigger: Trigger) -> bool:
        return not isinstance(trigger, ex.AtLeast) or not self._logic.paths.may_loop(trigger.path)

    def _targets(self, on: ex.Expression) -> list[str]:
        def gained(trigger: Trigger) -> list[Trigger]:
            definitions = (
                self._logic.gaining.get(trigger.iri, ()) if isinstance(trigger, ex.IsA) else ()
            )
            return [each for definition in definitions for each in triggers(definition.when)]

        iri, schema = self._terms.iri, self._model.schema
        targets: list[str] = []
        for trigger in reachable(triggers(on), gained):
            match trigger:
                case ex.IsA(iris.THING):
                    roots = [
                        iris.THING,
                        iris.OWL + "NamedIndividual",
                        *(c for c, t in schema.classes.items() if not t.parents),
                    ]
                    targets += [f"sh:targetClass {iri(each)}" for each in roots]
                    targets += [f"sh:targetSubjectsOf {iri(each)}" for each in schema.properties]
                case ex.IsA(named):
                    targets.append(f"sh:targetClass {iri(named)}")
                case ex.AtLeast(path):
                    for start in self._logic.paths.starts(path):
                        end = "Objects" if iris.is_inverse(start) else "Subjects"
                        targets.append(f"sh:target{end}Of {iri(iris.property_of(start))}")
                case ex.OneOf(terms):
                    targets += [f"sh:targetNode {self._terms.term(term)}" for term in terms]
        return list(dict.fromkeys(targets))

    def _node_shapes(self, on: ex.Expression, constraints: list[Constraint]) -> Iterator[str]:
        statements = ["a sh:NodeShape", *self._targets(on)]
        used: set[str] = set()
        for constraint in constraints:
            own = self.of[constraint].statements
            if used & (once := {each.split()[0] for each in own} - _REPEATABLE):
                own = (f"sh:node {turtle.node(own)}",)
            used |= once
            comment = turtle.comment(self._logic.axioms[constraint.axiom].text)
            statements += [f"{comment}\n    {own[0]}", *own[1:]]
        yield turtle.described(f"shape:{self._name(on, constraints[0])}", statements)

    def _name(self, on: ex.Expression, first: Constraint) -> str:
        schema, path = self._model.schema, ex.subjects_of(on)
        if isinstance(on, ex.IsA) and on.iri in schema.classes:
            return f"class-{schema.classes[on.iri].names.portable}"
        if path:
            end = "values" if iris.is_inverse(path) else "subjects"
            return f"{end}-{schema.properties[iris.property_of(path)].names.portable}"
        return f"axiom-{first.axiom}-{digest(repr(on), 2)}"

    def _hierarchy(self) -> Iterator[str]:
        iri = self._terms.iri
        for name, term in self._model.schema.classes.items():
            if above := (*term.parents, *term.equivalents):
                yield f"{iri(name)} rdfs:subClassOf {', '.join(map(iri, above))} ."

    def _individuals(self) -> Iterator[str]:
        terms, individuals = self._terms, self._model.schema.individuals
        for iri, individual in individuals.items():
            facts = dict(individual.facts)
            # SHACL does not merge names, so each name is given the classes of the others.
            aliases = (individuals.get(str(name)) for name in self._logic.names_of(iri))
            facts[iris.TYPE] = tuple(
                dict.fromkeys(c for each in aliases if each for c in each.facts.get(iris.TYPE, ()))
            )
            statements = [
                f"{'a' if predicate == iris.TYPE else terms.iri(predicate)} "
                + ", ".join(map(terms.term, values))
                for predicate, values in sorted(
                    facts.items(), key=lambda item: item[0] != iris.TYPE
                )
                if values
            ]
            if statements:
                yield turtle.described(terms.iri(iri), statements)


_REPEATABLE = frozenset(
    f"sh:{name}"
    for name in ("property", "class", "node", "not", "or", "and", "xone", "disjoint", "sparql")
)
