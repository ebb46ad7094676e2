"""RDF/XML, made safe and plain for the RDF parser."""

import io
import re
from collections.abc import Iterator
from importlib import import_module
from typing import Protocol

from pyoxigraph import RdfFormat, parse

from ..errors import refusal
from ..values.iris import OWL, RDF


class Element(Protocol):
    tag: str
    sourceline: int

    def iter(self, tag: str) -> Iterator["Element"]: ...
    def get(self, key: str) -> str | None: ...


def parse_xml(data: bytes, place: object) -> Element:
    """The root of an XML file. Only its own entities expand, and within libxml2's limits."""
    etree = import_module("lxml.etree")
    parser = etree.XMLParser(
        resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root: Element = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        where, cause = f"{place}:{error.lineno}:{error.offset}", str(error.msg)
        if "amplification" in cause or "entity reference loop" in cause:
            raise refusal("too-large", place, "its entities expand without bound") from None
        if "Excessive depth" in cause:
            raise refusal("too-deep", where, "this nests more than 256 levels deep") from None
        raise refusal("syntax", where, re.sub(r", line \d+, column \d+$", "", cause)) from None
    return root


def plain_rdfxml(data: bytes, place: object) -> bytes:
    """The same document in UTF-8, with no DTD."""
    root = parse_xml(data, place)
    if root.tag == f"{{{OWL}}}Ontology" and root.get(f"{{{RDF}}}about") is None:
        raise refusal("wrong-kind", place, "this is OWL/XML", "save it as RDF/XML or Turtle")
    if not root.tag.startswith("{") or root.tag.endswith("}html"):
        name = root.tag.rpartition("}")[2]
        raise refusal("wrong-kind", place, f"this XML is not RDF: its root is <{name}>")
    plain: bytes = import_module("lxml.etree").tostring(root, encoding="utf-8")
    return plain


def line_of_error(data: bytes, base: str) -> int:
    """The line of the element at which the RDF parser stops, which it does not tell itself."""
    plain = plain_rdfxml(data, "")
    source = _TagByTag(plain)
    try:
        for _ in parse(source, RdfFormat.RDF_XML, base_iri=base):
            pass
    except SyntaxError:
        pass
    elements = list(parse_xml(data, "").iter("*"))
    opened = len(re.findall(rb"<[^/]", plain[: source.tell()]))
    return elements[max(opened - 1, 0)].sourceline


class _TagByTag(io.BytesIO):
    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self._data = data

    def read(self, size: int | None = -1, /) -> bytes:
        tag = self._data.find(b">", self.tell()) + 1 - self.tell()
        return super().read(min(tag, size) if size and size > 0 and tag > 0 else size)
