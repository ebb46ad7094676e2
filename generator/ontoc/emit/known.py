"""Runs the checkers that were just written on the ontology's own individuals."""

import builtins
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from types import ModuleType

from .. import runtime
from ..runtime.checking.graphs import known_violations
from ..runtime.checking.violations import Violation
from ..runtime.vocabulary import KnownFacts, Tables, Vocabulary
from .python.rules import Rules

_FUNCTION = "\n\n\ndef "


def own_violations(tables: Tables, known: KnownFacts, rules: Rules) -> list[Violation]:
    """The modules of `rules` run from memory here, on the compiler's own copy of the runtime."""

    def importer(
        name: str, _globals: object, _locals: object, _names: Sequence[str], level: int
    ) -> ModuleType:
        return import_module(runtime.__name__ + name.removeprefix("_runtime") if level else name)

    @cache
    def module(name: str) -> ModuleType:
        loaded, path = ModuleType(name), f"rules/{name}.py"
        scope, text = vars(loaded), rules.files[path]
        # Individuals need few of a module's functions, and to compile one takes longer than to
        # write it.
        head, *parts = text.split(_FUNCTION) if name in rules.separable else [text]
        functions = {part.partition("(")[0]: _FUNCTION + part for part in parts}

        def run(source: str) -> dict[str, object]:
            exec(compile(source, path, "exec"), scope)  # noqa: S102
            return scope

        scope["__builtins__"] = {**vars(builtins), "__import__": importer}
        run(head)["__getattr__"] = lambda function: run(functions[function])[function]
        return loaded

    found = known_violations(Vocabulary(tables, lambda: known, module)) if known else []
    return sorted((each for each in found if each.code != "deprecated"), key=repr)
