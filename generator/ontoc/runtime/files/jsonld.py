"""JSON-LD with its remote contexts put in place, so that parsing needs no network."""

from collections.abc import Callable
from typing import TypeAlias
from urllib.parse import urljoin

from ..errors import refusal
from ..values.forms import Json

Contexts: TypeAlias = Callable[[str], Json]
"""From a context's URL to its document. It raises `InputError` if there is no local copy."""

MAX_CONTEXTS = 100
"""How many remote contexts one `@context` may draw on."""


def inline_contexts(tree: Json, contexts: Contexts, base: str, place: object) -> Json:
    if isinstance(tree, list):
        return [inline_contexts(item, contexts, base, place) for item in tree]
    if not isinstance(tree, dict) or "@value" in tree:
        return tree
    return {
        key: _Inliner(contexts, place).context(value, base)
        if key == "@context"
        else inline_contexts(value, contexts, base, place)
        for key, value in tree.items()
    }


class _Inliner:
    def __init__(self, contexts: Contexts, place: object) -> None:
        self._contexts = contexts
        self._place = place
        self._loaded = 0

    def context(self, context: Json, base: str) -> list[Json]:
        if isinstance(context, list):
            return [part for item in context for part in self.context(item, base)]
        if isinstance(context, str):
            return self._remote(urljoin(base, context))
        if not isinstance(context, dict):
            return [context]
        terms = dict(context)
        for name, term in context.items():
            if isinstance(term, dict) and "@context" in term:
                terms[name] = {**term, "@context": self.context(term["@context"], base)}
        if isinstance(url := terms.pop("@import", None), str):
            for part in self._remote(urljoin(base, url)):
                terms = {**part, **terms} if isinstance(part, dict) else terms
        return [terms]

    def _remote(self, url: str) -> list[Json]:
        self._loaded += 1
        if self._loaded > MAX_CONTEXTS:
            cause = f"the context <{url}> includes itself, or more than {MAX_CONTEXTS} others"
            raise refusal("too-deep", self._place, cause)
        document = self._contexts(url)
        if not isinstance(document, dict) or "@context" not in document:
            raise refusal("wrong-kind", self._place, f"<{url}> has no @context")
        return self.context(document["@context"], url)
