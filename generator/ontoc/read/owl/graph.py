"""The triples of an ontology, and what it declares each IRI to be."""

from collections.abc import Iterable, Mapping, Sequence

from ...runtime.hierarchy import reachable
from ...runtime.values import iris
from ...runtime.values.datatypes import BUILTINS
from ...runtime.values.iris import OWL, RDFS
from ...runtime.values.terms import Literal, Term, spelling
from ...schema.facets import Unreadable
from ...schema.terms import Description, Kind
from . import vocabulary as words

Nodes = Mapping[str, Mapping[str, Sequence[Term]]]


class OntologyGraph:
    """Nothing that it returns depends on the order of the triples, or on blank node labels."""

    def __init__(self, nodes: Nodes, *, lacks_imports: bool = False) -> None:
        self.nodes = nodes
        self._lacks_imports = lacks_imports
        self.typed: dict[Term, list[str]] = {}
        self.having: dict[str, list[str]] = {}
        """The subjects of each predicate."""
        for node, facts in nodes.items():
            for predicate in facts:
                self.having.setdefault(predicate, []).append(node)
            for iri in facts.get(iris.TYPE, ()):
                self.typed.setdefault(iri, []).append(node)
        self._below: dict[Term, list[str]] = {}
        for node, parent in self.pairs(iris.SUBCLASS):
            self._below.setdefault(parent, []).append(node)
        self.datatypes = self._datatypes()
        self.declared_classes = self.named(words.CLASS_TYPES) - self.datatypes
        self.declared_properties = self.named(words.PROPERTY_TYPES)
        self.annotations = self._annotations()
        flags = self.pairs(OWL + "deprecated")
        self._deprecated = {
            *(node for node, flag in flags if spelling(flag)[1].lower() in ("true", "1")),
            *self.typed.get(OWL + "DeprecatedClass", ()),
            *self.typed.get(OWL + "DeprecatedProperty", ()),
            *(node for word in words.SUPERSEDED_BY for node in self.having.get(word, ())),
        }
        self._objects = self.named(words.OBJECT_TYPES)
        self._data = self.named([OWL + "DatatypeProperty"])

    def values(self, node: str, predicate: str) -> Sequence[Term]:
        facts = self.nodes.get(node)
        return facts.get(predicate, ()) if facts else ()

    def may_be_missing(self, term: Term) -> bool:
        """Whether nothing is said of an IRI here, while an import that is absent might."""
        unsaid = self._lacks_imports and isinstance(term, str) and term not in self.nodes
        return unsaid and iris.is_iri(str(term))

    def subclasses(self, iri: str) -> Sequence[str]:
        """The nodes that are stated to lie directly under a class."""
        return self._below.get(iri, ())

    def undeclared_types(self) -> set[str]:
        """What is only used as a type, and lies in a namespace that declares classes."""
        own = {iris.split(iri)[0] for iri in self.declared_classes if not words.is_reserved(iri)}
        used = (iri for iri in self.typed if isinstance(iri, str) and not iris.is_blank(iri))
        declared = self.declared_classes | self.datatypes
        return {iri for iri in used if iri not in declared and iris.split(iri)[0] in own}

    def pairs(self, predicate: str) -> list[tuple[str, Term]]:
        subjects = self.having.get(predicate, ())
        return [(node, value) for node in subjects for value in self.nodes[node][predicate]]

    def one(self, node: str, *predicates: str) -> Term:
        """The single value that a node has among the predicates."""
        values = [value for predicate in predicates for value in self.values(node, predicate)]
        if len(values) != 1:
            name = iris.split(predicates[0])[1]
            raise Unreadable(f"it needs one {name}, and has {len(values) or 'none'}")
        return values[0]

    def members(self, cell: Term) -> list[Term]:
        """The items of an RDF list."""
        items: list[Term] = []
        seen: set[str] = set()
        while cell != iris.NIL:
            if not isinstance(cell, str) or cell in seen or not self.values(cell, iris.FIRST):
                raise Unreadable("it needs a list that ends in rdf:nil")
            seen.add(cell)
            items.append(self.one(cell, iris.FIRST))
            cell = self.one(cell, iris.REST)
        return items

    def named(self, types: Iterable[str]) -> set[str]:
        """The ontology's own IRIs that have one of the types."""
        nodes = (node for iri in types for node in self.typed.get(iri, ()))
        return {node for node in nodes if not iris.is_blank(node) and not words.is_reserved(node)}

    def kind(self, iri: str) -> Kind:
        if (iri in self._objects) == (iri in self._data):
            return "any"
        return "object" if iri in self._objects else "data"

    def is_datatype(self, iri: str) -> bool:
        standard = iri in BUILTINS or iri in words.OTHER_DATATYPES or iri in words.ANY_LITERAL
        return standard or iri.startswith(iris.XSD) or iri in self.datatypes

    def describe(self, iri: str) -> Description:
        facts = self.nodes.get(iri, {})
        label = next(iter(self.texts(iri, words.LABELS)), "")
        others = (
            value for each in (*words.LABELS, *words.ALIASES) for value in facts.get(each, ())
        )
        aliases = {_tidy(value.lexical) for value in others if isinstance(value, Literal)}
        return Description(
            iri=iri,
            label=" ".join(label.split()),
            aliases=tuple(sorted(aliases - {label, ""})),
            description="\n\n".join(self.texts(iri, words.DESCRIPTIONS)),
            deprecated=self._deprecation(iri),
        )

    def texts(self, node: str, predicates: Iterable[str]) -> list[str]:
        """The texts of the first predicate that has any: in English, or else in one language."""
        facts = self.nodes.get(node, {})
        for predicate in predicates:
            if predicate in facts:
                values = [value for value in facts[predicate] if isinstance(value, Literal)]
                if len(values) > 1:
                    best = min(map(_language_rank, values))
                    values = sorted((v for v in values if _language_rank(v) == best), key=spelling)
                if texts := [text for value in values if (text := _tidy(value.lexical))]:
                    return texts
        return []

    def _deprecation(self, iri: str) -> str:
        if iri not in self._deprecated:
            return ""
        facts = self.nodes[iri]
        values = (value for predicate in words.REPLACED_BY for value in facts.get(predicate, ()))
        heirs = sorted(text for value in values if not iris.is_blank(text := spelling(value)[1]))
        return f"Use {' or '.join(heirs)} instead." if heirs else "It is no longer in use."

    def _datatypes(self) -> set[str]:
        """The declared datatypes, and the classes that lie under a datatype."""
        standard = [iri for iri in (*BUILTINS, iris.ANY_LITERAL) if self.subclasses(iri)]
        declared = self.named([RDFS + "Datatype", OWL + "DataRange"])
        declared.update(
            node
            for node, other in self.pairs(OWL + "equivalentClass")
            if RDFS + "Datatype" in self.values(str(other), iris.TYPE) and iris.is_blank(str(other))
        )
        found = reachable([*declared, *standard], self.subclasses)
        return {iri for iri in found if not iris.is_blank(iri) and not words.is_reserved(iri)}

    def _annotations(self) -> set[str]:
        """The properties that carry no logic: the declared ones, and undeclared ones under them."""
        below: dict[Term, list[str]] = {}
        for node, parent in self.pairs(RDFS + "subPropertyOf"):
            if node not in self.declared_properties:
                below.setdefault(parent, []).append(node)
        declared = self.named(words.ANNOTATION_TYPES) - self.declared_properties
        return set(reachable([*declared, *words.USABLE_PROPERTIES], lambda iri: below.get(iri, ())))


def _tidy(text: str) -> str:
    if "\n" not in text and "\r" not in text:
        return text.strip()
    return "\n".join(line.strip() for line in text.strip().splitlines())


def _language_rank(literal: Literal) -> tuple[int, str]:
    language = literal.language or ""
    return (0 if language.partition("-")[0] == "en" else 2 if language else 1), language
