"""JSON and YAML as trees of plain values, with no digit lost and no key overwritten."""

import json
import re
from collections.abc import Iterator
from typing import NoReturn

from ..errors import InputError, refusal
from ..values.forms import Json, Unquoted
from ..values.natives import exact_number
from .text import MAX_DEPTH, place_at, too_deep

MAX_ALIASED = 1_000_000
"""How many values the aliases of a YAML file may repeat, in all."""

_NULLS = ("", "~", "null", "Null", "NULL")


class Located(dict[str, Json]):
    """A YAML mapping that knows the line of each of its keys."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: dict[str, int] = {}


def parse_json(text: str, place: object, first_line: int = 1) -> Json:
    try:
        tree: Json = _decode(text)
        if "\\u" in text and re.search(r"\\u[dD][89a-fA-F]", text):
            json.dumps(tree, ensure_ascii=False, default=str).encode()
        if text.count("[") + text.count("{") <= MAX_DEPTH or not _is_deep(tree):
            return tree
    except json.JSONDecodeError as error:
        if not text.strip():
            raise refusal("empty", place, "this file is empty") from None
        where = place_at(place, text, error.pos, first_line)
        raise refusal("syntax", where, _cause(error)) from None
    except (RecursionError, ValueError, ArithmeticError):
        pass
    raise _fault(text, place, first_line)


def parse_json_lines(text: str, place: object) -> list[Json]:
    if re.match(r"\s*+[\[{][ \t]*+[\r\n]", text):  # No line of JSON Lines is a lone bracket.
        return [parse_json(text, place)]
    lines = enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), start=1)
    return [parse_json(line, place, number) for number, line in lines if line.strip()]


def _cause(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos : error.pos + 20]
    if rest.startswith(("//", "/*", "#")):
        return "JSON has no comments"
    if rest.startswith("```"):
        return "this is a Markdown fence, and not JSON"
    if rest.startswith(("]", "}")) and error.doc[: error.pos].rstrip().endswith(","):
        return "JSON allows no comma after the last item"
    if error.msg == "Extra data":
        return "more follows the first value, which only a .jsonl file allows, one to a line"
    found = repr(rest.partition("\n")[0] or "\n") if rest else "the end"
    return f"{error.msg.removesuffix(' at')} at {found}"


def _unique(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        raise ValueError("a key is repeated")
    return mapping


def _no_constant(name: str) -> NoReturn:
    raise ValueError(name)


_decode = json.JSONDecoder(
    parse_float=exact_number, parse_constant=_no_constant, object_pairs_hook=_unique
).decode


def _is_deep(tree: Json) -> bool:
    level = [tree]
    for _ in range(MAX_DEPTH):
        level = [
            child
            for parent in level
            if isinstance(parent, (dict, list))
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if type(child) is not str
        ]
    return any(isinstance(parent, (dict, list)) and parent for parent in level)


def _fault(text: str, place: object, first_line: int) -> InputError:
    """Find the fault that the decoder met, since it tells the place of bad syntax alone."""
    keys: list[set[str]] = []

    def at(token: re.Match[str]) -> str:
        return place_at(place, text, token.start(), first_line)

    for token in re.finditer(r'("(?:[^"\\]++|\\.)*+")(\s*+:)?|[\[\]{}]|[\w.+-]+', text):
        word = token[1] or token[0]
        if word in "[{":
            keys.append(set())
            if len(keys) > MAX_DEPTH:
                return too_deep(at(token))
        elif word in "]}":
            keys.pop()
        elif word in ("NaN", "Infinity", "-Infinity"):
            return refusal("syntax", at(token), f"{word} is not JSON")
        else:
            try:
                value = str(_decode(word))
                value.encode()
            except UnicodeEncodeError:
                return refusal("syntax", at(token), "a string holds half of a surrogate pair")
            except (ValueError, ArithmeticError):
                return refusal("too-large", at(token), "a number has more than 4,000 digits")
            if token[2]:
                if value in keys[-1]:
                    return _repeated(value, at(token))
                keys[-1].add(value)
    return too_deep(place)


def resolved(tree: Json) -> Json:
    """A tree with each `Unquoted` scalar as what it means by itself."""
    if isinstance(tree, dict):
        return {key: resolved(value) for key, value in tree.items()}
    if isinstance(tree, list):
        return [resolved(item) for item in tree]
    return tree.resolved() if isinstance(tree, Unquoted) else tree


def parse_yaml(text: str, place: object, *, resolve: bool = True) -> list[Json]:
    """The documents of a YAML stream. Unless `resolve`, bare scalars stay `Unquoted`."""
    import yaml

    try:
        return _Composer(yaml.parse(text, yaml.CSafeLoader), place, resolve).documents()
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        where = f"{place}:{mark.line + 1}:{mark.column + 1}" if mark else place
        if "nesting depth" in (error.problem or ""):  # The scanner runs ahead of our own count.
            raise too_deep(where) from None
        lines = text.splitlines()[max(mark.line - 1, 0) : mark.line + 1] if mark else []
        fix = next((fix for slip, fix in _SLIPS for each in lines if re.search(slip, each)), "")
        raise refusal("syntax", where, error.problem or "this is not YAML", fix) from None
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        raise refusal("syntax", f"{place}:{line}", str(error).partition("\n")[0]) from None


_SLIPS = (
    (r"^ *\t", "indent with spaces: YAML takes no tabs there"),
    (r"^\s*```", "take out the lines of backticks, which belong to Markdown"),
    (r"(?:^ *|:)[\xa0\u3000]", "a no-break or wide space stands here or above: type a plain one"),
)
"""What the parser's own words do not tell of the line at which it stops, or of the one before."""


