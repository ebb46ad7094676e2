"""From any text to the names that Python, JSON and model providers take."""

import keyword
import re
import unicodedata
from functools import cache

from .terms import Names, digest

MAX_NAME = 120
MAX_PORTABLE = 48
"""Providers take 64 characters, and a client may put its own prefix before them."""

_HUMPS = re.compile(r"(?<=[a-z0-9])(?=[A-Z][a-z])|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_PORTABLE = re.compile("[A-Za-z][A-Za-z0-9_]*").fullmatch


def is_identifier(name: str) -> bool:
    """Whether Python takes a name as it is, and does not take it for a private one."""
    return (
        name.isidentifier()
        and name[0] != "_"
        and not keyword.iskeyword(name)
        and (name.isascii() or unicodedata.is_normalized("NFKC", name))
        and len(name) <= MAX_NAME + 40
    )


def is_portable(name: str) -> bool:
    return _PORTABLE(name) is not None and len(name) <= 64


def _words(text: str) -> list[str]:
    if text.isascii():
        return re.findall("[A-Za-z0-9]+", text[:MAX_NAME])
    text = unicodedata.normalize("NFKC", text)[:MAX_NAME]
    return "".join(c if c != "_" and f"a{c}".isidentifier() else " " for c in text).split()


def _identifier(name: str, stem: str) -> str:
    name = unicodedata.normalize("NFKC", name)
    name = name if name[:1].isidentifier() else stem + name
    return name.rstrip("_") + "_" * keyword.iskeyword(name)


def pascal(text: str) -> str:
    """A class's name. One that is fit already, such as `Air_Handler`, stays as it is."""
    if is_identifier(text) and not text[0].islower() and len(text) <= MAX_NAME:
        return text
    return _identifier("".join(word[0].upper() + word[1:] for word in _words(text)), "N")


def snake(text: str) -> str:
    return _identifier("_".join(_words(_HUMPS.sub("_", text))).lower(), "n_")


def portable(text: str) -> str:
    if not _PORTABLE(text):
        if not text.isascii():
            from anyascii import anyascii

            text = anyascii(text)
        text = "_".join(_words(text))
        text = text if text[:1].isalpha() else f"n_{text}".rstrip("_")
    return shortened(text, 64)


def shortened(name: str, limit: int = MAX_PORTABLE) -> str:
    """A name within a limit, kept unique by a hash of what was cut."""
    return name if len(name) <= limit else f"{name[: limit - 7].rstrip('_')}_{digest(name, 3)}"


@cache
def default_names(name: str) -> Names:
    """The names of a term whose JSON name meets no other's."""
    return Names(name, snake(name), portable(name))
