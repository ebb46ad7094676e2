"""The built-in datatypes: the texts that each allows, and the values that they stand for."""

import re
import struct
from binascii import a2b_base64
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial
from math import copysign, inf, nan
from typing import NamedTuple, TypeAlias

from .iris import DECIMAL, DOUBLE, FLOAT, INTEGER, OWL, RATIONAL, STRING, XSD
from .temporal import DURATIONS, MOMENTS, Duration, Moment

Number: TypeAlias = int | float | Decimal | Fraction
Value: TypeAlias = str | bool | bytes | Number | Moment | Duration


class Builtin(NamedTuple):
    """A datatype of XSD or OWL. Values compare only within one `space`, named by an IRI."""

    space: str
    pattern: str | None
    parse: Callable[[str], Value]
    example: str
    whole: bool = False
    low: int | None = None
    high: int | None = None

    def holds(self, number: int) -> bool:
        return (self.low is None or number >= self.low) and (
            self.high is None or number <= self.high
        )


def _double(lexical: str) -> float:
    return nan if lexical == "NaN" else float(lexical)


def _single(lexical: str) -> float:
    if lexical == "NaN":
        return nan
    try:
        return float(struct.unpack("<f", struct.pack("<f", float(lexical)))[0])
    except OverflowError:
        return copysign(inf, float(lexical))


def _rational(lexical: str) -> Number:
    numerator, denominator = lexical.split("/")
    return Fraction(int(numerator), int(denominator))


def _integer(low: int | None, high: int | None) -> Builtin:
    example = "-1" if high is not None and high < 1 else "1"
    return Builtin(DECIMAL, "[+-]?[0-9]+", int, example, whole=True, low=low, high=high)


DECIMAL_PATTERN = r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)"
LANGUAGE_PATTERN = "[a-zA-Z]{1,8}(?:-[a-zA-Z0-9]{1,8})*"
_FLOATING = f"{DECIMAL_PATTERN}(?:[eE][+-]?[0-9]+)?|[+-]?INF|NaN"
_NAME_START = (
    "A-Z_a-z\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0370-\u037d\u037f-\u1fff\u200c\u200d\u2070-\u218f"
    "\u2c00-\u2fef\u3001-\ud7ff\uf900-\ufdcf\ufdf0-\ufffd"
)
_NAME_REST = _NAME_START + "0-9.\xb7\u0300-\u036f\u203f\u2040-"
_NCNAME = f"[{_NAME_START}][{_NAME_REST}]*"
_BASE64 = "(?:[A-Za-z0-9+/] ?)"
_STRINGS = {
    "normalizedString": r"[^\t\n\r]*",
    "token": r"(?:[^\t\n\r ]+(?: [^\t\n\r ]+)*)?",
    "language": LANGUAGE_PATTERN,
    "NMTOKEN": f"[:{_NAME_REST}]+",
    "Name": f"[:{_NAME_START}][:{_NAME_REST}]*",
    **dict.fromkeys(("NCName", "ID", "IDREF", "ENTITY"), _NCNAME),
}
_INTEGERS: dict[str, tuple[int | None, int | None]] = {
    "integer": (None, None),
    "nonNegativeInteger": (0, None),
    "positiveInteger": (1, None),
    "nonPositiveInteger": (None, 0),
    "negativeInteger": (None, -1),
}
for _name, _bits in {"byte": 8, "short": 16, "int": 32, "long": 64}.items():
    _INTEGERS[_name] = (-(1 << _bits - 1), (1 << _bits - 1) - 1)
    _INTEGERS["unsigned" + _name.title()] = (0, (1 << _bits) - 1)
_EXAMPLES = {
    "dateTime": "2024-02-29T13:45:00Z",
    "dateTimeStamp": "2024-02-29T13:45:00Z",
    "date": "2024-02-29",
    "time": "13:45:00",
    "gYear": "2024",
    "gYearMonth": "2024-02",
    "gMonth": "--02",
    "gMonthDay": "--02-29",
    "gDay": "---29",
    "duration": "P1DT2H",
    "yearMonthDuration": "P1Y2M",
    "dayTimeDuration": "P1DT2H",
}

