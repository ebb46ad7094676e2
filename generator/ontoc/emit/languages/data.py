"""JSON, YAML and TOML."""

import json
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal

import orjson

from ...runtime.values.forms import Json

_PLAIN = re.compile(r"[A-Za-z_](?:[\w./#-]++|:(?=[\w/])| (?=[\w(]))*+", re.ASCII).fullmatch
_WORDS = frozenset(("true", "false", "null", "yes", "no", "on", "off", "y", "n"))
_quote = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def _exactly(number: object) -> orjson.Fragment:
    assert isinstance(number, Decimal)
    return orjson.Fragment(format(number, "f"))


def to_json(value: object, *, indent: bool = True) -> bytes:
    """JSON in which a `Decimal` is a number with all of its digits."""
    return orjson.dumps(value, default=_exactly, option=orjson.OPT_INDENT_2 * indent)


def written(value: object) -> object:
    """A stand-in for a value that a file repeats, which is turned into JSON only once."""
    return orjson.Fragment(to_json(value, indent=False))


def json_file(value: object) -> bytes:
    return to_json(value) + b"\n"


def json_lines(
    head: Mapping[str, object], key: str, entries: Mapping[str, object] | Iterable[object]
) -> bytes:
    """An object whose last key holds many entries, each on a line of its own."""
    if isinstance(entries, Mapping):
        ends = b"{}"
        lines = [to_json({name: entry}, indent=False)[1:-1] for name, entry in entries.items()]
    else:
        ends, lines = b"[]", [to_json(entry, indent=False) for entry in entries]
    start = to_json({**head, key: None}).removesuffix(b"null\n}")
    # The ends join the outer lines, so that the whole, which may be vast, is copied only once.
    lines = lines or [b""]
    lines[0] = start + ends[:1] + b"\n    " + lines[0]
    lines[-1] += b"\n  " + ends[1:] + b"\n}\n"
    return b",\n    ".join(lines)


def to_yaml(document: Mapping[str, Json]) -> bytes:
    """YAML that reads the same under 1.1 and 1.2. A list's item or an annotation takes one line.

    PyYAML's dumper would take longer than all the rest of a build.
    """
    lines: list[str] = []
    scalars: dict[str, str] = {}

    def scalar(value: Json) -> str:
        if not isinstance(value, str):
            return json.dumps(value)
        text = scalars.get(value)
        if text is None:
            plain = _PLAIN(value) and value.lower() not in _WORDS
            text = scalars[value] = value if plain else _spelt_out(_quote(value))
        return text

    def mapping(entries: Mapping[str, Json], indent: str) -> None:
        for key, value in entries.items():
            name = scalar(key)
            # A longer key has to be marked as one.
            start = f"{indent}{name}:" if len(name) < 1000 else f"{indent}? {name}\n{indent}:"
            if not value or not isinstance(value, (dict, list)):
                lines.append(f"{start} {scalar(value)}")
            elif key == "annotations" and indent:
                lines.append(f"{start} {_spelt_out(_quote(value))}")
            elif isinstance(value, dict):
                lines.append(start)
                mapping(value, indent + "  ")
            else:
                lines.append(start)
                for item in value:
                    if isinstance(item, dict):
                        lines.append(f"{indent}- {_spelt_out(_quote(item))}")
                    else:
                        lines.append(f"{indent}- {scalar(item)}")

    mapping(document, "")
    return "\n".join(lines).encode() + b"\n"


def toml_string(text: str) -> str:
    return _spelt_out(_quote(text))


def _spelt_out(quoted: str) -> str:
    if quoted.isprintable():
        return quoted
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in quoted)
