"""Assertions for a reader that cannot decide some of their parts, and must refuse nothing valid."""

from collections.abc import Callable, Iterable
from functools import cache

from ..runtime.hierarchy import reachable
from . import assertions as a

UNDECIDED = a.Format("")
"""What a reader puts for a keyword that it declines. Widening takes it out again."""


class Widening:
    """`is_open` tells the parts that are passed over. `stated` pairs classes with assertions."""

    def __init__(
        self, is_open: Callable[[a.Assertion], bool], stated: Iterable[tuple[str, a.Assertion]]
    ) -> None:
        self._is_open = is_open
        users: dict[str, list[str]] = {}
        for owner, assertion in stated:
            for part in _deciding(assertion):
                if is_open(part) or isinstance(part, a.Instance):
                    users.setdefault(getattr(part, "iri", ""), []).append(owner)
        self._inexact = set(reachable(users.get("", ()), lambda iri: users.get(iri, ())))

    def is_exact(self, assertion: a.Assertion) -> bool:
        return not self._inexact or not any(
            self._is_open(part) or (isinstance(part, a.Instance) and part.iri in self._inexact)
            for part in _deciding(assertion)
        )

    def of(self, assertion: a.Assertion, *, wide: bool = True) -> a.Assertion:
        """An assertion that holds wherever this one might or, unless `wide`, only where it must."""
        if self.is_exact(assertion):
            return assertion

        def same(part: a.Assertion) -> a.Assertion:
            return self.of(part, wide=wide)

        def opposite(part: a.Assertion) -> a.Assertion:
            other = self.of(part, wide=not wide)
            return a.ALWAYS if other is a.NEVER else a.Fails(other)

        if not wide and (isinstance(assertion, a.Instance) or self._is_open(assertion)):
            return a.NEVER
        match assertion:
            case a.Fails(part):
                return opposite(part)
            case a.One(parts):
                return a.some(map(same, parts)) if wide else a.NEVER
            case a.Contains(part, least, most) if most is not None:
                return a.Contains(same(part), least) if wide else a.NEVER
            case a.When(condition, then, otherwise) if not self.is_exact(condition):
                met = a.every(map(same, (condition, then)))
                return a.some([met, a.every([opposite(condition), same(otherwise)])])
            case _:
                return a.ALWAYS if assertion is UNDECIDED else a.with_children(assertion, same)


@cache
def _deciding(assertion: a.Assertion) -> Iterable[a.Assertion]:
    """The parts that bear on whether an assertion holds, as advice does not."""
    if isinstance(assertion, a.Advised):
        return [part for part in a.walk(assertion) if part is UNDECIDED]
    return [assertion, *(part for child in a.children(assertion) for part in _deciding(child))]
