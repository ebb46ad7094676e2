"""The expected triples are those of the W3C's "OWL 2 Mapping to RDF Graphs"."""

import re

import pytest

from ontoc.runtime.values.iris import OWL, TYPE
from tests.read.triples import graph, read, refused
from tests.support import EX, PREFIXES

KINDS = {
    "Class": "A B C",
    "ObjectProperty": "p q r",
    "DataProperty": "d e",
    "Datatype": "T",
    "NamedIndividual": "i j k",
    "AnnotationProperty": "note",
}
ENTITIES = {name: kind for kind, names in KINDS.items() for name in names.split()}
DEEP = 50_000


def functional(axioms):
    declared = " ".join(f"Declaration({kind}(:{name}))" for name, kind in ENTITIES.items())
    return f"Prefix(:=<{EX}>)\nOntology(<{EX}> {declared}\n{axioms}\n)"


def manchester(frames):
    declared = " ".join(f"{kind.removeprefix('Named')}: {name}" for name, kind in ENTITIES.items())
    return f"Prefix: : <{EX}>\nOntology: <{EX}> {declared}\n{frames}\n"


def owlxml(axioms):
    """`$A` stands for the element of an entity."""
    declared = "".join(f"<Declaration>${name}</Declaration>" for name in ENTITIES)
    body = re.sub(
        r"\$(\w+)", lambda m: f'<{ENTITIES[m[1]]} IRI="{m[1]}"/>', f"{declared}\n{axioms}"
    )
    head = f'<Ontology xmlns="{OWL}" xml:base="{EX}" ontologyIRI="{EX}">'
    return f'{head}\n<Prefix name="" IRI="{EX}"/>{body}\n</Ontology>'


def turtle(statements):
    types = {"Datatype": "rdfs:Datatype", "DataProperty": "owl:DatatypeProperty"}
    declared = (f":{name} a {types.get(kind, 'owl:' + kind)} ." for name, kind in ENTITIES.items())
    statements = re.sub(r"#(\d)", r'"\1"^^xsd:nonNegativeInteger', statements)
    return f"{PREFIXES}<{EX}> a owl:Ontology . {' '.join(declared)} {statements} ."


def on(path, rest):
    return f"[ a owl:Restriction ; owl:onProperty {path} ; {rest} ]"


