"""The JSON form of a property's values. See docs/models.md in ontoc."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import TypeAlias, TypeGuard

from . import iris
from .datatypes import BUILTINS, LANGUAGE_PATTERN, base_of, space_of
from .natives import (
    Native,
    decimal_text,
    exact_decimal,
    exact_number,
    to_literal,
    to_native,
)
from .terms import ILL_FORMED, Literal, as_decimal, as_integer, has_datatype

Json: TypeAlias = "bool | int | float | Decimal | str | list[Json] | dict[str, Json] | None"

Document: TypeAlias = Mapping[str, object]
"""An entity by its JSON keys. Its values may be JSON or Python ones."""

VALUE, LANGUAGE, DATATYPE, LIST = "_value", "_language", "_datatype", "_list"
"""The keys that stand for JSON-LD's keywords, which tool arguments cannot hold."""

FLOATING = (iris.DOUBLE, iris.FLOAT)
UNCOERCED = (iris.LANG_STRING, iris.RATIONAL, iris.OWL + "real")
NOT_FINITE = ("INF", "+INF", "-INF", "NaN")


def is_document(value: object) -> TypeGuard[Document]:
    return type(value) is dict or isinstance(value, Mapping)


def is_list(value: object) -> TypeGuard[Sequence[object]]:
    return isinstance(value, (list, tuple))


def listed(value: object) -> Sequence[object]:
    """The values of a key, whether it holds none, one or a list."""
    return value if is_list(value) else () if value is None else (value,)


class Unquoted(str):
    """A YAML scalar without quotes. The property decides whether `0123` or `no` is text."""

    __slots__ = ()

    def resolved(self) -> Json:
        """What the scalar means where no property says: YAML 1.2's core schema."""
        if self.lower() in ("true", "false"):
            return self.lower() == "true"
        if re.fullmatch("[+-]?[0-9]{1,4000}", self):
            return int(self)
        return str(self) if exact_decimal(self) is None else exact_number(self)


