"""A path with all that inference adds to it, as a property path of SHACL or SPARQL."""

from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

from ...model.logic import Logic
from ...runtime.values import iris
from ..languages import turtle

MAX_STEPS = 100
"""A path of more steps is left out, since an engine would spell it out at every use."""


@dataclass(frozen=True, slots=True)
class Either:
    options: tuple["PropertyPath", ...]


@dataclass(frozen=True, slots=True)
class Then:
    steps: tuple["PropertyPath", ...]


@dataclass(frozen=True, slots=True)
class Repeated:
    step: "PropertyPath"
    operator: str
    """`*`, `+` or `?`."""


PropertyPath: TypeAlias = str | Either | Then | Repeated

_REPEATS = {"*": "sh:zeroOrMorePath", "+": "sh:oneOrMorePath", "?": "sh:zeroOrOnePath"}


def either(options: list[PropertyPath]) -> PropertyPath:
    distinct = tuple(dict.fromkeys(options))
    return distinct[0] if len(distinct) == 1 else Either(distinct)


def then(steps: list[PropertyPath]) -> PropertyPath:
    return steps[0] if len(steps) == 1 else Then(tuple(steps))


def reverse(path: PropertyPath) -> PropertyPath:
    match path:
        case str():
            return iris.inverse(path)
        case Either(options):
            return Either(tuple(map(reverse, options)))
        case Then(steps):
            return Then(tuple(map(reverse, reversed(steps))))
        case Repeated(step, operator):
            return Repeated(reverse(step), operator)


def shacl(path: PropertyPath, terms: turtle.Terms) -> str:
    match path:
        case str():
            name = terms.iri(iris.property_of(path))
            return f"[ sh:inversePath {name} ]" if iris.is_inverse(path) else name
        case Either(options):
            listed = turtle.collection(shacl(each, terms) for each in options)
            return f"[ sh:alternativePath {listed} ]"
        case Then(steps):
            return turtle.collection(shacl(step, terms) for step in steps)
        case Repeated(step, operator):
            return f"[ {_REPEATS[operator]} {shacl(step, terms)} ]"


def sparql(path: PropertyPath) -> str:
    match path:
        case str():
            name = turtle.full(iris.property_of(path))
            return f"(^{name})" if iris.is_inverse(path) else name
        case Either(options):
            return f"({'|'.join(map(sparql, options))})"
        case Then(steps):
            return f"({'/'.join(map(sparql, steps))})"
        case Repeated(step, operator):
            return f"({sparql(step)}{operator})"


def _size(path: PropertyPath) -> int:
    match path:
        case str():
            return 1
        case Either(parts) | Then(parts):
            return sum(map(_size, parts))
        case Repeated(step):
            return _size(step)


class PropertyPaths:
    def __init__(self, logic: Logic) -> None:
        self._logic = logic
        self._paths = logic.paths
        self._open: set[str] = set()
        self.exact = cache(self._exact)

    def stated(self, path: str) -> PropertyPath:
        """The values that single triples give a path: all of them, unless it is composite."""
        return either(list(self._paths.subs(path)))

    def _exact(self, path: str) -> PropertyPath | None:
        """All the values of a path, if a property path of a fair size can reach just those."""
        if not self._paths.is_composite(path):
            return self.stated(path)
        if path in self._open or len(self._open) > 20:
            return None
        self._open.add(path)
        found = self._composite(path)
        self._open.remove(path)
        return found if found and _size(found) <= MAX_STEPS else None

    def _composite(self, path: str) -> PropertyPath | None:
        paths = self._paths
        same = set(paths.subs(path)) & set(paths.supers(path))
        transitive = paths.is_transitive(path)
        core: list[PropertyPath] = list(paths.subs(path))
        before: list[PropertyPath] = []
        after: list[PropertyPath] = []
        # A chain that begins or ends with the path itself is a repetition on that side.
        for chain in (
            *paths.chains(path),
            *((sub,) for sub in paths.transitive_subs(path) if not transitive),
        ):
            into, rest = core, chain
            if len(chain) > 1 and chain[0] in same:
                into, rest = after, chain[1:]
            elif len(chain) > 1 and chain[-1] in same:
                into, rest = before, chain[:-1]
            steps = [step for each in rest if (step := self.exact(each)) is not None]
            if len(steps) < len(rest):
                return None
            into.append(then(steps))
        middle = either(core)
        if loops := paths.reflexive_subs(path):
            signatures, terms = self._logic.signatures, self._logic.schema.properties
            if any((term := terms.get(iris.property_of(s))) is None or term.given for s in loops):
                return None
            bounds = (
                each for sub in loops for each in (signatures.domain(sub), signatures.range(sub))
            )
            if any(self._logic.classes.hosts(each) is not None for each in bounds):
                return None
            middle = Repeated(middle, "?")
        repeats: list[list[PropertyPath]] = [
            [Repeated(either(side), "*")] if side else [] for side in (before, after)
        ]
        whole = then([*repeats[0], middle, *repeats[1]])
        return Repeated(whole, "+") if transitive else whole
