"""What each constraint and definition reads, which tells a write whom to recheck."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache

from ..runtime.service.tables import DIRECTLY
from ..runtime.values import iris
from ..schema import expressions as ex
from ..schema.shapes import Shape
from ..schema.terms import Constraint
from .logic import Logic
from .shape_reads import Read, ShapeReads
from .triggers import triggers

_OF_VALUES = (ex.AtLeast, ex.AtMost, ex.Only)
_OF_PATHS = (*_OF_VALUES, ex.Loop, ex.Key, ex.Apart)
_CONNECTIVES = (ex.AllOf, ex.AnyOf, ex.ExactlyOne, ex.Not)
_UNDERSTOOD = (*_OF_PATHS, *_CONNECTIVES, ex.IsA, ex.Datatype, ex.OneOf, ex.Distinct)


@dataclass(slots=True)
class ReadSets:
    """See `GraphTables`, which these become."""

    checks: set[Read] = field(default_factory=set)
    definitions: set[Read] = field(default_factory=set)
    opaque: set[str] = field(default_factory=set)
    whole: set[str] = field(default_factory=set)
    largest_count: int = 1


def read_sets(logic: Logic, more: Iterable[Constraint] = ()) -> ReadSets:
    sets, shapes = ReadSets(), ShapeReads(logic.constraints)
    for constraint in (*logic.constraints, *more):
        if _is_understood(constraint.on) and _is_understood(constraint.check):
            _add_constraint(sets, constraint, logic)
        elif isinstance(shape := constraint.check, Shape) and (
            (reads := shapes.of(constraint.on, shape)) is not None
        ):
            sets.checks |= reads
            sets.whole.update(read.term for read in reads if not read.of_class)
        else:
            found = triggers(constraint.on) if _is_understood(constraint.on) else [ex.ENTITY]
            sets.opaque.update(t.iri if isinstance(t, ex.IsA) else iris.THING for t in found)
    for definition in logic.definitions:
        if _is_understood(definition.when):
            sets.definitions.update(_reads(definition.when))
        else:
            sets.opaque.add(iris.THING)
    sets.whole.update(read.term for read in sets.definitions if not read.of_class)
    return sets


@cache
def _is_understood(check: ex.Check) -> bool:
    """Whether all that a check reads is known here. A new kind is not, until it is listed."""
    if not isinstance(check, _UNDERSTOOD):
        return False
    if isinstance(check, _OF_PATHS) and not all(map(_is_step, ex.own_paths(check))):
        return False
    return all(map(_is_understood, ex.children(check)))


def _is_step(path: object) -> bool:
    return isinstance(path, str) and iris.is_iri(iris.property_of(path))


def _add_constraint(sets: ReadSets, constraint: Constraint, logic: Logic) -> None:
    on, check = constraint.on, constraint.check
    given = ex.subjects_of(on)
    direct = given and _directly(given, logic)
    if direct:
        sets.checks.add(Read(False, direct, ()))
    whole = [] if direct else list(_reads(on))
    if direct and isinstance(check, ex.Only) and check.path == given:
        whole += _reads(check.of, (direct,))
    elif (
        isinstance(check, _OF_VALUES)
        and (isinstance(on, ex.IsA) or check.path == given)
        and (not isinstance(check, ex.AtMost) or check.of == ex.ANYTHING)
        and not logic.paths.is_composite(check.path)
    ):
        sets.checks.add(Read(False, check.path, ()))
        whole += _reads(check.of, (check.path,))
        if not isinstance(check, ex.Only):
            sets.largest_count = max(sets.largest_count, check.count)
    else:
        whole += _reads(check)
    sets.checks.update(whole)
    sets.whole.update(read.term for read in whole if not read.of_class)
    if isinstance(check, ex.Key):
        sets.whole.update(map(iris.inverse, check.paths))


def _directly(path: str, logic: Logic) -> str | None:
    """The path as a constraint on its subjects follows it, if that is by single triples."""
    paths = logic.paths
    if paths.chains(path) or paths.reflexive_subs(path):
        return None
    return DIRECTLY + path if paths.is_composite(path) else path


def _reads(check: ex.Check, route: tuple[str, ...] = ()) -> Iterator[Read]:
    # An entity whose own classes change is rechecked in any case.
    if isinstance(check, ex.IsA) and route and check.iri != iris.THING:
        yield Read(True, check.iri, route)
    if isinstance(check, _OF_PATHS):
        yield from (Read(False, path, route) for path in ex.own_paths(check))
    below = (*route, check.path) if isinstance(check, _OF_VALUES) else route
    for child in ex.children(check):
        yield from _reads(child, below)
