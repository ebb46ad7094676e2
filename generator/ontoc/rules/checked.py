"""Whole rules, checked against the model, with what each of them reads."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from ..model.resolve import Model
from ..runtime.errors import Diagnostic, InputError
from ..runtime.values import iris
from ..schema import expressions as ex
from ..schema.rules import Rule
from .aggregates import hold_ordered
from .expressions import Scope, Typing
from .fields import Terms
from .operations import advice
from .syntax import Source, pieces
from .tree import (
    ELSEWHERE,
    TEXT,
    Apply,
    Constant,
    Fault,
    Field,
    Has,
    Instance,
    Node,
    Route,
    Type,
    Variable,
    forbidden,
    mistyped,
    walk,
)

Sentence: TypeAlias = tuple[Node, ...]


class Condition(NamedTuple):
    expression: str
    test: Node
    reason: Sentence


@dataclass(frozen=True, slots=True, kw_only=True)
class CheckedRule:
    written: Rule
    title: str
    """Its class and its name, such as `Accident.choose_rescue`."""
    when: Node | None
    require: Node | None
    select: Node | None
    where: tuple[Condition, ...]
    order_by: tuple[Node, ...]
    hint: Sentence
    advise: Sentence

    def deciding(self) -> Iterator[Node]:
        """Each part of the expressions that decide whether a requirement is met."""
        return (node for root in (self.require, self.when) if root for node in walk(root))

    def summary(self) -> str:
        """The whole of it on one line."""
        clauses = "; ".join(f"{key}: {text}" for key, text in self.written.clauses())
        return f"Rule {self.title}: {' '.join(self.written.text.split())}" + (
            clauses and f" [{clauses}]"
        )

    def mentions(self) -> set[str]:
        """The classes, properties and individuals that it names."""
        sifting = (part for each in self.where for part in (each.test, *each.reason))
        roots = (self.when, self.require, self.select, *sifting, *self.order_by)
        found = {self.written.on}
        for node in (n for root in (*roots, *self.hint, *self.advise) if root for n in walk(root)):
            found.update(node.type.classes)
            if isinstance(node, Field | Has):
                found.add(iris.property_of(node.path))
            elif isinstance(node, Instance):
                found.add(node.iri)
            elif isinstance(node, Constant) and node.type.kind == "entity":
                found.add(str(node.value))
        return found

    def footprint(self) -> ex.Expression | None:
        """An expression that reads all that the requirement does, if routes from the entity can."""
        reads: list[tuple[Route, ex.Expression]] = []
        for node in self.deciding():
            if isinstance(node, Field | Has | Instance):
                # Whether an entity is described at all decides between empty and unknown.
                typed = (ex.IsA(c) for c in (*node.of.type.classes, self.written.on))
                own = ex.IsA(node.iri) if isinstance(node, Instance) else ex.AtLeast(node.path)
                seen = [] if isinstance(node, Field) and not node.type.is_many else [*typed]
                reads += [(route, ex.AllOf((own, *seen))) for route in sorted(node.of.type.routes)]
        if any(route[:1] == ELSEWHERE for route, _ in reads):
            return None
        return ex.AllOf(tuple(dict.fromkeys(_along(route, end) for route, end in reads)))


def _along(route: Route, end: ex.Expression) -> ex.Expression:
    return ex.Only(route[0], _along(route[1:], end)) if route else end


def check_rules(model: Model, rules: Iterable[Rule] | None = None) -> list[CheckedRule]:
    """The model's rules, or these. It raises `InputError` with every fault among them."""
    terms, problems = Terms(model), list[Diagnostic]()
    given = model.schema.rules if rules is None else rules
    checked = [_Checking(terms, rule, problems).rule() for rule in given]
    if problems:
        raise InputError(*problems)
    return checked


class _Checking:
    def __init__(self, terms: Terms, rule: Rule, problems: list[Diagnostic]) -> None:
        self._rule = rule
        self._problems = problems
        self._title = f"{terms.model.name(rule.on)}.{rule.name}"
        own = Type("entity", classes=(rule.on,), routes=frozenset([()]))
        self._scope = Scope(terms, {"self": Variable(own, "self")})

    def rule(self) -> CheckedRule:
        rule = self._rule
        when = self._part("when", rule.when, self._condition)
        require = self._part("require", rule.require, self._test)
        hint, advise = self._sentence("hint", rule.hint), self._sentence("advise", rule.advise)
        select = self._part("select", rule.select, self._candidates)
        where = [
            Condition(" ".join(text.split()), test, self._sentence("where", reason))
            for text, reason in (rule.where if select else ())
            if (test := self._part("where", text or "()", self._condition))
        ]
        keys = [self._part("order_by", text or "()", self._key) for text in rule.order_by if select]
        return CheckedRule(
            written=rule,
            title=self._title,
            when=when,
            require=require,
            select=select,
            where=tuple(where),
            order_by=tuple(key for key in keys if key),
            hint=hint,
            advise=advise,
        )

    def _part(self, key: str, text: str, check: Callable[[Source], Node]) -> Node | None:
        try:
            found = check(Source(text)) if text else None
            timed = (n for n in walk(found) if isinstance(n, Apply)) if found else ()
            if self._rule.require and any(node.name in ("now", "today") for node in timed):
                fix = "compare with a date in the data, or make it a rule that advises"
                raise forbidden("the clock in a requirement, or stored data would go bad", fix)
        except Fault as fault:
            place, cause = self._rule.places.get(key, ""), f"{self._title}, {key}: {fault.cause}"
            self._problems.append(Diagnostic(fault.code, place, cause, fault.fix))
            return None
        return found

    def _value(self, source: Source) -> Node:
        return Typing(source).value(source.tree, self._scope)

    def _test(self, source: Source) -> Node:
        return Typing(source).test(source.tree, self._scope)

    def _condition(self, source: Source) -> Node:
        """A test that the later parts of the rule may rely on."""
        test = self._test(source)
        self._scope = self._scope.given(source.tree)
        return test

    def _candidates(self, source: Source) -> Node:
        found = self._value(source)
        if found.type.kind != "entity":
            raise mistyped(f"it gives {found.type}, and not entities", "select among links")
        self._scope = self._scope.binding("it", Variable(found.type.shaped("one"), "it"))
        code = {"one": "[{0}]", "set": "list({0})"}.get(found.type.shape)
        return Apply(found.type.shaped("bag"), "list", code, (found,)) if code else found

    def _key(self, source: Source) -> Node:
        key = self._value(source)
        hold_ordered(key.type, "order by one of its fields")
        return key

    def _sentence(self, key: str, text: str) -> Sentence:
        parts = (
            self._part(key, piece, self._spoken) if is_code else Constant(TEXT, piece)
            for is_code, piece in pieces(text)
        )
        return tuple(part for part in parts if part)

    def _spoken(self, source: Source) -> Node:
        found = self._value(source)
        if found.type.is_many or found.type.kind == "term":
            raise mistyped(f"a sentence cannot hold {found.type}", advice([found.type]))
        return found
