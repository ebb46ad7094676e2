"""The tokens that the functional and Manchester syntaxes share."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from ...runtime.errors import refusal
from ...runtime.files.text import place_at
from ...runtime.values.terms import Literal
from .structure import PLAIN, STANDARD_PREFIXES, Malformed, expanded, literal, resolved

END = ""
_TOKEN = re.compile(
    r"(?:\s++|#[^\r\n]*+)*+"
    r'("(?:[^"\\]++|\\.)*+"|<(?![=\d"+-])[^<>\s]*+>|\^\^|[<>]=|(?:[^\s(){}\[\],=<>"^\\]++|\\.)++|.|\Z)',
    re.DOTALL,
)
_PUNCTUATION = frozenset((*'(){}[],=<>"^\\', "^^", "<=", ">=", END))


class Tokens:
    """A cursor over a text. A place in it is the number of a token."""

    def __init__(self, text: str, base: str) -> None:
        self._text = text
        self._base = base
        self._names: dict[str, str] = {}
        self.all: list[str] = [*_TOKEN.findall(text), END, END]
        self.at = 0
        self.prefixes = dict(STANDARD_PREFIXES)

    @contextmanager
    def placing(self, place: object) -> Iterator[None]:
        """Give what is `Malformed` its file, line and column."""
        try:
            yield
        except Malformed as fault:
            token = next(islice(_TOKEN.finditer(self._text), fault.at, None), None)
            offset = min(token.start(1) if token else len(self._text), len(self._text.rstrip()))
            where = place_at(place, self._text, offset)
            raise refusal(fault.code, where, fault.cause, fault.fix) from None

    def peek(self, ahead: int = 0) -> str:
        return self.all[self.at + ahead]

    def take(self) -> str:
        token = self.all[self.at]
        self.at += token != END
        return token

    def accept(self, token: str) -> bool:
        found = self.all[self.at] == token
        self.at += found
        return found

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise self.unexpected(f"`{token}`")

    def unexpected(self, expected: str, fix: str = "") -> Malformed:
        token = self.peek()
        found = {
            END: "the end of the file",
            '"': "a quote that is never closed",
            "<": "a `<` that starts no IRI",
        }.get(token, f"`{token[:60]}`")
        return Malformed(self.at, f"expected {expected}, and found {found}", fix)

    def is_name(self) -> bool:
        token = self.all[self.at]
        return token not in _PUNCTUATION and token[0] not in '"@'

    def prefix(self, separator: str = "") -> None:
        """Read a prefix and its namespace."""
        if not self.peek().endswith(":"):
            raise self.unexpected("a prefix that ends in `:`")
        name = self.take()[:-1]
        if separator:
            self.expect(separator)
        if not self.peek().startswith("<"):
            raise self.unexpected("an IRI in angle brackets")
        self.prefixes[name] = self.name()
        self._names.clear()

    def name(self) -> str:
        """Read an IRI, full or abbreviated, or an anonymous individual."""
        if not self.is_name():
            raise self.unexpected("a name")
        self.at += 1
        return self.name_at(self.at - 1)

    def name_at(self, at: int) -> str:
        token = self.all[at]
        if token not in self._names:
            if token[0] == "<":
                self._names[token] = resolved(token[1:-1], self._base, at)
            elif token.startswith("_:"):
                self._names[token] = token
            else:
                self._names[token] = expanded(token.replace("\\", ""), self.prefixes, at)
        return self._names[token]

    def is_quoted(self) -> bool:
        token = self.all[self.at]
        return token[:1] == '"' and len(token) > 1

    def quoted(self) -> Literal:
        at, text = self.at, self.take()[1:-1]
        if "\\" in text:
            text = re.sub(r'\\(["\\])', r"\1", text)
        datatype = self.name() if self.accept("^^") else None
        language = self.take()[1:] if not datatype and self.peek().startswith("@") else None
        if datatype == PLAIN and "@" in text:
            text, _, language = text.rpartition("@")
        return literal(text, datatype, language, at)
