"""The formats of text that are checked. Each test takes linear time."""

import re
from collections.abc import Callable
from functools import partial

from pyoxigraph import NamedNode

from ..values.facets import matcher

_DATE = "([0-9]{4})-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])"
_CLOCK = r"([01][0-9]|2[0-3]):([0-5][0-9]):([0-5][0-9]|60)(?:\.[0-9]+)?"
_ZONE = "(?:[Zz]|([+-])([01][0-9]|2[0-3]):([0-5][0-9]))"
_HOURS = "T(?:[0-9]+H(?:[0-9]+M(?:[0-9]+S)?)?|[0-9]+M(?:[0-9]+S)?|[0-9]+S)"
_DAYS = "(?:[0-9]+Y(?:[0-9]+M(?:[0-9]+D)?)?|[0-9]+M(?:[0-9]+D)?|[0-9]+D)"
_LABEL = "[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
_POINTER = "(?:/(?:[^~/]|~[01])*)*"
_VARIABLE = r"(?:[A-Za-z0-9_.]|%[0-9A-Fa-f]{2})+(?::[1-9][0-9]{0,3}|\*)?"
_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~\x80-\x{10FFFF}-]+"
_MAILBOX = rf'(?:{_ATOM}(?:\.{_ATOM})*|"(?:[^"\\]|\\.)*")'
_HOST = r"[A-Za-z0-9\x80-\x{10FFFF}-]+"
_has_scheme = re.compile("[^/?#:]*+:").match


def _whole(pattern: str, text: str) -> bool:
    return matcher(f"^(?:{pattern})$")(text)


def _date(text: str) -> bool:
    if not (found := re.fullmatch(_DATE, text)):
        return False
    year, month, day = map(int, found.groups())
    leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    return day <= (28 + leap if month == 2 else 30 if month in (4, 6, 9, 11) else 31)


def _time(text: str, zone: str = _ZONE) -> bool:
    if not (found := re.fullmatch(_CLOCK + zone, text)):
        return False
    hour, minute, second, sign, hours, minutes = found.groups("0")
    offset = (int(hours) * 60 + int(minutes)) * (-1 if sign == "-" else 1)
    # A leap second ends a day of UTC.
    return second != "60" or (int(hour) * 60 + int(minute) - offset) % 1440 == 1439


def _date_time(text: str, zone: str = _ZONE, joints: str = "Tt") -> bool:
    return _date(text[:10]) and text[10:11] in tuple(joints) and _time(text[11:], zone)


def _address(version: int, text: str) -> bool:
    from ipaddress import ip_address

    try:
        return "%" not in text and ip_address(text).version == version
    except ValueError:
        return False


def _email(text: str) -> bool:
    mailbox, _, host = text.rpartition("@")
    if host.startswith("[") and host.endswith("]"):
        known = _address(6, host[6:-1]) if host[1:6] == "IPv6:" else _address(4, host[1:-1])
    else:
        known = _whole(rf"{_HOST}(?:\.{_HOST})*", host)
    return known and _whole(_MAILBOX, mailbox)


def _iri(text: str) -> bool:
    try:
        NamedNode(text)
    except ValueError:
        return False
    return True


def _iri_reference(text: str) -> bool:
    return _iri(text if _has_scheme(text) else f"x:{text}")


FORMATS: dict[str, tuple[Callable[[str], bool], str]] = {
    "date": (_date, "2024-02-29"),
    "time": (_time, "13:30:00Z"),
    "date-time": (_date_time, "2024-02-29T13:30:00Z"),
    "xsd-time": (partial(_time, zone=_ZONE + "?"), "13:30:00"),
    "xsd-date-time": (partial(_date_time, zone=_ZONE + "?", joints="Tt "), "2024-02-29T13:30:00"),
    "duration": (partial(_whole, f"P(?:{_DAYS}(?:{_HOURS})?|{_HOURS}|[0-9]+W)"), "P1DT12H"),
    "email": (lambda text: text.isascii() and _email(text), "ada@example.org"),
    "idn-email": (_email, "ada@example.org"),
    "hostname": (
        lambda text: len(text) < 254 and _whole(rf"{_LABEL}(?:\.{_LABEL})*", text),
        "example.org",
    ),
    "ipv4": (partial(_address, 4), "192.0.2.1"),
    "ipv6": (partial(_address, 6), "2001:db8::1"),
    "iri": (_iri, "https://example.org/a"),
    "iri-reference": (_iri_reference, "https://example.org/a or ../a"),
    "uri": (lambda text: text.isascii() and _iri(text), "https://example.org/a"),
    "uri-reference": (
        lambda text: text.isascii() and _iri_reference(text),
        "https://example.org/a or ../a",
    ),
    "uri-template": (
        partial(_whole, rf"(?:[^\x00-\x20{{}}]|\{{[+#./;?&]?{_VARIABLE}(?:,{_VARIABLE})*\}})*"),
        "/items/{id}",
    ),
    "uuid": (
        partial(_whole, "[0-9A-Fa-f]{8}(?:-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}"),
        "123e4567-e89b-12d3-a456-426614174000",
    ),
    "json-pointer": (partial(_whole, _POINTER), "/items/0"),
    "relative-json-pointer": (partial(_whole, f"(?:0|[1-9][0-9]*)(?:#|{_POINTER})"), "1/name"),
    "byte": (
        partial(_whole, "(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?"),
        "b250b2M=",
    ),
}
"""The test of each format, and an example of it."""


def has_format(text: str, name: str) -> bool:
    return FORMATS[name][0](text)