EXPRESSIONS = [
    (
        "ObjectUnionOf(:B ObjectIntersectionOf(ObjectComplementOf(:C) ObjectOneOf(:i :j)))",
        "B or not C and {i, j}",
        (
            "[ a owl:Class ; owl:unionOf (:B [ a owl:Class ; owl:intersectionOf ("
            "[ a owl:Class ; owl:complementOf :C ] [ a owl:Class ; owl:oneOf (:i :j) ]) ]) ]"
        ),
    ),
    (
        "ObjectIntersectionOf(:B ObjectSomeValuesFrom(:p :C) ObjectMinCardinality(1 :q))",
        "B that p some C and q min 1",
        (
            f"[ a owl:Class ; owl:intersectionOf (:B {on(':p', 'owl:someValuesFrom :C')} "
            f"{on(':q', 'owl:minCardinality #1')}) ]"
        ),
    ),
    (
        "ObjectAllValuesFrom(ObjectInverseOf(:p) ObjectHasSelf(:q))",
        "inverse (p) only q Self",
        on("[ owl:inverseOf :p ]", "owl:allValuesFrom " + on(":q", "owl:hasSelf true")),
    ),
    ("ObjectHasValue(:p :i)", "p value i", on(":p", "owl:hasValue :i")),
    ("ObjectMaxCardinality(2 :p)", "p max 2", on(":p", "owl:maxCardinality #2")),
    (
        "ObjectExactCardinality(2 :p owl:Thing)",
        "p exactly 2 Thing",
        on(":p", "owl:qualifiedCardinality #2 ; owl:onClass owl:Thing"),
    ),
    (
        "DataMinCardinality(1 :d :T)",
        "d min 1 T",
        on(":d", "owl:minQualifiedCardinality #1 ; owl:onDataRange :T"),
    ),
    (
        'DataHasValue(:d "1.5"^^xsd:float)',
        "d value 1.5f",
        on(":d", "owl:hasValue '1.5'^^xsd:float"),
    ),
    (
        (
            "DataSomeValuesFrom(:d DatatypeRestriction(xsd:integer "
            'xsd:maxExclusive "5"^^xsd:integer '
            'xsd:minInclusive "-3"^^xsd:integer))'
        ),
        "d some integer[<5,>=-3]",
        on(
            ":d",
            "owl:someValuesFrom [ a rdfs:Datatype ; owl:onDatatype xsd:integer ; "
            "owl:withRestrictions ([ xsd:maxExclusive 5 ] [ xsd:minInclusive -3 ]) ]",
        ),
    ),
    (
        (
            "DataAllValuesFrom(:d DataUnionOf(DataComplementOf(:T) "
            'DataOneOf("a"@en "2.5"^^xsd:decimal)))'
        ),
        'd only (not T or {"a"@en, 2.5})',
        on(
            ":d",
            "owl:allValuesFrom [ a rdfs:Datatype ; owl:unionOf ([ a rdfs:Datatype ; "
            "owl:datatypeComplementOf :T ] [ a rdfs:Datatype ; owl:oneOf ('a'@en 2.5) ]) ]",
        ),
    ),
]
DENIAL = "[] a owl:NegativePropertyAssertion ; owl:sourceIndividual :i ; owl:assertionProperty"
AXIOMS = [
    *(
        (f"SubClassOf(:A {ofn})", f"Class: A SubClassOf: {omn}", f":A rdfs:subClassOf {ttl}")
        for ofn, omn, ttl in EXPRESSIONS
    ),
    (
        "SubClassOf(ObjectHasSelf(:p) :A)",
        "Class: p Self SubClassOf: A",
        on(":p", "owl:hasSelf true") + " rdfs:subClassOf :A",
    ),
    (
        "EquivalentClasses(:A :B :C) DisjointClasses(:A :B) DisjointClasses(:A :B :C)",
        "EquivalentClasses: A, B, C Class: A DisjointWith: B DisjointClasses: A, B, C",
        (
            ":A owl:equivalentClass :B ; owl:disjointWith :B . :B owl:equivalentClass :C . "
            "[] a owl:AllDisjointClasses ; owl:members (:A :B :C)"
        ),
    ),
    (
        "DisjointUnion(:A :B :C) HasKey(:A (:p) (:d)) HasKey(:B () (:e))",
        "Class: A DisjointUnionOf: B, C HasKey: p d Class: B HasKey: e",
        ":A owl:disjointUnionOf (:B :C) ; owl:hasKey (:p :d) . :B owl:hasKey (:e)",
    ),
    (
        (
            "SubObjectPropertyOf(ObjectPropertyChain(:q ObjectInverseOf(:r)) :p) "
            "SubObjectPropertyOf(:p :q) InverseObjectProperties(:p :r) ObjectPropertyDomain(:p :A) "
            "ObjectPropertyRange(:p :B) TransitiveObjectProperty(:p) "
            "InverseFunctionalObjectProperty(:p)"
            " DisjointObjectProperties(:p :q) EquivalentObjectProperties(:q :r)"
        ),
        (
            "ObjectProperty: p SubPropertyChain: q o inverse r "
            "SubPropertyOf: q InverseOf: r Domain: A "
            "Range: B Characteristics: Transitive, InverseFunctional DisjointWith: q "
            "EquivalentProperties: q, r"
        ),
        (
            ":p owl:propertyChainAxiom (:q [ owl:inverseOf :r ]) ; rdfs:subPropertyOf :q ; "
            "owl:inverseOf :r ; rdfs:domain :A ; rdfs:range :B ; owl:propertyDisjointWith :q ; "
            "a owl:TransitiveProperty, owl:InverseFunctionalProperty . :q owl:equivalentProperty :r"
        ),
    ),
    (
        (
            "FunctionalDataProperty(:d) SubDataPropertyOf(:d :e) DataPropertyDomain(:d :A) "
            "DataPropertyRange(:d :T) DatatypeDefinition(:T xsd:string)"
        ),
        (
            "DataProperty: d Characteristics: Functional SubPropertyOf: e Domain: A Range: T "
            "Datatype: T EquivalentTo: string"
        ),
        (
            ":d a owl:FunctionalProperty ; rdfs:subPropertyOf :e ; "
            "rdfs:domain :A ; rdfs:range :T . "
            ":T owl:equivalentClass xsd:string"
        ),
    ),
    (
        (
            "ClassAssertion(:A :i) ObjectPropertyAssertion(ObjectInverseOf(:p) :i :j) "
            "ObjectPropertyAssertion(:p :i _:x) ClassAssertion(:B _:x) SameIndividual(:i :j) "
            'NegativeObjectPropertyAssertion(:p :i :k) NegativeDataPropertyAssertion(:d :i "x") '
            "DifferentIndividuals(:i :j :k)"
        ),
        (
            'Individual: i Types: A Facts: inverse p j, p _:x, not p k, not d "x" SameAs: j '
            "Individual: _:x Types: B DifferentIndividuals: i, j, k"
        ),
        (
            f":i a :A ; :p [ a :B ] ; owl:sameAs :j . :j :p :i . {DENIAL} "
            f":p ; owl:targetIndividual :k ."
            f"{DENIAL} :d ; owl:targetValue 'x' . [] a owl:AllDifferent ; owl:members (:i :j :k)"
        ),
    ),
    (
        (
            r'AnnotationAssertion(Annotation(Annotation(:note "1") '
            r':note "2") :note :A "a \"#\" \\ \d")'
            " # Class( \n SubClassOf(Annotation(:note :B) :A :B) "
            'AnnotationAssertion(:note :A "t@de"'
            "^^rdf:PlainLiteral)"
        ),
        (
            r'Class: A Annotations: Annotations: Annotations: note "1" '
            r'note "2" note "a \"#\" \\ \d",'
            ' # Class: \n note "t"@de SubClassOf: Annotations: note B B'
        ),
        r""":A :note 'a "#" \\ \\d', 't'@de ; rdfs:subClassOf :B""",
    ),
    (
        "DLSafeRule()",
        "Rule: A(?x), p(?x, ?y) -> B(?x) Class: A",
        "[] a <http://www.w3.org/2003/11/swrl#Imp>",
    ),
]


