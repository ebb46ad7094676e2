"""Python source. Every text that enters generated code goes through here."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache
from itertools import groupby
from json.encoder import encode_basestring
from typing import TypeAlias

WIDTH = 88
INDENT = "    "

_STANDARD = (
    "builtins",
    "collections.abc",
    "datetime",
    "decimal",
    "fractions",
    "itertools",
    "math",
    "typing",
)
_Imported: TypeAlias = tuple[str, str]
"""A symbol, and its local name."""

_wrap = re.compile(r"\S.{0,83}(?=\s|$)|\S+").findall


def _escaped(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


@cache
def string(text: str) -> str:
    return _escaped(encode_basestring(text))


@cache
def docstring(text: str, indent: str = INDENT) -> str:
    safe = text.replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    lines = [_escaped(part) for line in safe.split("\n") for part in _wrap(line) or [""]]
    if len(lines) == 1 and not lines[0].endswith('"'):
        return f'{indent}"""{lines[0]}"""'
    body = "\n".join(line and indent + line for line in lines)
    return f'{indent}"""{body.lstrip(" ")}\n{indent}"""'


def call(
    head: str, arguments: Sequence[str], indent: str = "", ends: str = "()", tail: str = ""
) -> str:
    """A call or a collection, on one line if it fits, and else with an argument a line."""
    line = f"{indent}{head}{ends[0]}{', '.join(arguments)}{ends[1]}{tail}"
    if len(line) <= WIDTH or not arguments:
        return line
    inner = "".join(f"{indent}{INDENT}{argument},\n" for argument in arguments)
    return f"{indent}{head}{ends[0]}\n{inner}{indent}{ends[1]}{tail}"


def natural(name: str) -> list[tuple[str, int]]:
    """The order of isort, in which `a2` comes before `a10`."""
    return [
        ("0", int(part) if part[0] != "0" else -len(part)) if part.isdigit() else (part, 0)
        for part in re.findall(r"[0-9]+|.", name.lower())
    ]


@cache
def _member_order(name: str) -> tuple[int, list[tuple[str, int]], str]:
    kind = 0 if len(name) > 1 and name.isupper() else 1 if name[0].isupper() else 2
    return kind, natural(name), name


class Module:
    """A module in the making. It is handed symbols, and works out the imports itself.

    A symbol is imported under another name if the module needs its own for one of `taken`.
    """

    def __init__(self, summary: str, taken: Collection[str] = ()) -> None:
        self._summary = summary
        self._taken = set(taken)
        self._names: dict[tuple[str, str], str] = {}
        self._for_checking: set[tuple[str, str]] = set()
        self._constants: dict[str, str] = {}
        self.directives: list[str] = []
        self.blocks: list[str] = []

    def use(self, module: str, symbol: str) -> str:
        """The local name of an imported symbol."""
        key = module, symbol
        self._for_checking.discard(key)
        return self._names.get(key) or self._import(key)

    def use_in_types(self, module: str, symbol: str) -> str:
        """The same for a symbol that only type checkers import, and that must stand in quotes."""
        key = module, symbol
        if key not in self._names:
            self._for_checking.add(key)
            self._import(key)
        return self._names[key]

    def constant(self, stem: str, value: str) -> str:
        """The name of a module constant that has this value."""
        if value not in self._constants:
            self._constants[value] = self.fresh(stem)
        return self._constants[value]

    def fresh(self, stem: str) -> str:
        name, number = stem, 1
        while name in self._taken:
            number += 1
            name = f"{stem}_{number}"
        self._taken.add(name)
        return name

    def _import(self, key: tuple[str, str]) -> str:
        name = key[1]
        while name in self._taken:
            name += "_"
        self._taken.add(name)
        self._names[key] = name
        return name

    def text(self) -> str:
        guard = self.use("typing", "TYPE_CHECKING") if self._for_checking else ""
        needed: defaultdict[str, list[_Imported]] = defaultdict(list)
        guarded: defaultdict[str, list[_Imported]] = defaultdict(list)
        for key, name in self._names.items():
            (guarded if key in self._for_checking else needed)[key[0]].append((key[1], name))
        parts = ["\n".join([*self.directives, docstring(self._summary, "")])]
        for _, section in groupby(sorted(needed, key=_module_order), _section):
            parts.append("\n".join([_imports(module, "", *needed[module]) for module in section]))
        if guard:
            modules = sorted(guarded, key=_module_order)
            lines = [_imports(module, INDENT, *guarded[module]) for module in modules]
            parts.append("\n".join([f"if {guard}:", *lines]))
        if self._constants:
            parts.append("\n".join(f"{name} = {value}" for value, name in self._constants.items()))
        defining = False
        for block in self.blocks:
            defined, defining = defining, block.startswith(("class ", "def ", "@"))
            parts.append("\n" + block if defined or defining else block)
        return "\n\n".join(parts) + "\n"


@cache
def _imports(module: str, indent: str, *imported: _Imported) -> str:
    """The statements that import from one module."""
    ordered = sorted(imported, key=lambda each: _member_order(each[0]))
    plain = [symbol for symbol, name in ordered if name == symbol]
    return "\n".join(
        import_line(module, plain if name == symbol else [f"{symbol} as {name}"], indent)
        for symbol, name in ordered
        if name != symbol or symbol == plain[0]
    )


def import_line(module: str, names: Sequence[str], indent: str = "") -> str:
    line = f"{indent}from {module} import {', '.join(names)}"
    if len(line) <= WIDTH and line.isascii():
        return line
    inner = "".join(f"{indent}{INDENT}{name},\n" for name in names)
    return f"{indent}from {module} import (\n{inner}{indent})"


@cache
def _section(module: str) -> int:
    return 0 if module in _STANDARD else 2 if module[0] == "." else 1


@cache
def _module_order(module: str) -> tuple[int, int, list[tuple[str, int]]]:
    name = module.lstrip(".")
    return _section(module), len(name) - len(module), natural(name)
