"""The shapes of a source as constraints, each part of a shape with an entry in the ledger."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from ...runtime.checking.facts import as_stated
from ...runtime.errors import Diagnostic, InputError
from ...runtime.hierarchy import reachable
from ...runtime.values import iris
from ...runtime.values.iris import OWL, RDFS, SH
from ...runtime.values.paths import predicates
from ...runtime.values.terms import Term, spelling
from ...schema import expressions as ex
from ...schema.shapes import PAIRS, Query, Shape, core, nested
from ...schema.terms import Individual
from ..owl.findings import Statement
from ..owl.graph import OntologyGraph
from .shapes import ShapeReader

_TARGETS = ("targetClass", "targetNode", "targetSubjectsOf", "targetObjectsOf")
_STRUCTURE = (iris.TYPE, iris.SUBCLASS, iris.FIRST, iris.REST)


@dataclass
class Shapes:
    """What the shapes of a source add to its axioms and its terms."""

    statements: list[Statement] = field(default_factory=list)
    classes: set[str] = field(default_factory=set)
    properties: set[str] = field(default_factory=set)
    queries: set[str] = field(default_factory=set)


def read_shapes(
    graph: OntologyGraph, individual: Callable[[str], str], weakened: frozenset[str] = frozenset()
) -> Shapes:
    """Which shapes are `weakened` shows only once all are read, and then they are read again."""
    found = Shapes()
    if not any(predicate.startswith(SH) for predicate in graph.having):
        return found
    reader = ShapeReader(graph, individual, weakened)
    targets = targets_of(graph, individual)
    reader.find_cycles(sorted(targets))
    problems: list[Diagnostic] = []

    def read(node: str) -> list[str]:
        reader.referred.clear()
        try:
            shape = reader.read(node)
        except InputError as error:
            problems.extend(error.diagnostics)
        else:
            _add(found, targets.get(node, ex.NOTHING), shape)
        return list(reader.referred)

    # A shape that nothing aims at or refers to constrains nothing.
    reachable(sorted(targets), read)
    if problems:
        raise InputError(*sorted(set(problems)))
    if not weakened and not reader.negated.isdisjoint(weakened := reader.weakened()):
        return read_shapes(graph, individual, weakened)
    for node, reason in sorted(set(reader.declined), key=lambda each: each[1]):
        found.statements.append(_declined("A constraint of", node, reason, graph))
    for node in graph.having.get(SH + "target", ()):
        reason = "sh:target is one of SHACL's advanced features, which are not read."
        found.statements.append(_declined("A target of", node, reason, graph))
    return found


def _declined(what: str, node: str, reason: str, graph: OntologyGraph) -> Statement:
    paths = (path for path in graph.values(node, SH + "path") if isinstance(path, str))
    name = next((each for each in (node, *paths) if not iris.is_blank(each)), "")
    return Statement(
        [what, ex.IsA(name) if name else "a blank shape"], [name] * bool(name), declined=reason
    )


def targets_of(graph: OntologyGraph, individual: Callable[[str], str]) -> dict[str, ex.Expression]:
    """The focus nodes of each shape that has any."""
    metaclasses = reachable([RDFS + "Class", OWL + "Class"], graph.subclasses)
    classes = {
        node for iri in metaclasses for node in graph.typed.get(iri, ()) if iris.is_iri(node)
    }
    shapes = {
        node for kind in ("NodeShape", "PropertyShape") for node in graph.typed.get(SH + kind, ())
    }
    implicit = classes & (shapes | {*graph.having.get(SH + "property", ())})
    aimed = {node for name in _TARGETS for node in graph.having.get(SH + name, ())}

    def of(node: str, name: str) -> list[Term]:
        return sorted(as_stated(graph.values(node, SH + name)), key=spelling)

    def named(node: str, name: str) -> Iterator[str]:
        for term in of(node, name):
            if not isinstance(term, str) or not iris.is_iri(term):
                place = "a blank shape" if iris.is_blank(node) else f"the shape <{node}>"
                raise InputError(Diagnostic("ill-formed-shape", place, f"sh:{name} takes an IRI"))
            yield term

    targets: dict[str, ex.Expression] = {}
    for node in aimed | implicit:
        nodes = [
            individual(t) if isinstance(t, str) and iris.is_blank(t) else t
            for t in of(node, "targetNode")
        ]
        targets[node] = ex.any_of(
            [
                *map(ex.IsA, [*[node] * (node in implicit), *named(node, "targetClass")]),
                *map(ex.AtLeast, named(node, "targetSubjectsOf")),
                *(ex.AtLeast(iris.inverse(iri)) for iri in named(node, "targetObjectsOf")),
                *([ex.OneOf(tuple(nodes))] if nodes else []),
            ]
        )
    return targets


def _add(found: Shapes, on: ex.Expression, shape: Shape) -> None:
    """One statement for each property shape, so that each can be lowered or excluded alone."""
    each = [c for c in core(shape) if c.name == "property"] if shape.path is None else []
    rest = tuple(component for component in shape.components if component not in each)
    parts = [(component,) for component in each] + ([rest] if rest else [])
    about = [name for name in (shape.name, *ex.mentions(on)) if name]
    if not parts and shape.name:
        note = "It is deactivated, or asks for nothing."
        found.statements.append(Statement(["Shape", ex.IsA(shape.name)], about, note=note))
    for components in parts:
        part = replace(shape, components=components)
        aim: list[str | ex.Check] = (
            [] if on == ex.NOTHING or on == ex.IsA(shape.name) else ["for", on]
        )
        name: list[str | ex.Check] = [ex.IsA(shape.name)] if shape.name else []
        found.statements.append(Statement(["Shape", *name, *aim, ":", part], about, [(on, part)]))
    for target in ex.disjuncts(on):
        if isinstance(target, ex.IsA):
            found.classes.add(target.iri)
        elif isinstance(target, ex.AtLeast):
            found.properties.add(iris.property_of(target.path))
    for inner in nested(shape):
        found.properties.update(predicates(inner.path) if inner.path else ())
        found.properties.update(str(c.terms[0]) for c in core(inner) if c.name in PAIRS)
        found.classes.update(str(c.terms[0]) for c in core(inner) if c.name == "class")
        found.queries.update(c.text for c in inner.components if isinstance(c, Query))


def with_queried_facts(
    individuals: dict[str, Individual], graph: OntologyGraph, shapes: Shapes
) -> dict[str, Individual]:
    """Add what the ontology says of its terms, where a query asks for it: `owl:deprecated`, say."""
    words_used = {word for query in shapes.queries for word in re.findall(r"[:/#]([\w-]+)", query)}
    asked = [
        p for p in sorted(graph.having) if iris.split(p)[1] in words_used and p not in _STRUCTURE
    ]
    individuals = dict(individuals)
    for predicate in asked:
        for node in filter(iris.is_iri, graph.having[predicate]):
            values = [v for v in graph.values(node, predicate) if not iris.is_blank(spelling(v)[1])]
            term = individuals.get(node) or Individual(iri=node, facts={})
            if values and predicate not in term.facts:
                facts = {**term.facts, predicate: tuple(sorted(values, key=spelling))}
                individuals[node] = replace(term, facts=dict(sorted(facts.items())))
    return dict(sorted(individuals.items()))
