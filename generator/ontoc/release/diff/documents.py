"""Proves that a document that passes earlier assertions passes a later one."""

from collections.abc import Iterable
from decimal import Decimal

from ...model.logic import Logic
from ...runtime.hierarchy import reachable
from ...schema import assertions as a
from ...schema import expressions as ex


class DocumentProver:
    """An instance of a class is taken to be as it was: that class is judged by itself."""

    def __init__(self, old: Logic, new: Logic) -> None:
        self._old, self._new = old, new
        before, after = (
            set(d.keys.values()) if (d := each.schema.documents) else set[str]()
            for each in (old, new)
        )
        self._unused = after - before
        """The keys that are new, and so are in no earlier document."""

    def keeps(self, on: ex.Expression, wanted: a.Holds) -> bool:
        known = _stated(self._old, on)
        if (
            isinstance(wanted.assertion, a.Member)
            and isinstance(on, ex.IsA)
            and a.Closed() in known
        ):
            below = self._old.classes.descendants(on.iri)
            above = (each for iri in below for each in self._old.classes.ancestors(iri))
            classes = self._old.schema.classes
            if not any(wanted.path in classes[iri].slots for iri in above if iri in classes):
                return True
        return self._follows(known, wanted.assertion)

    def _follows(self, known: Iterable[a.Assertion], wanted: a.Assertion) -> bool:
        facts = [part for each in known for part in a.conjuncts(each)]
        if a.NEVER in facts or (wanted in facts and self._is_fixed(wanted)):
            return True
        match wanted:
            case a.Advised() | a.Link():
                return True
            case a.Every(parts) if not any(isinstance(part, a.Unevaluated) for part in parts):
                return all(self._follows(facts, part) for part in parts)
            case a.Every(parts):
                return set(parts) <= set(facts) and self._is_fixed(wanted)
            case a.Some(parts) if any(self._follows(facts, part) for part in parts):
                return True
            case a.Member(key, of):
                return key in self._unused or self._follows(_of_member(facts, key), of)
            case a.Items(of, start):
                each = (f.of for f in facts if isinstance(f, a.Items) and f.start <= start)
                return self._follows(each, of)
            case _:
                return any(self._implies(fact, wanted) for fact in facts)

    def _implies(self, known: a.Assertion, wanted: a.Assertion) -> bool:
        match known, wanted:
            case (a.Some(parts), _):
                return all(self._follows([part], wanted) for part in parts)
            case (a.Typed(names), a.Typed(others)):
                return all(n in others or (n == "integer" and "number" in others) for n in names)
            case (a.Among(texts), a.Among(others)):
                return set(texts) <= set(others)
            case (a.Count(name, count), a.Count(same, limit)) if name == same:
                return count >= limit if name.startswith("min") else count <= limit
            case (a.Limit(name, number), a.Limit(same, edge)) if name == same != "multipleOf":
                low, high = (edge, number) if name.lower().endswith("minimum") else (number, edge)
                return Decimal(low) <= Decimal(high)
            case (a.OtherMembers(keys, regexes, of), a.OtherMembers(listed, matched, each)):
                return set(keys) <= set(listed) and regexes == matched and self._follows([of], each)
            case _:
                return False

    def _is_fixed(self, assertion: a.Assertion) -> bool:
        """Whether no class under a negation has changed. There, looser is tighter."""
        turning = a.Fails | a.One | a.When | a.Contains | a.Unevaluated
        if not any(isinstance(part, turning) for part in a.walk(assertion)):
            return True

        def needs(iri: str) -> Iterable[str]:
            stated = _stated(self._new, ex.IsA(iri))
            return (*self._new.classes.ancestors(iri), *(i for s in stated for i in a.mentions(s)))

        return all(
            set(_stated(self._old, ex.IsA(iri))) == set(_stated(self._new, ex.IsA(iri)))
            for iri in reachable(a.mentions(assertion), needs)
        )


def _stated(logic: Logic, on: ex.Expression) -> list[a.Assertion]:
    return [
        each.check.assertion for each in logic.on.get(on, ()) if isinstance(each.check, a.Holds)
    ]


def _of_member(facts: list[a.Assertion], key: str) -> Iterable[a.Assertion]:
    """What is known of the value of a key."""
    for fact in facts:
        if (
            isinstance(fact, a.Member)
            and fact.key == key
            or isinstance(fact, a.OtherMembers)
            and key not in fact.keys
            and not fact.regexes
        ):
            yield fact.of
