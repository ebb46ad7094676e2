"""The one writer of stored terms: N-Triples, in a form that SPARQL reads alike."""

import json
from collections.abc import Callable

from ..values import iris
from ..values.terms import Term, Triple

MAX_BYTES = 15_000_000
"""RDF parsers take no longer a term."""

_quoted = json.JSONEncoder(ensure_ascii=False).encode


def node_text(node: str) -> str:
    return node if node[:2] == "_:" else f"<{node}>"


def term_text(term: Term, node: Callable[[str], str] = node_text) -> str:
    if isinstance(term, str):
        return node(term)
    text = _quoted(term.lexical)
    if "\\\\" in text:
        # SPARQL decodes `\u` before all else, even where the backslash was itself escaped.
        text = text.replace("\\\\u", "\\\\\\u0075").replace("\\\\U", "\\\\\\u0055")
    if term.language and term.datatype == iris.LANG_STRING:
        return f"{text}@{term.language}"
    return text if term.datatype == iris.STRING else f"{text}^^{node(term.datatype)}"


def triple_text(triple: Triple, node: Callable[[str], str] = node_text) -> str:
    return f"{node(triple[0])} {node(triple[1])} {term_text(triple[2], node)} .\n"


def why_unwritable(term: Term) -> str | None:
    """Why a term could never be stored and exported, if it could not."""
    try:
        return "it is larger than 15 MB" if len(term_text(term).encode()) > MAX_BYTES else None
    except UnicodeEncodeError:
        return "it holds half of a surrogate pair"
