"""The package's own JSON-LD context."""

import json
from functools import cache
from typing import cast

from ..errors import refusal
from ..values.forms import Json
from ..vocabulary import package_file, vocabulary


@cache
def context() -> dict[str, Json]:
    """The package's JSON-LD context."""
    return cast("dict[str, Json]", json.loads(package_file("context.jsonld"))["@context"])


def _for_reading() -> dict[str, Json]:
    """With a default namespace, a misspelt key is reported. JSON-LD would else drop it."""
    namespaces = vocabulary().tables["namespaces"]
    return {"@vocab": namespaces[0], **context()} if namespaces else context()


def with_context(tree: Json) -> Json:
    """JSON-LD that brings no context gets the package's own."""
    if isinstance(tree, list):
        return [with_context(item) for item in tree]
    if isinstance(tree, dict) and "@context" not in tree:
        return {"@context": _for_reading(), **tree}
    return tree


def own_context(url: str) -> Json:
    """The package's context, for a URL that names the ontology itself."""

    def bare(iri: str) -> str:
        return iri.partition("://")[2].removesuffix("context.jsonld").rstrip("/#")

    if bare(url) in map(bare, vocabulary().tables["namespaces"]):
        return {"@context": _for_reading()}
    fix = "save a copy, and pass it to `validate` as --context URL=FILE"
    raise refusal(
        "missing-context", "", f"the context <{url}> is remote, and is never fetched", fix
    )
