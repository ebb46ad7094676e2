"""OBO 1.2 and 1.4, by the translation to OWL that the format defines."""

from collections.abc import Callable
from urllib.parse import quote

from ...runtime.errors import InputError, refusal
from ...runtime.files.rdf import HERE, escaped
from ...runtime.values import iris
from ...runtime.values.iris import OWL, RDFS
from ...runtime.values.terms import Literal, Term, Triple
from .functional import read_functional
from .mapping import Mapper
from .stanzas import Clause, Stanza, parse_stanzas, unescaped, unquoted
from .structure import STANDARD_PREFIXES, Form, Malformed, Part, cardinality, checked

OBO = "http://purl.obolibrary.org/obo/"
_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
_REPLACED_BY = OBO + "IAO_0100001"
_URLS = ("http:", "https:", "ftp:", "urn:", "file:", "mailto:")

_ENTITIES = {"Term": "Class", "Typedef": "ObjectProperty", "Instance": "NamedIndividual"}
_TEXTS = {
    "name": iris.LABEL,
    "comment": RDFS + "comment",
    "remark": RDFS + "comment",
    "namespace": _IN_OWL + "hasOBONamespace",
    "alt_id": _IN_OWL + "hasAlternativeId",
    "format-version": _IN_OWL + "hasOBOFormatVersion",
}
_SCOPES = ("exact", "narrow", "broad", "related")
_AXIOMS = {
    ("Term", "is_a"): "SubClassOf",
    ("Term", "equivalent_to"): "EquivalentClasses",
    ("Term", "disjoint_from"): "DisjointClasses",
    ("Typedef", "is_a"): "SubObjectPropertyOf",
    ("Typedef", "equivalent_to"): "EquivalentObjectProperties",
    ("Typedef", "disjoint_from"): "DisjointObjectProperties",
    ("Typedef", "inverse_of"): "InverseObjectProperties",
    ("Typedef", "domain"): "ObjectPropertyDomain",
    ("Typedef", "range"): "ObjectPropertyRange",
    ("Metadata", "is_a"): "SubAnnotationPropertyOf",
    ("Metadata", "domain"): "AnnotationPropertyDomain",
    ("Metadata", "range"): "AnnotationPropertyRange",
}
_CHARACTERISTICS = {
    "is_transitive": "Transitive",
    "is_symmetric": "Symmetric",
    "is_asymmetric": "Asymmetric",
    "is_reflexive": "Reflexive",
    "is_functional": "Functional",
    "is_inverse_functional": "InverseFunctional",
}
_COUNTS = {"cardinality": "Exact", "minCardinality": "Min", "maxCardinality": "Max"}


def read_obo(text: str, place: object, base: str, blank: Callable[[], str]) -> list[Triple]:
    try:
        header, *stanzas = parse_stanzas(text)
        triples = _Translation(header, stanzas, base, blank).triples()
    except Malformed as fault:
        raise refusal(fault.code, f"{place}:{fault.at}", fault.cause, fault.fix) from None
    for clause in header.all("owl-axioms"):
        try:
            triples += read_functional(unescaped(clause.value), place, base, blank)[1:]
        except InputError as error:
            where = f"{place}:{clause.line}"
            raise InputError(*(each._replace(place=where) for each in error.diagnostics)) from None
    return triples


