"""Assertions in words, for the messages of violations."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import assert_never

from ...model.documents import DocumentSchema
from ...runtime.trees.formats import FORMATS
from ...schema import assertions as a
from ..phrases import clipped

_TYPES = {
    "object": "an object",
    "array": "an array",
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "null": "null",
}
_LIMITS = {
    "minimum": "at least",
    "exclusiveMinimum": "more than",
    "maximum": "at most",
    "exclusiveMaximum": "less than",
    "multipleOf": "a multiple of",
}
_COUNTED = {"Length": "character", "Items": "item", "Properties": "key"}
_MAX_LISTED = 12


def phrase(assertion: a.Assertion, name: Callable[[str], str]) -> str:
    """What a value has to be. `name` gives that of a class."""
    return clipped(_phrase(assertion, name), 240)


def _phrase(assertion: a.Assertion, name: Callable[[str], str]) -> str:
    def of(part: a.Assertion) -> str:
        return phrase(part, name)

    match assertion:
        case a.Typed(names):
            return " or ".join(_TYPES[each] for each in names)
        case a.Among(texts) if len(texts) > _MAX_LISTED:
            return f"one of the {len(texts):,} listed values"
        case a.Among(texts):
            return texts[0] if len(texts) == 1 else f"one of {', '.join(texts)}"
        case a.Limit(limit, number):
            return f"{_LIMITS[limit]} {number}"
        case a.Count(counted, count):
            amount = f"at {'least' if counted[:3] == 'min' else 'most'} {count:,}"
            amount += f" {_COUNTED[counted[3:]]}{'s' * (count != 1)}"
            return f"text of {amount}" if "Length" in counted else amount
        case a.Matches(regex):
            return f"text that matches {regex}"
        case a.Format(format_name):
            return f"a valid {format_name.removeprefix('xsd-')}, like {FORMATS[format_name][1]}"
        case a.Link(iri):
            return f"the identifier of {_one(name(iri))}"
        case a.Instance(iri):
            return _one(name(iri))
        case a.Has(key):
            return f"an object with {key}"
        case a.Member(key, part):
            return f"an object whose {key} is {of(part)}"
        case a.MatchingMembers() | a.OtherMembers() | a.Closed() | a.Keys() | a.Keyed():
            return "an object"
        case a.Items(part, _):
            return f"an array, each item {of(part)}"
        case a.Prefix() | a.Unique():
            return "an array"
        case a.Contains(part):
            return f"an array that holds {of(part)}"
        case a.Every(parts):
            # Beside the values themselves, their kind says nothing more.
            listed = [part for part in parts if isinstance(part, a.Among)]
            said = _distinct(map(of, listed or parts))
            # "text that matches" says "text" already.
            kept = [one for one in said if not any(one in other != one for other in said)]
            return " and ".join(kept) or "anything"
        case a.Some(parts) | a.One(parts):
            return ", or ".join(_distinct(map(of, parts))) or "absent"
        case a.Fails(part):
            return f"not {of(part)}"
        case a.When(condition, then, _):
            return f"{of(then)} if it is {of(condition)}"
        case a.Advised() | a.Unevaluated():
            return ""
        case _:
            assert_never(assertion)


def _distinct(phrases: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, phrases)))


def _one(name: str) -> str:
    return f"{'an' if name[0] in 'AEIO' else 'a'} {name}"


class Wording:
    """The phrases of one schema, which its classes repeat many times over."""

    def __init__(self, schema: DocumentSchema) -> None:
        self.schema = schema
        self.spelt_out, self.phrase = cache(self._spelt_out), cache(self._phrase)

    def _phrase(self, assertion: a.Assertion) -> str:
        return phrase(self.spelt_out(assertion), self.schema.name)

    def _spelt_out(self, assertion: a.Assertion) -> a.Assertion:
        """With what each named scalar is in place of its name, which would tell a reader little."""
        if isinstance(assertion, a.Instance) and assertion.iri not in self.schema.models:
            return self.spelt_out(self.schema.whole(assertion.iri))
        return a.with_children(assertion, self.spelt_out)
