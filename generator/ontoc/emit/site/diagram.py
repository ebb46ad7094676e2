"""A class among its neighbours, as SVG: parents above, children below, links at the sides."""

from collections.abc import Sequence
from typing import NamedTuple

from ..phrases import clipped
from .markup import Markup, tag

MAX_IN_ROW, MAX_AT_SIDE = 5, 8
_WIDTH, _BOX, _HEIGHT, _STEP, _GAP = 960, 176, 28, 40, 72


class Neighbour(NamedTuple):
    name: str
    href: str = ""
    link: str = ""
    """The property that joins it to the class, with its count."""


def diagram(
    name: str,
    parents: Sequence[Neighbour],
    children: Sequence[Neighbour],
    incoming: Sequence[Neighbour],
    outgoing: Sequence[Neighbour],
) -> Markup:
    parents, children = _few(parents, MAX_IN_ROW), _few(children, MAX_IN_ROW)
    incoming, outgoing = _few(incoming, MAX_AT_SIDE), _few(outgoing, MAX_AT_SIDE)
    half = max(len(incoming), len(outgoing), 1) * _STEP // 2
    x, y = _WIDTH // 2, half + _GAP * bool(parents)
    height = y + half + _GAP * bool(children)
    parts: list[Markup] = []
    for row, level in ((parents, _STEP // 2), (children, height - _STEP // 2)):
        for place, each in enumerate(row):
            column = x + (2 * place - len(row) + 1) * (_BOX + 12) // 2
            (low_x, low), (high_x, high) = sorted([(column, level), (x, y)], key=lambda p: -p[1])
            bend = level + (30 if level < y else -30)
            route = f"M{low_x} {low - _HEIGHT // 2}V{bend}H{high_x}V{high + _HEIGHT // 2}"
            parts += [tag("path", d=route, class_="is-a"), _box(each, column, level)]
    for side, sign in ((incoming, -1), (outgoing, 1)):
        for place, each in enumerate(side):
            level = y + (2 * place - len(side) + 1) * _STEP // 2
            column, near = x + sign * (x - _BOX // 2 - 2), x + sign * _BOX // 2
            bend, far = near + sign * 20, column - sign * _BOX // 2
            route = (
                f"M{near} {y}H{bend}V{level}H{far}"
                if sign > 0
                else f"M{far} {level}H{bend}V{y}H{near}"
            )
            label = tag(
                "text", clipped(each.link, 28), x=(bend + far) // 2, y=level - 6, class_="label"
            )
            parts += [tag("path", d=route, class_="link"), label, _box(each, column, level)]
    return tag(
        "svg",
        tag("defs", _head("is-a", "M0 0L10 5L0 10z"), _head("link", "M0 1L10 5L0 9z")),
        *parts,
        _box(Neighbour(name), x, y, "own"),
        viewBox=f"0 0 {_WIDTH} {height}",
        role="group",
        aria_label=f"{name} and the classes next to it",
    )


def _few(neighbours: Sequence[Neighbour], most: int) -> Sequence[Neighbour]:
    if len(neighbours) <= most:
        return neighbours
    return [*neighbours[: most - 1], Neighbour(f"{len(neighbours) - most + 1:,} more")]


def _box(of: Neighbour, x: int, y: int, style: str = "box") -> Markup:
    shape = tag("rect", x=x - _BOX // 2, y=y - _HEIGHT // 2, width=_BOX, height=_HEIGHT, rx=4)
    parts = tag("title", of.name), shape, tag("text", clipped(of.name, 23), x=x, y=y + 5)
    return (
        tag("a", *parts, href=of.href, class_=style) if of.href else tag("g", *parts, class_=style)
    )


def _head(name: str, outline: str) -> Markup:
    size = {"markerWidth": 10, "markerHeight": 10, "refX": 10, "refY": 5}
    return tag("marker", tag("path", d=outline), id=f"{name}-head", orient="auto", **size)
