"""A rule of the form "if these atoms, then that one", reduced to what can be inferred on request.

A body that is a tree rolls up into a class expression, or straightens into a chain of steps.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from ...runtime.values import iris
from ...runtime.values.terms import Term
from ...schema import expressions as ex
from ...schema.facets import Unreadable

MAX_ATOMS = 30


class Variable(NamedTuple):
    name: str


Argument: TypeAlias = Variable | Term


class Is(NamedTuple):
    subject: Argument
    expression: ex.Expression


class Link(NamedTuple):
    subject: Argument
    path: str
    value: Argument


Atom: TypeAlias = Is | Link


@dataclass
class Implication:
    """What one rule of a source comes to, or why it is not run."""

    words: list[str | ex.Check]
    about: list[str] = field(default_factory=list)
    subsumptions: list[tuple[ex.Expression, ex.Expression]] = field(default_factory=list)
    chains: list[tuple[str, tuple[str, ...]]] = field(default_factory=list)
    """A path, and the steps that imply it. A step that is a class passes only its instances."""
    given: list[tuple[str, str, Term]] = field(default_factory=list)
    """A property, a class, and the value that each instance of the class has."""
    declined: str = ""

    def conclude(self, body: Sequence[Atom], head: Atom) -> None:
        """Add one conclusion. It raises `Unreadable` if that cannot be inferred."""
        tree = _Tree(body)
        if isinstance(head, Link) and not isinstance(head.subject, Variable):
            head = _flipped(head)
        if not isinstance(start := head.subject, Variable):
            raise Unreadable("it concludes something of one named individual")
        if isinstance(head, Is):
            self.subsumptions.append((tree.rolled_up(start), head.expression))
        elif isinstance(head.value, Variable):
            self.chains.append((head.path, tree.steps(start, head.value)))
        else:
            holders = ex.disjuncts(tree.rolled_up(start))
            classes = [each.iri for each in holders if isinstance(each, ex.IsA)]
            if len(classes) < len(holders) or iris.is_inverse(head.path):
                raise Unreadable(_UNNAMED % "that gets a fixed value")
            self.given += [(head.path, iri, head.value) for iri in classes]
        tree.hold_connected()


_UNNAMED = "the condition on an entity %s is not a named class; define one for it"


def _flipped(link: Link) -> Link:
    return Link(link.value, iris.inverse(link.path), link.subject)


class _Tree:
    def __init__(self, body: Sequence[Atom]) -> None:
        if len(body) > MAX_ATOMS:
            raise Unreadable(f"it has more than {MAX_ATOMS} atoms")
        self._tests: dict[Variable, list[ex.Expression]] = {}
        self._links: dict[Variable, list[tuple[str, Variable]]] = {}
        self._seen: set[Variable] = set()
        for atom in dict.fromkeys(body):
            for each in (atom,) if isinstance(atom, Is) else dict.fromkeys((atom, _flipped(atom))):
                if isinstance(each.subject, Variable):
                    self._add(each.subject, each)
            if not any(isinstance(part, Variable) for part in atom):
                raise Unreadable("one of its conditions has no variable")

    def _add(self, variable: Variable, atom: Atom) -> None:
        tests, links = self._tests.setdefault(variable, []), self._links.setdefault(variable, [])
        if isinstance(atom, Is):
            tests.append(atom.expression)
        elif not isinstance(atom.value, Variable):
            tests.append(ex.AtLeast(atom.path, 1, ex.OneOf((atom.value,))))
        elif atom.value == variable:
            tests.append(ex.Loop(iris.property_of(atom.path)))
        else:
            links.append((atom.path, atom.value))

    def _branches(self, at: Variable, parent: Variable | None) -> list[tuple[str, Variable]]:
        if at not in self._tests:
            raise Unreadable(f"no condition binds ?{iris.split(at.name)[1]}")
        links = self._links[at]
        if at in self._seen or len({other for _, other in links}) < len(links):
            raise Unreadable("its conditions reach one variable in two ways")
        self._seen.add(at)
        return [(path, other) for path, other in links if other != parent]

    def _condition(self, at: Variable, branches: list[tuple[str, Variable]]) -> ex.Expression:
        below = [ex.AtLeast(path, 1, self.rolled_up(other, at)) for path, other in branches]
        return ex.all_of(sorted([*self._tests[at], *below], key=repr))

    def rolled_up(self, at: Variable, parent: Variable | None = None) -> ex.Expression:
        return self._condition(at, self._branches(at, parent))

    def steps(self, start: Variable, end: Variable) -> tuple[str, ...]:
        if start == end:
            raise Unreadable("it links an entity to itself")
        return tuple(self._steps(start, None, end))

    def _steps(self, at: Variable, parent: Variable | None, end: Variable) -> Iterator[str]:
        branches = self._branches(at, parent)
        onward = [link for link in branches if self._leads(link[1], end, {at})][:1]
        if not onward and at != end:
            raise Unreadable(f"no conditions lead to ?{iris.split(end.name)[1]}")
        for part in ex.conjuncts(self._condition(at, [b for b in branches if b not in onward])):
            if not isinstance(part, ex.IsA):
                raise Unreadable(_UNNAMED % "along the way")
            yield from [part.iri] * (part != ex.ENTITY)
        for path, other in onward:
            yield path
            yield from self._steps(other, at, end)

    def _leads(self, at: Variable, end: Variable, passed: set[Variable]) -> bool:
        passed.add(at)
        others = (other for _, other in self._links[at] if other not in passed)
        return at == end or any(self._leads(other, end, passed) for other in others)

    def hold_connected(self) -> None:
        if loose := sorted(self._tests.keys() - self._seen):
            raise Unreadable(f"nothing links ?{iris.split(loose[0].name)[1]} to its conclusion")
