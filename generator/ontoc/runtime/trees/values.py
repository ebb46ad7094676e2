"""JSON values, and what the generated checks ask of one."""

import json
import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from datetime import date, time
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from typing import Any, TypeAlias, TypeGuard, cast

from ..errors import refusal
from ..values.forms import Json
from ..values.natives import exact_number

MAX_DEPTH = 200

Number: TypeAlias = int | float | Decimal

_NUMBERS = (int, float, Decimal)
_AS_THEY_ARE = frozenset((str, int, bool, type(None)))


def plain(value: object, depth: int = 0) -> Json:
    """A copy of a value as JSON. Models, tuples, enums and dates are written out."""
    kind = type(value)
    given: Any = value
    same: Json = given
    if kind in _AS_THEY_ARE:
        return same
    if depth > MAX_DEPTH:
        raise refusal("too-deep", "", f"the document nests more than {MAX_DEPTH} levels deep")
    depth += 1
    if kind is dict or (kind is not list and kind is not float and isinstance(value, Mapping)):
        members: dict[str, Json] = {}
        for key, item in given.items():
            name = key if type(key) is str else _key(key)
            members[name] = item if type(item) in _AS_THEY_ARE else plain(item, depth)
        return members
    if kind is list or isinstance(value, (list, tuple)):
        items: list[Json] = []
        for item in given:
            items.append(item if type(item) in _AS_THEY_ARE else plain(item, depth))
        return items
    if isinstance(value, float) and math.isfinite(value) and not isinstance(value, Enum):
        return value
    if isinstance(value, Enum):
        return plain(value.value, depth)
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, Decimal) and value.is_finite():
        return exact_number(str(value))
    if isinstance(value, date | time):
        return value.isoformat()
    if describe := getattr(value, "to_json", None):
        return cast("Json", describe())
    raise refusal("wrong-kind", "", f"JSON has no form for {value!r:.80}")


def _key(key: object) -> str:
    value = plain(key)
    return value if isinstance(value, str) else text_of(value)


def text_of(value: Json, indent: int | None = None, depth: int = 1) -> str:
    """A value as JSON text, in which a decimal keeps all of its digits."""
    try:
        if depth == 1:
            marks = (",", ":" if indent is None else ": ")
            return json.dumps(value, ensure_ascii=False, indent=indent, separators=marks)
    except TypeError:
        pass
    if isinstance(value, dict):
        colon = ":" if indent is None else ": "
        parts = [text_of(k) + colon + text_of(v, indent, depth + 1) for k, v in value.items()]
    elif isinstance(value, list):
        parts = [text_of(item, indent, depth + 1) for item in value]
    else:
        return str(value) if isinstance(value, Decimal) else text_of(value)
    start, end = "{}" if isinstance(value, dict) else "[]"
    if indent is None or not parts:
        return start + ",".join(parts) + end
    margin = "\n" + " " * indent * (depth - 1)
    return start + ",".join(margin + " " * indent + part for part in parts) + margin + end


def from_text(text: str | bytes | bytearray) -> Json:
    return cast("Json", json.loads(text, parse_float=exact_number))


def is_number(value: Json) -> TypeGuard[Number]:
    return isinstance(value, _NUMBERS) and type(value) is not bool


def is_integer(value: Json) -> bool:
    """Whether a value is a whole number, as `1.0` is too."""
    if type(value) is int:
        return True
    if isinstance(value, Decimal):
        return value == value.to_integral_value()
    return isinstance(value, float) and value.is_integer()


def exact(number: Number) -> Decimal:
    """A number as it was written, which a float only comes near."""
    return Decimal(repr(number) if isinstance(number, float) else number)


def is_multiple(number: Number, of: str) -> bool:
    _, digits, exponent = exact(number).as_tuple()
    # Past these bounds the exponent no longer changes the answer, and only costs memory.
    exponent = max(min(int(exponent), 10_000), -10_000 - len(digits))
    return (Fraction(Decimal((0, digits, exponent))) / Fraction(of)).denominator == 1


def identity(value: Json) -> Hashable:
    """What two values share exactly if JSON takes them to be equal."""
    if isinstance(value, dict):
        return frozenset((key, identity(item)) for key, item in value.items())
    if isinstance(value, list):
        return tuple(map(identity, value))
    if isinstance(value, float):
        return exact(value)
    return (bool, value) if isinstance(value, bool) else value


def identities(text: str) -> frozenset[Hashable]:
    """Those of the items of a JSON array."""
    return frozenset(map(identity, cast("list[Json]", from_text(text))))


def repeated(items: Sequence[Json], keys: Sequence[str] = ()) -> Iterable[int]:
    """The positions of the items that equal an earlier one, as a whole or in all of `keys`."""
    if len(items) < 2 or (not keys and len(set(map(_outline, items))) == len(items)):
        return []
    seen: dict[Hashable, int] = {}
    found: list[int] = []
    for index, item in enumerate(items):
        if keys:
            values: list[Json] = (
                [item.get(key) for key in keys] if isinstance(item, dict) else [None]
            )
            if None in values:
                continue
            item = values
        if seen.setdefault(identity(item), index) != index:
            found.append(index)
    return found


def _outline(value: Json) -> Hashable:
    """What equal values share, and most others do not. It is far cheaper than `identity`."""
    if isinstance(value, dict):
        return frozenset([item for item in value.values() if isinstance(item, str)])
    return value if isinstance(value, str) else None


def with_key(value: Json, key: str, name: str, short: str = "") -> dict[str, Json]:
    """An object that is listed under its identifier, as it would be written on its own."""
    if isinstance(value, dict):
        return value if key in value else {key: name, **value}
    return {key: name} if value is None else {key: name, short or "value": value}


def designation(value: Json, key: str, table: Mapping[str, str]) -> str | None:
    """A table's entry for the value of a designator. Of several, the table's first wins."""
    said = value.get(key) if isinstance(value, dict) else None
    if isinstance(said, list):
        return next((entry for text, entry in table.items() if text in said), None)
    return table.get(said) if isinstance(said, str) else None
