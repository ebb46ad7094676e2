"""ECMAScript's patterns, as JSON Schema and LinkML write them, for the linear-time engine."""

import re
from functools import cache

from ..runtime.values.facets import matcher
from . import assertions as a
from .facets import Unreadable

_SPACE = r"\t-\r \xA0\x{1680}\x{2000}-\x{200A}\x{2028}\x{2029}\x{202F}\x{205F}\x{3000}\x{FEFF}"
_CLASSES = {"d": "0-9", "w": "0-9A-Za-z_", "s": _SPACE}
_ESCAPE = (
    r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\[pPu]\{[^}]*\}|\\u\w{4}|\\x\w\w|\\c[A-Za-z]|\\."
)
_TOKEN = re.compile(rf"{_ESCAPE}|\[(?:\\.|[^\]\\])*\]|\{{[0-9]+(?:,[0-9]*)?\}}|.", re.DOTALL)
_IN_CLASS = re.compile(rf"({_ESCAPE}|.)(?:-({_ESCAPE}|.))?", re.DOTALL)
_OUTSIDE = {
    "{": r"\{",
    "}": r"\}",
    "]": r"\]",
    "[]": r"[^\s\S]",
    "[^]": r"[\s\S]",
    r"\b": r"(?-u:\b)",
    r"\Z": r"\z",
}


@cache
def linear(regex: str) -> str:
    """A pattern in the engine's own syntax. It raises `Unreadable` if there is none."""
    from pydantic_core import SchemaError

    try:
        translated = "".join(map(_token, _TOKEN.findall(regex)))
        matcher(translated)
    except (SchemaError, ValueError) as error:
        cause = str(error).strip().rpartition("\n")[2].strip().removeprefix("error: ")
        raise Unreadable(cause) from None
    return translated


def is_well_formed(regex: str) -> bool:
    """Whether a pattern's brackets and repeats make sense, whatever it needs to run."""
    plain = re.sub(r"\\[pPu]\{[^}]*\}|\\k<\w+>|\\.", "x", regex, flags=re.DOTALL)
    plain = re.sub(r"\(\?(?:<?[=!]|P?<\w+>)", "(?:", re.sub(r"\[[^\]]*\]", "x", plain))
    try:
        re.compile(plain)
    except (re.error, OverflowError, RecursionError):
        return False
    return True


def searching(regex: str) -> a.Assertion:
    """That a search succeeds. Look-aheads at the very start become searches of their own."""
    tokens, depth, end = _TOKEN.findall(regex), 0, 0
    for index, token in enumerate(tokens):
        depth += (token == "(") - (token == ")")
        end = end or (index if token == ")" and not depth else 0)
        if token == "|" and not depth:
            end = 0
            break
    if not (end and regex.startswith(("^(?=", "^(?!"))) or tokens[end + 1 : end + 2] in (
        ["?"],
        ["*"],
    ):
        linear(regex)
        return a.Matches(regex)
    ahead = searching(f"^(?:{''.join(tokens[4:end])})")
    if regex[3] == "!":
        ahead = a.Fails(a.every([a.Typed(("string",)), ahead]))
    return a.every([ahead, searching("^" + "".join(tokens[end + 1 :]))])


def _token(token: str) -> str:
    if token in _OUTSIDE:
        return _OUTSIDE[token]
    if token[0] == "[" and len(token) > 1:
        negated = token[1] == "^"
        items = _IN_CLASS.findall(token[1 + negated : -1])
        return f"[{'^' * negated}{''.join(_range(*item) for item in items)}]"
    return _escape(token) if token[0] == "\\" else token


def _range(first: str, last: str) -> str:
    ends = [_member(each) for each in (first, last) if each]
    # Beside a class such as `\w`, a hyphen stands for itself.
    return (r"\-" if any(end.startswith(("[", r"\p", r"\P")) for end in ends) else "-").join(ends)


def _member(token: str) -> str:
    if token[0] == "\\":
        return r"\x08" if token == r"\b" else _escape(token)
    return "\\" + token if token in "[&~-^" else token


def _escape(token: str) -> str:
    letter = token[1:2]
    if letter.lower() in _CLASSES:
        return f"[{'^' * letter.isupper()}{_CLASSES[letter.lower()]}]"
    if letter == "c" and len(token) == 3:
        return f"\\x{ord(token[2]) % 32:02X}"
    if letter == "u" and len(token) == 12 and "{" not in token:
        return bytes.fromhex(token[2:6] + token[8:]).decode("utf-16-be")
    if letter == "0":
        return r"\x00"
    return letter if letter in ("<", ">") or not letter.isascii() else token
