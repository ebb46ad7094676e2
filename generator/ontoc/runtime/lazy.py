"""Exports that load on first use, so that a large ontology costs no more than a small one."""

import os.path
import sys
from bisect import bisect_left
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import (
    BYTECODE_SUFFIXES,
    SOURCE_SUFFIXES,
    FileFinder,
    ModuleSpec,
    SourceFileLoader,
    SourcelessFileLoader,
)
from importlib.util import spec_from_file_location
from types import ModuleType
from typing import Any


class OnEachAccess:
    """An export that is worked out whenever it is asked for, so that it can warn."""

    def __init__(self, read: Callable[[], object]) -> None:
        self.read = read


class _Finder(FileFinder):
    """Finds a module without listing its folder, which may hold tens of thousands."""

    def find_spec(self, fullname: str, target: ModuleType | None = None) -> ModuleSpec | None:
        file = os.path.join(self.path, fullname.rpartition(".")[2] + ".py")
        if os.path.isfile(file):
            return spec_from_file_location(fullname, file)
        return super().find_spec(fullname, target)


def exports(package: str, table: str) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """The `__getattr__` and `__dir__` of a package, which also give it an `__all__`.

    Each line of `table` holds a name and its module, in order. Unlike a dictionary, a text takes
    no time to load.
    """
    module = sys.modules[package]
    for folder in filter(os.path.isdir, module.__path__):
        loaders = (SourceFileLoader, SOURCE_SUFFIXES), (SourcelessFileLoader, BYTECODE_SUFFIXES)
        sys.path_importer_cache[folder] = _Finder(folder, *loaders)

    def names() -> list[str]:
        return table.split()[::2]

    def line_at(offset: int) -> list[str]:
        return table[table.rfind("\n", 0, offset) + 1 : table.find("\n", offset)].split()

    def attribute(name: str) -> object:
        if name == "__all__":
            return vars(module).setdefault(name, names())
        line = line_at(bisect_left(range(len(table)), [name], key=line_at))
        if line[:1] != [name]:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        value: object = getattr(import_module(f".{line[1]}", package), name)
        if isinstance(value, OnEachAccess):
            return value.read()
        setattr(module, name, value)
        return value

    return attribute, names


def unfollowed(module: str) -> Any:
    """A module of the runtime that rests on an extra, imported where no type checker follows.

    They follow every import statement, and would read the extra's libraries for half a minute
    in each program that uses the package.
    """
    return import_module(f".{module}", __package__)
