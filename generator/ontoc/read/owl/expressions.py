"""Class expressions, data ranges and property paths, from their RDF form."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from ...runtime.errors import refusal
from ...runtime.values import iris
from ...runtime.values.iris import OWL, RDF, RDFS
from ...runtime.values.terms import Literal, Term, spelling
from ...schema import expressions as ex
from ...schema.facets import Unreadable, count, facets_of
from . import schemaorg
from . import vocabulary as words
from .graph import OntologyGraph

MAX_DEPTH = 32
"""How deep expressions may nest."""
MAX_PARTS = 100_000
"""How many parts one expression may have, counting a shared one each time."""

CONSTRUCTORS = frozenset(
    OWL + name
    for name in (
        *("intersectionOf", "unionOf", "complementOf", "datatypeComplementOf"),
        *("oneOf", "onProperty", "onProperties", "onDatatype"),
    )
)
_CARDINALITIES = {
    OWL + "minCardinality": (True, False),
    OWL + "maxCardinality": (False, True),
    OWL + "cardinality": (True, True),
    OWL + "minQualifiedCardinality": (True, False),
    OWL + "maxQualifiedCardinality": (False, True),
    OWL + "qualifiedCardinality": (True, True),
}
_QUALIFIERS = (OWL + "onClass", OWL + "onDataRange")


class ExpressionReader:
    """Reads expressions, and notes each term that they use, declared or not."""

    def __init__(self, graph: OntologyGraph, individual: Callable[[str], str]) -> None:
        self._graph = graph
        self._individual = individual
        self.classes = set(graph.declared_classes)
        self.properties = set(graph.declared_properties)
        self.definitions: dict[str, ex.Expression | None] = {}
        """What each named datatype that was met stands for, if the ontology says."""
        self.reserved: set[str] = set()
        """The classes of RDF and OWL themselves that were met, and read as any entity."""
        self._parts = 0

    def read(self, term: Term, *, data: bool = False) -> ex.Expression:
        """An expression. With `data`, an undeclared name is a datatype and not a class."""
        self._parts = 0
        return self._read(term, data, 0)

    def read_values(self, term: Term, path: str) -> ex.Expression:
        """An expression for the values of a path."""
        self._parts = 0
        return self._filler(term, path, 0)

    def constructed(self, node: str) -> ex.Expression:
        """The expression that a named class spells out on itself, in the manner of OWL 1."""
        self._parts = 0
        return self._construct(node, node in self._graph.datatypes, 0)

    def path(self, term: Term) -> str:
        flipped = False
        for _ in range(MAX_DEPTH):
            if isinstance(term, Literal):
                raise Unreadable(f"the text {term.lexical!r:.40} stands where a property must")
            if not iris.is_blank(term):
                if words.is_reserved(term) and term not in words.USABLE_PROPERTIES:
                    raise Unreadable(f"it is about {iris.split(term)[1]}, a word of OWL itself")
                self.properties.add(term)
                return iris.inverse(term) if flipped else term
            term, flipped = self._graph.one(term, OWL + "inverseOf"), not flipped
        raise Unreadable("its inverses form a cycle")

    def value(self, term: Term) -> Term:
        return term if isinstance(term, Literal) else self._individual(term)

    def definition(self, iri: str, depth: int = 0) -> ex.Expression | None:
        if iri not in self.definitions:
            self.definitions[iri] = None
            graph = self._graph
            named = [
                *graph.values(iri, OWL + "equivalentClass"),
                *graph.values(iri, RDFS + "subClassOf"),
            ]
            try:
                parts = [self._read(term, True, depth + 1) for term in named]
                if not CONSTRUCTORS.isdisjoint(graph.nodes.get(iri, ())):
                    parts.append(self._construct(iri, True, depth + 1))
            except Unreadable:
                del self.definitions[iri]
                raise
            parts = [part for part in parts if part != ex.LITERAL and ex.is_data(part)]
            if parts and not any(iri in ex.mentions(part) for part in parts):
                self.definitions[iri] = ex.all_of(sorted(parts, key=repr))
        return self.definitions[iri]

    def _read(self, term: Term, data: bool, depth: int) -> ex.Expression:
        self._parts += 1
        if depth > MAX_DEPTH or self._parts > MAX_PARTS:
            cause = f"an expression nests more than {MAX_DEPTH} deep, holds itself, or is vast"
            raise refusal("too-deep", "", cause, "give its inner parts names of their own")
        if isinstance(term, Literal):
            raise Unreadable(f"the text {term.lexical!r:.40} stands where a class must")
        if iris.is_blank(term):
            return self._construct(term, data, depth)
        if term in self.classes:
            return ex.IsA(term)
        if term in words.ANY_LITERAL:
            return ex.LITERAL
        if term == RDF + "PlainLiteral":
            return ex.AnyOf((ex.Datatype(iris.STRING), ex.Datatype(iris.LANG_STRING)))
        if self._graph.is_datatype(term) or (data and not words.is_reserved(term)):
            if not words.is_reserved(term):
                self.definition(term, depth)
            return ex.Datatype(term)
        if term in (iris.NOTHING, RDFS + "Resource"):
            return ex.NOTHING if term == iris.NOTHING else ex.ANYTHING
        if words.is_reserved(term):
            self.reserved.update({term} - {iris.THING, OWL + "NamedIndividual"})
            return ex.ENTITY
        self.classes.add(term)
        return ex.IsA(term)

    def _filler(self, term: Term, path: str, depth: int) -> ex.Expression:
        data = self._graph.kind(path) == "data" and term not in schemaorg.VALUES
        filler = self._read(term, data, depth)
        options = [each.iri if isinstance(each, ex.IsA) else "" for each in ex.disjuncts(filler)]
        if schemaorg.VALUES.keys().isdisjoint(options):
            return filler
        filler = ex.any_of(map(schemaorg.VALUES.get, options, ex.disjuncts(filler)))
        named = schemaorg.DATATYPES.keys() & set(ex.mentions(filler))
        self.definitions |= {iri: schemaorg.DATATYPES[iri] for iri in named}
        return filler

    def _construct(self, node: str, data: bool, depth: int) -> ex.Expression:
        graph = self._graph
        facts = graph.nodes.get(node, {})
        types = facts.get(iris.TYPE, ())
        data = (data and OWL + "Class" not in types) or RDFS + "Datatype" in types

        def each(predicate: str) -> Iterator[list[ex.Expression]]:
            for head in facts.get(OWL + predicate, ()):
                # Operands are a set, which each tool writes in an order of its own.
                operands = [self._read(item, data, depth + 1) for item in graph.members(head)]
                yield sorted(operands, key=lambda one: (not isinstance(one, ex.IsA), repr(one)))

        parts = [*map(ex.all_of, each("intersectionOf")), *map(ex.any_of, each("unionOf"))]
        for term in facts.get(OWL + "complementOf", ()):
            parts.append(_complement(self._read(term, data, depth + 1)))
        for term in facts.get(OWL + "datatypeComplementOf", ()):
            parts.append(ex.all_of([ex.LITERAL, ex.negation(self._read(term, True, depth + 1))]))
        for head in facts.get(OWL + "oneOf", ()):
            terms = tuple(dict.fromkeys(map(self.value, graph.members(head))))
            parts.append(ex.OneOf(terms) if terms else ex.NOTHING)
        if OWL + "onDatatype" in facts and OWL + "oneOf" not in facts:
            parts.append(self._restricted(node, depth))
        if OWL + "onProperties" in facts:
            raise Unreadable("OWL 2 has no datatype over several properties")
        if OWL + "onProperty" in facts or OWL + "Restriction" in types:
            parts.append(self._restriction(node, facts, depth))
        if not parts:
            raise Unreadable("a blank node that describes nothing stands where a class must")
        return ex.all_of(sorted(parts, key=repr)) if len(parts) > 1 else parts[0]

    def _restriction(
        self, node: str, facts: Mapping[str, Sequence[Term]], depth: int
    ) -> ex.Expression:
        on = self._graph.one(node, OWL + "onProperty")
        empty = on in words.EMPTY_PROPERTIES
        path = str(on) if empty else self.path(on)

        def fillers(predicate: str) -> list[ex.Expression]:
            found = [self._filler(term, path, depth + 1) for term in facts.get(predicate, ())]
            return sorted(found, key=repr) if len(found) > 1 else found

        parts: list[ex.Expression] = [
            ex.AtLeast(path, 1, of) for of in fillers(OWL + "someValuesFrom")
        ]
        parts += [ex.Only(path, of) for of in fillers(OWL + "allValuesFrom")]
        values = sorted(map(self.value, facts.get(OWL + "hasValue", ())), key=spelling)
        parts += [ex.AtLeast(path, 1, ex.OneOf((value,))) for value in values]
        for flag in facts.get(OWL + "hasSelf", ()):
            loops = spelling(flag)[1].lower() in ("true", "1")
            parts.append(ex.Loop(path) if loops else ex.Not(ex.Loop(path)))
        qualifier = ex.all_of(of for predicate in _QUALIFIERS for of in fillers(predicate))
        for predicate, (low, high) in _CARDINALITIES.items():
            for number in sorted(map(count, facts.get(predicate, ()))):
                parts += [ex.AtLeast(path, number, qualifier)] * low
                parts += [ex.AtMost(path, number, qualifier)] * high
        if not parts:
            raise Unreadable("its restriction says nothing of the property's values")
        if empty:
            needs = any(isinstance(part, ex.Loop) or _asks(part) for part in parts)
            return ex.NOTHING if needs else ex.ANYTHING
        return ex.all_of(parts)

    def _restricted(self, node: str, depth: int) -> ex.Expression:
        graph = self._graph
        base = self._read(graph.one(node, OWL + "onDatatype"), True, depth + 1)
        holders = [
            item
            for head in graph.values(node, OWL + "withRestrictions")
            for item in graph.members(head)
        ]
        stated = [
            (iris.split(predicate)[1], value)
            for holder in holders
            for predicate, values in sorted(graph.nodes.get(str(holder), {}).items())
            for value in sorted(values, key=spelling)
            if isinstance(value, Literal) and predicate.startswith((iris.XSD, RDF))
        ]
        if len(stated) < len(holders):
            raise Unreadable("one of its restrictions holds no facet of XSD")
        return self._with_facets(base, stated)

    def _with_facets(self, base: ex.Expression, stated: list[tuple[str, Literal]]) -> ex.Expression:
        match base:
            case ex.Datatype(iri) if definition := self.definitions.get(iri):
                return self._with_facets(definition, stated)
            case ex.Datatype(iri, facets):
                if iri == iris.ANY_LITERAL and stated:
                    raise Unreadable("rdfs:Literal takes no facet")
                added = [facet for name, value in stated for facet in facets_of(name, value, iri)]
                if iri != iris.LANG_STRING and any(isinstance(f, ex.Language) for f in added):
                    return ex.NOTHING
                return ex.Datatype(iri, tuple(dict.fromkeys((*facets, *added))))
            case ex.AnyOf(parts):
                return ex.any_of(self._with_facets(part, stated) for part in parts)
            case ex.OneOf((Literal() as first, *_)):
                return ex.all_of([base, self._with_facets(ex.Datatype(first.space), stated)])
            case _:
                raise Unreadable("its facets restrict something that is not a datatype")


def _complement(expression: ex.Expression) -> ex.Expression:
    if expression == ex.ENTITY:
        return ex.NOTHING
    literals = ex.is_data(expression) and expression not in (ex.ANYTHING, ex.NOTHING)
    return ex.all_of([ex.LITERAL, ex.negation(expression)]) if literals else ex.negation(expression)


def _asks(part: ex.Expression) -> bool:
    return isinstance(part, ex.AtLeast) and part.count > 0
