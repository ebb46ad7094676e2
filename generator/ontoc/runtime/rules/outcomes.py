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
from ..vocabulary import Vocabulary, vocabulary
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

    def to_json(self, most: int = MAX_LISTED) -> dict[str, Json]:
        """Each list is cut at `most` items."""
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
                    "values": [json_value(path, v) for v in sorted(values, key=spelling)[:most]],
                }
                for entity, path, values in self.facts[:most]
            ],
            "selected": list(self.selected[:most]),
            "excluded": [{"id": id, "reason": why} for id, why in self.excluded[:most]],
            "causes": list(self.causes[: most or 1]),
            "truncated": max(map(len, lists)) > most,
        }


def json_value(path: str, value: Term) -> Json:
    return value if isinstance(value, str) else vocabulary().form(path).write(value)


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


def _subject(entity: str, path: str, focus: str, terms: Vocabulary) -> str:
    name = "the type" if path == iris.TYPE else field_name(path, terms)
    return name if entity == focus else f"{name} of {terms.compact(entity)}"


def causes(gaps: Iterable[Gap], focus: str, terms: Vocabulary) -> list[str]:
    return [
        f"{_subject(entity, path, focus, terms)} {cause}" if entity else cause
        for cause, entity, path in islice(dict.fromkeys(gaps), MAX_LISTED)
    ]


def told(facts: Iterable[Fact], focus: str, terms: Vocabulary) -> str:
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
        f"{_subject(entity, path, focus, terms)} is "
        + (listing(sorted(values, key=_natural), terms) or "absent")
        for (entity, path), values in islice(grouped.items(), _IN_A_SENTENCE)
    ]
    more = len(grouped) - len(parts)
    return "; ".join(parts) + (f"; and {more:,} more" if more else "")


def _natural(term: Term) -> tuple[int, str]:
    text = spelling(term)[1]
    return len(text) if text.isdigit() else 0, text
