"""Turtle and SPARQL. Every text that enters the shapes goes through here."""

import re
from collections.abc import Iterable
from functools import cache
from json.encoder import encode_basestring

from ...runtime.values import iris
from ...runtime.values.terms import Term
from ...schema.prefixes import Curies


def string(text: str) -> str:
    return encode_basestring(text)


def comment(text: str) -> str:
    return "# " + " ".join(text.split())[:200]


def full(iri: str) -> str:
    if not iris.is_iri(iri):
        raise ValueError(f"{iri!r} is not an IRI")
    return f"<{iri}>"


def collection(items: Iterable[str]) -> str:
    return f"( {' '.join(items)} )"


def node(statements: Iterable[str]) -> str:
    """A blank node that is the subject of these predicates and objects."""
    return f"[ {' ; '.join(statements)} ]"


def described(subject: str, statements: Iterable[str]) -> str:
    """A subject with its predicates and objects, each on a line."""
    return f"{subject} " + " ;\n    ".join(statements) + " ."


class Terms:
    def __init__(self, curies: Curies) -> None:
        self._curies = curies
        self.iri = cache(self._iri)

    def _iri(self, iri: str) -> str:
        short = self._curies.compact(iri)
        return full(iri) if short == iri else short

    def term(self, term: Term) -> str:
        if isinstance(term, str):
            return self.iri(term)
        if term.datatype == iris.LANG_STRING and re.fullmatch("[a-z0-9-]+", term.language or ""):
            return f"{string(term.lexical)}@{term.language}"
        if term.datatype == iris.STRING:
            return string(term.lexical)
        return f"{string(term.lexical)}^^{self.iri(term.datatype)}"
