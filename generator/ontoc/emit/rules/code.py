"""A rule's typed tree as a Python expression over a `Reader` named `read`."""

import ast
from collections.abc import Mapping
from decimal import Decimal
from keyword import iskeyword
from typing import assert_never

from ...model.resolve import Model
from ...rules import tree
from ...rules.checked import Sentence
from ..languages import python as py
from ..python.annotations import RUNTIME
from ..python.conditions import Conditions
from .layout import laid_out

_HOMES = {
    f"{RUNTIME}.rules.arithmetic": (
        *("add", "subtract", "multiply", "divide", "quotient", "remainder", "power"),
        *("magnitude", "rounded", "total", "mean"),
    ),
    f"{RUNTIME}.rules.times": (
        *("Span", "span", "in_seconds", "seconds_in", "joined", "scaled", "shifted", "between"),
        *("total_span", "now", "compare", "in_time_order"),
    ),
    f"{RUNTIME}.rules.lists": ("only", "filled", "item_at"),
    f"{RUNTIME}.rules.truth": ("both", "either", "some", "every"),
    f"{RUNTIME}.rules.outcomes": ("shown",),
    f"{RUNTIME}.rules.reader": tuple(f"to_{kind}" for kind in tree.KINDS),
    f"{RUNTIME}.values.facets": ("matcher",),
    "itertools": ("pairwise",),
    "math": ("floor", "ceil"),
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names}
_RESERVED = {
    *_HOME_OF,
    *("read", "l", "abs", "bool", "enumerate", "int", "len", "list", "max", "min", "range"),
    *("set", "sorted", "sum", "zip", "date", "datetime", "time"),
}
_GIVEN = {"self": "self", "it": "it"}
_DIRECT = ("entity", "integer", "number", "boolean")
_OPPOSITES = {"==": "!=", "!=": "==", "in": "not in"}


class Code:
    """Writes expressions into one module."""

    def __init__(self, model: Model, module: py.Module) -> None:
        self._module = module
        self._model = model
        self.name = Conditions(model, module).name

    def expression(self, node: tree.Node) -> str:
        return self._finished(self._text(node, _GIVEN))

    def test(self, node: tree.Node) -> list[str]:
        """The statements of a test. Python's own `and` and `or` serve until a fact is missing."""
        if not isinstance(node, tree.Junction):
            return [f"return {self.expression(node)}"]

        def plain(part: tree.Node) -> str:
            if isinstance(part, tree.Junction):
                return f"({(' and ' if part.every else ' or ').join(map(plain, part.parts))})"
            return f"({self._text(part, _GIVEN)})"

        inner = py.INDENT * 2
        return [
            "try:",
            f"{py.INDENT}return {self._finished(plain(node), inner)}",
            f"except {self._module.use(f'{RUNTIME}.rules.truth', 'Unknown')}:",
            f"{py.INDENT}return {self._finished(self._text(node, _GIVEN), inner)}",
        ]

    def keys(self, nodes: tuple[tree.Node, ...]) -> str:
        texts = (self._text(node, _GIVEN) for node in nodes)
        return self._finished(f"({', '.join(texts)},)")

    def sentence(self, parts: Sentence) -> str:
        def spoken(part: tree.Node) -> str:
            text = self._text(part, _GIVEN)
            return text if part.type.kind == "text" else f"shown({text})"

        return self._finished(" + ".join(map(spoken, parts)))

    def _finished(self, text: str, indent: str = py.INDENT) -> str:
        """The text without needless brackets, and with an import for each name that needs one."""
        module = self._module

        class Naming(ast.NodeTransformer):
            def visit_Name(self, node: ast.Name) -> ast.Name:
                home = _HOME_OF.get(node.id)
                return ast.Name(module.use(home, node.id)) if home else node

            def visit_Constant(self, node: ast.Constant) -> ast.expr:
                return ast.Name(py.string(node.value)) if isinstance(node.value, str) else node

        parsed = Naming().visit(ast.parse(text, mode="eval").body)
        return laid_out(parsed, indent, len("return "))

    def _text(self, node: tree.Node, names: Mapping[str, str]) -> str:
        def of(part: tree.Node) -> str:
            return f"({self._text(part, names)})"

        match node:
            case tree.Constant():
                return self._constant(node)
            case tree.Variable(_, name):
                return names[name]
            case tree.Field(type, subject, path):
                where = f"{of(subject)}, {self.name(path)}"
                if type.kind in _DIRECT and not type.is_many:
                    return f"read.{type.kind}({where})"
                return f"read.{'all' if type.is_many else 'one'}({where}, to_{type.kind})"
            case tree.Has(subject, path):
                return f"read.has({of(subject)}, {self.name(path)})"
            case tree.Instance(subject, iri):
                return f"read.is_a({of(subject)}, {self.name(iri)})"
            case tree.Apply(_, "not", _, (tree.Apply(_, name, code, parts),)) if name in _OPPOSITES:
                return code.replace(f" {name} ", f" {_OPPOSITES[name]} ").format(*map(of, parts))
            case tree.Apply(_, "not", _, (tree.Apply(_, "bool", _, (items,)),)):
                return f"not {of(items)}"
            case tree.Apply(_, "not", _, (tree.Apply(_, "not", _, (test,)),)):
                return of(test)
            case tree.Apply(_, _, code, arguments):
                return code.format(*map(of, arguments))
            case tree.Junction(every, parts):
                tests = ", ".join(f"lambda: {of(part)}" for part in parts)
                return f"{'both' if every else 'either'}({tests})"
            case tree.Function(_, variable, body):
                names = _with(names, variable)
                return f"lambda {names[variable]}: {of(body)}"
            case tree.Each(type, loops, item):
                clauses = ""
                for variable, over, condition in loops:
                    source, names = of(over), _with(names, variable)
                    clauses += f" for {names[variable]} in {source}"
                    clauses += f" if {of(condition)}" if condition else ""
                inner = of(item) + clauses
                return f"{{{inner}}}" if type.shape == "set" else f"[{inner}]"
            case _:
                assert_never(node)

    def _constant(self, node: tree.Constant) -> str:
        module, kind, value = self._module, node.type.kind, node.value
        if isinstance(value, int):
            return repr(value)
        text = py.string(str(value))
        if isinstance(value, Decimal):
            stem = "N_" + str(value).translate({45: "MINUS_", 46: "_", 43: ""})[:24]
            return module.constant(stem, f"{module.use('decimal', 'Decimal')}({text})")
        if kind == "text":
            return text
        if kind == "entity":
            stem = self._model.schema.individuals[value].names.snake.upper()
            return module.constant(stem if stem.isascii() else "TERM", text)
        if kind == "duration":
            return module.constant("DURATION", f"{module.use(_HOME_OF['span'], 'span')}({text})")
        return module.constant(
            kind.upper(), f"{module.use('datetime', kind)}.fromisoformat({text})"
        )


def _with(names: Mapping[str, str], variable: str) -> dict[str, str]:
    """The names with one more, which hides nothing that the generated code uses."""
    name = variable.lower()
    while name in _RESERVED or name in names.values() or not name.islower() or iskeyword(name):
        name = f"each_{name}"
    return {**names, variable: name}
