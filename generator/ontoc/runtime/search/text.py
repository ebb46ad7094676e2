"""Text as the indexes see it: without letter case or accents, and cut into words."""

import re
import unicodedata

# Accents, the optional vowel signs of Hebrew and Arabic, and characters that do not show.
_SILENT = re.compile(
    "[\u0300-\u036f\u05b0-\u05bd\u0640\u064b-\u0652\xad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff]"
)
_PLAIN = str.maketrans(
    dict(zip("øłđðħıŧ‘’‐–—−“”", "olddhit''----\"\"", strict=True))
    | {"æ": "ae", "œ": "oe", "þ": "th"}
)
# Thai, Lao, Myanmar, Khmer, kana, Han and Hangul have no space after each word.
_UNSPACED = (
    "\u0e01-\u0eff\u1000-\u109f\u1780-\u17d3\u3005-\u3007\u3041-\u3096\u30a1-\u30fa\u30fc"
    "\u3400-\u9fff\uac00-\ud7a3\U00020000-\U000323af"
)
# The vowel signs of Indic scripts are parts of words, though not letters.
_LETTER = f"[^\\W_{_UNSPACED}]|[\u0900-\u0963\u0971-\u0dff]"
_RUNS = re.compile(f"([{_UNSPACED}]+)|((?:{_LETTER}){{1,60}})")
_ASCII_WORDS = re.compile("[a-z0-9]{1,60}").findall
_HUMPS = re.compile("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")

has_unspaced = re.compile(f"[{_UNSPACED}]").search


def tidy(text: str) -> str:
    """Text on one line, with single spaces."""
    return " ".join(text.split())


def fold(text: str) -> str:
    """What two spellings of a name share. Punctuation stays, for `C#` is not `C++`."""
    if text.isascii():
        return tidy(text.lower())
    apart = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return tidy(unicodedata.normalize("NFC", _SILENT.sub("", apart)).translate(_PLAIN))


def words(text: str) -> list[str]:
    """The folded words, cut at 60 letters. Without spaces, they are characters and pairs."""
    if text.isascii():
        return _ASCII_WORDS(text.lower())
    found: list[str] = []
    for unspaced, word in _RUNS.findall(fold(text)):
        found += [word] if word else [*unspaced, *map(str.__add__, unspaced, unspaced[1:])]
    return found


def spaced(identifier: str) -> str:
    """`hasMOPFormula` and `has_MOP_formula` as words."""
    return tidy(_HUMPS.sub(" ", identifier).replace("_", " "))


def slips_allowed(word: str) -> int:
    """Short words and numbers are not corrected, since any change gives another good one."""
    return (len(word) >= 4) + (len(word) >= 9) if word.isalpha() else 0


def is_within(one: str, other: str, slips: int) -> bool:
    """Whether so many letters added, dropped, changed or swapped turn one word into the other."""
    if abs(len(one) - len(other)) > slips:
        return False
    if not slips or one == other:
        return one == other
    same = 0
    for mine, theirs in zip(one, other, strict=False):
        if mine != theirs:
            break
        same += 1
    one, other, slips = one[same:], other[same:], slips - 1
    return (
        is_within(one[1:], other[1:], slips)
        or is_within(one[1:], other, slips)
        or is_within(one, other[1:], slips)
        or (one[:2] == other[1::-1] and is_within(one[2:], other[2:], slips))
    )
