"""The lines of an OBO file: stanzas of clauses, each a tag and a value."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ...runtime.errors import suggestion
from .structure import Malformed

HEADER = ""
KINDS = ("Term", "Typedef", "Instance")

_QUOTED = r'"(?:[^"\\]++|\\.)*+"'
_WORD = re.compile(rf"{_QUOTED}|(?:[^\s\\]++|\\.)++")
_STRING = re.compile(_QUOTED)
_QUALIFIER = re.compile(rf'([^\s=,{{}}"]++)\s*+=\s*+({_QUOTED}|[^\s,{{}}"]*+)')
_QUALIFIERS = rf"\{{(?:\s*+{_QUALIFIER.pattern}\s*+,?)++\s*+\}}"
_ENDING = re.compile(rf"\\.|(?P<end>(?<!\S)(?:(?P<qualifiers>{_QUALIFIERS})\s*+(?:!|$)|!))")
_ENDING_AFTER_STRINGS = re.compile(f"{_QUOTED}|{_ENDING.pattern}")
_FREE_TEXT = frozenset(("name", "comment", "remark", "owl-axioms"))
_ESCAPES = {"n": "\n", "t": "\t", "W": " "}
_NONE: Mapping[str, str] = {}


class Clause(NamedTuple):
    tag: str
    value: str
    """As it is written, without its qualifiers and its comment."""
    qualifiers: Mapping[str, str]
    line: int

    def words(self, least: int, most: int | None = None) -> list[str]:
        """The words of the value. A quoted one keeps its quotes."""
        words: list[str] = _WORD.findall(self.value)
        if not least <= len(words) <= (most or len(words)):
            count = f"{least}" if least == most else f"{least} to {most}" if most else f"{least}+"
            raise Malformed(self.line, f"`{self.tag}` takes {count} value(s), and has {len(words)}")
        return words

    def quoted(self) -> tuple[str, str]:
        """The text in quotes that the value starts with, and what follows it."""
        string = _STRING.match(self.value)
        if not string:
            raise Malformed(self.line, f"`{self.tag}` takes a text between two quotes")
        return unescaped(string[0][1:-1]), self.value[string.end() :].lstrip()

    def flag(self) -> bool:
        if self.value.lower() not in ("true", "false"):
            raise Malformed(self.line, f"`{self.tag}` takes true or false")
        return self.value.lower() == "true"


class Stanza(NamedTuple):
    kind: str
    clauses: list[Clause]
    line: int

    def all(self, tag: str) -> list[Clause]:
        return [clause for clause in self.clauses if clause.tag == tag]

    def id(self) -> str:
        if len(ids := self.all("id")) != 1:
            line = ids[1].line if ids else self.line
            raise Malformed(line, f"a [{self.kind}] needs one `id`, and this has {len(ids)}")
        return ids[0].words(1, 1)[0]


def parse_stanzas(text: str) -> list[Stanza]:
    """The header, and then each stanza."""
    clauses: list[Clause] = []
    stanzas = [Stanza(HEADER, clauses, 1)]
    tags: dict[str, str] = {}
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        line = line.strip()
        if not line or line[0] in "!#":
            continue
        if line[0] == "[":
            kind = line.partition("!")[0].rstrip()[1:].removesuffix("]")
            if kind not in KINDS:
                raise Malformed(number, f"OBO has no stanza `{line[:60]}`", suggestion(kind, KINDS))
            clauses = []
            stanzas.append(Stanza(kind, clauses, number))
            continue
        tag, colon, value = line.partition(":")
        if not colon or tag not in tags:
            if not colon or not re.fullmatch(r"[\w.-]+ *", tag):
                raise Malformed(number, f"expected `tag: value`, and found `{line[:60]}`")
            tags[tag] = tag.rstrip()
        tag, qualifiers = tags[tag], _NONE
        if "!" in value or "{" in value:
            value, qualifiers = _without_ending(tag, value)
        clauses.append(Clause(tag, value.strip(), qualifiers, number))
    return stanzas


def unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), text)


def unquoted(word: str) -> str:
    return unescaped(word[1:-1] if word.startswith('"') else word)


def _without_ending(tag: str, value: str) -> tuple[str, Mapping[str, str]]:
    if tag != "owl-axioms":
        for found in (_ENDING if tag in _FREE_TEXT else _ENDING_AFTER_STRINGS).finditer(value):
            if found["end"]:
                pairs = _QUALIFIER.findall(found["qualifiers"] or "")
                return value[: found.start()], {key: unquoted(text) for key, text in pairs}
    return value, _NONE
