"""Numbers, dates and truth values as people write them.

A text has a reading under each convention that allows it. Two that differ make it ambiguous.
"""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache
from typing import TypeAlias

Readings: TypeAlias = dict[str, str]
"""The XSD form of a text, by convention: `.` or `,` for numbers, `dmy` or `mdy` for dates."""

TRUTHS = {
    **dict.fromkeys(("true", "t", "yes", "y", "1", "wahr", "ja", "vrai", "oui", "是"), "true"),
    **dict.fromkeys(("false", "f", "no", "n", "0", "falsch", "nein", "faux", "non", "否"), "false"),
}
CURRENCY = re.compile("[$€£¥₹₩₽]")
is_error = re.compile(
    r"#(?:N/A|NAME\?|NV|(?:DIV/0|VALUE|REF|NUM|NULL|SPILL|CALC|WERT|BEZUG|UNCALCULATED)!|#{3,})"
).fullmatch
"""Whether a text is what a spreadsheet shows in place of a value."""


def _number(point: str, groups: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{groups}]\d{{3}})+|[1-9]\d?(?:[{groups}]\d\d)+[{groups}]\d{{3}}"
    return re.compile(rf"({grouped}|\d*)(?:[{point}](\d+))?([eE][+-]?\d{{1,3}})?", re.ASCII)


_NUMBERS = {".": _number(".", ", '’"), ",": _number(",", ". '’")}
_LONGEST = 400
_MONTHS = (
    "january januar janvier",
    "february februar février",
    "march märz mars mrz",
    "april avril",
    "may mai",
    "june juni juin",
    "july juli juillet",
    "august août",
    "september septembre",
    "october oktober octobre",
    "november novembre",
    "december dezember décembre",
)
_CLOCK = (
    r"(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s*(?:([ap])\.?m\.?)?"
    r"\s*(z|utc|gmt|[+-]\d\d(?::?\d\d)?)?"
)
_TIME = re.compile(_CLOCK, re.IGNORECASE).fullmatch
_DAY_AND_TIME = re.compile(rf"(.*?)(?:(?:t|,?\s+)({_CLOCK}))?", re.IGNORECASE).fullmatch
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+")


def number_readings(text: str) -> Readings:
    """A sign may lead or trail, or be a pair of brackets. A currency's symbol is passed over."""
    if len(text) > _LONGEST or not text.isascii() and re.search("[²³¹¼-¾⁰-₉]", text):
        return {}
    text = CURRENCY.sub("", unicodedata.normalize("NFKC", text), 1).replace("−", "-").strip()
    signed = re.fullmatch(r"\((.*)\)|-(.*)|(.*)-", text)
    digits = "".join(signed.groups("")).strip() if signed else text.removeprefix("+")
    readings: Readings = {}
    for point, pattern in _NUMBERS.items():
        if (found := pattern.fullmatch(digits)) and (found[1] or found[2]):
            whole = re.sub(r"\D", "", found[1])
            number = Decimal(f"{'-' * bool(signed)}0{whole}.{found[2] or 0}{found[3] or ''}")
            readings[point] = plain(number)
    return readings


def plain(number: Decimal) -> str:
    """A number in its one spelling, with no exponent and no idle zeros."""
    text = format(number, "f")
    text = text.rstrip("0").rstrip(".") if "." in text else text
    return "0" if text == "-0" else text


def time_of(text: str) -> str | None:
    if not (found := _TIME(text)):
        return None
    hours, minutes, seconds, fraction, half, zone = found.groups("")
    hour = int(hours) % 12 + 12 * (half.lower() == "p") if half else int(hours)
    if int(hours) > (12 if half else 23) or int(minutes) > 59 or int(seconds or 0) > 59:
        return None
    if zone[:1] in ("+", "-"):
        zone = f"{zone[:3]}:{zone[3:].lstrip(':') or '00'}"
    zone = "Z" if zone.isalpha() or zone == "+00:00" else zone
    return f"{hour:02}:{minutes}:{seconds or '00'}{f'.{fraction}'.rstrip('0').rstrip('.')}{zone}"


@lru_cache(maxsize=4_096)
def date_readings(text: str, pattern: str | None = None) -> Readings:
    """A day, and its time if it has one. A year of two digits takes a `strptime` pattern."""
    if len(text) > _LONGEST:
        return {}
    if pattern:
        with suppress(ValueError, re.error):
            moment = datetime.strptime(text, pattern).isoformat()
            return dict.fromkeys(("dmy", "mdy"), moment)
    found = _DAY_AND_TIME(unicodedata.normalize("NFKC", text))
    clock = time_of(found[2]) if found and found[2] else ""
    if not found or clock is None:
        return {}
    readings: Readings = {}
    for order, (year, month, day) in _days(found[1].lower()).items():
        with suppress(ValueError, OverflowError):
            if len(year) == 4:
                readings[order] = date(int(year), int(month), int(day)).isoformat()
                readings[order] += clock and f"T{clock}"
    return readings


def has_short_year(text: str) -> bool:
    return bool(re.match(r"\d\d?[-/. ](?:\d\d?|[^\W\d]{3,9})[-/. ]\d\d(?!\d)", text))


def _days(text: str) -> dict[str, tuple[str, str, str]]:
    text = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", _WEEKDAY.sub("", text))
    parts: list[str] = re.split(r"[-/.,\s年月]+", text.rstrip("日."))
    if re.fullmatch(r"\d{8}", text):
        parts = [text[:4], text[4:6], text[6:]]
    if len(parts) != 3:
        return {}
    first, second, third = parts
    if len(first) == 4 and first.isdigit():
        day = first, month_number(second), third
    elif first.isalpha():
        day = third, month_number(first), second
    elif second.isalpha():
        day = third, month_number(second), first
    else:
        return {"dmy": (third, second, first), "mdy": (third, first, second)}
    return {"dmy": day, "mdy": day}


def month_number(word: str) -> str:
    if not word.isalpha() or len(word) < 3:
        return word
    named = enumerate(_MONTHS, start=1)
    found = [n for n, names in named if any(name.startswith(word) for name in names.split())]
    return str(found[0]) if len(found) == 1 else word