class _Composer:
    """Builds trees from YAML's events, which is where lines and limits can be known."""

    def __init__(self, events: Iterator[object], place: object, resolve: bool) -> None:
        import yaml

        self._yaml = yaml
        self._events = events
        self._place = place
        self._resolve = resolve
        self._anchors: dict[str, tuple[Json, int, int]] = {}
        """The value of each anchor, with its size and its height."""
        self._size = self._aliased = self._deepest = 0

    def documents(self) -> list[Json]:
        starts = (each for each in self._events if isinstance(each, self._yaml.DocumentStartEvent))
        return [self._node(next(self._events), 0) for _ in starts]

    def _node(self, event: object, depth: int) -> Json:
        import yaml

        assert isinstance(event, yaml.NodeEvent)
        if depth > MAX_DEPTH:
            raise too_deep(self._at(event))
        before, deepest = self._size, self._deepest
        self._size += 1
        if not isinstance(event, yaml.AliasEvent):
            self._deepest = depth
        if isinstance(event, yaml.ScalarEvent):
            value: Json = self._scalar(event.value, bare=not event.style and not event.tag)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._node(each, depth + 1) for each in self._until(yaml.SequenceEndEvent)]
        elif isinstance(event, yaml.MappingStartEvent):
            value = self._mapping(depth)
        else:
            return self._alias(event.anchor or "", depth, self._at(event))
        if event.anchor:
            self._anchors[event.anchor] = value, self._size - before, self._deepest - depth
        self._deepest = max(self._deepest, deepest)
        return value

    def _scalar(self, text: str, *, bare: bool) -> Json:
        if not bare:
            return text
        if text in _NULLS:
            return None
        return Unquoted(text).resolved() if self._resolve else Unquoted(text)

    def _mapping(self, depth: int) -> Located:
        import yaml

        mapping, merged = Located(), list[Json]()
        for event in self._until(yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise refusal("syntax", self._at(event), "a key must be plain text")
            key, value = event.value, self._node(next(self._events), depth + 1)
            if key == "<<" and not event.style:
                merged += value if isinstance(value, list) else [value]
            elif key in mapping:
                raise _repeated(key, self._at(event))
            else:
                mapping[key], mapping.lines[key] = value, _line(event)
        for other in merged:
            if not isinstance(other, dict):
                raise refusal("syntax", self._place, "`<<` takes mappings")
            mapping.update({key: other[key] for key in other if key not in mapping})
        return mapping

    def _alias(self, anchor: str, depth: int, place: str) -> Json:
        if anchor not in self._anchors:
            raise refusal("syntax", place, f"no anchor `{anchor}` ends before this alias")
        value, size, height = self._anchors[anchor]
        self._deepest = max(self._deepest, depth + height)
        if self._deepest > MAX_DEPTH:
            raise too_deep(place)
        self._size += size
        self._aliased += size
        if self._aliased > MAX_ALIASED:
            raise refusal("too-large", place, f"aliases repeat more than {MAX_ALIASED:,} values")
        return value

    def _until(self, end: type) -> Iterator[object]:
        while not isinstance(event := next(self._events), end):
            yield event

    def _at(self, event: object) -> str:
        return f"{self._place}:{_line(event)}"


def _line(event: object) -> int:
    return int(getattr(getattr(event, "start_mark", None), "line", 0)) + 1


def _repeated(key: str, place: object) -> InputError:
    fix = "give it once, with a list if it has several values"
    return refusal("repeated-key", place, f"the key `{key}` appears twice in one object", fix)
