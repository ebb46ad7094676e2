"""RDF files, in whichever syntax their content shows, as triples."""

import os.path
import re
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from functools import cache
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

import pyoxigraph as ox

from ..bulk import AHEAD, batches, read_ahead
from ..errors import InputError, refusal
from ..values import iris
from ..values.forms import Json
from ..values.iris import is_iri
from ..values.natives import decimal_text
from ..values.terms import REMEMBERED, Literal, Term, Triple
from .jsonld import Contexts, standalone_jsonld
from .text import decode, read_bytes, read_text, utf8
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
    rb"(?:\xef\xbb\xbf)?(?:\s++|[#!][^\n]*+)*+(?:(?P<functional>(?:Prefix|Ontology)\s*+\()"
    rb"|(?P<Manchester>(?:Prefix|Ontology|Class|(?:Object|Data|Annotation)Property):(?:\s|$))"
    rb"|(?P<OBO>(?:(?:[\w-]++: |!)[^\n]*+\s++)*?"
    rb"(?:(?:format-version|ontology):|\[(?:Term|Typedef|Instance)\])))"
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
        self._labels = blank_labels()

    def blank(self) -> str:
        """A blank node that no file has."""
        return next(self._labels)

    def read(self, path: Path, data: bytes | None = None, base: str = "") -> Iterator[Triple]:
        """The triples of a file. Those of named graphs count like the rest."""
        data = read_bytes(path) if data is None else data
        if looks_like_xml(data):
            from .rdfxml import parse_xml

            return self.read_rdfxml(parse_xml(data, path), path, base)
        if looks_like_json(data):
            return self.read_jsonld(parse_json(decode(data, path), path), path, base)
        data = utf8(data, path)
        if syntax := owl_syntax(data):
            cause = f"this is an ontology in {syntax} syntax, and not RDF"
            raise refusal("wrong-kind", path, cause, "save it as Turtle or RDF/XML")
        return chain.from_iterable(self._turtle(data, path, base or base_of(path)))

    def read_jsonld(self, tree: Json, path: Path, base: str = "") -> Iterator[Triple]:
        def contexts(url: str) -> Json:
            if beside := file_under(path.parent, url):
                return parse_json(read_text(beside), beside)
            return self._contexts(url)

        base = base or base_of(path)
        text = standalone_jsonld(tree, contexts, base, path)
        try:
            quads = ox.parse(text, ox.RdfFormat.JSON_LD, base_iri=base, lenient=True)
            for triple in Terms(self.blank).triples(read_ahead(_statements(quads, base))):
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

        base, terms = base or base_of(path), Terms(self.blank, escaped)
        try:
            yield from terms.triples(read_ahead(parse_rdfxml(plain_rdfxml(root, path), base)))
        except SyntaxError as error:
            place = f"{path}:{line_of_error(root, base, terms.triples)}"
            raise refusal("syntax", place, cause_of(error)) from None

    def _turtle(self, data: bytes, path: Path, base: str) -> Iterator[list[Triple]]:
        try:
            quads = read_ahead(parse_turtle(data, base, path))
            yield from batches(Terms(self.blank).triples(quads), AHEAD)
        except SyntaxError as error:
            raise turtle_error(error, data.decode(), base, path) from None
        except MemoryError:
            raise _too_large(path) from None


class Terms:
    """The terms of one file, from the parser's."""

    def __init__(self, blank: Callable[[], str], mend: Callable[[str], str] = str) -> None:
        self._blank, self._mend = blank, mend
        self._iris: dict[str, str] = {}
        self._blanks: dict[ox.BlankNode, str] = {}
        self._properties: dict[ox.NamedNode, tuple[str, dict[object, Term] | None]] = {}
        """Each with the values that it has had, until they prove too many to look among."""

    def triples(self, quads: Iterable[ox.Quad]) -> Iterator[Triple]:
        properties, node, literal = self._properties, self._node, self._literal
        last, subject = None, ""
        for quad in quads:
            if (term := quad.subject) != last:
                last, subject = term, node(term)
            link, target = quad.predicate, quad.object
            predicate, met = properties.get(link) or properties.setdefault(link, (node(link), {}))
            if met is None or (value := met.get(target)) is None:
                value = literal(target) if type(target) is ox.Literal else node(target)
                if met is not None:
                    met[target] = value
                    if len(met) > REMEMBERED:
                        properties[link] = predicate, None
            yield subject, predicate, value

    def forget(self) -> None:
        """Let go of the IRIs met so far, which the triples share."""
        self._iris.clear()

    def _node(self, term: object) -> str:
        if type(term) is ox.NamedNode:
            text = term.value
            if (name := self._iris.get(text)) is None:
                if not is_iri(name := text) and not is_iri(name := self._mend(text)):
                    raise _unusable(name, "an IRI")
                self._iris[text] = name
            return name
        if type(term) is ox.BlankNode:
            return self._blanks.get(term) or self._blanks.setdefault(term, self._blank())
        raise _unusable(str(term), "RDF 1.1, which has no triple terms")

    def _literal(self, term: ox.Literal) -> Literal:
        if (language := term.language) is None:
            return Literal(term.value, self._node(term.datatype))
        if language and not is_language_tag(language):
            raise _unusable(language, "a language tag")
        return Literal(term.value, language=language or None)


def blank_labels() -> Iterator[str]:
    return (f"_:b{number}" for number in count(1))


def looks_like_xml(data: bytes) -> bool:
    return _XML.match(data) is not None


def looks_like_json(data: bytes) -> bool:
    return _JSON.match(data) is not None


def owl_syntax(data: bytes) -> str | None:
    """`functional`, `Manchester` or `OBO`, if a file starts as one of them does."""
    start = _OWL_SYNTAX.match(data)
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
