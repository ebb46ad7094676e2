"""Assertions as the keywords of JSON Schema 2020-12."""

from collections.abc import Callable, Iterable
from typing import TypeAlias, assert_never

from ..runtime.trees.values import from_text
from ..runtime.values.forms import Json
from . import assertions as a

Keywords: TypeAlias = dict[str, Json]

_OWN_FORMATS = ("xsd-time", "xsd-date-time")


class KeywordWriter:
    """`refer` gives the reference to a class, whose instance may leave out one of its keys."""

    def __init__(self, refer: Callable[[str, str], str]) -> None:
        self._refer = refer

    def reference(self, iri: str, without: str = "") -> Keywords:
        return {"$ref": self._refer(iri, without)}

    def schema(self, assertion: a.Assertion) -> Json:
        return False if assertion is a.NEVER else self.keywords(assertion) or True

    def keywords(self, assertion: a.Assertion) -> Keywords:
        of = self.schema
        match assertion:
            case a.Typed(names):
                return {"type": names[0] if len(names) == 1 else list(names)}
            case a.Among((text,)):
                return {"const": from_text(text)}
            case a.Among(texts):
                return {"enum": [from_text(text) for text in texts]}
            case a.Limit(name, number):
                return {name: from_text(number)}
            case a.Count(name, count):
                return {name: count}
            case a.Matches(regex):
                return {"pattern": regex}
            case a.Format(name):
                return {} if name in _OWN_FORMATS else {"format": name}
            case a.Link() | a.Advised():
                return {}
            case a.Instance(iri):
                return self.reference(iri)
            case a.Has(key):
                return {"required": [key]}
            case a.Member(key, part):
                return {"properties": {key: of(part)}}
            case a.MatchingMembers(regex, part):
                return {"patternProperties": {regex: of(part)}}
            case a.OtherMembers(keys, regexes, part):
                named: Keywords = {"properties": dict.fromkeys(keys, True)} if keys else {}
                named |= {"patternProperties": dict.fromkeys(regexes, True)} if regexes else {}
                return {**named, "additionalProperties": of(part)}
            case a.Closed():
                return {"additionalProperties": False}
            case a.Keys(part):
                return {"propertyNames": of(part)}
            case a.Keyed(key, short, part):
                whole: list[Json] = [self.reference(iri, key) for iri in a.mentions(part)]
                brief: Json = {"not": {"type": "object"}} if short else {"type": "null"}
                return {"additionalProperties": {"anyOf": [*whole, brief]}}
            case a.Prefix(parts):
                return {"prefixItems": list(map(of, parts))}
            case a.Items(part, start):
                skipped: Keywords = {"prefixItems": [True] * start} if start else {}
                return {**skipped, "items": of(part)}
            case a.Contains(part, least, most):
                counts: Keywords = {"minContains": least} if least != 1 else {}
                counts |= {} if most is None else {"maxContains": most}
                return {"contains": of(part), **counts}
            case a.Unique(keys):
                return {} if keys else {"uniqueItems": True}
            case a.Unevaluated(within, part):
                return {"unevaluated" + ("Items" if within == "array" else "Properties"): of(part)}
            case a.Every(parts):
                return self.joined(parts)
            case a.Some(parts) | a.One(parts):
                keyword = "anyOf" if isinstance(assertion, a.Some) else "oneOf"
                return {keyword: list(map(of, parts))} if parts else {"not": True}
            case a.Fails(part):
                return {"not": of(part)}
            case a.When(condition, then, otherwise):
                branches = {"then": then, "else": otherwise}.items()
                return {"if": of(condition), **{k: of(b) for k, b in branches if b is not a.ALWAYS}}
            case _:
                assert_never(assertion)

    def joined(self, parts: Iterable[a.Assertion]) -> Keywords:
        """One schema with the keywords of all. Those that would clash there go under `allOf`."""
        whole: Keywords = {}
        members: Keywords = {}
        matching: Keywords = {}
        required: list[Json] = []
        apart: list[Json] = []
        last: list[a.OtherMembers | a.Items] = []

        def add(keywords: Keywords, *, alone: bool = False) -> None:
            if alone or not whole.keys().isdisjoint(keywords):
                apart.append(keywords)
            else:
                whole.update(keywords)

        for part in parts:
            if isinstance(part, a.Has):
                required += [part.key] * (part.key not in required)
            elif isinstance(part, a.Member) and part.key not in members:
                members[part.key] = self.schema(part.of)
            elif isinstance(part, a.MatchingMembers) and part.regex not in matching:
                matching[part.regex] = self.schema(part.of)
            elif isinstance(part, a.OtherMembers | a.Items):
                last.append(part)
            elif keywords := self.keywords(part):
                bound = isinstance(part, a.Every | a.Member | a.MatchingMembers | a.Keyed)
                add(keywords, alone=bound)
        gathered: Keywords = {"properties": members, "patternProperties": matching}
        whole |= {key: value for key, value in {**gathered, "required": required}.items() if value}
        for part in last:
            if isinstance(part, a.Items):
                prefix = whole.get("prefixItems")
                keyword, fits = (
                    "items",
                    part.start == (len(prefix) if isinstance(prefix, list) else 0),
                )
            else:
                keyword = "additionalProperties"
                fits = {*part.keys} == members.keys() and {*part.regexes} == matching.keys()
            if fits and keyword not in whole:
                whole[keyword] = self.schema(part.of)
            else:
                apart.append(self.keywords(part))
        return {**whole, "allOf": apart} if apart else whole


def is_unsaid(part: a.Assertion) -> bool:
    """Whether a validator may pass over a part: no keyword says it all, or one only annotates."""
    return isinstance(part, a.Format | a.Keyed) or (isinstance(part, a.Unique) and bool(part.keys))
