"""How much of a constraint shows in one entity's own values, with no graph around it."""

from functools import lru_cache
from typing import NamedTuple, assert_never

from ..runtime.values import iris
from ..schema import expressions as ex
from ..schema.shapes import Component, Query, Shape, core
from ..schema.terms import Constraint
from .logic import Logic


class Sight(NamedTuple):
    confirms: bool
    """Whether the entity alone can ever show the expression to be true."""
    refutes: bool
    decides: bool
    """Whether it always shows one or the other."""


_CLEAR = Sight(True, True, True)
_BLIND = Sight(False, False, False)


def sight_of(constraint: Constraint, logic: Logic) -> Sight:
    """`refutes` says that some violations show, and `decides` that all of them do."""
    on, check = _sight(constraint.on, logic), _sight(constraint.check, logic)
    return Sight(check.confirms, on.confirms and check.refutes, on.decides and check.decides)


@lru_cache(2**15)
def _sight(check: ex.Check, logic: Logic, *, of_value: bool = False) -> Sight:
    match check:
        case ex.Datatype() | ex.OneOf() | ex.IsA(iris.THING):
            return _CLEAR
        case ex.IsA(iri) if of_value:
            return Sight(False, iri in logic.members, False)
        case ex.IsA(iri):
            return Sight(True, False, False) if iri in logic.gaining else _CLEAR
        case ex.Not(part):
            return _opposite(_sight(part, logic, of_value=of_value))
        case ex.AllOf(parts) | ex.AnyOf(parts) | ex.ExactlyOne(parts):
            each = [_sight(part, logic, of_value=of_value) for part in parts]
            confirm, refute = (all, any) if isinstance(check, ex.AllOf) else (any, all)
            refute = any if isinstance(check, ex.ExactlyOne) else refute
            decides = all(one.decides for one in each)
            confirms, refutes = confirm(s.confirms for s in each), refute(s.refutes for s in each)
            return Sight(confirms or decides, refutes or decides, decides)
        case ex.Key() | ex.Distinct() | ex.Holds():
            return _BLIND
        case Shape():
            return Sight(False, _says_more_alone(check, logic), False)
        case _ if of_value:
            return _BLIND
        case ex.AtLeast(path, _, of):
            return _some(path, _sight(of, logic, of_value=True), logic)
        case ex.AtMost(path, _, of):
            return _opposite(_some(path, _sight(of, logic, of_value=True), logic))
        case ex.Only(path, of):
            some = _some(path, _opposite(_sight(of, logic, of_value=True)), logic)
            return _opposite(some)
        case ex.Loop(path):
            return Sight(True, not logic.is_supplied(path), not logic.paths.is_composite(path))
        case ex.Apart(first, second):
            pair = [_some(path, _CLEAR, logic) for path in (first, second)]
            return Sight(False, any(one.confirms for one in pair), all(one.decides for one in pair))
        case _:
            assert_never(check)


def _opposite(sight: Sight) -> Sight:
    return Sight(sight.refutes, sight.confirms, sight.decides)


def _some(path: str, value: Sight, logic: Logic) -> Sight:
    closed = not logic.is_supplied(path)
    whole = closed and not logic.paths.is_composite(path)
    return Sight(value.confirms and bool(logic.forward_subs(path)), closed, whole and value.decides)


def is_local(component: Component | Query, shape: Shape, logic: Logic, depth: int = 0) -> bool:
    """Whether a fault that a lone entity shows in a shape's component is one in any graph."""
    if isinstance(component, Query) or isinstance(shape.path, tuple) or depth > _MAX_DEPTH:
        return False
    if logic.rests_on_rules(shape):
        return False
    name, of_values = component.name, shape.path is not None
    if of_values and name in ("closed", "property"):
        return False
    inner = (part for each in component.shapes for part in _parts(each, logic))
    # An undescribed value may be of any class, which only a negation would hold against it.
    negates = name in ("not", "xone", "qualifiedMaxCount") or (
        "qualified" in name and len(component.shapes) > 1
    )
    return all(
        not (of_values and (part.path or any(c.name in ("property", "closed") for c in core(part))))
        and not (
            negates
            and any(c.name == "class" or c.shapes for c in core(part))
            and (of_values or bool(part.path))
        )
        and all(is_local(each, part, logic, depth + 1) for each in part.components)
        for part in inner
    ) or (name == "property" and not depth)


_MAX_DEPTH = 4
_IMPLIED = ("minCount", "maxCount", "class", "nodeKind", "datatype", "in", "hasValue")


def _parts(shape: Shape | str, logic: Logic) -> list[Shape]:
    return logic.named_shapes.get(shape, []) if isinstance(shape, str) else [shape]


def _says_more_alone(shape: Shape, logic: Logic, depth: int = 0) -> bool:
    """Whether a lone entity can fail a shape in a way that its implied checks do not cover."""
    for component in core(shape):
        if component.name == "property" and shape.path is None and depth < _MAX_DEPTH:
            if any(
                _says_more_alone(part, logic, depth + 1)
                for part in _parts(component.shapes[0], logic)
            ):
                return True
        elif not (shape.path and component.name in _IMPLIED) and is_local(component, shape, logic):
            return True
    return False
