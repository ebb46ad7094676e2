"""What a slot's values may be, in LinkML's own words: ranges, types and enums."""

from collections.abc import Mapping
from decimal import Decimal
from typing import TypeAlias

from ..runtime.values import iris
from ..runtime.values.datatypes import BUILTINS, base_of, portable_pattern
from ..runtime.values.forms import Json
from ..runtime.values.terms import Literal, as_integer, as_string
from ..schema import expressions as ex
from ..schema.terms import Schema
from .annotations import AnnotationWriter, filled
from .builtins import TYPE_NAMES

Element: TypeAlias = dict[str, Json]


def annotate(element: Element, **values: Json) -> Element:
    """Add the values that are not empty to an element's `ontoc` annotation."""
    kept = filled(values)
    if kept:
        match element.pop("annotations", None):
            case {"ontoc": {"value": dict(earlier)}}:
                kept = earlier | kept
            case _:
                pass
        element["annotations"] = {"ontoc": {"value": kept}}
    return element


class RangeWriter:
    """Writes ranges, and collects the types and enums that they need."""

    def __init__(self, schema: Schema, annotations: AnnotationWriter) -> None:
        self._schema = schema
        self._annotations = annotations
        self.types: dict[str, Json] = {}
        self.enums: dict[str, Json] = {}
        terms = (*schema.classes.values(), *schema.properties.values(), *schema.datatypes.values())
        self._taken = {_folded(term.names.json) for term in terms}
        self._names: dict[object, str] = {}
        self.entity = self.fresh("Entity")
        self.anything = self.fresh("Any")
        self.members: dict[str, str] = {}
        """The enum that stands for each class that lists its instances."""

    def fresh(self, stem: str) -> str:
        """A name that no other element has, even once stock generators have changed its case."""
        name, number = stem, 1
        while _folded(name) in self._taken:
            number += 1
            name = f"{stem}{number}"
        self._taken.add(_folded(name))
        return name

    def range(self, values: ex.Expression, owner: str) -> Element | None:
        """The metaslots that say exactly this, if there are any. `owner` names a new enum."""
        match values:
            case ex.IsA(iris.THING):
                return {"range": self.entity}
            case ex.IsA(iri):
                return {"range": self.members.get(iri) or self._schema.classes[iri].names.json}
            case ex.Datatype(iri, facets):
                return {"range": self._type(iri), **self.facets(facets)}
            case ex.OneOf(terms) if (enum := self.enum(values)) is not None:
                if values not in self._names:
                    self._names[values] = self.fresh(owner[:1].upper() + owner[1:] + "Enum")
                    self.enums[self._names[values]] = enum
                return {"range": self._names[values]}
            case ex.OneOf(terms) if all(_is_integer(term) for term in terms):
                equal: list[Json] = [
                    {"range": "integer", "equals_number": as_integer(t)} for t in terms
                ]
                return {"range": "integer", "any_of": equal}
            case ex.AnyOf(parts) if parts and all(map(self._is_plain, parts)):
                return {"range": self.anything, "any_of": [self.range(p, owner) for p in parts]}
            case _:
                return None

    def _is_plain(self, values: ex.Expression) -> bool:
        listed = isinstance(values, ex.OneOf) and self.enum(values) is not None
        return listed or isinstance(values, ex.IsA | ex.Datatype)

    def enum(self, values: ex.Check) -> Element | None:
        """An enum of strings, or of individuals."""
        if not isinstance(values, ex.OneOf):
            return None
        if all(isinstance(term, str) for term in values.terms):
            short = self._annotations.uri
            return {
                "permissible_values": {str(t): {"meaning": short(str(t))} for t in values.terms}
            }
        texts = [as_string(term) for term in values.terms]
        return {"permissible_values": {text: {} for text in texts if text}} if all(texts) else None

    def facets(self, facets: tuple[ex.Facet, ...]) -> Element:
        element: Element = {}
        others: list[Json] = []
        for facet in facets:
            key, value = _native(facet)
            if key and key not in element:
                element[key] = value
            else:
                others.append(self._annotations.facet(facet))
        return annotate(dict(sorted(element.items())), facets=others)

    def base(self, datatype: str) -> str:
        """The nearest of LinkML's own types."""
        return TYPE_NAMES.get(base_of(datatype), "string")

    def _type(self, iri: str) -> str:
        if iri in self._schema.datatypes:
            return self._schema.datatypes[iri].names.json
        if iri in TYPE_NAMES:
            return TYPE_NAMES[iri]
        if iri not in self._names:
            local = "".join(filter(str.isalnum, iris.split(iri)[1]))
            name = self._names[iri] = self.fresh(f"{local[:1].upper()}{local[1:]}Type")
            self.types[name] = annotate(self._derived(iri), datatype=self._annotations.iri(iri))
        return self._names[iri]

    def _derived(self, iri: str) -> Element:
        builtin = BUILTINS.get(iri)
        # Stock SHACL compares datatypes by name, so the primitive accepts the most good data.
        uri = base_of(iri) if builtin else iri
        element: Element = {"typeof": self.base(iri), "uri": self._annotations.uri(uri)}
        if builtin and builtin.whole:
            limits: Mapping[str, Json] = {
                "minimum_value": builtin.low,
                "maximum_value": builtin.high,
            }
            element |= {key: limit for key, limit in limits.items() if limit is not None}
        elif pattern := portable_pattern(iri):
            element["pattern"] = pattern
        return element


def _native(facet: ex.Facet) -> tuple[str, Json]:
    match facet:
        case ex.Pattern(regex):
            return "pattern", regex
        case ex.Bound("minInclusive" | "maxInclusive" as name, Literal(value=value, lexical=text)):
            key = "minimum_value" if name == "minInclusive" else "maximum_value"
            if isinstance(value, int | Decimal | float) and -(10**40) < value < 10**40:
                exact = Decimal(text)
                if exact == int(exact):
                    return key, int(exact)
                # YAML's readers take a number for a float, so it has to be one without loss.
                if Decimal(repr(float(exact))) == exact and "e" not in repr(float(exact)):
                    return key, float(exact)
            return "", None
        case _:
            return "", None


def _is_integer(term: object) -> bool:
    return isinstance(term, Literal) and as_integer(term) is not None


def _folded(name: str) -> str:
    return name.lower().replace("_", "")
