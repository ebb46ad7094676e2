"""The business rules of Synthesis."""

from .._runtime.rules.book import Context, Subject, judge
from .._runtime.rules.kinds import Require
from .._runtime.rules.outcomes import Outcome, shown
from .._runtime.rules.reader import Reader, to_entity

SYNTHESIS = "https://example.org/mops/Synthesis"
HAS_STEP = "https://example.org/mops/hasStep"
ORDER = "https://example.org/mops/order"


def _steps_numbered_holds(read: Reader, self: str) -> bool:
    """sorted(s.order for s in self.has_step) == list(range(1, len(self.has_step) + 1))"""
    return (
        sorted([read.integer(s, ORDER) for s in read.all(self, HAS_STEP, to_entity)])
        == read.counted(range(1, len(read.all(self, HAS_STEP, to_entity)) + 1))
    )


def _steps_numbered_hint(read: Reader, self: str) -> str:
    return (
        "number the steps from 1 to "
        + shown(len(read.all(self, HAS_STEP, to_entity)))
        + ", each number once"
    )


RULE_STEPS_NUMBERED = Require(
    name="Synthesis.steps_numbered",
    on=SYNTHESIS,
    text="Steps are numbered from 1 with no gap.",
    require=_steps_numbered_holds,
    hint=_steps_numbered_hint,
    path=HAS_STEP,
)


def synthesis_steps_numbered(entity: Subject, graph: Context = None) -> Outcome:
    """Steps are numbered from 1 with no gap."""
    return judge(RULE_STEPS_NUMBERED, entity, graph)


enforce_steps_numbered = RULE_STEPS_NUMBERED.check
