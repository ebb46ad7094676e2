"""Python source. Every text that enters generated code goes through here."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from json.encoder import encode_basestring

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
        needed = [key for key in self._names if key not in self._for_checking]
        parts = ["\n".join([*self.directives, docstring(self._summary, "")])]
        for section in range(3):
            if lines := self._imports((key for key in needed if _section(key[0]) == section), ""):
                parts.append(lines)
        if guard:
            parts.append(f"if {guard}:\n{self._imports(self._for_checking, INDENT)}")
        if self._constants:
            parts.append("\n".join(f"{name} = {value}" for value, name in self._constants.items()))
        text = "\n\n".join(parts)
        defining = False
        for block in self.blocks:
            defined, defining = defining, block.startswith(("class ", "def ", "@"))
            text += ("\n\n\n" if defined or defining else "\n\n") + block
        return text + "\n"

    def _imports(self, keys: Iterable[tuple[str, str]], indent: str) -> str:
        by_module: defaultdict[str, list[str]] = defaultdict(list)
        for module, symbol in keys:
            by_module[module].append(symbol)
        lines: list[str] = []
        for module in sorted(by_module, key=_module_order):
            symbols = sorted(by_module[module], key=_member_order)
            plain = [symbol for symbol in symbols if self._names[module, symbol] == symbol]
            for symbol in symbols:
                if (name := self._names[module, symbol]) != symbol:
                    lines.append(import_line(module, [f"{symbol} as {name}"], indent))
                elif symbol == plain[0]:
                    lines.append(import_line(module, plain, indent))
        return "\n".join(lines)


def import_line(module: str, names: Sequence[str], indent: str = "") -> str:
    line = f"{indent}from {module} import {', '.join(names)}"
    if len(line) <= WIDTH and line.isascii():
        return line
    inner = "".join(f"{indent}{INDENT}{name},\n" for name in names)
    return f"{indent}from {module} import (\n{inner}{indent})"


def _section(module: str) -> int:
    return 0 if module in _STANDARD else 2 if module[0] == "." else 1


@cache
def _module_order(module: str) -> tuple[int, list[tuple[str, int]]]:
    name = module.lstrip(".")
    return len(name) - len(module), natural(name)
