"""The tools that search."""

from ..search.terms import tool_item
from ..service import searching
from ..service.pipeline import Result, Service
from ..store.index import Item
from ..values.forms import Document, listed
from .catalogue import Catalogue
from .pages import fitting, limit_of

_TOOLS = 100


def search(service: Service, arguments: Document) -> Result:
    found = searching.search(
        service,
        str(arguments["text"]),
        of_class=str(arguments.get("class_name") or ""),
        kinds=[str(kind) for kind in listed(arguments.get("kinds"))],
        limit=limit_of(arguments, 10),
    )
    return _fitted(found)


def resolve(service: Service, arguments: Document) -> Result:
    of_class = str(arguments.get("class_name") or "")
    return _fitted(searching.resolve(service, str(arguments["name"]), of_class=of_class))


def _fitted(found: searching.Found) -> Result:
    hits, more = fitting(found.hits, searching.Hit.to_json, len(found.hits))
    result: Result = {**found.to_json(), "hits": hits}
    return {**result, "truncated": True} if more else result


def tools(service: Service, catalogue: Catalogue, query: str) -> list[str]:
    """The names of the tools that answer a query, the best first."""
    kinds = ["builtin"] if service.store.read_only else ["builtin", "tool"]
    found = searching.search(service, query, kinds=kinds, limit=_TOOLS, beside=_own(catalogue))
    return [hit.id for hit in found.hits]


def _own(catalogue: Catalogue) -> tuple[Item, ...]:
    definitions = map(catalogue.definition, catalogue.always)
    return tuple(tool_item(tool)._replace(kind="builtin") for tool in definitions)
