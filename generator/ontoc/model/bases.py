"""The base classes of each model, in an order that Python can linearise."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TypeAlias

from ..schema.hierarchy import ClassHierarchy
from ..schema.terms import Class

Line: TypeAlias = tuple[str, ...]
"""A class and its ancestors, in the order in which Python looks through them."""


def python_bases(classes: Mapping[str, Class], hierarchy: ClassHierarchy) -> dict[str, list[str]]:
    """Each class's parents, deepest first, with any further ancestors that fix their order.

    Python refuses a class whose parents order their own ancestors differently. Where that
    happens, all of its ancestors are made to follow one order.
    """

    rank = {iri: (-depth, classes[iri].names.json) for iri, depth in hierarchy.depth.items()}

    @cache  # Siblings have the same parents, and a further round changes few lines.
    def joined(*parents: Line) -> tuple[list[str], Line | None, Line]:
        """The bases, the line that Python makes of them, and the line in the one order."""
        above = {each for line in parents for each in line[1:]}
        direct = sorted(
            (line for line in parents if line[0] not in above), key=lambda line: rank[line[0]]
        )
        heads = [line[0] for line in direct]
        wanted = sorted(above.union(heads), key=rank.__getitem__)
        return heads, _merge([*direct, tuple(heads)]), tuple(wanted)

    ordered: set[str] = set()
    while True:
        bases: dict[str, list[str]] = {}
        lines: dict[str, Line] = {}
        before = len(ordered)
        for iri in hierarchy.depth:
            parents = classes[iri].parents
            if len(parents) < 2:
                bases[iri] = list(parents)
                lines[iri] = (iri, *(lines[parents[0]] if parents else ()))
                continue
            bases[iri], line, wanted = joined(*(lines[parent] for parent in parents))
            if iri in ordered and line != wanted:
                bases[iri] = list(wanted)
            elif line is None:
                ordered.update((iri, *wanted))
            lines[iri] = (iri, *(wanted if iri in ordered or line is None else line))
        if len(ordered) == before:
            return bases


def _merge(lines: Sequence[Line]) -> Line | None:
    """Python's C3 linearisation, or `None` where it would fail."""
    merged: list[str] = []
    while lines := [line for line in lines if line]:
        heads = (line[0] for line in lines)
        head = next((each for each in heads if not any(each in line[1:] for line in lines)), None)
        if head is None:
            return None
        merged.append(head)
        lines = [line[1:] if line[0] == head else line for line in lines]
    return tuple(merged)
