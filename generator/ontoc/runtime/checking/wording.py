"""The words of a violation: what is wrong, and how to repair it."""

import json
from collections.abc import Sequence
from functools import lru_cache

from ..errors import nearest
from ..values import iris
from ..values.datatypes import BUILTINS
from ..values.terms import ILL_FORMED, Literal, Term
from ..vocabulary import Vocabulary

_SHOWN = 12

_TEMPLATES = {
    "min-count": ("{field} needs {expected}, and has {found}", "give {field} {expected}"),
    "max-count": ("{field} allows {expected}, and has {found}", "remove values from {field}"),
    "has-value": ("{field} must include {expected}", "add {expected} to {field}"),
    "forbidden-value": ("{field} must not be {value}", "remove {value} from {field}"),
    "class": ("{field} is {value}, which is not {expected}", "refer to {expected}"),
    "dangling-reference": (
        "{field} is {value}, which is described nowhere",
        "describe it as {expected}, or correct the reference",
    ),
    "domain": (
        "{field} belongs only on {expected}",
        "remove {field}, or give the entity a type that has it",
    ),
    "disjoint": ("it must not be {expected} as well", "remove one of the conflicting types"),
    "logic": ("it must be {expected}", "change its types or its values so that it is"),
    "self": ("{field} must refer to the entity itself", "add the entity's own id to {field}"),
    "irreflexive": ("{field} refers to the entity itself", "refer to another entity"),
    "asymmetric": ("{field} links it and {value} both ways", "remove one of the two links"),
    "disjoint-properties": (
        "{value} is a value of both {field} and {expected}",
        "keep it in only one of the two",
    ),
    "key": (
        "{value} has the same {expected}",
        "use {value} if they are one entity, or else correct {expected}",
    ),
    "inverse-functional": (
        "only one entity may have it as {property}, and these do: {found}",
        "remove all but one of the links",
    ),
    "different": ("it is said to be both the same as and different from {value}", "remove one"),
    "closed": ("{field} is not allowed here", "remove {field}"),
    "unique-language": ("{field} has several texts in one language", "keep one for each language"),
    "sparql": ("it fails a SPARQL constraint", "see the constraint's message and its query"),
    "deprecated": ("{expected} is deprecated", "see the term's description for its replacement"),
}
_OF_VALUE = ("{field} is {value}, which is not {expected}", "give {expected}")
_OF_ENTITY = ("it must be {expected}", "use {expected}")


def show(term: Term, vocabulary: Vocabulary) -> str:
    """A term as Turtle would have it, cut short if it is long."""
    if isinstance(term, str):
        return vocabulary.compact(term)
    text = term.lexical if len(term.lexical) <= 80 else term.lexical[:77] + "..."
    if term.space in (iris.DECIMAL, iris.BOOLEAN):
        return text
    quoted = json.dumps(text, ensure_ascii=False)
    if term.language:
        return f"{quoted}@{term.language}"
    if term.datatype == iris.STRING:
        return quoted
    return f"{quoted}^^{vocabulary.compact(term.datatype)}"


def listing(terms: Sequence[Term], vocabulary: Vocabulary) -> str:
    shown = ", ".join(show(term, vocabulary) for term in terms[:_SHOWN])
    return f"{shown} and {len(terms) - _SHOWN:,} more" if len(terms) > _SHOWN else shown


@lru_cache(4_096)
def field_name(path: str, vocabulary: Vocabulary) -> str:
    key = vocabulary.compact(vocabulary.key(iris.property_of(path)))
    return f"the inverse of {key}" if iris.is_inverse(path) else key


def words(
    code: str,
    path: str | None,
    value: Term | None,
    expected: str,
    found: Sequence[Term],
    vocabulary: Vocabulary,
) -> tuple[str, str]:
    """The message and the hint for a fault. For `one-of`, `found` holds the allowed values."""
    message, hint = _TEMPLATES.get(code) or (_OF_VALUE if path else _OF_ENTITY)
    parts = {
        "field": field_name(path, vocabulary) if path else "",
        "property": field_name(iris.property_of(path), vocabulary) if path else "",
        "value": "" if value is None else show(value, vocabulary),
        "expected": expected,
        "found": listing(found, vocabulary) or "none",
    }
    if code == "one-of":
        hint = "use one of {found}"
        names = {iris.split(t)[1] if isinstance(t, str) else t.lexical: t for t in found}
        given = iris.split(value)[1] if isinstance(value, str) else value and value.lexical
        if match := nearest(given or "", names):
            hint = "did you mean {match}? The allowed values are {found}"
            parts["match"] = show(names[match], vocabulary)
    elif code == "datatype" and isinstance(value, Literal) and value.space == ILL_FORMED:
        message = "{field} is {value}, which its own datatype does not allow"
        if builtin := BUILTINS.get(value.datatype):
            hint = f"give {{expected}}, written like {builtin.example}"
    return message.format_map(parts), hint.format_map(parts)
