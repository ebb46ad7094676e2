"""The form for an entity: a JSON Schema, and the values to begin with."""

from collections.abc import Iterator, Sequence

from ..server.classes import first_tool
from ..service.pipeline import Result
from ..service.views import class_named
from ..tools.definitions import (
    Schema,
    arguments_of,
    as_array,
    as_object,
    definition,
    for_people,
    grouped_arguments,
    property_of,
)
from ..values.forms import Json
from ..vocabulary import vocabulary
from .calls import LANGUAGE, Call, Endpoint, text, texts
from .fields import (
    argument_names,
    rekeyed,
    targets_of,
    update_tool,
)
from .glances import Glance, nested_in
from .labels import class_brief, entity_label, property_label, stated_classes
from .versions import version_of


def _parts(value: Json) -> Iterator[Json]:
    yield value
    for each in value.values() if isinstance(value, dict) else as_array(value):
        yield from _parts(each)


def _terms(schema: Schema, values: Json, classes: Sequence[str], language: str) -> Result:
    """What a schema does not say of its fields: their labels, IRIs and the classes referred to."""
    terms = vocabulary()
    keys = [key for part in _parts(schema) for key in as_object(as_object(part).get("properties"))]
    keys += (key for part in _parts(values) for key in as_object(part))

    def targets(path: str) -> list[Json]:
        found = dict.fromkeys(each for iri in classes for each in targets_of(iri, path))
        return [class_brief(iri, language) for iri in found]

    return {
        key: {
            "label": property_label(path, language),
            "iri": path,
            "reference": terms.form(path).only_references,
            "targets": targets(path),
        }
        for key in dict.fromkeys(keys)
        if (path := property_of(key))
    }


def _for_people(schema: Json) -> Json:
    if isinstance(schema, list):
        return [_for_people(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        key: for_people(each)
        if key == "description" and isinstance(each, str)
        else _for_people(each)
        for key, each in schema.items()
    }


def _crowded(view: Glance, node: str) -> list[str]:
    """The properties with too many values for a form. To save a part would lose the rest."""
    cut, paths = view.cut_short(node), view.facts.outgoing(node)
    return [p for p in paths if p in cut or not view.is_whole(nested_in(view, node, [p]))]


def form(call: Call) -> Result:
    terms, language = vocabulary(), call.language
    with call.service.reading() as whole, call.reading() as view:
        node = view.find(call.text("id")) if call.text("id") else None
        chosen = [class_named(name) for name in call.texts("class") or [""] * (not node)]
        stated = stated_classes(view, node) if node else []
        classes = [iri for iri in chosen or stated if iri in terms.classes]
        creating = [tool for iri in classes if (tool := first_tool("create", iri))]
        # A document is saved whole, so it is read whole.
        source = whole if terms.has_documents else view
        crowded = _crowded(view, node) if node and source is view else []
        values = as_object(rekeyed(source.document(node), argument_names())) if node else {}
        fields, required, others = Schema(), list[Json](), set[str]()
        for schema in (as_object(definition(tool)["inputSchema"]) for tool in creating):
            fields |= as_object(schema["properties"])
            required += as_array(schema.get("required"))
            others.update(grouped_arguments(schema))
        above = view.inferred.types(node) if node else terms.ancestors(tuple(classes))
        # A property that has no domain, or that of an inferred class, has only its update tool.
        for key in (key for key in (*values, *call.texts("add")) if key not in fields):
            if first_tool("update", path := property_of(key)):
                fields[key] = arguments_of(update_tool(path, frozenset(above)))["value"]
        # In a document, these two are fields like any other.
        for key in () if terms.has_documents else ("id", "type") if node else ("type",):
            fields.pop(key, None)
        others -= fields.keys()
        fields = {key: each for key, each in fields.items() if property_of(key) not in crowded}
        values = {key: each for key, each in values.items() if property_of(key) not in crowded}
        shown: Schema = {"type": "object", "properties": _for_people(fields), "required": required}
        named = (each for each in _parts(values) if isinstance(each, str) and terms.node(each))
        return {
            "id": node,
            "label": node and entity_label(view, node, language),
            "version": node and version_of(call.service.store, view, node),
            "classes": [class_brief(iri, language) for iri in classes],
            "stated_classes": [terms.class_name(iri) for iri in stated if iri in terms.classes],
            "create_tool": creating[0] if creating and not node else None,
            "schema": shown,
            "documents": terms.has_documents,
            "terms": _terms(shown, values, classes, language),
            "others": list[Json](sorted(others)),
            "crowded": [property_label(path, language) for path in crowded],
            "values": values,
            "labels": {n: entity_label(view, n, language) for n in named if view.facts.outgoing(n)},
        }


ENDPOINTS = (
    Endpoint(
        "GET",
        "/api/form",
        "Give the JSON Schema and the values of a form",
        form,
        {},
        {
            "id": text("The entity to edit."),
            "class": texts("The class of a new one, or those that this one is to have."),
            "add": texts("Properties without a domain to have fields for."),
            **LANGUAGE,
        },
    ),
)
