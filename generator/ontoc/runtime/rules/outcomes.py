"""What a rule says of an entity, with the facts that it read."""

from collections.abc import Iterable, Sequence
from datetime import date, time
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import Literal as Constant
from typing import NamedTuple, TypeAlias

from ..checking.wording import field_name, listing
from ..values import iris
from ..values.forms import Json
from ..values.temporal import to_lexical
from ..values.terms import Term, spelling
from ..vocabulary import Vocabulary
from .arithmetic import number_text
from .reader import Fact
from .truth import Gap

Verdict: TypeAlias = Constant["holds", "fails", "not_applicable", "unknown", "prose"]

_IN_A_SENTENCE = 12
MAX_LISTED = 200
"""How many facts, values of a fact, and selected or excluded entities a report lists."""


class Exclusion(NamedTuple):
    id: str
    reason: str


class Outcome(NamedTuple):
    rule: str
    """Its class and its name, such as `Accident.choose_rescue`."""
    text: str
    source: str | None
    outcome: Verdict
    advice: str | None = None
    facts: Sequence[Fact] = ()
    selected: Sequence[str] = ()
    """The best first, if the rule orders them."""
    excluded: Sequence[Exclusion] = ()
    causes: Sequence[str] = ()
    """Why the outcome is `unknown`."""

    def to_json(self, vocabulary: Vocabulary) -> dict[str, Json]:
        lists = (self.facts, self.selected, self.excluded, *(f.values for f in self.facts))
        return {
            "rule": self.rule,
            "text": self.text,
            "source": self.source,
            "outcome": self.outcome,
            "advice": self.advice,
            "facts": [
                {
                    "entity": entity,
                    "path": path,
                    "values": [json_value(path, v, vocabulary) for v in _listed(values)],
                }
                for entity, path, values in self.facts[:MAX_LISTED]
            ],
            "selected": list(self.selected[:MAX_LISTED]),
            "excluded": [{"id": id, "reason": why} for id, why in self.excluded[:MAX_LISTED]],
            "causes": list(self.causes),
            "truncated": max(map(len, lists)) > MAX_LISTED,
        }


def _listed(values: Sequence[Term]) -> list[Term]:
    return sorted(values, key=spelling)[:MAX_LISTED]


def json_value(path: str, value: Term, vocabulary: Vocabulary) -> Json:
    return value if isinstance(value, str) else vocabulary.form(path).write(value)


def shown(value: object) -> str:
    """A rule's value as part of a sentence."""
    match value:
        case bool():
            return str(value).lower()
        case int() | Decimal() | Fraction():
            return number_text(value)
        case date() | time():
            return to_lexical(value)
        case _:
            return str(value)


def _subject(entity: str, path: str, focus: str, vocabulary: Vocabulary) -> str:
    name = "the type" if path == iris.TYPE else field_name(path, vocabulary)
    return name if entity == focus else f"{name} of {vocabulary.compact(entity)}"


def causes(gaps: Iterable[Gap], focus: str, vocabulary: Vocabulary) -> list[str]:
    return [
        f"{_subject(entity, path, focus, vocabulary)} {cause}" if entity else cause
        for cause, entity, path in islice(dict.fromkeys(gaps), MAX_LISTED)
    ]


def told(facts: Iterable[Fact], focus: str, vocabulary: Vocabulary) -> str:
    """Facts in a sentence. The links by which the rule reached them are left out."""
    facts = list(facts)
    reached = {fact.entity for fact in facts}
    ends = [fact for fact in facts if not fact.values or not reached.issuperset(fact.values)]
    grouped: dict[tuple[str, str], list[Term]] = {}
    for entity, path, values in sorted(ends or facts, key=lambda fact: fact.entity != focus):
        # Blank nodes have no name to go by, so the values that they hold are told together.
        holder = focus if iris.is_blank(entity) else entity
        grouped.setdefault((holder, path), []).extend(values)
    parts = [
        f"{_subject(entity, path, focus, vocabulary)} is "
        + (listing(sorted(values, key=_natural), vocabulary) or "absent")
        for (entity, path), values in islice(grouped.items(), _IN_A_SENTENCE)
    ]
    more = len(grouped) - len(parts)
    return "; ".join(parts) + (f"; and {more:,} more" if more else "")


def _natural(term: Term) -> tuple[int, str]:
    text = spelling(term)[1]
    return len(text) if text.isdigit() else 0, text
