"""Rules as mappings, which `rules.yaml` and the `ontoc` annotation write alike."""

from collections.abc import Callable, Iterable, Mapping
from typing import get_args

from ..runtime.checking.violations import Severity
from ..runtime.errors import Diagnostic, InputError
from ..runtime.values.forms import Json
from ..schema.rules import Rule, Where
from ..schema.spelling import is_identifier
from ..schema.terms import Class
from .nodes import Node

_TEXTS = ("text", "source", "when", "require", "hint", "advise", "select")
_NEEDS = {
    **dict.fromkeys(("hint", "severity"), "require"),
    **dict.fromkeys(("where", "order_by", "keep"), "select"),
    "descending": "order_by",
}


def read_rules(root: Node, of_class: Callable[[Node, str, str], str]) -> tuple[Rule, ...]:
    """The rules in a mapping from classes to names to rules. It raises with every fault."""
    rules: dict[tuple[str, str], Rule] = {}
    problems: list[Diagnostic] = []
    for title in root.values:
        try:
            on, named = of_class(root, title, title), root.node(title)
        except InputError as error:
            problems += error.diagnostics
            continue
        for name in named.values:
            try:
                if (on, name) in rules:
                    raise named.error(name, "this class has a rule of that name already")
                rules[on, name] = _rule(on, name, named)
            except InputError as error:
                problems += error.diagnostics
    if problems:
        raise InputError(*problems)
    return tuple(rules.values())


def _rule(on: str, name: str, named: Node) -> Rule:
    if not is_identifier(name.replace("-", "_")):
        raise named.error(name, "a rule's name is letters, digits and _", "write it like_this")
    if not isinstance(named.values[name], dict):
        raise named.error(name, "expected a rule", "give it a `text` on the next line, indented")
    node = named.node(name).only((*_TEXTS, *_NEEDS))
    for key, value in node.values.items():
        if value is None or (isinstance(value, str) and not value.strip()):
            raise node.error(key, "this is empty", "fill it in, or take it out")
        if key in _NEEDS and _NEEDS[key] not in node:
            raise node.error(key, f"this belongs to a rule with `{_NEEDS[key]}`")
    if "text" not in node:
        raise named.error(name, "a rule needs a `text`", "say in a sentence what it is for")
    for key in ("select", "advise"):
        if key in node and "require" in node:
            raise node.error(key, "a rule that requires does nothing else", "make it two rules")
    for key in ("when", "require", "select"):
        if isinstance(node.values.get(key), list | dict):
            raise node.error(key, "expected one expression", "put all of it in quotes")
    text = {key: str(node.text(key)).strip() for key in _TEXTS}
    severity = _word(node, "severity", get_args(Severity))
    return Rule(
        on=on,
        name=name,
        text=text["text"],
        source=text["source"],
        when=text["when"],
        require=text["require"],
        hint=text["hint"],
        advise=text["advise"],
        select=text["select"],
        severity="warning" if severity == "warning" else "error",
        where=tuple(_where(node, item) for item in node.items("where")),
        order_by=tuple(str(each).strip() for each in node.texts("order_by")),
        descending=_word(node, "descending", ("true", "false")) == "true",
        keep=_keep(node),
        places={key: node.error(key, "").diagnostics[0].place for key in node.values},
    )


def _word(node: Node, key: str, allowed: tuple[str, ...]) -> str:
    word = str(node.values.get(key, "")).lower()
    if key in node and word not in allowed:
        raise node.error(key, f"expected {' or '.join(allowed)}")
    return word


def _where(node: Node, item: Json) -> Where:
    if isinstance(item, str):
        return Where(str(item).strip())
    entry = node.child("where", item).only(("test", "reason"))
    return Where(str(entry.text("test", None)).strip(), str(entry.text("reason")).strip())


def _keep(node: Node) -> int | None:
    given = str(node.values.get("keep", 1 if "order_by" in node else "all")).lower()
    if given == "all":
        return None
    if not (given.isascii() and given.isdigit() and len(given) < 10 and int(given)):
        raise node.error("keep", "expected all, or a whole number from 1 up")
    if "order_by" not in node:
        raise node.error("keep", "nothing says which are the best", "add `order_by`")
    return int(given)


def rules_element(rules: Iterable[Rule], classes: Mapping[str, Class]) -> dict[str, Json]:
    """What `read_rules` reads."""
    by_class: dict[str, dict[str, Json]] = {}
    for rule in rules:
        element: dict[str, Json] = {key: getattr(rule, key) for key in _TEXTS}
        element |= {
            "severity": "warning" if rule.severity == "warning" else None,
            "where": [{"test": t, "reason": r} if r else t for t, r in rule.where],
            "order_by": list(rule.order_by),
            "descending": rule.descending,
            "keep": (rule.keep or "all") if rule.order_by else None,
        }
        filled: Json = {key: value for key, value in element.items() if value}
        by_class.setdefault(classes[rule.on].names.json, {})[rule.name] = filled
    return dict(by_class)
