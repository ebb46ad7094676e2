"""OWL 2's functional-style syntax."""

from collections.abc import Callable
from itertools import zip_longest

from ...runtime.values.terms import Triple
from .mapping import Mapper
from .structure import Form, Malformed, Part, cardinality, check_nesting
from .tokens import END, Tokens


def read_functional(text: str, place: object, base: str, blank: Callable[[], str]) -> list[Triple]:
    tokens = Tokens(text, base)
    with tokens.placing(place):
        while tokens.accept("Prefix"):
            tokens.expect("(")
            tokens.prefix("=")
            tokens.expect(")")
        tokens.expect("Ontology")
        tokens.expect("(")
        iri, version = (
            tokens.name() if tokens.is_name() and not _opens(tokens) else None for _ in range(2)
        )
        mapper = Mapper(blank, iri, version)
        while not tokens.accept(")"):
            if not _opens(tokens):
                raise tokens.unexpected("an axiom or `)`")
            mapper.add(_form(tokens, 1))
        if tokens.peek() != END:
            raise tokens.unexpected("nothing after the ontology", "look for a `)` too many above")
    return mapper.triples


def _opens(tokens: Tokens) -> bool:
    return tokens.peek(1) == "(" and tokens.peek().isalpha()


def _form(tokens: Tokens, depth: int) -> Form:
    at = tokens.at
    check_nesting(depth, at)
    name = "" if tokens.peek() == "(" else tokens.take()
    tokens.expect("(")
    parts: list[Part] = []
    while not tokens.accept(")"):
        token = tokens.peek()
        if token == "(" or _opens(tokens):
            parts.append(_form(tokens, depth + 1))
        elif tokens.is_quoted():
            parts.append(tokens.quoted())
        elif token.isdigit():
            parts.append(cardinality(token, tokens.at))
            tokens.take()
        elif token == END:
            raise Malformed(at, f"`{name}(` is never closed")
        elif ":" in token or token[0] == "<":
            parts.append(tokens.name())
        else:
            raise tokens.unexpected("an IRI, a literal or `)`")
    return Form(name, _regular(name, parts, at), at)


def _regular(name: str, parts: list[Part], at: int) -> list[Part]:
    """The parts as OWL/XML has them, for the two constructs where the syntaxes differ."""
    match name, parts:
        case "DatatypeRestriction", [datatype, *facets]:
            pairs = zip_longest(facets[::2], facets[1::2], fillvalue=0)
            return [datatype, *(Form("FacetRestriction", pair, at) for pair in pairs)]
        case "HasKey", [*head, Form("", objects), Form("", data)]:
            return [*head, *objects, *(Form("DataProperty", [each], at) for each in data)]
        case "HasKey", _:
            raise Malformed(at, "HasKey takes a class, (object properties) and (data properties)")
        case _:
            return parts
