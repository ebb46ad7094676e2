"""Typed access to the mappings of a LinkML schema, an overlay or a configuration."""

from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal

from ..runtime.errors import InputError, refusal, suggestion
from ..runtime.files.trees import Located
from ..runtime.values.forms import Json


class Node:
    """A mapping that knows its place, so that each wrong value is an error that names it."""

    __slots__ = ("_file", "_key", "_parent", "values")

    def __init__(
        self, value: Json, file: object, parent: "Node | None" = None, key: str = ""
    ) -> None:
        self._file, self._parent, self._key = file, parent, key
        self.values: Mapping[str, Json] = {}
        if isinstance(value, dict):
            self.values = value
        elif value is not None:
            raise self.error("", "expected a mapping")

    def __contains__(self, key: str) -> bool:
        return self.values.get(key) is not None

    def error(self, key: str, cause: str, fix: str = "") -> InputError:
        keys, line = [key], 0
        node: Node | None = self
        while node:
            if not line and isinstance(node.values, Located):
                line = node.values.lines.get(keys[-1], 0)
            keys.append(node._key)
            node = node._parent
        path = ".".join(each for each in reversed(keys) if each)
        place = f"{self._file}:{line}" if line else self._file
        return refusal("invalid-value", place, f"{path}: {cause}" if path else cause, fix)

    def only(self, allowed: Collection[str], among: Collection[str] = ()) -> "Node":
        """Refuse any key but these, since a misspelt one would drop a constraint.

        The fix offers a key from `among`, if that is given.
        """
        for key in self.values:
            if key not in allowed:
                known = among or allowed
                fix = suggestion(key, known) or f"use one of {', '.join(sorted(known))}"[:300]
                [diagnostic] = self.error(key, "this key is not known", fix).diagnostics
                raise InputError(diagnostic._replace(code="unknown-key"))
        return self

    def text(self, key: str, default: str | None = "") -> str:
        """A text. Without a default, it must be there."""
        value = self.values.get(key)
        if value is None and default is not None:
            return default
        if not isinstance(value, str):
            raise self.error(key, "expected text", "" if value is None else "put it in quotes")
        return value

    def flag(self, key: str) -> bool | None:
        value = self.values.get(key)
        if value is not None and not isinstance(value, bool):
            raise self.error(key, "expected true or false")
        return value

    def count(self, key: str) -> int | None:
        value = self.values.get(key)
        if value is not None and (type(value) is not int or value < 0):
            raise self.error(key, "expected a whole number from 0 up")
        return value

    def scalar(self, key: str) -> str:
        """A number or a text, as text."""
        value = self.values.get(key)
        if isinstance(value, bool) or not isinstance(value, str | int | float | Decimal):
            raise self.error(key, "expected a number or text")
        return str(value)

    def items(self, key: str) -> list[Json]:
        """A list. One item may stand for it."""
        value = self.values.get(key)
        return value if isinstance(value, list) else [] if value is None else [value]

    def texts(self, key: str) -> list[str]:
        if key not in self.values:
            return []
        items = self.items(key)
        texts = [item for item in items if isinstance(item, str)]
        if len(texts) < len(items):
            raise self.error(key, "expected a list of texts", "put each in quotes")
        return texts

    def child(self, key: str, value: Json) -> "Node":
        return Node(value, self._file, self, key)

    def node(self, key: str) -> "Node":
        return Node(self.values.get(key), self._file, self, key)

    def nodes(self, key: str) -> list["Node"]:
        return [self.child(key, item) for item in self.items(key)]

    def entries(self, key: str) -> Iterator[tuple[str, "Node"]]:
        mapping = self.node(key)
        return ((name, mapping.node(name)) for name in mapping.values)

    def annotation(self) -> "Node":
        """What the `ontoc` annotation holds."""
        if "annotations" not in self.values:
            return _EMPTY
        return self.node("annotations").node("ontoc").node("value")


_EMPTY = Node(None, "")
