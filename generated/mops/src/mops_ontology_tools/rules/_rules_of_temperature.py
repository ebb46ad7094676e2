"""The business rules of Temperature."""

from decimal import Decimal

from .._runtime.rules.book import Context, Subject, judge
from .._runtime.rules.kinds import Require
from .._runtime.rules.outcomes import Outcome
from .._runtime.rules.reader import Reader, to_text

TEMPERATURE = "https://example.org/mops/Temperature"
VALUE = "https://example.org/mops/value"
UNIT = "https://example.org/mops/unit"
N_MINUS_273_15 = Decimal("-273.15")


def _above_absolute_zero_holds(read: Reader, self: str) -> bool:
    """self.value >= (0 if self.unit == "K" else -273.15)"""
    return (
        read.number(self, VALUE)
        >= (0 if read.one(self, UNIT, to_text) == "K" else N_MINUS_273_15)
    )


def _above_absolute_zero_hint(read: Reader, self: str) -> str:
    return "change the data so that self.value >= (0 if self.unit == \"K\" else -273.15)"


RULE_ABOVE_ABSOLUTE_ZERO = Require(
    name="Temperature.above_absolute_zero",
    on=TEMPERATURE,
    text="No temperature lies below absolute zero.",
    require=_above_absolute_zero_holds,
    hint=_above_absolute_zero_hint,
    path=VALUE,
)


def temperature_above_absolute_zero(entity: Subject, graph: Context = None) -> Outcome:
    """No temperature lies below absolute zero."""
    return judge(RULE_ABOVE_ABSOLUTE_ZERO, entity, graph)


enforce_above_absolute_zero = RULE_ABOVE_ABSOLUTE_ZERO.check
