"""JSON and YAML as trees of plain values, with no digit lost and no key overwritten."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import NoReturn

from ..errors import InputError, refusal
from ..values.forms import Json, Unquoted
from ..values.natives import exact_number
from .text import MAX_DEPTH

MAX_ALIASED = 1_000_000
"""How many values the aliases of a YAML file may repeat, in all."""

_NULLS = ("", "~", "null", "Null", "NULL")


class Located(dict[str, Json]):
    """A YAML mapping that knows the line of each of its keys."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: dict[str, int] = {}


def parse_json(text: str, place: object, first_line: int = 1) -> Json:
    def unique(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
        mapping = dict(pairs)
        if len(mapping) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            raise _repeated(key, place)
        return mapping

    def constant(name: str) -> NoReturn:
        raise json.JSONDecodeError(f"{name} is not JSON", text, text.find(name))

    try:
        tree: Json = json.loads(
            text, parse_float=exact_number, parse_constant=constant, object_pairs_hook=unique
        )
        if re.search(r"\\u[dD][89a-fA-F]", text):
            json.dumps(tree, ensure_ascii=False, default=str).encode()
    except json.JSONDecodeError as error:
        line = error.lineno + first_line - 1
        raise refusal("syntax", f"{place}:{line}:{error.colno}", error.msg) from None
    except RecursionError:
        raise _too_deep(place) from None
    except InputError:
        raise
    except UnicodeEncodeError:
        raise refusal("syntax", place, "a string holds half of a surrogate pair") from None
    except (ValueError, ArithmeticError):
        raise refusal("too-large", place, "a number has more than 4,000 digits") from None
    if text.count("[") + text.count("{") > MAX_DEPTH:
        _refuse_deep(tree, place)
    return tree


def parse_json_lines(text: str, place: object) -> list[Json]:
    lines = enumerate(text.split("\n"), start=1)
    return [parse_json(line, place, number) for number, line in lines if line.strip()]


def _refuse_deep(tree: Json, place: object) -> None:
    level = [tree]
    for _ in range(MAX_DEPTH):
        level = [
            child
            for parent in level
            if isinstance(parent, (dict, list))
            for child in (parent.values() if isinstance(parent, dict) else parent)
        ]
    if level:
        raise _too_deep(place)


def parse_yaml(text: str, place: object, *, resolve: bool = True) -> list[Json]:
    """The documents of a YAML stream. Unless `resolve`, bare scalars stay `Unquoted`."""
    import yaml

    try:
        return _Composer(yaml.parse(text, yaml.CSafeLoader), place, resolve).documents()
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        where = f"{place}:{mark.line + 1}:{mark.column + 1}" if mark else place
        raise refusal("syntax", where, error.problem or "this is not YAML") from None
    except yaml.YAMLError as error:
        raise refusal("syntax", place, str(error).partition("\n")[0]) from None


class _Composer:
    """Builds trees from YAML's events, which is where lines and limits can be known."""

    def __init__(self, events: Iterator[object], place: object, resolve: bool) -> None:
        import yaml

        self._yaml = yaml
        self._events = events
        self._place = place
        self._resolve = resolve
        self._anchors: dict[str, tuple[Json, int]] = {}
        self._size = self._aliased = 0

    def documents(self) -> list[Json]:
        starts = (each for each in self._events if isinstance(each, self._yaml.DocumentStartEvent))
        return [self._node(next(self._events), 0) for _ in starts]

    def _node(self, event: object, depth: int) -> Json:
        import yaml

        assert isinstance(event, yaml.NodeEvent)
        if depth > MAX_DEPTH:
            raise _too_deep(self._at(event))
        before = self._size
        self._size += 1
        if isinstance(event, yaml.ScalarEvent):
            value: Json = self._scalar(event.value, bare=not event.style and not event.tag)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._node(each, depth + 1) for each in self._until(yaml.SequenceEndEvent)]
        elif isinstance(event, yaml.MappingStartEvent):
            value = self._mapping(depth)
        else:
            return self._alias(event.anchor or "", self._at(event))
        if event.anchor:
            self._anchors[event.anchor] = value, self._size - before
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

    def _alias(self, anchor: str, place: str) -> Json:
        if anchor not in self._anchors:
            raise refusal("syntax", place, f"no anchor `{anchor}` ends before this alias")
        value, size = self._anchors[anchor]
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


def _too_deep(place: object) -> InputError:
    return refusal("too-deep", place, f"this nests more than {MAX_DEPTH} levels deep")
