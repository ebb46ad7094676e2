"""The definitions of the tools that every graph has, and the check of their arguments."""

from collections.abc import Iterator
from functools import cache
from typing import get_args

from ..checking.violations import Violation
from ..service.views import Comparison
from ..tools.arguments import bad_argument, misnamed
from ..tools.definitions import Schema, as_array, as_object
from ..values.forms import Document, Json, is_document, is_list
from ..vocabulary import vocabulary

MAX_OPERATIONS = 1_000
MAX_PAGE = 200
CONTROLS = ("dry_run", "idempotency_key", "provenance")
"""The arguments that every write takes."""


def _text(description: str) -> Schema:
    return {"type": "string", "description": description}


def _flag(description: str) -> Schema:
    return {"type": "boolean", "description": description}


def _whole(description: str, least: int, most: int = 2**53 - 1) -> Schema:
    return {"type": "integer", "minimum": least, "maximum": most, "description": description}


def _list(description: str, items: Schema, most: int = 100) -> Schema:
    return {"type": "array", "items": items, "maxItems": most, "description": description}


def _object(required: Schema, optional: Schema) -> Schema:
    needed: Schema = {"required": list(required)} if required else {}
    properties = required | optional
    return {"type": "object", "properties": properties, **needed, "additionalProperties": False}


def _tool(
    title: str, description: str, required: Schema, optional: Schema, *, writes: bool = False
) -> Schema:
    hints: Schema = {"readOnlyHint": not writes, "destructiveHint": writes}
    return {
        "title": title,
        "description": description,
        "inputSchema": _object(required, optional),
        "annotations": hints | {"idempotentHint": True, "openWorldHint": False},
    }


_ID = _text("The entity's id.")
_NAME: Schema = {"type": "string"}
_KINDS: list[Json] = [{"type": kind} for kind in ("string", "number", "boolean", "object")]
_VALUE: Schema = {"anyOf": _KINDS, "description": "An id, or a value as its field takes it."}
_PAGE: Schema = {
    "limit": _whole("The most to return.", 1, MAX_PAGE),
    "cursor": _text("The `next_cursor` of the page before."),
}
_CALL: Schema = {
    "name": _text("The tool."),
    "arguments": {"type": "object", "description": "Its arguments."},
}
_FILTER = _object(
    {"property": _NAME, "op": {"type": "string", "enum": list(get_args(Comparison))}},
    {"value": _VALUE},
)
_CONDITION = _object(
    {"property": _NAME, "op": {"type": "string", "enum": [*get_args(Comparison), "in"]}},
    {"value": {"anyOf": _KINDS[:3]}, "values": _list("For `in`.", {"anyOf": _KINDS[:3]})},
)
_AGGREGATE = _object(
    {"function": {"type": "string", "enum": ["count", "sum", "avg", "min", "max"]}},
    {"property": _NAME},
)

