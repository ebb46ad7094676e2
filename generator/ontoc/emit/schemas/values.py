"""The JSON Schema of one value.

Where a schema cannot say an expression exactly, `wide` asks for one that accepts more, and
otherwise it accepts less: under a `not`, that again refuses no good data.
"""

import math
import re
from decimal import Decimal
from functools import cache
from typing import NamedTuple, assert_never
from urllib.parse import quote

from ...model.resolve import Model
from ...runtime.values import iris
from ...runtime.values.datatypes import (
    BUILTINS,
    LANGUAGE_PATTERN,
    base_of,
    is_whole,
    portable_pattern,
    space_of,
)
from ...runtime.values.forms import (
    DATATYPE,
    FLOATING,
    LANGUAGE,
    NOT_FINITE,
    VALUE,
    Form,
    takes_text,
)
from ...runtime.values.temporal import Duration, Moment
from ...runtime.values.terms import Literal, Term, as_decimal
from ...schema import expressions as ex
from ...schema.facets import BINARY
from ...schema.hierarchy import includes
from .decimals import bound_pattern
from .logic import (
    JsonSchema,
    Keywords,
    all_of,
    alternatives,
    any_of,
    broadest,
    digest_of,
    keywords,
    narrowest,
    negation,
)

_BOUNDS = {
    "minInclusive": "minimum",
    "minExclusive": "exclusiveMinimum",
    "maxInclusive": "maximum",
    "maxExclusive": "exclusiveMaximum",
}
LISTED_IN_PLACE = 100
"""A longer list of values is defined once, however many fields take it."""
_TEXT: Keywords = {"type": "string"}
_NODE: Keywords = {"type": "string", "pattern": r"^[A-Za-z_][A-Za-z0-9+._-]*:[^ <>]+$"}


def _object(properties: Keywords) -> Keywords:
    required = list(properties)
    return {
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": False,
    }


SHARED: dict[str, JsonSchema] = {
    "_node": _NODE,
    "_reference": _object({"id": _NODE}),
    "_langString": _object({VALUE: _TEXT, LANGUAGE: {**_TEXT, "pattern": f"^{LANGUAGE_PATTERN}$"}}),
    "_typed": _object({VALUE: _TEXT, DATATYPE: _TEXT}),
}


class Translation(NamedTuple):
    schema: JsonSchema
    exact: bool


@cache
def reference(name: str) -> Keywords:
    """A reference to one of the `$defs`."""
    return {"$ref": f"#/$defs/{quote(name)}"}


