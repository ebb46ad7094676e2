"""The base classes of each model, in an order that Python can linearise."""

from collections.abc import Mapping, Sequence

from ..schema.hierarchy import ClassHierarchy
from ..schema.terms import Class


def python_bases(classes: Mapping[str, Class], hierarchy: ClassHierarchy) -> dict[str, list[str]]:
    """Each class's parents, deepest first, with any further ancestors that fix their order.

    Python refuses a class whose parents order their own ancestors differently. Where that
    happens, all of its ancestors are made to follow one order.
    """

    def rank(iri: str) -> tuple[int, str]:
        return -hierarchy.depth[iri], classes[iri].names.json

    ordered: set[str] = set()
    while True:
        bases: dict[str, list[str]] = {}
        lines: dict[str, list[str]] = {}
        before = len(ordered)
        for iri in hierarchy.depth:
            parents = classes[iri].parents
            if len(parents) < 2:
                bases[iri] = list(parents)
                lines[iri] = [iri, *(lines[parents[0]] if parents else ())]
                continue
            wanted = sorted({each for parent in parents for each in lines[parent]}, key=rank)
            direct = [p for p in parents if not any(p in lines[other][1:] for other in parents)]
            bases[iri] = sorted(direct, key=rank)
            line = _merge([*(lines[base] for base in bases[iri]), bases[iri]])
            if iri in ordered and line != wanted:
                bases[iri] = wanted
            elif line is None:
                ordered.update((iri, *wanted))
            lines[iri] = [iri, *(wanted if iri in ordered or line is None else line)]
        if len(ordered) == before:
            return bases


def _merge(lines: Sequence[list[str]]) -> list[str] | None:
    """Python's C3 linearisation, or `None` where it would fail."""
    merged: list[str] = []
    while lines := [line for line in lines if line]:
        heads = (line[0] for line in lines)
        head = next((each for each in heads if not any(each in line[1:] for line in lines)), None)
        if head is None:
            return None
        merged.append(head)
        lines = [line[1:] if line[0] == head else line for line in lines]
    return merged
