"""Constraints that ask more of data than before, and those that ask less."""

from collections.abc import Iterator

from ...emit.phrases import Phrases, clipped
from ...model.logic import Logic
from ...model.resolve import Model
from ...runtime.values import iris
from ...schema import assertions
from ...schema import expressions as ex
from ...schema.shapes import Shape, nested
from ...schema.terms import Constraint
from .changes import Change, Kind
from .documents import DocumentProver
from .implication import Prover
from .shapes import ShapeProver
from .translation import Translation

_MAX_TEXT = 240


def constraint_changes(old: Model, new: Model) -> Iterator[Change]:
    words, earlier = _Words(new), _Words(old)
    before = {(each.on, each.check): each.severity for each in old.logic.constraints}
    after = {(each.on, each.check) for each in new.logic.errors}
    tightened: set[tuple[str, type]] = set()
    for constraint, failing in _unproved(old.logic, new.logic):
        own, check = constraint.on, constraint.check
        unchanged = before.get((own, check)) == "error"
        # Of an unchanged constraint, the news is what it has come to apply to.
        for on in [each for each in failing if each != own or not unchanged] or failing:
            subject, term = words.subject(on, check)
            tightened.add((subject, type(check)))
            detail = f"now {words.demand(constraint)}"
            if on != own:
                detail += f", by way of {words.subject(own, ex.ANYTHING)[0]}"
            elif unchanged:
                detail = f"{words.demand(constraint)}, and more now falls under that"
            yield Change(_kind(constraint), subject, detail, term)
    for constraint, failing in _unproved(new.logic, old.logic):
        subject, term = earlier.subject(constraint.on, constraint.check)
        gone = (constraint.on, constraint.check) not in after and constraint.on in failing
        if gone and (subject, type(constraint.check)) not in tightened:
            yield Change(Kind.CONSTRAINT_LOOSENED, subject, words.eased(constraint, earlier), term)
    for constraint in new.logic.constraints:
        if constraint.severity != "error" and (constraint.on, constraint.check) not in before:
            subject, term = words.subject(constraint.on, constraint.check)
            yield Change(Kind.WARNING_ADDED, subject, words.demand(constraint), term)


def _unproved(old: Logic, new: Logic) -> Iterator[tuple[Constraint, list[ex.Expression]]]:
    """The later constraints that conforming data may break, each with the entities that may."""
    judge = _Judge(old, new)
    found = {each: failing for each in new.errors if (failing := judge.failing(each))}
    # A shape gives the verdict, and what it implies has the plainer words for the change.
    unsafe = {each.axiom for each in found if isinstance(each.check, Shape)}
    worded = {each.axiom for each in found if not isinstance(each.check, Shape)}
    for each, failing in found.items():
        if isinstance(each.check, Shape):
            if each.axiom not in worded:
                yield each, failing
        elif each.axiom in unsafe or each.axiom not in new.of_shapes:
            yield each, failing


class _Judge:
    def __init__(self, old: Logic, new: Logic) -> None:
        self._prover, self._translation = Prover(old), Translation(old, new)
        self._shapes = ShapeProver(old, new, self._translation)
        self._documents = DocumentProver(old, new)

    def failing(self, constraint: Constraint) -> list[ex.Expression]:
        """The kinds of entity that are not proved to pass a later constraint."""
        on, check, same = constraint.on, constraint.check, self._translation.is_same
        plain = not isinstance(check, Shape | ex.Holds)
        if plain and self._prover.states(on, check) and same(on) and same(check):
            return []
        ranges = self._translation.as_ranges(check)
        if ranges is not None and all(
            self._prover.guarantees(ex.AtLeast(r.path), r) for r in ranges
        ):
            return []
        failing = [
            option if isinstance(option, ex.IsA) or ex.subjects_of(option) else on
            for option in ex.disjuncts(self._translation.wide(on))
            if not self._passes(option, check)
        ]
        if not failing and isinstance(check, Shape) and not self._shapes.keeps_referrers(check):
            return [on]
        return failing

    def _passes(self, on: ex.Expression, check: ex.Check) -> bool:
        if isinstance(check, Shape):
            return self._shapes.keeps(self._prover.facts(on), check)
        if isinstance(check, ex.Holds):
            return self._documents.keeps(on, check)
        if self._prover.states(on, check) and self._translation.is_same(check):
            return True
        return self._prover.guarantees(on, self._translation.check(check))


