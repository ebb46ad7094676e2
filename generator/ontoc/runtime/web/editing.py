"""Forms for entities, and the edits that are refused if another came first."""

import json
from collections.abc import Callable, Iterator
from functools import cache
from typing import cast

from ..server.writing import Writer
from ..service.edits import Edit
from ..service.identity import digest
from ..service.pipeline import Request, Result
from ..service.tables import graph_tables
from ..service.views import View, class_named, fault, property_named, refuse
from ..tools.arguments import free_form
from ..tools.definitions import Schema, as_array, as_object, definition
from ..values.forms import Json
from ..vocabulary import vocabulary
from .calls import ID, LANGUAGE, Call, Endpoint, mapping, text, texts
from .labels import class_brief, entity_label, property_label, stated_classes


def version_of(view: View, node: str) -> str:
    """It changes with any fact of the entity, or of one that nests in it."""
    return digest(json.dumps(view.document(node), sort_keys=True, default=str))


@cache
def _tools() -> dict[tuple[str, str], dict[str, str]]:
    """For a kind of tool and a term, the tool for each class, or for any under an empty one."""
    found: dict[tuple[str, str], dict[str, str]] = {}
    for name, (kind, term, *of_class) in graph_tables()["tools"].items():
        found.setdefault((kind, term), {})["".join(of_class)] = name
    return found


def _update_tool(path: str, classes: frozenset[str]) -> str:
    """That of the narrowest class. If none fits, any, so that its refusal says why."""
    terms, tools = vocabulary(), _tools().get(("update", path))
    if not tools:
        message = f"the ontology has no property {terms.key(path)} to write"
        refuse(fault("unknown-field", "", message, "leave it out", path=path))
    return tools[max(tools, key=lambda c: (not c or c in classes, len(terms.ancestors((c,)))))]


@cache
def _argument_names() -> dict[str, str]:
    return {key: name for name, key in vocabulary().tables["argument_keys"].items()}


def _rekeyed(value: Json, names: dict[str, str]) -> Json:
    if isinstance(value, dict):
        return {names.get(key, key): _rekeyed(each, names) for key, each in value.items()}
    return [_rekeyed(each, names) for each in value] if isinstance(value, list) else value


def _parts(value: Json) -> Iterator[Json]:
    yield value
    for each in value.values() if isinstance(value, dict) else as_array(value):
        yield from _parts(each)


def _terms(schema: Schema, language: str) -> Result:
    """What a schema does not say of its fields: their labels, IRIs and the classes referred to."""
    terms, found = vocabulary(), Result()
    for key in (
        key for part in _parts(schema) for key in as_object(as_object(part).get("properties"))
    ):
        if path := terms.property_keyed.get(terms.tables["argument_keys"].get(key, key)):
            found[key] = {
                "label": property_label(path, language),
                "iri": path,
                "reference": terms.form(path).only_references,
                "targets": [*map(terms.class_name, terms.properties[path].get("targets", ()))],
            }
    return found


def form(call: Call) -> Result:
    terms, language = vocabulary(), call.language
    with call.service.reading() as view:
        node = view.find(call.text("id")) if call.text("id") else None
        stated = stated_classes(view, node) if node else [class_named(call.text("class"))]
        classes = [iri for iri in stated if iri in terms.classes]
        tools = [_tools()["create", iri][""] for iri in classes if ("create", iri) in _tools()]
        values = as_object(_rekeyed(view.document(node), _argument_names())) if node else {}
        fields, required, others = Schema(), list[Json](), set[str]()
        for schema in (as_object(definition(tool)["inputSchema"]) for tool in tools):
            fields |= as_object(schema["properties"])
            required += as_array(schema.get("required"))
            for pattern in as_object(schema.get("patternProperties")):
                others.update(pattern.strip("^$()").split("|"))
        above = view.inferred.types(node) if node else terms.ancestors(tuple(classes))
        # A property that has no domain, or that of an inferred class, has only its update tool.
        for key in (key for key in (*values, *call.texts("add")) if key not in fields):
            path = terms.property_keyed.get(terms.tables["argument_keys"].get(key, key), "")
            if ("update", path) in _tools():
                update = as_object(definition(_update_tool(path, frozenset(above)))["inputSchema"])
                fields[key] = as_object(update["properties"])["value"]
        # In a document, these two are fields like any other.
        for key in () if terms.has_documents else ("id", "type") if node else ("type",):
            fields.pop(key, None)
        whole: Schema = {"type": "object", "properties": fields, "required": required}
        named = (each for each in _parts(values) if isinstance(each, str) and terms.node(each))
        return {
            "id": node,
            "label": node and entity_label(view, node, language),
            "version": node and version_of(view, node),
            "classes": [class_brief(iri, language) for iri in classes],
            "create_tool": tools[0] if tools and not node else None,
            "schema": whole,
            "documents": terms.has_documents,
            "terms": _terms(whole, language),
            "others": list[Json](sorted(others - fields.keys())),
            "values": values,
            "labels": {n: entity_label(view, n, language) for n in named if view.facts.outgoing(n)},
        }


