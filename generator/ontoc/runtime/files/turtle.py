"""Turtle, TriG, N-Triples and N-Quads, with the guards that their native parser lacks."""

import re
from array import array
from collections.abc import Iterator
from itertools import accumulate

from pyoxigraph import Quad, RdfFormat, parse

from ..errors import InputError, refusal
from .text import MAX_DEPTH, place_at, too_deep

_STEPS = bytes.maketrans(b"[({})]", b"\x01\x01\x01\xff\xff\xff")
_NO_BRACKETS = bytes(set(range(256)) - set(b"[({})]"))
_TOKEN = (
    r"(<<|[\[({})\]])|<[^>]*+|#[^\r\n]*+|\\."
    r'|"""(?:[^"\\]++|\\.|"(?!""))*+"{0,3}|"(?:[^"\\]++|\\.)*+"?'
    r"|'''(?:[^'\\]++|\\.|'(?!''))*+'{0,3}|'(?:[^'\\]++|\\.)*+'?"
)
"""A bracket, or something that may hold brackets as mere text."""
_NODE = r"(?:<[^>]*+>|_:[^\s<]++)"
_LITERAL = r'"(?:[^"\\]|\\.)*+"(?:\^\^<[^>]*+>|@[\w-]++)?'
_QUAD = rf"\s*{_NODE}\s*{_NODE}\s*(?:{_NODE}|{_LITERAL})\s*(?:<[^>]*+>|_:\S+)\s*\."
_TOLERATED = r"Invalid IRI code point '[#%\[\]]'|percent encoding|subtag|Invalid character '[^ ]'"


def parse_turtle(data: bytes, base: str, place: object) -> Iterator[Quad]:
    """The statements in UTF-8. It raises `SyntaxError`, and leaves IRIs unchecked."""
    _refuse_deep(data, place)
    try:
        yield from parse(data, RdfFormat.TRIG, base_iri=base, lenient=True)
    except SyntaxError as error:
        # TriG includes Turtle and N-Triples. Only a fourth term tells N-Quads from it.
        text, before = data.decode(), (error.lineno or 1) - 1
        rest = re.split(r"\r\n?|\n", text, maxsplit=before)[-1] if before else text
        if not re.match(_QUAD, rest):
            raise
        yield from parse("\n" * before + rest, RdfFormat.N_QUADS, lenient=True)


def turtle_error(error: SyntaxError, text: str, base: str, place: object) -> InputError:
    """The first real fault. Unchecked, an open quote or `<` is noticed only lines later."""
    strict = _first_error(text, base)
    if strict and (strict.lineno or 0) <= (error.lineno or len(text)):
        line = re.split(r"\r\n?|\n", text, maxsplit=strict.lineno or 1)[(strict.lineno or 1) - 1]
        if not error.lineno or not re.match(_QUAD, line):
            error = strict
    if error.lineno:
        return refusal("syntax", f"{place}:{error.lineno}:{error.offset}", cause_of(error))
    offset = text.find(f"{(error.text or '').rpartition('/')[2]}>")
    return refusal("syntax", place_at(place, text, offset) if offset >= 0 else place, error.msg)


def cause_of(error: SyntaxError) -> str:
    """The parser's message, without its place."""
    return re.sub(r"^Parser error (?:at|between) .*?\d: ", "", str(error.msg))[:300]


def _first_error(text: str, base: str) -> SyntaxError | None:
    try:
        for _ in parse(text, RdfFormat.TRIG, base_iri=base):
            pass
    except SyntaxError as error:
        return None if re.search(_TOLERATED, error.msg) else error
    return None


def _refuse_deep(data: bytes, place: object) -> None:
    # Counting brackets with those inside strings is quick, and nearly always clears the text.
    steps = array("b", data.translate(_STEPS, _NO_BRACKETS))
    depths = {0, *accumulate(steps)}
    if max(depths) - min(depths) <= MAX_DEPTH and b"<<" not in data:
        return
    text, depth = data.decode(), 0
    for token in re.finditer(_TOKEN, text, re.DOTALL):
        if token[1] == "<<":  # Nested deeply, these overflow the parser's stack.
            cause = "triple terms belong to RDF 1.2, and are not read"
            raise refusal("wrong-kind", place_at(place, text, token.start()), cause)
        if token[1]:
            depth += 1 if token[1] in "[({" else -1
            if depth > MAX_DEPTH:
                raise too_deep(place_at(place, text, token.start()))
