"""An expression's text as a Python syntax tree of a bounded size, and its constants."""

import ast
import re
import warnings
from collections.abc import Iterator
from decimal import Decimal
from keyword import iskeyword

from ..runtime.rules import reader
from ..runtime.values import iris
from ..runtime.values.datatypes import BUILTINS
from ..runtime.values.terms import Literal
from .tree import BOOLEAN, INTEGER, NUMBER, TEXT, Constant, Fault, Kind, Type, forbidden, mistyped

MAX_LENGTH = 4_000
MAX_DEPTH = 40

WRITTEN: dict[Kind, str] = {
    "date": iris.DATE,
    "datetime": iris.DATE_TIME,
    "time": iris.TIME,
    "duration": iris.DURATION,
}
"""The kinds whose constants are written as `date("2024-02-29")`."""

TEST_FOR_NONE = "test a field with `is None` or `is not None`"

_CONSTRUCTS: dict[type[ast.AST], tuple[str, str]] = {
    ast.Lambda: ("`lambda` here", "it serves only as the `key` of sorted, min or max"),
    ast.NamedExpr: ("`:=`", "compare with ==, or write the expression out twice"),
    ast.JoinedStr: ("an f-string", "join texts with +"),
    ast.Dict: ("a dict", "choose with `a if test else b`"),
    ast.DictComp: ("a dict", "use a list or a set"),
    ast.Starred: ("`*` before a value", "give the list itself"),
}


class Source:
    """The text of one expression, which may run over several lines."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise Fault("too-large", f"it has more than {MAX_LENGTH:,} characters", _SPLIT)
        self._text = f"({text}\n)"
        try:
            with warnings.catch_warnings(action="ignore"):  # Of `"\d"`, which means itself.
                self.tree = ast.parse(self._text, mode="eval").body
        except (SyntaxError, ValueError) as error:
            cause = error.msg if isinstance(error, SyntaxError) else str(error)
            raise Fault("rule-syntax", cause, _repair(text, cause)) from None
        except (RecursionError, MemoryError):
            raise _too_deep() from None
        level: list[ast.AST] = [self.tree]
        for _ in range(MAX_DEPTH):
            level = [child for parent in level for child in ast.iter_child_nodes(parent)]
        if level:
            raise _too_deep()

    def constant(self, node: ast.Constant) -> Constant:
        match node.value:
            case bool(truth):
                return Constant(BOOLEAN, truth)
            case int(whole) if whole.bit_length() < 1_000:
                return Constant(INTEGER, whole)
            case int() | float():
                digits = ast.get_source_segment(self._text, node) or ""
                if isinstance(node.value, int) or not -300 < _exponent(digits) < 300:
                    raise Fault("too-large", "a number has more than 300 digits", "scale it")
                return Constant(NUMBER, Decimal(digits))
            case str(text) if text.encode(errors="replace").decode() == text:
                return Constant(TEXT, text)
            case None:
                raise forbidden("None as a value", TEST_FOR_NONE)
            case _:
                raise forbidden(f"the constant {node.value!a:.40}")


def _repair(text: str, cause: str) -> str:
    """How to mend the usual slips of syntax."""
    code = re.sub(r"\"[^\"]*\"|'[^']*'", "", text)
    if "character" in cause:
        return "use plain quotes and spaces"
    if word := next(filter(iskeyword, re.findall(r"\.(\w+)", code)), None):
        return f"`{word}` is a word of Python's, so the field is called {word}_"
    if re.search(r"&&|\|\||!(?!=)|\b(?:AND|OR|NOT)\b", code):
        return "write `and`, `or` and `not`"
    return "write one Python expression; in a [list], quote each that holds a comma"


def _exponent(digits: str) -> int:
    return Decimal(digits).adjusted() if len(digits.lower().partition("e")[2]) < 6 else 300


_SPLIT = "split it into several rules"


def _too_deep() -> Fault:
    return Fault("too-deep", f"it nests more than {MAX_DEPTH} levels deep", _SPLIT)


def timed_constant(kind: Kind, text: str) -> Constant:
    value = getattr(reader, f"to_{kind}")(Literal(text, WRITTEN[kind]))
    if value is None:
        example = BUILTINS[WRITTEN[kind]].example
        raise mistyped(f"{text!r:.60} is not {Type(kind)}", f'write {kind}("{example}")')
    return Constant(Type(kind), text if kind == "duration" else value.isoformat())


def refused(node: ast.AST) -> Fault:
    what, fix = _CONSTRUCTS.get(type(node), (f"`{ast.unparse(node):.60}`", ""))
    return forbidden(what, fix)


def pieces(sentence: str) -> Iterator[tuple[bool, str]]:
    """A sentence's plain text and its expressions, which stand in braces and use self or it."""
    for index, piece in enumerate(re.split(r"\{([^{}]*\b(?:self|it)[.)][^{}]*)\}", sentence)):
        if piece:
            yield index % 2 == 1, piece
