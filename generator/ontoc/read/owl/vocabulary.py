"""The words of RDF, RDFS and OWL, and of the vocabularies that schemas lean on."""

from ...runtime.values import iris
from ...runtime.values.iris import OWL, RDF, RDFS, XSD

SH = "http://www.w3.org/ns/shacl#"
SWRL = "http://www.w3.org/2003/11/swrl#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
DCTERMS = "http://purl.org/dc/terms/"
DC = "http://purl.org/dc/elements/1.1/"
OBO = "http://purl.obolibrary.org/obo/"
SCHEMA_ORG = ("https://schema.org/", "http://schema.org/")


def _words(namespace: str, names: str) -> tuple[str, ...]:
    return tuple(namespace + name for name in names.split())


def is_reserved(iri: str) -> bool:
    """Whether an IRI belongs to the languages that schemas are written in."""
    return iri.startswith((RDF, RDFS, OWL, XSD, SH, SWRL))


CLASS_TYPES = frozenset((OWL + "Class", RDFS + "Class", OWL + "DeprecatedClass"))
OBJECT_TYPES = frozenset(
    _words(
        OWL,
        "ObjectProperty TransitiveProperty SymmetricProperty AsymmetricProperty "
        "ReflexiveProperty IrreflexiveProperty",
    )
)
PROPERTY_TYPES = OBJECT_TYPES | {
    RDF + "Property",
    *_words(
        OWL, "DatatypeProperty FunctionalProperty InverseFunctionalProperty DeprecatedProperty"
    ),
}
ANNOTATION_TYPES = frozenset(_words(OWL, "AnnotationProperty OntologyProperty"))

ANY_LITERAL = frozenset((iris.ANY_LITERAL, *_words(XSD, "anyType anySimpleType anyAtomicType")))
OTHER_DATATYPES = frozenset(_words(RDF, "langString PlainLiteral XMLLiteral HTML JSON"))
USABLE_PROPERTIES = frozenset((*_words(RDFS, "label comment seeAlso isDefinedBy"), RDF + "value"))
"""The reserved properties that data uses, and that a restriction may therefore be on."""
EMPTY_PROPERTIES = frozenset(_words(OWL, "bottomObjectProperty bottomDataProperty"))
FULL_PROPERTIES = frozenset(_words(OWL, "topObjectProperty topDataProperty"))

LABELS = (iris.LABEL, SKOS + "prefLabel")
ALIASES = (
    SKOS + "altLabel",
    OBO + "IAO_0000118",
    "http://www.geneontology.org/formats/oboInOwl#hasExactSynonym",
)
DESCRIPTIONS = (
    SKOS + "definition",
    OBO + "IAO_0000115",
    "http://www.w3.org/ns/prov#definition",
    RDFS + "comment",
    DCTERMS + "description",
    DC + "description",
)
TITLES = (DCTERMS + "title", DC + "title", iris.LABEL)
SUPERSEDED_BY = tuple(namespace + "supersededBy" for namespace in SCHEMA_ORG)
REPLACED_BY = (*SUPERSEDED_BY, OBO + "IAO_0100001", DCTERMS + "isReplacedBy")

_INCLUDERS = (*SCHEMA_ORG, "http://purl.org/dc/dcam/")
DOMAIN_INCLUDES = tuple(namespace + "domainIncludes" for namespace in _INCLUDERS)
RANGE_INCLUDES = tuple(namespace + "rangeIncludes" for namespace in _INCLUDERS)

STANDARD_WORDS = frozenset(
    (
        *PROPERTY_TYPES,
        *ANNOTATION_TYPES,
        *CLASS_TYPES,
        *USABLE_PROPERTIES,
        *_words(
            RDF, "type first rest subject predicate object List Statement Seq Bag Alt langRange"
        ),
        *_words(
            RDFS,
            "subClassOf subPropertyOf domain range member Datatype Resource Literal Container "
            "ContainerMembershipProperty",
        ),
        *_words(
            OWL,
            "AllDifferent AllDisjointClasses AllDisjointProperties Annotation Axiom DataRange "
            "NamedIndividual NegativePropertyAssertion Nothing Ontology Restriction Thing "
            "allValuesFrom annotatedProperty annotatedSource annotatedTarget assertionProperty "
            "backwardCompatibleWith cardinality complementOf datatypeComplementOf deprecated "
            "differentFrom disjointUnionOf disjointWith distinctMembers equivalentClass "
            "equivalentProperty hasKey hasSelf hasValue imports incompatibleWith intersectionOf "
            "inverseOf maxCardinality maxQualifiedCardinality members minCardinality "
            "minQualifiedCardinality onClass onDataRange onDatatype onProperties onProperty oneOf "
            "priorVersion propertyChainAxiom propertyDisjointWith qualifiedCardinality sameAs "
            "someValuesFrom sourceIndividual targetIndividual targetValue unionOf versionIRI "
            "versionInfo withRestrictions",
        ),
    )
)
"""The predicates and types of RDF, RDFS and OWL. Any other in their namespaces is a slip."""
