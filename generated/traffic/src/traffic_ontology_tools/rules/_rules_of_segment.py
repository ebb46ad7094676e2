"""The business rules of Segment."""

from .._runtime.rules.book import Context, Subject, judge
from .._runtime.rules.kinds import Require
from .._runtime.rules.outcomes import Outcome
from .._runtime.rules.reader import Reader

SEGMENT = "https://example.org/traffic/Segment"
START_KM = "https://example.org/traffic/startKm"
END_KM = "https://example.org/traffic/endKm"


def _runs_forward_holds(read: Reader, self: str) -> bool:
    """self.start_km < self.end_km"""
    return read.number(self, START_KM) < read.number(self, END_KM)


def _runs_forward_hint(read: Reader, self: str) -> str:
    return "change the data so that self.start_km < self.end_km"


RULE_RUNS_FORWARD = Require(
    name="Segment.runs_forward",
    on=SEGMENT,
    text="A segment ends after it starts.",
    require=_runs_forward_holds,
    hint=_runs_forward_hint,
    path=START_KM,
)


def segment_runs_forward(entity: Subject, graph: Context = None) -> Outcome:
    """A segment ends after it starts."""
    return judge(RULE_RUNS_FORWARD, entity, graph)


enforce_runs_forward = RULE_RUNS_FORWARD.check
