"""The outline of a class: what pydantic can check of it, and a function for all the rest."""

from collections.abc import Iterable

from ...model.json_types import KINDS
from ...model.outlines import Narrowing, Split
from ...runtime.trees.values import from_text
from ...schema import assertions as a
from ..languages import python as py
from ..python.checks import indented
from .statements import NO_SOURCE, Statements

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
_MAX_DIGITS = 15
"""A float is ordered among others as the decimal of so many digits is."""
_MAX_DEPTH = 4
"""Of arrays and mappings within each other. A class may be an array of itself."""


class Outlines:
    """Writes into one module of `rules._documents`."""

    def __init__(self, narrowing: Narrowing, write: Statements) -> None:
        self._narrowing, self._schema, self._write = narrowing, narrowing.schema, write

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
        same = [f"rest={name}.outline().rest" for name, p in parents.items() if p.rest == own.rest]
        arguments += ["closed=True"] * own.closed
        arguments += (same[:1] or self._rest(own.rest)) if own.rest else []
        whole = self._write.use("trees.outlines", "ClassOutline")
        return "\n".join(
            [f"def outline() -> {whole}:", *indented([py.call(f"return {whole}", arguments)])]
        )

    def _of_value(self, assertion: a.Assertion, depth: int = 0) -> str:
        kinds = self._schema.typing.of(assertion).kinds
        named = (
            [] if kinds == KINDS else sorted(kinds - {"null", *["integer"] * ("number" in kinds)})
        )
        options = [each for kind in named if (each := self._of_kind(kind, assertion, depth))]
        if len(named) == len(options) == 1:
            [arguments] = options
        else:
            arguments = [f"options=[{', '.join(map(self._outline, options))}]"] * bool(options)
            if not options or len(options) < len(named):
                arguments += self._rest(a.conjuncts(assertion))
        takes_null = "null" in kinds and not self._narrowing.parts(assertion, "null")
        return self._outline(arguments + ["null=True"] * takes_null)

    def _outline(self, arguments: list[str]) -> str:
        return f"{self._write.use('trees.outlines', 'Outline')}({', '.join(arguments)})"

    def _of_kind(self, kind: str, assertion: a.Assertion, depth: int) -> list[str]:
        """The arguments of an outline, or none for a value that is better left to its checker."""
        rest = [*self._narrowing.parts(assertion, kind)]
        arguments, members = [py.string(kind)], _take_members(rest)
        if kind == "object" and not members:
            if not (model := self._take_model(assertion, rest)):
                return []
            arguments.append(f"model={py.string(model)}")
        elif kind == "string" and (among := next(filter(_lists_texts, rest), None)):
            rest.remove(among)
            arguments.append(f"among={self._write.strings('_CHOICES', _lists_texts(among))}")
        elif limits := self._take_limits(rest):
            arguments.append(f"{{{', '.join(limits)}}}")
        if self._narrowing.nests(rest) or (members and depth == _MAX_DEPTH):
            return []
        if members:
            arguments.append(f"items={self._of_value(a.every(members), depth + 1)}")
        return arguments + self._rest(rest)

    def _take_model(self, assertion: a.Assertion, parts: list[a.Assertion]) -> str:
        """The name of an object's one class, which is removed from `parts`."""
        typed = self._schema.typing.of(assertion)
        if len(typed.models) != 1 or typed.values or a.Instance(typed.models[0]) not in parts:
            return ""
        parts.remove(a.Instance(typed.models[0]))
        return self._schema.name(typed.models[0])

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
        return [] if rest is a.ALWAYS else [f"rest={self._write.function(rest, NO_SOURCE)}"]


def _take_members(parts: list[a.Assertion]) -> list[a.Assertion]:
    """What holds of all items of an array, or all values of a mapping. `parts` keep the rest."""
    members: list[a.Assertion] = []
    for part in [*parts]:
        match part:
            case a.Items(of, 0) | a.OtherMembers((), (), of):
                parts.remove(part)
            case a.MatchingMembers(regex, of) if a.OtherMembers((), (regex,), a.NEVER) in parts:
                parts.remove(part)
            case _:
                continue
        members.append(of)
    return members


def _lists_texts(part: a.Assertion) -> list[str]:
    values = map(from_text, part.texts) if isinstance(part, a.Among) else ()
    return [value for value in values if isinstance(value, str)]


def _is_short(number: str) -> bool:
    return len(number) <= _MAX_DIGITS and "e" not in number.lower()
