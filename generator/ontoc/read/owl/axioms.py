"""The axioms of an ontology, each reduced to constraints and to links for inference."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from typing import NamedTuple, TypeAlias

from ...runtime.errors import InputError, suggestion
from ...runtime.hierarchy import reachable
from ...runtime.values import iris
from ...runtime.values.iris import OWL, RDF, RDFS
from ...runtime.values.terms import Term, spelling
from ...schema import expressions as ex
from ...schema.facets import Unreadable
from ...schema.rules import OF_A_SOURCE
from ..implications.horn import Implication
from . import vocabulary as words
from .expressions import CONSTRUCTORS, ExpressionReader
from .graph import OntologyGraph

_MOST_PAIRED = 16
"""Up to this many disjoint classes exclude one another by name. More would grow as the square."""

NOT_INFERRED = "Membership is not inferred, because the definition uses not, only or max."
MAPPING = "It maps to a property that no source describes, and so constrains nothing."
ANNOTATION = "An annotation property constrains nothing."
WIDENED = "It also allows what its sub-properties and equivalent properties include."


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


class AxiomReader:
    def __init__(self, graph: OntologyGraph, expressions: ExpressionReader) -> None:
        self._graph = graph
        self._expressions = expressions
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
        self._current = Statement([])

    def read(self) -> None:
        graph = self._graph
        of_classes: dict[str, Callable[[str, Term], None]] = {
            RDFS + "subClassOf": self._subclass,
            OWL + "equivalentClass": self._equivalent,
            OWL + "disjointWith": lambda a, b: self._disjoint("DisjointWith", [a, b]),
            OWL + "disjointUnionOf": self._disjoint_union,
            OWL + "hasKey": self._key,
            OWL + "differentFrom": lambda a, b: self._different([a, b]),
            iris.SAME_AS: self._same,
        }
        of_properties: dict[str, Callable[[str, Term], None]] = {
            RDFS + "domain": self._domain,
            RDFS + "range": self._range,
            RDFS + "subPropertyOf": self._subproperty,
            OWL + "equivalentProperty": self._equivalent_property,
            OWL + "inverseOf": self._inverse,
            OWL + "propertyChainAxiom": self._chain,
            OWL + "propertyDisjointWith": lambda a, b: self._disjoint_properties([a, b]),
        }
        for predicate, handle in (of_classes | of_properties).items():
            for subject, value in graph.pairs(predicate):
                if predicate == OWL + "inverseOf" and iris.is_blank(subject):
                    continue
                with self._axiom(subject, predicate, value):
                    if predicate in of_properties and self._is_annotation(subject):
                        self._current.note = ANNOTATION
                    elif subject in graph.datatypes and predicate in _DEFINING:
                        self._datatype(subject)
                    else:
                        handle(subject, value)
        self._read_includes()
        self._read_constructed()
        self._read_typed()
        self._read_foreign()

    @contextmanager
    def _axiom(self, subject: str, predicate: str, value: Term | None = None) -> Iterator[None]:
        """Collect one axiom. If it cannot be read, the ledger gets its triple and the reason."""
        named = [
            term for term in (subject, value) if isinstance(term, str) and not iris.is_blank(term)
        ]
        shown: list[Word] = [
            ex.IsA(term) if term in named else "[…]" for term in (subject, str(value))
        ]
        fallback = [shown[0], iris.split(predicate)[1], *shown[1:][: value is not None]]
        statement = self._current = Statement(fallback, named[:1])
        self._expressions.reserved.clear()
        try:
            yield
        except Unreadable as reason:
            statement = Statement(fallback, named, declined=f"It cannot be read: {reason}.")
        except InputError as error:
            place = f"the {iris.split(predicate)[1]} of <{named[0] if named else 'a blank node'}>"
            raise InputError(*(each._replace(place=place) for each in error.diagnostics)) from None
        else:
            if self._expressions.reserved:
                names = ", ".join(sorted(iris.split(iri)[1] for iri in self._expressions.reserved))
                statement.note = f"{names} belongs to RDF or OWL itself, and is read as any entity."
        self.statements.append(statement)

    def _say(self, *text: Word) -> None:
        self._current.words = list(text)

    def _is_annotation(self, iri: Term) -> bool:
        if not isinstance(iri, str):
            return False
        return iri in self._graph.annotations or words.is_reserved(iri)

    def _subject(self, term: Term) -> ex.Expression:
        """An expression that picks out entities, where reading too many would refuse good data."""
        expression = self._expressions.read(term)
        if self._expressions.reserved or isinstance(expression, ex.Datatype):
            raise Unreadable("it is about a datatype, or a class of RDF or OWL itself")
        return ex.ENTITY if expression == ex.ANYTHING else expression

    # Classes

    def _subclass(self, subject: str, value: Term) -> None:
        if words.is_reserved(subject) and subject not in (iris.THING, iris.NOTHING):
            self._current.note = "It restates RDF or OWL."
            return
        below, above = self._subject(subject), self._expressions.read(value)
        self._say(below, "SubClassOf", above)
        self._subsume(below, above)

    def _equivalent(self, subject: str, value: Term) -> None:
        self._equate(*sorted((self._subject(subject), self._subject(value)), key=_named_first))

    def _equate(self, first: ex.Expression, second: ex.Expression) -> None:
        self._say(first, "EquivalentTo", second)
        self._subsume(first, second, defining=True)
        self._subsume(second, first, defining=True)

    def _subsume(
        self,
        below: ex.Expression,
        above: ex.Expression,
        defining: bool = False,
        monotone: Callable[[ex.Expression], bool] = ex.is_monotone,
    ) -> None:
        for option in ex.disjuncts(below):
            if isinstance(option, ex.IsA):
                self._current.about.append(option.iri)
            for part in ex.conjuncts(above):
                if part in (ex.ENTITY, option):
                    continue
                if not isinstance(part, ex.IsA):
                    self._constrain(option, part)
                elif isinstance(option, ex.IsA) and option != ex.ENTITY:
                    self.superclasses[option.iri].add(part.iri)
                elif isinstance(option, ex.OneOf):
                    for term in option.terms:
                        self.types[str(term)].add(part.iri)
                elif monotone(option):
                    self._current.about.append(part.iri)
                    self._current.definitions.append((option, part.iri))
                elif defining:
                    self._current.note = NOT_INFERRED
                else:
                    self._constrain(option, part)

    def _constrain(self, on: ex.Expression, check: ex.Check) -> None:
        if on in (ex.ENTITY, ex.ANYTHING):
            # What holds of every entity without a value need only be checked on those with one.
            on = ex.AtLeast(check.path) if isinstance(check, ex.Only | ex.AtMost) else ex.ENTITY
        if not isinstance(on, ex.IsA):
            self._current.about += ex.mentions(on)
        self._current.constraints.append((on, check))

    def _disjoint(self, keyword: str, terms: Sequence[Term]) -> None:
        classes = sorted(map(self._subject, terms), key=_named_first)
        self._say(
            *((classes[0], keyword, classes[1]) if len(classes) == 2 else (keyword, *classes))
        )
        self._exclude(classes)

    def _exclude(self, classes: list[ex.Expression]) -> None:
        self._current.about += [each.iri for each in classes if isinstance(each, ex.IsA)]
        if len(classes) > _MOST_PAIRED:
            self._constrain(ex.AnyOf(tuple(classes)), ex.ExactlyOne(tuple(classes)))
            return
        for first, second in combinations(classes, 2):
            self._subsume(first, ex.NOTHING if second == ex.ENTITY else ex.negation(second))

    def _disjoint_union(self, subject: str, head: Term) -> None:
        whole, parts = self._subject(subject), list(map(self._subject, self._graph.members(head)))
        self._equate(whole, ex.any_of(parts))
        self._exclude(parts)
        self._say(whole, "DisjointUnionOf", *parts)

    def _key(self, subject: str, head: Term) -> None:
        keyed, paths = (
            self._subject(subject),
            tuple(map(self._expressions.path, self._graph.members(head))),
        )
        if not isinstance(keyed, ex.IsA) or not paths:
            raise Unreadable("a key needs a named class and at least one property")
        self._say(keyed, "HasKey", *map(PathWord, paths))
        on = ex.AtLeast(paths[0]) if keyed == ex.ENTITY else keyed
        self._current.constraints.append((on, ex.Key(keyed.iri, paths)))

    def _datatype(self, iri: str) -> None:
        if definition := self._expressions.definition(iri):
            self._say(ex.Datatype(iri), "EquivalentTo", definition)
        self._current.note = "It defines a datatype, and is enforced wherever that is used."

    # Properties

    def _path(self, term: Term) -> str:
        path = self._expressions.path(term)
        self._current.about.append(iris.property_of(path))
        return path

    def _domain(self, subject: str, value: Term) -> None:
        path, domain = self._path(subject), self._expressions.read(value)
        if isinstance(domain, ex.Datatype):
            raise Unreadable("a datatype cannot be a domain")
        self._say(PathWord(path), "Domain", domain)
        if domain not in (ex.ANYTHING, ex.ENTITY):
            self._constrain(ex.AtLeast(path), domain)
            self.domains[path].append(self._current)

    def _range(self, subject: str, value: Term) -> None:
        path = self._path(subject)
        values = self._expressions.read_values(value, path)
        self._say(PathWord(path), "Range", values)
        if values != ex.ANYTHING:
            self._constrain(ex.AtLeast(path), ex.Only(path, values))
            self.ranges[path].append(self._current)

    def _read_includes(self) -> None:
        graph = self._graph
        below: defaultdict[str, list[str]] = defaultdict(list)
        for path, above in self.superpaths.items():
            for each in above:
                below[each].append(path)
        for predicates in (words.DOMAIN_INCLUDES, words.RANGE_INCLUDES):
            subjects = {node for each in predicates for node in graph.having.get(each, ())}
            for subject in subjects:
                with self._axiom(subject, predicates[0]):
                    if self._is_annotation(subject):
                        self._current.note = ANNOTATION
                    else:
                        path = self._path(subject)
                        self._includes(path, reachable([path], below.__getitem__), predicates)

    def _includes(self, path: str, subs: Iterable[str], predicates: Sequence[str]) -> None:
        """The values of sub-properties count for a path, so it includes all that they include."""
        read, of_domain = self._expressions, predicates is words.DOMAIN_INCLUDES

        def named(*paths: str) -> list[Term]:
            values = self._graph.values
            return sorted(
                (v for p in paths for w in predicates for v in values(p, w)), key=spelling
            )

        def options(terms: list[Term]) -> Sequence[ex.Expression]:
            each = (read.read(t) if of_domain else read.read_values(t, path) for t in terms)
            return ex.disjuncts(ex.any_of(each))

        keyword = "DomainIncludes" if of_domain else "RangeIncludes"
        stated, below = named(path), [sub for sub in subs if sub != path]
        own = options(stated)
        self._say(PathWord(path), keyword, ex.any_of(own if of_domain else map(read.read, stated)))
        further = [
            e for e in (options(named(*below)) if below else ()) if not self._is_among(e, own)
        ]
        union = ex.any_of([*own, *further])
        if further:
            self._current.note = WIDENED
        if union != ex.ANYTHING and not (of_domain and ex.ENTITY in ex.disjuncts(union)):
            self._constrain(ex.AtLeast(path), union if of_domain else ex.Only(path, union))

    def _is_among(self, option: ex.Expression, options: Sequence[ex.Expression]) -> bool:
        if not isinstance(option, ex.IsA):
            return option in options
        above = reachable([option.iri], lambda iri: self.superclasses.get(iri, ()))
        return any(ex.IsA(iri) in options for iri in (*above, iris.THING))

    def _link(self, below: str, above: str) -> None:
        if iris.is_inverse(below):
            below, above = iris.inverse(below), iris.inverse(above)
        if below != above:
            self.superpaths[below].add(above)

    def _is_mapping(self, subject: str, value: Term) -> bool:
        """Whether a vocabulary such as schema.org only points at its counterpart in another."""
        facts = self._graph.nodes[subject]
        return not facts.keys().isdisjoint(words.DOMAIN_INCLUDES) and self._graph.nodes.get(
            str(value), {}
        ).keys() <= {iris.TYPE}

    def _subproperty(self, subject: str, value: Term) -> None:
        below = self._path(subject)
        if value in words.EMPTY_PROPERTIES:
            self._constrain(ex.AtLeast(below), ex.AtMost(below, 0))
        elif self._is_mapping(subject, value):
            self._current.note = MAPPING
        elif self._is_annotation(value):
            self._current.note = "" if value in words.FULL_PROPERTIES else ANNOTATION
        else:
            above = self._expressions.path(value)
            self._say(PathWord(below), "SubPropertyOf", PathWord(above))
            self._link(below, above)

    def _equivalent_property(self, subject: str, value: Term) -> None:
        if self._is_annotation(value) or self._is_mapping(subject, value):
            self._subproperty(subject, value)
            return
        first, second = sorted((self._path(subject), self._path(value)))
        self._say(PathWord(first), "EquivalentTo", PathWord(second))
        self._link(first, second)
        self._link(second, first)

    def _inverse(self, subject: str, value: Term) -> None:
        first, second = sorted((self._path(subject), self._path(value)))
        self._say(PathWord(first), "InverseOf", PathWord(second))
        self._link(first, iris.inverse(second))
        self._link(second, iris.inverse(first))

    def _chain(self, subject: str, head: Term) -> None:
        path = self._path(subject)
        steps = [self._expressions.path(step) for step in self._graph.members(head)]
        if not steps:
            raise Unreadable("its chain is empty")
        links = [word for step in steps for word in ("o", PathWord(step))]
        self._say(PathWord(path), "SubPropertyChain", *links[1:])
        self._imply_path(path, steps)

    def _imply_path(self, path: str, steps: list[str]) -> None:
        if iris.is_inverse(path):
            path, steps = iris.inverse(path), [iris.inverse(step) for step in reversed(steps)]
        if steps == [path, path]:
            self.transitive.add(path)
        elif len(steps) == 1:
            self._link(steps[0], path)
        else:
            self.chains[path].add(tuple(steps))

    def _disjoint_properties(self, terms: Sequence[Term]) -> None:
        paths = sorted(map(self._path, terms))
        self._say("DisjointProperties", *map(PathWord, paths))
        for first, second in combinations(paths, 2):
            self._constrain(ex.AtLeast(first), ex.Apart(first, second))

    def _characteristic(self, subject: str, name: str) -> None:
        path = self._path(subject)
        back = iris.inverse(path)
        self._say(PathWord(path), "is", name)
        match name:
            case "Functional":
                self._constrain(ex.AtLeast(path), ex.AtMost(path))
            case "InverseFunctional" if self._graph.kind(path) == "object":
                self._constrain(ex.AtLeast(back), ex.AtMost(back))
            case "InverseFunctional":  # A literal is no entity to report on, so its holders are.
                self._constrain(ex.AtLeast(path), ex.Key(iris.THING, (path,)))
            case "Irreflexive":
                self._constrain(ex.AtLeast(path), ex.Not(ex.Loop(path)))
            case "Asymmetric":
                self._constrain(ex.AtLeast(path), ex.Apart(path, back))
            case "Symmetric":
                self._link(path, back)
            case _:
                (self.transitive if name == "Transitive" else self.reflexive).add(
                    iris.property_of(path)
                )

    # Individuals

    def _individuals(self, terms: Sequence[Term]) -> list[str]:
        if not all(isinstance(term, str) for term in terms):
            raise Unreadable("a literal stands where an individual must")
        names = sorted(str(self._expressions.value(term)) for term in terms)
        self._current.about = names
        return names

    def _same(self, subject: str, value: Term) -> None:
        first, second = self._individuals([subject, value])
        self._say(ex.IsA(first), "SameAs", ex.IsA(second))

    def _different(self, terms: Sequence[Term]) -> None:
        names = self._individuals(terms)
        self._say("DifferentIndividuals", *map(ex.IsA, names))
        unique = tuple(dict.fromkeys(names))
        if len(unique) > 1:
            self._constrain(ex.OneOf(unique), ex.Distinct(unique))
        for name in {a for a, b in pairwise(names) if a == b}:
            self._constrain(ex.OneOf((name,)), ex.NOTHING)

    def _denial(self, node: str) -> None:
        graph = self._graph
        [subject] = self._individuals([graph.one(node, OWL + "sourceIndividual")])
        path = self._path(graph.one(node, OWL + "assertionProperty"))
        value = self._expressions.value(
            graph.one(node, OWL + "targetIndividual", OWL + "targetValue")
        )
        denied = ex.OneOf((value,))
        self._say(ex.IsA(subject), "Type", ex.Not(ex.AtLeast(path, 1, denied)))
        self._constrain(ex.OneOf((subject,)), ex.AtMost(path, 0, denied))

    def _assertion(self, subject: str, value: Term) -> None:
        [name], asserted = self._individuals([subject]), self._expressions.read(value)
        self._say(ex.IsA(name), "Type", asserted)
        for part in ex.conjuncts(asserted):
            match part:
                case ex.AtLeast(path, 1, ex.OneOf((held,))) if not iris.is_inverse(path):
                    self.values[name].append((path, held))  # It states a fact, and asks for none.
                case _:
                    self._subsume(ex.OneOf((name,)), part)

    # What is not a triple between two terms

    def _read_constructed(self) -> None:
        subjects = {node for each in CONSTRUCTORS for node in self._graph.having.get(each, ())}
        for subject in subjects:
            if not iris.is_blank(subject):
                with self._axiom(subject, OWL + "equivalentClass"):
                    if subject in self._graph.datatypes:
                        self._datatype(subject)
                    else:
                        self._equate(self._subject(subject), self._expressions.constructed(subject))

    def _read_typed(self) -> None:
        graph = self._graph

        def members(node: str) -> list[Term]:
            return graph.members(graph.one(node, OWL + "members", OWL + "distinctMembers"))

        groups: dict[str, Callable[[str], None]] = {
            OWL + "AllDisjointClasses": lambda node: self._disjoint(
                "DisjointClasses", members(node)
            ),
            OWL + "AllDisjointProperties": lambda node: self._disjoint_properties(members(node)),
            OWL + "AllDifferent": lambda node: self._different(members(node)),
        }
        denials = graph.having.get(OWL + "sourceIndividual", [])
        for node in {*denials, *graph.typed.get(OWL + "NegativePropertyAssertion", ())}:
            with self._axiom(node, OWL + "NegativePropertyAssertion"):
                self._denial(node)
        for iri, nodes in graph.typed.items():
            if not isinstance(iri, str):
                continue
            name = iri.removeprefix(OWL).removesuffix("Property")
            for node in nodes if iri in groups else ():
                with self._axiom(node, iri):
                    groups[iri](node)
            for node in nodes if name in _CHARACTERISTICS else ():
                with self._axiom(node, iri):
                    self._characteristic(node, name)
            for node in nodes if iris.is_blank(iri) or iri == iris.NOTHING else ():
                with self._axiom(node, iris.TYPE, iri):
                    self._assertion(node, iri)

    def _read_foreign(self) -> None:
        """Say what is there and is not OWL, so that it is not lost in silence."""
        graph = self._graph
        for word, nodes in (*graph.having.items(), *graph.typed.items()):
            if not isinstance(word, str) or not word.startswith((RDF, RDFS, OWL)):
                continue
            if word not in words.STANDARD_WORDS and not word.startswith(RDF + "_"):
                names = {iris.split(each)[1]: each for each in words.STANDARD_WORDS}
                hint = suggestion(iris.split(word)[1], names)
                reason = f"OWL has no such word{': ' + hint if hint else '.'}"
                about = sorted(node for node in nodes if not iris.is_blank(node))
                self.statements.append(Statement(["Uses of", ex.IsA(word)], about, declined=reason))

    def imply(self, rule: Implication) -> None:
        """Add what a SWRL rule or a SHACL triple rule comes to."""
        note = "" if rule.declined else OF_A_SOURCE
        self._current = Statement([*rule.words], rule.about, declined=rule.declined, note=note)
        for below, above in rule.subsumptions:
            self._subsume(below, above, monotone=ex.is_settled)
        for path, steps in rule.chains:
            self._imply_path(path, list(steps))
        for path, iri, value in rule.given:
            self.given[path].add((iri, value))
        paths = [iris.property_of(path) for path, _ in rule.chains] + [g[0] for g in rule.given]
        self.ruled.update(paths)
        self._current.about += [*paths, *(iri for _, iri, _ in rule.given)]
        self.statements.append(self._current)


_DEFINING = (RDFS + "subClassOf", OWL + "equivalentClass")
_CHARACTERISTICS = (
    *("Functional", "InverseFunctional", "Symmetric", "Asymmetric"),
    *("Reflexive", "Irreflexive", "Transitive"),
)


def _named_first(expression: ex.Expression) -> tuple[bool, str]:
    if isinstance(expression, ex.IsA):
        return False, expression.iri
    return True, repr(expression)
