"""The keywords of one schema, as assertions."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Protocol, cast, get_args

from ...runtime.errors import suggestion
from ...runtime.trees.formats import FORMATS
from ...runtime.trees.values import is_integer, is_number, text_of
from ...runtime.values.forms import Json
from ...schema import assertions as a
from ...schema.widening import UNDECIDED
from .resources import DEFINITIONS, OPENAPI_30, Spot

_ANNOTATIONS = (
    *("$schema", "$id", "id", "$anchor", "$dynamicAnchor", "$recursiveAnchor", "$vocabulary"),
    *("$comment", "title", "description", "examples", "example", "deprecated", "externalDocs"),
    *("default", "discriminator", "readOnly", "writeOnly", "xml", "contentEncoding"),
    *("contentMediaType", "contentSchema", *DEFINITIONS),
    # Editors show or follow these, and many published schemas have them.
    *("markdownDescription", "enumDescriptions", "markdownEnumDescriptions", "enumItemLabels"),
    *("deprecationMessage", "markdownDeprecationMessage", "errorMessage", "patternErrorMessage"),
    *("defaultSnippets", "doNotSuggest", "suggestSortText", "allowComments", "allowTrailingCommas"),
)
_VALIDATION = (
    *("type", "enum", "const", "pattern", "required", "uniqueItems", "dependentRequired"),
    *("minContains", "maxContains", *get_args(a.LimitName), *get_args(a.CountName)),
)
_APPLICATORS = (
    *("$ref", "$dynamicRef", "$recursiveRef", "allOf", "anyOf", "oneOf", "not", "if", "then"),
    *("else", "properties", "patternProperties", "additionalProperties", "propertyNames"),
    *("dependencies", "dependentSchemas", "items", "prefixItems", "additionalItems", "contains"),
    *("unevaluatedProperties", "unevaluatedItems", "format", "nullable"),
)
KNOWN = frozenset((*_VALIDATION, *_APPLICATORS))
_SINCE = {
    **dict.fromkeys(("unevaluatedProperties", "unevaluatedItems", "dependentRequired"), 2019),
    **dict.fromkeys(("dependentSchemas", "minContains", "maxContains", "$recursiveRef"), 2019),
    **dict.fromkeys(("prefixItems", "$dynamicRef"), 2020),
}
_BITS = {"int32": 32, "int64": 64}


@cache
def _slip(keyword: str) -> str:
    return "" if ":" in keyword or "-" in keyword else suggestion(keyword, KNOWN)


class Surroundings(Protocol):
    """What the keywords of a schema need of the reader."""

    def value(self, spot: Spot, word: str) -> a.Assertion:
        """A subschema about a value within. `word` would end its class's name."""
        ...

    def option(self, spot: Spot, number: int) -> a.Assertion:
        """An alternative for the same value."""
        ...

    def part(self, spot: Spot, *, tests: bool = False) -> a.Assertion:
        """Any other subschema about the same value. One that `tests` describes nothing."""
        ...

    def reference(self, spot: Spot, keyword: str, target: str) -> a.Assertion: ...

    def pattern(self, spot: Spot, regex: str) -> a.Assertion: ...

    def decline(self, spot: Spot, reason: str, *, slip: str = "") -> None:
        """`slip` is a warning's fix, if the author is likely to have meant something else."""
        ...


