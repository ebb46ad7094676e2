"""HTML. Every text that enters a page goes through here."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape

from ...runtime.commands import printable

_VOID = ("meta", "link", "input")
_BLOCKS = frozenset(("head", "h1", "h2", "h3", "p", "li", "tr", "table", "ul", "svg", "details"))


class Markup(str):
    """HTML already, as opposed to text."""

    __slots__ = ()


def joined(parts: Iterable[str], between: str = "") -> Markup:
    return Markup(between.join(p if isinstance(p, Markup) else escape(printable(p)) for p in parts))


def tag(element: str, /, *content: str, **attributes: str | int) -> Markup:
    """An element. In an attribute's name `_` stands for a hyphen, or at the end for nothing."""
    pairs = "".join([_attribute(key, value) for key, value in attributes.items()])
    rest = "" if element in _VOID else f"{joined(content)}</{element}>"
    return Markup(f"<{element}{pairs}>{rest}" + "\n" * (element in _BLOCKS))


@lru_cache(4096)
def _attribute(key: str, value: str | int) -> str:
    return f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'


@lru_cache(4096, typed=True)  # Each page repeats the rows that it inherits.
def _row(*cells: str) -> Markup:
    return tag("tr", *(tag("td", cell) for cell in cells))


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Markup:
    """A table, or nothing if there is no row."""
    body = [_row(*row) for row in rows]
    head = tag("tr", *(tag("th", heading) for heading in headings))
    return tag("table", head, *body) if body else Markup()


def section(title: str, *content: str) -> Markup:
    """A heading and what follows it, or nothing if nothing does."""
    anchor = title.lower().replace(" ", "-")
    return joined([tag("h2", title, id=anchor), *content]) if any(content) else Markup()
