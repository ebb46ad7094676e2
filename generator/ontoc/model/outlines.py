"""What is left of an assertion once a value's kind is known, and of a class once its fields are.

Each answer errs on one side: an assertion is dropped only where it surely holds.
"""

from collections import defaultdict
from collections.abc import Generator, Iterable, Sequence
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from ..schema import assertions as a
from .documents import DocumentSchema
from .json_types import kind_of, kind_of_text

_MAX_LISTED = 32
"""A longer list of values stays in the one checker of its class, however many fields take it."""
_MAX_OPEN = 16
"""How far a chain of classes that stand for each other is followed."""


class Split(NamedTuple):
    """The assertions of a class, by what they are about."""

    fields: dict[str, a.Assertion]
    required: list[str]
    closed: bool
    rest: list[a.Assertion]


class Narrowing:
    def __init__(self, schema: DocumentSchema) -> None:
        self.schema = schema
        self.split, self.parts = cache(self._split), cache(self._parts)
        self._fails, self._stated = cache(self._find_fails), cache(self._find_stated)
        self._open = 0

    def nests(self, parts: Iterable[a.Assertion]) -> bool:
        """Whether to check them is to go through nested models."""
        within = (part for each in parts for part in a.walk(each) if isinstance(part, a.Instance))
        return any(part.iri in self.schema.models for part in within)

    def _split(self, iri: str) -> Split | None:
        """There is none for a datatype, nor for a class that is better left to its checker."""
        of = self.schema.classes[iri]
        if of.layout.kind != "object":
            root: dict[str, a.Assertion] = {"root": a.Instance(iri)}
            return Split(root, ["root"], True, []) if of.layout.kind == "value" else None
        members: defaultdict[str, list[a.Assertion]] = defaultdict(list)
        required: dict[str, None] = {}
        rest: list[a.Assertion] = []
        closed = False
        stated = self._stated(iri)
        if _is_sealed(stated):
            return None
        for part in (part for each in stated for part in self.parts(each, "object", True)):
            match part:
                case a.Member(key, value) if key in of.fields:
                    members[key].append(value)
                case a.Has(key) if key in of.fields:
                    required[key] = None
                case a.OtherMembers(keys, (), a.NEVER) if of.fields.keys() == {*keys}:
                    closed = True
                case _:
                    rest.append(part)
        fields = {key: _together(*members[key]) for key in of.fields}
        return None if self.nests(rest) else Split(fields, [*required], closed, rest)

    def _find_stated(self, iri: str) -> list[a.Assertion]:
        return [each.assertion for each in self.schema.classes[iri].stated]

    def _can_open(self, iri: str) -> bool:
        return self._open < _MAX_OPEN and not self.schema.classes[iri].designated

    @contextmanager
    def _opening(self) -> Generator[None, None, None]:
        self._open += 1
        yield
        self._open -= 1

    def _parts(
        self, assertion: a.Assertion, kind: str, as_base: bool = False
    ) -> Sequence[a.Assertion]:
        """The conjuncts that a value of a kind could fail. A model's are among them `as_base`."""
        inner: Sequence[a.Assertion]
        match assertion:
            case a.Every(parts) if not _is_sealed(parts):
                inner = parts
            case a.Some(parts) | a.One(parts):
                inner = [part for part in parts if not self._fails(part, kind)]
                if len(inner) != 1:
                    is_met = isinstance(assertion, a.Some) and not all(
                        self.parts(part, kind) for part in inner
                    )
                    return [] if is_met else [assertion]
            case a.Instance(iri):
                is_model = self.schema.classes[iri].layout.kind == kind and not as_base
                if is_model or not self._can_open(iri) or _is_sealed(inner := self._stated(iri)):
                    return [assertion]
                with self._opening():
                    within = self._of_each(inner, kind, as_base)
                return [assertion] if any(map(is_long_list, within)) else within
            case _:
                return [] if _holds(assertion, kind) else [assertion]
        return self._of_each(inner, kind, as_base)

    def _of_each(self, inner: Iterable[a.Assertion], kind: str, as_base: bool) -> list[a.Assertion]:
        return [*dict.fromkeys(part for each in inner for part in self.parts(each, kind, as_base))]

    def _find_fails(self, assertion: a.Assertion, kind: str) -> bool:
        """Whether every value of a kind surely fails an assertion."""
        match assertion:
            case a.Typed(names):
                return _akin(kind).isdisjoint(names)
            case a.Among(texts):
                return _akin(kind).isdisjoint(map(kind_of_text, texts))
            case a.Every(parts):
                return any(self._fails(part, kind) for part in parts)
            case a.Some(parts) | a.One(parts):
                return all(self._fails(part, kind) for part in parts)
            case a.Instance(iri) if self._can_open(iri):
                with self._opening():
                    return any(self._fails(part, kind) for part in self._stated(iri))
            case _:
                return False


def is_long_list(assertion: a.Assertion) -> bool:
    return isinstance(assertion, a.Among) and len(assertion.texts) > _MAX_LISTED


@cache
def _together(*parts: a.Assertion) -> a.Assertion:
    return a.every(parts)


def _is_sealed(parts: Iterable[a.Assertion]) -> bool:
    """Whether one of them depends on all the others."""
    return any(isinstance(part, a.Unevaluated) for part in parts)


def _akin(kind: str) -> set[str]:
    """The kinds that have a value in common with one."""
    return {"integer", "number"} if kind in ("integer", "number") else {kind}


def _holds(leaf: a.Assertion, kind: str) -> bool:
    match leaf:
        case a.Typed(names):
            return kind in names or (kind == "integer" and "number" in names)
        case a.Among(texts):
            return kind == "null" and "null" in texts
        case _:
            return isinstance(leaf, a.Advised | a.Link) or kind_of(leaf) not in ("", *_akin(kind))