class ValueSchemas:
    """A tool's schemas are `portable`: they hold no `$ref`, and refer to entities by id alone."""

    def __init__(self, model: Model, *, portable: bool) -> None:
        self._model = model
        self._portable = portable
        self._forms: dict[tuple[tuple[str, ...], bool], Form] = {}
        self.units = model.units
        self._translate = cache(self._value)
        self.lists: dict[str, JsonSchema] = {}
        """The definitions of the long lists of values that have been referred to."""
        self.spaces: set[str] = set()
        """The names among `typed_literals` that have been referred to."""

    def of(self, expression: ex.Expression, form: Form, *, wide: bool = True) -> Translation:
        form = self._forms.setdefault((form.datatypes, form.references), form)
        return self._translate(expression, form, wide)

    def _shared(self, name: str) -> JsonSchema:
        if name == "_node" and self._portable:
            return _TEXT
        if name == "_reference" and self._portable:
            return _object({"id": _TEXT})
        return SHARED[name] if self._portable else reference(name)

    def _value(self, expression: ex.Expression, form: Form, wide: bool) -> Translation:
        def of(part: ex.Expression, wide: bool = wide) -> Translation:
            return self._translate(part, form, wide)

        match expression:
            case ex.AllOf(parts):
                each = [of(part) for part in parts]
                schema = all_of(narrowest([one.schema for one in each]))
                return Translation(schema, all(one.exact for one in each))
            case ex.AnyOf(parts):
                each = [of(part) for part in (_widest_datatypes(parts) if wide else parts)]
                options = broadest(alternatives(any_of(one.schema for one in each)))
                schema = any_of(sorted(options, key=_plain_first) if self._portable else options)
                return Translation(schema, all(one.exact for one in each))
            case ex.ExactlyOne(parts):
                return Translation(of(ex.AnyOf(parts)).schema if wide else False, False)
            case ex.Not(part):
                inner = of(part, not wide)
                return Translation(negation(inner.schema), inner.exact)
            case ex.IsA(iri):
                return self._entity(iri, form, wide)
            case ex.OneOf(terms):
                return self._listed(terms, form, wide)
            case ex.Datatype():
                return self._datatype(expression, form, wide)
            case ex.AtLeast() | ex.AtMost() | ex.Only() | ex.Loop():
                return Translation(wide, False)
            case _:
                assert_never(expression)

    def _entity(self, iri: str, form: Form, wide: bool) -> Translation:
        if not form.references:
            return Translation(False, True)
        if not wide and iri != iris.THING:
            return Translation(False, False)
        if iri in self._model.logic.members:
            return Translation(
                self._listed(self._model.logic.members[iri], form, wide).schema, False
            )
        options = [self._shared("_node" if form.only_references else "_reference")]
        if not self._portable:
            name = "_nested" if iri == iris.THING else self._model.name(iri)
            options += [self._shared("_reference"), reference(name)]
        return Translation(any_of(options), iri == iris.THING)

    def _listed(self, terms: tuple[Term, ...], form: Form, wide: bool) -> Translation:
        short = self._model.curies.compact
        nodes = [term for term in terms if isinstance(term, str)]
        names = list(dict.fromkeys((*nodes, *map(short, nodes))))
        options: list[JsonSchema] = []
        if names and form.only_references:
            options.append({"type": "string", "enum": names})
        if names and not (form.only_references and self._portable):
            options.append(
                {"type": "object", "properties": {"id": {"enum": names}}, "required": ["id"]}
            )
        exact, bare = True, list[object]()
        for term in terms:
            if isinstance(term, Literal):
                values, others, whole = self._spellings(term, form, wide)
                bare += values
                options += others
                exact &= whole
        for kind, name in ((str, "string"), (bool, "boolean"), (Decimal | float, "number")):
            if typed := [value for value in bare if isinstance(value, kind)]:
                integral = is_whole(form.coerced or "") and name == "number"
                options.append({"type": "integer" if integral else name, "enum": typed})
        if self._portable or len(terms) <= LISTED_IN_PLACE:
            return Translation(any_of(options), exact)
        name = f"_one_of_{digest_of(options)}"
        self.lists[name] = any_of(options)
        return Translation(reference(name), exact)

    def _spellings(
        self, term: Literal, form: Form, wide: bool
    ) -> tuple[list[object], list[JsonSchema], bool]:
        """The bare values and the other schemas that stand for a literal, and if that is all."""
        bare, number = form.bare(term), as_decimal(term)
        if term.language:
            tag = "".join(f"[{c}{c.upper()}]" if c.isalpha() else c for c in term.language)
            fixed = {
                VALUE: {**_TEXT, "enum": [term.value]},
                LANGUAGE: {**_TEXT, "pattern": f"^{tag}$"},
            }
            return [], [_object(dict(fixed))], True
        if number is not None and form.coerced and bare is not None:
            if is_whole(form.coerced):
                return [Decimal(number)], [], True
            both = (ex.Bound("minInclusive", term), ex.Bound("maxInclusive", term))
            text, exact = _decimal_text(ex.Datatype(iris.DECIMAL, both))
            return [Decimal(number)], [text] if exact or wide else [], exact
        if isinstance(term.value, Moment | Duration | bytes) or bare is None:
            # The same value has other spellings, which a schema cannot tell from other values.
            kind = self._datatype(ex.Datatype(term.space or iris.ANY_LITERAL), form, wide).schema
            return ([], [kind], False) if wide else ([bare] if bare is not None else [], [], False)
        value = _written(Decimal(repr(bare)), term) if type(bare) in (int, float) else bare
        explicit = wide and not form.coerced and not self._portable
        return [value], [self._shared("_typed")] * explicit, bool(form.coerced)

    def _datatype(self, datatype: ex.Datatype, form: Form, wide: bool) -> Translation:
        iri, base = datatype.iri, base_of(datatype.iri)
        if iri == iris.ANY_LITERAL:
            if form.only_references:
                return Translation(False, True)
            kinds: list[JsonSchema] = [{"type": name} for name in ("string", "number", "boolean")]
            return Translation(
                any_of([*kinds, self._shared("_langString"), self._shared("_typed")]), True
            )
        if iri == iris.LANG_STRING:
            return self._lang_string(datatype, wide)
        if base in (iris.RATIONAL, iris.OWL + "real"):
            natural, exact = self._bare(ex.Datatype(iris.DECIMAL, datatype.facets), form, wide)
        else:
            natural, exact = self._bare(datatype, form, wide)
        if form.coerced and includes(base_of(form.coerced), iri):
            return Translation(natural if exact or wide else False, exact)
        # A tool's caller has the bare form, and needs the other only where a model would write it.
        dumped = base not in (iris.STRING, iris.BOOLEAN, iris.INTEGER)
        explicit = wide and (
            not self._portable or (dumped and (iri in BUILTINS or len(form.named) < 2))
        )
        typed = self._typed(iri) if explicit else False
        # Of an explicit literal a schema sees the value space, and nothing narrower.
        whole = wide and iri == space_of(iri) and not datatype.facets
        return Translation(any_of([natural if exact or wide else False, typed]), exact and whole)

    def _typed(self, datatype: str) -> JsonSchema:
        if self._portable or datatype not in BUILTINS:
            return self._shared("_typed")
        name = f"_{iris.split(space_of(datatype))[1]}"
        self.spaces.add(name)
        return reference(name)

    def _lang_string(self, datatype: ex.Datatype, wide: bool) -> Translation:
        if not datatype.facets:
            return Translation(self._shared("_langString"), True)
        ranges = [facet.range for facet in datatype.facets if isinstance(facet, ex.Language)]
        tags: list[JsonSchema] = [
            {
                "pattern": "^"
                + "".join(
                    f"[{c.lower()}{c.upper()}]" if c.isalpha() else re.escape(c) for c in each
                )
                + "(?:-|$)"
            }
            for each in ranges
            if each != "*"
        ]
        text, exact = _facets(
            ex.Datatype(
                iris.STRING, tuple(f for f in datatype.facets if not isinstance(f, ex.Language))
            )
        )
        schema = _object({VALUE: all_of([_TEXT, *text]), LANGUAGE: all_of([_TEXT, *tags])})
        return Translation(schema if exact or wide else False, exact)

    def _bare(self, datatype: ex.Datatype, form: Form, wide: bool) -> tuple[JsonSchema, bool]:
        """The bare JSON values that the form reads as values of a datatype."""
        iri, base, space = datatype.iri, base_of(datatype.iri), space_of(datatype.iri)
        spaces = [space_of(each) for each in form.named]
        limits, exact = _facets(datatype)
        if base == iris.BOOLEAN:
            return {"type": "boolean"}, exact
        textual = [each for each in form.named if takes_text(each)]
        if space in (iris.DECIMAL, *FLOATING):
            # The kind that a JSON number is read as depends on the property's other datatypes.
            alone = not set(spaces) & ({iris.DECIMAL, *FLOATING} - {space}) and (
                space in spaces or base == iris.INTEGER
            )
            numbers = all_of([{"type": "integer" if base == iris.INTEGER else "number"}, *limits])
            if space in FLOATING:
                endless = [each for each in NOT_FINITE if _admits(datatype, each)]
                return any_of(
                    [numbers, {**_TEXT, "enum": endless} if endless else False]
                ), exact and alone
            if iris.STRING in spaces or not any(base_of(each) == iris.DECIMAL for each in textual):
                return numbers, exact and alone
            text, whole = _decimal_text(datatype)
            return any_of([numbers, text]), exact and whole and alone
        if space != iris.STRING and (iris.STRING in spaces or space not in spaces):
            return False, True
        if space == iris.STRING and form.only_references:
            return False, True
        sole = [space_of(each) for each in textual] in ([], [space]) or iris.STRING in spaces
        pattern = portable_pattern(iri)
        return all_of([_TEXT, {"pattern": pattern} if pattern else True, *limits]), exact and sole