def _kind(constraint: Constraint) -> Kind:
    match constraint.check:
        case ex.AtLeast() if not ex.subjects_of(constraint.on):
            return Kind.FIELD_REQUIRED
        case ex.Holds(assertions.Has()):
            return Kind.FIELD_REQUIRED
        case ex.Holds(assertions.Member()):
            return Kind.RANGE_NARROWED
        case ex.AtMost():
            return Kind.MAXIMUM_LOWERED
        case ex.Only():
            return Kind.RANGE_NARROWED
        case ex.Key():
            return Kind.KEY_ADDED
        case ex.IsA() | ex.AnyOf() if path := ex.subjects_of(constraint.on):
            return Kind.RANGE_NARROWED if iris.is_inverse(path) else Kind.DOMAIN_NARROWED
        case _:
            return Kind.CONSTRAINT_ADDED


class _Words:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._phrases = Phrases(model)
        self._stated = dict(zip(model.logic.constraints, model.schema.constraints, strict=False))
        """Each constraint with its datatypes by name, and not spelt out."""

    def subject(self, on: ex.Expression, check: ex.Check) -> tuple[str, str]:
        """The name of what a constraint is on, and the IRI of the first term in that name."""
        manchester, own = self._phrases.manchester, ex.subjects_of(on)
        name = manchester.path(own) if own else clipped(manchester.text(on), _MAX_TEXT)
        if (
            isinstance(check, ex.AtLeast | ex.AtMost | ex.Only)
            and not own
            or isinstance(check, ex.Holds)
            and check.path
        ):
            name += f".{manchester.path(check.path)}"
        elif isinstance(check, Shape):
            name = self._model.name(check.name) if on == ex.NOTHING else name
            path = next((each.path for each in nested(check) if each.path), None)
            name += f".{manchester.path(path)}" if isinstance(path, str) and not own else ""
        return name, next(iter(ex.mentions(on)), "")

    def demand(self, constraint: Constraint) -> str:
        text = self._demand(constraint)
        return text if len(text) < 100 else self._demand(self._stated.get(constraint, constraint))

    def _demand(self, constraint: Constraint) -> str:
        phrases, check, own = self._phrases, constraint.check, ex.subjects_of(constraint.on)
        match check:
            case ex.AtLeast(path) | ex.AtMost(path) | ex.Only(path) if own and path != own:
                text = f"needs {phrases.manchester.text(check)}"
            case ex.AtLeast():
                text = f"needs {phrases.count(check)}"
            case ex.AtMost():
                text = f"takes {phrases.count(check)}"
            case ex.Only(_, of):
                text = f"takes only {phrases.of(of)}"
            case ex.Not(part) if not own:
                text = f"must not be {phrases.of(part)}"
            case Shape():
                text = f"needs {phrases.manchester.text(check)}"
            case ex.Holds():
                text = f"has to meet {self._model.schema.axioms[constraint.axiom].text}"
            case ex.Key(_, paths):
                text = f"is unique by {' and '.join(map(phrases.manchester.path, paths))}"
            case _:
                text = f"{'belongs only on' if own else 'must be'} {phrases.of(check)}"
        return clipped(text, _MAX_TEXT)

    def eased(self, lost: Constraint, earlier: "_Words") -> str:
        """What became of an earlier constraint: the options that it gained, or its successor."""
        successors = [
            each
            for each in self._model.logic.on.get(lost.on, ())
            if _kind(each) == _kind(lost)
            and list(ex.own_paths(each.check)) == list(ex.own_paths(lost.check))
            and _kind(each) != Kind.CONSTRAINT_ADDED
        ]
        if len(successors) != 1:
            text = f"no longer {earlier.demand(lost)}".replace("no longer must be", "need not be")
            return text.replace("no longer must not be", "may now be")
        [successor] = successors
        stated = earlier._stated.get(lost, lost), self._stated.get(successor, successor)
        for pair in (stated, (lost, successor)):
            before, after = (_options(each.check) for each in pair)
            if set(before) < set(after):
                gained = ex.any_of(each for each in after if each not in before)
                verb = "takes" if isinstance(lost.check, ex.Only) else "belongs on"
                return clipped(f"also {verb} {self._phrases.of(gained)}", _MAX_TEXT)
        return f"now {self.demand(successor).replace(' only ', ' ', 1)}"


def _options(check: ex.Check) -> list[ex.Expression]:
    values = check.of if isinstance(check, ex.Only) else check
    if isinstance(values, ex.OneOf):
        return [ex.OneOf((term,)) for term in values.terms]
    return list(ex.disjuncts(values)) if isinstance(values, ex.Expression) else []
