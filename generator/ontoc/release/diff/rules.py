"""Business rules. They are compared as written, so a changed requirement counts as stricter."""

from collections.abc import Iterator

from ...emit.phrases import clipped
from ...model.resolve import Model
from ...rules.checked import CheckedRule, check_rules
from ...schema import expressions as ex
from ...schema.rules import Rule
from .changes import Change, Kind
from .translation import Translation


def rule_changes(old: Model, new: Model) -> Iterator[Change]:
    earlier = {(rule.on, rule.name): rule for rule in old.schema.rules}
    kinds = {(rule.on, rule.name): rule.kind for rule in new.schema.rules}
    for key, rule in earlier.items():
        if rule.on in new.classes and kinds.get(key) != rule.kind:
            detail = f"it was of the kind {rule.kind}" if key in kinds else ""
            yield Change(Kind.RULE_REMOVED, f"{old.name(rule.on)}.{rule.name}", detail, rule.on)
    if not new.schema.rules:
        return
    translation = Translation(old.logic, new.logic)
    for checked in check_rules(new):
        rule = checked.written
        before = earlier.get((rule.on, rule.name))
        if rule.refuses and _may_refuse_more(before, checked, new, translation):
            kind = Kind.RULE_TIGHTENED
        elif before is None:
            kind = Kind.RULE_ADDED
        elif (before.clauses(), before.severity) != (rule.clauses(), rule.severity):
            kind = Kind.RULE_CHANGED
        elif before != rule:
            kind = Kind.WORDING_CHANGED
        else:
            continue
        words = "" if kind == Kind.WORDING_CHANGED else clipped(rule.text, 200)
        yield Change(kind, checked.title, words, rule.on)


def _may_refuse_more(
    before: Rule | None, checked: CheckedRule, model: Model, translation: Translation
) -> bool:
    rule = checked.written
    if translation.wide(ex.IsA(rule.on)) == ex.NOTHING:
        return False
    if before is None or not before.refuses or _demand(before) != _demand(rule):
        return True
    read = (
        ex.AtLeast(iri) if iri in model.properties else ex.IsA(iri) for iri in checked.mentions()
    )
    return not all(map(translation.is_same, read))


def _demand(rule: Rule) -> tuple[str, str]:
    return rule.when.strip(), rule.require.strip()
