"""The writes of the page's forms, which are refused if another came first."""

from collections.abc import Callable
from typing import cast

from ..server.writing import Writer
from ..service.edits import Edit
from ..service.pipeline import Request, Result
from ..service.views import View, fault, property_named, refuse
from ..tools.arguments import free_form
from ..tools.definitions import Schema, as_object
from ..values.forms import Document, Json
from ..vocabulary import vocabulary
from .calls import ID, Call, Endpoint, mapping, text, texts
from .fields import rekeyed, update_tool
from .versions import require_version


def _as_read(edit: Edit, name: str, version: str) -> str:
    node = View(edit.before).find(name)
    require_version(edit, node, [version])
    return node


def _unless_changed(call: Call, action: str, write: Callable[[Writer, Edit, str], None]) -> Result:
    """The version is compared inside the write's own transaction, so no other can slip between."""
    service = call.service
    request = Request(call.actor, action, call.text("provenance") or None, closed=True)
    with service.editing(request) as (edit, receipt):
        node = _as_read(edit, call.text("id"), call.text("version"))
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
    given = as_object(rekeyed(values, vocabulary().tables["argument_keys"]))
    if isinstance(tree.value, dict):
        cleared = {key for key, value in given.items() if value is None}
        whole: Json = {k: v for k, v in (tree.value | given).items() if k not in cleared}
    else:
        whole = given.get("root", tree.value)
    edit.replace(Tree(tree.model, whole, node))


def _update(writer: Writer, edit: Edit, node: str, values: Document) -> None:
    classes = frozenset(edit.facts().checker().types(node))
    for key, value in values.items():
        writer.run(update_tool(property_named(key), classes), {"id": node, "value": value})


def change_entity(call: Call) -> Result:
    def write(writer: Writer, edit: Edit, node: str) -> None:
        values = free_form("values", call.arguments["values"])
        if vocabulary().has_documents:
            return _replace_document(edit, node, cast("Schema", values))
        add, remove = call.texts("add_classes"), call.texts("remove_classes")
        if add or remove:
            # A field of a class that goes can only be cleared while the entity still has it.
            cleared = {key: None for key, value in values.items() if value is None}
            stated = edit.before.outgoing(node)
            _update(writer, edit, node, {k: None for k in cleared if property_named(k) in stated})
            writer.run("retype", {"id": node, "add": add, "remove": remove})
            values = {key: value for key, value in values.items() if key not in cleared}
        _update(writer, edit, node, values)

    return _unless_changed(call, "edit", write)


def merge_entities(call: Call) -> Result:
    def write(writer: Writer, edit: Edit, node: str) -> None:
        duplicate = _as_read(edit, call.text("duplicate"), call.text("duplicate_version"))
        writer.run("merge", {"keep": node, "duplicate": duplicate})
        _update(writer, edit, node, free_form("values", call.arguments.get("values") or {}))

    return _unless_changed(call, "merge", write)


def delete_entity(call: Call) -> Result:
    def write(writer: Writer, _: Edit, node: str) -> None:
        writer.run("delete", {"id": node, "detach": call.arguments.get("detach")})

    return _unless_changed(call, "delete", write)


_VERSIONED: Schema = {**ID, "version": text("The entity's `version`, as it was read.")}

ENDPOINTS = (
    Endpoint(
        "PATCH",
        "/api/entity",
        "Change an entity, unless someone else has",
        change_entity,
        {**_VERSIONED, "values": mapping("The new values by property. A null removes them.")},
        {
            "add_classes": texts("Classes that it gains."),
            "remove_classes": texts("Classes that it loses."),
            "provenance": text("The source of these facts.") | {"maxLength": 2_000},
        },
    ),
    Endpoint(
        "POST",
        "/api/merge",
        "Merge a duplicate into an entity, unless someone else has changed either",
        merge_entities,
        {
            **_VERSIONED,
            "duplicate": text("The id that is merged into it."),
            "duplicate_version": text("That one's `version`."),
        },
        {"values": mapping("By property, the values to keep in place of those of both.")},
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
