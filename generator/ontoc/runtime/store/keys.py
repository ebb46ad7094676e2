"""The text under which an index finds a value."""

from decimal import Decimal
from fractions import Fraction
from hashlib import blake2b

from ..values.temporal import Duration, Moment
from ..values.terms import Literal

_LONGEST = 120


def value_key(literal: Literal) -> str:
    """A text that equal literals share on any machine. Unequal ones seldom do."""
    value = literal.value
    if isinstance(value, str):
        key = value
    elif isinstance(value, bool | float):
        key = repr(value).lower()
    elif isinstance(value, bytes):
        key = value.hex()
    elif isinstance(value, Moment):
        key = _number(value.seconds)
    elif isinstance(value, Duration):
        key = f"{_number(value.months)} {_number(value.seconds)}"
    else:
        key = _number(value)
    return key if len(key) <= _LONGEST else blake2b(key.encode(), digest_size=16).hexdigest()


def _number(number: int | Decimal | Fraction) -> str:
    above, below = number.as_integer_ratio()
    # Python refuses to write a very long integer in decimal digits.
    return str(above) if below == 1 and above.bit_length() < 256 else f"{above:x}/{below:x}"
