"""ECMAScript's patterns, as JSON Schema and LinkML write them, for the linear-time engine."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate

from ..runtime.values.facets import matcher
from . import assertions as a
from .facets import Unreadable

_SPACE = r"\t-\r \xA0\x{1680}\x{2000}-\x{200A}\x{2028}\x{2029}\x{202F}\x{205F}\x{3000}\x{FEFF}"
_CLASSES = {"d": "0-9", "w": "0-9A-Za-z_", "s": _SPACE}
_ESCAPE = (
    r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\[pPu]\{[^}]*\}|\\u\w{4}|\\x\w\w|\\c[A-Za-z]"
    r"|\\[1-9][0-9]*|\\."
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
    """That a search succeeds. A look-ahead at a fixed place becomes a search of its own."""
    tokens = _TOKEN.findall(regex)
    start = next((n for n, token in enumerate(tokens) if token == "("), 0)
    opening, end = "".join(tokens[start : start + 3]), _closing(tokens, start)
    if (
        opening not in ("(?=", "(?!")
        or not _ends_at_one_place(tokens[:start])
        or "".join(tokens[end + 1 : end + 2]).startswith(("?", "*", "{"))
        or "|" in _outermost(tokens)
    ):
        linear(regex)
        return a.Matches(regex)
    before = "".join(tokens[:start])
    ahead = searching(f"{before}(?:{''.join(tokens[start + 3 : end])})")
    if opening == "(?!":
        ahead = a.Fails(a.every([a.Typed(("string",)), ahead]))
    return a.every([ahead, searching(before + "".join(tokens[end + 1 :]))])


def widened(regex: str) -> a.Assertion:
    """A search that succeeds wherever this one would, with no look-around or back-reference."""
    tokens = _TOKEN.findall(regex)
    groups = [
        n for n, token in enumerate(tokens) if token == "(" and tokens[n + 1 : n + 2] != ["?"]
    ]

    def without(index: int, end: int, *, copies: bool) -> Iterator[str]:
        while index < end:
            token = tokens[index]
            if "".join(tokens[index : index + 4]).startswith(("(?=", "(?!", "(?<=", "(?<!")):
                index, token = _closing(tokens, index), "(?:)"
            elif re.fullmatch(r"\\[1-9][0-9]*", token):
                # It repeats something that its group could match.
                start = (
                    groups[int(token[1:]) - 1] if copies and int(token[1:]) <= len(groups) else -1
                )
                copy = without(start, _closing(tokens, start) + 1, copies=False)
                token = f"(?:{''.join(copy)}?)" if start >= 0 else r"(?:[\s\S]*)"
            yield token
            index += 1

    try:
        return searching("".join(without(0, len(tokens), copies=True)))
    except (Unreadable, IndexError):
        return a.ALWAYS


def _closing(tokens: list[str], start: int) -> int:
    depths = accumulate((token == "(") - (token == ")") for token in tokens[start:])
    return next((n for n, depth in enumerate(depths, start) if not depth), len(tokens))


def _outermost(tokens: list[str]) -> list[str]:
    depths = accumulate((token == "(") - (token == ")") for token in tokens)
    return [token for token, depth in zip(tokens, depths, strict=True) if not depth]


def _ends_at_one_place(tokens: list[str]) -> bool:
    """Whether the start of a pattern can match a text in one way alone."""
    for index, token in enumerate(tokens[1:], start=1):
        if token in ("*", "+", "|") or (token[0] == "{" and "," in token):
            return False
        if token == "?":  # The character after an optional one has to tell whether that is there.
            following, then = ([*tokens[index + 1 : index + 3], "", ""])[:2]
            plain = len(following) == 1 and following not in ".?" and then[:1] not in ("?", "{")
            if (
                not plain
                or tokens[index - 1][0] == "{"
                or matcher(linear(tokens[index - 1]))(following)
            ):
                return False
    return tokens[:1] == ["^"]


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