def _unless_changed(call: Call, action: str, write: Callable[[Writer, Edit, str], None]) -> Result:
    """The version is compared inside the write's own transaction, so no other can slip between."""
    service = call.service
    request = Request(call.actor, action, call.text("provenance") or None, closed=True)
    with service.editing(request) as (edit, receipt):
        view = View(edit.before)
        node = view.find(call.text("id"))
        if version_of(view, node) != call.text("version"):
            message = "someone has changed this entity since you read it"
            refuse(fault("conflict", node, message, "read it again, and redo your change"))
        writer = Writer(service, edit, call.actor)
        write(writer, edit, node)
        if writer.has_handlers:
            service.judge(edit)
            writer.hand_over()
    warnings: list[Json] = [dict(each.to_json()) for each in receipt.warnings[:20]]
    return {"id": node, "transaction": receipt.transaction, "warnings": warnings}


def _replace_document(edit: Edit, node: str, values: Schema) -> None:
    """A package of documents has no update tools: a document is written whole."""
    from ..trees.graphs import Tree, document_at

    if (tree := document_at(edit.before.outgoing, node)) is None:
        refuse(fault("shape", node, "this is no document", "edit the one that holds it"))
    given = as_object(_rekeyed(values, vocabulary().tables["argument_keys"]))
    if isinstance(tree.value, dict):
        cleared = {key for key, value in given.items() if value is None}
        whole: Json = {k: v for k, v in (tree.value | given).items() if k not in cleared}
    else:
        whole = given.get("root", tree.value)
    edit.replace(Tree(tree.model, whole, node))


def change_entity(call: Call) -> Result:
    def write(writer: Writer, edit: Edit, node: str) -> None:
        values = free_form("values", call.arguments["values"])
        if vocabulary().has_documents:
            return _replace_document(edit, node, cast("Schema", values))
        classes = frozenset(edit.before.checker().types(node))
        for key, value in values.items():
            writer.run(_update_tool(property_named(key), classes), {"id": node, "value": value})

    return _unless_changed(call, "edit", write)


def delete_entity(call: Call) -> Result:
    def write(writer: Writer, _: Edit, node: str) -> None:
        writer.run("delete", {"id": node, "detach": call.arguments.get("detach")})

    return _unless_changed(call, "delete", write)


_VERSIONED: Schema = {**ID, "version": text("The entity's `version`, as it was read.")}

ENDPOINTS = (
    Endpoint(
        "GET",
        "/api/form",
        "Give the JSON Schema and the values of a form",
        form,
        {},
        {
            "id": text("The entity to edit."),
            "class": text("Or the class of a new one."),
            "add": texts("Properties without a domain to have fields for."),
            **LANGUAGE,
        },
    ),
    Endpoint(
        "PATCH",
        "/api/entity",
        "Change an entity, unless someone else has",
        change_entity,
        {**_VERSIONED, "values": mapping("The new values by property. A null removes them.")},
        {"provenance": text("The source of these facts.") | {"maxLength": 2_000}},
    ),
    Endpoint(
        "DELETE",
        "/api/entity",
        "Delete an entity, unless someone else has changed it",
        delete_entity,
        _VERSIONED,
        {"detach": {"type": "boolean", "description": "Also remove the links to it."}},
    ),
)
