"""The outline of a class: what pydantic can check of it, and a function for all the rest.

An assertion is left out of that rest only where the outline surely makes it hold.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from ...model.documents import DocumentClass, DocumentSchema
from ...runtime.trees.values import from_text
from ...schema import assertions as a
from ..languages import python as py
from ..python.checks import indented
from .statements import NULL, Statements, kind_of

_LIMITS = {
    "minimum": "ge",
    "exclusiveMinimum": "gt",
    "maximum": "le",
    "exclusiveMaximum": "lt",
    "minLength": "min_length",
    "maxLength": "max_length",
    "minItems": "min_length",
    "maxItems": "max_length",
}
_PLAIN = ("datatype", "value")
"""The layouts of the classes that are no model where they nest."""
_MAX_DIGITS = 15
"""A float is ordered among others as the decimal of so many digits is."""
_MAX_ARRAYS = 4
"""Within each other. A class may be an array of itself."""


class Split(NamedTuple):
    """The assertions of a class, by what they are about."""

    fields: dict[str, a.Assertion]
    required: list[str]
    closed: bool
    rest: list[a.Assertion]


def split(schema: DocumentSchema, of: DocumentClass) -> Split | None:
    """There is none for a datatype, nor for a class that is better left to its checker."""
    if of.layout.kind != "object":
        root: dict[str, a.Assertion] = {"root": a.Instance(of.term.iri)}
        return Split(root, ["root"], True, []) if of.layout.kind == "value" else None
    stated = tuple(each.assertion for each in of.stated)
    if _is_sealed(stated):
        return None
    members: defaultdict[str, list[a.Assertion]] = defaultdict(list)
    required: list[str] = []
    rest: list[a.Assertion] = []
    closed = False
    for part in _parts(schema, a.Every(stated), "object", ["object"]):
        match part:
            case a.Member(key, value) if key in of.fields:
                members[key].append(value)
            case a.Has(key) if key in of.fields:
                required += [key] * (key not in required)
            case a.OtherMembers(keys, (), a.NEVER) if of.fields.keys() == {*keys}:
                closed = True
            case _:
                rest.append(part)
    if _nests(schema, rest):
        return None
    return Split({key: a.every(members[key]) for key in of.fields}, required, closed, rest)


def _parts(
    schema: DocumentSchema, assertion: a.Assertion, kind: str, opened: Collection[str] = _PLAIN
) -> list[a.Assertion]:
    """The conjuncts that a value of a kind could fail. It opens classes of some layouts."""
    inner: Sequence[a.Assertion]
    match assertion:
        case a.Every(parts) if not _is_sealed(parts):
            inner = parts
        case a.Some((first, second)) if NULL in (first, second):
            inner = [] if kind == "null" else [second if first is NULL else first]
        case a.Instance(iri) if (of := schema.classes[iri]).layout.kind in opened:
            inner = [each.assertion for each in of.stated]
            if of.designated or _is_sealed(inner):
                return [assertion]
        case _:
            return [] if _holds_of_any(kind, assertion) else [assertion]
    return [part for each in inner for part in _parts(schema, each, kind, opened)]


def _nests(schema: DocumentSchema, rest: Iterable[a.Assertion]) -> bool:
    """Whether a function for the rest would go through nested models, as their outlines do."""
    within = (part for each in rest for part in a.walk(each) if isinstance(part, a.Instance))
    return any(part.iri in schema.models for part in within)


def _is_sealed(parts: Iterable[a.Assertion]) -> bool:
    """Whether one of them depends on all the others."""
    return any(isinstance(part, a.Unevaluated) for part in parts)


def _holds_of_any(kind: str, part: a.Assertion) -> bool:
    """Whether an assertion surely holds of every value of a kind."""
    kinds = {kind, "number"} if kind == "integer" else {kind}
    match part:
        case a.Typed(names):
            return not kinds.isdisjoint(names)
        case a.Among(texts):
            return kind == "null" and "null" in texts
        case a.Some(parts):
            return any(_holds_of_any(kind, each) for each in parts)
        case _:
            return isinstance(part, a.Advised | a.Link) or kind_of(part) not in ("", *kinds)


class Outlines:
    """Writes into one module of `rules._documents`."""

    def __init__(self, schema: DocumentSchema, write: Statements) -> None:
        self._schema, self._write = schema, write

    def of_class(self, own: Split, parents: dict[str, Split]) -> str:
        """`parents` are by the names of their modules, and have no field that the class lacks."""
        inherited = {
            key: each for parent in parents.values() for key, each in parent.fields.items()
        }
        entries = [f"**{name}.outline().fields" for name in parents]
        entries += [
            f"{py.string(key)}: {self._of_value(each)}"
            for key, each in own.fields.items()
            if inherited.get(key) is not each
        ]
        arguments = [py.call("", entries, py.INDENT, "{}").lstrip()]
        if own.required:
            keys = [*map(py.string, own.required)]
            arguments.append(py.call("required=", keys, py.INDENT, "[]").lstrip())
        arguments += ["closed=True"] * own.closed + self._rest(own.rest)
        whole = self._write.use("trees.outlines", "ClassOutline")
        return "\n".join(
            [f"def outline() -> {whole}:", *indented([py.call(f"return {whole}", arguments)])]
        )

    def _of_value(self, assertion: a.Assertion, arrays: int = 0) -> str:
        kinds = self._schema.typing.of(assertion).kinds - {"null"}
        kind = "number" if kinds == {"number", "integer"} else min(kinds) if len(kinds) == 1 else ""
        if kind == "array" and arrays == _MAX_ARRAYS:
            kind = ""
        arguments = self._of_kind(kind, assertion, arrays) if kind else []
        arguments = arguments or self._rest(a.conjuncts(assertion))
        arguments += ["null=True"] * (not _parts(self._schema, assertion, "null"))
        return f"{self._write.use('trees.outlines', 'Outline')}({', '.join(arguments)})"

    def _of_kind(self, kind: str, assertion: a.Assertion, arrays: int) -> list[str]:
        """The arguments of an outline, or none for a value that is better left to its checker."""
        rest = [*dict.fromkeys(_parts(self._schema, assertion, kind))]
        arguments = [py.string(kind)]
        if kind == "object":
            classes = [part for part in rest if isinstance(part, a.Instance)]
            if len(classes) != 1 or self._schema.classes[classes[0].iri].layout.kind != "object":
                return []
            rest.remove(classes[0])
            arguments.append(f"model={py.string(self._schema.name(classes[0].iri))}")
        elif kind == "string" and (among := next(filter(_lists_texts, rest), None)):
            rest.remove(among)
            arguments.append(f"among={self._write.strings('_CHOICES', _lists_texts(among))}")
        elif limits := self._take_limits(rest):
            arguments.append(f"{{{', '.join(limits)}}}")
        items = [part for part in rest if isinstance(part, a.Items) and not part.start]
        rest = [part for part in rest if part not in items]
        if _nests(self._schema, rest):
            return []
        if items:
            arguments.append(f"items={self._of_value(a.every(p.of for p in items), arrays + 1)}")
        return arguments + self._rest(rest)

    def _take_limits(self, parts: list[a.Assertion]) -> list[str]:
        """The entries for the limits that pydantic has, which are removed from `parts`."""
        limits: dict[str, str] = {}
        for part in [*parts]:
            match part:
                case a.Count(count, most) if count in _LIMITS:
                    name, limit = _LIMITS[count], str(most)
                case a.Limit(bound, number) if bound in _LIMITS and _is_short(number):
                    name, limit = _LIMITS[bound], number
                case a.Matches(regex):
                    name, limit = "pattern", self._write.pattern(regex)
                case _:
                    continue
            if limits.setdefault(name, limit) == limit:
                parts.remove(part)
        return [f"{py.string(name)}: {limit}" for name, limit in limits.items()]

    def _rest(self, parts: Iterable[a.Assertion]) -> list[str]:
        rest = a.every([a.Every((*parts,))])
        return [] if rest is a.ALWAYS else [f"rest={self._write.function(rest, py.string(''))}"]


def _lists_texts(part: a.Assertion) -> list[str]:
    values = map(from_text, part.texts) if isinstance(part, a.Among) else ()
    return [value for value in values if isinstance(value, str)]


def _is_short(number: str) -> bool:
    return len(number) <= _MAX_DIGITS and "e" not in number.lower()
