"""OWL 2's XML serialization."""

from collections.abc import Callable

from ...runtime.errors import refusal
from ...runtime.files.rdf import escaped
from ...runtime.files.rdfxml import Element
from ...runtime.values.iris import OWL
from ...runtime.values.terms import Triple
from .mapping import Mapper
from .structure import (
    STANDARD_PREFIXES,
    Form,
    Malformed,
    Part,
    cardinality,
    check_nesting,
    expanded,
    literal,
    resolved,
)

_XML = "{http://www.w3.org/XML/1998/namespace}"
_OWL = f"{{{OWL}}}"


def read_owlxml(root: Element, place: object, base: str, blank: Callable[[], str]) -> list[Triple]:
    try:
        base = _base(root, base)
        iri, version = (_iri(root, key, base) for key in ("ontologyIRI", "versionIRI"))
        if iri and root.get(_XML + "base") is None:
            base = iri  # As Protégé reads it, and a file's own name is of no use to others.
        mapper, prefixes = Mapper(blank, iri, version), dict(STANDARD_PREFIXES)
        for element in root.iter(_OWL + "Prefix"):
            namespace = _iri(element, "IRI", base) or base
            prefixes[_required(element, "name").removesuffix(":")] = namespace
        for element in root:
            if element.tag != _OWL + "Prefix":
                axiom = _part(element, prefixes, base, 1)
                if not isinstance(axiom, Form):
                    raise Malformed(element.sourceline, "expected an axiom")
                mapper.add(axiom)
    except Malformed as fault:
        raise refusal(fault.code, f"{place}:{fault.at}", fault.cause, fault.fix) from None
    return mapper.triples


def _part(element: Element, prefixes: dict[str, str], base: str, depth: int) -> Part:
    name, at, text = element.tag.removeprefix(_OWL), element.sourceline, element.text or ""
    check_nesting(depth, at)
    base = _base(element, base)
    match name:
        case "Literal":
            if any(True for _ in element):
                raise Malformed(at, "a Literal holds text alone", "write `<` as `&lt;`")
            datatype = _iri(element, "datatypeIRI", base)
            return literal(text, datatype, element.get(_XML + "lang"), at)
        case "IRI":
            return resolved(escaped(text), base, at)
        case "AbbreviatedIRI":
            return expanded(escaped(text), prefixes, at)
        case "AnonymousIndividual":
            return "_:" + _required(element, "nodeID")
        case "Import":
            return Form(name, [resolved(escaped(text), base, at)], at)
    parts: list[Part] = []
    if iri := _iri(element, "facet" if name == "FacetRestriction" else "IRI", base):
        parts.append(iri)
    elif short := element.get("abbreviatedIRI"):
        parts.append(expanded(escaped(short), prefixes, at))
    elif name.endswith("Cardinality"):
        parts.append(cardinality(_required(element, "cardinality").strip(), at))
    parts += [_part(child, prefixes, base, depth + 1) for child in element]
    return Form(name, parts, at)


def _base(element: Element, outer: str) -> str:
    return _iri(element, _XML + "base", outer) or outer


def _iri(element: Element, key: str, base: str) -> str | None:
    reference = element.get(key)
    return None if reference is None else resolved(escaped(reference), base, element.sourceline)


def _required(element: Element, key: str) -> str:
    value = element.get(key)
    if value is None:
        name = element.tag.removeprefix(_OWL)
        raise Malformed(element.sourceline, f"{name} needs the attribute `{key}`")
    return value
