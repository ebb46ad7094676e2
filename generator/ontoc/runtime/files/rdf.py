"""RDF files, in whichever syntax their content shows, as triples."""

import json
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import count
from pathlib import Path
from urllib.parse import quote, unquote

import pyoxigraph as ox

from ..errors import InputError, refusal
from ..values import iris
from ..values.forms import Json
from ..values.natives import decimal_text
from ..values.terms import Literal, Term, Triple
from .jsonld import Contexts, inline_contexts
from .text import decode, read_bytes, read_text
from .trees import parse_json

_XML = re.compile(rb"\xff\xfe<\0|\xfe\xff\0<|(?:\xef\xbb\xbf)?\s*<(?:[?!]|[\w.:-]+\s|\w+>\s*<\w+>)")
_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:(?:\[\s*)*\{\s*["}]|\[\s*\]\s*$|\[\s*\[\s*\[)')
_OTHER_SYNTAXES = {
    r"(?:Prefix|Ontology)\s*\(": "OWL functional syntax",
    r"(?:Prefix|Ontology):\s": "Manchester syntax",
    r"format-version:": "OBO",
}
_HERE = "file:///"
"""The base of relative IRIs. It names no folder, so a result does not depend on the machine."""


class RdfReader:
    """Reads any number of files into one graph, keeping their blank nodes apart."""

    def __init__(self, contexts: Contexts) -> None:
        self._contexts = contexts
        self._labels = count(1)

    def read(self, path: Path, data: bytes | None = None) -> Iterator[Triple]:
        """The triples of a file. Those of named graphs count like the rest."""
        data = read_bytes(path) if data is None else data
        base = _HERE + quote(path.name)
        if looks_like_xml(data):
            return self._rdfxml(data, path, base)
        text = decode(data, path)
        if looks_like_json(data):
            return self.read_jsonld(parse_json(text, path), path)
        return self._text(text, path, base)

    def read_jsonld(self, tree: Json, path: Path) -> Iterator[Triple]:
        def contexts(url: str) -> Json:
            if not url.startswith(_HERE):
                return self._contexts(url)
            beside = path.parent / Path(unquote(url)).name
            return parse_json(read_text(beside), beside)

        base = _HERE + quote(path.name)
        text = json.dumps(inline_contexts(tree, contexts, base, path), default=float)
        try:
            quads = ox.parse(text, ox.RdfFormat.JSON_LD, base_iri=base)
            for subject, predicate, value in self._triples(quads, path):
                yield subject, predicate, _without_exponent(value)
        except SyntaxError as error:
            raise refusal("syntax", path, _cause(error)) from None

    def _rdfxml(self, data: bytes, path: Path, base: str) -> Iterator[Triple]:
        from .rdfxml import line_of_error, plain_rdfxml

        quads = ox.parse(plain_rdfxml(data, path), ox.RdfFormat.RDF_XML, base_iri=base)
        try:
            yield from self._triples(quads, path)
        except SyntaxError as error:
            raise refusal("syntax", f"{path}:{line_of_error(data, base)}", _cause(error)) from None

    def _text(self, text: str, path: Path, base: str) -> Iterator[Triple]:
        # TriG includes Turtle and N-Triples. Only a fourth term tells N-Quads from it.
        quads = path.suffix.lower() in (".nq", ".nquads") or _has_quads(text)
        syntax = ox.RdfFormat.N_QUADS if quads else ox.RdfFormat.TRIG
        try:
            yield from self._triples(ox.parse(text, syntax, base_iri=base), path)
        except SyntaxError as error:
            raise _syntax_error(error, text, path) from None

    def _triples(self, quads: Iterable[ox.Quad], path: Path) -> Iterator[Triple]:
        # Looking a parsed term up costs less than reading its parts again.
        nodes: dict[object, str] = {}
        terms: dict[object, Term] = {}

        def node(term: object) -> str:
            if isinstance(term, ox.NamedNode):
                return nodes.setdefault(term, term.value)
            if isinstance(term, ox.BlankNode):
                return nodes.setdefault(term, f"_:b{next(self._labels)}")
            raise refusal("wrong-kind", path, f"the triple term {term} is RDF 1.2, and is not read")

        def value(term: object) -> Term:
            if isinstance(term, ox.Literal):
                datatype = term.datatype
                made: Term = Literal(
                    term.value, nodes.get(datatype) or node(datatype), term.language
                )
            else:
                made = nodes.get(term) or node(term)
            terms[term] = made
            return made

        for quad in quads:
            subject, predicate, target = quad.subject, quad.predicate, quad.object
            yield (
                nodes.get(subject) or node(subject),
                nodes.get(predicate) or node(predicate),
                terms.get(target) or value(target),
            )


def looks_like_xml(data: bytes) -> bool:
    return _XML.match(data) is not None


def looks_like_json(data: bytes) -> bool:
    return _JSON.match(data) is not None


def _has_quads(text: str) -> bool:
    node = r"(?:<[^>\s]*>|_:\S+)"
    literal = r'"(?:[^"\\\n]|\\.)*"(?:\^\^<[^>\s]*>|@[\w-]+)?'
    quad = rf"^{node} +{node} +(?:{node}|{literal}) +{node} *\.\s*$"
    return re.search(quad, text[:20_000], re.MULTILINE) is not None


def _cause(error: SyntaxError) -> str:
    return re.sub(r"^Parser error (?:at|between) .*?\d: ", "", str(error.msg))


def _syntax_error(error: SyntaxError, text: str, path: Path) -> InputError:
    for start, syntax in _OTHER_SYNTAXES.items():
        if re.search(f"^{start}", text[:5_000], re.MULTILINE):
            return refusal("wrong-kind", path, f"this is {syntax}", "save it as Turtle or RDF/XML")
    return refusal("syntax", f"{path}:{error.lineno}:{error.offset}", _cause(error))


def _without_exponent(term: Term) -> Term:
    # JSON-LD writes any number with a fraction as a double would be, whatever its datatype.
    if isinstance(term, str) or term.datatype != iris.DECIMAL:
        return term
    if re.fullmatch(r"-?\d\.\d+E-?\d+", term.lexical):
        return Literal(decimal_text(Decimal(term.lexical)), iris.DECIMAL)
    return term