class _Translation:
    def __init__(
        self, header: Stanza, stanzas: list[Stanza], base: str, blank: Callable[[], str]
    ) -> None:
        self._header = header
        self._stanzas = stanzas
        stated = [escaped(clause.value) for clause in header.all("ontology") if clause.value]
        name = stated[0] if stated else base.rpartition("/")[2]
        version = None
        if name.startswith(_URLS):
            iri, self._own = name, name + "#"
        else:
            name = name.removesuffix(".obo").removesuffix(".owl")
            iri, self._own = f"{OBO}{name}.owl", f"{OBO}{name}#"
            for clause in header.all("data-version"):
                release = escaped(clause.value).removeprefix(name + "/")
                version = f"{OBO}{name}/{release}/{name}.owl"
        self._mapper = Mapper(blank, checked(iri, header.line), version)
        self._spaces = {**STANDARD_PREFIXES, "oboInOwl": _IN_OWL}
        self._spaces.update((c.words(2)[0], c.words(2)[1]) for c in header.all("idspace"))
        self._iris: dict[str, str] = {}
        self._metadata: set[str] = set()
        self._class_level: set[str] = set()
        for stanza in stanzas:
            if stanza.kind == "Typedef":
                self._note_relation(stanza)

    def triples(self) -> list[Triple]:
        mapper = self._mapper
        for clause in self._header.clauses:
            if clause.tag == "import":
                mapper.add(Form("Import", [_imported(clause)], clause.line))
            elif clause.tag not in ("ontology", "data-version", "idspace", "owl-axioms"):
                self._annotate(mapper.ontology, clause)
        for stanza in self._stanzas:
            self._stanza(stanza)
        return mapper.triples

    def _note_relation(self, stanza: Stanza) -> None:
        name = stanza.id()
        # A plain id, such as `part_of`, is shorthand for the relation that its xref names.
        xrefs = [word for clause in stanza.all("xref") if ":" in (word := clause.words(1)[0])]
        if xrefs and ":" not in name:
            full = min(xrefs, key=lambda xref: (not xref.startswith(("BFO:", "RO:")), xref))
            self._iris[name] = self._iri(full, stanza.line)
        for tag, marked in (
            ("is_metadata_tag", self._metadata),
            ("is_class_level", self._class_level),
        ):
            if any(clause.flag() for clause in stanza.all(tag)):
                marked.add(self._iri(name, stanza.line))

    def _iri(self, name: str, line: int) -> str:
        if name not in self._iris:
            if name.startswith('"'):
                raise Malformed(line, f"expected an id, and found {name[:60]}")
            prefix, colon, local = (text := escaped(unescaped(name))).partition(":")
            if not colon:
                text = self._own + text
            elif prefix in self._spaces:
                text = self._spaces[prefix] + local
            elif not text.startswith(_URLS):
                text = OBO + prefix + ("#_" if "_" in local else "_") + local
            self._iris[name] = checked(text, line)
        return self._iris[name]

    def _ids(self, clause: Clause, least: int, most: int | None = None) -> list[str]:
        return [self._iri(word, clause.line) for word in clause.words(least, most or least)]

    def _stanza(self, stanza: Stanza) -> None:
        add, kind, at = self._mapper.add, stanza.kind, stanza.line
        subject = self._iri(stanza.id(), at)
        if kind == "Typedef" and subject in self._metadata:
            kind = "Metadata"
        entity = _ENTITIES.get(kind, "AnnotationProperty")
        add(Form("Declaration", [Form(entity, [subject], at)], at))
        operands: dict[str, list[Part]] = {}
        for clause in stanza.clauses:
            if kind == "Term" and clause.tag in ("intersection_of", "union_of"):
                *relation, target = self._ids(clause, 1, 2)
                operand = self._restriction(relation[0], target, clause) if relation else target
                operands.setdefault(clause.tag, []).append(operand)
            elif axiom := self._axiom(kind, subject, clause):
                add(axiom)
            else:
                self._annotate(subject, clause)
                if clause.tag == "alt_id":
                    self._retire(clause, entity, subject)
        for tag, parts in operands.items():
            if len(parts) == 1:
                raise Malformed(stanza.all(tag)[0].line, f"a single `{tag}` defines nothing")
            name = "ObjectUnionOf" if tag == "union_of" else "ObjectIntersectionOf"
            add(Form("EquivalentClasses", [subject, Form(name, parts, at)], at))

    def _retire(self, clause: Clause, entity: str, heir: str) -> None:
        """An id that was merged into another lives on as a deprecated term."""
        [old], at = self._ids(clause, 1), clause.line
        if old != heir:
            self._mapper.add(Form("Declaration", [Form(entity, [old], at)], at))
            self._mapper.triples += [
                (old, OWL + "deprecated", Literal("true", iris.BOOLEAN)),
                (old, _REPLACED_BY, heir),
            ]

    def _axiom(self, kind: str, subject: str, clause: Clause) -> Form | None:
        tag, at = clause.tag, clause.line
        if name := _AXIOMS.get((kind, tag)):
            [target] = self._ids(clause, 1)
            if name == "ObjectPropertyRange" and target.startswith(iris.XSD):
                raise Malformed(at, "a relation's range is a class", "add `is_metadata_tag: true`")
            return Form(name, [self._in_context(subject, clause), target], at)
        match kind, tag:
            case "Term" | "Instance", "relationship":
                relation, target = self._ids(clause, 2)
                if relation in self._metadata:
                    return None
                if kind == "Instance":
                    return Form("ObjectPropertyAssertion", [relation, subject, target], at)
                above = self._restriction(relation, target, clause)
                return Form("SubClassOf", [self._in_context(subject, clause), above], at)
            case "Instance", "instance_of":
                return Form("ClassAssertion", [*self._ids(clause, 1), subject], at)
            case "Typedef", "holds_over_chain" | "equivalent_to_chain" | "transitive_over":
                over = tag == "transitive_over"
                steps = [subject, *self._ids(clause, 1)] if over else self._ids(clause, 2, 100)
                chain = Form("ObjectPropertyChain", steps, at)
                return Form("SubObjectPropertyOf", [chain, subject], at)
            case "Typedef", _ if tag in _CHARACTERISTICS and clause.flag():
                return Form(_CHARACTERISTICS[tag] + "ObjectProperty", [subject], at)
            case _:
                return None

    def _in_context(self, subject: str, clause: Clause) -> Part:
        """The subject of a clause, which two qualifiers can narrow to part of a class."""
        qualifiers, at = clause.qualifiers, clause.line
        if "gci_relation" not in qualifiers or "gci_filler" not in qualifiers:
            return subject
        context = [self._iri(qualifiers[key], at) for key in ("gci_relation", "gci_filler")]
        return Form(
            "ObjectIntersectionOf", [subject, Form("ObjectSomeValuesFrom", context, at)], at
        )

    def _restriction(self, relation: str, target: str, clause: Clause) -> Form:
        qualifiers, at = clause.qualifiers, clause.line
        counts = {
            kind: cardinality(qualifiers[key], at)
            for key, kind in _COUNTS.items()
            if key in qualifiers
        }
        if 0 in (counts.get("Exact"), counts.get("Max")):
            others = Form("ObjectComplementOf", [target], at)
            return Form("ObjectAllValuesFrom", [relation, others], at)
        parts = [
            Form(f"Object{kind}Cardinality", [number, relation, target], at)
            for kind, number in counts.items()
        ]
        only = qualifiers.get("all_only") == "true"
        if not parts and (not only or qualifiers.get("all_some") == "true"):
            name = "ObjectHasValue" if relation in self._class_level else "ObjectSomeValuesFrom"
            parts.append(Form(name, [relation, target], at))
        if only:
            parts.append(Form("ObjectAllValuesFrom", [relation, target], at))
        return parts[0] if len(parts) == 1 else Form("ObjectIntersectionOf", parts, at)

    def _annotate(self, subject: str, clause: Clause) -> None:
        value: Term
        match tag := clause.tag:
            case "def":
                predicate, value = OBO + "IAO_0000115", Literal(clause.quoted()[0])
            case (
                "synonym" | "exact_synonym" | "narrow_synonym" | "broad_synonym" | "related_synonym"
            ):
                text, rest = clause.quoted()
                said = rest[:7].lower() if tag == "synonym" else tag
                scope = next((each for each in _SCOPES if said.startswith(each)), "related")
                predicate, value = f"{_IN_OWL}has{scope.title()}Synonym", Literal(text)
            case "xref":
                predicate, value = _IN_OWL + "hasDbXref", Literal(unescaped(clause.words(1)[0]))
            case "property_value" | "relationship":
                name, word, *datatype = clause.words(2, 3)
                predicate = self._iri(name, clause.line)
                if datatype:
                    value = Literal(unquoted(word), self._iri(datatype[0], clause.line))
                else:
                    value = (
                        Literal(unquoted(word)) if word[0] == '"' else self._iri(word, clause.line)
                    )
            case "is_obsolete":
                predicate = OWL + "deprecated"
                value = Literal(str(clause.flag()).lower(), iris.BOOLEAN)
            case "replaced_by":
                predicate, value = _REPLACED_BY, self._ids(clause, 1)[0]
            case "subset":
                predicate, value = _IN_OWL + "inSubset", self._ids(clause, 1)[0]
            case _:
                predicate = _TEXTS.get(tag) or _IN_OWL + tag
                value = Literal(unescaped(clause.value))
        self._mapper.triples.append((subject, predicate, value))


def _imported(clause: Clause) -> str:
    """An import names a URL, a file, or an ontology of the OBO library."""
    name = unescaped(clause.value)
    if name.startswith(_URLS):
        return checked(escaped(name), clause.line)
    return HERE + quote(name) if "." in name else f"{OBO}{quote(name)}.owl"
