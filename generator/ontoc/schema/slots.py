"""Which classes have which properties, and what a property's own axioms say of its values."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache

from ..runtime.hierarchy import PathHierarchy
from ..runtime.values import iris
from . import expressions as ex
from .hierarchy import ClassHierarchy
from .terms import Constraint, Property, Schema

KIND_RANGES: dict[str, ex.Expression] = {
    "object": ex.ENTITY,
    "data": ex.LITERAL,
    "any": ex.ANYTHING,
}


class Signatures:
    """The domain and the range of each path, counting super-properties and inverses."""

    def __init__(self, constraints: Iterable[Constraint], paths: PathHierarchy) -> None:
        self._paths = paths
        self.domain = cache(self._domain)
        self._domains: defaultdict[str, list[ex.Expression]] = defaultdict(list)
        for constraint in constraints:
            path, check = ex.subjects_of(constraint.on), constraint.check
            if not path or not isinstance(check, ex.Expression):
                continue
            if isinstance(check, ex.Only) and check.path == path:
                self._domains[iris.inverse(path)].append(check.of)
            elif path not in ex.own_paths(check):
                self._domains[path].append(check)

    def _domain(self, path: str) -> ex.Expression:
        domains = self._domains
        return ex.all_of(
            each for above in self._paths.supers(path) for each in domains.get(above, ())
        )

    def range(self, path: str) -> ex.Expression:
        return self.domain(iris.inverse(path))


def simplify_counts(
    constraints: list[Constraint],
    properties: Mapping[str, Property],
    classes: ClassHierarchy,
    paths: PathHierarchy,
) -> list[Constraint]:
    """Drop each qualifier that the range implies, as in `exactly 1 xsd:string` of a string."""
    signatures = Signatures(constraints, paths)

    def simplified(constraint: Constraint) -> Constraint:
        check = constraint.check
        if not isinstance(check, ex.AtLeast | ex.AtMost) or check.of == ex.ANYTHING:
            return constraint
        kind = "object" if iris.is_inverse(check.path) else properties[check.path].kind
        values = ex.all_of([signatures.range(check.path), KIND_RANGES[kind]])
        if not classes.implies(values, check.of):
            return constraint
        return constraint._replace(check=replace(check, of=ex.ANYTHING))

    return list(dict.fromkeys(map(simplified, constraints)))


def attach_slots(schema: Schema, classes: ClassHierarchy, paths: PathHierarchy) -> Schema:
    """Give each property to the classes of its domain, and to those that restrict it."""
    signatures = Signatures(schema.constraints, paths)
    slots: defaultdict[str, set[str]] = defaultdict(set)
    for iri in schema.properties:
        for host in classes.hosts(signatures.domain(iri)) or ():
            slots[host].add(iri)
    for constraint in schema.constraints:
        if isinstance(constraint.on, ex.IsA) and constraint.on != ex.ENTITY:
            own = ex.own_paths(constraint.check)
            slots[classes.leader(constraint.on.iri)].update(
                p for p in own if not iris.is_inverse(p)
            )
    attached = {
        iri: replace(term, slots=tuple(sorted({*term.slots, *slots[iri]})))
        if slots.get(iri)
        else term
        for iri, term in schema.classes.items()
    }
    # `min 0` has now done all that it does.
    kept = (each for each in schema.constraints if not _only_attaches(each.check))
    return replace(schema, classes=attached, constraints=tuple(kept))


def _only_attaches(check: ex.Check) -> bool:
    return isinstance(check, ex.AtLeast) and check.count == 0
