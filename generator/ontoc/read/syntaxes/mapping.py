"""Axioms as triples, by the W3C's "OWL 2 Mapping to RDF Graphs".

Annotations on axioms are checked and left out, since nothing is compiled from them.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise

from ...runtime.errors import suggestion
from ...runtime.values import iris
from ...runtime.values.iris import OWL, RDF, RDFS, XSD
from ...runtime.values.terms import Literal, Term, Triple
from .structure import Form, Malformed, Part
from .swrl import RuleMapper

# A signature has a letter for each part. `+` repeats the one before it, and `?` makes it optional.
_SORTS = {
    "C": "a class",
    "D": "a data range",
    "O": "an object property",
    "P": "a data property",
    "A": "an annotation property",
    "I": "an individual",
    "L": "a literal",
    "N": "a whole number",
    "R": "an IRI",
    "S": "an IRI or an anonymous individual",
    "V": "an annotation's value",
    "F": "a facet and its value",
}
_ENTITIES = {
    "Class": ("C", OWL + "Class"),
    "Datatype": ("D", RDFS + "Datatype"),
    "ObjectProperty": ("O", OWL + "ObjectProperty"),
    "DataProperty": ("P", OWL + "DatatypeProperty"),
    "AnnotationProperty": ("A", OWL + "AnnotationProperty"),
    "NamedIndividual": ("I", OWL + "NamedIndividual"),
}
_TYPES = dict(_ENTITIES.values())

_EXPRESSIONS = {
    "ObjectInverseOf": ("O", "O", "inverseOf"),
    "ObjectIntersectionOf": ("C", "C+", "intersectionOf"),
    "ObjectUnionOf": ("C", "C+", "unionOf"),
    "ObjectComplementOf": ("C", "C", "complementOf"),
    "ObjectOneOf": ("C", "I+", "oneOf"),
    "DataIntersectionOf": ("D", "D+", "intersectionOf"),
    "DataUnionOf": ("D", "D+", "unionOf"),
    "DataComplementOf": ("D", "D", "datatypeComplementOf"),
    "DataOneOf": ("D", "L+", "oneOf"),
    "DatatypeRestriction": ("D", "DF+", "withRestrictions"),
    "FacetRestriction": ("F", "RL", ""),
    "ObjectSomeValuesFrom": ("C", "OC", "someValuesFrom"),
    "ObjectAllValuesFrom": ("C", "OC", "allValuesFrom"),
    "ObjectHasValue": ("C", "OI", "hasValue"),
    "ObjectHasSelf": ("C", "O", "hasSelf"),
    "ObjectMinCardinality": ("C", "NOC?", "minCardinality"),
    "ObjectMaxCardinality": ("C", "NOC?", "maxCardinality"),
    "ObjectExactCardinality": ("C", "NOC?", "cardinality"),
    "DataSomeValuesFrom": ("C", "P+D", "someValuesFrom"),
    "DataAllValuesFrom": ("C", "P+D", "allValuesFrom"),
    "DataHasValue": ("C", "PL", "hasValue"),
    "DataMinCardinality": ("C", "NPD?", "minCardinality"),
    "DataMaxCardinality": ("C", "NPD?", "maxCardinality"),
    "DataExactCardinality": ("C", "NPD?", "cardinality"),
}
"""The sort of each, its signature, and its word in RDF."""

_LINKS = {
    "SubClassOf": ("CC", RDFS + "subClassOf"),
    "EquivalentClasses": ("C+", OWL + "equivalentClass"),
    "SubObjectPropertyOf": ("OO", RDFS + "subPropertyOf"),
    "SubDataPropertyOf": ("PP", RDFS + "subPropertyOf"),
    "SubAnnotationPropertyOf": ("AA", RDFS + "subPropertyOf"),
    "EquivalentObjectProperties": ("O+", OWL + "equivalentProperty"),
    "EquivalentDataProperties": ("P+", OWL + "equivalentProperty"),
    "InverseObjectProperties": ("OO", OWL + "inverseOf"),
    "ObjectPropertyDomain": ("OC", RDFS + "domain"),
    "DataPropertyDomain": ("PC", RDFS + "domain"),
    "AnnotationPropertyDomain": ("AR", RDFS + "domain"),
    "ObjectPropertyRange": ("OC", RDFS + "range"),
    "DataPropertyRange": ("PD", RDFS + "range"),
    "AnnotationPropertyRange": ("AR", RDFS + "range"),
    "DatatypeDefinition": ("DD", OWL + "equivalentClass"),
    "SameIndividual": ("I+", iris.SAME_AS),
}
"""The axioms that link each of their parts to the next."""

_EXCLUSIONS = {
    "DisjointClasses": ("C+", "disjointWith", "AllDisjointClasses"),
    "DisjointObjectProperties": ("O+", "propertyDisjointWith", "AllDisjointProperties"),
    "DisjointDataProperties": ("P+", "propertyDisjointWith", "AllDisjointProperties"),
    "DifferentIndividuals": ("I+", "differentFrom", "AllDifferent"),
}
"""With the word for a pair, and the type of a larger group."""

CHARACTERISTICS = (
    *("Functional", "InverseFunctional", "Reflexive", "Irreflexive"),
    *("Symmetric", "Asymmetric", "Transitive"),
)
_TYPINGS = {
    **{f"{name}ObjectProperty": ("O", f"{OWL}{name}Property") for name in CHARACTERISTICS},
    "FunctionalDataProperty": ("P", OWL + "FunctionalProperty"),
}
_ASSERTIONS = {
    "ObjectPropertyAssertion": "OII",
    "DataPropertyAssertion": "PIL",
    "AnnotationAssertion": "ASV",
    "NegativeObjectPropertyAssertion": "OII",
    "NegativeDataPropertyAssertion": "PIL",
}
_OTHERS = ("Declaration", "ClassAssertion", "DisjointUnion", "HasKey", "Import", "Annotation")
_AXIOMS = (*_LINKS, *_EXCLUSIONS, *_TYPINGS, *_ASSERTIONS, *_OTHERS)
_CHAIN = "ObjectPropertyChain"


class Mapper:
    """Collects the triples of one ontology. It raises `Malformed` on a part of the wrong sort."""

    def __init__(
        self, blank: Callable[[], str], iri: str | None, version: str | None, *, typed: bool = True
    ) -> None:
        """Where the syntax is `typed`, each use of a name says what it is, and so declares it."""
        self._blank = blank
        self._typed = typed
        self._declared: set[tuple[str, str]] = set()
        self._anonymous: dict[str, str] = {}
        self.ontology = iri or blank()
        self.triples: list[Triple] = [(self.ontology, iris.TYPE, OWL + "Ontology")]
        if version:
            self.triples.append((self.ontology, OWL + "versionIRI", version))

    def add(self, axiom: Form) -> None:
        """Add an axiom, an import or an annotation of the ontology."""
        axiom = self._bare(axiom)
        name, parts, add = axiom.name, axiom.parts, self.triples.append
        if name == "SubObjectPropertyOf" and parts and getattr(parts[0], "name", "") == _CHAIN:
            assert isinstance(parts[0], Form)
            [whole] = self._nodes(axiom._replace(parts=parts[1:]), "O")
            add((whole, OWL + "propertyChainAxiom", self._list(self._terms(parts[0], "O+"))))
        elif name in _LINKS:
            signature, predicate = _LINKS[name]
            for first, second in pairwise(self._nodes(axiom, signature)):
                if name == "InverseObjectProperties" and iris.is_blank(first):
                    # In RDF, this would read as a second definition of the blank node.
                    add((first, OWL + "equivalentProperty", self._node({predicate: second})))
                else:
                    add((first, predicate, second))
        elif name in _ASSERTIONS:
            self._assertion(axiom)
        elif name in _TYPINGS:
            add((self._nodes(axiom, _TYPINGS[name][0])[0], iris.TYPE, _TYPINGS[name][1]))
        elif name in _EXCLUSIONS:
            signature, pair, group = _EXCLUSIONS[name]
            if len(members := self._nodes(axiom, signature)) == 2:
                add((members[0], OWL + pair, members[1]))
            else:
                self._node({iris.TYPE: OWL + group, OWL + "members": self._list(members)})
        else:
            self._other(axiom)

    def _other(self, axiom: Form) -> None:
        add = self.triples.append
        match axiom.name, axiom.parts:
            case "Declaration", [Form(kind) as entity] if kind in _ENTITIES:
                self._declare(self._nodes(entity, "R")[0], _ENTITIES[kind][0])
            case "Declaration", _:
                raise Malformed(axiom.at, "Declaration takes one entity, such as a Class")
            case "ClassAssertion", _:
                of, individual = self._nodes(axiom, "CI")
                add((individual, iris.TYPE, of))
            case "DisjointUnion", _:
                whole, *members = self._nodes(axiom, "CC+")
                add((whole, OWL + "disjointUnionOf", self._list(members)))
            case "HasKey", [keyed, *keys]:
                paths = [self._term(key, "P" if _is_data(key) else "O", axiom) for key in keys]
                add((str(self._term(keyed, "C", axiom)), OWL + "hasKey", self._list(paths)))
            case "Import", _:
                add((self.ontology, OWL + "imports", self._nodes(axiom, "R")[0]))
            case "Annotation", _:
                predicate, value = self._terms(axiom, "AV")
                add((self.ontology, str(predicate), value))
            case "DLSafeRule", _:
                RuleMapper(self._node, self._list, self._term, add).add(axiom)
            case name, _:
                raise Malformed(
                    axiom.at, f"`{name[:60]}(…)` is no axiom", suggestion(name, _AXIOMS)
                )

    def _assertion(self, axiom: Form) -> None:
        match axiom.parts:
            case [Form("ObjectInverseOf", [path]), first, second]:
                return self._assertion(axiom._replace(parts=[path, second, first]))
        predicate, subject, value = self._terms(axiom, _ASSERTIONS[axiom.name])
        if axiom.name.startswith("Negative"):
            target = "targetValue" if isinstance(value, Literal) else "targetIndividual"
            said = {"sourceIndividual": subject, "assertionProperty": predicate, target: value}
            facts = {OWL + word: term for word, term in said.items()}
            self._node({iris.TYPE: OWL + "NegativePropertyAssertion", **facts})
        else:
            self.triples.append((str(subject), str(predicate), value))

    def _bare(self, form: Form) -> Form:
        """A form without its annotations."""
        start = 0
        for part in form.parts:
            if not isinstance(part, Form) or part.name != "Annotation":
                break
            self._terms(self._bare(part), "AV")
            start += 1
        return form._replace(parts=form.parts[start:]) if start else form

    def _nodes(self, form: Form, signature: str) -> list[str]:
        return [str(term) for term in self._terms(form, signature)]

    def _terms(self, form: Form, signature: str) -> list[Term]:
        count, sorts = len(form.parts), signature
        if "+" in signature:
            head, _, tail = signature.partition("+")
            sorts = head + head[-1] * (count - len(head) - len(tail)) + tail
        elif "?" in signature:
            sorts = signature[: -2 if count < len(signature) - 1 else -1]
        if len(sorts) != count:
            words = {**_SORTS, "+": "any more of those", "?": "or none"}
            expected = ", ".join(words[letter] for letter in signature)
            raise Malformed(form.at, f"{form.name} takes {expected}; it has {count} part(s)")
        return [self._term(part, sort, form) for part, sort in zip(form.parts, sorts, strict=True)]

    def _term(self, part: Part, sort: str, within: Form) -> Term:
        if isinstance(part, str):
            if iris.is_blank(part):
                if sort in "ISV":
                    return self._anonymous.setdefault(part, self._blank())
            elif sort not in "LNF":
                if self._typed and sort in _TYPES and not part.startswith((RDF, RDFS, OWL, XSD)):
                    self._declare(part, sort)
                return part
            found = f"<{part}>"
        elif isinstance(part, Form):
            if part.name in _ENTITIES and _ENTITIES[part.name][0] == sort:
                return self._term(self._nodes(part, "R")[0], sort, part)
            if part.name in _EXPRESSIONS and _EXPRESSIONS[part.name][0] == sort:
                return self._expression(part)
            found = part.name or "a bracket"
        elif isinstance(part, Literal):
            if sort in "LV":
                return part
            found = "a literal"
        elif sort == "N":
            return Literal(str(part), XSD + "nonNegativeInteger")
        else:
            found = "a number"
        known = found in _EXPRESSIONS or not isinstance(part, Form)
        raise Malformed(
            part.at if isinstance(part, Form) else within.at,
            f"{within.name} needs {_SORTS[sort]} where it has {found[:200]}",
            "" if known else suggestion(found, _EXPRESSIONS),
        )

    def _expression(self, form: Form) -> str:
        sort, signature, word = _EXPRESSIONS[form.name]
        terms = self._terms(form, signature)
        if sort in "OF":
            return self._node({OWL + word if word else str(terms[0]): terms[-1]})
        facts: dict[str, Term]
        kind = OWL + "Restriction"
        if signature[0] == "N":
            number, path, *of = terms
            if of:
                word = word.replace("Card", "QualifiedCard").replace("card", "qualifiedCard")
            facts = {"onProperty": path, word: number}
            if of:
                facts["onClass" if "C" in signature else "onDataRange"] = of[0]
        elif word == "hasSelf":
            facts = {"onProperty": terms[0], word: Literal("true", iris.BOOLEAN)}
        elif signature[0] in "OP" and len(terms) == 2:
            facts = {"onProperty": terms[0], word: terms[1]}
        elif signature[0] == "P":
            facts = {"onProperties": self._list(terms[:-1]), word: terms[-1]}
        elif word == "withRestrictions":
            kind, facts = _TYPES[sort], {"onDatatype": terms[0], word: self._list(terms[1:])}
        else:
            kind, facts = _TYPES[sort], {word: self._list(terms) if "+" in signature else terms[0]}
        return self._node({iris.TYPE: kind, **{OWL + key: term for key, term in facts.items()}})

    def _declare(self, iri: str, sort: str) -> None:
        if (iri, sort) not in self._declared:
            self._declared.add((iri, sort))
            self.triples.append((iri, iris.TYPE, _TYPES[sort]))

    def _node(self, facts: dict[str, Term]) -> str:
        node = self._blank()
        self.triples += [(node, predicate, value) for predicate, value in facts.items()]
        return node

    def _list(self, items: Sequence[Term]) -> str:
        rest = iris.NIL
        for item in reversed(items):
            rest = self._node({iris.FIRST: item, iris.REST: rest})
        return rest


def _is_data(key: Part) -> bool:
    return isinstance(key, Form) and key.name == "DataProperty"
