"""The modules of `<package>.rules` that hold the business rules: one for each class."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from ...model.resolve import Model
from ...rules import tree
from ...rules.checked import CheckedRule, Sentence
from ...runtime.rules.entries import RuleEntry
from ...schema.spelling import snake
from ..languages import python as py
from ..python.annotations import RUNTIME, Symbols
from .code import Code

_KINDS = {"require": "Require", "advise": "Advise", "select": "Select", "prose": "Rule"}


@dataclass
class RuleModules:
    files: dict[str, str] = field(default_factory=dict)
    public: dict[str, str] = field(default_factory=dict)
    """The module of each function that `rules` exports."""
    checks: dict[str, list[str]] = field(default_factory=dict)
    """For each class, the functions that enforce its requirements."""
    entries: list[RuleEntry] = field(default_factory=list)


def rule_modules(symbols: Symbols, rules: Sequence[CheckedRule]) -> RuleModules:
    model, written = symbols.model, RuleModules()
    by_class: dict[str, list[CheckedRule]] = {}
    for rule in rules:
        by_class.setdefault(rule.written.on, []).append(rule)
    taken = {f"check_{term.names.snake}" for term in model.schema.classes.values() if rules}
    for iri, own in by_class.items():
        home = "_rules_of" + symbols.modules[iri]
        module = py.Module(f"The business rules of {model.name(iri)}.", ["entity", "graph"])
        for rule in own:
            name = _free(f"{model.schema.classes[iri].names.snake}_{_stem(rule)}", taken)
            writer = _Writer(model, module, rule)
            constant = writer.definition()
            name = writer.entry_point(name, constant)
            taken.add(name)
            written.public[name] = home
            if rule.require:
                written.checks.setdefault(iri, []).append(f"{home}:{writer.checker(constant)}")
            written.entries.append(
                RuleEntry(
                    rule=rule.title,
                    on=iri,
                    kind=rule.written.kind,
                    text=rule.written.text,
                    source=rule.written.source or None,
                    object=f"{home}:{constant}",
                )
            )
        written.files[f"rules/{home}.py"] = module.text()
    return written


def _stem(rule: CheckedRule) -> str:
    return snake(rule.written.name).rstrip("_")


def _free(name: str, taken: Collection[str]) -> str:
    return _free(f"{name}_rule", taken) if name in taken else name


class _Writer:
    def __init__(self, model: Model, module: py.Module, rule: CheckedRule) -> None:
        self._module = module
        self._rule = rule
        self._code = Code(model, module)

    def _use(self, module: str, name: str) -> str:
        return self._module.use(f"{RUNTIME}.rules.{module}", name)

    def _function(
        self, part: str, returns: str, body: str | list[str], about: str = "", it: bool = False
    ) -> str:
        name = self._module.fresh(f"_{_stem(self._rule)}_{part}")
        parameters = [f"read: {self._use('reader', 'Reader')}", "self: str", *["it: str"] * it]
        lines = [py.call(f"def {name}", parameters, tail=f" -> {returns}:")]
        lines += [py.docstring(" ".join(about.split()))] if about else []
        lines += [
            py.INDENT + each for each in (body if isinstance(body, list) else [f"return {body}"])
        ]
        self._module.blocks.append("\n".join(lines))
        return name

    def _test(self, part: str, test: tree.Node, about: str, it: bool = False) -> str:
        return self._function(part, "bool", self._code.test(test), about, it)

    def _wording(self, part: str, sentence: Sentence, it: bool = False) -> str:
        return self._function(part, "str", self._code.sentence(sentence), it=it)

    def definition(self) -> str:
        """Write the rule's functions and the constant that holds them, and give its name."""
        rule, written, code = self._rule, self._rule.written, self._code
        parts = {
            "name": py.string(rule.title),
            "on": code.name(written.on),
            "text": py.string(written.text),
            "source": written.source and py.string(written.source),
            "when": self._test("when", rule.when, written.when) if rule.when else None,
        }
        if rule.require:
            plain = "change the data so that " + " ".join(written.require.split())
            own = (n for n in tree.walk(rule.require) if isinstance(n, tree.Field | tree.Has))
            path = next((n.path for n in own if () in n.of.type.routes), None)
            parts |= {
                "require": self._test("holds", rule.require, written.require),
                "hint": self._wording("hint", rule.hint or (tree.Constant(tree.TEXT, plain),)),
                "path": path and code.name(path),
                "severity": '"warning"' if written.severity == "warning" else "",
            }
        if rule.select:
            among = code.expression(rule.select)
            parts["select"] = self._function("among", "list[str]", among, written.select)
            parts["by"] = self._selection()
        if rule.advise:
            parts["advise"] = self._wording("advice", rule.advise)
        name = self._module.fresh(f"RULE_{_stem(rule).upper()}")
        head = f"{name} = {self._use('kinds', _KINDS[written.kind])}"
        self._module.blocks.append(_call(head, parts, ""))
        return name

    def _selection(self) -> str:
        rule, written, inner = self._rule, self._rule.written, py.INDENT * 2
        where = [
            py.call(
                self._use("selection", "Where"),
                [
                    py.string(expression),
                    self._test("where", test, expression, it=True),
                    *([self._wording("reason", reason, it=True)] if reason else []),
                ],
                inner + py.INDENT,
            )
            for expression, test, reason in rule.where
        ]
        order = " ".join(", ".join(written.order_by).split())
        keys = order and self._code.keys(rule.order_by)
        parts = {
            "where": "[\n" + "".join(f"{each},\n" for each in where) + f"{inner}]" if where else "",
            "order_by": order and self._function("order", "tuple[object, ...]", keys, order, True),
            "order": order and py.string(order),
            "descending": "True" * written.descending,
            "keep": str(written.keep or ""),
        }
        return _call(self._use("selection", "Selection"), parts, py.INDENT)

    def checker(self, constant: str) -> str:
        name = self._module.fresh(f"enforce_{_stem(self._rule)}")
        self._module.blocks.append(f"{name} = {constant}.check")
        return name

    def entry_point(self, name: str, constant: str) -> str:
        written, name = self._rule.written, self._module.fresh(name)
        parameters = [
            f"entity: {self._use('book', 'Subject')}",
            f"graph: {self._use('book', 'Context')} = None",
        ]
        about = written.text + (f"\n\nSource: {written.source}" if written.source else "")
        lines = [
            py.call(f"def {name}", parameters, tail=f" -> {self._use('outcomes', 'Outcome')}:"),
            py.docstring(about),
            py.call(
                f"return {self._use('book', 'judge')}", [constant, "entity", "graph"], py.INDENT
            ),
        ]
        self._module.blocks.append("\n".join(lines))
        return name


def _call(head: str, parts: Mapping[str, str | None], indent: str) -> str:
    lines = "".join(f"{indent}{py.INDENT}{key}={text},\n" for key, text in parts.items() if text)
    return f"{head}(\n{lines}{indent})" if lines else f"{head}()"
