"""What came of an extraction."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ..commands import FINE, UNUSABLE, VIOLATIONS, counted
from ..errors import Diagnostic
from ..vocabulary import vocabulary

if TYPE_CHECKING:
    from .consultant import Cost

Entry = dict[str, Any]


@dataclass
class Reading:
    """What came of one part of a document. The store keeps it, so that a run can resume."""

    passages: list[int]
    created: list[Entry] = field(default_factory=list[Entry])
    reused: list[Entry] = field(default_factory=list[Entry])
    repaired: list[Entry] = field(default_factory=list[Entry])
    unresolved: list[Entry] = field(default_factory=list[Entry])
    review: list[Entry] = field(default_factory=list[Entry])
    """What was written and deserves a look: a derived value, or a second entity of one name."""
    cited: list[int] = field(default_factory=list[int])
    facts: int = 0


@dataclass
class Coverage:
    document: str
    source: str
    passages: int
    read: int = 0
    cited: int = 0
    """The passages that some fact cites."""


@dataclass
class Report:
    """`created`, `reused` and `repaired` are of this run. The rest includes earlier ones."""

    cost: "Cost"
    created: list[Entry] = field(default_factory=list[Entry])
    reused: list[Entry] = field(default_factory=list[Entry])
    repaired: list[Entry] = field(default_factory=list[Entry])
    unresolved: list[Entry] = field(default_factory=list[Entry])
    review: list[Entry] = field(default_factory=list[Entry])
    facts: int = 0
    documents: list[Coverage] = field(default_factory=list[Coverage])
    problems: list[Diagnostic] = field(default_factory=list[Diagnostic])
    stopped: str | None = None
    """Why the run ended early, as a code such as `budget`."""

    @property
    def coverage(self) -> dict[str, int]:
        keys = "passages", "read", "cited"
        return {key: sum(getattr(each, key) for each in self.documents) for key in keys}

    @property
    def status(self) -> int:
        """The exit status of the command."""
        if any(each.severity == "error" and each.code != "budget" for each in self.problems):
            return UNUSABLE
        return VIOLATIONS if self.unresolved or self.stopped else FINE

    def to_json(self) -> Entry:
        return {
            **vars(self),
            "cost": self.cost.to_json(),
            "coverage": self.coverage,
            "documents": [vars(each) for each in self.documents],
            "problems": [each._asdict() for each in self.problems],
        }

    def lines(self) -> Iterator[str]:
        compact = vocabulary().compact
        for key in ("created", "reused"):
            for each in getattr(self, key):
                yield f"{key} {each['what']}: {compact(each['id'])}"
        for each in self.repaired:
            yield f"repaired {each['what']}: {'; '.join(each['reasons'])}"
        for key in ("review", "unresolved"):
            for each in getattr(self, key):
                where = ", ".join(filter(None, (each["document"], each["place"])))
                yield f"{key} {each['what']} ({where}): {'; '.join(each['reasons'])}"
        yield (
            f"Created {counted(len(self.created), 'entity', 'entities')}, "
            f"reused {len(self.reused):,}, repaired {len(self.repaired):,}, "
            f"unresolved {len(self.unresolved):,}. {counted(self.facts, 'new fact')}."
        )
        total, read, cited = self.coverage.values()
        yield f"Coverage: {read:,} of {counted(total, 'passage')} read, {cited:,} cited."
        yield f"Cost: {self.cost}."
        if read < total or self.stopped:
            yield "Not all was read. Run the same command again to go on."
