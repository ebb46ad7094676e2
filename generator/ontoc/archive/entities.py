"""Takes out of a schema the individuals that are someone's data, and leaves its vocabulary."""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import cache

from ..model.resolve import Model
from ..rules.checked import check_rules
from ..runtime.values import iris
from ..schema import expressions as ex
from ..schema.prefixes import Curies
from ..schema.terms import Axiom, Constraint, Individual, Schema
from ..tailor.subset import without

CODE_LISTS = (
    "http://schema.org/Enumeration",
    "https://schema.org/Enumeration",
    "http://www.w3.org/2004/02/skos/core#Concept",
)
"""The classes whose instances are vocabulary by their very definition."""


def entities_of(model: Model, code_lists: Collection[str]) -> set[str]:
    """The individuals that no axiom or rule names, and that are no units and in no code list.

    Beside the classes in `code_lists`, a class is a code list if a property takes it as its
    values and it adds no field. Of such a class, only individuals that are bare names stay.
    """
    schema, classes = model.schema, model.logic.classes
    checks = [
        *(part for c in schema.constraints if not _is_assertion(c) for part in (c.on, c.check)),
        *(definition.when for definition in schema.definitions),
    ]
    named = {iri for check in checks for iri in ex.mentions(check)}
    named.update(iri for rule in check_rules(model) for iri in rule.mentions())
    named.update([str(alias) for iri in named for alias in model.logic.names_of(iri)])
    named.update(unit for units in model.units.names["symbols"].values() for unit in units)
    # A class or a property may be an individual too.
    named.update(schema.classes, schema.properties, schema.datatypes)
    ranges = {iri for each in model.properties.values() for iri in each.values.classes}

    @cache
    def is_code_list(iri: str) -> bool:
        of = model.classes.get(iri)
        if of is None or of.declared or any(field.at_least for field in of.fields.values()):
            return False
        return iri in ranges or any(map(is_code_list, of.term.parents))

    def is_code(term: Individual) -> bool:
        types = [str(iri) for iri in term.facts.get(iris.TYPE, ())]
        above = frozenset[str]().union(*map(classes.ancestors, types))
        # One with no type only carries what the ontology says of a term, for a query to read.
        if not types or not above.isdisjoint((*code_lists, *CODE_LISTS)):
            return True
        return term.facts.keys() == {iris.TYPE} and all(map(is_code_list, types))

    return {
        iri for iri, term in schema.individuals.items() if iri not in named and not is_code(term)
    }


def _is_assertion(constraint: Constraint) -> bool:
    """Whether a constraint speaks of particular individuals, and not of a class."""
    return isinstance(constraint.on, ex.OneOf) or isinstance(constraint.check, ex.Distinct)


def without_entities(schema: Schema, entities: set[str]) -> Schema:
    """The schema with no trace of these individuals, be it in the text of an axiom."""
    if not entities:
        return schema
    smaller, curies = without(schema, entities), Curies(schema.prefixes)
    used = smaller.axioms_in_use()
    lost = schema.axioms_in_use() - used

    def names_one(axiom: Axiom) -> bool:
        words = map(curies.expand, re.findall(r"[^\s<>(){}\[\],]+", axiom.text))
        return not entities.isdisjoint((*axiom.about, *words))

    axioms = {
        number: axiom
        for number, axiom in schema.axioms.items()
        if number in used or not (number in lost or names_one(axiom))
    }
    return replace(smaller, axioms=axioms)
