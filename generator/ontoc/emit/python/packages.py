"""Packages whose names load on first use."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from os.path import commonprefix

from ...schema.spelling import portable
from ..languages import python as py

SHARD = 120
"""How many terms share a module before it is split by the letters of their names."""


def stem(name: str) -> str:
    """A name as part of a file's, safe on any disk."""
    return portable(name).lower()


def shards(names: Iterable[str], whole: str) -> dict[str, str]:
    """The module of each name. A new name moves others only if it makes their module too large."""
    homes: dict[str, str] = {}

    def split(group: list[tuple[str, str]], length: int) -> None:
        if len(group) <= SHARD or length > 40:
            module = f"_{group[0][1][:length]}" if length else f"_{whole}"
            homes.update((name, module) for name, _ in group)
            return
        # A prefix that all share would be tried, and found too large, at each of its letters.
        length = max(length, min(len(commonprefix([letters for _, letters in group])), 40))
        by_letter: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for name, letters in group:
            by_letter[letters[length : length + 1]].append((name, letters))
        for smaller in by_letter.values():
            split(smaller, length + 1)

    split([(name, stem(name)) for name in names], 0)
    return homes


def lazy_package(
    folder: str, summary: str, modules: Mapping[str, str], *, depth: int = 1, more: str = ""
) -> dict[str, str]:
    """The `__init__` of a package, and the stub that shows its names to type checkers."""
    names = sorted(modules)
    table = "".join(f"{name} {modules[name]}\n" for name in names)
    imports = (py.import_line(f".{modules[name]}", [f"{name} as {name}"]) for name in names)
    head = py.docstring(summary, "")
    lazy = f"from {'.' * (depth + 1)}_runtime.lazy import exports as _exports"
    return {
        f"{folder}__init__.py": (
            f"{head}\n\n{lazy}\n\n{more and more + chr(10)}"
            f'_MODULES = """\n{table}"""\n\n'
            "__getattr__, __dir__ = _exports(__name__, _MODULES)\n"
        ),
        f"{folder}__init__.pyi": "\n".join(
            [
                "# isort: skip_file",
                "# pyright: reportDeprecated=false",
                "# mypy: disable-error-code=deprecated",
                *imports,
                *["\n__version__: str"] * bool(more),
                "",
            ]
        ),
    }