_TOOLS = {
    "get": _tool(
        "Get an entity",
        "Read an entity's stated facts, and how many entities refer to it by each property.",
        {"id": _ID},
        {"inferred": _flag("Also give the classes and values that follow from other facts.")},
    ),
    "list": _tool(
        "List entities",
        "List the entities of a class and its subclasses. Look here before you create one.",
        {},
        {
            "class_name": _text("Omit it for all classes."),
            "where": _list("Conditions that must all hold.", _FILTER, 20),
            "count": _flag("Also count all that match."),
            "full": _flag("Give each entity's facts, and not only its id, class and label."),
            **_PAGE,
        },
    ),
    "search": _tool(
        "Search",
        "Find entities, classes, rules and passages by id, name, keyword or meaning. "
        "Unless `match` is set, hits are only candidates. Take facts from `get`.",
        {"text": _text("Plain words, with no query syntax.")},
        {
            "class_name": _text("Only entities of this class."),
            "kinds": _list("Any of entity, class, property, rule and passage.", _NAME, 20),
            "limit": _PAGE["limit"],
        },
    ),
    "resolve": _tool(
        "Resolve a name",
        "Get the id of the entity, class or property that has a name, as `match`. "
        "If that is null, choose among the hits or ask.",
        {"name": _NAME},
        {"class_name": _text("Only entities of this class.")},
    ),
    "traverse": _tool(
        "Follow links",
        "List the entities that links lead to from one, nearest first.",
        {"id": _ID},
        {
            "properties": _list("`^name` goes backwards. Omit it for any link, either way.", _NAME),
            "depth": _whole("How many steps to go; 1 unless given.", 1, 10),
            **_PAGE,
        },
    ),
    "investigate": _tool(
        "Investigate an entity",
        "Apply the business rules of an entity's classes. Each outcome comes with the facts that "
        "it read and why each candidate is excluded, beside the entities and links around it. "
        "`unknown` names the missing fact: never take it for false.",
        {"id": _ID},
        {
            "depth": _whole("How many links away to go; 2 unless given.", 0, 6),
            "size": _whole("The most entities to show; 100 unless given.", 1, 2_000),
            "relations": _list("Follow only these properties.", _NAME),
        },
    ),
    "describe_class": _tool(
        "Describe a class",
        "Tell what a class means: its parents, subclasses, fields, constraints and create tool.",
        {},
        {"class_name": _text("Omit it for the topmost classes."), **_PAGE},
    ),
    "history": _tool(
        "Show an entity's history",
        "List each fact that an entity has had: who wrote it, when, and from what source.",
        {"id": _ID},
        _PAGE,
    ),
    "citations": _tool(
        "Show an entity's citations",
        "List the words of documents on which an entity's facts rest.",
        {"id": _ID},
        _PAGE,
    ),
    "read_passage": _tool(
        "Read a passage",
        "Read the whole of a document's passage, with the ids of those before and after it.",
        {"id": _text("From search or citations.")},
        {},
    ),
    "sparql": _tool(
        "Ask in SPARQL",
        "Run a read-only SPARQL 1.1 query on the stated facts, for at most 10 seconds. "
        "The ontology's prefixes are declared.",
        {"query": _text("A SELECT, ASK, CONSTRUCT or DESCRIBE.")},
        {},
    ),
    "query_tables": _tool(
        "Query a mapped database",
        "Filter, sort or total the live rows of a mapped database. A property may be a path along "
        "links, such as `order.customer.name`. With no arguments, list the classes and fields.",
        {},
        {
            "class_name": _NAME,
            "table": _text("Only if several tables hold the class."),
            "select": _list("The properties to show; all unless given.", _NAME),
            "where": _list("Conditions that must all hold.", _CONDITION, 20),
            "group_by": _list("Properties.", _NAME, 10),
            "aggregates": _list("Each is shown as `count` or `sum(property)`.", _AGGREGATE, 20),
            "order_by": _list("Properties or aggregates; `-name` descends.", _NAME, 10),
            **_PAGE,
        },
    ),
    "audit": _tool(
        "Audit the writes",
        "Report entities created, violations met and repaired, and failures left. "
        "Only an admin sees those of others.",
        {},
        {"since": _whole("Only what came after this transaction.", 0), **_PAGE},
    ),
    "health": _tool("Show the store's state", "Report the store's size and state.", {}, {}),
    "find_tools": _tool(
        "Find tools",
        "Search all tools, listed or not, and get their schemas. There is a create tool for each "
        "class, and link and update tools for each property. Run one with call_tool.",
        {"query": _text("A tool's name, or words such as `create person`.")},
        _PAGE,
    ),
    "call_tool": _tool(
        "Call a tool",
        "Run any tool that find_tools gives, under the same checks.",
        {"name": _CALL["name"]},
        {"arguments": _CALL["arguments"]},
        writes=True,
    ),
    "unlink": _tool(
        "Unlink",
        "Remove one value of a property from an entity.",
        {"subject": _ID, "property": _text("The property's name."), "object": _VALUE},
        {},
        writes=True,
    ),
    "retype": _tool(
        "Change an entity's classes",
        "Add classes to an entity, or remove them. In apply_batch, its fields can change too.",
        {"id": _ID},
        {"add": _list("Class names.", _NAME), "remove": _list("Class names.", _NAME)},
        writes=True,
    ),
    "delete": _tool(
        "Delete an entity",
        "Delete an entity and what nests in it. It is refused while others refer to it.",
        {"id": _ID},
        {"detach": _flag("Also remove the links to it.")},
        writes=True,
    ),
    "merge": _tool(
        "Merge two entities",
        "Make two entities one, with the facts and links of both. Both ids go on working.",
        {"keep": _text("The id that stays."), "duplicate": _text("The id that is merged into it.")},
        {},
        writes=True,
    ),
    "revert": _tool(
        "Revert a transaction",
        "Undo an earlier write.",
        {"transaction": _whole("Its number, from its result or from history.", 1)},
        {},
        writes=True,
    ),
    "apply_batch": _tool(
        "Apply a batch",
        "Run several write tools, listed or not, as one: all take effect or none, and only the end "
        "state is checked. Use it for entities that need each other. Give a new entity an id such "
        "as `_:a`, and any operation in the batch can refer to it so.",
        {"operations": _list("The calls.", _object(_CALL, {}), MAX_OPERATIONS)},
        {},
        writes=True,
    ),
}
BUILTINS: dict[str, Schema] = {name: {"name": name, **tool} for name, tool in _TOOLS.items()}


