"""Drawn axioms and facts as Turtle, by the OWL 2 mapping to RDF graphs."""

import json

from .drawing import KNOWN
from .evaluator import ATTRIBUTES, CLASSES, LINKS, Literal, individuals

NAMES = {
    **{name: f":{name}" for name in (*CLASSES, *LINKS, *ATTRIBUTES, *KNOWN, *"xyz", "Named")},
    **{name: f"owl:{name}" for name in ("Thing", "Nothing", "sameAs", "differentFrom")},
    **{name: f"rdf:{name}" for name in ("PlainLiteral", "langString", "langRange")},
    "Literal": "rdfs:Literal",
    **{name: name for name in ("a", "_:b", "_:c")},
}
PREDICATES = {
    "SubClassOf": "rdfs:subClassOf",
    "EquivalentClasses": "owl:equivalentClass",
    "SubPropertyOf": "rdfs:subPropertyOf",
    "EquivalentProperties": "owl:equivalentProperty",
    "InverseProperties": "owl:inverseOf",
    "Domain": "rdfs:domain",
    "DisjointClasses": "owl:disjointWith",
    "DisjointProperties": "owl:propertyDisjointWith",
    "DifferentIndividuals": "owl:differentFrom",
    "DisjointUnion": "owl:disjointUnionOf",
    "Chain": "owl:propertyChainAxiom",
    "HasKey": "owl:hasKey",
}
GROUPS = {
    "DisjointClasses": "owl:AllDisjointClasses",
    "DisjointProperties": "owl:AllDisjointProperties",
    "DifferentIndividuals": "owl:AllDifferent",
}


def listed(items, data=False):
    return f"( {' '.join(term(item, data) for item in items)} )"


def term(expression, data=False):
    kind = "rdfs:Datatype" if data else "owl:Class"
    match expression:
        case Literal(text, datatype, language):
            suffix = f"@{language}" if language else f"^^xsd:{datatype}" * (datatype != "string")
            return json.dumps(text, ensure_ascii=False) + suffix
        case str(name) if name.startswith("^"):
            return f"[ owl:inverseOf :{name[1:]} ]"
        case str(name):
            return NAMES.get(name, f"xsd:{name}")
        case ("and" | "or" | "oneOf" as word, *parts):
            predicate = {"and": "intersectionOf", "or": "unionOf"}.get(word, word)
            return f"[ a {kind} ; owl:{predicate} {listed(parts, data)} ]"
        case ("not", part):
            predicate = "datatypeComplementOf" if data else "complementOf"
            return f"[ a {kind} ; owl:{predicate} {term(part, data)} ]"
        case ("facets", datatype, *facets):
            limits = " ".join(f"[ {term(facet)} {term(limit)} ]" for facet, limit in facets)
            return (
                f"[ a {kind} ; owl:onDatatype {term(datatype)} ; owl:withRestrictions ({limits}) ]"
            )
    return f"[ a owl:Restriction ; owl:onProperty {term(expression[1])} ; {demand(*expression)} ]"


def demand(kind, path, filler=None, number=None):
    data = path in ATTRIBUTES
    if kind == "self":
        return "owl:hasSelf true"
    if number is None:
        predicate = {"some": "someValuesFrom", "only": "allValuesFrom", "value": "hasValue"}[kind]
        return f"owl:{predicate} {term(filler, data)}"
    qualified = filler not in ("Thing", "Literal")
    words = kind.removeprefix("exactly") + "Qualified" * qualified + "Cardinality"
    count = f"owl:{words[0].lower()}{words[1:]} {number}"
    on = "onDataRange" if data else "onClass"
    return f"{count} ; owl:{on} {term(filler, data)}" if qualified else count


def statement(axiom):
    match axiom:
        case ("Fact", *fact):
            return " ".join(map(term, fact))
        case ("NegativeFact", subject, path, value):
            target = "targetValue" if path in ATTRIBUTES else "targetIndividual"
            return (
                f"[] a owl:NegativePropertyAssertion ; owl:sourceIndividual {term(subject)} ; "
                f"owl:assertionProperty {term(path)} ; owl:{target} {term(value)}"
            )
        case ("DatatypeDefinition", name, definition):
            return f"{term(name)} a rdfs:Datatype ; owl:equivalentClass {term(definition, True)}"
        case ("Range", path, filler):
            return f"{term(path)} rdfs:range {term(filler, path in ATTRIBUTES)}"
        case ("Deprecated", name):
            return f"{term(name)} owl:deprecated true"
        case (trait, path):
            return f"{term(path)} a owl:{trait}Property"
        case ("DisjointUnion" | "Chain" | "HasKey" as kind, subject, *members):
            return f"{term(subject)} {PREDICATES[kind]} {listed(members)}"
        case (kind, one, other):
            return f"{term(one)} {PREDICATES[kind]} {term(other)}"
    return f"[] a {GROUPS[axiom[0]]} ; owl:members {listed(axiom[1:])}"


def ontology_text(axioms):
    kinds = {"Class": CLASSES, "ObjectProperty": LINKS, "DatatypeProperty": ATTRIBUTES}
    kinds["NamedIndividual"] = sorted(individuals(tuple(axioms)) & {*CLASSES})
    declared = (f":{name} a owl:{kind} ." for kind, names in kinds.items() for name in names)
    return " ".join(declared) + "\n" + "".join(f"{statement(axiom)} .\n" for axiom in axioms)


def data_text(facts):
    return "".join(sorted(f"{statement(('Fact', *fact))} .\n" for fact in facts))
