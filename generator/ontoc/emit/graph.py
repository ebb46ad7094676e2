"""`graph.json`: what a stored graph needs to know of its ontology."""

from collections.abc import Iterable
from typing import assert_never

from ..model.reads import read_sets
from ..model.resolve import Model
from ..model.shape_reads import Read
from ..model.tools import Create, Link, Tool, Update
from ..rules.checked import CheckedRule
from ..runtime.service.tables import GraphTables, Reads
from ..runtime.values import iris
from ..schema import expressions as ex
from ..schema.terms import Constraint, digest
from .languages.data import json_file
from .rules.reach import counts_holders


def graph_file(model: Model, tools: list[Tool], rules: list[CheckedRule]) -> bytes:
    required = [(rule.written.on, rule.footprint()) for rule in rules if rule.require]
    sets = read_sets(model.logic, (Constraint(ex.IsA(on), of, "") for on, of in required if of))
    sets.opaque.update(on for on, footprint in required if not footprint)
    if counts_holders(model, rules):
        sets.opaque.add(iris.THING)
    keys: dict[str, list[list[str]]] = {}
    for constraint in model.logic.errors:
        if isinstance(key := constraint.check, ex.Key):
            keys.setdefault(key.iri, []).append(list(key.paths))
    return json_file(
        GraphTables(
            ontology=model.schema.iri,
            fingerprint=_fingerprint(model),
            checks=_table(sets.checks),
            definitions=_table(sets.definitions),
            opaque=sorted(sets.opaque),
            whole=sorted(sets.whole),
            largest_count=sets.largest_count,
            keys={iri: sorted(keys[iri]) for iri in sorted(keys)},
            tools={tool.name: _action(tool) for tool in tools},
        )
    )


def _fingerprint(model: Model) -> str:
    logic = model.logic
    parts = {*logic.axioms, *(each.axiom + each.severity for each in logic.constraints)}
    parts.update(f"{iri}{term.facts}" for iri, term in model.schema.individuals.items())
    parts.update(f"{r.on}{r.clauses()}" for r in model.schema.rules if r.refuses)
    return digest(" ".join(sorted(parts)), 10)


def _table(reads: Iterable[Read]) -> Reads:
    table = Reads(paths={}, classes={})
    for of_class, term, route in sorted(reads):
        (table["classes"] if of_class else table["paths"]).setdefault(term, []).append(list(route))
    return table


def _action(tool: Tool) -> list[str]:
    match tool:
        case Create(of=of):
            return ["create", of.term.iri]
        case Link(field=field):
            return ["link", field.property.term.iri]
        case Update(field=field, of=of):
            return ["update", field.property.term.iri, *([of.term.iri] if of else [])]
        case _:
            assert_never(tool)
