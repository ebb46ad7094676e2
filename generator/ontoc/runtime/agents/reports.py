"""What came of an extraction, or of a question."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple
from typing import Literal as Constant

from ..commands import FINE, UNUSABLE, VIOLATIONS, counted
from ..errors import Diagnostic
from ..values.forms import Document, Json
from ..vocabulary import vocabulary

Entry = dict[str, Any]
Kind = Constant["entity", "rule", "passage", "row", "call"]


@dataclass
class Cost:
    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    dollars: Decimal | None = Decimal(0)
    """At the provider's list price. None if that is not known."""

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def to_json(self) -> dict[str, Json]:
        dollars = None if self.dollars is None else float(round(self.dollars, 6))
        return {**vars(self), "dollars": dollars}

    def __str__(self) -> str:
        price = "price unknown" if self.dollars is None else f"about ${self.dollars:.4f}"
        requests = f"{self.requests:,} request{'s' * (self.requests != 1)}"
        return f"{self.tokens:,} tokens in {requests}, {price}"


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

    cost: Cost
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


class Evidence(NamedTuple):
    """Something that an answer cites, and that exists."""

    kind: Kind
    id: str
    label: str | None
    """An entity's name, a rule's source, or a passage's document and place."""
    text: str | None
    """A rule's text, a passage's words, the values of a row, or the arguments of a call."""


class Answer(NamedTuple):
    answer: str
    answered: bool
    citations: list[Evidence]
    calls: list[tuple[str, Document]]
    cost: Cost

    def to_json(self) -> Entry:
        return {
            "answer": self.answer,
            "answered": self.answered,
            "citations": [dict(each._asdict()) for each in self.citations],
            "calls": json.loads(json.dumps([{"tool": n, "arguments": a} for n, a in self.calls])),
            "cost": self.cost.to_json(),
        }

    def lines(self) -> Iterator[str]:
        yield self.answer
        yield from [""] * bool(self.citations)
        for kind, id, label, text in self.citations:
            about = f" ({label})" * bool(label) + f": {text}" * bool(text)
            yield f"{kind} {vocabulary().compact(id)}{about}"
