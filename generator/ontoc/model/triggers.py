"""What has to be true of an entity before a constraint can apply to it."""

from typing import TypeAlias

from ..schema import expressions as ex

Trigger: TypeAlias = ex.IsA | ex.AtLeast | ex.OneOf
"""Being of a class, having a value of a path, or being one of some individuals."""


def triggers(on: ex.Expression) -> list[Trigger]:
    """Each entity that satisfies an expression meets one of these."""
    match on:
        case ex.IsA() | ex.OneOf():
            return [on]
        case ex.AtLeast(path, count) if count:
            return [ex.AtLeast(path)]
        case ex.Loop(path):
            return [ex.AtLeast(path)]
        case ex.AnyOf(parts) | ex.ExactlyOne(parts):
            found = list(dict.fromkeys(each for part in parts for each in triggers(part)))
            return [ex.ENTITY] if ex.ENTITY in found else found
        case ex.AllOf(parts):
            options = [found for part in parts if (found := triggers(part)) != [ex.ENTITY]]
            return min(options, key=_cost, default=[ex.ENTITY])
        case _:
            return [ex.ENTITY]


def _cost(found: list[Trigger]) -> tuple[bool, int]:
    return not all(isinstance(each, ex.IsA) for each in found), len(found)


def is_implied(on: ex.Expression) -> bool:
    """Whether meeting a trigger is enough, so that nothing is left to test."""
    return set(triggers(on)) == set(ex.disjuncts(on))
