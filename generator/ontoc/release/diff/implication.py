"""Proves that one check follows from another. `False` always means "not proved"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from functools import cache

from ...model.logic import Logic
from ...runtime.values import iris
from ...runtime.values.datatypes import BUILTINS
from ...runtime.values.facets import matches
from ...runtime.values.terms import Literal, Term, has_datatype
from ...schema import expressions as ex
from ...schema.hierarchy import includes


class Prover:
    """Reasons about the entities of any graph that conforms to one schema."""

    def __init__(self, logic: Logic) -> None:
        self._logic = logic
        self._stated = {(each.on, each.check) for each in logic.errors}
        self._general: defaultdict[str, list[ex.Expression]] = defaultdict(list)
        """The conditions that are neither a class nor a path, by each term that they name."""
        for on in logic.on:
            if not isinstance(on, ex.IsA) and not ex.subjects_of(on):
                for iri in set(ex.mentions(on)):
                    self._general[iri].append(on)
        self.facts = cache(self._facts_of)
        self.implies = cache(self._implies)

    def states(self, on: ex.Expression, check: ex.Check) -> bool:
        return (on, check) in self._stated

    def guarantees(self, on: ex.Expression, check: ex.Check) -> bool:
        """Whether each entity that satisfies `on` is sure to pass a check."""
        if on == ex.NOTHING or check == ex.ANYTHING or self.states(on, check):
            return True
        facts = self.facts(on)
        if not isinstance(check, ex.Expression):
            return any(self._covers(fact, check) for fact in facts)
        known = _joint(facts)
        return all(
            self.implies(known, part) or self._excludes(part, known) or self._is_universal(part)
            for part in ex.conjuncts(check)
        )

    def _is_universal(self, check: ex.Expression) -> bool:
        """A limit on a path that holds wherever there is a value holds where there is none too."""
        if not isinstance(check, ex.Only | ex.AtMost):
            return False
        return self.implies(_joint(self.facts(ex.AtLeast(check.path))), check)

    def _excludes(self, check: ex.Expression, known: ex.Expression) -> bool:
        """Disjointness is stated on one of two classes, and holds of both."""
        return isinstance(check, ex.Not) and all(
            self.implies(known, ex.negation(option))
            or any(
                isinstance(fact, ex.Not) and self.implies(known, fact.part)
                for fact in self.facts(option)
            )
            for option in ex.disjuncts(check.part)
        )

    def _facts_of(self, on: ex.Expression) -> tuple[ex.Check, ...]:
        """A condition, and the checks of the constraints that it brings an entity under."""
        conditions = dict.fromkeys((on, *(c for p in ex.conjuncts(on) for c in self._above(p))))
        names = {iri for condition in conditions for iri in ex.mentions(condition)}
        general = (other for iri in sorted(names) for other in self._general.get(iri, ()))
        conditions |= {other: None for other in general if self.implies(on, other)}
        stated = (each for condition in conditions for each in self._logic.on.get(condition, ()))
        return (on, *(each.check for each in stated))

    def _above(self, part: ex.Expression) -> Iterator[ex.Expression]:
        if isinstance(part, ex.IsA):
            yield from map(ex.IsA, sorted(self._logic.classes.ancestors(part.iri)))
        elif isinstance(part, ex.AtLeast) and part.count:
            yield from map(ex.AtLeast, self._logic.paths.supers(part.path))

    def _covers(self, fact: ex.Check, check: ex.Check) -> bool:
        if isinstance(fact, ex.Key) and isinstance(check, ex.Key):
            above = self._logic.classes.ancestors(check.iri)
            return fact.iri in above and set(fact.paths) <= set(check.paths)
        if isinstance(fact, ex.Distinct) and isinstance(check, ex.Distinct):
            return set(check.individuals) <= set(fact.individuals)
        return fact == check

    def _implies(self, known: ex.Expression, wanted: ex.Expression) -> bool:
        implies = self.implies
        match known, wanted:
            case _ if known == wanted:
                return True
            case (_, ex.AllOf(parts)):
                return all(implies(known, part) for part in parts)
            case (ex.AnyOf(parts), _):
                return all(implies(part, wanted) for part in parts)
            case (ex.AllOf(parts), _) if any(implies(part, wanted) for part in parts):
                return True
            case (ex.AllOf(parts), ex.AtLeast(path) | ex.Only(path)):
                return self._implies_together(parts, path, wanted)
            case (ex.OneOf(terms), _) if len(terms) > 1:
                if isinstance(wanted, ex.OneOf):
                    return set(terms) <= set(wanted.terms)
                return all(implies(ex.OneOf((term,)), wanted) for term in terms)
            case (ex.ExactlyOne(parts), _) if implies(ex.AnyOf(parts), wanted):
                return True
            case (_, ex.AnyOf(parts)):
                return any(implies(known, part) for part in parts)
            case _:
                return self._implies_plainly(known, wanted)

    def _implies_together(
        self, parts: tuple[ex.Expression, ...], path: str, wanted: ex.AtLeast | ex.Only
    ) -> bool:
        """Each value of a path satisfies all of its ranges at once."""
        supers = self._logic.paths.supers(path)
        each = ex.all_of(p.of for p in parts if isinstance(p, ex.Only) and p.path in supers)
        if isinstance(wanted, ex.Only):
            return self.implies(each, wanted.of)
        return not wanted.count or any(
            isinstance(part, ex.AtLeast)
            and (part.path == path and part.count >= wanted.count)
            and self.implies(ex.all_of([each, part.of]), wanted.of)
            for part in parts
        )

    def _implies_plainly(self, known: ex.Expression, wanted: ex.Expression) -> bool:
        implies, supers = self.implies, self._logic.paths.supers
        match known, wanted:
            case (_, ex.AtLeast(count=0) | ex.Only(of=ex.ANYTHING) | ex.AtMost(of=ex.NOTHING)):
                return True
            case (ex.IsA(iri), ex.IsA(other)):
                return other in self._logic.classes.ancestors(iri)
            case (ex.Not(part), ex.Not(other)):
                return implies(other, part)
            case (ex.AtLeast(path, count, of), ex.AtLeast(other, least, each)):
                return other in supers(path) and count >= least and implies(of, each)
            case (ex.AtMost(path, count, of), ex.AtMost(other, most, each)):
                return path in supers(other) and count <= most and implies(each, of)
            case (ex.AtMost(path, 0, ex.ANYTHING), ex.Only(other)):
                return path in supers(other)
            case (ex.Only(path, of), ex.Only(other, each)):
                return path in supers(other) and implies(of, each)
            case (ex.Datatype(), ex.Datatype()):
                return _within(known, wanted)
            case (ex.OneOf((term,)), ex.OneOf(terms)):
                return term in terms
            case (ex.OneOf((term,)), ex.Datatype(iri, facets)):
                return has_datatype(term, iri) and all(_passes(term, each) for each in facets)
            case (ex.OneOf((str(),)), ex.ENTITY):
                return True
            case _:
                return False


def _joint(facts: tuple[ex.Check, ...]) -> ex.Expression:
    return ex.all_of(fact for fact in facts if isinstance(fact, ex.Expression))


def _within(known: ex.Datatype, wanted: ex.Datatype) -> bool:
    facets = [*known.facets]
    if builtin := BUILTINS.get(known.iri):
        facets += [ex.Bound("minInclusive", _whole(builtin.low))] if builtin.low is not None else []
        facets += (
            [ex.Bound("maxInclusive", _whole(builtin.high))] if builtin.high is not None else []
        )
    return includes(wanted.iri, known.iri) and all(
        any(is_tighter(facet, other) for facet in facets) for other in wanted.facets
    )


def _whole(number: int) -> Literal:
    return Literal(str(number), iris.INTEGER)


def is_tighter(facet: ex.Facet, other: ex.Facet) -> bool:
    match facet, other:
        case (ex.Size(name, size), ex.Size(same, limit)) if name == same:
            return size >= limit if name == "minLength" else size <= limit
        case (ex.Bound(name, bound), ex.Bound(side, edge)) if name[:3] == side[:3]:
            if bound == edge:
                return name == side or name.endswith("Exclusive")
            return _precedes(edge, bound) if name[:3] == "min" else _precedes(bound, edge)
        case _:
            return facet == other


def _precedes(first: Literal, second: Literal) -> bool:
    low, high = first.value, second.value
    if first.space != second.space:
        return False
    if isinstance(low, int | float | Decimal) and isinstance(high, int | float | Decimal):
        return low < high
    # Dates and times of one length, with no zone and no sign, sort as their texts do.
    texts = first.lexical, second.lexical
    plain = all(re.fullmatch(r"\d{4}-\d\d-\d\d(?:T[\d:]{8})?|\d{4}", text) for text in texts)
    return plain and len(texts[0]) == len(texts[1]) and texts[0] < texts[1]


def _passes(term: Term, facet: ex.Facet) -> bool:
    match term, facet:
        case (Literal(), ex.Bound(name)):
            side: ex.BoundName = "minInclusive" if name[:3] == "min" else "maxInclusive"
            return is_tighter(ex.Bound(side, term), facet)
        case (Literal(datatype=iris.STRING), ex.Size(name)):
            return is_tighter(ex.Size(name, len(term.lexical)), facet)
        case (Literal(), ex.Pattern(regex)):
            return matches(term, regex)
        case _:
            return False
