"""The tools that read entities."""

from collections.abc import Iterator
from itertools import islice
from typing import cast

from ..service.pipeline import Result
from ..service.sparql import Answer
from ..service.views import (
    Comparison,
    Filter,
    View,
    class_named,
    property_named,
    refuse,
    term_for,
    why_incomparable,
)
from ..tools.arguments import bad_argument
from ..values import iris
from ..values.forms import Document, Json, listed
from ..values.terms import Term
from ..vocabulary import vocabulary
from .pages import MAX_SIZE, fitting, limit_of, page, size_of

_VALUES = 100
"""How many values of one property a result shows. `traverse` and `sparql` give the rest."""
_CHARACTERS = 5_000
_COUNTED = 10_000


def get(view: View, arguments: Document) -> Result:
    node, terms = view.find(str(arguments["id"])), vocabulary()
    result = _whole(view, node)
    if former := [name for name in view.facts.names(node) if name != node]:
        result["also_known_as"] = list[Json](former[:_VALUES])
    referring = [path for path in view.facts.referring(node) if path != iris.SAME_AS]
    if referring:
        counts = ((path, len(view.facts.subjects(node, path, _COUNTED))) for path in referring)
        result["referred_to_by"] = {
            terms.key(path): n if n < _COUNTED else f"{_COUNTED} or more" for path, n in counts
        }
    if arguments.get("inferred"):
        result["inferred"] = _inferred(view, node)
    return result


def _whole(view: View, node: str) -> Result:
    entity = view.document(node)
    if size_of(entity) <= MAX_SIZE:
        return {"entity": entity}
    return {"entity": _shortened(entity), "truncated": True}


def _shortened(value: Json) -> Json:
    if isinstance(value, dict):
        return {key: _shortened(item) for key, item in value.items()}
    if isinstance(value, list):
        return fitting(value, _shortened, _VALUES)[0]
    return value[:_CHARACTERS] if isinstance(value, str) else value


def _inferred(view: View, node: str) -> Result:
    terms, stated = vocabulary(), view.facts.outgoing(node)
    classes = view.inferred.types(node) - {iris.THING, *stated.get(iris.TYPE, ())}
    result: Result = {"type": list[Json](sorted(map(terms.class_name, classes)))}
    starts = {*stated, *map(iris.inverse, view.facts.referring(node))}
    for path in terms.properties:
        if terms.paths.may_loop(path) or not starts.isdisjoint(terms.paths.starts(path)):
            own = set(stated.get(path, ()))
            found = (value for value in view.inferred.walk(node, path) if value not in own)
            if values := [_json(path, value) for value in islice(found, _VALUES)]:
                result[terms.key(path)] = values
    return result


def _json(path: str, term: Term) -> Json:
    form = vocabulary().form(path)
    if isinstance(term, str):
        return term if form.only_references else {"id": term}
    return form.write(term)


def _brief(view: View, node: str) -> Result:
    stated = view.facts.outgoing(node).get(iris.TYPE, ())
    names: list[Json] = [vocabulary().class_name(iri) for iri in stated if isinstance(iri, str)]
    brief: Result = {"id": node, "type": names[0] if len(names) == 1 else names}
    if label := view.label(node):
        brief["label"] = label
    return brief | ({"read_only": True} if node in vocabulary().known else {})


def list_entities(view: View, arguments: Document) -> Result:
    name = arguments.get("class_name")
    iri = class_named(str(name)) if name else None
    filters = [_filter(cast("Document", each)) for each in listed(arguments.get("where"))]

    def found(after: str = "") -> Iterator[str]:
        # In a list of everything, known individuals and nested entities would bury the data.
        for node in view.instances(iri, filters, after):
            is_nested = iris.is_blank(node) and view.facts.referring(node)
            if iri or filters or not (is_nested or node in vocabulary().known):
                yield node

    nodes: list[str] = []

    def show(node: str) -> Json:
        nodes.append(node)
        return _whole(view, node)["entity"] if arguments.get("full") else _brief(view, node)

    shown, more = fitting(found(str(arguments.get("cursor") or "")), show, limit_of(arguments, 50))
    result: Result = {"entities": shown}
    if arguments.get("full") and vocabulary().has_documents:  # These keep their own keys.
        result["ids"] = list[Json](nodes[: len(shown)])
    if more:
        result["next_cursor"] = nodes[len(shown) - 1]
    if arguments.get("count"):
        result["count"] = sum(1 for _ in found())
    return result


def _filter(given: Document) -> Filter:
    path, value = _path(str(given["property"])), given.get("value")
    comparison = cast("Comparison", given["op"])
    if comparison == "exists":
        return Filter(path, comparison, term_for(iris.LABEL, value is not False))
    if value is None:
        refuse(bad_argument("min-count", "value", f"`{comparison}` needs a value", "give one"))
    term = term_for(path, value)
    if comparison != "contains" and (why := why_incomparable(term, path)):
        refuse(bad_argument("datatype", "value", *why))
    return Filter(path, comparison, term)


def _path(name: str) -> str:
    return iris.inverse(property_named(name[1:])) if name[:1] == "^" else property_named(name)


def traverse(view: View, arguments: Document) -> Result:
    paths = [_path(str(name)) for name in listed(arguments.get("properties"))]
    found = view.walk(view.find(str(arguments["id"])), paths, int(str(arguments.get("depth") or 1)))
    return page("entities", found, lambda at: _brief(view, at[0]) | {"distance": at[1]}, arguments)


def table(answer: Answer) -> Result:
    """The answer to a query, with each value as its text alone."""

    def show(row: dict[str, dict[str, str]]) -> Json:
        return {name: cell["value"][:_CHARACTERS] for name, cell in row.items()}

    rows, more = fitting(answer.rows, show, len(answer.rows))
    result: Result = {"variables": list(answer.variables), "rows": rows}
    return result | (
        {"truncated": "page with LIMIT and OFFSET"} if more or answer.truncated else {}
    )
