"""Choosing among candidates, with a reason for each that is left out."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from functools import cmp_to_key
from typing import Any, NamedTuple, TypeAlias

from ..vocabulary import Vocabulary
from .outcomes import Exclusion, causes, shown, told
from .reader import Reader, Witness
from .times import Span, compare
from .truth import Gap, Unknown

_Key: TypeAlias = tuple[Any, ...]


class Where(NamedTuple):
    expression: str
    test: Callable[[Reader, str, str], bool]
    reason: Callable[[Reader, str, str], str] | None = None


class _Candidate(NamedTuple):
    id: str
    key: _Key
    gaps: Sequence[Gap]
    """What is not known of it. If it has no key either, it could stand anywhere."""


@dataclass(frozen=True, kw_only=True)
class Selection:
    where: Sequence[Where] = ()
    order_by: Callable[[Reader, str, str], tuple[object, ...]] | None = None
    order: str = ""
    """`order_by` as it was written."""
    descending: bool = False
    keep: int | None = None

    def choose(
        self, read: Witness, node: str, candidates: Sequence[str], terms: Vocabulary
    ) -> tuple[list[str], list[Exclusion], list[Gap]]:
        """Those surely chosen, the others, and the missing facts that could change the choice."""
        excluded: list[Exclusion] = []
        passed: list[_Candidate] = []
        for it in candidates:
            reasons, gaps = self._sifted(read, node, it, terms)
            if reasons:
                excluded.append(Exclusion(it, "; ".join(reasons)))
                continue
            try:
                key = self.order_by(read, node, it) if self.order_by else ()
            except Unknown as unknown:
                key, gaps = (), [*gaps, *unknown.gaps]
            passed.append(_Candidate(it, key, gaps))
        # A stable sort leaves equals in the order of their ids, and those with no key first.
        passed.sort(key=cmp_to_key(self._compare))
        places = [place for place, each in enumerate(passed) if not each.gaps]
        keep = self.keep or len(passed)
        selected: list[str] = []
        deciding: list[Gap] = []
        for place, each in enumerate(passed):
            if bisect_left(places, place) >= keep:
                reason = self._beaten(each, passed[places[keep - 1]], terms)
            elif each.gaps:
                deciding += each.gaps
                reason = "undecided: " + "; ".join(causes(each.gaps, each.id, terms))
            elif place >= keep:
                reason = "undecided: it passes, and one whose facts are missing may rank before it"
            else:
                selected.append(each.id)
                continue
            excluded.append(Exclusion(each.id, reason))
        return selected, sorted(excluded), deciding

    def _sifted(
        self, read: Witness, node: str, it: str, terms: Vocabulary
    ) -> tuple[list[str], list[Gap]]:
        reasons: list[str] = []
        gaps: list[Gap] = []
        for where in self.where:
            read.lately.clear()
            try:
                if not where.test(read, node, it):
                    reasons.append(_reason(where, read, node, it, terms))
            except Unknown as unknown:
                gaps += unknown.gaps
        return reasons, gaps

    def _compare(self, first: _Candidate, second: _Candidate) -> int:
        for left, right in zip(first.key, second.key, strict=False):
            timed = isinstance(left, datetime | time | Span)
            if sign := compare(left, right) if timed else int(left > right) - int(left < right):
                return -sign if self.descending else sign
        return len(first.key) - len(second.key)

    def _beaten(self, loser: _Candidate, last: _Candidate, terms: Vocabulary) -> str:
        ours, theirs = (", ".join(map(shown, each.key)) for each in (loser, last))
        rival = terms.compact(last.id)
        if self._compare(loser, last):
            return f"{self.order} is {ours}, against {theirs} for {rival}"
        return f"{self.order} is {ours}, as for {rival}, whose id comes first"


def _reason(where: Where, read: Witness, node: str, it: str, terms: Vocabulary) -> str:
    facts = told(read.lately.values(), it, terms)
    plain = f"`{where.expression}` is false" + (f": {facts}" if facts else "")
    try:
        return where.reason(read, node, it) if where.reason else plain
    except Unknown:
        return plain
