"""The class expressions, data ranges and literals of the Manchester syntax."""

import re
from collections.abc import Callable

from ...runtime.values import iris
from ...runtime.values.iris import OWL, RDF, RDFS, XSD
from ...runtime.values.terms import Literal
from .structure import Form, Part, cardinality, check_nesting
from .tokens import Tokens

_QUANTIFIERS = {"some": "SomeValuesFrom", "only": "AllValuesFrom"}
_COUNTS = {"min": "MinCardinality", "max": "MaxCardinality", "exactly": "ExactCardinality"}
_RESTRICTIONS = frozenset((*_QUANTIFIERS, *_COUNTS, "value", "Self"))
_OPERATORS = frozenset(("and", "or", "that", "not", "inverse"))
_FACETS = {
    "<=": XSD + "maxInclusive",
    "<": XSD + "maxExclusive",
    ">=": XSD + "minInclusive",
    ">": XSD + "minExclusive",
    "langRange": RDF + "langRange",
    **{name: XSD + name for name in ("length", "minLength", "maxLength", "pattern")},
    **{name: XSD + name for name in ("totalDigits", "fractionDigits")},
}
_SHORT_NAMES = {
    **{name: XSD + name for name in ("integer", "decimal", "float", "string")},
    "Thing": iris.THING,
    "Nothing": iris.NOTHING,
}
_BARE_LITERAL = re.compile(
    r"(?P<integer>[+-]?[0-9]+)|(?P<decimal>[+-]?[0-9]*\.[0-9]+)|(?P<boolean>true|false)"
    r"|(?P<float>[+-]?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)[fF]"
)
_DATATYPES = (XSD, RDF, RDFS + "Literal", OWL + "real", iris.RATIONAL)


class Descriptions:
    """The syntax spells classes and data ranges alike, so their names and literals tell."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._depth = 0
        self.frames: dict[str, set[str]] = {}
        """The kinds of frame that the file has for each IRI."""

    def is_keyword(self) -> bool:
        token = self._tokens.peek()
        return token.endswith(":") and token[:-1] not in self._tokens.prefixes

    def name(self) -> str:
        tokens = self._tokens
        token = tokens.peek()
        if self.is_keyword() or token in _OPERATORS:
            raise tokens.unexpected("a name")
        if token in _SHORT_NAMES and tokens.prefixes.get("", "") + token not in self.frames:
            return _SHORT_NAMES[tokens.take()]
        return tokens.name()

    def value(self) -> str | Literal:
        """A literal or a name."""
        tokens = self._tokens
        if tokens.is_quoted():
            if tokens.peek(1) == "^^" and (short := _SHORT_NAMES.get(tokens.peek(2))):
                tokens.all[tokens.at + 2] = f"<{short}>"
            return tokens.quoted()
        if (bare := _BARE_LITERAL.fullmatch(tokens.peek())) and bare.lastgroup:
            tokens.take()
            return Literal(bare[bare.lastgroup], XSD + bare.lastgroup)
        return self.name()

    def path(self) -> Part:
        tokens = self._tokens
        at = tokens.at
        if not tokens.accept("inverse"):
            return self.name()
        bracketed = tokens.accept("(")
        inverse = Form("ObjectInverseOf", [self.name()], at)
        if bracketed:
            tokens.expect(")")
        return inverse

    def separated(self, read: Callable[[], Part], *separators: str) -> list[Part]:
        parts = [read()]
        while any(map(self._tokens.accept, separators)):
            parts.append(read())
        return parts

    def description(self, data: bool = False) -> Part:
        at = self._tokens.at
        options = [self._conjunction(data)]
        while self._tokens.accept("or"):
            options.append(self._conjunction(data))
        return options[0] if len(options) == 1 else self._form("UnionOf", options, data, at)

    def _conjunction(self, data: bool) -> Part:
        at = self._tokens.at
        parts = [self._primary(data)]
        while self._tokens.accept("and") or self._tokens.accept("that"):
            parts.append(self._primary(data))
        return parts[0] if len(parts) == 1 else self._form("IntersectionOf", parts, data, at)

    def _primary(self, data: bool) -> Part:
        tokens = self._tokens
        at = tokens.at
        self._depth += 1
        check_nesting(self._depth, at)
        part: Part
        if tokens.accept("not"):
            part = self._form("ComplementOf", [self._primary(data)], data, at)
        elif tokens.accept("("):
            part = self.description(data)
            tokens.expect(")")
        elif tokens.accept("{"):
            part = self._form("OneOf", self.separated(self.value, ","), data, at)
            tokens.expect("}")
        elif tokens.peek() == "inverse" or tokens.peek(1) in _RESTRICTIONS:
            part = self._restriction()
        else:
            part = self.name()
            if tokens.accept("["):
                part = Form("DatatypeRestriction", [part, *self.separated(self._facet, ",")], at)
                tokens.expect("]")
        self._depth -= 1
        return part

    def _restriction(self) -> Form:
        tokens = self._tokens
        at, path = tokens.at, self.path()
        data = isinstance(path, str) and "DataProperty" in self.frames.get(path, ())
        if tokens.peek() not in _RESTRICTIONS:
            raise tokens.unexpected("some, only, value, Self, min, max or exactly")
        word = tokens.take()
        if word == "Self":
            return Form("ObjectHasSelf", [path], at)
        if word == "value":
            return self._form("HasValue", [path, self.value()], data, at)
        if word in _QUANTIFIERS:
            return self._form(_QUANTIFIERS[word], [path, self._primary(data)], data, at)
        parts = [cardinality(tokens.peek(), tokens.at), path]
        tokens.take()
        following = tokens.peek()
        named = tokens.is_name() and not self.is_keyword()
        if following in ("(", "{") or (named and following not in ("and", "or", "that")):
            parts.append(self._primary(data))
        return self._form(_COUNTS[word], parts, data, at)

    def _facet(self) -> Form:
        tokens = self._tokens
        at = tokens.at
        if tokens.peek() not in _FACETS and ":" not in tokens.peek():
            raise tokens.unexpected("a facet, such as `>=` or `pattern`")
        facet = _FACETS[tokens.take()] if tokens.peek() in _FACETS else self.name()
        return Form("FacetRestriction", [facet, self.value()], at)

    def _form(self, name: str, parts: list[Part], data: bool, at: int) -> Form:
        data = data or any(map(self._is_data, parts))
        return Form(("Data" if data else "Object") + name, parts, at)

    def _is_data(self, part: Part) -> bool:
        if isinstance(part, Form):
            return part.name.startswith("Data") and part.name.endswith(("Of", "Restriction"))
        if isinstance(part, str):
            return part.startswith(_DATATYPES) or self.frames.get(part) == {"Datatype"}
        return isinstance(part, Literal)
