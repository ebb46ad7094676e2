"""The axioms of OWL and RDFS, each read from its triples."""

from collections.abc import Callable, Sequence
from itertools import combinations, pairwise

from ...runtime.errors import nearest
from ...runtime.values import iris
from ...runtime.values.iris import OWL, RDF, RDFS
from ...runtime.values.terms import Term
from ...schema import expressions as ex
from ...schema.facets import Unreadable
from ...schema.prefixes import STANDARD, Curies
from . import vocabulary as words
from .expressions import CONSTRUCTORS
from .findings import ANNOTATION, Findings, PathWord, Statement
from .includes import read_includes

_MOST_PAIRED = 16
"""Up to this many disjoint classes exclude one another by name. More would grow as the square."""

MAPPING = "It maps to a property that no source describes, and so constrains nothing."


class AxiomReader:
    def __init__(self, found: Findings) -> None:
        self._found = found
        self._graph = found.graph
        self._expressions = found.expressions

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
                with self._found.axiom(subject, predicate, value):
                    if predicate in of_properties and self._found.is_annotation(subject):
                        self._found.current.note = ANNOTATION
                    elif subject in graph.datatypes and predicate in _DEFINING:
                        self._datatype(subject)
                    else:
                        handle(subject, value)
        read_includes(self._found)
        self._read_constructed()
        self._read_typed()
        self._read_foreign()

    def _subject(self, term: Term) -> ex.Expression:
        """An expression that picks out entities, where reading too many would refuse good data."""
        expression = self._expressions.read(term)
        if self._expressions.reserved or isinstance(expression, ex.Datatype):
            raise Unreadable("it is about a datatype, or a class of RDF or OWL itself")
        return ex.ENTITY if expression == ex.ANYTHING else expression

    # Classes

    def _subclass(self, subject: str, value: Term) -> None:
        if words.is_reserved(subject) and subject not in (iris.THING, iris.NOTHING):
            self._found.current.note = "It restates RDF or OWL."
            return
        below, above = self._subject(subject), self._expressions.read(value)
        self._found.say(below, "SubClassOf", above)
        self._found.subsume(below, above)

    def _equivalent(self, subject: str, value: Term) -> None:
        self._equate(*sorted((self._subject(subject), self._subject(value)), key=_named_first))

    def _equate(self, first: ex.Expression, second: ex.Expression) -> None:
        self._found.say(first, "EquivalentTo", second)
        self._found.subsume(first, second, defining=True)
        self._found.subsume(second, first, defining=True)

    def _disjoint(self, keyword: str, terms: Sequence[Term]) -> None:
        classes = sorted(map(self._subject, terms), key=_named_first)
        self._found.say(
            *((classes[0], keyword, classes[1]) if len(classes) == 2 else (keyword, *classes))
        )
        self._exclude(classes)

    def _exclude(self, classes: list[ex.Expression]) -> None:
        self._found.current.about += [each.iri for each in classes if isinstance(each, ex.IsA)]
        if len(classes) > _MOST_PAIRED:
            self._found.constrain(ex.AnyOf(tuple(classes)), ex.ExactlyOne(tuple(classes)))
            return
        for first, second in combinations(classes, 2):
            self._found.subsume(first, ex.NOTHING if second == ex.ENTITY else ex.negation(second))

    def _disjoint_union(self, subject: str, head: Term) -> None:
        whole, parts = self._subject(subject), list(map(self._subject, self._graph.members(head)))
        self._equate(whole, ex.any_of(parts))
        self._exclude(parts)
        self._found.say(whole, "DisjointUnionOf", *parts)

    def _key(self, subject: str, head: Term) -> None:
        keyed, paths = (
            self._subject(subject),
            tuple(map(self._expressions.path, self._graph.members(head))),
        )
        if not isinstance(keyed, ex.IsA) or not paths:
            raise Unreadable("a key needs a named class and at least one property")
        self._found.say(keyed, "HasKey", *map(PathWord, paths))
        on = ex.AtLeast(paths[0]) if keyed == ex.ENTITY else keyed
        self._found.current.constraints.append((on, ex.Key(keyed.iri, paths)))

    def _datatype(self, iri: str) -> None:
        if definition := self._expressions.definition(iri):
            self._found.say(ex.Datatype(iri), "EquivalentTo", definition)
        self._found.current.note = "It defines a datatype, and is enforced wherever that is used."

    # Properties

    def _domain(self, subject: str, value: Term) -> None:
        path, domain = self._found.path(subject), self._expressions.read(value)
        if isinstance(domain, ex.Datatype):
            raise Unreadable("a datatype cannot be a domain")
        self._found.say(PathWord(path), "Domain", domain)
        if domain not in (ex.ANYTHING, ex.ENTITY):
            self._found.constrain(ex.AtLeast(path), domain)
            self._found.domains[path].append(self._found.current)

    def _range(self, subject: str, value: Term) -> None:
        path = self._found.path(subject)
        values = self._expressions.read_values(value, path)
        self._found.say(PathWord(path), "Range", values)
        if values != ex.ANYTHING:
            self._found.constrain(ex.AtLeast(path), ex.Only(path, values))
            self._found.ranges[path].append(self._found.current)

    def _is_mapping(self, subject: str, value: Term) -> bool:
        """Whether a vocabulary such as schema.org only points at its counterpart in another."""
        facts = self._graph.nodes[subject]
        return not facts.keys().isdisjoint(words.DOMAIN_INCLUDES) and self._graph.nodes.get(
            str(value), {}
        ).keys() <= {iris.TYPE}

    def _subproperty(self, subject: str, value: Term) -> None:
        below = self._found.path(subject)
        if value in words.EMPTY_PROPERTIES:
            self._found.constrain(ex.AtLeast(below), ex.AtMost(below, 0))
        elif self._is_mapping(subject, value):
            self._found.current.note = MAPPING
        elif self._found.is_annotation(value):
            self._found.current.note = "" if value in words.FULL_PROPERTIES else ANNOTATION
        else:
            above = self._expressions.path(value)
            self._found.say(PathWord(below), "SubPropertyOf", PathWord(above))
            self._found.link(below, above)

    def _equivalent_property(self, subject: str, value: Term) -> None:
        if self._found.is_annotation(value) or self._is_mapping(subject, value):
            self._subproperty(subject, value)
            return
        first, second = sorted((self._found.path(subject), self._found.path(value)))
        self._found.say(PathWord(first), "EquivalentTo", PathWord(second))
        self._found.link(first, second)
        self._found.link(second, first)

    def _inverse(self, subject: str, value: Term) -> None:
        first, second = sorted((self._found.path(subject), self._found.path(value)))
        self._found.say(PathWord(first), "InverseOf", PathWord(second))
        self._found.link(first, iris.inverse(second))
        self._found.link(second, iris.inverse(first))

    def _chain(self, subject: str, head: Term) -> None:
        path = self._found.path(subject)
        steps = [self._expressions.path(step) for step in self._graph.members(head)]
        if not steps:
            raise Unreadable("its chain is empty")
        links = [word for step in steps for word in ("o", PathWord(step))]
        self._found.say(PathWord(path), "SubPropertyChain", *links[1:])
        self._found.imply_path(path, steps)

    def _disjoint_properties(self, terms: Sequence[Term]) -> None:
        paths = sorted(map(self._found.path, terms))
        self._found.say("DisjointProperties", *map(PathWord, paths))
        for first, second in combinations(paths, 2):
            self._found.constrain(ex.AtLeast(first), ex.Apart(first, second))

    def _characteristic(self, subject: str, name: str) -> None:
        path = self._found.path(subject)
        back = iris.inverse(path)
        self._found.say(PathWord(path), "is", name)
        match name:
            case "Functional":
                self._found.constrain(ex.AtLeast(path), ex.AtMost(path))
            case "InverseFunctional" if self._graph.kind(path) == "object":
                self._found.constrain(ex.AtLeast(back), ex.AtMost(back))
            case "InverseFunctional":  # A literal is no entity to report on, so its holders are.
                self._found.constrain(ex.AtLeast(path), ex.Key(iris.THING, (path,)))
            case "Irreflexive":
                self._found.constrain(ex.AtLeast(path), ex.Not(ex.Loop(path)))
            case "Asymmetric":
                self._found.constrain(ex.AtLeast(path), ex.Apart(path, back))
            case "Symmetric":
                self._found.link(path, back)
            case _:
                (self._found.transitive if name == "Transitive" else self._found.reflexive).add(
                    iris.property_of(path)
                )

    # Individuals

    def _individuals(self, terms: Sequence[Term]) -> list[str]:
        if not all(isinstance(term, str) for term in terms):
            raise Unreadable("a literal stands where an individual must")
        names = sorted(str(self._expressions.value(term)) for term in terms)
        self._found.current.about = names
        return names

    def _same(self, subject: str, value: Term) -> None:
        first, second = self._individuals([subject, value])
        self._found.say(ex.IsA(first), "SameAs", ex.IsA(second))

    def _different(self, terms: Sequence[Term]) -> None:
        names = self._individuals(terms)
        self._found.say("DifferentIndividuals", *map(ex.IsA, names))
        unique = tuple(dict.fromkeys(names))
        if len(unique) > 1:
            self._found.constrain(ex.OneOf(unique), ex.Distinct(unique))
        for name in {a for a, b in pairwise(names) if a == b}:
            self._found.constrain(ex.OneOf((name,)), ex.NOTHING)

    def _denial(self, node: str) -> None:
        graph = self._graph
        [subject] = self._individuals([graph.one(node, OWL + "sourceIndividual")])
        path = self._found.path(graph.one(node, OWL + "assertionProperty"))
        value = self._expressions.value(
            graph.one(node, OWL + "targetIndividual", OWL + "targetValue")
        )
        denied = ex.OneOf((value,))
        self._found.say(ex.IsA(subject), "Type", ex.Not(ex.AtLeast(path, 1, denied)))
        self._found.constrain(ex.OneOf((subject,)), ex.AtMost(path, 0, denied))

    def _assertion(self, subject: str, value: Term) -> None:
        [name], asserted = self._individuals([subject]), self._expressions.read(value)
        self._found.say(ex.IsA(name), "Type", asserted)
        for part in ex.conjuncts(asserted):
            match part:
                case ex.AtLeast(path, 1, ex.OneOf((held,))) if not iris.is_inverse(path):
                    self._found.values[name].append(
                        (path, held)
                    )  # It states a fact, and asks for none.
                case _:
                    self._found.subsume(ex.OneOf((name,)), part)

    # What is not a triple between two terms

    def _read_constructed(self) -> None:
        subjects = {node for each in CONSTRUCTORS for node in self._graph.having.get(each, ())}
        for subject in subjects:
            if not iris.is_blank(subject):
                with self._found.axiom(subject, OWL + "equivalentClass"):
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
            with self._found.axiom(node, OWL + "NegativePropertyAssertion"):
                self._denial(node)
        for iri, nodes in graph.typed.items():
            if not isinstance(iri, str):
                continue
            name = iri.removeprefix(OWL).removesuffix("Property")
            for node in nodes if iri in groups else ():
                with self._found.axiom(node, iri):
                    groups[iri](node)
            for node in nodes if name in _CHARACTERISTICS else ():
                with self._found.axiom(node, iri):
                    self._characteristic(node, name)
            for node in nodes if iris.is_blank(iri) or iri == iris.NOTHING else ():
                with self._found.axiom(node, iris.TYPE, iri):
                    self._assertion(node, iri)

    def _read_foreign(self) -> None:
        """Say what is there and is not OWL, so that it is not lost in silence."""
        graph = self._graph
        for word, nodes in (*graph.having.items(), *graph.typed.items()):
            if not isinstance(word, str) or not word.startswith((RDF, RDFS, OWL)):
                continue
            if word not in words.STANDARD_WORDS and not word.startswith(RDF + "_"):
                names = {iris.split(each)[1]: each for each in words.STANDARD_WORDS}
                near = nearest(iris.split(word)[1], names, cutoff=0.75)
                hint = near and f": did you mean `{Curies(STANDARD).compact(names[near])}`?"
                reason = f"OWL has no such word{hint or '.'}"
                about = sorted(node for node in nodes if not iris.is_blank(node))
                self._found.statements.append(
                    Statement(["Uses of", ex.IsA(word)], about, declined=reason)
                )


_DEFINING = (RDFS + "subClassOf", OWL + "equivalentClass")
_CHARACTERISTICS = (
    *("Functional", "InverseFunctional", "Symmetric", "Asymmetric"),
    *("Reflexive", "Irreflexive", "Transitive"),
)


def _named_first(expression: ex.Expression) -> tuple[bool, str]:
    if isinstance(expression, ex.IsA):
        return False, expression.iri
    return True, repr(expression)
