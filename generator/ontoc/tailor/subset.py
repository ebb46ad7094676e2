"""A schema with only some of its terms."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from ..runtime.hierarchy import reachable
from ..runtime.values import iris
from ..schema import expressions as ex
from ..schema.assertions import Instance, walk
from ..schema.terms import Constraint, Schema
from .documents import needed_below


def subset(schema: Schema, classes: Iterable[str]) -> Schema:
    """These classes, with their ancestors, their fields and all that their constraints name."""
    needs: defaultdict[str, list[str]] = defaultdict(list)
    for iri, term in schema.classes.items():
        needs[iri] += (*term.parents, *term.equivalents, *term.slots)
    for iri, slot in schema.properties.items():
        paths = (*slot.parents, *(step for chain in slot.chains for step in chain))
        needs[iri] += map(iris.property_of, paths)
    for iri, datatype in schema.datatypes.items():
        needs[iri] += ex.mentions(datatype.definition)
    for definition in schema.definitions:
        needs[definition.iri] += ex.mentions(definition.when)
    for constraint in schema.constraints:
        path = ex.subjects_of(constraint.on)
        if path or isinstance(constraint.on, ex.IsA):
            [owner] = ex.mentions(constraint.on)
            needs[owner] += _needed(constraint.check, of_property=bool(path))
    below = needed_below(schema, schema.documents) if schema.documents else {}
    for constraint in schema.constraints if below else ():
        if isinstance(constraint.check, ex.Holds) and isinstance(constraint.on, ex.IsA):
            nested = (p.iri for p in walk(constraint.check.assertion) if isinstance(p, Instance))
            needs[constraint.on.iri] += (each for iri in nested for each in below.get(iri, ()))
    classes = [each for iri in classes for each in below.get(iri, [iri])]
    kept = set(reachable([*classes, iris.THING], lambda iri: needs.get(iri, ())))
    # A property with no domain may be used on any entity, so it stays if it needs no other class.
    hosted = {slot for term in schema.classes.values() for slot in term.slots}
    for iri in schema.properties.keys() - hosted:
        needed = reachable([iri], lambda each: () if each in kept else needs.get(each, ()))
        if all(each in kept or each not in schema.classes for each in needed):
            kept.update(needed)
    kept.update(
        iri
        for iri, term in schema.individuals.items()
        if any(each in kept and each != iris.THING for each in term.facts.get(iris.TYPE, ()))
    )
    everything = (*schema.classes, *schema.properties, *schema.datatypes, *schema.individuals)
    removed = {iri for iri in everything if iri not in kept}
    smaller = without(schema, removed)
    used = smaller.axioms_in_use()
    lost = schema.axioms_in_use() - used
    axioms = {
        number: axiom
        for number, axiom in schema.axioms.items()
        if number in used or (number not in lost and removed.isdisjoint(axiom.about))
    }
    return replace(smaller, axioms=axioms)


def _needed(check: ex.Check, *, of_property: bool) -> Iterator[str]:
    """The terms without which a check would say less about the terms that stay."""
    excludes = isinstance(check, ex.Apart) or (
        isinstance(check, ex.Not) and isinstance(check.part, ex.IsA)
    )
    if not excludes and not (of_property and isinstance(check, ex.AnyOf)):
        yield from ex.mentions(check)


def without(schema: Schema, removed: Collection[str]) -> Schema:
    """Drop terms. A union loses them, and any other constraint that names one goes whole."""

    def stays(name: str) -> bool:
        return iris.property_of(name) not in removed

    def is_whole(check: ex.Check) -> bool:
        return all(map(stays, ex.mentions(check)))

    def pruned(expression: ex.Expression) -> ex.Expression:
        if isinstance(expression, ex.AnyOf | ex.ExactlyOne):
            parts = tuple(p for p in expression.parts if not isinstance(p, ex.IsA) or stays(p.iri))
            if parts:
                return (
                    ex.any_of(parts) if isinstance(expression, ex.AnyOf) else ex.ExactlyOne(parts)
                )
        return expression

    def smaller(constraint: Constraint) -> Constraint:
        check = constraint.check
        check = ex.rewrite(check, pruned) if isinstance(check, ex.Expression) else check
        return constraint._replace(on=ex.rewrite(constraint.on, pruned), check=check)

    constraints = (
        each
        for each in map(smaller, schema.constraints)
        if is_whole(each.on) and is_whole(each.check)
    )
    free = {iri for iri in (*schema.classes, *schema.properties) if iri in removed}
    return replace(
        schema,
        annotations=tuple(
            sorted(
                {*schema.annotations, *(i for i in free if iris.split(i)[0] in schema.namespaces)}
            )
        ),
        classes={
            iri: replace(
                term,
                parents=tuple(filter(stays, term.parents)),
                equivalents=tuple(filter(stays, term.equivalents)),
                slots=tuple(filter(stays, term.slots)),
            )
            for iri, term in schema.classes.items()
            if stays(iri)
        },
        properties={
            iri: replace(
                term,
                parents=tuple(filter(stays, term.parents)),
                chains=tuple(chain for chain in term.chains if all(map(stays, chain))),
                given=tuple(each for each in term.given if stays(each[0])),
            )
            for iri, term in schema.properties.items()
            if stays(iri)
        },
        datatypes={iri: term for iri, term in schema.datatypes.items() if stays(iri)},
        individuals={
            iri: replace(
                term,
                facts={
                    predicate: kept
                    for predicate, values in term.facts.items()
                    if stays(predicate)
                    and (kept := tuple(v for v in values if not isinstance(v, str) or stays(v)))
                },
            )
            for iri, term in schema.individuals.items()
            if stays(iri)
        },
        constraints=tuple(constraints),
        rules=tuple(rule for rule in schema.rules if stays(rule.on)),
        definitions=tuple(
            each for each in schema.definitions if stays(each.iri) and is_whole(each.when)
        ),
    )