def _widest_datatypes(options: tuple[ex.Expression, ...]) -> list[ex.Expression]:
    """The options of a union, without the datatypes that lie within another of them."""
    whole = [each.iri for each in options if isinstance(each, ex.Datatype) and not each.facets]

    def is_within(iri: str) -> bool:
        return any(includes(other, iri) and not includes(iri, other) for other in whole)

    return [each for each in options if not (isinstance(each, ex.Datatype) and is_within(each.iri))]


def _plain_first(option: JsonSchema) -> tuple[bool, str]:
    """An order in which an agent meets the simple forms first, and equal unions read the same."""
    return keywords(option).get("type") == "object", repr(option)


def _facets(datatype: ex.Datatype) -> tuple[list[JsonSchema], bool]:
    """The keywords for a datatype's facets, and whether they cover all of them."""
    iri, space = datatype.iri, space_of(datatype.iri)
    numeric = space in (iris.DECIMAL, *FLOATING)
    found: list[JsonSchema] = []
    exact = True
    for facet in (*_built_in_bounds(iri), *datatype.facets):
        match facet:
            case ex.Bound(name, value) if numeric and (limit := _finite(value)) is not None:
                found.append({_BOUNDS[name]: _written(limit, value)})
            case ex.Size("minLength" | "maxLength" as size, count) if space not in BINARY:
                found.append({size: count})
            case ex.Size("minLength" | "maxLength" as size, count) if iri == iris.XSD + "hexBinary":
                found.append({size: 2 * count})
            case ex.Size("totalDigits", count) if is_whole(iri) and count < 100:
                found.append(
                    {
                        "exclusiveMinimum": -Decimal(10**count),
                        "exclusiveMaximum": Decimal(10**count),
                    }
                )
            case ex.Pattern(regex) if not numeric and space != iris.BOOLEAN:
                found.append({"pattern": regex})
            case _:
                exact = False
    return found, exact


