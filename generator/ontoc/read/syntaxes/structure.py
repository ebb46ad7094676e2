"""OWL's structural form, which each syntax is parsed into, and the names within it."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias
from urllib.parse import urljoin

from ...runtime.files.rdf import is_language_tag
from ...runtime.values import iris
from ...runtime.values.terms import Literal

MAX_NESTING = 100
PLAIN = iris.RDF + "PlainLiteral"

STANDARD_PREFIXES = {
    "rdf": iris.RDF,
    "rdfs": iris.RDFS,
    "owl": iris.OWL,
    "xsd": iris.XSD,
    "xml": "http://www.w3.org/XML/1998/namespace",
}


class Form(NamedTuple):
    """A construct, under the name that the functional syntax gives it."""

    name: str
    parts: Sequence["Part"]
    at: int
    """Where it stands, in whatever measure its parser can turn into a line."""


Part: TypeAlias = Form | str | Literal | int
"""A string is an IRI, or `_:label` for an anonymous individual."""


class Malformed(Exception):
    """A fault that its parser has yet to give a file and a line."""

    def __init__(self, at: int, cause: str, fix: str = "", code: str = "syntax") -> None:
        super().__init__(cause)
        self.at, self.cause, self.fix, self.code = at, cause, fix, code


def check_nesting(depth: int, at: int) -> None:
    if depth > MAX_NESTING:
        raise Malformed(at, f"this nests more than {MAX_NESTING} levels deep", code="too-deep")


def checked(iri: str, at: int) -> str:
    if not iris.is_iri(iri):
        raise Malformed(at, f"{iri[:200]!r} is not an IRI")
    return iri


def resolved(reference: str, base: str, at: int) -> str:
    """The IRI for a reference that may be relative."""
    if iris.is_iri(reference):
        return reference
    if not reference or reference[0] == "#":
        return checked(base.partition("#")[0] + reference, at)
    try:  # `urljoin` drops a final `#`, which ends most namespaces.
        return checked(urljoin(base, reference.rstrip("#")) + "#" * reference.endswith("#"), at)
    except ValueError:
        raise Malformed(at, f"{reference[:200]!r} is not an IRI") from None


def expanded(name: str, prefixes: dict[str, str], at: int) -> str:
    """The IRI for an abbreviated one. Without a colon, it has the empty prefix."""
    prefix, _, local = name.partition(":") if ":" in name else ("", "", name)
    if prefix not in prefixes:
        raise Malformed(at, f"the prefix `{prefix}:` of `{name[:200]}` is not declared")
    return checked(prefixes[prefix] + local, at)


def literal(text: str, datatype: str | None, language: str | None, at: int) -> Literal:
    if language and not is_language_tag(language):
        raise Malformed(at, f"{language[:200]!r} is not a language tag")
    return Literal(
        text, datatype if datatype and datatype != PLAIN else iris.STRING, language or None
    )


def cardinality(text: str, at: int) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 100):
        raise Malformed(at, f"expected a whole number, and found `{text[:60]}`")
    return int(text)
