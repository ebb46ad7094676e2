"""What an ontology's axioms come to: statements with their constraints, and links for inference."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from ...runtime.errors import InputError
from ...runtime.values import iris
from ...runtime.values.terms import Term
from ...schema import expressions as ex
from ...schema.facets import Unreadable
from ...schema.rules import OF_A_SOURCE
from ..implications.horn import Implication
from . import vocabulary as words
from .expressions import ExpressionReader
from .graph import OntologyGraph

NOT_INFERRED = "Membership is not inferred, because the definition uses not, only or max."
ANNOTATION = "An annotation property constrains nothing."


class PathWord(NamedTuple):
    path: str


Word: TypeAlias = str | PathWord | ex.Check
"""A part of an axiom's text, which is written once the names of all terms are known."""


@dataclass(slots=True)
class Statement:
    """An axiom in the making."""

    words: list[Word]
    about: list[str] = field(default_factory=list)
    constraints: list[tuple[ex.Expression, ex.Check]] = field(default_factory=list)
    definitions: list[tuple[ex.Expression, str]] = field(default_factory=list)
    declined: str = ""
    note: str = ""


class Findings:
    """What the axioms come to. Each is collected in `current`, and then joins `statements`."""

    def __init__(self, graph: OntologyGraph, expressions: ExpressionReader) -> None:
        self.graph = graph
        self.expressions = expressions
        self.statements: list[Statement] = []
        self.superclasses: defaultdict[str, set[str]] = defaultdict(set)
        self.superpaths: defaultdict[str, set[str]] = defaultdict(set)
        self.chains: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)
        self.types: defaultdict[str, set[str]] = defaultdict(set)
        """The classes that axioms give to individuals."""
        self.values: defaultdict[str, list[tuple[str, Term]]] = defaultdict(list)
        """The values that axioms give to individuals."""
        self.domains: defaultdict[str, list[Statement]] = defaultdict(list)
        self.ranges: defaultdict[str, list[Statement]] = defaultdict(list)
        self.given: defaultdict[str, set[tuple[str, Term]]] = defaultdict(set)
        self.ruled: set[str] = set()
        self.transitive: set[str] = set()
        self.reflexive: set[str] = set()
        self.current = Statement([])

    @contextmanager
    def axiom(self, subject: str, predicate: str, value: Term | None = None) -> Iterator[None]:
        """Collect one axiom. If it cannot be read, the ledger gets its triple and the reason."""
        named = [
            term for term in (subject, value) if isinstance(term, str) and not iris.is_blank(term)
        ]
        statement = self.current = Statement([], named[:1])
        self.expressions.reserved.clear()
        try:
            yield
        except Unreadable as reason:
            statement = Statement([], named, declined=f"It cannot be read: {reason}.")
        except InputError as error:
            place = f"the {iris.split(predicate)[1]} of <{named[0] if named else 'a blank node'}>"
            raise InputError(*(each._replace(place=place) for each in error.diagnostics)) from None
        else:
            if self.expressions.reserved:
                names = ", ".join(sorted(iris.split(iri)[1] for iri in self.expressions.reserved))
                statement.note = f"{names} belongs to RDF or OWL itself, and is read as any entity."
        statement.words = statement.words or _as_triple(subject, predicate, value)
        self.statements.append(statement)

    def say(self, *text: Word) -> None:
        self.current.words = list(text)

    def is_annotation(self, iri: Term) -> bool:
        if not isinstance(iri, str):
            return False
        return iri in self.graph.annotations or words.is_reserved(iri)

    def path(self, term: Term) -> str:
        path = self.expressions.path(term)
        self.current.about.append(iris.property_of(path))
        return path

    def subsume(
        self,
        below: ex.Expression,
        above: ex.Expression,
        defining: bool = False,
        monotone: Callable[[ex.Expression], bool] = ex.is_monotone,
    ) -> None:
        for option in ex.disjuncts(below):
            if isinstance(option, ex.IsA):
                self.current.about.append(option.iri)
            for part in ex.conjuncts(above):
                if part in (ex.ENTITY, option):
                    continue
                if not isinstance(part, ex.IsA):
                    self.constrain(option, part)
                elif isinstance(option, ex.IsA) and option != ex.ENTITY:
                    self.superclasses[option.iri].add(part.iri)
                elif isinstance(option, ex.OneOf):
                    for term in option.terms:
                        self.types[str(term)].add(part.iri)
                elif monotone(option):
                    self.current.about.append(part.iri)
                    self.current.definitions.append((option, part.iri))
                elif defining:
                    self.current.note = NOT_INFERRED
                else:
                    self.constrain(option, part)

    def constrain(self, on: ex.Expression, check: ex.Check) -> None:
        if on in (ex.ENTITY, ex.ANYTHING):
            # What holds of every entity without a value need only be checked on those with one.
            on = ex.AtLeast(check.path) if isinstance(check, ex.Only | ex.AtMost) else ex.ENTITY
        if not isinstance(on, ex.IsA):
            self.current.about += ex.mentions(on)
        self.current.constraints.append((on, check))

    def link(self, below: str, above: str) -> None:
        if iris.is_inverse(below):
            below, above = iris.inverse(below), iris.inverse(above)
        if below != above:
            self.superpaths[below].add(above)

    def imply_path(self, path: str, steps: list[str]) -> None:
        if iris.is_inverse(path):
            path, steps = iris.inverse(path), [iris.inverse(step) for step in reversed(steps)]
        if steps == [path, path]:
            self.transitive.add(path)
        elif len(steps) == 1:
            self.link(steps[0], path)
        else:
            self.chains[path].add(tuple(steps))

    def imply(self, rule: Implication) -> None:
        """Add what a SWRL rule or a SHACL triple rule comes to."""
        note = "" if rule.declined else OF_A_SOURCE
        self.current = Statement([*rule.words], rule.about, declined=rule.declined, note=note)
        for below, above in rule.subsumptions:
            self.subsume(below, above, monotone=ex.is_settled)
        for path, steps in rule.chains:
            self.imply_path(path, list(steps))
        for path, iri, value in rule.given:
            self.given[path].add((iri, value))
        paths = [iris.property_of(path) for path, _ in rule.chains] + [g[0] for g in rule.given]
        self.ruled.update(paths)
        self.current.about += [*paths, *(iri for _, iri, _ in rule.given)]
        self.statements.append(self.current)


def _as_triple(subject: str, predicate: str, value: Term | None) -> list[Word]:
    """The words of an axiom that has none of its own."""

    def shown(term: Term) -> Word:
        return ex.IsA(term) if isinstance(term, str) and not iris.is_blank(term) else "[…]"

    return [shown(subject), iris.split(predicate)[1], *([] if value is None else [shown(value)])]
