"""XML that is safe to read, and RDF/XML made plain for the RDF parser."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from typing import Protocol

from pyoxigraph import Quad, RdfFormat, parse

from ..errors import InputError, refusal
from ..values.iris import OWL, RDF
from .text import too_deep

MAX_XML_DEPTH = 256
"""The limit of libxml2."""


class Element(Protocol):
    tag: str
    text: str | None
    sourceline: int
    attrib: Iterable[str]

    def __iter__(self) -> Iterator["Element"]: ...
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
        cause = re.sub(r",? line \d+, column \d+$", "", str(error.msg)).strip()
        raise _xml_error(cause, data, place, f"{place}:{error.lineno}:{error.offset + 1}") from None
    return root


def _xml_error(cause: str, data: bytes, place: object, where: str) -> InputError:
    if re.search(rb"(?i)<!DOCTYPE html|<html[\s>]", data[:500]):
        return refusal("wrong-kind", place, "this is a web page", "download the raw file")
    if re.search("amplification|entity reference loop|entity nesting", cause):
        return refusal("too-large", place, "its entities expand without bound")
    if "Excessive depth" in cause:
        return too_deep(where, MAX_XML_DEPTH)
    if "XML_PARSE_HUGE" in cause:
        return refusal("too-large", where, "a single value is larger than 10 MB")
    entity = re.match("Entity '(.*)' not defined", cause)
    if entity and re.search(rb"<!(?:ENTITY|DOCTYPE)[^>\[]{1,200}\s(?:SYSTEM|PUBLIC)\s", data):
        cause = f"the entity `{entity[1]}` is external, and those are never read"
        return refusal("external-entity", where, cause, "put its text in the file")
    return refusal("syntax", where, cause)


def is_owlxml(root: Element) -> bool:
    """RDF/XML can have this root too, and then names it or its children in RDF's way."""
    if root.tag != f"{{{OWL}}}Ontology":
        return False
    keys = (key for each in (root, *root) for key in each.attrib)
    return not any(key.startswith(f"{{{RDF}}}") for key in keys)


def plain_rdfxml(root: Element, place: object) -> bytes:
    """The same document in UTF-8, with no DTD."""
    if is_owlxml(root):
        raise refusal("wrong-kind", place, "this is OWL/XML", "save it as RDF/XML or Turtle")
    if not root.tag.startswith("{") or root.tag.endswith("}html"):
        name = root.tag.rpartition("}")[2]
        raise refusal("wrong-kind", place, f"this XML is not RDF: its root is <{name}>")
    plain: bytes = import_module("lxml.etree").tostring(root, encoding="utf-8")
    return plain


def parse_rdfxml(plain: bytes | io.BytesIO, base: str) -> Iterator[Quad]:
    return parse(plain, RdfFormat.RDF_XML, base_iri=base, lenient=True)


def line_of_error(
    root: Element, base: str, read: Callable[[Iterable[Quad]], Iterable[object]]
) -> int:
    """The line of the element at which `read` fails, which the parser does not tell itself."""
    plain = plain_rdfxml(root, "")
    source = _TagByTag(plain)
    with suppress(SyntaxError):
        for _ in read(parse_rdfxml(source, base)):
            pass
    opened = len(re.findall(rb"<[^/]", plain[: source.tell()]))
    return list(root.iter("*"))[max(opened - 1, 0)].sourceline


class _TagByTag(io.BytesIO):
    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self._data = data

    def read(self, size: int | None = -1, /) -> bytes:
        start = self.tell()
        end = start + size if size and size > 0 else None
        tag = self._data.find(b">", start, end) + 1 - start
        return super().read(tag if tag > 0 else size)