class Form:
    """How a property's values are written, which follows from its datatypes alone.

    `rdfs:Literal` among the datatypes says that any other is allowed too.
    """

    def __init__(self, datatypes: tuple[str, ...], references: bool) -> None:
        self.datatypes = datatypes
        self.references = references
        self.named = tuple(each for each in datatypes if each != iris.ANY_LITERAL)
        self.only_references = references and not datatypes
        single = self.named[0] if len(self.named) == 1 and not references else None
        self.coerced = single if single and base_of(single) not in UNCOERCED else None
        """The datatype that bare JSON values have, as in the JSON-LD context."""
        self._spaces = {space_of(each) for each in self.named}
        self._floating = next((each for each in self.named if each in FLOATING), None)
        tried = () if iris.STRING in self._spaces and self.coerced is None else self.named
        self._of_text = [[each for each in tried if takes_text(each, text)] for text in ("", "INF")]
        """The datatypes that a string may stand for: most strings, and those like `INF`."""
        self.keeps_text = iris.STRING in self.named
        """Whether a JSON string is a value just as it is."""

    def allows(self, literal: Literal) -> bool:
        return any(has_datatype(literal, datatype) for datatype in self.datatypes)

    def read(self, value: object, expand: Callable[[str], str] = str) -> Literal:
        """The literal for a JSON or Python value. Raises `ValueError` if it is no value."""
        if type(value) is str:
            return self._text(value)
        if isinstance(value, Unquoted):
            textual = iris.STRING in self._spaces and len(self._spaces) == 1
            if not textual and (literal := self._fitting(value)) is not None:
                return literal
            value = str(value) if textual else value.resolved()
        match value:
            case str():
                return self._text(str(value))
            case bool():
                return to_literal(value)
            case int() | float() | Decimal():
                return self._number(value)
            case _:
                return _explicit(value, expand) if is_document(value) else self._own(value)

    def write(self, literal: Literal) -> Json:
        """A bare JSON value if that reads back as the same value, and else an object."""
        bare = self.bare(literal)
        if bare is not None:
            return bare
        if literal.space == iris.LANG_STRING:
            return {VALUE: str(literal.value), LANGUAGE: literal.language}
        datatype = literal.datatype
        short = "xsd:" + datatype.removeprefix(iris.XSD) if datatype in _XSD else datatype
        return {VALUE: literal.lexical, DATATYPE: short}

    def bare(self, literal: Literal) -> Json:
        """The JSON scalar that both this form and JSON-LD read as `literal`, if there is one."""
        value = literal.value
        bare: Json = None
        if self.only_references:
            return None
        if self.coerced is None:
            whole = literal.space == iris.DOUBLE and isinstance(value, float) and value % 1 == 0
            if literal.datatype in _JSON_LD_NATIVE and not whole:
                bare = value if isinstance(value, str | int | float) else None
        elif has_datatype(literal, self.coerced):
            bare = _coerced(literal, base_of(self.coerced))
        if bare is None or (isinstance(bare, float) and not math.isfinite(bare)):
            return None
        return bare if self.read(bare) == literal else None

    def native(self, literal: Literal) -> Native:
        """The Python value that reads back as `literal`."""
        value = to_native(literal)
        read = self.read(value)
        # With no datatype to imply it, a shape may still ask for the very one that was stated.
        kept = self.named or read.datatype == literal.datatype
        return value if kept and read == literal else literal

    def _own(self, value: object) -> Literal:
        """A Python value's literal, in the property's own datatype if that takes its text."""
        literal = to_literal(value)
        if self.coerced and literal is not value and literal.space == space_of(self.coerced):
            narrower = Literal(literal.lexical, self.coerced)
            return narrower if narrower == literal else literal
        return literal

    def _text(self, text: str) -> Literal:
        for datatype in self._of_text[text in NOT_FINITE]:
            literal = Literal(text, datatype)
            if literal.space != ILL_FORMED:
                return literal
        return Literal(text)

    def _fitting(self, text: str) -> Literal | None:
        known = (each for each in self.named if each in BUILTINS and space_of(each) != iris.STRING)
        literals = (Literal(str(text), datatype) for datatype in known)
        return next((each for each in literals if each.space != ILL_FORMED), None)

    def _number(self, number: float | Decimal) -> Literal:
        floating, exact = self._floating, iris.DECIMAL in self._spaces
        if floating and (isinstance(number, float) or not exact):
            text = to_literal(number).lexical
            return Literal(text, floating)
        if isinstance(number, float) and not (exact and math.isfinite(number)):
            return to_literal(number)
        literal = to_literal(Decimal(repr(number)) if isinstance(number, float) else number)
        if self.coerced and has_datatype(literal, self.coerced):
            whole = as_integer(literal) if self.coerced != iris.DECIMAL else None
            return Literal(literal.lexical if whole is None else str(whole), self.coerced)
        return literal


_JSON_LD_NATIVE = (iris.STRING, iris.BOOLEAN, iris.INTEGER, iris.DOUBLE)
_XSD = frozenset(datatype for datatype in BUILTINS if datatype.startswith(iris.XSD))


def takes_text(datatype: str, text: str | None = None) -> bool:
    """Whether a JSON string may stand for a value of the datatype: not `"3"` for an integer."""
    base = base_of(datatype)
    if base in FLOATING:
        return text in NOT_FINITE
    return base not in (iris.INTEGER, iris.BOOLEAN, *UNCOERCED)


ONLY_REFERENCES = Form((), references=True)


def _coerced(literal: Literal, base: str) -> Json:
    value = literal.value
    if base == iris.INTEGER:
        return as_integer(literal)
    if base == iris.DECIMAL:
        number = as_decimal(literal)
        return None if number is None else decimal_text(Decimal(number))
    if isinstance(value, float):
        return float(literal.lexical) if math.isfinite(value) else to_literal(value).lexical
    return value if isinstance(value, bool | str) else literal.lexical


def _explicit(value: Document, expand: Callable[[str], str]) -> Literal:
    lexical, tag, name = (value.get(key) for key in (VALUE, LANGUAGE, DATATYPE))
    if isinstance(lexical, str) and len(value) == 2:
        if isinstance(tag, str) and re.fullmatch(LANGUAGE_PATTERN, tag):
            return Literal(str(lexical), language=str(tag))
        if isinstance(name, str) and iris.is_iri(name):
            standard = name.startswith("xsd:")
            return Literal(str(lexical), iris.XSD + name[4:] if standard else expand(str(name)))
    raise ValueError(f"expected `{VALUE}` as text, with either `{LANGUAGE}` or `{DATATYPE}`")
