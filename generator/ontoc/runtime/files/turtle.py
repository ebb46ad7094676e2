"""Turtle, TriG, N-Triples and N-Quads, with the guards that their native parser lacks."""

import re
from array import array
from collections.abc import Iterable, Iterator
from itertools import accumulate
from mmap import ACCESS_READ, mmap
from typing import BinaryIO

from pyoxigraph import Quad, RdfFormat, parse

from ..errors import InputError, refusal
from .text import MAX_DEPTH, place_at, too_deep

_PIECE = 1 << 20
_STEPS = bytes.maketrans(b"[({})]", b"\x01\x01\x01\xff\xff\xff")
_NO_BRACKETS = bytes(set(range(256)) - set(b"[({})]"))
_TOKEN = (
    rb"(<<|[\[({})\]])|<[^>]*+|#[^\r\n]*+|\\."
    rb'|"""(?:[^"\\]++|\\.|"(?!""))*+"{0,3}|"(?:[^"\\]++|\\.)*+"?'
    rb"|'''(?:[^'\\]++|\\.|'(?!''))*+'{0,3}|'(?:[^'\\]++|\\.)*+'?"
)
"""A bracket, or something that may hold brackets as mere text."""
_NODE = r"(?:<[^>]*+>|_:[^\s<]++)"
_LITERAL = r'"(?:[^"\\]|\\.)*+"(?:\^\^<[^>]*+>|@[\w-]++)?'
_QUAD = rf"\s*{_NODE}\s*{_NODE}\s*(?:{_NODE}|{_LITERAL})\s*(?:<[^>]*+>|_:\S+)\s*\."
_TOLERATED = r"Invalid IRI code point '[#%\[\]]'|percent encoding|subtag|Invalid character '[^ ]'"


def parse_turtle(data: bytes, base: str, place: object) -> Iterator[Quad]:
    """The statements in UTF-8. It raises `SyntaxError`, and leaves IRIs unchecked."""
    if _may_be_deep([data]):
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


def refuse_deep(file: BinaryIO, place: object) -> None:
    """Guard a file that is parsed piece by piece. It is read from where it stands, and put back."""
    start = file.tell()
    if _may_be_deep(iter(lambda: file.read(_PIECE) + file.readline(), b"")):
        with mmap(file.fileno(), 0, access=ACCESS_READ) as data:
            _refuse_deep(data, place)
    file.seek(start)


def _may_be_deep(pieces: Iterable[bytes]) -> bool:
    """Counting brackets with those inside strings is quick, and nearly always clears a text."""
    depths, depth = {0}, 0
    for piece in pieces:
        steps = array("b", piece.translate(_STEPS, _NO_BRACKETS))
        depths.update(accumulate(steps, initial=depth))
        if max(depths) - min(depths) > MAX_DEPTH or b"<<" in piece:
            return True
        depth += sum(steps)
    return False


def _refuse_deep(data: bytes | mmap, place: object) -> None:
    depth = 0
    for token in re.finditer(_TOKEN, data, re.DOTALL):
        depth += 0 if not token[1] else 1 if token[1] in b"[({" else -1
        if depth > MAX_DEPTH or token[1] == b"<<":
            break
    else:
        return
    before = data[: token.start()].decode("utf-8-sig", "replace")
    where = place_at(place, before, len(before))
    if depth > MAX_DEPTH:
        raise too_deep(where)
    # Nested deeply, these overflow the parser's stack.
    raise refusal("wrong-kind", where, "triple terms belong to RDF 1.2, and are not read")
