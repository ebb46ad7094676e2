"""How rules reach the ontology's own individuals where no link in the data does."""

from collections.abc import Sequence

from ...model.resolve import Model
from ...rules.checked import CheckedRule
from ...runtime.values import iris
from ...runtime.vocabulary import Tables
from ...schema import expressions as ex


def note_reach(tables: Tables, model: Model, rules: Sequence[CheckedRule]) -> None:
    schema = model.schema
    given = {value for term in schema.properties.values() for _, value in term.given}
    named = given.union(*(rule.mentions() for rule in rules if rule.require))
    if not named.isdisjoint(schema.individuals):
        tables["known_by_rules"] = "changed" if counts_holders(model, rules) else "read"


def counts_holders(model: Model, rules: Sequence[CheckedRule]) -> bool:
    """Whether a limit or a requirement looks back from a value that a rule gives to a class.

    No link leads from a new instance to that value, so no route can say whom to recheck.
    """
    logic = model.logic
    given = (iri for iri, term in model.schema.properties.items() if term.given)
    back = {path for iri in given for path in logic.paths.supers(iris.inverse(iri))}
    if not back:
        return False
    limits = (p for c in logic.errors for p in ex.walk(c.check) if isinstance(p, ex.AtMost))
    footprints = (rule.footprint() for rule in rules if rule.require)
    read = (part for footprint in footprints if footprint for part in ex.walk(footprint))
    return any(not back.isdisjoint(ex.own_paths(part)) for part in (*limits, *read))
