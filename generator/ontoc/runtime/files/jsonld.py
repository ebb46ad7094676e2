"""JSON-LD with its remote contexts put in place, so that parsing needs no network."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import TypeAlias
from urllib.parse import urljoin

from ..errors import refusal
from ..values.forms import Json
from .text import MAX_DEPTH, too_deep

Contexts: TypeAlias = Callable[[str], Json]
"""From a context's URL to its document. It raises `InputError` if there is no local copy."""

LOCATION = "@base"
"""Beside the `@context` of such a document, the URL that a redirect led to."""

MAX_CONTEXTS = 100
"""How many remote contexts one `@context` may draw on."""

_EXACT = "\ud800"
"""Marks a decimal on its way through `json.dumps`. No text that was read can hold it."""


def standalone_jsonld(tree: Json, contexts: Contexts, base: str, place: object) -> str:
    """The text of a document that needs no other, and that the native parser can bear."""

    def inlined(node: Json) -> Json:
        if isinstance(node, list):
            return [inlined(item) for item in node]
        if not isinstance(node, dict) or "@value" in node:
            return node
        return {
            key: _Inliner(contexts, place).context(value, base)
            if key == "@context"
            else value
            if isinstance(value, str)
            else inlined(value)
            for key, value in node.items()
        }

    try:
        whole = inlined(list(_sharing_contexts(tree)) if isinstance(tree, list) else tree)
        text = json.dumps(whole, ensure_ascii=False, default=lambda number: f"{_EXACT}{number}")
    except RecursionError:
        raise too_deep(place) from None
    return re.sub(f'"{_EXACT}([^"]*)"', r"\1", text) if _EXACT in text else text


def _sharing_contexts(items: list[Json]) -> Iterator[Json]:
    """Items in a row with one context go under it together, so that it is processed once."""
    for context, run in groupby(
        items, lambda i: i.get("@context") if isinstance(i, dict) else None
    ):
        members = list(run)
        if context is None or len(members) == 1:
            yield from members
        else:
            nodes = (each for each in members if isinstance(each, dict))
            graph: list[Json] = [{k: v for k, v in n.items() if k != "@context"} for n in nodes]
            yield {"@context": context, "@graph": graph}


class _Inliner:
    def __init__(self, contexts: Contexts, place: object) -> None:
        self._contexts = contexts
        self._place = place
        self._loaded = 0

    def context(self, context: Json, base: str) -> list[Json]:
        if isinstance(context, list):
            return [part for item in context for part in self.context(item, base)]
        if isinstance(context, str):
            return self._remote(context, base)
        if not isinstance(context, dict):
            return [context]
        terms = dict(context)
        for name, term in context.items():
            if isinstance(term, dict) and "@context" in term:
                terms[name] = {**term, "@context": self.context(term["@context"], base)}
        if isinstance(url := terms.pop("@import", None), str):
            for part in self._remote(url, base):
                terms = {**part, **terms} if isinstance(part, dict) else terms
        if _chains_deeply(terms):
            cause = f"its context defines terms by one another, more than {MAX_DEPTH} deep"
            raise refusal("too-deep", self._place, cause)
        return [terms]

    def _remote(self, reference: str, base: str) -> list[Json]:
        try:
            url = urljoin(base, reference)
        except ValueError:
            raise refusal("syntax", self._place, f"the context <{reference}> is no URL") from None
        self._loaded += 1
        if self._loaded > MAX_CONTEXTS:
            cause = f"the context <{url}> includes itself, or more than {MAX_CONTEXTS} others"
            raise refusal("too-deep", self._place, cause)
        document = self._contexts(url)
        if not isinstance(document, dict) or "@context" not in document:
            raise refusal("wrong-kind", self._place, f"<{url}> has no @context")
        return self.context(document["@context"], str(document.get(LOCATION, url)))


def _chains_deeply(terms: dict[str, Json]) -> bool:
    """The parser follows a term to those that define it by recursion, on a finite stack."""
    if len(terms) <= MAX_DEPTH:
        return False
    waiting: dict[str, set[str]] = {}
    for name, term in terms.items():
        parts = term.values() if isinstance(term, dict) else [term]
        words = [name, *(part for part in parts if isinstance(part, str))]
        waiting[name] = {*words, *(word.partition(":")[0] for word in words)} - {name}
    for _ in range(MAX_DEPTH):
        left = {name: used for name, used in waiting.items() if not waiting.keys().isdisjoint(used)}
        if len(left) == len(waiting):
            return len(left) > MAX_DEPTH  # These lead into a cycle, which the parser reports.
        waiting = left
    return True