@pytest.mark.parametrize(("ofn", "omn", "ttl"), AXIOMS, ids=range(len(AXIOMS)))
def test_functional_and_manchester_map_to_rdf(tmp_path, ofn, omn, ttl):
    expected = graph(read(tmp_path, turtle(ttl)))
    assert graph(read(tmp_path, functional(ofn))) == expected
    assert graph(read(tmp_path, manchester(omn))) == expected


def test_owlxml_is_the_functional_syntax_in_other_words(tmp_path):
    integer = 'datatypeIRI="http://www.w3.org/2001/XMLSchema#integer"'
    xml = f"""
    <Import> http://e.org/other </Import>
    <Annotation>$note<Literal xml:lang="de">Hallo</Literal></Annotation>
    <SubClassOf><Annotation>$note<IRI>B</IRI></Annotation><Class abbreviatedIRI=":A"/>
      <ObjectMinCardinality cardinality="2"><ObjectInverseOf>$p</ObjectInverseOf>$B
      </ObjectMinCardinality></SubClassOf>
    <HasKey>$A$p$d</HasKey>
    <DatatypeDefinition>$T<DatatypeRestriction><Datatype abbreviatedIRI="xsd:integer"/>
      <FacetRestriction facet="http://www.w3.org/2001/XMLSchema#minInclusive">
      <Literal {integer}>1</Literal></FacetRestriction></DatatypeRestriction></DatatypeDefinition>
    <SubObjectPropertyOf><ObjectPropertyChain>$q$r</ObjectPropertyChain>$p</SubObjectPropertyOf>
    <ClassAssertion xml:base="http://e.org/x"><Class IRI="#a b"/><AnonymousIndividual nodeID="n"/>
    </ClassAssertion>
    <AnnotationAssertion>$note<AbbreviatedIRI>:A</AbbreviatedIRI><Literal datatypeIRI=
      "http://www.w3.org/1999/02/22-rdf-syntax-ns#PlainLiteral">me@home</Literal>
    </AnnotationAssertion>
    """
    same = """Import(<http://e.org/other>) Annotation(:note "Hallo"@de)
    SubClassOf(:A ObjectMinCardinality(2 ObjectInverseOf(:p) :B)) HasKey(:A (:p) (:d))
    DatatypeDefinition(:T DatatypeRestriction(xsd:integer xsd:minInclusive "1"^^xsd:integer))
    SubObjectPropertyOf(ObjectPropertyChain(:q :r) :p) ClassAssertion(<http://e.org/x#a%20b> _:n)
    AnnotationAssertion(:note :A "me@home")"""
    assert graph(read(tmp_path, owlxml(xml))) == graph(read(tmp_path, functional(same)))


