"""An ontology's file, in whichever syntax its content shows, as triples."""

from collections.abc import Iterable
from pathlib import Path

from ...runtime.files.rdf import RdfReader, base_of, looks_like_xml, owl_syntax
from ...runtime.files.text import decode
from ...runtime.values.terms import Triple


def read_document(data: bytes, path: Path, rdf: RdfReader, base: str = "") -> Iterable[Triple]:
    """The triples of a file, with blank nodes apart from all others that `rdf` reads."""
    base = base or base_of(path)
    if looks_like_xml(data):
        from ...runtime.files.rdfxml import is_owlxml, parse_xml

        if not is_owlxml(root := parse_xml(data, path)):
            return rdf.read_rdfxml(root, path, base)
        from .owlxml import read_owlxml

        return read_owlxml(root, path, base, rdf.blank)
    match owl_syntax(data):
        case "functional":
            from .functional import read_functional as read
        case "Manchester":
            from .manchester import read_manchester as read
        case "OBO":
            from .obo import read_obo as read
        case _:
            return rdf.read(path, data, base)
    return read(decode(data, path), path, base, rdf.blank)