BUILTINS: dict[str, Builtin] = {
    STRING: Builtin(STRING, None, str, "text"),
    **{XSD + name: Builtin(STRING, text, str, "en") for name, text in _STRINGS.items()},
    **{XSD + name: _integer(*bounds) for name, bounds in _INTEGERS.items()},
    DECIMAL: Builtin(DECIMAL, DECIMAL_PATTERN, Decimal, "1.5"),
    RATIONAL: Builtin(DECIMAL, "[+-]?[0-9]+/0*[1-9][0-9]*", _rational, "1/3"),
    OWL + "real": Builtin(DECIMAL, r"[^\s\S]", Decimal, "1.5"),
    DOUBLE: Builtin(DOUBLE, _FLOATING, _double, "1.5e0"),
    FLOAT: Builtin(FLOAT, _FLOATING, _single, "1.5"),
    XSD + "boolean": Builtin(XSD + "boolean", "true|false|1|0", ("true", "1").__contains__, "true"),
    XSD + "anyURI": Builtin(XSD + "anyURI", None, str, "https://example.org/"),
    XSD + "QName": Builtin(XSD + "QName", f"(?:{_NCNAME}:)?{_NCNAME}", str, "ex:name"),
    XSD + "hexBinary": Builtin(XSD + "hexBinary", "(?:[0-9a-fA-F]{2})*", bytes.fromhex, "0FB7"),
    XSD + "base64Binary": Builtin(
        XSD + "base64Binary",
        f"(?:{_BASE64}{{4}})*(?:{_BASE64}{{2}}[AEIMQUYcgkosw048] ?=|{_BASE64}[AQgw] ?= ?=)?",
        a2b_base64,
        "aGk=",
    ),
    **{
        XSD + name: Builtin(
            XSD + name.removesuffix("Stamp"), text, partial(Moment, datatype=name), _EXAMPLES[name]
        )
        for name, text in MOMENTS.items()
    },
    **{
        XSD + name: Builtin(XSD + "duration", text, Duration, _EXAMPLES[name])
        for name, text in DURATIONS.items()
    },
}


def space_of(datatype: str) -> str:
    """The value space of a datatype. One that is not built in is a space of its own."""
    builtin = BUILTINS.get(datatype)
    return builtin.space if builtin else datatype


def is_whole(datatype: str) -> bool:
    return datatype in BUILTINS and BUILTINS[datatype].whole


def base_of(datatype: str) -> str:
    """The datatype whose Python and JSON form this one shares: `xsd:integer` for `xsd:byte`."""
    if datatype in (RATIONAL, OWL + "real"):
        return datatype
    return INTEGER if is_whole(datatype) else space_of(datatype)


@cache
def parser(datatype: str) -> Callable[[str], Value]:
    """The function from a built-in datatype's texts to values. It raises `ValueError`."""
    builtin = BUILTINS[datatype]
    if builtin.pattern is None or datatype.removeprefix(XSD) in MOMENTS:
        return builtin.parse
    fits, convert = re.compile(builtin.pattern).fullmatch, builtin.parse
    bounded = builtin.low is not None or builtin.high is not None

    def parse(lexical: str) -> Value:
        if not fits(lexical) or (bounded and not builtin.holds(int(lexical))):
            raise ValueError(lexical)
        return convert(lexical)

    return parse


def portable_pattern(datatype: str) -> str | None:
    """The texts of a built-in datatype, as an anchored pattern that any dialect reads."""
    pattern = BUILTINS[datatype].pattern if datatype in BUILTINS else None
    return pattern and "^(?:" + re.sub(r"\?P<\w+>", "?:", pattern) + ")$"