def test_using_a_name_declares_it(tmp_path):
    triples = read(tmp_path, "Ontology(DataPropertyDomain(<a:d> <a:A>))")
    assert {("a:d", TYPE, OWL + "DatatypeProperty"), ("a:A", TYPE, OWL + "Class")} < set(triples)


@pytest.mark.parametrize("text", [functional(AXIOMS[-2][0]), manchester(AXIOMS[-2][1]), owlxml("")])
def test_a_byte_order_mark_and_crlf_change_nothing(tmp_path, text):
    saved = "\ufeff\n" + text.replace("\n", "\r\n")
    assert graph(read(tmp_path, saved)) == graph(read(tmp_path, text))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (functional("SubclassOf(:A :B)"), "did you mean `SubClassOf`"),
        (functional("SubClassOf(:A ObjectSomeValueFrom(:p :B))"), "`ObjectSomeValuesFrom`"),
        (functional("SubClassOf(:A :B :C)"), "takes a class, a class"),
        (functional('SubClassOf(:A "B")'), "needs a class where it has a literal"),
        (functional("SubClassOf(:A x:B)"), "prefix `x:`"),
        (functional("SubClassOf(:A <a:b c>)"), "starts no IRI"),
        (functional("SubClassOf(:A <a:b|c>)"), "not an IRI"),
        (functional('AnnotationAssertion(:note :A "x)'), "never closed"),
        (functional('AnnotationAssertion(:note :A "x"@en_US)'), "language tag"),
        (functional("SubClassOf(:A :B\nSubClassOf(:B :C"), "never closed"),
        (functional("SubClassOf(:A :B)) SubClassOf(:B :C)"), "too many"),
        (functional("SubClassOf(:A ObjectMinCardinality(-1 :p))"), "`-1`"),
        (manchester("Class: A SubclassOf: B"), "did you mean `SubClassOf:`"),
        (manchester("Class: A Domain: B"), "`Domain:`"),
        (manchester("Class: A SubClassOf: p sum B"), "`sum`"),
        (manchester("Class: A SubClassOf: p some\nClass: B"), "expected a name"),
        (manchester("Class: A SubClassOf: (B or C"), "`)`"),
        (manchester("Class: A SubClassOf: p min many"), "whole number"),
        (manchester("Class: x:A"), "prefix `x:`"),
        (manchester("ObjectProperty: p Characteristics: Transitiv"), "`Transitive`"),
        (owlxml("<SubClassOf>$A$p</SubClassOf>"), "needs a class where it has ObjectProperty"),
        (owlxml("<SubClassOf>$A<Class/></SubClassOf>"), "takes an IRI"),
        (owlxml("<SubClassOf>$A</SubclassOf>"), "mismatch"),
        (owlxml("<Subclass>$A$B</Subclass>"), "no axiom"),
        (owlxml('<Declaration><Class abbreviatedIRI="x:A"/></Declaration>'), "prefix `x:`"),
        (owlxml("<SubClassOf>$A<ObjectMinCardinality/></SubClassOf>"), "`cardinality`"),
    ],
    ids=lambda each: each if len(each) < 60 else "",
)
def test_errors_have_their_line_and_cause(tmp_path, text, words):
    code, line, message = refused(tmp_path, text)
    assert (code, line) == ("syntax", 4 if "some\n" in text else 3)
    assert words in message


@pytest.mark.parametrize(
    "text",
    [
        functional("SubClassOf(:A " + "ObjectComplementOf(" * DEEP + ":B" + ")" * DEEP + ")"),
        manchester("Class: A SubClassOf: " + "(" * DEEP + "B" + ")" * DEEP),
        manchester("Class: A SubClassOf: " + "p some not " * DEEP + "B"),
        manchester("Class: A SubClassOf: " + "B or C and (" * 99 + "B or (" * DEEP),
        manchester("Class: A " + "Annotations: " * DEEP),
        owlxml("<ObjectComplementOf>" * 200 + "</ObjectComplementOf>" * 200),
        owlxml("<ObjectComplementOf>" * DEEP + "</ObjectComplementOf>" * DEEP),
    ],
    ids=range(7),
)
def test_runaway_nesting_is_refused(tmp_path, text):
    assert refused(tmp_path, text)[:2] == ("too-deep", 3)


def test_the_deepest_expression_allowed_fits_the_stack(tmp_path):
    text = manchester("Class: A SubClassOf: " + "B or C and (" * 99 + "B" + ")" * 99)
    assert sum(triple[1] == OWL + "unionOf" for triple in read(tmp_path, text)) == 99
