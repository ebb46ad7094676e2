"""All that a package gains from its business rules."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...rules import tree
from ...rules.checked import CheckedRule, check_rules
from ...runtime.values import iris
from ...schema.terms import digest
from ..languages import turtle
from ..languages.data import json_lines
from ..python.annotations import Symbols
from .modules import rule_modules
from .sparql import query_of

if TYPE_CHECKING:
    from ..ledger import Entry, Extent

FORMAT = 1

_NOT_ENFORCED = {
    "advise": "It gives advice, and refuses nothing.",
    "select": "It chooses among entities, and refuses nothing.",
    "prose": "It is prose: shown to agents, and not executable.",
}
_NO_KEYWORD = "no keyword of JSON Schema works out an expression"


class RuleOutputs:
    def __init__(self, symbols: Symbols) -> None:
        self._model = model = symbols.model
        self.rules = check_rules(model)
        self.modules = rule_modules(symbols, self.rules)
        self._queries = {
            rule.title: query_of(model, rule) for rule in self.rules if rule.written.refuses
        }

    def file(self) -> bytes:
        """`rules.json`."""
        return json_lines({"format": FORMAT}, "rules", self.modules.entries)

    def shapes(self) -> Iterator[str]:
        terms = turtle.Terms(self._model.curies)
        for rule in self.rules:
            if (query := self._queries.get(rule.title)) and query.text:
                # The query holds no line break in a string, so its own can stay as they are.
                lines = "\n".join(turtle.string(line)[1:-1] for line in query.text.split("\n"))
                yield (
                    f"{turtle.comment(rule.summary())}\n"
                    f"shape:rule-{digest(rule.title)} a sh:NodeShape ;\n"
                    f"    sh:targetClass {terms.iri(rule.written.on)} ;\n"
                    f"    sh:sparql [ sh:message {turtle.string(rule.written.text)} ;\n"
                    f'        sh:select """{lines}""" ] .'
                )

    def ledger(self) -> Iterator["Entry"]:
        for rule in self.rules:
            written = rule.written
            entry: Entry = {
                "id": digest(rule.title),
                "axiom": rule.summary(),
                "about": [written.on],
                "status": "enforced" if written.refuses else "warning",
            }
            if written.require:
                limits = self._limits(rule)
                entry["outputs"] = {output: extent for output, (extent, _) in limits.items()}
                entry["limits"] = {output: why for output, (_, why) in limits.items() if why}
            else:
                entry["status"], entry["reason"] = "advisory", _NOT_ENFORCED[written.kind]
            yield entry

    def _limits(self, rule: CheckedRule) -> "dict[str, tuple[Extent, str]]":
        if not rule.written.refuses:
            others = ("model", "json_schema", "tool_schema", "shacl")
            why = "it only warns, and that output could only refuse"
            return {"checkers": ("full", ""), **dict.fromkeys(others, ("none", why))}
        text, limit = self._queries[rule.title]
        beyond = "it sees the linked entities only if they are nested"
        return {
            "checkers": ("full", ""),
            "model": ("full", "") if self._is_local(rule) else ("partial", beyond),
            "json_schema": ("none", _NO_KEYWORD),
            "tool_schema": ("none", _NO_KEYWORD),
            "shacl": ("none" if not text else "partial" if limit else "full", limit),
        }

    def _is_local(self, rule: CheckedRule) -> bool:
        """Whether the entity alone shows all that a requirement reads."""
        logic, properties = self._model.logic, self._model.schema.properties
        for node in rule.deciding():
            if isinstance(node, tree.Field | tree.Has | tree.Instance):
                steps = {step for route in node.of.type.routes for step in route}
                if not all(step in properties and properties[step].inlined for step in steps):
                    return False
                if isinstance(node, tree.Instance):
                    if node.iri in logic.gaining:
                        return False
                elif iris.is_inverse(node.path) or not logic.paths.is_plain(node.path):
                    return False
        return rule.written.on not in logic.gaining
