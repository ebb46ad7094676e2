"""Runs the checkers that were just written on the ontology's own individuals."""

import builtins
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from types import ModuleType

from .. import runtime
from ..runtime.checking.graphs import known_violations
from ..runtime.checking.violations import Violation
from ..runtime.vocabulary import KnownFacts, Tables, Vocabulary


def own_violations(
    tables: Tables, known: KnownFacts, sources: Mapping[str, str]
) -> list[Violation]:
    """The modules of `rules` run from memory here, on the compiler's own copy of the runtime."""

    def importer(
        name: str, _globals: object, _locals: object, _names: Sequence[str], level: int
    ) -> ModuleType:
        return import_module(runtime.__name__ + name.removeprefix("_runtime") if level else name)

    @cache
    def module(name: str) -> ModuleType:
        loaded, path = ModuleType(name), f"rules/{name}.py"
        loaded.__dict__["__builtins__"] = {**vars(builtins), "__import__": importer}
        exec(compile(sources[path], path, "exec"), loaded.__dict__)  # noqa: S102
        return loaded

    found = known_violations(Vocabulary(tables, lambda: known, module)) if known else []
    return sorted((each for each in found if each.code != "deprecated"), key=repr)