@cache
def controls() -> dict[str, str]:
    """The name of each control. One gives way to a property of the ontology, with a `_`."""
    terms = vocabulary()
    taken = {*terms.property_keyed, *terms.tables["argument_keys"]}
    return {control: "_" * (control in taken) + control for control in CONTROLS}


@cache
def control_schemas() -> Schema:
    schemas = (
        _flag("Check, and write nothing."),
        _text("A unique text that makes it safe to resend this call.") | {"maxLength": 200},
        _text("The source of these facts.") | {"maxLength": 2_000},
    )
    return dict(zip(controls().values(), schemas, strict=True))


def misfits(arguments: Document, schema: Schema) -> list[Violation]:
    """How arguments break one of the schemas above."""
    properties = as_object(schema["properties"])
    faults = misnamed(arguments, list(map(str, as_array(schema.get("required")))), list(properties))
    for key, value in arguments.items():
        if value is not None and key in properties:
            faults += _misfits(key, value, as_object(properties[key]))
    return faults


def _misfits(key: str, value: object, schema: Schema) -> Iterator[Violation]:
    wanted = ""
    match schema, value:
        case {"enum": list(choices)}, _ if value not in choices:
            wanted = "one of " + ", ".join(map(str, choices))
        case {"type": "string"}, _ if not isinstance(value, str):
            wanted = "text"
        case {"maxLength": int(most)}, str() if len(value) > most:
            wanted = f"at most {most:,} characters"
        case {"type": "boolean"}, _ if not isinstance(value, bool):
            wanted = "true or false"
        case {"minimum": int(least), "maximum": int(most)}, _:
            if type(value) is not int or not least <= value <= most:
                wanted = f"a whole number from {least:,} to {most:,}"
        case {"maxItems": int(most), "items": dict(items)}, _:
            if is_list(value) and len(value) <= most:
                for index, item in enumerate(value):
                    yield from _misfits(f"{key}[{index}]", item, items)
            else:
                wanted = f"a list of at most {most:,}"
        case {"properties": _}, _:
            if is_document(value):
                yield from (
                    f._replace(message=f"{key}: {f.message}") for f in misfits(value, schema)
                )
            else:
                wanted = "an object"
        case _:
            pass
    if wanted:
        yield bad_argument("shape", key, f"{key} takes {wanted}", f"give {wanted}")
