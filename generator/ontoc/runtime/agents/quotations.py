"""Whether a text really says what a model quotes from it."""

import re
import unicodedata
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from functools import cache
from itertools import repeat

SHORTEST = 3
"""Fewer characters than this are found in any text, and show nothing."""

_SAME = str.maketrans("‘’‚‛“”„‟«»‐‑‒–—―−", "''''" + '""""""' + "-------")
_MARKUP = "*_`#|\\"
_HYPHEN = re.compile(r"(?<=[^\W\d]|[\u0300-\u036f])[-‐‑](?=\s*[^\W\d])")
_JOINED = re.compile(r"(?:[^\W_\u0e00-\u0eff\u2e80-\ud7ff]|[\u0300-\u036f]){2}")
_SIGNED = re.compile(r"(?<![\w)])[-−–]\d")
_NUMBER = re.compile(
    r"(?P<minus>(?<![\w)])[-−–])?(?P<digits>(?:(?<![\w.])\.)?\d+(?:[.,'’ ]\d+)*)"
    r"(?P<power>[eE][-+]?\d{1,3})?"
)


@cache
def _folded(character: str) -> str:
    plain = unicodedata.normalize("NFKD", character).casefold().translate(_SAME)
    unseen = (c for c in plain if c.isspace() or c in _MARKUP or unicodedata.category(c) == "Cf")
    return plain.translate(dict.fromkeys(map(ord, unseen)))


def _pieces(text: str) -> Iterator[str]:
    return map(_folded, _HYPHEN.sub(" ", text))


def fold(text: str) -> str:
    """A text without what layout changes: spaces, case, hyphens in words, and kinds of quote."""
    return "".join(_pieces(text))


class Wording:
    """A text in which quotations are looked for."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.folded = fold(text)
        self._offsets = array("I")
        for offset, piece in enumerate(_pieces(text)):
            self._offsets.extend(repeat(offset, len(piece)))

    def spans(self, words: str, first: int = 0, last: int = 2**32) -> Iterator[tuple[int, int]]:
        """Each place where words stand, beginning within some bounds.

        `5 g` does not stand in `15 g`, nor `safe` in `unsafe`.
        """
        wanted, at = fold(words), bisect_left(self._offsets, first) - 1
        limit = bisect_left(self._offsets, last) + len(wanted) - 1
        while len(wanted) >= SHORTEST and (at := self.folded.find(wanted, at + 1, limit)) >= 0:
            start, end = self._offsets[at], self._offsets[at + len(wanted) - 1] + 1
            if self._is_edge(start) and self._is_edge(end):
                yield start, end

    def _is_edge(self, offset: int) -> bool:
        if offset == 0:
            return True
        text = self.text
        in_number = any(
            re.fullmatch(r"\d[.,]\d", text[max(start, 0) : start + 3])
            for start in (offset - 2, offset - 1)
        )
        is_signed = bool(_SIGNED.match(text, offset - 1))
        return not (in_number or is_signed) and not _JOINED.fullmatch(text[offset - 1 : offset + 1])


def numbers_in(text: str) -> set[Decimal]:
    """Each number that the digits in a text may stand for, as any country writes them."""
    found: set[Decimal] = set()
    for match in _NUMBER.finditer(unicodedata.normalize("NFKC", text)):
        whole, sign = match["digits"], "-" * bool(match["minus"])
        listed = whole.split(" ") + (whole.split(",") if whole.count(",") > 1 else [])
        for digits in (whole, *listed):
            for point, between in (".,", ",."):
                groups = rf"[{between}'’ ](?=(?:\d{{2}}[{between}])*\d{{3}}(?!\d))"
                plain = re.sub(groups, "", digits)
                if between not in plain:
                    with suppress(InvalidOperation):
                        found.add(
                            Decimal(sign + plain.replace(point, ".") + (match["power"] or ""))
                        )
    return found
