"""Well-known IRIs, and the text conventions for nodes and paths.

A node is a string: an IRI, or `_:label` for a blank node. A path is a property's IRI, or
`^IRI` for its inverse.
"""

import re

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
SH = "http://www.w3.org/ns/shacl#"
XSD = "http://www.w3.org/2001/XMLSchema#"

TYPE = RDF + "type"
FIRST = RDF + "first"
REST = RDF + "rest"
NIL = RDF + "nil"
LABEL = RDFS + "label"
SUBCLASS = RDFS + "subClassOf"
THING = OWL + "Thing"
NOTHING = OWL + "Nothing"
SAME_AS = OWL + "sameAs"

ANY_TERM = "*"
ANONYMOUS = "urn:ontoc:anonymous:"
"""The namespace of the IRIs that an ontology's blank individuals are given."""

ANY_LITERAL = RDFS + "Literal"
LANG_STRING = RDF + "langString"
STRING = XSD + "string"
BOOLEAN = XSD + "boolean"
INTEGER = XSD + "integer"
DECIMAL = XSD + "decimal"
DOUBLE = XSD + "double"
FLOAT = XSD + "float"
DATE = XSD + "date"
DATE_TIME = XSD + "dateTime"
TIME = XSD + "time"
DURATION = XSD + "duration"
RATIONAL = OWL + "rational"

NODE_PATTERN = r'^(?:[A-Za-z][A-Za-z0-9+._-]*|_):[^\x00-\x20<>"{}|^`\\]+$'
"""An IRI, a CURIE or a blank node label."""

_OPAQUE = (
    r"[A-Za-z]{0,12}[_:-]?[0-9]{5,}|[A-Z]{2,12}[_:][A-Z]?[0-9]{3,}|[QP]?[0-9]*"
    r"|.*[0-9a-f]{8}(?:[_-][0-9a-f]{4}){3}[_-][0-9a-f]{12}|R(?=.*[0-9])[0-9A-Za-z]{20,23}"
)


_is_node = re.compile(NODE_PATTERN).fullmatch


def is_node(text: str) -> bool:
    return _is_node(text) is not None


def is_iri(text: str) -> bool:
    return _is_node(text) is not None and text[0] != "_"


def is_blank(node: str) -> bool:
    return node.startswith("_:")


def is_inverse(path: str) -> bool:
    return path[0] == "^"


def inverse(path: str) -> str:
    return path[1:] if path[0] == "^" else "^" + path


def property_of(path: str) -> str:
    return path.removeprefix("^")


def is_opaque(local_name: str) -> bool:
    """Whether a local name is a serial number, such as `BFO_0000040`, and not words."""
    return not local_name.isalpha() and re.fullmatch(_OPAQUE, local_name) is not None


def split(iri: str) -> tuple[str, str]:
    """The namespace and the local name of an IRI."""
    cut = max(iri.rfind("#"), iri.rfind("/")) + 1 or iri.rfind(":") + 1
    return iri[:cut], iri[cut:]