class Keywords:
    """`vocabularies` are those of a custom metaschema."""

    def __init__(
        self, spot: Spot, reader: Surroundings, vocabularies: frozenset[str] | None
    ) -> None:
        self._spot, self._reader = spot, reader
        self._dialect = spot.resource.dialect
        self._asserts_formats = self._dialect <= 7 or "format-assertion" in (vocabularies or ())
        self._given: dict[str, Json] = {}
        stated = cast("dict[str, Json]", spot.value)
        for keyword, value in stated.items():
            at = spot.below(keyword)
            if keyword in _ANNOTATIONS or keyword.startswith(("x-", "meta:")):
                continue
            if keyword not in KNOWN:
                reader.decline(at, "It is no keyword of JSON Schema.", slip=_slip(keyword))
            elif self._dialect <= 7 and "$ref" in stated and keyword not in ("$ref", "nullable"):
                reader.decline(at, "This draft ignores whatever stands beside a $ref.")
            elif self._dialect < _SINCE.get(keyword, 0):
                reader.decline(at, "Only a later draft has it.", slip="name that draft in $schema")
            elif vocabularies and "validation" not in vocabularies and keyword in _VALIDATION:
                reader.decline(at, "The metaschema leaves its vocabulary out.")
            else:
                self._given[keyword] = value

    def assertions(self) -> list[a.Assertion]:
        steps = (self._any, self._scalars, self._objects, self._arrays, self._in_place)
        found = [part for step in steps for part in step()]
        for keyword in ("unevaluatedProperties", "unevaluatedItems"):
            if keyword in self._given and UNDECIDED not in found:
                of = self._reader.value(self._spot.below(keyword), "Other")
                found.append(a.Unevaluated("array" if "Items" in keyword else "object", of))
        return found

    def _get(self, keyword: str, fits: Callable[[Json], object], what: str) -> Json:
        value = self._given.get(keyword)
        if keyword in self._given and not fits(value):
            raise self._spot.below(keyword).error(f"expected {what}")
        return value

    def _text(self, keyword: str) -> str | None:
        return cast("str | None", self._get(keyword, lambda v: isinstance(v, str), "text"))

    def _count(self, keyword: str) -> int | None:
        def fits(value: Json) -> bool:
            return is_number(value) and 0 <= value < 2**63 and is_integer(value)

        value = self._get(keyword, fits, "a whole number from 0 up")
        return int(value) if is_number(value) else None

    def _map(self, keyword: str) -> dict[str, Json]:
        value = self._get(keyword, lambda v: isinstance(v, dict), "an object")
        return value if isinstance(value, dict) else {}

    def _list(self, keyword: str) -> list[Spot]:
        value = self._get(keyword, lambda v: isinstance(v, list) and v, "a list of schemas")
        return [
            self._spot.below(keyword, n)
            for n in range(len(value) if isinstance(value, list) else 0)
        ]

    def _any(self) -> Iterator[a.Assertion]:
        given = self._given
        if "type" in given:
            names = given["type"] if isinstance(given["type"], list) else [given["type"]]
            for name in names or [given["type"]]:
                if name not in get_args(a.TypeName):
                    fix = suggestion(str(name), get_args(a.TypeName))
                    fix = 'put "null" in quotes' if name is None else fix
                    raise self._spot.below("type").error(f"{text_of(name)} is not a type", fix)
            nullable = given.get("nullable") is True and self._dialect == OPENAPI_30
            every = dict.fromkeys([*cast("list[str]", names), *["null"] * nullable])
            yield a.Typed(cast("tuple[a.TypeName, ...]", (*every,)))
        if "nullable" in given and (self._dialect != OPENAPI_30 or "type" not in given):
            why = "It counts in OpenAPI 3.0 alone, and there only beside a type."
            self._reader.decline(self._spot.below("nullable"), why)
        if "const" in given:
            yield a.Among((text_of(given["const"]),))
        if isinstance(listed := self._get("enum", lambda v: isinstance(v, list), "a list"), list):
            yield a.Among((*dict.fromkeys(map(text_of, listed)),)) if listed else a.NEVER

    def _scalars(self) -> Iterator[a.Assertion]:
        given = self._given
        for name in get_args(a.LimitName):
            if name not in given or (self._dialect <= OPENAPI_30 and isinstance(given[name], bool)):
                continue
            number = self._get(name, is_number, "a number")
            if name == "multipleOf" and is_number(number) and number <= 0:
                raise self._spot.below(name).error("expected a number above 0")
            strict = f"exclusive{name.title()}"
            kind = cast("a.LimitName", strict) if given.get(strict) is True else name
            yield a.Limit(kind, text_of(number))
        for name in get_args(a.CountName):
            if (count := self._count(name)) is not None:
                yield a.Count(name, count)
        if (regex := self._text("pattern")) is not None:
            yield self._reader.pattern(self._spot.below("pattern"), regex)
        if (name := self._text("format")) in _BITS and self._asserts_formats:
            yield a.Limit("minimum", str(-(2 ** (_BITS[name] - 1))))
            yield a.Limit("maximum", str(2 ** (_BITS[name] - 1) - 1))
        elif name in FORMATS:
            yield a.Format(name) if self._asserts_formats else a.Advised(a.Format(name))
        elif name not in (None, "float", "double", "password", "binary"):  # These ask for nothing.
            self._reader.decline(self._spot.below("format"), "This format is not checked.")

    def _required(self, spot: Spot) -> list[a.Assertion]:
        keys = spot.value
        if not isinstance(keys, list) or not all(isinstance(key, str) for key in keys):
            raise spot.error("expected a list of keys", "list them on the object that has them")
        return [a.Has(str(key)) for key in keys]

    def _objects(self) -> Iterator[a.Assertion]:
        spot, reader, given = self._spot, self._reader, self._given
        keys, regexes = (*self._map("properties"),), (*self._map("patternProperties"),)
        for key in keys:
            yield a.Member(key, reader.value(spot.below("properties", key), key))
        decided = True
        for regex in regexes:
            at = spot.below("patternProperties", regex)
            if (search := reader.pattern(at, regex)) is a.Matches(regex):
                yield a.MatchingMembers(regex, reader.value(at, "Value"))
                continue
            if UNDECIDED not in a.conjuncts(search):
                reader.decline(at, "No linear-time engine can run its look-ahead on keys.")
            decided = False
            yield UNDECIDED
        if "additionalProperties" in given and decided:
            of = reader.value(spot.below("additionalProperties"), "Value")
            yield a.OtherMembers(keys, regexes, of)
        for keyword in ("additionalProperties", "unevaluatedProperties"):
            if keyword in given and not decided:
                reader.decline(spot.below(keyword), "It rests on a pattern that is declined.")
        if "required" in given:
            yield from self._required(spot.below("required"))
        if "propertyNames" in given:
            yield a.Keys(reader.part(spot.below("propertyNames"), tests=True))
        for keyword in ("dependencies", "dependentRequired", "dependentSchemas"):
            for key, needs in self._map(keyword).items():
                at = spot.below(keyword, key)
                listed = isinstance(needs, list) or keyword == "dependentRequired"
                then = a.every(self._required(at)) if listed else reader.part(at)
                yield a.When(a.every([a.Typed(("object",)), a.Has(key)]), then, a.ALWAYS)

    def _arrays(self) -> Iterator[a.Assertion]:
        spot, reader, given = self._spot, self._reader, self._given
        older = isinstance(given.get("items"), list)
        first, rest = ("items", "additionalItems") if older else ("prefixItems", "items")
        leading = self._list(first) if given.get(first) != [] else []
        if leading:
            yield a.Prefix((*(reader.value(at, f"Item{n}") for n, at in enumerate(leading, 1)),))
        if rest in given:
            yield a.Items(reader.value(spot.below(rest), "Item"), len(leading))
        if "contains" in given:
            least, of = self._count("minContains"), reader.part(spot.below("contains"), tests=True)
            yield a.Contains(of, 1 if least is None else least, self._count("maxContains"))
        if self._get("uniqueItems", lambda v: isinstance(v, bool), "true or false"):
            yield a.Unique()
        alone = {"additionalItems": older, "minContains": "contains" in given}
        alone |= {"maxContains": "contains" in given, "then": "if" in given, "else": "if" in given}
        for keyword in (each for each, used in alone.items() if each in given and not used):
            reader.decline(spot.below(keyword), "It says nothing without the keyword it serves.")

    def _in_place(self) -> Iterator[a.Assertion]:
        spot, reader, given = self._spot, self._reader, self._given
        for keyword in ("$ref", "$dynamicRef", "$recursiveRef"):
            if (target := self._text(keyword)) is not None:
                yield reader.reference(spot.below(keyword), keyword, target)
        yield from map(reader.part, self._list("allOf"))
        for keyword, kind in (("anyOf", a.Some), ("oneOf", a.One)):
            if options := [reader.option(at, n) for n, at in enumerate(self._list(keyword), 1)]:
                yield kind((*options,)) if len(options) > 1 else options[0]
        if "not" in given:
            yield a.Fails(reader.part(spot.below("not"), tests=True))
        if "if" in given:
            branches = (
                reader.part(spot.below(k)) if k in given else a.ALWAYS for k in ("then", "else")
            )
            yield a.When(reader.part(spot.below("if"), tests=True), *branches)