def _built_in_bounds(datatype: str) -> list[ex.Bound]:
    builtin = BUILTINS.get(datatype)
    limits: dict[ex.BoundName, int | None] = (
        {"minInclusive": builtin.low, "maxInclusive": builtin.high} if builtin else {}
    )
    return [
        ex.Bound(name, Literal(str(n), iris.INTEGER)) for name, n in limits.items() if n is not None
    ]


def _finite(literal: Literal) -> Decimal | None:
    if isinstance(literal.value, float):
        return Decimal(literal.lexical) if math.isfinite(literal.value) else None
    number = as_decimal(literal)
    return None if number is None else Decimal(number)


def _written(number: Decimal, literal: Literal) -> Decimal | float:
    """Spelt out, a large double would be read as an integer that differs from it."""
    return float(number) if isinstance(literal.value, float) and abs(number) > 2**53 else number


def _admits(datatype: ex.Datatype, endless: str) -> bool:
    """Whether a floating-point datatype's bounds allow `INF`, `-INF` or `NaN`."""
    sides = {
        f.name[:3]
        for f in datatype.facets
        if isinstance(f, ex.Bound) and _finite(f.value) is not None
    }
    return not sides or (endless != "NaN" and ("min" if endless == "-INF" else "max") not in sides)


def _decimal_text(datatype: ex.Datatype) -> tuple[JsonSchema, bool]:
    """The strings that spell a datatype's decimals."""
    shape = (
        r"^[+-]?(?:[0-9]+(?:\.0*)?|\.0+)$"
        if is_whole(datatype.iri)
        else portable_pattern(iris.DECIMAL)
    )
    patterns, exact = [shape], True
    for facet in (*_built_in_bounds(datatype.iri), *datatype.facets):
        match facet:
            case ex.Bound(name, value) if (limit := _finite(value)) is not None:
                patterns.append(bound_pattern(name, limit))
            case ex.Size("fractionDigits", count):
                patterns.append(rf"^[^.]*(?:\.[0-9]{{0,{count}}}0*)?$")
            case ex.Pattern(regex):
                patterns.append(regex)
            case _:
                exact = False
    each: list[JsonSchema] = [{"pattern": pattern} for pattern in patterns if pattern]
    return all_of([_TEXT, *each]), exact and all(patterns)


def typed_literals() -> dict[str, JsonSchema]:
    """For each value space, the explicit literals whose datatype lies in it."""
    spaces: dict[str, list[str]] = {}
    for iri, builtin in BUILTINS.items():
        spaces.setdefault(builtin.space, []).extend((iri.replace(iris.XSD, "xsd:"), iri))
    return {
        f"_{iris.split(space)[1]}": _object(
            {VALUE: _TEXT, DATATYPE: {"enum": list(dict.fromkeys(names))}}
        )
        for space, names in spaces.items()
    }
