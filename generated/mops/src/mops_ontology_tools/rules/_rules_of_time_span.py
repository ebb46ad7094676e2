"""The business rules of TimeSpan."""

from .._runtime.rules.book import Context, Subject, judge
from .._runtime.rules.kinds import Require
from .._runtime.rules.outcomes import Outcome
from .._runtime.rules.reader import Reader

TIME_SPAN = "https://example.org/mops/TimeSpan"
VALUE = "https://example.org/mops/value"


def _not_negative_holds(read: Reader, self: str) -> bool:
    """self.value >= 0"""
    return read.number(self, VALUE) >= 0


def _not_negative_hint(read: Reader, self: str) -> str:
    return "change the data so that self.value >= 0"


RULE_NOT_NEGATIVE = Require(
    name="TimeSpan.not_negative",
    on=TIME_SPAN,
    text="A time span is not negative.",
    require=_not_negative_holds,
    hint=_not_negative_hint,
    path=VALUE,
)


def time_span_not_negative(entity: Subject, graph: Context = None) -> Outcome:
    """A time span is not negative."""
    return judge(RULE_NOT_NEGATIVE, entity, graph)


enforce_not_negative = RULE_NOT_NEGATIVE.check
