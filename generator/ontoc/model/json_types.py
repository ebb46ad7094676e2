"""The Python type of the values that an assertion lets through."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, reduce
from typing import get_args

from ..runtime.trees.values import from_text, is_integer, is_number
from ..schema import assertions as a
from ..schema.documents import Layout
from .types import MAX_UNION

KINDS = frozenset[str](get_args(a.TypeName))


@dataclass(frozen=True, slots=True)
class JsonType:
    kinds: frozenset[str] = KINDS
    """With `number` it always has `integer`."""
    choices: tuple[str, ...] = ()
    """If there are any, the JSON texts of the only values."""
    alias: str = ""
    """The class that this is named after: a datatype, or a union of very many models."""
    models: tuple[str, ...] = ()
    links: tuple[str, ...] = ()
    items: "JsonType | None" = None
    values: "JsonType | None" = None
    """Of an object that has no class."""


ANY = JsonType()
_NULL = frozenset(["null"])
_SIZED = {"Length": "string", "Items": "array", "Properties": "object"}


def met(first: JsonType, second: JsonType) -> JsonType:
    """A type that holds each value that is of both."""

    def inner(one: JsonType | None, other: JsonType | None) -> JsonType | None:
        return met(one, other) if one and other else one or other

    kinds = first.kinds & second.kinds
    choices = first.choices or second.choices
    allowed = frozenset(second.choices or choices)
    choices = tuple(text for text in choices if text in allowed and kind_of_text(text) in kinds)
    models = second.models or first.models
    named = (
        t.alias
        for t in (first, second)
        if t.kinds - _NULL == kinds - _NULL and t.choices == choices and t.models in ((), models)
    )
    return JsonType(
        kinds,
        choices,
        next(filter(None, named), ""),
        models,
        second.links or first.links,
        inner(first.items, second.items),
        None if models else inner(first.values, second.values),
    )


def joined(options: Sequence[JsonType]) -> JsonType:
    """A type that holds the values of each."""
    valued = list(dict.fromkeys(each for each in options if each.kinds - _NULL))
    kinds = frozenset[str]().union(*(each.kinds for each in options))
    if len(valued) < 2:
        return replace(valued[0], kinds=kinds) if valued else JsonType(kinds)
    arrays = [each.items or ANY for each in valued if "array" in each.kinds]
    maps = [t.values or ANY for t in valued if "object" in t.kinds and (t.values or not t.models)]
    listed = all(each.choices for each in valued)
    linked = all(each.links for each in valued if "string" in each.kinds)
    return JsonType(
        kinds,
        (*dict.fromkeys(text for each in valued for text in each.choices),) if listed else (),
        models=(*dict.fromkeys(iri for each in valued for iri in each.models),),
        links=(*dict.fromkeys(iri for each in valued for iri in each.links),) if linked else (),
        items=joined(arrays) if arrays else None,
        values=joined(maps) if maps else None,
    )


def kind_of(assertion: a.Assertion) -> str:
    """The one kind of value that an assertion says anything of, if there is one."""
    match assertion:
        case a.Limit():
            return "number"
        case a.Count(name):
            return _SIZED[name[3:]]
        case a.Matches() | a.Format():
            return "string"
        case a.Prefix() | a.Items() | a.Contains() | a.Unique():
            return "array"
        case a.Unevaluated(within):
            return within
        case _:
            return "object" if isinstance(assertion, a.Has | a.OfValues) else ""


@cache
def kind_of_text(text: str) -> str:
    value = from_text(text)
    if is_number(value):
        return "integer" if is_integer(value) else "number"
    return {'"': "string", "[": "array", "{": "object", "n": "null"}.get(text[0], "boolean")


def _kinds(names: Sequence[str]) -> frozenset[str]:
    return frozenset([*names, *["integer"] * ("number" in names)])


class Typing:
    """`whole` gives all that a class asserts."""

    def __init__(self, layouts: Mapping[str, Layout], whole: Callable[[str], a.Assertion]) -> None:
        self._layouts, self._whole = layouts, whole
        self._open: set[str] = set()
        self.of = cache(self._of)

    def designator(self, typed: JsonType) -> JsonType:
        """Each subclass has other values for it, which a `Literal` would make an error."""
        return replace(typed, choices=(), items=typed.items and replace(typed.items, choices=()))

    def _of(self, assertion: a.Assertion) -> JsonType:
        match assertion:
            case a.Typed(names):
                return JsonType(_kinds(names))
            case a.Among(texts):
                return JsonType(_kinds([*map(kind_of_text, texts)]), texts)
            case a.Link(iri):
                return JsonType(links=(iri,))
            case a.Instance(iri):
                return self._instance(iri)
            case a.Items(of, 0):
                return JsonType(items=self.of(of))
            case a.OtherMembers((), (), of):
                return JsonType(values=self.of(of))
            case a.Keyed(_, short, of):
                bare = KINDS - {"object"} if short else _NULL
                return JsonType(values=joined([self.of(of), JsonType(bare)]))
            case a.Some(parts) | a.One(parts):
                return joined([self.of(part) for part in parts])
            case a.Every(parts):
                return reduce(met, map(self.of, parts), self._together(parts))
            case _:
                return ANY

    def _together(self, parts: Sequence[a.Assertion]) -> JsonType:
        """What several parts tell only between them: the items of a tuple, the values of a map."""
        leading = next((part.parts for part in parts if isinstance(part, a.Prefix)), ())
        ended = any(a.Count("maxItems", n + 1) in parts for n in range(len(leading)))
        rest = next((p.of for p in parts if isinstance(p, a.Items)), a.NEVER if ended else a.ALWAYS)
        matching = [part.of for part in parts if isinstance(part, a.MatchingMembers)]
        others = [p.of for p in parts if isinstance(p, a.OtherMembers) and not p.keys]
        return JsonType(
            items=self.of(a.Some((*leading, rest))) if leading else None,
            values=self.of(a.Some((*matching, *others))) if matching and others else None,
        )

    def _instance(self, iri: str) -> JsonType:
        kind, whole = self._layouts[iri].kind, self._whole(iri)
        if kind == "object":
            stated = [_kinds(p.names) for p in a.conjuncts(whole) if isinstance(p, a.Typed)]
            return JsonType(stated[0] if stated else frozenset(["object"]), models=(iri,))
        if iri in self._open:
            return ANY
        self._open.add(iri)
        typed = self.of(whole)
        self._open.remove(iri)
        is_vast = len(typed.models) > MAX_UNION and typed.kinds <= {"object", "null"}
        return replace(typed, alias=iri) if kind == "datatype" or is_vast else typed
