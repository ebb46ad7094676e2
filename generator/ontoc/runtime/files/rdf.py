"""RDF files, in whichever syntax their content shows, as triples."""

import os.path
import re
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from functools import cache
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

import pyoxigraph as ox

from ..errors import InputError, refusal
from ..values import iris
from ..values.forms import Json
from ..values.iris import is_iri
from ..values.natives import decimal_text
from ..values.terms import REMEMBERED, Literal, Triple
from .jsonld import Contexts, standalone_jsonld
from .text import decode, read_bytes, read_text
from .trees import parse_json
from .turtle import cause_of, parse_turtle, turtle_error

if TYPE_CHECKING:
    from .rdfxml import Element

HERE = "file:///"
"""The base of relative IRIs. It names no folder, so a result does not depend on the machine."""

_XML = re.compile(
    rb"\xff\xfe<\0|\xfe\xff\0<|(?:\xef\xbb\xbf)?\s*+"
    rb"<(?:[?!]|[\w.:-]++\s++[\w.:-]++\s*+=|(?:html|rdf:RDF)>|([\w.-]++)>(?s:.*)</\1>\s*+\Z)"
)
_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*+(?:(?:\[\s*+)*+\{\s*+["}]|\[\s*+\]\s*+$|\[\s*+\[)')
_OWL_SYNTAX = re.compile(
    r"(?:\s++|[#!][^\n]*+)*+(?:(?P<functional>(?:Prefix|Ontology)\s*+\()"
    r"|(?P<Manchester>(?:Prefix|Ontology|Class|(?:Object|Data|Annotation)Property):(?:\s|$))"
    r"|(?P<OBO>(?:(?:[\w-]++: |!)[^\n]*+\s++)*?"
    r"(?:(?:format-version|ontology):|\[(?:Term|Typedef|Instance)\])))"
)
_has_scheme = re.compile("[A-Za-z][A-Za-z0-9+.-]*:").match
is_language_tag = re.compile("[a-zA-Z]+(?:-[a-zA-Z0-9]+)*").fullmatch


class RdfReader:
    """Reads any number of files into one graph, keeping their blank nodes apart.

    Each IRI that it gives passes `iris.is_iri`. It need not meet RFC 3987, which published
    vocabularies break with a second `#` or a stray `%`.
    """

    def __init__(self, contexts: Contexts) -> None:
        self._contexts = contexts
        self._labels = count(1)

    def blank(self) -> str:
        """A blank node that no file has."""
        return f"_:b{next(self._labels)}"

    def read(self, path: Path, data: bytes | None = None, base: str = "") -> Iterator[Triple]:
        """The triples of a file. Those of named graphs count like the rest."""
        data = read_bytes(path) if data is None else data
        if looks_like_xml(data):
            from .rdfxml import parse_xml

            return self.read_rdfxml(parse_xml(data, path), path, base)
        text = decode(data, path)
        if looks_like_json(data):
            return self.read_jsonld(parse_json(text, path), path, base)
        if syntax := owl_syntax(text):
            cause = f"this is an ontology in {syntax} syntax, and not RDF"
            raise refusal("wrong-kind", path, cause, "save it as Turtle or RDF/XML")
        return self._turtle(text, path, base or base_of(path))

    def read_jsonld(self, tree: Json, path: Path, base: str = "") -> Iterator[Triple]:
        def contexts(url: str) -> Json:
            if beside := file_under(path.parent, url):
                return parse_json(read_text(beside), beside)
            return self._contexts(url)

        base = base or base_of(path)
        text = standalone_jsonld(tree, contexts, base, path)
        try:
            quads = ox.parse(text, ox.RdfFormat.JSON_LD, base_iri=base, lenient=True)
            for triple in self._triples(_statements(quads, base)):
                value = triple[2]
                if isinstance(value, str) or value.datatype != iris.DECIMAL:
                    yield triple
                else:
                    yield *triple[:2], _without_exponent(value)
        except SyntaxError as error:
            raise refusal("syntax", path, cause_of(error)) from None
        except MemoryError:
            raise _too_large(path) from None

    def read_rdfxml(self, root: "Element", path: Path, base: str = "") -> Iterator[Triple]:
        from .rdfxml import line_of_error, parse_rdfxml, plain_rdfxml

        def read(quads: Iterable[ox.Quad]) -> Iterator[Triple]:
            return self._triples(quads, escaped)

        base = base or base_of(path)
        try:
            yield from read(parse_rdfxml(plain_rdfxml(root, path), base))
        except SyntaxError as error:
            place = f"{path}:{line_of_error(root, base, read)}"
            raise refusal("syntax", place, cause_of(error)) from None

    def _turtle(self, text: str, path: Path, base: str) -> Iterator[Triple]:
        try:
            yield from self._triples(parse_turtle(text, base, path))
        except SyntaxError as error:
            raise turtle_error(error, text, base, path) from None
        except MemoryError:
            raise _too_large(path) from None

    def _triples(
        self, quads: Iterable[ox.Quad], mend: Callable[[str], str] = str
    ) -> Iterator[Triple]:
        # Looking a parsed term up costs less than reading its parts again.
        nodes: dict[object, str] = {}
        literals: dict[object, Literal] = {}

        def node(term: object) -> str:
            if type(term) is ox.NamedNode:
                name = term.value
                if not is_iri(name) and not is_iri(name := mend(name)):
                    raise _unusable(name, "an IRI")
            elif type(term) is ox.BlankNode:
                name = self.blank()
            else:
                raise _unusable(str(term), "RDF 1.1, which has no triple terms")
            nodes[term] = name
            return name

        last, subject = None, ""
        for quad in quads:
            if (term := quad.subject) != last:
                last, subject = term, nodes.get(term) or node(term)
            predicate = nodes.get(link := quad.predicate) or node(link)
            if type(target := quad.object) is not ox.Literal:
                yield subject, predicate, nodes.get(target) or node(target)
                continue
            if (literal := literals.get(target)) is None:
                if (language := target.language) is None:
                    literal = Literal(
                        target.value, nodes.get(kind := target.datatype) or node(kind)
                    )
                elif not language or is_language_tag(language):
                    literal = Literal(target.value, language=language or None)
                else:
                    raise _unusable(language, "a language tag")
                if len(literals) > REMEMBERED:
                    literals.clear()
                literals[target] = literal
            yield subject, predicate, literal


def looks_like_xml(data: bytes) -> bool:
    return _XML.match(data) is not None


def looks_like_json(data: bytes) -> bool:
    return _JSON.match(data) is not None


def owl_syntax(text: str) -> str | None:
    """`functional`, `Manchester` or `OBO`, if the text starts as one of them does."""
    start = _OWL_SYNTAX.match(text)
    return start.lastgroup if start else None


def base_of(path: Path) -> str:
    return HERE + quote(path.name, errors="surrogateescape")


def escaped(reference: str) -> str:
    """The IRI for a reference in XML, where spaces and the like may stand unescaped."""
    return re.sub(r'[\x00-\x20<>"{}|^`\\]', lambda char: quote(char[0]), reference.strip())


def file_under(folder: Path, iri: str) -> Path | None:
    """The file that a `file:` IRI names by the end of its path. It never leaves the folder."""
    if not iri.startswith("file:"):
        return None
    parts = re.split(r"[/\\:]+", unquote(iri.partition("#")[0]))[1:][-20:]
    ends = (parts[start:] for start in range(len(parts)))
    paths = (folder.joinpath(*end) for end in ends if ".." not in end)
    return next(filter(os.path.isfile, paths), None)


def _unusable(text: str, what: str) -> SyntaxError:
    error = SyntaxError(f"{text[:200]!r} is not {what}")
    error.text = text
    return error


def _too_large(path: Path) -> InputError:
    return refusal("too-large", path, "a single value is larger than 16 MB")


def _statements(quads: Iterable[ox.Quad], base: str) -> Iterator[ox.Quad]:
    """What JSON-LD states. A strict parser would drop each bad IRI's statement, in silence."""
    is_mapped = cache(_has_scheme)
    for quad in quads:
        predicate = quad.predicate.value
        if not is_mapped(predicate):  # A key that the context does not map says nothing.
            continue
        value = quad.object
        if type(value) is ox.NamedNode and not (predicate == iris.TYPE or is_iri(value.value)):
            # Words where the context expects an IRI stay words, for the checkers to judge.
            words = value.value.removeprefix(base).removeprefix(base.rpartition("/")[0] + "/")
            yield ox.Quad(quad.subject, quad.predicate, ox.Literal(words))
        else:
            yield quad


def _without_exponent(number: Literal) -> Literal:
    # JSON-LD writes any number with a fraction as a double would be, whatever its datatype.
    if "E" in number.lexical and re.fullmatch(r"-?\d\.\d+E-?\d{1,4}", number.lexical):
        return Literal(decimal_text(Decimal(number.lexical)), iris.DECIMAL)
    return number
