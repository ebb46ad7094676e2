"""Exports that load on first use, so that a large ontology costs no more than a small one."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any


class OnEachAccess:
    """An export that is worked out whenever it is asked for, so that it can warn."""

    def __init__(self, read: Callable[[], object]) -> None:
        self.read = read


def exports(
    package: str, modules: Mapping[str, str]
) -> tuple[Callable[[str], object], Callable[[], list[str]], list[str]]:
    """The `__getattr__`, `__dir__` and `__all__` of a package whose names live in `modules`."""

    def attribute(name: str) -> object:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        value: object = getattr(import_module(f".{modules[name]}", package), name)
        if isinstance(value, OnEachAccess):
            return value.read()
        setattr(sys.modules[package], name, value)
        return value

    return attribute, lambda: list(modules), list(modules)


def unfollowed(module: str) -> Any:
    """A module of the runtime that rests on an extra, imported where no type checker follows.

    They follow every import statement, and would read the extra's libraries for half a minute
    in each program that uses the package.
    """
    return import_module(f".{module}", __package__)
