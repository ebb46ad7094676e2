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


@cache
def _source() -> tuple[list[Json], list[str], frozenset[str]]:
    """The context that was a source, the names of its files, and the keys that it alone has."""
    source = json.loads(vocabulary().tables.get("context", '{"@context": [], "names": []}'))
    parts = cast("list[Json]", source["@context"])
    keys = {key for part in parts if isinstance(part, dict) for key in part}
    return parts, source["names"], frozenset(keys.difference(context()) if keys else ())


def needs_source_context(tree: Json) -> bool:
    """Whether a document uses a key, such as that of a list or a map, which only the source has."""
    if not (keys := _source()[2]) or not isinstance(tree, dict | list):
        return False
    if isinstance(tree, dict) and not keys.isdisjoint(tree):
        return True
    return any(map(needs_source_context, tree.values() if isinstance(tree, dict) else tree))


def with_context(tree: Json) -> Json:
    """JSON-LD that brings no context gets the package's own."""
    if isinstance(tree, list):
        return [with_context(item) for item in tree]
    if isinstance(tree, dict) and "@context" not in tree:
        return {"@context": _source()[0] if needs_source_context(tree) else _for_reading(), **tree}
    return tree


def own_context(url: str) -> Json:
    """For a URL that names the ontology itself: the source's context, or else the package's."""

    def bare(iri: str) -> str:
        return iri.partition("://")[2].removesuffix("context.jsonld").rstrip("/#")

    is_own = bare(url) in map(bare, vocabulary().tables["namespaces"])
    parts, names, _ = _source()
    # Any project may have a file called `context`.
    name = url.rstrip("/#").rpartition("/")[2].partition(".")[0]
    if parts and (is_own or (name != "context" and name in names)):
        return {"@context": parts}
    if is_own:
        return {"@context": _for_reading()}
    fix = "save a copy, and pass it to `validate` as --context URL=FILE"
    raise refusal(
        "missing-context", "", f"the context <{url}> is remote, and is never fetched", fix
    )
